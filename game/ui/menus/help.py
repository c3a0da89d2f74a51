"""How a game goes, and the mouse and keys of the screen that asked."""

from game.render.core import theme
from game.ui.kit.base_screen import BaseScreen
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command, key_label
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_STAGES = (
    (
        "Agree a game",
        "Two players share this computer. Choose a mission, two armies and a table. To bring your own army, "
        "drop a BattleScribe or New Recruit roster on the window.",
    ),
    (
        "Follow the card",
        "The card at the top right always says who acts and what to do, and its large button goes on. "
        "Suggest offers a sensible answer to any decision.",
    ),
    (
        "Set up",
        "Drag units from the list to the table. The legal ground is shown as you drag, and a unit dropped "
        "anywhere else goes back with the reason. Click to roll, or type in real dice.",
    ),
    (
        "Fight",
        "Take turns to move, shoot and assault. Ranges, sight, tests and Victory Points are worked out for "
        "you. Where your rules differ, override anything: the log records it.",
    ),
    (
        "Look back",
        "The game is saved after every action. Undo a slip, scrub the timeline, play on from any moment, "
        "or export a picture, an animation or a sheet for a real table.",
    ),
)


class HelpDialog(Dialog):
    """This dialog explains how a game goes, and lists the gestures and keys of the screen that asked."""

    def __init__(self, window: Window, asker: BaseScreen) -> None:
        super().__init__(window, "Help", 1120)
        self.mouse = asker.mouse_help
        self.keys: dict[str, list[Command]] = {}
        for command in asker.every_command():
            if command.key:
                self.keys.setdefault(command.group or "Keys", []).append(command)

    def commands(self) -> list[Command]:
        return [Command("Close", self.close, "escape f1")]

    def paint(self, pen: Pen, box: Box) -> None:
        body = box.cut_top(min(640, self.window.box.height - 190))
        with pen.scroll(body.cut_left(420, 32), "game") as column:
            pen.heading(column, "How a game goes")
            for number, (title, words) in enumerate(_STAGES, 1):
                disc = Box(column.x, column.y + 4, 24, 24)
                pen.fill(disc, theme.ACCENT, 12)
                pen.text(disc, str(number), SMALL, theme.INK, bold=True, align="centre")
                beside = Box(column.x + 36, column.y + 5, column.width - 36, column.height)
                pen.paragraph(beside, title, colour=theme.TEXT, bold=True, gap=2)
                pen.paragraph(beside, words, 14)
                column.cut_top(beside.top - column.top)
        with pen.scroll(pen.card(body), "keys") as column:
            self._paint_mouse(pen, column)
            self._paint_keys(pen, column)
        self.footer(pen, box, [Command("Close", self.close)])

    def _paint_mouse(self, pen: Pen, box: Box) -> None:
        if self.mouse:
            pen.heading(box, "Mouse")
            for gesture, effect in self.mouse:
                right = box.copy()
                left = right.cut_left(210, 12)
                gesture_lines = pen.paragraph(left, gesture, 14, theme.TEXT)
                box.cut_top(max(gesture_lines.height, pen.paragraph(right, effect, 14).height), 5)
            box.cut_top(12)

    def _paint_keys(self, pen: Pen, box: Box) -> None:
        for group, commands in self.keys.items():
            pen.heading(box, group)
            for start in range(0, len(commands), 2):
                cells = box.cut_top(28).columns(2, 20)
                for command, cell in zip(commands[start : start + 2], cells, strict=False):
                    pen.area(cell, "", tip=command.tip)
                    for key in reversed(command.key.split()[:2]):
                        pen.keycap(cell, key_label(key))
                    pen.text(cell, command.label, 14)
            box.cut_top(12)
