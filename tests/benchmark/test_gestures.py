"""Nothing is timed here. The benchmark's gestures must go on doing what they say, and each checks that."""

from tests.benchmark import gestures
from tests.benchmark.crowds import crowd


def test_the_mob_glides_and_can_be_dragged():
    game = crowd(600)
    assert len(gestures.animate(game)) > 100
    assert len(gestures.drag(game)[0]) > 500


def test_a_larger_table_is_as_crowded():
    small, large = crowd(200).view(), crowd(200, across=2).view()
    assert (large.table.width, len(large.table.terrain)) == (144, 2 * len(small.table.terrain))
    east = [f for unit in large.units.values() for f in unit.footprints if f.x > 72]
    assert len(east) == 200
