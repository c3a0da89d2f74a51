"""Tank shock: a tank drives through enemy infantry."""

from msgspec.structs import replace

from game.rules.assault.death_or_glory import DeathOrGlory
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.questions import Question
from game.rules.model.units import Unit
from game.rules.morale.morale_tests import MoraleTest
from game.rules.movement.allowance import is_mobile
from game.rules.movement.apply import make_move
from game.rules.movement.legality import ending_faults, in_the_way, move_clearance
from game.rules.positions.distances import footprints_of, gap_to
from game.table.pathfinding import path_length, truncate_path
from game.table.shapes import TOUCH, Pose


class TankShock(Task, frozen=True, tag="TankShock"):
    """Drives on to the next unit in the way, or to the end. `shocked` are those that it has met."""

    unit: str
    model: int
    path: tuple[Pose, ...]
    shocked: tuple[str, ...] = ()

    def begin(self, game: Transaction) -> Question | None:
        view, tank, key = game.view, game.unit(self.unit), (self.unit, self.model)
        model = tank.models[self.model]
        if not model.wounds or not is_mobile(model):
            return None
        ahead = [(at, id) for at, id in in_the_way(view, tank, (key, self.path)) if id not in self.shocked]
        distance, victim = ahead[0] if ahead else (path_length(self.path), None)
        paths = {key: truncate_path(self.path, distance)}
        if not ending_faults(view, tank, paths, move_clearance(view, tank, tank_shock=True)):
            make_move(game, tank, paths)
            _make_way(game, game.unit(self.unit))
        if victim:
            why = f"{tank.name} is driving straight at it."
            onward = replace(self, shocked=(*self.shocked, victim))
            game.then(MoraleTest(victim, why, shocked_by=tank.id), StandOrRun(victim, tank.id), onward)
        return None


class StandOrRun(Task, frozen=True, tag="StandOrRun"):
    """Offers death or glory to a unit that held its nerve against a tank shock."""

    unit: str
    tank: str

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        ran = unit.falling_back or (unit.last_move is not None and unit.last_move.kind == "fall_back")
        if unit.on_table and not ran and game.unit(self.tank).on_table:
            game.then(DeathOrGlory(self.unit, self.tank))
        return None


def _make_way(game: Transaction, tank: Unit) -> None:
    """Models that the tank has stopped on or beside step to the nearest legal place."""
    for enemy in game.view.on_table(tank.side.other):
        view = game.view
        if (
            not enemy.joined
            and not enemy.engaged
            and gap_to(view, enemy, tank) < view.rules.movement.enemy_gap - TOUCH
        ):
            unit_operations.stand_near(game, enemy, footprints_of(view, enemy))
