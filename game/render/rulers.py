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
    zero, clip = camera.origin[upright], surface.get_clip()
    first, last = (part.top, part.bottom) if upright else (part.left, part.right)
    left, top = (strip.left, zero) if upright else (zero, strip.top)
    marks = _marks(camera.lens, camera.table_size[upright], upright, first - zero, last - zero)
    surface.set_clip(part.clip(clip))
    wipe(surface, part)
    surface.fblits([(image, (left + x, top + y)) for image, x, y in marks])
    surface.set_clip(clip)


@lru_cache(maxsize=16)
def _tick(size: tuple[int, int], colour: theme.Colour) -> Surface:
    tick = opaque(size)
    tick.fill(colour)
    return tick


def _marks(lens: Lens, inches: float, upright: bool, start: int, end: int) -> list[tuple[Surface, int, int]]:
    """The ticks and numbers that show between two places on a ruler, in the lens's pixels."""
    width, height = lens.px(RULER_WIDTH), lens.px(RULER_HEIGHT)
    (numbered, ticked), scale = steps(lens), -lens.scale if upright else lens.scale
    line, short, middling, long, lettering = (lens.px(size) for size in (1, 2, 4, 7, _LETTERING))
    part_tick, inch_tick, numbered_tick = (
        _tick((length, line) if upright else (line, length), colour)
        for length, colour in ((short, theme.FAINT), (middling, theme.FAINT), (long, theme.MUTED))
    )
    low, high = sorted(((start - width / 2) / scale, (end + width / 2) / scale))
    stamps = []
    for count in range(max(0, math.ceil(low / ticked)), math.floor(min(inches, high) / ticked + 1e-9) + 1):
        inch = count * ticked
        tick, at = (
            part_tick if inch % 1 else inch_tick if inch % numbered else numbered_tick,
            round(inch * scale),
        )
        stamps.append((tick, width - tick.width, at) if upright else (tick, at, height - tick.height))
        if tick is numbered_tick:
            number = text.render(f"{inch:g}″", lettering, theme.MUTED)
            if upright:
                stamps.append((number, width - long - middling - number.width, at - number.height // 2))
            else:
                stamps.append((number, at + short - number.width // 2, height - long - short - number.height))
    return stamps
