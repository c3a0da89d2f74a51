"""What the table is covered with: a plain mat, or a photograph. Neither changes any rule."""

from enum import StrEnum

from msgspec import Struct

from game.pictures import Picture
from game.table.polygons import Point

Corners = tuple[Point, Point, Point, Point]

WHOLE_PICTURE: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
CORNER_NAMES = ("north-west", "north-east", "south-east", "south-west")
_LEAST_BEND = 0.002
"""Two sides that meet at a corner span at least this share of the picture, as a parallelogram."""


class Mat(StrEnum):
    """A Mat is a kind of ground, which sets the colours of the table and of its terrain."""

    GRASS = "grass"
    DESERT = "desert"
    SNOW = "snow"
    CITY = "city"
    ASH = "ash"


class Photograph(Struct, frozen=True, cache_hash=True, tag="photograph"):
    """A Photograph shows a real table, and is stretched so that its `corners` meet the table's own.

    The corners are in the order of CORNER_NAMES. Each is a share of the way across and down the picture.
    """

    picture: Picture
    corners: Corners = WHOLE_PICTURE

    def __post_init__(self) -> None:
        if not all(0 <= share <= 1 for corner in self.corners for share in corner):
            raise ValueError("each corner must be on the picture, between 0 and 1 both across and down")
        for number in range(4):
            (ax, ay), (bx, by), (cx, cy) = (self.corners[number - back] for back in (2, 1, 0))
            if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < _LEAST_BEND:
                raise ValueError("the corners must go clockwise round the table, well apart and with no dent")
