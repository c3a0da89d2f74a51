"""An area's measurements, against figures worked out on paper."""

import pytest

from game.table.zones import Area, Edge

AREA = Area(10, 20, 40, 30)


@pytest.mark.parametrize(
    ("edge", "inside", "outside"),
    [(Edge.WEST, 2, 35), (Edge.EAST, 28, -5), (Edge.SOUTH, 3, -1), (Edge.NORTH, 7, 11)],
)
def test_inches_from_an_edge_are_negative_only_beyond_that_edge(edge, inside, outside):
    assert AREA.inches_from(edge, (12, 23)) == inside
    assert AREA.inches_from(edge, (45, 19)) == outside


def test_size_is_in_square_inches():
    assert AREA.size == 300
