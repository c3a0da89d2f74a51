"""What the game is waiting for. Each says who must answer, in words that the card can show as they are."""

from enum import StrEnum

from msgspec import Struct

from game.rules.model.sides import Side
from game.table.zones import Area, Edge


class Phase(StrEnum):
    OPENING = "opening"
    """The start of turn 1, before the first player's turn."""
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    ASSAULT = "assault"


class BaseQuestion(Struct, frozen=True, kw_only=True, tag_field="ask", omit_defaults=True):
    side: Side
    title: str
    text: str = ""
    unit: str | None = None
    """The unit that it is about."""
    target: str | None = None


class AskRoll(BaseQuestion, frozen=True, tag="AskRoll"):
    """Answered by Roll."""

    purpose: str
    """The kind of log line that it leads to: `flee`, `pursue`, `morale`, `to_hit`…"""
    dice: int
    units: tuple[str, ...] = ()
    """Where the roll is made unit by unit in any order: all that have yet to roll, `unit` first."""
    follows: bool = False
    """It follows from an attack or move just ordered, so the window rolls it without another click."""
    excused: tuple[str, ...] = ()
    """For a fall-back move: the enemies that just beat it, which make no crossfire."""


class Choice(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    hint: str = ""


class Topic(StrEnum):
    EDGE = "edge"
    """The keys are edges."""
    FIRST_TURN = "first turn"
    """The keys are sides."""
    BEGIN = "begin"
    """The set-up is complete."""
    FOLLOW_UP = "follow up"
    """`advance`, `consolidate` or `stay`."""
    REVEAL = "reveal"
    """`allow` or `reveal`."""
    DECLARE = "declare"
    """The secret pick is about to be shown."""
    FIGHT = "fight"
    """`roll` or `enter`."""
    DEATH_OR_GLORY = "death or glory"
    """`stand aside`, or the number of the model that tries."""
    LOSE_WEAPON = "lose weapon"
    """The keys are places in the vehicle's weapons."""


class AskChoice(BaseQuestion, frozen=True, tag="AskChoice"):
    """Answered by Choose."""

    topic: Topic
    choices: tuple[Choice, ...]
    model: int | None = None
    """Which of the unit's models it is about."""


class AskPick(BaseQuestion, frozen=True, tag="AskPick"):
    """Answered by Pick, with exactly `count` of the candidates."""

    candidates: tuple[str, ...]
    count: int


class AskSecretPick(BaseQuestion, frozen=True, tag="AskSecretPick"):
    """Answered by PickSecretly, with candidates that cost at most `budget`, transports included."""

    candidates: tuple[str, ...]
    budget: int


class LineUpTerms(Struct, frozen=True, omit_defaults=True):
    """The terms of a line-up. With no `quarries`, each unit needs a lane of its own."""

    edge: Edge
    ranks: int
    rank_gap: float
    quarries: tuple[str, ...] = ()


class AskDeploy(BaseQuestion, frozen=True, tag="AskDeploy"):
    """Answered by Place, Board, TakeBack and LeaveOut for any of `units`, and then by Done."""

    units: tuple[str, ...]
    zone: Area
    line: LineUpTerms | None = None
    one_at_a_time: bool = False
    """Placing a unit passes play to the other side, with no Done."""


class AskPhase(BaseQuestion, frozen=True, tag="AskPhase"):
    """Answered by the phase's orders, and then by Done.

    Movement: Move, TakeBack, Board, Disembark. Shooting: Shoot, Run, PopSmoke. Assault: Assault.
    """

    phase: Phase
    units: tuple[str, ...]
    """Those that can act and have yet to."""


class AskMove(BaseQuestion, frozen=True, tag="AskMove"):
    """A free move of `unit`, up to its allowance. Answered by Move and TakeBack, and then by Done."""

    purpose: str
    """`consolidate` or `run`."""


class AskCasualties(BaseQuestion, frozen=True, tag="AskCasualties"):
    """Answered by RemoveCasualties: `unit` takes `wounds` among the models numbered in `candidates`."""

    wounds: int
    candidates: tuple[int, ...]
    outright: bool = False
    """Each wound kills, however many the model has."""


class AskResult(BaseQuestion, frozen=True, tag="AskResult"):
    """Answered by EnterResult, with losses among `units`."""

    units: tuple[str, ...]
    combat: bool = False
    hits: int = 0
    """Where the dice have settled this much already: the hits that `target` has taken."""
    strength: int | None = None
    """Of those hits. None if they have wounded already."""


Question = (
    AskRoll | AskChoice | AskPick | AskSecretPick | AskDeploy | AskPhase | AskMove | AskCasualties | AskResult
)
