import math

import msgspec
import pytest

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.engine.unit_operations import set_damage
from game.rules.model.actions import (
    Assault,
    Board,
    Disembark,
    Done,
    Move,
    Path,
    PopSmoke,
    Run,
    SetStatus,
    Shoot,
    TakeBack,
)
from game.rules.model.questions import AskRoll, Topic
from game.rules.model.rulebook import Rulebook
from game.rules.model.units import Status
from game.rules.movement.legality import move_faults
from game.table.pathfinding import path_length
from game.table.shapes import Pose, gap_between
from tests.rules import scenes
from tests.rules.scenes import ATTACKER, BASE, DEFENDER, battle, carrier, piece, rank, squad, vehicle

FAR = [(squad(), (60, 45))]
WOODS = [piece("woods", 0, 13, 30, 16)]
HERO = squad(1, name="Hero", rules=(Rule.CHARACTER,))


def alone(entry, terrain=(), enemies=FAR):
    return battle([(entry, (10, 10))], enemies, terrain)


@pytest.mark.parametrize(
    ("entry", "inches"),
    [
        *(
            (squad(type=UnitType(kind)), n)
            for kind, n in {
                "infantry": 6,
                "monster": 6,
                "jump": 12,
                "bike": 12,
                "jetbike": 12,
                "cavalry": 6,
            }.items()
        ),
        (vehicle(type=UnitType.WALKER), 6),
        (vehicle(), 12),
        (vehicle(rules=(Rule.FAST,)), 24),
    ],
)
def test_how_far_each_type_moves(entry, inches):
    scene = alone(entry)
    assert f"may move {inches}″" in scene.refusal(scene.step("A1", (0, inches + 0.01)))
    assert scene.do(scene.step("A1", (0, inches))).ys("A1")[0] == 10 + inches


def test_a_move_is_redone_from_where_it_began_or_taken_back():
    scene = alone(squad())
    scene.do(scene.step("A1", (0, 6))).do(scene.step("A1", (6, 0)))
    assert (scene["A1"].footprints[0].point, scene.question.units) == ((16, 10), ())
    scene.do(TakeBack("A1"))
    assert (scene["A1"].footprints[0].point, scene["A1"].marks, scene.question.units) == (
        (10, 10),
        set(),
        ("A1",),
    )


def test_waypoints_lead_round_a_corner_and_count_in_full():
    scene = alone(squad(1), [piece("rocks", 9, 11, 11, 12)])
    assert "blocked by impassable terrain" in scene.refusal(scene.step("A1", (0, 3)))
    assert "That is 6.2″" in scene.refusal(scene.step("A1", (1.6, 0), (1.6, 3), (0, 3)))
    assert scene.do(scene.step("A1", (1.5, 0), (1.5, 3), (0, 3))).ys("A1") == [13]


def test_friends_block_and_enemies_keep_an_inch():
    scene = battle([(squad(1), (10, 10)), (squad(1), (12, 10))], [(squad(1), (8.2, 13))])
    assert "blocked by" in scene.refusal(scene.step("A1", (4, 0)))
    assert "pass within 1″" in scene.refusal(scene.step("A1", (0, 6)))
    assert "be within 1″" in scene.refusal(scene.step("A1", (0, 3)))
    assert "defender's" in scene.refusal(scene.step("D1", (0, 1)))


def test_fliers_cross_what_they_cannot_stop_on():
    scene = alone(squad(type=UnitType.JUMP), [piece("rocks", 0, 13, 30, 16)])
    assert "impassable" in scene.refusal(scene.step("A1", (0, 5)))
    assert scene.do(scene.step("A1", (0, 10))).ys("A1")[0] == 20


def test_one_model_may_stray_but_the_phase_cannot_end_on_it():
    scene = alone(squad()).do(Move("A1", (Path("A1", 0, (Pose(10, 15),)),)))
    assert "one chain" in scene.refusal(Done())
    assert scene.do(Move("A1", (Path("A1", 0, (Pose(10, 12),)),)), Done()).view.active is DEFENDER


