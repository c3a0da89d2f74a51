"""While the computer is to play: what it is doing, and how to pause or hurry it."""

from game.render.core import theme
from game.rules.model.questions import AskChoice, AskDeploy, AskSecretPick, Phase, Question, Topic
from game.rules.model.view import View
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.dialogs.seats import seats_command
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool

_IN_PHASE = {Phase.MOVEMENT: "moving", Phase.SHOOTING: "shooting", Phase.ASSAULT: "assaulting"}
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


class ComputerTool(Tool):
    """This tool tells what the computer is doing. It gives no orders: the pointer only selects."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        asked = self.view.question
        assert asked
        self.side, self._asked, self._pace = asked.side, asked, session.pace
        self._topic = asked.topic if isinstance(asked, AskChoice) else None
        # After a person's order, that the computer must answer would tell how the dice fell.
        self.tells_result = not session.pace.acted_last
        self.title = f"The computer is {_doing(self.view, asked)}"
        if self._topic is Topic.NOTICE:
            self.title, self.form = asked.title, self._paint_notice

    def _paint_notice(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, self._asked.text, 15, theme.TEXT)

    def instructions(self) -> str:
        if self._pace.paused:
            return "It is paused. Look around, or change anything by hand, and then let it go on."
        if self._topic is Topic.REVEAL and self._asked.unit:
            name, called = self.view.units[self._asked.unit].name, self.view.scenario.traitors_called()
            return f"It may now stop the attack by {name}, if that is one of its {called}."
        return "You can look around meanwhile. It stops when you have something to decide."

    def headline(self) -> tuple[str, str]:
        told = self.session.told
        is_slow = self._pace.still > _NOTICED and self._topic not in (Topic.REVEAL, Topic.NOTICE)
        state = "Paused" if self._pace.paused else "Thinking…" * is_slow
        return told.question.title if told.question else "", state

    def shows(self) -> object:
        return self.headline(), self._pace.hurried

    def main(self) -> Command:
        return keys.PAUSE.does(self.session.pause_computer, "Go on" if self._pace.paused else "Pause")

    def others(self) -> list[Command]:
        session = self.session
        return [
            keys.HURRY.does(session.hurry_computer, "Slow down" if self._pace.hurried else "Hurry"),
            Command(f"Speed {session.replay_speed:g}×", session.change_speed, "shift+p"),
            seats_command(session),
        ]

    def foot(self) -> float:
        """Leave most of the room to the log, which tells what the computer has done."""
        return 0.25 if self.form else 0.7
