"""Walking on, deep striking and leaving the table, with the mouse."""

import pytest

from game.files.catalogue import make_matchup
from game.play.game import Game
from game.rules.model.questions import AskPhase
from game.rules.model.units import Whereabouts
from tests.ui.table_screen.player import Player, played_until, with_dice

SCENARIO = """
name: Through the lines
forces: {attacker: {chart: &chart {hq: 1, troops: 2-6}}, defender: {chart: *chart}}
steps:
  - {step: deploy, side: defender, region: within 6 of centre}
  - {step: first turn, goes to: attacker}
battle:
  arrivals: [{group: attacker, turn: 1, edges: [not north]}]
  deep strike: [attacker]
  exits: [{group: attacker, edges: west}]
"""
ARMY = """
name: Reds
units:
  - {name: Chief, slot: hq, points: 40, models: 1}
  - {name: Walkers, slot: troops, points: 60, models: 5}
  - {name: Jumpers, slot: troops, points: 60, models: 5, rules: [deep strike]}
"""


@pytest.fixture
def player(tmp_path):
    return arriving(tmp_path, SCENARIO)


def arriving(tmp_path, text):
    scenario, army = tmp_path / "lines.yaml", tmp_path / "reds.yaml"
    scenario.write_text(text)
    army.write_text(ARMY)
    game = Game.new(make_matchup(scenario, army, army, 500, "open"), seed=1)
    played_until(game, lambda view: isinstance(view.question, AskPhase))
    return Player(with_dice(game, 6, 1, 1, 1, 1))


def test_a_unit_walks_on_by_the_nearest_edge_with_its_back_to_it(player):
    player.from_tray("Walkers", 9, 30)
    assert {(round(base.span((1, 0))[1], 3), base.facing) for base in player.unit("A2").footprints} == {
        (6, 0)
    }


def test_a_unit_that_is_dropped_further_in_deep_strikes(player):
    player.from_tray("Jumpers", 20, 35)
    player.step(2)
    assert player.unit("A3").footprints[0].point == pytest.approx((20, 35), abs=0.2)


def test_a_unit_that_must_deep_strike_does_so_even_beside_an_edge(tmp_path):
    player = arriving(tmp_path, SCENARIO.replace("edges: [not north]", "by: deep strike"))
    player.from_tray("Walkers", 20, 4)
    player.step(2)
    assert player.unit("A2").footprints[0].point == pytest.approx((20, 4), abs=0.2)


def test_one_key_brings_the_army_on_and_leaves_the_phase_open(player):
    player.press("r")
    player.settle()
    assert all(player.unit(id).on_table for id in ("A1", "A2", "A3"))
    assert (player.view.active, player.view.phase) == ("attacker", "movement")


def test_a_unit_that_is_dragged_over_its_way_out_leaves(player):
    player.from_tray("Walkers", 3, 30)
    game = played_until(player.game, lambda view: view.turn == 2 and isinstance(view.question, AskPhase))
    player = Player(game)
    player.push("A2", -3.3, 0)
    assert player.unit("A2").place is Whereabouts.LEFT
