import math

import pytest
from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.engine import unit_operations
from game.rules.model.actions import Assault, Done, SetLeadership, SetStatus, SetWounds, Shoot
from game.rules.model.events import Joined
from game.rules.model.questions import AskPhase, Topic
from game.rules.model.units import Mark, Status
from game.rules.morale.pinning import PinningTest
from game.table.shapes import Pose
from tests.rules.scenes import ATTACKER, BASE, DEFENDER, RADIUS, TROOPER, battle, piece, squad, vehicle

SPARE = (squad(), (60, 45))
STEADY = (Rule.KNOW_NO_FEAR,)


def shot(entry, killed):
    scene = battle([(squad(), (10, 5))], [(entry, (10, 20)), SPARE])
    return scene.do(Done(), Shoot("A1", "D1", by_hand=True)).enter(D1=killed)


def running(entry=None, at=(10, 20), enemies=((60, 5),), terrain=(), marks=(), lost=0):
    """D1 is falling back as the defender's turn begins. `marks` go on A1."""

    def prepare(game):
        game.mark("D1", Mark.FALLING_BACK)
        game.mark("A1", *marks)
        unit_operations.set_wounds(game, "D1", dict.fromkeys(range(lost), 0))

    attackers = [(squad(), where) for where in enemies]
    return battle(attackers, [(entry or squad(), at), SPARE], terrain, DEFENDER, prepare)


def fought(ours=None, theirs=None, others=()):
    """A1 has charged D1, and the result is awaited."""
    scene = battle([(ours or squad(), (10, 16))], [(theirs or squad(), (10, 20)), *others, SPARE])
    scene.skip_to("assault").do(Assault("A1", "D1"))
    return scene.skip()


@pytest.mark.parametrize(("killed", "tests"), [(1, False), (2, True)])
def test_a_quarter_lost_to_shooting_calls_for_a_test(killed, tests):
    assert isinstance(shot(squad(8), killed).question, AskPhase) != tests


@pytest.mark.parametrize(
    ("killed", "faces", "holds"),
    [(4, (4, 3), True), (4, (4, 4), False), (5, (4, 3), False), (5, (3, 3), True)],
)
def test_a_test_passes_on_leadership_less_one_under_half(killed, faces, holds):
    assert shot(squad(8), killed).roll(*faces, purpose="morale")["D1"].falling_back != holds


def test_a_double_one_always_passes():
    assert not shot(squad(8), 5).do(SetLeadership("D1", 1)).roll(1, 1)["D1"].falling_back


def test_fearless_units_do_not_roll():
    assert shot(squad(8, rules=(Rule.FEARLESS,)), 4).view.active is DEFENDER


def test_a_unit_with_no_stats_tests_on_seven():
    assert "7 or less" in shot(squad(8, profile=type(TROOPER)("Conscript")), 2).question.text


def test_a_joined_character_lends_its_leadership_and_falls_back_too():
    hero = squad(1, profile=replace(TROOPER, Ld=9), rules=(Rule.CHARACTER,))
    scene = battle(
        [(squad(), (10, 5))],
        [(squad(), (10, 20)), (hero, (8, 20))],
        prepare=lambda g: g.emit(Joined("D2", "D1")),
    )
    scene.do(Done(), Shoot("A1", "D1", by_hand=True)).enter(D1=2)
    assert "9 or less" in scene.question.text
    assert (scene.roll(5, 5).roll(2, 2).ys("D2"), scene["D2"].falling_back) == ([24], True)


def test_the_last_survivor_tests_each_turn():
    scene = shot(squad(), 4).roll(1, 1)
    assert "last survivor" in scene.question.text
    assert "last survivor" in scene.roll(1, 1).skip().question.text


@pytest.mark.parametrize(
    ("kind", "dice"), [("infantry", 2), ("monster", 2), ("jump", 3), ("bike", 3), ("cavalry", 3)]
)
def test_the_fall_back_dice(kind, dice):
    assert running(squad(type=UnitType(kind))).roll(6, 6).question.dice == dice


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"lost": 3}, "under half"),
        ({"enemies": [(10, 14 - BASE)]}, "within 6″"),
        ({"entry": squad(2), "at": (Pose(10, 20), Pose(14, 20))}, "out of coherency"),
    ],
)
def test_what_bars_a_regroup_test(terms, why):
    question = running(**terms).question
    assert (question.purpose, why in question.text) == ("fall_back", True)


