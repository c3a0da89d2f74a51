"""Moves towards the enemy: the straight run of a pursuit, an advance or a charge."""

import math
from collections.abc import Sequence

from msgspec import Struct

from game.rules.changes import Paths
from game.rules.crowding import Crowd
from game.rules.ground import ids, index_of, wary_way
from game.rules.units import Unit
from game.rules.view import View
from game.table.formations import shifted
from game.table.index import Way
from game.table.polygons import Point
from game.table.shapes import TOUCH, Footprint, gap_between, nearest_pair, span_of, way_to
from game.table.zones import least_gap


class Dash(Struct, frozen=True):
    """Where a straight run ends, for a unit and its characters in order."""

    direction: Point
    distance: float
    stopped_by: str | None
    places: Sequence[Footprint]
    touching: tuple[str, ...]
    """The enemy units in base contact."""


def footprints_of(view: View, unit: Unit) -> list[Footprint]:
    return [figure.footprint for figure in view.party_figures(unit)]


def direction_to(view: View, unit: Unit, target: Unit) -> Point:
    """The line between two units' nearest bases."""
    ours, theirs = footprints_of(view, unit), footprints_of(view, target)
    _, i, j = nearest_pair(ours, theirs)
    return way_to(ours[i], theirs[j])


def gap_to(view: View, unit: Unit, target: Unit) -> float:
    return gap_between(footprints_of(view, unit), footprints_of(view, target))


def nearest_of(view: View, unit: Unit, others: Sequence[Unit]) -> Unit | None:
    """The first wins a tie."""
    ours, standing = tuple(footprints_of(view, unit)), [other for other in others if other.on_table]
    best = math.inf, 0
    for least, place in sorted((least_gap(ours, other.footprints), n) for n, other in enumerate(standing)):
        if least > max(0.0, best[0]) + TOUCH:
            break
        best = min(best, (gap_between(ours, standing[place].footprints), place))
    return standing[best[1]] if standing else None


def dash(
    view: View,
    unit: Unit,
    direction: Point,
    distance: float,
    target: Unit | None,
    sparing: Sequence[Unit] = (),
) -> Dash:
    """A unit keeps its shape and goes the full distance unless it touches something.

    It stays clear of the units that it is `sparing`, and a vehicle that cannot fight of every enemy.
    """
    movement, ours = view.rules.movement, footprints_of(view, unit)
    way = wary_way(view, unit)
    if unit.can_fight:
        way = Way(way.passing, ids(sparing), movement.enemy_gap if sparing else 0.0)
    stop = index_of(view).sweep(ours, direction, distance + movement.contact_slack, way)
    aimed_at = ids(view.party(target)) if target and unit.can_fight else frozenset()
    if stop.distance > distance + TOUCH and stop.by not in aimed_at:
        stop = stop._replace(distance=distance, by=None)
    places = shifted(ours, direction, stop.distance)
    touching = enemies_touching(view, unit, places) if unit.can_fight and stop.by else ()
    return Dash(direction, stop.distance, stop.by, places, touching)


def enemies_touching(view: View, unit: Unit, places: Sequence[Footprint]) -> tuple[str, ...]:
    index = index_of(view)
    near = (view.units[figure.unit] for place in places for figure in index.figures_near(place, 0.0))
    return tuple(dict.fromkeys(other.joined or other.id for other in near if other.side is not unit.side))


def dash_and_close(view: View, unit: Unit, run: Dash, rolled: float) -> Paths:
    """The paths of a run, after which, on contact, the other models close in with what is left."""
    if not run.touching:
        return paths_through(view, unit, run.places)
    foes = [place for id in run.touching for place in footprints_of(view, view.units[id])]
    far_rank = span_of(foes, run.direction)[1]
    crowd = Crowd(
        view, unit, rolled - run.distance, lambda spot: spot.span(run.direction)[1] <= far_rank + TOUCH
    )
    return paths_through(view, unit, run.places, [way.end for way in crowd.close_in(run.places, foes)])


def paths_through(view: View, unit: Unit, *stages: Sequence[Footprint]) -> Paths:
    """From where a unit's and its characters' models stand, through each stage."""
    paths = {}
    for figure, *stops in zip(view.party_figures(unit), *stages, strict=True):
        poses = [figure.footprint.pose]
        for stop in stops:
            if stop.pose != poses[-1]:
                poses.append(stop.pose)
        paths[figure.unit, figure.number] = tuple(poses)
    return paths
