"""Traitors: who could be one, and how they change sides."""

from collections.abc import Sequence

from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import StandingOrder
from game.rules.model.events import ChangedSides, SecretEnded, StandingOrderGiven
from game.rules.model.questions import AskChoice, Choice, Question, Topic
from game.rules.model.scenario import PickInSecret
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does, listed
from game.rules.movement.transports import step_out
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import index_of, normal_clearance, unit_ids
from game.table.formations import nearest_free_places
from game.table.spatial_index import Clearance


def may_interrupt(view: View, unit: Unit) -> bool:
    """Says whether a unit's attack might be a traitor's.

    It goes by public facts alone, so that a pause gives nothing away.
    """
    terms, pick = view.scenario.battle.turncoats, view.scenario.secret_pick
    if view.secret_keeper is None or pick is None or terms is None or not terms.interrupt:
        return False
    revealed = (other for other in view.units_of(pick.side) if other.id in view.traitors)
    unspent = pick.budget(view.points) - sum(
        view.cost_of(other) for other in revealed if not other.bought_with
    )
    return any(
        could_be_picked(view, pick, member)
        and Mark.LOYAL not in member.marks
        and view.cost_of(member) <= unspent
        for member in view.party(unit)
    )


def standing_order_text(view: View, order: StandingOrder) -> str:
    """Returns what a standing order means, in the scenario's words."""
    return {
        StandingOrder.ASK: "ask at each attack",
        StandingOrder.STOP: f"reveal all {view.scenario.traitors_called()} as they attack, without asking",
        StandingOrder.ALLOW: "let every attack go ahead, without asking",
    }[order]


def standing_order_faults(view: View) -> list[str]:
    """Returns every reason why no standing order can be given now."""
    terms = view.scenario.battle.turncoats
    if terms is None or not terms.interrupt:
        return [f"No attack can be stopped in {view.scenario.name}"]
    return [] if view.secret_keeper else ["Nothing is secret now"]


def give_standing_order(game: Transaction, order: StandingOrder) -> None:
    """Records a standing order, which both players see in the log."""
    side = game.view.secret_keeper
    game.emit(StandingOrderGiven(order))
    game.log(
        "standing_order",
        f"The {side} gives a standing order",
        side=side,
        detail=capitalised(standing_order_text(game.view, order)),
    )


class DeclareTraitors(Task, frozen=True, tag="Declaration"):
    """Reveals the traitors that are still hidden, before the first turn of the side that picked them."""

    side: Side

    def begin(self, game: Transaction) -> Question | None:
        if game.view.secret_keeper is not self.side or game.view.scenario.battle.turncoats is None:
            return None
        called = game.view.scenario.traitors_called()
        return AskChoice(
            side=self.side,
            title=f"Declare your {called}",
            text="Your first turn is beginning. All that are still hidden now join you, and act in it.",
            topic=Topic.DECLARE,
            choices=(Choice("declare", "Show who they are"),),
        )

    def chosen(self, game: Transaction, option: str) -> None:
        called = game.view.scenario.traitors_called()
        hidden = [unit for unit in game.view.units.values() if unit.id in game.state.hidden]
        change_sides(game, hidden, self.side)
        game.emit(SecretEnded())
        if hidden:
            text = f"All the {called} are now declared"
            detail = f"The {self.side} gains {listed(unit.name for unit in hidden)}"
        else:
            text, detail = f"There are no {'more ' * bool(game.view.traitors)}{called}", ""
        game.log("secret_ended", text, side=self.side, detail=detail)


def change_sides(game: Transaction, units: Sequence[Unit], side: Side) -> None:
    """Hands units to another side, and parts them from their combats, characters and enemy transports."""
    for unit in units:
        unit_operations.separate_characters(game, unit.id)
        unit_operations.disengage(game, unit.id)
        game.emit(ChangedSides(unit.id, side))
        game.log("reveal", _revealed_as(game.view, unit), unit.id, detail=f"now on the {side}'s side")
    for unit in units:
        if unit.foes:
            _move_clear(game, game.unit(unit.id), [game.unit(id) for id in unit.foes])
    for id in game.view.units:
        rider = game.unit(id)
        if rider.aboard and game.unit(rider.aboard).side is not rider.side:
            step_out(game, game.view.party(rider)[0])


def _revealed_as(view: View, unit: Unit) -> str:
    """Returns such words as `Reavers are revealed as spies`. The scenario's word is always a plural."""
    subject = does(unit, "be")
    return f"{subject} revealed as {'one of the ' * subject.endswith(' is')}{view.scenario.traitors_called()}"


def _move_clear(game: Transaction, unit: Unit, new_friends: Sequence[Unit]) -> None:
    view = game.view
    index, wary = index_of(view), normal_clearance(view, unit)
    # It steps clear alone, so it may not end on a unit that is joined to it.
    way = Clearance(
        {unit.id}, unit_ids([*new_friends, *view.units_of(unit.side.other)]), wary.margin, mover=wary.mover
    )
    if places := nearest_free_places(
        unit.footprints, lambda spot: index.is_free(spot, way), coherency_of(view, unit)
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
