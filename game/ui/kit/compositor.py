"""Puts the screens on the display, touching only the pixels that changed."""

from typing import Protocol

import pygame

from game.render.core import theme
from game.render.core.surfaces import fill
from game.ui.kit.base_screen import BaseScreen, WindowServices
from game.ui.kit.panel import Panel
from game.ui.kit.toasts_and_tooltips import Sprite, ToastsAndTooltips
from game.ui.kit.widgets import Pen

_MOST_PASSES = 4
"""A panel that learns its content's size by painting it asks to be painted again."""


class _Window(WindowServices, Protocol):
    notices: ToastsAndTooltips


class Compositor:
    """A Compositor draws the screens, panels and floating cards, and tracks which pixels changed.

    Floating things are drawn last, and lifted off again before anything is drawn beneath them.
    """

    def __init__(self, window: _Window) -> None:
        self.window = window
        self.everything = True
        """Whether the whole window must be drawn again."""
        self.changed: list[pygame.Rect] = []
        self._floats: dict[Panel, pygame.Surface] = {}
        self._sprites: list[Sprite] = []
        self._beneath: list[Sprite] = []
        self._lifted = False

    def paint_panels(self, sparing: bool = False) -> bool:
        """Bring the top screen's panels, and so its controls, up to date. Return whether any was stale.

        If `sparing`, those that may lag are left as they are.
        """
        was_stale = self.everything
        if self.everything:
            self._draw_everything()
        for panel in self.window.top.panels:
            if not (sparing and panel.may_lag and panel.may_lag()) and panel.needs_paint():
                self._paint(self.window.top, panel)
                was_stale = True
        return was_stale

    def frame(self, stirred: bool) -> list[pygame.Rect]:
        """Draw what changed, and return where. The screen's own drawing is asked for only if `stirred`."""
        window = self.window
        if stirred and not self.everything and not window.top.modal:
            self._lift()
            self.changed += window.top.draw(window.surface, False)
        was_stale, hovered = self.paint_panels(sparing=True), window.input.hovered
        window.input.follow_pointer()
        if was_stale or hovered != window.input.hovered:
            self.paint_panels(sparing=True)
        sprites = self._floating(window.top) + window.notices.sprites()
        if sprites != self._sprites:
            self._lift()
            self.changed += [sprite[1] for sprite in self._sprites if sprite not in sprites]
            self.changed += [sprite[1] for sprite in sprites if sprite not in self._sprites]
            self._sprites = sprites
        if self._lifted:
            for picture, rect in sprites:
                if seen := rect.clip(window.surface.get_rect()):
                    self._beneath.append((window.surface.subsurface(seen).copy(), seen))
                    window.surface.blit(picture, rect)
            self._lifted = False
        changed, self.changed = self.changed, []
        return changed

    def _lift(self) -> None:
        while self._beneath:
            self.window.surface.blit(*self._beneath.pop())
        self._lifted = True

    def _floating(self, screen: BaseScreen) -> list[Sprite]:
        shown = [panel for panel in screen.panels if panel.floating and panel.box and panel in self._floats]
        return [(self._floats[panel], self.window.px(panel.box)) for panel in shown]

    def _draw_everything(self) -> None:
        window, surface = self.window, self.window.surface
        self.everything, self._lifted = False, True
        self._beneath, self._floats = [], {}
        self.changed = [surface.get_rect()]
        surface.set_clip(None)
        surface.fill(theme.BACKGROUND)
        for screen in window.layers():
            if screen.dims:
                surface.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
            screen.draw(surface, True)
            for panel in screen.panels:
                panel.needs_paint()
                panel.refresh()
                self._paint(screen, panel)
            if screen is not window.top:
                surface.blits(self._floating(screen))

    def _paint(self, screen: BaseScreen, panel: Panel) -> None:
        window = self.window
        self._lift()
        for _ in range(_MOST_PASSES):
            if panel.damage is None:
                break
            rect = window.px(panel.damage.clip(panel.box))
            panel.damage = None
            if panel.floating and not panel.box:
                panel.controls, panel.scrolls, panel.texts = [], [], []
            elif panel.floating:
                self._floats[panel] = pygame.Surface(window.px(panel.box).size, pygame.SRCALPHA)
                self._use_pen(screen, panel, self._floats[panel])
            else:
                window.surface.set_clip(rect)
                fill(window.surface, panel.ground, rect)
                self._use_pen(screen, panel, window.surface)
                self.changed.append(rect)
            panel.needs_paint()
        panel.damage = None

    def _use_pen(self, screen: BaseScreen, panel: Panel, surface: pygame.Surface) -> None:
        pen = Pen(screen, panel, surface)
        try:
            panel.paint(pen, panel.box.copy())
            if (focus := self.window.input.focus_ring(panel)) and focus.seen:
                pen.outline(focus.seen, theme.TEXT, line=1.5)
        finally:
            surface.set_clip(None)
