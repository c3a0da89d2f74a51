"""The verb `move`: a further move, in any direction or straight at the enemy."""

from msgspec.structs import replace

from game.armies.special_rules import ExtraMove
from game.rules.assault.advance_and_consolidate import FollowUp
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import disengage, engage, move_models
from game.rules.model.events import AllowanceSet, SpeedSet
from game.rules.model.questions import Phase, Question
from game.rules.model.units import LastMove, Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does, inches
from game.rules.morale.fall_back_and_regroup import CaughtFallingBack
from game.rules.movement.allowance import held_by_a_stuck_vehicle, reasons_held_still
from game.rules.movement.approach import run_and_close_in, straight_run
from game.rules.movement.free_move import grant_free_move
from game.rules.movement.pursuit import charge_into
from game.rules.positions.distances import direction_to, enemies_touching, footprints_of, nearest_of


def can_make(view: View, unit: Unit, move: ExtraMove) -> bool:
    """Tells whether a unit is free to make a rule's move.

    One that leaves a combat needs a combat to leave.
    """
    if not unit.on_table or unit.joined or (move.leaves_combat and not unit.engaged):
        return False
    if move.towards_enemy and (held_by_a_stuck_vehicle(unit) or not view.on_table(unit.side.other)):
        return False
    return not reasons_held_still(replace(unit, foes=()) if move.leaves_combat else unit, view)


def make_extra_move(game: Transaction, unit: Unit, rule: str, move: ExtraMove, distance: int) -> None:
    """Runs the unit at the nearest enemy, or lets its owner move it so far."""
    if not can_make(game.view, unit, move) or distance <= 0:
        return
    end = EndExtraMove(unit.id, unit.allowance, unit.foes if move.leaves_combat else (), _speed_so_far(unit))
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
        if view.phase is Phase.MOVEMENT:
            game.emit(SpeedSet(unit.id, run.distance))
        game.then(end, *(CaughtFallingBack(id, by_advance=True) for id in run.touching))
    else:
        game.then(end)
        grant_free_move(game, unit, distance, "move", rule)


def _speed_so_far(unit: Unit) -> float | None:
    return unit.speed if unit.last_move else None


class EndExtraMove(Task, frozen=True, tag="EndExtraMove"):
    """Settles what a rule's move leaves behind: the unit's own move, and any combat that it broke off."""

    unit: str
    allowance: float | None = None
    """The unit had this allowance before the rule's move."""
    foes: tuple[str, ...] = ()
    """The unit broke off from these."""
    speed: float | None = None
    """The unit had already made its own move, at this speed."""

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        # In the Movement phase, a rule's move neither starts the unit's own nor lets it be made twice.
        for member in view.party(unit) if view.phase is Phase.MOVEMENT else ():
            game.emit(AllowanceSet(member.id, self.allowance, afresh=True))
            if self.speed is not None:
                game.emit(SpeedSet(member.id, self.speed))
                game.mark(member.id, Mark.MOVED, Mark.COMMITTED)
        if not (self.foes and unit.on_table):
            return None
        touched = enemies_touching(view, unit, footprints_of(view, unit))
        for foe in touched:
            engage(game, unit.id, foe)
        if touched:
            game.log("rule", f"{does(unit, 'be')} still in contact, and the fight goes on", unit.id)
        game.then(*(FollowUp(foe, may_advance=False) for foe in self.foes))
        return None
