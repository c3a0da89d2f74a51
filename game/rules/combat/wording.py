"""Grammar for the lines that attacks write."""

from game.rules.units import Unit

_IRREGULAR = {"be": ("is", "are"), "have": ("has", "have")}


def does(unit: Unit, verb: str) -> str:
    """As `Reavers fire`, but `Duchess fires`."""
    one, many = _IRREGULAR.get(verb, (f"{verb}s", verb))
    return f"{unit.name} {one if unit.size == 1 else many}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
