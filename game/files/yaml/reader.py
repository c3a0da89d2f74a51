"""Taking values from a YAML tree, and collecting every fault on the way."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeGuard, TypeVar

from game.files.disk import MB
from game.files.errors import Fault, FileError
from game.files.picture_files import MOST_BYTES_TOGETHER, read_named_picture
from game.files.yaml.parse_values import (
    UnreadableValue,
    closest_match,
    did_you_mean,
    is_nothing,
    one_of,
    printable,
    quoted,
    word_key,
)
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode
from game.pictures import Picture

T = TypeVar("T")
D = TypeVar("D")

MOST_FAULTS = 100
MOST_WARNINGS = 500
LONGEST_NAME = 200


def is_blank(node: Node) -> bool:
    """Says whether a node is YAML's null: nothing, `~` or `null`, without quotes."""
    return isinstance(node, ScalarNode) and node.plain and node.text in ("", "~", "null", "Null", "NULL")


def is_given(node: Node | None) -> TypeGuard[Node]:
    """Says whether a node is there and is not blank."""
    return node is not None and not is_blank(node)


class AllowedKeys:
    """The keys that one kind of mapping may have. `also` gives other spellings of them."""

    def __init__(self, *names: str, also: Mapping[str, str] | None = None) -> None:
        self.names = names
        self.also = dict(also or {})
        self._by_word = {word_key(other): name for other, name in self.also.items()}
        self._by_word |= {word_key(name): name for name in names}

    def __add__(self, other: "AllowedKeys") -> "AllowedKeys":
        return AllowedKeys(*dict.fromkeys(self.names + other.names), also=self.also | other.also)

    def find(self, text: str) -> str | None:
        """Returns the proper name of the key that a text spells, or None."""
        return self._by_word.get(word_key(text))


