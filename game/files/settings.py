"""The player's preferences. A file that cannot be read never stops the program."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.files import disk, folders
from game.files.errors import FileError

VERSION = 1
MOST_POINTS = 100_000
_LARGEST = 100_000
_Pixels = Annotated[int, Meta(ge=1, le=100_000)]


class LastGame(Struct, frozen=True):
    """What the new-game screen last started. Each text is a bundled name, or a file's path."""

    mission: str = ""
    attacker: str = ""
    defender: str = ""
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None = None
    table: str = ""


class Settings(Struct, frozen=True):
    """The player's preferences, as settings.json keeps them."""

    ui_scale: Annotated[float, Meta(ge=0.5, le=4)] | None = None
    """A point of the layout is this many pixels. None follows the window's size."""
    animation_speed: Annotated[float, Meta(ge=0, le=16)] = 1.0
    """0 turns animation off."""
    odds: bool = True
    real_dice: bool = False
    last_folder: str = ""
    """The player last chose a file in this folder."""
    window_size: tuple[_Pixels, _Pixels] | None = None
    """The player last left the window at this size."""
    last_game: LastGame = LastGame()
    last_seats: dict[Literal["attacker", "defender"], Literal["easy", "normal", "hard"]] = {}
    """The computer had these sides and skills in the last game that it was given on the new-game screen."""


def _path() -> Path:
    return folders.home() / "settings.json"


def _stored() -> dict[str, object]:
    try:
        return msgspec.json.decode(disk.read_bytes(_path(), _LARGEST), type=dict[str, object])
    except (FileError, ValueError, RecursionError):
        return {}


def read_settings() -> Settings:
    """Returns every setting that can be read, and the default for each that cannot."""
    good: dict[str, object] = {}
    for name, value in _stored().items():
        try:
            msgspec.convert({name: value}, Settings)
        except msgspec.ValidationError:
            continue
        good[name] = value
    return msgspec.convert(good, Settings)


def write_settings(settings: Settings) -> None:
    """Writes the settings, and keeps what a newer version has stored beside them. Raises FileError."""
    stored = {**_stored(), "version": VERSION, **msgspec.structs.asdict(settings)}
    disk.write_atomically(_path(), msgspec.json.format(msgspec.json.encode(stored)) + b"\n")
