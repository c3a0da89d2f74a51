"""Turning the wish to be somewhere into a legal move."""

import math
from collections.abc import Iterator, Mapping, Sequence

from game.advisor.planner.estimates.patch import patch_of
from game.rules.legality import faults
from game.rules.model.actions import Move, Path
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.allowance import allowance, flies, moving_models
from game.rules.movement.paths import origin_of
from game.rules.positions.coherency import coherency_of, is_coherent
from game.rules.positions.placement import index_of, mover_of, normal_clearance
from game.table.formations import points_around, shifted
from game.table.pathfinding import shortest_route
from game.table.polygons import Point, along, bearing, heading
from game.table.shapes import Footprint, Pose, centre_of, is_within, nearest_pair

_ELBOW_ROOM = 0.25
_SEARCH = 2.4
"""A model looks this far from its wanted place for a free one."""
_SWEEPS = 6
"""A model tries the way to so many places before it gives up."""


class Footwork:
    """Finds legal moves for one unit and its characters."""

    def __init__(self, view: View, unit: Unit) -> None:
        self._view, self._unit = view, unit
        self._models = [(member.id, m) for member, m in moving_models(view, unit)]
        self.starts = [Footprint.of(m.profile.base, p) for _, m in self._models if (p := origin_of(m))]
        self.most = allowance(view, unit)
        self._way, self._flies = normal_clearance(view, unit), flies(view, unit)

    def to(
        self, point: Point, front: Point | None = None, gathers: bool = False
    ) -> tuple[Move, list[Footprint]] | None:
        """Returns a legal move that puts the unit's middle at a point or short of it, with where it ends.

        A vehicle turns to `front` if it has room. A unit that `gathers` closes its ranks.
        """
        for ends, via in self._ways(point, gathers):
            turned = [Footprint(end.base, end.x, end.y, bearing(front)) for end in ends] if front else None
            for places in filter(None, (turned, ends)):
                if not faults(self._view, move := self.move(places, via)):
                    return move, places
        return None

    def close_on(self, enemy: Sequence[Footprint]) -> tuple[Move, list[Footprint]] | None:
        """Returns a legal move that takes each model as near to some bases as it can get."""
        pairs = [nearest_pair([start], enemy) for start in self.starts]
        order = sorted(range(len(pairs)), key=lambda number: pairs[number][0])
        ends = self._placed({number: enemy[pairs[number][2]].point for number in order})
        return (move, ends) if ends and not faults(self._view, move := self.move(ends)) else None

    def is_near(self, number: int, point: Point) -> bool:
        """Tells whether a point is within the move of the model with this index."""
        return math.dist(self.starts[number].point, point) < self.most - 0.001

    def can_get_to(self, number: int, end: Footprint) -> bool:
        """Tells whether the model with this index has a straight way to a place, and room there."""
        index, start = index_of(self._view), self.starts[number]
        if not index.is_free(end, self._way):
            return False
        far = math.dist(start.point, end.point)
        return (
            self._flies
            or index.sweep([start], heading(start.point, end.point), far, self._way).distance >= far
        )

    def move(self, ends: Sequence[Footprint], via: Sequence[Pose] = (), tank_shock: bool = False) -> Move:
        pairs = zip(self._models, ends, strict=True)
        paths = tuple(Path(id, model.number, (*via, end.pose)) for (id, model), end in pairs)
        return Move(self._unit.id, paths, tank_shock)

    def _ways(self, point: Point, gathers: bool) -> Iterator[tuple[list[Footprint], list[Pose]]]:
        starts, middle = self.starts, centre_of(self.starts)
        direction, distance = heading(middle, point), min(self.most, math.dist(middle, point))
        keeps_shape = not gathers and is_coherent(self._view, self._unit, starts)
        index = index_of(self._view)
        free = distance if self._flies else index.sweep(starts, direction, distance, self._way).distance
        if (keeps_shape or len(starts) == 1) and free > distance - 0.01:
            yield shifted(starts, direction, free), []
        if len(starts) > 1 and (ends := self._one_by_one(point, 1.0 if keeps_shape else self._tightness())):
            yield ends, []
        if len(starts) == 1 and not self._flies:
            route = shortest_route(self._view.table, starts[0], point, mover_of(self._unit), self.most)
            if route and len(route) > 1:
                legs = zip((middle, *route), route, strict=False)
                poses = [Pose(*end, bearing(heading(start, end))) for start, end in legs]
                yield [Footprint.of(starts[0].base, poses[-1])], poses[:-1]
        if 0.5 < free < distance:
            yield shifted(starts, direction, free - 0.05), []

    def _tightness(self) -> float:
        """Gives how far a unit must shrink to stand in a round huddle."""
        needed = 0.62 * math.sqrt(len(self.starts)) * (self.starts[-1].base.length + _ELBOW_ROOM)
        return min(0.9, needed / patch_of(self.starts).long)

    def _one_by_one(self, point: Point, scale: float) -> list[Footprint] | None:
        """The foremost go first, and each takes the free place nearest to its own in the new formation."""
        starts, (x, y) = self.starts, centre_of(self.starts)
        order = sorted(range(len(starts)), key=lambda n: math.dist(starts[n].point, point))
        return self._placed(
            {n: (point[0] + scale * (starts[n].x - x), point[1] + scale * (starts[n].y - y)) for n in order}
        )

    def _placed(self, wanted: Mapping[int, Point]) -> list[Footprint] | None:
        ends: dict[int, Footprint] = {}
        for number, point in wanted.items():
            if (end := self._place(self.starts[number], point, list(ends.values()))) is None:
                return None
            ends[number] = end
        return [ends[number] for number in range(len(self.starts))]

    def _place(self, start: Footprint, wanted: Point, placed: Sequence[Footprint]) -> Footprint | None:
        index, most = index_of(self._view), self.most - 0.001
        direction, distance = heading(start.point, wanted), min(most, math.dist(start.point, wanted))
        if not self._flies or index.obstruction(start.moved(direction, distance), self._way):
            distance = self._way_in(start, direction, distance)
        aim, sweeps = along(start.point, direction, max(0.0, distance - 0.01)), 0
        reach = coherency_of(self._view, self._unit) - 0.05
        near = [p for p in placed if math.dist(p.point, aim) < _SEARCH + reach + 2 * start.base.reach + 1]
        apart = None
        for point in points_around(aim, 0.6, _SEARCH):
            if (length := math.dist(point, start.point)) > most:
                continue
            end = start.at(point)
            if any(is_within(end, other, _ELBOW_ROOM) for other in near):
                continue
            is_linked = not placed or any(is_within(end, other, reach) for other in near)
            if (apart and not is_linked) or index.obstruction(end, self._way):
                continue
            if point != aim and not self._flies:
                if (sweeps := sweeps + 1) > _SWEEPS:
                    break
                if index.sweep([start], heading(start.point, point), length, self._way).distance < length:
                    continue
            if is_linked:
                return end
            # A model yet to be placed may link it to the rest.
            apart = end
        return apart

    def _way_in(self, start: Footprint, direction: Point, distance: float) -> float:
        """Gives how far a model gets along a line. One that flies comes down short of what is at its end."""
        index = index_of(self._view)
        if not self._flies:
            return index.sweep([start], direction, distance, self._way).distance
        while distance > 0 and index.obstruction(start.moved(direction, distance), self._way):
            distance -= 0.5
        return distance
