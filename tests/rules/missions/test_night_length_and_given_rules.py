"""Night fighting, random length, and the special rules that a mission gives, with dictated dice."""

import pytest
from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon, WeaponType
from game.files.catalogue import make_matchup
from game.files.special_rules.library import library
from game.rules.model.actions import Assault, Done, Shoot
from game.rules.model.questions import AskPhase, Topic
from game.rules.odds.attack_forecast import forecast_shot
from tests.rules.missions.scripted import fought_by
from tests.rules.scenes import ATTACKER, BASE, DEFENDER, TROOPER, squad, vehicle


def having(*names):
    return {"special_rules": tuple(map(library().find, names))}


def at_night(firer=None, terms="night: yes", far=None):
    """The firer is 18″ from D1 and 9″ from D2, edge to edge."""
    attackers = [(firer or squad(1), (20, 10)), (squad(1), (26, 12))]
    defenders = [(far or squad(1), (20, 28 + BASE)), (squad(1), (11 - BASE, 10))]
    return fought_by(terms, attackers, defenders).skip_to("shooting")


def test_a_unit_sees_three_inches_for_each_pip():
    scene = at_night().do(Shoot("A1", "D1")).roll(2, 4, purpose="spotting")
    assert scene.question.purpose == "to_hit"


def test_a_unit_that_does_not_see_its_target_may_shoot_at_a_nearer_one_with_the_same_roll():
    scene = at_night().do(Shoot("A1", "D1")).roll(2, 3, purpose="spotting")
    assert isinstance(scene.question, AskPhase)
    assert "sees only 15″ in the dark" in scene.refusal(Shoot("A1", "D1"))
    assert scene.do(Shoot("A1", "D2")).question.purpose == "to_hit"


def test_a_unit_that_sees_nobody_has_no_shot_until_it_rolls_again_next_turn():
    scene = at_night().do(Shoot("A1", "D1")).roll(1, 1)
    assert "A1" not in scene.question.units
    assert scene.skip_to("shooting", ATTACKER, 2).do(Shoot("A1", "D1")).question.purpose == "spotting"


def test_the_night_lasts_for_the_turns_that_the_mission_names():
    scene = at_night(terms="night: 1").skip_to("shooting", ATTACKER, 2)
    assert scene.do(Shoot("A1", "D1")).question.purpose == "to_hit"


def test_the_forecast_gives_the_chance_of_seeing():
    # Two dice make 6 or more in 26 ways of 36.
    forecast = forecast_shot(at_night().view, Shoot("A1", "D1"))
    assert "72%" in forecast.first[0] and forecast.notes == ()


@pytest.mark.parametrize(("sight", "drift"), [((3, 3), "drifts 4″"), ((1, 2), "drifts 8″")])
def test_a_barrage_at_an_unseen_target_drifts_twice_as_far(sight, drift):
    mortar = Weapon("mortar", WeaponType.HEAVY, range=48, S=4, rules=(Rule.BARRAGE, Rule.BLAST))
    scene = at_night(squad(1, profile=replace(TROOPER, weapons=(mortar,))))
    scene.do(Shoot("A1", "D1")).roll(*sight, purpose="spotting").roll(1, 4, 1, 1, purpose="drift")
    assert drift in scene.lines("drift")[0].text


def test_a_searchlight_shows_its_target_to_friends_and_itself_to_the_enemy():
    scene = at_night(vehicle(**having("searchlight"))).do(Shoot("A1", "D1")).roll(6, 6, purpose="spotting")
    assert scene.question.topic is Topic.SEARCHLIGHT
    assert "the enemy will see" in scene.question.text
    scene.choose("use").roll(1, 1, purpose="to_hit")
    scene.do(Shoot("A2", "D1")).roll(1, purpose="to_hit").skip_to("shooting", DEFENDER)
    assert "lit" in scene["A1"].marks and "lit" not in scene["D1"].marks
    assert "lit" not in scene.skip_to("shooting", ATTACKER, 2)["A1"].marks


