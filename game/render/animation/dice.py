"""Dice thrown on the table."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.render.core import icons, theme
from game.render.core.camera import Lens
from game.render.core.stamps import Stamp, centred_stamp

_MOST = 40
_IN_A_ROW = 10


def dice_stamps(faces: tuple[int, ...], tumble: float, needs: int, lens: Lens) -> tuple[list[Stamp], Rect]:
    """Returns the stamps of some dice and the room that they take, which does not change as they settle."""
    faces = faces[:_MOST]
    size = lens.px(28 if len(faces) <= 6 else 20)
    pitch, stamps = round(size * 1.22), []
    for place, face in enumerate(faces):
        shown = (face + round(tumble * 7) * (place % 4 + 1) - 1) % 6 + 1
        angle = round(tumble**2 * (20 + place % 3 * 5)) * (15 if place % 2 else -15) % 90
        hop = round(abs(math.sin(tumble * 7 + place)) * tumble * size * 0.5)
        row, column = divmod(place, _IN_A_ROW)
        spot = column * pitch + pitch // 2, row * pitch + pitch // 2 - hop
        stamps.append(centred_stamp(_die(shown, size, angle, not tumble and face < needs), spot))
    return stamps, Rect(0, 0, min(len(faces), _IN_A_ROW) * pitch, math.ceil(len(faces) / _IN_A_ROW) * pitch)


@lru_cache(maxsize=256)
def _die(face: int, size: int, angle: int, failed: bool) -> Surface:
    image = Surface((size + 6, size + 6), pygame.SRCALPHA)
    icons.draw_rounded_box(image, Rect(2, 2, size + 3, size + 3), theme.INK, size // 4)
    image.blit(icons.die(face, size, theme.FAINT if failed else theme.DIE), (3, 3))
    return pygame.transform.rotozoom(image.premul_alpha(), angle, 1) if angle else image.premul_alpha()
