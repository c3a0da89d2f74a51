"""Where a fall-back move goes: its lane, the way round terrain, crossfire and the table edge."""

import math
from collections.abc import Container, Sequence

from msgspec import Struct

from game.rules.battle.going import until_difficult
from game.rules.changes import Paths
from game.rules.closing import footprints_of
from game.rules.ground import index_of, is_coherent, nearest_room, standing_faults, wary_way
from game.rules.questions import AskRoll
from game.rules.units import Mark, Unit
from game.rules.view import View
from game.table.index import Way
from game.table.polygons import dot, heading
from game.table.routes import cut_short, length_of, route
from game.table.shapes import TOUCH, Figure, Footprint, Pose, gap_to_convex
from game.table.zones import Area, Edge

_GROUND_ONLY = Way(models=False, edges=False)


class Retreat(Struct, frozen=True):
    """With no `routes` the unit is trapped."""

    routes: Sequence[tuple[Pose, ...]]
    distance: float
    lane: Area
    slowed: bool = False
    at_edge: bool = False
    crossfire: str | None = None
    """The enemy unit that cuts the lane."""


def excused_from_crossfire(view: View, unit: Unit) -> tuple[str, ...]:
    """The enemies that would make no crossfire if a unit fell back now: those it is fighting, or just was."""
    asked = view.question
    if isinstance(asked, AskRoll) and asked.unit == unit.id and asked.purpose == "fall_back":
        return asked.excused
    return unit.foes


def retreat(view: View, unit: Unit, rolled: float, beaten_by: Container[str] = ()) -> Retreat:
    edge, ours = view.line_of_retreat(unit), footprints_of(view, unit)
    flies = view.rules.types[unit.type].flies
    routes = [_route(view, footprint, edge, rolled, flies) for footprint in ours]
    if not all(routes):
        return Retreat((), 0.0, lane_of(view, unit, 0.0))
    met = (until_difficult(view, f, cut_short(path, rolled)) for f, path in zip(ours, routes, strict=True))
    brink = math.inf if flies else min((reached for reached in met if reached is not None), default=math.inf)
    distance = min(rolled, max(brink, rolled * view.rules.morale.difficult_pace))
    to_edge = min(length_of(path) for path in routes)
    slowed, at_edge = distance < rolled, to_edge <= distance + TOUCH
    distance = min(distance, to_edge)
    lane = lane_of(view, unit, rolled)
    cut = [cut_short(path, distance) for path in routes]
    return Retreat(cut, distance, lane, slowed, at_edge, crossfire(view, unit, lane, beaten_by))


def _route(view: View, footprint: Footprint, edge: Edge, rolled: float, flies: bool) -> tuple[Pose, ...]:
    """All the way to the edge: straight, unless something impassable is met within the roll."""
    to_edge = max(0.0, view.table.area.gap_to(edge, footprint))
    ahead = min(rolled, to_edge)
    if (
        flies
        or index_of(view).sweep([footprint], edge.outward, ahead, _GROUND_ONLY).distance >= ahead - TOUCH
    ):
        return footprint.pose, footprint.moved(edge.outward, to_edge).pose
    points = route(view.table, footprint, edge)
    return (footprint.pose, *(footprint.at(point).pose for point in points)) if points else ()


def lane_of(view: View, unit: Unit, distance: float) -> Area:
    """The ground that a unit sweeps as it falls back so far: as wide as the unit, and within the table."""
    ours, outward = footprints_of(view, unit), view.line_of_retreat(unit).outward
    lane, table = Area.round([*ours, *(place.moved(outward, distance) for place in ours)]), view.table.area
    return Area(
        max(lane.west, 0.0), max(lane.south, 0.0), min(lane.east, table.east), min(lane.north, table.north)
    )


def crossfire(view: View, unit: Unit, lane: Area, beaten_by: Container[str] = ()) -> str | None:
    margin, edge = view.rules.morale.crossfire_margin, view.line_of_retreat(unit)
    wider = Area(lane.west - margin, lane.south - margin, lane.east + margin, lane.north + margin)
    ours = footprints_of(view, unit)
    cutting = [
        figure
        for figure in index_of(view).figures_in(wider)
        if _counts(view.units[figure.unit], unit, beaten_by)
        and gap_to_convex(figure.footprint, lane.outline) <= margin + TOUCH
        and _is_in_the_way(view, ours, figure, edge)
    ]
    return (
        min(cutting, key=lambda figure: dot(figure.footprint.point, edge.outward)).unit if cutting else None
    )


def _counts(enemy: Unit, unit: Unit, beaten_by: Container[str]) -> bool:
    excused = enemy.marks & {Mark.FALLING_BACK, Mark.PINNED, Mark.FOLLOWED_UP}
    return enemy.side is not unit.side and enemy.id not in beaten_by and not excused


def _is_in_the_way(view: View, ours: Sequence[Footprint], enemy: Figure, edge: Edge) -> bool:
    """Ahead of the models in its file, rather than behind a ragged rank, with nothing impassable between."""
    at = enemy.footprint.point
    across = dot(at, edge.lengthwise)
    nearest = min(
        ours,
        key=lambda f: (round(abs(dot(f.point, edge.lengthwise) - across), 3), dot(f.point, edge.outward)),
    )
    is_ahead = dot(at, edge.outward) > dot(nearest.point, edge.outward)
    return is_ahead and not any(piece.impassable for piece in index_of(view).pieces_across(nearest.point, at))


def settled(view: View, unit: Unit, run: Retreat) -> Paths | None:
    """The paths of a retreat, ending in the nearest legal places. None if there is no room anywhere."""
    figures = view.party_figures(unit)
    wanted = [Footprint.of(f.footprint.base, path[-1]) for f, path in zip(figures, run.routes, strict=True)]
    if not (places := nearest_room(view, unit, wanted)):
        return None
    if not is_coherent(view, unit):
        # Stragglers close up only as far as the roll takes them.
        starts = (figure.footprint for figure in figures)
        closer = [
            _no_further(start, place, run.distance) for start, place in zip(starts, places, strict=True)
        ]
        way = wary_way(view, unit)
        places = next((ends for ends in (closer, wanted) if not standing_faults(view, ends, way)), places)
    ends = zip(figures, run.routes, places, strict=True)
    return {(figure.unit, figure.number): (*path[:-1], place.pose) for figure, path, place in ends}


def _no_further(start: Footprint, end: Footprint, distance: float) -> Footprint:
    return start.moved(heading(start.point, end.point), min(distance, math.dist(start.point, end.point)))


def is_in_cover(view: View, unit: Unit) -> bool:
    """With at least half of its models."""
    index, ours = index_of(view), footprints_of(view, unit)
    return 2 * sum(any(piece.traits.cover for piece in index.pieces_under(place)) for place in ours) >= len(
        ours
    )
