"""A screen with one of every widget, for the kit's tests."""

from functools import partial

import pygame

from game.render.core import theme
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.screen import Screen


class SampleScreen(Screen):
    """A form and a list on the left, and on the right a ground of its own with a dot that follows a drag."""

    def __init__(self, window):
        super().__init__(window)
        self.values = {
            "name": "Reavers",
            "title": "",
            "count": 3,
            "size": 500,
            "slot": "hq",
            "fearless": False,
        }
        self.done = []
        self.events = []
        self.paintings = 0
        self.dot = self._drawn = pygame.Rect(900, 300, 30, 30)

    def layout(self, box):
        self.float = Panel(Box(1000, 40, 200, 100), self.paint_float, floating=True)
        panels = [Panel(box.cut_left(360), self.paint), Panel(box.cut_left(240), self.paint_list), self.float]
        self.ground = self.window.px(box)
        return panels

    def setter(self, name):
        return partial(self.values.__setitem__, name)

    def note(self, what):
        return partial(self.done.append, what)

    def commands(self):
        return [
            Command("Undo", self.note("undo"), "ctrl+z", group="History"),
            Command("Turn", self.note("turn"), "r", group="Units"),
            Command("Zoom in", self.note("zoom"), "+ =", group="Table"),
            Command("Save", lambda: self.done.append(self.values["name"]), "ctrl+s"),
        ]

    def paint(self, pen, box):
        self.paintings += 1
        box, values = box.inset(16), self.values
        pen.button(box.cut_top(34, 8), "Roll", self.note("roll"), "main", key="space", tip="Rolls the dice")
        pen.button(box.cut_top(34, 8), "Redo", self.note("redo"), key="ctrl+y", off="Nothing to redo")
        pen.field(box.cut_top(34, 8), "Name", values["name"], self.setter("name"))
        pen.stepper(box.cut_top(34, 8), "Models", values["count"], self.setter("count"), 1, 2000)
        pen.field(box.cut_top(34, 8), "Title", values["title"], self.setter("title"), live=True)
        pen.segments(box.cut_top(34, 8), [500, 1000], values["size"], self.setter("size"))
        pen.dropdown(
            box.cut_top(34, 8), "Slot", {"hq": "HQ", "troops": "Troops"}, values["slot"], self.setter("slot")
        )
        pen.checkbox(box.cut_top(34, 8), "Fearless", values["fearless"], self.setter("fearless"))
        with pen.scroll(box.cut_top(120), "more") as column:
            for number in range(12):
                pen.button(column.cut_top(34, 8), f"Extra {number}", self.note(f"extra {number}"))

    def paint_list(self, pen, box):
        for number, row in pen.rows(box, "list", range(100_000), 40):
            label = f"Row {number}"
            pen.text(pen.item(row, label, self.note(label), double=self.note("double")), label)

    def paint_float(self, pen, box):
        pen.button(pen.card(box), "Floating", self.note("floating"))

    def handle(self, event):
        self.events.append(event.type)
        if event.type == pygame.MOUSEMOTION and event.buttons[0]:
            self.dot = self.dot.move_to(center=event.pos).clamp(self.ground)

    def draw(self, surface, everything):
        if not everything and self.dot == self._drawn:
            return []
        changed = [self.ground if everything else self._drawn, self.dot]
        surface.fill((40, 70, 40), changed[0])
        surface.fill(theme.ACCENT, self.dot.clip(self.ground))
        self._drawn = self.dot
        return changed
