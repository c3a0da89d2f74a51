"""Inch rulers along the north and west edges. They stay in sight when those edges do not."""

import math
from functools import lru_cache

from pygame import Rect, Surface

from game.render.core import text, theme
from game.render.core.camera import RULER_HEIGHT, RULER_WIDTH, Camera, Lens, Pixel
from game.render.core.surfaces import fill_background, opaque_surface

_GAP = 6
"""Between a ruler and the table, for the frame."""
_NUMBERED = (1, 2, 3, 6, 12, 24, 48, 120)
_TICKED = (0.25, 0.5, 1, 3, 6)
_LETTERING = 12


def ruler_steps(lens: Lens) -> tuple[int, float]:
    """Returns the inches between a ruler's numbers, and between its ticks."""
    numbered = next((step for step in _NUMBERED if step >= lens.inches(56)), _NUMBERED[-1])
    roomy = (step for step in _TICKED if step >= lens.inches(7 if step >= 1 else 16) and not numbered % step)
    return numbered, next(roomy, numbered)


def draw_rulers(surface: Surface, camera: Camera, within: list[Rect]) -> None:
    """Draws those parts of the rulers that lie in some rectangles of the screen. The rulers are opaque."""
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
            fill_background(surface, corner.clip(within[i]))


def _draw_part(surface: Surface, camera: Camera, upright: bool, strip: Rect, part: Rect) -> None:
    clip = surface.get_clip()
    surface.set_clip(part.clip(clip))
    fill_background(surface, part)
    surface.fblits(_marks(camera, upright, strip, part))
    surface.set_clip(clip)


def _marks(camera: Camera, upright: bool, strip: Rect, part: Rect) -> list[tuple[Surface, Pixel]]:
    """The ticks and numbers that may show in a part of a ruler. Longer ticks are laid over shorter ones."""
    lens, zero = camera.lens, camera.origin[upright]
    (numbered, ticked), scale = ruler_steps(lens), -lens.scale if upright else lens.scale
    line, short, middling, long, lettering = (lens.px(size) for size in (1, 2, 4, 7, _LETTERING))
    seen = part.inflate((lens.px(RULER_WIDTH),) * 2)
    low, high = sorted((end - zero) / scale for end in (seen.topleft[upright], seen.bottomright[upright]))

    def every(step: float) -> range:
        last = math.floor(min(camera.table_size[upright], high) / step + 1e-9)
        return range(max(0, math.ceil(low / step)), last + 1)

    marks = []
    # Where whole inches are the finest, they take the place of the short ticks.
    for step, length in {ticked: short, max(1, ticked): middling, numbered: long}.items():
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
