"""Playing against the computer, with the mouse and keys."""

import pytest

from game.advisor.skills import Skill
from game.advisor.suggest import advise
from game.play import thinker
from game.play.autoplay import play_out
from game.play.game import Game
from game.play.thinking_process import Answer
from game.rules.model.actions import AimBlows, Assault, Done, Roll, Secret, Shoot
from game.rules.model.questions import AskDeploy, AskRoll, Phase, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.ui.menus.start import StartScreen
from game.ui.table_screen.dialogs.real_dice import RealDiceDialog
from game.ui.table_screen.dialogs.secret_pick import HandOverScreen, PeekScreen, SecretPickScreen
from game.ui.table_screen.screen import TableScreen
from tests.cli.test_playing import HUGE
from tests.ui.driver import Driver
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish, with_dice
from tests.ui.table_screen.test_fighting import charging

ATTACKER, DEFENDER = Side
RIFLES = "A2"


def against(game, *sides, **more):
    game.seat_players(dict.fromkeys(sides, Skill.EASY))
    return Player(game, **more)


def wait(player, seconds):
    for _ in range(round(seconds * 10)):
        player.step(0.1)


def shooting(folder, traitors=None):
    """The attacker is about to shoot, in Rebellion if there are `traitors`."""
    game = skirmish(folder, *(["rebellion", Secret(traitors)] if traitors is not None else []))
    game.act(Done())
    assert game.view().phase is Phase.SHOOTING
    return game


def fire(player):
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))


@pytest.fixture
def moving():
    """The computer's Movement phase is beginning, and a person plays the other side."""
    game = played_until(new_game("pitched-battle"), lambda view: view.phase is Phase.MOVEMENT)
    return against(game, game.waiting, animated=True)


# Seats


def test_the_start_screen_leads_to_a_game_against_the_computer_and_remembers_its_seat():
    driver = Driver(StartScreen)
    driver.click("Play the computer")
    assert driver.screen.muster.seats == {DEFENDER: Skill.NORMAL}
    driver.click("Easy")
    driver.click("Swap sides")
    driver.click("Start")
    assert driver.screen.game.seats == {ATTACKER: Skill.EASY}

    for label, seats in (("Play the computer", {ATTACKER: Skill.EASY}), ("New game", {})):
        driver = Driver(StartScreen)
        driver.click(label)
        driver.click("Start")
        assert driver.screen.game.seats == seats


def test_a_seat_can_be_taken_and_given_back_in_the_middle_of_a_phase(moving):
    side, nth = moving.game.waiting, list(Side).index(moving.game.waiting)
    wait(moving, 0.5)
    moving.click("Who plays")
    moving.click("Person", nth)
    moving.click("OK")
    at = moving.game.at
    wait(moving, 3)
    assert moving.game.at == at and moving.has("Suggest")

    moving.press("f3")
    moving.click("Computer", nth)
    moving.click("Hard")
    moving.press("enter")
    assert Game.open(moving.table.session.autosave.path).seats == {side: Skill.HARD}
    wait(moving, 1)
    assert moving.game.at > at


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_two_computers_play_the_game_that_autoplay_does(mission):
    player, unwatched = against(new_game(mission), *Side), new_game(mission)
    player.press("enter")
    while player.game.question:
        player.step(1)
    play_out(unwatched)
    assert [deed.action for deed in player.game.deeds] == [deed.action for deed in unwatched.deeds]


@pytest.mark.parametrize("person", Side)
def test_it_stops_for_each_of_the_persons_decisions_and_for_nothing_else(person):
    player = against(new_game(), person.other)
    session, game, answered = player.table.session, player.game, set()
    while game.view().turn < 2:
        player.settle(1)
        assert game.waiting is person or game.question.purpose == "roll_off"
        answered.add(game.at)
        session.take_suggestion()
    for at in set(range(game.at)) - answered:
        asked = game.view(at).question
        assert asked.side is not person or asked.follows
    assert len(answered) < game.at - 10


# Pace


def test_it_can_be_followed_paused_and_hurried(moving):
    game, began = moving.game, moving.game.at
    wait(moving, 0.4)
    assert game.at == began + 1 and moving.table.session.playback.playing
    assert "The computer is moving" in moving.text()

    moving.press("space")
    wait(moving, 5)
    assert game.at == began + 1 and "The computer is paused" in moving.text()
    assert not moving.window.moving

    moving.click("Hurry")
    for _ in range(2):
        moving.step()
    assert game.at >= began + 3 and not moving.table.session.playback.playing


