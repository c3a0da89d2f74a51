"""Moves towards the enemy: the straight run of a pursuit, an advance or a charge."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from game.rules.engine.unit_operations import Paths
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.base_contact import ContactPlanner
from game.rules.movement.paths import longest_path
from game.rules.positions.distances import enemies_touching, footprints_of
from game.rules.positions.placement import index_of, normal_clearance, unit_ids
from game.table.formations import shifted
from game.table.polygons import Point
from game.table.shapes import TOUCH, Footprint, span_of
from game.table.spatial_index import Clearance

_FAR_AHEAD = 100.0


class StraightRun(Struct, frozen=True):
    """Where a straight run ends, for a unit and its characters in order."""

    direction: Point
    distance: float
    stopped_by: str | None
    places: Sequence[Footprint]
    touching: tuple[str, ...]
    """The enemy units in base contact."""


def straight_run(
    view: View,
    unit: Unit,
    direction: Point,
    distance: float,
    target: Unit | None,
    sparing: Sequence[Unit] = (),
) -> StraightRun:
    """Plans a run in which a unit keeps its shape and goes the full distance unless it touches something.

    It stays clear of the units that it is `sparing`, and a vehicle that cannot fight of every enemy.
    """
    movement, ours = view.rules.movement, footprints_of(view, unit)
    way = _run_clearance(view, unit, sparing)
    stop = index_of(view).sweep(ours, direction, distance + movement.contact_slack, way)
    aimed_at = unit_ids(view.party(target)) if target and unit.can_fight else frozenset()
    if stop.distance > distance + TOUCH and stop.by not in aimed_at:
        stop = stop._replace(distance=distance, by=None)
    places = shifted(ours, direction, stop.distance)
    touching = enemies_touching(view, unit, places) if unit.can_fight and stop.by else ()
    return StraightRun(direction, stop.distance, stop.by, places, touching)


def run_and_close_in(
    view: View, unit: Unit, run: StraightRun, rolled: float, surround: bool = False
) -> Paths:
    """Gives the paths of a run, after which, on contact, the other models close in with what is left.

    They go straight, and no further than the enemy's far rank, unless they may `surround` it.
    """
    if not run.touching:
        return paths_through(view, unit, run.places)
    foes = [place for id in run.touching for place in footprints_of(view, view.units[id])]
    far_rank = math.inf if surround else span_of(foes, run.direction)[1]
    crowd = ContactPlanner(
        view,
        unit,
        rolled - run.distance,
        lambda spot: spot.span(run.direction)[1] <= far_rank + TOUCH,
        bends=surround,
    )
    return paths_by_model(view, unit, (way.stops for way in crowd.close_in(run.places, foes)))


def run_round_friends(
    view: View, unit: Unit, run: StraightRun, rolled: float, target: Unit | None, sparing: Sequence[Unit] = ()
) -> tuple[StraightRun, Paths]:
    """Plans a run again, model by model, if a friend stopped it. Enemies and terrain still stop each model.

    It makes for `target`, or with none keeps to the run's direction.
    """
    friends = view.ids_by_side[unit.side]
    if run.stopped_by not in friends or run.touching:
        return run, run_and_close_in(view, unit, run, rolled)
    ours, way = footprints_of(view, unit), _run_clearance(view, unit, sparing)
    planner = ContactPlanner(view, unit, rolled, bends=True, goes_round=friends, way=way)
    aim = footprints_of(view, target) if target else shifted(ours, run.direction, _FAR_AHEAD)
    ways = planner.close_in(ours, aim)
    met = enemies_touching(view, unit, [way.end for way in ways])
    if met and not (target and target.id in met):
        # The whole unit stops at the first enemy that it meets.
        ways = planner.close_in(ours, footprints_of(view, view.units[met[0]]))
    ends, paths = [way.end for way in ways], paths_by_model(view, unit, (way.stops for way in ways))
    if (distance := min(rolled, longest_path(paths))) <= run.distance:
        return run, paths_through(view, unit, run.places)
    touching = enemies_touching(view, unit, ends)
    return StraightRun(run.direction, distance, next(iter(touching), None), ends, touching), paths


def _run_clearance(view: View, unit: Unit, sparing: Sequence[Unit]) -> Clearance:
    way = normal_clearance(view, unit)
    return (
        Clearance(way.passing, unit_ids(sparing), way.margin if sparing else 0.0, mover=way.mover)
        if unit.can_fight
        else way
    )


def paths_through(view: View, unit: Unit, *stages: Sequence[Footprint]) -> Paths:
    """Builds the paths of a unit and its characters, from where they stand through each stage."""
    return paths_by_model(view, unit, zip(*stages, strict=True))


def paths_by_model(view: View, unit: Unit, stops_by_model: Iterable[Sequence[Footprint]]) -> Paths:
    """Builds the paths of a unit and its characters, from where each model stands through its own stops."""
    paths = {}
    for figure, stops in zip(view.party_figures(unit), stops_by_model, strict=True):
        poses = [figure.footprint.pose]
        for stop in stops:
            if stop.pose != poses[-1]:
                poses.append(stop.pose)
        paths[figure.unit, figure.number] = tuple(poses)
    return paths
