"""Units that change sides: the right to interrupt their attacks, and the declaration of the rest."""

from collections.abc import Sequence

from game.rules import changes
from game.rules.actions import Assault, Move, Shoot
from game.rules.battle.charging import Charging
from game.rules.battle.movement import in_the_way, paths_of
from game.rules.battle.transports import step_out
from game.rules.battle.travel import Travel
from game.rules.combat.shooting import Shooting
from game.rules.events import ChangedSides, SecretEnded
from game.rules.ground import coherency_of, ids, index_of, wary_way
from game.rules.questions import AskChoice, Choice, Question, Topic
from game.rules.scenario import PickInSecret
from game.rules.setup.choosing import could_be_picked
from game.rules.sides import Side
from game.rules.tasks import Draft, Task
from game.rules.units import Unit
from game.rules.view import View
from game.rules.words import does
from game.table.formations import nearest_places
from game.table.index import Way


def may_interrupt(view: View, unit: Unit) -> bool:
    """From public facts alone, so that the pause itself gives nothing away."""
    terms = view.scenario.battle.turncoats
    if view.secret_keeper is None or terms is None or not terms.interrupt:
        return False
    picks = [step for step in view.scenario.steps if isinstance(step, PickInSecret)]
    return any(could_be_picked(view, pick, member) for pick in picks for member in view.party(unit))


class Attack(Task, frozen=True, tag="Attack"):
    """A declared shot, assault or tank shock, before any dice."""

    order: Shoot | Assault | Move

    def begin(self, game: Draft) -> Question | None:
        view, unit, order = game.view, game.unit(self.order.unit), self.order
        if unit.is_lost:
            return None
        if not may_interrupt(view, unit):
            self._go_ahead(game)
            return None
        if isinstance(order, Move):
            met = in_the_way(view, unit, next(iter(paths_of(view, order).items())))
            if not met:
                return None
            target, verb = view.units[met[0][1]], "tank shock"
        else:
            target, verb = view.units[order.target], "shoot at" if isinstance(order, Shoot) else "assault"
        return AskChoice(
            side=unit.side.other,
            title=f"{unit.name}: one of yours?",
            text=f"It is about to {verb} {target.name}. If it is a traitor, revealing it stops the attack.",
            unit=unit.id,
            target=target.id,
            topic=Topic.REVEAL,
            choices=(Choice("allow", "Let it attack"), Choice("reveal", "Reveal a traitor")),
        )

    def chosen(self, game: Draft, option: str) -> None:
        view, unit = game.view, game.unit(self.order.unit)
        traitors = [member for member in (unit, *view.party(unit)) if member.id in game.state.hidden]
        if option == "reveal" and traitors:
            change_sides(game, view.with_transport(traitors[0]), unit.side.other)
        else:
            game.log("attack_allowed", f"The attack by {unit.name} goes ahead", unit.id)
            self._go_ahead(game)

    def _go_ahead(self, game: Draft) -> None:
        match self.order:
            case Shoot():
                game.then(Shooting(self.order))
            case Assault(unit, target):
                view = game.view
                game.then(Charging(view.party(view.units[unit])[0].id, view.party(view.units[target])[0].id))
            case Move():
                game.then(Travel(self.order))


class Declaration(Task, frozen=True, tag="Declaration"):
    """Comes before every player turn, and waits only before the keeper's first."""

    side: Side

    def begin(self, game: Draft) -> Question | None:
        if game.view.secret_keeper is not self.side or game.view.scenario.battle.turncoats is None:
            return None
        return AskChoice(
            side=self.side,
            title="Declare your traitors",
            text="Your first turn is beginning. All that are still hidden now join you, and act in it.",
            topic=Topic.DECLARE,
            choices=(Choice("declare", "Declare them"),),
        )

    def chosen(self, game: Draft, option: str) -> None:
        change_sides(
            game, [unit for unit in game.view.units.values() if unit.id in game.state.hidden], self.side
        )
        game.emit(SecretEnded())
        text = "Every traitor is now declared" if game.view.traitors else "There are no traitors"
        game.log("secret_ended", text, side=self.side)


def change_sides(game: Draft, units: Sequence[Unit], side: Side) -> None:
    for unit in units:
        changes.part(game, unit.id)
        changes.disengage(game, unit.id)
        game.emit(ChangedSides(unit.id, side))
        game.log("reveal", does(unit, "turn traitor"), unit.id, detail=f"now on the {side}'s side")
    for unit in units:
        if unit.foes:
            _move_clear(game, game.unit(unit.id), [game.unit(id) for id in unit.foes])
    for id in game.view.units:
        rider = game.unit(id)
        if rider.aboard and game.unit(rider.aboard).side is not rider.side:
            step_out(game, game.view.party(rider)[0])


def _move_clear(game: Draft, unit: Unit, new_friends: Sequence[Unit]) -> None:
    view = game.view
    index, wary = index_of(view), wary_way(view, unit)
    way = Way(wary.passing, ids([*new_friends, *view.units_of(unit.side.other)]), wary.margin)
    if places := nearest_places(
        unit.footprints, lambda spot: not index.obstruction(spot, way), coherency_of(view, unit)
    ):
        changes.put_down(game, [unit], places)
