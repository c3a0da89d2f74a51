"""The four quarters of a table."""

from enum import StrEnum

from game.table.zones import Area, Edge


class Quarter(StrEnum):
    """A table quarter. They are in order, clockwise from the north-west."""

    NORTH_WEST = "north-west"
    NORTH_EAST = "north-east"
    SOUTH_EAST = "south-east"
    SOUTH_WEST = "south-west"

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """The north or south edge that it touches, and then the west or east one."""
        first, second = self.split("-")
        return Edge(first), Edge(second)

    @property
    def number(self) -> int:
        """Its number, from 1 to 4."""
        return list(Quarter).index(self) + 1

    def area(self, table: Area) -> Area:
        """Returns its ground on a table."""
        first, second = self.edges
        half = table.strip(first, table.across(first) / 2)
        return half.strip(second, table.across(second) / 2)

    def mirrored(self, *edges: Edge) -> "Quarter":
        """Returns the quarter that has the opposite of each of these edges in its place."""
        return Quarter("-".join(own.opposite if own in edges else own for own in self.edges))
