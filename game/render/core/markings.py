"""Small things that keep their size at any zoom: pills, captions, dashes, arrowheads and sparks."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.render.core import icons, text, theme
from game.render.core.camera import Lens, Pixel
from game.render.core.line_art import Drawing
from game.render.core.stamps import Stamp, faded, move_stamp, premultiplied
from game.render.core.theme import Colour
from game.table.polygons import Point, along, bearing, heading, turned

PILL_LETTERING = 12
_PILL: Colour = (20, 24, 26)
_WIDEST_PILL = 420


@lru_cache(maxsize=1024)
def pill(
    words: str, colour: Colour, ui: float, size: float = PILL_LETTERING, tint: Colour = _PILL
) -> Surface:
    """Returns a picture of words on a dark lozenge, wrapped if they are long."""
    lettering = max(6, round(size * ui))
    wrapped = text.wrap(words, lettering, round(_WIDEST_PILL * ui), True, 4)
    lines = [text.render(line, lettering, colour, True) for line in wrapped]
    pitch, pad = text.height(lettering), round(lettering * 0.14)
    box = max(line.width for line in lines) + round(lettering * 1.2), pitch * len(lines) + 2 * pad
    image = _lozenge(box, pitch // 2 + pad, tint).copy()
    for number, line in enumerate(lines):
        image.blit(line, ((image.width - line.width) // 2, pad + number * pitch))
    return image.premul_alpha()


@lru_cache(maxsize=256)
def _lozenge(size: tuple[int, int], radius: int, tint: Colour) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    icons.draw_rounded_box(image, image.get_rect(), theme.mix(_PILL, tint, 0.16), radius)
    return image


@lru_cache(maxsize=256)
def caption(words: str, colour: Colour, size: int) -> Surface:
    """Returns a picture of words with a dark rim, to lie straight on ground of any colour."""
    letters = premultiplied(text.render(words, size, colour, True))
    shadow = faded(premultiplied(text.render(words, size, theme.INK, True)), 0.45)
    image = Surface((letters.width + 2, letters.height + 2), pygame.SRCALPHA)
    rim = [(shadow, (x, y)) for x in range(3) for y in range(3)]
    image.fblits([*rim, (letters, (1, 1))], pygame.BLEND_PREMULTIPLIED)
    return image


@lru_cache(maxsize=1024)
def _dash(colour: Colour, angle: int, ui: float) -> Stamp:
    art = Drawing(angle)
    art.bar(colour, (-3.5, 0), (3.5, 0), 1.8)
    return art.stamp(ui)


@lru_cache(maxsize=512)
def _head(colour: Colour, angle: int, ui: float) -> Stamp:
    art = Drawing(angle)
    art.polygon(colour, [(0, 0), (-10, 5.5), (-10, -5.5)])
    return art.stamp(ui)


def arrowhead(start: Point, tip: Point, colour: Colour, lens: Lens) -> Stamp:
    """Returns the head of an arrow that runs from `start` to `tip`."""
    return move_stamp(_head(colour, round(bearing(heading(start, tip)) / 3) * 3, lens.ui), lens.at(tip))


def dashed_arrow(points: Sequence[Point], colour: Colour, lens: Lens) -> list[Stamp]:
    """Returns the stamps of a dashed arrow through some points of the table."""
    legs = [(start, end) for start, end in pairwise(points) if start != end]
    if not legs:
        return []
    stamps, pitch = [], lens.inches(13)
    lead = pitch * 0.3
    for number, (start, end) in enumerate(legs, 1):
        way, length = heading(start, end), math.dist(start, end)
        dash = _dash(colour, round(bearing(way) / 3) * 3 % 180, lens.ui)
        while lead < length - (pitch if number == len(legs) else 0):
            stamps.append(move_stamp(dash, lens.at(along(start, way, lead))))
            lead += pitch
        lead -= length
    return [*stamps, arrowhead(*legs[-1], colour, lens)]


@lru_cache(maxsize=512)
def leader_line(to: Pixel, colour: Colour, width: int) -> Stamp:
    """Returns a thin line with a shadow, from the origin to a pixel."""
    rect = Rect((0, 0), to)
    rect.normalize()
    rect.inflate_ip(2 * width + 4, 2 * width + 4)
    image = Surface(rect.size, pygame.SRCALPHA)
    for paint, drop in ((theme.INK, 1), (colour, 0)):
        x, y = drop - rect.x, drop - rect.y
        pygame.draw.aaline(image, paint, (x, y), (x + to[0], y + to[1]), width)
    return image.premul_alpha(), rect


def point_along_path(points: Sequence[Point], share: float) -> Point:
    """Returns the point that lies a share of the way along a path."""
    left = share * sum(math.dist(*leg) for leg in pairwise(points))
    for start, end in pairwise(points):
        length = math.dist(start, end)
        if left <= length:
            return along(start, heading(start, end), left)
        left -= length
    return points[-1]


@lru_cache(maxsize=64)
def dot(colour: Colour, radius: float) -> Stamp:
    """Returns a dot with a dark rim, centred on the origin. `radius` is in pixels."""
    art = Drawing()
    art.disc(theme.INK, (0, 0), radius + 1)
    art.disc(colour, (0, 0), radius)
    return art.stamp(1)


@lru_cache(maxsize=64)
def spark(radius: int) -> Stamp:
    """Returns the star that shows where two enemies touch, or where a shot lands."""
    art = Drawing()
    for colour, size in ((theme.INK, radius + 1.5), (theme.WARNING, radius)):
        art.polygon(colour, [turned((0, size * (0.5 if n % 2 else 1)), n * 30) for n in range(12)])
    art.disc(theme.WHITE, (0, 0), radius * 0.3)
    return art.stamp(1)
