"""Victory Points, so far or final, with each unit's share."""

from game.render.core import icons, theme
from game.rules.missions.scoring import outcome, score
from game.rules.missions.victory_points import unit_scores
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import Pen
from game.ui.table_screen.dialogs import rematch
from game.ui.table_screen.dialogs.export import ExportDialog
from game.ui.table_screen.session import Session, sentences

_ROW = 26


def _explanation(view: View) -> str:
    """Return why the game ended, if it has, and how the two scores decide it."""
    totals, victory = score(view), view.rules.victory
    leader = max(Side, key=totals.__getitem__)
    ahead, behind = totals[leader], totals[leader.other]
    percent = view.scenario.battle.draw_margin
    margin = view.points * percent // 100
    ending = next((line.detail.partition(":")[0] for line in reversed(view.log) if line.kind == "end"), "")
    parts = [
        ending,
        f"The {leader} has {ahead:,} to the {leader.other}'s {behind:,}, a lead of {ahead - behind:,}"
        if ahead > behind
        else f"Both sides have {ahead:,}",
        f"A win takes a lead of more than {margin:,} ({percent:g}% of the {view.points:,} points agreed)"
        if margin
        else "Any lead wins",
        f"Each side scores for the enemy's losses: {victory.lost:.0%} of the cost of a unit that is lost, "
        f"and {victory.crippled:.0%} for one that is under half strength or damaged",
    ]
    if view.traitors:
        parts.append(f"The {view.scenario.traitors_called()} count as units of the side that they joined")
    return sentences(filter(None, parts))


def _unit_name(view: View, id: str) -> str:
    unit = view.units[id]
    called = view.scenario.traitors_called(one=unit.size == 1)
    return f"{unit.name} ({called})" if id in view.traitors else unit.name


class ScoreSheet(Dialog):
    """A ScoreSheet shows each side's Victory Points, unit by unit."""

    def __init__(self, session: Session) -> None:
        self.session, self.view = session, session.view
        result = outcome(self.view)
        super().__init__(session.window, result.why if result else "Victory Points so far", 1080)

    def _lines(self, side: Side) -> list[tuple[str, str, int]]:
        view = self.view
        lines = [(_unit_name(view, s.unit), s.why, s.points) for s in unit_scores(view) if s.side is side]
        if points := view.adjustments.get(side):
            lines.append(("By hand", "adjusted by the players", points))
        return sorted(lines, key=lambda line: -abs(line[2]))

    def paint(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, _explanation(self.view), 14, theme.TEXT, gap=12)
        lines = {side: self._lines(side) for side in Side}
        height = min(self.window.box.height - 280, 110 + _ROW * max(map(len, lines.values())))
        for side, column in zip(Side, box.cut_top(height).columns(2, 14), strict=True):
            inside, colour = pen.card(column), self.session.colours[side]
            head = inside.cut_top(40, 10)
            pen.image(head.cut_left(28, 10), icons.side_badge(side, pen.dots(28), colour))
            head.cut_right(pen.text(head, f"{score(self.view)[side]:,}", 28, colour, True, "right"), 8)
            pen.text(head.cut_top(22), f"The {side} scores", 16, bold=True)
            pen.text(head, self.view.armies[side].name, 13, theme.MUTED)
            pen.heading(inside, f"For the {side.other}'s losses", self.view.armies[side.other].name)
            for (name, why, points), row in pen.rows(inside, side, lines[side], _ROW, whole=True):
                ink = theme.TEXT if points else theme.FAINT
                pen.text(row.cut_right(54, 6), f"{points:,}", 14, ink, bool(points), "right")
                # The name has all the room that the reason leaves.
                reason = row.cut_right(min(pen.width(why, 13), row.width * 3 // 5), 8)
                pen.text(reason, why, 13, theme.MUTED if points else theme.FAINT, align="right")
                pen.text(row, name, 14, ink)
        export = Command("Export", lambda: self.window.push(ExportDialog(self.session)))
        after = [self.closing(export), self.closing(rematch.rematch_command(self.session))]
        self.footer(pen, box, [*(after if self.view.over else ()), Command("Close", self.close)])
