"""What the words of a list are likely to name: a slot, a type, a model or a piece of wargear."""

import re
from collections.abc import Callable
from typing import TypeVar

from game.armies.army import Slot, UnitType
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, tidy

T = TypeVar("T")

_OTHER_SLOTS = {
    Slot.HQ: r"hqs|(high )?command|characters?|epic hero(es)?|leaders?|heroes",
    Slot.TROOPS: r"battle ?line|core",
    Slot.NONE: r"(dedicated )?transports?|other( datasheets)?|lords? of war|fortifications?|flyers?"
    r"|no force org(anisation)? slot|allied units",
}
_WARGEAR = re.compile(
    r"(gun|rifle|pistol|musket|carbine|cannon|launcher|mortar|missile|rocket|rokkit|flamer|melta|bolter"
    r"|shoota|slugga|choppa|blaster|laser|lance|sword|blade|axe|knife|knive|hammer|spear|fist|[ck]law|talon"
    r"|weapon|grenade|bomb|armou?r|shield|banner|standard|pack|plasma|ccw|sponson|pole)s?$"
)
_LEADER = re.compile(
    r"\b(sergeant|serjeant|sgt|sarge|corporal|leader|champion|nob|exarch|superior|captain|lieutenant|officer)\.?$"
)
_GROUP = re.compile(r"\b(squad|mob|brood|unit|team|platoon|squadron)s?\b")
_TRANSPORT = re.compile(
    r"\b(transport|carrier|apc|truck|trukk|rhino|razorback|chimera|wave serpent|devilfish)s?$"
)
_TYPES = {
    UnitType.JETBIKE: r"jet ?bikes?",
    UnitType.BIKE: r"(war)?biker?[sz]?",
    UnitType.JUMP: r"jump (packs?|troops|infantry)",
    UnitType.CAVALRY: r"cavalry|riders",
    UnitType.WALKER: r"(walker|dread|dreadnought|sentinel)s?$",
    UnitType.VEHICLE: r"(tank|speeder|buggy|buggie|\w*wagon|land raider|predator|leman russ)s?$",
}


def attempt(read: Callable[[str], T], text: str) -> T | None:
    """Returns what `read` makes of a text, or None if it makes nothing of it."""
    try:
        return read(text)
    except UnreadableValue:
        return None


def slot_named(text: str) -> Slot | None:
    """Returns the slot that a heading or a cell names, or None."""
    typed = re.sub(r" (choices?|section|slots)$", "", tidy(text))
    if not re.search("[a-z]", typed) or len(typed) > 30:
        return None
    other = next((slot for slot, words in _OTHER_SLOTS.items() if re.fullmatch(words, typed)), None)
    return other or attempt(parse_values.slot, typed)


def type_named(text: str) -> UnitType | None:
    """Returns the unit type that a text names outright, or None."""
    return attempt(parse_values.unit_type, text) if 3 < len(text) < 20 else None


def type_hinted(text: str) -> UnitType | None:
    """Returns the unit type that a name or a piece of wargear suggests, or None."""
    if is_transport(text):
        return UnitType.VEHICLE
    return next((kind for kind, words in _TYPES.items() if re.search(rf"\b({words})\b", tidy(text))), None)


def is_wargear(name: str) -> bool:
    """Says whether a name ends like that of a weapon or other wargear."""
    return bool(_WARGEAR.search(tidy(name)) or parse_values.rule(name))


def is_leader(name: str) -> bool:
    """Says whether a name is that of a squad's leader."""
    return bool(_LEADER.search(tidy(name)))


def is_group(name: str) -> bool:
    """Says whether a name is that of a body of models, as `First Squad` is."""
    return bool(_GROUP.search(tidy(name)))


def is_transport(name: str) -> bool:
    """Says whether a name is that of a vehicle which carries a squad."""
    return len(name.split()) < 5 and bool(_TRANSPORT.search(tidy(name)))


def is_member(name: str, unit_name: str) -> bool:
    """Says whether a name is that of a model in this unit, as `Cutter` is in `Reed Cutters`."""
    last, *_ = [*reversed(_stems(name)), ""]
    return not is_wargear(name) and (is_leader(name) or last in _stems(unit_name))


def _stems(name: str) -> list[str]:
    return [re.sub(r"men$", "man", word).rstrip("sz") for word in re.findall(r"[^\W\d]{3,}", tidy(name))]
