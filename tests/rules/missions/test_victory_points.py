import pytest
from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.missions.scoring import outcome, score
from game.rules.model.actions import AdjustScore, SetStatus, SetWounds
from game.rules.model.units import Status
from game.table.shapes import Pose
from tests.rules.scenes import ATTACKER, DEFENDER, TROOPER, battle, carrier, squad, vehicle

TOUGH = replace(TROOPER, W=4)


def dead(count):
    return SetWounds("D1", dict.fromkeys(range(count), 0))


@pytest.mark.parametrize(
    ("entry", "changes", "points"),
    [
        (squad(4, points=75), [dead(2)], 0),
        (squad(4, points=75), [dead(3)], 37),
        (squad(4, points=75), [dead(4)], 75),
        (squad(4, points=75), [SetStatus("D1", Status.FALLING_BACK, True)], 75),
        (squad(1, profile=TOUGH, rules=(Rule.CHARACTER,)), [SetWounds("D1", {0: 3})], 0),
        (squad(1, profile=TOUGH, rules=(Rule.CHARACTER,)), [SetWounds("D1", {0: 2})], 50),
        (squad(1, profile=TOUGH, type=UnitType.MONSTER), [SetWounds("D1", {0: 2})], 50),
        (vehicle(), [SetStatus("D1", Status.STUNNED, True)], 0),
        (
            vehicle(),
            [SetStatus("D1", Status.IMMOBILISED, True), SetStatus("D1", Status.WEAPON_LOST, True)],
            50,
        ),
        (vehicle(count=3, points=120), [dead(1), SetStatus("D1", Status.WEAPON_LOST, True, 2)], 60),
    ],
)
def test_each_units_share(entry, changes, points):
    poses = tuple(Pose(10 + 3 * n, 40) for n in range(entry.size))
    scene = battle([(squad(), (10, 5))], [(entry, poses), (squad(), (50, 40))])
    assert score(scene.do(*changes).view)[ATTACKER] == points


@pytest.mark.parametrize(
    ("margin", "lead", "winner"), [("0", 1, "attacker"), ("10", 100, "draw"), ("10", 101, "attacker")]
)
def test_the_draw_margin(margin, lead, winner):
    scene = battle([(squad(), (10, 5))], [(squad(), (10, 45))], draw_margin=margin).do(
        AdjustScore(ATTACKER, lead)
    )
    assert outcome(scene.view) is None
    assert outcome(scene.skip().view).winner == winner


def test_the_game_ends_early_when_a_side_has_nothing_left():
    view = battle([(squad(), (10, 5))], [(squad(), (10, 45))]).do(dead(5)).view
    assert (view.over, view.turn, view.question, outcome(view).winner) == (True, 1, None, ATTACKER)


def test_units_in_reserve_give_no_points_when_the_game_ends_early():
    waiting = [(squad(), "reserve"), (squad(transport=carrier()), "aboard", "reserve")]
    view = battle([(squad(), (10, 5)), *waiting], [(squad(), (10, 45))]).do(dead(5)).view
    assert (score(view), outcome(view).winner) == ({ATTACKER: 100, DEFENDER: 0}, ATTACKER)


def test_a_unit_that_misses_every_roll_for_reserves_gives_all_its_points():
    scene = battle([(squad(), (10, 5)), (squad(points=75), "reserve")], [(squad(), (10, 45))])
    while scene.skip().question:
        scene.roll(1, purpose="reserve_roll")
    assert score(scene.view) == {ATTACKER: 0, DEFENDER: 75}


def test_a_side_that_has_only_reserves_left_plays_on():
    scene = battle([(squad(), (10, 5))], [(squad(), (10, 45)), (squad(), "reserve")]).do(dead(5)).skip()
    assert (scene.view.over, scene.view.turn, scene.question.purpose) == (False, 2, "reserve_roll")
