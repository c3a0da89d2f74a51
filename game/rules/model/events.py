"""What happened. Saves store these, so their tags and fields are part of the save format."""

from msgspec import Struct

from game.armies.profiles import Profile
from game.armies.special_rules import SpecialRule
from game.rules.model.actions import Secret, StandingOrder
from game.rules.model.log import LogLine
from game.rules.model.mission_terms import MissionMarker
from game.rules.model.questions import Phase, Question
from game.rules.model.rules_in_play import Lasting, Reminder, Use
from game.rules.model.sides import Side
from game.rules.model.units import ClosingMove, LastMove, Mark, Status, Whereabouts
from game.table.quarters import Quarter
from game.table.shapes import Pose
from game.table.terrain import TerrainPiece
from game.table.zones import Edge


class PendingTask:
    """Something that the rules have yet to do. `game.rules.engine.tasks` has the workings."""

    __slots__ = ()


class BaseEvent(Struct, frozen=True, tag_field="is", omit_defaults=True):
    """The base of every event. A save names the event's tag under `is`."""


class Moved(BaseEvent, frozen=True, tag="Moved"):
    """Models, by number, went along paths that begin where they started. One pose alone puts a model down."""

    unit: str
    paths: dict[int, tuple[Pose, ...]]
    move: LastMove | None = None


class SentOffTable(BaseEvent, frozen=True, tag="Sent"):
    """A unit went somewhere that is not the table."""

    unit: str
    place: Whereabouts
    aboard: str | None = None


class Returned(BaseEvent, frozen=True, tag="Returned"):
    """A unit that was wiped out is whole again, and in reserve."""

    unit: str


class Wounded(BaseEvent, frozen=True, tag="Wounded"):
    """Models, by number, now have so many wounds left."""

    unit: str
    wounds: dict[int, int]


class Damaged(BaseEvent, frozen=True, tag="Damaged"):
    """A vehicle's damage changed, and this is all that it now has."""

    unit: str
    model: int
    damage: tuple[Status, ...]
    lost_weapons: tuple[int, ...]


class Marked(BaseEvent, frozen=True, tag="Marked"):
    """A unit gained or lost marks."""

    unit: str
    gained: tuple[Mark, ...] = ()
    lost: tuple[Mark, ...] = ()


class AllowanceSet(BaseEvent, frozen=True, tag="Allowed"):
    """A unit's move has a new length. If `afresh`, it is measured from where the models now stand."""

    unit: str
    allowance: float | None
    afresh: bool = False


class SpeedSet(BaseEvent, frozen=True, tag="Sped"):
    """A unit now counts as having moved so far in its Movement phase."""

    unit: str
    speed: float


class SpottingRolled(BaseEvent, frozen=True, tag="SpottingRolled"):
    """A unit sees so far in the dark, until the phase ends."""

    unit: str
    inches: float


class RulesGiven(BaseEvent, frozen=True, tag="RulesGiven"):
    """These are now the special rules that a unit has from the mission."""

    unit: str
    rules: tuple[SpecialRule, ...]


class GivenRulesEnded(BaseEvent, frozen=True, tag="GivenRulesEnded"):
    """The time has run out for the mission's given rules at this place in its list."""

    place: int


class Joined(BaseEvent, frozen=True, tag="Joined"):
    """A character joined a unit or, with no `host`, left one."""

    unit: str
    host: str | None


class Paired(BaseEvent, frozen=True, tag="Paired"):
    """A pursuer took a quarry, or gave one up."""

    unit: str
    quarry: str | None


class Engaged(BaseEvent, frozen=True, tag="Engaged"):
    """A unit's foes changed, and these are all that it is now engaged with."""

    unit: str
    foes: tuple[str, ...]


class Grouped(BaseEvent, frozen=True, tag="Grouped"):
    """A unit was put in one of the scenario's groups."""

    unit: str
    group: str
    also: bool = False
    """It stays in the groups that it was in."""


class LeadershipSet(BaseEvent, frozen=True, tag="LeadershipSet"):
    unit: str
    leadership: int


class ChangedSides(BaseEvent, frozen=True, tag="ChangedSides"):
    unit: str
    side: Side


class RuleUsed(BaseEvent, frozen=True, tag="RuleUsed"):
    """A limited rule of a unit was used so many times."""

    unit: str
    use: Use
    times: int = 1


class EffectGained(BaseEvent, frozen=True, tag="EffectGained"):
    """An effect was put on a unit for a time."""

    unit: str
    lasting: Lasting


class MayRiseSet(BaseEvent, frozen=True, tag="MayRiseSet"):
    """These casualties may yet be brought back by a rule of their own, or now may not."""

    unit: str
    models: tuple[int, ...]
    may_rise: bool


