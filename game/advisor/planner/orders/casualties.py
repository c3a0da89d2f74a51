"""Which models a unit can best spare."""

import math
from collections.abc import Callable, Sequence

from game.advisor.advice import Advice
from game.advisor.casualties import standing
from game.advisor.combat_role import combat_role_of
from game.advisor.planner.estimates.fights import Onset
from game.advisor.planner.estimates.formation import shares_a_marker
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.judging.charges import charge_value
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.attacks.casualties import whole_models_first
from game.rules.model.actions import RemoveCasualties
from game.rules.model.questions import AskCasualties, Phase
from game.rules.model.units import Model, Unit
from game.rules.positions.coherency import coherency_of
from game.table.formations import coherent_groups
from game.table.shapes import Footprint, gap_between

_JUST_IN_REACH = 2.0

Importance = Callable[[Footprint], float]


def choose_casualties(board: Board, question: AskCasualties) -> Advice:
    """Spares leaders and special weapons, and then the models that stand where they are most use."""
    unit = board.view.units[question.unit or ""]
    bases = {figure.number: figure.footprint for figure in unit.figures}
    importance, why = _importance(board, unit)

    def usefulness(model: Model) -> tuple[float, ...]:
        base = bases.get(model.number)
        return *standing(unit, model), 0.0 if base is None else importance(base)

    models = sorted((model for model in unit.living if model.number in question.candidates), key=usefulness)
    if bases and not unit.engaged:
        models = _keeping_coherent(models, bases, coherency_of(board.view, unit), question.wounds)
    numbers = whole_models_first(models, question.wounds, question.outright)
    return Advice(RemoveCasualties(tuple(numbers)), f"Remove {why}.", unit.id)


def _importance(board: Board, unit: Unit) -> tuple[Importance, str]:
    """Returns how much a model's place counts for, and the words for the models that fall first."""
    if foes := [base for id in unit.foes for base in board.view.units[id].footprints]:
        return (
            lambda base: -gap_between([base], foes),
            "those furthest from the fight, so that the rest strike",
        )
    piece = board.pieces.get(unit.id)
    enemies = [enemy for enemy in board.of_side(unit.side.other) if enemy.bases]
    if piece and piece.bases and enemies:
        if charger := _about_to_charge(board, piece, enemies):
            why = f"those nearest to {charger.unit.name}, to put it out of reach of a charge"
            return lambda base: gap_between([base], charger.bases), why
        saves = {base: board.ground.at(base.x, base.y).cover for base in unit.footprints}
        if max(saves.values()) == NO_COVER > sorted(saves.values())[len(saves) // 3]:
            return lambda base: -saves[base], "those in the open, so that the rest have their cover"
        if combat_role_of(unit).brawler:
            nearest = min(enemies, key=lambda enemy: piece.patch.gap_to(enemy.patch))
            return lambda base: -gap_between([base], nearest.bases), "those at the back, to lose no ground"

    def room(base: Footprint) -> float:
        return -math.fsum(shares_a_marker(math.dist(base.point, other.point)) for other in unit.footprints)

    return room, "the rank and file where they are thickest, and keep the leader and the special weapons"


def _keeping_coherent(
    models: Sequence[Model], bases: dict[int, Footprint], coherency: float, count: int
) -> list[Model]:
    """Reorders the first few models, so that a like one falls in place of any that links the unit."""
    waiting, left = list(models), dict(bases)
    chosen: list[Model] = []

    def groups_without(number: int | None) -> int:
        return len(coherent_groups([base for n, base in left.items() if n != number], coherency))

    while waiting and len(chosen) < count < len(models):
        now, alike = groups_without(None), (m for m in waiting if m.profile == waiting[0].profile)
        chosen.append(model := next((m for m in alike if groups_without(m.number) <= now), waiting[0]))
        waiting.remove(model)
        left.pop(model.number, None)
    return chosen + waiting


def _about_to_charge(board: Board, piece: Piece, enemies: Sequence[Piece]) -> Piece | None:
    """Finds the enemy that is only just in reach for a charge which it would win."""
    if board.view.phase is not Phase.SHOOTING:
        return None
    for enemy in enemies:
        if enemy.charge and not enemy.unit.engaged:
            spare = enemy.charge - enemy.patch.gap_to(piece.patch)
            if -1.5 < spare < _JUST_IN_REACH + 1 and charge_value(board, enemy, piece, Onset(), 2).value > 0:
                return enemy
    return None
