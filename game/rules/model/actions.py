"""What a player can do. Saves store these, so their tags and fields are part of the save format."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from game.rules.model.sides import Side
from game.rules.model.units import Status
from game.table.polygons import Point
from game.table.shapes import Pose


class Secret:
    """The ids of some units. A type of its own, so that a save seals it and a printout hides it."""

    __slots__ = ("units",)

    def __init__(self, units: Iterable[str] = ()) -> None:
        self.units = frozenset(units)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and self.units == other.units

    def __hash__(self) -> int:
        return hash(self.units)

    def __repr__(self) -> str:
        return "Secret(…)"


class BaseAction(Struct, frozen=True, tag_field="do", omit_defaults=True):
    """The base of every action. A save names the action's tag under `do`."""


class Roll(BaseAction, frozen=True, tag="Roll"):
    """The faces for the pending roll. `unit` takes another of the question's `units` first."""

    faces: tuple[int, ...]
    unit: str | None = None


class Choose(BaseAction, frozen=True, tag="Choose"):
    """Answers a choice with the key of one of its options."""

    option: str


class Pick(BaseAction, frozen=True, tag="Pick"):
    """Picks units for a group, in the open."""

    units: tuple[str, ...]


class PickSecretly(BaseAction, frozen=True, tag="PickSecretly"):
    """Picks enemy units without showing which."""

    secret: Secret


class Place(BaseAction, frozen=True, tag="Place"):
    """Deploys a unit, or moves one deployed in this step. One pose for each living model.

    A pursuer that names no `quarry` takes the one that it stands behind, or else the nearest.
    """

    unit: str
    poses: tuple[Pose, ...]
    quarry: str | None = None


class Board(BaseAction, frozen=True, tag="Board"):
    """Puts a unit aboard a transport."""

    unit: str
    transport: str


class TakeBack(BaseAction, frozen=True, tag="TakeBack"):
    """Returns a unit to the tray while deploying, or to where it began a move that is not yet final."""

    unit: str


class LeaveOut(BaseAction, frozen=True, tag="LeaveOut"):
    """Gives up deploying a unit for which there is no room. It never arrives."""

    unit: str


class HoldInReserve(BaseAction, frozen=True, tag="HoldInReserve"):
    """Keeps a unit off the table instead of deploying it, where the mission or a rule of its own allows."""

    unit: str


class PlaceAt(BaseAction, frozen=True, tag="PlaceAt"):
    """Puts a marker or an obstacle on the table."""

    pose: Pose


class Path(Struct, frozen=True, array_like=True):
    """A model's waypoints and then its destination, all measured from where it began this move."""

    unit: str
    model: int
    poses: tuple[Pose, ...]


class Move(BaseAction, frozen=True, tag="Move"):
    """Moves some or all of the models of a unit and its joined characters, or brings them on from reserve.

    Until the move is final another replaces it, for the models that it names.
    """

    unit: str
    paths: tuple[Path, ...]
    tank_shock: bool = False
    leaves: bool = False
    """A model ends at an edge that the mission lets the unit leave by, and the unit then does."""


class DeepStrike(BaseAction, frozen=True, tag="DeepStrike"):
    """Brings a unit on from reserve by a marker centred on a point, from which it may drift."""

    unit: str
    point: Point


class Disembark(BaseAction, frozen=True, tag="Disembark"):
    """Gets a unit out of its transport, with a pose for each of its living models, then its characters'."""

    unit: str
    poses: tuple[Pose, ...]


class Run(BaseAction, frozen=True, tag="Run"):
    """A fleet unit's move instead of shooting."""

    unit: str


class PopSmoke(BaseAction, frozen=True, tag="PopSmoke"):
    """Uses a vehicle's smoke instead of shooting."""

    unit: str


class UseRule(BaseAction, frozen=True, tag="UseRule"):
    """Uses a special rule that needs an order, such as a psychic power, on a `target` if it takes one."""

    unit: str
    rule: str
    target: str | None = None


class Shoot(BaseAction, frozen=True, tag="Shoot"):
    """Orders a unit, with its characters, to fire at a target."""

    unit: str
    target: str
    by_hand: bool = False
    """The players will enter the result."""
    aim: Point | None = None
    """Where markers go, if not where they cover most."""
    ready_to_assault: bool = False
    """Fire only what leaves the unit free to assault."""
    weapons: tuple[str, ...] = ()
    """The names of the weapons to fire, for a vehicle that cannot fire all. With none, it fires the best."""
    prefer: tuple[str, ...] = ()
    """A model that has one of these guns or firing modes fires it, if it can, before any other."""
    hold: tuple[str, ...] = ()
    """These guns or firing modes are held back."""
    overrule: bool = False
    """An override: the players enter the result, even if the referee thinks that the unit cannot fire.

    Either side may do so while any phase's orders, or a combat's blows, are awaited.
    """


class Assault(BaseAction, frozen=True, tag="Assault"):
    """Orders a unit to charge. The referee moves the models into contact."""

    unit: str
    target: str


