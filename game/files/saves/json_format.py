"""The shape of a save's JSON, and how the game's values go into it and come out."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from game.files.disk import MB
from game.files.saves.migrations import count_combat_wounds
from game.files.saves.record import SkillName
from game.files.saves.secret_pick import SecretPickSeal
from game.pictures import Album, Picture
from game.rules.engine.tasks import TASKS_BY_TAG, Task
from game.rules.model.actions import Secret
from game.rules.model.events import PendingTask
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side

T = TypeVar("T")

FORMAT = "sixbyfour-save"
VERSION = 2
MIGRATIONS: dict[int, Callable[[Any], Any]] = {1: count_combat_wounds}
"""For each older version, what turns its record, as plain JSON values, into the next version's."""

LARGEST = 200 * MB
DEEPEST = 50

SAVE = ".json"
AUTOSAVE = ".autosave"
EARLIER = ".earlier"
"""The ending of the autosave that a game was continued from, kept beside the one that took over."""


class SaveHeader(Struct):
    """The two fields that say what a file is, which are read before the rest is trusted."""

    format: str = ""
    version: Any = None


class SaveBody(Struct):
    """The content of a save, or of the first line of an autosave."""

    checksum: str
    record: Raw
    summary: Raw


class RawRecord(Struct):
    """A game's record whose parts are still JSON."""

    matchup: Raw
    opening: Raw
    deeds: list[Raw]
    pictures: dict[str, bytes] = {}
    seats: dict[Side, SkillName] = {}


class AutosaveLine(Struct):
    """A later line of an autosave. Its checksum covers the checksum of the line before."""

    checksum: str
    change: Raw
    summary: Raw


class RecordChange(Struct):
    """A change to a record, which keeps its first `keep` actions and goes on with `deeds`."""

    keep: int
    deeds: list[Raw]
    pictures: dict[str, bytes] = {}
    """These are the pictures that no earlier line holds."""


def checksum(*parts: bytes | Raw) -> str:
    """Returns the first 32 hexadecimal digits of the SHA-256 of the parts, taken together."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:32]


class Codec:
    """Turns the actions and events of one match-up into JSON and back."""

    def __init__(self, matchup: Matchup, album: Album | None = None) -> None:
        self.album = album or Album()
        self._seal = SecretPickSeal(matchup)
        self._decoders: dict[object, msgspec.json.Decoder[Any]] = {}

    def encode(self, value: object) -> bytes:
        """Returns a value as JSON, with any secret pick sealed."""
        return msgspec.json.encode(value, enc_hook=self._plain)

    def decode(self, data: bytes | Raw, kind: type[T]) -> T:
        """Returns the value of type `kind` that some JSON holds, with any secret pick unsealed."""
        if kind not in self._decoders:
            self._decoders[kind] = msgspec.json.Decoder(kind, dec_hook=self._revived)
        value: T = self._decoders[kind].decode(data)
        return value

    def _plain(self, value: object) -> object:
        if isinstance(value, Picture):
            return self.album.refer(value)
        if isinstance(value, Secret):
            return self._seal.close(value)
        raise NotImplementedError(f"a save cannot hold a {type(value).__name__}")

    def _revived(self, kind: type, plain: object) -> object:
        if kind is Picture:
            return self.album.look_up(kind, plain)
        if kind is Secret:
            return self._seal.open(plain)
        if kind is not PendingTask:
            raise NotImplementedError(kind)
        name = plain.get("task") if isinstance(plain, dict) else None
        if not isinstance(name, str) or name not in _tasks():
            raise ValueError(f"there is no task {name!r}")
        return msgspec.convert(plain, _tasks()[name], dec_hook=self._revived, str_keys=True)


@cache
def _tasks() -> dict[object, type[Task]]:

    return TASKS_BY_TAG
