"""The steps that regions and groups bring, played with dictated dice."""

import pytest

from game.armies.army import Slot
from game.rules.model.actions import Done, HoldInReserve, LeaveOut, Pick, Place, PlaceAt
from game.rules.model.questions import AskDeploy, AskPlace, Topic
from game.rules.terms.groups import members
from game.table.shapes import Pose
from tests.files.scenarios.test_terms import BOTH, script
from tests.files.typed import saved
from tests.rules.scenes import ATTACKER, DEFENDER, Scene, carrier, rank, squad


@pytest.fixture
def begin(tmp_path):
    def scene(*steps, army=None, **keys):
        army = army or [squad()]
        return Scene.new(str(saved(tmp_path, script(*steps, **keys)).with_suffix("")), army, army)

    return scene


def offered(scene):
    return [choice.key for choice in scene.question.choices]


def test_a_pick_keeps_to_its_count_and_its_share_of_the_points(begin):
    army = [squad(points=100, transport=carrier()), squad(points=100), squad(points=60), squad(points=90)]
    pick = "{step: pick, side: each, count: 1-2, points: 1/2, chosen: van, rest: rear}"
    scene = begin(pick, BOTH, army=army, battle="arrivals: [{group: rear}]")
    assert "from 1 to 2 units, not 0" in scene.refusal(Pick(()))
    assert "cost 210 points; the budget is 200" in scene.refusal(Pick(("A1", "A4")))
    scene.do(Pick(("A1",)), Pick(("D3", "D5")))
    assert scene.question.units == ("A1", "A2")
    assert [unit.id for unit in members(scene.view, "van")] == ["A1", "A2", "D3", "D5"]


def test_a_side_may_pick_from_the_enemy_and_is_not_asked_if_there_is_no_choice(begin):
    army = [squad(slot=Slot.HQ), squad(), squad()]
    scene = begin(
        "{step: pick, side: defender, from: leaders, count: 1, chosen: general}",
        "{step: pick, side: attacker, from: enemy, count: 1, chosen: prey}",
        BOTH,
        top="groups: {leaders: {slot: hq}}",
        army=army,
    )
    assert (scene.question.side, scene.question.candidates) == (ATTACKER, ("D1", "D2", "D3"))
    scene.do(Pick(("D3",)))
    assert [[unit.id for unit in members(scene.view, g)] for g in ("general", "prey")] == [["D1"], ["D3"]]


@pytest.mark.parametrize(
    ("other", "theirs", "edges"),
    [
        ("diagonal", "south-west", ("north", "south")),
        ("same short edge", "south-east", ("north", "south")),
        ("same long edge", "north-west", ("east", "west")),
    ],
)
def test_the_winners_quarter_settles_the_losers_and_both_edges(begin, other, theirs, edges):
    scene = begin("roll off", f"{{step: choose quarter, side: winner, other: {other}}}", BOTH).roll(2, 5)
    assert scene.question.side is DEFENDER
    view = scene.choose("north-east").view
    assert view.mission.quarters == {DEFENDER: "north-east", ATTACKER: theirs}
    assert (view.edges[DEFENDER], view.edges[ATTACKER]) == edges


def test_a_named_edge_is_nobodys_and_later_steps_measure_from_it(begin):
    scene = begin(
        "{step: choose edge, side: defender, edges: short, as: coast}",
        "{step: choose edge, side: attacker, edges: opposite coast, other: none}",
        "{step: choose edge, side: defender, edges: beside enemy, other: none}",
        "{step: deploy, side: attacker, alternate: yes, region: within 10 of coast}",
    )
    assert offered(scene) == ["west", "east"]
    assert scene.choose("east").view.edges == {ATTACKER: "west"}
    assert offered(scene) == ["south", "north"]
    assert "within 10″ of the coast" in scene.choose("north").refusal(Place("A1", rank(62, 20)))
    assert scene.place("A1", 63, 20)["A1"].on_table


def test_edges_may_be_chosen_away_from_a_unit(begin):
    scene = begin(
        "{step: deploy, side: defender, region: anywhere}",
        "{step: choose edge, side: attacker, edges: away from enemy models}",
        "{step: deploy, side: attacker, region: within 6 of own edge}",
    )
    assert offered(scene.place("D1", 60, 5).do(Done())) == ["north", "west"]


@pytest.mark.parametrize(
    ("dice", "rolls", "number"),
    [("2D6+6", [(3, 4)], 13), ("D3", [(5,)], 3), ("D4", [(6,), (5,), (2,)], 2), ("2D4", [(4, 5), (1,)], 5)],
)
def test_a_rolled_number_is_the_depth_of_a_zone(begin, dice, rolls, number):
    scene = begin(f"{{step: roll, as: depth, dice: {dice}}}", BOTH.replace("12", "depth"))
    for faces in rolls:
        scene.roll(*faces, purpose="number")
    assert scene.question.zone.depth == number


def test_each_side_may_roll_its_own_number(begin):
    scene = begin("{step: roll, as: depth, dice: 2D6, side: each}", BOTH.replace("12", "depth"))
    assert scene.roll(1, 2).roll(6, 5).question.zone.depth == 3
    assert scene.place("A1", 10, 1).question.zone.depth == 11


