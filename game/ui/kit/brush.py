"""Drawing on a panel in points: shapes, text, places to click, and scrolling."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Literal, TypeVar

import pygame

from game.render.core import icons, text, theme
from game.render.core.theme import Colour
from game.ui.kit.base_screen import BaseScreen
from game.ui.kit.box import Box
from game.ui.kit.commands import Run
from game.ui.kit.panel import Control, Panel, Point, Scroll

T = TypeVar("T")
Align = Literal["left", "centre", "right"]

SMALL, BODY, LARGE, TITLE = 13, 15, 17, 22
TALL = 100_000
"""The height of a box that is cut until its content ends."""
_BAR = 12


def to_pixels(box: pygame.Rect, scale: float) -> pygame.Rect:
    """Return a rectangle in points as one in pixels."""
    left, top = round(box.left * scale), round(box.top * scale)
    return pygame.Rect(left, top, round(box.right * scale) - left, round(box.bottom * scale) - top)


class Brush:
    """A Brush draws shapes and text on one panel, and records its controls.

    For drawing of your own, use `surface` with `px(box)` and `scale`.
    """

    def __init__(self, screen: BaseScreen, panel: Panel, surface: pygame.Surface) -> None:
        self.screen = screen
        self.panel = panel
        self.surface = surface
        self.scale = screen.window.scale
        self.input = screen.window.input
        self._origin = screen.window.px(panel.box).topleft if panel.floating else (0, 0)
        self._place = screen.panels.index(panel)
        self._pointer = self.input.pointer_on(panel)
        self._seen = panel.box.copy()
        self._scroll: Scroll | None = None
        self._whole_lines = False
        self._labels: Counter[str] = Counter()
        panel.controls, panel.scrolls, panel.texts = [], [], []

    def px(self, box: pygame.Rect) -> pygame.Rect:
        """Return a box in points as a rectangle of pixels on `surface`."""
        return to_pixels(box, self.scale).move(-self._origin[0], -self._origin[1])

    def dots(self, points: float) -> int:
        """Return a length in points as a whole number of pixels, at least one."""
        return max(1, round(points * self.scale))

    # Shapes

    def fill(self, box: Box, colour: Colour = theme.CARD, radius: int = 0) -> None:
        icons.draw_rounded_box(self.surface, self.px(box), colour, round(radius * self.scale))

    def outline(self, box: Box, colour: Colour = theme.LINE, radius: int = 8, line: float = 1) -> None:
        icons.draw_rounded_box(
            self.surface, self.px(box), colour, round(radius * self.scale), self.dots(line)
        )

    def card(self, box: Box, colour: Colour = theme.CARD, pad: int = 16) -> Box:
        """Draw a card, and return the room inside it."""
        self.fill(box, colour, 12)
        return box.inset(pad)

    def rule(self, box: Box, gap: int = 12) -> None:
        """Draw a line with a gap either side, cutting it off the top of the box."""
        self.fill(box.cut_top(2 * gap + 1).inset(0, gap), theme.LINE)

    def icon(self, box: Box, name: str, colour: Colour = theme.TEXT, size: int = 16) -> None:
        """Draw the icon of this name in the middle of the box."""
        self.image(box, icons.icon(name, self.dots(size), colour))

    def image(self, box: Box, picture: pygame.Surface) -> None:
        """Draw a picture in the middle of the box, pixel for pixel."""
        self.surface.blit(picture, picture.get_rect(center=self.px(box).center))

    def dice(self, box: Box, faces: Sequence[int], size: int = 26, gap: int = 5) -> None:
        """Draw a row of dice, cutting it off the right of the box."""
        for face in reversed(faces):
            self.image(box.cut_right(size, gap), icons.die(face, self.dots(size)))

    # Text

    def width(self, words: str, size: int = BODY, bold: bool = False) -> int:
        """Return the width of a line of text, in points."""
        return math.ceil(text.width(words, self.dots(size), bold) / self.scale) + 1

    def text(
        self,
        box: Box,
        words: str,
        size: int = BODY,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        align: Align = "left",
    ) -> int:
        """Draw one line of text halfway up the box, and return its width.

        A tooltip has whatever does not fit.
        """
        self.panel.texts.append(words)
        if self.would_slice(box):
            return min(box.width, self.width(words, size, bold))
        rect = self.px(box)
        anchor = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        if text.width(words, self.dots(size), bold) > rect.width:
            self.add(Control("", box, tip=words))
        at = getattr(rect, anchor)
        drawn = text.draw(self.surface, words, at, self.dots(size), colour, bold, anchor, rect.width)
        return math.ceil(drawn.width / self.scale)

    def lines(
        self, words: str, width: int, size: int = BODY, bold: bool = False, most: int | None = None
    ) -> tuple[str, ...]:
        """Return the words wrapped to a width, in at `most` so many lines."""
        return text.wrap(words, self.dots(size), math.floor(width * self.scale), bold, most)

    def height(
        self, words: str, width: int, size: int = BODY, bold: bool = False, most: int | None = None
    ) -> int:
        """Return the height of the paragraph that these words would make."""
        return len(self.lines(words, width, size, bold, most)) * round(size * 1.4)

    def paragraph(
        self,
        box: Box,
        words: str,
        size: int = BODY,
        colour: Colour = theme.MUTED,
        bold: bool = False,
        gap: int = 8,
        most: int | None = None,
        align: Align = "left",
    ) -> Box:
        """Draw wrapped text of at `most` so many lines, and return the box cut off the top for it."""
        self.panel.texts.append(words)
        lines = self.lines(words, box.width, size, bold, most)
        whole = box.cut_top(len(lines) * round(size * 1.4), gap)
        if len(lines) == most and lines[-1].endswith("…"):
            self.add(Control("", whole, tip=words))
        anchor = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        for line, row in zip(lines, whole.rows(len(lines), 0), strict=True):
            if row.colliderect(self._seen) and not self.would_slice(row):
                at = getattr(self.px(row), anchor)
                text.draw(self.surface, line, at, self.dots(size), colour, bold, anchor)
        return whole

    def heading(self, box: Box, words: str, note: str = "", colour: Colour = theme.MUTED) -> None:
        """Draw a small heading in capitals with a note on its right, cutting it off the top of the box."""
        row = box.cut_top(20, 6)
        if note:
            room = max(row.width // 2, row.width - self.width(words.upper(), SMALL, True) - 8)
            self.text(row.cut_right(min(room, self.width(note, SMALL)), 8), note, SMALL, theme.MUTED)
        self.text(row, words.upper(), SMALL, colour, bold=True)

    # Controls

    def add(self, control: Control) -> Control:
        """Record a control on the panel, and return it with `hovered` and `pressed` filled in."""
        control.id = (self._place, control.label, self._labels[control.label])
        self._labels[control.label] += 1
        control.box = control.box.copy()
        control.seen = control.box.clip(self._seen) or None
        control.scroll = self._scroll
        control.hovered = control.under(self._pointer)
        control.pressed = self.input.is_pressed(self.screen, control)
        self.panel.controls.append(control)
        return control

    def area(
        self,
        box: Box,
        label: str,
        run: Run | None = None,
        *,
        key: str = "",
        tip: str = "",
        off: str = "",
        double: Run | None = None,
        context: Run | None = None,
        drag: Callable[[Point], object] | None = None,
        hover: Callable[[bool], object] | None = None,
    ) -> Control:
        """Add a control that you draw yourself, by the result's `hovered` and `pressed`.

        `double` is for a double click and `context` for the right button. `drag` gets the pointer, in points,
        from the press on. `hover` is told when the pointer comes and goes.
        """
        return self.add(Control(label, box, run, key, tip, off, double, context, drag, hover))

    # Scrolling

    def would_slice(self, box: Box) -> bool:
        """Return whether a box runs over the top or bottom of a scrolling part that shows whole lines."""
        return self._whole_lines and (box.top < self._seen.top or box.bottom > self._seen.bottom)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Keep drawing and clicks inside a box for the length of the `with` block."""
        seen, clip = self._seen, self.surface.get_clip()
        self._seen = seen.clip(box)
        self.surface.set_clip(clip.clip(self.px(box)))
        try:
            yield
        finally:
            self._seen = seen
            self.surface.set_clip(clip)

    @contextmanager
    def scroll(self, box: Box, name: str, whole: bool = False) -> Iterator[Box]:
        """Give a tall box to cut from the top of, whose content scrolls inside `box`.

        With `whole`, a line of text that is only partly in sight is left out.
        """
        scroll = self.screen.scrolls.setdefault(name, Scroll())
        with self._scrolling(box, scroll, whole) as content:
            top = content.top
            yield content
        before = scroll.offset, bool(scroll.most)
        scroll.most = max(0, content.top - top - box.height)
        scroll.move_to(scroll.offset)
        if (scroll.offset, bool(scroll.most)) != before:
            self.panel.refresh()
        self._scroll_bar(scroll)

    def rows(
        self,
        box: Box,
        name: str,
        items: Sequence[T],
        height: int | Sequence[int],
        gap: int = 0,
        show: int | None = None,
        whole: bool = False,
    ) -> Iterator[tuple[T, Box]]:
        """Yield each item of a scrolling list that is in sight, with its box.

        `height` is that of every row, or of each. Whenever `show` changes, that row is brought into sight.
        With `whole`, the list scrolls row by row and leaves out a row that does not fit.
        """
        scroll = self.screen.scrolls.setdefault(name, Scroll())
        tops: Sequence[int]
        if isinstance(height, int):
            tops = range(0, (len(items) + 1) * (height + gap), height + gap)
        else:
            tops = list(accumulate((each + gap for each in height), initial=0))
        scroll.box, scroll.most = box.copy(), max(0, tops[-1] - gap - box.height)
        scroll.move_to(scroll.offset)
        if show != scroll.shown and show is not None and 0 <= show < len(items):
            scroll.reveal(Box(0, box.top + tops[show] - scroll.offset, 1, tops[show + 1] - tops[show] - gap))
        scroll.shown = show
        first = bisect_right(tops, scroll.offset) - 1
        if whole:
            first = max(0, min(bisect_left(tops, scroll.offset), len(items) - 1))
        top = box.top - (tops[first] if whole else scroll.offset)
        with self._scrolling(box, scroll, whole) as content:
            for n in range(first, len(items)):
                row = Box(box.x, top + tops[n], content.width, tops[n + 1] - tops[n] - gap)
                if row.top >= box.bottom or (n > first and self.would_slice(row)):
                    break
                yield items[n], row
        self._scroll_bar(scroll)

    @contextmanager
    def _scrolling(self, box: Box, scroll: Scroll, whole: bool) -> Iterator[Box]:
        scroll.box = box.copy()
        self.panel.scrolls.append(scroll)
        outer = self._scroll, self._whole_lines
        self._scroll, self._whole_lines = scroll, whole
        with self.clipped(box):
            yield Box(box.x, box.y - scroll.offset, box.width - (_BAR if scroll.most else 0), TALL)
        self._scroll, self._whole_lines = outer

    def _scroll_bar(self, scroll: Scroll) -> None:
        if not scroll.most:
            return
        track = scroll.box.copy().cut_right(_BAR)
        length = min(track.height, max(28, track.height**2 // (track.height + scroll.most)))
        travel = max(1, track.height - length)

        def drag(point: Point) -> None:
            scroll.move_to((point[1] - track.top - length / 2) / travel * scroll.most)

        bar = self.area(track, "Scroll", drag=drag)
        thumb = Box(track.right - 6, track.top + travel * scroll.offset // scroll.most, 6, length)
        self.fill(thumb, theme.MUTED if bar.hovered or bar.pressed else theme.LINE, 3)
