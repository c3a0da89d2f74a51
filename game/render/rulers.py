"""Inch rulers along the north and west edges. They stay in sight when those edges do not."""

import math
from functools import lru_cache

from pygame import Rect, Surface

from game.render import text, theme
from game.render.camera import RULER_HEIGHT, RULER_WIDTH, Camera, Lens
from game.render.surfaces import opaque, wipe

_GAP = 6
"""Between a ruler and the table, for the frame."""
_NUMBERED = (1, 2, 3, 6, 12, 24, 48, 120)
_TICKED = (0.25, 0.5, 1, 3, 6)
_LETTERING = 12
_LENGTH = 512
"""A ruler is kept in pieces of so many pixels."""


def steps(lens: Lens) -> tuple[int, float]:
    """The inches between numbers, and between ticks."""
    numbered = next((step for step in _NUMBERED if step >= lens.inches(56)), _NUMBERED[-1])
    roomy = (step for step in _TICKED if step >= lens.inches(7 if step >= 1 else 16) and not numbered % step)
    return numbered, next(roomy, numbered)


def draw_rulers(surface: Surface, camera: Camera, within: list[Rect]) -> None:
    """Draws those parts of them that lie in some rectangles of the screen. They are opaque."""
    if not (camera.rulers and within):
        return
    lens, view, table = camera.lens, camera.viewport, camera.table_rect
    width, height, gap = lens.px(RULER_WIDTH), lens.px(RULER_HEIGHT), lens.px(_GAP)
    left, top = max(view.left, table.left - gap - width), max(view.top, table.top - gap - height)
    across = Rect(table.left - width // 2, top, table.width + width, height)
    up = Rect(left, table.top - height // 2, width, table.height + height)
    for upright, strip in enumerate((across, up)):
        for part in (strip.clip(within[i]) for i in strip.collidelistall(within)):
            _draw_part(surface, camera, bool(upright), strip, part)
    # Once a ruler has left its edge, the other's numbers would run into it.
    if left == view.left > table.left - gap - width or top == view.top > table.top - gap - height:
        corner = Rect(left, top, width, height)
        for i in corner.collidelistall(within):
            wipe(surface, corner.clip(within[i]))


def _draw_part(surface: Surface, camera: Camera, upright: bool, strip: Rect, part: Rect) -> None:
    zero = camera.origin[upright]
    first, last = (part.top, part.bottom) if upright else (part.left, part.right)
    for start in range((first - zero) // _LENGTH * _LENGTH, last - zero, _LENGTH):
        piece = _piece(camera.lens, camera.table_size[upright], upright, start)
        place = piece.get_rect(topleft=(strip.left, zero + start) if upright else (zero + start, strip.top))
        seen = place.clip(part)
        surface.blit(piece, seen, seen.move(-place.x, -place.y))


@lru_cache(maxsize=64)
def _piece(lens: Lens, inches: float, upright: bool, start: int) -> Surface:
    """From `start`, in the lens's pixels."""
    width, height = lens.px(RULER_WIDTH), lens.px(RULER_HEIGHT)
    piece = opaque((width, _LENGTH) if upright else (_LENGTH, height))
    wipe(piece, piece.get_rect())
    (numbered, ticked), scale = steps(lens), -lens.scale if upright else lens.scale
    line, short, middling, long, lettering = (lens.px(size) for size in (1, 2, 4, 7, _LETTERING))
    low, high = sorted(((start - width / 2) / scale, (start + _LENGTH + width / 2) / scale))
    for count in range(max(0, math.ceil(low / ticked)), math.floor(min(inches, high) / ticked + 1e-9) + 1):
        inch = count * ticked
        tick = short if inch % 1 else middling if inch % numbered else long
        at = round(inch * scale) - start
        mark = Rect(width - tick, at, tick, line) if upright else Rect(at, height - tick, line, tick)
        piece.fill(theme.FAINT if inch % numbered else theme.MUTED, mark.clip(piece.get_rect()))
        if not inch % numbered:
            number = text.render(f"{inch:g}″", lettering, theme.MUTED)
            if upright:
                piece.blit(number, (mark.left - middling - number.width, at - number.height // 2))
            else:
                piece.blit(number, (at + short - number.width // 2, mark.top - short - number.height))
    return piece
