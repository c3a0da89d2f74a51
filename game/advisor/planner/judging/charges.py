"""What a charge is worth, in army points."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.advisor.planner.estimates.fights import Onset, fight
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece


class Charge(NamedTuple):
    value: float
    """It is what the charger gains, less what it loses."""
    locked: float
    """The combat goes on into the next turn by this chance."""


def charge_value(
    board: Board, charger: Piece, target: Piece, onset: Onset, turns: float, allies: Sequence[Piece] = ()
) -> Charge:
    """Weighs a charge that makes contact, with so many turns of the game to follow.

    With `allies` that fight the same target, it weighs what the charger adds.
    """
    rounds = min(4, 1 + int(turns))
    gain, losses, locked = _fight_value(board, [*allies, charger], target, onset, rounds)
    if target.unit.falling_back:
        dies, loss = target.nerve.fails(), losses[-1] / 2
        value = dies * board.worth(target).total + (1 - dies) * (gain - loss)
        return Charge(value * (0.4 if allies else 1.0), locked * (1 - dies))
    value = gain - math.fsum(losses)
    if allies:
        gain, others, _ = _fight_value(board, allies, target, onset, rounds)
        alone = gain - math.fsum(others)
        # An ally that has yet to charge will not do so alone if it would lose by it.
        value -= alone if target.unit.engaged else max(0.0, alone)
    return Charge(value, locked)


def _fight_value(
    board: Board, ours: Sequence[Piece], target: Piece, onset: Onset, rounds: int
) -> tuple[float, list[float], float]:
    """Gives what a fight costs its target and each of the others, and the chance that it goes on."""
    squad = board.armoury.together([piece.squad for piece in ours])
    fought = fight(board.armoury, (squad, target.squad), (ours[0].nerve, target.nerve), onset, rounds)
    share, breaks = fought.wounds_lost[0] / squad.wounds, fought.routs[0]
    losses = [board.worth(piece).of_fight(share * piece.squad.wounds, breaks) for piece in ours]
    return board.worth(target).of_fight(fought.wounds_lost[1], fought.routs[1]), losses, fought.locked
