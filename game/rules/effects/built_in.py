"""The built-in rules that effects can express, with their figures taken from the game's own rulebook."""

from collections.abc import Iterator
from typing import Literal

from game.armies.profiles import Rule
from game.armies.special_rules import Amount, Change, Condition, DiceChange, Effect, Swap
from game.rules.model.rulebook import Rulebook
from game.rules.model.rules_in_play import Applied, keys_of

_MARKERS = (Rule.BLAST, Rule.ORDNANCE, Rule.BARRAGE, Rule.TEMPLATE)
_latest: list[tuple[Rulebook, dict[str, list[tuple[Rule, Applied]]]]] = []


def built_in_effects(rules: Rulebook) -> dict[str, list[tuple[Rule, Applied]]]:
    """Gives each built-in rule's effects, under the same keys as `Unit.sources`."""
    # A rulebook cannot be hashed, and one serves a whole game.
    for known, found in _latest:
        if known is rules:
            return found
    found = {}
    for rule, effect in _effects(rules):
        for key in ("", *keys_of(effect)):
            found.setdefault(key, []).append((rule, Applied(str(rule), effect)))
    _latest[:] = [(rules, found), *_latest[:3]]
    return found


def _sets(figure: str, how: Literal["=", "x", "+"], number: int, *conditions: Condition) -> Effect:
    return Effect(changes=(Change(figure, how, Amount(number)),), conditions=conditions)


def _effects(rules: Rulebook) -> Iterator[tuple[Rule, Effect]]:
    shooting, vehicles = rules.shooting, rules.vehicles
    yield (
        Rule.FEARLESS,
        Effect(swaps=tuple(Swap(roll, "fail", ("pass",)) for roll in ("morale", "pinning", "regroup"))),
    )
    yield Rule.TWO_HAND_WEAPONS, _sets("A", "+", rules.assault.two_hand_weapons, Condition("close combat"))
    yield Rule.TWIN_LINKED, Effect(dice=(DiceChange("to hit", "failed"),))
    melta = DiceChange("penetration", extra=shooting.melta_dice)
    yield Rule.MELTA, Effect(dice=(melta,), conditions=(Condition("half range"),))
    yield (
        Rule.ORDNANCE,
        Effect(dice=(DiceChange("penetration", extra=vehicles.ordnance_dice - 1, keep="best"),)),
    )
    yield Rule.TEMPLATE, Effect(gives=("ignores cover",))
    yield Rule.BARRAGE, Effect(gives=(str(Rule.PINNING),))
    yield Rule.SNIPER, Effect(gives=(str(Rule.PINNING), "never kills outright"))
    yield Rule.SNIPER, _sets("to hit", "=", shooting.sniper_hits)
    yield Rule.SNIPER, _sets("to wound", "=", shooting.sniper_wounds)
    if shooting.sniper_against_armour is not None:
        yield Rule.SNIPER, _sets("penetration", "=", shooting.sniper_against_armour)
    yield Rule.OPEN_TOPPED, _sets("damage", "+", vehicles.open_topped)
    under_a_marker = Condition("has", "attacker", words=tuple(map(str, _MARKERS)))
    yield Rule.OPEN_TOPPED, _sets("hits taken", "x", vehicles.open_topped_markers, under_a_marker)
