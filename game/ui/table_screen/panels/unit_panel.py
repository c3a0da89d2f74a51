"""The selected unit: its name and condition, above a scrolling stat card or forecast."""

from game.render.core import theme
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.cards.forecast import Forecast, paint_forecast
from game.ui.table_screen.cards.stat_card import paint_profiles
from game.ui.table_screen.dialogs import overrides
from game.ui.table_screen.dialogs.unit_card import unit_card_command
from game.ui.table_screen.session import Session
from game.ui.table_screen.unit_text import summary_text


def paint_unit_panel(pen: Pen, box: Box, session: Session, id: str, forecast: Forecast | None) -> None:
    """Paint a unit as far as the animation has got, so that it tells no result before the dice do."""
    view = session.told
    unit = view.units[id]
    row = box.cut_top(22)
    pen.command(row.cut_right(62, 6), overrides.unit_command(session, id), shown="Change", size=12)
    if unit.sources:
        pen.command(row.cut_right(52, 6), unit_card_command(session, id), shown="Rules", size=12)
    pen.text(row, unit.name, 14, session.colours[unit.side], bold=True)
    if not forecast:
        pen.paragraph(box, summary_text(view, unit), 12, theme.MUTED, gap=2, most=2)
    with pen.scroll(box, "forecast" if forecast else f"stats {id}", whole=True) as inside:
        if forecast:
            paint_forecast(pen, inside, forecast, view)
        else:
            paint_profiles(pen, inside, unit, view)
