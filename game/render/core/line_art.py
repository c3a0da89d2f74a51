"""Line art in inches, which becomes smooth stamps at any scale."""

import math
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Rect, Surface

from game.render.core.rects import tiles_in
from game.render.core.stamps import Stamp
from game.render.core.theme import Colour
from game.table.polygons import Point, along, heading

if TYPE_CHECKING:
    from PIL.Image import Image

Paint = Colour | tuple[int, int, int, int]
CLEAR: Paint = (0, 0, 0, 0)

_SCRATCH = 512
_MANY_CORNERS = 24

_Shape = tuple[pygame.Color, Sequence[Point], float]
"""A polygon, or a disc if it has one point and a radius."""


class _Coat:
    def __init__(self, inside: Sequence[Point] | None) -> None:
        self.inside = inside
        self.shapes: list[_Shape] = []
        self.boxes: list[FRect] = []
        self.widest = 0.0
        """The radius of its largest disc."""
        self.image: tuple[Image, Sequence[Point]] | None = None


class Drawing:
    """A Drawing collects shapes, in coats, and turns them into stamps at any scale.

    Within a coat each shape replaces what is under it, so overlaps do not darken and CLEAR rubs out. Each
    coat is blended over those before it. Every point given is first turned by `facing`.
    """

    def __init__(self, facing: float = 0.0) -> None:
        self._coats = [_Coat(None)]
        self.face(facing)

    def face(self, facing: float) -> None:
        """Turns the shapes that follow."""
        self._cos, self._sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))

    def coat(self, inside: Sequence[Point] | None = None) -> None:
        """Begins a new coat, cut to an outline if one is given."""
        self._coats.append(_Coat(inside and self._placed(inside)))

    def image(self, image: "Image", corners: Sequence[Point], inside: Sequence[Point]) -> None:
        """Adds an image with premultiplied alpha, as a coat of its own that is cut to an outline.

        `corners` are the places of its top left, top right and bottom left, which make a right angle.
        """
        self.coat(inside)
        self.polygon(CLEAR, inside)
        self._coats[-1].image = image, self._placed(corners)
        self.coat()

    def polygon(self, paint: Paint, points: Sequence[Point]) -> None:
        """Adds a filled polygon."""
        self._add(paint, points, 0.0)

    def disc(self, paint: Paint, centre: Point, radius: float) -> None:
        """Adds a filled circle."""
        if radius > 0:
            self._add(paint, [centre], radius)

    def box(self, paint: Paint, west: float, south: float, east: float, north: float) -> None:
        """Adds a filled rectangle."""
        self.polygon(paint, [(west, south), (east, south), (east, north), (west, north)])

    def oval(self, paint: Paint, centre: Point, length: float, width: float) -> None:
        """Adds a filled ellipse, with its `length` along x."""
        turns = [step * math.tau / 24 for step in range(24)]
        x, y = centre
        self.polygon(paint, [(x + length / 2 * math.cos(t), y + width / 2 * math.sin(t)) for t in turns])

    def bar(self, paint: Paint, start: Point, end: Point, width: float) -> None:
        """Adds a straight line with square ends."""
        dx, dy = heading(start, end)
        ends = ((start, 1), (end, 1), (end, -1), (start, -1))
        self.polygon(paint, [along(point, (-dy, dx), side * width / 2) for point, side in ends])

    def line(self, paint: Paint, points: Sequence[Point], width: float, closed: bool = False) -> None:
        """Adds a line through some points, with round ends and corners."""
        for start, end in pairwise([*points, points[0]] if closed else points):
            self.bar(paint, start, end, width)
        for point in points:
            self.disc(paint, point, width / 2)

    def dashes(self, paint: Paint, points: Sequence[Point], width: float, dash: float, gap: float) -> None:
        """Adds a dashed line through some points."""
        lead = 0.0
        for start, end in pairwise(points):
            length, way = math.dist(start, end), heading(start, end)
            while lead < length:
                if lead + dash > 0:
                    near, far = max(0.0, lead), min(length, lead + dash)
                    self.bar(paint, along(start, way, near), along(start, way, far), width)
                if lead + dash > length:
                    break
                lead += dash + gap
            lead -= length

    def grown(self, paint: Paint, outline: Sequence[Point], by: float) -> None:
        """Fills an outline and all the ground within `by` of it."""
        self.polygon(paint, outline)
        if by > 0:
            self.line(paint, outline, 2 * by, closed=True)

    def bounds(self, scale: float) -> Rect:
        """Returns the pixels that the drawing covers, counted from its own origin."""
        boxes = [box for coat in self._coats for box in ([_box(coat.inside)] if coat.inside else coat.boxes)]
        return _pixels_under(boxes, scale)

    def stamp(self, scale: float) -> Stamp:
        """Returns the whole of a small drawing as one stamp."""
        rect = self.bounds(scale)
        # Rows of eight pixels are blitted twice as fast, so the image has clear pixels past its rectangle.
        padded = Rect(rect.topleft, (rect.width + -rect.width % 8, rect.height))
        drawn = self.part(scale, padded, 4 if rect.width * rect.height < 3600 else 2)
        return drawn[0] if drawn else Surface((0, 0)), rect

    def inked_part(self, scale: float, rect: Rect) -> Stamp | None:
        """Returns `part` without its clear margins, which would only take up time and memory."""
        window = FRect(*(edge / scale for edge in rect.inflate(2, 2)))
        boxes = []
        for coat in self._coats:
            for place in window.collidelistall(coat.boxes):
                points = coat.shapes[place][1]
                box = _box(_near(points, window)) if len(points) > _MANY_CORNERS else coat.boxes[place]
                if box.colliderect(window):
                    boxes.append(box)
        inked = _pixels_under(boxes, scale).clip(rect)
        return self.part(scale, inked) if inked else None

    def part(self, scale: float, rect: Rect, fine: int = 2) -> Stamp | None:
        """Returns a stamp of what lies in a rectangle of pixels, or None if nothing does.

        It is drawn `fine` times too large, and shrunk.
        """
        window = FRect(*(edge / scale for edge in rect.inflate(2, 2)))
        size, zoom, left, top = (rect.w * fine, rect.h * fine), scale * fine, rect.x * fine, rect.y * fine
        canvas = None

        def pixels(points: Sequence[Point]) -> list[tuple[int, int]]:
            points = _near(points, window) if len(points) > _MANY_CORNERS else points
            return [(math.floor(x * zoom) - left, math.floor(y * zoom) - top) for x, y in points]

        for coat in self._coats:
            shapes = [coat.shapes[i] for i in window.collidelistall(coat.boxes)]
            flood, shapes = _flooded(shapes, window) if coat.widest > window.width else (None, shapes)
            if flood is not None and not shapes and len(self._coats) == 1:
                return _plain(tuple(flood), rect.size), rect
            if flood is None and not shapes:
                continue
            wet = _scratch.clear("first coat" if canvas is None else "later coat", size)
            if flood is not None:
                wet.fill(flood, special_flags=pygame.BLEND_RGBA_MAX)
            for colour, points, radius in shapes:
                if radius:
                    x, y = points[0]
                    centre = round(x * zoom) - left, round(y * zoom) - top
                    pygame.draw.circle(wet, colour, centre, round(radius * zoom))
                else:
                    pygame.draw.polygon(wet, colour, pixels(points))
            if coat.image:
                image, corners = coat.image
                wet = _laid(image, [complex(x * zoom - left, y * zoom - top) for x, y in corners], size)
            if coat.inside:
                stencil = _scratch.clear("stencil", size)
                pygame.draw.polygon(stencil, "white", pixels(coat.inside))
                wet.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
            if canvas is None:
                canvas = wet
            else:
                canvas.blit(wet, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
        return None if canvas is None else (pygame.transform.smoothscale(canvas, rect.size), rect)

    def _placed(self, points: Sequence[Point]) -> tuple[Point, ...]:
        """Turned, and with y running down as pixels do. The garbage collector need not visit a tuple."""
        cos, sin = self._cos, self._sin
        return tuple([(x * cos - y * sin, -x * sin - y * cos) for x, y in points])

    def _add(self, paint: Paint, points: Sequence[Point], radius: float) -> None:
        placed, coat = self._placed(points), self._coats[-1]
        coat.shapes.append((pygame.Color(paint).premul_alpha(), placed, radius))
        coat.boxes.append(_box(placed, radius + 1e-3))
        coat.widest = max(coat.widest, radius)


class _Scratch(threading.local):
    """Surfaces to draw on and use again. New memory for each tile would cost as much as drawing it."""

    def __init__(self) -> None:
        self._surfaces: dict[str, Surface] = {}

    def clear(self, use: str, size: tuple[int, int]) -> Surface:
        if max(size) > _SCRATCH or size[0] * size[1] < _SCRATCH**2 // 16:
            return Surface(size, pygame.SRCALPHA)
        if use not in self._surfaces:
            self._surfaces[use] = Surface((_SCRATCH, _SCRATCH), pygame.SRCALPHA)
        surface = self._surfaces[use].subsurface((0, 0), size)
        surface.fill(CLEAR, special_flags=pygame.BLEND_RGBA_MIN)
        return surface


_scratch = _Scratch()


def _near(outline: Sequence[Point], window: FRect) -> list[Point]:
    """Returns an outline that encloses the same part of a window, with fewer corners beyond its sides.

    pygame fills a polygon by testing each of its sides against each of its rows, in sight or not.
    """
    left, top, right, bottom = window.left, window.top, window.right, window.bottom
    beyond = [(x < left) + 2 * (x > right) + 4 * (y < top) + 8 * (y > bottom) for x, y in outline]
    kept, last = [outline[0]], beyond[0]
    for point, here, following in zip(outline[1:], beyond[1:], [*beyond[2:], beyond[0]], strict=True):
        if not last & here & following:
            kept.append(point)
            last = here
    return kept if len(kept) > 2 else [outline[0]] * 3


def _pixels_under(boxes: list[FRect], scale: float) -> Rect:
    if not boxes:
        return Rect()
    whole = boxes[0].unionall(boxes)
    left, top = math.floor(whole.left * scale) - 1, math.floor(whole.top * scale) - 1
    return Rect(left, top, math.ceil(whole.width * scale) + 3, math.ceil(whole.height * scale) + 3)


def _laid(image: "Image", corners: list[complex], size: tuple[int, int]) -> Surface:
    """Returns a surface on which an image lies with three of its corners at these pixels."""
    from PIL.Image import Resampling, Transform

    origin, right, down = corners
    terms = list[float]()
    for axis in (image.width / (right - origin), image.height / (down - origin)):
        terms += [axis.real, -axis.imag, -(origin * axis).real]
    wet = Surface(size, pygame.SRCALPHA)
    laid = image.transform(size, Transform.AFFINE, terms, Resampling.BILINEAR)
    wet.blit(pygame.image.frombytes(laid.tobytes(), size, "RGBA"), special_flags=pygame.BLEND_RGBA_ADD)
    return wet


def _flooded(shapes: list[_Shape], window: FRect) -> tuple[pygame.Color | None, list[_Shape]]:
    """The colour of the last disc that covers a window, if any does, and the shapes that show over that.

    A squad's range is a vast disc for each model, and most tiles are wholly inside one or outside all.
    """
    centre, reach = window.center, math.hypot(*window.size) / 2
    flood, showing = None, list[_Shape]()
    for shape in shapes:
        colour, points, radius = shape
        inside = radius - math.dist(points[0], centre) if radius else 0.0
        if inside >= reach:
            flood, showing = colour, []
        elif inside > -reach and (showing or flood is None or colour != flood):
            showing.append(shape)
    return flood, showing


@lru_cache(maxsize=64)
def _plain(colour: tuple[int, ...], size: tuple[int, int]) -> Surface:
    tile = Surface(size, pygame.SRCALPHA)
    tile.fill(colour)
    return tile


def _box(points: Sequence[Point], margin: float = 0.0) -> FRect:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    return FRect(left, top, max(xs) + margin - left, max(ys) + margin - top)


class TiledDrawing:
    """A TiledDrawing is a sheet for a drawing of any size. Only the tiles that come into sight are made."""

    _TILE = 96
    _MOST_TILES = 1200

    def __init__(self, drawing: Drawing, scale: float) -> None:
        self.bounds = drawing.bounds(scale)
        self._drawing, self._scale = drawing, scale
        self._tiles: dict[tuple[int, int], Stamp | None] = {}

    def within(self, rect: Rect) -> list[Stamp]:
        if len(self._tiles) > self._MOST_TILES:
            self._tiles.clear()
        corners = tiles_in(rect.clip(self.bounds), self._TILE)
        for corner in corners:
            if corner not in self._tiles:
                tile = Rect(corner, (self._TILE, self._TILE)).clip(self.bounds)
                self._tiles[corner] = self._drawing.part(self._scale, tile)
        return [stamp for corner in corners if (stamp := self._tiles[corner])]
