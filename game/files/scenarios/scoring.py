"""Reads a scenario's conditions, the terms of its score, and its victories."""

import re
from collections.abc import Callable, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from game.files.scenarios.options import find_name
from game.files.scenarios.terms import TermReader
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, one_of, quoted, tidy, whole_number_between, word_key
from game.files.yaml.reader import AllowedKeys, Fields
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode
from game.rules.model.mission_terms import (
    WHOSE,
    Ground,
    MissionCondition,
    ScoreTerm,
    UnitChoice,
    UnitState,
    Victory,
    Whose,
)
from game.rules.model.scenario import Battle
from game.rules.model.sides import Side

_UNITS = AllowedKeys("units", "are", "in", "reaches", also={"group": "units", "is": "are"})
_CONDITION = _UNITS + AllowedKeys("count", "holds", "score", "leads", "turn", "all", "any", "not", "side")
_EVERY_TERM = AllowedKeys("for", "side", "if", "why")
_TERM_KEYS = {
    "enemy losses": _EVERY_TERM + _UNITS + AllowedKeys("times", "lost outside"),
    "survivors": _EVERY_TERM + _UNITS + AllowedKeys("times", "feet from"),
    "units": _EVERY_TERM + _UNITS + AllowedKeys("worth", "feet from"),
    "holding": _EVERY_TERM + AllowedKeys("ground", "worth", "starting at", "unheld"),
    "bonus": _EVERY_TERM + AllowedKeys("worth"),
}
_VICTORY = AllowedKeys("side", "if", "at once", "why")
_term_kind = one_of("something to score", _TERM_KEYS, {"victory points": "enemy losses"})
_state = one_of("a state of a unit", get_args(UnitState), {"wiped out": "dead", "left the table": "left"})
_whose: Callable[[str], Any] = one_of("a side", WHOSE)
_OWN: Whose = "own"
_side = one_of("a side", Side)
_points = whole_number_between(-1_000_000, 1_000_000)


def read_score(battle: Fields, terms: TermReader) -> tuple[ScoreTerm, ...]:
    """Reads the terms of the score, which is plain Victory Points if the scenario gives none."""
    if "score" not in battle.given:
        return Battle().score
    nodes = battle.items("score") if battle.has_some("score") else []
    return tuple(term for node in nodes if (term := _term(node, terms)))


def _term(node: Node, terms: TermReader) -> ScoreTerm | None:
    reader = terms.reader
    named = (
        next((v for k, v in node.pairs if word_key(k.text) == "for"), None)
        if isinstance(node, MappingNode)
        else node
    )
    if named is None:
        reader.fault(node, f"a term of the score needs “for”, which is one of: {', '.join(_TERM_KEYS)}")
    kind: Any = reader.value(named, "for", _term_kind, None) if named else None
    if kind is None:
        return None
    fields = reader.fields(
        node if isinstance(node, MappingNode) else MappingNode(node.line, []),
        f"a score for {kind}",
        _TERM_KEYS[kind],
    )
    for key in {"holding": ["ground"], "bonus": ["if", "worth"], "units": ["units"]}.get(kind, []):
        fields.require(key)
    condition = read_condition(fields.at("if"), terms) if "if" in fields else None
    return ScoreTerm(
        kind,
        fields.get("side", lambda text: None if tidy(text) in ("each", "both") else _side(text), None),
        _units(fields, terms),
        fields.get("times", _times, 1.0),
        terms.edges(fields, "feet from", ()) if "feet from" in fields else None,
        terms.region(fields, "lost outside"),
        _ground(fields, "ground", terms),
        terms.each(fields, "worth", _points) or (1,),
        fields.get("starting at", terms.number, ""),
        fields.get("unheld", _side, None),
        condition,
        fields.prose("why"),
    )


def _times(text: str) -> float:
    times = parse_values.share(tidy(text).removeprefix("x"))
    if not 0 < times <= 100:
        raise UnreadableValue(f"{quoted(text)} must be more than 0 and at most 100")
    return times


def _units(fields: Fields, terms: TermReader) -> UnitChoice:
    groups, states = terms.each(fields, "units", terms.group), terms.each(fields, "are", _state)
    return UnitChoice(groups, states, terms.region(fields, "in"), terms.region(fields, "reaches"))


def _ground(fields: Fields, key: str, terms: TermReader) -> Ground:
    has_quarters, markers, regions = False, [], []
    for node in fields.words(key):
        text = node.text if isinstance(node, ScalarNode) else ""
        if tidy(text) in ("quarters", "the quarters", "quarter", "table quarters"):
            has_quarters = True
        elif marker := find_name(text, {marker.name: None for marker in terms.markers}):
            markers.append(marker)
        else:
            regions.append(terms.region_at(node, key))
    return Ground(has_quarters, tuple(markers), tuple(regions))


