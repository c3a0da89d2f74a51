"""Playing a run of actions for the players, one at a time, so that each can be watched."""

from collections.abc import Callable
from typing import Protocol

from game.files.saves.record import RecordedAction
from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.missions.reserves import must_come_on
from game.rules.model.actions import Action
from game.rules.model.questions import AskChoice, AskDeploy, AskPhase, AskRoll, Question, Topic
from game.rules.model.view import View
from game.rules.setup.deployment_legality import undeployed


class Pilot(Protocol):
    """Anything that plays actions for the players one at a time, such as suggestions or a rematch."""

    @property
    def finished(self) -> bool: ...

    def step(self) -> RecordedAction | Refusal | None:
        """Plays one action, or returns None when it is for the players to answer."""


class SuggestionPilot:
    """Takes suggestions while `goes_on`, as one undo, but for the questions that it `leaves`."""

    def __init__(
        self,
        game: Game,
        goes_on: Callable[[View], bool],
        leaves: Callable[[Question], bool] = lambda question: False,
    ) -> None:
        self._game, self._goes_on, self._leaves = game, goes_on, leaves
        self._joins = False

    @property
    def finished(self) -> bool:
        return self._game.question is None or not self._goes_on(self._game.view())

    @property
    def answers(self) -> bool:
        """Says whether the pending question is one that it answers."""
        return self._game.question is not None and not self._leaves(self._game.question)

    def step(self, suggestion: Action | None = None) -> RecordedAction | Refusal | None:
        """Plays one action, which is the `suggestion` if that has been worked out already."""
        if not self.answers:
            self._joins = False
            return None
        joins, self._joins = self._joins, True
        if suggestion is None:
            return self._game.take_suggestion(joins=joins)
        return self._game.act(suggestion, joins=joins)


def whole_set_up(game: Game) -> SuggestionPilot:
    """Returns a pilot that takes suggestions until the first player is settled."""
    return SuggestionPilot(game, lambda view: not view.set_up)


def rest_of_deployment(game: Game) -> SuggestionPilot:
    """Returns a pilot that deploys the units left, and stops before Done so that they can be changed."""
    step = game.view().step

    def goes_on(view: View) -> bool:
        asked = view.question
        return view.step == step and isinstance(asked, AskDeploy) and bool(undeployed(view, asked))

    return SuggestionPilot(game, goes_on)


def rest_of_arrivals(game: Game) -> SuggestionPilot:
    """Returns a pilot that brings on the units that have room, and leaves the phase open."""
    began = game.view().stage

    def goes_on(view: View) -> bool:
        asked = view.question
        return view.stage == began and (
            not isinstance(asked, AskPhase) or any(must_come_on(view, asked.side))
        )

    return SuggestionPilot(game, goes_on)


def rest_of_rolls(game: Game) -> SuggestionPilot:
    """Returns a pilot that rolls for as long as this step or phase asks only for rolls."""
    began = game.view().stage
    return SuggestionPilot(game, lambda view: isinstance(view.question, AskRoll) and view.stage == began)


def rest_of_phase(game: Game) -> SuggestionPilot:
    """Returns a pilot that finishes this phase for one side. The other makes its own decisions."""
    began, side = game.view().stage, game.waiting

    def leaves(asked: Question) -> bool:
        return asked.side is not side and not isinstance(asked, AskRoll)

    return SuggestionPilot(game, lambda view: view.stage == began, leaves)


def for_both_sides(game: Game, to_the_end: bool) -> SuggestionPilot:
    """Returns a pilot that plays both sides to the end of the phase, or of the game.

    Where two people share the screen, whether to reveal a traitor is still for them.
    """
    began = game.view().stage

    def leaves(asked: Question) -> bool:
        return not game.seats and isinstance(asked, AskChoice) and asked.topic is Topic.REVEAL

    return SuggestionPilot(game, lambda view: to_the_end or view.stage == began, leaves)
