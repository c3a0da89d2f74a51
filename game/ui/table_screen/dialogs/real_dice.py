"""Typing, or clicking, the faces of dice that were thrown on the desk."""

from collections.abc import Callable, Sequence
from functools import partial

from game.render.core import icons, theme
from game.rules.dice.chances import FACES
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_FIELD = "Faces"
_MOST_SHOWN = 42


class RealDiceDialog(Dialog):
    """This dialog asks for the faces of `count` dice, and passes them to `done`."""

    def __init__(
        self, window: Window, title: str, words: str, count: int, done: Callable[[Sequence[int]], object]
    ) -> None:
        super().__init__(window, title)
        self.words, self.count, self.done = words, count, done
        self.typed = ""

    def open(self) -> None:
        """Show the dialog, with the caret in its field."""
        self.window.push(self)
        self.window.focus(_FIELD)

    @property
    def faces(self) -> list[int]:
        """Return the faces that have been typed or clicked so far."""
        return [int(letter) for letter in self.typed if letter in "123456"]

    def _fault(self) -> str:
        if any(letter not in "123456 ,;+" for letter in self.typed):
            return "A die shows 1 to 6."
        dice = "1 die" if self.count == 1 else f"{self.count} dice"
        return "" if len(self.faces) == self.count else f"This roll takes {dice}, not {len(self.faces)}."

    def _add(self, face: int) -> None:
        self.typed = f"{self.typed} {face}".strip()

    def paint(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, self.words, 14, gap=10, most=4)
        shown = (self.faces + [0] * self.count)[: min(self.count, _MOST_SHOWN)]
        for first in range(0, len(shown), 14):
            row = box.cut_top(28, 6)
            for face in shown[first : first + 14]:
                pen.image(
                    row.cut_left(28, 6), icons.die(face, pen.dots(28), theme.DIE if face else theme.RAISED)
                )
        box.cut_top(4)
        row = box.cut_top(38, 6)
        for face in reversed(FACES):
            button = row.cut_right(34, 2)
            pen.button(button, f"Face {face}", partial(self._add, face), "quiet", shown="")
            pen.image(button, icons.die(face, pen.dots(24)))
        row.cut_right(6)
        hint = "Type the faces, or click them"
        pen.field(row, _FIELD, self.typed, partial(setattr, self, "typed"), live=True, hint=hint)
        fault = self._fault()
        pen.text(box.cut_top(20), fault if self.typed else "", 13, theme.WARNING)
        use = self.closing(Command("Use these dice", lambda: self.done(self.faces), off=fault))
        self.footer(pen, box, [Command("Cancel", self.cancel), use])
