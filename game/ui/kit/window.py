"""The window: one loop, the only reader of pygame's queue, over a stack of screens."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import pygame

from game.files.errors import FileError
from game.files.settings import read_settings, write_settings
from game.play.garbage import FullPasses
from game.ui.kit import desktop
from game.ui.kit.base_screen import BaseScreen
from game.ui.kit.box import Box
from game.ui.kit.brush import to_pixels
from game.ui.kit.commands import Command
from game.ui.kit.compositor import Compositor
from game.ui.kit.display import open_display
from game.ui.kit.input import Input
from game.ui.kit.toasts_and_tooltips import ToastsAndTooltips

if TYPE_CHECKING:
    from game.play.rematch import NextGame

SMALLEST = (1280, 720)
"""The least size of a layout, in points. A window of fewer pixels is drawn at a scale under 1."""
_ROOMY = (1536, 864)
"""The automatic scale rises once the window has more pixels than this."""
_FRAME = 1 / 60
_LONGEST_STEP = 0.1
_DOZE_AFTER, _DOZING_STEP = 0.2, 0.08
"""After so many seconds with nothing to draw, the window steps only this often, or when an event comes."""
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_CHANGES_CONTROLS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)


def largest_scale(size: tuple[int, int]) -> float:
    """Return the greatest UI scale at which the smallest layout fits a window of this many pixels."""
    return min(size[0] / SMALLEST[0], size[1] / SMALLEST[1])


def scale_for(size: tuple[int, int], wanted: float | None, least: float = 1) -> float:
    """Return the UI scale for a window of this size: the `wanted` one if it fits, or an automatic one.

    The automatic one is at `least` what the system enlarges text by, if that fits.
    """
    automatic = max(least, int(8 * min(size[0] / _ROOMY[0], size[1] / _ROOMY[1])) / 8)
    return max(0.1, min(wanted or automatic, largest_scale(size)))


class Window(ABC):
    """A Window runs a stack of screens. Push one, then `run()`, or call `step()` yourself."""

    def __init__(self, size: tuple[int, int] = SMALLEST, icon: pygame.Surface | None = None) -> None:
        pygame.display.init()
        self.display = open_display(size, icon)
        self._monitor = 0
        pygame.key.set_repeat(400, 35)
        self.settings = read_settings()
        self.stack: list[BaseScreen] = []
        self.running = True
        self.now = 0.0
        """The seconds that have passed, by the steps taken."""
        self.moving = False
        """Whether the top screen is animating or working."""
        self.real_time = False
        """Whether `run` is keeping to the clock. A program that calls `step` itself can wait for work."""
        self.on_fault: Callable[[Exception], None] | None = None
        """Gets any exception that a step raises. Without it, they are raised."""
        self.input = Input(self)
        self.notices = ToastsAndTooltips(self)
        self.canvas = Compositor(self)
        self._nothing = BaseScreen(self)
        self._full_passes = FullPasses()
        self._drops: list[Path] = []
        self._dropping = False
        self._stirred = False
        self._asked_to_close: BaseScreen | None = None
        self._typing_at: Box | None = None
        self._measure()

    # Size

    def _measure(self) -> None:
        self.surface = self.display.surface
        self._size, self._typing_at = self.surface.size, None
        self.scale = self._suitable_scale()
        """How many pixels make a point."""

    def _suitable_scale(self) -> float:
        least = desktop.text_scale(self._monitor)
        return self.display.density * scale_for(self.display.size, self.settings.ui_scale, least)

    @property
    def box(self) -> Box:
        """Return the whole window, in points."""
        width, height = (math.ceil(side / self.scale - 1e-6) for side in self._size)
        return Box(0, 0, max(width, SMALLEST[0]), max(height, SMALLEST[1]))

    def px(self, box: pygame.Rect) -> pygame.Rect:
        """Return a box in points as a rectangle of pixels."""
        return to_pixels(box, self.scale)

    def _resized(self, size: tuple[int, int]) -> None:
        # SDL resizes the surface for a real window, but not for an event that was only posted.
        if self.display.size != size and pygame.display.get_driver() in ("dummy", "offscreen"):
            self.display.resize((max(1, size[0]), max(1, size[1])))
        self.relayout()

    def relayout(self) -> None:
        """Ask the screens in sight for their panels again, and draw everything."""
        self._measure()
        for screen in self.layers():
            screen.panels = screen.layout(self.box)
        self.redraw()

    def redraw(self) -> None:
        """Have the whole window drawn again in the next frame."""
        self.canvas.everything = True

    def refresh(self) -> None:
        """Have the top screen's panels painted again. Clicks and keys do this by themselves."""
        self._stirred = True
        for panel in self.top.panels:
            panel.refresh()

    def paint(self) -> None:
        """Paint the top screen's stale panels now, so that its controls are up to date."""
        self.canvas.paint_panels()

    # Screens

    @property
    def top(self) -> BaseScreen:
        """Return the screen or dialog that has the input."""
        return self.stack[-1] if self.stack else self._nothing

    @property
    def screen(self) -> BaseScreen:
        """Return the top screen that is not a dialog."""
        return next((screen for screen in reversed(self.stack) if not screen.modal), self._nothing)

    def layers(self) -> list[BaseScreen]:
        """Return the screen and the dialogs that are in sight, from the back."""
        return self.stack[self.stack.index(self.screen) if self.screen in self.stack else 0 :]

    def push(self, screen: BaseScreen) -> None:
        """Put a screen or dialog on top."""
        self.input.let_go()
        self.stack.append(screen)
        screen.panels = screen.layout(self.box)
        self.redraw()

    def pop(self, screen: BaseScreen | None = None) -> None:
        """Take away the top screen, or the one given, without asking it."""
        screen = screen or self.top
        if screen is self.top:
            self.input.let_go()
        if screen not in self.stack:
            return
        was = self.screen
        self.stack.remove(screen)
        self.redraw()
        screen.left()
        if self.screen is not was:
            self.relayout()
            self.screen.resumed()
        self.running = bool(self.stack)

    def replace(self, screen: BaseScreen) -> None:
        """Put a screen in place of the top one."""
        old = self.screen
        self.push(screen)
        self.pop(old)

    def back(self) -> None:
        """Leave the top screen, if it agrees."""
        self.input.leave_field()
        self.screen.leaving(partial(self.pop, self.screen))

    def close(self) -> None:
        """Leave every screen in turn, as far as they agree."""
        self.input.let_go()
        if self._asked_to_close is self.top:
            # Asked twice, as a computer that is shutting down will do.
            for screen in self.stack:
                screen.rescue()
            while self.stack:
                self.pop()
        while self.top.modal:
            self.pop()
        self.running = bool(self.stack)
        if self.running:
            self.top.leaving(partial(self._close_after, self.top))
            self._asked_to_close = self.top if self.top.modal else None

    def _close_after(self, screen: BaseScreen) -> None:
        self.pop(screen)
        self.close()

    # Services

    def toast(self, words: str, bad: bool = False) -> None:
        """Show a message for a few seconds, with a red edge if it is `bad`."""
        self.notices.toast(words, bad)

    def focus(self, label: str) -> None:
        """Put the caret in the top screen's field of this label."""
        self.input.leave_field()
        self.input.wanted = label
        self.refresh()

    def change_settings(self, **changes: object) -> None:
        """Change these settings, apply them and store them."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        if self._suitable_scale() != self.scale:
            self.relayout()
        try:
            write_settings(self.settings)
        except FileError as error:
            self.toast(f"The settings will last only until you close the window. {error}", bad=True)

    def commands(self) -> list[Command]:
        """Return the commands whose keys work on every screen."""
        return [
            Command("Help", self.show_help, "f1 ?", group="Anywhere"),
            Command("Settings", self.show_settings, "ctrl+,", group="Anywhere"),
            Command("Quit", self.close, "ctrl+q", group="Anywhere"),
        ]

    # Screens that are built on the kit, and so are left for MainWindow to open

    @abstractmethod
    def show_help(self) -> None:
        """Open Help for the top screen."""

    @abstractmethod
    def show_settings(self) -> None:
        """Open the Settings dialog."""

    @abstractmethod
    def show_menu(self, items: Sequence[Command], under: Box) -> None:
        """Open a menu of commands below a box."""

    @abstractmethod
    def open_files(self, paths: Sequence[Path]) -> None:
        """Open each file on whichever screen suits its kind."""

    @abstractmethod
    def show_next_game(self, following: "NextGame") -> None:
        """Put a table screen for another game in place of the top screen."""

    # The loop

    def run(self) -> None:
        """Step frame after frame until the last screen has gone."""
        self.real_time = True
        last = busy = time.perf_counter()  # On Windows, `monotonic` ticks only about once a frame.
        while self.running:
            began = time.perf_counter()
            if began - busy < _DOZE_AFTER or began - last >= _DOZING_STEP or pygame.event.peek():
                if self.step(min(began - last, _LONGEST_STEP)) or self.moving or self.input.busy:
                    busy = began
                last = began
            # Waiting on the queue would cost more: SDL spins while it waits.
            time.sleep(max(0.001, _FRAME - (time.perf_counter() - began)))

    def step(self, seconds: float = _FRAME) -> list[pygame.Rect]:
        """Take the events, let so much time pass, draw one frame, and return the pixels that changed."""
        self.now += seconds
        events = _merged(pygame.event.get())
        self.input.released = {event.key for event in events if event.type == pygame.KEYUP}
        if self.display.surface.size != self._size:
            self._guarded(self.relayout)
        for event in events:
            if self.running:
                self._guarded(partial(self._handle, event))
        changed: list[pygame.Rect] = []
        if self.running:
            self._guarded(lambda: changed.extend(self._advance(seconds, bool(events))))
        if changed:
            self.display.show(changed)
            self._place_input_method()
        if self.real_time:
            self._full_passes.update(seconds, is_still=not (events or changed or self.moving))
        return changed

    def _place_input_method(self) -> None:
        """Tell the system where the caret's field is, so that an input method lists its choices there."""
        focus = self.input.focus
        if focus and focus.field and focus.box != self._typing_at:
            self._typing_at = focus.box
            pygame.key.set_text_input_rect(to_pixels(focus.box, self.scale / self.display.density))

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            if self.on_fault is None:
                raise
            self.on_fault(error)

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            if not self.input.is_menu_echo():
                self.close()
        elif event.type == pygame.VIDEORESIZE:
            self._resized(tuple(event.size))
        elif event.type == pygame.WINDOWDISPLAYCHANGED:
            self._monitor = event.display_index
            self.relayout()
        elif event.type == pygame.WINDOWEXPOSED:
            self.canvas.changed.append(self.surface.get_rect())
        elif event.type == pygame.DROPFILE:
            self._drops.append(Path(event.file))
        elif event.type in (pygame.DROPBEGIN, pygame.DROPCOMPLETE):
            self._dropping = event.type == pygame.DROPBEGIN
        else:
            is_typing = event.type == pygame.TEXTINPUT and self.input.takes_typing
            if is_typing or event.type in _CHANGES_CONTROLS or self.canvas.everything:
                self.paint()
            if event.type in _POINTER_EVENTS:
                _into_pixels(event, self.display.density)
            self.input.handle(event)

    def _advance(self, seconds: float, stirred: bool) -> list[pygame.Rect]:
        # Files dropped on a dialog wait until it has gone.
        if self._drops and not self._dropping and (not self.top.modal or self.top.takes_files):
            paths, self._drops = self._drops, []
            self.input.leave_field()
            self.top.files_go_to.dropped(paths)
            self.refresh()
        was_moving, self.moving = self.moving, self.top.update(seconds)
        stirred, self._stirred = stirred or self._stirred or was_moving or self.moving, False
        return self.canvas.frame(stirred)


def _into_pixels(event: pygame.Event, density: float) -> None:
    """Change a pointer event's place and travel from the system's coordinates to pixels."""
    for name in ("pos", "rel"):
        if density != 1 and (pair := getattr(event, name, None)):
            setattr(event, name, (round(pair[0] * density), round(pair[1] * density)))


def _merged(events: list[pygame.Event]) -> list[pygame.Event]:
    """Merge each run of pointer moves into one, so that a slow frame cannot make the next one slower."""
    merged: list[pygame.Event] = []
    for event in events:
        if merged and event.type == merged[-1].type == pygame.MOUSEMOTION:
            before, now = getattr(merged.pop(), "rel", (0, 0)), getattr(event, "rel", (0, 0))
            event.rel = (before[0] + now[0], before[1] + now[1])
        merged.append(event)
    return merged
