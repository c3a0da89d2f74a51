"""Night fighting on the game screen."""

from functools import partial

import pytest

from game.rules.legality import faults
from game.rules.model.actions import Done, Shoot
from game.rules.model.questions import Phase
from tests.ui.table_screen import player as players
from tests.ui.table_screen.player import Player, skirmish


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(players, "new_game", partial(players.new_game, light="night"))
    game = skirmish(tmp_path)
    while game.view().phase is not Phase.SHOOTING:
        game.act(Done())
    return game


def test_a_ring_shows_how_far_a_unit_has_rolled_to_see(game):
    rifles = next(unit for unit in game.view().units.values() if unit.name == "Rifles")
    orders = (Shoot(rifles.id, enemy.id) for enemy in game.view().on_table(rifles.side.other))
    game.act(next(order for order in orders if not faults(game.view(), order)))
    game.roll((1, 1))
    player = Player(game)
    player.click(player.on("Rifles"))
    assert "sees 6″ in the dark" in player.said_on_table()


def test_the_longer_name_of_a_turn_leaves_room_for_the_score(game):
    player = Player(game)
    assert player.find("Victory Points").box.right <= player.find("Ruler").box.x
    assert player.find("Victory Points").box.width > 80
