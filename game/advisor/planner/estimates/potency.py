"""How much use a unit is against the army that it faces, which its cost says only on average."""

import math
from collections.abc import Sequence

from game.advisor.planner.estimates.armoury import Armoury, Squad
from game.advisor.planner.estimates.firepower import Pace, firepower, wounds_at

_RANGES = (8.0, 16.0, 24.0, 34.0)
"""A unit's shooting is averaged over these."""
_AFAR = 29.0
_FIGHTS = 0.3
"""A unit fights with all its models in about this share of its turns."""
_USUAL = 0.22
"""An ordinary unit destroys this share of its own cost in a turn."""
_BEST_TARGETS = 3


def potency(armoury: Armoury, squad: Squad, enemies: Sequence[Squad]) -> float:
    """Gives the cost of an ordinary unit that would do as much to these enemies."""
    harms = sorted((_harm(armoury, squad, enemy) for enemy in enemies), reverse=True)[:_BEST_TARGETS]
    return math.fsum(harms) / max(1, len(harms)) / _USUAL


def firepower_at_range(armoury: Armoury, squad: Squad, enemies: Sequence[Squad]) -> float:
    """Gives the cost of an ordinary unit that would do as much as this one's guns do from afar."""
    harms = sorted(
        (points_of(e, wounds_at(firepower(armoury, squad, e, Pace.STILL), _AFAR, 1.0, 1.0)) for e in enemies),
        reverse=True,
    )
    return math.fsum(harms[:_BEST_TARGETS]) / _BEST_TARGETS / _USUAL


def points_of(enemy: Squad, wounds: float) -> float:
    """Gives the cost of the models that a unit would lose by a mean number of wounds."""
    return enemy.cost_of_a_wound * enemy.wounds * (1 - math.exp(-wounds / enemy.wounds))


def _harm(armoury: Armoury, squad: Squad, enemy: Squad) -> float:
    key = "harm", enemy
    if key not in squad.memo:
        guns, unit = firepower(armoury, squad, enemy, Pace.STILL), enemy.fresh
        wounds = math.fsum(wounds_at(guns, gap, 1.0, 1.0) for gap in _RANGES) / len(_RANGES)
        if squad.fresh.can_fight and unit.can_fight:
            blows = (
                count * armoury.blows(fresh, n, unit, False, False).kills
                for fresh, n, _, count in squad.groups
            )
            wounds += _FIGHTS * math.fsum(blows) * enemy.model_wounds
        squad.memo[key] = points_of(enemy, wounds)
    harm: float = squad.memo[key]
    return harm
