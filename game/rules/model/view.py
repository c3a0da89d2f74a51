"""What one side, or an onlooker, may know."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from game.armies.army import Army, Points
from game.rules.model.actions import StandingOrder
from game.rules.model.census import Census, census_of
from game.rules.model.log import Log
from game.rules.model.mission_terms import MissionState
from game.rules.model.questions import Phase, Question
from game.rules.model.rulebook import Rulebook
from game.rules.model.rules_in_play import Reminder, Source
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.table.shapes import Figure
from game.table.terrain import Table
from game.table.zones import Area, Edge


class View(Struct, frozen=True, dict=True):
    viewer: Side | None
    scenario: Scenario
    rules: Rulebook
    armies: Mapping[Side, Army]
    points: int
    table: Table
    """The table with the wrecks so far. It stays the same object until one is added."""
    at: int
    """How many actions have been taken."""
    step: int
    """The index of the scenario's current step, or the number of steps once the set-up is complete."""
    turn: int
    """The number of the game turn, which is 0 during the set-up."""
    active: Side | None
    """Whose turn it is. Who must answer now is in the question."""
    phase: Phase | None
    first: Side | None
    roll_off_winner: Side | None
    edges: Mapping[Side, Edge]
    units: Mapping[str, Unit]
    question: Question | None
    """What the game is waiting for. It is None only once the game is over."""
    log: Log
    adjustments: Mapping[Side, int]
    over: bool
    secret_keeper: Side | None
    """The side that has made a secret pick and has yet to declare it."""
    traitors: frozenset[str]
    """The ids of the traitors that this viewer knows of, declared or not."""
    standing_order: StandingOrder = StandingOrder.ASK
    """The keeper of the secret gave this order in the open."""
    reminders: tuple[Reminder, ...] = ()
    """These rules have come up since the last order, and are for the players to settle."""
    mission: MissionState = field(default_factory=MissionState)
    player_names: Mapping[Side, str] = {}
    """A side is left out unless its player has given a name."""

    def player(self, side: Side) -> str:
        """Returns the name of a side's player, or else `Attacker` or `Defender`."""
        return self.player_names.get(side) or side.label

    @property
    def set_up(self) -> bool:
        """Whether the first player is settled."""
        return self.first is not None

    @property
    def stage(self) -> tuple[int, int, Side | None, Phase | None]:
        """A value that stays the same throughout one step of the set-up, or one phase of the battle."""
        return self.step, self.turn, self.active, self.phase

    def units_of(self, side: Side) -> list[Unit]:
        return list(map(self.units.__getitem__, self.census.sides[side]))

    def on_table(self, side: Side) -> list[Unit]:
        return list(map(self.units.__getitem__, self.census.on_table[side]))

    def in_group(self, group: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.group == group or group in unit.more_groups]

    def transport_of(self, unit: Unit) -> Unit | None:
        """Returns the transport that was bought with a squad, or None."""
        if unit.entry.transport is None:
            return None
        return self.units[self.census.transports[unit.id][0]]

    def with_transport(self, unit: Unit) -> list[Unit]:
        """Lists a squad and the transport bought with it, given either."""
        squad = self.units[unit.bought_with] if unit.bought_with else unit
        transport = self.transport_of(squad)
        return [squad, transport] if transport else [squad]

    def cost_of(self, unit: Unit) -> Points:
        """Gives the points of a squad and its transport together, given either."""
        return self.with_transport(unit)[0].entry.cost

    def passengers(self, transport: Unit) -> list[Unit]:
        return [self.units[id] for id in self.census.passengers.get(transport.id, ())]

    def party(self, unit: Unit) -> list[Unit]:
        """Lists a unit and the characters joined to it, given any of them. The unit comes first."""
        host = self.units[unit.joined] if unit.joined else unit
        characters = self.census.characters.get(host.id)
        return [host, *map(self.units.__getitem__, characters)] if characters else [host]

    @cached_property
    def census(self) -> Census:
        return census_of(self.units)

    @cached_property
    def ids_by_side(self) -> dict[Side, frozenset[str]]:
        return self.census.ids_by_side

    @cached_property
    def sources(self) -> dict[str, list[Source]]:
        """The effects of every unit's special rules, by the keys of `Unit.sources`."""
        return self.census.sources

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Whatever has been worked out about this moment, and is worth keeping."""
        return {}

    def party_figures(self, unit: Unit) -> list[Figure]:
        """Lists the models on the table of a unit and the characters joined to it."""
        return [figure for member in self.party(unit) for figure in member.figures]

    def zone_of(self, side: Side) -> Area | None:
        """Returns a side's deployment zone, or None if it has none or the edges are not yet chosen."""
        edge = self.edges.get(side)
        return None if edge is None else self.scenario.zone_of(side, self.table.area, edge)

    def home_edge(self, side: Side) -> Edge:
        """Returns a side's edge.

        A side that has none yet faces the other's, or stands as the table is drawn.
        """
        other = self.edges.get(side.other, Edge.NORTH if side is Side.ATTACKER else Edge.SOUTH)
        return self.edges.get(side, other.opposite)

    def line_of_retreat(self, unit: Unit) -> Edge:
        """Returns the table edge that a unit falls back to."""
        return self.home_edge(self.scenario.battle.retreat.get(unit.side, unit.side))
