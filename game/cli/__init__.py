"""The commands. Each imports what it needs when it runs, so that the window opens without waiting."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.cli.console import CommandError, UsageError, discard_output, prepare_console, print_error
from game.files.errors import FileError
from game.play.errors import Stalled, StalledForRoom
from game.play.garbage import collect_garbage_rarely


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status.

    That is 0 for success, 1 for a refused file or game, and 2 for a wrong call.
    """
    prepare_console()
    collect_garbage_rarely()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except UsageError as error:
        print_error(str(error))
        return 2
    except StalledForRoom as error:
        print_error(f"{error}\nTo play without the units that have no room, add --leave-out")
    except (FileError, CommandError, Stalled) as error:
        print_error(str(error))
    except BrokenPipeError:
        # Whoever was reading has all that they want, as in `show … | head`.
        discard_output()
        return 0
    except KeyboardInterrupt:
        print_error("Interrupted")
        return 130
    except Exception as error:
        from game.play.crash_report import write_crash_report

        print_error(f"Six by Four met a fault of its own ({type(error).__name__}: {error})")
        if report := write_crash_report(error):
            print_error(f"There is a report in {report}")
    return 1


def is_without_command(words: Sequence[str]) -> bool:
    """Returns whether a command line is empty or only names files, as when they are dropped on the program.

    A bare word is a command or a flag, even if there is a file of that name.
    """
    return all(os.path.exists(word) and not word.replace("-", "").isalpha() for word in words)


def _run(words: list[str]) -> int:
    if is_without_command(words):
        from game.cli.window import open_files, open_window

        return open_files(words) if words else open_window()
    from game.cli.parser import parser

    try:
        call = parser().parse_args(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    module, _, function = call.run.partition(":")
    status: int | None = getattr(import_module(f"game.cli.{module}"), function)(call)
    return status or 0