def test_a_broken_unit_must_mend_when_it_moves():
    scene = battle([(squad(2), (Pose(10, 10), Pose(15, 10)))], FAR)
    assert "one chain" in scene.refusal(scene.step("A1", (0, 1)))
    assert scene.do(Move("A1", (Path("A1", 0, (Pose(12, 11),)), Path("A1", 1, (Pose(14, 11),))))).ys(
        "A1"
    ) == [11, 11]


def test_a_squadron_keeps_four_inches():
    scene = battle([(vehicle(count=2), (Pose(10, 10), Pose(17, 10)))], FAR)
    assert scene.do(scene.step("A1", (0, 5))).ys("A1") == [15, 15]


def test_infantry_in_difficult_ground_move_the_higher_die_and_may_redo_within_it():
    scene = alone(squad(), WOODS)
    scene.do(scene.step("A1", (0, 6))).roll(2, 4, purpose="terrain")
    assert scene.ys("A1") == pytest.approx([14] * 5)
    assert "may move 4″" in scene.refusal(scene.step("A1", (5, 0)))
    assert scene.do(scene.step("A1", (0, 3.5))).ys("A1")[0] == 13.5


@pytest.mark.parametrize(
    ("kind", "inches", "tested"),
    [
        ("bike", 10, True),
        ("cavalry", 5, True),
        ("jump", 10, False),
        ("jump", 5, True),
        ("jetbike", 10, False),
    ],
)
def test_difficult_ground_kills_riders_on_a_one(kind, inches, tested):
    scene = alone(squad(type=UnitType(kind)), WOODS)
    scene.do(scene.step("A1", (0, inches)))
    if tested:
        scene.roll(2, 1, 6, 1, 3, purpose="terrain")
    assert [model.number for model in scene["A1"].living] == ([0, 2, 4] if tested else [0, 1, 2, 3, 4])
    assert ("committed" in scene["A1"].marks) == tested


@pytest.mark.parametrize(
    ("inches", "faces", "y", "status"),
    [(6, (2,), 16, ()), (7, (2, 5), 17, ()), (7, (5, 1), 10.75, ("immobilised",))],
)
def test_a_vehicle_bogs_down_at_the_brink_on_a_one(inches, faces, y, status):
    scene = alone(vehicle(), WOODS)
    scene.do(scene.step("A1", (0, inches))).roll(*faces)
    assert (scene.ys("A1"), scene["A1"].status) == ([pytest.approx(y)], status)


def test_a_skimmer_flies_over_difficult_ground():
    scene = alone(vehicle(rules=(Rule.SKIMMER,)), WOODS)
    assert scene.do(scene.step("A1", (0, 12))).ys("A1") == [22]


SKIMMER = vehicle(rules=(Rule.SKIMMER,))


@pytest.mark.parametrize(
    ("entry", "tested"),
    [(SKIMMER, True), (squad(type=UnitType.JETBIKE), True), (squad(type=UnitType.JUMP), False)],
)
def test_skimmers_and_jetbikes_test_on_leaving_difficult_ground(entry, tested):
    scene = battle([(entry, (10, 14))], FAR, WOODS)
    assert isinstance(scene.do(scene.step("A1", (0, 6))).question, AskRoll) == tested


@pytest.mark.parametrize("start", [10, 14])
@pytest.mark.parametrize(("face", "destroyed"), [(1, True), (2, False)])
def test_a_one_destroys_a_skimmer_going_into_or_out_of_difficult_ground(start, face, destroyed):
    scene = battle([(SKIMMER, (10, start)), (squad(), (40, 5))], FAR, WOODS)
    scene.do(scene.step("A1", (0, 5)))
    assert "destroyed" in scene.question.text
    assert scene.roll(face, purpose="terrain")["A1"].is_lost == destroyed


