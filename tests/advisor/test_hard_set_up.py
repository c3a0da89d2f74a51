"""What `hard` does before the battle."""

from statistics import fmean

import pytest
from shapely import LineString, Polygon

from game.files.catalogue import make_matchup
from game.play.autoplay import set_up
from game.play.game import Game
from game.rules.model.sides import Side
from game.table.polygons import along, turned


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


def test_an_army_with_no_ground_to_take_gathers_on_one_flank():
    view = after_set_up("pitched-battle")
    for side in Side:
        assert abs(fmean(base.x for unit in view.on_table(side) for base in unit.footprints) - 36) > 12
