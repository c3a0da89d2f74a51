"""Inch rulers along the north and west edges. They stay in sight when those edges do not."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.render import text, theme
from game.render.camera import RULER_HEIGHT, RULER_WIDTH, Camera, Lens

_GAP = 6
"""Between a ruler and the table, for the frame."""
_STEPS = (1, 2, 3, 6, 12, 24, 48, 120)
_LETTERING = 12


def draw_rulers(surface: Surface, camera: Camera, within: list[Rect]) -> None:
    """Draws those parts of them that lie in some rectangles of the screen."""
    if camera.rulers and within:
        for image, place in _strips(camera):
            for part in (place.clip(within[i]) for i in place.collidelistall(within)):
                surface.blit(image, part, part.move(-place.x, -place.y))


def _strips(camera: Camera) -> list[tuple[Surface, Rect]]:
    lens, view, table = camera.lens, camera.viewport, camera.table_rect
    width, height, gap = lens.px(RULER_WIDTH), lens.px(RULER_HEIGHT), lens.px(_GAP)
    left, top = max(view.left, table.left - gap - width), max(view.top, table.top - gap - height)
    across = _ruler(lens, camera.table_size[0], False)
    up = _ruler(lens, camera.table_size[1], True)
    strips = [
        (across, across.get_rect(topleft=(table.left - width // 2, top))),
        (up, up.get_rect(bottomleft=(left, table.bottom + height // 2))),
    ]
    if strips[0][1].left < left + width - width // 2 or strips[1][1].top < top + height - height // 2:
        strips.append((_blank(width, height), Rect(left, top, width, height)))
    return strips


@lru_cache(maxsize=2)
def _blank(width: int, height: int) -> Surface:
    surface = Surface((width, height), depth=32)
    surface.fill(theme.BACKGROUND)
    return surface


@lru_cache(maxsize=4)
def _ruler(lens: Lens, inches: float, upright: bool) -> Surface:
    width, height, length = lens.px(RULER_WIDTH), lens.px(RULER_HEIGHT), round(inches * lens.scale)
    ruler = Surface((width, length + height) if upright else (length + width, height), depth=32)
    ruler.fill(theme.BACKGROUND)
    numbered = next((step for step in _STEPS if step * lens.scale >= lens.px(56)), _STEPS[-1])
    ticked = next(
        (s for s in (0.25, 0.5, 1, 3, 6) if s * lens.scale >= lens.px(7) and numbered % s == 0), numbered
    )
    if ticked < 1 and lens.scale * ticked < lens.px(14):
        ticked *= 2
    for count in range(int(inches / ticked + 1e-9) + 1):
        inch = count * ticked
        is_numbered = inch % numbered == 0
        tick = lens.px(7 if is_numbered else 4 if inch % 1 == 0 else 2)
        colour, at = theme.MUTED if is_numbered else theme.FAINT, round(inch * lens.scale)
        if upright:
            mark = Rect(width - tick, ruler.height - height // 2 - at, tick, lens.px(1))
            anchor, spot = "midright", (mark.left - lens.px(4), mark.centery)
        else:
            mark = Rect(width // 2 + at, height - tick, lens.px(1), tick)
            anchor, spot = "midbottom", (mark.centerx + lens.px(2), mark.top - lens.px(2))
        pygame.draw.rect(ruler, colour, mark)
        if is_numbered:
            text.draw(ruler, f"{inch:g}″", spot, lens.px(_LETTERING), theme.MUTED, anchor=anchor)
    return ruler
