"""Reads the short phrases of a special rule, such as `at best 4+` and `friends within 12`.

Each function raises UnreadableValue, with the cause, for a phrase that makes no sense.
"""

import re
from typing import Any

from msgspec.structs import replace

from game.armies import effect_words as words
from game.armies.special_rules import Amount, Change, Condition, DiceChange, RuleTest
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, did_you_mean, one_of, quoted, tidy

_ALSO = {
    "weapon skill": "WS",
    "ballistic skill": "BS",
    "strength": "S",
    "toughness": "T",
    "wounds": "W",
    "initiative": "I",
    "attacks": "A",
    "leadership": "Ld",
    "armor": "armour",
    "hit": "to hit",
    **dict.fromkeys(("Sv", "armor save"), "armour save"),
    **dict.fromkeys(("invulnerable", "inv"), "invulnerable save"),
    "cover": "cover save",
    "armour penetration": "penetration",
    "difficult terrain": "terrain",
    "reserve": "reserves",
    "weapon strength": "weapon S",
}
figure = one_of("a figure that a rule can set", words.FIGURES, _ALSO)
roll = one_of(
    "a roll", words.ROLLS, {k: v for k, v in _ALSO.items() if v in words.ROLLS} | {"wound": "to wound"}
)
_own_stat = one_of(
    "a number, dice or a stat",
    (*words.MODEL_STATS, "models", "margin"),
    {k: v for k, v in _ALSO.items() if v in words.MODEL_STATS} | {"user": "S"},
)
_MOST_DICE, _LARGEST, _MOST_ALTERNATIVES = 10, 240, 8


def amount(text: str) -> Amount:
    """Reads `3`, `D3+1`, `2D6`, `own Ld`, `S+1` or `user x2`."""
    typed = re.sub(r"^(own|its|as|the|bearer'?s) ", "", tidy(text).replace("×", "x").removesuffix('"'))
    number, dice, stat, times = 0, tuple[int, ...](), "", 1
    for sign, term in re.findall(r"([-+]?)([^-+]+)", typed):
        if not (term := term.strip()):
            continue
        if term.isdecimal() and len(term) < 4:
            number += -int(term) if sign == "-" else int(term)
        elif (rolled := re.fullmatch(r"(\d{0,2}) ?d ?(\d+)", term)) and sign != "-":
            if rolled[2] not in ("3", "6") or not 0 < int(rolled[1] or 1) <= _MOST_DICE - len(dice):
                raise UnreadableValue(f"{quoted(text)} cannot be rolled: use up to {_MOST_DICE} D6 or D3")
            dice += (int(rolled[2]),) * int(rolled[1] or 1)
        elif not stat and sign != "-":
            name, factor = re.fullmatch(r"(.*?)(?: ?x ?(\d))?", term).groups()  # type: ignore[union-attr]
            stat, times = _own_stat(name), int(factor or 1)
        else:
            raise UnreadableValue(f"{quoted(text)} is not an amount, such as 2, D3+1 or S+1")
    if not re.search(r"\w", typed) or abs(number) > _LARGEST:
        raise UnreadableValue(f"{quoted(text)} is not an amount up to {_LARGEST}, such as 2, D3+1 or S+1")
    return Amount(number, dice, stat, times)


def change(name: str, text: str) -> Change:
    """Reads what becomes of a figure: `+1`, `x2`, `=4`, `4+`, `at most 12`, `at best 4+` or `none`."""
    typed, is_needed = tidy(text).replace("×", "x"), name in words.ROLLS_NEEDED
    if name == "type":
        return Change(name, "=", Amount(stat=parse_values.unit_type(typed.removeprefix("="))))
    if typed == "half" and name not in words.ROLLS:
        return Change(name, "half")
    if parse_values.is_nothing(typed):
        if name not in ("save", *words.SAVES, "AP", "to wound"):
            raise UnreadableValue(f"{name} cannot be none")
        return Change(name, "none")
    found = re.fullmatch(r"(at most|at least|at best|at worst|[=x+]|(?=-)|) ?(.*?)(\+?)", typed)
    assert found
    best, worst = ("at least", "at most") if name in words.LOWER_IS_BETTER else ("at most", "at least")
    how: Any = {"at best": best, "at worst": worst, "": "+" if typed.startswith("-") else "="}.get(
        found[1], found[1]
    )
    value = amount(found[2])
    if found[3] and not is_needed:
        raise UnreadableValue(f"{quoted(text)} is a roll needed, and {name} is not one; for a bonus write +1")
    if is_needed and found[3] and found[1] in ("at most", "at least"):
        raise UnreadableValue(f"{quoted(text)} could mean either: write `at best` or `at worst`")
    if is_needed and how != "+" and (how == "x" or value.dice or value.stat or not 1 <= value.number <= 6):
        raise UnreadableValue(f"{quoted(text)} does not suit a roll: write +1, -1, 4+ or at best 4+")
    if how != "+" and name in (*words.DISTANCE_ROLLS, "damage", "first turn"):
        raise UnreadableValue(f"{quoted(text)} does not suit the {name} roll: write a bonus, such as +1")
    if value.dice and how not in ("=", "+"):
        raise UnreadableValue(f"{quoted(text)} cannot use dice: they go with + and =")
    if how == "x" and not 0 <= value.number <= 10:
        raise UnreadableValue(f"{quoted(text)} must be from x0 to x10")
    return Change(name, how, value)


