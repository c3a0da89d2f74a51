"""The places that the enemy has only to get to, and which of them a unit should guard."""

import math

from game.advisor.planner.position.board import Board
from game.rules.model.sides import Side
from game.table.polygons import Point


def least_guarded_gate(board: Board, side: Side) -> Point | None:
    """Returns the middle of the place that a side has fewest points beside, or None if there is none."""
    prizes = (prize for prize in board.stakes.prizes if prize.side is not side and prize.kind != "hold")
    guards = {part.centre: 0.0 for prize in prizes for part in prize.where.parts}
    for friend in board.of_side(side) if guards else ():
        if friend.bases or friend.unit.aboard:
            here = board.patches[friend.id].point
            guards[min(guards, key=lambda gate: math.dist(gate, here))] += friend.strength
    return min(guards, key=guards.__getitem__, default=None)
