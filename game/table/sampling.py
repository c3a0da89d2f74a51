"""Maps of the ground on which something holds, made by asking at as few points as will do."""

import math
from collections.abc import Callable, Iterator
from itertools import product

from msgspec import Struct

from game.table.polygons import Point
from game.table.zones import Area

_COARSEST = 4.0
"""The points of the first map are at most so many inches apart."""
_HALVINGS = 4


class GroundMap(Struct, frozen=True, cache_hash=True):
    """A GroundMap holds a yes or a no for each point of a grid that covers an area, corners included."""

    area: Area
    rows: tuple[bytes, ...]
    """The rows run from south to north, and each from west to east."""

    def point(self, column: float, row: float) -> Point:
        """Returns the point of the table that lies at a place in the grid."""
        area, columns, rows = self.area, len(self.rows[0]) - 1, len(self.rows) - 1
        return area.west + area.width * column / columns, area.south + area.depth * row / rows


def map_ground(area: Area, holds: Callable[[Point], bool]) -> Iterator[GroundMap | None]:
    """Yields ever finer maps of where something holds, and None after each point that it asks about.

    The first two ask everywhere, and the rest only between points that disagree. So a patch that is narrower
    than the second map's cells may be missed.
    """
    columns, rows = (math.ceil(side / _COARSEST) + 1 for side in (area.width, area.depth))
    found = GroundMap(area, (bytes(columns),) * rows)
    unknown = list(product(range(rows), range(columns)))
    for halvings in range(_HALVINGS + 1):
        if halvings:
            unknown, found = _new_points(found, everywhere=halvings == 1), _finer(found)
        grid = [bytearray(row) for row in found.rows]
        for row, column in unknown:
            grid[row][column] = holds(found.point(column, row))
            yield None
        found = GroundMap(area, tuple(map(bytes, grid)))
        yield found


def _finer(coarse: GroundMap) -> GroundMap:
    """Each new point takes the answer of the old one to its south-west."""
    wide = [bytes(answer for answer in row for _ in range(2))[:-1] for row in coarse.rows]
    return GroundMap(coarse.area, tuple(row for row in wide for _ in range(2))[:-1])


def _new_points(coarse: GroundMap, everywhere: bool) -> list[tuple[int, int]]:
    """Lists the points that a finer grid adds: all of them, or those of cells whose corners disagree."""
    points = set[tuple[int, int]]()
    for row, (south, north) in enumerate(zip(coarse.rows, coarse.rows[1:], strict=False)):
        for column in range(len(south) - 1):
            if everywhere or not south[column] == south[column + 1] == north[column] == north[column + 1]:
                new = (0, 1), (1, 0), (1, 1), (1, 2), (2, 1)
                points.update((2 * row + up, 2 * column + across) for up, across in new)
    return sorted(points)
