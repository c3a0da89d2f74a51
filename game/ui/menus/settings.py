"""The player's preferences, which take effect as they are chosen."""

from game.files import folders
from game.render.core import theme
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import ROW, Pen
from game.ui.kit.window import Window, largest_scale

_SCALES: dict[float | None, str] = {None: "Automatic"} | {
    scale: f"{scale:.0%}" for scale in (0.75, 1, 1.25, 1.5, 2, 2.5, 3)
}
_SPEEDS = {0.5: "Slow", 1.0: "Normal", 2.0: "Fast", 4.0: "Very fast", 0.0: "Off"}


class SettingsDialog(Dialog):
    """This dialog offers the UI scale, animation speed, odds and real dice."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, "Settings", 600)

    def paint(self, pen: Pen, box: Box) -> None:
        settings, change = self.window.settings, self.window.change_settings
        display = self.window.display
        box.cut_top(4)
        pen.heading(box, "Size of text and buttons", f"Now {self.window.scale / display.density:.0%}")
        pen.segments(box.cut_top(ROW, 6), _SCALES, settings.ui_scale, lambda scale: change(ui_scale=scale))
        most = largest_scale(display.size)
        if (settings.ui_scale or 0) > most:
            note = f"A window of this size has room for {most:.0%}. Enlarge it to get the rest."
            pen.paragraph(box, note, SMALL, theme.WARNING, gap=0)
        box.cut_top(12)
        pen.heading(box, "Animation")
        speed = settings.animation_speed
        pen.segments(box.cut_top(ROW, 18), _SPEEDS, speed, lambda speed: change(animation_speed=speed))
        pen.checkbox(box.cut_top(26), "Show odds on the table", settings.odds, lambda on: change(odds=on))
        _explain(pen, box, "The exact chance of catching, regrouping and the like, before you roll.")
        pen.checkbox(
            box.cut_top(26), "We roll real dice", settings.real_dice, lambda on: change(real_dice=on)
        )
        _explain(pen, box, "Each roll asks for the faces that you threw.")
        pen.rule(box, 8)
        pen.paragraph(
            box, f"Your games, armies, tables and missions are kept in {folders.home()}", SMALL, most=3
        )
        self.footer(pen, box, [Command("Done", self.close)])


def _explain(pen: Pen, box: Box, words: str) -> None:
    pen.text(box.cut_top(20, 10).inset(29, 0), words, SMALL, theme.MUTED)