def test_a_game_saved_without_the_skimmer_figures_keeps_its_own(monkeypatch):
    stored = msgspec.to_builtins(scenes.RULES)
    del stored["movement"]["skimmers_test_leaving"], stored["movement"]["skimmer_mishap"]
    monkeypatch.setattr(scenes, "RULES", msgspec.convert(stored, Rulebook))
    leaving = battle([(SKIMMER, (10, 14))], FAR, WOODS)
    assert leaving.do(leaving.step("A1", (0, 6))).ys("A1") == [20]
    landing = alone(SKIMMER, WOODS)
    assert landing.do(landing.step("A1", (0, 5))).roll(1)["A1"].status == ("immobilised",)


def test_jump_troops_that_charge_through_difficult_ground_test_for_it():
    scene = battle([(squad(type=UnitType.JUMP), (10, 12))], [(squad(), (10, 18))], WOODS)
    scene.skip_to("assault").do(Assault("A1", "D1")).roll(1, 2, 2, 2, 2, purpose="terrain")
    assert len(scene["A1"].living) == 4


def test_a_vehicle_turns_for_free():
    scene = alone(vehicle()).do(Move("A1", (Path("A1", 0, (Pose(22, 10, 30),)),)))
    assert (scene["A1"].footprints[0].facing, scene["A1"].speed) == (30, 12)


def test_nonsense_is_refused():
    scene = alone(squad())
    assert "not a place" in scene.refusal(Move("A1", (Path("A1", 0, (Pose(math.nan, 1),)),)))
    assert "no unit Z9" in scene.refusal(Move("Z9", ()))
    assert "can move" in scene.refusal(Move("A1", (Path("A1", 99, (Pose(1, 1),)),)))
    assert "Movement phase" in scene.refusal(Shoot("A1", "D1"))


def mounted(enemies=FAR, **fields):
    return battle([(squad(3, transport=carrier(**fields)), "aboard", (10, 10))], enemies)


def test_troops_that_get_out_before_the_transport_moves_may_move_too():
    scene = mounted()
    assert "within 2″" in scene.refusal(Disembark("A1", rank(9, 15, 3)))
    scene.do(Disembark("A1", rank(9, 14, 3)))
    assert scene.do(scene.step("A1", (0, 6))).ys("A1")[0] == 20
    assert "got out" in scene.refusal(Board("A1", "A2"))


def test_troops_that_get_out_after_it_moves_stay_there_but_may_assault():
    scene = mounted([(squad(), (9, 31))])
    scene.do(scene.step("A2", (0, 12)), Disembark("A1", rank(9, 26, 3)))
    assert scene.skip_to("assault").do(Assault("A1", "D1"))["A1"].foes == ("D1",)
    assert {"committed"} <= scene["A1"].marks & scene["A2"].marks


def test_nobody_gets_out_after_more_than_twelve_inches():
    scene = mounted(rules=(Rule.FAST,))
    assert "more than 12″" in scene.do(scene.step("A2", (0, 13))).refusal(Disembark("A1", rank(9, 27, 3)))


@pytest.mark.parametrize(
    ("models", "y", "why"), [(3, 20.7, None), (3, 21, "within 2″"), (11, 14, "room for 10")]
)
def test_boarding_includes_the_walk(models, y, why):
    scene = battle([(squad(models, transport=carrier()), (8.5, y), (10, 10))], FAR)
    if why:
        assert why in scene.refusal(Board("A1", "A2"))
    else:
        assert "got in this turn" in scene.do(Board("A1", "A2")).refusal(Disembark("A1", rank(9, 14, 3)))


def test_a_character_joins_moves_with_and_leaves_a_squad():
    scene = battle([(squad(), (10, 10)), (HERO, (4, 10))], FAR)
    scene.do(scene.step("A2", (3.1, 0))).skip_to("movement", ATTACKER, 2)
    assert (scene["A2"].joined, scene.question.units) == ("A1", ("A1",))
    assert scene.do(scene.step("A1", (0, 5))).ys("A2") == [15]
    assert scene.do(scene.step("A2", (0, -1)))["A2"].joined is None