def test_looking_back_holds_it_until_the_player_returns(moving):
    moving.press("left")
    at = moving.game.at
    wait(moving, 3)
    assert moving.game.at == at
    moving.press("end")
    wait(moving, 1)
    assert moving.game.at > at


def test_a_person_cannot_give_its_orders_but_can_select_and_override(moving):
    moving.press("space")
    at, unit = moving.game.at, moving.view.on_table(moving.game.waiting)[0]
    moving.push(unit.id, 0, 1)
    moving.press("s", "r", "a", "z", "1", "backspace")
    moving.click(moving.on(unit.id))
    session = moving.table.session
    assert session.selected == unit.id
    assert not session.act(Done())
    assert moving.game.at == at

    assert session.roll_loose(2)
    wait(moving, 3)
    assert moving.game.at == at + 1


def test_a_double_tap_on_the_persons_last_button_does_not_pause_it(tmp_path):
    game = shooting(tmp_path)
    player = against(game, DEFENDER)
    while game.waiting is ATTACKER:
        player.table.session.act(Done())
    player.step()
    player.press("space")
    assert not player.table.session.pace.paused
    player.click("Pause")
    assert player.table.session.pace.paused


def test_its_card_does_not_foretell_casualties_while_its_dice_roll(tmp_path):
    player = against(with_dice(shooting(tmp_path), *[6, 1] * 80), ATTACKER, animated=True)
    while player.game.waiting is ATTACKER:
        player.step(0.1)
    player.step()
    assert player.table.session.dice_in_the_air
    assert "The computer is shooting" in player.text()
    player.settle()
    assert "The computer is" not in player.text()


def test_its_card_does_not_claim_the_persons_say_over_a_loyal_attack(tmp_path):
    player = against(with_dice(shooting(tmp_path, []), *[6, 1] * 80), ATTACKER, animated=True)
    while not any(line.kind == "attack_allowed" for line in player.view.log):
        player.step(0.1)
    player.step()
    assert player.table.session.dice_in_the_air
    assert "The computer is shooting" in player.text() and "It may now stop" not in player.text()


@pytest.mark.parametrize("is_in_time", [True, False])
def test_the_models_that_fall_are_those_first_marked_however_late_the_coach(tmp_path, is_in_time):
    player = against(with_dice(shooting(tmp_path), *[6, 6, 1, 1] * 40), ATTACKER, animated=True)
    session, late = player.table.session, thinker.Thought()
    if not is_in_time:
        session.coach.ask = lambda unit=None: late
    while player.game.waiting is ATTACKER or session.playback.playing:
        player.step(0.1)
    player.step()
    unit, overlays = player.view.units[player.game.question.unit], player.screen.board.overlays()
    crossed = {base for each in overlays if getattr(each, "crossed", False) for base in each.footprints}
    advice = advise(player.game.view(), player.game.advisor_chance())
    assert advice.action != player.game.suggestion()
    late.finish(Answer(advice))
    wait(player, 0.5)
    player.press("space")
    assert crossed == set(unit.footprints) - set(player.game.view().units[unit.id].footprints)
    assert (advice.action in (deed.action for deed in player.game.deeds)) == is_in_time


def test_suggest_gives_the_coachs_casualties_if_it_was_too_late_to_mark_them(tmp_path):
    player = against(with_dice(shooting(tmp_path), *[6, 6, 1, 1] * 40), ATTACKER, animated=True)
    session, late = player.table.session, thinker.Thought()
    session.coach.ask = lambda unit=None: late
    while player.game.waiting is ATTACKER or session.playback.playing:
        player.step(0.1)
    player.step()
    advice = advise(player.game.view(), player.game.advisor_chance())
    assert advice.action != player.game.suggestion()
    late.finish(Answer(advice))
    wait(player, 0.5)
    player.press("s")
    player.press("space")
    assert advice.action in (deed.action for deed in player.game.deeds)


def test_with_real_dice_it_rolls_its_own_and_the_person_types_theirs():
    player = against(new_game(), DEFENDER)
    player.window.change_settings(real_dice=True)
    game, typed = player.game, set()
    while not game.view().set_up:
        player.settle(1)
        if isinstance(game.question, AskRoll):
            typed.add(game.question.purpose)
            player.press("space")
            assert isinstance(player.top, RealDiceDialog)
            player.type("6123"[: game.question.dice])
            player.press("enter")
        else:
            player.table.session.take_suggestion()
    assert typed == {"roll_off", "pursue"}
    assert any(line.kind == "flee" for line in game.view().log)


# Undo


