"""A roster's profiles, known by their characteristics: the names of their types differ between data sets."""

import re
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from game.files.rosters.formats import Element
from game.files.rosters.names import clean_name
from game.files.yaml.parse_values import word_key

LONGEST_CELL = 1500
_SPELLINGS = {
    "WS": "ws weaponskill",
    "BS": "bs ballisticskill",
    "S": "s str strength",
    "T": "t toughness",
    "W": "w wounds",
    "I": "i initiative",
    "A": "a attacks",
    "Ld": "ld leadership",
    "Sv": "sv save sav armoursave",
    "invulnerable": "inv invulnerable invulnerablesave",
    "front": "front frontarmour armourfront fa",
    "side": "side sidearmour armourside sa",
    "rear": "rear reararmour armourrear ra",
    "armour": "armourvalue av armour",
    "capacity": "capacity transportcapacity",
    "type": "type unittype buildingtype weapontype",
    "range": "range r rng",
    "AP": "ap armourpiercing armourpenetration",
    "abilities": "abilities ability specialrules special notes",
}
_KEYS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_LATER_KEYS = {"d", "damage", "oc", "cl", "wp", "fp", "keywords"}


class StatLineKind(Enum):
    """What a stat line describes. A HULL is a vehicle or a walker."""

    CREATURE = auto()
    HULL = auto()
    WEAPON = auto()
    OTHER = auto()


class StatLine(Struct, frozen=True):
    """One named row of stats in a roster. Its `cells` are keyed as in `_SPELLINGS`."""

    name: str
    kind: StatLineKind
    cells: dict[str, str]

    def get(self, key: str) -> str:
        """Returns the text of one cell, or empty text if there is none."""
        return self.cells.get(key, "")

    @property
    def is_foreign(self) -> bool:
        """Says whether it is from a later edition or another game, whose figures mean other things."""
        if _LATER_KEYS & self.cells.keys():
            return True
        if self.kind is StatLineKind.WEAPON:
            return re.match(r"-\d", self.get("AP")) is not None
        rolls_to_hit = any(re.fullmatch(r"\d\+", self.get(skill)) for skill in ("WS", "BS"))
        return rolls_to_hit or (self.kind is StatLineKind.CREATURE and "I" not in self.cells)


def stat_line_of(profile: Element) -> StatLine:
    """Reads a roster's `profile` element as a stat line."""
    cells = {
        _key(cell.get("name")): " ".join((cell.get("value") or cell.text)[:LONGEST_CELL].split())
        for cell in profile.listed("characteristics")
    }
    return StatLine(clean_name(profile.get("name")).lstrip("➤ ") or "Unnamed", _kind(cells), cells)


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    spelt = word_key(name[:40]).replace("armor", "armour")
    return _KEYS.get(spelt, spelt)


def _kind(cells: dict[str, str]) -> StatLineKind:
    def has_figure(key: str) -> bool:
        return re.match(r"\d+(?![\d+])", cells.get(key, "")) is not None

    if "AP" in cells and ("range" in cells or "S" in cells or "d" in cells):
        return StatLineKind.WEAPON
    if has_figure("front") or (has_figure("armour") and "T" not in cells and len(cells) > 2):
        return StatLineKind.HULL
    # A table of what a damaged model loses may have a Toughness column too.
    if "T" in cells and not any(key.startswith("remaining") for key in cells):
        return StatLineKind.CREATURE
    return StatLineKind.OTHER
