"""How far a unit could shoot and assault in its next turn, over open ground."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.rules.assault.charge import assault_reach, cannot_assault
from game.rules.attacks.attack_stats import shoots_unknown
from game.rules.attacks.sight_and_cover import firing_points
from game.rules.foresight.guns import gun_limits, usable_guns
from game.rules.foresight.supposing import after_drop, after_going, next_turn_of
from game.rules.model.actions import Disembark
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.allowance import allowance, cannot_move
from game.rules.movement.fleet import FleetRun
from game.rules.movement.transports import cannot_disembark
from game.rules.phases.orders import run_faults
from game.rules.shooting.legality import firer_faults
from game.table.shapes import Footprint

Reaches = dict[Footprint, float]
"""How far a threat goes from the edge of each base."""


class Threat(NamedTuple):
    """The furthest that a unit, its characters and its passengers could strike in their next turn."""

    shooting: Reaches
    assault: Reaches
    run_and_assault: Reaches
    """A fleet unit gets so far with its best roll."""
    hindrances: list[str]
    """These are the reasons why it could not move or shoot."""
    has_unknown_guns: bool
    """Its list leaves out what the referee needs to fire some gun, so `shooting` does not count that one."""


class _Approach(NamedTuple):
    """One way to spend the Movement phase: the View that it leaves, and the inches that it gains."""

    view: View
    unit: str
    gain: float
    hull: Footprint | None = None
    """The gain is measured from this transport, for a unit that has got out of it."""


def threat_of(view: View, unit: Unit) -> Threat:
    """Gives what a unit on the table threatens. Terrain, sight and other units can only make it less."""
    view = next_turn_of(view, unit.side)
    unit = view.party(view.units[unit.aboard or unit.id])[0]
    models = (model for each in (*view.party(unit), *view.passengers(unit)) for model in each.living)
    hindrances = cannot_move(unit, view) + firer_faults(view, unit)
    threat = Threat({}, {}, {}, hindrances, any(map(shoots_unknown, models)))
    for approach in _approaches(view, unit):
        _add(threat, approach)
    return threat


def _approaches(view: View, unit: Unit) -> Iterator[_Approach]:
    most = 0.0 if cannot_move(unit, view) else allowance(view, unit)
    riders = [rider for rider in view.passengers(unit) if not rider.joined]
    stops = {0.0, view.rules.movement.unload_after, *(limit.distance for limit in gun_limits(view, unit))}
    for distance in sorted({min(most, stop) for stop in stops} | {most}):
        moved = after_going(view, unit, distance)
        yield from (_Approach(moved, each.id, distance) for each in (unit, *riders))
        for rider in riders:
            if not cannot_disembark(moved, moved.units[rider.id]):
                yield _getting_out(moved, rider, unit.footprints[0], distance)


def _getting_out(view: View, rider: Unit, hull: Footprint, driven: float) -> _Approach:
    bases = [model.profile.base for member in view.party(rider) for model in member.living]
    out = after_drop(view, Disembark(rider.id, (hull.pose,) * len(bases)))
    walked = 0.0 if cannot_move(out.units[rider.id], out) else allowance(out, out.units[rider.id])
    # Only the back of a base need be near the hatch.
    stepped = view.rules.movement.hatch + max(base.length for base in bases)
    return _Approach(out, rider.id, driven + stepped + walked, hull)


def _add(threat: Threat, approach: _Approach) -> None:
    view, unit = approach.view, approach.view.units[approach.unit]
    shoots, assaults = not firer_faults(view, unit), not cannot_assault(view, unit)
    charge = assault_reach(view, unit) if assaults else 0.0
    run = _longest_run(view, unit) if assaults else 0
    across = math.hypot(view.table.width, view.table.depth)

    def extend(reaches: Reaches, base: Footprint, by: float) -> None:
        reaches[base] = max(reaches.get(base, 0.0), min(across, approach.gain + by))

    for member in view.party(unit):
        for number, own in firing_points(view, member).items():
            base = approach.hull or own
            for _, reach in usable_guns(view, member, member.models[number]) if shoots else ():
                extend(threat.shooting, base, reach)
            if assaults:
                extend(threat.assault, base, charge)
            if run:
                extend(threat.run_and_assault, base, run + charge)


def _longest_run(view: View, unit: Unit) -> int:
    if run_faults(view, unit):
        return 0
    roll = FleetRun(unit.id).changed_roll(view, None).test
    return max(0, roll.total((6,) * roll.size))
