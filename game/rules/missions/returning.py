"""Sustained attack: units that are wiped out and come back."""

from game.rules.engine.tasks import Transaction
from game.rules.model.events import Returned
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.terms.groups import belongs


def will_return(view: View, unit: Unit) -> bool:
    """Tells whether a unit has been wiped out, and is one that the mission brings back. No transport is."""
    return (
        unit.place in (Whereabouts.DESTROYED, Whereabouts.FLED)
        and unit.bought_with is None
        and any(belongs(view, unit, group) for group in view.scenario.battle.returning)
    )


def return_units(game: Transaction, side: Side) -> None:
    """Makes a side's returning units whole again, and due to come on with no roll."""
    view = game.view
    for unit in view.units_of(side):
        if will_return(view, unit):
            game.emit(Returned(unit.id))
            game.mark(unit.id, Mark.DUE)
            game.log("return", f"{does(unit, 'come back')} at full strength", unit.id)
