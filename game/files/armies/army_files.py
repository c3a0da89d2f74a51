"""Reads army files and rosters, and writes army files."""

from pathlib import Path
from typing import NamedTuple

from game.armies.army import Army
from game.files.armies.reader import army_from
from game.files.armies.writer import army_text
from game.files.disk import read_bytes, write_if_readable
from game.files.file_kinds import FileKind, parse_as
from game.files.yaml.reader import Reader


class ArmyFile(NamedTuple):
    """An army as it was read from a file, with the warnings that reading it gave."""

    army: Army
    warnings: list[str]
    """Each says what was guessed, or kept only as a note."""


def read_army(path: str | Path) -> ArmyFile:
    """Reads an army file or an army builder's roster. Raises FileError."""
    from game.files.rosters import is_roster, read_roster

    data = read_bytes(path)
    if is_roster(data):
        return ArmyFile(*read_roster(data, str(path)))
    return parse_army(data, str(path))


def parse_army(data: bytes, file: str) -> ArmyFile:
    """Reads an army from the bytes of an army file, which faults call `file`. Raises FileError."""
    reader = Reader(file)
    army = army_from(parse_as(FileKind.ARMY, data, file), reader, Path(file).stem)
    reader.finish()
    return ArmyFile(army, reader.warnings)


def write_army(army: Army, path: str | Path) -> None:
    """Writes an army file. Raises FileError if it could not be read back, as with no units."""
    write_if_readable(path, army_text(army), parse_army)
