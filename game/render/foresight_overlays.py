"""Overlays for looking ahead: the ground that a unit cannot see or that it threatens, and its targets."""

from itertools import groupby, pairwise

from game.render.core import markings, theme
from game.render.core.camera import Lens
from game.render.core.line_art import Drawing, TiledDrawing
from game.render.core.stamps import StampSheet
from game.render.core.theme import Colour
from game.render.labels.placement import OverlayNote
from game.render.overlays import Overlay
from game.render.units.model_art import paint_base
from game.rules.model.view import View
from game.table.sampling import GroundMap
from game.table.shapes import Footprint
from game.table.zones import Area

_SHADOW = (*theme.INK, 150)


class HiddenGround(Overlay, frozen=True):
    """This overlay darkens the ground that is not `seen`."""

    seen: GroundMap

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, at = Drawing(), self.seen.point
        for row, (south, north) in enumerate(pairwise(self.seen.rows)):
            column = 0
            # Each cell's corners run anticlockwise from the south-west.
            for corners, alike in groupby(zip(south, south[1:], north[1:], north, strict=False)):
                count = len(list(alike))
                if not all(corners):
                    outline = _hidden_part(corners)
                    art.polygon(_SHADOW, [at(column + x * count, row + y) for x, y in outline])
                column += count
        return [TiledDrawing(art, lens.scale)]


def _hidden_part(seen: tuple[int, ...]) -> list[tuple[float, float]]:
    """Outlines the hidden part of a unit square, by cutting each side half way between unlike corners."""
    corners, outline = ((0, 0), (1, 0), (1, 1), (0, 1)), list[tuple[float, float]]()
    for place, (x, y) in enumerate(corners):
        following = (place + 1) % 4
        if not seen[place]:
            outline.append((x, y))
        if seen[place] != seen[following]:
            outline.append(((x + corners[following][0]) / 2, (y + corners[following][1]) / 2))
    return outline


class ThreatArea(Overlay, frozen=True):
    """This overlay tints and outlines the ground that some bases reach, each by a distance of its own."""

    reaches: tuple[tuple[Footprint, float], ...]
    colour: Colour
    tint: float

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art = Drawing()
        for alpha, inset in ((220, 0.0), (round(255 * self.tint), lens.inches(2))):
            for footprint, distance in self.reaches:
                paint_base(art, (*self.colour, alpha), footprint, distance - inset)
        sheet = TiledDrawing(art, lens.scale)
        if view:
            sheet.bounds = sheet.bounds.clip(lens.rect(view.table.area))
        return [sheet]


class TargetTag(Overlay, frozen=True):
    """This overlay puts a few small words against a unit, or leaves them out if there is no room there."""

    footprints: tuple[Footprint, ...]
    text: str
    colour: Colour = theme.GOOD

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        image = markings.pill(self.text, self.colour, lens.ui, 10)
        boxes = (lens.rect(Area.round([base])).inflate((lens.px(6),) * 2) for base in self.footprints)
        spots = [
            spot
            for box in boxes
            for spot in (
                image.get_rect(midtop=box.midbottom),
                image.get_rect(midleft=box.midright),
                image.get_rect(midright=box.midleft),
                image.get_rect(midbottom=box.midtop),
            )
        ]
        return [OverlayNote(image, spots)]
