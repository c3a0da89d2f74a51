"""Suggested ways over a bridge, for a unit that has a river or the like between it and its goal."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.difficult_terrain import until_difficult
from game.rules.movement.paths import first_block
from game.rules.positions.placement import index_of, mover_of, normal_clearance
from game.table.pathfinding import path_length, shortest_route, truncate_path
from game.table.paving import paving_over, with_fords_closed
from game.table.polygons import Point, along, bearing, heading
from game.table.shapes import TOUCH, Base, Footprint, Pose, overlap
from game.table.terrain import Table, TerrainMovement, TerrainPiece

Way = tuple[Pose, ...]

_DETOUR_WHEN_SLOWED, _DETOUR_AT_RISK = 3.0, 12.0
"""A unit goes this many inches out of its way rather than wade."""
_BACK_OFF = 0.5
_SIDESTEPS = (0, 1, -1, 2, -2)
"""Models bound for the same spot spread out by so many of their own widths."""


def ways_by_bridge(
    view: View, unit: Unit, ours: Sequence[Footprint], goal: Point, most: float
) -> Iterator[list[Way]]:
    """Yields a path for each model, up to `most` long, that makes for a crossing. The boldest come first.

    It yields nothing if no bridged terrain is in the way, or if wading is much quicker.
    """
    detour, mover = _longest_detour(view, unit, ours, goal), mover_of(unit)
    if detour is None:
        return
    dry, routes = with_fords_closed(view.table, mover) or view.table, []
    for start in ours:
        if not (route := _route(dry, unit, start, goal, math.dist(start.point, goal) + detour)):
            return
        routes.append(route)
    # A slower pace keeps a unit together when its rear is held up.
    for pace in (most, most / 2):
        if ways := _filed(view, unit, ours, routes, pace):
            yield ways


def _longest_detour(view: View, unit: Unit, ours: Sequence[Footprint], goal: Point) -> float | None:
    """Returns None if no model's straight line meets a hindrance that has a crossing."""
    mover, index = mover_of(unit), index_of(view)
    for going in (TerrainMovement.IMPASSABLE, TerrainMovement.DIFFICULT):
        wanted = [piece for piece in _crossed(view.table) if piece.traits.movement_for(mover) is going]
        for start in ours if wanted else ():
            line = heading(start.point, goal), math.dist(start.point, goal)
            if index.until_terrain(start, *line, wanted.__contains__) is not None:
                is_slowed = view.rules.types[unit.type].terrain == "slows"
                wading = _DETOUR_WHEN_SLOWED if is_slowed else _DETOUR_AT_RISK
                return wading if going is TerrainMovement.DIFFICULT else math.inf
    return None


@lru_cache(maxsize=4)
def _crossed(table: Table) -> list[TerrainPiece]:
    return [piece for number, piece in enumerate(table.terrain) if paving_over(table, number)]


def _route(table: Table, unit: Unit, start: Footprint, goal: Point, longest: float) -> Way:
    """A hull that has no room to turn on the bridge may still drive over it end on."""
    for radius in dict.fromkeys((start.base.reach, min(start.base.reach, start.base.across / 2 + 0.3))):
        disc = Footprint(Base(2 * radius), *start.point)
        if points := shortest_route(table, disc, goal, mover_of(unit), longest):
            legs = pairwise((start.point, *points))
            return (start.pose, *(Pose(*end, bearing(heading(before, end))) for before, end in legs))
    return ()


def _filed(
    view: View, unit: Unit, ours: Sequence[Footprint], routes: Sequence[Way], pace: float
) -> list[Way]:
    """Sends the models along their routes, the foremost first, each as far as it finds room."""
    ways: dict[int, Way] = {}
    ends: list[Footprint] = []
    for n in sorted(range(len(ours)), key=lambda n: path_length(routes[n])):
        for way in _stops(view, unit, ours[n], routes[n], pace):
            end = Footprint.of(ours[n].base, way[-1])
            if not any(overlap(end, other) for other in ends) and _is_open(
                view, unit, ours[n], way, routes[n]
            ):
                ways[n] = way
                ends.append(end)
                break
        else:
            return []
    return [ways[n] for n in range(len(ours))] if max(map(path_length, ways.values())) > _BACK_OFF else []


def _stops(view: View, unit: Unit, start: Footprint, route: Way, pace: float) -> Iterator[Way]:
    """Yields a route cut shorter and shorter, with its end also stepped to either side."""
    free = first_block(
        index_of(view), start, truncate_path(route, pace), normal_clearance(view, unit)
    ).distance
    while free > TOUCH:
        *before, end = truncate_path(route, free - TOUCH)
        dx, dy = heading(before[-1].point, end.point)
        for steps in _SIDESTEPS:
            way = (
                *before,
                Pose(*along(end.point, (dy, -dx), steps * (start.base.across + 0.05)), end.facing),
            )
            if path_length(way) <= pace:
                yield way
        free -= _BACK_OFF
    yield start.pose, start.pose


def _is_open(view: View, unit: Unit, start: Footprint, way: Way, route: Way) -> bool:
    """Tells whether a model can go this way, and meets no difficult ground that its route does not."""
    index, clearance = index_of(view), normal_clearance(view, unit)
    if (
        index.obstruction(Footprint.of(start.base, way[-1]), clearance)
        or first_block(index, start, way, clearance).by
    ):
        return False
    return until_difficult(view, start, way, clearance.mover) is None or (
        until_difficult(view, start, truncate_path(route, path_length(way)), clearance.mover) is not None
    )
