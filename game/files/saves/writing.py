"""Writing a save whole, and adding to an autosave."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.files.disk import MB, cause_of, retried, write_atomically
from game.files.errors import FileError
from game.files.saves.json_format import FORMAT, LARGEST, VERSION, Codec, checksum
from game.files.saves.record import GameRecord, GameSummary, RecordedAction
from game.rules.model.view import View


def write_save(record: GameRecord, view: View, path: Path) -> None:
    """Writes a whole save atomically, or raises FileError. `view` is an onlooker's of the last moment."""
    AppendableSave(path, record, view)


class AppendableSave:
    """A save that is kept up to date by adding lines, so that each costs only what has changed.

    A process that dies while adding one leaves every earlier line as it was.
    """

    def __init__(self, path: Path, record: GameRecord, view: View) -> None:
        """Writes the record as it stands, atomically. Raises FileError."""
        self.path = path
        self._codec = Codec(record.matchup)
        self._stored_pictures: set[str] = set()
        body, summary = self._with_pictures(record), self._encoded(GameSummary.of(view))
        self._checksum = checksum(body, summary)
        heading = f'{{"format": "{FORMAT}", "version": {VERSION}, "checksum": "{self._checksum}", '
        line = b'%b"record": %b, "summary": %b}\n' % (heading.encode(), body, summary)
        self._require_room(len(line))
        write_atomically(path, line)
        self._size, self._stored_pictures = len(line), set(self._codec.album.contents)

    @property
    def intact(self) -> bool:
        """Says whether the file is still there, and the size that it was left."""
        try:
            return self.path.stat().st_size == self._size
        except OSError:
            return False

    def amend(self, keep: int, deeds: Sequence[RecordedAction], view: View) -> None:
        """Records that the first `keep` actions are now followed by `deeds`. Raises FileError."""
        change = self._with_pictures({"keep": keep, "deeds": deeds})
        summary = self._encoded(GameSummary.of(view))
        chained = checksum(self._checksum.encode(), change, summary)
        line = b'{"checksum": "%b", "change": %b, "summary": %b}\n' % (chained.encode(), change, summary)
        self._require_room(self._size + len(line))
        try:
            with retried(lambda: self.path.open("r+b")) as file:
                file.seek(self._size)
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):
                os.truncate(self.path, self._size)
            raise self._refusal(cause_of(error)) from None
        self._checksum, self._size = chained, self._size + len(line)
        self._stored_pictures = set(self._codec.album.contents)

    def _with_pictures(self, value: object) -> bytes:
        """Returns a value as a JSON object, which ends with any pictures that the file does not hold yet."""
        text = self._encoded(value)
        new = {id: data for id, data in self._codec.album.contents.items() if id not in self._stored_pictures}
        return b'%b,"pictures":%b}' % (text[:-1], self._encoded(new)) if new else text

    def _encoded(self, value: object) -> bytes:
        try:
            return self._codec.encode(value)
        except UnicodeEncodeError:
            raise self._refusal("a name or remark is not valid Unicode") from None
        except (TypeError, NotImplementedError) as error:
            raise self._refusal(str(error)) from error

    def _require_room(self, size: int) -> None:
        if size > LARGEST:
            raise self._refusal(f"the limit for a save is {LARGEST // MB} MB")

    def _refusal(self, cause: str) -> FileError:
        return FileError.of(self.path, f"cannot be written: {cause}")
