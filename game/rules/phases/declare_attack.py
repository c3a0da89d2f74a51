"""An attack that has been declared, which the keeper of a secret may interrupt."""

from game.rules.assault.charge import Charging
from game.rules.engine.tasks import Task, Transaction
from game.rules.missions.traitors import change_sides, may_interrupt
from game.rules.model.actions import Assault, Move, Shoot
from game.rules.model.questions import AskChoice, Choice, Question, Topic
from game.rules.movement.legality import in_the_way, paths_of
from game.rules.phases.move_order import MoveOrder
from game.rules.shooting.shoot import Shooting


class DeclaredAttack(Task, frozen=True, tag="Attack"):
    """A declared shot, assault or tank shock, before any dice."""

    order: Shoot | Assault | Move

    def begin(self, game: Transaction) -> Question | None:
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

    def chosen(self, game: Transaction, option: str) -> None:
        view, unit = game.view, game.unit(self.order.unit)
        traitors = [member for member in (unit, *view.party(unit)) if member.id in game.state.hidden]
        if option == "reveal" and traitors:
            change_sides(game, view.with_transport(traitors[0]), unit.side.other)
        else:
            game.log("attack_allowed", f"The attack by {unit.name} goes ahead", unit.id)
            self._go_ahead(game)

    def _go_ahead(self, game: Transaction) -> None:
        match self.order:
            case Shoot():
                game.then(Shooting(self.order))
            case Assault(unit, target):
                view = game.view
                game.then(Charging(view.party(view.units[unit])[0].id, view.party(view.units[target])[0].id))
            case Move():
                game.then(MoveOrder(self.order))
