"""Which of a roster's entries leave the players nothing to settle, and so are kept out of the notes."""

import re

from game.armies.army import UnitType
from game.armies.profiles import Profile, Rule
from game.files.rosters.names import mentions
from game.files.rosters.wargear import WargearItem, text_of
from game.files.yaml.parse_values import is_nothing

_BOOKKEEPING = r"^compulsory$|unit composition$|^no (upgrade|option)s?$"
_HEADINGS = r"^((additional|standard|basic|other) )?(wargear|equipment|option|upgrade)s?$"
_MOUNTS = {
    UnitType.JUMP: r"jump (pack|unit|infantry)s?$|^winged$",
    UnitType.BIKE: r"bikes?$",
    UnitType.JETBIKE: r"jet ?bikes?$",
    UnitType.CAVALRY: r"^cavalry$",
    UnitType.MONSTER: r"^monst\w+ creatures?$",
}


def is_trivial(name: str, kind: UnitType) -> bool:
    """Says whether a rule or piece of wargear is a blank, the builder's own, or only the unit's type."""
    if is_nothing(name.partition("(")[0]) and not name.startswith("("):
        return True
    return mentions(_BOOKKEEPING, name) or (kind in _MOUNTS and mentions(_MOUNTS[kind], name))


def unapplied_name(item: WargearItem, bearer: Profile, kind: UnitType) -> str:
    """Returns the name of as much of some wargear as the referee does not apply, which may be empty."""
    is_heading = not item.points and mentions(_HEADINGS, item.name)
    if item.weapons or item.rules or is_heading or is_trivial(item.name, kind):
        return ""
    if kind not in (UnitType.VEHICLE, UnitType.WALKER):
        return "" if _is_the_save(item, bearer) else item.name
    if Rule.SMOKE in bearer.rules and mentions("smoke( launcher)?", item.name):
        parts = re.split(r",? (?:and|&) |, ", item.name)
        return ", ".join(part for part in parts if not mentions("smoke( launcher)?", part))
    return item.name


def _is_the_save(item: WargearItem, bearer: Profile) -> bool:
    is_read = bool(item.invulnerable or (item.save and bearer.Sv))
    if mentions("armou?r$", item.name):
        # Armour that was paid for, or that should give a second save, may not be in the stat line.
        lacks_more = item.points or (mentions("terminator", item.name) and not bearer.invulnerable)
        return is_read or (bearer.Sv is not None and not lacks_more)
    sentences = [part for part in text_of(item.source).split(".") if part.strip()]
    return is_read and all(mentions("save", sentence) for sentence in sentences)
