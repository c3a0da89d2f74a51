"""The player's saved games and autosaves, listed without opening them."""

import os
import re
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files import folders
from game.files.errors import FileError
from game.files.saves.json_format import AUTOSAVE, SAVE, VERSION
from game.files.saves.reading import read_save, stated_version
from game.files.saves.record import GameSummary

_TAIL = 8192


class ListedSave(Struct, frozen=True):
    """A save or an autosave, as a list of games shows it."""

    path: Path
    written: datetime
    """The file was last written at this local time."""
    summary: GameSummary | None
    """This is None if the file cannot be read."""
    fault: str = ""
    """This says what is wrong with the file, as far as is known without opening it."""

    @property
    def is_autosave(self) -> bool:
        return self.path.suffix == AUTOSAVE


def autosave_folder() -> Path:
    return folders.saves() / "autosaves"


def saved_games() -> list[ListedSave]:
    """Lists the games that the players saved in their folder, newest first."""
    return _listed(folders.saves(), SAVE)


def autosaves() -> list[ListedSave]:
    """Lists the autosave of each game, newest first."""
    return _listed(autosave_folder(), AUTOSAVE)


def free_save_path(summary: GameSummary) -> Path:
    """Returns a path for saving a game, in the player's folder, that no file has yet."""
    title = f"{summary.mission} - {summary.attacker} v {summary.defender}"
    stem = " ".join(re.sub(r"[^\w\- ]", " ", title).split()).encode()[:120].decode(errors="ignore").strip()
    path, number = folders.saves() / f"{stem}{SAVE}", 1
    while os.path.lexists(path):
        number += 1
        path = path.with_name(f"{stem} {number}{SAVE}")
    return path


def _listed(folder: Path, ending: str) -> list[ListedSave]:
    try:
        # On a shared disk, macOS keeps notes on `game.json` in `._game.json`.
        paths = [path for path in folder.iterdir() if not path.name.startswith("._")]
        dated = [(_written(path), path) for path in paths if path.suffix.lower() == ending]
    except OSError:
        return []
    return [_entry(path, written) for written, path in sorted(dated, reverse=True) if written]


def _written(path: Path) -> int:
    """0 for what is not a file, or is no longer there."""
    try:
        return max(1, path.stat().st_mtime_ns) if path.is_file() else 0
    except OSError:
        return 0


def _entry(path: Path, nanoseconds: int) -> ListedSave:
    written = datetime.fromtimestamp(nanoseconds / 1e9)
    if summary := _last_summary(path):
        return ListedSave(path, written, summary)
    try:
        saved = read_save(path, salvage=True)
    except FileError as error:
        return ListedSave(path, written, None, error.faults[0].cause)
    return ListedSave(
        path, written, GameSummary.of(saved.states[-1].view()), saved.loss.cause if saved.loss else ""
    )


def _last_summary(path: Path) -> GameSummary | None:
    """Every line of a save ends with one, so the two ends of a sound file are enough."""
    try:
        with path.open("rb") as file:
            version = stated_version(file.read(100))
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
            tail = file.read().rpartition(b'"summary": ')[2]
        sound = version is not None and version <= VERSION and tail.endswith(b"}\n")
        return msgspec.json.decode(tail[:-2], type=GameSummary) if sound else None
    except (OSError, msgspec.DecodeError, ValueError, RecursionError):
        return None
