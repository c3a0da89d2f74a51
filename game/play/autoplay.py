"""Playing by suggestion, with nobody at the table. Each of these may raise Stalled, with the game whole.

A side plays at the `skill` given, or else at that of its seat, or else at `easy`.
"""

from collections.abc import Callable

from game.advisor.skills import Skill
from game.advisor.suggest import NoRoom
from game.play.errors import Stalled, StalledForRoom
from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.model.actions import LeaveOut
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View


class Patience:
    """Allows far more actions than any step or phase can need, so that a fault is not a hang."""

    def __init__(self, view: View) -> None:
        self._most = 500 + sum(100 + 10 * unit.size for unit in view.units.values())
        self._stage, self._began = view.stage, view.at

    def is_spent(self, view: View) -> bool:
        """Says whether this step or phase has gone on for too long. Call it before each action."""
        if self._stage != view.stage:
            self._stage, self._began = view.stage, view.at
        return view.at - self._began > self._most


def set_up(game: Game, leave_out: bool = False, skill: Skill | str | None = None) -> None:
    """Takes every suggestion until the first player is settled."""
    play_until(game, lambda view: view.set_up, leave_out, skill)


def play_out(game: Game, leave_out: bool = False, skill: Skill | str | None = None) -> None:
    """Takes every suggestion until the game is over."""
    play_until(game, lambda view: view.over, leave_out, skill)


def play_until(
    game: Game, reached: Callable[[View], bool], leave_out: bool = False, skill: Skill | str | None = None
) -> None:
    """Takes every suggestion until `reached` is true of an onlooker's view, or the game is over.

    With `leave_out`, a unit that has no room to deploy is left out of the battle.
    """
    patience = Patience(game.view())
    while game.question and not reached(view := game.view()):
        if patience.is_spent(view):
            raise Stalled(f"The suggestions go round in circles at “{game.question.title}”")
        try:
            outcome = game.take_suggestion(unattended=True, skill=skill)
        except NoRoom as error:
            if not leave_out:
                raise StalledForRoom(str(error)) from None
            outcome = game.act(LeaveOut(error.unit))
        if isinstance(outcome, Refusal):
            raise Stalled(
                f"The suggestion for action {game.at + 1} was refused: {'; '.join(outcome.reasons)}"
            )


def units_left_out(view: View) -> list[Unit]:
    """Lists the units that were not deployed, in a game whose set-up is over."""
    return [unit for unit in view.units.values() if unit.place is Whereabouts.UNDEPLOYED]
