"""The coarse grid of sight and cover, against exact geometry."""

from random import Random

import numpy as np
import shapely

from game.table.sight_grid import sight_grid_of
from game.table.terrain import Table
from tests.rules.scenes import piece

TABLE = Table("Test", terrain=(piece("building", 24, 15, 48, 30), piece("crater", 3, 3, 12, 12)))


def cells(*points):
    return sight_grid_of(TABLE).cell(*np.array(points, np.float32).T)


def test_sight_is_lost_on_lines_that_cross_a_building_and_kept_on_those_that_miss_it():
    dice, building = Random(1), shapely.box(24, 15, 48, 30)
    outer, inner = building.buffer(5), building.buffer(-5)
    points = [(dice.uniform(0, 72), dice.uniform(0, 48)) for _ in range(80)]
    points = [point for point in points if not outer.contains(shapely.Point(point))]
    sight = sight_grid_of(TABLE).sight(cells(*points)[:, None], cells(*points))
    lines = {
        (m, n): shapely.LineString([a, b]) for m, a in enumerate(points) for n, b in enumerate(points[:m])
    }
    clear = [sight[pair] for pair, line in lines.items() if not line.intersects(outer)]
    blocked = [sight[pair] for pair, line in lines.items() if line.intersects(inner)]
    assert min(len(clear), len(blocked)) > 100
    assert min(clear) > 0.8
    assert max(blocked) < 0.2


def test_cover_is_found_in_a_crater_and_not_in_the_open_or_off_the_table():
    save = TABLE.terrain[1].traits.cover
    cover = sight_grid_of(TABLE).cover(cells((7, 7), (60, 40), (200, -50)))
    assert np.allclose(cover, [(7 - save) / 3, 0, 0])
