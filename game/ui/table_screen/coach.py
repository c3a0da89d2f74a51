"""The advice that Suggest and Hint give, and the review of a finished game."""

from collections.abc import Callable
from typing import NamedTuple

from game.advisor.advice import Advice
from game.advisor.skills import Skill
from game.advisor.suggest import NoRoom
from game.play.thinker import Thinker, Thought
from game.review.chances import Review, TurningPoint, review

_REST = 0.3
"""The pointer must rest on Suggest for so many seconds before the advice shows."""


class Note(NamedTuple):
    """What the card says for the coach."""

    heading: str
    advice: Advice | None
    """It is None while the coach is thinking."""


class Coach:
    """A Coach has the advisor think in the background, and remembers what it has said.

    `moment` gives a value that changes whenever advice that was asked for would be out of place.
    """

    skill = Skill.HARD

    def __init__(self, thinker: Thinker, moment: Callable[[], object]) -> None:
        self._thinker, self._moment = thinker, moment
        self._asked_at: object = None
        self._unit: str | None = None
        self._wanted: tuple[Thought[Advice], Callable[[Thought[Advice]], object]] | None = None
        self._hint: Thought[Advice] | None = None
        self._shown: Advice | None = None
        self._is_pinned = False
        self._rested: float | None = 0.0
        """How long the pointer has been on Suggest, or None if it has stayed there since a press."""
        self._review: Thought[Review] | None = None
        self.said: Advice | None = None
        """The advice that was last taken, until the players do something else."""
        self.passed: set[str] = set()
        """The units that have been told to do nothing in this phase."""

    def ask(self, unit: str | None = None) -> Thought[Advice]:
        """Begin thinking about a unit, or else about the question."""
        return self._thinker.advice(self.skill, unit)

    def suggest(self, unit: str | None, take: Callable[[Thought[Advice]], object]) -> None:
        """Pass the advice to `take` once it is ready. Asking again meanwhile adds nothing."""
        self._turn_to(unit)
        self._wanted, self._rested = (self.ask(unit), take), None
        self.hide_hint()
        self.update()

    def toggle_hint(self, unit: str | None) -> None:
        """Show the advice without taking it, or put it away."""
        self._turn_to(unit)
        self._is_pinned = not self._is_pinned
        self._hint = self.ask(unit) if self._is_pinned else None

    def hide_hint(self) -> bool:
        """Put the hint away, and return whether one had been asked for by its key."""
        was_pinned, self._hint, self._is_pinned = self._is_pinned, None, False
        return was_pinned

    def follow(self, unit: str | None, is_on_suggest: bool, seconds: float) -> bool:
        """Hint while the pointer rests on Suggest, and return whether a hint is coming or going."""
        self._turn_to(unit)
        if not is_on_suggest:
            self._rested = 0.0
            self._hint = self._hint if self._is_pinned else None
        elif self._rested is not None:
            self._rested += seconds
            if self._rested < _REST:
                return True
            self._hint = self._hint or self.ask(unit)
        was, self._shown = self._shown, self.hint
        return was is not self._shown

    def update(self) -> None:
        """Hand over the advice that a press of Suggest is waiting for, if it has come."""
        self._drop_stale()
        if self._wanted and self._wanted[0].done:
            (thought, take), self._wanted = self._wanted, None
            take(thought)

    def _turn_to(self, unit: str | None) -> None:
        """A hint stays while its own unit is picked up, so that it can be followed by hand."""
        hint = self.hint
        if unit != self._unit:
            self._unit, self._wanted = unit, None
            if not (hint and hint.unit == unit):
                self.hide_hint()

    def _drop_stale(self) -> None:
        if self._asked_at != (moment := self._moment()):
            self._asked_at, self._wanted = moment, None
            self.hide_hint()

    @property
    def hint(self) -> Advice | None:
        """Return the advice that is on show and has not been taken."""
        self._drop_stale()
        try:
            return self._hint.result() if self._hint and self._hint.done else None
        except NoRoom as error:
            return Advice(None, f"{error}.", error.unit)
        except Exception:
            self._hint = self._rested = None  # Or every frame would meet the same fault.
            raise

    def note(self) -> Note | None:
        """Return what the card should say: a hint, that the coach is thinking, or the last reason."""
        if hint := self.hint:
            return Note("Hint", hint)
        if self._hint or self._wanted:
            return Note("Thinking…", None)
        return Note("Last suggestion", self.said) if self.said else None

    # After the game

    def review(self) -> Thought[Review]:
        """Begin going over the game, unless that has been done since it last changed."""
        self._review = self._thinker.think_back(review)
        return self._review

    @property
    def has_reviewed(self) -> bool:
        return bool(self._review and self._review.done and not self._review.dropped)

    def turning_point_at(self, at: int) -> tuple[int, TurningPoint] | None:
        """Return the turning point that a moment belongs to, and its number, once the chart has been made."""
        if not (self._review and self.has_reviewed):
            return None
        points = reversed(list(enumerate(self._review.result().turning_points, 1)))
        return next((each for each in points if each[1].before.at <= at <= each[1].after.at), None)
