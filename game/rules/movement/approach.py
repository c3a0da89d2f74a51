"""Moves towards the enemy: the straight run of a pursuit, an advance or a charge."""

from collections.abc import Sequence

from msgspec import Struct

from game.rules.engine.unit_operations import Paths
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.base_contact import ContactPlanner
from game.rules.positions.distances import enemies_touching, footprints_of
from game.rules.positions.placement import index_of, normal_clearance, unit_ids
from game.table.formations import shifted
from game.table.polygons import Point
from game.table.shapes import TOUCH, Footprint, span_of
from game.table.spatial_index import Clearance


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
    way = normal_clearance(view, unit)
    if unit.can_fight:
        way = Clearance(way.passing, unit_ids(sparing), movement.enemy_gap if sparing else 0.0)
    stop = index_of(view).sweep(ours, direction, distance + movement.contact_slack, way)
    aimed_at = unit_ids(view.party(target)) if target and unit.can_fight else frozenset()
    if stop.distance > distance + TOUCH and stop.by not in aimed_at:
        stop = stop._replace(distance=distance, by=None)
    places = shifted(ours, direction, stop.distance)
    touching = enemies_touching(view, unit, places) if unit.can_fight and stop.by else ()
    return StraightRun(direction, stop.distance, stop.by, places, touching)


def run_and_close_in(view: View, unit: Unit, run: StraightRun, rolled: float) -> Paths:
    """Gives the paths of a run, after which, on contact, the other models close in with what is left."""
    if not run.touching:
        return paths_through(view, unit, run.places)
    foes = [place for id in run.touching for place in footprints_of(view, view.units[id])]
    far_rank = span_of(foes, run.direction)[1]
    crowd = ContactPlanner(
        view, unit, rolled - run.distance, lambda spot: spot.span(run.direction)[1] <= far_rank + TOUCH
    )
    return paths_through(view, unit, run.places, [way.end for way in crowd.close_in(run.places, foes)])


def paths_through(view: View, unit: Unit, *stages: Sequence[Footprint]) -> Paths:
    """Builds the paths of a unit and its characters, from where they stand through each stage."""
    paths = {}
    for figure, *stops in zip(view.party_figures(unit), *stages, strict=True):
        poses = [figure.footprint.pose]
        for stop in stops:
            if stop.pose != poses[-1]:
                poses.append(stop.pose)
        paths[figure.unit, figure.number] = tuple(poses)
    return paths
