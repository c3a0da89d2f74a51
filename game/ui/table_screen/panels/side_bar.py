"""The card, the list below it, and at the foot a forecast, a stat card or the log."""

from functools import partial

from game.render.core import theme
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.cards.forecast import Forecast, paint_forecast
from game.ui.table_screen.cards.stat_card import paint_stats
from game.ui.table_screen.dialogs import overrides
from game.ui.table_screen.panels import unit_list
from game.ui.table_screen.panels.log import LogList
from game.ui.table_screen.panels.prompt_card import paint_card
from game.ui.table_screen.session import Session
from game.ui.table_screen.table_area import TableArea
from game.ui.table_screen.tools.tool import Tool


class SideBar:
    """This bar paints the prompt card, the list of units, and a forecast, a stat card or the log."""

    def __init__(self, session: Session, board: TableArea) -> None:
        self.session, self.board = session, board
        self._log = LogList(session)
        self._card_height = 200
        self._listing: object = None
        self._reading: tuple[Tool, Forecast | None] | None = None
        self._log_over: str | None = None
        """The selected unit whose stat card has been put aside for the log."""

    def shows(self) -> object:
        """Return a value that changes whenever the side bar must be painted again."""
        session, tool = self.session, self.board.tool
        return (
            tool,
            session.told.at,
            session.dice_in_the_air,
            session.selected,
            session.replaying,
            tool.shows(),
        )

    def paint(self, pen: Pen, box: Box) -> None:
        tool = self.board.tool
        pen.fill(box.cut_left(1), theme.LINE)
        box = box.inset(12, 10)
        height = paint_card(pen, box, self.session, tool, self._card_height)
        if height != self._card_height:
            self._card_height = height
            pen.panel.refresh()
        box.cut_top(height, 10)
        sections = list(unit_list.sections(tool))
        listing = type(tool), tool.side, sections[0].heading if sections else ""
        if listing != self._listing:
            self._listing = listing
            pen.screen.scrolls.pop("units", None)
        if self._reading != (reading := (tool, tool.forecast())):
            self._reading = reading
            for name in ("form", "forecast"):
                pen.screen.scrolls.pop(name, None)
        # The list may have what a short log does not need.
        spare = 0 if tool.selected else box.height // unit_list.ROW - len(self.session.present.log) - 2
        rows = len(sections[0].rows) if tool.section() else max(box.height // (2 * unit_list.ROW), spare)
        wanted = box.height if tool.form else unit_list.HEADING + unit_list.ROW * rows
        upper = box.cut_top(max(0, min(wanted, round(box.height * (1 - tool.foot())) - 13)))
        if self.session.dice_in_the_air and tool.tells_result:
            pen.heading(upper, "Rolling…")
        elif tool.form:
            with pen.scroll(upper, "form") as inside:
                tool.form(pen, inside)
        elif sections:
            unit_list.paint_list(pen, upper, self.board, sections)
        pen.rule(box, 6)
        self._paint_foot(pen, box, tool)

    def _paint_foot(self, pen: Pen, box: Box, tool: Tool) -> None:
        unit, forecast = tool.studied(), tool.forecast()
        if forecast:
            pen.heading(box, "Forecast")
            with pen.scroll(box, "forecast") as inside:
                paint_forecast(pen, inside, forecast)
            return
        if unit is None:
            pen.heading(box, "Log")
            self._log.paint(pen, box)
            return
        row, logging = box.cut_top(24, 4), self._log_over == unit.id
        flip = partial(setattr, self, "_log_over", None if logging else unit.id)
        pen.button(row.cut_right(50, 4), "Stats" if logging else "Log", flip, key="shift+l", size=12)
        pen.command(
            row.cut_right(62, 6), overrides.unit_command(self.session, unit.id), shown="Change", size=12
        )
        pen.text(row, unit.name, 14, self.session.colours[unit.side], bold=True)
        if logging:
            self._log.paint(pen, box)
        else:
            with pen.scroll(box, f"stats {unit.id}") as inside:
                paint_stats(pen, inside, tool.view, unit)
