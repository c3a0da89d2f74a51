from itertools import combinations

import pytest

from game.armies.army import Slot, UnitType
from game.armies.profiles import Rule
from game.bundled import ASSETS
from game.files.armies.army_files import read_army
from game.files.catalogue import make_matchup
from game.files.rulebook import read_rulebook
from game.files.tables import read_table
from game.rules.model.sides import Side
from game.table.polygons import convex_parts, separation, signed_area
from game.table.terrain import TerrainKind, TerrainLayer

FAMILIES = ["horde", "elite", "mechanised"]
SIZES = [250, 500, 750, 1000, 1500, 2000]
TABLES = ["crossroads", "ruined-town", "badlands", "river-crossing", "trench-line"]


@pytest.fixture(scope="module")
def lists():
    return {
        (family, size): read_army(ASSETS / "armies" / f"{family}-{size}.yaml")
        for family in FAMILIES
        for size in SIZES
    }


def units_of(army):
    return [entry for entry, _ in army.in_order()]


def table(name):
    return read_table(ASSETS / "tables" / f"{name}.yaml", read_rulebook())


@pytest.mark.parametrize("points", [500, 1000, 1500, 2000])
@pytest.mark.parametrize("scenario", ["pursuit", "rebellion"])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_has_a_full_legal_list_for_either_role(lists, family, scenario, points):
    matchup = make_matchup(scenario, family, family, points)
    assert matchup.faults() == []
    assert matchup.armies[Side.ATTACKER] == lists[family, points].army
    assert (
        matchup.armies[Side.DEFENDER] == lists[family, points // (2 if scenario == "rebellion" else 1)].army
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_list_is_complete_and_spends_its_points(lists, family, size):
    army, warnings = lists[family, size]
    units = units_of(army)
    assert warnings == []
    assert 0.97 * size <= army.points <= size
    assert len({unit.name for unit in units}) == len(units)
    assert max(unit.size for unit in units) <= 20
    assert all(profile.has_stats for unit in units for profile in unit.profiles)
    assert all(unit.transport.capacity >= unit.size for unit in units if unit.transport)
    if size >= 500:
        assert sum(unit.slot is not Slot.HQ and unit.cost <= size // 4 for unit in army.entries) >= 3


def test_the_lists_use_every_unit_type_and_rule(lists):
    units = [unit for army, _ in lists.values() for unit in units_of(army)]
    profiles = [profile for unit in units for profile in unit.profiles]
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    assert {unit.type for unit in units} == set(UnitType)
    assert {rule for owner in (*units, *profiles, *weapons) for rule in owner.rules} == set(Rule)


def test_the_elite_know_no_fear(lists):
    for unit in units_of(lists["elite", 2000].army):
        assert (Rule.KNOW_NO_FEAR in unit.rules) is not bool(unit.profiles[0].armour)


def test_the_open_table_is_bare():
    bare = table("open")
    assert (bare.width, bare.depth, bare.terrain) == (72, 48, ())


def test_the_tables_use_every_kind_of_terrain_but_wrecks():
    assert {piece.kind for name in TABLES for piece in table(name).terrain} == set(TerrainKind) - {
        TerrainKind.WRECK
    }


@pytest.mark.parametrize("name", TABLES)
def test_terrain_stands_apart_and_leaves_every_edge_free(name):
    terrain = table(name).terrain
    for piece in terrain:
        margin = 12 if piece.impassable else -3 if piece.path else 0
        assert all(margin <= x <= 72 - margin and margin <= y <= 48 - margin for x, y in piece.outline)
    # Roads, rivers and trenches meet and cross, as they should.
    apart = [piece for piece in terrain if not piece.path and piece.traits.layer is not TerrainLayer.PAVING]
    for a, b in combinations([convex_parts(piece.outline) for piece in apart], 2):
        assert all(separation(ours, theirs)[0] > 0 for ours in a for theirs in b)


@pytest.mark.parametrize("axis, middle", [(0, 36), (1, 24)])
@pytest.mark.parametrize("name", TABLES)
def test_neither_half_of_a_table_has_much_more_terrain(name, axis, middle):
    halves = [0, 0]
    for piece in table(name).terrain:
        centre = sum(corner[axis] for corner in piece.outline) / len(piece.outline)
        if abs(centre - middle) > 1:
            halves[centre > middle] += abs(signed_area(piece.outline))
    assert halves[0] == pytest.approx(halves[1], rel=0.1)
