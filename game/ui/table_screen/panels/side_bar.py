"""The side bar, from the top: the card, the list of units, the selected unit and the log."""

from game.render.core import theme
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.cards.forecast import Forecast
from game.ui.table_screen.panels import unit_list
from game.ui.table_screen.panels.log import LogList
from game.ui.table_screen.panels.prompt_card import paint_card
from game.ui.table_screen.panels.unit_panel import paint_unit_panel
from game.ui.table_screen.session import Session
from game.ui.table_screen.table_area import TableArea
from game.ui.table_screen.tools.tool import Tool, UnitSection

# The least heights of the three parts below the card, in points
_LEAST_LIST = unit_list.HEADING + 2 * unit_list.ROW
_LEAST_UNIT = 140
_LEAST_LOG, _EMPTY_LOG = 118, 40
_LOG_UNDER_FORECAST = 56
"""A forecast leaves the log room for its newest line."""
_LOG_SHARE = 0.4
"""The log's share of the room that it divides with the selected unit."""
_RULE_GAP = 4


class SideBar:
    """This bar shares its height among its four parts. None hides another, and each scrolls by itself."""

    def __init__(self, session: Session, board: TableArea) -> None:
        self.session, self.board = session, board
        self._log = LogList(session)
        self._card_height = 200
        self._listing: object = None
        self._reading: tuple[Tool, Forecast | None] | None = None

    def shows(self) -> object:
        """Return a value that changes whenever the side bar must be painted again."""
        session, tool = self.session, self.board.tool
        return (
            tool,
            session.told.at,
            session.dice_in_the_air,
            session.selected,
            session.replaying,
            session.pilot,
            session.coach.note(),
            tool.instructions(),
            tool.shows(),
        )

    def paint(self, pen: Pen, box: Box) -> None:
        session, tool = self.session, self.board.tool
        pen.fill(box.cut_left(1), theme.LINE)
        box = box.inset(10, 7)
        height = paint_card(pen, box, session, tool, self._card_height)
        if height != self._card_height:
            self._card_height = height
            pen.panel.refresh()
        box.cut_top(height, 6)
        if tool.waits_for_dice:
            # The log tells the rolls as they land. A click that was meant for the list must not look back.
            self._log.paint(pen, box.copy())
            pen.area(box, "Rolling", session.playback.skip)
            return
        sections = list(unit_list.sections(tool))
        self._rewind_scrolls(pen, tool, sections)
        unit = tool.studied()
        least_log = _LEAST_LOG if session.present.log else _EMPTY_LOG
        height = self._list_height(box.height, least_log, tool, sections)
        self._paint_list(pen, box.cut_top(height), tool, sections)
        pen.rule(box, _RULE_GAP)
        if unit:
            for_log = max(least_log, round(box.height * _LOG_SHARE * bool(session.present.log)))
            place = box.cut_top(
                box.height - (min(for_log, _LOG_UNDER_FORECAST) if tool.forecast() else for_log)
            )
            paint_unit_panel(pen, place, session, unit.id, tool.forecast())
            pen.rule(box, _RULE_GAP)
        self._log.paint(pen, box)

    def _rewind_scrolls(self, pen: Pen, tool: Tool, sections: list[UnitSection]) -> None:
        """Scroll back to the top of each part that now shows something else."""
        listing = type(tool), tool.side, sections[0].heading if sections else ""
        if listing != self._listing:
            self._listing = listing
            pen.screen.scrolls.pop("units", None)
        if self._reading != (reading := (tool, tool.forecast())):
            self._reading = reading
            for name in ("form", "forecast"):
                pen.screen.scrolls.pop(name, None)

    def _list_height(self, room: int, least_log: int, tool: Tool, sections: list[UnitSection]) -> int:
        """Return the height of the list or form, which leaves the unit and the log at least their due."""
        share = tool.foot() if self.session.present.log else 0.0
        foot = max(round(room * share), least_log + (_LEAST_UNIT if tool.studied() else 0))
        most = max(_LEAST_LIST, room - foot)
        if tool.form:
            return most
        rows = (most - unit_list.HEADING) // unit_list.ROW
        if tool.section():
            rows = min(rows, max(2, len(sections[0].rows)))
        elif len(self.session.present.log) > rows:
            rows = min(rows, room // (2 * unit_list.ROW))
        return unit_list.HEADING + unit_list.ROW * rows

    def _paint_list(self, pen: Pen, box: Box, tool: Tool, sections: list[UnitSection]) -> None:
        if tool.form:
            with pen.scroll(box, "form", whole=True) as inside:
                tool.form(pen, inside)
        elif sections:
            unit_list.paint_list(pen, box, self.board, sections)
