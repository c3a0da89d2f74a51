"""The moves that special rules give or force, as the player meets them in the window."""

import pytest

from game.play.game import Game
from game.rules.model.actions import Done, UseRule
from game.rules.model.questions import AskMove, Phase
from tests.ui.table_screen.player import Player, skirmish


def test_a_jet_move_is_dragged_saved_and_undone(tmp_path):
    game = skirmish(tmp_path, rifles="jet pack")
    while game.question.phase is not Phase.ASSAULT:
        game.act(Done())
    game.act(UseRule("A2", "jet pack"))
    game.save(tmp_path / "jets.json")
    player = Player(Game.open(tmp_path / "jets.json"))
    start = player.centre("Rifles")[1]
    assert "Jet pack: Rifles" in player.text()
    player.push("Rifles", 0, -8)
    assert player.centre("Rifles")[1] == pytest.approx(start - 6, abs=0.05)
    player.press("ctrl+z")
    assert player.centre("Rifles")[1] == start and isinstance(player.view.question, AskMove)
    player.push("Rifles", 0, -4)
    player.click("Done")
    assert player.view.active is not player.unit("Rifles").side


def test_the_phase_waits_for_a_forced_move_and_says_why(tmp_path):
    player = Player(skirmish(tmp_path, rifles="the red thirst"))
    assert "Rifles must move to within" in player.text()
    player.push("Rifles", 0, 6)
    player.press("escape", "space")
    assert player.view.phase is Phase.SHOOTING
