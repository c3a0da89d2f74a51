"""Handing over to the window."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from game.cli.console import CommandError

if TYPE_CHECKING:
    from game.play.game import Game


def open_window(game: "Game | None" = None, replaying: bool = False) -> int:
    """Runs the window until it closes, and returns the exit status.

    It raises CommandError if there is no display.
    """
    with _needing_a_display():
        from game.ui import launch

        return launch.open_window(game, replaying)


def open_files(files: Sequence[str]) -> int:
    """Does as `open_window` does, with files opened as if they had been dropped on the window."""
    with _needing_a_display():
        from game.ui import launch

        return launch.open_window(files=files)


@contextmanager
def _needing_a_display() -> Iterator[None]:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.ui.launch import NoDisplay

    try:
        yield
    except NoDisplay as error:
        raise CommandError(str(error)) from None
