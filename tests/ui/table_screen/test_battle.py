import math

import pytest

from game.rules.model.actions import Done
from game.rules.model.questions import AskCasualties, AskMove, AskPhase, Phase, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status, Whereabouts
from game.table.shapes import gap_between
from game.ui.table_screen.tools import attack_tools
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish, with_dice


@pytest.fixture
def game(tmp_path):
    return skirmish(tmp_path)


def shooting(game, *faces):
    game.act(Done())
    return Player(with_dice(game, *faces))


def test_a_drag_past_the_allowance_stops_at_it_and_can_be_taken_back(game):
    player = Player(game)
    player.push("Rifles", -12, 0)
    assert player.centre("Rifles") == pytest.approx((14, 10))
    player.push("Rifles", 30, 0)
    assert player.centre("Rifles") == pytest.approx((26, 10))
    player.click("Take back")
    assert player.centre("Rifles") == pytest.approx((20, 10))


def test_a_waypoint_takes_its_share_of_the_move(game):
    player = Player(game)
    corner, beyond = player.beside("Captain", 0, 4), player.beside("Captain", 9, 4)
    player.move(player.on("Captain"))
    player.down()
    player.move(corner)
    player.down(3)
    player.up(3)
    player.move(beyond)
    assert "6.0″ of 6″" in player.said_on_table()
    player.up()
    assert player.centre("Captain") == pytest.approx((7, 9), abs=0.1)


def test_a_unit_pushed_at_the_enemy_stops_an_inch_short(game):
    player = Player(game)
    player.press("m")
    player.push("Rifles", 0, 4)
    player.press("space")
    player.drag(player.on("Rifles"), player.beside("Rifles", 0, 4.6), steps=12)
    assert gap_between(player.unit("Rifles").footprints, player.unit("Guards").footprints) == pytest.approx(1)


def test_a_squad_gets_into_its_transport_and_out_next_turn(game):
    player = Player(game)
    player.drag(player.on("Riders"), player.on("Carrier"))
    assert player.unit("Riders").place is Whereabouts.ABOARD
    while player.view.turn == 1:
        game.act(Done())
    player.click(player.on("Carrier"))
    player.click("Get out")
    player.click(player.at(46, 10))
    assert player.centre("Riders")[0] > 41
    assert gap_between(player.unit("Riders").footprints, player.unit("Carrier").footprints) <= 2


def test_a_character_is_told_whom_it_would_join(game):
    player = Player(game)
    player.press("m")
    player.push("Captain", 6, 5)
    player.press("space")
    player.move(player.on("Captain"))
    player.down()
    player.move(player.at(15, 10))
    assert "joins Rifles" in player.said_on_table()


def test_a_tank_dragged_through_infantry_shocks_it(game):
    player = Player(game)
    player.push("Carrier", 0, 12)
    assert player.game.question.title == "Morale test: Mob"


def test_an_ordinary_attack_takes_three_clicks_and_is_forecast_first(game):
    player = shooting(game, 6, 6, *[1] * 8, 6, 6)
    player.click(player.on("Rifles"))
    player.move(player.on("Guards"))
    # Ten shots that hit and wound on 4+, with no save.
    assert "Expect 2.5 casualties" in player.text()
    assert "4+ (BS 3)" in player.text()
    player.click(player.on("Guards"))
    assert isinstance(player.game.question, AskCasualties)
    player.click("Remove them")
    assert len(player.unit("Guards").living) == 4


def test_the_owner_can_click_the_models_that_fall(game):
    player = shooting(game, 6, 6, *[1] * 8, 6, 6)
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))
    for model in (2, 3):
        player.click(player.on("Guards", model))
    player.press("space")
    assert [model.number for model in player.unit("Guards").living] == [0, 1, 4, 5]


def test_real_dice_are_asked_for_in_the_middle_of_an_attack(game):
    player = shooting(game)
    player.press("ctrl+d")
    player.click(player.on("Rifles"))
    player.click("Ready to assault")
    player.click(player.on("Guards"))
    player.fill("Faces", "1 2 3 4 5")
    player.fill("Faces", "4 3")
    assert player.game.question.wounds == 1
    assert Mark.FIRED_STEADY not in player.unit("Rifles").marks


def test_the_result_of_any_attack_can_be_entered(game):
    player = shooting(game)
    player.click(player.on("Rifles"))
    player.click("Enter the result")
    player.click(player.on("Guards"))
    player.click("More wounds on Guard")
    player.click(player.on("Guards", 0))
    player.click("Apply the result")
    assert [model.number for model in player.unit("Guards").living] == [1, 2, 3, 4]


def test_a_marker_goes_where_it_is_placed(game):
    player = shooting(game)
    player.click(player.on("Carrier"))
    player.click("Place the marker")
    player.move(player.on("Guards"))
    player.click(player.at(23, 21))
    assert next(deed.action.aim for deed in player.game.deeds if getattr(deed.action, "aim", None)) == (
        23,
        21,
    )


def test_fleet_and_smoke_instead_of_shooting(game):
    player = shooting(game, 4)
    player.click(player.on("Carrier"))
    player.click("Pop smoke")
    assert Mark.IN_SMOKE in player.unit("Carrier").marks
    player.click(player.on("Rifles"))
    player.click("Run")
    assert isinstance(player.game.question, AskMove)
    player.push("Rifles", -9, 0)
    assert player.centre("Rifles") == pytest.approx((16, 10))


