"""Finds a roster's rule in the library, and checks that the roster's text means the same by its name."""

import re
from collections.abc import Iterator

from game.armies.profiles import Rule
from game.armies.special_rules import Effect, SpecialRule
from game.files.rosters.guesses import Guesses
from game.files.rosters.own_rules import moment_in, own_rule
from game.files.rosters.rule_text import Reading, plain, sentences
from game.files.special_rules.definitions import rule_key
from game.files.special_rules.library import library

_SHORTEST_DESCRIPTION = 6
"""A text of fewer words says too little to disagree."""
_WORDS_FOR = {
    "WS": r"weapon skill|\bws",
    "BS": r"ballistic|\bbs",
    "S|weapon S": r"strength|\bs ?\d|\d ?s\b",
    "T|outright T": r"toughness|\d ?t\b",
    "W|wound|casualty|wounds for each hit|to wound": r"wound|casualt|killed|failed sav|no pain",
    "I|strikes (first|last)|frag grenades": r"frag|initiative|strike|\b(first|last)\b",
    "A|hit|two hand weapons": r"attack|\bsho[ot]|close combat weapon|\bhit|wound|\d ?a\b",
    "Ld|rule test|morale|pinning|regroup|tank shock|fearless": (
        r"leadership|\bld|moral|pinn|regroup|fall\w* back|shock|fearless"
    ),
    ".*save|ignores (armour|cover)|power (weapon|fist)": r"\bsav(e|ing)|armour|cover|power (weapon|fist)",
    "armour|penetration.*|damage|only glanced|shaken|stunned|immobilised|weapon lost": (
        r"armour|penetrat|glanc|damage|stunned|shaken|immobil"
    ),
    "to hit|shots|range|AP|guns fired|fire points|counts as still|does not screen": (
        r"\bhit|\bmiss|\bsho[ot]|\bfir|range|\bap"
    ),
    "terrain|move|assault|consolidate|fall back|advance|run|type|fleet|ignores terrain": (
        r"\bmov|terrain|ground|assault|fall|advanc|charg|monst"
    ),
    "combat result": r"combat res|\bwon\b|\bscore",
    "psychic test|rule test": r"psychic|psyker|\btest",
    ".*outright": r"instant death|outright|instantly",
    "type": r"2d6 for|mounted|rides",
    "holds nothing": r"objective|quarters",
    "arrive|reserves|first turn": r"deploy|reserve|deep strike|infiltrat|first turn|arriv|summon|reinforc",
}
_REROLL = r"re-? ?roll|\bagain\b|twin"
_PREFIXES = re.compile(
    r"^(\d ?x |pair of |two |twin[- ]linked |master[- ]crafted )+|\s*[(\[].*| (w/|with) .*"
)


def library_rule(name: str, text: str, reading: Reading, guesses: Guesses) -> SpecialRule | None:
    """Returns the library's rule of a name, unless the roster's text is about something else.

    It warns of that, and of a text that gives other figures than the library does, or says more.
    """
    known = library()
    rule = known.find(name) or known.find(_PREFIXES.sub("", plain(name)) or name)
    if rule is None or len(text.split()) < _SHORTEST_DESCRIPTION:
        return rule
    said = plain(text)
    if is_only_a_reminder(rule):
        # The roster's own words serve better than a reminder that is shared by many rules, or has no moment.
        is_vague = rule_key(rule.name) != rule_key(name) or rule.effects[0].when == "deployment"
        if any(effect.conditions or effect.reach for effect in rule.effects):
            return rule  # It knows when to keep quiet, which the roster's words would not.
        return None if is_vague and (moment_in(text) or not reading.unread) else rule
    is_limited = re.match(r"once,? (per|a|during a|in a) (game|battle)", said)
    says_other = (
        reading.effects and not reading.unread and uncovered(rule, reading.effects) == reading.effects
    )
    if (
        says_other
        or not _is_about(rule, said)
        or _works_otherwise(rule, text)
        or (is_limited and not any(e.uses for e in rule.effects))
    ):
        guesses.add("The library means something else by these names, so its rule is not used", name)
        return None
    if figure := next(_figures_missing(rule, said), None):
        guesses.add(
            "The library's rule is used, but the roster's text gives other figures",
            f"{name} (it uses {figure})",
        )
    elif _says_more(rule, said, reading):
        guesses.add("The library's rule is used, but the roster's text may say more", name)
    return rule


