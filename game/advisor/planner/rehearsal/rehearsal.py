"""The next few turns of both armies, played many times over with something changed in each try."""

import math
from collections.abc import Sequence

import numpy as np

from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.objectives import Objectives
from game.advisor.planner.rehearsal.player_turn import PlayerTurn
from game.advisor.planner.rehearsal.tactics import Tactic, likely_tactic
from game.advisor.planner.rehearsal.troops import Troops
from game.table.sight_grid import sight_grid_of

UNITS = 18
"""So many of each side's units take part."""
_MOST_TURNS = 14
_FADES = 0.9
"""Each player's turn counts for this much of the one before."""
_SOONER = 0.96
"""A prize that pays at once counts for this much for each player's turn that it must wait."""


class Rehearsal:
    """There is a try for each list of tactics, which has one for each of our units."""

    def __init__(
        self,
        board: Board,
        ours: Sequence[Piece],
        theirs: Sequence[Piece],
        tactics: Sequence[Sequence[Tactic]],
    ) -> None:
        self._board, tries = board, len(tactics)
        expected = [[likely_tactic(board, piece) for piece in theirs]] * tries
        self.us, self._them = Troops(board, ours, theirs, tactics), Troops(board, theirs, ours, expected)
        fights = [
            [e.id in p.unit.foes and p.unit.can_fight and e.unit.can_fight for e in theirs] for p in ours
        ]
        self._engaged = np.repeat(np.array(fights, np.float32)[:, :, None], tries, axis=2)

    def play(self) -> list[float]:
        """Gives the army points that our side gains in each try, less those that the enemy gains."""
        board, us, them, engaged = self._board, self.us, self._them, self._engaged
        grid, sides = (
            sight_grid_of(board.view.table),
            ((us, them, engaged), (them, us, engaged.transpose(1, 0, 2))),
        )
        objectives = Objectives(board) if board.stakes.prizes else None
        turns = 1 + board.stakes.turns_left(us.side) + board.stakes.turns_left(them.side)
        total, ours, theirs = np.zeros((3, engaged.shape[2]), np.float32)
        fade = sooner = 1.0
        for turn in range(min(_MOST_TURNS if objectives else board.style.horizon, math.ceil(turns))):
            lead = us.strength - them.strength
            PlayerTurn(grid, objectives, *sides[turn % 2]).play()
            total += fade * (us.strength - them.strength - lead)
            if objectives:
                best = theirs if turn % 2 else ours
                np.maximum(best, sooner * objectives.reached(sides[turn % 2][0]), out=best)
            fade, sooner = fade * _FADES, sooner * _SOONER
        if objectives:
            won = ours + objectives.held(us, them) - theirs - objectives.held(them, us)
            total += board.style.objectives * won
        return [float(each) for each in total]
