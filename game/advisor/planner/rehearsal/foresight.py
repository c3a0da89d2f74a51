"""What the next few turns would bring both armies, by where one unit goes now."""

import math
from collections.abc import Sequence
from statistics import fmean

from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.battle_plan import battle_plan
from game.advisor.planner.rehearsal.rehearsal import UNITS, Rehearsal
from game.advisor.planner.rehearsal.tactics import Tactic
from game.table.polygons import Point, along, turned

_RINGS = ((0.5, 6), (1.0, 12))
"""A move is rehearsed from so many points at each of these shares of its length."""


class Foresight:
    """Rehearses from some points, and reads between them. Points within `blur` inches run together.

    A unit on the table stands on the first point, and gains `standing_still` by not moving at all.
    """

    def __init__(self, board: Board, piece: Piece, points: Sequence[Point], blur: float) -> None:
        self._points, self._blur = points, blur
        *self._gains, self.standing_still = (
            board.style.foresight * gain for gain in _rehearse(board, piece, [*points, points[0]])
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
    return Foresight(board, piece, points, max(0.5, most))


def _rehearse(board: Board, piece: Piece, points: Sequence[Point]) -> list[float]:
    """Gives, for each point, how many more army points the unit's side gains than at the mean of them."""
    side, here, plan = board.sides[piece.id], board.patches[piece.id], battle_plan(board)
    ours = [piece, *board.nearest([p for p in board.of_side(side) if p is not piece], here, UNITS - 1)]
    if not (theirs := board.nearest(board.of_side(side.other), here, UNITS)):
        return [0.0] * len(points)
    rehearsal = Rehearsal(board, ours, theirs, [[plan.get(p.id, Tactic()) for p in ours]] * len(points))
    rehearsal.us.move(piece, points)
    gains = rehearsal.play()
    mean = fmean(gains)
    return [gain - mean for gain in gains]
