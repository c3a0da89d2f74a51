"""Which models carry two hand weapons, and lack the rule that gives them their extra attack."""

import re
from collections.abc import Iterable

from game.armies.army import Army, Entry, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType

_TWO_HANDED = re.compile(r"\b(two|2)[- ]?handed", re.IGNORECASE)


def has_two_hand_weapons(weapons: Iterable[Weapon]) -> bool:
    """Says whether there is a one-handed melee weapon among these, with a pistol or another beside it."""
    one_handed = [
        weapon.type
        for weapon in weapons
        if weapon.type in (WeaponType.MELEE, WeaponType.PISTOL)
        and not any(map(_TWO_HANDED.search, (weapon.name, *weapon.notes)))
    ]
    return len(one_handed) > 1 and WeaponType.MELEE in one_handed


def lacks_two_hand_weapons_rule(unit: Entry, line: Profile) -> bool:
    """Says whether a line of models has the weapons for the extra attack, but not the rule."""
    rules = {*unit.rules, *line.rules, *(rule for weapon in line.weapons for rule in weapon.rules)}
    return (
        unit.type not in (UnitType.VEHICLE, UnitType.WALKER)
        and Rule.TWO_HAND_WEAPONS not in rules
        and has_two_hand_weapons(line.weapons)
    )


def hand_weapon_warnings(army: Army) -> list[str]:
    """Returns a warning for each line of models that lacks the rule."""
    return [
        f"{unit.name}: {line.name} is armed in both hands, but gets no extra attack "
        f"without the rule `{Rule.TWO_HAND_WEAPONS}`"
        for unit, _ in army.in_order()
        for line in unit.profiles
        if lacks_two_hand_weapons_rule(unit, line)
    ]
