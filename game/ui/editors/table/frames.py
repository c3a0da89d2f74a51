"""The turned rectangle round a piece of terrain. To move, turn or stretch a piece is to give it another."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.table.polygons import Outline, Point, bearing, heading, turned
from game.table.terrain import LONGEST_SIDE, TerrainPiece

SMALLEST = 0.25
Grip = tuple[int, int]
"""A corner or the middle of a side: -1, 0 or 1 along the length, and the same across."""
GRIPS: tuple[Grip, ...] = ((1, 1), (-1, 1), (-1, -1), (1, -1), (1, 0), (-1, 0), (0, 1), (0, -1))


def snapped(value: float, step: float) -> float:
    """Return the multiple of `step` that is nearest to a value."""
    return round(value / step) * step


def angle_of(outline: Outline) -> float:
    """Return the angle by which a piece with four corners is turned, or 0 for any other.

    A table file does not record the angle.
    """
    if len(outline) != 4:
        return 0.0
    return round(bearing(heading(*outline[:2])), 1) % 180


class PieceFrame(Struct, frozen=True):
    """This frame describes the turned rectangle round a piece of terrain."""

    centre: Point
    length: float
    width: float
    turn: float = 0.0

    @classmethod
    def of(cls, outline: Outline, turn: float) -> "PieceFrame":
        """Return the smallest frame at this angle that holds an outline."""
        xs, ys = zip(*(turned(corner, -turn) for corner in outline), strict=True)
        centre = turned(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), turn)
        return cls(centre, max(xs) - min(xs), max(ys) - min(ys), turn)

    @property
    def corners(self) -> Outline:
        return tuple(map(self.at, GRIPS[:4]))

    def at(self, shares: Point, beyond: float = 0.0) -> Point:
        """Return the point so many half lengths and half widths from the centre, and `beyond` in inches."""
        along, across = shares[0] * (self.length / 2 + beyond), shares[1] * (self.width / 2 + beyond)
        dx, dy = turned((along, across), self.turn)
        return self.centre[0] + dx, self.centre[1] + dy

    def offsets(self, point: Point) -> Point:
        """Return a point's inches from the centre, along the frame's length and across it."""
        return turned((point[0] - self.centre[0], point[1] - self.centre[1]), -self.turn)

    def sized(self, length: float, width: float) -> "PieceFrame":
        """Return the frame at this size, kept within the sizes that a piece may have."""
        length, width = (max(SMALLEST, min(LONGEST_SIDE, side)) for side in (length, width))
        return replace(self, length=length, width=width)

    def pulled(self, grip: Grip, by: Point, step: float, in_proportion: bool = False) -> "PieceFrame":
        """Return the frame with a grip moved `by` so many inches, and the opposite grip where it was."""
        along, across = turned(by, -self.turn)
        length = snapped(self.length + grip[0] * along, step) if grip[0] else self.length
        width = snapped(self.width + grip[1] * across, step) if grip[1] else self.width
        if in_proportion:
            scale = length / self.length if grip[0] else width / self.width
            length, width = self.length * scale, self.width * scale
        frame, anchor = self.sized(length, width), (-grip[0], -grip[1])
        (x, y), (was_x, was_y), (now_x, now_y) = self.centre, self.at(anchor), frame.at(anchor)
        return replace(frame, centre=(x + was_x - now_x, y + was_y - now_y))


def fitted_to_frame(piece: TerrainPiece, old: PieceFrame, new: PieceFrame) -> TerrainPiece:
    """Return a piece moved, turned and stretched from its `old` frame to a `new` one. A path keeps its width.

    Raises ValueError if so little is left of the piece that it has no outline.
    """
    if (old.length, old.width, old.turn) == (new.length, new.width, new.turn):
        # By a round amount, so that the shape, and so its picture, stays exactly as it was.
        dx, dy = (round(to - start, 3) for start, to in zip(old.centre, new.centre, strict=True))
        return with_points(piece, [(x + dx, y + dy) for x, y in points_of(piece)])
    offsets = map(old.offsets, points_of(piece))
    return with_points(piece, [new.at((2 * x / old.length, 2 * y / old.width)) for x, y in offsets])


def points_of(piece: TerrainPiece) -> Outline:
    """Return the points that give a piece its shape: those of its path, or else its corners."""
    return piece.path or piece.outline


def with_points(piece: TerrainPiece, points: Sequence[Point]) -> TerrainPiece:
    """Return the piece with other points for its path, or else for its outline. It may raise ValueError."""
    if not piece.path:
        return with_outline(piece, tuple(points))
    return TerrainPiece.along(piece.kind, _rounded(points), piece.width, piece.traits, piece.name)


def _rounded(points: Sequence[Point]) -> Outline:
    return tuple((round(x, 3) + 0.0, round(y, 3) + 0.0) for x, y in points)


def with_outline(piece: TerrainPiece, outline: Outline) -> TerrainPiece:
    """Return the piece with another outline, rounded to thousandths of an inch."""
    return TerrainPiece(piece.kind, _rounded(outline), piece.traits, piece.name)
