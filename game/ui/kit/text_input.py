"""The line of text being typed: its caret, its selection and the clipboard."""

import contextlib
import copy
import re
import sys

import pygame

from game.render.core import text

FIELD_PAD = 10
_LONGEST = text.LONGEST_LINE
_NUMBER = re.compile(r"""\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:["″%°]|in|mm|pts?|points)?\s*""", re.IGNORECASE)

_MAC_KEYS = {
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+backspace",
    "alt+delete": "ctrl+delete",
    "ctrl+left": "home",
    "ctrl+right": "end",
}
"""On a Mac, Option moves by words, and Cmd to either end."""


def read_number(typed: str, low: float, high: float, whole: bool = True) -> float:
    """Return a typed number from `low` to `high`, or raise ValueError with a message for the player."""
    # A comma before exactly three digits separates thousands; any other is a decimal comma.
    match = _NUMBER.fullmatch(
        re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", typed).replace(",", ".").replace("−", "-")
    )
    number = float(match[1]) if match else None
    if number is None or not low <= number <= high or (whole and not number.is_integer()):
        raise ValueError(f"Type a {'whole ' * whole}number from {low:,.10g} to {high:,.10g}.")
    return int(number) if whole else number


class TextInput:
    """This class holds the text in the field that has the caret, and edits it."""

    def __init__(self, value: str) -> None:
        self.given = value
        """The field's value, to go back to."""
        self.text = text.clean(value)
        self.anchor, self.caret = 0, len(self.text)
        self.shift = 0
        """How many pixels have scrolled off to the left."""
        self.composing = ""
        """What an input method has typed so far of a word. It is shown, but is not yet part of the text."""

    def as_shown(self) -> "TextInput":
        """Return the line to draw, which has any unfinished word in place and marked as selected."""
        if not self.composing:
            return self
        shown = copy.copy(self)
        shown.insert(self.composing)
        shown.anchor = self.selection[0]
        return shown

    @property
    def changed(self) -> bool:
        """Return whether the text differs from the field's value."""
        return self.text != text.clean(self.given)

    @property
    def selection(self) -> tuple[int, int]:
        """Return where the selected text starts and ends."""
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def insert(self, typed: str) -> None:
        """Put typed text in place of the selection."""
        start, end = self.selection
        typed = text.clean(typed[:_LONGEST])[: _LONGEST - len(self.text) + end - start]
        self.text = self.text[:start] + typed + self.text[end:]
        self.anchor = self.caret = start + len(typed)
        self.composing = ""

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def point_at(self, x: float, size: int, extend: bool = False) -> None:
        """Put the caret `x` pixels from the field's left."""
        self.caret = min(
            range(len(self.text) + 1), key=lambda n: abs(text.width(self.text[:n], size) - self.shift - x)
        )
        if not extend:
            self.anchor = self.caret

    def keep_caret_within(self, room: int, size: int) -> None:
        """Scroll the text so that the caret is in sight in a field `room` pixels wide."""
        caret = text.width(self.text[: self.caret], size)
        most = max(0, text.width(self.text, size) - room)
        self.shift = min(max(self.shift, caret - room), caret, most)

    def press(self, name: str) -> bool:
        """Apply an editing key, and return whether the key was one."""
        extend = "shift+" in name
        name = name.replace("shift+", "")
        if sys.platform == "darwin":
            name = _MAC_KEYS.get(name, name)
        start, end = self.selection
        if name.removeprefix("ctrl+") in ("backspace", "delete"):
            if start == end:
                self.caret = self._moves()[name.replace("backspace", "left").replace("delete", "right")]
            self.insert("")
        elif name in self._moves():
            edge = {"left": start, "right": end}.get(name) if start != end and not extend else None
            self.caret = self._moves()[name] if edge is None else edge
            if not extend:
                self.anchor = self.caret
        elif name == "ctrl+a":
            self.select_all()
        elif name in ("ctrl+c", "ctrl+x", "ctrl+v"):
            with contextlib.suppress(pygame.error, UnicodeError):
                self._clipboard(name[-1])
        else:
            return False
        return True

    def _moves(self) -> dict[str, int]:
        words = [word.start() for word in re.finditer(r"\w+", self.text)]
        return {
            "left": max(0, self.caret - 1),
            "right": min(len(self.text), self.caret + 1),
            "ctrl+left": max((n for n in words if n < self.caret), default=0),
            "ctrl+right": min((n for n in words if n > self.caret), default=len(self.text)),
            "home": 0,
            "end": len(self.text),
        }

    def _clipboard(self, letter: str) -> None:
        start, end = self.selection
        if letter == "v":
            self.insert(pygame.scrap.get_text().strip("\r\n"))
        elif start != end:
            pygame.scrap.put_text(self.text[start:end])
            if letter == "x":
                self.insert("")