def shocking():
    scene = alone(vehicle(rules=(Rule.TANK,)), enemies=[(squad(), (7, 16)), *FAR])
    assert "within 1″" in scene.refusal(scene.step("A1", (0, 12)))
    return scene.do(scene.step("A1", (0, 12), tank_shock=True))


def test_a_shocked_unit_that_fails_its_test_falls_back():
    scene = shocking().roll(6, 6, purpose="morale").roll(6, 6, purpose="fall_back")
    assert (scene.ys("A1"), scene.ys("D1")[0], scene["D1"].status) == ([22], 28, ("falling_back",))


def test_a_shocked_unit_that_passes_may_stand_aside():
    scene = shocking().roll(1, 1)
    assert scene.question.topic is Topic.DEATH_OR_GLORY
    assert (scene.choose("stand aside").ys("A1"), len(scene["D1"].living)) == ([22], 5)
    assert gap_between(scene["A1"].footprints, scene["D1"].footprints) >= 1 - 1e-3


def test_only_tanks_shock():
    scene = alone(vehicle(), enemies=[(squad(), (7, 16))])
    assert "single tank" in scene.refusal(scene.step("A1", (0, 12), tank_shock=True))


def test_fleet_troops_run_instead_of_shooting():
    scene = alone(squad(rules=(Rule.FLEET,))).do(Done(), Run("A1")).roll(4)
    assert "may move 4″" in scene.refusal(scene.step("A1", (0, 4.1)))
    assert (scene.do(scene.step("A1", (0, 4)), Done()).ys("A1")[0], scene.view.active) == (14, DEFENDER)


def test_smoke_is_used_once():
    scene = alone(vehicle(rules=(Rule.SMOKE,)), enemies=[(squad(), (10, 40))]).do(Done(), PopSmoke("A1"))
    assert "in smoke" in scene["A1"].marks
    assert "used its smoke" in scene.skip_to("shooting", ATTACKER, 2).refusal(PopSmoke("A1"))
    assert "in smoke" not in scene["A1"].marks


@pytest.mark.parametrize(("kind", "reach"), [("infantry", 6), ("jump", 6), ("cavalry", 12)])
def test_an_assault_reaches_so_far_and_ends_in_contact(kind, reach):
    enemies = [(squad(), (10, 10 + BASE + reach + 0.04)), (squad(), (10, 10 - BASE - reach - 0.06))]
    scene = battle(
        [(squad(type=UnitType(kind)), (10, 20))], [(e, (x, y + 10)) for e, (x, y) in enemies]
    ).skip_to("assault")
    assert f"reaches {reach}″" in scene.refusal(Assault("A1", "D2"))
    scene.do(Assault("A1", "D1"))
    assert [
        gap_between([place], scene["D1"].footprints) for place in scene["A1"].footprints
    ] == pytest.approx([0] * 5, abs=1e-6)


@pytest.mark.parametrize(("faces", "foes"), [((1, 5), ("D1",)), ((4, 4), ())])
def test_an_assault_through_difficult_ground_may_fall_short(faces, foes):
    scene = (
        alone(squad(), WOODS, [(squad(), (10, 15 + BASE))])
        .skip_to("assault")
        .do(Assault("A1", "D1"))
        .roll(*faces)
    )
    assert (scene["A1"].foes, scene.ys("A1")[0]) == (foes, pytest.approx(15 if foes else 10))


def test_an_assault_needs_a_clear_way():
    scene = alone(squad(), [piece("rocks", 0, 11, 30, 12)], [(squad(), (10, 14))]).skip_to("assault")
    assert "clear way" in scene.refusal(Assault("A1", "D1"))


@pytest.mark.parametrize(
    ("friends", "terrain"), [([(squad(1), (10, 12))], []), ([], [piece("building", 9.8, 11.5, 20, 13)])]
)
def test_an_assault_goes_round_what_is_in_the_way(friends, terrain):
    scene = battle([(squad(1), (10, 10)), *friends], [(squad(1), (10, 14.5))], terrain).skip_to("assault")
    model = scene.do(Assault("A1", "D1"))["A1"].models[0]
    assert gap_between(scene["A1"].footprints, scene["D1"].footprints) == pytest.approx(0, abs=1e-6)
    assert len(model.trail) == 2
    assert 3.5 < path_length((*model.trail, model.pose)) <= 6


