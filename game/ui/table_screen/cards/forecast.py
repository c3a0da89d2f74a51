"""What an attack would do, before it is ordered."""

from collections.abc import Sequence

from game.render.core import theme
from game.rules.attacks.notes_for_players import unit_notes
from game.rules.model.view import View
from game.rules.model.wording import counted
from game.rules.odds.attack_forecast import FightForecast, ForecastRow, ShotForecast
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen

Forecast = ShotForecast | FightForecast

_SHARES = 0.37, 0.39, 0.24
"""The widths of the columns for the rolls to hit, to wound and to save."""


def paint_forecast(pen: Pen, box: Box, forecast: Forecast, view: View | None = None) -> None:
    """Paint what an attack would do, cutting it off the top of the box.

    What the referee will not apply is counted first and listed last. With a View, the notes of whole units,
    which seldom bear on an attack, share a single line.
    """
    general = set(unit_notes(view.units.values())) if view else set()
    notes = [note for note in forecast.notes if note not in general]
    shot = forecast if isinstance(forecast, ShotForecast) else None
    colour = theme.BAD if shot and shot.faults else theme.WARNING
    pen.paragraph(box, forecast.summary, 14, colour, bold=True, gap=5)
    for line in forecast.first:
        pen.paragraph(box, line, 12, theme.TEXT, gap=4, most=3)
    if notes:
        left = f"{counted(len(notes), 'thing')} for you to settle, listed below"
        pen.notes(box, [left], colour=theme.WARNING, size=12)
    _paint_rows(pen, box, forecast.rows)
    if shot and shot.steady:
        pen.paragraph(box, "Firing like this rules out an assault this turn.", 12, gap=4)
    for silent in shot.silent if shot else ():
        pen.paragraph(box, silent, 12, gap=2)
    if notes:
        box.cut_top(4)
        pen.paragraph(box, "For you to settle", 13, theme.WARNING, bold=True, gap=2)
    for note in notes:
        pen.paragraph(box, note, 12, theme.TEXT, gap=4)
    if others := [note for note in forecast.notes if note in general]:
        pen.paragraph(box, f"Also noted. {'. '.join(others)}", 11, theme.FAINT, gap=2, most=1)


def _columns(box: Box) -> list[Box]:
    rest = box.copy()
    return [rest.cut_left(round(box.width * share) - 7, 7) for share in _SHARES]


def _paint_rows(pen: Pen, box: Box, rows: Sequence[ForecastRow]) -> None:
    """Paint each batch of dice with its rolls in columns, or one below another where that is shorter."""
    widths = [column.width for column in _columns(box)]

    def fits(row: ForecastRow) -> bool:
        cells = zip((row.hit, row.wound, row.save), widths, strict=True)
        return bool(row.save) and all(len(pen.lines(need, width, 12)) <= 3 for need, width in cells)

    if in_columns := [row for row in rows if fits(row)]:
        for name, column in zip(("Hit", "Wound", "Save"), _columns(box.cut_top(16)), strict=True):
            pen.text(column, name, 12, theme.MUTED)
    for row in rows:
        title = box.copy()
        title.cut_right(pen.text(box.copy().cut_top(18), row.when, 12, theme.MUTED, align="right"), 6)
        box.cut_top(pen.paragraph(title, row.title, 13, theme.TEXT, bold=True, most=2).height)
        needs = row.hit, row.wound, row.save
        if row in in_columns:
            cells = zip(_columns(box), needs, strict=True)
            box.cut_top(max(pen.paragraph(cell, need, 12, theme.TEXT).height for cell, need in cells), 3)
            continue
        for name, need in zip(("Hit", "Wound" if row.save else "Armour", "Save"), needs, strict=True):
            if need:
                pen.text(Box(box.x, box.y, 50, 17), name, 12, theme.MUTED)
                beside = Box(box.x + 50, box.y, box.width - 50, box.height)
                box.cut_top(pen.paragraph(beside, need, 12, theme.TEXT).height)
        box.cut_top(3)
