"""Rules that an imported army defines for itself, from the text of the player's roster."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from game.armies.army import Army, Entry
from game.armies.profiles import Profile, Weapon
from game.armies.special_rules import SpecialRule
from game.files.rosters.rule_text import plain
from game.files.special_rules.definitions import parse_definition, rule_key
from game.files.yaml import parse_values

Owner = TypeVar("Owner", Entry, Profile, Weapon)

REMINDED = "The referee does not apply all of these rules, and shows the roster's text when it matters"
_LONGEST_TEXT = 1000
_ABOUT_THE_LIST = re.compile(r"force org|army (\w+ ){0,4}(include|have)|may include")
_START_OR_END = re.compile(
    r"\b(start|beginning|end) of ((?:[\w']+ ){0,3}?)(turn|movement|shooting|assault|round)\b"
)
_MOMENTS = {
    "deployment": r"\b(re)?deploy|\bset[- ]up\b|before the (game|battle)",
    "on death": r"\b(if|when) (\S+ ){1,4}(is (killed|slain|destroyed)|dies|loses (all|its last))",
    "charged": r"(wishes|wants|attempts|tries) to (assault|charge)|\b(is|are) (charged|assaulted)",
    "shot at": (
        r"\b(shot|fired) at\b|(fire|shoot)\w* at (it|them|him|her)\b|(attacks|hits|shots) against|shots fired"
    ),
    "during own shooting": r"\bin the shooting phase|instead of (shooting|firing)",
    "failing morale": r"\bfails? (a|an|its|their|any) morale",
    "testing morale": r"\bmorale?\b|\bpinning\b|\bregroup",
    "charging": r"\bcharg(es?|ing)\b",
    "fighting": r"close combat|hand[- ]to[- ]hand|base contact|base-to-base|assault phase|in an assault",
    "shooting": r"\b(shoot|fir(e|es|ed|ing)\b|shots?\b|to hit\b)",
}
_OVERRIDES = {
    "wounds": r"\bwound|casualt|\bkill|\bhits?\b|remove",
    "status": r"pinn|fall\w* back|regroup|stunned|shaken|immobili",
    "move": r"\bmove|deploy|\bplace",
    "stat": r"strength|toughness|initiative|leadership|attacks|\bsav(e|ing)",
}


def moment_in(text: str) -> str:
    """Returns the moment at which a text says that its rule matters, or empty text if it does not say."""
    said = plain(re.sub(r"\bFire [A-Z]", "", text))  # It is part of a name there.
    if _ABOUT_THE_LIST.search(said):
        return ""
    found = [(m.start(), when) for when, words in _MOMENTS.items() if (m := re.search(words, said))]
    timed = _START_OR_END.search(said)
    if timed and not any(when == "deployment" and at < timed.start() for at, when in found):
        if timed[3] == "round":
            return "after combat" if timed[1] == "end" else "fighting"
        whose = "enemy" if re.search("enem|oppon", timed[2]) else "either" if "any" in timed[2] else "own"
        return f"{'end' if timed[1] == 'end' else 'start'} of {whose} {timed[3]}"
    return min(found, key=lambda each: each[0])[1] if found else ""


def reminder(text: str, when: str) -> str:
    """Returns the YAML of an effect that shows the players a text at a moment."""
    override = next((name for name, words in _OVERRIDES.items() if re.search(words, plain(text))), "dice")
    shown = parse_values.printable(text)
    shown = shown if len(shown) <= _LONGEST_TEXT else shown[:_LONGEST_TEXT] + "…"
    return f"{{when: {when}, text: {json.dumps(shown, ensure_ascii=False)}, override: {override}}}"


def own_rule(name: str, effects: Iterable[str]) -> SpecialRule:
    """Makes a rule from the YAML of its effects."""
    return _parsed(name, f"[{', '.join(effects)}]")


_parsed = lru_cache(maxsize=1024)(parse_definition)


def with_definitions(army: Army) -> Army:
    """Lists an army's own rules as its definitions, each under a name that nothing else in it has."""
    named: dict[SpecialRule, SpecialRule] = {}
    entries = [entry for entry, _ in army.in_order()]
    profiles = [profile for entry in entries for profile in entry.profiles]
    owners: list[Entry | Profile | Weapon] = [*entries, *profiles, *(w for p in profiles for w in p.weapons)]
    taken = {rule_key(rule.name) for owner in owners for rule in owner.special_rules if not rule.definition}

    def is_free(name: str) -> bool:
        return not (parse_values.rule(name) or parse_values.is_nothing(name) or rule_key(name) in taken)

    def renamed(rule: SpecialRule) -> SpecialRule:
        if rule.definition and rule not in named:
            endings = ({0: "", 1: " (roster)"}.get(n, f" (roster {n})") for n in count())
            named[rule] = replace(rule, name=next(filter(is_free, (rule.name + end for end in endings))))
            taken.add(rule_key(named[rule].name))
        return named.get(rule, rule)

    def owning(owner: Owner) -> Owner:
        return replace(owner, special_rules=tuple(map(renamed, owner.special_rules)))

    def unit(entry: Entry) -> Entry:
        profiles = tuple(replace(owning(p), weapons=tuple(map(owning, p.weapons))) for p in entry.profiles)
        return replace(owning(entry), profiles=profiles, transport=entry.transport and unit(entry.transport))

    units = tuple(map(unit, army.entries))
    return replace(army, entries=units, definitions=tuple(named.values()))
