"""Giving a standing order about attacks by possible traitors, and taking it back."""

from functools import partial

from game.rules.missions.traitors import standing_order_faults, standing_order_text
from game.rules.model.actions import GiveStandingOrder, StandingOrder
from game.ui.kit import dialogs
from game.ui.kit.commands import Command, key_label
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session

_LABELS = {
    StandingOrder.ALLOW: "Always let them attack",
    StandingOrder.STOP: "Always reveal mine",
    StandingOrder.ASK: "Ask every time",
}


def order_command(session: Session, order: StandingOrder, key: str = "") -> Command:
    """Return the command that gives a standing order."""

    def give() -> None:
        if session.act(GiveStandingOrder(order)) and order is not StandingOrder.ASK:
            way_back = f"{keys.STANDING_ORDER.label} in the Menu ({key_label(keys.STANDING_ORDER.key)})"
            session.window.toast(f"To be asked again, choose {way_back}.")

    tip = f"A standing order: {standing_order_text(session.present, order)}"
    return Command(_LABELS[order], give, key, tip)


def standing_order_commands(session: Session) -> list[Command]:
    """Return the menu's command for changing the standing order, if the mission has a use for one."""
    view = session.present
    terms = view.scenario.battle.turncoats
    if terms is None or not terms.interrupt:
        return []
    off = "Go back to the game first." * session.looking_back
    off = off or "The computer keeps the secret." * session.computer_keeps_secret
    off = off or sentences(standing_order_faults(view))
    return [keys.STANDING_ORDER.does(partial(_ask, session), off=off)]


def _ask(session: Session) -> None:
    view = session.present
    words = (
        f"What is to happen when a unit that could be one of the {view.scenario.traitors_called()} attacks? "
        f"The order now is: {standing_order_text(view, view.standing_order)}."
    )
    others = [order_command(session, order) for order in _LABELS if order is not view.standing_order]
    dialogs.choose(session.window, f"The {view.secret_keeper}'s standing order", words, others)
