"""Standing orders and lots through undo, saves, rematches and autoplay; and the report of a betrayal."""

import pytest

from game.export.chapters import split_into_chapters
from game.export.write import export
from game.play.autoplay import play_out, play_until, set_up
from game.play.game import Game
from game.play.rematch import NewDiceRematch, SameDiceRematch
from game.rules.gate import Refusal
from game.rules.model.actions import (
    ArrangeLots,
    Choose,
    Done,
    GiveStandingOrder,
    PickSecretly,
    Secret,
    Shoot,
    StandingOrder,
)
from game.rules.model.questions import AskPhase, AskSecretPick, Topic
from game.rules.model.sides import Side
from tests.play.games import figures
from tests.ui.table_screen.player import new_game, skirmish, spies_scenario

STOP = GiveStandingOrder(StandingOrder.STOP)
SHOT = Shoot("A2", "D2")


def play(game, *actions):
    for action in actions:
        assert not isinstance(outcome := game.act(action), Refusal), outcome
    return game


def finish_attack(game):
    play_until(game, lambda view: isinstance(view.question, AskPhase))


def test_an_order_is_saved_undone_and_played_on_from(tmp_path):
    game = play(skirmish(tmp_path, "rebellion", Secret(["A2"])), Done(), SHOT, STOP)
    game.save(tmp_path / "game.json")
    opened = Game.open(tmp_path / "game.json")
    assert (opened.record(), opened.view().standing_order) == (game.record(), StandingOrder.STOP)
    assert game.undo().crosses == "a reveal"
    assert (game.view().standing_order, game.question.topic) == (StandingOrder.ASK, Topic.REVEAL)
    play_out(opened)
    assert opened.view().over


def test_undoing_a_proof_of_loyalty_asks_first_but_letting_an_attack_go_does_not(tmp_path):
    game = play(skirmish(tmp_path, "rebellion", Secret()), Done(), SHOT)
    assert play(game.until(game.at), Choose("reveal")).next_undo().asks_first
    assert not play(game, Choose("allow")).next_undo().asks_first


def play_on_with(original, *traitors):
    rematch = SameDiceRematch.up_to(original, original.at)
    rematch.run()
    play(rematch.game, PickSecretly(Secret(traitors)))
    rematch.run()
    return rematch.game


def test_a_fresh_pick_is_not_revealed_by_the_old_games_order(tmp_path):
    original = play(skirmish(tmp_path, "rebellion", Secret()), Done(), STOP, SHOT)
    finish_attack(original)
    game = play_on_with(original, "A2")
    assert figures(game) == figures(original)
    assert (game.view().traitors, game.view().standing_order) == (set(), StandingOrder.STOP)


def test_a_fresh_pick_gets_past_an_attack_that_did_not_pause_before(tmp_path):
    original = play(skirmish(tmp_path, "rebellion", Secret()), Done(), Shoot("A4", "D3"), Choose("reveal"))
    finish_attack(original)
    play(original, Shoot("A3", "D3"))
    assert getattr(original.question, "topic", None) is not Topic.REVEAL
    finish_attack(original)
    game = play_on_with(original, "A3")
    assert [line.dice for line in game.view().log if line.dice] == [
        line.dice for line in original.view().log if line.dice
    ]


@pytest.mark.parametrize("kind", [SameDiceRematch, NewDiceRematch])
def test_a_rematch_keeps_the_attackers_lots(kind, tmp_path):
    original = skirmish(tmp_path, "rebellion").until(0, seed=1)
    assert [unit.id for unit in original.view().in_group("small")] != ["A1"]
    set_up(play(original, ArrangeLots(Side.ATTACKER, "small", ("A1",))))
    rematch = kind(original, seed=1)
    rematch.run()
    assert isinstance(rematch.game.question, AskSecretPick)
    play(rematch.game, PickSecretly(Secret()))
    rematch.run()
    assert [unit.id for unit in rematch.game.view().in_group("small")] == ["A1"]
    assert rematch.game.view().on_table(Side.ATTACKER)


@pytest.mark.parametrize("roll_off", [(6, 1), (1, 6)])
def test_the_declaration_has_a_heading_of_its_own(roll_off):
    game = new_game("rebellion", faces=roll_off)
    play_until(game, lambda view: view.set_up)
    play(game, GiveStandingOrder(StandingOrder.ALLOW))
    play_until(game, lambda view: view.turn == 2)
    passages = split_into_chapters(game.views())[1].passages
    assert {line.kind for line in passages["Defender: traitors declared"]} == {"reveal", "secret_ended"}
    assert sum(line.kind == "reveal" for lines in passages.values() for line in lines) == len(
        game.view().traitors
    )


def test_a_report_uses_the_scenarios_word(tmp_path):
    game = skirmish(tmp_path, spies_scenario(tmp_path), Secret(["A2"]))
    play(game, Done(), SHOT, STOP)
    play_until(game, lambda view: view.turn == 2)
    export(game.views(), tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8").lower()
    assert "rifles are revealed as spies" in page
    assert "traitor" not in page
