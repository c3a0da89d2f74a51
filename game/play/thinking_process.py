"""A second process that follows a game, and runs the advisor on its Views.

A thread would not do. It would hold up each frame through the interpreter's lock, and the spatial index
and the advisor's caches are not safe to share. Those caches go by the identity of Units and of the Table,
so the process is sent only each new action's events, and folds them itself.
"""

import multiprocessing
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import connection
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from game.advisor.suggest import NoRoom
from game.files.saves.record import GameRecord, RecordedAction
from game.play.workers import serve_parent
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.view import View


class Request(NamedTuple):
    """A job, with the moment and the side whose View it is to be given."""

    job: Callable[..., object]
    at: int
    side: Side | None
    chance: Random | None
    """Without it, the job is given nothing but the Views of every moment up to `at`."""

    def run(self, view_at: Callable[[int, Side | None], View]) -> object:
        if self.chance is None:
            return self.job([view_at(at, self.side) for at in range(self.at + 1)])
        return self.job(view_at(self.at, self.side), self.chance)


class Answer(NamedTuple):
    """What a job returned, or else what it raised."""

    value: Any = None
    error: Exception | None = None


class ThinkingProcess:
    """Answers one request at a time. Any method raises OSError or EOFError if the process has gone."""

    def __init__(self) -> None:
        # Spawned, not forked, so that every system runs the same code.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # A spawned process first runs the main script again, and a player's own may open a window.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self.process.start()
        finally:
            sys.modules["__main__"] = main
            theirs.close()
        self.listening = False
        """Whether it has started and has no request in hand, so that `ask` will not have to wait."""
        self._sent: list[RecordedAction] | None = None

    def ask(self, record: GameRecord, request: Request) -> None:
        """Sends a request, with whatever has changed in the record since the last."""
        sent, deeds = self._sent or [], record.deeds
        same = min(len(sent), len(deeds))
        while same and sent[same - 1] is not deeds[same - 1]:
            same -= 1
        start = GameRecord(record.matchup, record.opening, ()) if self._sent is None else None
        self._pipe.send((start, same, [deed.events for deed in deeds[same:]], request))
        self._sent, self.listening = list(deeds), False

    def answer(self, wait: bool = False) -> Answer | None:
        """Returns the answer to the last request, once, or None if there is none to give yet."""
        if self.listening:
            return None
        # On Windows, the pipe stays open if the process dies before it has taken up its end.
        ready = connection.wait([self._pipe, self.process.sentinel], None if wait else 0)
        if not ready:
            return None
        if self._pipe not in ready:
            raise EOFError("The thinking process has ended")
        answer: Answer | None = self._pipe.recv()
        self.listening = True
        return answer

    def close(self) -> None:
        """Ends the process, even in the middle of a job."""
        self.process.kill()
        self.process.join()
        self._pipe.close()


def _serve(pipe: Any) -> None:
    serve_parent()
    states: list[State] = []
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            start, same, later, request = pipe.recv()
            states = start.states() if start else states[: same + 1]
            for events in later:
                states.append(states[-1].after(events))
            pipe.send(_answer(request, states))


def _answer(request: Request, states: list[State]) -> Answer:
    try:
        return Answer(request.run(lambda at, side: states[at].view(side)))
    except NoRoom as error:
        return Answer(error=error)
    except Exception as error:
        # Not every exception can be sent, and none takes its traceback along.
        fault = RuntimeError(f"{type(error).__name__}: {error}")
        fault.add_note(traceback.format_exc())
        return Answer(error=fault)
