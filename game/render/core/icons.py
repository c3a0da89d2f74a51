"""Small smooth shapes, drawn because the font has none: dice, ticks, arrows and the sides' marks.

Each is a square surface, `size` pixels across, cached and shared: copy one before changing it.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from game.render.core import theme
from game.render.core.surfaces import fill
from game.render.core.theme import Colour
from game.rules.model.sides import Side

_Path = Sequence[tuple[float, float]]
_FINE = 4
"""Shapes are drawn this many times too large, then shrunk."""


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> _Path:
    turns = [math.radians(start + (end - start) * step / 36) for step in range(37)]
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def _box(left: float, top: float, right: float, bottom: float) -> _Path:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


# On a grid of 24: the lines, then the filled shapes.
_SHAPES: dict[str, tuple[list[_Path], list[_Path]]] = {
    "tick": ([[(4, 13), (9.5, 18.5), (20, 6)]], []),
    "cross": ([[(6, 6), (18, 18)], [(18, 6), (6, 18)]], []),
    "plus": ([[(12, 5), (12, 19)], [(5, 12), (19, 12)]], []),
    "minus": ([[(5, 12), (19, 12)]], []),
    "left": ([[(15, 5), (8, 12), (15, 19)]], []),
    "right": ([[(9, 5), (16, 12), (9, 19)]], []),
    "up": ([[(5, 15), (12, 8), (19, 15)]], []),
    "down": ([[(5, 9), (12, 16), (19, 9)]], []),
    "arrow left": ([[(11, 5), (4, 12), (11, 19)], [(4, 12), (20, 12)]], []),
    "arrow right": ([[(13, 5), (20, 12), (13, 19)], [(4, 12), (20, 12)]], []),
    "arrow up": ([[(5, 11), (12, 4), (19, 11)], [(12, 4), (12, 20)]], []),
    "arrow down": ([[(5, 13), (12, 20), (19, 13)], [(12, 4), (12, 20)]], []),
    "swap": ([[(16, 3), (20, 7), (4, 7)], [(8, 21), (4, 17), (20, 17)]], []),
    "undo": ([[(8, 4), (3, 9), (8, 14)], [(3, 9), *_arc(15, 14.5, 5.5, -90, 90), (10, 20)]], []),
    "redo": ([[(16, 4), (21, 9), (16, 14)], [(21, 9), *_arc(9, 14.5, 5.5, 270, 90), (14, 20)]], []),
    "turn": ([_arc(12, 12, 8, 30, 320), [(20, 3), (20, 9), (14, 9)]], []),
    "menu": ([[(4, y), (20, y)] for y in (6, 12, 18)], []),
    "more": ([], [_arc(x, 12, 2) for x in (5, 12, 19)]),
    "play": ([], [[(6, 3), (21, 12), (6, 21)]]),
    "pause": ([], [_box(5, 4, 10, 20), _box(14, 4, 19, 20)]),
    "step back": ([], [_box(4, 4, 7, 20), [(20, 4), (8, 12), (20, 20)]]),
    "step on": ([], [_box(17, 4, 20, 20), [(4, 4), (16, 12), (4, 20)]]),
    "folder": ([], [[(2, 4), (9, 4), (11.5, 7), (22, 7), (22, 20), (2, 20)]]),
    "file": ([[(5, 3), (14, 3), (19, 8), (19, 21), (5, 21), (5, 3)], [(13, 3), (13, 9), (19, 9)]], []),
    "warning": ([[(12, 3), (22, 21), (2, 21), (12, 3)], [(12, 10), (12, 13.5)]], [_arc(12, 17.3, 1.3)]),
    "info": ([_arc(12, 12, 10), [(12, 12), (12, 17)]], [_arc(12, 7.5, 1.5)]),
    "lock": ([[(8, 11), *_arc(12, 7.5, 4, 180, 360), (16, 11)]], [_box(4.5, 11, 19.5, 22)]),
    "pencil": ([[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19), (4, 20)]], []),
    "dot": ([], [_arc(12, 12, 6)]),
    "disc": ([], [_arc(12, 12, 11.8)]),
    "triangle": ([], [[(12, 1), (23, 21), (1, 21)]]),
    "ring": ([_arc(12, 12, 8.5), _arc(12, 12, 10)], []),
}  # fmt: skip
NAMES = tuple(_SHAPES)

_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def _canvas(size: int, colour: Colour) -> pygame.Surface:
    # Clear pixels take the shape's colour, or shrinking would leave a dark fringe.
    canvas = pygame.Surface((max(1, size) * _FINE,) * 2, pygame.SRCALPHA)
    canvas.fill((*colour, 0))
    return canvas


def _shrunk(canvas: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale(canvas, (canvas.width // _FINE,) * 2)


def draw_stroke(canvas: pygame.Surface, colour: Colour, points: list[pygame.Vector2], radius: float) -> None:
    """Draws a thick line with round joins and ends."""
    for start, end in pairwise(points):
        if start != end:
            aside = (end - start).normalize().rotate(90) * radius
            pygame.draw.polygon(canvas, colour, [start + aside, end + aside, end - aside, start - aside])
    for point in points:
        pygame.draw.circle(canvas, colour, point, radius)


@lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour = theme.TEXT) -> pygame.Surface:
    """Returns the icon with this name, which is one of NAMES."""
    canvas = _canvas(size, colour)
    unit = canvas.width / 24
    lines, fills = _SHAPES[name]
    for line in lines:
        draw_stroke(canvas, colour, [pygame.Vector2(point) * unit for point in line], 1.3 * unit)
    for shape in fills:
        pygame.draw.polygon(canvas, colour, [pygame.Vector2(point) * unit for point in shape])
    return _shrunk(canvas)


def side_mark(side: Side, size: int, colour: Colour) -> pygame.Surface:
    """Returns the attacker's triangle or the defender's ring."""
    return icon("triangle" if side is Side.ATTACKER else "ring", size, colour)


@lru_cache(maxsize=128)
def side_badge(side: Side, size: int, colour: Colour, ink: Colour = theme.INK) -> pygame.Surface:
    """Returns a side's mark on a disc of its colour."""
    canvas = _canvas(size, colour)
    middle = canvas.width / 2
    pygame.draw.circle(canvas, colour, (middle, middle), middle)
    if side is Side.ATTACKER:
        corners = [pygame.Vector2(0, -0.6 * middle).rotate(turn) for turn in (0, 120, 240)]
        pygame.draw.polygon(canvas, ink, [(middle + x, middle + y) for x, y in corners])
    else:
        pygame.draw.circle(canvas, ink, (middle, middle), middle * 0.52, max(1, round(middle * 0.19)))
    return _shrunk(canvas)


