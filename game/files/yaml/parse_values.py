"""Words, numbers and measures as people type them. `parse_stats` builds stat lines on these.

Each function takes text, and gives its meaning or raises UnreadableValue. None of them guesses.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from game.armies.army import Points, Slot, UnitType
from game.armies.profiles import Rule
from game.table.shapes import MM, Base

T = TypeVar("T")


class UnreadableValue(ValueError):
    """A text is not a value of the kind that was wanted. The message says why, for players."""


def printable(text: str) -> str:
    """Returns a text with a space in place of each character that cannot be printed."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def quoted(text: str) -> str:
    """Returns a player's text in quotes, short and on one line, for a message."""
    shown = printable(text[:60])
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"


# Words

_MARKS = str.maketrans(
    {
        **dict.fromkeys("“”„″", '"'),
        **dict.fromkeys("‘’′\u00b4`", "'"),
        **dict.fromkeys("\u2010\u2011\u2012–—−", "-"),
        "×": "x",
    }
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")
)


def tidy(text: str) -> str:
    """Returns a text in lower case, with plain quotes and dashes and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_MARKS)).casefold().split())


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """Returns a word without case, spaces or punctuation: `Fast_Attack` gives `fastattack`."""
    tidied = tidy(text)
    return re.sub(r"[\s_\-:'\"]+|\.(?!\d)", "", tidied) or tidied


def closest_match(text: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Returns the choice that a misspelt word was probably meant to be, or None."""
    by_word = {word_key(choice): choice for choice in choices}
    typed = word_key(text[:60])
    swapped = (choice for spelt, choice in by_word.items() if sorted(spelt) == sorted(typed))
    close = get_close_matches(typed, by_word, 1, cutoff)
    return by_word[close[0]] if close else next(swapped, None)


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    """Returns the end of a message about an unknown word: the likely one, or else all that would do."""
    known = list(choices)
    if meant := closest_match(text, known):
        return f"; did you mean {quoted(meant)}?"
    if not known:
        return ""
    return f"; use one of: {printable(', '.join(known[:30]))}{'…' if len(known) > 30 else ''}"


def one_of(what: str, choices: Iterable[T], also: Mapping[str, T] | None = None) -> Callable[[str], T]:
    """Returns a reader of a word from a list, singular or plural. `also` gives other spellings."""
    named = {str(choice): choice for choice in choices}
    find = _finder({**(also or {}), **named})

    def read(text: str) -> T:
        if (found := find(text)) is None:
            raise UnreadableValue(f"{quoted(text)} is not {what}{did_you_mean(text, named)}")
        return found

    return read


def _finder(meanings: Mapping[str, T]) -> Callable[[str], T | None]:
    by_word = {word_key(name): meaning for name, meaning in meanings.items()}

    def find(text: str) -> T | None:
        typed = word_key(text)
        return next((by_word[s] for s in (typed, typed + "s", typed.removesuffix("s")) if s in by_word), None)

    return find


def is_nothing(text: str) -> bool:
    """Says whether a text is a way of writing that there is none: `-`, `none`, `n/a`."""
    return tidy(text) in ("", "-", "--", "~", "none", "null", "nil", "n/a", "no")


def yes_or_no(text: str) -> bool:
    """Reads `yes`, `true`, `on`, `y` or `1` as True, and their opposites as False."""
    if word_key(text) in ("yes", "true", "on", "y", "1"):
        return True
    if word_key(text) in ("no", "false", "off", "n", "0"):
        return False
    raise UnreadableValue(f"{quoted(text)} is not yes or no")


# Numbers


def number(text: str) -> float:
    """Reads a number: `1,500`, `1 500`, `7.5`, `7,5`, `1/2`, `4 3/4` or `010`, which is ten."""
    typed = tidy(text)
    sign = -1 if typed.startswith("-") else 1
    digits = typed[1:].lstrip() if typed.startswith(("-", "+")) else typed
    if len(digits) > 40:
        raise UnreadableValue(f"{quoted(text)} is not a number")
    if re.fullmatch(r"[1-9]\d{0,2}([, '_])\d{3}(\1\d{3})*(\.\d+)?", digits):
        return sign * float(re.sub("[, '_]", "", digits))
    if re.fullmatch(r"(\d+\.?\d*|\.\d+)(e\+?\d\d?|e-\d{1,3})?|\d+,\d\d?|0,\d+|\d+,\d{4,}", digits):
        return sign * float(digits.replace(",", "."))
    if fraction := re.fullmatch(r"(?:(\d+) )?(\d+) ?/ ?([1-9]\d*)", digits):
        return sign * (int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]))
    raise UnreadableValue(f"{quoted(text)} is not a number")


