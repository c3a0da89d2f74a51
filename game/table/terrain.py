"""The table and what stands on it."""

from enum import StrEnum

from msgspec import Struct

from game.table.polygons import Outline, outline_fault
from game.table.zones import Area, Edge

LONGEST_SIDE = 240.0


class TerrainKind(StrEnum):
    """A TerrainKind says what a piece of terrain is, which sets its look and its usual traits."""

    WOODS = "woods"
    RUINS = "ruins"
    BUSHES = "bushes"
    WALL = "wall"
    HILL = "hill"
    ROCKS = "rocks"
    BUILDING = "building"
    WRECK = "wreck"


class TerrainMovement(StrEnum):
    """A TerrainMovement says how a piece of terrain hinders the models that move through it."""

    CLEAR = "clear"
    DIFFICULT = "difficult"
    IMPASSABLE = "impassable"


class TerrainSight(StrEnum):
    """A TerrainSight says what a piece of terrain does to lines of sight."""

    CLEAR = "clear"
    DENSE = "dense"
    """Sight goes a little way in, and never right through."""
    RAISED = "raised"
    """It blocks sight across it. Models on it see, and are seen, over infantry."""
    BLOCKS = "blocks"


class TerrainTraits(Struct, frozen=True):
    """TerrainTraits say what a piece of terrain does. `cover` is the save that it gives: 5 for 5+."""

    movement: TerrainMovement = TerrainMovement.CLEAR
    cover: int | None = None
    sight: TerrainSight = TerrainSight.CLEAR


class TerrainPiece(Struct, frozen=True, cache_hash=True):
    """A TerrainPiece is one patch of terrain. Its traits start as its kind's, and may differ from them."""

    kind: TerrainKind
    outline: Outline
    traits: TerrainTraits
    name: str = ""

    def __post_init__(self) -> None:
        if fault := outline_fault(self.outline):
            raise ValueError(fault)

    @property
    def impassable(self) -> bool:
        return self.traits.movement is TerrainMovement.IMPASSABLE

    @property
    def difficult(self) -> bool:
        return self.traits.movement is TerrainMovement.DIFFICULT


class Table(Struct, frozen=True, cache_hash=True):
    """A Table is a battlefield with no models on it: its size in inches, and its terrain."""

    name: str
    width: float = 72.0
    depth: float = 48.0
    terrain: tuple[TerrainPiece, ...] = ()
    about: str = ""

    def __post_init__(self) -> None:
        if not (0 < self.width <= LONGEST_SIDE and 0 < self.depth <= LONGEST_SIDE):
            raise ValueError(f"a table's sides must be more than 0″ and at most {LONGEST_SIDE:g}″")

    @property
    def area(self) -> Area:
        """Returns the whole table as an Area, with its south-west corner at the origin."""
        return Area(0.0, 0.0, self.width, self.depth)

    @property
    def long_edges(self) -> tuple[Edge, ...]:
        """Returns the two longer edges, or all four on a square table."""
        return tuple(edge for edge in Edge if self.area.length(edge) >= self.area.across(edge))
