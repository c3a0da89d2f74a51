"""YAML as a tree that knows its lines, and whose scalars stay text for a reader to interpret."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import yaml

from game.files.errors import FileError
from game.files.text_encoding import decode
from game.files.yaml.parse_values import quoted
from game.files.yaml.typed_names import quote_names, runs_away

DEEPEST = 50
MOST_ALIASED = 100_000
MOST_NODES = 300_000
LONGEST_TEXT = 20_000


@dataclass(slots=True)
class ScalarNode:
    """One YAML value, kept as text, with the line that it is on."""

    line: int
    text: str
    plain: bool = True
    """It was typed without quotes."""
    hashed: str = ""
    """This is any `#4682b4`, `#2` or `# 2` straight after it: a comment to YAML, but maybe not to the player.
    """
    glued: bool = False
    """Only one character, such as a comma, parts it from the scalar before."""
    unused_anchor: str = ""
    """This is any `&Co ` before it that no alias refers to: an anchor to YAML, but maybe part of a name."""


@dataclass(slots=True)
class ListNode:
    """A YAML list, with the line that it begins on."""

    line: int
    items: list["Node"]


@dataclass(slots=True)
class MappingNode:
    """A YAML mapping, with its repeated keys and `<<` merges still in place."""

    line: int
    pairs: list[tuple[ScalarNode, "Node"]]


Node = ScalarNode | ListNode | MappingNode

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
ODD_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"

# What people type and mean, but YAML refuses. Tried only on a file that it has refused.
_KEY = r"^( *(?:- +)?[A-Za-z][\w -]{0,40}"
_REPAIRS = (
    (re.compile(r"^```\w* *$", re.M), ""),
    (re.compile(r"^( *)[–—•] ", re.M), r"\1- "),
    (re.compile(_KEY + r"):(?=[^\s/])", re.M), r"\1: "),
    (re.compile(_KEY + r": +)-(?= *(?:#.*)?$)", re.M), r"\1'-'"),
    (re.compile(r"(\w: +)-(?= *[,}])"), r"\1'-'"),
)
_HASHED = re.compile(r" +#(?:\w.*?| \d+)(?= +#|$)")
_HASHED_ALONE = re.compile(r" +#\w.*?(?= +#|$)")
_TOO_DEEP = f"nesting is deeper than the limit of {DEEPEST} levels"
_ADVICE = {
    "mapping values are not allowed": "a colon is out of place: check the indentation, "
    "or put quotes round text that holds a colon",
    "could not find expected ':'": "this line needs a colon after its key, or a dash to begin a list item",
    "expected ',' or ']'": "a [ on this line is not closed, or a comma is missing",
    "expected ',' or '}'": "a { on this line is not closed, or a comma is missing",
    "unexpected end of stream": "a quotation mark on this line is not closed",
    "expected key": "this line is not indented like its neighbours, or has text after a quote or bracket",
    "expected '-' indicator": "this line is not indented like the other items of its list",
    "sequence entries are not allowed": "a list must begin on a line of its own, or be written in [ ]",
    "escape": "a backslash between double quotes must be doubled",
    "cannot start any token": "text that begins with @, % or ` needs quotes round it",
    "alphabetic or numeric": "text that begins with * or & needs quotes round it",
    "nesting depth": _TOO_DEEP,
    "node content": "a value is missing, or a bracket is not closed",
}


def parse(data: bytes, file: str) -> Node:
    """Returns the tree of a YAML file, mending common slips of typing. Raises FileError."""
    text = decode(data, file)
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    try:
        return _Builder(text, file).build()
    except (yaml.YAMLError, _MaybeAName):
        for mistake, meant in _REPAIRS:
            text = mistake.sub(meant, text)
        # Where tabs and spaces both indent, a tab's width would be a guess.
        if not re.search(r"^ +[^\s#]", text, re.M):
            text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)
    try:
        return _Builder(quote_names(text), file).build()
    except yaml.YAMLError as error:
        raise _explained(error, text, file) from error


def count_nodes(node: Node) -> int:
    """Counts a tree's nodes, with every alias expanded. Long text, or `a, b, c`, counts as several."""
    if isinstance(node, ScalarNode):
        return 1 + len(node.text) // 100 + node.text.count(",")
    children = node.items if isinstance(node, ListNode) else [half for pair in node.pairs for half in pair]
    return 1 + sum(map(count_nodes, children))


def _explained(error: yaml.YAMLError, text: str, file: str) -> FileError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return FileError.of(file, "this is not readable YAML")
    problem, lines = error.problem or "", text.rstrip().split("\n")
    # What is never closed is best shown where it opens.
    unclosed = any(sign in problem for sign in ("expected ','", "expected ':'", "end of stream"))
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    row = min(mark.line, len(lines) - 1)
    if re.match(r"[ -]*\t", lines[row]):
        return FileError.of(file, "this line is indented with a tab; use spaces", row + 1)
    advice = next((advice for sign, advice in _ADVICE.items() if sign in problem), None)
    return FileError.of(file, advice or f"this is not readable YAML: {problem}", row + 1)


