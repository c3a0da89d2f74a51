"""What `hard` does before the battle."""

from statistics import fmean

import pytest

from game.files.catalogue import make_matchup
from game.play.autoplay import set_up
from game.play.game import Game
from game.rules.model.sides import Side


def after_set_up(mission, seed=1):
    game = Game.new(make_matchup(mission, "horde", "mechanised", 1000), seed=seed)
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


def test_an_army_with_no_ground_to_take_gathers_on_one_flank():
    view = after_set_up("pitched-battle")
    for side in Side:
        assert abs(fmean(base.x for unit in view.on_table(side) for base in unit.footprints) - 36) > 12