def one_model(number, x, y):
    return Move("A1", (Path("A1", number, (Pose(x, y),)),))


def test_the_terrain_roll_holds_back_models_that_were_moved_before_it():
    scene = alone(squad(2), [piece("woods", 11, 13, 30, 16)])
    assert scene.do(one_model(0, 10, 16), one_model(1, 11.5, 16)).roll(4, 1).ys("A1") == pytest.approx(
        [14, 14]
    )


def test_one_rider_risks_difficult_ground_only_once_the_rest_have_moved():
    scene = alone(squad(2, type=UnitType.BIKE), [piece("woods", 11, 13, 30, 16)])
    assert "move the rest" in scene.refusal(one_model(1, 11.5, 20))
    assert "one chain" in scene.do(one_model(0, 10, 12)).refusal(one_model(1, 11.5, 20))
    assert scene.do(one_model(0, 10, 20), one_model(1, 11.5, 20)).roll(2).ys("A1") == [20, 20]


def test_a_tank_shock_makes_earlier_moves_final():
    scene = battle([(vehicle(rules=(Rule.TANK,)), (10, 10)), (squad(), (30, 10))], [(squad(), (7, 16)), *FAR])
    scene.do(scene.step("A2", (0, 6)), scene.step("A1", (0, 12), tank_shock=True)).roll(6, 6).roll(6, 6)
    assert "committed" in scene["A2"].marks


def test_passengers_wrecked_on_the_move_go_no_further():
    attackers = [(squad(3, transport=carrier(rules=(Rule.SKIMMER,))), "aboard", (10, 4)), (squad(), (40, 5))]
    scene = battle(attackers, FAR, WOODS)
    scene.do(scene.step("A2", (0, 11))).roll(1, 1).roll(1, 1, 1)
    assert "is final" in scene.refusal(scene.step("A1", (0, 1)))


def test_a_pinned_character_joins_nobody():
    scene = battle([(squad(), (10, 10)), (HERO, (8, 10))], FAR).do(
        SetStatus("A2", Status.PINNED, True), Done()
    )
    assert scene["A2"].joined is None


def test_being_shaken_does_not_prolong_a_stun():
    scene = battle([(vehicle(), (10, 10)), (squad(), (30, 10))], FAR, first=DEFENDER)
    scene.do(SetStatus("A1", Status.STUNNED, True), Done())
    scene.by_referee(lambda game: set_damage(game, "A1", 0, Status.SHAKEN)).do(Done())
    assert (scene.view.turn, scene["A1"].status) == (2, ("shaken",))


def test_a_move_is_judged_afresh_after_a_legal_one_of_the_same_unit():
    scene = alone(squad())
    legal = scene.step("A1", (0, 3))
    *rest, last = legal.paths
    on_its_neighbour = Move("A1", (*rest, msgspec.structs.replace(last, poses=rest[-1].poses)))
    for _ in range(2):
        assert not move_faults(scene.view, legal)
        assert move_faults(scene.view, on_its_neighbour) == ["Its models would overlap each other"]
        assert "may move 6″" in move_faults(scene.view, scene.step("A1", (0, 7)))[0]
    blocked = alone(squad(), enemies=[(squad(), (10, 13))])
    assert move_faults(blocked.view, legal)


def test_the_log_says_that_a_second_move_is_not_added_to_the_first():
    scene = battle([(squad(), (30, 10))], [(squad(), (30, 40))])
    scene.do(scene.step("A1", (0, 5)))
    scene.do(scene.step("A1", (4, 0)))
    assert [(line.moved, "in all" in line.detail) for line in scene.lines("move")] == [(5, False), (4, True)]
