"""Which kind of file something is, going by its content and not its name."""

import re
from enum import StrEnum
from pathlib import Path

from game.files.disk import read_bytes, read_start
from game.files.errors import FileError
from game.files.yaml.parse_values import closest_match, word_key
from game.files.yaml.tree import MappingNode, Node, parse
from game.rules.model.rulebook import Rulebook


class FileKind(StrEnum):
    """The kinds of file that the program reads."""

    ARMY = "army"
    ROSTER = "roster"
    """This is any list that is imported: an army builder's file, typed text or a sheet."""
    TABLE = "table"
    SCENARIO = "scenario"
    SAVE = "save"
    RULES = "rules"
    SPECIAL_RULES = "special rules"

    @property
    def phrase(self) -> str:
        """Returns the kind as a message names it, such as `an army`."""
        phrases = {"army": "an army", "save": "a saved game", "rules": "a rules file"}
        return (phrases | {"special rules": "a library of special rules"}).get(self, f"a {self}")


_SAVE = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"sixbyfour-save"')
_TELLING_KEYS = {
    FileKind.ARMY: ("units", "weapons", "colour"),
    FileKind.SCENARIO: ("steps", "forces", "zones", "options", "battle"),
    FileKind.RULES: tuple(name for name in Rulebook.__struct_fields__ if name != "terrain"),
    FileKind.TABLE: ("width", "depth", "size"),
}


def file_kind_of(path: str | Path) -> FileKind:
    """Returns a file's kind. Raises FileError if it is of no known kind, or too broken to tell."""
    if _SAVE.match(read_start(path, 4096)):
        return FileKind.SAVE
    from game.files.lists import is_list
    from game.files.rosters import is_roster

    data = read_bytes(path)
    if is_list(data) or is_roster(data):
        return FileKind.ROSTER
    if kind := _kind_of_tree(parse(data, str(path))):
        return kind
    raise FileError.of(
        path,
        "this is not an army, roster, table, scenario or saved game: "
        "an army has `units`, a table `terrain` and a scenario `steps`, "
        "and a typed list has lines such as “10 Wardens - 130 pts”",
    )


def parse_as(kind: FileKind, data: bytes, file: str) -> Node:
    """Returns the tree of a YAML file. Raises FileError if the file is plainly of another kind."""
    tree = None if _SAVE.match(data) else parse(data, file)
    found = FileKind.SAVE if tree is None else _kind_of_tree(tree, kind)
    if tree is None or found not in (kind, None):
        raise FileError.of(file, f"this is {(found or kind).phrase}, not {kind.phrase}")
    return tree


def _kind_of_tree(tree: Node, expected: FileKind | None = None) -> FileKind | None:
    if not isinstance(tree, MappingNode):
        return None
    if [word_key(key.text) for key, _ in tree.pairs] == ["specialrules"] and expected is None:
        return FileKind.SPECIAL_RULES
    scores = dict.fromkeys(_TELLING_KEYS, 0)
    for key, value in tree.pairs[:50]:
        for kind, telling in _TELLING_KEYS.items():
            scores[kind] += closest_match(key.text, telling, 0.8) is not None
        if word_key(key.text) == "terrain":
            # A table lists its pieces; the rules describe each kind.
            scores[FileKind.RULES if isinstance(value, MappingNode) else FileKind.TABLE] += 1
    best = max(scores, key=lambda kind: (scores[kind], kind is expected))
    return best if scores[best] else None
