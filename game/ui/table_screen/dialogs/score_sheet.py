"""The score, so far or final: what decides the game, and each term with the reasons for it."""

from functools import partial
from typing import NamedTuple

from game.render.core import icons, theme
from game.rules.missions.conditions import is_met
from game.rules.missions.scoring import ScoreLine, decided_by_conditions, outcome, score, scoring, standing
from game.rules.missions.victory_points import unit_scores
from game.rules.missions.who_is_winning import scored_for, verdict
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.terms.wording import describe_condition
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import Pen
from game.ui.table_screen.dialogs import rematch
from game.ui.table_screen.dialogs.chart import chart_command
from game.ui.table_screen.dialogs.export import ExportDialog
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session

_ROW = 26


class _Row(NamedTuple):
    name: str
    why: str
    points: int
    is_heading: bool = False


def _explanation(view: View) -> str:
    """Return why the game ended or how it stands, and how the two scores decide it."""
    battle, victory = view.scenario.battle, view.rules.victory
    parts = [next((line.detail.partition(":")[0] for line in reversed(view.log) if line.kind == "end"), "")]
    if battle.otherwise != "higher score" or decided_by_conditions(view):
        parts.append(f"{'' if view.over else 'If the game ended now: '}{standing(view).why}")
    else:
        parts += _the_lead(view)
    if any(term.kind == "enemy losses" for term in battle.score):
        scores = "Each side scores" if battle.is_won_on_losses else "A side scores"
        parts.append(
            f"{scores} for the enemy's losses: {victory.lost:.0%} of the cost of a unit that is lost, "
            f"and {victory.crippled:.0%} for one that is under half strength or damaged"
        )
    if view.traitors:
        parts.append(f"The {view.scenario.traitors_called()} count as units of the side that they joined")
    return sentences(filter(None, parts))


def _the_lead(view: View) -> list[str]:
    totals = score(view)
    leader = max(Side, key=totals.__getitem__)
    ahead, behind = totals[leader], totals[leader.other]
    percent = view.scenario.battle.draw_margin
    margin = view.points * percent // 100
    return [
        f"The {leader} has {ahead:,} to the {leader.other}'s {behind:,}, a lead of {ahead - behind:,}"
        if ahead > behind
        else f"Both sides have {ahead:,}",
        f"A win takes a lead of more than {margin:,} ({percent:g}% of the {view.points:,} points agreed)"
        if margin
        else "Any lead wins",
    ]


def _rows_of_losses(view: View, side: Side) -> list[_Row]:
    """Return a row for every enemy unit, even one that is worth nothing yet."""
    rows = [_Row(_unit_name(view, s.unit), s.why, s.points) for s in unit_scores(view) if s.side is side]
    if points := view.adjustments.get(side):
        rows.append(_Row("By hand", "adjusted by the players", points))
    return sorted(rows, key=lambda row: -abs(row.points))


def _rows_of_terms(view: View, side: Side) -> list[_Row]:
    """Return a heading for each term that a side can score, with a row for each reason under it."""
    rows, lines = [], [line for line in scoring(view) if line.side is side]
    for place, term in enumerate(view.scenario.battle.score):
        if term.side in (None, side):
            own = sorted((line for line in lines if line.term == place), key=lambda line: -abs(line.points))
            heading = f"For {scored_for(view.scenario, term, side)}"
            rows.append(_Row(heading, "", sum(line.points for line in own), is_heading=True))
            rows += [_row_of(view, line) for line in own]
    rows += [_Row(line.why, "", line.points, is_heading=True) for line in lines if line.term is None]
    return rows or [_Row(f"The {side} scores nothing in this mission", "", 0)]


def _row_of(view: View, line: ScoreLine) -> _Row:
    if line.unit is None:
        return _Row(line.why, "", line.points)
    why = line.why.removeprefix(f"{view.units[line.unit].name}: ")
    return _Row(_unit_name(view, line.unit), why, line.points)


def _unit_name(view: View, id: str) -> str:
    unit = view.units[id]
    called = view.scenario.traitors_called(one=unit.size == 1)
    return f"{unit.name} ({called})" if id in view.traitors else unit.name


