"""A report on an unexpected exception, for the player to pass on."""

import platform
import secrets
import traceback
from datetime import datetime
from pathlib import Path

from game.bundled import VERSION
from game.files import folders
from game.files.disk import write_atomically
from game.files.errors import FileError


def write_crash_report(error: BaseException) -> Path | None:
    """Writes a report on an exception, and returns its path, or None if it could not be written.

    The report shows no variables, so it holds no secret.
    """
    now = datetime.now()
    path = folders.home() / "reports" / f"{now:%Y-%m-%d %H%M%S} {secrets.token_hex(2)}.txt"
    system = f"Python {platform.python_version()}, {platform.platform()}"
    heading = f"Six by Four {VERSION}, {now:%Y-%m-%d %H:%M:%S}, {system}"
    text = "".join([heading, "\n\n", *traceback.format_exception(error)])
    try:
        write_atomically(path, text.encode(errors="backslashreplace"))
    except FileError:
        return None
    return path
