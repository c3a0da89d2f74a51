import pytest

from game.rules.missions.scoring import score
from game.rules.model.actions import AdjustScore, RollLoose, SetStatus, SetWounds, Shift
from game.rules.model.units import Status
from game.table.shapes import Pose
from tests.rules.players import check_position
from tests.rules.scenes import ATTACKER, DEFENDER, battle, carrier, piece, squad, vehicle


@pytest.fixture
def scene():
    attackers = [(squad(), (10, 10)), (squad(transport=carrier()), "aboard", (30, 10))]
    return battle(attackers, [(squad(), (10, 40))], [piece("woods", 0, 13, 20, 16)])


def test_a_model_goes_anywhere_free(scene):
    assert "overlap" in scene.refusal(Shift("A1", {0: Pose(10, 39.5)}))
    assert scene.do(Shift("A1", {0: Pose(10, 39)})).ys("A1")[0] == 39


def test_a_casualty_comes_back_beside_its_unit_if_its_place_is_taken(scene):
    scene.do(SetWounds("A1", {0: 0}), Shift("D1", {0: Pose(10, 10)}), SetWounds("A1", {0: 1}))
    assert len(scene["A1"].figures) == 5
    check_position(scene.view)


def test_a_transport_removed_by_hand_lets_its_passengers_out_and_can_be_restored(scene):
    assert (scene.do(SetWounds("A3", {0: 0}))["A2"].place, scene["A3"].place) == ("table", "destroyed")
    assert scene.do(SetWounds("A3", {0: 1}))["A3"].footprints[0].point == (30, 10)


def test_each_override_is_logged_and_the_question_stands(scene):
    asked = scene.question
    scene.do(RollLoose((1, 6)), AdjustScore(DEFENDER, 25), SetStatus("A3", Status.SHAKEN, True))
    assert (len(scene.lines("override")), scene.question) == (3, asked)
    assert score(scene.view) == {ATTACKER: 0, DEFENDER: 25}


def test_a_move_that_an_override_spoils_is_dropped(scene):
    scene.do(scene.step("A1", (0, 6)), Shift("D1", {0: Pose(10, 16)}))
    assert (scene.question.phase, scene.ys("A1")[0]) == ("movement", 10)


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (SetWounds("A1", {0: 2}), "0 to 1 Wound"),
        (SetWounds("A1", {7: 0}), "no such model"),
        (RollLoose((7,)), "1 to 6"),
        (SetStatus("A1", Status.STUNNED, True), "Only a vehicle"),
        (SetStatus("A1", Status.ENGAGED, True), "No enemy"),
    ],
)
def test_impossible_overrides_are_refused(scene, action, why):
    assert why in scene.refusal(action)


@pytest.mark.parametrize(
    ("entry", "status"), [(vehicle(), Status.SHAKEN), (vehicle(), Status.STUNNED), (squad(), Status.PINNED)]
)
@pytest.mark.parametrize(
    ("side", "phase", "turn_lost"),
    [
        (ATTACKER, "movement", 1),
        (ATTACKER, "shooting", 1),
        (ATTACKER, "assault", 2),
        (DEFENDER, "movement", 2),
    ],
)
def test_a_status_set_by_hand_costs_one_turns_shooting(entry, status, side, phase, turn_lost):
    scene = battle([(entry, (40, 10)), (squad(), (10, 16))], [(squad(), (10, 20))])
    scene.skip_to(phase, side).do(SetStatus("A1", status, True))
    still_to_come = range(1 if side is ATTACKER and phase != "assault" else 2, 4)
    lost = [
        turn for turn in still_to_come if status in scene.skip_to("shooting", ATTACKER, turn)["A1"].status
    ]
    assert lost == [turn_lost]
