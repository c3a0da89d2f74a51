"""Where the mission's prizes lie in a rehearsal, and what each side has won of them."""

import math
from functools import lru_cache

import numpy as np

from game.advisor.planner.position.board import Board
from game.advisor.planner.rehearsal.troops import Troops
from game.table.regions import Region
from game.table.sight_grid import Cells, Floats

_CELLS = 3456
"""A table of any size has about so many cells, which makes them an inch across on the usual one."""
_BLUR = 2.0
"""A unit that ends so many inches from a prize has half a chance of it, since the rehearsal is rough."""
_SURE = 0.8
"""A unit that the rehearsal brings to a prize unharmed really gets there by this chance."""


class Objectives:
    """The prizes of one mission, as arrays."""

    def __init__(self, board: Board) -> None:
        table, self._prizes = board.view.table, board.stakes.prizes
        self._size, self._columns, self._rows = _grid(table.width, table.depth)
        ways = [_ways_to(prize.where, table.width, table.depth) for prize in self._prizes]
        self._dx, self._dy = np.concatenate(ways, axis=1)

    def way_to(self, prize: Cells | int, troops: Troops) -> tuple[Floats, Floats]:
        """Gives how far east and north each unit must go to be at a prize."""
        column = np.clip(troops.x / self._size, 0, self._columns - 1).astype(np.intp)
        row = np.clip(troops.y / self._size, 0, self._rows - 1).astype(np.intp)
        cells = (prize * self._columns + column) * self._rows + row
        return self._dx.take(cells), self._dy.take(cells)

    def reached(self, troops: Troops) -> Floats:
        """Gives the points that a side has won, in each try, by the prizes that pay at once."""
        won = np.zeros(troops.x.shape[1], np.float32)
        for number, prize in enumerate(self._prizes):
            if prize.side is troops.side and prize.kind != "hold":
                won += prize.worth * self._there(number, troops, troops.alive)
        return won

    def held(self, troops: Troops, enemies: Troops) -> Floats:
        """Gives the points that a side has, in each try, for the ground that it holds at the end."""
        won = np.zeros(troops.x.shape[1], np.float32)
        for number, prize in enumerate(self._prizes):
            if prize.side is troops.side and prize.kind == "hold" and prize.worth:
                ours = self._there(number, troops, troops.alive if prize.each else troops.is_sound)
                for other, rival in enumerate(self._prizes):
                    if rival.side is enemies.side and rival.where is prize.where and not prize.each:
                        ours *= 1 - self._there(other, enemies, enemies.is_sound)
                won += prize.worth * ours
        return won

    def _there(self, number: int, troops: Troops, is_fit: Floats) -> Floats:
        """Gives the chance that a unit is at a prize, or how many are if it pays for each."""
        prize, (dx, dy) = self._prizes[number], self.way_to(number, troops)
        away = np.maximum(np.sqrt(dx * dx + dy * dy) - prize.by_any_model * troops.radius, 0) / _BLUR
        chances = _SURE * is_fit * troops.is_present * troops.may_win(prize) / (1 + away * away)
        there: Floats = chances.sum(0) if prize.each else 1 - (1 - chances).prod(0)
        return there


def _grid(width: float, depth: float) -> tuple[float, int, int]:
    size = math.sqrt(width * depth / _CELLS)
    return size, math.ceil(width / size), math.ceil(depth / size)


@lru_cache(maxsize=32)
def _ways_to(region: Region, width: float, depth: float) -> Floats:
    """Gives the way from each cell to a region, as a row of eastings and a row of northings."""
    size, columns, rows = _grid(width, depth)
    points = [((column + 0.5) * size, (row + 0.5) * size) for column in range(columns) for row in range(rows)]
    if region.is_empty:
        return np.full((2, len(points)), width + depth, np.float32)
    return (np.array(region.nearest_to_each(points), np.float32) - np.array(points, np.float32)).T
