"""How a game is expected to end."""

from msgspec import Struct

from game.advisor.planner.position.board import board_of
from game.advisor.planner.position.expectation import expectation_of
from game.advisor.planner.style import HARD
from game.rules.missions.scoring import score
from game.rules.model.sides import Side
from game.rules.model.view import View


class ExpectedResult(Struct, frozen=True):
    attacker_chance: float
    """The attacker wins with this chance, from 0 to 1. A draw counts half."""
    score: dict[Side, float]


def expected_result(view: View) -> ExpectedResult:
    """Estimates how the game will end, from what the viewer knows. A finished game gets its own result."""
    expected = expectation_of(board_of(view, HARD))
    scores = {side: float(points) for side, points in score(view).items()} if view.over else expected.score
    return ExpectedResult(expected.chance_to_win(Side.ATTACKER), dict(scores))
