"""Short ways round the units and impassable terrain near a model."""

import heapq
import math
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.table.paving import bare_parts, paving_over
from game.table.polygons import Outline, Point, along, dot, heading, turned
from game.table.shapes import TOUCH, Base, Footprint
from game.table.spatial_index import TERRAIN, Clearance, SpatialIndex
from game.table.terrain import TerrainMovement
from game.table.zones import Area

_SIDES = 12
"""A way goes round each obstacle as if it were a polygon with about this many sides."""
_AXES = [turned((1.0, 0.0), 360 * side / _SIDES) for side in range(_SIDES)]
_CORNERS = [turned(axis, 180 / _SIDES) for axis in _AXES]
_ELBOW_ROOM = 0.02
_GLANCING = 0.45
"""A way round passes a corner side-on, so legs steeper to it than the angle with this sine are not tried."""
_SHORT_LEG = 0.6
_MOST_TRIES = 24
"""A search gives up after testing this many legs, which bounds its cost in a crowd."""


class Route(NamedTuple):
    """A Route is the places that a base goes through, from its start, and the length of the way."""

    stops: tuple[Footprint, ...]
    length: float


class Detours:
    """Detours finds routes within an area. The models of a unit share one, and with it most of the work.

    It goes round the units in `only`, or with None round every unit and all impassable terrain.
    """

    def __init__(
        self, index: SpatialIndex, way: Clearance, area: Area, only: Container[str | None] | None = None
    ) -> None:
        self._index, self._way, self._area, self._only = index, way, area, only
        self._corners: dict[Base, list[tuple[Point, Point]]] = {}
        self._free: dict[Footprint, bool] = {}
        self._clear: dict[tuple[Footprint, Point], bool] = {}

    def goes_round(self, obstacle: str | None) -> bool:
        """Returns whether routes lead round this unit, or TERRAIN."""
        return self._only is None or obstacle in self._only

    def is_clear(self, start: Footprint, end: Point) -> bool:
        """Returns whether a base can go straight to a point."""
        if (start, end) not in self._clear:
            distance = math.dist(start.point, end)
            stop = self._index.sweep([start], heading(start.point, end), distance, self._way)
            self._clear[start, end] = stop.distance >= distance - TOUCH
        return self._clear[start, end]

    def routes(self, start: Footprint, to_go: Callable[[Point], float], most: float) -> Iterator[Route]:
        """Yields routes to the corners of obstacles, the most promising first.

        `to_go` gives the least distance from a point to the goal, and the whole way may be `most` long.
        """
        origin = start.point
        corners = {
            point: (outward, rest)
            for point, outward in self._corners_for(start.base)
            if (apart := math.dist(origin, point)) <= most and apart + (rest := to_go(point)) <= most
        }
        queue: list[tuple[float, float, Point, int]] = []
        found, tries = [Route((start,), 0.0)], 0

        def go_on(route: Route) -> None:
            (x, y), gone, last = route.stops[-1].point, route.length, len(found) - 1
            for point, ((out_x, out_y), rest) in corners.items():
                dx, dy = point[0] - x, point[1] - y
                leg = math.hypot(dx, dy)
                if (length := gone + leg) + rest <= most and (
                    leg < _SHORT_LEG or abs(dx * out_x + dy * out_y) < _GLANCING * leg
                ):
                    heapq.heappush(queue, (length + rest, length, point, last))

        # This is A*, which tests a leg only when it comes to the front.
        go_on(found[0])
        while queue and tries < _MOST_TRIES:
            _, length, point, before = heapq.heappop(queue)
            if point in corners and self._is_free(stop := start.at(point)):
                tries += 1
                if self.is_clear(found[before].stops[-1], point):
                    del corners[point]
                    found.append(Route((*found[before].stops, stop), length))
                    yield found[-1]
                    go_on(found[-1])

    def _is_free(self, place: Footprint) -> bool:
        if place not in self._free:
            self._free[place] = self._index.is_free(place, self._way)
        return self._free[place]

    def _corners_for(self, base: Base) -> list[tuple[Point, Point]]:
        if base not in self._corners:
            self._corners[base] = [
                corner for discs in self._obstacles() for corner in _corners_round(discs, base.reach)
            ]
        return self._corners[base]

    def _obstacles(self) -> Iterator[tuple[tuple[Point, float], ...]]:
        """Yields each obstacle as the centres and radii of the discs that it must be gone round by."""
        units: dict[str, list[tuple[Point, float]]] = {}
        for figure in self._index.figures_in(self._area):
            if figure.unit not in self._way.passing and self.goes_round(figure.unit):
                place = figure.footprint
                discs = [(place.point, place.base.reach)] if place.base.is_round else _points(place.corners)
                units.setdefault(figure.unit, []).extend(discs)
        yield from map(tuple, units.values())
        if self.goes_round(TERRAIN):
            yield from (tuple(_points(outline)) for outline in self._impassable_ground())

    def _impassable_ground(self) -> Iterator[Outline]:
        """A river, or anything else that winds or is bridged, is gone round part by part."""
        table = self._index.table
        for number, piece in enumerate(table.terrain):
            if piece.traits.movement_for(self._way.mover) is TerrainMovement.IMPASSABLE:
                paving = paving_over(table, number)
                yield from bare_parts(piece, paving) if paving or piece.path else (piece.outline,)


def _points(outline: Sequence[Point]) -> list[tuple[Point, float]]:
    return [(corner, 0.0) for corner in outline]


@lru_cache(maxsize=256)
def _corners_round(discs: tuple[tuple[Point, float], ...], reach: float) -> tuple[tuple[Point, Point], ...]:
    """Returns the corners of a polygon round some discs, along which a base of this reach clears them.

    Each comes with the direction in which it points.
    """
    corners = []
    for side, axis in enumerate(_AXES):
        centre, radius = max(discs, key=lambda disc: dot(disc[0], axis) + disc[1])
        distance = (radius + reach + _ELBOW_ROOM) / math.cos(math.pi / _SIDES)
        corners += [(along(centre, out, distance), out) for out in (_CORNERS[side - 1], _CORNERS[side])]
    return tuple(dict.fromkeys(corners))
