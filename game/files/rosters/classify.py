"""A model's type, base and special rules, and a unit's slot, from whatever a roster says about them."""

import re
from functools import lru_cache

from msgspec import Struct

from game.armies.army import Slot, UnitType
from game.armies.profiles import Rule
from game.files.rosters.names import mentions
from game.files.rosters.profiles import parse_stat
from game.files.rosters.stat_lines import StatLine, StatLineKind
from game.files.yaml import parse_values
from game.files.yaml.parse_values import word_key
from game.table.shapes import MM, Base

_SLOTS = {
    word_key(name): slot for slot in Slot for name in (slot, slot.removesuffix("s")) if slot is not Slot.NONE
}
_LIKE_SLOTS = {
    **dict.fromkeys(("headquarters", "command", "highcommand", "character", "epichero"), Slot.HQ),
    "battleline": Slot.TROOPS,
}
_VEHICLE_RULES = {
    Rule.TANK: "tank",
    Rule.FAST: "fast(?! attack)|flyer",
    Rule.SKIMMER: "skimmer|flyer|hover",
    Rule.OPEN_TOPPED: "open[- ]?topped",
}
_TROOP_RULES = (Rule.FEARLESS, Rule.KNOW_NO_FEAR, Rule.FLEET, Rule.HEAVY_ARMOUR)
TYPE_RULES = r"^(jump (pack|infantry|troop)|(jet ?)?bike|cavalry|wing|(\w+ )?monst\w+ creature)s?$"
"""These rules name a unit type."""
_WALKERS = "walker|dreadnought|sentinel"
_LARGE_INFANTRY = r"terminator(?! hono)|bulky|battlesuit|swarm|artillery|mega armou?r|weapons? team"


class Clues(Struct, frozen=True):
    """What is said of one model, on its own selection and those over it."""

    line: StatLine | None
    labels: tuple[str, ...]
    """These are its categories, and the stat line's own unit type."""
    names: tuple[str, ...]
    rules: tuple[str, ...]
    gear: tuple[str, ...]
    moves_as: UnitType | None = None
    """This is the type that the text of one of its rules gives."""

    def stat(self, key: str) -> int:
        """Returns one figure of the model's stat line, or 0 if it has none."""
        return (self.line and parse_stat(self.line.get(key).rstrip("+")).value) or 0


def slot_of(categories: tuple[str, ...]) -> tuple[Slot, bool]:
    """Returns a unit's slot, and whether that is certain. `categories` begin with the primary one."""
    if mentions("^(no force org.*|(dedicated )?transport)", *categories[:1]):
        return Slot.NONE, True
    for category in categories:
        if slot := _SLOTS.get(word_key(category)):
            return slot, True
    return _LIKE_SLOTS.get(word_key(categories[0]) if categories else "", Slot.NONE), False


def type_of(clues: Clues) -> tuple[UnitType, bool]:
    """Returns a model's unit type, and whether the roster says so outright."""
    line, labels = clues.line, clues.labels
    if line and line.kind is StatLineKind.HULL:
        return UnitType.WALKER if clues.stat("WS") or mentions("walker", *labels) else UnitType.VEHICLE, True
    has_hull_stats = line is None or line.is_foreign
    is_crew = mentions("infantry", *labels) and clues.stat("W") < 3
    if has_hull_stats and mentions("vehicle|transport|tank|fortification", *labels) and not is_crew:
        fights_on_foot = 0 < clues.stat("WS") <= 3 and not _is_quick(line)
        walks = mentions(_WALKERS, *labels, *clues.names) or fights_on_foot
        return UnitType.WALKER if walks else UnitType.VEHICLE, not walks
    if line is None and mentions("^(skimmer|tank|open[- ]?topped)$", *clues.rules):
        return UnitType.WALKER if mentions(_WALKERS, *clues.names) else UnitType.VEHICLE, False
    if ruled := _type_in(tuple(rule for rule in clues.rules if mentions(TYPE_RULES, rule))) or clues.moves_as:
        return ruled, True
    # A name may speak of a creature without being one.
    names = (*clues.gear, *clues.names)
    hinted = _type_in(tuple(n for n in names if not mentions("without|no|monster|beast|anti", n)))
    if stated := _type_in(labels):
        is_on_foot = line and not line.is_foreign and not line.get("type") and "(" not in line.get("T")
        if stated is UnitType.BIKE and is_on_foot and not hinted and mentions("^infantry$", *labels):
            return UnitType.INFANTRY, False  # Its categories disagree, and nothing else speaks of a bike.
        return stated, not mentions("dreadnought|antigrav", *labels)
    if hinted:
        return hinted, False
    is_big = clues.stat("T") >= 6 and clues.stat("W") >= 3
    if line and is_big and not mentions("infantry|primarch", *labels) and not line.is_foreign:
        return UnitType.MONSTER, False
    return UnitType.INFANTRY, True


