"""Sharing headed passages out among columns, by measuring their text about as a browser will."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.briefing.content import Passage
from game.export.briefing_text import Topics, lead_in
from game.render.core import text

LEADING = 1.25
_FINE = 4
"""Text is measured so many times too large, since fonts come only in whole sizes."""
_SLACK = 0.93
"""The reader's font may be a little wider than the game's, so a line is filled only so far."""


class Block(NamedTuple):
    """A Block is a passage that stays in one column, with the heading above it if it is a topic's first."""

    heading: str
    passage: Passage
    heading_lines: tuple[str, ...]
    lines: tuple[str, ...]

    def height(self, size: float) -> float:
        """Returns its height in type of this size, with the space round it."""
        lines = len(self.heading_lines) + len(self.lines)
        return size * (lines * LEADING + (1 if self.heading else 0.25))


def share_out(topics: Topics, size: float, width: float, depths: Sequence[float]) -> list[list[Block]] | None:
    """Fills columns of these depths in turn, in type of this size. Returns None if the text does not fit."""
    columns: list[list[Block]] = [[] for _ in depths]
    place = 0
    for block in _blocks(topics, size, width):
        while math.fsum(each.height(size) for each in (*columns[place], block)) > depths[place]:
            if (place := place + 1) == len(depths):
                return None
        columns[place].append(block)
    return columns


def _blocks(topics: Topics, size: float, width: float) -> Iterator[Block]:
    large, room = round(size * _FINE), round(width * _FINE * _SLACK)
    for name, passages in topics.items():
        for number, passage in enumerate(passages):
            heading = "" if number else name
            above = text.wrap(heading, large, room, True) if heading else ()
            lead = lead_in(passage)
            # The lead is bold, and its extra width is shared among the lines.
            extra = text.width(lead, large, True) - text.width(lead, large)
            share = extra // max(1, len(text.wrap(lead + passage.text, large, room)))
            yield Block(heading, passage, above, text.wrap(lead + passage.text, large, room - share))
