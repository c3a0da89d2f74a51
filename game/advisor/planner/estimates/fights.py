"""How a close combat between two units is likely to go."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from game.advisor.planner.estimates.armoury import Armoury, Squad
from game.advisor.planner.estimates.nerve import Nerve
from game.armies.profiles import Rule
from game.rules.assault.strikes_and_initiative import FIRST, LAST

_GETS_IN, _PILES_IN = 0.6, 0.7
"""These shares of a unit make base contact: in a charge from close by, and after piling in."""
_ONE_A_SIDE, _SUPPORTING = 0.3, 0.75
"""These shares of the rest are near enough to lend a blow: after a long charge, and otherwise."""
_FRONTAGE = 1.6
_ROUND_WEIGHTS = (1.0, 0.95, 0.75, 0.5)
"""Later rounds count for less, because others may have joined in by then."""


class Fight(NamedTuple):
    """Each pair gives the charger's figure and then its target's."""

    wounds_lost: tuple[float, float]
    routs: tuple[float, float]
    locked: float
    """This is the chance that they are still fighting after the first round."""


class Onset(NamedTuple):
    """How a charge goes in."""

    in_cover: bool = False
    """Its target is in cover."""
    is_close: bool = True
    """It starts so near that most of the unit gets in, where otherwise only the foremost model does."""


def closeness(spare: float) -> float:
    """Says from 0 to 1 how close a charge is, given the inches by which it more than reaches."""
    return max(0.0, min(1.0, (spare - 1.3) / 3.2))


def fight(
    armoury: Armoury, squads: tuple[Squad, Squad], nerves: tuple[Nerve, Nerve], onset: Onset, rounds: int
) -> Fight:
    """Estimates what a charge leads to over some rounds."""
    key = "fight", squads[1], nerves, onset, rounds
    known: Fight | None = squads[0].memo.get(key)
    if known is None:
        known = squads[0].memo[key] = _fought(armoury, squads, nerves, onset, rounds)
    return known


def _fought(
    armoury: Armoury, squads: tuple[Squad, Squad], nerves: tuple[Nerve, Nerve], onset: Onset, rounds: int
) -> Fight:
    left = [float(squad.wounds) for squad in squads]
    lost, routs, going_on, locked = [0.0, 0.0], [0.0, 0.0], 1.0, 0.0
    for number, weight in enumerate(_ROUND_WEIGHTS[:rounds]):
        taken = _round(armoury, squads, left, None if number else onset)
        if not squads[1].fresh.can_fight:
            return Fight((0.0, taken[1]), (0.0, 0.0), 0.0)
        charger_wins = _normal((taken[1] - taken[0]) / math.sqrt(0.3 + 0.8 * (taken[0] + taken[1])))
        alive = [_normal((left[n] - taken[n] - 0.5) / math.sqrt(0.05 + 0.8 * taken[n])) for n in (0, 1)]
        left = [max(0.2, left[n] - taken[n]) for n in (0, 1)]
        models = [max(1, round(squad.everyone * left[n] / squad.wounds)) for n, squad in enumerate(squads)]
        stays = 1.0
        for n, loses in enumerate((1 - charger_wins, charger_wins)):
            is_halved = 2 * models[n] < squads[n].fresh.size
            breaks = loses * nerves[n].fails(is_halved, models[n], models[1 - n])
            lost[n] += going_on * weight * taken[n]
            routs[n] += going_on * weight * breaks
            stays -= breaks
        going_on *= stays * alive[0] * alive[1]
        locked = going_on if number == 0 else locked
    return Fight((lost[0], lost[1]), (routs[0], routs[1]), locked)


def _round(
    armoury: Armoury, squads: tuple[Squad, Squad], left: list[float], onset: Onset | None
) -> list[float]:
    """Gives the wounds that each unit would take in one round, if it had enough of them.

    Only the first round has an `onset`.
    """
    strikes = []
    for n, squad in enumerate(squads):
        goes_first = onset and onset.in_cover and (n == 1 or squad.fresh.has(Rule.FRAG_GRENADES))
        charging = bool(onset) and n == 0
        for step, wounds in _strikes(armoury, squad, squads[1 - n], charging, *_fighters(squads, n, onset)):
            strikes.append((FIRST if goes_first and step != LAST else step, n, wounds))
    taken = [0.0, 0.0]
    for _, together in groupby(sorted(strikes, reverse=True), key=lambda strike: strike[0]):
        standing = [_standing(squads[n], left[n], taken[n]) for n in (0, 1)]
        for _, n, wounds in together:
            taken[1 - n] += wounds * standing[n]
    return taken


def _standing(squad: Squad, wounds: float, taken: float) -> float:
    """Gives the share of a unit's blows that it still has. A hurt monster strikes as hard as ever."""
    if squad.everyone == 1:
        return _normal((wounds - taken - 0.4) / math.sqrt(0.01 + 0.8 * taken)) if taken else 1.0
    return max(0.05, (wounds - taken) / squad.wounds)


def _fighters(squads: tuple[Squad, Squad], n: int, onset: Onset | None) -> tuple[float, float]:
    """Gives how many of one unit's models are in base contact, and how many more can lend a blow."""
    models, foe = squads[n].everyone, squads[1 - n]
    room = 1.5 + foe.everyone * _FRONTAGE * max(1.0, 2 * foe.typical.base.reach)
    if onset is None:
        touching = min(room, 1 + (models - 1) * _PILES_IN)
        return touching, min(room, (models - touching) * _SUPPORTING)
    chargers = 1 + (squads[0].everyone - 1) * _GETS_IN * onset.is_close
    if n == 0:
        touching = min(room, chargers)
        return touching, min(room, (models - touching) * (_SUPPORTING if onset.is_close else _ONE_A_SIDE))
    touching = min(models, max(1.0, chargers / 2))
    return touching, min(models - touching, 1.5 + touching / 3)


def _strikes(
    armoury: Armoury, squad: Squad, foe: Squad, charging: bool, touching: float, supporting: float
) -> Iterator[tuple[int, float]]:
    for fresh, number, _, count in squad.groups if squad.fresh.can_fight else ():
        for supports, models in ((False, touching), (True, supporting)):
            if models:
                step, kills = armoury.blows(fresh, number, foe.fresh, charging, supports)
                yield step, models * count / squad.everyone * kills * foe.model_wounds


def _normal(deviations: float) -> float:
    return (1 + math.erf(deviations / math.sqrt(2))) / 2
