"""The conditions of an `if` clause that depend only on a unit and on the facts of an attack."""

from collections.abc import Callable
from typing import NamedTuple

from game.armies.special_rules import Condition
from game.rules.model.units import Mark, Status, Unit
from game.rules.model.view import View
from game.rules.positions.cover import is_in_cover
from game.table.shapes import TOUCH


class Facts(NamedTuple):
    """What is known so far about an attack or a move. Both its parties share these."""

    attack: str = ""
    """It is `shooting`, `close combat` or empty."""
    distance: float | None = None
    half_range: bool = False
    moved: float | None = None
    """The length of the move that is being made, which the unit does not yet show."""
    facing: str = ""
    S: int | None = None
    AP: int | None = None
    allows_save: bool = True
    ignores_armour: bool = False
    outright: bool = False
    grenade: bool = False
    supporting: bool = False
    """The blow is the one plain attack of a model that is out of base contact."""


NO_FACTS = Facts()
KNOWN_ON_LANDING = frozenset(
    {"facing", "S at most", "AP at most", "allows a save", "ignores armour", "kills outright"}
)
"""These conditions cannot be judged until a hit meets its victim."""


def is_true(condition: Condition, view: View, unit: Unit, facts: Facts) -> bool:
    """Judges a condition other than `has` and `near`, leaving its `not` aside."""
    if condition.kind == "facing":
        return facts.facing in condition.words
    if condition.kind == "terrain called":
        names = (f"{piece.name} {piece.kind}".casefold() for piece in view.table.terrain)
        return any(word in name for name in names for word in condition.words)
    if not condition.kind.endswith(" at most"):
        return bool(_PLAIN[condition.kind](view, unit, facts))
    value = _COUNTED[condition.kind.removesuffix(" at most")](view, unit, facts)
    return value is not None and value <= condition.number + TOUCH


def _distance_moved(view: View, unit: Unit, facts: Facts) -> float:
    carried = view.units[unit.aboard].speed if unit.aboard else 0.0
    return max(unit.speed, carried) if facts.moved is None else facts.moved


def _is_first_round(view: View, unit: Unit, facts: Facts) -> bool:
    return any(Mark.CHARGING in each.marks for each in (unit, *(view.units[id] for id in unit.foes)))


_PLAIN: dict[str, Callable[[View, Unit, Facts], object]] = {
    "shooting": lambda view, unit, facts: facts.attack == "shooting",
    "close combat": lambda view, unit, facts: (
        facts.attack == "close combat" or (not facts.attack and unit.engaged)
    ),
    "first round": _is_first_round,
    "charging": lambda view, unit, facts: Mark.CHARGING in unit.marks,
    "engaged": lambda view, unit, facts: unit.engaged,
    "falling back": lambda view, unit, facts: unit.falling_back,
    "own turn": lambda view, unit, facts: view.active is unit.side,
    "moved": lambda view, unit, facts: (
        _distance_moved(view, unit, facts) > TOUCH or (Mark.MOVED in unit.marks and not unit.is_vehicle)
    ),
    "disembarked": lambda view, unit, facts: Mark.DISEMBARKED in unit.marks,
    "half range": lambda view, unit, facts: facts.half_range,
    "in cover": lambda view, unit, facts: unit.on_table and is_in_cover(view, unit),
    "unhurt": lambda view, unit, facts: all(model.wounds >= model.profile.wounds for model in unit.living),
    "shaken": lambda view, unit, facts: not {Status.SHAKEN, Status.STUNNED}.isdisjoint(unit.status),
    "grenade": lambda view, unit, facts: facts.grenade,
    "supporting": lambda view, unit, facts: facts.supporting,
    "allows a save": lambda view, unit, facts: facts.allows_save,
    "ignores armour": lambda view, unit, facts: facts.ignores_armour,
    "kills outright": lambda view, unit, facts: facts.outright,
}
_COUNTED: dict[str, Callable[[View, Unit, Facts], float | None]] = {
    "moved": _distance_moved,
    "range": lambda view, unit, facts: facts.distance,
    "models": lambda view, unit, facts: len(unit.living),
    "turn": lambda view, unit, facts: view.turn,
    "S": lambda view, unit, facts: facts.S,
    "AP": lambda view, unit, facts: facts.AP,
}


def is_about_the_wound(condition: Condition) -> bool:
    """Tells whether a condition of a rule that restores casualties asks how the model fell."""
    return condition.kind in (*KNOWN_ON_LANDING, "shooting", "close combat") or condition.party == "attacker"


def is_about_an_attack(condition: Condition) -> bool:
    """Tells whether a condition can be judged only when an attack is made."""
    kinds = ("range at most", "half range", "grenade", "supporting")
    return is_about_the_wound(condition) or condition.party != "self" or condition.kind in kinds
