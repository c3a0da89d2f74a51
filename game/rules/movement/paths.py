"""The paths that a move makes, and what stops a model on one."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from game.rules.engine.unit_operations import Paths
from game.rules.model.actions import Move
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import (
    is_arriving,
    moving_models,
)
from game.rules.positions.last_answer import keeps_last_answer
from game.rules.terms.arrivals import entry_stretches
from game.table.pathfinding import path_length
from game.table.polygons import heading
from game.table.shapes import TOUCH, Footprint, Pose
from game.table.spatial_index import Clearance, SpatialIndex, SweepStop
from game.table.stretches import Stretch, nearest_stretch


def origin_of(model: Model) -> Pose | None:
    """Returns where a model began the move that it is making."""
    return model.trail[0] if model.trail else model.pose


def paths_of(view: View, move: Move) -> Paths:
    """Gives a move's whole paths, each from where its model began or from beyond the table edge."""
    return dict(whole_paths(view, move))


@keeps_last_answer
def whole_paths(view: View, move: Move) -> Paths:
    paths, arriving = {}, {id for id in {path.unit for path in move.paths} if is_arriving(view.units[id])}
    entry = None
    for path in move.paths:
        key = path.unit, path.model
        origin = origin_of(view.units[path.unit].models[path.model])
        if origin is None or path.unit in arriving:
            entry = entry or entry_of(view, move)
            origin = entry.outside(standing_at(view, key, path.poses[0])).pose
        paths[key] = (origin, *path.poses)
    return paths


def entry_of(view: View, move: Move) -> Stretch:
    """Returns the stretch of edge that a move onto the table is measured from: the nearest allowed."""
    firsts = [standing_at(view, (path.unit, path.model), path.poses[0]) for path in move.paths]
    return nearest_stretch(entry_stretches(view, view.units[move.unit]), firsts)


def paths_so_far(view: View, unit: Unit) -> Paths:
    """Gives the paths of the models that have already been moved, in the move that a unit is making."""
    return {(u.id, m.number): (*m.trail, m.pose) for u, m in moving_models(view, unit) if m.trail and m.pose}


def standing_at(view: View, key: tuple[str, int], pose: Pose) -> Footprint:
    """Gives the footprint that a model, named by unit and number, would have at a pose."""
    return Footprint.of(view.units[key[0]].models[key[1]].profile.base, pose)


def footprints_at(view: View, paths: Paths, stage: int) -> list[Footprint]:
    """Gives each model at the start of its path, or for a `stage` of -1 at the end."""
    units = view.units
    return [
        Footprint(units[id].models[number].profile.base, (pose := path[stage]).x, pose.y, pose.facing)
        for (id, number), path in paths.items()
    ]


def longest_path(paths: Paths) -> float:
    """Gives the length of the longest of the paths, in inches."""
    return max(map(path_length, paths.values()), default=0.0)


def first_block(index: SpatialIndex, footprint: Footprint, path: Sequence[Pose], way: Clearance) -> SweepStop:
    """Gives how far along a path a base gets, and what stops it. A hull turns before or after each leg."""
    gone = 0.0
    for start, end in pairwise(path):
        leg, direction = math.dist(start.point, end.point), heading(start.point, end.point)
        if leg > TOUCH:
            facings = {end.facing} if footprint.base.is_round else {start.facing, end.facing}
            stops = (
                index.sweep([Footprint(footprint.base, *start.point, f)], direction, leg, way)
                for f in facings
            )
            stop = max(stops, key=lambda stop: (stop.distance, stop.by or ""))
            if stop.distance < leg - TOUCH:
                return SweepStop(gone + stop.distance, stop.by)
        gone += leg
    return SweepStop(gone)


def return_paths(units: Iterable[Unit]) -> Paths:
    """Gives the paths that put each moved model back where it began its move."""
    return {(unit.id, m.number): (m.trail[0],) for unit in units for m in unit.living if m.trail}
