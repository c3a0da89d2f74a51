"""The wounds that one unit's shooting deals to another, by range, movement, cover and facing."""

import math
from enum import IntEnum
from typing import NamedTuple

from game.advisor.planner.estimates.armoury import Armoury, Gun, Squad
from game.advisor.planner.estimates.formation import USUAL_CROWD
from game.advisor.planner.estimates.ground import NO_COVER
from game.armies.army import UnitType
from game.armies.profiles import Rule, gun_name, is_gun
from game.rules.model.rulebook import Rulebook
from game.rules.shooting.blasts_and_templates import has_large_marker, uses_marker
from game.rules.shooting.rate_of_fire import rate_of, reach_of

_SMALL_MARKER, _FLAME_COVERS = 0.36, 0.6
"""Beyond the model that it is put on, each of these hits this share of what a large marker would."""
_LONGEST, _FLAME = 120.0, 9.0


class Pace(IntEnum):
    """A unit fires as one that has gone at this pace."""

    STILL = 0
    MOVED = 1
    HURRIED = 2
    """A vehicle has gone faster than its careful speed."""
    FLAT_OUT = 3
    """It has gone more than twice as fast."""


class Band(NamedTuple):
    """Out to `reach`, a unit deals these wounds on top of what it deals further away."""

    reach: float
    wounds: float
    needs_sight: bool


Firepower = tuple[Band, ...]


def wounds_at(firepower: Firepower, gap: float, depth: float, sight: float) -> float:
    """Totals the wounds at a gap, for a unit so deep, of which the share `sight` sees its target."""
    total = 0.0
    for reach, wounds, needs_sight in firepower:
        if gap > reach:
            break
        in_range = 0.25 + (reach - gap) / depth if reach - gap < 0.75 * depth else 1.0
        total += wounds * in_range * (sight if needs_sight else 1.0)
    return total if total > 0 else 0.0


def firepower(
    armoury: Armoury,
    squad: Squad,
    target: Squad,
    pace: Pace,
    cover: float = NO_COVER,
    facing: int = 0,
    crowd: int = USUAL_CROWD,
) -> Firepower:
    """Gives a unit's bands against a target, longest first. A large marker hits `crowd` of its models."""
    key = target, pace, cover, facing, crowd if _has_markers(squad) else 0
    bands: Firepower | None = squad.memo.get(key)
    if bands is None:
        bands = squad.memo[key] = _bands(armoury, squad, target, pace, cover, facing, crowd)
    return bands


def _has_markers(squad: Squad) -> bool:
    found: bool | None = squad.memo.get("markers")
    if found is None:
        guns = (w for fresh, n, _, _ in squad.groups for w in fresh.models[n].profile.weapons if is_gun(w))
        found = squad.memo["markers"] = any(map(uses_marker, guns))
    return found


def guns_against(armoury: Armoury, squad: Squad, target: Squad) -> list[tuple[int, list[Gun]]]:
    """Lists how many models there are of each kind, with their guns."""
    return [
        (
            count,
            [
                armoury.gun(fresh, number, weapon, target.fresh)
                for place, weapon in enumerate(fresh.models[number].profile.weapons)
                if place not in lost and is_gun(weapon)
            ],
        )
        for fresh, number, lost, count in squad.groups
    ]


def _bands(
    armoury: Armoury, squad: Squad, target: Squad, pace: Pace, cover: float, facing: int, crowd: int
) -> Firepower:
    rules, models = armoury.rules, guns_against(armoury, squad, target)
    is_vehicle, allowed = squad.fresh.is_vehicle, _guns_allowed(rules, squad, pace)
    reaches: set[float] = set()
    for gun in (gun for _, guns in models for gun in guns):
        full = min(_LONGEST, reach_of(rules, gun.weapon, False))
        reaches |= {full, min(full, rules.shooting.rapid_range), gun.weapon.least_range or full}
        reaches |= {full * rules.shooting.melta_range} if gun.close_kills != gun.kills else set()

    def each(gun: Gun, gap: float) -> float:
        weapon, moved = gun.weapon, pace > Pace.STILL and not gun.steady_on_the_move
        full = reach_of(rules, weapon, moved and not is_vehicle)
        if not weapon.least_range < gap <= full or (moved and Rule.ORDNANCE in weapon.rules):
            return 0.0
        kills = gun.close_kills if gap <= full * rules.shooting.melta_range else gun.kills
        sheltered = min(1.0, (cover - 1) / 6 / gun.unsaved) if gun.unsaved else 1.0
        shots = rate_of(rules, weapon, gap, moved and not is_vehicle, False).shots
        return shots * kills[min(facing, len(kills) - 1)] * sheltered * _covered(gun, target, crowd)

    bands, beyond = [], [0.0, 0.0]
    for reach in sorted(reaches, reverse=True):
        totals = [0.0, 0.0]
        for count, guns in models:
            for kills, gun in _fired([(each(gun, reach), gun) for gun in guns], allowed):
                totals[Rule.BARRAGE not in gun.weapon.rules] += count * kills * target.model_wounds
        bands += [Band(reach, totals[n] - beyond[n], bool(n)) for n in (0, 1) if totals[n] != beyond[n]]
        beyond = totals
    return tuple(bands)


def _covered(gun: Gun, target: Squad, crowd: int) -> float:
    if not uses_marker(gun.weapon) or target.fresh.is_vehicle:
        return 1.0
    is_flame = Rule.TEMPLATE in gun.weapon.rules
    share = 1.0 if has_large_marker(gun.weapon) else _FLAME_COVERS if is_flame else _SMALL_MARKER
    return min(1 + 0.5 * is_flame + share * (crowd - 1), 0.2 + 0.8 * target.models)


def _guns_allowed(rules: Rulebook, squad: Squad, pace: Pace) -> int | None:
    unit = squad.fresh
    if not unit.is_vehicle:
        return 1
    if pace is Pace.STILL:
        return None
    if unit.type is UnitType.WALKER:
        return rules.vehicles.walker_guns
    speeds = rules.vehicles.fast_pace if unit.has(Rule.FAST) else rules.vehicles.pace
    speed = rules.movement.careful_speed * pace
    return None if speed <= speeds.all_guns else 1 if speed <= speeds.one_gun else 0


def _fired(options: list[tuple[float, Gun]], allowed: int | None) -> list[tuple[float, Gun]]:
    """Picks the guns that one model fires: one mode of each, and ordnance only by itself."""
    options.sort(key=lambda option: -option[0])
    if allowed == 1 or len(options) < 2:
        return options[:allowed]
    modes = {gun_name(gun.weapon): gun.weapon.name for _, gun in reversed(options)}
    plain = [
        (kills, gun)
        for kills, gun in options
        if Rule.ORDNANCE not in gun.weapon.rules and modes[gun_name(gun.weapon)] == gun.weapon.name
    ][:allowed]
    return plain if math.fsum(kills for kills, _ in plain) >= options[0][0] else options[:1][:allowed]


def longest_reach(squad: Squad) -> float:
    """Gives the longest range of a unit's guns, as printed. A flame counts as a short gun."""
    if "reach" not in squad.memo:
        guns = (w for fresh, n, _, _ in squad.groups for w in fresh.models[n].profile.weapons if is_gun(w))
        squad.memo["reach"] = max((gun.range or _FLAME for gun in guns), default=0.0)
    reach: float = squad.memo["reach"]
    return reach
