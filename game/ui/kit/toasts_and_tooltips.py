"""Toasts and tooltips: small cards that float over everything and take no input."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.render.core import icons, text, theme
from game.render.core.theme import Colour
from game.ui.kit.base_screen import WindowServices
from game.ui.kit.commands import key_label
from game.ui.kit.panel import Control

Sprite = tuple[pygame.Surface, pygame.Rect]
_TIP_DELAY = 0.45
_MOST_TOASTS = 3
_TIP_STEP, _TIP_STEPS = 16, 12
"""A tooltip looks for a free place in steps of so many points, up to so many steps from its control."""


@dataclass(frozen=True)
class Toast:
    """A Toast holds a short message, and the time until which it shows."""

    words: str
    bad: bool
    until: float


@lru_cache(maxsize=16)
def _card(words: str, key: str, edge: Colour, size: int, room: int) -> pygame.Surface:
    lines = text.wrap(words, size, room, most=12)
    pad, line_height = round(size * 0.8), text.height(size)
    width = max(text.width(line, size) for line in lines)
    key_width = text.width(key, size, True) + pad if key else 0
    card = pygame.Surface((width + key_width + 2 * pad, len(lines) * line_height + pad), pygame.SRCALPHA)
    icons.draw_rounded_box(card, card.get_rect(), theme.BACKGROUND, size // 2)
    icons.draw_rounded_box(card, card.get_rect(), edge, size // 2, max(1, size // 14))
    text.draw_wrapped(card, words, (pad, pad // 2), size, room, most=12)
    text.draw(card, key, (card.width - pad, pad // 2), size, theme.ACCENT, True, "topright")
    return card


def _tooltip_text(control: Control) -> tuple[str, str]:
    """Return the words and the key of a control's tooltip, without whatever the control itself says."""
    key = key_label(control.key)
    if f"({key})" in control.shown:
        key = ""
    words = control.off or (control.tip if control.tip != control.shown else "")
    return words or "Key:" * bool(key), key


def _spots_round(card: pygame.Rect, target: pygame.Rect, gap: int, step: int) -> Iterator[pygame.Rect]:
    """Yield places for a tooltip below, above and beside its control, the nearest first."""
    for away in range(gap, gap + step * _TIP_STEPS, step):
        yield card.move_to(midtop=(target.centerx, target.bottom + away))
        yield card.move_to(midbottom=(target.centerx, target.top - away))
        yield card.move_to(midright=(target.left - away, target.centery))
        yield card.move_to(midleft=(target.right + away, target.centery))


def _distance(a: pygame.Rect, b: pygame.Rect) -> int:
    return max(0, a.left - b.right, b.left - a.right) + max(0, a.top - b.bottom, b.top - a.bottom)


class ToastsAndTooltips:
    """This class keeps the toasts and the tooltip that are showing, and makes their pictures."""

    def __init__(self, window: WindowServices) -> None:
        self.window = window
        self.toasts: list[Toast] = []
        self.tip = ""
        """The tooltip that is showing, with its key."""
        self._resting: tuple[object, float] = (None, 0.0)

    def toast(self, words: str, bad: bool) -> None:
        """Show a message for a few seconds, with a red edge if it is `bad`."""
        others = [toast for toast in self.toasts if toast.words != words][1 - _MOST_TOASTS :]
        self.toasts = [*others, Toast(words, bad, self.window.now + min(10, 2.5 + len(words) / 20))]

    def sprites(self) -> list[Sprite]:
        """Return the picture and place of each toast and tooltip that shows now."""
        self.toasts = [toast for toast in self.toasts if toast.until > self.window.now]
        sprites, self.tip = self._toast_sprites() if self.toasts else [], ""
        if control := self._rested_on():
            sprites.append(self._tooltip(control))
        return sprites

    def _toast_sprites(self) -> list[Sprite]:
        window, sprites = self.window, []
        x, bottom = (round(part * window.scale) for part in window.screen.toast_spot(window.box))
        for toast in reversed(self.toasts):
            edge = theme.BAD if toast.bad else theme.FAINT
            card = _card(toast.words, "", edge, round(15 * window.scale), round(560 * window.scale))
            sprites.append((card, card.get_rect(midbottom=(x, bottom)).clamp(window.surface.get_rect())))
            bottom -= card.height + round(8 * window.scale)
        return sprites

    def _rested_on(self) -> Control | None:
        hovered = [] if self.window.input.busy else self.window.input.hovered
        control = next((each for each in reversed(hovered) if any(_tooltip_text(each))), None)
        identity = control and (control.id, control.tip)
        if identity != self._resting[0]:
            self._resting = (identity, self.window.now)
        return control if self.window.now - self._resting[1] >= _TIP_DELAY else None

    def _tooltip(self, control: Control) -> Sprite:
        window = self.window
        words, key = _tooltip_text(control)
        self.tip = f"{words} {key}".strip()
        card = _card(words, key, theme.LINE, round(14 * window.scale), round(340 * window.scale))
        return card, self._place(card.get_rect(), control)

    def _place(self, card: pygame.Rect, control: Control) -> pygame.Rect:
        """Return the nearest place that hides no button, or failing that the one that hides the fewest."""
        window = self.window
        target, gap = window.px(control.seen or control.box), round(6 * window.scale)
        room, step = window.surface.get_rect().inflate(-gap, -gap), max(1, round(_TIP_STEP * window.scale))
        spots = list(_spots_round(card, target, gap, step))
        keep_clear = [
            window.px(each.seen) for each in window.top.controls() if each.takes_clicks and each.seen
        ]
        if panel := window.input.panel_at((control.seen or control.box).center):
            outside = window.px(panel.box)
            level = pygame.Rect(outside.left, target.top, outside.width, target.height)
            spots += [spot for spot in _spots_round(card, level, gap, step) if room.contains(spot)]
            if panel.tooltips_outside:
                keep_clear.append(outside)
        return min(
            (spot.clamp(room) for spot in spots),
            key=lambda spot: (
                spot.colliderect(target),
                len(spot.collidelistall(keep_clear)),
                _distance(spot, target),
            ),
        )
