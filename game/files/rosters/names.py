"""What can be told from the names in a roster."""

import re
from functools import lru_cache

from game.files.spelling import tidy

LONGEST = 100
_GROUP = re.compile(
    r"\b(squad|squadron|mob|brood|pack|platoon|section|team|battery|unit|retinue|bodyguard|troupe|swarm|band)s?\b"
)


def clean(text: str) -> str:
    """On one line, without stray spaces, a final colon, or the mark that a choice is compulsory."""
    name = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * LONGEST]).split())
    name = re.sub(r" ?, ?Compulsory$", "", name.rstrip(": "))
    return name.replace(" ,", ",")[:LONGEST].strip()


def mentions(pattern: str, *texts: str) -> bool:
    """Whether any of the texts has one of these words or phrases, singular or plural."""
    return any(re.search(rf"\b({pattern})s?\b", _tidy(text)) for text in texts)


_tidy = lru_cache(maxsize=4096)(tidy)


@lru_cache(maxsize=4096)
def stems(name: str) -> tuple[str, ...]:
    """The words that say what something is, in the singular: `Guardsmen w/ rifles` is (guardsman,)."""
    core = re.split(r" w/| with |[(\[,]| - ", _tidy(name))[0]
    words = re.findall(r"[^\W\d]{2,}", _GROUP.sub("", core))
    return tuple(re.sub(r"(?<!s)[sz]$", "", re.sub("ies$", "y", re.sub("men$", "man", w))) for w in words)


def same_thing(a: str, b: str) -> bool:
    """`Riflemen` and `Line Rifleman` are; `Rifleman` and `Rifleman Armour` are not."""
    return bool(stems(a)) and stems(a)[-1:] == stems(b)[-1:]


def likeness(a: str, b: str) -> tuple[bool, bool, int]:
    """Sorts names by how well they match."""
    return stems(a) == stems(b), same_thing(a, b), len(set(stems(a)) & set(stems(b)))


def is_group(name: str) -> bool:
    return _GROUP.search(_tidy(name)) is not None


def is_plural(name: str) -> bool:
    return re.search(r"([^sui][sz]|men)( ?[,(\[].*)?$", _tidy(name)) is not None


def multiplier(name: str) -> int:
    """The 2 in `2x Cannon` and `Cannon x 2`."""
    found = re.search(r"^([2-9]) ?x | x ?([2-9])$", _tidy(name))
    return int(found[1] or found[2]) if found else 2 if mentions("^pair of|^two", name) else 1
