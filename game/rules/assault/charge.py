"""Assault moves."""

from msgspec import Struct

from game.rules.assault.advance_and_consolidate import FollowUp
from game.rules.effects.keeping_off import sheltered_by_rule
from game.rules.effects.rolls import ChangedRoll
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.questions import Question
from game.rules.model.units import LastMove, Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, inches
from game.rules.morale.fall_back_and_regroup import CaughtFallingBack
from game.rules.movement.allowance import (
    barred_by_rule,
    held_by_a_stuck_vehicle,
    just_landed,
    reasons_held_still,
    slowest_inches,
)
from game.rules.movement.approach import paths_by_model, run_and_close_in, straight_run
from game.rules.movement.base_contact import ContactPlanner, ground_searched
from game.rules.movement.difficult_terrain import (
    ask_slowed,
    dangerous_terrain_tests,
    slowed_roll,
    slowed_to,
    terrain_entry_distances,
)
from game.rules.movement.paths import longest_path
from game.rules.movement.pursuit import charge_into
from game.rules.positions.distances import direction_to, enemies_touching, footprints_of, gap_to, units_near
from game.rules.positions.recall import recalled, watch, watch_ground
from game.table.shapes import Footprint


class Charge(Struct, frozen=True):
    """A planned assault move: each model's path, and the enemy units that it ends touching."""

    paths: Paths
    touching: tuple[str, ...]


def assault_reach(view: View, unit: Unit) -> float:
    """Gives how far a unit can charge, which is no further than its slowest character."""
    return min(
        slowest_inches(view, member, "assault", view.rules.types[member.type].assault)
        for member in view.party(unit)
    )


def charge(view: View, unit: Unit, target: Unit, reach: float) -> Charge | None:
    """Plans an assault move, or returns None if no model makes contact.

    The unit goes in as one if it can, and model by model if not.
    """
    return _planned(view, view.party(unit)[0], target.joined or target.id, reach)


@recalled
def _planned(view: View, unit: Unit, target_id: str, reach: float) -> Charge | None:
    """The forecast, the gate and the move all ask, and a crowded charge is slow to plan."""
    target = view.units[target_id]
    watch(view, target)
    watch_ground(ground_searched(view, unit, reach))
    if gap_to(view, unit, target) > reach + view.rules.movement.contact_slack:
        return None
    run = straight_run(view, unit, direction_to(view, unit, target), reach, target)
    if target.id in run.touching:
        paths = run_and_close_in(view, unit, run, reach, surround=True)
        if needs_terrain_test(view, paths):
            # Surrounding the enemy is not worth a test for difficult terrain.
            paths = run_and_close_in(view, unit, run, reach)
        return _if_contact(view, unit, target, paths)
    ours, theirs = footprints_of(view, unit), footprints_of(view, target)
    crowd = ContactPlanner(view, unit, reach, bends=True, or_stays=True)
    for plan in (crowd.close_in, crowd.rush):
        paths = paths_by_model(view, unit, (way.stops for way in plan(ours, theirs)))
        if found := _if_contact(view, unit, target, paths):
            return found
    return None


def needs_terrain_test(view: View, paths: Paths) -> bool:
    """Tells whether a charge along these paths calls for a test for difficult terrain."""
    return any(
        terrain_entry_distances(view, paths, effect, on_the_ground=True) for effect in ("slows", "dangerous")
    )


def _untested(view: View, paths: Paths, is_slowed: bool) -> set[tuple[str, int]]:
    """Returns the models that a charge along these paths has not tested for difficult terrain."""
    at_risk = terrain_entry_distances(view, paths, "dangerous", on_the_ground=True)
    return {
        key
        for key in paths
        if not (is_slowed if view.rules.types[view.units[key[0]].type].terrain == "slows" else key in at_risk)
    }


def _if_contact(view: View, unit: Unit, target: Unit, paths: Paths) -> Charge | None:
    ends = [Footprint.of(f.footprint.base, paths[f.unit, f.number][-1]) for f in view.party_figures(unit)]
    touching = enemies_touching(view, unit, ends)
    return Charge(paths, touching) if target.id in touching else None