class Reader:
    """Takes values from one file's tree, and collects its faults and warnings.

    After a fault, reading goes on with a stand-in value. `finish` then refuses the file.
    """

    def __init__(self, file: str) -> None:
        self.file = file
        self.faults: list[Fault] = []
        self._warnings: dict[tuple[int, str], None] = {}
        self._pictures: dict[str, Picture] = {}

    @property
    def warnings(self) -> list[str]:
        """Returns the warnings so far, in the order of their lines."""
        listed = [f"line {line}: {text}" for line, text in sorted(self._warnings, key=lambda pair: pair[0])]
        return [*listed, "there may be more warnings than these"] if self.has_warned_enough else listed

    def fault(self, node: Node, cause: str) -> None:
        """Records a fault at a node's line. It raises FileError once there are MOST_FAULTS."""
        fault = Fault(self.file, node.line, printable(cause))
        if fault not in self.faults:
            self.faults.append(fault)
        if len(self.faults) >= MOST_FAULTS:
            last = Fault(self.file, None, f"stopped reading after {MOST_FAULTS} faults")
            raise FileError([*self._in_order(), last])

    def warn(self, node: Node, text: str) -> None:
        """Records a warning at a node's line, which does not stop the file from being used."""
        if not self.has_warned_enough:
            self._warnings[node.line, text] = None

    @property
    def has_warned_enough(self) -> bool:
        """Says whether the limit of warnings is reached, so that more would be dropped."""
        return len(self._warnings) >= MOST_WARNINGS

    def finish(self) -> None:
        """Raises FileError with every fault that was recorded, if there was any."""
        if self.faults:
            raise FileError(self._in_order())

    def _in_order(self) -> list[Fault]:
        return sorted(self.faults, key=lambda fault: fault.line or 0)

    def value(self, node: Node, what: str, read: Callable[[str], T], fallback: D) -> T | D:
        """Returns what `read` makes of a node's text, or records a fault and returns `fallback`."""
        if not isinstance(node, ScalarNode):
            self.fault(node, f"{what}: expected one value, not {_shape(node)}")
            return fallback
        if len(node.text) > LONGEST_NAME:
            self.fault(node, f"{what}: {quoted(node.text)} is far too long")
            return fallback
        try:
            return read(node.text)
        except UnreadableValue as error:
            self.fault(node, f"{what}: {error}")
            return fallback

    def text(self, node: Node, what: str, longest: int | None = None) -> str:
        """Returns a node's text as it was typed, even `No`, `010` or `Squad #2`."""
        if not isinstance(node, ScalarNode):
            advice = "put quotes round text that holds a colon or begins with a bracket"
            self.fault(node, f"{what}: expected text, not {_shape(node)}; {advice}")
            return what
        text = (node.text + node.hashed).strip() if re.match(r" #\d", node.hashed) else node.text
        if longest is not None and len(text) > longest:
            self.fault(node, f"{what}: {quoted(text)} is longer than the limit of {longest} characters")
        return text[:longest]

    def picture(self, node: Node, what: str) -> Picture | None:
        """Returns the picture at the path that a node gives, or records a fault and returns None."""
        name = self.text(node, what)
        if isinstance(node, ScalarNode) and name not in self._pictures:
            try:
                self._pictures[name] = read_named_picture(name, self.file)
            except FileError as error:
                self.fault(node, f"{what}: “{name[-LONGEST_NAME:]}”: {error.faults[0].cause}")
            if sum(len(picture.data) for picture in set(self._pictures.values())) > MOST_BYTES_TOGETHER:
                limit = f"the limit of {MOST_BYTES_TOGETHER // MB} MB"
                self.fault(node, f"{what}: “{name[-LONGEST_NAME:]}” takes this file's pictures past {limit}")
                self.finish()
        return self._pictures.get(name)

    def items(self, node: Node | None) -> list[Node]:
        """Returns a list's items. One thing alone is a list of one."""
        if not is_given(node):
            return []
        listed = node.items if isinstance(node, ListNode) else [node]
        return [item for item in listed if not isinstance(item, ScalarNode) or item.text or not item.plain]

    def words(self, node: Node | None) -> list[Node]:
        """Returns a list's items, and takes `a, b` without its brackets for a list too."""
        if isinstance(node, ScalarNode) and node.plain and "," in node.text:
            return [ScalarNode(node.line, part.strip()) for part in node.text.split(",") if part.strip()]
        return self.items(node)

    def pairs(
        self, node: Node | None, what: str, same: Callable[[str], object] = word_key
    ) -> list[tuple[ScalarNode, Node]]:
        """Returns a mapping's entries, with those that it merges.

        Two keys are one if `same` gives the same for them, and a repeated key is a fault.
        """
        if not is_given(node):
            return []
        if not isinstance(node, MappingNode):
            self.fault(node, f"{what} should be `key: value` pairs, not {_shape(node)}")
            return []
        own: dict[object, tuple[ScalarNode, Node]] = {}
        merged: dict[object, tuple[ScalarNode, Node]] = {}
        for key, value in node.pairs:
            if key.text == "<<" and key.plain:
                for source in self.items(value):
                    for pair in self.pairs(source, "what << merges", same):
                        merged.setdefault(same(pair[0].text), pair)
            elif (known := same(key.text)) in own:
                self.fault(
                    key, f"{quoted(key.text)} is repeated; it is first given on line {own[known][0].line}"
                )
            else:
                own[known] = key, value
        return list((merged | own).values())

    def fields(self, node: Node, what: str, keys: AllowedKeys) -> "Fields":
        """Reads a mapping whose keys are known, and records a fault for each that is not among `keys`."""
        pairs = self.pairs(node, what, lambda text: keys.find(text) or word_key(text))
        named = [(keys.find(key.text), key, value) for key, value in pairs]
        given = {name: value for name, _, value in named if name}
        for key, value in ((key, value) for name, key, value in named if not name):
            meant = closest_match(key.text, keys.names)
            advice = did_you_mean(key.text, keys.names)
            if meant:
                # Read under its likely key, so that one slip is one fault.
                given.setdefault(meant, value)
            elif is_blank(value):
                advice = "; if it belongs to the text before a comma, put quotes round that text"
            self.fault(key, f"{what} has no key {quoted(key.text)}{advice}")
        return Fields(self, node, what, given)


