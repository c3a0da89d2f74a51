"""Thinking in the background, so that no frame of the window waits for the advisor."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from game.advisor.advice import Advice
from game.advisor.skills import Skill
from game.advisor.suggest import suggest
from game.play.coaching import advice_to_show
from game.play.game import Game
from game.play.thinking_process import Answer, Request, ThinkingProcess
from game.rules.model.actions import Action, PickSecretly
from game.rules.model.questions import AskRoll, AskSecretPick
from game.rules.model.view import View

T = TypeVar("T")
Job = Callable[[View, Random], T]
"""A module's function, or a `partial` of one, so that it can be sent to another process."""


class Thought(Generic[T]):
    """The result of a job, once it is `done`. If the game changes first, it is `dropped` and never is."""

    def __init__(self, then: Callable[["Thought[T]"], object] | None = None) -> None:
        self.dropped = False
        self._then = then
        self._answer: Answer | None = None

    @property
    def done(self) -> bool:
        return self._answer is not None

    def result(self) -> T:
        """Returns what the job returned, or raises what it raised, such as NoRoom."""
        assert self._answer, "the job is not done"
        if self._answer.error:
            raise self._answer.error
        value: T = self._answer.value
        return value

    def drop(self) -> None:
        """Says that the result is no longer wanted."""
        self.dropped = True

    def finish(self, answer: Answer) -> None:
        if not self.dropped:
            self._answer = answer
            if self._then:
                self._then(self)


class Thinker:
    """Runs jobs on a game's Views, in the order asked, in a process that starts when it is first needed.

    Unless it is to work `in_background`, or if no process can be had, each job is done as it is asked for.
    """

    def __init__(self, game: Game, in_background: Callable[[], bool] = lambda: True) -> None:
        self._game, self._in_background = game, in_background
        self.worker: ThinkingProcess | None = None
        self._has_failed = False
        self._revision = game.revision
        self._queue: deque[tuple[Request, Thought[object]]] = deque()
        self._is_first_sent = False
        self._suggestions: dict[Skill, Thought[Action | None]] = {}
        self._kept: dict[object, Thought[Any]] = {}

    def think(
        self, job: Job[T], then: Callable[[Thought[T]], object] | None = None, at: int | None = None
    ) -> Thought[T]:
        """Asks for `job(view, rng)`, and has `update` pass the finished Thought to `then`.

        The view is the one that a suggestion is made from, or else an onlooker's `at` some moment.
        """
        self._drop_stale()
        game = self._game
        side = game.advised_side() if at is None else None
        return self._ask(
            Request(job, game.at if at is None else at, side, game.advisor_chance()), Thought(then)
        )

    def _ask(self, request: Request, thought: Thought[T]) -> Thought[T]:
        self._queue.append((request, thought))  # type: ignore[arg-type]
        self.start()
        self._send()
        return thought

    def suggestion(self, skill: Skill) -> Thought[Action | None]:
        """Asks for `Game.suggestion`. Until the game changes, asking again gives the same Thought."""
        self._drop_stale()
        if skill not in self._suggestions:
            game, asked = self._game, self._game.question
            is_arranged = isinstance(asked, AskSecretPick) and game.arranged_pick is not None
            if asked is None or isinstance(asked, AskRoll) or is_arranged:
                self._suggestions[skill] = Thought()
                self._suggestions[skill].finish(Answer(game.suggestion()))
            else:
                self._suggestions[skill] = self.think(partial(suggest, skill=skill))
        return self._suggestions[skill]

    def advice(self, skill: Skill, unit: str | None = None) -> Thought[Advice]:
        """Asks for a suggestion with its reason, unless a roll is due. It is kept as `suggestion` is."""
        self._drop_stale()
        if (skill, unit) not in self._kept:
            if isinstance(self._game.question, AskSecretPick) and (pick := self._game.arranged_pick):
                thought = Thought[Advice]()
                thought.finish(Answer(Advice(PickSecretly(pick), "Pick these: they were arranged.")))
            else:
                thought = self.think(partial(advice_to_show, skill=skill, unit=unit))
            self._kept[skill, unit] = thought
        return self._kept[skill, unit]

    def think_back(self, job: Callable[[Sequence[View]], T]) -> Thought[T]:
        """Asks for `job(views)`, with an onlooker's View of every moment. It is kept as `suggestion` is."""
        self._drop_stale()
        if job not in self._kept:
            self._kept[job] = self._ask(Request(job, self._game.at, None, None), Thought[T]())
        return self._kept[job]

    @property
    def busy(self) -> bool:
        """Says whether `update` has more to do."""
        return bool(self._queue)

    def start(self) -> None:
        """Starts the process ahead of the first job, if there is to be one."""
        if self.worker is None and not self._has_failed and self._in_background():
            try:
                self.worker = ThinkingProcess()
            except OSError:
                self._has_failed = True

    def update(self, wait: bool = False) -> bool:
        """Takes in any answer, sends the next job, and returns `busy`. Call it in each frame."""
        self._drop_stale()
        answer = None
        if self.worker:
            try:
                answer = self.worker.answer(wait)
            except (OSError, EOFError):
                self._do_without()
        if answer:
            self._is_first_sent = False
            self._queue.popleft()[1].finish(answer)
            self._drop_stale()
        self._send()
        return self.busy

    def wait(self) -> None:
        """Returns once every job is done or dropped."""
        while self.busy:
            self.update(wait=True)

    def close(self) -> None:
        """Drops every job, and ends the process."""
        self._drop_all()
        self._queue.clear()
        self._end_process()

    def _send(self) -> None:
        while self._queue and not self._is_first_sent:
            request, thought = self._queue[0]
            if thought.dropped:
                self._queue.popleft()
            elif self.worker is None:
                self._queue.popleft()
                thought.finish(self._answer_here(request))
                self._drop_stale()
            elif not self.worker.listening:
                return
            else:
                try:
                    self.worker.ask(self._game.record(), request)
                    self._is_first_sent = True
                except OSError:
                    self._do_without()
                except Exception:
                    # The job cannot be sent, and would fail again in every frame.
                    self._queue.popleft()[1].drop()
                    raise

    def _answer_here(self, request: Request) -> Answer:
        try:
            return Answer(request.run(self._game.view))
        except Exception as error:
            return Answer(error=error)

    def _drop_stale(self) -> None:
        if self._revision != self._game.revision:
            self._revision = self._game.revision
            self._drop_all()

    def _drop_all(self) -> None:
        self._suggestions.clear()
        for kept in self._kept.values():
            kept.drop()
        self._kept.clear()
        for _, thought in self._queue:
            thought.drop()

    def _do_without(self) -> None:
        """A game that stutters is better than one that stops."""
        self._has_failed = True
        self._end_process()

    def _end_process(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker, self._is_first_sent = None, False
