"""The few ideas that a scenario combines: edges, regions, groups, conditions and scores, as data.

docs/scenario-terms.md explains each. `rules/terms/` says what they come to in a game.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from game.armies.army import Slot, UnitType
from game.armies.special_rules import SpecialRule
from game.rules.model.sides import Side
from game.table.polygons import Point
from game.table.quarters import Quarter
from game.table.zones import Edge

Whose = Literal["own", "enemy", "attacker", "defender"]
"""A side by its role, or as the side in question sees it."""
WHOSE = ("own", "enemy", "attacker", "defender")


def side_meant(whose: str, side: Side) -> Side:
    """Gives the side that a word means, when `side` is the one in question."""
    return {"own": side, "enemy": side.other}.get(whose) or Side(whose)


class EdgeTest(Struct, frozen=True, omit_defaults=True):
    """One thing that must be true of a table edge. A set of edges is all those that pass some tests."""

    kind: Literal["long", "short", "is", "beside", "opposite", "touching", "nearest", "away from"]
    name: str = ""
    """For `is`, `beside` and `opposite` it is a compass point, a Whose, or a name that a step gave an edge.
    """
    anchor: "Anchor | None" = None
    """The other kinds measure from this."""
    negated: bool = False


Edges = tuple[EdgeTest, ...]
"""With no tests it is every edge."""
OWN_EDGE: Edges = (EdgeTest("is", "own"),)


class Anchor(Struct, frozen=True, omit_defaults=True):
    """Something on the table that distances are measured from."""

    kind: Literal[
        "edges", "centre", "centre line", "corners", "point", "quarter", "zone", "marker", "models", "region"
    ]
    name: str = ""
    """It is a marker, a group, a Whose for a zone or a quarter, or a Quarter."""
    edges: Edges = ()
    point: Point | None = None
    region: "RegionTerms | None" = None


class Distance(Struct, frozen=True, omit_defaults=True):
    """So many `inches`, plus a `share` of the way across the table, plus a number that a step `rolled`."""

    inches: float = 0.0
    share: float = 0.0
    rolled: str = ""


class RegionTest(Struct, frozen=True, omit_defaults=True):
    """Ground must be within a distance of an anchor, or else `beyond` it."""

    anchor: Anchor
    distance: Distance = Distance()
    beyond: bool = False


class RegionTerms(Struct, frozen=True, omit_defaults=True):
    """The ground of the table that passes every test, and is in one of `any_of` if there are any."""

    tests: tuple[RegionTest, ...] = ()
    any_of: "tuple[RegionTerms, ...]" = ()
    name: str = ""
    """The players know it by this, if the scenario names it."""


class GroupFilter(Struct, frozen=True, omit_defaults=True):
    """A group that is every unit of a kind. An empty field asks nothing, and of a list any one will do."""

    side: Side | None = None
    slots: tuple[Slot, ...] = ()
    types: tuple[UnitType, ...] = ()
    rules: tuple[str, ...] = ()
    """These are rules, tags, or ways to arrive such as `infiltrate`."""
    lacks: tuple[str, ...] = ()
    inside: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()
    """These are other groups."""
    transports: bool = True
    dearest: bool = False
    """Of each side's units that pass the rest, only the one that cost most is in it."""


UnitState = Literal[
    "alive",
    "dead",
    "destroyed",
    "fled",
    "left",
    "on the table",
    "sound",
    "falling back",
    "halved",
    "moved",
    "fired",
]


class UnitChoice(Struct, frozen=True, omit_defaults=True):
    """The units that are in all of some groups, and are now in one of some states and places."""

    groups: tuple[str, ...] = ()
    """A Whose is a group too."""
    states: tuple[UnitState, ...] = ()
    inside: RegionTerms | None = None
    """Most of a unit's models must be in it."""
    reaches: RegionTerms | None = None
    """One of a unit's models must touch it."""


class MissionCondition(Struct, frozen=True, omit_defaults=True):
    """Something that is true or false of the game."""

    kind: Literal["units", "holds", "score", "leads", "turn", "all", "any"]
    negated: bool = False
    parts: "tuple[MissionCondition, ...]" = ()
    whose: Whose = "own"
    units: UnitChoice | None = None
    ground: "Ground | None" = None
    number: int | None = 1
    """It takes at least so many units, pieces of ground, points or turns.

    None is all of them, or its army's cost.
    """
    most: bool = False
    """In place of a number, it takes more pieces of ground than the other side holds."""


