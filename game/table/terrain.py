"""The table and what stands on it."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from game.table.mats import Mat, Photograph
from game.table.polygons import Outline, Point, outline_fault
from game.table.ribbons import NARROWEST, path_fault, ribbon_outline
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
    RIVER = "river"
    ROAD = "road"
    BRIDGE = "bridge"
    MARSH = "marsh"
    CRATER = "crater"
    WIRE = "wire"
    TANK_TRAPS = "tank traps"
    BUNKER = "bunker"
    TRENCH = "trench"


FIRST_KINDS = tuple(TerrainKind)[:8]
"""Every rulebook knows these kinds. One that came from an old save knows no others."""


class Mover(StrEnum):
    """A Mover is a type of unit, as terrain tells them apart. A skimmer does not count as a vehicle."""

    INFANTRY = "infantry"
    MONSTER = "monster"
    JUMP = "jump"
    BIKE = "bike"
    JETBIKE = "jetbike"
    CAVALRY = "cavalry"
    WALKER = "walker"
    VEHICLE = "vehicle"
    SKIMMER = "skimmer"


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


class CoverFrom(StrEnum):
    """A CoverFrom says where a model must stand to get a piece's cover."""

    INSIDE = "inside"
    BEHIND = "behind"
    """The model is close by, and the shot crosses the piece. A vehicle there is hull down."""


class TerrainLayer(StrEnum):
    """A TerrainLayer says which piece counts where two overlap."""

    GROUND = "ground"
    PAVING = "paving"
    """It takes the place of whatever lies under it."""
    OBSTACLE = "obstacle"
    """It stands on paving, if it comes later in the table's list than all the paving that it meets."""


class TerrainTraits(Struct, frozen=True):
    """TerrainTraits say what a piece of terrain does. `cover` is the save that it gives: 5 for 5+.

    `movement` holds for every type of unit that none of the three `_for` lists names.
    """

    movement: TerrainMovement = TerrainMovement.CLEAR
    cover: int | None = None
    sight: TerrainSight = TerrainSight.CLEAR
    clear_for: tuple[Mover, ...] = ()
    difficult_for: tuple[Mover, ...] = ()
    impassable_for: tuple[Mover, ...] = ()
    cover_from: CoverFrom | None = None
    """Left unsaid, as old saves leave it, this is behind a wall and inside anything else."""
    layer: TerrainLayer = TerrainLayer.GROUND

    @property
    def exceptions(self) -> dict[TerrainMovement, tuple[Mover, ...]]:
        """Returns the three lists by the movement that each gives.

        Of two that name a type, the first holds.
        """
        return {
            TerrainMovement.IMPASSABLE: self.impassable_for,
            TerrainMovement.DIFFICULT: self.difficult_for,
            TerrainMovement.CLEAR: self.clear_for,
        }

    def movement_for(self, mover: Mover) -> TerrainMovement:
        """Returns how the piece hinders one type of unit."""
        if mover in self.impassable_for:
            return TerrainMovement.IMPASSABLE
        if mover in self.difficult_for:
            return TerrainMovement.DIFFICULT
        return TerrainMovement.CLEAR if mover in self.clear_for else self.movement


def describe_exceptions(traits: TerrainTraits) -> list[str]:
    """Returns phrases for the types of unit that move otherwise, such as `impassable for walker, vehicle`."""
    phrases = []
    for going in TerrainMovement:
        named = [mover for mover in Mover if traits.movement_for(mover) is going]
        if named and going is not traits.movement:
            others = [mover for mover in Mover if mover not in named]
            who = (
                ", ".join(named)
                if len(named) <= 2 * len(others) or not others
                else f"all but {', '.join(others)}"
            )
            phrases.append(f"{going} for {who}")
    return phrases


class TerrainPiece(Struct, frozen=True, cache_hash=True):
    """A TerrainPiece is one patch of terrain. Its traits start as its kind's, and may differ from them."""

    kind: TerrainKind
    outline: Outline
    traits: TerrainTraits
    name: str = ""
    path: tuple[Point, ...] = ()
    """A piece that was laid along a path keeps its points and `width`. The rules read only the outline."""
    width: float = 0.0

    def __post_init__(self) -> None:
        if fault := outline_fault(self.outline) or (self.path and path_fault(self.path, self.width)):
            raise ValueError(fault)
        if self.traits.cover_from is None and self.kind is TerrainKind.WALL:
            force_setattr(self, "traits", replace(self.traits, cover_from=CoverFrom.BEHIND))

    @classmethod
    def along(
        cls, kind: TerrainKind, path: Sequence[Point], width: float, traits: TerrainTraits, name: str = ""
    ) -> "TerrainPiece":
        """Returns a piece laid along a path. Raises ValueError if the path makes no outline."""
        return cls(kind, ribbon_outline(path, width), traits, name, tuple(path), width)

    def mapped(self, move: Callable[[Point], Point], widen: float = 1.0) -> "TerrainPiece":
        """Returns the piece with each corner, or each point of its path, moved. It may raise ValueError."""
        if self.path:
            return self.along(self.kind, [*map(move, self.path)], self.width * widen, self.traits, self.name)
        return TerrainPiece(self.kind, tuple(map(move, self.outline)), self.traits, self.name)

    @property
    def impassable(self) -> bool:
        """Returns whether the piece is impassable to infantry."""
        return self.traits.movement_for(Mover.INFANTRY) is TerrainMovement.IMPASSABLE

    @property
    def difficult(self) -> bool:
        """Returns whether the piece is difficult for infantry."""
        return self.traits.movement_for(Mover.INFANTRY) is TerrainMovement.DIFFICULT

    @property
    def shelters_behind(self) -> bool:
        """Returns whether its cover is for those close behind it, rather than those inside it."""
        return self.traits.cover_from is CoverFrom.BEHIND


class Table(Struct, frozen=True, cache_hash=True):
    """A Table is a battlefield with no models on it: its size in inches, and its terrain."""

    name: str
    width: float = 72.0
    depth: float = 48.0
    terrain: tuple[TerrainPiece, ...] = ()
    about: str = ""
    mat: Mat = Mat.GRASS
    photograph: Photograph | None = None
    """If there is one, it is shown in place of the mat."""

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

    def stretched(self, width: float, depth: float) -> "Table":
        """Returns the table at another size, with each piece stretched as a photograph under it would be.

        A piece that shrinks to a speck is left out.
        """
        across, up, pieces = width / self.width, depth / self.depth, []
        for piece in self.terrain:
            widen = max(math.sqrt(across * up), NARROWEST / piece.width) if piece.path else 1.0
            with suppress(ValueError):
                pieces.append(piece.mapped(lambda point: (point[0] * across, point[1] * up), widen))
        return replace(self, width=width, depth=depth, terrain=tuple(pieces))
