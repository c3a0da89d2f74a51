import math
from itertools import combinations
from random import Random

import pytest

from game.table.formations import (
    any_overlap,
    coherent_groups,
    in_ranks,
    is_one_coherent_group,
    is_shifted,
    nearest_free_places,
    shifted,
)
from game.table.pathfinding import shortest_route
from game.table.shapes import Base, Footprint, gap
from game.table.terrain import Table
from game.table.zones import Edge
from tests.table.test_spatial_index import ROUND, any_base, rock


def test_ranks_are_spaced_edge_to_edge_and_centred():
    block = in_ranks([ROUND] * 6, 2, (10, 10), spacing=0.5)
    assert [(round(f.x, 6), round(f.y, 6)) for f in block] == [
        (x, y) for y in (9.25, 10.75) for x in (8.5, 10, 11.5)
    ]


def test_mixed_bases_do_not_overlap_at_any_facing():
    bases = [Base(2.4), ROUND, Base(2, 1), ROUND, Base(4.5, 3)]
    assert not any(any_overlap(in_ranks(bases, ranks, facing=37, spacing=0)) for ranks in (1, 2, 3))


def test_a_chain_breaks_just_past_its_reach():
    assert coherent_groups([Footprint(ROUND, x, 0) for x in (0, 3, 6, 9.01)], 2) == [[0, 1, 2], [3]]


def test_nearest_places_move_only_the_models_without_room():
    wanted = [Footprint(ROUND, x, 10) for x in (10, 11.5, 13)]
    places = nearest_free_places(wanted, lambda spot: spot.x < 12, 2)
    assert places[:2] == wanted[:2]
    assert places[2].x < 12
    assert 0 <= gap(places[2], places[1]) <= 2
    assert nearest_free_places(wanted, lambda spot: False, 2) is None


def test_a_route_rounds_the_nearer_end_of_a_rock():
    table = Table("Test", terrain=(rock([(10, 20), (30, 20), (30, 22), (10, 22)]),))
    way = [(12, 10), *shortest_route(table, Footprint(ROUND, 12, 10), Edge.NORTH)]
    assert way[-1] == (pytest.approx(9.45, abs=0.1), 47.5)
    assert sum(map(math.dist, way, way[1:])) == pytest.approx(math.hypot(2.5, 10) + 27.5, abs=0.1)


def test_a_gap_lets_through_only_what_fits():
    walls = (rock([(0, 20), (30, 20), (30, 22), (0, 22)]), rock([(31.5, 20), (72, 20), (72, 22), (31.5, 22)]))
    table = Table("Test", terrain=walls)
    assert shortest_route(table, Footprint(ROUND, 12, 10), Edge.NORTH)
    assert shortest_route(table, Footprint(Base(2), 12, 10), Edge.NORTH) is None


def test_the_quick_tests_of_a_unit_agree_with_trying_every_pair():
    rng, seen = Random(8), set()
    for _ in range(400):
        unit = [any_base(rng, rng.uniform(0, 14), rng.uniform(0, 14)) for _ in range(rng.randint(1, 7))]
        linked = {0}
        for _ in unit:
            linked |= {n for n, f in enumerate(unit) if any(gap(f, unit[k]) <= 2 for k in linked)}
        answers = len(linked) == len(unit), any(gap(a, b) < -1e-4 for a, b in combinations(unit, 2))
        assert (is_one_coherent_group(unit, 2), any_overlap(unit)) == answers
        seen.add(answers)
    assert len(seen) == 4


def test_a_formation_is_shifted_only_if_every_base_goes_the_same_way_unturned():
    block = in_ranks([ROUND] * 6, 2, (10, 10))
    *rest, last = moved = shifted(block, (0.6, 0.8), 3.7)
    assert is_shifted(block, moved)
    assert not is_shifted(block, [*rest, last.moved((0, 1), 1e-6)])
    assert not is_shifted(block, [*rest, Footprint(last.base, last.x, last.y, last.facing + 1)])