def test_undo_goes_back_through_its_turn_and_redo_brings_that_back(tmp_path):
    game = shooting(tmp_path)
    player = against(game, DEFENDER)
    while game.waiting is ATTACKER:
        asked = game.question
        player.table.session.act(Done())
    handed_over = game.at
    player.settle(1)
    assert game.at > handed_over + 1
    units = game.view().units

    player.press("ctrl+z")
    if player.top.modal:
        player.click("Undo")
    wait(player, 3)
    assert game.question == asked
    player.press("ctrl+y")
    assert game.view().units == units


def test_it_does_not_at_once_do_again_what_was_undone():
    player = against(new_game(), *Side)
    wait(player, 0.4)
    at = player.game.at
    player.press("ctrl+z")
    wait(player, 3)
    assert player.game.at == at - 1
    player.press("ctrl+y")
    wait(player, 1)
    assert player.game.at > at


# The secret


def test_a_lone_keeper_picks_and_peeks_with_no_hand_over_and_sees_the_traitors():
    player = against(new_game("rebellion", 1000), ATTACKER)
    player.press("space")
    assert isinstance(player.screen, SecretPickScreen)
    player.press("s", "enter")
    assert isinstance(player.screen, TableScreen)
    assert player.table.session.view.traitors == player.game.view(side=DEFENDER).traitors != set()
    player.press("k")
    assert isinstance(player.screen, PeekScreen)
    player.press("space")
    assert isinstance(player.screen, TableScreen)


def test_a_lone_keeper_is_asked_only_about_a_traitor(tmp_path):
    player = against(shooting(tmp_path, []), ATTACKER)
    player.settle(1)
    assert any(line.kind == "attack_allowed" for line in player.view.log)
    assert getattr(player.game.question, "topic", None) is not Topic.REVEAL

    player = against(shooting(tmp_path, [RIFLES]), ATTACKER)
    player.settle(1)
    assert player.game.question.topic is Topic.REVEAL and " yours" in player.text()
    player.click("Reveal it, and stop the attack")
    assert player.view.traitors


def test_the_computers_traitors_change_no_pixel_and_no_pause_until_one_is_revealed(tmp_path):
    films = []
    for traitors in ([], [RIFLES]):
        player = against(shooting(tmp_path, traitors), DEFENDER, animated=True)
        player.press("k")
        assert isinstance(player.screen, TableScreen)
        fire(player)
        player.press("enter")
        films.append(frames := [])
        while getattr(player.game.question, "topic", None) is Topic.REVEAL:
            frames.append(hash(player.pixels()))
            player.step(0.1)
        assert player.view.traitors == set(traitors)
    assert films[0] == films[1] and len(films[0]) > 5


def test_the_computers_secret_cannot_be_exported_ordered_or_taken_over_unawares(tmp_path):
    player = against(shooting(tmp_path, [RIFLES]), DEFENDER)
    player.press("ctrl+e")
    assert player.has("The attacker") and not player.has("The defender")
    player.press("escape", "shift+k")
    assert not player.top.modal

    for answer, seats in (("Cancel", {DEFENDER: Skill.EASY}), ("Change seats", {})):
        player.press("f3")
        player.click("Person", 1)
        player.click("OK")
        assert "Give the secret away?" in player.text()
        player.click(answer)
        assert player.game.seats == seats
    player.press("k")
    assert isinstance(player.screen, HandOverScreen)


def test_a_rematch_has_the_computer_pick_afresh_in_secret():
    player = against(played_until(new_game("rebellion", 1000), lambda view: view.set_up), DEFENDER)
    old = player.game
    player.press("ctrl+r", "1")
    while not player.view.set_up:
        player.step(1)
        assert isinstance(player.top, TableScreen)
    assert player.game is not old and player.game.seats == old.seats
    assert player.view.secret_keeper is DEFENDER and not player.table.session.view.traitors


# Pilots, and the advisor's faults


def test_set_up_for_me_plays_each_side_at_its_own_skill(monkeypatch):
    asked, real = set(), thinker.suggest

    def spy(view, rng, skill):
        asked.add((view.question.side, skill))
        return real(view, rng)

    monkeypatch.setattr(thinker, "suggest", spy)
    player = against(new_game(), ATTACKER)
    player.press("a", "enter")
    while player.table.session.pilot:
        player.step()
    assert player.view.set_up
    assert asked == {(ATTACKER, Skill.EASY), (DEFENDER, Skill.HARD)}


