"""The computer in its seats: one action at a time, with a way on when the advisor has none."""

from game.advisor.skills import Skill
from game.advisor.suggest import NoRoom
from game.files.saves.record import RecordedAction
from game.play.autoplay import Patience
from game.play.errors import Stalled
from game.play.game import Game
from game.play.seats import computer_answers
from game.play.thinker import Thinker, Thought
from game.rules.gate import Refusal
from game.rules.model.actions import Action, Done, LeaveOut


class Computer:
    """Plays the sides that a game's seats give it.

    Where its skill gives no legal answer, it plays as `easy` would, and failing that it is done.
    """

    def __init__(self, game: Game, thinker: Thinker) -> None:
        self._game, self._thinker = game, thinker
        self._patience = Patience(game.view())
        self._failed_at: int | None = None
        """At this revision of the game, the seat's own skill gave no legal answer."""

    @property
    def to_play(self) -> bool:
        """Says whether the game is waiting for the computer."""
        return computer_answers(self._game.seats, self._game.question)

    def think(self) -> Thought[Action | None]:
        """Begins to think of its next action, unless it has already, and returns that Thought."""
        game = self._game
        assert game.waiting
        skill = Skill.EASY if self._failed_at == game.revision else game.seats[game.waiting]
        return self._thinker.suggestion(skill)

    def step(self) -> RecordedAction | None:
        """Plays one action, or returns None while it is thinking. Raises Stalled, with the game whole."""
        game, thought = self._game, self.think()
        if not thought.done:
            return None
        is_last_try, self._failed_at = self._failed_at == game.revision, game.revision
        try:
            action = thought.result()
        except NoRoom as error:
            action = LeaveOut(error.unit)
        if self._patience.is_spent(game.view()):
            action = Done()
        outcome = game.roll() if action is None else game.act(action)
        if not isinstance(outcome, Refusal):
            return outcome
        if not is_last_try:
            return None
        if isinstance(done := game.act(Done()), Refusal):
            raise Stalled("; ".join(outcome.reasons))
        return done
