"""Models making their own ways into base contact."""

import math
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.coherency import coherency_of
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import contact_clearance, index_of
from game.table.contact_places import ContactPlace, FreeContactPlaces, contact_place
from game.table.detours import Detours, Route
from game.table.formations import coherent_groups
from game.table.pathfinding import truncate_path
from game.table.polygons import Point, heading
from game.table.shapes import TOUCH, Footprint, direction_towards, gap, gap_between, overlap
from game.table.spatial_index import Clearance
from game.table.zones import Area

_NEAREST_FOES = 4
_ALIKE = 0.4
"""A place this near to one that could not be reached is not tried."""
_LONGEST_DETOUR = 8.0
"""A model sets out on a way round that is up to this much longer than the straight line."""
_BACK_OFF = 0.25


class Approach(NamedTuple):
    """One model's way in. `bend` is its last turn, or its start, and `before` holds any earlier turns."""

    bend: Footprint
    end: Footprint
    before: tuple[Footprint, ...] = ()

    @property
    def stops(self) -> tuple[Footprint, ...]:
        """Returns every place that the model goes through, in order."""
        return (*self.before, self.bend, self.end)


def _along(route: Route, end: Footprint) -> Approach:
    return Approach(route.stops[-1], end, route.stops[:-1])


def ground_searched(view: View, unit: Unit, reach: float) -> Area:
    """Gives an area outside which no model can alter a unit's way into contact."""
    ours = Area.round(footprints_of(view, unit))
    # A model at the back goes round to the foes near the front, and then looks a whole move further.
    return ours.grown(ours.width + ours.depth + 2 * reach + _LONGEST_DETOUR + view.rules.movement.enemy_gap)


