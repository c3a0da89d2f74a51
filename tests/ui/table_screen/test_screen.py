import pygame
import pytest

from game.play import autosave
from game.play.autoplay import set_up
from game.render.scene import Scene
from game.rules.model.sides import Side
from game.ui.table_screen import keys
from tests.ui.table_screen.player import Player, new_game, skirmish


@pytest.fixture
def ready():
    game = new_game()
    set_up(game)
    return Player(game)


def test_the_timeline_steps_scrubs_and_follows_the_log(ready):
    game, end = ready.game, ready.game.at
    ready.press("left", "left", "right")
    assert game.cursor == end - 1
    track = ready.window.px(ready.find("Timeline").box)
    ready.drag(track.center, track.midleft)
    assert game.cursor == 0
    line = next(line for line in game.view().log if line.kind == "edge")
    ready.click(f"Log: {line.text}")
    assert game.cursor == line.at
    ready.click("Back to the game")
    assert (game.cursor, game.at) == (end, end)


def test_the_panels_keep_near_a_dragged_timeline_and_catch_up_when_it_pauses(ready):
    track, behind = ready.window.px(ready.find("Timeline").box), 0
    ready.move((track.left + 12, track.centery))
    ready.down()
    for step in range(1, 15):
        ready.move((track.left + track.width * step / 16, track.centery))
        behind = 0 if f"{ready.game.cursor} of {ready.game.at}" in ready.text() else behind + 1
        assert behind < 6
    assert behind and ready.window.moving
    ready.step()
    paused = ready.pixels()
    ready.window.redraw()
    ready.screen.board.scene = Scene()
    ready.step()
    assert ready.pixels() == paused


def test_undo_across_a_roll_asks_first_and_redo_keeps_the_dice(ready):
    position, first = ready.view.units, ready.view.first
    ready.press("ctrl+z")
    assert ready.top is ready.screen
    ready.press("ctrl+z")
    assert "Undo a roll?" in ready.text()
    ready.click("Undo")
    assert "Undo took back a roll" in ready.text()
    ready.press("ctrl+y", "ctrl+y")
    assert (ready.view.units, ready.view.first) == (position, first)


def test_the_tape_measures_from_edge_to_edge(tmp_path):
    player = Player(skirmish(tmp_path))
    player.click("Ruler")
    player.drag(player.on("Captain"), player.on("Chief"))
    start, end = player.screen.board.measure.ends()
    assert pygame.Vector2(start).distance_to(end) == pytest.approx((55**2 + 35**2) ** 0.5 - 25 / 25.4)
    assert player.centre("Captain") == pytest.approx((5, 5))


def test_the_wheel_zooms_on_the_pointer_and_the_ground_pans(ready):
    spot = ready.spot(ready.at(3, 30))
    ready.wheel(3, spot)
    assert ready.at(3, 30) == pytest.approx(spot, abs=2)
    assert ready.screen.board.camera.zoom > 1.5
    ready.drag(spot, (spot[0] + 60, spot[1] - 40))
    assert ready.at(3, 30) == pytest.approx((spot[0] + 60, spot[1] - 40), abs=2)


def test_an_idle_screen_draws_nothing(ready):
    ready.settle()
    assert ready.step() == []


def test_each_action_is_autosaved(ready):
    ready.press("space")
    assert autosave.recover().game.view().turn == 1


def test_a_failed_autosave_is_shown_and_leaving_asks_first(home):
    home.mkdir()
    for name in ("saves", "autosaves"):
        (home / name).write_text("a file where the folder should be")
    player = Player(new_game())
    player.press("s", "space")
    assert "could not be autosaved" in player.text()
    assert player.has("Not autosaved: save as")
    player.quit()
    assert "Save this game first?" in player.text()


def test_a_rematch_with_the_same_dice_ends_the_same_and_leaves_the_original(ready):
    original, position = ready.game, ready.view.units
    ready.press("ctrl+r")
    ready.click("Same dice")
    ready.settle()
    assert ready.game is not original
    assert ready.view.units == original.view().units == position


def test_a_rematch_with_new_dice_keeps_the_choices(ready):
    groups = {id: unit.group for id, unit in ready.view.units.items()}
    ready.press("ctrl+r", "2")
    ready.settle()
    assert {id: unit.group for id, unit in ready.view.units.items()} == groups


def test_players_can_change_roles_or_play_on_from_any_moment(ready):
    original = ready.game
    ready.press("left", "left")
    ready.click("Play on from here")
    ready.press("enter")
    assert ready.game.at == original.at - 2
    ready.press("ctrl+r", "3")
    assert ready.view.armies[Side.ATTACKER] == original.view().armies[Side.DEFENDER]


def test_help_lists_every_key_and_no_two_actions_share_one(ready):
    listed = [name for command in ready.screen.commands() for name in command.key.split()]
    assert len(listed) == len(set(listed))
    assert {name for key in keys.ALL for name in key.key.split()} <= set(listed)
    assert ready.tooltip("Undo") == "Undo Ctrl+Z"
