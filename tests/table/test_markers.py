import math
import random

import pytest

from game.table.markers import BlastMarker, FlameTemplate
from game.table.polygons import signed_area, turned
from game.table.shapes import Base, Footprint, gap_to_convex

INCH = Base(1.0)


@pytest.mark.parametrize(
    ("x", "touches", "engulfs"),
    [(0, True, True), (1.0, True, True), (1.01, True, False), (1.99, True, False), (2.0, False, False)],
)
def test_a_three_inch_marker_over_a_one_inch_base(x, touches, engulfs):
    marker, base = BlastMarker((0, 0), 1.5), Footprint(INCH, x, 0)
    assert (marker.touches(base), marker.engulfs(base)) == (touches, engulfs)


def test_a_hull_counts_as_wholly_under_only_when_it_is_under_the_centre():
    hull = Footprint(Base(6, 4), 0, 0, 0)
    assert BlastMarker((2.9, 0), 1.5).engulfs(hull)
    assert BlastMarker((3.1, 0), 1.5).touches(hull)
    assert not BlastMarker((3.1, 0), 1.5).engulfs(hull)


def test_a_flame_starts_at_the_edge_of_the_base():
    flame = FlameTemplate.aimed(Footprint(INCH, 0, 0), (5, 0), 8, 3)
    xs, ys = zip(*flame.outline, strict=True)
    assert (min(xs), max(xs)) == pytest.approx((0.5, 8.5))
    assert max(ys) == pytest.approx(1.5, abs=0.01)
    assert signed_area(flame.outline) > 0
    assert flame.touches(Footprint(INCH, 8.99, 0))
    assert not flame.touches(Footprint(INCH, 9.01, 0))


def test_a_flame_touches_what_its_drawn_outline_touches():
    rng, touched = random.Random(1), 0
    for _ in range(1500):
        flame = FlameTemplate((0, 0), turned((1, 0), rng.uniform(0, 360)), 8, 3)
        x, y = flame.centre
        base = Footprint(Base(rng.uniform(0.5, 2.5)), x + rng.uniform(-6, 6), y + rng.uniform(-6, 6))
        distance = gap_to_convex(base, flame.outline)
        if abs(distance) > 0.02:
            assert flame.touches(base) == (distance < 0)
            touched += distance < 0
        assert all(math.dist(corner, flame.centre) <= flame.reach for corner in flame.outline)
    assert touched > 200
