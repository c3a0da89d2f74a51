"""Traitors: who could be one, and how they change sides."""

from collections.abc import Sequence

from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.events import ChangedSides, SecretEnded
from game.rules.model.questions import AskChoice, Choice, Question, Topic
from game.rules.model.scenario import PickInSecret
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.movement.transports import step_out
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import index_of, normal_clearance, unit_ids
from game.table.formations import nearest_free_places
from game.table.spatial_index import Clearance


def may_interrupt(view: View, unit: Unit) -> bool:
    """Tells whether a unit's attack waits for a traitor to be revealed.

    It goes by public facts alone, so that the pause itself gives nothing away.
    """
    terms = view.scenario.battle.turncoats
    if view.secret_keeper is None or terms is None or not terms.interrupt:
        return False
    picks = [step for step in view.scenario.steps if isinstance(step, PickInSecret)]
    return any(could_be_picked(view, pick, member) for pick in picks for member in view.party(unit))


class DeclareTraitors(Task, frozen=True, tag="Declaration"):
    """Reveals the traitors that are still hidden, before the first turn of the side that picked them."""

    side: Side

    def begin(self, game: Transaction) -> Question | None:
        if game.view.secret_keeper is not self.side or game.view.scenario.battle.turncoats is None:
            return None
        return AskChoice(
            side=self.side,
            title="Declare your traitors",
            text="Your first turn is beginning. All that are still hidden now join you, and act in it.",
            topic=Topic.DECLARE,
            choices=(Choice("declare", "Declare them"),),
        )

    def chosen(self, game: Transaction, option: str) -> None:
        change_sides(
            game, [unit for unit in game.view.units.values() if unit.id in game.state.hidden], self.side
        )
        game.emit(SecretEnded())
        text = "Every traitor is now declared" if game.view.traitors else "There are no traitors"
        game.log("secret_ended", text, side=self.side)


def change_sides(game: Transaction, units: Sequence[Unit], side: Side) -> None:
    """Hands units to another side, and parts them from their combats, characters and enemy transports."""
    for unit in units:
        unit_operations.separate_characters(game, unit.id)
        unit_operations.disengage(game, unit.id)
        game.emit(ChangedSides(unit.id, side))
        game.log("reveal", does(unit, "turn traitor"), unit.id, detail=f"now on the {side}'s side")
    for unit in units:
        if unit.foes:
            _move_clear(game, game.unit(unit.id), [game.unit(id) for id in unit.foes])
    for id in game.view.units:
        rider = game.unit(id)
        if rider.aboard and game.unit(rider.aboard).side is not rider.side:
            step_out(game, game.view.party(rider)[0])


def _move_clear(game: Transaction, unit: Unit, new_friends: Sequence[Unit]) -> None:
    view = game.view
    index, wary = index_of(view), normal_clearance(view, unit)
    way = Clearance(wary.passing, unit_ids([*new_friends, *view.units_of(unit.side.other)]), wary.margin)
    if places := nearest_free_places(
        unit.footprints, lambda spot: not index.obstruction(spot, way), coherency_of(view, unit)
    ):
        unit_operations.put_down(game, [unit], places)


def could_be_picked(view: View, step: PickInSecret, unit: Unit) -> bool:
    """Tells from public facts alone whether a unit could be a secret pick. A transport goes by its squad."""
    squad = view.with_transport(unit)[0]
    return (
        unit.side is step.side.other
        and squad.entry.slot not in step.immune
        and squad.entry.cost <= step.budget(view.points)
    )
