"""The moves and charges that special rules force on a unit. A duty binds only while it can be obeyed."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.assault.charge import assault_faults, assault_targets
from game.rules.effects.tags import party_rules
from game.rules.model.actions import Assault, Move, Path
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.rules.movement.allowance import allowance, cannot_move, is_arriving, moving_models
from game.rules.movement.paths import origin_of
from game.rules.phases.move_order import move_order_faults
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import index_of, normal_clearance
from game.table.formations import shifted
from game.table.shapes import Footprint, direction_towards, gap_between, nearest_pair

_SLACK = 1.0
"""A unit that must advance may end so many inches short of where a straight move would take it."""


class Duty(NamedTuple):
    """Something that a unit must do before the phase can end, with a legal order that does it."""

    reason: str
    order: Move | Assault


def duties(view: View, side: Side, phase: Phase) -> Iterator[Duty]:
    """Yields what a side's units have yet to do in a phase."""
    if phase not in (Phase.MOVEMENT, Phase.ASSAULT):
        return
    tag, duty_of = ("must advance", _advance) if phase is Phase.MOVEMENT else ("must charge", _charge)
    for unit in view.on_table(side):
        rules = () if unit.joined else party_rules(view, unit, tag)
        if rules and (duty := duty_of(view, unit)):
            yield duty._replace(reason=f"{duty.reason} ({listed(rules)})")


def _charge(view: View, unit: Unit) -> Duty | None:
    targets = (target for target in assault_targets(view, unit) if not assault_faults(view, unit, target))
    target = next(targets, None)
    if target is None:
        return None
    return Duty(f"{unit.name} must assault, and can reach {target.name}", Assault(unit.id, target.id))


def _advance(view: View, unit: Unit) -> Duty | None:
    """The duty is measured from where the unit began, against a straight move at the nearest enemy."""
    enemies = [(enemy, place) for enemy in view.on_table(unit.side.other) for place in enemy.footprints]
    if not enemies or is_arriving(unit) or cannot_move(unit, view):
        return None
    starts = {
        (member.id, model.number): Footprint.of(model.profile.base, pose)
        for member, model in moving_models(view, unit)
        if (pose := origin_of(model))
    }
    ours = list(starts.values())
    _, lead, nearest = nearest_pair(ours, [place for _, place in enemies])
    enemy, direction = enemies[nearest][0], direction_towards(ours[lead], enemies[nearest][1])
    stop = index_of(view).sweep(ours, direction, allowance(view, unit), normal_clearance(view, unit))
    ends = shifted(ours, direction, stop.distance)
    within = gap_between(ends, enemy.footprints) + _SLACK
    if gap_between(footprints_of(view, unit), enemy.footprints) <= within:
        return None
    move = Move(unit.id, tuple(Path(*key, (end.pose,)) for key, end in zip(starts, ends, strict=True)))
    if move_order_faults(view, move):
        return None
    return Duty(f"{unit.name} must move to within {inches(within)} of {enemy.name}", move)
