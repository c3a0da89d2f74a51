"""The shortest way round impassable terrain."""

import heapq
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from game.table.paving import bare_parts, paving_over
from game.table.polygons import Outline, Point, along, anticlockwise, bearing, heading, normals, turned
from game.table.shapes import TOUCH, Base, Footprint, Pose
from game.table.spatial_index import Clearance, SpatialIndex
from game.table.terrain import Mover, Table, TerrainLayer, TerrainMovement
from game.table.zones import Edge

_ELBOW_ROOM = 0.02


class _Corners:
    """The points at which a base of one size can round the impassable terrain, and which see each other."""

    def __init__(self, table: Table, radius: float, mover: Mover) -> None:
        self.index = _index(table)
        self.way = Clearance(models=False, edges=False, mover=mover)
        self.base = Base(2 * radius)
        self._clear: dict[tuple[int, int], bool] = {}
        self.points: list[Point] = []
        for number, piece in enumerate(table.terrain):
            if piece.traits.movement_for(mover) is TerrainMovement.IMPASSABLE:
                self._round_corners(anticlockwise(piece.outline), radius)
                # A bridge makes new corners where it cuts the banks.
                for part in bare_parts(piece, paving_over(table, number)):
                    self._round_corners(part, radius, but_for=piece.outline)

    def _round_corners(self, outline: Outline, radius: float, but_for: Outline = ()) -> None:
        faces = normals(outline)
        for i, corner in enumerate(outline):
            if corner not in but_for:
                self._round_off(corner, faces[i - 1], faces[i], radius + _ELBOW_ROOM)

    def _round_off(self, corner: Point, before: Point, after: Point, radius: float) -> None:
        bend = (bearing(after) - bearing(before)) % 360
        if not 1e-6 < bend < 180:
            return
        cuts = math.ceil(bend / 60)
        reach = radius / math.cos(math.radians(bend / cuts / 2))
        for cut in range(cuts):
            point = along(corner, turned(before, bend * (cut + 0.5) / cuts), reach)
            if self.index.obstruction(Footprint(self.base, *point), self.way) is None:
                self.points.append(point)

    def is_clear(self, start: Point, end: Point) -> bool:
        distance = math.dist(start, end)
        stop = self.index.sweep([Footprint(self.base, *start)], heading(start, end), distance, self.way)
        return stop.distance >= distance - TOUCH

    def linked(self, a: int, b: int) -> bool:
        if (a, b) not in self._clear:
            self._clear[a, b] = self.is_clear(self.points[a], self.points[b])
        return self._clear[a, b]


_corners = lru_cache(maxsize=64)(_Corners)
_index = lru_cache(maxsize=8)(SpatialIndex)


@lru_cache(maxsize=16)
def _barriers(table: Table, mover: Mover) -> Table:
    """Returns the table with only what a route depends on, which a new wreck leaves the same."""
    pieces = (
        piece
        for piece in table.terrain
        if piece.traits.movement_for(mover) is TerrainMovement.IMPASSABLE
        or piece.traits.layer is TerrainLayer.PAVING
    )
    return Table("", table.width, table.depth, tuple(pieces))


def shortest_route(
    table: Table,
    footprint: Footprint,
    goal: Point | Edge,
    mover: Mover = Mover.INFANTRY,
    longest: float = math.inf,
) -> list[Point] | None:
    """Returns the waypoints and end of a base's shortest way to a point, or to touch an edge.

    It returns None if there is no way, or none as short as `longest`.
    """

    def end_from(point: Point) -> Point:
        if isinstance(goal, Edge):
            return along(point, goal.outward, max(0.0, table.area.gap_to(goal, footprint.at(point))))
        return goal

    corners = _corners(_barriers(table, mover), footprint.base.reach, mover)
    start = footprint.point
    # A*, which tests a leg only when it comes to the front. -1 stands for the start.
    queue: list[tuple[float, float, int, int]] = [(0.0, 0.0, -1, -1)]
    ways: dict[int, list[Point]] = {}
    while queue:
        least, gone, node, previous = heapq.heappop(queue)
        if least > longest:
            break
        if node in ways:
            continue
        point = start if node < 0 else corners.points[node]
        if node >= 0 and not (
            corners.is_clear(start, point) if previous < 0 else corners.linked(previous, node)
        ):
            continue
        ways[node] = [] if node < 0 else [*ways[previous], point]
        if corners.is_clear(point, end_from(point)):
            return [*ways[node], end_from(point)]
        for number, onward in enumerate(corners.points):
            if number not in ways:
                further = gone + math.dist(point, onward)
                heapq.heappush(queue, (further + math.dist(onward, end_from(onward)), further, number, node))
    return None


def path_length(path: Sequence[Pose]) -> float:
    """Returns the length of a path in inches."""
    if len(path) == 2:
        start, end = path
        return math.hypot(end.x - start.x, end.y - start.y)
    return math.fsum(math.hypot(b.x - a.x, b.y - a.y) for a, b in pairwise(path))


def truncate_path(path: Sequence[Pose], distance: float) -> tuple[Pose, ...]:
    """Returns the first `distance` inches of a path."""
    kept = [path[0]]
    for a, b in pairwise(path):
        leg = math.dist(a.point, b.point)
        if leg > distance:
            return (*kept, Pose(*along(a.point, heading(a.point, b.point), distance), b.facing))
        kept.append(b)
        distance -= leg
    return tuple(kept)
