"""The screen on which a game is set up, played and replayed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pygame

from game.play.game import Game
from game.rules.model.questions import AskDeploy
from game.rules.model.view import View
from game.table.zones import Edge
from game.ui.briefing.opening import OpeningBriefing
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, Run
from game.ui.kit.panel import Panel
from game.ui.kit.screen import Screen
from game.ui.kit.window import Window
from game.ui.table_screen import keys
from game.ui.table_screen.commands import GameCommands
from game.ui.table_screen.panels.side_bar import SideBar
from game.ui.table_screen.panels.timeline import StatusBar, Timeline
from game.ui.table_screen.panels.top_bar import TopBar
from game.ui.table_screen.session import Session
from game.ui.table_screen.table_area import TableArea

_BAR, _SIDE, _STATUS = 48, 352, 210


class TableScreen(Screen):
    """This screen joins the session, the table and the bars, to set up, play or replay a game."""

    mouse_help = (
        ("Click a unit", "Selects it and shows its stats. When it is to roll, rolls for it"),
        (
            "Drag a unit",
            "Deploys or moves it, from the table or the list. Drop a squad on a transport to board",
        ),
        ("Rest the pointer on Suggest", "Shows the advice and its reason, without taking it"),
        ("Point at a model", "Names it, its weapons and its Wounds left"),
        ("Shift and drag", "Moves one model"),
        ("Drag the white knob", "Turns the selected unit. So does the wheel, while you drag"),
        ("Right-click while dragging", "Adds a waypoint, to go round a corner"),
        ("Point at an enemy", "With one of your units selected, forecasts the attack. A click makes it"),
        ("Right-click a unit", "Changes it by hand"),
        ("Drag the ground; wheel", "Pans; zooms on the pointer"),
        ("Click a line of the log", "Looks back at that moment"),
    )

    def __init__(self, window: Window, game: Game, replaying: bool = False) -> None:
        super().__init__(window)
        self.game = game  # Kept for programs. The screen itself asks the session.
        session = self.session = Session(window, game)
        self.board = TableArea(session)
        self.actions = GameCommands(session, self.board)
        self._side_bar = SideBar(session, self.board)
        self.opening_briefing = OpeningBriefing(window, session.view)
        if replaying:
            session.seek(0)
            session.play_or_pause()
            session.pace.paused = True

    def layout(self, box: Box) -> list[Panel]:
        box, session = box.copy(), self.session
        top, side, bottom = box.cut_top(_BAR), box.cut_right(_SIDE), box.cut_bottom(_BAR)
        status = bottom.cut_right(_STATUS)
        self.board.fit(self.window.px(box))
        top_bar, side_bar, may_lag = TopBar(session, self.actions), self._side_bar, self.board.panels_may_lag
        timeline, status_bar = Timeline(session, self.actions), StatusBar(session, self.board, self.actions)
        return [
            Panel(top, top_bar.paint, top_bar.shows, may_lag=may_lag),
            Panel(side, side_bar.paint, side_bar.shows, tooltips_outside=True, may_lag=may_lag),
            Panel(bottom, timeline.paint, timeline.shows),
            Panel(status, status_bar.paint, status_bar.shows, may_lag=self.board.readout_may_lag),
            *self.opening_briefing.panels(box),
        ]

    def mission(self) -> View:
        """Return the game as an onlooker sees it, for the briefing in Help."""
        return self.session.told

    def commands(self) -> Sequence[Command]:
        """Return the card's commands first, so that they have their keys, and then the rest for Help."""
        groups = {key.key: key.group for key in keys.ALL}
        always = self.actions.every()
        groups |= {command.key: command.group for command in always}
        tool = self.board.tool
        offered = [*([tool.show_result_command()] if tool.waits_for_dice else []), *tool.commands()]
        offered += [] if tool.waits_for_dice else tool.special_rules.commands()
        now = [
            c if c.group == keys.PAUSE.group else replace(c, group=groups.get(c.key, keys.MAIN.group))
            for c in offered
        ]
        taken = {name for command in now for name in command.key.split()}
        later = [
            key.does(lambda: None, off=f"{key.label}: not at this point in the game.") for key in keys.ALL
        ]
        by_key = {command.key: command for command in [*later, *always]}
        return [*now, *(command for key, command in by_key.items() if taken.isdisjoint(key.split()))]

    def handle(self, event: pygame.Event) -> None:
        self.board.handle(event)

    def interrupted(self) -> None:
        self.board.let_go()

    def update(self, seconds: float) -> bool:
        if self._has_begun() or self.board.measuring or self.board.is_holding:
            self.opening_briefing.show(False)
        moving = self.session.update(seconds)
        return (self.window.top is self and self.board.update(seconds)) or moving

    def _has_begun(self) -> bool:
        """The briefing can still be read while the computer makes its first choices off the table."""
        session = self.session
        if not self.opening_briefing.showing or not session.last_moment:
            return False
        return not session.pace.acted_last or any(unit.on_table for unit in session.present.units.values())

    def left(self) -> None:
        self.session.close()

    def draw(self, surface: pygame.Surface, everything: bool) -> Sequence[pygame.Rect]:
        return self.board.draw(surface, everything)

    def toast_spot(self, box: Box) -> tuple[int, int]:
        """Return a spot low down, unless units are being put along the south edge."""
        view = self.session.view
        asked = view.question
        edge = (
            (asked.line.edge if asked.line else view.home_edge(asked.side))
            if isinstance(asked, AskDeploy)
            else None
        )
        return (box.width - _SIDE) // 2, box.height // 3 if edge is Edge.SOUTH else box.bottom - _BAR - 8

    def leaving(self, proceed: Run) -> None:
        """Leave at once if the game is autosaved, and otherwise offer to save it first."""
        if self.rescue() or not self.session.unsaved:
            proceed()
            return
        choices = [
            Command("Leave anyway", proceed),
            Command("Save as", lambda: self.actions.save_as(proceed)),
        ]
        words = "It could not be autosaved, so leaving would lose the latest moves."
        dialogs.choose(
            self.window, "Save this game first?", words, choices, str(self.session.unsaved).splitlines()
        )

    def rescue(self) -> Path | None:
        return self.session.rescue()
