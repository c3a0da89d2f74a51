"""The cells of a stat line, as army books print them.

A reading that is not `exact` is sound notation that the referee cannot apply in full, such as `4(5)` or
`D6`: keep the original in the notes, and warn. Text that is no notation at all raises UnreadableValue.
"""

import re
from typing import Generic, NamedTuple, TypeVar

from game.armies.profiles import Rule, WeaponType
from game.armies.special_rules import Amount
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, is_nothing, quoted, tidy

T = TypeVar("T")
HIGHEST_STAT = 99
MOST_SHOTS = 100
LONGEST_RANGE = 1000.0


class ParsedStat(NamedTuple, Generic[T]):
    """The value of a stat, and whether that is all that its text said."""

    value: T
    exact: bool = True


class ParsedRange(NamedTuple):
    """A weapon's range in inches, with the rules that its notation implies."""

    most: float | None = None
    least: float = 0.0
    rules: tuple[Rule, ...] = ()
    melee: bool = False


class ParsedWeaponType(NamedTuple):
    """A weapon's type and shots, with the rules that were written beside them."""

    type: WeaponType | None = None
    shots: int = 1
    rules: tuple[Rule, ...] = ()
    unknown: tuple[str, ...] = ()
    """These are the parts that are not built-in rules, as they were typed."""


_USER = r"(as )?(user|model|bearer|wielder)('?s)?"
_DICE = r"\d{0,2}d\d{1,2}(?: ?[-+x] ?\d{1,2})?"
_VARIES = re.compile(
    rf"{_DICE}|({_USER}|s)( ?[-+x] ?\d{{1,2}})?|[+x] ?\d{{1,2}}|\d{{1,2}} ?[x+]|\*+|[x?d]"
    r"|special|spec\.?|varies|variable|var\.?|see .+"
)


def is_bearers_strength(text: str) -> bool:
    """Says whether a weapon's Strength is simply its bearer's, as in `User`."""
    return re.fullmatch(_USER, tidy(text)) is not None


def stat(text: str) -> ParsedStat[int | None]:
    """Reads a stat such as `4` or `-`.

    It keeps the first figure of `4(5)`, `2+1` and `14/11`, and nothing of `D6`, `User x2` and `3+`.
    """
    typed = tidy(text)
    if is_nothing(typed):
        return ParsedStat(None)
    if _VARIES.fullmatch(typed):
        return ParsedStat(None, exact=False)
    if first := re.fullmatch(rf"(\d{{1,2}}) ?(\*+|\(.{{1,20}}\)|[+/] ?(\d{{1,2}}|{_DICE}))", typed):
        return ParsedStat(int(first[1]), exact=False)
    return ParsedStat(parse_values.whole_number(text, 0, HIGHEST_STAT))


def roll_needed(text: str) -> int | None:
    """Reads the roll that a die needs: `5+`, `5` or `5++` is 5, and `-` is None."""
    typed = tidy(text)
    if is_nothing(typed):
        return None
    if found := re.fullmatch(r"([1-7])(\.0)? ?\+{0,2}", typed):
        return int(found[1])
    raise UnreadableValue(f"{quoted(text)} is not a roll needed: write 2+ to 6+, or - for none")


def save(text: str) -> ParsedStat[tuple[int | None, int | None]]:
    """Reads an armour save and an invulnerable one: `5+`, `3+/5+`, `3/5+`, `-/5+`, `4++`, `3+ (4++)`."""
    typed = re.sub(r" ?\(?\binv\w*\.?\)?", "+", tidy(text))
    if is_nothing(typed):
        return ParsedStat((None, None))
    if _VARIES.fullmatch(typed) and not typed.endswith("+"):
        return ParsedStat((None, None), exact=False)
    parts = [part.strip() for part in re.split(r"[/(,]|(?<=\+) (?=\d)", typed.replace("*", "").rstrip(")"))]
    parts = [part for part in parts if part]
    try:
        first, *others = [roll_needed(part) for part in parts]
    except ValueError:
        raise UnreadableValue(f"{quoted(text)} is not a save, such as 5+, 3+/5+, 4++ or -") from None
    exact = "*" not in typed and len(others) < 2
    second = others[0] if others else None
    if parts[0].endswith("++"):
        return ParsedStat((second, first), exact)
    if "(" in typed and not parts[-1].endswith("++"):
        return ParsedStat((first, None), exact=False)
    return ParsedStat((first, second), exact)


