"""Suggested shots, charges and follow-ups."""

import math

from game.advisor.attack_values import best_shot, fight_odds
from game.advisor.combat_role import combat_role_of
from game.rules.assault.charge import assault_reach, assault_targets
from game.rules.legality import faults
from game.rules.model.actions import Action, Assault, Choose, Done, PopSmoke, Run
from game.rules.model.questions import AskChoice, AskPhase
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.phases.orders import run_faults, smoke_faults
from game.rules.positions.distances import gap_to, nearest_of, units_near
from game.rules.positions.recall import recalled

_SMOKE_RANGE = 30.0
_ADVANCE_RANGE = 12.0


def next_shot(view: View, question: AskPhase) -> Action:
    """Suggests the next order of a Shooting phase: a run, a shot, smoke or Done."""
    return next(filter(None, (_order_for(view, view.units[id]) for id in question.units)), Done())


@recalled
def _order_for(view: View, unit: Unit) -> Action | None:
    if combat_role_of(unit).brawler and not run_faults(view, unit):
        apart = _gap_to_enemy(view, unit, math.inf)
        if apart is not None and apart > assault_reach(view, unit):
            return Run(unit.id)
    if shot := best_shot(view, unit):
        return shot
    if not smoke_faults(unit, view):
        apart = _gap_to_enemy(view, unit, _SMOKE_RANGE)
        if apart is not None and apart < _SMOKE_RANGE:
            return PopSmoke(unit.id)
    return None


def _gap_to_enemy(view: View, unit: Unit, furthest: float) -> float | None:
    enemy = nearest_of(view, unit, units_near(view, unit, unit.side.other, furthest))
    return gap_to(view, unit, enemy) if enemy else None


def next_assault(view: View, question: AskPhase) -> Action:
    """Suggests the next charge that is worth making, or Done."""
    return next(filter(None, (best_charge(view, view.units[id]) for id in question.units)), Done())


def best_charge(view: View, unit: Unit) -> Assault | None:
    """Returns a unit's best legal charge, or None if none is worth making."""
    return _best_charge(view, unit)


@recalled
def _best_charge(view: View, unit: Unit) -> Assault | None:
    merits = [(_merit(view, unit, target), target.id) for target in assault_targets(view, unit)]
    charges = (Assault(unit.id, target) for merit, target in sorted(merits, reverse=True) if merit > 0)
    return next((charge for charge in charges if not faults(view, charge)), None)


def _merit(view: View, unit: Unit, target: Unit) -> float:
    """Above 0 for a charge worth making. Enemies that are running or already fighting are easy prey."""
    dealt, taken = fight_odds(view, unit, target)
    caution = 0.3 if target.falling_back or target.engaged else 0.5 if combat_role_of(unit).brawler else 1.0
    return dealt - caution * taken


def follow_up(view: View, question: AskChoice) -> Choose:
    """Chooses whether a unit advances, consolidates or stays put."""
    assert question.unit
    unit = view.units[question.unit]
    if question.target and question.choices[0].key == "advance":
        prey = view.units[question.target]
        near = gap_to(view, unit, prey) <= _ADVANCE_RANGE
        if combat_role_of(unit).brawler or (near and _merit(view, unit, prey) > 0):
            return Choose("advance")
    return Choose("consolidate" if combat_role_of(unit).brawler else "stay")
