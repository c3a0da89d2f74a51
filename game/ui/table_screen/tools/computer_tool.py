"""While the computer is to play: what it is doing, and how to pause or hurry it."""

from game.render.core import theme
from game.rules.model.questions import AskChoice, AskDeploy, AskRoll, AskSecretPick, Phase, Question, Topic
from game.rules.model.view import View
from game.table.shapes import Figure
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.dialogs.seats import seats_command
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool

_IN_PHASE = {Phase.MOVEMENT: "moving", Phase.SHOOTING: "shooting", Phase.ASSAULT: "assaulting"}
_DOUBLE_TAP = 0.4
"""A press within so many seconds of a person's own action was meant for that, and pauses nothing."""
_NOTICED = 1.0
"""After so many still seconds, the card says that the computer is thinking."""


def _doing(view: View, asked: Question) -> str:
    if isinstance(asked, AskSecretPick):
        return "picking in secret"
    if isinstance(asked, AskDeploy):
        return "deploying"
    if not view.turn:
        return "setting up"
    if isinstance(asked, AskChoice) and asked.topic is Topic.DECLARE:
        return "declaring"
    if view.phase not in _IN_PHASE:
        return "moving"
    return _IN_PHASE[view.phase] if view.active is asked.side else "answering"


def _latest_order(session: Session) -> int:
    """Return the moment before the last action, or before the order whose rolls have just followed."""
    at = session.cursor - 1
    while at and _needed_no_decision(session, session.view_at(at).question):
        at -= 1
    return at


def _needed_no_decision(session: Session, asked: Question | None) -> bool:
    """A person who keeps the secret is not asked about an attack by a unit that they know to be loyal."""
    if isinstance(asked, AskChoice):
        return asked.topic is Topic.REVEAL and asked.side not in session.seats
    return isinstance(asked, AskRoll) and asked.follows


def _order_text(session: Session, at: int) -> str:
    """Return what was done at a moment, in words that do not tell how its dice fell."""
    view, asked = session.view_at(at + 1), session.view_at(at).question
    if isinstance(asked, AskRoll):
        return f"{asked.title}: {view.units[asked.unit].name}" if asked.units and asked.unit else asked.title
    return next((line.text for line in view.log.since(at)), "")


class ComputerTool(Tool):
    """This tool tells what the computer is doing. It gives no orders: the pointer only selects."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pace, self._latest, doing = session.pace, "", self.view
        if self._pace.acted_last:
            self._latest = _order_text(session, at := _latest_order(session))
            if session.computer_rolling:
                self.view, doing = session.told, session.view_at(at)
        asked = doing.question
        assert asked
        self.side, self._asked = asked.side, asked
        self._topic = asked.topic if isinstance(asked, AskChoice) else None
        # After a person's order, that the computer must answer would tell how the dice fell.
        self.tells_result = not session.computer_rolling
        self.title = f"The computer is {'paused' if self._pace.paused else _doing(doing, asked)}"
        if self._topic is Topic.NOTICE:
            self.title, self.form = asked.title, self._paint_notice
        self._may_arrange = self._topic is Topic.FIGHT and self.tells_result and session.may_arrange_fight
        follows_person = session.just_acted and not (self._pace.acted_last or self._pace.paused)
        self._listens_from = self.window.now + _DOUBLE_TAP * (follows_person and not self._pace.still)

    def _pause(self) -> None:
        if self.window.now >= self._listens_from:
            self.session.pause_computer()

    def _arrange(self) -> None:
        self.session.arranging, self.session.selected = self._asked.unit, None

    def before_drag(self, figure: Figure) -> None:
        is_own = self.view.units[figure.unit].side not in self.session.seats
        if self._may_arrange and is_own:
            self._arrange()

    def _paint_notice(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, self._asked.text, 15, theme.TEXT)

    def instructions(self) -> str:
        if self._may_arrange:
            return f"{self._asked.text} To place or aim your models first, press Arrange combat."
        if self._pace.paused:
            return "Look around, or change anything by hand, and then let it go on."
        if self._topic is Topic.REVEAL and self._asked.unit:
            name, called = self.view.units[self._asked.unit].name, self.view.scenario.traitors_called()
            return f"It may now stop the attack by {name}, if that is one of its {called}."
        return "You can look around meanwhile. It stops when you have something to decide."

    def headline(self) -> tuple[str, str]:
        is_slow = self._pace.still > _NOTICED and self._topic not in (Topic.REVEAL, Topic.NOTICE)
        return self._latest, "Thinking…" * (is_slow and not self._pace.paused)

    def shows(self) -> object:
        return self.headline(), self._pace.hurried

    def main(self) -> Command:
        return keys.PAUSE.does(self._pause, "Go on" if self._pace.paused else "Pause")

    def others(self) -> list[Command]:
        session = self.session
        return [
            keys.HURRY.does(session.hurry_computer, "Slow down" if self._pace.hurried else "Hurry"),
            Command(f"Speed {session.replay_speed:g}×", session.change_speed, "shift+p"),
            keys.ARRANGE.does(self._arrange) if self._may_arrange else seats_command(session),
        ]

    def foot(self) -> float:
        """Leave most of the room to the log, which tells what the computer has done."""
        return 0.25 if self.form else 0.7