def cannot_assault(view: View, unit: Unit) -> list[str]:
    """Lists the reasons why a unit may not assault anything."""
    if not unit.on_table:
        return [f"{unit.name} is not on the table"]
    if not unit.can_fight:
        return [f"{unit.name} is a vehicle, and cannot assault"]
    party = view.party(unit)
    faults = reasons_held_still(party[0], view) + barred_by_rule(view, party[0], "cannot assault")
    faults += just_landed(view, unit) + held_by_a_stuck_vehicle(party[0])
    if any(Mark.FIRED_STEADY in member.marks for member in party):
        faults.append(f"{unit.name} fired heavy weapons or two shots this turn")
    if Mark.ASSAULTED in party[0].marks:
        faults.append(f"{unit.name} has already assaulted this turn")
    return faults


def assault_faults(view: View, unit: Unit, target: Unit) -> list[str]:
    """Lists the reasons why a unit may not assault this target."""
    faults = cannot_assault(view, unit) + sheltered_by_rule(view, target)
    if target.side is unit.side or not target.on_table:
        return [*faults, f"{target.name} is not an enemy on the table"]
    if not unit.on_table or not unit.can_fight:
        return faults
    reach, apart = assault_reach(view, unit), gap_to(view, unit, target)
    if apart > reach + view.rules.movement.contact_slack:
        faults.append(f"{target.name} is {apart:.1f}″ away; an assault reaches {inches(reach)}")
    elif not faults and charge(view, unit, target, reach) is None:
        faults.append(f"No model has a clear way to {target.name}")
    return faults


def assault_targets(view: View, unit: Unit) -> list[Unit]:
    """Lists the enemies near enough to assault, nearest first. The way to them may yet be blocked."""
    if cannot_assault(view, unit):
        return []
    reach = assault_reach(view, unit) + view.rules.movement.contact_slack
    near = {enemy.joined or enemy.id for enemy in units_near(view, unit, unit.side.other, reach)}
    gaps = ((gap_to(view, unit, view.units[id]), id) for id in near)
    return [view.units[id] for apart, id in sorted(gaps) if apart <= reach]


class Charging(Task, frozen=True, tag="Charging"):
    """Makes an assault move, after a roll if difficult terrain slows it."""

    unit: str
    target: str

    def _charge(self, view: View, reach: float) -> Charge | None:
        unit, target = view.units[self.unit], view.units[self.target]
        return charge(view, unit, target, reach) if unit.on_table and target.on_table else None

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if (planned := self._charge(view, assault_reach(view, unit))) is None:
            return None
        if terrain_entry_distances(view, planned.paths, "slows", on_the_ground=True):
            return ask_slowed(view, unit)
        self._go(game, planned, assault_reach(view, unit), is_slowed=False)
        return None

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll | None:
        return slowed_roll(view, view.units[self.unit])

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        reach = slowed_to(game, unit, faces, assault_reach(game.view, unit))
        if planned := self._charge(game.view, reach):
            self._go(game, planned, reach, is_slowed=True)
        else:
            game.mark_party(unit.id, Mark.ASSAULTED)
            game.log(
                "assault",
                f"{does(unit, 'fail')} to reach {game.unit(self.target).name}",
                unit.id,
                target=self.target,
            )

    def _go(self, game: Transaction, planned: Charge, reach: float, is_slowed: bool) -> None:
        view, unit, distance = game.view, game.unit(self.unit), longest_path(planned.paths)
        unit_operations.move_models(game, planned.paths, LastMove("assault", distance))
        game.mark_party(unit.id, Mark.ASSAULTED)
        charge_into(game, unit, planned.touching)
        untested = _untested(view, planned.paths, is_slowed)
        unit_operations.offer_rearranging(game, planned.paths, "assault", reach, untested)
        text = f"{does(unit, 'assault')} {game.unit(self.target).name}"
        game.log("assault", text, unit.id, target=self.target, moved=distance, stopped_by=self.target)
        running = [CaughtFallingBack(id) for id in planned.touching if view.units[id].falling_back]
        game.then(
            *dangerous_terrain_tests(view, planned.paths, on_the_ground=True),
            *running,
            *([FollowUp(unit.id)] if running else []),
        )
