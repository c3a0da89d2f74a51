"""Nothing is timed here. The benchmark's gestures must go on doing what they say, and each checks that."""

from game.advisor.skills import Skill
from tests.benchmark import gestures, whole_games
from tests.benchmark.__main__ import tables
from tests.benchmark.crowds import crowd
from tests.benchmark.measure import medians


def test_the_mob_glides_and_can_be_dragged():
    game = crowd(600)
    assert len(gestures.animate(game)) > 100
    assert len(gestures.drag(game)[0]) > 500


def test_a_larger_table_is_as_crowded():
    small, large = crowd(200).view(), crowd(200, across=2).view()
    assert (large.table.width, len(large.table.terrain)) == (144, 2 * len(small.table.terrain))
    east = [f for unit in large.units.values() for f in unit.footprints if f.x > 72]
    assert len(east) == 200


def test_a_person_and_the_computer_play_a_turn():
    assert min(whole_games.crowded(80, Skill.EASY, turns=1)) > 0


def test_a_verdict_is_on_the_median_of_the_runs():
    runs = [{"pan": ratio, "memory_mb": None, "ms": {"pan": ratio / 2, "blit": 0.5}} for ratio in (9, 3, 3.5)]
    assert tables(medians(runs)).splitlines()[2].endswith("| 1.75 | 0.5 | 3.5 | 3–9 | 4: met |")
    assert tables(medians([*runs, runs[0], runs[0]])).endswith("| 9.0 | 3–9 | 4: **missed** |")
