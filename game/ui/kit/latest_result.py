"""A result that is worked out on a thread, while the player goes on changing what is wanted."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
_TURN = 0.004
"""In each frame, the window leaves the interpreter to the work for so many seconds."""


class LatestResult(Generic[T]):
    """A LatestResult runs one job at a time, and skips those that are no longer wanted by their turn."""

    def __init__(self) -> None:
        self.value: T | None = None
        """The last job to finish gave this. It is out of date while `busy`."""
        self._wanted: object = None
        self._waiting: Callable[[], T] | None = None
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._thread)

    def want(self, key: object, job: Callable[[], T]) -> None:
        """Ask for a job's result, unless `key` is the same as the last time."""
        if key != self._wanted:
            self._wanted, self._waiting = key, job

    def update(self) -> None:
        """Call this in each frame. It starts the job that is waiting, and raises any error of the last."""
        if self._thread:
            self._thread.join(_TURN)
            if self._thread.is_alive():
                return
            self._thread, error, self._error = None, self._error, None
            if error:
                raise error
        if self._waiting:
            self._thread = threading.Thread(target=self._work, args=(self._waiting,), daemon=True)
            self._waiting = None
            self._thread.start()

    def _work(self, job: Callable[[], T]) -> None:
        try:
            self.value = job()
        except Exception as error:
            self._error = error