class ProfileChanged(BaseEvent, frozen=True, tag="ProfileChanged"):
    """The players gave these models another stat line."""

    unit: str
    models: tuple[int, ...]
    profile: Profile


class ClosingMoveSet(BaseEvent, frozen=True, tag="ClosingMoveSet"):
    """A unit's owner may now rearrange this move into combat or, with None, no longer may."""

    unit: str
    move: ClosingMove | None = None


class BlowsAimed(BaseEvent, frozen=True, tag="BlowsAimed"):
    """These models will strike at this enemy with this weapon. None leaves either to the referee."""

    unit: str
    models: tuple[int, ...]
    target: str | None = None
    weapon: str | None = None


class RemindersSet(BaseEvent, frozen=True, tag="RemindersSet"):
    """These are all the rules that the players are now being reminded of."""

    reminders: tuple[Reminder, ...] = ()


class PickedInSecret(BaseEvent, frozen=True, tag="PickedInSecret"):
    side: Side
    secret: Secret


class SecretEnded(BaseEvent, frozen=True, tag="SecretEnded"):
    """The secret pick has been declared, and nothing is hidden any longer."""


class StandingOrderGiven(BaseEvent, frozen=True, tag="StandingOrderGiven"):
    order: StandingOrder


class StepBegan(BaseEvent, frozen=True, tag="StepBegan"):
    step: int


class RolledOff(BaseEvent, frozen=True, tag="RolledOff"):
    winner: Side


class EdgeChosen(BaseEvent, frozen=True, tag="EdgeChosen"):
    side: Side
    edge: Edge


class EdgeSet(BaseEvent, frozen=True, tag="EdgeSet"):
    """An edge became one side's own, or else was given a name."""

    edge: Edge
    side: Side | None = None
    name: str = ""


class QuarterSet(BaseEvent, frozen=True, tag="QuarterSet"):
    """A quarter became a side's own."""

    side: Side
    quarter: Quarter


class NumberRolled(BaseEvent, frozen=True, tag="NumberRolled"):
    """A number was rolled for a side, or for both."""

    name: str
    value: int
    side: Side | None = None


class MarkerPlaced(BaseEvent, frozen=True, tag="MarkerPlaced"):
    """A marker was put on the table."""

    marker: MissionMarker


class FirstPlayerSettled(BaseEvent, frozen=True, tag="FirstPlayerSettled"):
    side: Side


class PhaseBegan(BaseEvent, frozen=True, tag="PhaseBegan"):
    turn: int
    side: Side
    phase: Phase


class Wrecked(BaseEvent, frozen=True, tag="Wrecked"):
    """A vehicle's wreck was added to the terrain."""

    piece: TerrainPiece


class ScoreAdjusted(BaseEvent, frozen=True, tag="ScoreAdjusted"):
    side: Side
    points: int


class Ended(BaseEvent, frozen=True, tag="Ended"):
    """The game ended."""


class CombatWoundsSet(BaseEvent, frozen=True, tag="CombatWoundsSet"):
    """These are the wounds that each side has caused in the combat being fought. None ends the count."""

    wounds: dict[Side, int] | None


class Logged(BaseEvent, frozen=True, tag="Logged"):
    line: LogLine


class AgendaChanged(BaseEvent, frozen=True, tag="Planned"):
    """Closes an action: so many tasks left the agenda, these joined it, and this is now asked."""

    done: int = 0
    added: tuple[PendingTask, ...] = ()
    question: Question | None = None


UnitEvent = (
    Moved
    | SentOffTable
    | Returned
    | Wounded
    | Damaged
    | Marked
    | AllowanceSet
    | SpeedSet
    | SpottingRolled
    | RulesGiven
    | Joined
    | Paired
    | Engaged
    | Grouped
    | LeadershipSet
    | ChangedSides
    | RuleUsed
    | EffectGained
    | MayRiseSet
    | ProfileChanged
    | ClosingMoveSet
    | BlowsAimed
)

MissionEvent = EdgeSet | QuarterSet | NumberRolled | MarkerPlaced | GivenRulesEnded
GameEvent = (
    PickedInSecret
    | SecretEnded
    | StandingOrderGiven
    | StepBegan
    | RolledOff
    | EdgeChosen
    | FirstPlayerSettled
    | PhaseBegan
    | Wrecked
    | ScoreAdjusted
    | Ended
    | CombatWoundsSet
    | RemindersSet
    | Logged
    | AgendaChanged
)

Event = UnitEvent | GameEvent | MissionEvent
