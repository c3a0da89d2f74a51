"""Reads army files, rosters and lists, and writes army files."""

from pathlib import Path
from typing import NamedTuple

from game.armies.army import Army
from game.files.armies.reader import army_from
from game.files.armies.writer import army_text
from game.files.disk import LARGEST_FILE, MB, read_bytes, write_if_readable
from game.files.errors import FileError
from game.files.file_kinds import FileKind, parse_as
from game.files.yaml.reader import Reader
from game.files.yaml.tree import Node

IMPORTED_ENDINGS = (".ros", ".rosz", ".json", ".txt", ".csv", ".tsv", ".md")
"""Rosters, typed lists and sheets are looked for under these endings."""


class ArmyFile(NamedTuple):
    """An army as it was read from a file, with the warnings that reading it gave."""

    army: Army
    warnings: list[str]
    """Each says what was guessed, or kept only as a note."""


def read_army(path: str | Path) -> ArmyFile:
    """Reads an army file, an army builder's roster, a typed list or a sheet. Raises FileError."""
    return _parse_any(read_bytes(path), str(path))


def parse_pasted_army(text: str, name: str) -> ArmyFile:
    """Reads text as `read_army` would read a file of this name that held it. Raises FileError."""
    data = text.encode(errors="replace")
    if len(data) > LARGEST_FILE:
        raise FileError.of(name, f"the text is larger than the limit of {LARGEST_FILE // MB} MB")
    return _parse_any(data, name)


def _parse_any(data: bytes, file: str) -> ArmyFile:
    from game.files.lists import is_list, list_tree
    from game.files.rosters import is_roster, read_roster

    if is_list(data):
        reader = Reader(file)
        return _army_file(list_tree(data, reader), reader)
    if is_roster(data):
        return ArmyFile(*read_roster(data, file))
    return parse_army(data, file)


def parse_army(data: bytes, file: str) -> ArmyFile:
    """Reads an army from the bytes of an army file, which faults call `file`. Raises FileError."""
    return _army_file(parse_as(FileKind.ARMY, data, file), Reader(file))


def _army_file(tree: Node, reader: Reader) -> ArmyFile:
    army = army_from(tree, reader, Path(reader.file).stem)
    reader.finish()
    return ArmyFile(army, reader.warnings)


def write_army(army: Army, path: str | Path) -> None:
    """Writes an army file. Raises FileError if it could not be read back, as with no units."""
    write_if_readable(path, army_text(army, path), parse_army)
