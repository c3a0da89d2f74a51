"""The chart of a finished game, which leads to its turning points on the timeline."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from game.export.chance_chart import ChanceChart, number_badge
from game.render.core import icons, theme
from game.review.chances import MOST_TURNING_POINTS, Reading, Review, TurningPoint, percent
from game.rules.model.sides import Side
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.session import Session

_ROW = 30
_BESIDES_CHART = 330
"""The dialog needs this height for all but the chart, and for a margin round itself."""
_ABOUT = "This is the computer’s estimate of who would win. Click anywhere on it to see that moment."


def chart_command(session: Session, label: str = "") -> Command:
    """Return the command that opens the chart, which waits for the end of the game."""
    off = "" if session.present.over else "The chart is drawn once the game is over."
    return keys.CHART.does(lambda: session.window.push(ChartDialog(session)), label, off)


class ChartDialog(Dialog):
    """This dialog shows each side's chance turn by turn, and lists the biggest swings."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "How the game turned", 1160)
        self.session, self.thought = session, session.coach.review()
        self._drawn: tuple[ChanceChart, Surface] | None = None
        self._box = Box(0, 0, 0, 0)

    def layout(self, box: Box) -> list[Panel]:
        panels = super().layout(box)
        panels[0].shows = lambda: (self.thought.done, self._pointed(), self._hovered_point())
        return panels

    def update(self, seconds: float) -> bool:
        return self.session.thinker.update()

    def commands(self) -> Sequence[Command]:
        return [Command("Close", self.close, f"escape {keys.CHART.key}")]

    def _go_to(self, at: int) -> None:
        self.close()
        self.session.seek(at)

    def _pointed(self) -> Reading | None:
        """Return the reading that the pointer is over, if it is on the chart."""
        pointer = self.window.input.pointer
        if not (self._drawn and pointer and self._box.collidepoint(pointer)):
            return None
        return self._drawn[0].reading_at((pointer[0] - self._box.left) * self.window.scale)

    def _hovered_point(self) -> int | None:
        """Return the place in the list of the turning point whose row or number the pointer is on."""
        return next((int(each.key) - 1 for each in self.window.input.hovered if each.key.isdigit()), None)

    def _click_chart(self) -> None:
        if reading := self._pointed():
            self._go_to(reading.at)

    def paint(self, pen: Pen, box: Box) -> None:
        place = box.cut_top(min(520, self.window.box.height - _BESIDES_CHART), 10)
        rows = box.cut_top(MOST_TURNING_POINTS * _ROW)
        if not self.thought.done:
            pen.fill(place, theme.BACKGROUND)
            pen.text(place, "Going over the game…", colour=theme.MUTED, align="centre")
        else:
            review = self.thought.result()
            self._paint_chart(pen, place, review)
            for number, point in enumerate(review.turning_points, 1):
                self._paint_row(pen, rows.cut_top(_ROW), number, point)
            if not review.turning_points:
                pen.text(rows.cut_top(_ROW), "No one order or combat moved the chances much.", 14)
        foot = Box(box.x, box.y + 12, box.width - 140, 38)
        pen.text(foot, _ABOUT, 13, theme.MUTED)
        self.footer(pen, box, [Command("Close", self.close)])

    def _paint_chart(self, pen: Pen, box: Box, review: Review) -> None:
        self._box, size = box.copy(), pen.px(box).size
        if self._drawn is None or (self._drawn[0].size, self._drawn[0].ui) != (size, pen.scale):
            chart = ChanceChart(review, self.session.present, size, pen.scale)
            self._drawn = chart, chart.paint()
        chart, picture = self._drawn
        pen.image(box, picture)
        pen.area(box, "Chart", self._click_chart)

        def in_points(x: float, y: float) -> tuple[int, int]:
            return box.left + round(x / pen.scale), box.top + round(y / pen.scale)

        hovered = self._hovered_point()
        for number, (point, badge) in enumerate(zip(review.turning_points, chart.badges(), strict=True), 1):
            spot = Box(0, 0, 30, 30).move_to(center=in_points(*badge.center))
            pen.area(spot, f"Number {number}", partial(self._go_to, point.before.at), key=str(number))
            if hovered == number - 1:
                pen.outline(spot, theme.TEXT, 15, 2)
        if hovered is None and (reading := self._pointed()):
            x, y = in_points(*chart.spot(reading))
            top, bottom = in_points(*chart.plot.topleft)[1], in_points(*chart.plot.bottomleft)[1]
            pen.fill(Box(x, top, 1, bottom - top), theme.MUTED)
            pen.icon(Box(x - 6, y - 6, 13, 13), "disc", theme.TEXT, 9)
            self._paint_reading(pen, Box(box.x, box.y + 7, box.width - 20, 20), reading)

    def _paint_reading(self, pen: Pen, row: Box, reading: Reading) -> None:
        for side in reversed(Side):
            colour = self.session.colours[side]
            pen.text(row.cut_right(42, 4), f"{percent(side, reading)}%", 14, colour, True)
            pen.image(row.cut_right(12, 10), icons.side_mark(side, pen.dots(12), colour))
        pen.text(row, f"Turn {reading.turn}", 14, theme.MUTED, align="right")

    def _paint_row(self, pen: Pen, box: Box, number: int, point: TurningPoint) -> None:
        go = partial(self._go_to, point.before.at)
        pen.area(box, f"Turning point {number}", go, key=str(number))
        if self._hovered_point() == number - 1:
            pen.fill(box, theme.RAISED, 8)
        gain = abs(percent(point.favours, point.after) - percent(point.favours, point.before))
        row, colour = box.inset(8, 0), self.session.colours[point.favours]
        pen.image(row.cut_left(22, 10), number_badge(number, pen.dots(22), colour))
        pen.icon(row.cut_right(14, 8), "right", theme.MUTED, 13)
        pen.text(row.cut_right(48, 2), f"+{gain}%", 14, colour, True)
        pen.image(row.cut_right(14, 10), icons.side_mark(point.favours, pen.dots(12), colour))
        pen.text(row, point.sentence, 14)