def test_a_falling_back_unit_may_shoot_but_neither_move_nor_assault():
    scene = running(enemies=[(10, 18)]).roll(1, 1)
    assert "falling back" in scene.refusal(scene.step("D1", (0, 1)))
    assert "D1" in scene.do(Done()).question.units
    assert scene.do(Done()).view.active is ATTACKER


@pytest.mark.parametrize(("south", "moved"), [(21, 5), (28 + RADIUS, 8), (35, 10)])
def test_difficult_ground_halves_a_fall_back(south, moved):
    scene = running(lost=3, terrain=[piece("woods", 0, south, 30, south + 1)]).roll(5, 5)
    assert scene.ys("D1") == pytest.approx([20 + moved] * 2)


def test_it_goes_round_impassable_ground_and_slips_through_friends():
    scene = running(squad(1), at=(60, 38), enemies=[(60, 33)], terrain=[piece("rocks", 59, 40, 65, 41)]).roll(
        4, 4
    )
    place = scene["D1"].footprints[0]
    assert (place.x < 58.6, place.y > 45) == (True, True)


def test_stragglers_close_up_no_faster_than_the_roll():
    scene = running(squad(3), at=(Pose(10, 20), Pose(11.5, 20), Pose(21.5, 20))).roll(2, 2)
    assert scene.ys("D1")[:2] == [24, 24]
    straggler = scene["D1"].footprints[2]
    assert (math.dist(straggler.point, (21.5, 20)), straggler.x < 19) == (pytest.approx(4), True)


def test_with_no_way_round_it_is_destroyed():
    assert running(lost=3, terrain=[piece("rocks", 0, 24, 72, 25)]).roll(5, 5)["D1"].place == "destroyed"


def test_falling_back_into_cover_gives_a_test_at_once():
    scene = running(terrain=[piece("bushes", 0, 24, 30, 28)]).roll(6, 6).roll(3, 3)
    assert not scene.roll(3, 3, purpose="regroup")["D1"].falling_back


@pytest.mark.parametrize(("faces", "place"), [((3, 3), "table"), ((6, 6), "fled")])
def test_the_table_edge_gives_a_last_test(faces, place):
    scene = running(at=(10, 44)).roll(6, 6).roll(3, 3)
    assert scene.ys("D1")[0] == pytest.approx(48 - RADIUS)
    assert scene.roll(*faces, purpose="regroup")["D1"].place == place


def test_a_unit_that_may_not_test_leaves_at_the_edge():
    assert running(at=(10, 44), lost=3).roll(3, 3)["D1"].place == "fled"


@pytest.mark.parametrize(("enemy", "rallied"), [((60, 5), True), ((13, 18), False)])
def test_know_no_fear_regroups_after_the_move_even_under_half(enemy, rallied):
    assert running(squad(rules=STEADY), lost=3, enemies=[enemy]).roll(1, 1)["D1"].falling_back != rallied


@pytest.mark.parametrize(
    ("terms", "place"),
    [
        ({"enemies": [(10, 26)]}, "destroyed"),
        ({"enemies": [(10, 26)], "entry": squad(rules=STEADY)}, "destroyed"),
        ({"enemies": [(16 + BASE - 0.01, 26)]}, "destroyed"),
        ({"enemies": [(16 + BASE + 0.01, 26)]}, "table"),
        ({"enemies": [(10, 28 + BASE + 0.01)]}, "table"),
        ({"enemies": [(10, 18)]}, "table"),
        ({"enemies": [(10, 26)], "marks": [Mark.FALLING_BACK]}, "table"),
        ({"enemies": [(10, 26)], "marks": [Mark.PINNED]}, "table"),
        ({"enemies": [(10, 26)], "terrain": [piece("rocks", 8, 23, 18, 24)]}, "table"),
    ],
)
def test_crossfire_and_its_exceptions(terms, place):
    assert running(lost=3, **terms).roll(4, 4, purpose="fall_back")["D1"].place == place


