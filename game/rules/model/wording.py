"""Small pieces of wording that many messages share."""

from collections.abc import Iterable

from game.armies.profiles import Rule
from game.rules.model.units import Unit

_IRREGULAR = {"be": ("is", "are"), "have": ("has", "have")}


def does(unit: Unit, phrase: str) -> str:
    """As `Reavers fall back`, but `Duchess falls back`. The phrase begins with its verb."""
    verb, space, rest = phrase.partition(" ")
    ending = "es" if verb.endswith(("s", "ch", "sh", "o")) else "s"
    one, many = _IRREGULAR.get(verb, (verb + ending, verb))
    # A character's name stands for its retinue too.
    is_one = unit.size == 1 or Rule.CHARACTER in (*unit.entry.rules, *unit.entry.profiles[0].rules)
    return f"{unit.name} {one if is_one else many}{space}{rest}"


def inches(distance: float) -> str:
    """Whole inches as they are, and anything else to a tenth."""
    return f"{round(distance)}″" if abs(distance - round(distance)) < 1e-6 else f"{distance:.1f}″"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Iterable[str]) -> str:
    """As `A, B and C`."""
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
