"""Importing lists as people keep them: typed text, the army builders' text exports, and sheets.

`detect` tells a list from other files. `typed_text` or `sheets` reads it into an `outline`, `prices` and
`guesses` settle what it leaves open, and `army_tree` gives it the shape of an army file.
"""

import re
import unicodedata
from pathlib import Path

from game.files.errors import FileError
from game.files.lists.army_tree import army_tree
from game.files.lists.detect import is_list
from game.files.lists.guesses import fill_gaps
from game.files.lists.outline import Outline
from game.files.lists.prices import settle_prices
from game.files.lists.sheet_columns import find_delimiter
from game.files.lists.sheets import read_sheet
from game.files.lists.typed_text import read_typed_text
from game.files.text_encoding import decode
from game.files.yaml.reader import Reader
from game.files.yaml.tree import Node

__all__ = ["is_list", "list_tree"]

MOST_LINES = 10_000
LONGEST_LINE = 2_000


def list_tree(data: bytes, reader: Reader) -> Node:
    """Returns a list as the tree of an army file, and tells `reader` what was guessed. Raises FileError."""
    text = unicodedata.normalize("NFC", decode(data, reader.file))
    # A chat program puts a code fence round a list, and that is not its title.
    text = re.sub(r"(?m)^```\w* *$", "", text)
    lines = [line.rstrip() for line in text.rstrip().split("\n", MOST_LINES)]
    if len(lines) > MOST_LINES:
        raise FileError.of(reader.file, f"the list is longer than the limit of {MOST_LINES:,} lines")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            cause = f"this line is longer than the limit of {LONGEST_LINE:,} characters"
            raise FileError.of(reader.file, cause, number)
    outline = Outline(reader)
    if delimiter := find_delimiter(lines):
        read_sheet(lines, delimiter, outline)
    else:
        read_typed_text(lines, outline)
    if not outline.units:
        raise FileError.of(reader.file, "no unit was found; give each a line, such as “10 Wardens - 130 pts”")
    outline.name = outline.name or Path(reader.file).stem
    settle_prices(outline)
    fill_gaps(outline)
    return army_tree(outline)
