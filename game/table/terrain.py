"""The table and what stands on it."""

from enum import StrEnum

from msgspec import Struct

from game.table.polygons import Outline, outline_fault
from game.table.zones import Area, Edge

LONGEST_SIDE = 240.0


class TerrainKind(StrEnum):
    WOODS = "woods"
    RUINS = "ruins"
    BUSHES = "bushes"
    WALL = "wall"
    HILL = "hill"
    ROCKS = "rocks"
    BUILDING = "building"
    WRECK = "wreck"


class TerrainMovement(StrEnum):
    CLEAR = "clear"
    DIFFICULT = "difficult"
    IMPASSABLE = "impassable"


class TerrainSight(StrEnum):
    CLEAR = "clear"
    DENSE = "dense"
    """Sight goes a little way in, and never right through."""
    RAISED = "raised"
    """Blocks sight across it; models on it see, and are seen, over infantry."""
    BLOCKS = "blocks"


class TerrainTraits(Struct, frozen=True):
    """What a piece of terrain does. `cover` is the save that it gives: 5 for 5+."""

    movement: TerrainMovement = TerrainMovement.CLEAR
    cover: int | None = None
    sight: TerrainSight = TerrainSight.CLEAR


class TerrainPiece(Struct, frozen=True, cache_hash=True):
    """One piece of terrain. Its traits start as its kind's, and may differ from them."""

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
        return Area(0.0, 0.0, self.width, self.depth)

    @property
    def long_edges(self) -> tuple[Edge, ...]:
        """All four, on a square table."""
        return tuple(edge for edge in Edge if self.area.length(edge) >= self.area.across(edge))
