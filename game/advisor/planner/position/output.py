"""The harm that a unit can expect to do in each of its turns to come, from where it stands."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.advisor.planner.estimates.armoury import Armoury
from game.advisor.planner.estimates.chances import logistic
from game.advisor.planner.estimates.firepower import Pace, firepower, wounds_at
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.estimates.potency import points_of
from game.advisor.planner.position.pieces import Piece
from game.rules.model.view import View
from game.table.horizon import horizon_of, reaches

_LASTS = 0.8
"""Each later turn counts for this much of the one before, because the unit may not live to see it."""
_PLANNED = 3
"""So many turns are worked out, and the rest are like the last of them."""
_MEETS = 0.4
"""A target comes this share of its move nearer in each turn."""
_UNSEEN, _LATER_SIGHT = 0.3, 0.75
_GETS_IN, _FIGHTS_LATER = 0.6, 0.6
"""This share of a unit's blows count in a combat, and a later turn holds a combat by this chance."""


class Output(NamedTuple):
    """These are the army points that a unit would destroy in its next turn, and in all those after it."""

    next_turn: float
    later: float


def output_of(
    view: View,
    armoury: Armoury,
    piece: Piece,
    patch: Patch,
    enemies: Sequence[tuple[Piece, Patch]],
    turns: float,
    pace: float,
) -> Output:
    """Takes a unit's best target for each of so many turns, in which it closes at this pace."""
    best = [0.0] * min(_PLANNED, math.ceil(turns))
    head_start = view.active is piece.unit.side and not piece.unit.engaged
    horizon = horizon_of(view.table, patch.point, view.rules.sight.dense_depth) if piece.bases else None
    step = min(pace, view.rules.movement.careful_speed) if piece.unit.is_vehicle else pace
    for enemy, there in enemies if best else ():
        gap, closing = patch.gap_to(there), pace + _MEETS * min(12.0, enemy.speed)
        still, moved = (
            firepower(armoury, piece.squad, enemy.squad, each, enemy.cover, 0, enemy.crowd)
            for each in (Pace.STILL, Pace.MOVED)
        )
        blows = _GETS_IN * armoury.blows_of(piece.squad, enemy.squad) * enemy.squad.model_wounds
        blows *= 1.0 if enemy.unit.can_fight else 0.4
        for turn in range(len(best)):
            apart, is_now = max(1.0, gap - (turn + head_start) * closing), not (turn or head_start)
            is_seen = horizon is not None and reaches(horizon, patch.point, there.point)
            sight = (1.0 if is_seen else _UNSEEN) if is_now else _LATER_SIGHT
            if is_now and piece.unit.engaged:
                wounds = blows * (enemy.id in piece.unit.foes)
            else:
                wounds = wounds_at(moved, max(1.0, apart - step), 3.0, max(0.5, sight))
                if piece.charge:
                    arrives = logistic(pace + piece.charge + 3 * piece.is_fleet - apart)
                    wounds += blows * arrives * (1.0 if is_now else _FIGHTS_LATER)
                wounds = max(wounds, wounds_at(still, apart, 3.0, sight))
            if wounds:
                best[turn] = max(best[turn], points_of(enemy.squad, wounds))
    each = [
        best[min(turn, len(best) - 1)] * math.pow(_LASTS, turn) * min(1.0, turns - turn)
        for turn in range(math.ceil(turns))
    ]
    return Output(math.fsum(each[:1]), math.fsum(each[1:]))
