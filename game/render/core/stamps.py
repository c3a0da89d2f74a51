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


class StampSheet(Protocol):
    """Stamps that come and go together."""

    bounds: Rect

    def within(self, rect: Rect) -> list[Stamp]: ...


class StampBatch:
    """The plainest sheet: a list. Anything too large to be one stamp goes under it as a sheet of its own."""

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
    """Lettering that stays where it is put. Notes keep off it, and labels under it give way."""

    __slots__ = ()


class ShiftedSheet:
    """A sheet that was drawn round the origin, put somewhere."""

    def __init__(self, sheet: StampSheet, at: Pixel) -> None:
        self._sheet, self._at = sheet, at
        self.bounds = sheet.bounds.move(at)

    def within(self, rect: Rect) -> list[Stamp]:
        return [
            move_stamp(stamp, self._at) for stamp in self._sheet.within(rect.move(-self._at[0], -self._at[1]))
        ]


def move_stamp(stamp: Stamp, by: Pixel) -> Stamp:
    return stamp[0], stamp[1].move(by)


def centred_stamp(image: Surface, on: Pixel) -> Stamp:
    return image, image.get_rect(center=on)


def premultiplied(image: Surface) -> Surface:
    """A copy of lettering or an icon that is fit to be a stamp."""
    return image.copy().premul_alpha()


def faded(image: Surface, opacity: float) -> Surface:
    copy = image.copy()
    copy.fill((round(255 * opacity),) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def blit_stamps(surface: Surface, stamps: Iterable[Stamp], origin: Pixel = (0, 0)) -> None:
    """Blits stamps in order, with the table's south-west corner at `origin`."""
    surface.fblits([(image, rect.move(origin)) for image, rect in stamps], pygame.BLEND_PREMULTIPLIED)
