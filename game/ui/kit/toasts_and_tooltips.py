"""Toasts and tooltips: small cards that float over everything and take no input."""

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
        window = self.window
        self.toasts = [toast for toast in self.toasts if toast.until > window.now]
        sprites = []
        x, bottom = (round(part * window.scale) for part in window.screen.toast_spot(window.box))
        for toast in reversed(self.toasts):
            edge = theme.BAD if toast.bad else theme.FAINT
            card = _card(toast.words, "", edge, round(15 * window.scale), round(560 * window.scale))
            sprites.append((card, card.get_rect(midbottom=(x, bottom)).clamp(window.surface.get_rect())))
            bottom -= card.height + round(8 * window.scale)
        self.tip = ""
        if control := self._rested_on():
            sprites.append(self._tooltip(control))
        return sprites

    def _rested_on(self) -> Control | None:
        hovered = [] if self.window.input.busy else self.window.input.hovered
        control = next((each for each in reversed(hovered) if each.tip or each.off or each.key), None)
        identity = control and (control.id, control.tip)
        if identity != self._resting[0]:
            self._resting = (identity, self.window.now)
        return control if self.window.now - self._resting[1] >= _TIP_DELAY else None

    def _tooltip(self, control: Control) -> Sprite:
        window = self.window
        words, key = control.off or control.tip or control.label, key_label(control.key)
        self.tip = f"{words} {key}".strip()
        card = _card(words, key, theme.LINE, round(14 * window.scale), round(340 * window.scale))
        target, gap = window.px(control.seen or control.box), round(6 * window.scale)
        spots = [
            card.get_rect(midtop=(target.centerx, target.bottom + gap)),
            card.get_rect(midbottom=(target.centerx, target.top - gap)),
        ]
        if panel := window.input.panel_at(control.box.center):
            spots.append(card.get_rect(midright=(window.px(panel.box).left - gap, target.centery)))
        room = window.surface.get_rect().inflate(-gap, -gap)
        buttons = [window.px(each.seen) for each in window.top.controls() if each.takes_clicks and each.seen]
        # Wherever it hides the fewest buttons, its own least of all.
        spots = [spot.clamp(room) for spot in spots]
        return card, min(
            spots, key=lambda spot: (spot.colliderect(target), len(spot.collidelistall(buttons)))
        )
