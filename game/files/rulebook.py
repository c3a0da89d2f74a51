"""Reads a rules file. The Rulebook's own type hints say what each figure must be."""

import operator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as hints

from game.bundled import ASSETS
from game.files import folders
from game.files.disk import read_bytes
from game.files.file_kinds import FileKind, parse_as
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, quoted
from game.files.yaml.reader import AllowedKeys, Reader
from game.files.yaml.tree import Node, ScalarNode
from game.rules.model.rulebook import Rulebook


def read_rulebook(path: str | Path | None = None) -> Rulebook:
    """Reads the rules in a file, or else the player's own, or else the bundled ones.

    Whatever a file leaves out keeps its bundled figure, so a player's copy outlives new sections.
    """
    if path is None:
        path = folders.home() / "rules.yaml"
        if not path.is_file():
            return _bundled()
    return _read(path, _bundled())


@cache
def _bundled() -> Rulebook:
    return _read(ASSETS / "rules.yaml", None)


def _read(path: str | Path, usual: Rulebook | None) -> Rulebook:
    tree = parse_as(FileKind.RULES, read_bytes(path), str(path))
    reader = Reader(str(path))
    rules: Rulebook = read_typed(reader, tree, "the rules file", hints.type_info(Rulebook), usual)
    reader.finish()
    return rules


def read_typed(reader: Reader, node: Node, what: str, hint: hints.Type, usual: Any = None) -> Any:
    """Reads a node as a value of the type `hint`. `usual` supplies whatever a mapping leaves out."""
    match hint:
        case hints.Metadata():
            return read_typed(reader, node, what, hint.type, usual)
        case hints.StructType():
            return _struct(reader, node, what, hint, usual)
        case hints.DictType():
            return _mapping(reader, node, what, hint, usual or {})
        case hints.UnionType():
            return _union(reader, node, what, hint, usual)
        case hints.TupleType():
            items = _counted(reader, node, what, len(hint.item_types), len(hint.item_types))
            return tuple(read_typed(reader, i, what, h) for i, h in zip(items, hint.item_types, strict=False))
        case hints.CollectionType():
            items = _counted(reader, node, what, hint.min_length or 0, hint.max_length)
            values = [read_typed(reader, item, what, hint.item_type) for item in items]
            return _COLLECTIONS[type(hint)](values)
        case hints.IntType() if "dice" in what and isinstance(node, ScalarNode):
            # A number of dice may be written 2D6.
            with suppress(UnreadableValue):
                node = ScalarNode(node.line, str(parse_values.dice(node.text)))
    return reader.value(node, what, lambda text: _scalar(text, hint), None)


_COLLECTIONS = {
    hints.VarTupleType: tuple,
    hints.ListType: list,
    hints.FrozenSetType: frozenset,
    hints.SetType: set,
}


def _struct(reader: Reader, node: Node, what: str, hint: hints.StructType, usual: Any) -> Any:
    fields = reader.fields(node, what, AllowedKeys(*(field.name for field in hint.fields)))
    values = {}
    for field in hint.fields:
        standing = getattr(usual, field.name, NODEFAULT)
        if field.name in fields.given:
            inherited = None if standing is NODEFAULT else standing
            values[field.name] = read_typed(reader, fields.at(field.name), field.name, field.type, inherited)
        elif standing is not NODEFAULT:
            values[field.name] = standing
        elif field.required:
            fields.require(field.name)
    if reader.faults:
        return None
    try:
        return hint.cls(**values)
    except (TypeError, ValueError) as error:
        reader.fault(node, str(error))
        return None


def _mapping(reader: Reader, node: Node, what: str, hint: hints.DictType, usual: dict[Any, Any]) -> Any:
    def same(text: str) -> object:
        try:
            return _scalar(text, hint.key_type)
        except UnreadableValue:
            return text

    values = dict(usual)
    for name, value in reader.pairs(node, what, same):
        if (key := read_typed(reader, name, what, hint.key_type)) is not None:
            values[key] = read_typed(reader, value, name.text, hint.value_type, usual.get(key))
    return values


def _union(reader: Reader, node: Node, what: str, hint: hints.UnionType, usual: Any) -> Any:
    if hint.includes_none and isinstance(node, ScalarNode) and parse_values.is_nothing(node.text):
        return None
    *others, last = [member for member in hint.types if not isinstance(member, hints.NoneType)]
    for member in others:
        trial = Reader(reader.file)
        value = read_typed(trial, node, what, member, usual)
        if not trial.faults:
            return value
    return read_typed(reader, node, what, last, usual)


def _counted(reader: Reader, node: Node, what: str, fewest: int, most: int | None) -> list[Node]:
    items = reader.words(node)
    if len(items) < fewest or (most is not None and len(items) > most):
        wanted = (
            fewest if fewest == most else f"at least {fewest}" if len(items) < fewest else f"at most {most}"
        )
        reader.fault(node, f"{what}: the list needs {wanted} values, not {len(items)}")
    return items


def _scalar(text: str, hint: hints.Type) -> Any:
    match hint:
        case hints.Metadata():
            return _scalar(text, hint.type)
        case hints.BoolType():
            return parse_values.yes_or_no(text)
        case hints.IntType():
            # A roll needed may be written 4+.
            return _bounded(parse_values.whole_number(text.removesuffix("+"), -1000, 1000), text, hint)
        case hints.FloatType():
            value = parse_values.share(text) if hint.le == 1 else parse_values.coordinate(text)
            return _bounded(value, text, hint)
        case hints.EnumType():
            return parse_values.one_of("known here", hint.cls)(text)
        case hints.LiteralType():
            return parse_values.one_of("known here", hint.values)(text)
        case hints.StrType():
            return text
    raise TypeError(f"a rules file cannot hold a {hint}")


def _bounded(value: float, text: str, hint: hints.IntType | hints.FloatType) -> float:
    for bound, words, broken in (
        (hint.ge, "at least", operator.lt),
        (hint.gt, "more than", operator.le),
        (hint.le, "at most", operator.gt),
        (hint.lt, "less than", operator.ge),
    ):
        if bound is not None and broken(value, bound):
            raise UnreadableValue(f"{quoted(text)} must be {words} {bound:g}")
    return value
