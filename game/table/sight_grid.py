"""Which parts of a table see each other, and which have cover, on a coarse grid."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from game.table.terrain import Table, TerrainPiece, TerrainSight

Floats = NDArray[np.floating[Any]]
Cells = NDArray[np.intp]

_CELLS = 384
"""A table of any size has about so many cells, which makes them 3″ across on the usual one."""
_FINE = 3
"""Terrain is looked up at so many points across each cell."""
_SAMPLES = 20


class SightGrid:
    """Sight is blurred over the cells round about, since a unit spreads over several."""

    def __init__(self, width: float, depth: float, terrain: tuple[TerrainPiece, ...]) -> None:
        self._size = math.sqrt(width * depth / _CELLS)
        self._columns, self._rows = math.ceil(width / self._size), math.ceil(depth / self._size)
        step, shape = self._size / _FINE, (self._columns * _FINE, self._rows * _FINE)
        xs, ys = (np.indices(shape) + 0.5) * step
        blockers, cover = np.zeros(shape, np.int16), np.zeros(shape, np.float32)
        for number, piece in enumerate(terrain, 1):
            inside = shapely.contains_xy(shapely.Polygon(piece.outline), xs, ys)
            if piece.traits.sight is not TerrainSight.CLEAR:
                blockers[inside] = number
            if piece.traits.cover:
                cover[inside] = (7 - piece.traits.cover) / 3
        by_cell = cover.reshape(self._columns, _FINE, self._rows, _FINE).mean(axis=(1, 3))
        self._cells = self._columns * self._rows
        self._cover: Floats = by_cell.ravel()
        self._sight = self._sight_past(blockers)

    def cell(self, x: Floats, y: Floats) -> Cells:
        """Gives the cell of each point, or the nearest for a point that is off the table."""
        column = np.clip(x / self._size, 0, self._columns - 1).astype(np.intp)
        cells: Cells = column * self._rows + np.clip(y / self._size, 0, self._rows - 1).astype(np.intp)
        return cells

    def cover(self, cells: Cells) -> Floats:
        """Gives 1 for a cell that has a 4+ save all over, and 0 for open ground."""
        return self._cover.take(cells)

    def sight(self, cells: Cells, others: Cells) -> Floats:
        """Gives how well cells see others, from 0 to 1. Sight goes into and out of a piece, not past it."""
        return self._sight.take(cells * self._cells + others)

    def _sight_past(self, blockers: NDArray[np.int16]) -> Floats:
        xs, ys = (each.ravel() * _FINE + _FINE // 2 for each in np.indices((self._columns, self._rows)))
        own, is_clear = blockers[xs, ys], np.ones((self._cells, self._cells), bool)
        for share in (np.arange(_SAMPLES // 2) + 0.5) / _SAMPLES:
            x, y = (
                np.rint(each[:, None] + (each - each[:, None]) * share).astype(np.intp) for each in (xs, ys)
            )
            met = blockers[x, y]
            is_clear &= (met == 0) | (met == own[:, None]) | (met == own)
        sight = (is_clear & is_clear.T).astype(np.float32).reshape((self._columns, self._rows) * 2)
        for axis, count in enumerate(sight.shape):
            places = np.arange(count)
            before, after = (sight.take(places + shift, axis, mode="clip") for shift in (-1, 1))
            sight = 0.6 * sight + 0.2 * (before + after)
        return sight.ravel()


def sight_grid_of(table: Table) -> SightGrid:
    """Returns the grid of a table. Wrecks are left out, so that one grid serves a whole game."""
    return _grid(table.width, table.depth, tuple(piece for piece in table.terrain if piece.kind != "wreck"))


_grid = lru_cache(maxsize=2)(SightGrid)