_again = one_of(
    "a way to roll again",
    ("failed", "passed", "ones", "one die", "any"),
    {
        "misses": "failed",
        "missed": "failed",
        "fail": "failed",
        "1s": "ones",
        "one": "one die",
        "": "any",
        "all": "any",
    },
)
_keep = one_of("a die to keep", ("all", "best", "worst", "highest", "lowest", "chosen"))


def dice_change(name: str, text: str) -> DiceChange:
    """Reads `again if failed`, `again ones`, `again one die`, `add 1` or `add 1 keep best`."""
    typed = tidy(text).replace(",", " ")
    if found := re.fullmatch(
        r"(?:add |\+ ?)(?:(\d|an?|one) ?)?(?:d6|dice|die)?(?: +(?:and )?keep (?:the )?(.+))?", typed
    ):
        keep: Any = _keep(found[2] or "all")
        extra = int(found[1]) if (found[1] or "").isdecimal() else 1
        if keep == "all" and name in words.ROLLS_NEEDED and name != "terrain":
            raise UnreadableValue(f"{name} is rolled on one die, so say which to keep: add 1 keep best")
        if keep == "chosen" and name not in words.DISTANCE_ROLLS:
            raise UnreadableValue("dice are chosen only for a distance: keep best or worst")
        if not 1 <= extra <= 4:
            raise UnreadableValue("a rule may add 1 to 4 dice")
        return DiceChange(name, extra=extra, keep=keep)
    which = re.sub(r"\b(roll|re-?roll|again|if)\b", "", typed).strip()
    again: Any = _again(which) if which else "any"
    return DiceChange(name, again)


def label(text: str) -> str:
    """Reads a tag, in the one spelling by which it is compared."""
    return str(parse_values.rule(text) or tidy(text))


_plain = one_of(
    "a condition",
    words.PLAIN_CONDITIONS,
    {"melee": "close combat", "combat": "close combat", "allows save": "allows a save", "cover": "in cover"},
)
_counted = one_of("something to compare", words.COUNTED_CONDITIONS, {"strength": "S"})
_facing = one_of("a facing", ("front", "side", "rear"))


def condition(text: str) -> Condition:
    """Reads one condition, such as `not kills outright`, `target has vehicle` or `range at most 12`."""
    found = None
    for each in reversed(tidy(text).split(" or else ", _MOST_ALTERNATIVES)):
        found = replace(_one_condition(each), or_else=found)
    assert found
    return found


def _one_condition(text: str) -> Condition:
    found = re.fullmatch(r"(not )?(?:(other|attacker|target) )?(?:is )?(not )?(.*)", tidy(text))
    assert found
    negated, rest = bool(found[1]) != bool(found[3]), found[4]
    party: Any = found[2] or "self"
    if tagged := re.fullmatch(r"(has|lacks) (.+)", rest):
        return Condition("has", party, negated != (tagged[1] == "lacks"), words=_labels(tagged[2]))
    if near := re.fullmatch(r"near (.+?)(?: within (\d{1,3})\"?)?", rest):
        return Condition("near", party, negated, int(near[2] or 6), _labels(near[1]))
    if terrain := re.fullmatch(r"terrain called (.+)", rest):
        return Condition("terrain called", party, negated, words=_labels(terrain[1]))
    if share := re.fullmatch(r"at most (\d{1,2}) ?% of (.+) left", rest):
        return Condition("share", party, negated, int(share[1]), _labels(share[2]))
    if rest.startswith("facing "):
        return Condition("facing", party, negated, words=tuple(map(_facing, rest[7:].split(" or "))))
    if compared := re.fullmatch(r"(\w+) (at most|at least|over|under) (\d{1,4})\"?", rest):
        kind, is_over = _counted(compared[1]), compared[2] in ("at least", "over")
        # Everything is compared as `at most`, and a whole number that is under 5 is at most 4.
        strict = compared[2] in ("at least", "under")
        if strict and kind in ("moved", "range"):
            raise UnreadableValue(f"{quoted(text)}: a distance is `at most` or `over` a number")
        return Condition(f"{kind} at most", party, negated != is_over, int(compared[3]) - strict)
    try:
        return Condition(_plain(rest), party, negated)
    except UnreadableValue:
        others = (
            "has WORD",
            "lacks WORD",
            "near WORD",
            "terrain called WORD",
            "facing rear",
            "range at most 12",
            "models at least 5",
        )
        advice = did_you_mean(rest, (*words.PLAIN_CONDITIONS, *others))
        raise UnreadableValue(f"{quoted(text)} is not a condition{advice}") from None


