"""How a game is expected to end."""

import math

from msgspec import Struct

from game.rules.missions.scoring import score
from game.rules.model.sides import Side
from game.rules.model.view import View


class ExpectedResult(Struct, frozen=True):
    attacker_chance: float
    """The attacker wins with this chance, from 0 to 1. A draw counts half."""
    score: dict[Side, float]


def expected_result(view: View) -> ExpectedResult:
    """Estimates how the game will end, from what the viewer knows."""
    now = score(view)
    lead = (now[Side.ATTACKER] - now[Side.DEFENDER]) / view.points
    return ExpectedResult(1 / (1 + math.exp(-8 * lead)), {side: float(now[side]) for side in Side})
