"""What the side bar and the result sheet say can be read, and told apart."""

import pytest

from game.render.animation.cues import show_dice_roll
from game.render.animation.effects import ThrownDice
from game.rules.model.actions import Done
from game.ui.kit.brush import Brush
from game.ui.table_screen.dialogs.score_sheet import ScoreSheet
from tests.ui.table_screen import player as players
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish

LONG = "Guards of the Ninth Gate, Veteran Company"
DEFENDER = f"""
name: Blues
weapons: {{axe: {{type: melee}}, pike: {{type: melee}}, knife: {{type: melee}}}}
units:
  - {{name: Chief, slot: hq, points: 40, models: 1}}
  - name: Guards
    slot: troops
    points: 60
    notes: [Stubborn]
    models:
      - {{name: Guard, count: 2, T: 3, W: 1, Sv: 4+/5+, weapons: [knife, axe]}}
      - {{name: Guard, count: 2, T: 3, W: 1, Sv: 4+, weapons: [knife, pike]}}
      - {{name: Guard, count: 1, T: 3, W: 1, Sv: 3+, weapons: [knife, pike]}}
  - {{name: "{LONG}", slot: troops, points: 50, models: 4}}
"""


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setattr(players, "_DEFENDER", DEFENDER)
    monkeypatch.setattr(
        players, "_PLACES", {LONG if k == "Mob" else k: v for k, v in players._PLACES.items()}
    )
    game = skirmish(tmp_path)
    game.act(Done())
    return Player(game)


@pytest.fixture
def drawn(monkeypatch):
    """Each line of text as it is drawn: its words, its box, and whether it fits."""
    found, text = [], Brush.text

    def spy(pen, box, words, size=14, *rest, **more):
        found.append((words, box.copy(), pen.width(words, size) <= box.width + 1))
        return text(pen, box, words, size, *rest, **more)

    monkeypatch.setattr(Brush, "text", spy)
    return found


def test_a_units_own_notes_take_one_line_at_the_foot_of_a_forecast(player):
    player.click(player.on("Rifles"))
    player.move(player.on("Guards"))
    player.step(0.5)
    lines = player.text().splitlines()
    order = ["Hit", "Wound", "Also noted. Guards: Stubborn"]
    assert [line for line in lines if line in order] == order
    assert "for you to settle" not in player.text().lower()


def test_lines_of_one_name_are_told_apart_in_the_result_form(player):
    player.click(player.on("Rifles"))
    player.click("Enter the result")
    player.click(player.on("Guards"))
    assert {"2 wounds · axe", "2 wounds · pike, line 2", "1 wound · pike, line 3"} <= set(
        player.text().splitlines()
    )
    player.click("More wounds on Guard (pike, line 3)")
    player.click("Apply the result")
    assert [model.number for model in player.unit("Guards").living] == [0, 1, 2, 3]


def test_stacked_stat_lines_share_their_columns(player, drawn):
    player.click(player.on("Guards"))
    saves = [box for words, box, _ in drawn if words in ("3+", "4+")][-3:]
    assert len({box.y for box in saves}) == 3
    assert len({box.x for box in saves}) == 1


def test_the_result_sheet_has_room_for_a_long_name(player, drawn):
    player.window.push(ScoreSheet(player.table.session))
    drawn.clear()
    player.step()
    assert {fits for words, _, fits in drawn if words == LONG} == {True}


def test_the_dice_of_a_leadership_test_say_that_low_is_good_and_none_is_greyed():
    def tests(view):
        return [line for line in view.log if line.kind == "regroup" and line.dice]

    view = played_until(new_game(), tests).view()
    line = tests(view)[0]
    (dice,) = show_dice_roll(line, (), view.table.area)(1.0)
    assert dice == ThrownDice(
        view.table.area.centre, line.dice, 0.0, None, f"regroup {line.needs} or less", False
    )