class ScoreSheet(Dialog):
    """A ScoreSheet shows the ways to win, if the mission has any, and each side's score line by line."""

    def __init__(self, session: Session) -> None:
        self.session, self.view = session, session.view
        self.is_plain = self.view.scenario.battle.is_won_on_losses
        if self.is_plain:
            result = outcome(self.view)
            title = result.why if result else "Victory Points so far"
        else:
            title = verdict(self.view).headline
        super().__init__(session.window, title, 1080)

    def update(self, seconds: float) -> bool:
        """Go over a finished game while its result is being read, so that the chart need not wait."""
        if self.view.over and self.window.real_time:
            self.session.coach.review()
        return self.session.thinker.update()

    def _paint_victories(self, pen: Pen, box: Box) -> None:
        """Paint each way to win, with a tick if it holds now."""
        view, battle = self.view, self.view.scenario.battle
        ways = [
            (
                f"The {each.side} wins {'at once ' * each.at_once}"
                f"if {describe_condition(view.scenario, each.condition, each.side)}",
                is_met(view, each.condition, each.side, partial(score, view)),
            )
            for each in battle.victories
        ]
        ends = {"draw": "it is a draw", "higher score": "the higher score wins"}
        otherwise = ends.get(battle.otherwise, f"the {battle.otherwise} wins")
        ways.append((f"Otherwise {otherwise}", not any(met for _, met in ways)))
        pen.heading(box, "Ways to win")
        for (words, met), row in pen.rows(box.cut_top(_ROW * min(5, len(ways)), 12), "ways", ways, _ROW):
            pen.icon(row.cut_left(16, 8), "tick" if met else "minus", theme.GOOD if met else theme.FAINT, 14)
            pen.text(row, f"{words}.", 14, theme.TEXT if met else theme.MUTED)

    def _paint_scores(self, pen: Pen, box: Box) -> None:
        view = self.view
        rows = {side: (_rows_of_losses if self.is_plain else _rows_of_terms)(view, side) for side in Side}
        ways = len(view.scenario.battle.victories)
        room = self.window.box.height - 280 - (60 + _ROW * min(4, ways) if ways else 0)
        height = min(room, (110 if self.is_plain else 86) + _ROW * max(map(len, rows.values())))
        for side, column in zip(Side, box.cut_top(height).columns(2, 14), strict=True):
            inside, colour = pen.card(column), self.session.colours[side]
            head = inside.cut_top(40, 10)
            pen.image(head.cut_left(28, 10), icons.side_badge(side, pen.dots(28), colour))
            head.cut_right(pen.text(head, f"{score(view)[side]:,}", 28, colour, True, "right"), 8)
            pen.text(head.cut_top(22), f"The {side} scores", 16, bold=True)
            pen.text(head, view.armies[side].name, 13, theme.MUTED)
            if self.is_plain:
                pen.heading(inside, f"For the {side.other}'s losses", view.armies[side.other].name)
            for row, place in pen.rows(inside, side, rows[side], _ROW, whole=True):
                self._paint_row(pen, place, row, colour)

    def _paint_row(self, pen: Pen, box: Box, row: _Row, colour: theme.Colour) -> None:
        ink = colour if row.is_heading else theme.TEXT if row.points else theme.FAINT
        is_bold = row.is_heading or (self.is_plain and bool(row.points))
        box.cut_left(0 if self.is_plain or row.is_heading else 12)
        pen.text(box.cut_right(54, 6), f"{row.points:,}", 14, ink, is_bold, "right")
        # The name has all the room that the reason leaves.
        reason = box.cut_right(min(pen.width(row.why, 13), box.width * 3 // 5), 8)
        pen.text(reason, row.why, 13, theme.MUTED if row.points else theme.FAINT, align="right")
        pen.text(box, row.name, 14, ink, row.is_heading)

    def paint(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, _explanation(self.view), 14, theme.TEXT, gap=12)
        if self.view.scenario.battle.victories:
            self._paint_victories(pen, box)
        if self.view.scenario.battle.score:
            self._paint_scores(pen, box)
        export = Command("Export", lambda: self.window.push(ExportDialog(self.session)))
        after = [
            self.closing(chart_command(self.session)),
            self.closing(export),
            self.closing(rematch.rematch_command(self.session)),
        ]
        self.footer(pen, box, [*(after if self.view.over else ()), Command("Close", self.close)])
