"""The window says what to do next, and does nothing behind the player's back."""

import pytest
from msgspec.structs import replace

from game.play.game import Game
from game.rules.model.actions import SetStatus
from game.rules.model.questions import AskPhase, Topic
from game.rules.model.units import Status
from game.table.shapes import gap_between
from game.ui.table_screen.dialogs.score_sheet import ScoreSheet
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish


def at_a_reveal():
    def reached(view):
        return getattr(view.question, "topic", None) is Topic.REVEAL

    games = (played_until(new_game("rebellion", 1000, seed), reached) for seed in range(2, 9))
    return Player(next(game for game in games if game.question))


@pytest.mark.parametrize("cancel", ["Cancel", "escape", "shift+r"])
def test_play_to_the_end_shows_while_it_waits_and_can_be_cancelled(cancel):
    player = at_a_reveal()
    player.press("shift+r")
    player.settle()
    assert "Playing to the end resumes after this" in player.text()
    (player.click if cancel == "Cancel" else player.press)(cancel)
    assert player.table.session.pilot is None
    assert "resumes" not in player.text()


def test_get_out_gives_an_instruction_and_is_not_dropped_without_a_word(tmp_path):
    player = Player(skirmish(tmp_path))
    player.push("Riders", 0, 6, model=2)
    assert player.unit("Riders").aboard
    played_until(player.game, lambda view: view.turn == 2 and isinstance(view.question, AskPhase))
    player = Player(player.game)
    player.table.session.selected = player.unit("Riders").id
    player.press("g")
    assert "Click the table within 2″ of Carrier to put Riders down" in player.text()
    player.press("space")
    assert "Riders still aboard?" in player.text()
    player.click("Cancel")
    player.click(player.beside("Carrier", 0, -3))
    assert player.unit("Riders").on_table


def test_arriving_reserves_are_to_be_dragged_from_the_list():
    def reached(view):
        return isinstance(view.question, AskPhase) and any(
            not view.units[id].on_table and not view.units[id].aboard for id in view.question.units
        )

    player = Player(played_until(new_game(points=1000), reached))
    assert "Drag each arriving unit from the list" in player.text()
    assert "drag it on" in player.screen.board.tool.section().rows[0].note


@pytest.mark.parametrize("steps", [1, 8])
@pytest.mark.parametrize(("gap", "inside"), [(4.0, 0.2), (4.0, 0.9), (6.8, 0.15)])
def test_a_drop_inside_an_inch_of_the_enemy_stops_short(tmp_path, gap, inside, steps):
    player = Player(skirmish(tmp_path))

    def distance():
        return gap_between(player.unit("Rifles").footprints, player.unit("Guards").footprints)

    player.press("m")
    player.push("Guards", 0, gap - distance())
    player.press("escape")
    player.drag(player.on("Rifles"), player.beside("Rifles", 0, distance() - 1 + inside), steps=steps)
    assert distance() == pytest.approx(1, abs=0.02)


def test_a_skipped_phase_is_announced_and_a_played_one_is_not(tmp_path):
    player = Player(skirmish(tmp_path))
    player.press("space", "space")
    assert "skipped" not in player.text()
    player.press("space", "space")
    assert [toast.words for toast in player.window.notices.toasts] == [
        "The attacker's Assault phase was skipped: no unit could charge an enemy."
    ]


def test_a_phase_skipped_after_play_the_phase_is_announced(tmp_path):
    player = Player(skirmish(tmp_path))
    player.press("space", "space")
    while player.view.active == "attacker":
        player.press("r")
        player.settle()
    assert "The attacker's Assault phase was skipped" in player.text()


def test_the_card_says_why_the_selected_unit_cannot_move(tmp_path):
    game = skirmish(tmp_path)
    rifles = next(unit for unit in game.view().units.values() if unit.name == "Rifles")
    game.act(SetStatus(rifles.id, Status.PINNED, True))
    player = Player(game)
    player.click(player.on("Rifles"))
    assert "Rifles are pinned. Move another unit" in player.text()


def test_a_unit_with_no_target_can_only_enter_a_result(tmp_path):
    player = Player(skirmish(tmp_path))
    player.press("m")
    player.push("Rifles", -16, -8)
    player.push("Guards", 40, 24)
    player.press("escape", "space", "space")
    player.click(player.on("Rifles"))
    player.move(player.on("Guards"))
    assert "This unit cannot shoot" in player.text()
    assert {"Run", "End shooting", "Enter the result"} <= set(player.labels())
    assert not {"Ready to assault", "Shoot: Guards"} & set(player.labels())
    player.press("i")
    assert player.has("Shoot: Guards")


def test_enter_in_the_rematch_dialog_plays_again():
    player = Player(played_until(new_game(), lambda view: view.set_up))
    first = player.game
    player.press("ctrl+r", "enter")
    assert player.game is not first


def test_the_result_says_whose_losses_scored_and_marks_traitors_in_the_missions_word():
    matchup = new_game("rebellion", 1000).matchup
    steps = [replace(s, called="spies") if hasattr(s, "called") else s for s in matchup.scenario.steps]
    game = Game.new(replace(matchup, scenario=replace(matchup.scenario, steps=tuple(steps))), seed=1)
    player = Player(played_until(game, lambda view: view.over))
    player.window.push(ScoreSheet(player.table.session))
    player.step()
    said, view = player.text(), player.view
    assert view.traitors
    assert all(f"{view.units[id].name} (spies)" in said for id in view.traitors)
    assert (
        said.index("The attacker scores")
        < said.index("DEFENDER'S LOSSES")
        < said.index("The defender scores")
    )
    assert "a lead of" in said
