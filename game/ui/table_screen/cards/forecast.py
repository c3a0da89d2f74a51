"""What an attack would do, before it is ordered."""

from game.render.core import theme
from game.rules.attacks.notes_for_players import unit_notes
from game.rules.model.view import View
from game.rules.model.wording import counted
from game.rules.odds.attack_forecast import FightForecast, ShotForecast
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen

Forecast = ShotForecast | FightForecast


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
    if notes:
        left = f"{counted(len(notes), 'thing')} for you to settle, listed below"
        pen.notes(box, [left], colour=theme.WARNING, size=12)
    for row in forecast.rows:
        title = box.cut_top(18)
        title.cut_right(pen.text(title, row.when, 12, theme.MUTED, align="right"), 6)
        pen.text(title, row.title, 13, bold=True)
        for name, need in (
            ("Hit", row.hit),
            ("Wound" if row.save else "Armour", row.wound),
            ("Save", row.save),
        ):
            if need:
                pen.text(Box(box.x, box.y, 50, 17), name, 12, theme.MUTED)
                beside = Box(box.x + 50, box.y, box.width - 50, box.height)
                box.cut_top(pen.paragraph(beside, need, 12, theme.TEXT).height)
        box.cut_top(5)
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
