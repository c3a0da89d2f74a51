"""How a game goes, and the mouse and keys of the screen that asked."""

from dataclasses import replace

from game.briefing.content import Passage
from game.render.core import theme
from game.ui.briefing.dialog import HasMission, briefing_command
from game.ui.briefing.page import paint_steps
from game.ui.kit.base_screen import BaseScreen
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, key_label
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_STAGES = (
    (
        "Agree a game",
        "Two players share this computer, or one plays against it. Choose a mission, two armies and a table. "
        "To bring your own army, drop a BattleScribe or New Recruit roster on the window.",
    ),
    (
        "Follow the card",
        "The card at the top right says whose go it is and what to do. Press its large button to go on, "
        "or Suggest to have the choice made for you, with its reason.",
    ),
    (
        "Set up",
        "Drag each unit from the list to the shaded part of the table. If it cannot stand there, "
        "you are told why. Click to roll dice, or type in your own.",
    ),
    (
        "Fight",
        "Take turns to move, shoot and assault. The program measures, rolls and keeps the score. "
        "If you play a rule differently, press By hand to change any unit.",
    ),
    (
        "Play the computer",
        "It plays its side by itself, and stops for your decisions. While it plays, Space pauses it and "
        "Enter hurries it. Who plays, in the Menu, gives either side to a person or the computer.",
    ),
    (
        "Look back",
        "The game saves itself as you play. Undo takes back a slip, and the slider under the table shows "
        "any earlier moment. Export makes a picture, a GIF, a club sheet or a report.",
    ),
)


class HelpDialog(Dialog):
    """This dialog explains how a game goes, and lists the gestures and keys of the screen that asked."""

    def __init__(self, window: Window, asker: BaseScreen) -> None:
        super().__init__(window, "Help", 1200)
        self.game = asker.mission() if isinstance(asker, HasMission) else None
        self.mouse = asker.mouse_help
        self.keys: dict[str, list[Command]] = {}
        for command in asker.every_command():
            if command.key:
                self.keys.setdefault(command.group or "Keys", []).append(command)

    def commands(self) -> list[Command]:
        return [Command("Close", self.close, "escape f1")]

    def paint(self, pen: Pen, box: Box) -> None:
        body = box.cut_top(min(640, self.window.box.height - 190))
        left = body.cut_left(400, 24)
        if self.game:
            read = self.closing(briefing_command(self.window, self.game))
            words = f"How {self.game.scenario.name} is set up and won"
            pen.command(
                left.cut_top(36, 12), replace(read, label="Mission briefing"), icon="info", shown=words
            )
        with pen.scroll(left, "game") as column:
            pen.heading(column, "How a game goes")
            paint_steps(pen, column, [Passage(*stage) for stage in _STAGES], 14)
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
            for command in commands:
                row = Box(box.x, box.y, box.width, 26)
                for key in reversed(command.key.split()[:2]):
                    pen.keycap(row, key_label(key))
                pen.text(row.cut_left(210, 12), command.label, 14)
                tip = "" if command.tip == command.label else command.tip
                box.cut_top(max(26, pen.paragraph(row.move(0, 3), tip, 14).height + 6))
                pen.fill(box.cut_top(1), theme.RAISED)
            box.cut_top(12)
