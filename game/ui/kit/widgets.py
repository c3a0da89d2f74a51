"""The widgets. Each call draws one, and declares what it does until the panel is next painted."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeVar

from game.render.core import text, theme
from game.render.core.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.brush import BODY, SMALL, Brush
from game.ui.kit.commands import Command, Run
from game.ui.kit.panel import Control, TextField
from game.ui.kit.text_input import FIELD_PAD, read_number

T = TypeVar("T")
ButtonStyle = Literal["main", "plain", "outline", "quiet", "danger"]
Choices = Mapping[T, str] | Sequence[T]
"""Each value with its label, or values that are their own labels."""

ROW = 34
"""The usual height of a control."""


def _labelled(choices: Choices[T]) -> Mapping[T, str]:
    return choices if isinstance(choices, Mapping) else {value: str(value) for value in choices}


class Pen(Brush):
    """A Pen draws buttons, fields and the other widgets.

    `label` is also what a test finds a widget by. `off` disables one, and is the reason that it gives.
    """

    def button(
        self,
        box: Box,
        label: str,
        run: Run,
        kind: ButtonStyle = "plain",
        *,
        key: str = "",
        tip: str = "",
        off: str = "",
        icon: str = "",
        shown: str | None = None,
        on: bool = False,
        colour: Colour = theme.ACCENT,
        size: int = BODY,
    ) -> Control:
        """Draw a button.

        `shown` is written in place of the label: empty for an icon alone. `on` marks a tool in use.
        """
        shown = label if shown is None else shown
        control = self.area(box, label, run, key=key, tip=tip or ("" if shown else label), off=off)
        control.shown = shown
        ink = self._button_ground(control, kind, colour)
        if on:
            self.outline(box, colour, line=1.5)
            ink = colour
        bold = kind == "main"
        room = box.inset(4, 0)
        if icon and shown:
            room = room.centred(min(room.width, self.width(shown, size, bold) + size + 8))
            self.icon(room.cut_left(size, 8), icon, ink, size)
        elif icon:
            self.icon(box, icon, ink, size + 1)
        if shown:
            self.text(room, shown, size, ink, bold, "centre")
        return control

    def _button_ground(self, control: Control, kind: ButtonStyle, colour: Colour) -> Colour:
        """Draw a button's ground, and return the colour to write on it in."""
        lit = control.hovered and not control.off
        if kind == "main" and not control.off:
            ground = theme.lighter(colour) if lit else colour
            self.fill(control.box, theme.darker(colour, 0.12) if control.pressed else ground, 8)
            return theme.INK
        if lit:
            self.fill(control.box, theme.RAISED if control.pressed else theme.LINE, 8)
        elif kind in ("main", "plain"):
            self.fill(control.box, theme.mix(theme.CARD, theme.RAISED, 0.2 if control.off else 0.6), 8)
        if kind in ("outline", "danger"):
            self.outline(control.box)
        return theme.FAINT if control.off else theme.BAD if kind == "danger" else theme.TEXT

    def command(
        self,
        box: Box,
        command: Command,
        kind: ButtonStyle = "plain",
        *,
        icon: str = "",
        shown: str | None = None,
        colour: Colour = theme.ACCENT,
        size: int = BODY,
    ) -> Control:
        """Draw the button for a command."""
        return self.button(
            box, command.label, command.run, kind, key=command.key, tip=command.tip, off=command.off,
            on=command.ticked, icon=icon, shown=shown, colour=colour, size=size,
        )  # fmt: skip

    def buttons(self, row: Box, commands: Sequence[Command], main: bool = False, gap: int = 8) -> None:
        """Draw buttons as wide as their labels, cutting them off the right of a row.

        The last may be the `main` one.
        """
        kinds: list[ButtonStyle] = ["plain"] * len(commands)
        if main and kinds:
            kinds[-1] = "main"
        widths = [
            self.width(command.label, bold=kind == "main") + (44 if kind == "main" else 26)
            for command, kind in zip(commands, kinds, strict=True)
        ]
        strip = row.cut_right(sum(widths) + gap * (len(widths) - 1), gap)
        for command, kind, width in zip(commands, kinds, widths, strict=True):
            self.command(strip.cut_left(width, gap), command, kind)

    def pill(
        self,
        row: Box,
        label: str,
        run: Run | None = None,
        kind: ButtonStyle = "plain",
        *,
        icon: str = "",
        tip: str = "",
        colour: Colour = theme.ACCENT,
        size: int = 14,
        gap: int = 6,
    ) -> Control:
        """Draw a rounded label or button, cutting it off the left of a row.

        `colour` is a main one's ground, and any other's icon.
        """
        bold = kind == "main"
        box = row.cut_left(min(row.width, self.width(label, size, bold) + 24 + (19 if icon else 0)), gap)
        control = self.area(box, label, run, tip=tip)
        lit = control.hovered and run is not None
        if bold or lit or kind == "plain":
            self.fill(box, colour if bold else theme.LINE if lit else theme.CARD, box.height)
        elif kind == "outline":
            self.outline(box, radius=box.height)
        inside = box.inset(12, 0)
        if icon:
            self.icon(inside.cut_left(13, 6), icon, theme.INK if bold else colour, 13)
        self.text(inside, label, size, {"main": theme.INK, "plain": theme.TEXT}.get(kind, theme.MUTED), bold)
        return control

    def item(
        self,
        box: Box,
        label: str,
        run: Run | None = None,
        chosen: bool = False,
        *,
        tip: str = "",
        off: str = "",
        double: Run | None = None,
        context: Run | None = None,
        hover: Callable[[bool], object] | None = None,
        ground: Colour | None = None,
        colour: Colour = theme.ACCENT,
    ) -> Box:
        """Draw the ground of a row or card that can be chosen, and return the room inside it."""
        control = self.area(box, label, run, tip=tip, off=off, double=double, context=context, hover=hover)
        if control.hovered and run and not off:
            self.fill(box, theme.RAISED, 8)
        elif chosen or ground:
            self.fill(box, ground or theme.CARD, 8)
        if chosen:
            self.outline(box, colour, line=1.4)
        return box.inset(12, 4)

    def segments(
        self,
        box: Box,
        choices: Choices[T],
        chosen: T,
        choose: Callable[[T], object],
        tips: Mapping[T, str] | None = None,
        size: int = 14,
    ) -> None:
        """Draw a few choices side by side, each of which is found by its own label."""
        labels = _labelled(choices)
        self.fill(box, theme.BACKGROUND, 8)
        rest = box.inset(3)
        widths = [self.width(label, size, bold=True) for label in labels.values()]
        spare = (rest.width - sum(widths)) / max(1, len(widths))
        for (value, label), width in zip(labels.items(), widths, strict=True):
            cell = rest.cut_left(max(0, min(rest.width, round(width + spare))))
            control = self.area(cell, label, partial(choose, value), tip=(tips or {}).get(value, ""))
            picked = value == chosen
            if picked or control.hovered:
                self.fill(cell, theme.LINE if picked else theme.CARD, 6)
            self.text(cell, label, size, theme.TEXT if picked else theme.MUTED, picked, "centre")

    def dropdown(
        self,
        box: Box,
        label: str,
        choices: Choices[T],
        chosen: T,
        choose: Callable[[T], object],
        *,
        tips: Mapping[T, str] | None = None,
        extra: Sequence[Command] = (),
        shown: str | None = None,
        tip: str = "",
        off: str = "",
        size: int = BODY,
    ) -> Control:
        """Draw the chosen value, which opens a menu of the choices with the `extra` commands below them."""
        labels, under = _labelled(choices), box.copy()

        def unfold() -> None:
            rows = [
                Command(name, partial(choose, value), tip=(tips or {}).get(value, ""), ticked=value == chosen)
                for value, name in labels.items()
            ]
            self.screen.window.show_menu([*rows, *extra], under)

        control = self.area(box, label, unfold, tip=tip, off=off)
        self._well(control)
        inside = box.inset(FIELD_PAD, 0)
        self.icon(inside.cut_right(12, 4), "down", theme.MUTED, 12)
        shown = labels.get(chosen, "") if shown is None else shown
        self.text(inside, shown, size, theme.FAINT if off else theme.TEXT)
        return control

    def _well(self, control: Control, active: bool = False) -> None:
        self.fill(control.box, theme.BACKGROUND, 8)
        lit = control.hovered and not control.off
        self.outline(control.box, theme.ACCENT if active else theme.FAINT if lit else theme.LINE)

    def checkbox(
        self,
        box: Box,
        label: str,
        ticked: bool,
        change: Callable[[bool], object],
        *,
        key: str = "",
        tip: str = "",
        off: str = "",
        shown: str | None = None,
        size: int = BODY,
    ) -> Control:
        control = self.area(box, label, partial(change, not ticked), key=key, tip=tip, off=off)
        rest = box.copy()
        square = rest.cut_left(20, 9).centred(20, 20)
        self.fill(square, (theme.FAINT if off else theme.ACCENT) if ticked else theme.BACKGROUND, 5)
        if ticked:
            self.icon(square, "tick", theme.INK, 14)
        else:
            self.outline(square, theme.TEXT if control.hovered and not off else theme.FAINT, 5)
        self.text(rest, label if shown is None else shown, size, theme.FAINT if off else theme.TEXT)
        return control

    def field(
        self,
        box: Box,
        label: str,
        value: str,
        change: Callable[[str], object],
        *,
        live: bool = False,
        enter: Run | None = None,
        arrows: Callable[[int], object] | None = None,
        hint: str = "",
        tip: str = "",
        off: str = "",
        centred: bool = False,
        size: int = BODY,
    ) -> Control:
        """Draw a field for one line of text.

        `change` gets the text when the player leaves the field, or at each key if `live`. It may raise
        ValueError, whose message is shown while the old value stays.
        """
        field = TextField(value, change, size, live, enter, arrows)
        control = self.add(Control(label, box, tip=tip, off=off, field=None if off else field))
        typing = self.input.typing_in(self.screen, control)
        self._well(control, typing is not None)
        inside = box.inset(FIELD_PAD, 0)
        if typing is None:
            ink = theme.TEXT if value and not off else theme.FAINT
            room = box.inset(2, 0) if centred else inside
            self.text(room, value or hint, size, ink, align="centre" if centred else "left")
            return control
        typing = typing.as_shown()
        self.panel.texts.append(typing.text)
        dots, rect = self.dots(size), self.px(inside)
        typing.keep_caret_within(rect.width, dots)
        start, end, caret = (
            rect.x - typing.shift + text.width(typing.text[:count], dots)
            for count in (*typing.selection, typing.caret)
        )
        top, height = rect.centery - text.height(dots) // 2, text.height(dots)
        with self.clipped(box.inset(3)):
            chosen = self.surface.get_clip().clip(start, top, end - start, height)
            self.surface.fill(theme.mix(theme.BACKGROUND, theme.ACCENT, 0.4), chosen)
            ink = theme.TEXT if typing.text else theme.FAINT
            text.draw(self.surface, typing.text or hint, (rect.x - typing.shift, top), dots, ink)
            self.surface.fill(theme.TEXT, self.surface.get_clip().clip(caret, top, self.dots(1), height))
        return control

    def stepper(
        self,
        box: Box,
        label: str,
        value: float,
        change: Callable[[int], object] | Callable[[float], object],
        low: float = 0,
        high: float = 9999,
        step: float = 1,
        *,
        tip: str = "",
    ) -> None:
        """Draw a number that can be typed, or stepped by the buttons `Less LABEL` and `More LABEL`.

        `change` gets an int if `step` is one.
        """
        whole = isinstance(step, int)

        def put(number: float) -> None:
            change(round(number) if whole else round(number, 6))  # type: ignore[arg-type]

        def nudge(way: int) -> None:
            put(max(low, min(high, value + way * step)))

        rest = box.copy()
        side = min(box.height, box.width // 4)
        for cell, way, name, icon, end in (
            (rest.cut_left(side, 3), -1, "Less", "minus", f"{low:g} is the least" * (value <= low)),
            (rest.cut_right(side, 3), 1, "More", "plus", f"{high:g} is the most" * (value >= high)),
        ):
            self.button(cell, f"{name} {label}", partial(nudge, way), icon=icon, shown="", tip=name, off=end)
        self.field(
            rest, label, f"{value:.10g}", lambda typed: put(read_number(typed, low, high, whole)),
            arrows=nudge, tip=tip, centred=True,
        )  # fmt: skip

    def progress(self, box: Box, share: float, colour: Colour = theme.ACCENT) -> None:
        """Draw a bar that is filled to a share from 0 to 1."""
        self.fill(box, theme.BACKGROUND, box.height)
        self.fill(box.copy().cut_left(math.ceil(box.width * max(0, min(1, share)))), colour, box.height)

    def notes(
        self,
        box: Box,
        notes: Sequence[str],
        icon: str = "warning",
        colour: Colour = theme.BAD,
        size: int = 14,
    ) -> None:
        """Draw a list of faults or warnings, cutting it off the top of the box."""
        for note in notes:
            self.icon(Box(box.x, box.y, 16, round(size * 1.4)), icon, colour, 15)
            beside = Box(box.x + 26, box.y, box.width - 26, box.height)
            box.cut_top(self.paragraph(beside, note, size, theme.TEXT).height, 6)

    def keycap(self, row: Box, label: str) -> None:
        """Draw a key's name, cutting it off the right of a row."""
        cap = row.cut_right(max(24, self.width(label, SMALL) + 14), 8).centred(height=22)
        self.outline(cap, radius=5)
        self.text(cap, label, SMALL, theme.MUTED, align="centre")
