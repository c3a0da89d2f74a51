"""Finds the words under a group's `rule` and `lacks` that nothing is known to have."""

from collections.abc import Iterable

from game.armies.army import Army, UnitType
from game.armies.effect_words import ARRIVALS, TAGS
from game.armies.profiles import Rule
from game.armies.rule_owners import owners_in
from game.files.special_rules.library import library
from game.files.yaml.parse_values import closest_match, quoted
from game.rules.model.scenario import Scenario


def unknown_rule_warnings(scenario: Scenario, armies: Iterable[Army] = ()) -> list[str]:
    """Returns a warning for each such word. It is no fault, because another army may define the rule."""
    asked = [(name, word) for name, kind in scenario.filters.items() for word in (*kind.rules, *kind.lacks)]
    known = {*ARRIVALS, *TAGS, *map(str, Rule), *map(str, UnitType)}
    if any(word not in known for _, word in asked):
        known |= _defined_words(scenario, armies)
    return [
        f"the group {quoted(name)} names the rule {quoted(word)}, which is unknown, so no unit has it"
        + (f"; did you mean {quoted(meant)}?" if (meant := closest_match(word, sorted(known))) else "")
        for name, word in asked
        if word not in known
    ]


def _defined_words(scenario: Scenario, armies: Iterable[Army]) -> set[str]:
    """Returns the names of the library's, the mission's and the armies' rules, their tags, and the notes."""
    owners = [owner for army in armies for owner in owners_in(army)]
    rules = [
        *library().rules(),
        *(rule for given in scenario.battle.given_rules for rule in given.rules),
        *(rule for owner in owners for rule in owner.special_rules),
    ]
    effects = [effect for rule in rules for effect in rule.effects]
    effects += [effect.otherwise for effect in effects if effect.otherwise]
    return {
        *(rule.name for rule in rules),
        *(tag for effect in effects for tag in effect.gives),
        *(note.casefold() for owner in owners for note in owner.notes),
    }
