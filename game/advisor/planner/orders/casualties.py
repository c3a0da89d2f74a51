"""Which models a unit can best spare."""

import math

from game.advisor.advice import Advice
from game.advisor.planner.estimates.fights import Onset
from game.advisor.planner.judging.charges import charge_value
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.attacks.casualties import whole_models_first
from game.rules.model.actions import RemoveCasualties
from game.rules.model.questions import AskCasualties, Phase
from game.rules.model.units import Model
from game.table.polygons import Point
from game.table.shapes import Footprint, gap_between

_JUST_IN_REACH = 2.0


def choose_casualties(board: Board, question: AskCasualties) -> Advice:
    """Spares leaders, special weapons and the models that are fighting, and steps back from a charge."""
    view = board.view
    unit = view.units[question.unit or ""]
    bases = {figure.number: figure.footprint for figure in unit.figures}
    foes = [base for id in unit.foes for base in view.units[id].footprints]
    piece = board.pieces.get(unit.id)
    charger = _about_to_charge(board, piece) if piece and bases and not foes else None
    heart: Point = piece.patch.point if piece else (0.0, 0.0)

    def usefulness(model: Model) -> tuple[float, ...]:
        base, profile = bases.get(model.number), model.profile
        place = 0.0 if base is None else _importance(base, foes, charger, heart)
        return profile.wounds, -profile.count, profile.Ld or 0, place

    models = sorted((model for model in unit.living if model.number in question.candidates), key=usefulness)
    if foes:
        why = "those furthest from the fight, so that the rest still strike"
    elif charger:
        why = f"those nearest to {charger.unit.name}, to put it out of reach of a charge"
    else:
        why = "the rank and file on the fringes, and keep the leader and the special weapons"
    numbers = whole_models_first(models, question.wounds, question.outright)
    return Advice(RemoveCasualties(tuple(numbers)), f"Remove {why}.", unit.id)


def _importance(base: Footprint, foes: list[Footprint], charger: Piece | None, heart: Point) -> float:
    if foes:
        return -gap_between([base], foes)
    return gap_between([base], charger.bases) if charger else -math.dist(base.point, heart)


def _about_to_charge(board: Board, piece: Piece) -> Piece | None:
    """Finds the enemy that is only just in reach for a charge which it would win."""
    if board.view.phase is not Phase.SHOOTING:
        return None
    for enemy in board.of_side(piece.unit.side.other):
        if enemy.bases and enemy.charge and not enemy.unit.engaged:
            spare = enemy.charge - enemy.patch.gap_to(piece.patch)
            if -1.5 < spare < _JUST_IN_REACH + 1 and charge_value(board, enemy, piece, Onset(), 2).value > 0:
                return enemy
    return None
