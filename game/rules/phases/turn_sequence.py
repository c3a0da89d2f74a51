"""The turn sequence, from the first player turn to the end of the game."""

from game.rules.assault.close_combat import Fight
from game.rules.assault.combat_result import next_combat
from game.rules.assault.pile_in import is_in_contact, pile_in
from game.rules.attacks.charts import needed
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.missions.deep_strike import DeepStriking
from game.rules.missions.exits import LeaveTable
from game.rules.missions.given_rules import settle_given_rules
from game.rules.missions.reserves import ReserveRolls, call_walkers_on, reserves_to_roll
from game.rules.missions.returning import return_units, will_return
from game.rules.missions.scoring import outcome, score, victory_met
from game.rules.missions.traitors import DeclareTraitors
from game.rules.model.actions import (
    Action,
    Assault,
    Board,
    DeepStrike,
    Disembark,
    Done,
    Move,
    PopSmoke,
    Run,
    Shoot,
    TakeBack,
    UseRule,
)
from game.rules.model.events import Ended, PhaseBegan
from game.rules.model.questions import AskPhase, AskRoll, Phase, Question
from game.rules.model.sides import Side
from game.rules.model.units import FRESH_DAMAGE, Mark, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.morale.morale_tests import ShootingLosses, compulsory_tests
from game.rules.movement.apply import take_back
from game.rules.movement.fleet import FleetRun
from game.rules.movement.joining_characters import join_squads
from game.rules.movement.transports import board, disembark
from game.rules.phases.declare_attack import DeclaredAttack
from game.rules.phases.move_order import MoveOrder
from game.rules.phases.orders import may_still_move, yet_to_act
from game.rules.special_rules.ordered_rules import rules_wait_on_phase, use_rule

_PROMPTS = {
    Phase.MOVEMENT: (
        "Move your units",
        "Drag each unit where you want it. You can drag it again until the phase ends.",
    ),
    Phase.SHOOTING: ("Shoot", "Click one of your units, then the enemy that it fires at."),
    Phase.ASSAULT: (
        "Assault",
        "Click one of your units, then the enemy that it charges. The fighting follows.",
    ),
}


def player_turn(turn: int, side: Side) -> tuple[Task, ...]:
    """Returns the tasks that start one side's turn."""
    return DeclareTraitors(side), PlayerTurn(turn, side)


class PlayerTurn(Task, frozen=True, tag="PlayerTurn"):
    """Begins one side's turn, and queues its reserve rolls, compulsory tests and phases."""

    turn: int
    side: Side

    def begin(self, game: Transaction) -> Question | None:
        if _ends_early(game):
            return None
        game.emit(PhaseBegan(self.turn, self.side, Phase.MOVEMENT))
        game.log("turn", f"Turn {self.turn}: the {self.side}", side=self.side)
        return_units(game, self.side)
        settle_given_rules(game)
        call_walkers_on(game, self.side)
        view = game.view
        game.then(
            *game.reactions(Moment("start turn")),
            ReserveRolls(self.side, reserves_to_roll(view, self.side)),
            *compulsory_tests(view, view.on_table(self.side)),
            *_with_rules(game, Phase.MOVEMENT, Orders(Phase.MOVEMENT)),
            ShootingPhase(),
            AssaultPhase(),
            *game.reactions(Moment("end turn")),
            EndTurn(),
        )
        return None


def _active(view: View) -> Side:
    assert view.active
    return view.active


def _with_rules(game: Transaction, phase: Phase, *tasks: Task) -> list[Task]:
    """Puts a phase's tasks between the special rules that act at its start and those that act at its end."""
    return [*game.reactions(Moment(f"start {phase}")), *tasks, *game.reactions(Moment(f"end {phase}"))]


class ShootingPhase(Task, frozen=True, tag="ShootingPhase"):
    """Closes the Movement phase, and queues the shooting and the Morale tests that follow it."""

    def begin(self, game: Transaction) -> Question | None:
        side = _active(game.view)
        for unit in game.view.units_of(side):
            if unit.place is not Whereabouts.RESERVE:
                game.unmark(unit.id, Mark.DUE)
            if unit.aboard and game.unit(unit.aboard).speed:
                game.mark(unit.id, Mark.MOVED)
            if unit.speed and not unit.can_fight:
                unit_operations.disengage(game, unit.id)
        join_squads(game, side)
        game.emit(PhaseBegan(game.view.turn, side, Phase.SHOOTING))
        losses = ShootingLosses({id: len(unit.living) for id, unit in game.view.units.items()})
        game.then(*_with_rules(game, Phase.SHOOTING, Orders(Phase.SHOOTING)), losses)
        return None


class AssaultPhase(Task, frozen=True, tag="AssaultPhase"):
    """Begins the Assault phase, and queues its charges and combats."""

    def begin(self, game: Transaction) -> Question | None:
        game.emit(PhaseBegan(game.view.turn, _active(game.view), Phase.ASSAULT))
        game.then(*_with_rules(game, Phase.ASSAULT, Orders(Phase.ASSAULT), Combats()))
        return None


