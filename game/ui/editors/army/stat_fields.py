"""Stats as the text of a field, and back. Each reader gives the changes to make, or raises Unreadable."""

import re
from typing import Any

from msgspec.structs import replace

from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.armies.stat_text import printed_stat, printed_type, rule_names
from game.files.special_rules.notes_to_rules import exact_stat
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_values import UnreadableValue, is_nothing, quoted
from game.rules.model.wording import capitalised

Changes = dict[str, Any]

STATS = {
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength, such as 4 or D6",
    "T": "Toughness, such as 4, or 4(5) if 4 counts for outright kills",
    "W": "Wounds",
    "I": "Initiative",
    "A": "Attacks, such as 2 or D6",
    "Ld": "Leadership",
    "Sv": "Armour save, such as 4+",
    "Inv": "Invulnerable save, such as 5+",
    "Armour": "A vehicle’s front, side and rear, such as 12/10/10",
}
TYPES_WITH_SHOTS = (WeaponType.ASSAULT, WeaponType.HEAVY)
"""The types that say how many shots they fire."""
_OTHER_FORMS = {"S": ["variable_S"], "A": ["variable_A"], "T": ["outright_T"]}
"""The fields that a plain figure takes the place of."""


def stat_as_text(owner: Profile | Weapon, key: str) -> str:
    """Return a stat as its field shows it, or an empty string if it has no value."""
    if key not in ("Sv", "Inv", "Armour"):
        return printed_stat(owner, key)
    value = getattr(owner, {"Inv": "invulnerable", "Armour": "armour"}.get(key, key))
    if value is None:
        return ""
    return "/".join(map(str, value)) if key == "Armour" else f"{value}+"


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
    cleared: Changes = dict.fromkeys([key, *_OTHER_FORMS.get(key, ())])
    is_melee = isinstance(owner, Weapon) and owner.type is WeaponType.MELEE
    if key == "S" and is_melee and parse_stats.is_bearers_strength(typed):
        return cleared | _noted(owner, key, typed, True)
    if understood := exact_stat(owner, key, typed):
        return understood | _noted(owner, key, typed, True)
    value, exact = parse_stats.stat(typed)
    return cleared | {key: value} | _noted(owner, key, typed, exact)


def read_shots(weapon: Weapon, typed: str) -> Changes:
    """Return the changes that `3`, `D3` or `heavy D3` makes to a weapon, or raise if it cannot be read."""
    first, _, rest = parse_values.tidy(typed).partition(" ")
    kind, typed = (WeaponType(first), rest) if first in TYPES_WITH_SHOTS else (weapon.type, typed)
    if (amount := parse_stats.variable(typed)) and amount.dice:
        return {"type": kind, "shots": 1, "variable_shots": amount}
    shots = parse_values.whole_number(typed, 1, parse_stats.MOST_SHOTS)
    return {"type": kind, "shots": shots, "variable_shots": None}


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
    changes: Changes = {"type": kind} | (
        {} if kind in TYPES_WITH_SHOTS else {"shots": 1, "variable_shots": None}
    )
    if kind is not WeaponType.MELEE:
        return changes
    if weapon.type is not WeaponType.MELEE:
        # A melee weapon with no Strength of its own strikes with its bearer's.
        changes |= {"S": None, "variable_S": None} | _noted(weapon, "S", "", exact=True)
    return changes | {"range": None, "least_range": 0.0}


def type_as_text(weapon: Weapon) -> str:
    """Return a weapon's type, with its shots if the type counts them, such as `Heavy 3`."""
    return capitalised(printed_type(weapon))


def weapon_summary(weapon: Weapon) -> str:
    """Return a weapon's stats and rules on one line."""
    figures = [f"{key} {stat_as_text(weapon, key)}" for key in ("S", "AP") if stat_as_text(weapon, key)]
    return (
        " · ".join(filter(None, [range_as_text(weapon), *figures, type_as_text(weapon), *rule_names(weapon)]))
        or "No stats"
    )
