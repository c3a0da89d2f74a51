"""Runs a scenario's steps in order."""

from game.armies.force_charts import divide_into_lots
from game.rules.engine.roll_off import RollingOff
from game.rules.engine.tasks import Task, Transaction
from game.rules.missions.groups import join_group
from game.rules.model import scenario as steps
from game.rules.model.events import SentOffTable, StepBegan
from game.rules.model.questions import Question
from game.rules.model.scenario import Step
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.rules.model.view import View
from game.rules.phases.opening_move import AwaitBattle
from game.rules.setup.choices import ChoosingEdge, PickingInSecret, SettlingFirstTurn, Splitting
from game.rules.setup.deployment import Deploying, DeployingInTurns, LiningUp, waiting
from game.rules.setup.flee_and_pursue import RollingMoves, rout
from game.rules.setup.free_moves import FreeMoveBeforeBattle
from game.rules.setup.markers_and_obstacles import PlacingMarker, PlacingObstacles, put_fixed_markers
from game.rules.setup.picking_groups import PickingGroup
from game.rules.setup.quarters_and_numbers import ChoosingQuarter, RollingNumber, Telling
from game.rules.terms.arrivals import arrival_terms
from game.rules.terms.groups import belongs


class OpenGame(Task, frozen=True, tag="OpenGame"):
    """Logs any illegal army, divides armies into their lots, and starts the set-up."""

    def begin(self, game: Transaction) -> Question | None:
        view = game.view
        for fault in game.state.matchup.faults():
            game.log("illegal_army", "Playing anyway with an illegal army", detail=fault)
        for side, force in view.scenario.forces.items():
            if force.lots:
                squads = [unit for unit in view.units_of(side) if unit.bought_with is None]
                for squad, lot in zip(
                    squads, divide_into_lots(view.armies[side], force, view.points), strict=True
                ):
                    join_group(game, squad, lot)
        game.then(RunStep(0))
        return None


class RunStep(Task, frozen=True, tag="RunStep"):
    """Starts one step of the set-up or, after the last, waits for the battle to begin."""

    number: int

    def begin(self, game: Transaction) -> Question | None:
        game.emit(StepBegan(self.number))
        put_fixed_markers(game)
        view = game.view
        if self.number < len(view.scenario.steps):
            game.then(*_tasks_for(view, view.scenario.steps[self.number]), RunStep(self.number + 1))
        else:
            for unit in view.units.values():
                rout(game, unit)
                if unit.place is Whereabouts.UNDEPLOYED and arrival_terms(view, unit):
                    game.emit(SentOffTable(unit.id, Whereabouts.RESERVE))
            game.then(AwaitBattle())
        return None


def _side(view: View, who: str) -> Side:
    winner = view.roll_off_winner or Side.ATTACKER
    return {"winner": winner, "loser": winner.other}.get(who) or Side(who)


def _sides(view: View, who: str) -> list[Side]:
    return list(Side) if who == "each" else [_side(view, who)]


def _tasks_for_the_ground(view: View, step: Step) -> list[Task]:
    """Returns the tasks of the steps that neither deploy units nor settle who starts."""
    match step:
        case steps.ChooseQuarter():
            return [ChoosingQuarter(step, _side(view, step.side))]
        case steps.PickGroup():
            return [PickingGroup(step, side) for side in _sides(view, step.side)]
        case steps.RollNumber():
            return (
                [RollingNumber(step, side) for side in _sides(view, step.side)]
                if step.side
                else [RollingNumber(step)]
            )
        case steps.PlaceMarker():
            return [PlacingMarker(step, _side(view, step.side))]
        case steps.PlaceObstacles():
            return [PlacingObstacles(step, side) for side in _sides(view, step.side)]
        case steps.FreeMoves():
            units = (unit for side in _sides(view, step.side) for unit in view.on_table(side))
            return [FreeMoveBeforeBattle(step, unit.id) for unit in units if belongs(view, unit, step.group)]
        case steps.Tell():
            return [Telling(step, _side(view, step.side))]
    raise NotImplementedError(step)


def _tasks_for(view: View, step: Step) -> list[Task]:
    match step:
        case steps.Split():
            return [Splitting(step)]
        case steps.PickInSecret():
            return [PickingInSecret(step)]
        case steps.RollOff():
            return [RollingOff("Roll off", step.text)]
        case steps.ChooseEdge():
            return [ChoosingEdge(step, _side(view, step.side))]
        case steps.Deploy(alternate=True):
            return [DeployingInTurns(step, _side(view, step.side))]
        case steps.Deploy():
            side = _side(view, step.side)
            return [Deploying(step, side, waiting(view, side, step.group))]
        case steps.LineUp():
            return [LiningUp(step, waiting(view, step.side, step.group))]
        case steps.RolledMove():
            return [
                RollingMoves(
                    step, tuple(u.id for u in view.units_of(step.side) if belongs(view, u, step.group))
                )
            ]
        case steps.FirstTurn() if step.attacker_on or step.goes_to not in ("roll-off", "winner-first"):
            return [SettlingFirstTurn(step)]
        case steps.FirstTurn():
            prize = "chooses who goes first" if step.goes_to == "roll-off" else "goes first"
            return [
                RollingOff("Roll for the first turn", f"The higher roller {prize}.", first_turn=True),
                SettlingFirstTurn(step),
            ]
    return _tasks_for_the_ground(view, step)
