"""Models making their own ways into base contact."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import contact_clearance, index_of
from game.table.formations import coherent_groups
from game.table.polygons import Point, along, bearing, heading, turned
from game.table.shapes import TOUCH, Footprint, direction_towards, gap, gap_between, overlap

_ROUND_A_FOE = (0, 30, -30, 60, -60, 85, -85)
_SWERVES = (15, -15, 30, -30, 45, -45, 60, -60, 80, -80, 100, -100)
_NEAREST_FOES = 4
_STRIDE = 0.75


class Approach(NamedTuple):
    """One model's way in. For a straight one, `bend` is where it starts."""

    bend: Footprint
    end: Footprint


class ContactPlanner:
    """Plans each model's way into base contact within `reach`. With `bends`, a model may turn once."""

    def __init__(
        self,
        view: View,
        unit: Unit,
        reach: float,
        allowed: Callable[[Footprint], bool] = lambda spot: True,
        bends: bool = False,
    ) -> None:
        self._index, self._way = index_of(view), contact_clearance(view, unit)
        self._reach, self._allowed, self._bends = reach, allowed, bends
        self._slack, self._coherency = view.rules.movement.contact_slack, coherency_of(view, unit)
        self._bent: dict[tuple[Footprint, ...], list[Approach]] = {}

    def close_in(self, places: Sequence[Footprint], foes: Sequence[Footprint]) -> list[Approach]:
        """Brings models into contact or as near as they can get, leaving them no less coherent than they
        began.
        """
        groups, rushed = len(coherent_groups(places, self._coherency)), self.rush(places, foes)
        if len(coherent_groups([way.end for way in rushed], self._coherency)) <= groups:
            return rushed
        return self._each(places, foes, lambda ends: len(coherent_groups(ends, self._coherency)) <= groups)

    def rush(self, places: Sequence[Footprint], foes: Sequence[Footprint]) -> list[Approach]:
        """Brings models into contact, whatever it does to coherency. Those left behind follow the leaders."""
        ways = self._each(places, foes, lambda ends: True)
        for _ in range(2):
            ends = [way.end for way in ways]
            groups = coherent_groups(ends, self._coherency)
            leaders = min(groups, key=lambda group: round(gap_between([ends[i] for i in group], foes), 3))
            for i in sorted(set(range(len(ways))).difference(leaders)):
                fellows = [way.end for j, way in enumerate(ways) if j != i]
                ways[i] = next(self._ways(places[i], [ends[j] for j in leaders], fellows), ways[i])
        return ways

    def _each(
        self,
        places: Sequence[Footprint],
        foes: Sequence[Footprint],
        accept: Callable[[list[Footprint]], bool],
    ) -> list[Approach]:
        ways = [Approach(place, place) for place in places]
        for apart, i in sorted((gap_between([place], foes), i) for i, place in enumerate(places)):
            if apart > TOUCH:
                fellows = [way.end for j, way in enumerate(ways) if j != i]
                options = self._ways(places[i], foes, fellows)
                ways[i] = next((way for way in options if accept([way.end, *fellows])), ways[i])
        return ways

    def _ways(
        self, start: Footprint, foes: Sequence[Footprint], fellows: Sequence[Footprint]
    ) -> Iterator[Approach]:
        """Best first."""
        if self._reach <= TOUCH:
            return
        foes = sorted(foes, key=lambda foe: math.dist(start.point, foe.point) - foe.base.reach)[
            :_NEAREST_FOES
        ]
        spots = (_beside(start, foe, angle) for foe in foes for angle in _ROUND_A_FOE)
        for spot in sorted(spots, key=lambda spot: math.dist(start.point, spot.point)):
            if (distance := math.dist(start.point, spot.point)) > self._reach + self._slack:
                break
            if self._fits(spot, fellows) and self._clear(start, spot.point, distance) >= distance - TOUCH:
                yield Approach(start, spot)
        runs = [self._run(start, foes, self._reach)]
        is_blocked = (
            gap_between([runs[0].end], foes) > max(0.0, gap_between([start], foes) - self._reach) + 0.1
        )
        if self._bends and is_blocked:
            if (key := (start, *foes)) not in self._bent:
                self._bent[key] = self._bent_runs(start, foes)
            runs += self._bent[key]
        for bend, end in sorted(runs, key=lambda run: round(gap_between([run.end], foes), 3)):
            distance = math.dist(bend.point, end.point)
            while distance > 0.1:
                if self._fits(spot := bend.moved(heading(bend.point, end.point), distance), fellows):
                    yield Approach(bend, spot)
                distance -= 0.25

    def _run(self, start: Footprint, foes: Sequence[Footprint], reach: float) -> Approach:
        """Straight at the nearest foe, as far as it can."""
        foe = min(foes, key=lambda foe: gap(start, foe))
        apart, direction = gap(start, foe), direction_towards(start, foe)
        most = max(0.0, apart if apart <= reach + self._slack else reach)
        return Approach(
            start, start.moved(direction, self._index.sweep([start], direction, most, self._way).distance)
        )

    def _bent_runs(self, start: Footprint, foes: Sequence[Footprint]) -> list[Approach]:
        runs = []
        for swerve in _SWERVES:
            direction = turned(heading(start.point, foes[0].point), swerve)
            clear = self._index.sweep([start], direction, self._reach, self._way).distance
            for leg in (_STRIDE * stride for stride in range(1, int(clear / _STRIDE) + 1)):
                runs.append(self._run(start.moved(direction, leg), foes, self._reach - leg))
        return sorted(
            runs,
            key=lambda run: math.dist(start.point, run.bend.point) + math.dist(run.bend.point, run.end.point),
        )

    def _fits(self, spot: Footprint, fellows: Sequence[Footprint]) -> bool:
        x, y, reach = spot.x, spot.y, spot.base.reach
        for fellow in fellows:
            apart = reach + fellow.base.reach
            if abs(fellow.x - x) < apart and abs(fellow.y - y) < apart and overlap(spot, fellow):
                return False
        return self._allowed(spot)

    def _clear(self, start: Footprint, towards: Point, distance: float) -> float:
        return self._index.sweep([start], heading(start.point, towards), distance, self._way).distance


def _beside(model: Footprint, foe: Footprint, angle: float) -> Footprint:
    """Touching a foe, so many degrees round from the side that faces the model."""
    outward = turned((1.0, 0.0), bearing(heading(foe.point, model.point)) + angle)
    spot = model.at(along(foe.point, outward, foe.base.reach + model.base.reach))
    if model.base.is_round and foe.base.is_round:
        return spot
    return spot.moved(direction_towards(spot, foe), gap(spot, foe))