def _amount(text: str) -> float:
    """A number that is never given to three places, so that `1.500` may well be fifteen hundred."""
    if "/" in text and not re.search(r"\b1/2$", text):
        raise UnreadableValue(f"{quoted(text)} is not a number")
    if found := re.fullmatch(r"([1-9]\d{0,2})\.(\d{3})", tidy(text)):
        raise UnreadableValue(
            f"{quoted(text)} could be {found[1]}{found[2]} or {float(found[0]):g}; write which"
        )
    return number(text)


def whole_number(text: str, least: int = 0, most: int = 1_000_000) -> int:
    """Reads a whole number from `least` to `most`."""
    value = _amount(text)
    if not value.is_integer():
        raise UnreadableValue(f"{quoted(text)} is not a whole number")
    if not least <= value <= most:
        raise UnreadableValue(f"{quoted(text)} must be from {least:,} to {most:,}")
    return int(value)


def whole_number_between(least: int, most: int) -> Callable[[str], int]:
    """Returns a reader of a whole number from `least` to `most`."""
    return lambda text: whole_number(text, least, most)


def points(text: str) -> Points:
    """Reads a cost in points: `90`, `90 pts`, `1,500 points` or `12.5`."""
    typed = re.sub(r"(?i)(points?|point\(s\)|pts?\.?|p)$", "", text.strip()).strip()
    value = 0.0 if tidy(typed) == "free" else _amount(typed or text)
    if not 0 <= value <= 1_000_000:
        raise UnreadableValue(f"{quoted(text)} must be from 0 to 1,000,000")
    return int(value) if value.is_integer() else value


def share(text: str) -> float:
    """Reads a fraction of a whole: `1/4`, `25%`, `0.25` or `a quarter`."""
    typed = tidy(text)
    named = {"all": 1.0, "half": 0.5, "third": 1 / 3, "quarter": 0.25}.get(typed.removeprefix("a "))
    return named or (number(typed[:-1]) / 100 if typed.endswith("%") else number(text))


def dice(text: str) -> int:
    """Reads a number of D6: `4D6`, `d6` or `2d6"`."""
    found = re.fullmatch(r"(\d{0,3}) ?x? ?d ?6 ?(\"|''|in|inches)?", tidy(text))
    if not found:
        raise UnreadableValue(
            f"{quoted(text)} is not a dice expression; write a number of D6, such as D6 or 4D6"
        )
    count = int(found[1] or 1)
    if not 1 <= count <= 20:
        raise UnreadableValue(f"{quoted(text)} must be from 1 to 20 dice")
    return count


# Measures

_INCHES_IN = {
    **dict.fromkeys(("inches", "inch", "ins", "in", '"', "''"), 1.0),
    **dict.fromkeys(("feet", "foot", "ft", "'"), 12.0),
    **dict.fromkeys(("millimetres", "millimeters", "mm"), MM),
    **dict.fromkeys(("centimetres", "centimeters", "cm"), 10 * MM),
    "m": 1000 * MM,
}
_UNIT = re.compile(rf"(?<![a-z])({'|'.join(_INCHES_IN)})\.?$")


def measure(text: str) -> tuple[float, float | None]:
    """Reads a distance as its number, and the inches in its unit if it names one."""
    typed = tidy(text)
    unit = _UNIT.search(typed)
    figure = typed[: unit.start()].strip() if unit else typed
    if found := re.fullmatch(r"([1-9]\d{0,2}),(\d{3})", figure):
        raise UnreadableValue(
            f"{quoted(text)} could be {found[1]}.{found[2]} or {found[1]}{found[2]}; write which"
        )
    try:
        return number(figure), _INCHES_IN[unit[1]] if unit else None
    except UnreadableValue:
        raise UnreadableValue(f"{quoted(text)} is not a distance, such as 12, 12″ or 30cm") from None


def coordinate(text: str) -> float:
    """Reads a distance in inches, which may be negative."""
    value, unit = measure(text)
    return value * (unit or 1.0)


def inches(text: str) -> float:
    """Reads a distance in inches, which may not be negative: `12`, `12"`, `12 in`, `6ft` or `30cm`."""
    if (value := coordinate(text)) < 0:
        raise UnreadableValue(f"{quoted(text)} cannot be negative")
    return value


def dimensions(text: str) -> tuple[list[float], bool]:
    """Reads `25mm` or `4.75 x 3.5in` as inches, and says whether a unit was named.

    One unit serves both sides.
    """
    parts = [measure(part) for part in re.split(r"x|\*|by", tidy(text))]
    named = [unit for _, unit in parts if unit]
    if len(parts) > 2 or any(value <= 0 for value, _ in parts):
        raise UnreadableValue(f"{quoted(text)} must be one or two distances of more than 0, such as 6x4")
    return [value * (unit or (named[0] if named else 1.0)) for value, unit in parts], bool(named)


