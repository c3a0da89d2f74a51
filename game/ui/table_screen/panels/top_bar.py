"""The mission, how far the game has got, the score, and the buttons that are always there."""

from functools import partial

from game.play.seats import seat_label
from game.render.core import icons, theme
from game.rules.missions.scoring import score
from game.rules.missions.who_is_winning import verdict
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.ui.briefing.dialog import briefing_command
from game.ui.kit.box import Box
from game.ui.kit.widgets import ButtonStyle, Pen
from game.ui.table_screen.commands import GameCommands
from game.ui.table_screen.dialogs.player_names import player_names_command
from game.ui.table_screen.dialogs.seats import seats_command
from game.ui.table_screen.empty_phases import is_declaring
from game.ui.table_screen.session import Session

_ICONS = {"Undo": "undo", "Redo": "redo", "Menu": "menu"}
_ROOMY = 1500
"""From this width, Undo and Redo are spelt out, and the points are shown."""
_ROOM_FOR_PHASES = 700
_PILL = 13


class TopBar:
    """This bar paints the mission, the step or phase, the score and the buttons along the top."""

    def __init__(self, session: Session, actions: GameCommands) -> None:
        self.session, self.actions = session, actions
        self._scored: tuple[View, dict[Side, str]] | None = None

    def shows(self) -> object:
        """Return a value that changes whenever the top bar must be painted again."""
        return self.session.told.at, self.session.looking_back

    def paint(self, pen: Pen, box: Box) -> None:
        view = self.session.told
        pen.fill(box.cut_bottom(1), theme.LINE)
        row = box.inset(12, 0).centred(height=28)
        for command in reversed(self.actions.bar()):
            icon = _ICONS.get(command.label)
            if icon and (box.width < _ROOMY or command.label == "Menu"):
                pen.command(row.cut_right(34, 5), command, icon=icon, shown="", size=14)
            else:
                pen.command(row.cut_right(pen.width(command.label, 14) + 20, 5), command, size=14)
        row.cut_left(6)
        self._paint_title(pen, row, view, 260 if box.width >= _ROOMY else 124)
        if box.width >= _ROOMY:
            points = f"{view.points:,} points"
            pen.text(row.cut_left(pen.width(points, 13), 10), points, 13, theme.MUTED)
        briefing = briefing_command(self.session.window, view)
        pen.command(row.cut_left(pen.width(briefing.label, 14) + 20, 12), briefing, size=14)
        with pen.clipped(row):
            (self._paint_battle if view.turn else self._paint_steps)(pen, row, view)

    def _paint_title(self, pen: Pen, row: Box, view: View, room_for_players: int) -> None:
        """The players go under the mission's name, where they take no room from the steps."""
        mission = view.scenario.name
        seats = self.session.seats
        if not (view.player_names or seats):
            pen.text(row.cut_left(min(200, pen.width(mission, 19, True)), 8), mission, 19, bold=True)
            return
        names = {side: view.player(side) for side in Side}
        if seats:
            names = {side: seat_label(seats, side, view.player_names) for side in Side}
        tip = " against ".join(names.values())
        if sum(pen.width(name, 12) + 22 for name in names.values()) > room_for_players:
            names |= {side: skill.title() if len(seats) > 1 else "Computer" for side, skill in seats.items()}
        widths = {side: pen.width(names[side], 12) + 22 for side in Side}
        wanted = max(min(200, pen.width(mission, 15, True)), min(room_for_players, sum(widths.values())))
        box = row.cut_left(wanted, 8).inset(0, -5)
        change = (seats_command if seats else player_names_command)(self.session)
        pen.area(box, change.label, change.run, tip=tip)
        pen.text(box.cut_top(20), mission, 15, bold=True)
        for side in Side:
            cell = box.cut_left(min(widths[side], max(wanted // 2, wanted - widths[side.other])))
            pen.image(cell.cut_left(10, 4), icons.side_mark(side, pen.dots(10), self.session.colours[side]))
            pen.text(cell, names[side], 12, self.session.colours[side])

    def _paint_steps(self, pen: Pen, row: Box, view: View) -> None:
        titles: list[str] = []
        now = 0
        for number, title in enumerate([*(step.title for step in view.scenario.steps), "Battle"]):
            if titles[-1:] != [title]:
                titles.append(title)
            if number == view.step:
                now = len(titles) - 1
        labels = [title if n < now else f"{n + 1}  {title}" for n, title in enumerate(titles)]
        # Where there is no room, the steps furthest from this one give up their names.
        for n in sorted(range(len(titles)), key=lambda n: -abs(n - now))[:-1]:
            if sum(pen.width(label, _PILL) + 29 for label in labels) + 19 * now + 8 > row.width:
                labels[n] = "" if n < now else str(n + 1)
        began = {mark.label: mark.at for mark in reversed(self.session.landmarks())}
        colour = self.session.colours[view.question.side] if view.question else theme.ACCENT
        for n, (title, label) in enumerate(zip(titles, labels, strict=True)):
            if n >= now:
                kind: ButtonStyle = "main" if n == now else "outline"
                pen.pill(
                    row, label, None, kind, tip=title * (title not in label), colour=colour, size=_PILL, gap=5
                )
                continue
            look = partial(self.session.seek, began[title]) if title in began else None
            tip = f"Look back at {title}"
            if label:
                pen.pill(row, label, look, icon="tick", tip=tip, colour=theme.GOOD, size=_PILL, gap=5)
            else:
                disc = row.cut_left(row.height, 5)
                pen.fill(disc, theme.LINE if pen.area(disc, title, look, tip=tip).hovered else theme.CARD, 14)
                pen.icon(disc, "tick", theme.GOOD, 13)

    def _paint_battle(self, pen: Pen, row: Box, view: View) -> None:
        declares = view.secret_keeper if is_declaring(view) else None
        side = declares or view.active or Side.ATTACKER
        colour = self.session.colours[side]
        turn = view.scenario.battle.turn_text(view.turn)
        if declares:
            pen.pill(row, f"{turn} · {side.label}", size=_PILL, gap=5)
            pen.pill(row, "Declaration", None, "main", colour=colour, size=_PILL, gap=5)
        elif view.over or view.phase is Phase.OPENING:
            pen.pill(row, turn, size=_PILL, gap=5)
            pen.pill(row, "The end" if view.over else "Opening moves", None, "main", size=_PILL, gap=5)
        else:
            pen.pill(row, f"{turn} · {side.label}", size=_PILL, gap=5)
            phases = [Phase.MOVEMENT, Phase.SHOOTING, Phase.ASSAULT]
            now = phases.index(view.phase) if view.phase in phases else 0
            # Where it is short of room, the bar gives up the other phases to say who is winning.
            is_tight = not view.scenario.battle.is_won_on_losses and row.width < _ROOM_FOR_PHASES
            pills = sum(pen.width(phase.title(), _PILL, True) + 29 for phase in phases) + 19 * 2
            is_tight = is_tight or pills + 8 + self._score_width(pen, view) > row.width
            for n, phase in enumerate(phases):
                if is_tight and n != now:
                    continue
                if n < now:
                    pen.pill(row, phase.title(), icon="tick", colour=theme.GOOD, size=_PILL, gap=5)
                else:
                    pen.pill(
                        row,
                        phase.title(),
                        None,
                        "main" if n == now else "outline",
                        colour=colour,
                        size=_PILL,
                        gap=5,
                    )
        row.cut_left(8)
        if view.scenario.battle.score:
            self._paint_score(pen, row, view)
        if not view.scenario.battle.is_won_on_losses:
            self._paint_verdict(pen, row, view)

    def _paint_verdict(self, pen: Pen, row: Box, view: View) -> None:
        leader, headline, reason = verdict(view)
        row.cut_left(8)
        pen.area(
            row, "Who is winning", self.actions.show_score, tip=f"{reason}. Click to see how it is decided"
        )
        colour = self.session.colours[leader] if leader else theme.TEXT
        # The reason begins beside the headline, and runs on under it.
        first, words = row.cut_top(14), reason.split()
        first.cut_left(pen.text(first, f"{headline}:", 12, colour, bold=True), 5)
        is_short = pen.width(reason, 11) <= row.width
        fits = (n for n in range(len(words)) if pen.width(" ".join(words[:n]), 11) <= first.width)
        count = 0 if is_short else max(fits, default=0)
        pen.text(first, " ".join(words[:count]), 11, theme.MUTED)
        pen.text(row, " ".join(words[count:]), 11, theme.MUTED)

    def _totals(self, view: View) -> dict[Side, str]:
        if self._scored is None or self._scored[0] is not view:
            self._scored = view, {side: f"{points:,}" for side, points in score(view).items()}
        return self._scored[1]

    def _score_width(self, pen: Pen, view: View) -> int:
        return sum(pen.width(total, 14, True) + 32 for total in self._totals(view).values()) + 8

    def _paint_score(self, pen: Pen, row: Box, view: View) -> None:
        box = row.cut_left(self._score_width(pen, view))
        tip = "Victory Points if the game ended now. Units that are falling back count as lost"
        if not view.scenario.battle.is_won_on_losses:
            tip = "The score if the game ended now"
        control = pen.area(box, "Victory Points", self.actions.show_score, key="ctrl+p", tip=tip)
        pen.fill(box, theme.LINE if control.hovered else theme.CARD, 14)
        box.cut_left(8)
        for side, total in self._totals(view).items():
            pen.image(box.cut_left(16, 6), icons.side_badge(side, pen.dots(16), self.session.colours[side]))
            pen.text(box.cut_left(pen.width(total, 14, True), 10), total, 14, bold=True)
