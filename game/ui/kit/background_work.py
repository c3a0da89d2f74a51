"""Long work, done on a thread while the window shows its progress and offers Cancel."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from game.files.errors import FileError
from game.render.core import theme
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

T = TypeVar("T")
Progress = Callable[[float], None]
"""Takes the share that is done, from 0 to 1. Once the player has cancelled, it raises Cancelled."""

_UNNOTICED = 0.08
"""Work that is over within so many seconds shows no dialog."""


class Cancelled(Exception):
    """This exception stops a job that the player has cancelled, when it next reports its progress."""


class ProgressDialog(dialogs.Dialog, Generic[T]):
    """This dialog shows a job's progress and a Cancel button while the job runs on a thread."""

    def __init__(
        self,
        window: Window,
        title: str,
        job: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[FileError], object],
    ) -> None:
        super().__init__(window, title, 460)
        self.done, self.failed = done, failed
        self.share: float | None = None
        self.stopped = False
        self._outcome: list[T] = []
        self._error: Exception | None = None
        self.thread = threading.Thread(target=self._work, args=(job,), daemon=True)

    def _work(self, job: Callable[[Progress], T]) -> None:
        try:
            self._outcome.append(job(self._report))
        except Exception as error:
            self._error = error

    def _report(self, share: float) -> None:
        if self.stopped:
            raise Cancelled
        self.share = share

    def finish(self) -> None:
        """Pass the job's result to `done` or its FileError to `failed`. Any other error is raised."""
        if isinstance(self._error, FileError):
            self.failed(self._error)
        elif self._error is not None:
            raise self._error
        else:
            self.done(self._outcome[0])
        self.window.refresh()

    def layout(self, box: Box) -> list[Panel]:
        panels = super().layout(box)
        # Painting seldom leaves the interpreter to the work.
        panels[0].shows = lambda: int(self.window.now * 15)
        return panels

    def update(self, seconds: float) -> bool:
        if not self.thread.is_alive():
            self.close()
            self.finish()
        return True

    def left(self) -> None:
        self.stopped = True

    def paint(self, pen: Pen, box: Box) -> None:
        box.cut_top(8)
        bar = box.cut_top(8, 20)
        pen.progress(bar, self.share or 0)
        if self.share is None:
            swing = abs(self.window.now % 2 - 1)
            pen.fill(Box(bar.x + swing * (bar.width - 90), bar.y, 90, bar.height), theme.ACCENT, 4)
        row = box.cut_top(36)
        pen.buttons(row, [Command("Cancel", self.cancel)])
        pen.text(row, "" if self.share is None else f"{self.share:.0%}", colour=theme.MUTED)


def run(
    window: Window,
    title: str,
    job: Callable[[Progress], T],
    done: Callable[[T], object],
    failed: Callable[[FileError], object] | None = None,
) -> None:
    """Run `job(progress)` on a thread, then `done(result)` in the window's loop, unless it is cancelled.

    A FileError goes to `failed`, or else is shown. The job must leave the window and its screens alone.
    """

    def show(error: FileError) -> None:
        dialogs.show_error(window, f"{title} failed", error)

    working = ProgressDialog(window, title, job, done, failed or show)
    working.thread.start()
    working.thread.join(_UNNOTICED)
    if working.thread.is_alive():
        window.push(working)
    else:
        working.finish()
