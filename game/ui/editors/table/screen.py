"""The table editor: a palette on the left, the table in the middle, and the settings on the right."""

from functools import partial

from game.table.polygons import Point
from game.ui.editors.editor import TITLE_BAR_HEIGHT
from game.ui.editors.table import commands, panels
from game.ui.editors.table.controller import TableController
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, key_label
from game.ui.kit.panel import Panel


class TableEditor(TableController):
    """This editor lays out the table editor, and gathers its commands."""

    mouse_help = (
        ("Drag from the palette", "Adds a piece where you drop it; a click adds it on free ground"),
        ("Click River, Road, Wire or Trench", "Draws it, with a click for each point"),
        ("Drag a piece", f"Moves it by quarter inches; with {key_label('alt')}, freely"),
        ("Drag a white handle", "Resizes it; with Shift, in proportion"),
        ("Drag the orange knob", "Turns it by 5°; with Shift, by 45°"),
        ("Right-click", "A menu for the piece, or to add one there"),
        ("Drag the ground; wheel", "Pans; zooms"),
        ("Drop a file on the window", "Opens that table, or makes that picture the mat"),
    )

    def offer(self, point: Point) -> None:
        dialogs.menu(self.window, commands.context_menu(self, point))

    def commands(self) -> list[Command]:
        return commands.all_commands(self)

    def layout(self, box: Box) -> list[Panel]:
        bar, left, right, foot = (
            box.cut_top(TITLE_BAR_HEIGHT),
            box.cut_left(164),
            box.cut_right(324),
            box.cut_bottom(42),
        )
        self._view = box
        return [
            Panel(bar, partial(self.title_bar, title="Table", own=("New table", "Open…", "Scatter"))),
            Panel(left, partial(panels.paint_palette, self)),
            Panel(right, partial(panels.paint_settings, self)),
            Panel(foot, partial(panels.paint_status_bar, self), partial(panels.status_text, self)),
        ]

    def toast_spot(self, box: Box) -> tuple[int, int]:
        return self._view.centerx, self._view.bottom - 16
