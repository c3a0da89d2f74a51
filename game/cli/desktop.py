"""How a download starts: as a command in a terminal, or by a double click with nobody to read its errors.

On Windows it is a console program, because only such a program is waited for by a shell, and so has working
output and exit status. A double click therefore gives it a console of its own, which it closes at once.
"""

import io
import multiprocessing
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress

from game import cli
from game.cli.console import print_error

_TITLE = "Six by Four"


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. After a double click, it shows errors in a box."""
    # A worker process is this same program. Here it does its work, and exits.
    multiprocessing.freeze_support()
    words = list(sys.argv[1:] if argv is None else argv)
    if not cli.is_without_command(words) or _errors_are_read():
        return cli.main(words)
    _close_console()
    with redirect_stderr(io.StringIO()) as errors:
        status = cli.main(words)
    if said := errors.getvalue().strip():
        print_error(said)
        if status:
            _show_box(said)
    return status


def _errors_are_read() -> bool:
    """They are, through a pipe or in a terminal that will outlast the program."""
    with suppress(OSError):
        if stat.S_ISFIFO(os.fstat(2).st_mode):
            return True
    if sys.platform == "win32":
        import ctypes

        sharing: int = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2)
        return sharing > 1
    return os.isatty(2)


def _close_console() -> None:
    if sys.platform == "win32":
        import _winapi
        import ctypes

        for name in ("stdout", "stderr"):
            if (stream := getattr(sys, name)) and stream.isatty():
                setattr(sys, name, None)
        ctypes.windll.kernel32.FreeConsole()
        create = _winapi.CreateProcess

        # Each worker would now open a console of its own, and multiprocessing has no way to pass this flag.
        def create_unseen(*call):  # type: ignore[no-untyped-def]
            return create(*call[:5], call[5] | _winapi.CREATE_NO_WINDOW, *call[6:])

        _winapi.CreateProcess = create_unseen


def _show_box(words: str) -> None:
    if sys.platform == "win32":
        import ctypes

        # Windows' own box works even when the fault is that SDL cannot be loaded.
        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, words, _TITLE, error_icon)
    else:
        # With no display there is nowhere left to say it.
        with suppress(Exception):
            from game.ui.launch import show_error_box

            show_error_box(words)
