"""Night fighting on the game screen."""

from functools import partial

import pytest

from game.rules.legality import faults
from game.rules.model.actions import Done, Shoot
from game.rules.model.questions import Phase
from tests.ui.table_screen import player as players
from tests.ui.table_screen.player import Player, skirmish, with_dice


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(players, "new_game", partial(players.new_game, light="night"))
    game = skirmish(tmp_path)
    while game.view().phase is not Phase.SHOOTING:
        game.act(Done())
    return game


def test_a_unit_that_fails_to_see_its_target_stays_selected_in_a_ring_of_how_far_it_sees(game):
    player = Player(with_dice(game, 1, 1))
    view, rifles = player.view, player.unit("Rifles")
    target = next(e for e in view.on_table(rifles.side.other) if not faults(view, Shoot(rifles.id, e.id)))
    player.click(player.on("Rifles"))
    player.click(player.on(target.name))
    assert "sees 6″ in the dark" in player.said_on_table()


def test_the_longer_name_of_a_turn_leaves_room_for_the_score(game):
    player = Player(game)
    assert player.find("Victory Points").box.right <= player.find("Ruler").box.x
    assert player.find("Victory Points").box.width > 80
