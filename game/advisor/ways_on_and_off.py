"""Suggested deep strikes, and moves off the table."""

import math
from collections.abc import Iterator
from itertools import islice, product

from game.rules.missions.deep_strike import (
    beacons,
    can_deep_strike,
    landing_places,
    must_land_beside,
)
from game.rules.missions.exits import exit_stretches
from game.rules.missions.reserves import reserve_needs
from game.rules.model.actions import DeepStrike, Move, Path
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.movement.allowance import allowance, movers
from game.rules.terms.arrivals import arrival_terms, may_deep_strike, must_deep_strike
from game.table.formations import shifted
from game.table.polygons import Point, along, turned

_SAFE = 10.0
"""A marker this far from edges and enemies seldom drifts into harm."""
_TRIES = 12
_SIDESTEPS = (0, 1, -1, 2, -2, 4, -4)


def deep_strikes(view: View, unit: Unit) -> Iterator[DeepStrike]:
    """Yields deep strikes that have room for every model and are unlikely to go wrong, best first.

    A unit that has no other way on then takes its chance wherever most of it fits.
    """
    if not can_deep_strike(view, unit):
        return
    area, needs = view.table.area, must_land_beside(unit)
    enemies = [base.point for enemy in view.on_table(unit.side.other) for base in enemy.footprints]
    guides = beacons(view, unit)
    radius = view.rules.markers.deep_strike / 2
    beside = [along(b.point, turned((0.0, 1.0), turn), radius) for b in guides for turn in range(0, 360, 45)]

    def nearness(point: Point) -> float:
        return min(math.dist(point, other) for other in enemies or [area.centre])

    def is_safe(point: Point) -> bool:
        inside = min(point[0], point[1], area.width - point[0], area.depth - point[1])
        return inside >= _SAFE and (not enemies or nearness(point) >= _SAFE)

    open_ground = [] if needs else sorted(filter(is_safe, area.grid(3.0)), key=nearness)
    for point in [*sorted(beside, key=nearness)[:_TRIES], *islice(open_ground, _TRIES)]:
        if len(landing_places(view, unit, point)) == len(unit.living):
            yield DeepStrike(unit.id, point)
    if must_deep_strike(view, unit):
        points = beside if needs else area.grid(_SAFE)
        for point in sorted(points, key=lambda p: (-len(landing_places(view, unit, p)), not is_safe(p))):
            yield DeepStrike(unit.id, point)


def is_worth_holding_back(view: View, unit: Unit) -> bool:
    """Tells whether a unit that may wait in reserve should do so, in order to deep strike.

    It should be likely to come by half-time, and half of the army's points should stay to hold the table.
    """
    if not may_deep_strike(view, unit):
        return False
    turns = range(1, (view.scenario.battle.turns + 1) // 2 + 1)
    if math.prod((reserve_needs(view, turn, unit) - 1) / 6 for turn in turns) > 0.5:
        return False
    army = view.units_of(unit.side)
    going = {each.id for each in view.with_transport(unit)}
    away = (u for u in army if u.id in going or u.place is Whereabouts.RESERVE or arrival_terms(view, u))
    return 2 * sum(u.entry.points for u in away) <= sum(u.entry.points for u in army)


def moves_off(view: View, unit: Unit) -> Iterator[Move]:
    """Yields moves that would take a unit off the table. They may yet be illegal."""
    figures = [figure for member in movers(view, unit) for figure in member.figures]
    ours, area = [figure.footprint for figure in figures], view.table.area
    for aside, way in product(_SIDESTEPS, exit_stretches(view, unit)):
        lead = min(ours, key=lambda base: area.gap_to(way.edge, base))
        if (ahead := area.gap_to(way.edge, lead)) <= allowance(view, unit):
            level = shifted(ours, way.edge.lengthwise, way.offset(lead) + aside)
            ends = zip(figures, shifted(level, way.edge.outward, ahead), strict=True)
            yield Move(unit.id, tuple(Path(f.unit, f.number, (end.pose,)) for f, end in ends), leaves=True)
