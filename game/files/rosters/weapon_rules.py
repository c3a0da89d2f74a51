"""A weapon's special rules: from the library, by its name or those of its rules, or else from its text."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.armies.profiles import Weapon, WeaponType
from game.armies.special_rules import SpecialRule
from game.files.rosters.guesses import Guesses
from game.files.rosters.library_match import as_built_in, family_rule, is_an_attack, library_rule
from game.files.rosters.own_rules import REMINDED, own_rule, reminder
from game.files.rosters.rule_text import read_weapon_text
from game.files.special_rules.definitions import rule_key
from game.files.yaml import parse_values


def with_special_rules(
    weapon: Weapon, text: str, rule_names: list[str], texts: Mapping[str, str], guesses: Guesses
) -> Weapon:
    """Gives a weapon what its `text`, notes and `rule_names` call for. `texts` are keyed by `rule_key`."""
    is_melee = weapon.type is WeaponType.MELEE
    rules = [rule] if (rule := _own(weapon.name, text, is_melee, guesses)) else []
    named = {rule_key(name): name for name in rule_names if not parse_values.rule(name)}
    notes = []
    for key, name in (named | {rule_key(note): note for note in weapon.notes}).items():
        if rule := _own(name, texts.get(key, ""), is_melee, guesses, is_the_weapon=False):
            rules.append(rule)
        else:
            notes.append(name)
    # A name such as `power claw` adds nothing to a weapon that is known to be a walker's fist.
    built_in = [each for rule in rules for each in as_built_in(rule) if not (is_melee and weapon.rules)]
    return replace(
        weapon,
        rules=tuple(dict.fromkeys((*weapon.rules, *built_in))),
        special_rules=tuple(dict.fromkeys(rule for rule in rules if not as_built_in(rule))),
        notes=tuple(notes),
    )


def _own(
    name: str, text: str, is_melee: bool, guesses: Guesses, is_the_weapon: bool = True
) -> SpecialRule | None:
    reading = read_weapon_text(text, is_melee)
    if (rule := library_rule(name, text, reading, guesses)) and not is_an_attack(rule):
        return rule
    if not (text or is_the_weapon) and not (as_text := read_weapon_text(name, is_melee)).unread:
        reading = as_text
    if is_the_weapon and (reading.unread or reading.effects) and (rule := family_rule(name, text)):
        return rule
    effects = list(reading.effects)
    if effects:
        guesses.add("Rules read from the roster's text", name)
    if reading.unread:
        effects.append(reminder(" ".join(reading.unread), "fighting" if is_melee else "shooting"))
        guesses.add(REMINDED, name)
    return own_rule(name, effects) if effects else None
