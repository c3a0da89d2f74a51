"""An unexpected exception: save the game, write a report, tell the player, and go on if possible."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.ui.kit.base_screen import BaseScreen
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import MessageDialog
from game.ui.kit.window import Window


class CrashGuard:
    """A CrashGuard handles an unexpected exception, as the window's `on_fault`."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.gave_up = False
        self._notice: MessageDialog | None = None

    def rescue(self) -> list[Path]:
        """Have every screen save what it can, and return the files that were written."""
        saved = []
        for screen in self.window.stack:
            # One screen that cannot save must not stop the next.
            with suppress(Exception):
                saved.append(screen.rescue())
        return [path for path in saved if path is not None]

    def __call__(self, error: Exception) -> None:
        if self._notice is not None and self._notice in self.window.stack:
            self._clear_the_way(self._notice)
        else:
            self._report(error)

    def _report(self, error: Exception) -> None:
        from game.play.crash_report import write_crash_report

        window = self.window
        lines = [f"Your work is safe in {path}" for path in self.rescue()]
        report = write_crash_report(error)
        lines.append(f"There is a report in {report}" if report else "A report could not be written.")
        words = "\n".join(["This is a fault in Six by Four, not anything that you did.", "", *lines])
        choices = [Command("Carry on", window.redraw)]
        if window.screen in window.stack[1:]:
            choices.insert(0, Command("Leave this screen", partial(self._drop, window.screen)))
        cause = f"{type(error).__name__}: {error}"
        self._notice = MessageDialog(window, "Something went wrong", words, [cause], choices, window.redraw)
        try:
            window.push(self._notice)
        except Exception:
            self._give_up(self._notice)

    def _clear_the_way(self, notice: MessageDialog) -> None:
        """Drop the screen behind the notice, because its failure to draw keeps the notice from showing."""
        behind = [screen for screen in self.window.stack if screen is not notice]
        if behind:
            self._drop(behind[-1])
            notice.choices = notice.choices[-1:]
        if len(behind) <= 1:
            self._give_up(notice)

    def _drop(self, screen: BaseScreen) -> None:
        with suppress(Exception):
            self.window.pop(screen)

    def _give_up(self, notice: MessageDialog) -> None:
        print(notice.words, *notice.faults, sep="\n", file=sys.stderr)
        self.gave_up, self.window.running = True, False