def base(text: str) -> Base:
    """Reads a model's base: `25mm`, `25 mm square`, `50x25mm` or `4.75x3.5in`.

    With no unit, 20 or more is millimetres.
    """
    typed = tidy(text)
    shapes = r"\b(round|circle|circular|square|oval|rectangle|rectangular|base|hull|diameter)\b|[()ø]"
    try:
        sides, has_unit = dimensions(re.sub(shapes, "", typed))
    except UnreadableValue:
        raise UnreadableValue(f"{quoted(text)} is not a base, such as 25mm or 4.75x3.5in") from None
    if not has_unit and min(sides) >= 20:
        sides = [side * MM for side in sides]
    elif not has_unit and max(sides) > 12:
        raise UnreadableValue(f"{quoted(text)} could be in millimetres or inches; add mm or in")
    if not all(0.1 <= side <= 240 for side in sides):
        raise UnreadableValue(f"{quoted(text)} must measure from 0.1″ to 240″; check its unit")
    return Base(sides[0], sides[-1]) if len(sides) == 2 or "square" in typed else Base(sides[0])


def base_text(shape: Base) -> str:
    """Returns the shortest spelling of a base that `base` reads back exactly."""
    sides = [shape.length] if shape.width is None else [shape.length, shape.width]
    in_inches = "x".join(repr(float(side)).removesuffix(".0") for side in sides) + "in"
    in_mm = "x".join(f"{side / MM:g}" for side in sides) + "mm"
    exact = dimensions(in_mm)[0] == sides
    return in_mm if exact and len(in_mm) < len(in_inches) else in_inches


def default_base(kind: UnitType) -> Base:
    """Returns the usual base of a unit type, for a model whose list gives none."""
    return _LIKELY_BASES.get(kind, Base(25 * MM))


_LIKELY_BASES = {
    UnitType.MONSTER: Base(60 * MM),
    UnitType.WALKER: Base(60 * MM),
    UnitType.BIKE: Base(50 * MM, 25 * MM),
    UnitType.CAVALRY: Base(50 * MM, 25 * MM),
    UnitType.JETBIKE: Base(32 * MM),
    UnitType.VEHICLE: Base(4.75, 3.5),
}


# The words of an army list

slot = one_of(
    "a slot",
    Slot,
    {
        **dict.fromkeys(("headquarters", "h.q."), Slot.HQ),
        **dict.fromkeys(("fast", "fa"), Slot.FAST_ATTACK),
        **dict.fromkeys(("heavy", "hs"), Slot.HEAVY_SUPPORT),
        **dict.fromkeys(("no slot", "no force org", "dedicated transport", "-", "n/a"), Slot.NONE),
    },
)

unit_type = one_of(
    "a unit type",
    UnitType,
    {
        "monstrous creature": UnitType.MONSTER,
        **dict.fromkeys(("jump infantry", "jump pack", "jump troops"), UnitType.JUMP),
        "biker": UnitType.BIKE,
        "beast": UnitType.CAVALRY,
    },
)

_rule = _finder(
    {
        **{str(known): known for known in Rule},
        "independent character": Rule.CHARACTER,
        **dict.fromkeys(("knows no fear", "and they shall know no fear", "atsknf"), Rule.KNOW_NO_FEAR),
        "fleet of foot": Rule.FLEET,
        "heavy armor": Rule.HEAVY_ARMOUR,
        "smoke launchers": Rule.SMOKE,
        "frag": Rule.FRAG_GRENADES,
        "krak": Rule.KRAK_GRENADES,
        **dict.fromkeys(("2 hand weapons", "two close combat weapons"), Rule.TWO_HAND_WEAPONS),
        "linked": Rule.TWIN_LINKED,
        "gets hot!": Rule.GETS_HOT,
    },
)


def rule(text: str) -> Rule | None:
    """Returns the special rule that a text names, or None if the referee does not know it."""
    return _rule(text)


def colour(text: str) -> str:
    """Reads a web colour's name (`steel blue`) or code, and returns it as #rrggbb."""
    typed = word_key(text)
    if re.fullmatch(r"#?[0-9a-f]{6}", typed):
        return "#" + typed.removeprefix("#")
    from PIL import ImageColor

    try:
        channels = ImageColor.getrgb(typed)[:3]
    except ValueError:
        channels = None
    if channels is None or max(channels) > 255:
        meant = closest_match(text, ImageColor.colormap)
        advice = f"did you mean {quoted(meant)}?" if meant else "use a name such as steel blue, or #4682b4"
        raise UnreadableValue(f"{quoted(text)} is not a colour; {advice}")
    return "#" + bytes(channels).hex()