def test_a_whole_player_turn(game):
    player = Player(game)
    player.push("Rifles", 0, 6)
    player.click("End movement")
    player.click("End shooting")
    assert "could still shoot" in player.text()
    player.click("End the phase")
    assert player.view.phase is Phase.ASSAULT
    player.click(player.on("Rifles"))
    player.move(player.on("Guards"))
    assert "WS 3 against 3" in player.text()
    player.click(player.on("Guards"))
    assert player.game.question.topic is Topic.FIGHT
    while player.view.active is Side.ATTACKER:
        player.press("space")
    assert {"assault", "to_hit", "combat_result"} <= {line.kind for line in player.view.log}


def test_reserves_are_dragged_on_from_the_tray():
    def arriving(view):
        return isinstance(view.question, AskPhase) and any(
            not view.units[id].on_table for id in view.question.units
        )

    player = Player(played_until(new_game(points=750), arriving))
    unit = next(player.unit(id) for id in player.game.question.units if not player.unit(id).on_table)
    player.from_tray(unit.name, 62, 24)
    unit, edge = player.unit(unit.id), player.view.edges[Side.ATTACKER]
    deepest = max(player.view.table.area.gap_to(edge, place) + place.base.length for place in unit.footprints)
    assert deepest == pytest.approx(player.view.rules.types[unit.type].move)


def test_a_unit_that_is_falling_back_shows_its_crossfire_and_why_it_may_not_regroup(game):
    player = Player(game)
    player.press("m")
    way = player.view.line_of_retreat(player.unit("Guards")).outward
    player.drag(player.on("Rifles"), player.beside("Guards", 0, 5.5 * way[1]))
    player.press("space")
    player.click(player.on("Guards"))
    player.press("u")
    player.click("Falling back")
    player.click("Done")
    said = " ".join(str(overlay) for overlay in player.screen.board.overlays())
    # The gap is about 4.5″: 30 rolls in 36 are of 5 or more.
    assert "Crossfire from Rifles · 83%" in said
    assert "May not regroup before it moves: the enemy is within 6″" in said


def test_every_override_is_made_and_logged(game):
    player = Player(game)
    lines = len(player.view.log)
    player.press("m")
    player.push("Guards", 0, 15)
    assert math.dist(player.centre("Guards"), (20, 35)) < 0.1
    player.click("Back to the game")
    player.click(player.on("Guards"), button=3)
    player.click("Models, wounds and status")
    for button in ("Less wounds of Guard 1", "Less wounds of Guard 2", "More wounds of Guard 1", "Pinned"):
        player.click(button)
    player.click("More Leadership")
    player.click("Done")
    guards = player.unit("Guards")
    assert (len(guards.living), guards.status, guards.leadership) == (5, (Status.PINNED,), 8)
    player.press("l")
    player.fill("Answer", "3")
    assert len(player.view.log[-1].dice) == 3
    player.press("j")
    player.click("Defender")
    player.fill("Points", "-35")
    assert player.view.adjustments == {Side.DEFENDER: -35}
    player.press("ctrl+n")
    player.fill("Answer", "<b>tea</b>")
    assert [line.kind for line in player.view.log[lines:]] == ["override"] * 8 + ["remark"]
    assert "<b>tea</b>" in player.text()


def test_the_result_comes_up_at_the_end_with_each_share(game):
    while (game.view().turn, game.view().active) != (6, Side.DEFENDER):
        game.act(Done())
    player = Player(game)
    player.click(player.on("Mob"))
    player.press("u")
    for number in (1, 2, 3):
        player.click(f"Less wounds of Mob {number}")
    player.click("Done")
    while not player.view.over:
        player.press("space")
    player.step()
    assert "The attacker wins by 25 Victory Points" in player.text()
    assert "under half strength: 1 of 4" in player.text()


def test_a_vehicle_that_has_moved_fires_the_weapon_that_is_chosen(game):
    player = Player(game)
    player.push("Carrier", 4, 0)
    player.press("space")
    player.click(player.on("Carrier"))
    player.choose("Choose weapons", "Fire gun")
    player.click(player.on("Guards"))
    assert next(line.detail for line in player.view.log if line.kind == "shoot") == "2 × gun"


def test_a_double_click_on_a_unit_in_the_list_does_not_fire_it(game):
    player = shooting(game)
    at = player.game.at
    player.click("Rifles", double=True)
    assert "TARGETS" in player.text()
    assert player.game.at == at


def test_a_unit_that_cannot_shoot_says_why(game):
    player = shooting(game)
    player.click(player.on("Carrier"))
    player.click("Pop smoke")
    player.click(player.on("Carrier"))
    assert "already shot this turn" in player.text()


def test_a_slow_list_of_targets_fills_over_several_frames(game, monkeypatch):
    game.act(Done())
    quick = Player(with_dice(game))
    quick.click(quick.on("Rifles"))
    quick.settle()
    whole = quick.text(), quick.pixels()
    monkeypatch.setattr(attack_tools, "_PATIENCE", -1.0)
    slow = Player(with_dice(game))
    slow.click(slow.on("Rifles"))
    assert "looking for targets" in slow.text()
    slow.settle()
    assert (slow.text(), slow.pixels()) == whole
