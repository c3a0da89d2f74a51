"""Small things that a newcomer trips over."""

import pytest
from msgspec.structs import replace

from game.render.overlays import RangeArea
from game.rules.model.actions import Choose, Remark, Shift
from game.rules.model.questions import AskCasualties, AskMove, AskPhase, AskResult, Phase, Topic
from game.table.shapes import Pose
from game.ui.table_screen.unit_text import condition_text
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish, with_dice


def at_opening_moves():
    game = new_game(points=1000)
    return Player(played_until(game, lambda view: getattr(view.question, "topic", None) is Topic.FOLLOW_UP))


def test_dragging_a_unit_that_may_consolidate_does_so():
    player = at_opening_moves()
    unit = player.game.question.unit
    back = player.view.edges["attacker"].outward
    player.push(unit, back[0], back[1])
    assert isinstance(player.game.question, AskMove)
    assert (player.view.log[-1].kind, player.view.log[-1].unit) == ("consolidate", unit)


def test_dragging_a_unit_that_cannot_move_says_so_and_leaves_the_table_still():
    player = at_opening_moves()
    camera = player.screen.board.camera
    unit = player.view.on_table(player.game.waiting.other)[0]
    player.push(unit.id, 3, 3)
    assert player.screen.board.camera == camera
    assert f"{unit.name} cannot be moved just now" in player.text()


def test_the_menu_opens_clear_of_the_top_bar():
    player = at_opening_moves()
    button = player.find("Menu").box
    player.click("Menu")
    assert player.window.top.panels[0].box.top > button.bottom


def test_the_buttons_stay_put_from_one_unit_to_the_next():
    player, places = at_opening_moves(), []
    while player.has("Stay put"):
        places.append(player.spot("Stay put"))
        player.click("Stay put")
    assert len(places) > 1
    assert len(set(places)) == 1


def test_fit_shows_the_whole_table_again():
    player = Player(new_game())
    fitted = player.at(0, 0), player.at(72, 48)
    player.wheel(3, player.at(20, 20))
    assert (player.at(0, 0), player.at(72, 48)) != fitted
    player.click("Show the whole table")
    assert (player.at(0, 0), player.at(72, 48)) == fitted


def test_the_card_keeps_the_result_until_the_dice_have_landed(tmp_path):
    player = Player(with_dice(skirmish(tmp_path), 6, 6, *[1] * 8, 6, 6), animated=True)
    player.press("space", "space")
    player.settle()
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))
    assert isinstance(player.game.question, AskCasualties)
    assert "lose 2" not in player.text()
    player.settle()
    assert "lose 2" in player.text()


def test_suggestions_can_play_a_game_to_its_end():
    player = Player(new_game())
    player.press("shift+r")
    player.settle()
    assert player.view.over


def test_a_long_line_of_the_log_is_wrapped_rather_than_cut():
    game = played_until(new_game(), lambda view: view.set_up)
    game.act(Remark("Short"))
    game.act(Remark("A note that is far too long for one line of the log, and matters to its very end"))
    player = Player(game, (1920, 1080))
    assert player.find("Log: A note").box.height >= 2 * player.find("Log: Short").box.height


def test_a_tooltip_keeps_clear_of_the_cards_other_buttons():
    player = at_opening_moves()
    assert player.tooltip("Consolidate")
    ((_, tip),) = player.window.notices.sprites()
    assert not any(tip.colliderect(player.find(label).box) for label in ("Advance", "Stay put", "Suggest"))


def test_one_key_enters_a_result_for_a_combat_as_for_a_shot():
    game = played_until(new_game(), lambda view: getattr(view.question, "topic", None) is Topic.FIGHT)
    Player(game).press("i")
    assert isinstance(game.question, AskResult)


def test_a_drag_from_the_gap_between_a_squads_models_moves_the_squad(tmp_path):
    game = skirmish(tmp_path)
    corners = [(20, 8), (22.5, 8), (20, 10.5), (22.5, 10.5), (25, 8)]
    game.act(Shift("A2", {n: Pose(x, y, 0) for n, (x, y) in enumerate(corners)}))
    player = Player(game)
    board, camera = player.screen.board, player.screen.board.camera
    assert board.figure_at((21.25, 8)).unit == "A2"
    assert board.figure_at((18.5, 9.25)) is None
    player.drag(player.at(21.25, 9.25), player.at(21.25, 12.25))
    assert board.camera == camera
    assert player.unit("Rifles").footprints[0].point == pytest.approx((20, 11), abs=0.15)


def test_the_card_says_what_consolidating_is():
    assert "To consolidate, drag it up to 3″." in at_opening_moves().table.board.tool.text


def test_after_a_charge_the_main_button_leads_on_to_the_fighting():
    def charged_with_more_to_go(view):
        in_assault = isinstance(view.question, AskPhase) and view.phase is Phase.ASSAULT
        return in_assault and any(unit.engaged for unit in view.units.values())

    player = Player(played_until(new_game(points=1500), charged_with_more_to_go))
    assert player.has("On to the fighting")
    assert not player.has("End assault")


def test_the_list_counts_wounds_only_once_some_are_lost(tmp_path):
    view = skirmish(tmp_path).view()
    captain = view.units["A1"]
    hurt = replace(captain, models=(replace(captain.models[0], wounds=1),))
    assert condition_text(view, captain) == "1 model"
    assert condition_text(view, hurt) == "1 model · 1 of 2 Wounds left"


def test_a_range_that_ends_off_the_table_has_no_label(tmp_path):
    player = Player(skirmish(tmp_path))
    lens, bases = player.screen.board.camera.lens, tuple(player.unit("Rifles").footprints)
    assert RangeArea(bases, 24, text="rifle").notes(lens, player.view)
    assert not RangeArea(bases, 90, text="cannon").notes(lens, player.view)


def test_a_refusal_goes_away_once_a_move_is_accepted(tmp_path):
    player = Player(skirmish(tmp_path))
    player.table.session.act(Choose("north"))
    assert any(toast.bad for toast in player.window.notices.toasts)
    player.push("Rifles", 0, 2)
    assert not player.window.notices.toasts
