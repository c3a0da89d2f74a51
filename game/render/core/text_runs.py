"""Cutting a line into pieces that one font draws, in the order in which they stand from the left.

SDL shapes a word that reads from the right, but leaves the order of the words to its caller. Lines of
this program read from the left, so only a passage of Hebrew or Arabic inside one is turned round.
"""

import re
import unicodedata
from functools import lru_cache

from game.render.core.fonts import LATIN, RIGHT_TO_LEFT, has_glyph, script_of

Run = tuple[str, str]
"""Some text, and its script."""

_WORDS = re.compile("[^0-9 ]+|.")
_NUMBER = r"\d+(?:[.,:/]\d+)*%?"
_NUMBERS_AND_SIGNS = re.compile(f"{_NUMBER}|.")
_OPENING, _CLOSING = "([{«", ")]}»"
_MIRRORED = str.maketrans(_OPENING + _CLOSING + "<>", _CLOSING + _OPENING + "><")
_BEYOND_ASCII = re.compile("[^\x00-\x7f]")
_INVISIBLE = re.compile("[\ufe00-\ufe0f]")


def runs(text: str) -> list[Run]:
    """Returns a line's words, spaces and single digits from left to right, each with its script."""
    if text.isascii() or all(map(_is_plain, _BEYOND_ASCII.findall(text))):
        return [(part, LATIN) for part in _WORDS.findall(text)]
    text, found, at = _INVISIBLE.sub("", text), [], 0
    for start, end in _right_to_left_passages(text):
        found += _by_script(text[at:start]) + _turned_round(text[start:end])
        at = end
    return [
        (part, script)
        for run, script in found + _by_script(text[at:])
        for part in (_WORDS.findall(run) if script == LATIN else [run])
    ]


@lru_cache(maxsize=1024)
def _is_plain(letter: str) -> bool:
    """Such as an inch mark, which stands in a line just as an ASCII letter does."""
    reads_from_right = unicodedata.bidirectional(letter) in ("R", "AL")
    return script_of(letter) == LATIN and not (reads_from_right or _INVISIBLE.match(letter))


def _by_script(text: str) -> list[Run]:
    found: list[Run] = []
    for letter in text:
        # An accent is drawn with its letter, if that letter's font has it.
        joins = found and unicodedata.category(letter)[0] == "M" and has_glyph(found[-1][1], letter)
        script = found[-1][1] if joins else script_of(letter)
        if found and found[-1][1] == script:
            found[-1] = found[-1][0] + letter, script
        else:
            found.append((letter, script))
    return found


def _right_to_left_passages(text: str) -> list[tuple[int, int]]:
    """Each runs from a right-to-left letter to the last such letter, number or closing bracket of its own."""
    passages: list[tuple[int, int]] = []
    inside, brackets = False, 0
    for at, letter in enumerate(text):
        kind = unicodedata.bidirectional(letter)
        if not inside:
            if kind in ("R", "AL"):
                inside, brackets = True, 0
                passages.append((at, at + 1))
        elif kind == "L":
            inside = False
        elif letter in _OPENING:
            brackets += 1
        elif kind in ("R", "AL", "EN", "AN", "NSM") or (letter in _CLOSING and brackets):
            brackets -= letter in _CLOSING
            passages[-1] = passages[-1][0], at + 1
    return passages


def _turned_round(passage: str) -> list[Run]:
    """Numbers still read from the left, and brackets face the other way."""
    pieces: list[Run] = []
    for run, script in _by_script(passage):
        if script in RIGHT_TO_LEFT:
            # The Arabic font runs from the right, which would reverse a number in its own digits.
            for part in filter(None, re.split(r"(\d+)", run)):
                pieces.append((part[::-1] if part.isdecimal() else part, script))
        else:
            pieces += [(part.translate(_MIRRORED), script) for part in _NUMBERS_AND_SIGNS.findall(run)]
    return pieces[::-1]
