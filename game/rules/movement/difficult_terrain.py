"""Difficult terrain: who meets it on a move, and what it does to them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.dice.chances import dice_name
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.conditions import Facts
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.effects.tags import party_rules
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.actions import Damage
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches, listed
from game.rules.movement.allowance import flies, ignores_terrain, is_arriving
from game.rules.movement.paths import longest_path, standing_at
from game.rules.positions.placement import index_of, mover_of
from game.table.pathfinding import path_length
from game.table.polygons import heading
from game.table.shapes import TOUCH, Footprint, Pose
from game.table.terrain import Mover, TerrainMovement

EntryDistances = dict[tuple[str, int], float]
"""How far along its path each model meets difficult terrain, by unit and model number."""


def until_difficult(
    view: View, footprint: Footprint, path: Sequence[Pose], mover: Mover = Mover.INFANTRY
) -> float | None:
    """Gives how far a base goes along a path before it meets difficult terrain, or None if it never does."""
    index, gone = index_of(view), 0.0
    for start, end in pairwise(path):
        leg, at = math.dist(start.point, end.point), Footprint(footprint.base, *start.point, end.facing)
        reached = index.until_difficult(at, heading(start.point, end.point), leg, mover)
        if reached is not None:
            return gone + reached
        gone += leg
    return None


def terrain_entry_distances(
    view: View, paths: Paths, effect: str, on_the_ground: bool = False
) -> EntryDistances:
    """Returns the models on whom difficult terrain has this effect, with how far each goes to meet it.

    Fliers meet it only where they land, and skimmers and jetbikes also where they start.
    """
    found = {}
    for key, path in paths.items():
        unit, distance = view.units[key[0]], path_length(path)
        if view.rules.types[unit.type].terrain != effect or distance <= TOUCH:
            continue
        start, model = standing_at(view, key, path[0]), unit.models[key[1]]
        if effect == "slows" and Situation(view, unit, model).givers("always slowed"):
            found[key] = 0.0
        elif _is_untested(view, unit, model, distance):
            continue
        elif on_the_ground or not flies(view, unit):
            if (reached := until_difficult(view, start, path, mover_of(unit))) is not None:
                found[key] = reached
        elif _tests_on_leaving(view, unit) and _is_in_difficult(view, unit, start):
            found[key] = 0.0
        elif _is_in_difficult(view, unit, standing_at(view, key, path[-1])):
            found[key] = distance
    return found


def _is_untested(view: View, unit: Unit, model: Model, moved: float) -> bool:
    return ignores_terrain(view, unit) or (
        "terrain" in view.sources and mishap_roll(view, unit, moved, model).certain == "pass"
    )


def _tests_on_leaving(view: View, unit: Unit) -> bool:
    skims = unit.type is UnitType.JETBIKE or Situation(view, unit).has(Rule.SKIMMER)
    return skims and view.rules.movement.skimmers_test_leaving and not is_arriving(unit)


def _is_in_difficult(view: View, unit: Unit, footprint: Footprint) -> bool:
    under = index_of(view).hindrances_under(footprint)
    return any(piece.traits.movement_for(mover_of(unit)) is TerrainMovement.DIFFICULT for piece in under)


def mishap_damage(view: View, vehicle: Unit) -> Damage:
    """Returns what a failed test for difficult terrain does to a vehicle."""
    skims = Situation(view, vehicle).has(Rule.SKIMMER)
    return view.rules.movement.skimmer_mishap if skims else Damage.IMMOBILISED


def mishap_roll(view: View, unit: Unit, moved: float | None, model: Model | None = None) -> ChangedRoll:
    """Describes one die of a test against dying or bogging down, on a move of this length."""
    roller = Situation(view, unit, model, facts=Facts(moved=moved))
    return changed_roll(roller, DiceTest(view.rules.movement.mishap + 1), "terrain")


def mishap_text(roll: ChangedRoll) -> str:
    """Words the faces that fail a test against mishap, with the rules that changed it."""
    highest = (roll.test.needs or 1) - 1
    return f"{highest}{' or less' * (highest > 1)}{roll.note}"


def slowed_roll(view: View, unit: Unit) -> ChangedRoll:
    """Describes the roll for how far a unit gets through difficult terrain."""
    usual = DiceTest(spare=view.rules.movement.slowed_dice - 1)
    return changed_roll(
        Situation(view, unit), usual, "terrain", rules=party_rules(view, unit, "always slowed")
    )


def ask_slowed(view: View, unit: Unit) -> AskRoll:
    """Builds the question for the roll that limits a move through difficult terrain."""
    roll = slowed_roll(view, unit)
    die, bonus = "lowest" if roll.test.keep == "worst" else "highest", roll.test.bonus
    dice = f"{dice_name(roll.test.size)}{f', {bonus:+}″' if bonus else ''}{roll.note}"
    return AskRoll(
        side=unit.side,
        title="Difficult terrain",
        text=f"{unit.name} may move as far as the {die} die of {dice}.",
        unit=unit.id,
        purpose="terrain",
        dice=roll.test.size,
        follows=True,
    )


def slowed_to(game: Transaction, unit: Unit, faces: tuple[int, ...], usual: float) -> float:
    """Logs a roll for difficult terrain, and returns how far the unit may move."""
    roll = slowed_roll(game.view, unit)
    most = min(usual, float(max(0, roll.test.total(faces))))
    text = f"{unit.name} may move {inches(most)} through difficult terrain"
    game.log("terrain", text, unit.id, dice=faces, detail=listed(roll.rules))
    return most


def dangerous_terrain_tests(view: View, paths: Paths, on_the_ground: bool = False) -> list[Task]:
    """Returns the tests owed for these paths, to be taken once the models have moved.

    The models of a unit roll together, unless their rules differ.
    """
    at_risk: dict[tuple[str, ChangedRoll], list[int]] = {}
    moved = longest_path(paths)
    for id, number in terrain_entry_distances(view, paths, "dangerous", on_the_ground):
        roll = mishap_roll(view, view.units[id], moved, view.units[id].models[number])
        at_risk.setdefault((id, roll._replace(again=None)), []).append(number)
    return [DangerousTerrainTest(id, tuple(numbers), moved) for (id, _), numbers in at_risk.items()]


class DangerousTerrainTest(Task, frozen=True, tag="DangerousGround"):
    """Rolls a die for each model that entered terrain that is dangerous to it, and kills those that fail."""

    unit: str
    models: tuple[int, ...]
    moved: float | None = None

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll:
        own = view.units[self.unit]
        model = max((own.models[number] for number in self.models), key=lambda model: model.wounds)
        return mishap_roll(view, own, self.moved, model)

    def _at_risk(self, game: Transaction) -> list[int]:
        return [number for number in self.models if game.unit(self.unit).models[number].wounds]

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if not (at_risk := self._at_risk(game)):
            return None
        roll = self.changed_roll(game.view, None)
        dice = "One die" if roll.test.size == 1 else f"{roll.test.size} dice"
        return AskRoll(
            side=unit.side,
            title="Difficult terrain",
            text=f"{dice} for each model of {unit.name} that went into or out of it. "
            f"A {mishap_text(roll)} kills.",
            unit=unit.id,
            purpose="terrain",
            dice=len(at_risk) * roll.test.size,
            follows=True,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit, roll = game.unit(self.unit), self.changed_roll(game.view, None)
        tries = zip(self._at_risk(game), roll.test.tries(faces), strict=True)
        killed = [number for number, dice in tries if not roll.test.passes(dice)]
        text = f"lose {counted(len(killed), 'model')} to" if killed else "get safely through"
        game.log(
            "terrain", f"{does(unit, text)} difficult terrain", unit.id, dice=faces, detail=listed(roll.rules)
        )
        if killed:
            unit_operations.set_wounds(game, unit.id, dict.fromkeys(killed, 0))
