"""Opening a save or an autosave: a fold of its events, with no dice, physics or other files."""

import re
from itertools import accumulate
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from game.files.disk import read_bytes
from game.files.errors import Fault, FileError
from game.files.picture_files import check_picture
from game.files.saves import json_format
from game.files.saves.consistency import check_matchup, checked_states
from game.files.saves.json_format import (
    AutosaveLine,
    Codec,
    RawRecord,
    RecordChange,
    SaveBody,
    SaveHeader,
    checksum,
)
from game.files.saves.record import GameRecord, RecordedAction
from game.pictures import Album
from game.rules.model.events import Event
from game.rules.model.matchup import Matchup
from game.rules.model.state import State

OPENING = b'{"format": "%b"' % json_format.FORMAT.encode()
_VERSION = re.compile(
    rb'\s*\{\s*"format"\s*:\s*"%b"\s*,\s*"version"\s*:\s*(\d{1,9})\D' % json_format.FORMAT.encode()
)

CUT_OFF = "this save is cut off: it is damaged, and its end is missing"


class LoadedSave(Struct, frozen=True):
    """A save that has been read and checked: its record, and the state at each moment."""

    record: GameRecord
    states: list[State]
    loss: Fault | None = None
    """This says why the end of an autosave had to be left out, if it was."""


class DamagedSave(FileError):
    """A save is cut off, damaged or altered, and not missing or too new, so an autosave may help."""


class _Unreadable(Exception):
    """Its text is the cause, for players."""


class _Newer(Exception):
    """As `_Unreadable`, for a save with nothing wrong with it."""


def read_save(path: Path, *, salvage: bool = False) -> LoadedSave:
    """Reads and checks a save or an autosave. Raises FileError.

    With `salvage`, an autosave opens as far as its lines are good.
    """
    data = read_bytes(path, json_format.LARGEST)
    try:
        version, raw, loss = _raw_record(_as_utf8(data))
        if loss and not salvage:
            raise _Unreadable(loss)
        record = _record(_migrated(raw, version))
        return LoadedSave(record, checked_states(record), Fault(str(path), None, loss) if loss else None)
    except _Newer as error:
        raise FileError.of(path, str(error)) from None
    except _Unreadable as error:
        cause = str(error)
    except (msgspec.DecodeError, ValueError) as error:
        # A cut in the middle of a number or a letter reads as a malformed one.
        is_cut = "truncated" in str(error) or not data.rstrip(b" \t\r\n\0").endswith(b"}")
        cause = CUT_OFF if is_cut else f"this save is damaged: {error}"
    raise DamagedSave.of(path, cause)


def stated_version(data: bytes) -> int | None:
    """Returns the format version in a save's first few bytes, or None if they give none."""
    match = _VERSION.match(data)
    return int(match[1]) if match else None


def _as_utf8(data: bytes) -> bytes:
    """A text editor may have saved it again in its own way."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16").encode()
    return data.removeprefix(b"\xef\xbb\xbf")


def _raw_record(data: bytes) -> tuple[int, RawRecord, str]:
    """The version, the record, and why any lines at the end are not in it."""
    if OPENING.startswith(data.strip()):
        raise _Unreadable(CUT_OFF if data else "this save is empty: it is damaged, or was cut off")
    _refuse_if_newer(stated_version(data))
    first, _, rest = data.partition(b"\n")
    if not (first.startswith(OPENING) and first.rstrip().endswith(b"}}")):
        first, rest = data, b""
    version = _version(first)
    body = msgspec.json.decode(first, type=SaveBody)
    if not _checksum_matches(body):
        raise _Unreadable("this save is damaged, or has been altered: its checksum does not match")
    raw = msgspec.json.decode(body.record, type=RawRecord)
    return version, raw, _amend(raw, body.checksum, rest)


def _version(text: bytes) -> int:
    _refuse_if_deep(text)
    try:
        heading = msgspec.json.decode(text, type=SaveHeader)
    except (msgspec.DecodeError, UnicodeDecodeError):
        if json_format.FORMAT.encode() in text[:200]:
            raise
        heading = SaveHeader()
    if heading.format != json_format.FORMAT:
        raise _Unreadable("this is not a Six by Four save, or its beginning is damaged")
    version = heading.version
    if type(version) is not int or version < 1:
        raise _Unreadable("this save is damaged: its version is not a whole number from 1 up")
    _refuse_if_newer(version)
    return version


def _refuse_if_newer(version: int | None) -> None:
    if version is not None and version > json_format.VERSION:
        raise _Newer(
            f"this save is from a newer version of Six by Four (save format {version}; "
            f"this copy reads up to {json_format.VERSION}). Update the program to open it"
        )


_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEEPER = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def _refuse_if_deep(text: bytes) -> None:
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    if any(map(json_format.DEEPEST.__lt__, accumulate(map(_DEEPER.__getitem__, brackets)))):
        raise _Unreadable(
            f"this save is damaged: its nesting is past the limit of {json_format.DEEPEST} deep"
        )


def _checksum_matches(body: SaveBody) -> bool:
    """Laying the JSON out afresh, with other spacing or escapes, does not alter it."""
    parts = body.record, body.summary
    return body.checksum == checksum(*parts) or body.checksum == checksum(
        *(msgspec.json.encode(msgspec.json.decode(part)) for part in parts)
    )


def _amend(raw: RawRecord, chained: str, rest: bytes) -> str:
    """Applies an autosave's later lines. If one is not good it stops there, and says why."""
    lines = rest.rstrip().split(b"\n") if rest.strip() else []
    for number, line in enumerate(lines, 1):
        try:
            _refuse_if_deep(line)
            amendment = msgspec.json.decode(line, type=AutosaveLine)
            change = msgspec.json.decode(amendment.change, type=RecordChange)
            chained = checksum(chained.encode(), amendment.change, amendment.summary)
            good = chained == amendment.checksum and 0 <= change.keep <= len(raw.deeds)
        except (msgspec.DecodeError, ValueError, _Unreadable):
            good = False
        if not good:
            how = "cut off" if number == len(lines) and not rest.endswith(b"\n") else "damaged"
            return f"this save is {how} after action {len(raw.deeds):,}"
        raw.deeds[change.keep :] = change.deeds
        raw.pictures |= change.pictures
    return ""


def _migrated(raw: RawRecord, version: int) -> RawRecord:
    if version == json_format.VERSION:
        return raw
    plain = msgspec.json.decode(msgspec.json.encode(raw))
    try:
        for older in range(version, json_format.VERSION):
            plain = json_format.MIGRATIONS[older](plain)
    except (LookupError, TypeError, AttributeError):
        raise ValueError(f"it does not have the shape of a version {version} save") from None
    return msgspec.json.decode(msgspec.json.encode(plain), type=RawRecord)


def _record(raw: RawRecord) -> GameRecord:
    for data in raw.pictures.values():
        check_picture(data)
    album = Album(raw.pictures)
    matchup = msgspec.json.decode(raw.matchup, type=Matchup, dec_hook=album.look_up)
    check_matchup(matchup)
    codec = Codec(matchup, album)
    deeds = tuple(_recorded_action(codec, deed, at) for at, deed in enumerate(raw.deeds, 1))
    return GameRecord(matchup, codec.decode(raw.opening, tuple[Event, ...]), deeds, raw.seats)


def _recorded_action(codec: Codec, raw: Raw, at: int) -> RecordedAction:
    try:
        return codec.decode(raw, RecordedAction)
    except msgspec.ValidationError as error:
        raise ValueError(f"action {at:,}: {error}") from None