class Orders(Task, frozen=True, tag="Orders"):
    """Takes the player's orders for a phase until Done. A phase with nothing to do is passed over."""

    phase: Phase

    def begin(self, game: Transaction) -> Question | None:
        if _ends_early(game):
            return None
        if self.phase is not Phase.MOVEMENT:
            # A move that would end a rule can still be taken back.
            settle_given_rules(game)
        view, side = game.view, _active(game.view)
        units = yet_to_act(view, side, self.phase)
        may_move = self.phase is Phase.MOVEMENT and not units and may_still_move(view, side)
        if not (units or may_move or rules_wait_on_phase(view, side)):
            return None
        title, text = _PROMPTS[self.phase]
        return AskPhase(side=side, title=title, text=text, phase=self.phase, units=units)

    def answer(self, game: Transaction, action: Action) -> None:
        if isinstance(action, Done):
            return
        game.then(self)
        match action:
            case Shoot() | Assault() | Move(tank_shock=True):
                game.then(DeclaredAttack(action))
            case Move(unit, leaves=True):
                game.then(MoveOrder(action), LeaveTable(unit))
            case DeepStrike(unit, point):
                game.then(DeepStriking(unit, point))
            case Move():
                game.then(MoveOrder(action))
            case TakeBack(unit):
                take_back(game, game.unit(unit))
            case Board(unit, transport):
                board(game, game.unit(unit), game.unit(transport))
            case Disembark():
                disembark(game, action)
            case Run(unit):
                game.mark_party(unit, Mark.SHOT)
                game.then(FleetRun(unit))
            case UseRule():
                use_rule(game, action)
            case PopSmoke(unit):
                game.mark(unit, Mark.SHOT, Mark.IN_SMOKE, Mark.SMOKE_SPENT)
                game.log("smoke", does(game.unit(unit), "hide in smoke"), unit)


class Combats(Task, frozen=True, tag="Combats"):
    """Fights each combat in turn, whoever's it is."""

    def begin(self, game: Transaction) -> Question | None:
        if not (units := next_combat(game.view)):
            return None
        # Shooting or an override may have taken every model that was in contact.
        for id in units:
            if not is_in_contact(game.view, game.unit(id)):
                pile_in(game, game.unit(id))
        if any(is_in_contact(game.view, game.unit(id)) for id in units):
            for id in units:
                game.mark(id, Mark.FOUGHT)
            game.then(Fight(units), self)
        else:
            for id in units:
                unit_operations.disengage(game, id)
            game.log(
                "combat_result", does(game.unit(units[0]), "be out of reach, and the combat ends"), units[0]
            )
            game.then(self)
        return None


class EndTurn(Task, frozen=True, tag="EndTurn"):
    """Lifts expired pinning and crew damage, and then starts the next turn or ends the game."""

    def begin(self, game: Transaction) -> Question | None:
        view, side = game.view, _active(game.view)
        for unit in view.units_of(side):
            if Mark.JUST_PINNED not in unit.marks:
                game.unmark(unit.id, Mark.PINNED)
            for status, fresh in FRESH_DAMAGE.items():
                for model in () if fresh in unit.marks else unit.living:
                    unit_operations.set_damage(game, unit.id, model.number, status, on=False)
        if _ends_early(game):
            return None
        if side is view.first:
            game.then(*player_turn(view.turn, side.other))
        elif view.turn < view.scenario.battle.turns:
            game.then(*player_turn(view.turn + 1, side.other))
        elif view.turn < view.scenario.battle.turns + len(view.scenario.battle.extra_turns):
            game.then(ExtraTurnRoll())
        else:
            _end(game, "The last turn is over")
        return None


class ExtraTurnRoll(Task, frozen=True, tag="ExtraTurnRoll"):
    """Rolls for whether a game of random length has another turn."""

    @staticmethod
    def _needs(view: View) -> int:
        return view.scenario.battle.extra_turns[view.turn - view.scenario.battle.turns]

    def begin(self, game: Transaction) -> Question | None:
        view = game.view
        text = f"There is a turn {view.turn + 1} on {needed(self._needs(view))}. Otherwise the game is over."
        return AskRoll("extra_turn", 1, side=_active(view), title="Does the battle go on?", text=text)

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, needs = game.view, self._needs(game.view)
        goes_on = faces[0] >= needs
        text = "The battle goes on" if goes_on else "The battle is over"
        game.log("extra_turn", text, dice=faces, needs=needs, detail=f"needs {needed(needs)}")
        if goes_on:
            game.then(*player_turn(view.turn + 1, _active(view).other))
        else:
            _end(game, "The last turn is over")


def _ends_early(game: Transaction) -> bool:
    view = game.view
    if view.secret_keeper is None:
        if victory_met(view, at_once=True):
            _end(game, "The mission is decided")
            return True
        for side in Side:
            units = view.units_of(side)
            if not any(u.on_table or u.place is Whereabouts.RESERVE or will_return(view, u) for u in units):
                _end(game, f"The {side} has nothing left")
                return True
    return False


def _end(game: Transaction, why: str) -> None:
    game.abandon_agenda()
    game.emit(Ended())
    result, totals = outcome(game.view), score(game.view)
    assert result
    game.log("end", result.why, detail=f"{why}: {', '.join(f'{side} {totals[side]:,}' for side in Side)}")
