import pytest

from game.files.catalogue import make_matchup
from game.play.autosave import Autosave
from game.play.game import Game
from game.play.rematch import change_roles
from game.rules.model.sides import Side

NAMES = {Side.ATTACKER: "Zoë", Side.DEFENDER: "<b>Ravi</b>"}


def begun(mission="pursuit"):
    game = Game.new(make_matchup(mission, points=500), seed=1)
    game.take_suggestion()
    return game


def test_names_hold_at_every_moment_and_outlast_undo_and_saving(tmp_path):
    game = begun()
    assert game.view().player(Side.ATTACKER) == "Attacker"
    game.name_players(NAMES)
    assert (game.at, game.view(0).player_names) == (1, NAMES)
    game.undo()
    game.save(tmp_path / "game.json")
    assert Game.open(tmp_path / "game.json").view().player_names == NAMES


def test_names_given_in_the_middle_of_a_game_reach_its_autosave():
    autosave = Autosave(game := begun())
    autosave.keep()
    game.name_players(NAMES)
    autosave.keep()
    game.take_suggestion()
    autosave.keep()
    opened = Game.open(autosave.path)
    assert (opened.at, opened.view().player_names) == (2, NAMES)


def test_a_name_is_one_line_and_a_long_one_changes_nothing():
    game = begun()
    game.name_players({Side.ATTACKER: " Ann\n\x00 Lee\ud800 ", Side.DEFENDER: "  "})
    with pytest.raises(ValueError, match="at most 40 characters, not 41"):
        game.name_players({Side.ATTACKER: "x" * 41})
    assert game.view().player_names == {Side.ATTACKER: "Ann Lee"}


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_names_follow_the_players_when_they_change_roles(mission):
    game = begun(mission)
    game.name_players(NAMES)
    assert change_roles(game).view().player_names == {Side.ATTACKER: "<b>Ravi</b>", Side.DEFENDER: "Zoë"}