def read_condition(node: Node, terms: TermReader) -> MissionCondition:
    """Reads a condition. A list of conditions must all hold."""
    reader = terms.reader
    if isinstance(node, ListNode):
        return MissionCondition("all", parts=tuple(read_condition(each, terms) for each in node.items))
    fields = reader.fields(node, "a condition", _CONDITION)
    kinds = [
        key for key in ("units", "holds", "score", "leads", "turn", "all", "any", "not") if key in fields
    ]
    if len(kinds) != 1:
        if isinstance(node, MappingNode):
            reader.fault(
                node, "a condition needs exactly one of: units, holds, score, leads, turn, all, any, not"
            )
        return MissionCondition("all")
    kind: Any = kinds[0]
    fields.refuse(() if kind == "units" else ("are", "in", "reaches"), "this goes with “units”")
    fields.refuse(() if kind in ("units", "holds") else ("count",), "this goes with “units” or “holds”")
    fields.refuse(() if kind in ("holds", "score") else ("side",), "this goes with “holds” or “score”")
    whose, is_most = (
        fields.get("side", _whose, _OWN),
        kind == "holds" and tidy(fields.text("count")) == "most",
    )
    number, is_none = (1, False) if is_most else fields.get("count", _count, (1, False))
    match kind:
        case "not":
            inner = read_condition(fields.at("not"), terms)
            return replace(inner, negated=not inner.negated)
        case "all" | "any":
            return MissionCondition(
                kind, parts=tuple(read_condition(each, terms) for each in fields.items(kind))
            )
        case "units":
            return MissionCondition(kind, is_none, units=_units(fields, terms), number=number)
        case "holds":
            return MissionCondition(
                kind,
                is_none,
                whose=whose,
                ground=_ground(fields, "holds", terms),
                number=number,
                most=is_most,
            )
        case "leads":
            return MissionCondition(kind, whose=fields.get("leads", _whose, _OWN))
    read = _points if kind == "turn" else lambda text: None if "cost" in tidy(text) else _points(text)
    return MissionCondition(kind, whose=whose, number=fields.get(kind, read, 1))


def _count(text: str) -> tuple[int | None, bool]:
    """Gives the least that will do, and whether the condition asks for none at all."""
    typed = re.sub(r"^at least |\+$", "", tidy(text))
    words: dict[str, tuple[int | None, bool]] = {
        "all": (None, False),
        "any": (1, False),
        "none": (1, True),
        "0": (1, True),
    }
    return words.get(typed) or (parse_values.whole_number(typed, 1, 2000), False)


def read_victories(battle: Fields, terms: TermReader) -> list[tuple[Node, Victory]]:
    """Reads the ordered list of victories, each with its node."""
    victories = []
    for node in battle.items("win"):
        fields = terms.reader.fields(node, "a way to win", _VICTORY)
        side, at_once = fields.need("side", _side, None), fields.get("at once", parse_values.yes_or_no, False)
        if fields.require("if") and side:
            victories.append(
                (node, Victory(side, read_condition(fields.at("if"), terms), at_once, fields.prose("why")))
            )
    return victories


def check_decidable(fields: Fields, battle: Battle, victories: Sequence[tuple[Node, Victory]]) -> None:
    """Records a fault for a game that nothing can decide, and for each victory that can never come."""
    sides = {victory.side for _, victory in victories}
    if battle.otherwise == "higher score" and not battle.score:
        fields.fault(
            "score", "the game cannot be decided: nothing scores, so give a “score”, or “win” and “otherwise”"
        )
    elif battle.otherwise != "higher score" and not sides - {battle.otherwise}:
        result = "a draw" if battle.otherwise == "draw" else f"won by the {battle.otherwise}"
        fields.fault(
            "otherwise", f"the game cannot be decided by play: it is always {result}; add a way to “win”"
        )
    for node, victory in victories:
        if why := _why_never(victory.condition, battle):
            fields.reader.fault(node, f"the game cannot be decided this way: {why}")


def _why_never(condition: MissionCondition, battle: Battle) -> str:
    reasons = [_why_never(part, battle) for part in condition.parts]
    if condition.negated:
        return ""
    if condition.kind in ("all", "any"):
        return next(filter(None, reasons), "") if condition.kind == "all" or all(reasons) else ""
    if condition.kind in ("score", "leads") and not battle.score:
        return "nothing scores"
    if condition.kind == "turn" and (condition.number or 0) > battle.turns + len(battle.extra_turns):
        return f"there is no turn {condition.number}"
    is_leaving = condition.units and condition.units.states == ("left",)
    return (
        "no unit may leave the table until it is listed under “exits”"
        if is_leaving and not battle.exits
        else ""
    )
