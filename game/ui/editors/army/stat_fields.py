"""Stats as the text of a field, and back. Each reader gives the changes to make, or raises Unreadable."""

import re
from typing import Any

from msgspec.structs import replace

from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_values import UnreadableValue, is_nothing, quoted

Changes = dict[str, Any]

STATS = {
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "W": "Wounds",
    "I": "Initiative",
    "A": "Attacks",
    "Ld": "Leadership",
    "Sv": "Armour save, such as 4+",
    "Inv": "Invulnerable save, such as 5+",
    "Armour": "A vehicle’s front, side and rear, such as 12/10/10",
}
TYPES_WITH_SHOTS = (WeaponType.ASSAULT, WeaponType.HEAVY)
"""The types that say how many shots they fire."""


def stat_as_text(owner: Profile | Weapon, key: str) -> str:
    """Return a stat as its field shows it, or an empty string if it has no value."""
    value = getattr(owner, {"Inv": "invulnerable", "Armour": "armour"}.get(key, key))
    if value is None:
        return ""
    return "/".join(map(str, value)) if key == "Armour" else f"{value}{'+' * (key in ('Sv', 'Inv'))}"


def read_stat(owner: Profile | Weapon, key: str, typed: str) -> Changes:
    """Return the changes that a typed stat makes to its owner, or raise if it cannot be read."""
    if key == "Armour":
        return {"armour": None if is_nothing(typed) else parse_stats.armour(typed.strip())}
    if key == "Inv":
        return {"invulnerable": parse_stats.roll_needed(typed)}
    if key == "Sv":
        (save, invulnerable), exact = parse_stats.save(typed)
        both = {"invulnerable": invulnerable} if invulnerable else {}
        return {"Sv": save} | both | _noted(owner, key, typed, exact)
    if key == "AP" and re.fullmatch(r"0|-\d", parse_values.tidy(typed)):
        raise UnreadableValue(
            f"{quoted(typed)} would beat every save; write the best save that it beats, or -"
        )
    if key == "S" and isinstance(owner, Weapon) and parse_stats.is_bearers_strength(typed):
        return {"S": None} | _noted(owner, key, typed, True)
    value, exact = parse_stats.stat(typed)
    return {key: value} | _noted(owner, key, typed, exact)


def _noted(owner: Profile | Weapon, key: str, typed: str, exact: bool) -> Changes:
    """Return the owner's notes, with a stat that the referee cannot apply in full kept as one."""
    notes = tuple(note for note in owner.notes if not note.startswith(f"{key}: "))
    return {"notes": notes if exact else (*notes, f"{key}: {typed.strip()}")}


def range_as_text(weapon: Weapon) -> str:
    """Return a weapon's range as its field shows it, such as `12-48″` or `template`."""
    if weapon.range is None:
        return "template" if Rule.TEMPLATE in weapon.rules else ""
    return f"{weapon.least_range:g}-" * bool(weapon.least_range) + f"{weapon.range:g}″"


def read_range(weapon: Weapon, typed: str) -> Changes:
    """Return the changes that a typed range makes to a weapon, or raise if it cannot be read."""
    read, exact = parse_stats.weapon_range(typed)
    kept = [rule for rule in weapon.rules if rule is not Rule.TEMPLATE]
    changes: Changes = {
        "range": read.most,
        "least_range": read.least,
        "rules": tuple(dict.fromkeys([*kept, *read.rules])),
    }
    changes |= _noted(weapon, "range", typed, exact)
    return changes | (changes_for_type(replace(weapon, **changes), WeaponType.MELEE) if read.melee else {})


def changes_for_type(weapon: Weapon, kind: WeaponType | None) -> Changes:
    """Return the changes that give a weapon another type, with shots, range and Strength to suit."""
    changes: Changes = {"type": kind, "shots": weapon.shots if kind in TYPES_WITH_SHOTS else 1}
    if kind is not WeaponType.MELEE:
        return changes
    if weapon.type is not WeaponType.MELEE:
        # A melee weapon with no Strength of its own strikes with its bearer's.
        changes |= {"S": None} | _noted(weapon, "S", "", exact=True)
    return changes | {"range": None, "least_range": 0.0}


def type_as_text(weapon: Weapon) -> str:
    """Return a weapon's type, with its shots if the type counts them, such as `Heavy 3`."""
    if weapon.type is None:
        return ""
    return weapon.type.capitalize() + f" {weapon.shots}" * (weapon.type in TYPES_WITH_SHOTS)


def weapon_summary(weapon: Weapon) -> str:
    """Return a weapon's stats and rules on one line."""
    figures = [f"{key} {stat_as_text(weapon, key)}" for key in ("S", "AP") if stat_as_text(weapon, key)]
    return (
        " · ".join(filter(None, [range_as_text(weapon), *figures, type_as_text(weapon), *weapon.rules]))
        or "No stats"
    )
