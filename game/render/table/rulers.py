"""Inch rulers along the north and west edges. They stay in sight when those edges do not."""

import math
from functools import lru_cache

from msgspec import Struct
from pygame import Rect, Surface

from game.render.core import text, theme
from game.render.core.camera import RULER_HEIGHT, RULER_WIDTH, Camera, Lens, Pixel
from game.render.core.surfaces import fill_background, opaque_surface

_GAP = 6
"""Between a ruler and the table, for the frame."""
_NUMBERED = (1, 2, 3, 6, 12, 24, 48, 120)
_TICKED = (0.25, 0.5, 1, 3, 6)
_LETTERING = 12
_LENGTH = 512
"""A ruler is kept in pieces of so many pixels."""


def ruler_steps(lens: Lens) -> tuple[int, float]:
    """Returns the inches between a ruler's numbers, and between its ticks."""
    numbered = next((step for step in _NUMBERED if step >= lens.inches(56)), _NUMBERED[-1])
    roomy = (step for step in _TICKED if step >= lens.inches(7 if step >= 1 else 16) and not numbered % step)
    return numbered, next(roomy, numbered)


class _Ruler(Struct, frozen=True, cache_hash=True):
    lens: Lens
    upright: bool
    inches: float


def ruler_strips(camera: Camera) -> list[Rect]:
    """Returns the parts of the screen that the rulers cover: the north one, the west one and any corner."""
    if not camera.rulers:
        return []
    lens, view, table = camera.lens, camera.viewport, camera.table_rect
    width, height, gap = lens.px(RULER_WIDTH), lens.px(RULER_HEIGHT), lens.px(_GAP)
    left, top = max(view.left, table.left - gap - width), max(view.top, table.top - gap - height)
    across = Rect(table.left - width // 2, top, table.width + width, height)
    up = Rect(left, table.top - height // 2, width, table.height + height)
    # Once a ruler has left its edge, the other's numbers would run into it.
    if left == view.left > table.left - gap - width or top == view.top > table.top - gap - height:
        return [across, up, Rect(left, top, width, height)]
    return [across, up]


def draw_rulers(surface: Surface, camera: Camera, within: list[Rect], hasty: bool = False) -> None:
    """Draws those parts of the rulers that lie in some rectangles of the screen. The rulers are opaque.

    `hasty` is for a zoom that will not last: only the numbered ticks are drawn, and nothing is kept.
    """
    clip = surface.get_clip()
    for number, strip in enumerate(ruler_strips(camera) if within else ()):
        for part in (strip.clip(within[i]) for i in strip.collidelistall(within)):
            surface.set_clip(part.clip(clip))
            if number > 1:
                fill_background(surface, part)
                continue
            ruler, zero = _Ruler(camera.lens, bool(number), camera.table_size[number]), camera.origin[number]
            if hasty:
                fill_background(surface, part)
                surface.fblits(_marks(ruler, zero, strip, part, every_tick=False))
                continue
            low, high = part.topleft[number] - zero, part.bottomright[number] - zero
            for start in range(low // _LENGTH * _LENGTH, high, _LENGTH):
                at = (strip.x, zero + start) if ruler.upright else (zero + start, strip.y)
                surface.blit(_length_of(ruler, start), at)
    surface.set_clip(clip)


@lru_cache(maxsize=32)
def _length_of(ruler: _Ruler, start: int) -> Surface:
    """Returns the piece of a ruler that begins so many pixels from its zero."""
    px = ruler.lens.px
    piece = opaque_surface((px(RULER_WIDTH), _LENGTH) if ruler.upright else (_LENGTH, px(RULER_HEIGHT)))
    fill_background(piece, rect := piece.get_rect())
    piece.fblits(_marks(ruler, -start, rect, rect, every_tick=True))
    return piece


def _marks(
    ruler: _Ruler, zero: int, strip: Rect, part: Rect, every_tick: bool
) -> list[tuple[Surface, Pixel]]:
    """The ticks and numbers that may show in a part of a ruler. Longer ticks are laid over shorter ones."""
    lens, upright = ruler.lens, ruler.upright
    (numbered, ticked), scale = ruler_steps(lens), -lens.scale if upright else lens.scale
    line, short, middling, long, lettering = (lens.px(size) for size in (1, 2, 4, 7, _LETTERING))
    seen = part.inflate((lens.px(RULER_WIDTH),) * 2)
    low, high = sorted((end - zero) / scale for end in (seen.topleft[upright], seen.bottomright[upright]))

    def every(step: float) -> range:
        last = math.floor(min(ruler.inches, high) / step + 1e-9)
        return range(max(0, math.ceil(low / step)), last + 1)

    marks = []
    # Where whole inches are the finest, they take the place of the short ticks.
    lesser = {ticked: short, max(1, ticked): middling} if every_tick else {}
    for step, length in {**lesser, numbered: long}.items():
        tick = _tick((length, line) if upright else (line, length), step == numbered)
        x, y = strip.right - length, strip.bottom - length
        places = [zero + round(count * step * scale) for count in every(step)]
        marks += [(tick, (x, at) if upright else (at, y)) for at in places]
    for count, at in zip(every(numbered), places, strict=True):
        number = text.render(f"{count * numbered}″", lettering, theme.MUTED)
        if upright:
            marks.append((number, (x - middling - number.width, at - number.height // 2)))
        else:
            marks.append((number, (at + short - number.width // 2, y - short - number.height)))
    return marks


@lru_cache(maxsize=16)
def _tick(size: tuple[int, int], is_numbered: bool) -> Surface:
    tick = opaque_surface(size)
    tick.fill(theme.MUTED if is_numbered else theme.FAINT)
    return tick
