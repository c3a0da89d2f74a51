"""Names that begin with one of YAML's signs, such as `'Ard Lads` or `[WIP] Levy`, typed without quotes.

Only a file that YAML refuses, or in which a quotation runs away, is mended. Any other means what YAML says.
"""

import re

_NAME_KEYS = ("name", "platoon", "title", "called", "chosen", "rest", "about")
_LONGEST_MENDED = 2_000_000

_BETWEEN = re.compile(r"(?:\s+|(?<!\S)#.*|(?:^---|^\.\.\.|[-:?])(?!\S)|^%.*|(?<=['\"]):)*+", re.M)
_QUOTED = re.compile(r"""'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+\"""", re.S)
_VALUE_ENDS = re.compile(r" *(?:$|[,:\]}])| +#", re.M)
_PROPERTY = re.compile(r"(?:&[\w-]+|!!(?:str|int|float|bool|map|seq|merge))(?!\S)", re.A)
_ALIAS = re.compile(r"\*([\w-]+)", re.A)
_BLOCK_TEXT = re.compile(r"[|>][-+\d]{0,2}(?: +#.*| *)$", re.M)
_INDENT = re.compile(r" *(?:- +)*")
# Text ends at a colon or a comment. Between brackets, a comma or a closing bracket ends it too.
_TEXT = re.compile(r".(?:(?!:\s|:$| #).)*", re.M)
_BRACKETED_TEXT = re.compile(r"(?:\[[^][,\n]*\]|\{[^{},\n]*\}|.)(?:(?!:\s| #(?! ?\d{1,2} *[,}]))[^][{},\n])*")
_KEY_LINE = re.compile(r"( *)(?:- +)*\{? *[a-z][\w -]{0,40}:(?!\S)", re.I)


def runs_away(quotation: str, before: str) -> bool:
    """Says whether a quotation has swallowed the keys or list items that follow the line it begins on.

    `before` is the start of that line. Text that is meant to run on is indented further, or is only prose.
    """
    indent = _INDENT.match(before)
    column = indent.end() if indent else 0
    key = before[column:].rpartition(",")[2].strip("{: ").lower()
    for line in quotation.split("\n")[1:]:
        if len(line) - len(line.lstrip(" ")) > column:
            continue
        # Prose may have a line such as `Note: …`, but a name does not.
        if _KEY_LINE.match(line) and (key == "name" or line.lstrip(" -{")[0].islower()):
            return True
        if "-" in before[:column] and not key and line.lstrip().startswith("- "):
            return True
    return False


def quote_names(text: str) -> str:
    """Returns YAML with quotes round each name that begins with a sign which cannot be meant as YAML's."""
    return _NameQuoter(text).mended() if len(text) <= _LONGEST_MENDED else text


class _NameQuoter:
    """Walks from value to value, stepping over comments, real quotations and blocks of text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.brackets = 0
        self.anchors: set[str] = set()
        self.key = ""
        """The value in hand belongs to this key."""

    def mended(self) -> str:
        text, pieces, copied, at = self.text, [], 0, 0
        while (between := _BETWEEN.match(text, at)) and (start := between.end()) < len(text):
            if "\n" in between[0]:
                self.key = ""
            if (end := self._end_of_yaml(start)) is not None:
                at = end
                continue
            words = (_BRACKETED_TEXT if self.brackets else _TEXT).match(text, start)
            assert words
            typed, at = words[0].rstrip(" "), words.end()
            if typed[0] == "'" or (self.key in _NAME_KEYS and (typed[0] in '"&*!@%`[{|>' or " #" in typed)):
                pieces += [text[copied:start], "'", typed.replace("'", "''"), "'"]
                copied = start + len(typed)
            self.key = typed.lower() if text.startswith(":", at) else ""
        return "".join(pieces) + text[copied:]

    def _end_of_yaml(self, start: int) -> int | None:
        """Returns where the piece of YAML's own notation at `start` ends, or None if text begins there."""
        text, sign = self.text, self.text[start]
        if (sign in "[{" and self.key not in _NAME_KEYS) or (sign in ",]}" and self.brackets):
            self.brackets += (sign in "[{") - (sign in "]}")
            self.key = ""
            return start + 1
        if found := _PROPERTY.match(text, start):
            self.anchors.add(found[0][1:])
            return found.end()
        if (found := _ALIAS.match(text, start)) and found[1] in self.anchors:
            return found.end() if _VALUE_ENDS.match(text, found.end()) else None
        if (found := _QUOTED.match(text, start)) and _VALUE_ENDS.match(text, found.end()):
            return None if "\n" in found[0] and runs_away(found[0], self._line_before(start)) else found.end()
        if found := _BLOCK_TEXT.match(text, start):
            before = self._line_before(start)
            column = len(before) - len(before.lstrip(" -") or before.lstrip(" "))
            block = re.compile(rf"(?:\n {{{column + 1}}}.*|\n *$)*", re.M).match(text, found.end())
            return block.end() if block else None
        return None

    def _line_before(self, at: int) -> str:
        return self.text[self.text.rfind("\n", 0, at) + 1 : at]
