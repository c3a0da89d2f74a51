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
from game.rules.model.actions import DeepStrike, Move, Path
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.legality import allowance, movers
from game.table.formations import shifted
from game.table.polygons import Point, along, turned

_SAFE = 10.0
"""A marker this far from edges and enemies seldom drifts into harm."""
_TRIES = 12
_SIDESTEPS = (0, 1, -1, 2, -2, 4, -4)


def deep_strikes(view: View, unit: Unit) -> Iterator[DeepStrike]:
    """Yields deep strikes that have room for every model and are unlikely to go wrong, best first."""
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
