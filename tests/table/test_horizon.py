"""The quick horizon agrees with the exact lines of sight, but for hairline cases."""

import math
from random import Random

import pytest

from game.files.catalogue import find_table
from game.table.horizon import DIRECTIONS, PER_RADIAN, horizon_of, shaded
from game.table.line_of_sight import SightChecker
from game.table.shapes import Base, Footprint
from game.table.spatial_index import Clearance, SpatialIndex
from tests.rules.scenes import RULES


def direction_number(dx, dy):
    return round(math.atan2(dy, dx) * PER_RADIAN) % DIRECTIONS


@pytest.mark.parametrize("name", ["crossroads", "ruined-town", "badlands"])
def test_it_agrees_with_exact_sight_nineteen_times_in_twenty(name):
    table, rng = find_table(name, RULES), Random(name)
    index = SpatialIndex(table)
    exact = SightChecker(index, (), 6.0, 2.0)
    spots = [Footprint(Base(0.01), rng.uniform(1, 71), rng.uniform(1, 47)) for _ in range(45)]
    spots = [spot for spot in spots if index.obstruction(spot, Clearance()) is None]
    verdicts = [
        (
            horizon_of(table, eye.point, 6.0)[direction_number(other.x - eye.x, other.y - eye.y)]
            > math.dist(eye.point, other.point),
            exact.line(eye, other).blocked_by is None,
        )
        for eye in spots
        for other in spots
        if other is not eye
    ]
    assert 0.2 < sum(seen for _, seen in verdicts) / len(verdicts) < 0.8
    assert sum(quick == seen for quick, seen in verdicts) / len(verdicts) > 0.95


def test_a_blocker_shades_only_what_lies_behind_it():
    seen = shaded([math.inf] * DIRECTIONS, (0.0, 0.0), [(10.0, 0.0, 2.0)])
    assert [seen[direction_number(20, y)] for y in (-5, -3, 0, 3, 5)] == [math.inf, 10, 10, 10, math.inf]
