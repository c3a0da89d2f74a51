"""What the next few turns would bring both armies, by where one unit goes now."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.player_turn import PlayerTurn
from game.advisor.planner.rehearsal.troops import Troops
from game.table.polygons import Point, along, turned
from game.table.sight_grid import sight_grid_of

_UNITS = 18
"""So many of each side's nearest units take part."""
_TURNS = 7
_FADES = 0.9
"""Each player's turn counts for this much of the one before."""
_AS_A_MEANS = 0.3
"""A rehearsal counts only losses, so it weighs this much in a mission that pays nothing for them."""
_RINGS = ((0.5, 6), (1.0, 12))
"""A move is rehearsed from so many points at each of these shares of its length."""


class Foresight:
    """Rehearses from some points, and reads between them. Points within `blur` inches run together.

    A unit on the table stands on the first point, and gains `standing_still` by not moving at all.
    """

    def __init__(self, board: Board, piece: Piece, points: Sequence[Point], blur: float) -> None:
        self._points, self._blur = points, blur
        weight = board.style.foresight * (1.0 if any(board.stakes.losses.values()) else _AS_A_MEANS)
        *self._gains, self.standing_still = (
            weight * gain for gain in _rehearse(board, piece, [*points, points[0]])
        )

    def at(self, point: Point) -> float:
        """Gives the army points that the side gains by this place, against the mean of the points."""
        nearness = [1 / (1 + (math.dist(point, other) / self._blur) ** 2) for other in self._points]
        weights = [each * each * each for each in nearness]
        return math.fsum(w * gain for w, gain in zip(weights, self._gains, strict=True)) / math.fsum(weights)


def foresight_of_move(board: Board, piece: Piece, most: float) -> Foresight | None:
    """Rehearses a move of up to so many inches, or returns None if that can tell nothing."""
    if not (board.style.foresight and most and board.stakes.turns_left(piece.unit.side)):
        return None
    here, table = piece.patch.point, board.view.table
    rings = [
        along(here, turned((1.0, 0.0), 360 * n / count), share * most)
        for share, count in _RINGS
        for n in range(count)
    ]
    points = [(max(0.0, min(table.width, x)), max(0.0, min(table.depth, y))) for x, y in (here, *rings)]
    return Foresight(board, piece, points, max(0.5, most / 2))


def _rehearse(board: Board, piece: Piece, points: Sequence[Point]) -> list[float]:
    """Gives, for each point, the army points that the unit's side destroys less those that it loses."""
    side, here = board.sides[piece.id], board.patches[piece.id]
    ours = [piece, *board.nearest([p for p in board.of_side(side) if p is not piece], here, _UNITS - 1)]
    if not (theirs := board.nearest(board.of_side(side.other), here, _UNITS)):
        return [0.0] * len(points)
    us, them = Troops(board, ours, theirs, len(points)), Troops(board, theirs, ours, len(points))
    us.move(piece, points)
    fights = [[e.id in p.unit.foes and p.unit.can_fight and e.unit.can_fight for e in theirs] for p in ours]
    engaged = np.repeat(np.array(fights, np.float32)[:, :, None], len(points), axis=2)
    grid, sides = (
        sight_grid_of(board.view.table),
        ((us, them, engaged), (them, us, engaged.transpose(1, 0, 2))),
    )
    turns = 1 + board.stakes.turns_left(side) + board.stakes.turns_left(side.other)
    total, weight = np.zeros(len(points), np.float32), 1.0
    for turn in range(min(_TURNS, math.ceil(turns))):
        lead = us.strength - them.strength
        PlayerTurn(grid, *sides[turn % 2]).play()
        total += weight * (us.strength - them.strength - lead)
        weight *= _FADES
    gains = [float(each) for each in total]
    mean = fmean(gains)
    return [gain - mean for gain in gains]
