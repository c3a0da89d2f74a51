"""Everything about a game at one moment, secrets included, as the fold of its events."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from game.armies.fielding import fielded
from game.rules.model import events as happened
from game.rules.model.actions import StandingOrder
from game.rules.model.apply_event import apply_event, as_phase_begins
from game.rules.model.events import Event, GameEvent, MissionEvent, PendingTask, UnitEvent
from game.rules.model.log import Log
from game.rules.model.matchup import Matchup
from game.rules.model.mission_terms import MissionState
from game.rules.model.questions import Phase, Question
from game.rules.model.rules_in_play import Reminder
from game.rules.model.sides import Side
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.table.terrain import Table
from game.table.zones import Edge


class State(Struct, frozen=True):
    """A whole game at one moment, secrets included. `View` explains the fields that the two share."""

    matchup: Matchup
    table: Table
    units: Mapping[str, Unit]
    at: int = -1
    step: int = 0
    turn: int = 0
    active: Side | None = None
    phase: Phase | None = None
    first: Side | None = None
    roll_off_winner: Side | None = None
    edges: Mapping[Side, Edge] = {}
    agenda: tuple[PendingTask, ...] = ()
    """The waiting tasks, as a stack: the last is the one that asked the question."""
    question: Question | None = None
    log: Log = field(default_factory=Log)
    adjustments: Mapping[Side, int] = {}
    over: bool = False
    secret_keeper: Side | None = None
    hidden: frozenset[str] = frozenset()
    declared: frozenset[str] = frozenset()
    combat_wounds: Mapping[Side, int] | None = None
    """The wounds that each side has caused, while the blows of a combat are being rolled."""
    standing_order: StandingOrder = StandingOrder.ASK
    reminders: tuple[Reminder, ...] = ()
    mission: MissionState = field(default_factory=MissionState)

    @classmethod
    def blank(cls, matchup: Matchup) -> "State":
        """Returns the state that a game's opening events apply to."""
        units = {}
        for side in Side:
            letter, listed = side.label[0], matchup.armies[side].in_order()
            named, seen = Counter(entry.name for entry, _ in listed), Counter[str]()
            for number, (entry, squad) in enumerate(listed, 1):
                entry = fielded(entry, matchup.armies[side])
                profiles = [profile for profile in entry.profiles for _ in range(profile.count)]
                models = tuple(Model(n, profile, profile.wounds) for n, profile in enumerate(profiles))
                id, bought_with = f"{letter}{number}", None if squad is None else f"{letter}{squad + 1}"
                seen[entry.name] += 1
                namesake = seen[entry.name] if named[entry.name] > 1 else None
                units[id] = Unit(id, side, entry, models, bought_with, namesake=namesake)
        return cls(matchup, matchup.table, units)

    def view(self, viewer: Side | None = None) -> View:
        """Returns what a side may know, or an onlooker if none is named. Nothing else can reach a screen."""
        knows_secret = viewer is not None and viewer is self.secret_keeper
        return View(
            viewer=viewer,
            scenario=self.matchup.scenario,
            rules=self.matchup.rules,
            armies=self.matchup.armies,
            points=self.matchup.points,
            player_names=self.matchup.player_names,
            table=self.table,
            at=self.at,
            step=self.step,
            turn=self.turn,
            active=self.active,
            phase=self.phase,
            first=self.first,
            roll_off_winner=self.roll_off_winner,
            edges=self.edges,
            units=self.units,
            question=self.question,
            log=self.log,
            adjustments=self.adjustments,
            over=self.over,
            secret_keeper=self.secret_keeper,
            reminders=self.reminders,
            mission=self.mission,
            traitors=self.declared | self.hidden if knows_secret else self.declared,
            standing_order=self.standing_order,
        )

    def after(self, events: Iterable[Event]) -> "State":
        """Returns the state that these events lead to."""
        state = self
        for event in events:
            state = state.after_one(event)
        return state

    def after_one(self, event: Event) -> "State":
        """Returns the state that one event leads to."""
        if isinstance(event, MissionEvent):
            return _after_mission_event(self, event)
        if not isinstance(event, UnitEvent):
            return replace(self, **self._changes(event))
        units = {**self.units, event.unit: apply_event(self.units[event.unit], event)}
        if isinstance(event, happened.ChangedSides):
            unit = {event.unit}
            return replace(self, units=units, hidden=self.hidden - unit, declared=self.declared | unit)
        return replace(self, units=units)

    def _mission_after_roll_off(self, winner: Side) -> MissionState:
        if self.step >= len(self.matchup.scenario.steps):
            return self.mission
        return replace(self.mission, roll_off_winners={**self.mission.roll_off_winners, self.step: winner})

    def _changes(self, event: GameEvent) -> dict[str, object]:
        match event:
            case happened.Logged(line):
                return {"log": self.log.plus(line)}
            case happened.AgendaChanged(done, added, question):
                agenda = self.agenda[: len(self.agenda) - done] + added
                return {"at": self.at + 1, "agenda": agenda, "question": question}
            case happened.PhaseBegan(turn, side, phase):
                units = {id: as_phase_begins(unit, side, phase) for id, unit in self.units.items()}
                return {"turn": turn, "active": side, "phase": phase, "units": units}
            case happened.PickedInSecret() | happened.SecretEnded() | happened.StandingOrderGiven():
                return _secret_changes(event)
            case happened.StepBegan(step):
                return {"step": step}
            case happened.RolledOff(winner):
                return {"roll_off_winner": winner, "mission": self._mission_after_roll_off(winner)}
            case happened.EdgeChosen(side, edge):
                return {"edges": {side: edge, side.other: edge.opposite}}
            case happened.FirstPlayerSettled(side):
                return {"first": side}
            case happened.Wrecked(piece):
                return {"table": replace(self.table, terrain=(*self.table.terrain, piece))}
            case happened.ScoreAdjusted(side, points):
                return {"adjustments": {**self.adjustments, side: self.adjustments.get(side, 0) + points}}
            case happened.CombatWoundsSet(wounds):
                return {"combat_wounds": wounds}
            case happened.RemindersSet(reminders):
                return {"reminders": reminders}
            case happened.Ended():
                return {"over": True}


def _secret_changes(
    event: happened.PickedInSecret | happened.SecretEnded | happened.StandingOrderGiven,
) -> dict[str, object]:
    match event:
        case happened.PickedInSecret(side, secret):
            return {"secret_keeper": side, "hidden": secret.units}
        case happened.SecretEnded():
            return {"secret_keeper": None, "hidden": frozenset()}
        case happened.StandingOrderGiven(order):
            return {"standing_order": order}


def _after_mission_event(state: State, event: MissionEvent) -> State:
    mission = state.mission
    match event:
        case happened.EdgeSet(edge, Side() as side):
            return replace(state, edges={**state.edges, side: edge})
        case happened.EdgeSet(edge, _, name):
            mission = replace(mission, edges={**mission.edges, name: edge})
        case happened.QuarterSet(side, quarter):
            mission = replace(mission, quarters={**mission.quarters, side: quarter})
        case happened.NumberRolled(name, value, whose):
            mission = replace(mission, numbers={**mission.numbers, (name, whose): value})
        case happened.GivenRulesEnded(place):
            mission = replace(mission, rules_ended=(*mission.rules_ended, place))
        case happened.MarkerPlaced(marker):
            mission = replace(mission, markers=(*mission.markers, marker))
    return replace(state, mission=mission)
