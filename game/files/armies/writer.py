"""Turns an Army into the text of an army file."""

from itertools import count
from pathlib import Path
from typing import Any

from game.armies.army import Army, Entry, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.armies.special_rules import Amount, SpecialRule
from game.files.armies.reader import STATS
from game.files.special_rules.definitions import plain_yaml
from game.files.yaml.parse_values import base_text, word_key
from game.files.yaml.tree import parse
from game.files.yaml.writer import InlineMapping, UnquotedText, dump, without_empty


def army_text(army: Army, beside: str | Path | None = None) -> bytes:
    """Returns the YAML of an army file, in UTF-8. Given the file's path, it puts pictures `beside` it."""
    keys = _weapon_keys(army)
    return dump(
        without_empty(
            {
                "name": army.name,
                "about": army.about or None,
                "colour": army.colour,
                "special rules": {
                    rule.name: plain_yaml(parse(rule.definition.encode(), rule.name))
                    for rule in _defined(army)
                },
                **_rules_and_notes(army),
                "weapons": {key: _weapon(weapon, key) for weapon, key in keys.items()},
                "units": [_entry(entry, keys) for entry in army.entries],
            }
        ),
        beside,
    )


def _weapon_keys(army: Army) -> dict[Weapon, str]:
    """What the file calls each weapon: its name, numbered where two different ones share it."""
    keys: dict[Weapon, str] = {}
    taken = set()
    for entry, _ in army.in_order():
        for weapon in (w for profile in entry.profiles for w in profile.weapons if w not in keys):
            stem = weapon.name[:100]
            options = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
            keys[weapon] = next(key for key in options if word_key(key) not in taken)
            taken.add(word_key(keys[weapon]))
    return keys


def _defined(army: Army) -> list[SpecialRule]:
    """A unit that was copied from another army brings that army's definitions with it."""
    entries = [entry for entry, _ in army.in_order()]
    profiles = [profile for entry in entries for profile in entry.profiles]
    owners: list[Army | Entry | Profile | Weapon] = [army, *entries, *profiles]
    owners += [weapon for profile in profiles for weapon in profile.weapons]
    used = [rule for owner in owners for rule in owner.special_rules if rule.definition]
    own = {rule.name: rule for rule in army.definitions}
    return list((own | {rule.name: rule for rule in used if rule.name not in own}).values())


def _rules_and_notes(owner: Army | Entry | Profile | Weapon) -> dict[str, Any]:
    names = (*map(str, owner.rules), *(rule.name for rule in owner.special_rules))
    return {"rules": names, "notes": owner.notes}


def _text_or(amount: Amount | None, plain: int | None) -> str | int | None:
    return plain if amount is None else str(amount)


def _weapon(weapon: Weapon, key: str) -> InlineMapping:
    counted = weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY)
    fields = {
        "name": None if key == weapon.name else weapon.name,
        "range": "template" if weapon.range is None and Rule.TEMPLATE in weapon.rules else weapon.range,
        "least range": weapon.least_range or None,
        "S": _text_or(weapon.variable_S, weapon.S),
        "AP": weapon.AP,
        "type": weapon.type
        and (f"{weapon.type} {weapon.variable_shots or weapon.shots}" if counted else str(weapon.type)),
        "shots": None
        if counted
        else _text_or(weapon.variable_shots, None if weapon.shots == 1 else weapon.shots),
        "mode of": weapon.mode_of or None,
    }
    return InlineMapping(without_empty(fields | _rules_and_notes(weapon)))


def _entry(entry: Entry, keys: dict[Weapon, str], is_transport: bool = False) -> dict[str, Any]:
    on_foot = entry.type is UnitType.INFANTRY and not any(profile.armour for profile in entry.profiles)
    fields = {
        "name": entry.name,
        "slot": None if is_transport else UnquotedText(entry.slot),
        "points": entry.points,
        "platoon": entry.platoon,
        "type": None if on_foot and not is_transport else str(entry.type),
        "capacity": entry.capacity or None,
        "picture": entry.picture,
        **_rules_and_notes(entry),
        "models": [_profile(profile, keys) for profile in entry.profiles],
        "transport": entry.transport and _entry(entry.transport, keys, is_transport=True),
    }
    return without_empty(fields)


def _profile(profile: Profile, keys: dict[Weapon, str]) -> InlineMapping:
    fields = {
        "name": profile.name,
        "count": None if profile.count == 1 else profile.count,
        "base": base_text(profile.base),
        **{stat: getattr(profile, stat) for stat in STATS},
        "S": _text_or(profile.variable_S, profile.S),
        "T": profile.T if profile.outright_T is None else f"{profile.outright_T}({profile.T})",
        "A": _text_or(profile.variable_A, profile.A),
        "Sv": None if profile.Sv is None else f"{profile.Sv}+",
        "invulnerable": None if profile.invulnerable is None else f"{profile.invulnerable}+",
        "armour": profile.armour,
        "weapons": tuple(keys[weapon] for weapon in profile.weapons),
        "picture": profile.picture,
    }
    return InlineMapping(without_empty(fields | _rules_and_notes(profile)))
