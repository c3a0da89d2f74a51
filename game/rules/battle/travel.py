"""A move in the Movement phase, with its rolls for terrain and tank shock."""

from msgspec.structs import replace

from game.rules import changes
from game.rules.actions import Damage, Move
from game.rules.battle.going import ask_slowed, brinks, dangers, slowed_to
from game.rules.battle.morale import MoraleTest
from game.rules.battle.movement import (
    allowance,
    cannot_move,
    ending_faults,
    in_the_way,
    is_arriving,
    is_mobile,
    longest,
    move_faults,
    moving_models,
    paths_of,
    paths_so_far,
    standing_at,
    way_of,
)
from game.rules.battle.moves import make_move
from game.rules.changes import Paths
from game.rules.closing import footprints_of, gap_to
from game.rules.combat.damage import VehicleDamage
from game.rules.combat.glory import DeathOrGlory
from game.rules.events import Allowed
from game.rules.ground import coherency_fault, is_coherent
from game.rules.questions import AskRoll, Question
from game.rules.tasks import Draft, Task
from game.rules.units import Mark, Unit
from game.rules.view import View
from game.rules.words import does
from game.table.routes import cut_short, length_of
from game.table.shapes import TOUCH, Pose

_TRIES = 12


def _as_far_as(view: View, move: Move, paths: Paths, limits: dict[tuple[str, int], float]) -> Paths:
    """The paths cut to these lengths, or shorter still where the models could not stop. Empty if nowhere."""
    unit = view.units[move.unit]
    way = way_of(view, unit, move.tank_shock)
    for tries_left in range(_TRIES, 0, -1):
        share = tries_left / _TRIES
        cut = {key: cut_short(path, share * limits.get(key, length_of(path))) for key, path in paths.items()}
        if not ending_faults(view, unit, cut, way):
            return cut
    return {}


def travel_faults(view: View, move: Move) -> list[str]:
    """For a move in the Movement phase. One that dice will make final may not leave the unit half moved."""
    unit = view.units[move.unit]
    if (faults := cannot_move(unit) or move_faults(view, move)) or len(move.paths) == len(
        moving_models(view, unit)
    ):
        return faults
    paths = paths_of(view, move)
    if not (brinks(view, paths, "dangerous") or brinks(view, paths, "bogs")):
        return []
    everyone = {**paths_so_far(view, unit), **paths}
    if len(everyone) < len(moving_models(view, unit)):
        return [f"The roll for difficult terrain makes this move final: move the rest of {unit.name} first"]
    ends = [standing_at(view, key, path[-1]) for key, path in everyone.items()]
    return [] if is_coherent(view, unit, ends) else [coherency_fault(view, unit)]


class Travel(Task, frozen=True, tag="Travel"):
    """A move in the Movement phase."""

    move: Move

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.move.unit)
        if game.overridden and self._spoilt(view):
            return None
        paths = paths_of(view, self.move)
        if Mark.TESTED_TERRAIN not in unit.marks and brinks(view, paths, "slows"):
            return ask_slowed(view, unit)
        if bogged := brinks(view, paths, "bogs"):
            return AskRoll(
                side=unit.side,
                title="Difficult terrain",
                text=f"A {view.rules.movement.mishap} immobilises {unit.name}.",
                unit=unit.id,
                purpose="terrain",
                dice=sum(self._dice(view, paths[key]) for key in bogged),
                follows=True,
            )
        self._go(game, paths)
        return None

    def _spoilt(self, view: View) -> bool:
        """An override while the dice were awaited may have ruled the move out."""
        unit = view.units[self.move.unit]
        return not (unit.on_table or is_arriving(unit)) or bool(move_faults(view, self.move))

    def _dice(self, view: View, path: tuple[Pose, ...]) -> int:
        return 1 if length_of(path) <= view.rules.movement.careful_speed + TOUCH else 2

    def rolled(self, game: Draft, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.move.unit)
        paths = paths_of(view, self.move)
        if bogged := brinks(view, paths, "bogs"):
            dice, mishap = iter(faces), view.rules.movement.mishap
            lowest = {key: min(next(dice) for _ in range(self._dice(view, paths[key]))) for key in bogged}
            stuck = {key: brink for key, brink in bogged.items() if lowest[key] <= mishap}
            text = "bog down in" if stuck else "get safely through"
            game.log("terrain", f"{does(unit, text)} difficult terrain", unit.id, dice=faces)
            game.then(*(VehicleDamage(id, number, Damage.IMMOBILISED) for id, number in stuck))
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
            game.emit(Allowed(id, most))
        # The roll also holds back the models that were moved before it, one at a time.
        paths = {**paths_so_far(view, unit), **paths}
        share = min(1.0, most / longest(paths))
        self._go(
            game, _as_far_as(view, self.move, paths, {k: length_of(p) * share for k, p in paths.items()})
        )

    def _go(self, game: Draft, paths: Paths) -> None:
        view, unit = game.view, game.unit(self.move.unit)
        if self.move.tank_shock and paths:
            ((key, path),) = paths.items()
            # Where the others have moved to may decide a crossfire.
            for mover in (unit, *(other for other in view.on_table(unit.side) if other.last_move)):
                game.mark(mover.id, Mark.COMMITTED)
            game.log("tank_shock", does(unit, "drive at the enemy"), unit.id)
            game.then(TankShock(unit.id, key[1], path))
            return
        if tests := dangers(view, paths):
            game.then(*tests)
            for member, _ in moving_models(view, unit):
                game.mark(member.id, Mark.COMMITTED)
        make_move(game, unit, paths)


class TankShock(Task, frozen=True, tag="TankShock"):
    """Drives on to the next unit in the way, or to the end. `shocked` are those that it has met."""

    unit: str
    model: int
    path: tuple[Pose, ...]
    shocked: tuple[str, ...] = ()

    def begin(self, game: Draft) -> Question | None:
        view, tank, key = game.view, game.unit(self.unit), (self.unit, self.model)
        model = tank.models[self.model]
        if not model.wounds or not is_mobile(model):
            return None
        ahead = [(at, id) for at, id in in_the_way(view, tank, (key, self.path)) if id not in self.shocked]
        distance, victim = ahead[0] if ahead else (length_of(self.path), None)
        paths = {key: cut_short(self.path, distance)}
        if not ending_faults(view, tank, paths, way_of(view, tank, tank_shock=True)):
            make_move(game, tank, paths)
            _make_way(game, game.unit(self.unit))
        if victim:
            why = f"{tank.name} is driving straight at it."
            onward = replace(self, shocked=(*self.shocked, victim))
            game.then(MoraleTest(victim, why, shocked_by=tank.id), StandOrRun(victim, tank.id), onward)
        return None


class StandOrRun(Task, frozen=True, tag="StandOrRun"):
    """After the test: a unit that held its nerve may try to stop the tank."""

    unit: str
    tank: str

    def begin(self, game: Draft) -> Question | None:
        unit = game.unit(self.unit)
        ran = unit.falling_back or (unit.last_move is not None and unit.last_move.kind == "fall_back")
        if unit.on_table and not ran and game.unit(self.tank).on_table:
            game.then(DeathOrGlory(self.unit, self.tank))
        return None


def _make_way(game: Draft, tank: Unit) -> None:
    """Models that the tank has stopped on or beside step to the nearest legal place."""
    for enemy in game.view.on_table(tank.side.other):
        view = game.view
        if (
            not enemy.joined
            and not enemy.engaged
            and gap_to(view, enemy, tank) < view.rules.movement.enemy_gap - TOUCH
        ):
            changes.stand_near(game, enemy, footprints_of(view, enemy))
