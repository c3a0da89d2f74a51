"""The ways in which a unit can be told to behave in a rehearsal."""

from enum import IntEnum
from typing import NamedTuple

from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece

_PRIZES = 3
"""A unit considers so many of the prizes that are open to it."""


class Manner(IntEnum):
    USUAL = 0
    """It closes with the nearest enemies unless it has a good shot."""
    HOLD = 1
    """It stands, unless it can charge."""
    WITHDRAW = 2
    """It backs away from an enemy that comes near, unless it can charge."""
    RUSH = 3
    """It closes even if it has a good shot."""
    HUNT = 4
    """It closes with the enemies that it is best matched against."""
    TAKE = 5
    """It makes for a prize, and stays there."""
    TAKE_LATE = 6
    """It fights as usual until it must leave for a prize."""


class Tactic(NamedTuple):
    manner: Manner = Manner.USUAL
    prize: int = 0
    """This is an index into the mission's prizes, for a unit that takes one."""


def tactics_for(board: Board, piece: Piece) -> list[Tactic]:
    """Lists the tactics that are worth trying for a unit."""
    if not piece.speed or piece.unit.aboard:
        return [Tactic()]
    found = [Tactic(manner) for manner in Manner if manner < Manner.TAKE]
    for prize in board.claims.within_reach(next(iter(board.passengers(piece)), piece))[:_PRIZES]:
        found.append(Tactic(Manner.TAKE, board.stakes.prizes.index(prize)))
        found += [found[-1]._replace(manner=Manner.TAKE_LATE)] * (prize.kind == "hold")
    return found


def likely_tactic(board: Board, piece: Piece) -> Tactic:
    """Guesses a unit's tactic: it makes for a prize that its side counts on it for, or else it fights."""
    prize = board.claims.counted_on_for(piece)
    return Tactic(Manner.TAKE, board.stakes.prizes.index(prize)) if prize else Tactic()
