"""Reading files within a limit, and writing them so that a failure leaves the old one whole."""

import errno
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.files.errors import Fault, FileError

MB = 1024 * 1024
LARGEST_FILE = 20 * MB

_CAUSES = {
    errno.ENOENT: "there is no such file",
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied",
    errno.EPERM: "permission is denied",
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
            return file.read(count)
    except (OSError, ValueError) as error:
        raise FileError.of(path, f"cannot be read: {cause_of(error)}") from error


def write_atomically(path: str | Path, data: bytes) -> None:
    """Writes the whole of `data` to a file, or raises FileError and leaves the old file whole.

    It makes the folder if need be.
    """
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileError.of(path, "cannot be written: it is a folder or a device, not a file")
        target.parent.mkdir(parents=True, exist_ok=True)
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


def _swap_in(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _too_large(path: str | Path, limit: int) -> FileError:
    return FileError.of(path, f"the file is larger than the limit of {limit / MB:.3g} MB")


def cause_of(error: OSError | ValueError) -> str:
    """Returns why the system refused, in a player's words."""
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return "that is not a possible file name"
