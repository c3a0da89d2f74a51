"""Inch rulers along the north and west edges. They stay in sight when those edges do not."""

import math
from bisect import bisect_left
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
_SHORT, _MIDDLING, _LONG = 2, 4, 7
_LETTERING = 12
_MOST_PREPARED = 72
_LENGTH = 512
"""A ruler is kept in pieces of so many pixels."""


def _numbered_step(lens: Lens) -> int:
    return _NUMBERED[bisect_left(_NUMBERED, lens.inches(56), hi=len(_NUMBERED) - 1)]


def ruler_steps(lens: Lens) -> tuple[int, float]:
    """Returns the inches between a ruler's numbers, and between its ticks."""
    numbered = _numbered_step(lens)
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


_last_strips = lru_cache(maxsize=1)(ruler_strips)


def inside_rulers(camera: Camera) -> Rect:
    """Returns the viewport, less any ruler that covers a whole side of it."""
    view, strips = camera.viewport, _last_strips(camera)
    if not strips:
        return view
    (across, up, *_), left, top = strips, view.left, view.top
    if across.top == view.top and across.left <= view.left and across.right >= view.right:
        top = across.bottom
    if up.left == view.left and up.top <= view.top and up.bottom >= view.bottom:
        left = up.right
    return view.clip(left, top, *view.size)


def prepare_rulers(camera: Camera) -> None:
    """Sets the numbers that a zoom will bring into sight, so that its frames need not."""
    for inches in range(min(_MOST_PREPARED, int(max(camera.table_size))) + 1 if camera.rulers else 0):
        _number(inches, False, camera.lens.ui)


def draw_rulers(surface: Surface, camera: Camera, within: list[Rect], hasty: bool = False) -> None:
    """Draws those parts of the rulers that lie in some rectangles of the screen. The rulers are opaque.

    `hasty` is for a zoom that will not last: only the numbered ticks are drawn, and nothing is kept.
    """
    clip = surface.get_clip()
    for number, strip in enumerate(_last_strips(camera)):
        for part in (strip.clip(within[i]) for i in strip.collidelistall(within)):
            surface.set_clip(part.clip(clip))
            if number > 1:
                fill_background(surface, part)
                continue
            ruler, zero = _Ruler(camera.lens, bool(number), camera.table_size[number]), camera.origin[number]
            if hasty:
                fill_background(surface, part)
                surface.fblits(_numbers(ruler, zero, strip, part))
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
    piece.fblits(_lesser_ticks(ruler, -start, rect) + _numbers(ruler, -start, rect, rect))
    return piece


def _every(step: float, ruler: _Ruler, zero: int, part: Rect) -> list[tuple[int, int]]:
    """Returns each count of a step whose mark may show in a part of a ruler, and its pixel along it."""
    scale, spare = ruler.lens.scale, ruler.lens.px(RULER_WIDTH) // 2
    if ruler.upright:
        low, high, sign = zero - part.bottom - spare, zero - part.top + spare, -1
    else:
        low, high, sign = part.left - zero - spare, part.right - zero + spare, 1
    first, last = math.ceil(low / scale / step), math.floor(min(ruler.inches, high / scale) / step + 1e-9)
    return [(count, zero + sign * round(count * step * scale)) for count in range(max(0, first), last + 1)]


def _lesser_ticks(ruler: _Ruler, zero: int, strip: Rect) -> list[tuple[Surface, Pixel]]:
    """Returns the ticks that have no numbers. Longer ticks are laid over shorter ones."""
    lens, marks = ruler.lens, []
    ticked, line = ruler_steps(lens)[1], lens.px(1)
    # Where whole inches are the finest, they take the place of the short ticks.
    for step, length in {ticked: lens.px(_SHORT), max(1, ticked): lens.px(_MIDDLING)}.items():
        tick = _tick((length, line) if ruler.upright else (line, length), False)
        x, y = strip.right - length, strip.bottom - length
        marks += [(tick, (x, at) if ruler.upright else (at, y)) for _, at in _every(step, ruler, zero, strip)]
    return marks


def _numbers(ruler: _Ruler, zero: int, strip: Rect, part: Rect) -> list[tuple[Surface, Pixel]]:
    """Returns the numbers that may show in a part of a ruler, and their ticks."""
    step, upright, ui = _numbered_step(ruler.lens), ruler.upright, ruler.lens.ui
    right, bottom = strip.bottomright
    return [
        (image, (right + x, at + y) if upright else (at + x, bottom + y))
        for count, at in _every(step, ruler, zero, part)
        for image, x, y in _number(count * step, upright, ui)
    ]


@lru_cache(maxsize=512)
def _number(inches: int, upright: bool, ui: float) -> list[tuple[Surface, int, int]]:
    """Returns a tick and its number, placed from where the tick meets the ruler's inner side."""
    line, short, middling, long, lettering = map(Lens(1, ui).px, (1, _SHORT, _MIDDLING, _LONG, _LETTERING))
    number = text.render(f"{inches}″", lettering, theme.MUTED)
    width, height = number.size
    if upright:
        return [(_tick((long, line), True), -long, 0), (number, -long - middling - width, -(height // 2))]
    return [(_tick((line, long), True), 0, -long), (number, short - width // 2, -long - short - height)]


@lru_cache(maxsize=16)
def _tick(size: tuple[int, int], is_numbered: bool) -> Surface:
    tick = opaque_surface(size)
    tick.fill(theme.MUTED if is_numbered else theme.FAINT)
    return tick
