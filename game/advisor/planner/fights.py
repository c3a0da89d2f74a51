"""How a close combat between two units is likely to go."""

import math
from itertools import groupby
from typing import NamedTuple

from game.advisor.planner.armoury import Armoury, Squad
from game.advisor.planner.nerve import Nerve
from game.armies.profiles import Rule
from game.rules.assault.strikes_and_initiative import FIRST, LAST

_IN_CONTACT = (0.65, 0.45, 0.85)
"""These shares of a unit are in base contact: when it charges, when it is charged, and after piling in."""
_SUPPORTING = 0.7
"""This share of the rest is near enough to lend a blow."""
_FRONTAGE = 1.6
_ROUND_WEIGHTS = (1.0, 0.9, 0.55)
"""Later rounds count for less, because others may have joined in by then."""


class Fight(NamedTuple):
    """Each pair gives the charger's figure and then its target's."""

    wounds_lost: tuple[float, float]
    routs: tuple[float, float]
    locked: float
    """This is the chance that they are still fighting after the first round."""


def fight(
    armoury: Armoury, squads: tuple[Squad, Squad], nerves: tuple[Nerve, Nerve], in_cover: bool, rounds: int
) -> Fight:
    """Estimates what a charge leads to over some rounds. `in_cover` is said of its target."""
    key = "fight", squads[1], nerves, in_cover, rounds
    known: Fight | None = squads[0].memo.get(key)
    if known is None:
        known = squads[0].memo[key] = _fought(armoury, squads, nerves, in_cover, rounds)
    return known


def _fought(
    armoury: Armoury, squads: tuple[Squad, Squad], nerves: tuple[Nerve, Nerve], in_cover: bool, rounds: int
) -> Fight:
    left = [float(squad.wounds) for squad in squads]
    lost, routs, going_on, locked = [0.0, 0.0], [0.0, 0.0], 1.0, 0.0
    for number, weight in enumerate(_ROUND_WEIGHTS[:rounds]):
        taken = _round(armoury, squads, left, is_first=number == 0, in_cover=in_cover)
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
    armoury: Armoury, squads: tuple[Squad, Squad], left: list[float], is_first: bool, in_cover: bool
) -> list[float]:
    """Gives the wounds that each unit would take in one round, if it had enough of them."""
    strikes = []
    for n, squad in enumerate(squads):
        goes_first = is_first and in_cover and (n == 1 or squad.fresh.has(Rule.FRAG_GRENADES))
        stance = n if is_first else 2
        for step, wounds in _strikes(armoury, squad, squads[1 - n], stance):
            strikes.append((FIRST if goes_first and step != LAST else step, n, wounds))
    taken = [0.0, 0.0]
    for _, together in groupby(sorted(strikes, reverse=True), key=lambda strike: strike[0]):
        standing = [_standing(squads[n], left[n], taken[n]) for n in (0, 1)]
        for _, n, wounds in together:
            taken[1 - n] += wounds * standing[n]
    return taken


def _standing(squad: Squad, wounds: float, taken: float) -> float:
    """Gives the share of a unit's blows that it still has. A hurt monster strikes as hard as ever."""
    if squad.models == 1:
        return _normal((wounds - taken - 0.4) / math.sqrt(0.01 + 0.8 * taken)) if taken else 1.0
    return max(0.05, (wounds - taken) / squad.wounds)


def _strikes(armoury: Armoury, squad: Squad, foe: Squad, stance: int) -> list[tuple[int, float]]:
    key = "strikes", foe, stance
    if key not in squad.memo:
        strikes = squad.memo[key] = []
        room = 2 + foe.everyone * _FRONTAGE * max(1.0, 2 * foe.fresh.models[-1].profile.base.reach)
        share = min(1.0, room / squad.everyone, _IN_CONTACT[stance] + 0.8 / squad.everyone)
        for fresh, number, _, count in squad.groups if squad.fresh.can_fight else ():
            for supporting, models in ((False, count * share), (True, count * (1 - share) * _SUPPORTING)):
                if models:
                    step, kills = armoury.blows(fresh, number, foe.fresh, stance == 0, supporting)
                    strikes.append((step, models * kills * foe.model_wounds))
    known: list[tuple[int, float]] = squad.memo[key]
    return known


def _normal(deviations: float) -> float:
    return (1 + math.erf(deviations / math.sqrt(2))) / 2
