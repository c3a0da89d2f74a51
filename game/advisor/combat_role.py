"""What kind of fight a unit is built for, judged from its stat lines."""

import math
from functools import lru_cache

from msgspec import Struct

from game.armies.army import Entry, UnitType
from game.armies.profiles import Profile, Rule, WeaponType
from game.rules.model.units import Unit

_BLADES = {Rule.POWER_WEAPON, Rule.POWER_FIST, Rule.WALKER_FIST, Rule.TWO_HAND_WEAPONS}
_UNKNOWN_RANGE = 12.0


class CombatRole(Struct, frozen=True):
    """Says how a unit prefers to fight."""

    brawler: bool
    """It would rather charge than shoot."""
    range: float
    """How near it wants the enemy."""


def combat_role_of(unit: Unit) -> CombatRole:
    return _temper(unit.entry)


@lru_cache(maxsize=1024)
def _temper(entry: Entry) -> CombatRole:
    guns = [
        (
            profile.count
            * (weapon.S or 3) ** 2
            * weapon.shots
            * (2 if weapon.type is WeaponType.HEAVY else 1),
            weapon.range,
        )
        for profile in entry.profiles
        for weapon in profile.weapons
        if weapon.range
    ]
    firepower = sum(weight for weight, _ in guns)
    reach = math.fsum(weight * reach for weight, reach in guns) / firepower if firepower else _UNKNOWN_RANGE
    blows = math.fsum(_blows(entry, profile) for profile in entry.profiles)
    brawler = entry.type is not UnitType.VEHICLE and (reach <= 15 or blows > 1.5 * firepower)
    return CombatRole(brawler, 0.0 if brawler else reach)


def _blows(entry: Entry, profile: Profile) -> float:
    rules = {*entry.rules, *profile.rules, *(rule for weapon in profile.weapons for rule in weapon.rules)}
    return profile.count * (profile.S or 3) ** 2 * (profile.A or 1) * (2 if rules & _BLADES else 1)
