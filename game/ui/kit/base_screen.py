"""What a window and its screens ask of each other. To write a screen, subclass `Screen`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import pygame

from game.ui.kit.box import Box
from game.ui.kit.commands import Command, Run
from game.ui.kit.panel import Control, Panel, Point, Scroll
from game.ui.kit.text_input import TextInput


class BaseScreen:
    """This screen declares the hooks that the window calls on every screen. Override the ones you need."""

    modal = False
    """Whether it is a dialog, with the screen below it in sight and held still."""
    dims = False
    takes_files = False
    """Whether a dialog wants the files dropped on it."""
    mouse_help: Sequence[tuple[str, str]] = (
        ("Drop a file on the window", "Opens a saved game, or takes an army, roster, table or mission"),
    )
    """For Help: each gesture, and what it does."""

    def __init__(self, window: "WindowServices") -> None:
        self.window = window
        self.panels: list[Panel] = []
        self.scrolls: dict[str, Scroll] = {}
        self.files_go_to: BaseScreen = self
        """Which screen gets the files dropped on this one. The screen that opened it may claim them."""

    def layout(self, box: Box) -> list[Panel]:
        """Return the panels for a window of this size, on coming to the top and after each resize."""
        return []

    def commands(self) -> Sequence[Command]:
        """Return what the screen's keys do now. A button's key works without being listed here."""
        return ()

    def handle(self, event: pygame.Event) -> None:
        """Respond to an event that no panel or command took, whose positions are in pixels.

        A press off the panels gets its whole drag.
        """

    def interrupted(self) -> None:
        """Give up a drag whose release will never come, because something else has come to the front."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether anything is moving."""
        return False

    def draw(self, surface: pygame.Surface, everything: bool) -> Sequence[pygame.Rect]:
        """Draw what no fixed panel covers, and return the pixels that changed.

        It is called after any event and while `update` says that something moves. What it drew last time is
        still there, unless `everything`.
        """
        return ()

    def toast_spot(self, box: Box) -> tuple[int, int]:
        """Return where the middle of the lowest toast's bottom edge goes."""
        return box.centerx, box.bottom - 84

    def dropped(self, paths: Sequence[Path]) -> None:
        """Take files that were dropped together on the window."""
        self.window.open_files(paths)

    def resumed(self) -> None:
        """Catch up on being on top again, after another screen (not a dialog) has gone."""

    def leaving(self, proceed: Run) -> None:
        """Call `proceed`, now or after asking, to let the player go back or quit."""
        proceed()

    def left(self) -> None:
        """Tidy up after the screen has gone for good."""

    def rescue(self) -> Path | None:
        """Save what would be lost now that something has gone wrong, and return where it is."""
        return None

    # Not hooks

    def controls(self) -> Iterator[Control]:
        """Yield the controls that the last painting left on the screen's panels."""
        for panel in self.panels:
            yield from panel.controls

    def every_command(self) -> list[Command]:
        """Return the screen's own commands, then those of its buttons with keys, then the window's."""
        commands = list(self.commands())
        keys = {command.key for command in commands}
        for control in self.controls():
            if control.run and control.key and control.key not in keys:
                keys.add(control.key)
                commands.append(Command(control.label, control.run, control.key, control.tip, control.off))
        if not self.modal:
            commands += [command for command in self.window.commands() if command.key not in keys]
        return commands


class InputState(Protocol):
    """This protocol lists what painting asks of `Input`, which documents each member."""

    hovered: list[Control]

    @property
    def busy(self) -> bool: ...
    def panel_at(self, point: Point | None) -> Panel | None: ...
    def pointer_on(self, panel: Panel) -> Point | None: ...
    def is_pressed(self, screen: BaseScreen, control: Control) -> bool: ...
    def typing_in(self, screen: BaseScreen, control: Control) -> TextInput | None: ...
    def focus_ring(self, panel: Panel) -> Control | None: ...
    def follow_pointer(self) -> None: ...


class WindowServices(Protocol):
    """This protocol lists what a window's own parts ask of `Window`, which documents each member."""

    surface: pygame.Surface
    scale: float
    now: float

    @property
    def input(self) -> InputState: ...
    @property
    def box(self) -> Box: ...
    @property
    def top(self) -> BaseScreen: ...
    @property
    def screen(self) -> BaseScreen: ...
    def layers(self) -> list[BaseScreen]: ...
    def px(self, box: pygame.Rect) -> pygame.Rect: ...
    def paint(self) -> None: ...
    def refresh(self) -> None: ...
    def toast(self, words: str, bad: bool = False) -> None: ...
    def commands(self) -> list[Command]: ...
    def show_menu(self, items: Sequence[Command], under: Box) -> None: ...
    def open_files(self, paths: Sequence[Path]) -> None: ...