def _labels(text: str) -> tuple[str, ...]:
    return tuple(map(label, text.split(" or ")))


def rule_test(text: str) -> RuleTest:
    """Reads `4+`, `Ld`, `2D6 <= models` or `2D6 >= 8`."""
    typed = tidy(text).replace("≤", "<=").replace("≥", ">=")
    if found := re.fullmatch(r"([1-6]) ?\+|(6)", typed):
        return RuleTest(Amount(int(found[1] or found[2])))
    if typed in ("ld", "leadership", "psychic", "their ld", "their leadership"):
        kind: Any = "psychic" if typed == "psychic" else "theirs" if typed.startswith("their") else ""
        return RuleTest(Amount(stat="Ld"), 2, True, kind)
    if (found := re.fullmatch(r"([1-6]?)d6 ?([<>])= ?(.+)", typed)) and not (needs := amount(found[3])).dice:
        return RuleTest(needs, int(found[1] or 1), at_most=found[2] == "<")
    raise UnreadableValue(f"{quoted(text)} is not a test, such as 4+, Ld or 2D6 <= models")


_PARTS = "|".join(words.PARTS_OF_A_TURN)
_event = one_of(
    "a moment", words.EVENTS, {"death": "on death", "charge": "charging", "close combat": "fighting"}
)


def moment(text: str) -> str:
    """Reads a moment, and returns it as `start of own turn`, `during enemy shooting` or one of the events."""
    typed = re.sub(r"\b(the|at|its|of|during|in)\b|'s", " ", tidy(text)).split()
    found = re.fullmatch(
        rf"(?:(start|end) )?(?:(own|enemy|either|any|each|every) )?({_PARTS})( phase)?",
        " ".join(typed),
    )
    if found and (found[1] or found[2] or found[4] or found[3] != "shooting"):
        whose = found[2] if found[2] in ("own", "enemy") else "either" if found[2] else "own"
        return f"{f'{found[1]} of' if found[1] else 'during'} {whose} {found[3]}"
    try:
        return _event(text)
    except UnreadableValue:
        examples = ("start of own turn", "end of either assault", "own shooting phase")
        raise UnreadableValue(
            f"{quoted(text)} is not a moment{did_you_mean(text, (*words.EVENTS, *examples))}"
        ) from None


_single = one_of(
    "somebody whom a rule can affect",
    ("bearer", "unit", "army", "target", "attacker", "victims"),
    {"self": "bearer", "model": "bearer", "squad": "unit"},
)


def who(text: str) -> tuple[str, int, int]:
    """Reads whom an effect is for, with its longest reach in inches and the dice rolled for that.

    Examples are `unit`, `friends within 12` and `an enemy within 2D6`.
    """
    if rolled := re.fullmatch(r"(friends|enemies) within ([1-6]?)d6\"?", tidy(text)):
        return rolled[1], 6 * int(rolled[2] or 1), int(rolled[2] or 1)
    found = re.fullmatch(
        r"(friends|enemies|a friend|an enemy) (?:within (\d{1,3})\"?|in contact)", tidy(text)
    )
    if found:
        return found[1], int(found[2] or 0), 0
    if re.match(r"(an? )?(friend|enem)", tidy(text)):
        raise UnreadableValue(f"{quoted(text)} needs a reach in whole inches, as in `friends within 12`")
    return _single(text), 0, 0


def uses(text: str) -> tuple[int, str]:
    """Reads `1 a game`, `once a turn` or `3`, which is for the game."""
    found = re.fullmatch(r"([1-9]\d?|once|twice)(?: (?:a|per|each) (game|battle|turn))?", tidy(text))
    if not found:
        raise UnreadableValue(f"{quoted(text)} is not a number of uses, such as `1 a game` or `2 a turn`")
    return int({"once": 1, "twice": 2}.get(found[1], found[1])), "turn" if found[2] == "turn" else "game"
