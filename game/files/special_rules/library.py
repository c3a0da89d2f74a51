"""The library of special rules: the bundled ones, under whatever the player's own copy defines."""

from functools import cache, lru_cache
from pathlib import Path

from game.bundled import ASSETS
from game.files import folders
from game.files.disk import read_bytes
from game.files.special_rules.definitions import RuleSet, read_definitions
from game.files.yaml.reader import AllowedKeys, Reader
from game.files.yaml.tree import parse

OWN_LIBRARY = "special-rules.yaml"
_KEYS = AllowedKeys("special rules")


def library() -> RuleSet:
    """Returns every rule that an army may name without defining it. Raises FileError for a faulty copy."""
    path = folders.home() / OWN_LIBRARY
    return read_library(path) if path.is_file() else bundled_library()


def read_library(path: str | Path) -> RuleSet:
    """Reads a file of special rules, which adds to the bundled ones or replaces them by name.

    Raises FileError.
    """
    return _parsed(read_bytes(path), str(path))


@lru_cache(maxsize=4)
def _parsed(data: bytes, file: str) -> RuleSet:
    return _read(data, file, bundled_library())


@cache
def bundled_library() -> RuleSet:
    """Returns the rules that come with the program."""
    rules = None
    for path in sorted((ASSETS / "special-rules").glob("*.yaml")):
        rules = _read(read_bytes(path), str(path), rules)
    return rules or RuleSet()


def _read(data: bytes, file: str, behind: RuleSet | None) -> RuleSet:
    reader = Reader(file)
    fields = reader.fields(parse(data, file), "a file of special rules", _KEYS)
    fields.require("special rules")
    rules = read_definitions(reader, fields.given.get("special rules"), behind, keep_text=False)
    reader.finish()
    return rules
