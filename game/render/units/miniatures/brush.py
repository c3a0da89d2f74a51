"""A brush that paints lit, outlined solids in a model's own frame: x is forward, and y is to its left."""

import cmath
import math
from collections.abc import Sequence
from copy import copy

from game.render.core.line_art import Drawing
from game.render.core.theme import INK, Colour, darker, lighter
from game.table.polygons import Point, signed_area

STEEL: Colour = (172, 180, 192)
GUNMETAL: Colour = (84, 91, 104)
RUBBER: Colour = (44, 47, 55)
BRASS: Colour = (255, 212, 70)
BONE: Colour = (238, 226, 194)
LEATHER: Colour = (134, 92, 58)
GLOW: Colour = (130, 236, 255)
FIRE: Colour = (255, 110, 40)

MarkPlace = tuple[Point, float]
"""A painter returns the centre and radius, in inches, of the disc that it left for the side's mark."""

_LIGHT = cmath.rect(1, math.radians(130))
"""The light comes from the top left of the screen, whichever way a model faces."""


class Brush:
    """A Brush paints on a Drawing, in units of its own. `stretch` lengthens places, but not thicknesses."""

    def __init__(
        self, art: Drawing, colour: Colour, facing: float, unit: float, scale: float, stretch: Point = (1, 1)
    ) -> None:
        self.colour, self.dark, self.light = colour, darker(colour, 0.42), lighter(colour, 0.35)
        self._art, self._scale, self._stretch = art, scale, stretch
        self._origin, self._axis, self._hand = 0j, cmath.rect(unit, math.radians(facing)), 1
        self._edge = min(max(0.02, 0.55 / scale), unit * 0.07)

    def at(self, x: float, y: float, size: float = 1.0, turn: float = 0.0) -> "Brush":
        """Returns an unstretched brush whose origin is at a point, for a part that is scaled and turned."""
        part = copy(self)
        part._origin, part._stretch = self._place((x, y)), (1, 1)
        part._axis = self._axis * cmath.rect(size, math.radians(turn * self._hand))
        return part

    def sides(self) -> tuple["Brush", "Brush"]:
        """Returns this brush and its mirror image."""
        mirrored = copy(self)
        mirrored._hand = -self._hand
        return self, mirrored

    def shows(self, size: float) -> bool:
        """Returns whether a detail of this size would cover a pixel."""
        return size * abs(self._axis) * self._scale >= 0.9

    def mark_place(self, x: float, y: float, radius: float) -> MarkPlace:
        """Returns a disc of this brush's in inches."""
        centre = self._place((x, y))
        return (centre.real, centre.imag), radius * abs(self._axis)

    # Flat details, which are left out when they are too small to see

    def dot(self, paint: Colour, x: float, y: float, radius: float) -> None:
        """Paints a flat disc."""
        if self.shows(2 * radius):
            self._disc(paint, self._place((x, y)), radius * abs(self._axis))

    def stroke(self, paint: Colour, width: float, *points: Point) -> None:
        """Paints a flat line."""
        if self.shows(width * 1.5):
            self._line(paint, [self._place(point) for point in points], width * abs(self._axis))

    def patch(self, paint: Colour, *points: Point) -> None:
        """Paints a flat polygon."""
        self._polygon(paint, [self._place(point) for point in points])

    # Solids

    def ball(self, paint: Colour, x: float, y: float, radius: float) -> None:
        """Paints a dome."""
        centre, size = self._place((x, y)), radius * abs(self._axis)
        self._disc(INK, centre, size + self._edge)
        for shade, share in self._shades(paint, size):
            self._disc(shade, centre + _LIGHT * size * (1 - share) * 0.7, size * share)

    def egg(self, paint: Colour, x: float, y: float, along: float, across: float, turn: float = 0.0) -> None:
        """Paints an oval dome with these two radii."""
        part, unit = self.at(x, y, 1, turn), abs(self._axis)
        steps = 32 if self.shows(max(along, across) / 12) else 14
        circle = [cmath.rect(1, n * math.tau / steps) for n in range(steps)]

        def oval(share: float, more: float, shift: complex) -> list[complex]:
            a, b = along * share + more, across * share + more
            return [part._origin + shift + complex(z.real * a, z.imag * b) * part._axis for z in circle]

        self._polygon(INK, oval(1, self._edge / unit, 0))
        size = min(along, across) * unit
        for shade, share in self._shades(paint, size):
            self._polygon(shade, oval(share, 0, _LIGHT * size * (1 - share) * 0.7))

    def limb(self, paint: Colour, width: float, *points: Point) -> None:
        """Paints a rounded tube through some points."""
        path, size = [self._place(point) for point in points], width * abs(self._axis)
        self._line(INK, path, size + 2 * self._edge)
        for shade, share in self._shades(paint, size / 2)[:2]:
            self._line(shade, [z + _LIGHT * size * (1 - share) * 0.4 for z in path], size * share)

    def plate(self, paint: Colour, *points: Point, bevel: float = 0.05) -> None:
        """Paints a slab whose bevelled edges catch the light."""
        outline = [self._place(point) for point in points]
        if signed_area([(z.real, z.imag) for z in outline]) < 0:
            outline.reverse()
        normals = [_outward(a, b) for a, b in zip(outline, outline[1:] + outline[:1], strict=True)]
        self._polygon(INK, _grown(outline, normals, self._edge))
        self._polygon(paint, outline)
        if self.shows(bevel * 1.5):
            inner = _grown(outline, normals, -bevel * abs(self._axis))
            for n, normal in enumerate(normals):
                lit = (normal / _LIGHT).real
                shade = lighter(paint, 0.45 * lit) if lit > 0 else darker(paint, -0.42 * lit)
                after = (n + 1) % len(outline)
                self._polygon(shade, [outline[n], outline[after], inner[after], inner[n]])

    def hull(self, paint: Colour, *half: Point, bevel: float = 0.05) -> None:
        """Paints a slab that is the same on both sides, given its left half from the front."""
        self.plate(paint, *half, *((x, -y) for x, y in reversed(half) if y), bevel=bevel)

    def block(self, paint: Colour, back: float, front: float, half_width: float, y: float = 0.0) -> None:
        """Paints an oblong slab."""
        left, right = y + half_width, y - half_width
        bevel = min(0.05, half_width * 0.5, (front - back) * 0.25)
        self.plate(paint, (back, left), (front, left), (front, right), (back, right), bevel=bevel)

    def spike(self, paint: Colour, width: float, root: Point, bend: Point, tip: Point) -> None:
        """Paints a horn, claw or tail, which curves towards `bend` as it tapers."""
        a, b, c = (complex(*point) for point in (root, bend, tip))
        left, right = [], []
        for t in (0, 0.2, 0.4, 0.6, 0.8):
            centre = (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c
            way = (1 - t) * (b - a) + t * (c - b)
            aside = way / abs(way) * 1j * width / 2 * (1 - t * t)
            left.append(centre + aside)
            right.append(centre - aside)
        self.plate(paint, *((z.real, z.imag) for z in (*left, c, *reversed(right))), bevel=width * 0.17)

    def _shades(self, paint: Colour, radius: float) -> list[tuple[Colour, float]]:
        """Returns the colours of a dome from shadow to highlight, with the share that each covers."""
        if radius * self._scale < 2:
            return [(paint, 1.0)]
        return [
            (darker(paint, 0.3), 1.0),
            (paint, 0.82),
            (lighter(paint, 0.2), 0.52),
            (lighter(paint, 0.45), 0.22),
        ]

    def _place(self, point: Point) -> complex:
        x, y = point[0] * self._stretch[0], point[1] * self._stretch[1] * self._hand
        return self._origin + complex(x, y) * self._axis

    def _disc(self, paint: Colour, centre: complex, radius: float) -> None:
        self._art.disc(paint, (centre.real, centre.imag), radius)

    def _polygon(self, paint: Colour, points: Sequence[complex]) -> None:
        self._art.polygon(paint, [(z.real, z.imag) for z in points])

    def _line(self, paint: Colour, points: Sequence[complex], width: float) -> None:
        self._art.line(paint, [(z.real, z.imag) for z in points], width)


def _outward(start: complex, end: complex) -> complex:
    return (end - start) / (abs(end - start) or 1) * -1j


def _grown(outline: list[complex], normals: list[complex], by: float) -> list[complex]:
    """Every edge moves outward, and a sharp corner is kept from shooting far."""
    corners = zip(outline, normals[-1:] + normals[:-1], normals, strict=True)
    return [z + (a + b) * by / max(0.4, 1 + (a * b.conjugate()).real) for z, a, b in corners]