class Fields:
    """The values of one mapping, by their keys' proper names."""

    def __init__(self, reader: Reader, node: Node, what: str, given: dict[str, Node]) -> None:
        self.reader, self.node, self.what, self.given = reader, node, what, given

    def __contains__(self, key: str) -> bool:
        return is_given(self.given.get(key))

    def has_some(self, key: str) -> bool:
        """Says whether a key is given, and not as `none` or `-`."""
        node = self.at(key)
        return key in self and not (isinstance(node, ScalarNode) and node.plain and is_nothing(node.text))

    def at(self, key: str) -> Node:
        """Returns a key's node, or else the mapping's own, so that a fault always has a line."""
        return self.given.get(key, self.node)

    def fault(self, key: str, cause: str) -> None:
        """Records a fault at a key's line, or at the mapping's if the key is missing."""
        self.reader.fault(self.at(key), cause)

    def require(self, key: str) -> bool:
        """Says whether a key is given, and records a fault if it is not."""
        # What is no mapping at all has had its fault already.
        if key not in self and (isinstance(self.node, MappingNode) or is_blank(self.node)):
            self.fault(key, f"{self.what} needs {quoted(key)}")
        return key in self

    def refuse(self, keys: Iterable[str], why: str) -> None:
        """Records a fault for each of these keys that is given."""
        for key in keys:
            if key in self:
                self.fault(key, f"{key}: {why}")

    def get(self, key: str, read: Callable[[str], T], default: D) -> T | D:
        """Returns what `read` makes of an optional key, or `default` if it is missing or faulty."""
        return self.reader.value(self.given[key], key, read, default) if key in self else default

    def need(self, key: str, read: Callable[[str], T], fallback: D) -> T | D:
        """Returns what `read` makes of a required key, or records a fault and returns `fallback`."""
        return self.get(key, read, fallback) if self.require(key) else fallback

    def choice(self, key: str, default: str, *others: str) -> Any:
        """Reads an optional key whose value is one of a few words, of which the first is the default."""
        return self.get(key, one_of("a choice here", (default, *others)), default)

    def text(self, key: str, default: str = "", longest: int | None = None) -> str:
        """Returns a key's text as it was typed, or `default` if there is none."""
        node = self.given.get(key)
        if node is None:
            return default
        text = self.reader.text(node, key, longest)
        return default if isinstance(node, ScalarNode) and node.plain and not text else text

    def prose(self, key: str) -> str:
        """Returns a key's text of any length, which is empty if the key is missing or null."""
        return self.text(key) if key in self else ""

    def picture(self, key: str) -> Picture | None:
        """Returns the picture that a key names by a path from the file's folder, or None if there is none."""
        return self.reader.picture(self.at(key), key) if self.has_some(key) else None

    def name(self, key: str = "name", default: str | None = None) -> str:
        """Returns a key's short text, which must be given unless it has a default."""
        name = self.text(key, default or "", LONGEST_NAME)
        if isinstance(node := self.given.get(key), ScalarNode) and (node.hashed or node.unused_anchor):
            name = self._whole_name(key, node) or name
        if default is None and not name and key not in self:
            self.require(key)
        return name

    def _whole_name(self, key: str, node: ScalarNode) -> str:
        """Returns a name such as `Levy # 2` or `&Co Levy` with the part that YAML takes for its own.

        What may as well be a real comment or anchor is left out, with a warning.
        """
        # Whoever means an anchor writes it small, and a comment that is only a number is rare.
        is_word = not node.text or not node.unused_anchor.islower()
        is_part = (not node.text and node.hashed[2:3].isupper()) or re.fullmatch(
            r" #\d.*| # \d\d?", node.hashed
        )
        name = (node.unused_anchor * is_word + node.text + node.hashed * bool(is_part)).strip()
        typed = (node.unused_anchor + node.text + node.hashed).strip()
        if name != typed:
            advice = "put quotes round the whole if it is all the name"
            self.reader.warn(node, f"{key}: {quoted(typed)} is read as {quoted(name)}; {advice}")
        return self.reader.text(ScalarNode(node.line, name), key, LONGEST_NAME)

    def section(self, key: str, keys: AllowedKeys) -> "Fields":
        """Returns the mapping under a key, which is empty if the key is not given."""
        return self.reader.fields(self.given.get(key, MappingNode(self.node.line, [])), key, keys)

    def items(self, key: str) -> list[Node]:
        """Returns the items of the list under a key, as `Reader.items` does."""
        return self.reader.items(self.given.get(key))

    def words(self, key: str) -> list[Node]:
        """Returns the items of the list under a key, as `Reader.words` does."""
        return self.reader.words(self.given.get(key))

    def pairs(self, key: str, same: Callable[[str], object] = word_key) -> list[tuple[ScalarNode, Node]]:
        """Returns the entries of the mapping under a key, as `Reader.pairs` does."""
        return self.reader.pairs(self.given.get(key), key, same)


def _shape(node: Node) -> str:
    if isinstance(node, ScalarNode):
        spaced = "; put a space after each colon" if re.search(r"\w:\S", node.text) else ""
        return quoted(node.text) + spaced
    return "a list" if isinstance(node, ListNode) else "`key: value` pairs"
