"""Keeping a copy of each file that is replaced or deleted, so that there is a way back."""

import errno
import filecmp
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.files import folders
from game.files.disk import MB, cause_of, delete_file, retried, unused_path
from game.files.errors import FileError

MOST_BACKUPS = 200
MOST_BYTES = 250 * MB
"""Both limits are for each file ending, so that a script's saves and pictures never push an army out."""

_SPARE_FOLDER = "sixbyfour-backups"
"""This is made beside the file, if the player's folder cannot be written."""
_BACKUP_NAME = re.compile(r"\d{4}-\d\d-\d\d \d{6} ")


def write_with_backup(path: Path, write: Callable[[], object]) -> Path | None:
    """Runs `write`, which replaces the file at `path` or leaves it whole, and returns the old file's backup.

    There is none if nothing was lost. If one cannot be made, it raises FileError and does not write.
    """
    if not os.path.isfile(path) or not os.path.getsize(path):
        write()
        return None
    backup = _put_away(path, shutil.copy, "not replaced")
    try:
        write()
    finally:
        with suppress(OSError):
            if filecmp.cmp(path, backup, shallow=False):
                delete_file(backup)
    if not backup.exists():
        return None
    _delete_oldest(backup)
    return backup


def move_to_backups(path: Path) -> Path:
    """Takes a file out of its folder, and returns where it is now. Raises FileError."""
    backup = _put_away(path, _move, "cannot be deleted")
    with suppress(OSError, NotImplementedError):  # Windows cannot set a link's time.
        os.utime(backup, follow_symlinks=not backup.is_symlink())
    _delete_oldest(backup)
    return backup


def backup_notice(backup: Path | None) -> str:
    """Returns a sentence that says where a replaced file is kept, or nothing if none was."""
    return f"The file that was there is kept as {backup}" if backup else ""


def _move(path: Path, backup: Path) -> None:
    try:
        retried(lambda: os.replace(path, backup))
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.copy(path, backup)
        delete_file(path)


def _put_away(path: Path, transfer: Callable[[Path, Path], object], refusal: str) -> Path:
    stem = os.fsencode(path.stem)[:150].decode(errors="ignore")
    name = f"{datetime.now():%Y-%m-%d %H%M%S} {stem}{path.suffix[:16]}"
    for folder in (folders.backups(), path.parent / _SPARE_FOLDER):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            backup = _claim(folder / name)
            try:
                transfer(path, backup)
            except OSError:
                delete_file(backup)
                raise
            return backup
        except OSError as error:
            cause = cause_of(error)
    raise FileError.of(path, f"{refusal}, because no backup can be kept in {folders.backups()}: {cause}")


def _claim(wanted: Path) -> Path:
    """Makes an empty file of a free name, so that two running copies cannot choose the same one."""
    while True:
        with suppress(FileExistsError):
            (path := unused_path(wanted)).touch(exist_ok=False)
            return path


def _delete_oldest(newest: Path) -> None:
    """Deletes the backups with this one's ending that are over the limits. The newest always stays."""
    with suppress(OSError):
        others = [
            (path.lstat(), path)
            for path in newest.parent.iterdir()
            if path != newest
            and _BACKUP_NAME.match(path.name)
            and path.suffix.lower() == newest.suffix.lower()
        ]
        others.sort(key=lambda other: other[0].st_mtime_ns, reverse=True)
        total = newest.stat().st_size
        for number, (status, path) in enumerate(others, 2):
            total += status.st_size
            if number > MOST_BACKUPS or total > MOST_BYTES:
                delete_file(path)
