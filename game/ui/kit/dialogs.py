"""Dialogs. Each returns at once, and calls back once it has closed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pygame

from game.render.core import text, theme
from game.ui.kit.box import Box
from game.ui.kit.brush import BODY, SMALL, TALL
from game.ui.kit.commands import Command, Run, key_label
from game.ui.kit.panel import Panel
from game.ui.kit.screen import Screen
from game.ui.kit.text_input import read_number
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_PAD = 24
_MOST_FAULTS = 500


def _nothing() -> None:
    pass


class Dialog(Screen):
    """A Dialog is a card in the middle of the window, which grows to fit what `paint` cuts from its box."""

    modal = dims = True

    def __init__(self, window: Window, title: str, width: int = 520) -> None:
        super().__init__(window)
        self.title = title
        self.width = width

    def layout(self, box: Box) -> list[Panel]:
        return [Panel(box.centred(self.width, 200), self._paint_card, floating=True)]

    def _paint_card(self, pen: Pen, box: Box) -> None:
        pen.fill(box, theme.PANEL, 14)
        pen.outline(box, theme.LINE, 14)
        inside = Box(box.x + _PAD, box.y + _PAD - 4, box.width - 2 * _PAD, TALL)
        pen.paragraph(inside, self.title, 20, theme.TEXT, bold=True, gap=10, most=2)
        self.paint(pen, inside)
        pen.panel.box = self.window.box.centred(self.width, inside.top - box.top + _PAD)

    def commands(self) -> Sequence[Command]:
        return [Command("Close", self.cancel, "escape")]

    def close(self) -> None:
        self.window.pop(self)

    def cancel(self) -> None:
        """Close the dialog without an answer, as Esc does."""
        self.close()

    def closing(self, command: Command) -> Command:
        """Return the same command, made to close this dialog first."""

        def run() -> None:
            self.close()
            command.run()

        return replace(command, run=run)

    def footer(self, pen: Pen, box: Box, commands: Sequence[Command]) -> None:
        """Paint a row of buttons. The last is the main one, and Enter presses it."""
        box.cut_top(12)
        last = replace(commands[-1], key=f"enter {commands[-1].key}".strip())
        pen.buttons(box.cut_top(38), [*commands[:-1], last], main=True)


class MessageDialog(Dialog):
    """This dialog shows some words, any list of faults, and a button for each choice."""

    def __init__(
        self,
        window: Window,
        title: str,
        words: str,
        faults: Sequence[str],
        choices: Sequence[Command],
        dismissed: Run,
    ) -> None:
        labels = sum(text.width(choice.label, BODY) + 44 for choice in choices) + 2 * _PAD + 24
        super().__init__(window, title, max(680 if faults else 520, min(1200, labels)))
        self.words, self.choices, self.dismissed = words, choices, dismissed
        self.faults = list(faults[:_MOST_FAULTS])
        if len(faults) > _MOST_FAULTS:
            self.faults.append(f"And {len(faults) - _MOST_FAULTS:,} more.")

    def paint(self, pen: Pen, box: Box) -> None:
        if self.words:
            pen.paragraph(box, self.words, gap=12, most=10)
        if self.faults:
            needed = sum(pen.height(fault, box.width - 54, 14) + 6 for fault in self.faults[:20])
            well = box.cut_top(min(needed, 280) + 22, 6)
            pen.fill(well, theme.BACKGROUND, 10)
            with pen.scroll(well.inset(14, 11), "faults") as inside:
                pen.notes(inside, self.faults)
        self.footer(pen, box, [self.closing(choice) for choice in self.choices])

    def cancel(self) -> None:
        self.close()
        self.dismissed()


def show_message(
    window: Window, title: str, words: str = "", faults: Sequence[str] = (), then: Run = _nothing
) -> None:
    """Show a message with an OK button, and run `then` once it has closed."""
    window.push(MessageDialog(window, title, words, faults, [Command("OK", then)], then))


def show_error(window: Window, title: str, error: Exception, then: Run = _nothing) -> None:
    """Show each line of a FileError, or of any error that is written for players."""
    show_message(window, title, faults=str(error).splitlines(), then=then)


def choose(
    window: Window,
    title: str,
    words: str,
    choices: Sequence[Command],
    faults: Sequence[str] = (),
    cancelled: Run = _nothing,
) -> None:
    """Ask the player to take one of the choices or cancel. The last choice is the main one."""
    window.push(
        MessageDialog(window, title, words, faults, [Command("Cancel", cancelled), *choices], cancelled)
    )


def confirm(window: Window, title: str, words: str, yes: str, run: Run, faults: Sequence[str] = ()) -> None:
    """Ask before doing something, and `run` it if the player presses the button labelled `yes`."""
    choose(window, title, words, [Command(yes, run)], faults)


class TextPrompt(Dialog):
    """This prompt asks for one line of text."""

    def __init__(
        self,
        window: Window,
        title: str,
        words: str,
        value: str,
        hint: str,
        yes: str,
        done: Callable[[str], object],
    ) -> None:
        super().__init__(window, title)
        self.words, self.value, self.hint, self.yes, self.done = words, value, hint, yes, done
        self.fault = ""

    def paint(self, pen: Pen, box: Box) -> None:
        if self.words:
            pen.paragraph(box, self.words, gap=12, most=10)
        pen.field(box.cut_top(38, 6), "Answer", self.value, self._typed, live=True, hint=self.hint)
        if self.fault:
            pen.paragraph(box, self.fault, 14, theme.BAD, gap=0, most=6)
        self.footer(pen, box, [Command("Cancel", self.cancel), Command(self.yes, self._answer)])

    def _typed(self, value: str) -> None:
        self.value, self.fault = value, ""

    def _answer(self) -> None:
        self.close()
        try:
            self.done(self.value)
        except ValueError as error:
            self.fault = str(error)
            self.window.push(self)
            self.window.focus("Answer")


def ask_text(
    window: Window,
    title: str,
    words: str,
    done: Callable[[str], object],
    value: str = "",
    hint: str = "",
    yes: str = "OK",
) -> None:
    """Ask for a line of text, and pass it to `done`.

    If `done` raises ValueError, its message is shown and the question stays.
    """
    window.push(TextPrompt(window, title, words, value, hint, yes, done))
    window.focus("Answer")


def ask_number(
    window: Window,
    title: str,
    words: str,
    done: Callable[[int], object],
    low: int,
    high: int,
    value: int | None = None,
) -> None:
    """Ask for a whole number from `low` to `high`, and pass it to `done`."""
    shown = "" if value is None else str(value)
    ask_text(window, title, words, lambda typed: done(int(read_number(typed, low, high))), shown)


class PopupMenu(Screen):
    """This menu lists commands on a floating card, until the player picks one or clicks elsewhere."""

    modal = True
    _ROW, _RULE = 32, 9

    def __init__(self, window: Window, items: Sequence[Command], under: Box) -> None:
        super().__init__(window)
        self.items, self.under = items, under
        self.current = next((n for n, item in enumerate(items) if item.ticked), None)
        breaks = [False] + [before.group != item.group for before, item in pairwise(items)]
        self.heights = [self._ROW + self._RULE * ruled for ruled in breaks[: len(items)]]

    def layout(self, box: Box) -> list[Panel]:
        widest = max(
            (text.width(f"{each.label}    {key_label(each.key)}", BODY) for each in self.items), default=0
        )
        room = box.inset(8)
        size = min(560, max(self.under.width, widest + 84)), min(room.height, 560, sum(self.heights) + 12)
        card = Box((self.under.left, self.under.bottom + 4), size)
        if card.bottom > room.bottom and self.under.top - 4 - card.height >= room.top:
            card.bottom = self.under.top - 4
        return [Panel(card.clamp(room), self.paint, floating=True)]

    def paint(self, pen: Pen, box: Box) -> None:
        pen.fill(box, theme.CARD, 10)
        pen.outline(box, theme.LINE, 10)
        for n, row in pen.rows(box.inset(6), "menu", range(len(self.items)), self.heights, show=self.current):
            item = self.items[n]
            if row.height > self._ROW:
                pen.rule(row, self._RULE // 2)
            control = pen.area(row, item.label, partial(self._pick, item), tip=item.tip, off=item.off)
            if (control.hovered and not item.off) or n == self.current:
                pen.fill(row, theme.LINE if control.hovered else theme.RAISED, 6)
            mark = row.cut_left(30)
            if item.ticked:
                pen.icon(mark, "tick", theme.ACCENT, 14)
            row.cut_right(10)
            row.cut_right(pen.text(row, key_label(item.key), SMALL, theme.MUTED, align="right"))
            pen.text(row, item.label, colour=theme.FAINT if item.off else theme.TEXT)

    def commands(self) -> Sequence[Command]:
        commands = [
            Command("Close", partial(self.window.pop, self), "escape"),
            Command("Next", partial(self._move, 1), "down", repeats=True),
            Command("Previous", partial(self._move, -1), "up", repeats=True),
        ]
        picks = [replace(item, run=partial(self._pick, item)) for item in self.items]
        if self.current is not None:
            commands.append(replace(picks[self.current], key="enter space"))
        return commands + picks

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.window.pop(self)

    def _move(self, way: int) -> None:
        self.current = (min(way, 0) if self.current is None else self.current + way) % len(self.items)

    def _pick(self, item: Command) -> None:
        self.window.pop(self)
        item.run()


def menu(window: Window, items: Sequence[Command], under: Box | None = None) -> None:
    """Open a menu of commands below a box, or else at the pointer."""
    x, y = window.input.pointer or window.box.center
    if items:
        window.push(PopupMenu(window, items, Box(x, y, 0, 0) if under is None else under))
