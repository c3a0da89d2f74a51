"""The last picture of a window onto the table, kept so that little of it need be painted again."""

from collections.abc import Iterator

import pygame
from pygame import Rect, Surface

from game.render.core.camera import Pixel
from game.render.core.rects import merge_rects, parts_outside, scale_rect
from game.render.core.surfaces import opaque_surface, stretch_repeating_rows
from game.render.layer_stack import LayerStack

_COARSE_ROWS = 360
"""A coarse stretch works out about so many rows of a window, and so looks alike at every size."""


class FrameCache:
    """A FrameCache keeps the pixels last painted from a LayerStack. Its rectangles are in the lens's pixels.

    The surface wraps round at its edges, so sliding the window moves no pixels: what comes into sight
    is painted over what has left it.
    """

    def __init__(self, stage: LayerStack, window: Rect, surface: Surface | None = None) -> None:
        self.stage, self.window = stage, window
        self.surface = surface or opaque_surface(window.size)
        self._corner = window.topleft
        self._is_blank = True

    def repaint(self, stale: list[Rect], window: Rect) -> list[Rect]:
        """Moves to a window of the same size, paints what is new or stale, and returns where that was."""
        if self._is_blank:
            stale = [window]
        elif window != self.window:
            stale = stale + parts_outside(self.window, window)
        self.window, self._is_blank = window, False
        stale = merge_rects(stale, window)
        if stale == [window]:
            self._corner = window.topleft
        for rect in stale:
            for part, (x, y) in self._laps(rect):
                self.stage.paint(self.surface, part.move(-x, -y), (-x, -y))
        return stale

    def forget(self, window: Rect) -> None:
        """Notes that a window has been painted without it, so that the next `repaint` is of everything."""
        self.window, self._is_blank = window, True

    def show(self, surface: Surface, rects: list[Rect], origin: Pixel) -> None:
        """Copies parts of the picture to a surface on which the table's south-west corner is at `origin`."""
        laps = (lap for rect in rects for lap in self._laps(rect))
        surface.blits([(self.surface, part.move(origin), part.move(-x, -y)) for part, (x, y) in laps], False)

    def stretch(
        self, surface: Surface, rect: Rect, ratio: float, origin: Pixel, within: Rect, coarse: bool = False
    ) -> None:
        """Copies a part of the picture to a surface, `ratio` times as large."""
        self.repaint([], self.window)
        for part, (x, y) in self._laps(rect):
            image = self.surface.subsurface(part.move(-x, -y))
            blit_stretched(surface, image, scale_rect(part, ratio).move(origin), within, coarse)

    def _laps(self, rect: Rect) -> Iterator[tuple[Rect, Pixel]]:
        """Cuts a rectangle where the surface wraps. With each part comes where the surface then lies."""
        if not rect:
            return
        (left, top), (width, height) = self._corner, self.surface.size
        for y in range(rect.top - (rect.top - top) % height, rect.bottom, height):
            for x in range(rect.left - (rect.left - left) % width, rect.right, width):
                yield rect.clip(x, y, width, height), (x, y)


def blit_stretched(surface: Surface, image: Surface, place: Rect, within: Rect, coarse: bool = False) -> None:
    """Stretches an image over `place`, and draws only the part that falls `within` a rectangle.

    A `coarse` stretch shows each row several times, which at least halves the work.
    """
    seen = place.clip(within).clip(surface.get_rect())
    if not (seen and image.width and image.height):
        return
    across, down = image.width / place.width, image.height / place.height
    corner = round((seen.x - place.x) * across), round((seen.y - place.y) * down)
    part = Rect(corner, (max(1, round(seen.w * across)), max(1, round(seen.h * down))))
    source = image.subsurface(part.clamp(image.get_rect()))
    if (surface.get_masks(), surface.get_bytesize()) != (image.get_masks(), 4):
        surface.blit(pygame.transform.scale(source, seen.size), seen)
    elif coarse and seen.height > 1 and surface.get_parent() is None:
        times = max(2, surface.height // _COARSE_ROWS, min(6, seen.height // source.height))
        stretch_repeating_rows(source, surface, seen, min(times, seen.height))
    else:
        pygame.transform.scale(source, seen.size, surface.subsurface(seen))