def armour(text: str) -> tuple[int, int, int]:
    """Reads a vehicle's front, side and rear armour: `12/10/10`, or `12` all round."""
    if "+" in text:
        raise UnreadableValue(f"{quoted(text)} is a save, which goes under Sv; armour is a vehicle's")
    faces = [parse_values.whole_number(part, 0, HIGHEST_STAT) for part in re.split(r"[-/,; ]+", tidy(text))]
    if len(faces) not in (1, 3):
        raise UnreadableValue(f"{quoted(text)} needs three values: front, side and rear")
    return faces[0], faces[len(faces) // 2], faces[-1]


def weapon_range(text: str) -> ParsedStat[ParsedRange]:
    """Reads a weapon's range: `24"`, `12-48`, `G48`, `G12-48"`, `Template`, `Melee` or `-`."""
    typed = tidy(text)
    if is_nothing(typed):
        return ParsedStat(ParsedRange())
    if parse_values.word_key(typed) in ("template", "flame", "flamer", "flametemplate"):
        return ParsedStat(ParsedRange(rules=(Rule.TEMPLATE,)))
    if parse_values.word_key(typed) in ("melee", "closecombat", "cc"):
        return ParsedStat(ParsedRange(melee=True))
    if typed in ("unlimited", "infinite"):
        return ParsedStat(ParsedRange(LONGEST_RANGE))
    typed = re.sub(r"(?<=\d)'{1,2}", '"', typed)  # No range is in feet.
    if _VARIES.fullmatch(typed.rstrip('"')):
        return ParsedStat(ParsedRange(), exact=False)
    if two := re.fullmatch(r"(\d{1,3})\"? ?(\*+|/ ?\d{1,3}\"?|\(\d{1,3}\"?\))", typed):
        return ParsedStat(ParsedRange(float(two[1])), exact=False)
    figures = re.sub(r"^(guess|g) ?| ?\(?(guess|g)\)?$", "", typed)
    try:
        reach, _ = parse_values.dimensions(
            re.sub(r"^0\"? ?-", "", figures).replace("-", "x").replace("to", "x")
        )
    except UnreadableValue:
        reach = [0.0] if figures.rstrip('"') == "0" else []
    if not reach or "x" in figures or reach != sorted(reach) or reach[-1] > LONGEST_RANGE:
        raise UnreadableValue(f"{quoted(text)} is not a range, such as 24, 12-48, G48 or template")
    rules = (Rule.BARRAGE,) if figures != typed else ()
    return ParsedStat(ParsedRange(reach[-1], reach[0] if len(reach) == 2 else 0.0, rules))


_TYPE = re.compile(
    r"(rapid[-_ ]?fire|pistol|assault|heavy|melee|close[-_ ]combat|ordnance)"
    rf"[-_ ]?(\d{{1,3}}(?![d\d])|{_DICE}|x\b|\*)?"
    r"(?: (.+))?"
)


def weapon_type(text: str) -> ParsedWeaponType:
    """Reads a weapon's type: `Rapid Fire`, `Heavy 1/Blast`, `Assault 2, Melta` or `Ordnance`.

    A rolled number of shots, as in `Heavy D3`, is read as one.
    """
    kind, shots, rules, unknown = None, 1, list[Rule](), list[str]()
    parts = [] if is_nothing(text) else [part.strip() for part in re.split(r"[/,;](?![^()]*\))", text)]
    for part in parts:
        if kind is None and (found := _TYPE.fullmatch(tidy(part))):
            name, count, rest = found.groups()
            kind = _weapon_type(name)
            rules += [Rule.ORDNANCE] if name == "ordnance" else []
            counted = kind in (WeaponType.ASSAULT, WeaponType.HEAVY)
            if counted and count and count.isdecimal() and 1 <= int(count) <= MOST_SHOTS:
                shots, count = int(count), None
            extra = parse_values.rule(rest.strip("()")) if rest else None
            rules += [extra] if extra else []
            unknown += [part] if count not in (None, "1") or (rest and not extra) else []
        elif known := parse_values.rule(part):
            rules.append(known)
        elif not is_nothing(part):
            unknown.append(part)
    return ParsedWeaponType(kind, shots, tuple(dict.fromkeys(rules)), tuple(unknown))


_weapon_type = parse_values.one_of(
    "a weapon type", WeaponType, {"ordnance": WeaponType.HEAVY, "close combat": WeaponType.MELEE}
)


def toughness(text: str) -> tuple[int, int] | None:
    """Reads a Toughness such as `4(5)` as the one to wound and the lower one for outright kills, or gives
    None.
    """
    found = re.fullmatch(r"(\d{1,2}) ?\((\d{1,2})\)", tidy(text))
    return (max(map(int, found.groups())), min(map(int, found.groups()))) if found else None


def variable(text: str) -> Amount | None:
    """Reads a stat that is rolled or is the bearer's Strength, such as `D6+2` or `User x2`, or gives None."""
    typed = tidy(text).replace("×", "x").replace(" ", "")
    if found := re.fullmatch(r"(?:(\d{1,2})\+)?([1-9]?)d([36])([-+]\d{1,2})?", typed):
        return Amount(int(found[1] or 0) + int(found[4] or 0), (int(found[3]),) * int(found[2] or 1))
    found = re.fullmatch(
        r"(?:(?:as)?(?:user|model|bearer|wielder)(?:'?s)?|s|(?=[x+]\d))(?:x(\d))?([-+]\d)?", typed
    )
    return Amount(int(found[2] or 0), stat="S", times=int(found[1] or 1)) if found else None


def variable_shots(part: str) -> tuple[Amount, str] | None:
    """Reads the rolled shots of a type such as `Heavy D3 Blast`, with the words after them, or gives None."""
    found = _TYPE.fullmatch(tidy(part))
    shots = variable(found[2]) if found and found[2] else None
    return (shots, found[3] or "") if found and shots and shots.dice else None
