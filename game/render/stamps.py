"""Pictures that are ready to blit, placed in a lens's pixels.

Everything on the table is blitted and never drawn in place, so repainting a part gives the very pixels
that repainting the whole would. Stamps hold premultiplied alpha.
"""

from collections.abc import Iterable
from typing import Protocol

import pygame
from pygame import Rect, Surface

from game.render.camera import Pixel

Stamp = tuple[Surface, Rect]


class Sheet(Protocol):
    """Stamps that come and go together."""

    bounds: Rect

    def within(self, rect: Rect) -> list[Stamp]: ...


class Batch:
    """The plainest sheet: a list."""

    __slots__ = ("bounds", "rects", "stamps")

    def __init__(self, stamps: list[Stamp]) -> None:
        self.stamps = stamps
        self.rects = [rect for _, rect in stamps]
        self.bounds = self.rects[0].unionall(self.rects) if stamps else Rect()

    def within(self, rect: Rect) -> list[Stamp]:
        if rect.contains(self.bounds):
            return self.stamps
        return [self.stamps[i] for i in rect.collidelistall(self.rects)]


def moved(stamp: Stamp, by: Pixel) -> Stamp:
    return stamp[0], stamp[1].move(by)


def centred(image: Surface, on: Pixel) -> Stamp:
    return image, image.get_rect(center=on)


def premultiplied(image: Surface) -> Surface:
    """A copy of lettering or an icon that is fit to be a stamp."""
    return image.copy().premul_alpha()


def faded(image: Surface, opacity: float) -> Surface:
    copy = image.copy()
    copy.fill((round(255 * opacity),) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def press(surface: Surface, stamps: Iterable[Stamp], origin: Pixel = (0, 0)) -> None:
    """Blits stamps in order, with the table's south-west corner at `origin`."""
    surface.fblits([(image, rect.move(origin)) for image, rect in stamps], pygame.BLEND_PREMULTIPLIED)