def test_night_vision_rolls_again():
    scene = at_night(squad(1, **having("night vision"))).do(Shoot("A1", "D1")).roll(1, 1).roll(3, 3)
    assert scene.question.purpose == "to_hit"


def test_a_stealthy_unit_must_be_spotted_by_day():
    scene = at_night(terms="night: no", far=squad(1, **having("stealth suit")))
    scene.do(Shoot("A1", "D1")).roll(1, 1, purpose="spotting")
    assert scene.do(Shoot("A1", "D2")).question.purpose == "to_hit"


def apart(terms, **more):
    return fought_by(terms, [(squad(), (10, 5))], [(squad(), (50, 43))], **more)


@pytest.mark.parametrize(("faces", "turns"), [((1,), 2), ((2, 2), 3), ((2, 3), 4)])
def test_each_roll_that_passes_gives_one_more_turn(faces, turns):
    scene = apart("turns: 2\nextra turns: [2+, 3+]").skip()
    for face in faces:
        scene.roll(face, purpose="extra_turn").skip()
    assert scene.state.over and (scene.state.turn, scene.state.active) == (turns, DEFENDER)


def test_the_pitched_battle_offers_night_and_random_length():
    usual = make_matchup("pitched-battle").scenario.battle
    chosen = make_matchup("pitched-battle", options={"light": "night", "length": "random"}).scenario.battle
    assert (usual.turn_text(6), chosen.turn_text(6)) == ("Turn 6 of 6", "Turn 6 of 6 or more, at night")
    assert chosen.extra_turns == (2, 3, 4, 5, 6)


HIDDEN = "special rules: {unseen: {tag: cannot be attacked, set: {enemy gap: 12}}}"


def hiding(until, gap=13):
    terms = f"rules: [{{group: defender, rules: [unseen], until: {until}}}]"
    return fought_by(terms, [(squad(), (20, 10))], [(squad(), (20, 10 + gap + BASE))], HIDDEN)


def test_a_given_rule_holds_until_its_turn():
    scene = hiding("{turn: 2}")
    assert "must keep 12″" in scene.refusal(scene.step("A1", (0, 1.1)))
    scene.do(scene.step("A1", (0, 1)), Done())
    assert scene.state.active is DEFENDER, "There was nothing to shoot at."
    scene.skip_to("movement", ATTACKER, 2).do(scene.step("A1", (0, 6)), Done())
    assert scene.do(Shoot("A1", "D1")).question.purpose == "to_hit"


def test_a_unit_that_is_too_near_may_draw_off_but_not_assault():
    attackers, defenders = [(squad(), (20, 10))], [(squad(), (20, 15)), (squad(), (12, 15))]
    rest = HIDDEN + "\ngroups: {hidden: {side: defender, dearest: yes}}"
    scene = fought_by("rules: [{group: hidden, rules: [unseen]}]", attackers, defenders, rest)
    scene.do(scene.step("A1", (0, -0.5))).skip_to("assault")
    assert "may not be attacked (unseen)" in scene.refusal(Assault("A1", "D1"))


def test_a_given_rule_ends_for_good_once_its_condition_has_held():
    scene = hiding("{units: defender, are: moved}").skip_to("movement", DEFENDER)
    assert scene.do(scene.step("D1", (0, 1)))["D1"].given_rules, "The move can still be taken back."
    assert not scene.skip_to("movement", DEFENDER, 3)["D1"].given_rules


def test_the_last_stands_defenders_take_no_morale_test():
    terms = make_matchup("last-stand").scenario.battle.given_rules
    lines = {}
    for given in ((), terms):
        scene = fought_by("turns: 6", [(squad(), (20, 10))], [(squad(), (20, 20))], first=DEFENDER)
        script = scene.state.matchup.scenario
        script = replace(script, battle=replace(script.battle, given_rules=given))
        scene.state = replace(scene.state, matchup=replace(scene.state.matchup, scenario=script))
        scene.skip_to("shooting", ATTACKER).do(Shoot("A1", "D1", True)).enter(D1=3)
        lines[bool(given)] = getattr(scene.question, "purpose", None)
    assert lines == {False: "morale", True: None}
