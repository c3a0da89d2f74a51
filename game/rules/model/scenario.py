"""A mission as data: its forces, zones, set-up steps and battle hooks, with its options settled."""

from typing import Literal

from msgspec import Struct

from game.armies.army import Slot
from game.armies.force_charts import Force, share_of
from game.armies.special_rules import Amount
from game.rules.model.mission_terms import (
    ArrivalTerms,
    Edges,
    EdgeTerms,
    GivenRules,
    GroupFilter,
    HoldingTerms,
    MarkerTerms,
    RegionTerms,
    ScoreTerm,
    Victory,
)
from game.rules.model.sides import Side
from game.table.zones import Area, Edge

Who = Literal["attacker", "defender", "winner", "loser"]
"""A side by its role, or by how the last roll-off went."""
WhoOrEach = Literal["attacker", "defender", "winner", "loser", "each"]


class Option(Struct, frozen=True):
    """A disputed ruling. `values` says what each value means; the first is the default."""

    name: str
    about: str
    values: dict[str, str]
    chosen: str


class Zone(Struct, frozen=True, omit_defaults=True):
    """A side's zone: `within` so far of its edge, or at least `by` from the zone it is `clear_of`."""

    side: Side
    within: float | None = None
    clear_of: str | None = None
    by: float = 0.0


class BaseStep(Struct, frozen=True, kw_only=True, tag_field="step", omit_defaults=True):
    title: str
    """Neighbouring steps with one title are shown as one."""
    text: str = ""
    """What the players are told about it."""


