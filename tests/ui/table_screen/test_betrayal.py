"""The pause for a reveal, its staging, standing orders and the lots, by mouse and keys."""

import pytest

from game.render.animation.banner import Banner
from game.render.labels.wording import full_label_text
from game.rules.model.actions import Choose, Done, Secret, StandingOrder
from game.rules.model.questions import Topic
from game.rules.model.sides import Side
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish, spies_scenario, with_dice
from tests.ui.table_screen.test_secret_pick import Watched


def paused(folder, traitors, scenario="rebellion", kind=Player):
    """The attacker has just clicked on a target for Rifles (A2)."""
    game = skirmish(folder, scenario, Secret(traitors))
    game.act(Done())
    player = kind(with_dice(game))
    player.window.change_settings(animation_speed=1.0)
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))
    assert is_paused(player)
    return player


def is_paused(player):
    return getattr(player.game.question, "topic", None) is Topic.REVEAL


def banner(player, after=0.3):
    player.step(after)
    shown = [each for each in player.table.session.playback.moment.overlays if isinstance(each, Banner)]
    return (shown[0].headline, shown[0].words) if shown else None


def test_a_reveal_is_staged_can_be_skipped_and_plays_in_a_replay(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.click("Reveal it")
    staged = "TRAITORS!", "Rifles are revealed as traitors. The shooting at Guards by Rifles is stopped."
    assert banner(player) == staged
    player.press("enter")
    assert banner(player) is None
    player.press("left", "right")
    assert banner(player) == staged


def test_the_banner_stays_in_sight_when_zoomed_in_somewhere_else(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.wheel(9, player.at(65, 44))
    player.settle()
    player.click("Reveal it")
    player.step(1)
    viewport, blue = player.table.board.camera.viewport, player.table.session.colours[Side.DEFENDER]
    rules = [
        y
        for y in range(viewport.top, viewport.bottom)
        if player.window.surface.get_at((viewport.left + 100, y))[:3] == blue
    ]
    assert rules[-1] - rules[0] > 80, "the lines above and below the band are both on the screen"


def test_input_does_not_wait_for_the_banner(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.click("Reveal it")
    assert banner(player)
    at = player.game.at
    player.press("s")
    assert player.game.at > at


def test_a_loyal_unit_has_its_banner_before_its_dice(tmp_path):
    player = paused(tmp_path, ["A3"])
    player.click("Reveal it")
    assert banner(player) == ("LOYAL", "Rifles are loyal. The attack goes ahead.")


@pytest.mark.parametrize(
    ("traitors", "staged"),
    [
        (["A3"], ("THE TRAITORS DECLARE THEMSELVES", "The defender gains Riders and Carrier.")),
        ([], ("NO TRAITORS", "The rest of the army is loyal.")),
    ],
)
def test_the_declaration_is_staged(traitors, staged, tmp_path):
    game = skirmish(tmp_path, "rebellion", Secret(traitors))
    while game.question.side is Side.ATTACKER:
        game.act(Done())
    player = Player(game, animated=True)
    player.press("space")
    assert banner(player) == staged


def test_suggest_stops_a_traitor(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.click("Suggest")
    assert player.unit("Rifles").side is Side.DEFENDER


@pytest.mark.parametrize("answer", ["Suggest", "Always reveal", "Always let them attack"])
def test_every_frame_of_a_loyal_attack_is_the_same_whoever_was_picked(answer, tmp_path):
    def watch(traitors):
        player = paused(tmp_path, traitors, kind=Watched)
        player.look_at_everything()
        player.click(answer)
        while player.table.session.playback.playing:
            player.step(0.3)
            player.look()
        assert not is_paused(player)
        return player.seen

    assert watch([]) == watch(["A3"])


def test_an_answer_from_a_peek_looks_the_same_to_the_attacker(tmp_path):
    def watch(traitors):
        player = paused(tmp_path, traitors, kind=Watched)
        player.click("Peek")
        player.look()
        for keys in (("space", "1"), ("space",)):
            player.press(*keys)
            player.look()
        assert not is_paused(player)
        return player.seen

    assert watch([]) == watch(["A2"])


def test_a_double_tap_does_not_answer_for_the_defender(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.step(0.2)
    player.press("s")
    player.move("Let it attack")
    player.down()
    player.up()
    player.step(1)
    player.press("space")
    assert is_paused(player)
    assert "This question is for the defender" in player.text()
    player.press("2")
    assert player.view.traitors == {"A2"}


def test_a_double_tap_does_not_declare_for_the_defender(tmp_path):
    player = Player(skirmish(tmp_path, "rebellion", Secret(["A2"])))
    while player.game.question.side is Side.ATTACKER:
        player.press("space")
    player.press("space")
    assert not player.view.traitors
    player.step(1)
    player.press("space")
    assert player.view.traitors == {"A2"}


def test_a_standing_order_is_given_on_the_card_and_taken_back_in_the_menu(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.click("Always reveal")
    assert (player.view.traitors, player.view.standing_order) == ({"A2"}, StandingOrder.STOP)
    assert "To be asked again" in player.text()
    for label in ("Menu", "Standing order", "Ask every time"):
        player.click(label)
    assert player.view.standing_order is StandingOrder.ASK


def test_the_window_uses_the_scenarios_word(tmp_path):
    player = paused(tmp_path, ["A2"], spies_scenario(tmp_path), Watched)
    player.look_at_everything()
    for key in ("k", "space", "2", "space"):
        player.press(key)
        player.look()
    staged = banner(player)
    player.settle()
    player.press("shift+k")
    player.look_at_everything()
    player.press("escape")
    while player.view.secret_keeper:
        player.look()
        player.press("space")
    player.settle()
    player.press("ctrl+p")
    player.look()
    said = f"{player.seen} {staged} {full_label_text(player.view, player.unit('Rifles'), [])}"
    assert staged[0] == "SPIES!"
    assert "traitor" not in said.lower()


def test_the_lots_are_shown_and_only_a_legal_arrangement_is_kept(tmp_path):
    player = Player(skirmish(tmp_path, "rebellion").until(0))
    assert "Small lot" in player.text() and "any mix of them will do" in player.text()
    assert [unit.name for unit in player.view.in_group("small")] == ["Captain", "Rifles"]
    player.click("Rearrange the lots")
    player.click("Riders")
    player.click("Keep these lots")
    assert "Small lot costs 210 points; the limit is 125" in player.text()
    for label in ("Captain", "Rifles", "Keep these lots"):
        player.click(label)
    assert [unit.name for unit in player.view.in_group("small")] == ["Riders", "Carrier"]
    player.press("ctrl+z")
    assert player.game.at == 0


def test_with_animation_off_a_reveal_still_has_its_banner_for_a_while(tmp_path):
    player = paused(tmp_path, ["A2"])
    player.window.change_settings(animation_speed=0.0)
    player.click("Reveal it")

    def headlines():
        return [each.headline for each in player.table.board.overlays() if isinstance(each, Banner)]

    assert headlines() == ["TRAITORS!"]
    assert not player.table.session.playback.playing
    player.settle()
    assert headlines() == []


@pytest.mark.parametrize("first", Side)
def test_the_top_bar_gives_the_declaration_to_the_defenders_turn(first):
    game = new_game("rebellion")
    played_until(game, lambda view: getattr(view.question, "topic", None) is Topic.FIRST_TURN)
    game.act(Choose(first.value))
    played_until(game, lambda view: getattr(view.question, "topic", None) is Topic.DECLARE)
    shown = Player(game).text()
    assert "Turn 1 of 6 · Defender" in shown
    assert "Opening moves" not in shown


def test_a_skipped_assault_phase_is_announced_before_the_declaration_and_not_after(tmp_path):
    player = Player(skirmish(tmp_path, "rebellion", Secret([])))
    player.press("space", "space", "space", "space")
    assert player.game.question.topic is Topic.DECLARE
    assert "The attacker's Assault phase was skipped" in player.text()
    player.window.notices.toasts.clear()
    player.step(1)
    player.press("space")
    assert player.view.active is Side.DEFENDER
    assert "skipped" not in player.text()


def test_enter_confirms_the_secret_pick():
    player = Player(new_game("rebellion"))
    player.press("space", "space", "s", "enter")
    assert player.has("Both are looking")
