"""Playing again, as a new game that leaves this one whole."""

from functools import partial

from game.play.game import Game
from game.play.rematch import (
    NewDiceRematch,
    Rematch,
    SameDiceRematch,
    armies_can_swap,
    change_roles,
    has_secret_pick,
    secret_is_unrevealed,
)
from game.render.core import theme
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen.session import Session

_KEPT = "This game stays as it is, among the saved games."


def rematch_command(session: Session) -> Command:
    tip = "The same set-up again, with the same dice, new dice or changed roles"
    return Command(
        "Rematch", lambda: session.window.push(RematchDialog(session)), "ctrl+r", tip, group="Game"
    )


def play_on_command(session: Session) -> Command:
    words = f"A new game begins from the moment on show. {_KEPT}"
    choices = [Command("Play on", partial(_play_on, session, False))]
    if secret_is_unrevealed(session.view):
        choices = [
            Command("Keep the secret pick", partial(_play_on, session, False)),
            Command("Make a fresh pick", partial(_play_on, session, True)),
        ]
    ask = partial(dialogs.choose, session.window, "Play on from here?", words, choices)
    return Command("Play on from here", ask, "ctrl+b", words, group="Game")


def _play_on(session: Session, fresh_pick: bool) -> None:
    game = session.game
    if fresh_pick and secret_is_unrevealed(session.view):
        feed = SameDiceRematch.up_to(game, game.cursor)
        _begin(session, feed.game, feed, hurried=True)
    else:
        _begin(session, game.until(game.cursor))


def _begin(session: Session, game: Game, feed: Rematch | None = None, hurried: bool = False) -> None:
    from game.ui.table_screen.screen import TableScreen

    window = session.window

    def show() -> None:
        screen = TableScreen(window, game)
        window.replace(screen)
        if feed:
            screen.session.start(feed, "Setting up again")
            screen.session.hurried = hurried

    window.screen.leaving(show)


class RematchDialog(dialogs.Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Rematch", 600)
        self.session, self.fresh_pick = session, True

    def _again(self, kind: type[SameDiceRematch | NewDiceRematch]) -> None:
        feed = kind(self.session.game, fresh_pick=self.fresh_pick)
        _begin(self.session, feed.game, feed)

    def _ways(self) -> list[Command]:
        session, game = self.session, self.session.game
        roles = (
            "Each player takes their own army into the other role, on the same table."
            if armies_can_swap(game.matchup)
            else "The armies suit only their own roles, so the players change seats."
        )
        same = "The set-up just as it went, ready for another battle."
        new = "Your choices are kept. You are asked again only for what no longer fits."
        here = "From the moment on the timeline."
        return [
            Command("Same dice", partial(self._again, SameDiceRematch), "1", same),
            Command("New dice", partial(self._again, NewDiceRematch), "2", new),
            Command("Change roles", lambda: _begin(session, change_roles(game)), "3", roles),
            Command("Play on from here", partial(_play_on, session, self.fresh_pick), "4", here),
        ]

    def commands(self) -> list[Command]:
        return [*super().commands(), *map(self.closing, self._ways())]

    def paint(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, _KEPT, 14, gap=12)
        for way in map(self.closing, self._ways()):
            inside = pen.item(box.cut_top(54, 6), way.label, way.run, ground=theme.CARD)
            pen.keycap(inside, way.key)
            pen.text(inside.cut_top(26), way.label, bold=True)
            pen.text(inside.cut_top(16), way.tip, 13, theme.MUTED)
        if has_secret_pick(self.session.game.matchup):
            change = partial(setattr, self, "fresh_pick")
            pen.checkbox(box.cut_top(34), "Make a fresh secret pick", self.fresh_pick, change, key="f")
        self.footer(pen, box, [Command("Cancel", self.cancel)])
