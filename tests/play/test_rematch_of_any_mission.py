"""Replay and each kind of rematch, for every mission that is set up by regions."""

from functools import cache

import pytest

from game.bundled import SCENARIOS
from game.files.catalogue import make_matchup
from game.play.autoplay import set_up, units_left_out
from game.play.game import Game
from game.play.rematch import NewDiceRematch, SameDiceRematch, change_roles
from game.rules.gate import Refusal
from game.rules.model.actions import HoldInReserve, Roll
from tests.files.scenarios.fixtures import EVERY_KEY, MISSIONS
from tests.play.games import position

BY_STRIPS = ("pursuit", "rebellion", "pitched-battle")
PATHS = [
    *(path for path in sorted(SCENARIOS.glob("*.yaml")) if path.stem not in BY_STRIPS),
    *MISSIONS.values(),
    EVERY_KEY,
]
every_mission = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


@cache
def played(path):
    game = Game.new(make_matchup(path, points=500, table="open"), seed=2)
    set_up(game)
    return game


def whole(game):
    return position(game.view()), game.view().mission


@every_mission
def test_a_saved_set_up_replays_moment_by_moment(path, tmp_path):
    original = played(path).until(played(path).at)
    original.save(tmp_path / "game.json")
    assert [position(view) for view in Game.open(tmp_path / "game.json").views()] == [
        position(view) for view in original.views()
    ]


@every_mission
def test_the_same_dice_give_the_same_set_up(path):
    rematch = SameDiceRematch(played(path))
    rematch.run()
    assert rematch.finished and whole(rematch.game) == whole(played(path))


@every_mission
def test_new_dice_that_fall_the_same_way_keep_every_choice(path):
    original = played(path)
    faces = [face for deed in original.deeds if isinstance(deed.action, Roll) for face in deed.action.faces]
    rematch = NewDiceRematch(original, faces=faces)
    rematch.run()
    assert rematch.finished and whole(rematch.game) == whole(original)


@every_mission
def test_a_set_up_with_other_dice_or_changed_roles_can_be_finished(path):
    rematch = NewDiceRematch(played(path), seed=5)
    while not rematch.finished:
        assert rematch.step() or not isinstance(rematch.game.take_suggestion(unattended=True), Refusal)
    set_up(changed := change_roles(played(path), seed=5))
    for game in (rematch.game, changed):
        assert game.view().set_up and not units_left_out(game.view())


def test_a_unit_that_was_held_back_is_held_back_again():
    game = Game.new(make_matchup(MISSIONS["commando-raid"], points=500, table="open"), seed=1)
    game.take_suggestion()
    game.act(HoldInReserve(held := game.question.units[0]))
    set_up(game)
    rematch = NewDiceRematch(game, seed=2)
    rematch.run()
    assert rematch.finished and rematch.game.view().units[held].place == "reserve"
