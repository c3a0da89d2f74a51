"""What can be told from the names in a roster."""

import re
from functools import cache, lru_cache

from game.files.yaml.parse_values import tidy

LONGEST = 100
_GROUP = re.compile(
    r"\b(squad|squadron|mob|brood|(?<!jump )(?<!jet )pack|platoon|section|team|battery|unit|retinue|bodyguard"
    r"|troupe|warband)s?\b(?! (?!of\b)[a-z]{3})"
)


def clean_name(text: str) -> str:
    """Returns a name on one line, without stray spaces, a final colon or a `Compulsory` mark."""
    name = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * LONGEST]).split())
    name = re.sub(r" ?, ?Compulsory$", "", name.rstrip(": "))
    return name.replace(" ,", ",")[:LONGEST].strip()


def mentions(pattern: str, *texts: str) -> bool:
    """Says whether any of the texts has one of these words or phrases, singular or plural."""
    return _compiled(pattern).search("\n".join(map(_tidy, texts))) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b({pattern})s?\b", re.MULTILINE)


_tidy = lru_cache(maxsize=4096)(tidy)


def _core(name: str) -> str:
    return re.split(r" w/| with |[(\[,]| - ", _tidy(name))[0].strip()


@lru_cache(maxsize=4096)
def stems(name: str) -> tuple[str, ...]:
    """Returns the singular words that say what a thing is: `Guardsmen w/ rifles` gives (guardsman,)."""
    words = re.findall(r"[^\W\d]{2,}", _GROUP.sub("", _core(name)))
    return tuple(re.sub(r"(?<!s)[sz]$", "", re.sub("ies$", "y", re.sub("men$", "man", w))) for w in words)


def same_thing(a: str, b: str) -> bool:
    """Says whether two names are of one thing.

    `Riflemen` and `Line Rifleman` are; `Rifleman` and `Rifleman Armour` are not.
    """
    return bool(stems(a)) and stems(a)[-1:] == stems(b)[-1:]


def likeness(a: str, b: str) -> tuple[bool, bool, int]:
    """Returns a sort key that is greater the better two names match."""
    return stems(a) == stems(b), same_thing(a, b), len(set(stems(a)) & set(stems(b)))


def is_group(name: str) -> bool:
    """Says whether a name is a group's: `Rifle Squad` is, and `Squad Leader` is not."""
    return _GROUP.search(_core(name)) is not None


def is_plural(name: str) -> bool:
    return re.search(r"([^sui][sz]|men)$", _core(name)) is not None


def head_count(name: str) -> int | None:
    """Returns the number of models that a name gives, such as the 9 in `9 Riflemen`, or None."""
    found = re.match(r"([1-9]\d?) ?x? ", _tidy(name))
    return int(found[1]) if found and is_plural(name) else None


def multiplier(name: str) -> int:
    """Returns the number of weapons that a name gives, such as the 2 in `2x Cannon` or `Cannon x 2`."""
    found = re.search(r"^([2-9]) ?x | x ?([2-9])$", _tidy(name))
    return int(found[1] or found[2]) if found else 2 if mentions("^pair of|^two", name) else 1
