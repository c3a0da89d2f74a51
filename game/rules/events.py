"""What happened. Saves store these, so their tags and fields are part of the save format."""

from msgspec import Struct

from game.rules.actions import Secret
from game.rules.log import LogLine
from game.rules.questions import Phase, Question
from game.rules.sides import Side
from game.rules.units import LastMove, Mark, Status, Whereabouts
from game.table.shapes import Pose
from game.table.terrain import Piece
from game.table.zones import Edge


class Owed:
    """Something that the rules have yet to do. `game.rules.tasks` has the workings."""

    __slots__ = ()


class BaseEvent(Struct, frozen=True, tag_field="is", tag=True, omit_defaults=True):
    pass


class Moved(BaseEvent, frozen=True):
    """Models, by number, went along paths that begin where they started. One pose alone puts a model down."""

    unit: str
    paths: dict[int, tuple[Pose, ...]]
    move: LastMove | None = None


class Sent(BaseEvent, frozen=True):
    """A unit went somewhere that is not the table."""

    unit: str
    place: Whereabouts
    aboard: str | None = None


class Wounded(BaseEvent, frozen=True):
    """The wounds that these models now have left."""

    unit: str
    wounds: dict[int, int]


class Damaged(BaseEvent, frozen=True):
    """All the damage that a vehicle now has."""

    unit: str
    model: int
    damage: tuple[Status, ...]
    lost_weapons: tuple[int, ...]


class Marked(BaseEvent, frozen=True):
    unit: str
    gained: tuple[Mark, ...] = ()
    lost: tuple[Mark, ...] = ()


class Allowed(BaseEvent, frozen=True):
    """A unit's move has a new length. If `afresh`, it is measured from where the models now stand."""

    unit: str
    allowance: float | None
    afresh: bool = False


class Sped(BaseEvent, frozen=True):
    unit: str
    speed: float


class Joined(BaseEvent, frozen=True):
    unit: str
    host: str | None


class Paired(BaseEvent, frozen=True):
    unit: str
    quarry: str | None


class Engaged(BaseEvent, frozen=True):
    """All the units that this one is now engaged with."""

    unit: str
    foes: tuple[str, ...]


class Grouped(BaseEvent, frozen=True):
    unit: str
    group: str


class LeadershipSet(BaseEvent, frozen=True):
    unit: str
    leadership: int


class ChangedSides(BaseEvent, frozen=True):
    unit: str
    side: Side


class PickedInSecret(BaseEvent, frozen=True):
    side: Side
    secret: Secret


class SecretEnded(BaseEvent, frozen=True):
    pass


class StepBegan(BaseEvent, frozen=True):
    step: int


class RolledOff(BaseEvent, frozen=True):
    winner: Side


class EdgeChosen(BaseEvent, frozen=True):
    side: Side
    edge: Edge


class FirstPlayerSettled(BaseEvent, frozen=True):
    side: Side


class PhaseBegan(BaseEvent, frozen=True):
    turn: int
    side: Side
    phase: Phase


class Wrecked(BaseEvent, frozen=True):
    piece: Piece


class ScoreAdjusted(BaseEvent, frozen=True):
    side: Side
    points: int


class Ended(BaseEvent, frozen=True):
    pass


class Logged(BaseEvent, frozen=True):
    line: LogLine


class Planned(BaseEvent, frozen=True):
    """Closes an action: so many tasks left the agenda, these joined it, and this is now asked."""

    done: int = 0
    added: tuple[Owed, ...] = ()
    question: Question | None = None


UnitEvent = (
    Moved
    | Sent
    | Wounded
    | Damaged
    | Marked
    | Allowed
    | Sped
    | Joined
    | Paired
    | Engaged
    | Grouped
    | LeadershipSet
    | ChangedSides
)

GameEvent = (
    PickedInSecret
    | SecretEnded
    | StepBegan
    | RolledOff
    | EdgeChosen
    | FirstPlayerSettled
    | PhaseBegan
    | Wrecked
    | ScoreAdjusted
    | Ended
    | Logged
    | Planned
)

Event = UnitEvent | GameEvent
