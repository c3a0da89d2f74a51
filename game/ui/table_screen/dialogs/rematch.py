"""Playing again, as a new game that leaves this one whole."""

from functools import partial

from game.play.rematch import (
    armies_can_swap,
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
    """Return the command that opens the Rematch dialog."""
    tip = "The same set-up again, with the same dice, new dice or changed roles"
    return Command(
        "Rematch", lambda: session.window.push(RematchDialog(session)), "ctrl+r", tip, group="Game"
    )


def play_on_command(session: Session) -> Command:
    """Return the command that begins a new game from the moment on the timeline."""
    words = f"A new game begins from the moment on show. {_KEPT}"
    choices = [Command("Play on", partial(session.play_on, False))]
    if secret_is_unrevealed(session.view_at(session.cursor)):
        choices = [
            Command("Keep the secret pick", partial(session.play_on, False)),
            Command("Make a fresh pick", partial(session.play_on, True)),
        ]
    ask = partial(dialogs.choose, session.window, "Play on from here?", words, choices)
    return Command("Play on from here", ask, "ctrl+b", words, group="Game")


class RematchDialog(dialogs.Dialog):
    """This dialog offers the same dice, new dice, changed roles, or playing on from the moment on show."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Rematch", 600)
        self.session, self.fresh_pick = session, True

    def _ways(self) -> list[Command]:
        session = self.session
        again = partial(session.rematch, fresh_pick=self.fresh_pick)
        roles = (
            "Each player takes their own army into the other role, on the same table."
            if armies_can_swap(session.matchup)
            else "The armies suit only their own roles, so the players change seats."
        )
        same = "The set-up just as it went, ready for another battle."
        new = "Your choices are kept. You are asked again only for what no longer fits."
        here = "From the moment on the timeline."
        return [
            Command("Same dice", partial(again, same_dice=True), "1", same),
            Command("New dice", partial(again, same_dice=False), "2", new),
            Command("Change roles", session.change_roles, "3", roles),
            Command("Play on from here", partial(session.play_on, self.fresh_pick), "4", here),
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
        if has_secret_pick(self.session.matchup):
            change = partial(setattr, self, "fresh_pick")
            pen.checkbox(box.cut_top(34), "Make a fresh secret pick", self.fresh_pick, change, key="f")
        new_dice = partial(self.session.rematch, same_dice=False, fresh_pick=self.fresh_pick)
        self.footer(
            pen,
            box,
            [Command("Cancel", self.cancel), self.closing(Command("Play again with new dice", new_dice))],
        )
