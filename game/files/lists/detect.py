"""Tells a typed list, a text export or a sheet from every other file, above all from broken YAML."""

import re

from game.files.errors import FileError
from game.files.lists.lines import parse_line
from game.files.lists.sheet_columns import find_delimiter
from game.files.lists.words import slot_named
from game.files.text_encoding import decode

_LINES_SEARCHED = 300
_YAML = re.compile(
    r"""^(units|weapons|special[ _-]rules) ?:[ \t]*(\[|#|$)"""
    r"""|(?i:^(terrain|steps|forces|zones|battle|width|depth) ?:"""
    r"""|^[ \t]*- *["']?(name|slot|kind)["']? ?:|^[ \t]+(about|effects|like|also) ?:"""
    r"""|\{ *["']?\w[\w ]{0,20}["']? ?:|\A\s*special[ _-]rules ?:)""",
    re.M,
)
_KEY_AND_VALUE = re.compile(r"[\s-]*[a-z][\w -]*:")


def is_list(data: bytes) -> bool:
    """Says whether a file is an army list in plain text or a sheet, and not one of the program's own."""
    try:
        text = decode(data, "")
    except FileError:
        if data.startswith(b"PK"):
            return False
        # A list with a damaged character is still a list, and reading it will name the damage.
        text = data[:50_000].decode("latin-1").replace("\r", "").replace("\0", "")
    lines = [line[:500] for line in text.lstrip().split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]]
    if lines[0].startswith(("<", "{")) or _YAML.search("\n".join(lines)):
        return False
    if find_delimiter(lines):
        return True
    parsed = [parse_line(0, line) for line in lines if not line.lstrip().startswith("#")]
    has_heading = any(slot_named(line.name) for line in parsed)
    named = [line for line in parsed if line.name and not slot_named(line.name)]
    if has_heading:
        return any(not _KEY_AND_VALUE.match(line.typed) or line.points is not None for line in named)
    units = [line for line in named if not _KEY_AND_VALUE.match(line.typed)]
    priced = [line for line in units if line.points is not None]
    return (
        any(
            line.count or re.search(r"(?i)\d ?(pts?|points)\b|[(\[]\d|\s[-–—=] \d", line.typed)
            for line in priced
        )
        or len(priced) > max(1, len(named) / 2)
        or sum(bool(line.count) for line in units) > max(1, len(named) / 2)
    )
