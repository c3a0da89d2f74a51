"""Lettering that is safe for anything a player may type. Sizes are in pixels.

Rendered surfaces are cached and shared: copy one before changing it.
"""

import math
import unicodedata
from functools import cache, lru_cache

import pygame

from game.render.core import theme
from game.render.core.fonts import font
from game.render.core.text_runs import runs
from game.render.core.theme import Colour

LONGEST_LINE = 400
"""A line is cut at this many characters. No window shows more, and SDL limits a surface's width."""
LONGEST_TEXT = 20_000
_CAPITALS = 0.714
"""Their height, as a share of the font's size."""


def clean(text: str, longest: int = LONGEST_LINE) -> str:
    """Returns text as one line that can be drawn: breaks become spaces, and what has no shape is left out."""
    if len(text) > longest:
        text = text[: longest - 1] + "…"
    if text.isprintable():
        return text
    return "".join(
        " " if letter.isspace() else letter
        for letter in text
        if letter.isspace() or unicodedata.category(letter)[0] != "C"
    )


@cache
def height(size: int) -> int:
    """Returns the height of one line in pixels."""
    return font(size).get_height()


def _fineness(size: int) -> int:
    """Small letters are drawn too large and shrunk, because SDL spaces them unevenly."""
    return 3 if size < 24 else 1


@lru_cache(maxsize=8192)
def _advance(part: str, script: str, size: int, bold: bool) -> int:
    """Before it is shrunk."""
    return font(size * _fineness(size), bold, script).size(part)[0]


@lru_cache(maxsize=64)
def _large(part: str, script: str, size: int, bold: bool) -> pygame.Surface:
    return font(size * _fineness(size), bold, script).render(part, True, "black")


@lru_cache(maxsize=4096)
def _shrunk(part: str, script: str, size: int, bold: bool, indent: int) -> pygame.Surface:
    """In black, set in by so many of the fine pixels."""
    fine, large = _fineness(size), _large(part, script, size, bold)
    box = math.ceil((indent + large.width) / fine), height(size)
    baseline = int((box[1] + _CAPITALS * size) / 2 + 0.2) * fine
    placed = pygame.Surface((box[0] * fine, box[1] * fine), pygame.SRCALPHA)
    top = baseline - font(size * fine, bold, script).get_ascent()
    placed.blit(large, (indent, top), special_flags=pygame.BLEND_RGBA_ADD)
    return pygame.transform.smoothscale(placed, box)


@lru_cache(maxsize=64)
def _set(text: str, size: int, bold: bool) -> tuple[list[tuple[str, str, int]], int]:
    """Each word with its script and where it begins, and where the last ends, in fine pixels."""
    words, x = [], 0
    for part, script in runs(clean(text)):
        advance = _advance(part, script, size, bold)
        if advance and part != " ":
            words.append((part, script, x))
        x += advance
    return words, x


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> int:
    """Returns the width of one line in pixels."""
    return math.ceil(_set(text, size, bold)[1] / _fineness(size))


@lru_cache(maxsize=768)
def render(text: str, size: int, colour: Colour = theme.TEXT, bold: bool = False) -> pygame.Surface:
    """Returns a picture of one line on a clear ground, with its capitals halfway up.

    SDL takes longer to set a line than to draw a whole frame, so lines are made of words that are kept.
    """
    fine, (placed, end) = _fineness(size), _set(text, size, bold)
    words = [(_shrunk(part, script, size, bold, x % fine), (x // fine, 0)) for part, script, x in placed]
    line = pygame.Surface((math.ceil(end / fine), height(size)), pygame.SRCALPHA)
    line.fill((*colour[:3], 0), special_flags=pygame.BLEND_RGBA_ADD)
    line.fblits(words, pygame.BLEND_RGBA_ADD)
    return line


def _letters_within(text: str, size: int, room: int, bold: bool, ending: str = "") -> int:
    """How many of the first letters fit, with `ending` after them."""
    low, high = 0, min(len(text), LONGEST_LINE - 1)
    while low < high:
        middle = (low + high + 1) // 2
        if width(text[:middle] + ending, size, bold) <= room:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=2048)
def fit(text: str, size: int, room: int, bold: bool = False) -> str:
    """Returns the text, cut short with an ellipsis if it is wider than `room`."""
    text = clean(text)
    if width(text, size, bold) <= room:
        return text
    if width("…", size, bold) > room:
        return ""
    return text[: _letters_within(text, size, room, bold, "…")].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrap(text: str, size: int, room: int, bold: bool = False, most: int | None = None) -> tuple[str, ...]:
    """Returns the text as lines no wider than `room`, keeping its own breaks.

    If there would be more than `most` lines, the last one kept ends in an ellipsis.
    """
    lines: list[str] = []
    for paragraph in text[:LONGEST_TEXT].splitlines() or [""]:
        rest = clean(paragraph, LONGEST_TEXT).rstrip()
        while most is None or len(lines) <= most:
            if len(rest) < LONGEST_LINE and width(rest, size, bold) <= room:
                lines.append(rest)
                break
            count = max(1, _letters_within(rest, size, room, bold))
            space = rest.rfind(" ", 0, count + 1)
            count = space if space > 0 else count
            lines.append(rest[:count].rstrip())
            rest = rest[count:].lstrip()
            if not rest:
                break
    if most is not None and len(lines) > most:
        lines[most - 1 :] = [fit(lines[most - 1] + "…", size, room, bold)]
    return tuple(lines)


def draw(
    surface: pygame.Surface,
    text: str,
    at: tuple[float, float],
    size: int,
    colour: Colour = theme.TEXT,
    bold: bool = False,
    anchor: str = "topleft",
    room: int | None = None,
) -> pygame.Rect:
    """Draws one line with its `anchor` (any point that a Rect names) at `at`, and returns where it lies."""
    line = render(text if room is None else fit(text, size, room, bold), size, colour, bold)
    rect = line.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(line, rect)
    return rect


def draw_wrapped(
    surface: pygame.Surface,
    text: str,
    at: tuple[int, int],
    size: int,
    room: int,
    colour: Colour = theme.TEXT,
    bold: bool = False,
    most: int | None = None,
) -> pygame.Rect:
    """Draws text wrapped to the width `room`, with its top left at `at`, and returns where it lies."""
    lines = wrap(text, size, room, bold, most)
    for number, line in enumerate(lines):
        surface.blit(render(line, size, colour, bold), (at[0], at[1] + number * height(size)))
    return pygame.Rect(at, (room, len(lines) * height(size)))
