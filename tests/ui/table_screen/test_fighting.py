"""Placing and aiming models in a combat, choosing guns and overruling the referee, with mouse and keys."""

import math

import pytest

from game.play.game import Game
from game.rules.missions.traitors import may_interrupt
from game.rules.model.actions import Assault, Done, Rearrange, Shift
from game.rules.model.questions import AskResult, Topic
from game.table.shapes import Pose, gap_between
from tests.ui.table_screen.player import Player, skirmish


def stand(game, name, x, y):
    unit = next(unit for unit in game.view().units.values() if unit.name == name)
    game.act(Shift(unit.id, {model.number: Pose(x + 1.2 * model.number, y, 90) for model in unit.living}))
    return unit.id


def charging(folder):
    """The Rifles have charged the Guards, and the Captain still may."""
    game = skirmish(folder)
    guards, rifles = stand(game, "Guards", 20, 30), stand(game, "Rifles", 20, 27)
    stand(game, "Captain", 22, 34)
    game.act(Done())
    game.act(Done())
    game.act(Assault(rifles, guards))
    return Player(game)


def test_a_charger_is_dragged_into_contact_and_one_undo_takes_it_back(tmp_path):
    player = charging(tmp_path)
    proposed = player.unit("Rifles").footprints
    assert player.has("Arrange combat")
    player.drag(player.on("Rifles"), player.at(18.8, 30))
    place = player.unit("Rifles").footprints[0]
    assert math.dist(place.point, (19, 30)) < 0.1
    assert gap_between([place], player.unit("Guards").footprints) == pytest.approx(0, abs=1e-4)
    player.press("ctrl+z")
    assert player.unit("Rifles").footprints == proposed
    player.click("Back to the game")
    assert player.has("Arrange combat")


def test_the_forecast_follows_a_drag_on_the_fight_card(tmp_path):
    player = charging(tmp_path)
    player.press("space")
    assert player.game.question.topic is Topic.FIGHT
    assert "10 × attack by Rifles" in player.text()
    player.push("Rifles", 0, -1.2)
    assert "9 × attack by Rifles" in player.text()
    player.push("Rifles", 0, -9, model=1)
    assert "the charge reaches 6″" in player.text()


def test_a_model_dropped_on_its_fellow_changes_places_with_it(tmp_path):
    player = charging(tmp_path)
    first, second, *_ = player.unit("Rifles").footprints
    player.drag(player.on("Rifles", 0), player.on("Rifles", 1))
    assert player.unit("Rifles").footprints[:2] == (second, first)


def test_the_defender_aims_a_model_that_touches_two_units(tmp_path):
    player = charging(tmp_path)
    player.game.act(Assault(player.unit("Captain").id, player.unit("Guards").id))
    player.table.session.seek(player.game.at)
    player.step()
    assert player.has("Aim blows")
    player.click(player.on("Guards", 2))
    player.click("Strike Captain")
    assert player.unit("Guards").models[2].strikes_at == player.unit("Captain").id
    player.push("Rifles", 0, -1.2)
    assert isinstance(player.game.deeds[-1].action, Rearrange)
    player.game.save(tmp_path / "fight.json")
    assert Game.open(tmp_path / "fight.json").view().units == player.view.units


def test_a_shot_out_of_range_is_entered_from_the_card(tmp_path):
    player = Player(skirmish(tmp_path))
    player.game.act(Done())
    player.table.session.seek(player.game.at)
    player.click(player.on("Rifles"))
    player.click("Enter the result")
    player.click(player.on("Chief"))
    assert isinstance(player.game.question, AskResult)
    assert [line.text for line in player.view.log if line.kind == "override"][
        -1
    ] == "By hand: Rifles fire at Chief"


def test_an_overruled_shot_still_pauses_for_the_reveal(tmp_path):
    player = Player(skirmish(tmp_path, "rebellion"))
    unit = next(
        unit for unit in player.view.units.values() if may_interrupt(player.view, unit) and unit.on_table
    )
    player.click(player.on(unit.id))
    player.press("shift+i")
    player.click("At ")
    assert player.game.question.topic is Topic.REVEAL