def deploying(monkeypatch, suggest):
    game = played_until(new_game("pitched-battle"), lambda view: isinstance(view.question, AskDeploy))
    real = thinker.suggest
    monkeypatch.setattr(thinker, "suggest", lambda view, rng, skill: suggest(view, skill) or real(view, rng))
    game.seat_players({game.waiting: Skill.HARD})
    return Player(game)


def test_it_leaves_out_a_unit_that_has_no_room(tmp_path):
    (army := tmp_path / "huge.yaml").write_text(HUGE.replace("30x30in", "80x80in"))
    player = against(new_game(defender=army), *Side)
    player.press("enter")
    for _ in range(100):
        if not player.view.set_up:
            player.step(1)
    assert player.view.set_up and player.unit("Giant").place is Whereabouts.UNDEPLOYED


def test_a_refused_suggestion_is_replaced_by_easys(monkeypatch):
    player = deploying(monkeypatch, lambda view, skill: skill is Skill.HARD and Shoot("A1", "D1"))
    player.settle(1)
    assert player.game.waiting not in player.game.seats
    assert any(unit.on_table for unit in player.view.units.values())


def test_with_no_legal_answer_it_pauses_and_says_so(monkeypatch):
    player = deploying(monkeypatch, lambda view, skill: Roll((1,)))
    player.settle(1)
    assert "no legal way to go on" in player.text() and player.has("Go on")


def test_after_a_fault_it_is_paused_and_goes_on_as_easy(monkeypatch):
    player = deploying(monkeypatch, lambda view, skill: skill is Skill.HARD and 1 / 0)
    faults, at = [], player.game.at
    player.window.on_fault = faults.append
    wait(player, 2)
    assert [type(fault) for fault in faults] == [ZeroDivisionError]
    player.click("Go on")
    assert player.game.at == at + 1


# In the background


def test_frames_go_on_while_it_thinks_and_its_process_ends_with_the_screen():
    player = Player(new_game())
    player.window.real_time = True
    session = player.table.session
    wait(player, 1)
    assert session.thinker.worker is None

    session.seat_players({DEFENDER: Skill.EASY})
    player.step(1)
    assert session.thinker.busy and player.game.at == 0
    process = session.thinker.worker.process
    player.settle(1)
    assert player.game.deeds[0].action == new_game().suggestion()
    player.quit()
    assert not process.is_alive()


# Combats


def about_to_fight(folder, computer):
    """The Rifles and the Captain have charged the Guards, one of whom touches both."""
    player = charging(folder)
    player.game.act(Assault(player.unit("Captain").id, player.unit("Guards").id))
    if getattr(player.game.question, "topic", None) is not Topic.FIGHT:
        player.game.act(Done())
    return against(player.game, computer, animated=True)


def test_a_person_aims_a_model_in_the_computers_combat_and_undo_takes_back_that_decision(tmp_path):
    player = about_to_fight(tmp_path, ATTACKER)
    at = player.game.at
    wait(player, 1.5)
    player.press("x")
    wait(player, 5)
    assert player.game.at == at
    player.click(player.on("Guards", 2))
    player.click("Strike Captain")
    wait(player, 0.5)
    assert player.game.at == at + 1
    assert player.unit("Guards").models[2].strikes_at == player.unit("Captain").id
    player.press("space")
    wait(player, 0.5)
    assert player.game.at > at + 1
    assert player.game.next_undo().to == at


@pytest.mark.parametrize(("keys", "seconds"), [((), 4), (("enter",), 0.2)])
def test_the_computer_fights_without_an_input_and_at_once_if_hurried(tmp_path, keys, seconds):
    player = about_to_fight(tmp_path, ATTACKER)
    at = player.game.at
    player.press(*keys)
    wait(player, seconds)
    assert player.game.at > at


def test_a_person_cannot_aim_the_computers_models_in_their_own_turn(tmp_path):
    player = about_to_fight(tmp_path, DEFENDER)
    assert player.has("Fight") and not player.has("Aim blows")
    aim = AimBlows(player.unit("Guards").id, (2,), player.unit("Captain").id, None)
    assert not player.table.session.act(aim)


def test_a_press_meant_to_pause_the_computer_does_not_end_the_phase_that_has_just_begun(tmp_path):
    player = against(skirmish(tmp_path), ATTACKER, animated=True)
    session = player.table.session
    session.update(0)
    while player.view.active is ATTACKER:
        player.game.act(Done())
    session.seek(player.game.at)
    player.window.real_time, at = True, player.game.at
    player.press("space")
    assert player.top is player.table and player.game.at == at
    wait(player, 0.6)
    player.press("space")
    session.close()
    assert player.top is not player.table or player.game.at > at
