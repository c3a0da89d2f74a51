"""Moves towards the enemy: the straight run of a pursuit, advance or charge, and models closing in."""

import math
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from game.rules.changes import Paths
from game.rules.ground import bold_way, coherency_of, ids, index_of, wary_way
from game.rules.units import Unit
from game.rules.view import View
from game.table.formations import chains, shifted
from game.table.index import Way
from game.table.polygons import Point, along, bearing, heading, turned
from game.table.shapes import TOUCH, Footprint, gap, gap_between, nearest_pair, overlap, span_of, way_to

_ANGLES = (0, 30, -30, 60, -60, 85, -85)
_NEAREST_FOES = 4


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
    ours = footprints_of(view, unit)
    return min((o for o in others if o.on_table), key=lambda o: gap_between(ours, o.footprints), default=None)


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
    closed = close_in(
        view,
        unit,
        run.places,
        foes,
        rolled - run.distance,
        lambda spot: spot.span(run.direction)[1] <= far_rank + TOUCH,
    )
    return paths_through(view, unit, run.places, closed)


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


def close_in(
    view: View,
    unit: Unit,
    places: Sequence[Footprint],
    foes: Sequence[Footprint],
    reach: float,
    allowed: Callable[[Footprint], bool] = lambda spot: True,
    keep_together: bool = True,
) -> list[Footprint]:
    """Models out of contact go up to `reach` into contact, or else as near as they can, nearest first."""
    coherency = coherency_of(view, unit)
    groups = len(chains(places, coherency))
    order = sorted((gap_between([place], foes), i) for i, place in enumerate(places))
    crowd = _Crowd(view, unit, foes, reach, allowed)

    def closed(carefully: bool) -> list[Footprint]:
        now = list(places)
        for apart, i in order:
            if apart > TOUCH and reach > TOUCH:
                fellows = now[:i] + now[i + 1 :]
                spots = crowd.spots(now[i], fellows)
                kept = (s for s in spots if not carefully or len(chains([s, *fellows], coherency)) <= groups)
                now[i] = next(kept, now[i])
        return now

    eager = closed(carefully=False)
    return closed(carefully=True) if keep_together and len(chains(eager, coherency)) > groups else eager


class _Crowd:
    """The places that one model can reach round its foes, best first."""

    def __init__(
        self,
        view: View,
        unit: Unit,
        foes: Sequence[Footprint],
        reach: float,
        allowed: Callable[[Footprint], bool],
    ) -> None:
        self.index, self.way = index_of(view), bold_way(view, unit)
        self.foes, self.reach, self.allowed = foes, reach, allowed
        self.slack = view.rules.movement.contact_slack

    def spots(self, start: Footprint, fellows: Sequence[Footprint]) -> Iterator[Footprint]:
        nearest = sorted(self.foes, key=lambda foe: math.dist(start.point, foe.point) - foe.base.reach)
        beside = [_beside(start, foe, angle) for foe in nearest[:_NEAREST_FOES] for angle in _ANGLES]
        for distance, _, spot in sorted(
            (math.dist(start.point, s.point), n, s) for n, s in enumerate(beside)
        ):
            if distance > self.reach + self.slack:
                break
            if self._fits(spot, fellows) and self._clear(start, spot.point, distance) >= distance - TOUCH:
                yield spot
        distance = self._clear(
            start, nearest[0].point, min(self.reach, math.dist(start.point, nearest[0].point))
        )
        while distance > 0.1:
            spot = start.moved(heading(start.point, nearest[0].point), distance)
            if self._fits(spot, fellows):
                yield spot
            distance -= 0.25

    def _fits(self, spot: Footprint, fellows: Sequence[Footprint]) -> bool:
        x, y, reach = spot.x, spot.y, spot.base.reach
        for fellow in fellows:
            apart = reach + fellow.base.reach
            if abs(fellow.x - x) < apart and abs(fellow.y - y) < apart and overlap(spot, fellow):
                return False
        return self.allowed(spot)

    def _clear(self, start: Footprint, towards: Point, distance: float) -> float:
        return self.index.sweep([start], heading(start.point, towards), distance, self.way).distance


def _beside(model: Footprint, foe: Footprint, angle: float) -> Footprint:
    """Touching a foe, so many degrees round from the side that faces the model."""
    outward = turned((1.0, 0.0), bearing(heading(foe.point, model.point)) + angle)
    spot = model.at(along(foe.point, outward, foe.base.reach + model.base.reach))
    return (
        spot if model.base.is_round and foe.base.is_round else spot.moved(way_to(spot, foe), gap(spot, foe))
    )