def test_the_unit_that_just_won_makes_no_crossfire():
    scene = (
        battle([(squad(), (10, 24))], [(squad(), (10, 20)), SPARE]).skip_to("assault").do(Assault("A1", "D1"))
    )
    assert scene.enter(D1=1).roll(6, 6).roll(4, 4).ys("D1") == [28] * 4


@pytest.mark.parametrize(("ours", "needs"), [(4, 7), (5, 6), (8, 5), (12, 4), (16, 3), (24, 3)])
def test_a_beaten_unit_suffers_for_being_outnumbered(ours, needs):
    assert fought(squad(ours)).enter(D1=1).roll(6, 6).lines("morale")[0].needs == needs


def test_if_the_loser_holds_the_fight_goes_on_with_nobody_charging():
    scene = fought(squad(8)).enter(D1=2).roll(1, 1)
    assert (scene["A1"].foes, "charging" in scene["A1"].marks, len(scene.lines("pile_in"))) == (
        ("D1",),
        False,
        1,
    )


@pytest.mark.parametrize(
    ("faces", "place", "y"), [((4, 3), "destroyed", 27 - BASE), ((3, 3), "table", 25 - BASE)]
)
def test_an_advance_destroys_by_rolling_more(faces, place, y):
    scene = fought().enter(D1=1).roll(6, 6).roll(3, 3).choose("advance").roll(*faces)
    assert (scene["D1"].place, scene.ys("A1")[0], scene["A1"].foes) == (place, pytest.approx(y), ())


def test_know_no_fear_fights_on_when_run_down():
    scene = fought(theirs=squad(rules=STEADY)).enter(D1=1).roll(6, 6).roll(3, 3).choose("advance").roll(6, 6)
    assert scene["D1"].status == ("engaged",)


def test_an_advance_stops_at_another_enemy_and_charges_it_next_turn():
    scene = fought(others=[(squad(), (10, 27))]).enter(D1=5).choose("advance").roll(6, 6)
    assert (scene.view.active, scene["A1"].foes, scene.ys("A1")[0]) == (
        DEFENDER,
        ("D2",),
        pytest.approx(27 - BASE),
    )
    assert {"charging", "advanced"} <= scene["A1"].marks


def test_a_draw_is_rolled_off_and_its_winner_only_consolidates():
    scene = fought().enter(A1=1, D1=1).roll(1, 6, purpose="roll_off").roll(6, 6).roll(2, 2)
    assert (scene.ys("A1")[0], scene.question.unit) == (pytest.approx(16 - BASE), "D1")
    assert [choice.key for choice in scene.question.choices] == ["consolidate", "stay"]


def test_heavy_armour_only_consolidates():
    question = fought(squad(rules=(Rule.HEAVY_ARMOUR,))).enter(D1=5).question
    assert (question.topic, question.choices[0].key) == (Topic.FOLLOW_UP, "consolidate")


def test_nobody_stays_engaged_with_a_vehicle_and_walkers_never_test():
    assert fought(theirs=vehicle()).enter()["A1"].foes == ()
    scene = fought(theirs=vehicle(type=UnitType.WALKER)).enter(winner=ATTACKER)
    assert (scene["A1"].foes, scene.lines("morale")) == (("D1",), [])


@pytest.mark.parametrize(("faces", "place"), [((4, 3), "table"), ((4, 4), "destroyed")])
def test_a_falling_back_unit_that_is_assaulted_takes_an_unmodified_test(faces, place):
    scene = battle([(squad(), (10, 16))], [(squad(), (10, 20)), SPARE]).skip_to("assault")
    scene.do(
        SetWounds("D1", {2: 0, 3: 0, 4: 0}), SetStatus("D1", Status.FALLING_BACK, True), Assault("A1", "D1")
    )
    assert (scene.roll(*faces, purpose="caught")["D1"].place, scene["D1"].falling_back) == (place, False)


