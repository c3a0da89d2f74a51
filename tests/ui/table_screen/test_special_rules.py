"""Special rules on the game screen."""

import pytest

from game.export.army_lists import army_tables
from game.play.rematch import NewDiceRematch, change_roles
from game.render.animation.cues import show_dice_roll
from game.render.animation.effects import ThrownDice
from game.rules.model.questions import AskRoll, Phase, Topic
from tests.ui.table_screen import player as players
from tests.ui.table_screen.player import Player, skirmish, with_dice

RULES = """
special rules:
  smite:
    {when: own shooting phase, who: an enemy within 48, test: Ld, uses: 1 a game, hit: {wounds: 1}}
  quicken: {when: own movement phase, who: unit, set: {I: +2}, lasts: turn}
  banner: {who: friends within 18, set: {Ld: +1}}
  wanderlust: {when: own movement phase, text: "Roll a die: on a 1 it strays.", override: move}
  steady aim: {dice: {to hit: again ones}}
  sure-footed: {dice: {run: add 1 keep chosen}}
  hex: {when: end of own shooting, who: an enemy within 48, set: {WS: -1}, lasts: game}
"""


def ruled_game(folder, monkeypatch, captain="smite, banner", rifles="quicken, wanderlust, steady aim"):
    army = players._ATTACKER.replace("[character]", f"[character, {captain}]")
    army = army.replace("[fleet]", f"[fleet, {rifles}]").replace("S: 3, T: 3, W: 2", "S: 3, T: 3(4), W: 2")
    monkeypatch.setattr(players, "_ATTACKER", army + RULES)
    return skirmish(folder)


@pytest.fixture
def game(tmp_path, monkeypatch):
    return ruled_game(tmp_path, monkeypatch)


def why_changed(player, stat):
    return next(control.tip for control in player.top.controls() if control.label == f"Changed {stat}")


def to_shooting(player):
    while player.view.phase is not Phase.SHOOTING:
        player.press("space")
    return player


def test_the_panel_marks_a_changed_stat_and_says_why(game):
    player = Player(game)
    player.click(player.on("Rifles"))
    assert why_changed(player, "Ld") == "Ld was 7. Changed by banner"
    assert "Banner, from Captain" in player.text() and not player.has("Changed I")
    player.press("z")
    assert why_changed(player, "I") == "I was 3. Changed by quicken"
    assert "Quicken, this turn" in player.text() and not player.has("Rifles: use quicken")
    player.click("The unit’s rules")
    assert "Wanderlust" in player.text() and "For you to settle" in player.text()


def test_a_power_is_aimed_on_the_table_and_spends_its_use(game):
    player = to_shooting(Player(with_dice(game, 1, 2)))
    player.click("Captain: use smite")
    assert "1 use left" in player.text()
    player.press("escape")
    assert player.has("Captain: use smite")
    player.press("z")
    player.click(player.on("Riders"))
    assert "Smite can be used on" in player.text()
    player.click(player.on("Guards"))
    assert "Captain uses smite on Guards" in [line.text for line in player.view.log]
    assert player.unit("Captain").spent and not player.has("Captain: use smite")


def test_a_rules_dice_name_it_and_what_they_need_but_not_how_they_fall(game):
    player = to_shooting(Player(with_dice(game, 1, 2)))
    player.press("z")
    player.click(player.on("Guards"))
    line = next(line for line in player.view.log if line.kind == "rule" and line.dice)
    table = player.view.table.area
    assert show_dice_roll(line, (), table)(1.0) == [
        ThrownDice(table.centre, (1, 2), 0.0, None, "Smite 10 or less", False)
    ]


def test_a_rematch_keeps_the_armies_rules(game):
    armies = list(game.matchup.armies.values())
    assert armies[0].definitions
    for again in (NewDiceRematch(game).game, change_roles(game)):
        assert all(army in armies for army in again.matchup.armies.values())


def test_a_reminder_shows_only_at_its_moment_with_its_override(game):
    player = Player(game)
    assert "Roll a die: on a 1 it strays." in player.text()
    player.click("Move models anywhere")
    assert player.table.session.shifting
    player.press("escape")
    assert "it strays" not in to_shooting(player).text()


def test_a_rule_that_asks_for_a_unit_is_answered_on_the_table(tmp_path, monkeypatch):
    player = to_shooting(Player(ruled_game(tmp_path, monkeypatch, captain="hex")))
    while getattr(player.view.question, "topic", None) is not Topic.USE_RULE:
        player.press("space")
    player.click(player.on("Guards"))
    assert [lasting.rule for lasting in player.unit("Guards").lasting] == ["hex"]


def test_real_dice_are_asked_for_again_with_the_first_roll_in_sight(game):
    player = to_shooting(Player(game))
    player.window.change_settings(real_dice=True)
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))
    player.step(0.5)
    count = player.top.count
    player.fill("Faces", "11" + "6" * (count - 2))
    player.step(0.5)
    assert player.top.count == 2 and "The first roll was 1 1 6" in player.text()


def test_the_roller_chooses_which_dice_to_keep(tmp_path, monkeypatch):
    player = to_shooting(Player(with_dice(ruled_game(tmp_path, monkeypatch, rifles="sure-footed"), 2, 5)))
    player.click(player.on("Rifles"))
    player.press("f")
    if isinstance(player.view.question, AskRoll):
        player.press("space")
    assert player.has("Go 5″")
    player.click("Go 2″")
    assert "up to 2″" in player.text()


def test_any_stat_is_changed_by_hand(game):
    player = Player(game)
    player.click(player.on("Rifles"))
    player.press("u")
    player.click("Change stats")
    player.fill("Sv", "4+")
    player.fill("S of rifle", "5")
    player.choose("Whose", "Trooper 2")
    player.fill("WS", "6")
    player.fill("W", "0")
    assert "from 1 to 99" in player.text()
    profiles = [model.profile for model in player.unit("Rifles").models]
    assert [(p.WS, p.Sv, p.weapons[0].S) for p in profiles[:3]] == [(3, 4, 5), (6, 4, 5), (3, 4, 5)]
    player.click("Done")
    assert why_changed(player, "WS") == "WS was 3. Changed by hand"


def test_armies_with_no_special_rules_meet_none_of_this(tmp_path):
    player = Player(skirmish(tmp_path))
    assert player.table.board.tool.special_rules.commands() == []


def test_the_report_lists_the_rules_and_bracketed_stats(game):
    view = game.view()
    page = str(army_tables(view, list(view.units.values())))
    assert all(words in page for words in ("3(4)", "smite", "on a 1 it strays", "The players"))