class ModelPlace(Struct, frozen=True, array_like=True):
    """Where one model is to stand."""

    unit: str
    model: int
    pose: Pose


class Rearrange(BaseAction, frozen=True, tag="Rearrange"):
    """Ends the charge, advance or pile-in of some models of a unit and its characters in other places.

    The referee finds each model's way there, from where it began that move.
    """

    unit: str
    places: tuple[ModelPlace, ...]


class AimBlows(BaseAction, frozen=True, tag="AimBlows"):
    """Tells some models, by number, whom to strike and with what, in the next round of their combat.

    None leaves the `target` or the `weapon` to the referee.
    """

    unit: str
    models: tuple[int, ...]
    target: str | None = None
    weapon: str | None = None


class RemoveCasualties(BaseAction, frozen=True, tag="RemoveCasualties"):
    """Chooses casualties, by giving a model's number for each wound to be taken."""

    models: tuple[int, ...]


class Damage(StrEnum):
    """A result from the vehicle damage charts."""

    SHAKEN = "shaken"
    STUNNED = "stunned"
    IMMOBILISED = "immobilised"
    WEAPON_LOST = "weapon lost"
    DESTROYED = "destroyed"
    EXPLODES = "explodes"


class Loss(Struct, frozen=True, omit_defaults=True):
    """The wounds or the damage that one model takes in an entered result."""

    unit: str
    model: int
    wounds: int = 0
    damage: Damage | None = None


class EnterResult(BaseAction, frozen=True, tag="EnterResult"):
    """An attack settled off the screen. With no `winner`, a combat goes by the wounds."""

    losses: tuple[Loss, ...] = ()
    winner: Side | None = None
    pinning: bool = False
    rough: bool = False
    """It is a suggestion's rough roll, and the log says so."""


class Done(BaseAction, frozen=True, tag="Done"):
    """Ends a deployment, a phase or a free move."""


class Shift(BaseAction, frozen=True, tag="Shift"):
    """An override that puts models, by number, anywhere free. A unit off the table must be put on whole."""

    unit: str
    poses: dict[int, Pose]


class SetWounds(BaseAction, frozen=True, tag="SetWounds"):
    """An override that sets the wounds that models have left, by number. 0 removes one; more restores it."""

    unit: str
    wounds: dict[int, int]


class SetStatus(BaseAction, frozen=True, tag="SetStatus"):
    """An override that turns a status on or off. Vehicle damage goes to one `model`, or to all."""

    unit: str
    status: Status
    on: bool
    model: int | None = None


class SetLeadership(BaseAction, frozen=True, tag="SetLeadership"):
    """An override that sets the Leadership on which a unit tests."""

    unit: str
    leadership: int


class SetStat(BaseAction, frozen=True, tag="SetStat"):
    """An override that changes one stat of some of a unit's `models`, or of all.

    None removes a stat or a save.

    With a `weapon`'s name, the stat is that weapon's.
    """

    unit: str
    stat: str
    value: int | None
    models: tuple[int, ...] | None = None
    weapon: str | None = None


class RollLoose(BaseAction, frozen=True, tag="RollLoose"):
    """An override that logs dice which no rule asked for."""

    faces: tuple[int, ...]


class AdjustScore(BaseAction, frozen=True, tag="AdjustScore"):
    """An override that adds Victory Points to a side, or takes them away."""

    side: Side
    points: int


class Remark(BaseAction, frozen=True, tag="Remark"):
    """A line for the log, such as that a roll was taken back."""

    text: str


class StandingOrder(StrEnum):
    """A StandingOrder says what happens when a unit that could be a traitor declares an attack."""

    ASK = "ask"
    STOP = "stop"
    """Every traitor is revealed as it attacks."""
    ALLOW = "allow"
    """Every attack goes ahead."""


class GiveStandingOrder(BaseAction, frozen=True, tag="GiveStandingOrder"):
    """The keeper of the secret answers every pause for a reveal in advance, a waiting one included."""

    order: StandingOrder


class ArrangeLots(BaseAction, frozen=True, tag="ArrangeLots"):
    """A side puts these units into `lot` and the rest of its army into the other, before deployment."""

    side: Side
    lot: str
    units: tuple[str, ...]


Override = (
    Shift
    | SetWounds
    | SetStatus
    | SetStat
    | SetLeadership
    | RollLoose
    | AdjustScore
    | Remark
    | GiveStandingOrder
    | ArrangeLots
    | Rearrange
    | AimBlows
)
"""These actions are allowed whatever is being asked."""

Action = (
    Roll
    | Choose
    | Pick
    | PickSecretly
    | Place
    | Board
    | TakeBack
    | LeaveOut
    | HoldInReserve
    | PlaceAt
    | Move
    | DeepStrike
    | Disembark
    | Run
    | PopSmoke
    | UseRule
    | Shoot
    | Assault
    | RemoveCasualties
    | EnterResult
    | Done
    | Override
)
