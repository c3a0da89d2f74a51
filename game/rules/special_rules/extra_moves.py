"""The verb `move`: a further move, in any direction or straight at the enemy."""

from msgspec.structs import replace

from game.armies.special_rules import ExtraMove
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import disengage, move_models
from game.rules.model.events import AllowanceSet
from game.rules.model.questions import Phase, Question
from game.rules.model.units import LastMove, Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does, inches
from game.rules.morale.fall_back_and_regroup import CaughtFallingBack
from game.rules.movement.approach import run_and_close_in, straight_run
from game.rules.movement.free_move import grant_free_move
from game.rules.movement.legality import reasons_held_still
from game.rules.movement.pursuit import charge_into
from game.rules.positions.distances import direction_to, nearest_of


def can_make(view: View, unit: Unit, move: ExtraMove) -> bool:
    """Tells whether a unit is free to make a rule's move.

    One that leaves a combat needs a combat to leave.
    """
    if not unit.on_table or unit.joined or (move.leaves_combat and not unit.engaged):
        return False
    if move.towards_enemy and not view.on_table(unit.side.other):
        return False
    return not reasons_held_still(replace(unit, foes=()) if move.leaves_combat else unit)


def make_extra_move(game: Transaction, unit: Unit, rule: str, move: ExtraMove, distance: int) -> None:
    """Runs the unit at the nearest enemy, or lets its owner move it so far."""
    if not can_make(game.view, unit, move) or distance <= 0:
        return
    if move.leaves_combat:
        for member in game.view.party(unit):
            disengage(game, member.id)
        game.log("rule", f"{capitalised(rule)}: {does(unit, 'break')} off the fight", unit.id)
    view, unit = game.view, game.unit(unit.id)
    enemy = nearest_of(view, unit, view.on_table(unit.side.other))
    if move.towards_enemy and enemy:
        run = straight_run(view, unit, direction_to(view, unit, enemy), distance, enemy)
        paths = run_and_close_in(view, unit, run, distance)
        move_models(game, paths, LastMove("advance", run.distance, distance))
        text = f"{capitalised(rule)}: {does(unit, 'go')} {inches(run.distance)} towards {enemy.name}"
        game.log("advance", text, unit.id, target=enemy.id, moved=run.distance, stopped_by=run.stopped_by)
        game.mark_party(unit.id, Mark.MOVED)
        charge_into(game, unit, run.touching)
        game.then(*(CaughtFallingBack(id, by_advance=True) for id in run.touching))
        _rest(game, unit)
    else:
        game.then(EndExtraMove(unit.id, unit.allowance))
        grant_free_move(game, unit, distance, "move")


def _rest(game: Transaction, unit: Unit, allowance: float | None = None) -> None:
    """A move made before the unit's own in the Movement phase must not count as the start of that one."""
    if game.view.phase is Phase.MOVEMENT:
        for member in game.view.party(unit):
            game.emit(AllowanceSet(member.id, allowance, afresh=True))


class EndExtraMove(Task, frozen=True, tag="EndExtraMove"):
    """Gives a unit back the `allowance` that it had before a rule's move."""

    unit: str
    allowance: float | None = None

    def begin(self, game: Transaction) -> Question | None:
        _rest(game, game.unit(self.unit), self.allowance)
        return None