class Ground(Struct, frozen=True, omit_defaults=True):
    """Pieces of ground that can be held."""

    quarters: bool = False
    markers: tuple[str, ...] = ()
    regions: tuple[RegionTerms, ...] = ()


class ScoreTerm(Struct, frozen=True, omit_defaults=True):
    """One part of a score, for a `side` or for each."""

    kind: Literal["enemy losses", "survivors", "units", "holding", "bonus"]
    side: Side | None = None
    units: UnitChoice = UnitChoice()
    times: float = 1.0
    feet_from: Edges | None = None
    """A unit's worth is multiplied by the whole feet between it and the nearest of these edges."""
    lost_outside: RegionTerms | None = None
    """An enemy unit that is not in this region counts as destroyed."""
    ground: Ground = Ground()
    worth: tuple[int, ...] = (1,)
    """Pieces of ground are worth these in turn, and any beyond them the last."""
    starting_at: str = ""
    """The first worth goes to the piece whose number the side rolled under this name."""
    unheld: Side | None = None
    """This side scores each piece that the other does not hold."""
    condition: MissionCondition | None = None
    why: str = ""


class Victory(Struct, frozen=True, omit_defaults=True):
    """A side wins if a condition holds at the end, or `at_once` as soon as it does."""

    side: Side
    condition: MissionCondition
    at_once: bool = False
    why: str = ""


class HoldingTerms(Struct, frozen=True, omit_defaults=True):
    """What it takes to hold ground."""

    over_half: bool = False
    """A unit needs more than half its models, where otherwise half will do."""
    reach: float = 6.0
    """A marker is held from within so many inches."""


class MarkerTerms(Struct, frozen=True, omit_defaults=True):
    """A marker, which stands `at` a fixed place unless a step places it."""

    name: str
    at: Anchor | None = None
    size: float = 0.0
    """It is so many inches across."""
    terrain: str = ""
    """A piece of this kind stands with it, unless there is terrain there already."""


class ArrivalTerms(Struct, frozen=True, omit_defaults=True):
    """How a group that starts off the table comes on."""

    group: str
    turn: int | None = None
    """It walks on in this turn, with no roll."""
    rolls: tuple[int, ...] | None = None
    """These are the rolls needed turn by turn, in place of the rulebook's."""
    edges: Edges = OWN_EDGE
    region: RegionTerms | None = None
    """It must cross its edge inside this region."""
    by_deep_strike: bool = False
    """It must deep strike instead of crossing an edge, and needs no rule for that."""


class EdgeTerms(Struct, frozen=True, omit_defaults=True):
    """The edges that a group falls back to, or may leave the table by, and perhaps which part of them."""

    group: str
    edges: Edges = OWN_EDGE
    region: RegionTerms | None = None


class GivenRules(Struct, frozen=True, omit_defaults=True):
    """Special rules that a group has from the start of the battle, `until` a condition first holds."""

    group: str
    rules: tuple[SpecialRule, ...]
    until: MissionCondition | None = None


class MissionMarker(Struct, frozen=True, omit_defaults=True):
    """A marker on the table."""

    name: str
    x: float
    y: float
    size: float = 0.0


class MissionState(Struct, frozen=True):
    """What a mission has settled so far, beside the sides' own edges."""

    quarters: dict[Side, Quarter] = {}
    edges: dict[str, Edge] = {}
    """These are the edges that steps have named."""
    numbers: dict[tuple[str, Side | None], int] = {}
    """These have been rolled, each for a side or for both."""
    markers: tuple[MissionMarker, ...] = ()
    rules_ended: tuple[int, ...] = ()
    """These are the places, among the mission's given rules, of those whose time has run out."""
    roll_off_winners: dict[int, Side] = {}
    """These sides won the set-up's roll-offs, by the place of each among the steps."""

    def number(self, name: str, side: Side) -> int:
        """Gives a rolled number as a side has it, or nothing if it has yet to be rolled."""
        return self.numbers.get((name, side), self.numbers.get((name, None), 0))


def parts_of(whole: object) -> Iterator[object]:
    """Yields every struct in a scenario, or in any part of one, however deep it lies."""
    if isinstance(whole, Struct):
        yield whole
    for inner in astuple(whole) if isinstance(whole, Struct) else whole if isinstance(whole, tuple) else ():
        yield from parts_of(inner)