class ContactPlanner:
    """Plans each model's way into base contact within `reach`.

    With `bends`, a model goes round whatever is in its way, or only the units in `goes_round` if that is
    given. `way` says what it must keep clear of, where that is more than other units' bases. With `or_stays`,
    nobody moves unless somebody makes contact.
    """

    def __init__(
        self,
        view: View,
        unit: Unit,
        reach: float,
        allowed: Callable[[Footprint], bool] = lambda spot: True,
        bends: bool = False,
        goes_round: Container[str] | None = None,
        way: Clearance | None = None,
        or_stays: bool = False,
    ) -> None:
        self._way = way or contact_clearance(view, unit)
        self._index, self._reach, self._allowed, self._bends = index_of(view), reach, allowed, bends
        self._slack, self._coherency = view.rules.movement.contact_slack, coherency_of(view, unit)
        around = Area.round(footprints_of(view, unit)).grown(reach + _LONGEST_DETOUR)
        self._detours = Detours(self._index, self._way, around, goes_round)
        self._or_stays = or_stays
        self._rushes: dict[tuple[tuple[Footprint, ...], ...], list[Approach]] = {}
        self._runs_by_start: dict[tuple[Footprint, ...], list[tuple[Footprint, ...]]] = {}

    def close_in(self, places: Sequence[Footprint], foes: Sequence[Footprint]) -> list[Approach]:
        """Brings models into contact, or as near as they can get, no less coherent than they began."""
        groups, rushed = len(coherent_groups(places, self._coherency)), self.rush(places, foes)
        if len(coherent_groups([way.end for way in rushed], self._coherency)) <= groups:
            return rushed
        return self._each(places, foes, lambda ends: len(coherent_groups(ends, self._coherency)) <= groups)

    def rush(self, places: Sequence[Footprint], foes: Sequence[Footprint]) -> list[Approach]:
        """Brings models into contact, whatever it does to coherency. Those left behind follow the leaders."""
        if (key := (tuple(places), tuple(foes))) not in self._rushes:
            self._rushes[key] = self._rush(places, foes)
        return list(self._rushes[key])

    def _rush(self, places: Sequence[Footprint], foes: Sequence[Footprint]) -> list[Approach]:
        ways = self._each(places, foes, lambda ends: True)
        for _ in range(2):
            ends = [way.end for way in ways]
            groups = coherent_groups(ends, self._coherency)
            leaders = min(groups, key=lambda group: round(gap_between([ends[i] for i in group], foes), 3))
            for i in sorted(set(range(len(ways))).difference(leaders)):
                following = self._closer(places[i], [ends[j] for j in leaders], _others(ways, i))
                ways[i] = next(following, ways[i])
        return ways

    def _each(
        self,
        places: Sequence[Footprint],
        foes: Sequence[Footprint],
        accept: Callable[[list[Footprint]], bool],
    ) -> list[Approach]:
        """Moves the models one at a time, the nearest first."""
        ways = [Approach(place, place) for place in places]
        gaps = sorted((gap_between([place], foes), i) for i, place in enumerate(places))
        settled = [places[i] for apart, i in gaps if apart <= TOUCH]
        free = FreeContactPlaces(self._index, self._way, foes, settled)
        may_make_room: list[int] = []

        def settle(i: int, options: Iterator[Approach], fellows: list[Footprint]) -> bool:
            if found := next((way for way in options if accept([way.end, *fellows])), None):
                ways[i] = found
                free.take(found.end)
            return found is not None

        def take_over(i: int) -> bool:
            """Gives a model the place of a fellow that started nearer, and so can go further round."""
            for j in sorted(
                may_make_room if self._bends else (),
                key=lambda j: math.dist(places[i].point, ways[j].end.point),
            ):
                wanted = places[i].at(ways[j].end.point)
                if math.dist(places[i].point, wanted.point) > self._reach:
                    break
                if _is_alike(wanted, ways[j].end) and self._detours.is_clear(places[i], wanted.point):
                    may_make_room.remove(j)
                    fellows = _others(ways, i)
                    if settle(j, self._into_contact(places[j], foes, free, fellows), fellows):
                        ways[i] = Approach(places[i], wanted)
                        return True
            return False

        for apart, i in gaps[len(settled) :] if self._reach > TOUCH else ():
            fellows = _others(ways, i)
            if apart <= self._reach + self._slack:
                if settle(i, self._into_contact(places[i], foes, free, fellows), fellows):
                    may_make_room.append(i)
                    continue
                if take_over(i):
                    continue
            elif self._or_stays and not (settled or may_make_room) and _are_all_short(ways, foes):
                # The rest are further off still.
                return [Approach(place, place) for place in places]
            if not settle(i, self._closer(places[i], foes, fellows), fellows):
                free.take(places[i])
        return ways

    def _into_contact(
        self,
        start: Footprint,
        foes: Sequence[Footprint],
        free: FreeContactPlaces,
        fellows: Sequence[Footprint],
    ) -> Iterator[Approach]:
        """Yields a model's ways into contact: the straight ones, shortest first, and then those that turn."""
        most = self._reach + self._slack
        head_on = [
            contact_place(start, foe, heading(foe.point, start.point)) for foe in _nearest(start, foes)
        ]
        straight = Route((start,), 0.0)
        # Most models get the very nearest place, which spares working out the others.
        yield from self._last_legs(straight, head_on[:1], fellows)
        places = free.within(start, most)
        yield from self._last_legs(straight, head_on[1:] + places, fellows)
        if self._bends and (places := [each for each in places if self._allowed(each.place)]):
            points = [each.place.point for each in places]

            def to_go(point: Point) -> float:
                return min(map(math.dist, points, [point] * len(points)))

            for route in self._detours.routes(start, to_go, most):
                yield from self._last_legs(route, places, fellows)

    def _last_legs(
        self, route: Route, places: Sequence[ContactPlace], fellows: Sequence[Footprint]
    ) -> Iterator[Approach]:
        """Yields the ways that go straight from the end of a route to one of these places, nearest first."""
        turn, left = route.stops[-1], self._reach + self._slack - route.length
        here = turn.point
        blocked: list[Point] = []
        for distance, point in sorted(
            (math.dist(here, each.place.point), each.place.point) for each in places if each.faces(here)
        ):
            if distance > left:
                return
            if any(math.dist(point, other) < _ALIKE for other in blocked):
                continue
            if self._fits(place := turn.at(point), fellows):
                if self._detours.is_clear(turn, point):
                    yield _along(route, place)
                else:
                    blocked.append(point)

    def _closer(
        self, start: Footprint, foes: Sequence[Footprint], fellows: Sequence[Footprint]
    ) -> Iterator[Approach]:
        """Yields the places that a model can get to on its way to the foes, the furthest along first."""
        foes = _nearest(start, foes)
        if (key := (start, *foes)) not in self._runs_by_start:
            self._runs_by_start[key] = self._runs(start, foes)
        for stops in self._runs_by_start[key]:
            for leg, (bend, end) in reversed(list(enumerate(pairwise(stops)))):
                distance, direction = math.dist(bend.point, end.point), heading(bend.point, end.point)
                while distance > 0.1:
                    if self._fits(place := bend.moved(direction, distance), fellows):
                        yield Approach(bend, place, stops[:leg])
                    distance -= _BACK_OFF

    def _runs(self, start: Footprint, foes: Sequence[Footprint]) -> list[tuple[Footprint, ...]]:
        """Returns the stops of a run round what blocks a model, if anything does, and of a straight run."""
        end, is_blocked = self._run(start, foes, self._reach)
        if self._bends and is_blocked:
            discs = [(foe.point, foe.base.reach) for foe in foes]

            def to_go(point: Point) -> float:
                return min([math.dist(point, centre) - reach for centre, reach in discs])

            for route in self._detours.routes(start, to_go, to_go(start.point) + _LONGEST_DETOUR):
                further, is_blocked = self._run(route.stops[-1], foes, self._reach)
                if not is_blocked:
                    return [_cut((*route.stops, further), self._reach), (start, end)]
        return [(start, end)]

    def _run(self, start: Footprint, foes: Sequence[Footprint], reach: float) -> tuple[Footprint, bool]:
        """Returns where a run at the nearest foe ends, and whether something to go round stopped it."""
        foe = min(foes, key=lambda foe: gap(start, foe))
        apart, direction = gap(start, foe), direction_towards(start, foe)
        most = max(0.0, apart if apart <= reach + self._slack else reach)
        stop = self._index.sweep([start], direction, most, self._way)
        is_blocked = stop.distance < most - 0.1 and self._detours.goes_round(stop.by)
        return start.moved(direction, stop.distance), is_blocked

    def _fits(self, spot: Footprint, fellows: Sequence[Footprint]) -> bool:
        x, y, reach = spot.x, spot.y, spot.base.reach
        for fellow in fellows:
            apart = reach + fellow.base.reach
            if abs(fellow.x - x) < apart and abs(fellow.y - y) < apart and overlap(spot, fellow):
                return False
        return self._allowed(spot)


def _are_all_short(ways: Sequence[Approach], foes: Sequence[Footprint]) -> bool:
    return gap_between([way.end for way in ways], foes) > TOUCH


def _others(ways: Sequence[Approach], but_for: int) -> list[Footprint]:
    return [way.end for way in chain(ways[:but_for], ways[but_for + 1 :])]


def _nearest(start: Footprint, foes: Sequence[Footprint]) -> list[Footprint]:
    return sorted(foes, key=lambda foe: math.dist(start.point, foe.point) - foe.base.reach)[:_NEAREST_FOES]


def _is_alike(one: Footprint, other: Footprint) -> bool:
    return one.base == other.base and (one.base.is_round or one.facing == other.facing)


def _cut(stops: Sequence[Footprint], reach: float) -> tuple[Footprint, ...]:
    return tuple(stops[0].at(pose.point) for pose in truncate_path([stop.pose for stop in stops], reach))
