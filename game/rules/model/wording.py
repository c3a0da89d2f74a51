"""Small pieces of wording that many messages share."""

from collections.abc import Iterable

from game.armies.profiles import Rule
from game.rules.model.units import Unit

_IRREGULAR = {"be": ("is", "are"), "have": ("has", "have")}


def does(unit: Unit, phrase: str) -> str:
    """Puts a unit's name before a phrase whose first word is a verb: `Reavers run`, but `Duchess runs`."""
    verb, space, rest = phrase.partition(" ")
    ending = "es" if verb.endswith(("s", "ch", "sh", "o")) else "s"
    one, many = _IRREGULAR.get(verb, (verb + ending, verb))
    # A character's name stands for its retinue too.
    is_one = unit.size == 1 or Rule.CHARACTER in (*unit.entry.rules, *unit.entry.profiles[0].rules)
    return f"{unit.name} {one if is_one else many}{space}{rest}"


def inches(distance: float) -> str:
    """Words a distance: whole inches as they are, and anything else to a tenth."""
    return f"{round(distance)}″" if abs(distance - round(distance)) < 1e-6 else f"{distance:.1f}″"


def counted(count: int, noun: str) -> str:
    """Words a number with its noun, as in `1 model` or `3 models`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Iterable[str]) -> str:
    """Joins names, as in `A, B and C`."""
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def capitalised(text: str) -> str:
    """Makes the first letter a capital, and leaves the rest as it is."""
    return text[:1].upper() + text[1:]
