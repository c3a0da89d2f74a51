"""A path's outline and what paving leaves of a piece, checked against distances and sample points."""

import math
import random
from itertools import pairwise

import pytest

from game.table.paving import bare_parts
from game.table.polygons import along, contains, nearest_on_segment, turned
from game.table.ribbons import ribbon_outline
from game.table.terrain import TerrainKind, TerrainPiece, TerrainTraits


def wandering(dice, start, bearing):
    path = [start]
    for _ in range(dice.randint(1, 8)):
        path.append(along(path[-1], turned((1, 0), bearing + dice.uniform(-50, 50)), dice.uniform(5, 9)))
    return path


def near(dice, path):
    x, y = dice.choice(path)
    return x + dice.uniform(-4, 4), y + dice.uniform(-4, 4)


@pytest.mark.parametrize("seed", range(20))
def test_a_ribbon_is_the_ground_within_half_its_width(seed):
    dice = random.Random(seed)
    path = wandering(dice, (0, 0), 0)
    outline = ribbon_outline(path, 4)
    for point in (near(dice, path) for _ in range(200)):
        apart = min(math.dist(point, nearest_on_segment(point, a, b)) for a, b in pairwise(path))
        if abs(apart - 2) > 0.06 and min(math.dist(point, end) for end in (path[0], path[-1])) > 2.1:
            assert contains(outline, point) is (apart < 2)


@pytest.mark.parametrize("seed", range(20))
def test_paving_leaves_exactly_the_ground_that_it_does_not_cover(seed):
    dice = random.Random(seed)
    river, road = (
        TerrainPiece.along(TerrainKind.RIVER, wandering(dice, start, bearing), 4, TerrainTraits())
        for start, bearing in (((0, 0), 0), ((5, -5), 70))
    )
    parts = bare_parts(river, (road,))
    for point in (near(dice, river.path[:3]) for _ in range(200)):
        is_bare = contains(river.outline, point) and not contains(road.outline, point)
        assert sum(contains(part, point) for part in parts) == is_bare


def test_a_path_that_crosses_itself_is_refused():
    with pytest.raises(ValueError, match="crosses itself"):
        ribbon_outline([(0, 0), (20, 0), (20, 10), (10, 10), (10, -10)], 1)
