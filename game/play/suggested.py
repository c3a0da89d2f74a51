"""Playing by suggestion, with nobody at the table. Each of these may raise Stalled, with the game whole."""

from collections.abc import Callable

from game.advisor.suggest import NoRoom
from game.play.errors import Stalled
from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.view import View


def set_up(game: Game) -> None:
    """Takes every suggestion until the first player is settled."""
    play_until(game, lambda view: view.set_up)


def play_out(game: Game) -> None:
    play_until(game, lambda view: view.over)


def play_until(game: Game, reached: Callable[[View], bool]) -> None:
    """Or until the game ends."""
    while game.question and not reached(game.view()):
        try:
            outcome = game.take_suggestion(unattended=True)
        except NoRoom as error:
            raise Stalled(str(error)) from None
        if isinstance(outcome, Refusal):
            raise Stalled(
                f"The suggestion for action {game.at + 1} was refused: {'; '.join(outcome.reasons)}"
            )
