"""What the game is waiting for. Each says who must answer, in words that the card can show as they are."""

from enum import StrEnum

from msgspec import Struct

from game.rules.model.mission_terms import RegionTerms
from game.rules.model.sides import Side
from game.table.zones import Area, Edge


class Phase(StrEnum):
    OPENING = "opening"
    """The start of turn 1, before the first player's turn."""
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    ASSAULT = "assault"


class BaseQuestion(Struct, frozen=True, kw_only=True, tag_field="ask", omit_defaults=True):
    """The base of every question: the side that must answer, and the words that it is shown."""

    side: Side
    title: str
    text: str = ""
    unit: str | None = None
    """The unit that it is about."""
    target: str | None = None


class AskRoll(BaseQuestion, frozen=True, tag="AskRoll"):
    """Asks for dice, and is answered by Roll."""

    purpose: str
    """The kind of log line that it leads to: `flee`, `pursue`, `morale`, `to_hit`…"""
    dice: int
    units: tuple[str, ...] = ()
    """The units that have yet to roll, `unit` first, where they roll one by one in any order."""
    follows: bool = False
    """It follows from an attack or move just ordered, so the window rolls it without another click."""
    excused: tuple[str, ...] = ()
    """The enemies that just beat a unit that is falling back, and so make no crossfire."""


class Choice(Struct, frozen=True, omit_defaults=True):
    """One option of an AskChoice. Choose names it by its `key`."""

    key: str
    label: str
    hint: str = ""


class Topic(StrEnum):
    """What a choice is about, which settles what its keys mean."""

    EDGE = "edge"
    """The keys are edges."""
    FIRST_TURN = "first turn"
    """The keys are sides."""
    BEGIN = "begin"
    """The set-up is complete."""
    FOLLOW_UP = "follow up"
    """The keys are `advance`, `consolidate` and `stay`."""
    REVEAL = "reveal"
    """The keys are `allow` and `reveal`."""
    DECLARE = "declare"
    """The secret pick is about to be shown."""
    FIGHT = "fight"
    """The keys are `roll` and `enter`."""
    DEATH_OR_GLORY = "death or glory"
    """The keys are `stand aside` and the numbers of the models that may try."""
    LOSE_WEAPON = "lose weapon"
    """The keys are places in the vehicle's weapons."""
    QUARTER = "quarter"
    """The keys are quarters."""
    SEARCHLIGHT = "searchlight"
    """The keys are `use` and `decline`."""
    NOTICE = "notice"
    """The players are only being told something."""
    KEEP_DICE = "keep dice"
    """The keys are the totals that the dice could make, with the best first."""
    USE_RULE = "use rule"
    """The keys are `use` and `decline`, or a unit's id for each one that the rule could be used on."""


class AskChoice(BaseQuestion, frozen=True, tag="AskChoice"):
    """Asks for one of some choices, and is answered by Choose."""

    topic: Topic
    choices: tuple[Choice, ...]
    model: int | None = None
    """Which of the unit's models it is about."""


class AskPick(BaseQuestion, frozen=True, tag="AskPick"):
    """Asks for exactly `count` of the candidates, and is answered by Pick."""

    candidates: tuple[str, ...]
    count: int
    at_least: int | None = None
    """If it is given, any number from this up to `count` will do."""
    budget: int | None = None
    """The units may cost at most this, with their transports."""


class AskSecretPick(BaseQuestion, frozen=True, tag="AskSecretPick"):
    """Asks for candidates worth at most `budget` with their transports, and is answered by PickSecretly."""

    candidates: tuple[str, ...]
    budget: int


class LineUpTerms(Struct, frozen=True, omit_defaults=True):
    """The terms of a line-up. With no `quarries`, each unit needs a lane of its own."""

    edge: Edge
    ranks: int
    rank_gap: float
    quarries: tuple[str, ...] = ()


class AskDeploy(BaseQuestion, frozen=True, tag="AskDeploy"):
    """Asks for `units` to be deployed by Place, Board, TakeBack and LeaveOut, and then for Done."""

    units: tuple[str, ...]
    zone: Area
    line: LineUpTerms | None = None
    one_at_a_time: bool = False
    """Placing a unit passes play to the other side, with no Done."""
    region: RegionTerms | None = None
    """If it is given, every base must be in it too, and `zone` is only the Area that holds it."""
    may_reserve: tuple[str, ...] = ()
    """These units may be answered for with HoldInReserve."""


class AskPlace(BaseQuestion, frozen=True, tag="AskPlace"):
    """Answered by PlaceAt, for something so long and wide that must lie in a region."""

    region: RegionTerms
    name: str
    """It is the name of a marker, or the kind of an obstacle."""
    length: float = 0.0
    width: float | None = None
    """A marker is round, and has none."""
    left: int | None = None
    """So many obstacles are left to place, and Done gives them up."""


class AskPhase(BaseQuestion, frozen=True, tag="AskPhase"):
    """Asks for a phase's orders, and then for Done.

    Movement: Move, DeepStrike, TakeBack, Board, Disembark. Shooting: Shoot, Run, PopSmoke.
    Assault: Assault.
    """

    phase: Phase
    units: tuple[str, ...]
    """The units that can act and have yet to."""


class AskMove(BaseQuestion, frozen=True, tag="AskMove"):
    """A free move of `unit`, up to its allowance. Answered by Move and TakeBack, and then by Done."""

    purpose: str
    """The purpose is `consolidate` or `run`."""


class AskCasualties(BaseQuestion, frozen=True, tag="AskCasualties"):
    """Asks which of the `candidates` take a unit's `wounds`, and is answered by RemoveCasualties."""

    wounds: int
    candidates: tuple[int, ...]
    outright: bool = False
    """Each wound kills, however many the model has."""


class AskResult(BaseQuestion, frozen=True, tag="AskResult"):
    """Asks for the losses among `units`, and is answered by EnterResult."""

    units: tuple[str, ...]
    combat: bool = False
    hits: int = 0
    """The hits that `target` has taken, where the dice have settled that much already."""
    strength: int | None = None
    """The Strength of those hits, or None if they have wounded already."""


Question = (
    AskRoll
    | AskChoice
    | AskPick
    | AskSecretPick
    | AskDeploy
    | AskPlace
    | AskPhase
    | AskMove
    | AskCasualties
    | AskResult
)
