"""Reading files within a limit, and writing them so that a failure leaves the old one whole."""

import errno
import os
import re
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.files import locks
from game.files.errors import Fault, FileError
from game.files.file_names import name_fault

MB = 1024 * 1024
LARGEST_FILE = 20 * MB

FileStamp = tuple[int, int]
"""A file's time and size, which tell whether something else has written it."""

_TEMPORARY = re.compile(r"\..{1,40}\.[0-9a-f]{12}\.tmp")
_SETTLING_SECONDS = 2
"""A temporary file is not held in the instants after it is made and before it is renamed."""

_WINDOWS = os.name == "nt"
_IN_USE = (32, 33)
"""With these codes, Windows says that another program has a file open."""
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
"""These are the seconds between tries at a file that another program may have open."""
_Result = TypeVar("_Result")

_CAUSES = {
    errno.ENOENT: "there is no such file",
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied",
    errno.EPERM: "permission is denied",
    errno.ENAMETOOLONG: "the name is too long for a file",
    errno.EISDIR: "it is a folder",
    errno.ENOTDIR: "part of its path is a file, not a folder",
    errno.EEXIST: "part of its path is a file, not a folder",
}


def read_bytes(path: str | Path, limit: int = LARGEST_FILE) -> bytes:
    """Returns the whole of a file of at most `limit` bytes. Raises FileError."""
    data = read_start(path, limit + 1, limit)
    if len(data) > limit:
        raise _too_large(path, limit)
    return data


def read_start(path: str | Path, count: int, limit: int | None = None) -> bytes:
    """Returns the first `count` bytes of a file. Raises FileError."""
    try:
        status = os.stat(path)
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
            raise FileError.of(path, f"this is {what}, not a file")
        if limit is not None and status.st_size > limit:
            raise _too_large(path, limit)
        with open(path, "rb") as file:
            # Windows takes as long as the buffer is large, so the first read asks only for what is there.
            data = file.read(min(count, status.st_size + 1))
            return data + file.read(count - len(data)) if len(data) > status.st_size else data
    except (OSError, ValueError) as error:
        raise FileError.of(path, f"cannot be read: {cause_of(error)}") from error


def write_atomically(path: str | Path, data: bytes) -> None:
    """Writes the whole of `data` to a file, or raises FileError and leaves the old file whole.

    It makes the folder if need be.
    """
    # Windows would write `a:b.json` to a hidden part of a file called `a`, and `nul.json` to nowhere.
    if _WINDOWS and (fault := name_fault(Path(path).name)):
        raise FileError.of(path, f"cannot be written: {fault}")
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileError.of(path, "cannot be written: it is a folder or a device, not a file")
        if _WINDOWS and target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            raise FileError.of(path, "cannot be written: the file is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        clear_stale_temporary_files(target.parent)
        _swap_in(target, data)
    except (OSError, ValueError) as error:
        raise FileError.of(path, f"cannot be written: {cause_of(error)}") from error


def write_if_readable(path: str | Path, data: bytes, parse: Callable[[bytes, str], object]) -> None:
    """Writes a file atomically, but raises FileError instead if `parse` would refuse it."""
    try:
        parse(data, str(path))
    except FileError as error:
        faults = (Fault(str(path), None, f"not written: {fault.cause}") for fault in error.faults)
        raise FileError(dict.fromkeys(faults)) from error
    write_atomically(path, data)


def retried(work: Callable[[], _Result]) -> _Result:
    """Returns what `work` does. If Windows refuses it a file, it tries again for most of a second.

    Virus scanners, search indexers and OneDrive each hold a file for a moment after it is written.
    """
    for seconds in _WAITS if _WINDOWS else ():
        try:
            return work()
        except PermissionError:
            time.sleep(seconds)
    return work()


def delete_file(path: Path) -> None:
    """Deletes a file if it is there, even one that is read-only, which Windows protects. Raises OSError."""
    if _WINDOWS and not path.is_symlink():
        with suppress(OSError):
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
    retried(lambda: path.unlink(missing_ok=True))


def clear_stale_temporary_files(folder: Path) -> None:
    """Deletes the hidden files that a program killed while writing left in a folder. It never raises."""
    with suppress(OSError):
        for path in [folder / name for name in os.listdir(folder) if _TEMPORARY.fullmatch(name)]:
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _SETTLING_SECONDS and not locks.is_held(path):
                    delete_file(path)


def file_stamp(path: Path | None) -> FileStamp | None:
    """Returns a file's stamp, or None if there is no such file."""
    try:
        return (path.stat().st_mtime_ns, path.stat().st_size) if path else None
    except OSError:
        return None


def unused_path(wanted: Path) -> Path:
    """Returns the path, with the next free number after its name if a file is there."""
    paths = (wanted.with_stem(f"{wanted.stem} {number}") if number > 1 else wanted for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _swap_in(target: Path, data: bytes) -> None:
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            locks.hold(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        retried(lambda: os.replace(temporary, target))
    except BaseException:
        with suppress(OSError):
            delete_file(temporary)
        raise


def _too_large(path: str | Path, limit: int) -> FileError:
    return FileError.of(path, f"the file is larger than the limit of {limit / MB:.3g} MB")


def cause_of(error: OSError | ValueError) -> str:
    """Returns why the system refused, in a player's words."""
    if isinstance(error, OSError):
        code = getattr(error, "winerror", None)
        if code in _IN_USE:
            return "another program has it open"
        if _WINDOWS and error.errno == errno.EACCES:
            return "permission is denied, or another program has it open"
        return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return "that is not a possible file name"
