"""Playing by suggestion, with nobody at the table."""

from collections.abc import Callable

from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.view import View


class Stalled(Exception):
    """The rules refused a suggestion. The game is whole, and players can go on with it."""


def set_up(game: Game) -> None:
    """Takes every suggestion until the first player is settled. Raises NoRoom or Stalled."""
    _play_until(game, lambda view: view.set_up or view.over)


def play_out(game: Game) -> None:
    """Takes every suggestion to the end of the game. Raises NoRoom or Stalled."""
    _play_until(game, lambda view: view.over)


def _play_until(game: Game, reached: Callable[[View], bool]) -> None:
    while not reached(game.view()):
        outcome = game.take_suggestion(unattended=True)
        if isinstance(outcome, Refusal):
            reasons = "; ".join(outcome.reasons)
            raise Stalled(f"The suggestion for action {game.at + 1} was refused: {reasons}")
