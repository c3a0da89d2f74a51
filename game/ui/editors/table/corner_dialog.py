"""The dialog in which a player marks the four corners of their table on a photograph of it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import pygame

from game.pictures import Picture
from game.render.core import theme
from game.render.core.line_art import CLEAR, Drawing, TiledDrawing
from game.render.core.stamps import blit_stamps
from game.render.table.mat import opaque_image, straightened
from game.table.mats import CORNER_NAMES, WHOLE_PICTURE, Corners, Photograph
from game.table.polygons import Point
from game.table.terrain import Table
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import ROW, Pen
from game.ui.kit.window import Window

if TYPE_CHECKING:
    from PIL.Image import Image

FIRST_CORNERS: Corners = ((0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85))
"""A new photograph's corners start well inside it, where they plainly ask to be dragged."""

_HANDLE = 30
_SIDE_WIDTH = 250
_NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_NUDGE = 0.002


class CornerDialog(Dialog):
    """This dialog shows a photograph with a ring to drag to each corner, beside the mat that they make."""

    def __init__(
        self, window: Window, photograph: Photograph, table: Table, done: Callable[[Photograph], object]
    ) -> None:
        super().__init__(window, "Drag the four rings to the corners of your table")
        self.photograph, self.table, self.done = photograph, table, done
        self.chosen = 0
        """The arrow keys move the corner of this number."""

    def commands(self) -> Sequence[Command]:
        nudges = [
            Command(f"Nudge {key}", partial(self._nudge, way), key, repeats=True)
            for key, way in _NUDGES.items()
        ]
        return [*super().commands(), *nudges]

    def layout(self, box: Box) -> list[Panel]:
        self.width = min(box.width - 60, 1500)
        return super().layout(box)

    def paint(self, pen: Pen, box: Box) -> None:
        body = box.cut_top(min(self.window.box.height - 190, 860))
        self._paint_result(pen, body.cut_right(_SIDE_WIDTH, 20))
        pen.fill(body, theme.BACKGROUND, 10)
        self._paint_photograph(pen, body.inset(_HANDLE // 2 + 4))
        use = self.closing(Command("Use as the mat", lambda: self.done(self.photograph)))
        self.footer(pen, box, [Command("Cancel", self.cancel), use])

    def _paint_photograph(self, pen: Pen, box: Box) -> None:
        frame = _fitted(opaque_image(self.photograph.picture).size, box)
        pen.image(frame, _surface(_shrunk(self.photograph.picture, pen.px(frame).size)))
        spots = [(frame.x + x * frame.width, frame.y + y * frame.height) for x, y in self.photograph.corners]
        left, top = pen.px(frame).topleft
        outline = [(x - frame.x, frame.y - y) for x, y in spots]
        art = Drawing()
        for colour, width in ((theme.INK, 3.5), (theme.WHITE, 1.5)):
            art.line(colour, outline, width, closed=True)
        for number, corner in enumerate(outline):
            art.disc(theme.INK, corner, _HANDLE / 2)
            art.disc(theme.ACCENT if number == self.chosen else theme.WHITE, corner, _HANDLE / 2 - 1.5)
            art.disc(theme.INK, corner, _HANDLE / 2 - 4.5)
            art.disc(CLEAR, corner, _HANDLE / 2 - 5.5)
            art.disc(theme.WHITE, corner, 1.5)
        blit_stamps(pen.surface, TiledDrawing(art, pen.scale).within(art.bounds(pen.scale)), (left, top))
        for number, (name, (x, y)) in enumerate(zip(CORNER_NAMES, spots, strict=True)):
            handle = Box(round(x) - _HANDLE // 2, round(y) - _HANDLE // 2, _HANDLE, _HANDLE)
            choose, drag = partial(setattr, self, "chosen", number), partial(self._drag, number, frame)
            pen.area(handle, f"{name.capitalize()} corner", choose, key=str(number + 1), drag=drag)
            tag = handle.centred(pen.width(name.capitalize(), SMALL) + 14, 20)
            tag = tag.move(0, 28 if y < frame.centery else -28).clamp(box.inflate(_HANDLE, _HANDLE))
            pen.fill(tag, theme.INK, 6)
            pen.text(tag, name.capitalize(), SMALL, align="centre")

    def _paint_result(self, pen: Pen, box: Box) -> None:
        table = self.table
        pen.heading(box, "The mat", f"{table.width:g}″ × {table.depth:g}″")
        frame = _fitted((table.width, table.depth), box.cut_top(170, 10))
        source = _shrunk(self.photograph.picture, (512, 512))
        pen.image(frame, _surface(straightened(source, self.photograph.corners, pen.px(frame).size)))
        turn = Command("Turn a quarter", self._turn, "r", "Use this if the mat lies the wrong way round")
        whole = Command("Use the whole picture", partial(self._put, WHOLE_PICTURE), "w")
        for command in (turn, whole):
            pen.command(box.cut_top(ROW, 6), command, "outline", size=14)
        box.cut_top(8)
        for words in (
            "The photograph may be taken from an angle. What lies between the rings is stretched to fit.",
            "For fine work, choose a ring with 1 to 4 and move it with the arrow keys.",
        ):
            pen.paragraph(box, words, 14)

    def _drag(self, number: int, frame: Box, point: Point) -> None:
        self.chosen = number
        self._move_chosen((point[0] - frame.x) / frame.width, (point[1] - frame.y) / frame.height)

    def _nudge(self, way: Point) -> None:
        x, y = self.photograph.corners[self.chosen]
        self._move_chosen(x + way[0] * _NUDGE, y + way[1] * _NUDGE)

    def _move_chosen(self, across: float, down: float) -> None:
        corners = list(self.photograph.corners)
        corners[self.chosen] = round(min(1.0, max(0.0, across)), 4), round(min(1.0, max(0.0, down)), 4)
        self._put((corners[0], corners[1], corners[2], corners[3]))

    def _turn(self) -> None:
        a, b, c, d = self.photograph.corners
        self._put((d, a, b, c))

    def _put(self, corners: Corners) -> None:
        # A ring stops where it would fold the table over.
        with suppress(ValueError):
            self.photograph = Photograph(self.photograph.picture, corners)


def _fitted(shape: tuple[float, float], box: Box) -> Box:
    """Returns the largest box of a shape that fits in the middle of another."""
    scale = min(box.width / shape[0], box.height / shape[1])
    return box.centred(max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale)))


@lru_cache(maxsize=4)
def _shrunk(picture: Picture, size: tuple[int, int]) -> "Image":
    return opaque_image(picture).resize(size, reducing_gap=2)


def _surface(image: "Image") -> pygame.Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")
