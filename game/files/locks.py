"""Telling a file that a running copy of the program has open from one that a killed copy left behind."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    # Windows itself refuses to rename or delete a file that is open.

    def hold(file: BinaryIO) -> None:
        """Marks an open file as in use, until it is closed or the process ends."""

    def _probe(path: Path) -> None:
        os.rename(path, path)

else:
    import fcntl

    def hold(file: BinaryIO) -> None:
        """Marks an open file as in use, until it is closed or the process ends."""
        with suppress(OSError):  # Some network disks have no locks.
            fcntl.flock(file, fcntl.LOCK_EX)

    def _probe(path: Path) -> None:
        with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)


def is_held(path: Path) -> bool:
    """Says whether a running program holds a file. Where that cannot be told, it says yes."""
    try:
        _probe(path)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return False
