"""Pictures that are ready to blit, placed in a lens's pixels.

Everything on the table is blitted and never drawn in place, so repainting a part gives the very pixels
that repainting the whole would. Stamps hold premultiplied alpha.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol

import pygame
from pygame import Rect, Surface

from game.render.core.camera import Pixel

Stamp = tuple[Surface, Rect]
"""A Stamp is an image and the place where it goes."""


class StampSheet(Protocol):
    """A StampSheet holds stamps that come and go together."""

    bounds: Rect

    def within(self, rect: Rect) -> list[Stamp]:
        """Returns at least the stamps that show in a rectangle, in the order that they are painted."""


class StampBatch:
    """A StampBatch is the plainest sheet: a list of stamps.

    Anything too large to be one stamp goes under them, as a sheet of its own.
    """

    __slots__ = ("bounds", "large", "rects", "stamps")

    def __init__(self, stamps: list[Stamp], large: Sequence[StampSheet] = ()) -> None:
        self.stamps, self.large = stamps, large
        self.rects = [rect for _, rect in stamps]
        if large:
            self.rects += [sheet.bounds for sheet in large]
        self.bounds = self.rects[0].unionall(self.rects) if self.rects else Rect()

    def within(self, rect: Rect) -> list[Stamp]:
        if self.large:
            return [stamp for sheet in self.large for stamp in sheet.within(rect)] + self.stamps
        if rect.contains(self.bounds):
            return self.stamps
        return [self.stamps[i] for i in rect.collidelistall(self.rects)]


class FixedText(StampBatch):
    """FixedText is lettering that stays where it is put. Notes keep off it, and labels under it give way."""

    __slots__ = ()


class ShiftedSheet:
    """A ShiftedSheet puts a sheet that was drawn round the origin at another pixel."""

    def __init__(self, sheet: StampSheet, at: Pixel) -> None:
        self._sheet, self._at = sheet, at
        self.bounds = sheet.bounds.move(at)

    def within(self, rect: Rect) -> list[Stamp]:
        return [
            move_stamp(stamp, self._at) for stamp in self._sheet.within(rect.move(-self._at[0], -self._at[1]))
        ]


def move_stamp(stamp: Stamp, by: Pixel) -> Stamp:
    """Returns the same image, placed some pixels away."""
    return stamp[0], stamp[1].move(by)


def centred_stamp(image: Surface, on: Pixel) -> Stamp:
    """Returns a stamp that has an image centred on a pixel."""
    return image, image.get_rect(center=on)


def premultiplied(image: Surface) -> Surface:
    """Returns a copy of lettering or an icon with premultiplied alpha, as a stamp needs."""
    return image.copy().premul_alpha()


def faded(image: Surface, opacity: float) -> Surface:
    """Returns a copy of a premultiplied image at an opacity from 0 to 1."""
    copy = image.copy()
    copy.fill((round(255 * opacity),) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def blit_stamps(surface: Surface, stamps: Iterable[Stamp], origin: Pixel = (0, 0)) -> None:
    """Blits stamps in order, with the table's south-west corner at `origin`."""
    surface.fblits([(image, rect.move(origin)) for image, rect in stamps], pygame.BLEND_PREMULTIPLIED)
