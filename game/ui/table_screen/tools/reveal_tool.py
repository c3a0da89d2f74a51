"""The questions that suddenly pass play to the keeper of the secret: a reveal, and the declaration."""

from dataclasses import replace
from functools import partial

from game.rules.model.actions import Choose, StandingOrder
from game.rules.model.questions import AskChoice, Choice
from game.rules.model.wording import does
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, Run
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.dialogs import secret_pick
from game.ui.table_screen.dialogs.standing_order import order_command
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.choice_tools import ChoiceTool

_DOUBLE_TAP = 0.5
"""A press within this many seconds of the question is still the other player's."""


class _KeeperTool(ChoiceTool):
    """This tool follows straight on the other player's action, so it ignores the rest of a double tap."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        self._listens_from = self.window.now + _DOUBLE_TAP * session.just_acted

    def _guarded(self, command: Command) -> Command:
        return replace(command, run=partial(self._unless_double_tap, command.run))

    def _unless_double_tap(self, run: Run) -> None:
        if self.window.now >= self._listens_from:
            run()


class DeclareTool(_KeeperTool):
    """This tool lets the keeper of the secret declare every traitor that is still hidden."""

    def main(self) -> Command | None:
        main = super().main()
        return main and self._guarded(main)


class RevealTool(_KeeperTool):
    """This tool asks whether to stop an attack. It has no main button, so that Space cannot answer."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        self._choices = question.choices
        view = self.view
        party = view.party(view.units[question.unit]) if question.unit else []
        # The table shows a hidden traitor only to a person who is alone with the computer.
        if traitor := next((unit for unit in party if unit.id in view.traitors), None):
            self.title = does(traitor, "be yours")
            self.text = f"{question.text.partition('. If ')[0]}. Reveal it now, and it joins you at once."
            self._choices = (
                Choice("allow", "Let it attack", "It stays secret, and you are not asked about it again"),
                Choice("reveal", "Reveal it, and stop the attack"),
            )

    def _answers(self) -> list[Command]:
        return [
            self._guarded(
                Command(choice.label, partial(self.session.act, Choose(choice.key)), str(key), choice.hint)
            )
            for key, choice in enumerate(self._choices, 1)
        ]

    def _orders(self) -> list[Command]:
        orders = ((StandingOrder.ALLOW, "3"), (StandingOrder.STOP, "4"))
        return [self._guarded(order_command(self.session, order, key)) for order, key in orders]

    def main(self) -> Command | None:
        return None

    def paint_controls(self, pen: Pen, box: Box) -> None:
        allow, reveal = self._answers()
        pen.command(box.cut_top(30, 5), allow, shown=f"{allow.label}   ({allow.key})", size=14)
        shown = f"{reveal.label}   ({reveal.key})"
        pen.command(box.cut_top(30, 6), reveal, "main", shown=shown, colour=self.colour, size=14)
        for order, cell in zip(self._orders(), box.cut_top(25, 4).columns(2, 4), strict=True):
            pen.command(cell, order, "outline", size=12)

    def others(self) -> list[Command]:
        peek = replace(secret_pick.peek_command(self.session), label="Peek at my pick")
        return [self._guarded(peek), self._guarded(self.suggest_command())]

    def commands(self) -> list[Command]:
        whose = f"This question is for the {self.question.side}, who answers with 1 or 2."
        return [keys.MAIN.does(lambda: None, off=whose), *self._answers(), *self._orders(), *self.others()]
