"""An editor's unsaved work, kept on the disk so that it outlives a program that is killed."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.files import folders, locks
from game.files.disk import MB, FileStamp, cause_of, file_stamp, read_bytes, write_atomically
from game.files.errors import FileError

_DRAFT, _LOCK = ".draft", ".lock"
_LARGEST = 100 * MB
_PICTURES = ".pictures"
"""A draft's pictures are in a folder beside it, so that each is written once and not at every change."""


class Draft(Struct, frozen=True, tag="draft"):
    """One editor's unsaved work."""

    kind: str
    """This is `army` or `table`."""
    name: str
    state: msgspec.Raw
    """This is the editor's state as JSON, which only that editor can read."""
    path: str | None = None
    """The work is saved to this file, which had the `stamp` when it was opened."""
    stamp: FileStamp | None = None
    pictures: dict[str, bytes] = {}
    """These are the contents of the Album that the state refers to."""


class DraftFile:
    """The file that one open editor keeps its draft in. No other copy offers it until it is released."""

    def __init__(self) -> None:
        self.path = folders.drafts() / f"{os.urandom(6).hex()}{_DRAFT}"
        self._lock: BinaryIO | None = None

    def write(self, draft: Draft) -> None:
        """Puts a draft in place of the last one. Raises FileError."""
        try:
            if self._lock is None:
                # The draft itself cannot be held, because each writing makes a new file of it.
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock = self.path.with_suffix(_LOCK).open("wb")
                locks.hold(self._lock)
        except OSError as error:
            raise FileError.of(self.path, f"cannot be written: {cause_of(error)}") from error
        for id, data in draft.pictures.items():
            if not os.path.exists(path := self.path.with_suffix(_PICTURES) / id):
                write_atomically(path, data)
        write_atomically(self.path, msgspec.json.encode(replace(draft, pictures={})))

    def delete(self) -> None:
        """Deletes the draft, because the work is saved or not wanted."""
        if self._lock is not None:
            delete_draft(self.path)
            self.release()

    def release(self) -> None:
        """Lets go of any draft, so that the next start offers it."""
        if self._lock is not None:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                self.path.with_suffix(_LOCK).unlink()


def abandoned_drafts() -> dict[Path, Draft]:
    """Returns the drafts that no running editor has, newest first. One that cannot be read is left alone."""
    drafts = {}
    paths = folders.drafts().glob(f"*{_DRAFT}") if os.path.isdir(folders.drafts()) else ()
    for path in sorted(paths, key=lambda path: file_stamp(path) or (0, 0), reverse=True):
        if not locks.is_held(path.with_suffix(_LOCK)):
            with suppress(FileError, ValueError, RecursionError, msgspec.DecodeError):
                draft = msgspec.json.decode(read_bytes(path, _LARGEST), type=Draft)
                pictures = {each.name: read_bytes(each) for each in path.with_suffix(_PICTURES).glob("[!.]*")}
                drafts[path] = replace(draft, pictures=draft.pictures | pictures)
    return drafts


def pack_draft(path: Path, draft: Draft) -> None:
    """Puts an abandoned draft's pictures inside its file, so that it can be moved alone. Raises FileError."""
    if draft.pictures:
        write_atomically(path, msgspec.json.encode(draft))


def delete_draft(path: Path) -> None:
    """Deletes a draft, its pictures and its lock file, as far as that can be done."""
    pictures = path.with_suffix(_PICTURES)
    for each in (path, path.with_suffix(_LOCK), *pictures.glob("*")):
        with suppress(OSError):
            each.unlink()
    with suppress(OSError):
        pictures.rmdir()
