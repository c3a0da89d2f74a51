"""Reads the steps that place no units: picks, quarters, rolled numbers, markers, obstacles, free moves and
notices.
"""

import re
from collections.abc import Callable
from typing import Any, get_args

from game.armies.army import MOST_MODELS
from game.armies.special_rules import Amount
from game.files.scenarios.terms import TermReader, read_kind
from game.files.special_rules.parse_clauses import amount
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, one_of, quoted, tidy
from game.files.yaml.reader import AllowedKeys, Fields
from game.rules.model.mission_terms import RegionTerms
from game.rules.model.scenario import (
    ChooseQuarter,
    FreeMoves,
    PickGroup,
    PlaceMarker,
    PlaceObstacles,
    RollNumber,
    Step,
    Tell,
    Who,
    WhoOrEach,
)

GROUND_STEP_KEYS = {
    "pick": AllowedKeys("side", "from", "count", "points", "chosen", "rest"),
    "choose quarter": AllowedKeys("side", "other"),
    "roll": AllowedKeys("as", "dice", "side"),
    "place marker": AllowedKeys("side", "marker", "region"),
    "place obstacles": AllowedKeys("side", "kind", "count", "length", "width", "region"),
    "free move": AllowedKeys("side", "group", "distance"),
    "tell": AllowedKeys("side"),
}
_who: Callable[[str], Any] = one_of("a side", get_args(Who))
_who_or_each: Callable[[str], Any] = one_of("a side", get_args(WhoOrEach), {"both": "each"})
_MOST_OBSTACLES = 50


def read_ground_step(
    name: str, fields: Fields, terms: TermReader, group: Callable[[str], str]
) -> Step | None:
    """Reads a step, but for its title and text. `group` reads the name of a group that exists by now."""
    match name:
        case "pick":
            least, most = fields.get("count", _count, (0, None))
            side, among = fields.need("side", _who_or_each, None), fields.get("from", group, "own")
            share, chosen = fields.get("points", _share, None), fields.name("chosen")
            return side and PickGroup(
                side, chosen, fields.name("rest", ""), among, least, most, share, title=""
            )
        case "choose quarter":
            other = fields.choice("other", "diagonal", "same short edge", "same long edge")
            return (side := fields.need("side", _who, None)) and ChooseQuarter(side, other, title="")
        case "roll":
            dice, sides, plus = fields.need("dice", _dice, (1, 6, 0))
            return RollNumber(
                fields.name("as"), dice, sides, plus, fields.get("side", _who_or_each, None), title=""
            )
        case "place marker":
            side, marker = fields.need("side", _who, None), fields.need("marker", terms.marker, "")
            if any(each.name == marker and each.at for each in terms.markers):
                fields.fault("marker", f"marker: {quoted(marker)} has a fixed place, so no step can place it")
            where = terms.region(fields, "region") or RegionTerms()
            return PlaceMarker(side, marker, where, title="") if side and marker else None
        case "place obstacles":
            side, kind = fields.need("side", _who_or_each, None), str(fields.need("kind", read_kind, ""))
            length, width = fields.get("length", _length, 6.0), fields.get("width", _length, 0.75)
            count, where = (
                fields.get("count", _number, Amount(1)),
                terms.region(fields, "region") or RegionTerms(),
            )
            return side and PlaceObstacles(side, kind, count, length, width, where, title="")
        case "free move":
            side, moving = fields.need("side", _who_or_each, None), fields.get("group", group, "own")
            return side and FreeMoves(side, moving, fields.get("distance", _number, None), title="")
    fields.require("text")
    return Tell(fields.get("side", _who, "attacker"), title="")


def _count(text: str) -> tuple[int, int | None]:
    typed = tidy(text).removeprefix("exactly ")
    found = re.fullmatch(r"(?:(up to|at most|at least) )?(\d{1,4})(?: ?(?:-|to) ?(\d{1,4})|(\+))?", typed)
    if typed in ("any", "all"):
        return (0, None) if typed == "any" else (MOST_MODELS, None)
    if not found or int(found[3] or found[2]) < int(found[2]):
        raise UnreadableValue(f"{quoted(text)} is not a number of units, such as any, 1, up to 3 or 1-3")
    number = int(found[2])
    if found[1] in ("up to", "at most"):
        return 0, number
    return number, None if found[1] or found[4] else int(found[3] or number)


def _share(text: str) -> float:
    share = parse_values.share(tidy(text).removeprefix("up to ").replace("half", "1/2"))
    if not 0 < share <= 1:
        raise UnreadableValue(f"{quoted(text)} is not a share of the points, such as 1/2 or 25%")
    return share


def _dice(text: str) -> tuple[int, int, int]:
    found = re.fullmatch(r"([1-9]?)d([2-6])([-+]\d{1,2})?", tidy(text).replace(" ", ""))
    if not found:
        raise UnreadableValue(f"{quoted(text)} is not a roll that D6s can make, such as D4 or 2D6+6")
    return int(found[1] or 1), int(found[2]), int(found[3] or 0)


def _number(text: str) -> Amount:
    number = amount(text)
    if number.stat or not 0 < number.number + sum(number.dice) <= _MOST_OBSTACLES:
        raise UnreadableValue(
            f"{quoted(text)} is not a number or a roll up to {_MOST_OBSTACLES}, such as 6 or D3+3"
        )
    return number


def _length(text: str) -> float:
    length = parse_values.inches(text)
    if not 0.25 <= length <= 48:
        raise UnreadableValue(f"{quoted(text)} must be from 0.25″ to 48″")
    return length
