"""A band of large words across the table, for the great moments of a game."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.render.core import text, theme
from game.render.core.camera import Camera, Lens
from game.render.core.stamps import FixedText, Stamp, StampSheet, faded, premultiplied
from game.render.core.theme import Colour
from game.render.overlays import Overlay
from game.rules.model.view import View
from game.table.zones import Area

# In pixels, before the UI scale
_HEADLINE, _WORDS, _PAD, _RULE = 40, 17, 12, 3
_WIDEST = 760
_CLEARANCE = 40
_STRIP = 128


class Banner(Overlay, frozen=True):
    """This overlay lays a headline and some words across the table, clear of the area `beside` if it can."""

    headline: str
    words: str
    colour: Colour
    beside: Area | None = None
    opacity: float = 1.0
    in_sight: Area | None = None
    """A window that may be zoomed in gives the ground that it shows, and the banner keeps within that."""

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        if view is None:
            return []
        table = lens.rect(view.table.area)
        if self.in_sight:
            table = table.clip(lens.rect(self.in_sight))
        room = max(lens.px(60), min(lens.px(_WIDEST), table.width - lens.px(2 * _PAD)))
        lettering = _lettering(self.headline, self.words, self.colour, room, lens.ui)
        band = Rect(table.left, 0, table.width, lettering.height + lens.px(2 * _PAD))
        band.centery = table.centery
        if self.beside:
            units = lens.rect(self.beside).inflate(0, lens.px(2 * _CLEARANCE))
            above, below = units.top - table.top, table.bottom - units.bottom
            if max(above, below) >= band.height:
                band.top = units.top - band.height if above > below else units.bottom
        band.clamp_ip(table)
        place = lettering.get_rect(center=band.center)
        return [FixedText([*self._ground(band, lens), (faded(lettering, self.opacity), place)])]

    def _ground(self, band: Rect, lens: Lens) -> list[Stamp]:
        """Returns the band as short strips, so that only one small picture is faded for each frame."""
        strip = Surface((_STRIP, band.height), pygame.SRCALPHA)
        strip.fill(self.colour)
        ground = theme.mix(theme.INK, self.colour, 0.12)
        strip.fill((*ground, 240), strip.get_rect().inflate(0, -2 * lens.px(_RULE)))
        strip = faded(premultiplied(strip), self.opacity)
        places = (
            Rect(x, band.top, _STRIP, band.height).clip(band) for x in range(band.left, band.right, _STRIP)
        )
        return [(strip.subsurface((0, 0), place.size), place) for place in places]


@lru_cache(maxsize=8)
def _lettering(headline: str, words: str, colour: Colour, room: int, ui: float) -> Surface:
    large, small = round(_HEADLINE * ui), round(_WORDS * ui)
    large = max(small, min(large, large * room // (text.width(headline, large, True) + large)))
    lines = [
        text.render(text.fit(headline, large, room, True), large, colour, True),
        *(text.render(line, small) for line in text.wrap(words, small, room, most=3)),
    ]
    size = max(line.width for line in lines), sum(line.height for line in lines)
    image, top = Surface(size, pygame.SRCALPHA), 0
    for line in lines:
        top = image.blit(line, ((image.width - line.width) // 2, top)).bottom
    return premultiplied(image)


def keep_banners_in_sight(overlays: Iterable[Overlay], camera: Camera) -> list[Overlay]:
    """Returns the same overlays, with each banner held to the ground that a camera shows."""
    kept = list(overlays)
    if Banner not in map(type, kept):
        return kept
    viewport = camera.viewport
    ground = Area(*camera.to_table(viewport.bottomleft), *camera.to_table(viewport.topright))
    return [replace(each, in_sight=ground) if isinstance(each, Banner) else each for each in kept]
