"""Overlays for a mission's ground: a region of any shape, a marker, and the ripple where one lands."""

from game.render.core import theme
from game.render.core.camera import Lens
from game.render.core.line_art import CLEAR, Drawing, TiledDrawing
from game.render.core.stamps import StampSheet
from game.render.core.theme import Colour
from game.render.overlays import Overlay
from game.rules.model.view import View
from game.table.polygons import Point, turned
from game.table.regions import Region

GOLD: Colour = (232, 196, 104)
"""Markers have this colour, and so has ground that nobody holds."""
_LEAST_MARKER = 10
"""However far out the zoom is, a marker's radius is so many pixels."""
_LARGEST_MARKER = 1.25
"""A marker with a larger radius than this, in inches, is a ring with a token in its middle."""


class ShadedRegion(Overlay, frozen=True):
    """This overlay tints and outlines ground of any shape, which may have holes and several parts."""

    ground: Region
    colour: Colour = theme.GOOD
    tint: float = 0.16
    dashed: bool = False

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, line, width = Drawing(), (*self.colour, 220), lens.inches(1.3)
        for triangle in self.ground.triangles if self.tint else ():
            art.polygon((*self.colour, round(255 * self.tint)), triangle)
        for outline in self.ground.outlines:
            if self.dashed:
                art.dashes(line, (*outline, outline[0]), width, lens.inches(7), lens.inches(5))
            else:
                art.line(line, outline, width, closed=True)
        return [TiledDrawing(art, lens.scale)]


class MarkerToken(Overlay, frozen=True):
    """This overlay is a mission's marker, `size` inches across: a star on a medallion."""

    at: Point
    size: float
    colour: Colour = GOLD

    def radius(self, lens: Lens) -> float:
        """Returns the medallion's radius, in inches."""
        return max(lens.inches(_LEAST_MARKER), min(self.size / 2, _LARGEST_MARKER))

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, (x, y), radius = Drawing(), self.at, self.radius(lens)
        if self.size / 2 > radius:
            art.disc((*self.colour, 230), self.at, self.size / 2)
            art.disc((*self.colour, 30), self.at, self.size / 2 - lens.inches(1.5))
        art.coat()
        art.disc((0, 0, 0, 110), (x + radius / 8, y - radius / 6), radius * 1.06)
        art.coat()
        face = theme.mix(theme.INK, self.colour, 0.18)
        for paint, share in ((theme.darker(self.colour, 0.55), 1.0), (self.colour, 0.92), (face, 0.76)):
            art.disc(paint, self.at, radius * share)
        star = [turned((x, y + radius * (0.27 if n % 2 else 0.66)), 36 * n, self.at) for n in range(10)]
        for n, corner in enumerate(star):
            facet = theme.lighter(self.colour, 0.55) if n % 2 else self.colour
            art.polygon(facet, [self.at, star[n - 1], corner])
        return [TiledDrawing(art, lens.scale)]


class Ripple(Overlay, frozen=True):
    """This overlay is a ring that spreads and fades as its `share` goes from 0 to 1."""

    at: Point
    radius: float
    share: float

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, radius = Drawing(), self.radius + 3 * self.share
        art.disc((*GOLD, round(255 * (1 - self.share))), self.at, radius)
        art.disc(CLEAR, self.at, radius - lens.inches(3))
        return [TiledDrawing(art, lens.scale)]
