"""A mission as data: its forces, zones, set-up steps and battle hooks, with its options settled."""

from typing import Literal

from msgspec import Struct

from game.armies.army import Slot
from game.armies.force_charts import Force, share_of
from game.rules.model.sides import Side
from game.table.zones import Area, Edge

Who = Literal["attacker", "defender", "winner", "loser"]
"""A side by its role, or by how the last roll-off went."""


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


class Deploy(BaseStep, frozen=True, tag="deploy"):
    """A side puts a group, or else all that is not held in reserve, into its zone."""

    side: Who
    group: str | None = None
    alternate: bool = False
    """Both sides deploy, a unit at a time, `side` first."""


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

    goes_to: Literal["roll-off", "winner-first", "attacker", "defender"] = "roll-off"


Step = Split | PickInSecret | RollOff | ChooseEdge | Deploy | LineUp | RolledMove | FirstTurn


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
