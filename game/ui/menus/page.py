"""What the menu screens share."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from game.render.core import icons, theme
from game.rules.model.sides import Side
from game.ui.kit.box import Box
from game.ui.kit.brush import TITLE
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window
from game.ui.menus.thumbnails import Thumbnails

T = TypeVar("T")

WIDEST = 1600
"""On a wider window, the content keeps to the middle."""


class MenuPage(Screen):
    """This page gives a menu screen its title bar and thumbnails. It closes when a game is opened from it."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.pictures = Thumbnails()

    def layout(self, box: Box) -> list[Panel]:
        return [Panel(box, self.paint, lambda: self.pictures.made, theme.BACKGROUND)]

    def update(self, seconds: float) -> bool:
        return self.pictures.update()

    def title_bar(self, pen: Pen, box: Box, title: str, note: str, commands: Sequence[Command] = ()) -> None:
        """Paint the title, Back, Help and any other commands, cutting them off the top of the box."""
        bar = box.cut_top(56)
        pen.fill(bar, theme.PANEL)
        pen.fill(box.cut_top(1), theme.RAISED)
        row = bar.inset(16, 11)
        pen.button(row.cut_left(88, 18), "Back", self.window.back, icon="left", key="escape")
        pen.buttons(row, [*commands, Command("Help", self.window.show_help, "f1 ?")])
        row.cut_left(pen.text(row, title, TITLE, bold=True), 14)
        pen.text(row.move(0, 2), note, 14, theme.MUTED)


def card_grid(
    pen: Pen, box: Box, items: Sequence[T], narrowest: int, height: int, picture: float = 0
) -> Iterator[tuple[T, Box]]:
    """Yield each item that is in sight with the box of its card, in a grid that scrolls.

    A card is `height` high, below a picture whose height is `picture` times its width.
    """
    box = box.inset(20).centred(min(box.width - 40, WIDEST))
    across = max(1, box.width // narrowest)
    height += round(picture * (box.width // across - 16))
    rows = [items[start : start + across] for start in range(0, len(items), across)]
    for row, strip in pen.rows(box, "cards", rows, height, 16):
        yield from zip(row, strip.columns(across, 16), strict=False)


def paint_side_label(pen: Pen, row: Box, side: Side, words: str, colour: theme.Colour | None = None) -> None:
    """Paint words after a side's mark. With a colour, they are a heading."""
    pen.image(row.cut_left(12, 8), icons.side_mark(side, pen.dots(12), colour or theme.SIDES[side]))
    pen.text(row, words, 14, colour or theme.TEXT, bold=colour is not None)


def date_text(written: datetime, now: datetime | None = None) -> str:
    """Return when a file was written, such as `Today, 14:05`."""
    days = ((now or datetime.now()).date() - written.date()).days
    day = {0: "Today", 1: "Yesterday"}.get(days, f"{written.day} {written:%b %Y}")
    return f"{day}, {written:%H:%M}"