class Quota(Struct, frozen=True):
    """An allowance of so many `units` for every full `per` points of the side's limit."""

    units: int
    per: int
    at_least: int = 1

    def at(self, limit: int) -> int:
        """Gives the number of units that the quota comes to at a points limit."""
        return max(self.at_least, limit // self.per * self.units)


class Split(BaseStep, frozen=True, tag="split"):
    """A side picks its quota of units for the group `chosen`; the others become the group `rest`."""

    side: Side
    quota: Quota
    chosen: str
    rest: str


class PickInSecret(BaseStep, frozen=True, tag="pick in secret"):
    """A side secretly picks enemy units, up to a share of the agreed limit, which are `called` something."""

    side: Side
    share: float
    called: str = "traitors"
    immune: tuple[Slot, ...] = ()

    def budget(self, limit: int) -> int:
        """Gives the points that the pick may cost at the agreed limit."""
        return share_of(limit, self.share)


class RollOff(BaseStep, frozen=True, tag="roll off"):
    """Each side rolls a D6, again on a tie. Later steps may name its winner or loser."""


class ChooseEdge(BaseStep, frozen=True, tag="choose edge"):
    """One side takes an edge, and the other gets the opposite one."""

    side: Who
    edges: Literal["long", "short", "any"] = "long"
    among: Edges = ()
    """The edge must pass these tests too. If only one does, it is taken without asking."""
    other: Literal["opposite", "none"] = "opposite"
    """With `none`, the other side gets no edge from this step."""
    named: str = ""
    """The edge is given this name, and is nobody's own."""


class ChooseQuarter(BaseStep, frozen=True, tag="choose quarter"):
    """One side takes a quarter, and the `other` gets one too.

    Each side's edge is its own edge of its quarter.
    """

    side: Who
    other: Literal["diagonal", "same short edge", "same long edge"] = "diagonal"


class PickGroup(BaseStep, frozen=True, tag="pick"):
    """A side picks units from a group for the group `chosen`. The others of that group become `rest`."""

    side: WhoOrEach
    chosen: str
    rest: str = ""
    among: str = "own"
    at_least: int = 0
    at_most: int | None = None
    share: float | None = None
    """The units picked may cost at most this share of what those to pick from cost."""


class RollNumber(BaseStep, frozen=True, tag="roll"):
    """Rolls a number that regions and scores can use by its name, for one side, for each, or for both."""

    named: str
    dice: int = 1
    sides: int = 6
    """A die with 4 or 5 sides is a D6 that is rolled again when it shows more, and a D3 or D2 is divided."""
    plus: int = 0
    side: WhoOrEach | None = None


class PlaceMarker(BaseStep, frozen=True, tag="place marker"):
    """A side puts a marker in a region."""

    side: Who
    marker: str
    region: RegionTerms = RegionTerms()


class PlaceObstacles(BaseStep, frozen=True, tag="place obstacles"):
    """A side may put up to so many pieces of terrain in a region."""

    side: WhoOrEach
    kind: str
    count: Amount = Amount(1)
    length: float = 6.0
    width: float = 0.75
    region: RegionTerms = RegionTerms()


class FreeMoves(BaseStep, frozen=True, tag="free move"):
    """Each unit of a group may move a distance, which may be rolled, or else its usual move."""

    side: WhoOrEach
    group: str = "own"
    distance: Amount | None = None


class Tell(BaseStep, frozen=True, tag="tell"):
    """Shows the players its text, and waits until they have read it."""

    side: Who = "attacker"


class Deploy(BaseStep, frozen=True, tag="deploy"):
    """A side puts a group, or else all that is not held in reserve, into its zone."""

    side: Who
    group: str | None = None
    alternate: bool = False
    """Both sides deploy, a unit at a time, `side` first."""
    region: RegionTerms | None = None
    """This stands in place of the side's zone."""
    order: tuple[Slot, ...] = ()
    """The units of each of these slots go down before those of the next."""
    may_reserve: bool = False
    """Any unit may be held in reserve instead."""


class LineUp(BaseStep, frozen=True, tag="line up"):
    """A group stands along one side's edge: in lanes of its own, or `behind` the units of another group."""

    side: Side
    group: str
    edge: Side
    behind: str | None = None
    ranks: int = 3
    rank_gap: float = 0.5


class RolledMove(BaseStep, frozen=True, tag="rolled move"):
    """Each unit of a group rolls so many D6 and moves that far in a straight line."""

    side: Side
    group: str
    dice: int
    towards: Literal["own edge", "quarry"]


class FirstTurn(BaseStep, frozen=True, tag="first turn"):
    """Ends the set-up. With `roll-off` the winner chooses who starts."""

    goes_to: Literal["roll-off", "winner-first", "attacker", "defender", "winner", "loser"] = "roll-off"
    attacker_on: int | None = None
    """One die settles it instead: the attacker starts on this face or less."""


Step = (
    Split
    | PickInSecret
    | RollOff
    | ChooseEdge
    | Deploy
    | LineUp
    | RolledMove
    | FirstTurn
    | ChooseQuarter
    | PickGroup
    | RollNumber
    | PlaceMarker
    | PlaceObstacles
    | FreeMoves
    | Tell
)


class Routed(Struct, frozen=True, omit_defaults=True):
    """A group that starts the battle falling back, and the terms until each unit first regroups."""

    group: str
    regroup: Literal["test-only", "normal"] = "normal"
    dice: int | None = None
    """The number of D6 that it falls back, or None for its type's usual number."""


class OpeningMove(Struct, frozen=True, omit_defaults=True):
    """A group that advances or consolidates before the first player turn."""

    group: str
    caught: Literal["fight", "test"] = "fight"


class TraitorRules(Struct, frozen=True, omit_defaults=True):
    """The secret pick changes sides as the picker's first turn begins, or sooner to stop an attack."""

    interrupt: bool = True


class Battle(Struct, frozen=True, omit_defaults=True):
    """The scenario's rules for the battle that follows the set-up."""

    turns: int = 6
    draw_margin: int = 0
    """The greatest lead that is still a draw, as a percentage of the points limit."""
    routed: tuple[Routed, ...] = ()
    opening_move: OpeningMove | None = None
    reserves: tuple[str, ...] = ()
    """Groups that arrive from their own edge by the reserves rule."""
    turncoats: TraitorRules | None = None
    retreat: dict[Side, Side] = {}
    """Whose edge a side falls back to, if not its own."""
    retreats: tuple[EdgeTerms, ...] = ()
    """A unit falls back to the nearest edge of the first of these that it is in.

    These come before `retreat`.
    """
    arrivals: tuple[ArrivalTerms, ...] = ()
    """A unit comes on by the first of these that it is in."""
    deep_strike: tuple[str, ...] = ()
    """The units of these groups may deep strike, if a rule of their own permits it."""
    returning: tuple[str, ...] = ()
    """A unit of these groups that is wiped out comes back whole, in its side's next turn."""
    exits: tuple[EdgeTerms, ...] = ()
    extra_turns: tuple[int, ...] = ()
    """After the last of `turns`, each of these rolls in turn gives one more."""
    night: tuple[int, int] | None = None
    """These are the first and last turns of night fighting."""
    given_rules: tuple[GivenRules, ...] = ()
    holding: HoldingTerms = HoldingTerms()
    score: tuple[ScoreTerm, ...] = (ScoreTerm("enemy losses"),)
    victories: tuple[Victory, ...] = ()
    """The first of these that holds decides the game."""
    otherwise: Literal["higher score", "attacker", "defender", "draw"] = "higher score"

    @property
    def is_won_on_losses(self) -> bool:
        """Whether plain Victory Points are all that decides the game."""
        return (self.score, self.victories, self.otherwise) == (Battle().score, (), "higher score")

    def is_night(self, turn: int) -> bool:
        """Tells whether a turn is fought in the dark."""
        return self.night is not None and self.night[0] <= turn <= self.night[1]

    def turn_text(self, turn: int) -> str:
        """Words a turn with the game's length, as `Turn 2 of 6` or `Turn 5 of 5 or more, at night`."""
        certain = max(turn, self.turns)
        more = " or more" if certain < self.turns + len(self.extra_turns) else ""
        return f"Turn {turn} of {certain}{more}{', at night' if self.is_night(turn) else ''}"


class Scenario(Struct, frozen=True, omit_defaults=True):
    key: str
    """Its file's name, without the ending."""
    name: str
    forces: dict[Side, Force]
    steps: tuple[Step, ...]
    about: str = ""
    zones: dict[str, Zone] = {}
    """The deployment zones by name, at most one for each side."""
    groups: dict[str, str] = {}
    """What the players call each group, if not by its own name."""
    battle: Battle = Battle()
    options: tuple[Option, ...] = ()
    table_size: tuple[float, float] | None = None
    """The table's width and depth, if the mission asks for its own."""
    story: str = ""
    """The briefing begins with this, or else with `about`."""
    aims: dict[Side, str] = {}
    """The briefing gives each side this advice."""
    special_rules: dict[str, str] = {}
    """The briefing lists these by title. The players apply them, not the referee."""
    order: int | None = None
    """Missions are listed from the lowest, and those with none come last."""
    filters: dict[str, GroupFilter] = {}
    """These are the groups that nobody picks."""
    markers: tuple[MarkerTerms, ...] = ()

    def group_name(self, group: str) -> str:
        """Gives the name by which the players know a group."""
        return self.groups.get(group, group)

    @property
    def secret_pick(self) -> PickInSecret | None:
        """Returns the step in which a side picks in secret, if there is one."""
        return next((step for step in self.steps if isinstance(step, PickInSecret)), None)

    def traitors_called(self, one: bool = False) -> str:
        """Returns the scenario's word for the secret pick. Only the usual word has a known form for `one`."""
        called = self.secret_pick.called if self.secret_pick else "traitors"
        return "traitor" if one and called == "traitors" else called

    def owner_of(self, group: str) -> Side:
        """Returns the side whose army a group is part of."""
        owners = {lot: side for side, force in self.forces.items() for lot in force.lots}
        for step in self.steps:
            if isinstance(step, Split):
                owners |= {step.chosen: step.side, step.rest: step.side}
        return owners[group]

    def zone_name(self, side: Side) -> str | None:
        """Returns the name of a side's zone, or None if it has none."""
        return next((name for name, zone in self.zones.items() if zone.side is side), None)

    def zone_depth(self, name: str, across: float) -> float:
        """Gives how far a zone reaches from its side's edge, where the sides' edges are `across` apart."""
        zone = self.zones[name]
        depth = across if zone.within is None else min(across, zone.within)
        if zone.clear_of is not None:
            depth = min(depth, across - (self.zones[zone.clear_of].within or 0.0) - zone.by)
        return max(0.0, depth)

    def zone_of(self, side: Side, table: Area, edge: Edge) -> Area | None:
        """Returns the ground on which a side with this edge deploys, or None if it has no zone."""
        name = self.zone_name(side)
        return None if name is None else table.strip(edge, self.zone_depth(name, table.across(edge)))
