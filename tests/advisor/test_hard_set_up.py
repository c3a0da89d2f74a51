"""What `hard` does before the battle."""

from statistics import fmean

import pytest
from shapely import LineString, Polygon

from game.files.catalogue import make_matchup
from game.play.autoplay import set_up
from game.play.game import Game
from game.rules.model.sides import Side
from game.table.polygons import along, turned
from game.table.zones import Edge


def after_set_up(mission, attacker="horde", points=1000, seed=1):
    game = Game.new(make_matchup(mission, attacker, "mechanised", points), seed=seed)
    set_up(game, skill="hard")
    return game.view()


@pytest.fixture(scope="module")
def chase():
    return after_set_up("pursuit")


def test_the_dearest_tank_does_not_flee_from_fighters(chase):
    tanks = [unit for unit in chase.units_of(Side.DEFENDER) if unit.is_vehicle]
    assert max(tanks, key=lambda unit: unit.entry.points).group == "2"


def test_a_vehicle_that_flees_keeps_its_front_to_the_pursuers(chase):
    runners = [unit for unit in chase.on_table(Side.DEFENDER) if unit.group == "1" and unit.is_vehicle]
    facings = {base.facing for unit in runners for base in unit.footprints}
    assert facings == {chase.home_edge(Side.DEFENDER).facing}


def test_a_transport_does_not_deploy_with_a_wall_across_its_way():
    view = after_set_up("pursuit", "elite", 1500, seed=0)
    walls = [Polygon(piece.outline) for piece in view.table.terrain if piece.kind == "wall"]
    transports = [unit for unit in view.on_table(Side.DEFENDER) if view.passengers(unit)]
    assert walls and transports
    for hull in (unit.footprints[0] for unit in transports):
        way = LineString([hull.point, along(hull.point, turned((1.0, 0.0), hull.facing), 6)])
        assert not any(way.intersects(wall) for wall in walls)


def test_an_army_gathers_on_one_flank_against_fighters_but_not_against_long_guns():
    view = after_set_up("pitched-battle", points=1500)
    horde, guns = ([base.x for unit in view.on_table(side) for base in unit.footprints] for side in Side)
    assert abs(fmean(guns) - 36) > 12
    assert max(horde) - min(horde) > 36


def test_a_siege_guards_both_ways_out():
    view = after_set_up("last-stand", "elite")
    besiegers = view.on_table(Side.ATTACKER)
    west = sum(unit.entry.points for unit in besiegers if unit.footprints[0].x < 36)
    assert 0.3 < west / sum(unit.entry.points for unit in besiegers) < 0.7


@pytest.mark.parametrize("seed", range(3))
def test_a_hunter_takes_the_edge_nearest_to_its_prey(seed):
    # The prey lies in a corner, so of the two edges away from it the long one is 24″ nearer.
    assert after_set_up("salvation", points=500, seed=seed).edges[Side.ATTACKER] in (Edge.NORTH, Edge.SOUTH)


def test_tanks_that_hardly_fit_their_zone_all_find_room():
    view = after_set_up("warped-saga", "mechanised", 1500)
    tanks = [unit for unit in view.units_of(Side.ATTACKER) if unit.is_vehicle]
    assert len(tanks) > 6 and all(unit.on_table for unit in tanks)