def is_only_a_reminder(rule: SpecialRule) -> bool:
    """Tells whether a rule does nothing but show the players a text."""
    return all(effect.is_reminder for effect in rule.effects)


def as_built_in(rule: SpecialRule) -> list[Rule]:
    """Lists the built-in rules that a library rule is only another name for, if it is."""
    is_plain = all(effect == Effect(gives=effect.gives) for effect in rule.effects)
    words = [word for effect in rule.effects for word in effect.gives]
    return [Rule(word) for word in words] if is_plain and set(words) <= set(Rule) else []


def is_an_attack(rule: SpecialRule) -> bool:
    """Tells whether a rule makes hits at some moment, as the library's stand-in for a gun does."""
    return any(effect.when and effect.hit for effect in rule.effects)


def uncovered(rule: SpecialRule, effects: list[str]) -> list[str]:
    """Keeps those effects, given as YAML, that are about something which a rule does not touch."""
    covered = _subjects(rule)
    return [each for each in effects if _subjects(own_rule("effect", [each])).isdisjoint(covered)]


def family_rule(name: str, text: str) -> SpecialRule | None:
    """Returns the rule that one word of a weapon's name stands for, if the weapon's text bears that out."""
    rules = filter(None, map(library().find, plain(name).split()))
    said = plain(text)
    return next(
        (r for r in rules if _subjects(r) and _is_about(r, said) and not any(_figures_missing(r, said))), None
    )


def _subjects_of(effect: Effect) -> Iterator[str]:
    yield from (change.figure for change in effect.changes)
    yield from (each.roll for each in effect.swaps)
    yield from (each.roll for each in effect.dice)
    yield from (*effect.gives, effect.restore)
    yield from (verb for verb in ("hit", "move", "arrive") if getattr(effect, verb))
    yield from _subjects_of(effect.otherwise) if effect.otherwise else ()


def _subjects(rule: SpecialRule) -> set[str]:
    """Gives the words that a text about this rule would use, as patterns."""
    subjects = {subject for effect in rule.effects for subject in _subjects_of(effect)}
    return {words for key, words in _WORDS_FOR.items() for each in subjects if re.fullmatch(key, each)}


def _is_about(rule: SpecialRule, said: str) -> bool:
    subjects = _subjects(rule)
    is_a_reference = (
        re.search(r"\b(see|pg|page)\b|special rules?\b|counts? as", said) is not None and len(said) < 100
    )
    return not subjects or is_a_reference or any(re.search(words, said) for words in subjects)


def _says_more(rule: SpecialRule, said: str, reading: Reading) -> bool:
    is_much_longer = len(reading.unread) > 2 and len(said) > 3 * len(rule.about)
    is_wider = any(not _is_about(rule, plain(part)) for part in reading.unread)
    return is_much_longer or is_wider or "armed with a" in said


def _works_otherwise(rule: SpecialRule, text: str) -> bool:
    """Tells whether only one of a rule and a text is a re-roll, or they move by different distances."""
    said = plain(text)
    is_reroll = re.search(_REROLL, plain("".join(sentences(text)[:1]))) is not None
    if is_reroll and not any(effect.dice or effect.test or effect.text for effect in rule.effects):
        return True
    if all(effect.dice and all(each.again for each in effect.dice) for effect in rule.effects):
        return not re.search(_REROLL, said)
    first = rule.effects[0]
    distances = [first.move.distance] if first.move and "fall back" not in said else []
    distances += [
        change.amount
        for change in first.changes
        if change.figure in ("move", "assault") and change.how in ("=", "at least")
    ]
    given = set(re.findall(r'(\d*d[36](?:\+\d)?|\d+) ?(?:"|inch)', said))
    return bool(distances and given) and given.isdisjoint(str(each).lower() for each in distances)


def _figures_missing(rule: SpecialRule, said: str) -> Iterator[str]:
    """Yields the rule's distances and rolls that a text lacks, if it gives others of their kind."""
    distances, rolls = re.findall(r'\b(\d+) ?(?:"|inch)', said), re.findall(r"\b([2-6]) ?\+(?!\w)", said)
    for effect in rule.effects:
        if effect.reach > 2 and distances and str(effect.reach) not in distances:
            yield f"{effect.reach}″"
        needed = [
            change.amount.number
            for change in effect.changes
            if re.search("save|^to ", change.figure) and change.how not in ("+", "x", "none")
        ]
        needed += [effect.test.needs.number] if effect.test and not effect.test.at_most else []
        yield from (f"{roll}+" for roll in needed if rolls and str(roll) not in rolls)
