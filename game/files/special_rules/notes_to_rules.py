"""Finds the rules and stats that an army holds as notes, although the referee could apply them."""

from functools import lru_cache
from typing import Any

from game.armies.army import Army, Entry, UnitType
from game.armies.effect_words import MODEL_STATS, SAVES
from game.armies.fielding import always_changes
from game.armies.profiles import Profile, Weapon
from game.armies.rule_owners import RuleOwner, owners_in
from game.files.special_rules.army_rules import rules_known_to
from game.files.special_rules.definitions import RuleSet
from game.files.yaml import parse_stats, parse_values

_LISTS = ("Special rules", "Wargear")
"""An imported unit's notes list names under these headings, whichever of its models they belong to."""


def exact_stat(owner: RuleOwner, key: str, typed: str) -> dict[str, Any]:
    """Returns the fields that a stat such as `4(5)`, `D6` or `User x2` sets, or none for any other stat."""
    amount = parse_stats.variable(typed)
    if isinstance(owner, Profile) and key == "T" and (both := parse_stats.toughness(typed)):
        return {"T": both[0], "outright_T": both[1]}
    if isinstance(owner, Profile) and key in ("S", "A") and amount and amount.dice:
        return {key: None, f"variable_{key}": amount}
    return {"S": None, "variable_S": amount} if isinstance(owner, Weapon) and key == "S" and amount else {}


def _meaning(owner: RuleOwner, note: str, known: RuleSet) -> dict[str, Any]:
    """A roster's note is often a rule's name, a colon and then its text."""
    name, _, rest = note.partition(": ")
    if stat := exact_stat(owner, name, rest):
        return stat
    shots = parse_stats.variable_shots(rest if name == "type" else note)
    if isinstance(owner, Weapon) and shots:
        beside = _meaning(owner, shots[1], known) if shots[1] else {}
        return {"shots": 1, "variable_shots": shots[0], **beside} if beside or not shots[1] else {}
    if (built_in := parse_values.rule(note)) and not known.defines(note):
        return {"rules": (built_in,)}
    rule = known.find(note) or known.find(name)
    # A reminder from the library must not take the place of the player's own words.
    return {"special_rules": (rule,)} if rule and (rule.is_applied or not rest) else {}


def _is_safe_from_a_list(owner: RuleOwner, heading: str, meaning: dict[str, Any]) -> bool:
    """A bonus may be in the stat line already, and a squad's wargear or save may be one model's alone."""
    is_squad = isinstance(owner, Entry) and owner.size > 1 and owner.type is not UnitType.VEHICLE
    rules = meaning.get("special_rules", ())
    changes = [
        change for figure in (*MODEL_STATS, *SAVES[::2]) for _, change in always_changes(figure, rules)
    ]
    if is_squad:
        return heading != "Wargear" and not changes
    return not any(change.how in ("+", "x") for change in changes)


def _read_note(owner: RuleOwner, note: str, known: RuleSet) -> tuple[dict[str, dict[str, Any]], str]:
    """Returns the meaning of each part of a note that is understood, and what remains of the note."""
    heading, _, names = note.partition(": ")
    if heading not in _LISTS:
        meaning = _meaning(owner, note, known)
        return ({note: meaning}, "") if meaning else ({}, note)
    found = {name: _meaning(owner, name, known) for name in names.split(", ")}
    safe = {
        name: means for name, means in found.items() if means and _is_safe_from_a_list(owner, heading, means)
    }
    rest = ", ".join(name for name in found if name not in safe)
    return safe, (f"{heading}: {rest}" if rest else "") if safe else note


def notes_as_rules(owner: RuleOwner, known: RuleSet) -> dict[str, Any]:
    """Returns the changes that turn an owner's notes into rules and stats, wherever they are understood."""
    read = [_read_note(owner, note, known) for note in owner.notes]
    changes: dict[str, Any] = {}
    for field, value in (pair for parts, _ in read for meaning in parts.values() for pair in meaning.items()):
        if field in ("rules", "special_rules"):
            value = tuple(dict.fromkeys([*changes.get(field, getattr(owner, field)), *value]))
        changes[field] = value
    return changes and changes | {"notes": tuple(rest for _, rest in read if rest)}


@lru_cache(maxsize=8)
def applicable_notes(army: Army) -> tuple[str, ...]:
    """Names each of an army's notes that could be a rule or a stat instead."""
    noted = [owner for owner in dict.fromkeys(owners_in(army)) if owner.notes]
    if not noted:
        return ()
    known = rules_known_to(army)
    found = (
        part for owner in noted for note in owner.notes for part in _read_note(owner, note, known)[0].items()
    )
    names = (means["special_rules"][0].name if "special_rules" in means else note for note, means in found)
    return tuple(dict.fromkeys(names))