def test_a_pinned_unit_does_nothing_for_one_turn():
    scene = battle([(squad(), (10, 5))], [(squad(), (10, 20)), SPARE]).do(
        SetStatus("D1", Status.PINNED, True)
    )
    assert "pinned" in scene.skip_to("movement", DEFENDER).refusal(scene.step("D1", (0, 1)))
    assert "D1" in scene.skip_to("movement", DEFENDER, 2).question.units


def test_crossfire_goes_by_the_distance_rolled_even_in_difficult_ground():
    scene = running(lost=3, enemies=[(10, 30)], terrain=[piece("woods", 0, 21, 30, 22)]).roll(6, 6)
    assert scene["D1"].place == "destroyed"


def test_an_advance_from_a_unit_that_was_cut_down_is_fought_next_turn():
    scene = battle([(squad(), (10, 16))], [(squad(), (10, 20)), (squad(), (10, 26))]).skip_to("assault")
    scene.do(SetStatus("D1", Status.FALLING_BACK, True), Assault("A1", "D1")).roll(6, 6).choose(
        "advance"
    ).roll(6, 6)
    assert (scene["A1"].foes, scene.view.active) == (("D2",), DEFENDER)


def test_an_advance_may_catch_a_second_fleeing_unit():
    scene = battle([(squad(), (10, 16))], [(squad(2), (10, 20)), (squad(2), (14.5, 20)), SPARE])
    scene.skip_to("assault").do(Assault("A1", "D1")).enter(winner=ATTACKER)
    scene.roll(6, 6).roll(1, 1).roll(6, 6).roll(2, 1).choose("advance").roll(6, 6)
    assert (scene["D1"].place, scene.question.purpose, scene.question.unit) == ("destroyed", "caught", "D2")


def test_the_card_of_a_lone_model_that_knows_no_fear_agrees_with_the_referee():
    scene = shot(squad(5, rules=STEADY), 4).roll(6, 6, purpose="morale")
    assert "may not regroup" not in scene.question.text
    assert "regroups where it stops" in scene.question.text
    assert not scene.roll(1, 1, purpose="fall_back")["D1"].falling_back


def test_the_card_rules_out_regrouping_only_for_what_the_move_cannot_mend():
    assert "may not regroup: it is under half" in running(lost=3).question.text
    scene = running(enemies=((10, 16),), terrain=[piece("bushes", 0, 26, 30, 34)])
    assert "may not regroup where it stands" in scene.question.text
    assert not scene.roll(4, 4, purpose="fall_back").roll(1, 2, purpose="regroup")["D1"].falling_back


def test_the_card_and_the_log_name_the_same_roll_when_only_a_double_one_passes():
    scene = shot(squad(8), 5).do(SetLeadership("D1", 1))
    assert "2 or less" in scene.question.text
    assert scene.roll(1, 1).lines("morale")[-1].detail.endswith("needed 2 or less")


@pytest.mark.parametrize(
    ("status", "tested"), [(None, True), (Status.FALLING_BACK, False), (Status.ENGAGED, False)]
)
def test_units_that_are_falling_back_or_engaged_take_no_pinning_test(status, tested):
    scene = battle([(squad(), (10, 18))], [(squad(), (10, 20)), SPARE])
    scene.do(SetWounds("D1", {0: 0}), *([SetStatus("D1", status, True)] if status else []))
    scene.by_referee(lambda game: game.then(PinningTest("D1", 5)))
    assert (scene.question.title == "Pinning test") == tested


def test_a_unit_pinned_in_its_own_turn_stays_pinned_through_its_next():
    scene = battle([(squad(), (10, 5)), (squad(), (30, 5))], [SPARE])
    scene.by_referee(lambda game: unit_operations.pin(game, "A1"))
    assert scene.skip_to("movement", ATTACKER, 2)["A1"].status == ("pinned",)
    assert scene.skip_to("movement", ATTACKER, 3)["A1"].status == ()


def test_the_regroup_card_says_what_passes_before_what_failure_costs():
    text = running().question.text
    assert text.index("It passes on") < text.index("If it fails")