def _is_quick(line: StatLine | None) -> bool:
    """Later editions give each model a Move, and a walker's is short."""
    found = line and re.match(r"\d{1,2}", line.get("m") or line.get("move"))
    return bool(found and int(found[0]) > 8)


def _type_in(texts: tuple[str, ...]) -> UnitType | None:
    floats = mentions("antigrav", *texts)
    rides = mentions("cavalry|beast|mounted$|rough rider|steed|horse", *texts)
    if mentions("monster|monst\\w+ creature|^dreadnought (unit.*|\\(.*)|^dreadnought$", *texts):
        return UnitType.MONSTER
    if mentions("jet ?biker?", *texts) or (rides and floats):
        return UnitType.JETBIKE
    if mentions(r"\w*biker?", *texts):
        return UnitType.BIKE
    if rides:
        return UnitType.CAVALRY
    return UnitType.JUMP if floats or mentions("jump( ?pack)?|wings$|^winged$", *texts) else None


def base_of(kind: UnitType, clues: Clues) -> Base:
    """Guesses a model's base from its type, stats and names."""
    words = (*clues.labels, *clues.names, *clues.rules, *clues.gear)
    huge = mentions("super[- ]?heavy|titanic", *clues.labels)
    if kind is UnitType.VEHICLE:
        front, wounds = clues.stat("front") or clues.stat("armour"), clues.stat("W")
        if huge:
            return Base(9.0, 6.0)
        if front >= 14 or wounds >= 12:
            return Base(6.75, 4.0)
        is_light = (0 < front <= 10 and not mentions("transport", *words)) or 0 < wounds < 8
        return Base(3.5, 2.5) if is_light else Base(4.5, 3.0)
    if huge:
        return Base(120 * MM)
    if kind in (UnitType.INFANTRY, UnitType.JUMP):
        is_hero = mentions("character|hq|command", *clues.labels)
        is_big = clues.stat("W") >= (6 if is_hero else 3) and clues.stat("T") >= 4
        if is_big or (kind is UnitType.INFANTRY and mentions(_LARGE_INFANTRY, *words)):
            return Base(40 * MM)
    return parse_values.default_base(kind)


def rules_of(kind: UnitType, clues: Clues) -> tuple[list[Rule], list[Rule]]:
    """Returns the special rules that the roster states for a model, and those that are guessed."""
    said = (*clues.labels, *clues.rules)
    if kind in (UnitType.VEHICLE, UnitType.WALKER):
        stated = [rule for rule, pattern in _VEHICLE_RULES.items() if mentions(pattern, *said)]
        stated += [Rule.OPEN_TOPPED] * mentions("^open[- ]?topped", *clues.gear)
        is_typed = Rule.TANK in stated or bool(stated and clues.line and clues.line.get("type"))
        is_tank = kind is UnitType.VEHICLE and not is_typed and clues.stat("front") > 10
        stated += [Rule.SMOKE] * mentions("smoke( launcher)?", *clues.gear)
        return stated, [Rule.TANK] * is_tank
    stated = [rule for rule in map(known_rule, said) if rule in _TROOP_RULES]
    stated += [Rule.FLEET] * mentions(r"^fleet of \w+", *clues.rules)
    is_armoured = mentions("(terminator|mega) armou?r", *clues.gear, *clues.rules) or (
        clues.stat("Sv") == 2 and mentions("terminator", *clues.names)
    )
    return stated, [Rule.HEAVY_ARMOUR] * is_armoured


@lru_cache(maxsize=4096)
def known_rule(name: str) -> Rule | None:
    """Returns the special rule of this name, or None if the referee does not know it."""
    return parse_values.rule(name.rstrip("!.…"))