class _MaybeAName(FileError):
    """A refusal of something that may be a name which only lacks its quotes."""


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end is still to come."""

    start: Any
    size_before: int
    children: list[Node] = field(default_factory=list)
    height: int = 1


class _Builder:
    """Builds from the parser's events, so that the limits hold before anything is expanded."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.lines = re.split("[\n\x85\u2028\u2029]", text)
        self.open = [_Open(None, 0)]
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.unused_anchors: dict[str, list[ScalarNode]] = {}
        self.typed = self.aliased = self.size = 0
        self.last_end: tuple[int, int] | None = None

    def build(self) -> Node:
        for event in yaml.parse(self.text, _LOADER):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.ScalarEvent):
                scalar = self.scalar(event, line)
                self.count(event, line, size := count_nodes(scalar))
                self.add(scalar, event.anchor, size, 0)
                if event.anchor and scalar.plain:
                    self.unused_anchors.setdefault(event.anchor, []).append(scalar)
            elif isinstance(event, yaml.CollectionStartEvent):
                self.count(event, line)
                self.check_depth(1, line)
                self.open.append(_Open(event, self.size))
            elif isinstance(event, yaml.CollectionEndEvent):
                self.close(self.open.pop())
            elif isinstance(event, yaml.AliasEvent):
                self.alias(event.anchor or "", line)
        for anchor, scalars in self.unused_anchors.items():
            for scalar in scalars:
                scalar.unused_anchor = f"&{anchor} "
        documents = [node for node in self.open[0].children if not isinstance(node, ScalarNode) or node.text]
        if not documents:
            raise FileError.of(self.file, "the file is empty")
        if len(documents) > 1:
            raise self.refusal(documents[1].line, "a second document begins here; remove the --- before it")
        return documents[0]

    def refusal(self, line: int, cause: str) -> FileError:
        return FileError.of(self.file, cause, line)

    def count(self, event: Any, line: int, size: int = 1) -> None:
        self.typed += size
        if self.typed > MOST_NODES:
            raise self.refusal(line, f"the file holds more than the limit of {MOST_NODES:,} values")
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|bool|map|seq|merge)", event.tag):
            cause = "YAML tags are not used; put quotes round text that begins with !"
            raise _MaybeAName.of(self.file, cause, line)

    def check_depth(self, height: int, line: int) -> None:
        if len(self.open) - 1 + height > DEEPEST:
            raise self.refusal(line, _TOO_DEEP)

    def scalar(self, event: Any, line: int) -> ScalarNode:
        start, end = event.start_mark, event.end_mark
        if event.style in ("'", '"') and end.line > start.line:
            first, *rest = self.lines[start.line : end.line + 1]
            if runs_away("\n".join(["", *rest]), first[: start.column]):
                cause = f"a quotation mark on this line is not closed until line {end.line + 1}"
                raise _MaybeAName.of(self.file, cause, line)
        if len(event.value) > LONGEST_TEXT:
            raise self.refusal(line, f"a value is longer than the limit of {LONGEST_TEXT:,} characters")
        if event.style:
            return ScalarNode(line, event.value.strip() if event.style in "|>" else event.value, plain=False)
        glued, self.last_end = self.last_end == (start.line, start.column - 1), (end.line, end.column)
        after = self.lines[end.line][end.column : end.column + 80] if end.line < len(self.lines) else ""
        hashed = (_HASHED if event.value else _HASHED_ALONE).match(after.rstrip()) if "#" in after else None
        return ScalarNode(
            line, unicodedata.normalize("NFC", event.value), True, hashed[0] if hashed else "", glued
        )

    def add(self, node: Node, anchor: str | None, size: int, height: int) -> None:
        parent = self.open[-1]
        parent.children.append(node)
        parent.height = max(parent.height, height + 1)
        self.size += size
        if anchor:
            self.anchors[anchor] = node, size, height

    def alias(self, name: str, line: int) -> None:
        if name not in self.anchors:
            cause = f"the alias {quoted('*' + name)} has no finished &anchor before it"
            raise _MaybeAName.of(self.file, cause, line)
        self.unused_anchors.pop(name, None)
        node, size, height = self.anchors[name]
        self.aliased += size
        if self.aliased + self.typed > MOST_ALIASED:
            raise self.refusal(line, f"aliases expand past the limit of {MOST_ALIASED:,} nodes")
        self.check_depth(height, line)
        self.add(node, None, size, height)

    def close(self, ended: _Open) -> None:
        line = ended.start.start_mark.line + 1
        node: Node = ListNode(line, ended.children)
        if isinstance(ended.start, yaml.MappingStartEvent):
            node = MappingNode(line, self.pairs(ended.children, bool(ended.start.flow_style)))
        size, self.size = self.size - ended.size_before + 1, ended.size_before
        self.add(node, ended.start.anchor, size, ended.height)

    def pairs(self, children: list[Node], braced: bool) -> list[tuple[ScalarNode, Node]]:
        pairs: list[tuple[ScalarNode, Node]] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, ScalarNode):
                raise self.refusal(key.line, "a key must be a word, not something in [ ] or { }")
            bare = braced and key.plain and isinstance(value, ScalarNode) and value.plain and not value.text
            before = pairs[-1][1] if pairs else None
            if bare and isinstance(before, ScalarNode) and self.split_by_comma(before, key):
                pairs[-1] = pairs[-1][0], ScalarNode(before.line, f"{before.text},{key.text}")
            elif bare and ":" in key.text:
                name, _, text = key.text.partition(":")
                pairs.append((ScalarNode(key.line, name), ScalarNode(key.line, text)))
            else:
                pairs.append((key, value))
        return pairs

    @staticmethod
    def split_by_comma(before: ScalarNode, key: ScalarNode) -> bool:
        """Whether these are the halves of a number, as in `{points: 1,500}`."""
        digits = before.text[-1:].isdigit() and key.text[:1].isdigit()
        return key.glued and digits and before.plain and len(before.text) < 40