@lru_cache(maxsize=256)
def die(face: int, size: int, colour: Colour = theme.DIE, pips: Colour = theme.INK) -> pygame.Surface:
    """Returns a picture of a D6 that shows `face`, or is blank for a number outside 1 to 6."""
    canvas = _canvas(size, colour)
    side = canvas.width
    pygame.draw.rect(canvas, colour, canvas.get_rect(), border_radius=round(side * 0.2))
    for x, y in _PIPS.get(face, ()):
        pygame.draw.circle(canvas, pips, (side * (0.5 + x * 0.25), side * (0.5 + y * 0.25)), side * 0.095)
    return _shrunk(canvas)


def draw(
    surface: pygame.Surface, name: str, centre: tuple[float, float], size: int, colour: Colour = theme.TEXT
) -> pygame.Rect:
    """Draws the named icon centred on a pixel, and returns where it lies."""
    shape = icon(name, size, colour)
    return surface.blit(shape, shape.get_rect(center=(round(centre[0]), round(centre[1]))))


@lru_cache(maxsize=256)
def _corners(radius: int, colour: Colour, line: int) -> pygame.Surface:
    canvas = _canvas(2 * radius, colour)
    pygame.draw.circle(canvas, colour, (radius * _FINE,) * 2, radius * _FINE, line * _FINE)
    return _shrunk(canvas)


def draw_rounded_box(
    surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int, line: int = 0
) -> None:
    """Draws a box with smooth corners: filled, or as an outline `line` pixels thick."""
    if rect.width <= 0 or rect.height <= 0:
        return
    if not (radius or line):
        fill(surface, colour, rect)
        return
    r = max(0, min(radius, rect.width // 2, rect.height // 2))
    x, y, width, height = rect
    if line:
        strips = [(x + r, top, width - 2 * r, line) for top in (y, rect.bottom - line)]
        strips += [(left, y + r, line, height - 2 * r) for left in (x, rect.right - line)]
    else:
        strips = [(x + r, top, width - 2 * r, r) for top in (y, rect.bottom - r)]
        strips.append((x, y + r, width, height - 2 * r))
    for strip in strips:
        fill(surface, colour, pygame.Rect(strip))
    if r:
        disc = _corners(r, colour, line)
        for across in (0, 1):
            for down in (0, 1):
                at = (x + across * (width - r), y + down * (height - r))
                surface.blit(disc, at, (across * r, down * r, r, r))
