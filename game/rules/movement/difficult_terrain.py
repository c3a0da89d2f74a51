"""Difficult terrain: who meets it on a move, and what it does to them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.dice.chances import dice_name
from game.rules.effects.situation import Situation
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.actions import Damage
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches
from game.rules.movement.legality import flies, is_arriving, standing_at
from game.rules.positions.placement import index_of
from game.table.pathfinding import path_length
from game.table.polygons import heading
from game.table.shapes import TOUCH, Footprint, Pose

EntryDistances = dict[tuple[str, int], float]
"""How far along its path each model meets difficult terrain, by unit and model number."""


def until_difficult(view: View, footprint: Footprint, path: Sequence[Pose]) -> float | None:
    """Gives how far a base goes along a path before it meets difficult terrain, or None if it never does."""
    index, gone = index_of(view), 0.0
    for start, end in pairwise(path):
        leg, at = math.dist(start.point, end.point), Footprint(footprint.base, *start.point, end.facing)
        reached = index.until_terrain(at, heading(start.point, end.point), leg, lambda piece: piece.difficult)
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
        start = standing_at(view, key, path[0])
        if on_the_ground or not flies(view, unit):
            if (reached := until_difficult(view, start, path)) is not None:
                found[key] = reached
        elif _tests_on_leaving(view, unit) and _is_in_difficult(view, start):
            found[key] = 0.0
        elif _is_in_difficult(view, standing_at(view, key, path[-1])):
            found[key] = distance
    return found


def _tests_on_leaving(view: View, unit: Unit) -> bool:
    skims = unit.type is UnitType.JETBIKE or Situation(view, unit).has(Rule.SKIMMER)
    return skims and view.rules.movement.skimmers_test_leaving and not is_arriving(unit)


def _is_in_difficult(view: View, footprint: Footprint) -> bool:
    return any(piece.difficult for piece in index_of(view).pieces_under(footprint))


def mishap_damage(view: View, vehicle: Unit) -> Damage:
    """Returns what a failed test for difficult terrain does to a vehicle."""
    skims = Situation(view, vehicle).has(Rule.SKIMMER)
    return view.rules.movement.skimmer_mishap if skims else Damage.IMMOBILISED


def ask_slowed(view: View, unit: Unit) -> AskRoll:
    """Builds the question for the roll that limits a move through difficult terrain."""
    dice = view.rules.movement.slowed_dice
    text = f"{unit.name} may move as far as the highest die of {dice_name(dice)}."
    return AskRoll(
        side=unit.side,
        title="Difficult terrain",
        text=text,
        unit=unit.id,
        purpose="terrain",
        dice=dice,
        follows=True,
    )


def slowed_to(game: Transaction, unit: Unit, faces: tuple[int, ...], usual: float) -> float:
    """Logs a roll for difficult terrain, and returns how far the unit may move."""
    most = min(usual, float(max(faces)))
    game.log("terrain", f"{unit.name} may move {inches(most)} through difficult terrain", unit.id, dice=faces)
    return most


def dangerous_terrain_tests(view: View, paths: Paths, on_the_ground: bool = False) -> list[Task]:
    """Returns the tests owed for these paths, to be taken once the models have moved."""
    at_risk: dict[str, list[int]] = {}
    for id, number in terrain_entry_distances(view, paths, "dangerous", on_the_ground):
        at_risk.setdefault(id, []).append(number)
    return [DangerousTerrainTest(id, tuple(numbers)) for id, numbers in at_risk.items()]


class DangerousTerrainTest(Task, frozen=True, tag="DangerousGround"):
    """Rolls a die for each model that entered terrain that is dangerous to it, and kills those that fail."""

    unit: str
    models: tuple[int, ...]

    def _at_risk(self, game: Transaction) -> list[int]:
        return [number for number in self.models if game.unit(self.unit).models[number].wounds]

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if not (at_risk := self._at_risk(game)):
            return None
        mishap = game.view.rules.movement.mishap
        return AskRoll(
            side=unit.side,
            title="Difficult terrain",
            text=f"One die for each model of {unit.name} that went into or out of it. A {mishap} kills.",
            unit=unit.id,
            purpose="terrain",
            dice=len(at_risk),
            follows=True,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit, mishap = game.unit(self.unit), game.view.rules.movement.mishap
        killed = [number for number, face in zip(self._at_risk(game), faces, strict=True) if face <= mishap]
        text = f"lose {counted(len(killed), 'model')} to" if killed else "get safely through"
        game.log("terrain", f"{does(unit, text)} difficult terrain", unit.id, dice=faces)
        if killed:
            unit_operations.set_wounds(game, unit.id, dict.fromkeys(killed, 0))
