"""What the ground is like, square inch by square inch."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.table.polygons import Point, middle, span
from game.table.regions import Region
from game.table.shapes import Base, Footprint
from game.table.spatial_index import SpatialIndex
from game.table.terrain import Mover, Table, TerrainMovement, TerrainTraits

NO_COVER = 7
_PROBE = Base(0.9)


class Square(NamedTuple):
    """One square inch has this cover save, and hinders these types of unit."""

    cover: int = NO_COVER
    difficult_for: frozenset[Mover] = frozenset()
    impassable_for: frozenset[Mover] = frozenset()


_OPEN = Square()


class Ground:
    """The squares of one table, each looked up when it is first asked about."""

    def __init__(self, table: Table) -> None:
        self._index = SpatialIndex(table)
        self._squares: dict[tuple[int, int], Square] = {}
        self._bounds = [(span(p.outline, (1.0, 0.0)), span(p.outline, (0.0, 1.0))) for p in table.terrain]
        self.shelters: list[Point] = [
            middle(piece.outline) for piece in table.terrain if piece.traits.cover and not piece.impassable
        ]
        """These are the middles of the pieces that give cover."""

    def at(self, x: float, y: float) -> Square:
        key = round(x), round(y)
        return self._squares.get(key) or self._squares.setdefault(key, self._look_up(Footprint(_PROBE, *key)))

    def _look_up(self, probe: Footprint) -> Square:
        x, y = probe.point
        is_near = any(w - 2 < x < e + 2 and s - 2 < y < n + 2 for (w, e), (s, n) in self._bounds)
        if not is_near or not (near := self._index.pieces_under(probe, 1.0)):
            return _OPEN
        under, hindrances = self._index.pieces_under(probe), self._index.hindrances_under(probe)
        # A wall shelters those beside it, and a unit that goes there will stand behind it.
        covers = (piece.traits.cover for piece in near if piece.shelters_behind or piece in under)
        return _square(min(filter(None, covers), default=NO_COVER), tuple(p.traits for p in hindrances))


@lru_cache(maxsize=256)
def _square(cover: int, hindrances: tuple[TerrainTraits, ...]) -> Square:
    def hindered(how: TerrainMovement) -> frozenset[Mover]:
        return frozenset(m for m in Mover if any(traits.movement_for(m) is how for traits in hindrances))

    return Square(cover, hindered(TerrainMovement.DIFFICULT), hindered(TerrainMovement.IMPASSABLE))


@lru_cache(maxsize=4)
def ground_of(table: Table) -> Ground:
    return Ground(table)


def distance_to(region: Region, x: float, y: float) -> float:
    """Gives the distance from a point to a region, to the nearest half inch."""
    return _distance(region, round(2 * x), round(2 * y))


@lru_cache(maxsize=16384)
def _distance(region: Region, half_inches_x: int, half_inches_y: int) -> float:
    point = half_inches_x / 2, half_inches_y / 2
    return math.inf if region.is_empty else math.dist(point, region.nearest(point))


def cover_share(save: float) -> float:
    """Gives 1 for a 4+ cover save, and 0 for none."""
    return (NO_COVER - save) / 3
