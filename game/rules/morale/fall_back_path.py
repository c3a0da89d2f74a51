"""Where a fall-back move goes: its lane, the way round terrain, and the table edge."""

import math
from collections.abc import Container, Sequence

from msgspec import Struct

from game.rules.effects.situation import Situation
from game.rules.engine.unit_operations import Paths
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.morale.crossfire import crossfire
from game.rules.movement.allowance import ignores_terrain
from game.rules.movement.difficult_terrain import until_difficult
from game.rules.positions.coherency import is_coherent
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import index_of, mover_of, nearest_room, normal_clearance, standing_faults
from game.rules.terms.retreat import retreat_edge
from game.table.pathfinding import path_length, shortest_route, truncate_path
from game.table.polygons import heading
from game.table.shapes import TOUCH, Footprint, Pose
from game.table.spatial_index import Clearance
from game.table.terrain import Mover
from game.table.zones import Area, Edge


class Retreat(Struct, frozen=True):
    """A planned fall-back move. With no `routes` the unit is trapped."""

    routes: Sequence[tuple[Pose, ...]]
    distance: float
    lane: Area
    slowed: bool = False
    at_edge: bool = False
    crossfire: str | None = None
    """The enemy unit that cuts the lane."""


def retreat(view: View, unit: Unit, rolled: float, beaten_by: Container[str] = ()) -> Retreat:
    """Plans a unit's fall-back move for a rolled distance, without making it."""
    edge, ours = retreat_edge(view, unit), footprints_of(view, unit)
    has_wings = Situation(view, unit).givers("flies") or ignores_terrain(view, unit)
    flies = view.rules.types[unit.type].flies or bool(has_wings)
    mover = mover_of(unit)
    routes = [_route(view, footprint, edge, rolled, flies, mover) for footprint in ours]
    if not all(routes):
        return Retreat((), 0.0, lane_of(view, unit, 0.0))
    met = (
        until_difficult(view, f, truncate_path(path, rolled), mover)
        for f, path in zip(ours, routes, strict=True)
    )
    brink = math.inf if flies else min((reached for reached in met if reached is not None), default=math.inf)
    distance = min(rolled, max(brink, rolled * view.rules.morale.difficult_pace))
    to_edge = min(path_length(path) for path in routes)
    slowed, at_edge = distance < rolled, to_edge <= distance + TOUCH
    distance = min(distance, to_edge)
    lane = lane_of(view, unit, rolled)
    cut = [truncate_path(path, distance) for path in routes]
    return Retreat(cut, distance, lane, slowed, at_edge, crossfire(view, unit, lane, beaten_by))


def _route(
    view: View, footprint: Footprint, edge: Edge, rolled: float, flies: bool, mover: Mover
) -> tuple[Pose, ...]:
    """All the way to the edge: straight, unless something impassable is met within the roll."""
    to_edge = max(0.0, view.table.area.gap_to(edge, footprint))
    ahead, ground_only = min(rolled, to_edge), Clearance(models=False, edges=False, mover=mover)
    if flies or index_of(view).sweep([footprint], edge.outward, ahead, ground_only).distance >= ahead - TOUCH:
        return footprint.pose, footprint.moved(edge.outward, to_edge).pose
    points = shortest_route(view.table, footprint, edge, mover)
    return (footprint.pose, *(footprint.at(point).pose for point in points)) if points else ()


def lane_of(view: View, unit: Unit, distance: float) -> Area:
    """Gives the ground that a unit sweeps as it falls back so far: as wide as the unit, within the table."""
    ours, outward = footprints_of(view, unit), retreat_edge(view, unit).outward
    lane, table = Area.round([*ours, *(place.moved(outward, distance) for place in ours)]), view.table.area
    return Area(
        max(lane.west, 0.0), max(lane.south, 0.0), min(lane.east, table.east), min(lane.north, table.north)
    )


def fall_back_paths(view: View, unit: Unit, run: Retreat) -> Paths | None:
    """Gives a retreat's paths, ending in the nearest legal places, or None if there is no room anywhere."""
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
        way = normal_clearance(view, unit)
        places = next((ends for ends in (closer, wanted) if not standing_faults(view, ends, way)), places)
    ends = zip(figures, run.routes, places, strict=True)
    return {(figure.unit, figure.number): (*path[:-1], place.pose) for figure, path, place in ends}


def _no_further(start: Footprint, end: Footprint, distance: float) -> Footprint:
    return start.moved(heading(start.point, end.point), min(distance, math.dist(start.point, end.point)))
