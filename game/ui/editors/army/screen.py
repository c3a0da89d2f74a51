"""The army screen: the list of units, the chosen one, and the force chart with any warnings."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from game.files.picture_files import PICTURE_ENDINGS
from game.render.core import theme
from game.ui.editors.army import unit_list, unit_sheet, weapon_list
from game.ui.editors.army.commands import ArmyCommands
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.picture_menu import take_dropped_picture
from game.ui.editors.army.rules_overview import paint_notes_offer
from game.ui.editors.editor import TITLE_BAR_HEIGHT
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import ROW, ButtonStyle, Pen

_WIDEST = 900


class ArmyScreen(ArmyController):
    """This screen lays out the army editor, and gathers its commands."""

    mouse_help = (
        ("Drag a unit in the list", "Changes the order"),
        ("Right-click a unit", "Copy, move or delete it"),
        ("Click a line of models", "Opens it for changing"),
        ("Click a model’s weapon", "Swap it, for all of the line or for one model"),
        ("Click a warning", "Goes to the unit or weapon that it names"),
        ("Drop a file on the window", "Opens that roster or army, or gives that picture to the chosen unit"),
    )

    @cached_property
    def menus(self) -> ArmyCommands:
        """Return the builder of the screen's commands and menus."""
        return ArmyCommands(self)

    def commands(self) -> list[Command]:
        return [
            *self.file_commands(),
            *self.menus.commands(),
            *self.review.commands(),
            *self.check.commands(),
        ]

    def dropped(self, paths: Sequence[Path]) -> None:
        if paths[0].suffix.lower() in PICTURE_ENDINGS:
            take_dropped_picture(self, paths[0])
        else:
            super().dropped(paths)

    def layout(self, box: Box) -> list[Panel]:
        spare = min(80, (box.width - 1280) // 4)
        bar, left, right = (
            box.cut_top(TITLE_BAR_HEIGHT),
            box.cut_left(296 + spare),
            box.cut_right(316 + spare),
        )
        return [
            Panel(bar, partial(self.title_bar, title="Army", own=("New army", "Open…"))),
            Panel(left, partial(unit_list.paint, self)),
            Panel(box, self._paint_middle, ground=theme.BACKGROUND),
            Panel(right, self._paint_right),
        ]

    def toast_spot(self, box: Box) -> tuple[int, int]:
        return box.centerx, box.bottom - 16

    def _paint_middle(self, pen: Pen, box: Box) -> None:
        self.take_stock()
        draft = self.state
        box = box.inset(16, 12).centred(min(box.width - 32, _WIDEST))
        row = box.cut_top(ROW, 10)
        pages = {False: "Unit", True: f"Weapons ({len(draft.weapons):,})"}
        for page, label in pages.items():
            kind: ButtonStyle = "main" if page == draft.in_armoury else "plain"
            pen.pill(row, label, partial(self.show_armoury, page), kind, tip="Units or weapons (W)")
        pen.command(row.cut_right(130, 8), self.actions["Special rules…"], "outline", size=14)
        if not draft.in_armoury:
            pen.command(row.cut_right(90, 8), self.actions["Picture…"], "outline", size=14)
        if draft.in_armoury:
            pen.command(row.cut_right(140), self.actions["New weapon"], "outline", icon="plus", size=14)
        paint_notes_offer(self, pen, box)
        (weapon_list if draft.in_armoury else unit_sheet).paint(self, pen, box)

    def _paint_right(self, pen: Pen, box: Box) -> None:
        pen.fill(box.cut_left(1), theme.RAISED)
        box = box.inset(14)
        self.check.paint(pen, box, self.state.army)
        self.review.paint(pen, box)
