"""Suggested shots, charges and follow-ups."""

from game.advisor.attack_values import best_shot, fight_odds
from game.advisor.combat_role import combat_role_of
from game.rules.assault.charge import assault_reach, assault_targets
from game.rules.legality import faults
from game.rules.model.actions import Action, Assault, Choose, Done, PopSmoke, Run
from game.rules.model.questions import AskChoice, AskPhase
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.phases.orders import run_faults, smoke_faults
from game.rules.positions.distances import gap_to, nearest_of

_SMOKE_RANGE = 30.0
_ADVANCE_RANGE = 12.0


def next_shot(view: View, question: AskPhase) -> Action:
    """Suggests the next order of a Shooting phase: a run, a shot, smoke or Done."""
    for unit in (view.units[id] for id in question.units):
        enemy = nearest_of(view, unit, view.on_table(unit.side.other)) if unit.on_table else None
        apart = gap_to(view, unit, enemy) if enemy else None
        hurries = apart is not None and combat_role_of(unit).brawler and apart > assault_reach(view, unit)
        if hurries and not run_faults(view, unit):
            return Run(unit.id)
        if shot := best_shot(view, unit):
            return shot
        if apart is not None and apart < _SMOKE_RANGE and not smoke_faults(unit, view):
            return PopSmoke(unit.id)
    return Done()


def next_assault(view: View, question: AskPhase) -> Action:
    """Suggests the next charge that is worth making, or Done."""
    return next(filter(None, (best_charge(view, view.units[id]) for id in question.units)), Done())


def best_charge(view: View, unit: Unit) -> Assault | None:
    """Returns a unit's best legal charge, or None if none is worth making."""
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
