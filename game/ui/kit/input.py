"""Turns the mouse and keys into calls on the top screen's controls and commands."""

import pygame

from game.ui.kit.base_screen import BaseScreen, WindowServices
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, Run, key_names
from game.ui.kit.panel import Control, Panel, Point
from game.ui.kit.text_input import FIELD_PAD, TextInput

_DOUBLE_CLICK = 0.4
_WHEEL_STEP = 56
_MENU_ECHO = 0.25
"""On a Mac, SDL's own menu follows Cmd+Q and Cmd+W with a QUIT event within this many seconds."""


class Input:
    """This class tracks the pointer, the focus and typing, and sends each event where it belongs."""

    def __init__(self, window: WindowServices) -> None:
        self.window = window
        self.pointer: Point | None = None
        """Where the pointer is, in points."""
        self.mods = 0
        """The modifier keys held, as pygame's KMOD flags."""
        self.hovered: list[Control] = []
        self.focus: Control | None = None
        self.wanted: str | None = None
        """The label of a field to focus as soon as it is painted."""
        self._line: TextInput | None = None
        self._pressed: Control | None = None
        self._screen_buttons: set[int] = set()
        """Mouse buttons that went down off the panels: the screen has the mouse until they come up."""
        self._last_click: tuple[object, float] = (None, 0.0)
        self._held: set[int] = set()
        self.released: set[int] = set()
        """These keys come up among the events of this frame."""
        self._key_was_command = False
        self._echo_until = -1.0

    # What painting asks

    def panel_at(self, point: Point | None) -> Panel | None:
        """Return the top screen's uppermost panel at a point, if there is one."""
        if point is None:
            return None
        panels = sorted(self.window.top.panels, key=lambda panel: panel.floating)
        return next((panel for panel in reversed(panels) if panel.box.collidepoint(point)), None)

    def pointer_on(self, panel: Panel) -> Point | None:
        """Return the pointer's place if it is over this panel and free to use it, or else None."""
        return self.pointer if not self._screen_buttons and self.panel_at(self.pointer) is panel else None

    def is_pressed(self, screen: BaseScreen, control: Control) -> bool:
        return screen is self.window.top and self._pressed is not None and self._pressed.id == control.id

    def typing_in(self, screen: BaseScreen, control: Control) -> TextInput | None:
        """Return the text being typed in this control, or None if it does not have the caret."""
        if screen is not self.window.top or control.field is None:
            return None
        if self.wanted == control.label:
            self.wanted, self.focus, self._line = None, control, TextInput(control.field.value)
        if self.focus is None or self.focus.id != control.id or self._line is None:
            return None
        self.focus = control
        if not control.field.live and control.field.value != self._line.given:
            self._line = TextInput(control.field.value)
        return self._line

    def focus_ring(self, panel: Panel) -> Control | None:
        """Return the control on this panel that Tab has reached, unless it is a field."""
        if self.focus is None or self.focus.field or panel not in self.window.top.panels:
            return None
        return next((control for control in panel.controls if control.id == self.focus.id), None)

    @property
    def busy(self) -> bool:
        """Return whether a mouse button is down."""
        return self._pressed is not None or bool(self._screen_buttons)

    # Focus

    @property
    def takes_typing(self) -> bool:
        """Return whether a field has the caret, or is about to get it."""
        return self._line is not None or self.wanted is not None

    def leave_field(self) -> bool:
        """Hand over what was typed, and return whether it was taken with no question asked."""
        focus, line, self.focus, self._line = self.focus, self._line, None, None
        if focus is not None:
            self.window.refresh()
        if focus is None or focus.field is None or line is None or focus.field.live or not line.changed:
            return True
        top = self.window.top
        return self._change(focus, line.text) and self.window.top is top

    def _change(self, control: Control, value: str) -> bool:
        assert control.field is not None
        try:
            control.field.change(value)
        except ValueError as error:
            self.window.toast(str(error), bad=True)
            return False
        return True

    def _focus_on(self, control: Control) -> None:
        self.focus, self._line = control, TextInput(control.field.value) if control.field else None
        self.window.refresh()

    def _tab(self, way: int) -> None:
        was, top = self.focus, self.window.top
        self.leave_field()
        if self.window.top is not top:
            return
        self.window.paint()
        stops = [control for control in self.window.top.controls() if control.field or control.run]
        if was is not None and was.field:
            # From a field, Tab passes over the buttons between it and the next one.
            places = [n for n, control in enumerate(stops) if control.field]
            ids = [stops[n].id for n in places]
            if was.id in ids and was.id != ids[-1 if way > 0 else 0]:
                stops = [stops[n] for n in places]
        if not stops:
            return
        here = next((n for n, stop in enumerate(stops) if was and stop.id == was.id), -1 if way > 0 else 0)
        stop = stops[(here + way) % len(stops)]
        self._focus_on(stop)
        if stop.scroll:
            stop.scroll.reveal(stop.box.inflate(0, 16))

    def let_go(self) -> None:
        """End every gesture, because another screen is coming to the top."""
        self.leave_field()
        self.wanted = None
        self._hover([])
        self._end_drag()

    def _end_drag(self) -> None:
        was_dragging = bool(self._screen_buttons or (self._pressed and self._pressed.drag))
        self._pressed, self._last_click = None, (None, 0.0)
        self._screen_buttons.clear()
        if was_dragging:
            self.window.top.interrupted()

    def _lose_focus(self) -> None:
        """Forget the buttons and keys that are down, because another program will see them come up."""
        self._end_drag()
        self.mods = 0
        self._held.clear()
        self._compose("")
        self.window.refresh()

    # Events

    def is_menu_echo(self) -> bool:
        """Return whether a QUIT event that comes now only repeats a key that has been dealt with."""
        until, self._echo_until = self._echo_until, -1.0
        return self.window.now <= until

    def handle(self, event: pygame.Event) -> None:
        """Send an event to the control, command or screen that it is meant for."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = (event.pos[0] / self.window.scale, event.pos[1] / self.window.scale)
            if event.type == pygame.MOUSEMOTION:
                self._move(event)
            elif event.button not in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
                (self._press if event.type == pygame.MOUSEBUTTONDOWN else self._release)(event)
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel(event)
        elif event.type == pygame.KEYDOWN:
            self._key(event)
        elif event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._compose(event.text)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._lose_focus()
        else:
            if event.type == pygame.KEYUP:
                self.mods, self._key_was_command = getattr(event, "mod", 0), False
                self._held.discard(event.key)
            elif event.type == pygame.WINDOWLEAVE and not self.busy:
                self.pointer = None
            self.window.top.handle(event)

    def follow_pointer(self) -> None:
        """Find what is under the pointer, which a new painting can change as much as a move."""
        panel = None if self._screen_buttons else self.panel_at(self.pointer)
        self._hover([control for control in panel.controls if control.under(self.pointer)] if panel else [])

    def _hover(self, now: list[Control]) -> None:
        was, self.hovered = self.hovered, now
        for controls, others, comes in ((was, now, False), (now, was, True)):
            for control in controls:
                if all(other.id != control.id for other in others):
                    self._refresh(control, control.box.inflate(4, 4))
                    if control.hover:
                        control.hover(comes)

    def _refresh(self, control: Control, part: Box | None = None) -> None:
        for panel in self.window.top.panels[control.id[0] : control.id[0] + 1]:
            panel.refresh(part)

    def _target(self) -> Control | None:
        self.follow_pointer()
        return next((control for control in reversed(self.hovered) if control.takes_clicks), None)

    def _move(self, event: pygame.Event) -> None:
        if self._pressed is None:
            self.window.top.handle(event)
        else:
            self._drag(self._pressed, extend=True)

    def _drag(self, control: Control, extend: bool) -> None:
        assert self.pointer is not None
        if control.field and self._line:
            scale = self.window.scale
            x = (self.pointer[0] - control.box.x - FIELD_PAD) * scale
            self._line.point_at(x, round(control.field.size * scale), extend)
        elif control.drag and not control.off:
            control.drag(self.pointer)
        self._refresh(control)

    def _press(self, event: pygame.Event) -> None:
        target, screen = self._target(), self.window.top
        typing_here = self.focus is not None and target is not None and self.focus.id == target.id
        if self.focus is not None and not typing_here:
            self.leave_field()
            self.window.paint()
            if screen is not self.window.top:
                return
            target = self._target()
        if self._screen_buttons or self.panel_at(self.pointer) is None:
            self._screen_buttons.add(event.button)
            screen.handle(event)
        elif target is not None and event.button == pygame.BUTTON_LEFT:
            if target.field and not typing_here:
                self._focus_on(target)
            else:
                self._pressed = target
                self._drag(target, extend=bool(self.mods & pygame.KMOD_SHIFT))
        elif target is not None and target.context and event.button == pygame.BUTTON_RIGHT:
            self._run(target.context)

    def _release(self, event: pygame.Event) -> None:
        if event.button in self._screen_buttons:
            self._screen_buttons.remove(event.button)
            self._run(lambda: self.window.top.handle(event))
        elif event.button == pygame.BUTTON_LEFT and self._pressed is not None:
            pressed, self._pressed = self._pressed, None
            self.window.refresh()
            target = self._target()
            if target is not None and target.id == pressed.id:
                self._click(target)

    def _click(self, control: Control) -> None:
        last, then = self._last_click
        double = last == control.id and self.window.now - then < _DOUBLE_CLICK
        self._last_click = (None if double else control.id, self.window.now)
        if double and control.field and self._line:
            self._line.select_all()
        elif run := (control.double if double and control.double else control.run):
            self._run(run, control.off)

    def _run(self, run: Run, off: str = "") -> None:
        if off:
            self.window.toast(off)
        else:
            run()
            self.window.refresh()

    def _wheel(self, event: pygame.Event) -> None:
        panel = None if self._screen_buttons else self.panel_at(self.pointer)
        if panel is None or self.pointer is None:
            self.window.top.handle(event)
            return
        for scroll in reversed(panel.scrolls):
            if scroll.most and scroll.box.collidepoint(self.pointer):
                if self.focus is not None and self.focus.scroll is scroll:
                    self.leave_field()
                # A trackpad's small steps add up in `y`. `precise_y` misses those that pygame drops.
                scroll.move_to(scroll.offset - event.y * _WHEEL_STEP)
                panel.refresh()
                return

    def _type(self, typed: str) -> None:
        # The letter that opened a dialog must not land in its field.
        if self._line is not None and not self._key_was_command:
            self._line.insert(typed)
            self._edited()

    def _compose(self, unfinished: str) -> None:
        if self._line is not None:
            self._line.composing = unfinished
            self.window.refresh()

    def _edited(self) -> None:
        if self.focus and self.focus.field and self._line:
            if self.focus.field.live and self._line.text != self.focus.field.value:
                self._change(self.focus, self._line.text)
            self.window.refresh()

    def _key(self, event: pygame.Event) -> None:
        self.mods, self._key_was_command = getattr(event, "mod", 0), False
        # A slow frame can queue a key's repeats and its release together.
        again = event.key in self._held and (
            event.key in self.released or pygame.key.get_pressed()[event.key]
        )
        self._held.add(event.key)
        names = key_names(event)
        if self.mods & pygame.KMOD_META and (
            names[0] == "ctrl+w" or (names[0] == "ctrl+q" and self._command_for(names))
        ):
            self._echo_until = self.window.now + _MENU_ECHO
        if self._line is not None and self._line.composing and not names[0].startswith("ctrl+"):
            return  # Enter, Esc and the arrows are the input method's until its word is finished.
        if self.focus is not None and self._key_in_focus(self.focus, names[0], again):
            return
        if command := self._command_for(names):
            self._key_was_command = True
            if command.repeats or not again:
                self._run_typed(command)
        elif names[0] in ("tab", "shift+tab"):
            self._tab(1 if names[0] == "tab" else -1)
        else:
            self._run(lambda: self.window.top.handle(event))

    def _run_typed(self, command: Command) -> None:
        """Run a key's command on what the field in hand says, not on what it said before."""
        if self._line is not None:
            if not self.leave_field():
                return
            self.window.paint()
            command = self._command_for(command.key.split()) or command
        self._run(command.run, command.off)

    def _command_for(self, names: list[str]) -> Command | None:
        commands = self.window.top.every_command()
        return next((command for name in names for command in commands if name in command.key.split()), None)

    def _key_in_focus(self, focus: Control, name: str, again: bool) -> bool:
        """Offer a key to the control that has the focus, and return whether the key is spent."""
        if name in ("tab", "shift+tab"):
            self._tab(1 if name == "tab" else -1)
            return True
        if focus.field is None or self._line is None:
            current = next(
                (control for control in self.window.top.controls() if control.id == focus.id), None
            )
            if name not in ("enter", "space") or current is None or current.run is None:
                return False
            self._key_was_command = True
            if not again:
                self._run(current.run, current.off)
        elif self._line.press(name):
            self._edited()
        elif name in ("up", "down") and focus.field.arrows:
            self._arrow(focus, 1 if name == "up" else -1)
        elif name == "enter":
            top = self.window.top
            if not self.leave_field():
                self.wanted = focus.label if self.window.top is top else self.wanted
            elif focus.field.enter is None:
                self.window.paint()
                return not self.window.top.modal
            else:
                self._run(focus.field.enter)
        elif name == "escape":
            self._line = None
            self.leave_field()
            return not self.window.top.modal
        else:
            # Letters and the like are typing. Ctrl with Alt is how some keyboards type symbols.
            function = name[1:].isdigit() and name.startswith("f")
            return not (function or name == "alt+up" or (name.startswith("ctrl+") and "alt+" not in name))
        return True

    def _arrow(self, focus: Control, way: int) -> None:
        self.leave_field()
        self.window.paint()
        for control in self.window.top.controls():
            if control.id == focus.id and control.field and control.field.arrows:
                control.field.arrows(way)
                self.wanted = control.label if control.field.live else None
                if not control.field.live:
                    self._focus_on(control)
        self.window.refresh()
