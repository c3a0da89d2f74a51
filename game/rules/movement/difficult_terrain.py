"""Difficult terrain: who meets it on a move, and what it does to them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.rules.dice.chances import dice_name
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches
from game.rules.movement.legality import flies, standing_at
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
    """Gives how far each model goes before difficult terrain has this `effect` on it.

    Models that it does not so affect are left out. Fliers meet it only by landing in it.
    """
    found = {}
    for key, path in paths.items():
        unit, distance = view.units[key[0]], path_length(path)
        if view.rules.types[unit.type].terrain != effect or distance <= TOUCH:
            continue
        if flies(view, unit) and not on_the_ground:
            if any(
                piece.difficult for piece in index_of(view).pieces_under(standing_at(view, key, path[-1]))
            ):
                found[key] = distance
        elif (reached := until_difficult(view, standing_at(view, key, path[0]), path)) is not None:
            found[key] = reached
    return found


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
            text=f"One die for each model of {unit.name} that went into it. A {mishap} kills.",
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
