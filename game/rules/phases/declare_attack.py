"""An attack that has been declared, which the keeper of a secret may interrupt."""

from typing import NamedTuple

from game.rules.assault.nerve_to_assault import NerveToAssault
from game.rules.engine.tasks import Task, Transaction
from game.rules.missions.traitors import change_sides, may_interrupt
from game.rules.model.actions import Assault, Move, Shoot, StandingOrder
from game.rules.model.questions import AskChoice, AskPhase, Choice, Phase, Question, Topic
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.morale.morale_tests import ShootingLosses
from game.rules.movement.legality import in_the_way
from game.rules.movement.paths import paths_of
from game.rules.phases.move_order import MoveOrder
from game.rules.shooting.shoot import Shooting


class _AttackWords(NamedTuple):
    verb: str
    noun: str


_WORDS = {
    Shoot: _AttackWords("shoot at", "shooting at"),
    Assault: _AttackWords("assault", "assault on"),
    Move: _AttackWords("tank shock", "tank shock on"),
}


class DeclaredAttack(Task, frozen=True, tag="Attack"):
    """A declared shot, assault or tank shock, before any dice."""

    order: Shoot | Assault | Move

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.order.unit)
        if unit.is_lost:
            return None
        let_through = all(Mark.LET_THROUGH in member.marks for member in view.party(unit))
        if not may_interrupt(view, unit) or (let_through and view.standing_order is not StandingOrder.STOP):
            self._go_ahead(game)
            return None
        if (target := self._target(view)) is None:
            return None
        if view.standing_order is not StandingOrder.ASK:
            self.chosen(game, "reveal" if view.standing_order is StandingOrder.STOP else "allow")
            return None
        called, verb = view.scenario.traitors_called(), _WORDS[type(self.order)].verb
        return AskChoice(
            side=unit.side.other,
            title=f"{unit.name}: one of yours?",
            text=f"It is about to {verb} {target.name}. "
            f"If it is one of your {called}, reveal it to stop the attack: it joins you at once.",
            unit=unit.id,
            target=target.id,
            topic=Topic.REVEAL,
            choices=(
                Choice("allow", "Let it attack", "This gives nothing away. You are not asked about it again"),
                Choice(
                    "reveal",
                    "Reveal it, if it is mine",
                    "If it is loyal, both players are told, and it attacks",
                ),
            ),
        )

    def _target(self, view: View) -> Unit | None:
        """Returns the unit under attack, or None if an override has cleared a tank shock's path."""
        if not isinstance(self.order, Move):
            return view.units[self.order.target]
        met = in_the_way(view, view.units[self.order.unit], next(iter(paths_of(view, self.order).items())))
        return view.units[met[0][1]] if met else None

    def chosen(self, game: Transaction, option: str) -> None:
        view, unit, target = game.view, game.unit(self.order.unit), self._target(game.view)
        assert target
        traitors = [member for member in (unit, *view.party(unit)) if member.id in game.state.hidden]
        if option == "reveal" and traitors:
            change_sides(game, view.with_transport(traitors[0]), unit.side.other)
            text = f"The {_WORDS[type(self.order)].noun} {target.name} by {unit.name} is stopped"
            game.log("attack_stopped", text, unit.id, target=target.id, side=unit.side.other)
            return
        if option == "reveal":
            # A squad and its transport are picked together, so each vouches for the other.
            for member in view.party(unit):
                for loyal in view.with_transport(member):
                    game.mark(loyal.id, Mark.LOYAL)
            game.log("loyal", does(unit, "be loyal"), unit.id, target=target.id)
        else:
            game.mark_party(unit.id, Mark.LET_THROUGH)
        game.log("attack_allowed", f"The attack by {unit.name} goes ahead", unit.id)
        self._go_ahead(game)

    def _go_ahead(self, game: Transaction) -> None:
        match self.order:
            case Shoot():
                game.then(Shooting(self.order))
            case Assault(unit, target):
                view = game.view
                game.then(
                    NerveToAssault(view.party(view.units[unit])[0].id, view.party(view.units[target])[0].id)
                )
            case Move():
                game.then(MoveOrder(self.order))


def is_between_attacks(view: View) -> bool:
    """Tells whether the game awaits a phase's orders or a combat's blows, so that nothing is half done."""
    asked = view.question
    return isinstance(asked, AskPhase) or (isinstance(asked, AskChoice) and asked.topic is Topic.FIGHT)


def declare_overruled_shot(game: Transaction, order: Shoot) -> None:
    """Puts a shot that the players insist on ahead of the waiting question, which is then asked again."""
    if game.view.phase is not Phase.SHOOTING:
        # No Shooting phase is about to end and count these losses.
        game.then(ShootingLosses({id: len(unit.living) for id, unit in game.view.units.items()}))
    game.then(DeclaredAttack(order))
