"""A move in the Movement phase, with its rolls for difficult terrain."""

from itertools import islice

from game.rules.attacks.wounds_and_vehicle_damage import VehicleDamage
from game.rules.effects.rolls import ChangedRoll
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.actions import Damage, Move
from game.rules.model.events import AllowanceSet
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import Mark
from game.rules.model.view import View
from game.rules.model.wording import does, listed
from game.rules.movement.allowance import allowance, cannot_move, is_arriving, moving_models
from game.rules.movement.apply import make_move
from game.rules.movement.difficult_terrain import (
    ask_slowed,
    dangerous_terrain_tests,
    mishap_damage,
    mishap_roll,
    mishap_text,
    slowed_roll,
    slowed_to,
    terrain_entry_distances,
)
from game.rules.movement.legality import ending_faults, move_clearance, move_faults
from game.rules.movement.paths import longest_path, paths_of, paths_so_far, standing_at
from game.rules.phases.tank_shock import TankShock
from game.rules.positions.coherency import coherency_fault, is_coherent
from game.table.pathfinding import path_length, truncate_path
from game.table.shapes import TOUCH, Pose

_TRIES = 12


def _as_far_as(view: View, move: Move, paths: Paths, limits: dict[tuple[str, int], float]) -> Paths:
    """The paths cut to these lengths, or shorter still where the models could not stop. Empty if nowhere."""
    unit = view.units[move.unit]
    way = move_clearance(view, unit, move.tank_shock)
    for tries_left in range(_TRIES, 0, -1):
        share = tries_left / _TRIES
        cut = {
            key: truncate_path(path, share * limits.get(key, path_length(path)))
            for key, path in paths.items()
        }
        if not ending_faults(view, unit, cut, way):
            return cut
    return {}


def move_order_faults(view: View, move: Move) -> list[str]:
    """Lists the reasons why a move in the Movement phase is illegal.

    A move that dice will make final may not leave the unit half moved.
    """
    unit = view.units[move.unit]
    if (faults := cannot_move(unit, view) or move_faults(view, move)) or len(move.paths) == len(
        moving_models(view, unit)
    ):
        return faults
    paths = paths_of(view, move)
    if not (
        terrain_entry_distances(view, paths, "dangerous") or terrain_entry_distances(view, paths, "bogs")
    ):
        return []
    everyone = {**paths_so_far(view, unit), **paths}
    if len(everyone) < len(moving_models(view, unit)):
        return [f"The roll for difficult terrain makes this move final: move the rest of {unit.name} first"]
    ends = [standing_at(view, key, path[-1]) for key, path in everyone.items()]
    return [] if is_coherent(view, unit, ends) else [coherency_fault(view, unit)]


class MoveOrder(Task, frozen=True, tag="Travel"):
    """Makes a move in the Movement phase, after any roll for difficult terrain."""

    move: Move

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.move.unit)
        if game.overridden and self._spoilt(view):
            return None
        paths = paths_of(view, self.move)
        if Mark.TESTED_TERRAIN not in unit.marks and terrain_entry_distances(view, paths, "slows"):
            return ask_slowed(view, unit)
        if bogged := terrain_entry_distances(view, paths, "bogs"):
            roll = mishap_roll(view, unit, longest_path(paths))
            return AskRoll(
                side=unit.side,
                title="Difficult terrain",
                text=f"On a {mishap_text(roll)}, {does(unit, f'be {mishap_damage(view, unit)}')}.",
                unit=unit.id,
                purpose="terrain",
                dice=roll.test.size * sum(self._dice(view, paths[key]) for key in bogged),
                follows=True,
            )
        self._go(game, paths)
        return None

    def _spoilt(self, view: View) -> bool:
        """An override while the dice were awaited may have ruled the move out."""
        unit = view.units[self.move.unit]
        return not (unit.on_table or is_arriving(unit)) or bool(move_faults(view, self.move))

    def _dice(self, view: View, path: tuple[Pose, ...]) -> int:
        return 1 if path_length(path) <= view.rules.movement.careful_speed + TOUCH else 2

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll:
        mover, paths = view.units[self.move.unit], paths_of(view, self.move)
        is_bogging = terrain_entry_distances(view, paths, "bogs")
        return mishap_roll(view, mover, longest_path(paths)) if is_bogging else slowed_roll(view, mover)

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.move.unit)
        paths = paths_of(view, self.move)
        if bogged := terrain_entry_distances(view, paths, "bogs"):
            roll = mishap_roll(view, unit, longest_path(paths))
            verdicts = map(roll.test.passes, roll.test.tries(faces))
            each = {key: list(islice(verdicts, self._dice(view, paths[key]))) for key in bogged}
            stuck = {key: brink for key, brink in bogged.items() if not all(each[key])}
            damage = mishap_damage(view, unit)
            failure = "bog down in" if damage is Damage.IMMOBILISED else "crash in"
            text = failure if stuck else "get safely through"
            game.log(
                "terrain",
                f"{does(unit, text)} difficult terrain",
                unit.id,
                dice=faces,
                detail=listed(roll.rules),
            )
            game.then(*(VehicleDamage(id, number, damage) for id, number in stuck))
            if is_arriving(unit):
                # It still comes fully on.
                stuck = {
                    key: max(brink, standing_at(view, key, paths[key][0]).base.length)
                    for key, brink in stuck.items()
                }
            self._go(game, _as_far_as(view, self.move, paths, stuck) or ({} if unit.on_table else paths))
            game.mark(unit.id, Mark.COMMITTED)
            return
        most = slowed_to(game, unit, faces, allowance(view, unit))
        for id in dict.fromkeys(id for id, _ in paths):
            game.mark(id, Mark.TESTED_TERRAIN, Mark.MOVED)
            game.emit(AllowanceSet(id, most))
        # The roll also holds back the models that were moved before it, one at a time.
        paths = {**paths_so_far(view, unit), **paths}
        share = min(1.0, most / longest_path(paths))
        self._go(
            game, _as_far_as(view, self.move, paths, {k: path_length(p) * share for k, p in paths.items()})
        )

    def _go(self, game: Transaction, paths: Paths) -> None:
        view, unit = game.view, game.unit(self.move.unit)
        if self.move.tank_shock and paths:
            ((key, path),) = paths.items()
            # Where the others have moved to may decide a crossfire.
            for mover in (unit, *(other for other in view.on_table(unit.side) if other.last_move)):
                game.mark(mover.id, Mark.COMMITTED)
            game.log("tank_shock", does(unit, "drive at the enemy"), unit.id)
            game.then(TankShock(unit.id, key[1], path))
            return
        if tests := dangerous_terrain_tests(view, paths):
            game.then(*tests)
            for member, _ in moving_models(view, unit):
                game.mark(member.id, Mark.COMMITTED)
        make_move(game, unit, paths)