def test_a_marker_goes_in_its_region_with_its_terrain_and_is_measured_from_its_rim(begin):
    scene = begin(
        "{step: place marker, side: defender, marker: mill, region: within 12 of own edge}",
        "{step: deploy, side: defender, alternate: yes, region: within 6 of mill}",
        top="markers: {mill: {size: 4, terrain: woods}}",
    )
    assert "within 12″ of its own edge" in scene.refusal(PlaceAt(Pose(20, 35.9)))
    assert "must be placed first" in scene.refusal(Done())
    view = scene.do(PlaceAt(Pose(20, 36))).view
    assert [(m.name, m.x, m.y) for m in view.mission.markers] == [("mill", 20, 36)]
    assert [piece.kind for piece in view.table.terrain] == ["woods"]
    assert (scene.question.zone.west, scene.question.zone.south) == pytest.approx((12, 28))


def test_obstacles_are_rolled_for_and_lie_wholly_in_their_region(begin):
    scene = begin(
        "{step: place obstacles, side: attacker, kind: wire, count: D3+1, region: within 12 of west edge}",
        BOTH,
    )
    assert scene.roll(3).question.left == 3
    assert "All of it must be" in scene.refusal(PlaceAt(Pose(10, 20, 0)))
    for y in (10, 20, 30):
        assert isinstance(scene.question, AskPlace)
        scene.do(PlaceAt(Pose(10, y, 90)))
    assert (
        isinstance(scene.question, AskDeploy) and [p.kind for p in scene.view.table.terrain] == ["wire"] * 3
    )


def test_obstacles_may_be_given_up(begin):
    scene = begin("{step: place obstacles, side: each, kind: trench, count: 2}", BOTH).do(Done())
    assert (scene.question.side, scene.question.left, scene.view.table.terrain) == (DEFENDER, 2, ())


def test_the_gap_from_enemies_is_measured_at_each_placement(begin):
    scene = begin("{step: deploy, side: attacker, alternate: yes, region: beyond 18 of enemy models}")
    scene.place("A1", 30, 10)
    # A base is just under an inch across.
    assert "18″ or more from any enemy model" in scene.refusal(Place("D1", rank(30, 28.9)))
    assert scene.place("D1", 30, 29)["D1"].on_table


def test_a_unit_with_no_room_goes_into_reserve(begin):
    scene = begin(BOTH.replace("within 12 of own edge", "[within 9 of centre, beyond 18 of enemy models]"))
    assert "There is room" in scene.refusal(LeaveOut("A1"))
    assert scene.place("A1", 33, 24).do(LeaveOut("D1"))["D1"].place == "reserve"


def test_slots_go_down_in_order_and_a_unit_may_be_held_back(begin):
    step = BOTH.replace("}", ", order: [troops, hq], may reserve: yes}")
    scene = begin(step, army=[squad(slot=Slot.HQ), squad()])
    assert "not being deployed now" in scene.refusal(Place("A1", rank(10, 5)))
    assert scene.place("A2", 10, 5).question.units == ("D2",)
    assert scene.do(HoldInReserve("D2")).question.units == ("D1",)
    assert scene["D2"].place == "reserve"


def test_no_unit_is_held_back_unless_the_step_allows_it(begin):
    assert "does not let" in begin(BOTH).refusal(HoldInReserve("A1"))


def test_a_free_move_goes_as_far_as_its_roll(begin):
    scene = begin(BOTH, "{step: free move, side: attacker, distance: 2D6}")
    scene.place("A1", 10, 5).place("D1", 10, 45).roll(4, 5)
    assert "9″" in scene.refusal(scene.step("A1", (0, 9.2)))
    scene.do(scene.step("A1", (0, 9)), Done())
    assert scene.ys("A1") == [14] * 5 and scene.question.title == "Roll for the first turn"


def test_a_free_move_leaves_the_first_turns_move_whole(begin):
    scene = begin(BOTH, "{step: free move, side: attacker}").place("A1", 10, 5).place("D1", 10, 45)
    scene.do(scene.step("A1", (0, 6)), Done()).roll(6, 1).choose("attacker").choose("begin")
    assert scene.do(scene.step("A1", (0, 6))).ys("A1") == [17] * 5


def test_a_notice_waits_to_be_read_and_is_logged(begin):
    scene = begin("{step: tell, title: Dusk, text: The light is failing.}", BOTH)
    assert (scene.question.topic, scene.question.text) == (Topic.NOTICE, "The light is failing.")
    assert [line.detail for line in scene.choose("go on").lines("notice")] == ["The light is failing."]


@pytest.mark.parametrize(("face", "first"), [(1, ATTACKER), (4, ATTACKER), (5, DEFENDER)])
def test_one_die_may_settle_the_first_turn(tmp_path, face, first):
    path = saved(tmp_path, script().replace("- first turn", "- {step: first turn, attacker on: 1-4}"))
    scene = Scene.new(str(path.with_suffix("")), [squad()], [squad()]).place("A1", 10, 5).place("D1", 10, 45)
    assert scene.roll(face, purpose="first_turn").view.first is first
