"""Opaque surfaces that are quick to copy from, and quick fills.

SDL writes past the processor's cache when it fills, and when it copies rows that start on multiples of
16 bytes. That is twice as slow for a window, and twenty times for a strip as narrow as a ruler.
"""

from functools import cache

import pygame
from pygame import Rect, Surface

from game.render.core import theme
from game.render.core.theme import Colour

_SHEET = 512


def opaque_surface(size: tuple[int, int]) -> Surface:
    """Returns a black surface that is quick to copy from, as its rows are an odd number of pixels apart."""
    return Surface((size[0] | 1, size[1]), depth=32).subsurface((0, 0), size)


def fill(surface: Surface, colour: Colour, rect: Rect) -> None:
    """Fills a rectangle with a colour, faster than `Surface.fill` does.

    Two blended fills stay in the cache, and take a quarter of the time of one plain one.
    """
    # Surface.fill moves a rectangle that starts off the surface, where it should cut it.
    if rect := surface.get_clip().clip(rect):
        if rect.width < 16 or rect.height < 3:
            surface.fill(colour, rect)
        else:
            surface.fill((0, 0, 0, 0), rect, pygame.BLEND_RGBA_MIN)
            surface.fill(colour, rect, pygame.BLEND_RGBA_MAX)


def stretch_repeating_rows(source: Surface, surface: Surface, rect: Rect, times: int) -> None:
    """Stretches a picture over a rectangle quickly, by showing each row that it works out several `times`.

    The two surfaces must be of one format, and `surface` must not be a part of another.
    """
    (count, spare), pitch = divmod(rect.height, times), surface.get_pitch() // 4
    # Seen with rows so many times as long, a surface has the rows that are to be alike side by side.
    folded = _raw(surface, rect.top, (times * pitch, count))
    whole, (x, y) = source.get_abs_parent(), source.get_abs_offset()
    rows = _raw(whole, y, (whole.get_pitch() // 4, source.height)).subsurface((x, 0), source.size)
    pygame.transform.scale(rows, (rect.width, count), folded.subsurface(rect.left, 0, rect.width, count))
    for copy in range(times - 1):
        folded.subsurface(rect.left + copy * pitch, 0, pitch + rect.width, count).scroll(pitch, 0)
    for row in range(rect.bottom - spare, rect.bottom):
        surface.subsurface(rect.left, row - 1, rect.width, 2).scroll(0, 1)


def _raw(surface: Surface, top: int, size: tuple[int, int]) -> Surface:
    """Returns a surface of another shape that shares the pixels from one row down."""
    start = top * surface.get_pitch()
    pixels = memoryview(surface.get_buffer())  # type: ignore[arg-type, unused-ignore]
    return pygame.image.frombuffer(pixels[start : start + 4 * size[0] * size[1]], size, "RGBX")


@cache
def _background() -> Surface:
    sheet = opaque_surface((_SHEET, _SHEET))
    sheet.fill(theme.BACKGROUND)
    return sheet


def fill_background(surface: Surface, rect: Rect) -> None:
    """Fills a rectangle with the background."""
    for y in range(rect.top, rect.bottom, _SHEET):
        for x in range(rect.left, rect.right, _SHEET):
            surface.blit(_background(), (x, y), (0, 0, rect.right - x, rect.bottom - y))
