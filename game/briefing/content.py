"""What a briefing holds. It is plain data, so a window, a page or a printer can show it."""

from msgspec import Struct

from game.rules.model.sides import Side
from game.table.polygons import Outline, Point
from game.table.terrain import Table
from game.table.zones import Edge


class Passage(Struct, frozen=True):
    """A Passage is a few whole sentences under a title."""

    title: str
    text: str


class ForceSummary(Struct, frozen=True):
    """A ForceSummary says what one side may bring."""

    side: Side
    points: int
    chart: dict[str, str]
    """Each slot's name has how many units may fill it, such as `1–2`."""


class Victory(Struct, frozen=True):
    """A Victory says how the game is won."""

    rule: str
    scores: tuple[Passage, ...]
    """Each title is a share of an enemy unit's cost, and its text says which units give that much."""
    notes: tuple[str, ...]
    aims: dict[Side, str]
    """The scenario's author may give each side a word of advice."""
    ways: tuple[str, ...] = ()
    """These follow the `rule`: each way to win, and each way to score that `scores` does not cover."""


class MapZone(Struct, frozen=True):
    """A MapZone is ground on which a side deploys."""

    side: Side
    outline: Outline


class MapRegion(Struct, frozen=True):
    """A MapRegion is ground of any shape on which a side deploys.

    With no side, it is ground to fight over.
    """

    side: Side | None
    outlines: tuple[Outline, ...]
    triangles: tuple[Outline, ...] = ()
    """These fill it, unless only its outline is shown."""


class MapMarker(Struct, frozen=True):
    """A MapMarker is a marker, which is `size` inches across."""

    at: Point
    size: float


class MapUnit(Struct, frozen=True):
    """A MapUnit is a row of models that stands for any unit. A `ghost` shows where one started."""

    side: Side
    models: tuple[Point, ...]
    ghost: bool = False
    ringed_by: Side | None = None
    """This side may secretly own the unit."""


class MapArrow(Struct, frozen=True):
    """A MapArrow shows a rolled move at its average length, or a way onto the table or off it."""

    side: Side
    start: Point
    end: Point


class MapDistance(Struct, frozen=True):
    """A MapDistance is a measured line with its length written on it."""

    start: Point
    end: Point
    text: str


class MapLabel(Struct, frozen=True):
    """A MapLabel is a few words on the map, with the number of the set-up step that they belong to."""

    side: Side | None
    at: Point
    text: str
    step: int | None = None


MapMark = MapZone | MapRegion | MapMarker | MapUnit | MapArrow | MapDistance | MapLabel


class DeploymentMap(Struct, frozen=True):
    """A DeploymentMap lays the set-up out on a table, in inches."""

    table: Table
    edges: tuple[tuple[Side, Edge], ...]
    marks: tuple[MapMark, ...]
    caption: str


class Briefing(Struct, frozen=True):
    """A Briefing tells two players all that is particular to their mission."""

    name: str
    points: int
    story: str
    map: DeploymentMap
    forces: tuple[ForceSummary, ...]
    force_notes: tuple[str, ...]
    set_up: tuple[Passage, ...]
    """The steps are numbered from 1, as the map's labels and the game's top bar number them."""
    special_rules: tuple[Passage, ...]
    victory: Victory
    rulings: tuple[Passage, ...]
    """Each title is one of the scenario's options, and its text is what was chosen."""
