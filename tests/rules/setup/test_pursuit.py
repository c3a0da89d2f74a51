import pytest

from game.armies.army import UnitType
from game.rules.missions.scoring import score
from game.rules.model.actions import Board, Done, LeaveOut, Pick, Place, Roll, TakeBack
from game.rules.model.questions import Topic
from game.table.shapes import Pose, gap_between
from tests.rules.scenes import ATTACKER, BASE, DEFENDER, RADIUS, Scene, carrier, piece, rank, squad, vehicle
from tests.rules.setup.pursuits import lining_up, pairing, pursuing


def files(x, ranks, across, gap=0.5):
    return tuple(Pose(x + 1.5 * f, RADIUS + r * (BASE + gap)) for r in range(ranks) for f in range(across))


@pytest.mark.parametrize(
    ("quota", "points", "units"),
    [
        ("whole", 400, 2),
        ("whole", 750, 2),
        ("whole", 1250, 4),
        ("whole", 1500, 6),
        ("pro-rata", 200, 1),
        ("pro-rata", 750, 3),
        ("pro-rata", 1250, 5),
    ],
)
def test_the_quota(quota, points, units):
    scene = Scene.new("pursuit", [squad()] * 8, [squad()] * 8, points, quota=quota)
    assert (scene.question.side, scene.question.count) == (DEFENDER, units)
    assert f"exactly {units}" in scene.refusal(Pick(scene.question.candidates[: units + 1]))


def test_sections_take_transports_with_their_squads_and_section_b_is_held_in_reserve():
    army = [squad(transport=carrier()), squad(), squad(transport=carrier())]
    scene = Scene.new("pursuit", army, army, 500)
    assert "goes with its squad" in scene.refusal(Pick(("D3", "D2")))
    scene.do(Pick(("D1", "D3")), Pick(("A1", "A3")))
    assert [unit.group for unit in scene.view.units.values()] == list("AAABB11122")
    assert [scene[id].place for id in ("A3", "A4", "A5", "D4")] == [
        "undeployed",
        "reserve",
        "reserve",
        "undeployed",
    ]


def test_an_army_within_the_quota_goes_whole_and_an_illegal_one_is_logged():
    scene = Scene.new("pursuit", [squad()] * 2, [squad()], 500)
    assert [unit.group for unit in scene.view.units.values()] == ["A", "A", "1"]
    assert scene.lines("illegal_army")[0].detail == "Attacker (Them): 0 HQ; the chart needs 1"


def test_the_higher_roller_takes_a_long_edge_and_ties_are_rolled_again():
    scene = Scene.new("pursuit", [squad()], [squad()]).roll(4, 4).roll(2, 5)
    assert (scene.question.side, [c.key for c in scene.question.choices]) == (DEFENDER, ["south", "north"])
    assert scene.choose("south").view.edges == {DEFENDER: "south", ATTACKER: "north"}


def test_reinforcements_stand_wholly_within_twelve_inches():
    scene = (
        Scene.new("pursuit", [squad()], [squad()] * 3, 500).do(Pick(("D1", "D2"))).roll(6, 1).choose("south")
    )
    assert "wholly inside" in scene.refusal(Place("D3", rank(10, 36 + RADIUS - 0.01)))
    assert "not being deployed" in scene.refusal(Place("D1", rank(10, 40)))
    assert "Still to deploy" in scene.refusal(Done())
    assert scene.place("D3", 10, 36 + RADIUS).do(Done()).question.line.edge == "south"


def test_a_line_up_touches_the_edge_in_coherent_lanes_of_its_own():
    scene = lining_up(defenders=[squad(), squad()])
    assert "must touch the south edge" in scene.refusal(Place("D1", rank(10, RADIUS + 0.01)))
    assert "one chain" in scene.refusal(Place("D1", rank(10, RADIUS, pitch=BASE + 2.01)))
    scene.do(Place("D1", rank(10, RADIUS, pitch=BASE + 2)))
    assert "lane of its own" in scene.refusal(Place("D2", rank(11.5, RADIUS, pitch=BASE + 2)))
    assert "Not now" in scene.refusal(Roll((1, 1, 1, 1)))


def test_a_refusal_lists_every_reason():
    scene = lining_up(terrain=[piece("rocks", 9, 4, 12, 6)])
    assert len(scene.refusal(Place("D1", rank(10, 5, pitch=4))).split(" | ")) == 3


def test_at_most_three_ranks_half_an_inch_apart():
    scene = lining_up(defenders=[squad(12)])
    assert "at most 3 ranks" in scene.refusal(Place("D1", files(10, 4, 3)))
    assert "0.5″ apart" in scene.refusal(Place("D1", files(10, 2, 6, gap=0.6)))
    assert scene.do(Place("D1", files(10, 3, 4)))["D1"].on_table


def test_deeper_ranks_are_allowed_when_the_edge_has_no_room():
    scene = lining_up(defenders=[squad(60)] * 4)
    assert scene.do(Place("D1", files(1, 6, 10)))["D1"].on_table


def test_fleeing_squads_start_on_foot_and_their_transports_roll_for_themselves():
    scene = lining_up(defenders=[squad(transport=carrier())]).place("D2", 30, 2.25)
    assert "on foot" in scene.refusal(Board("D1", "D2"))
    scene.place("D1", 10, RADIUS).do(Done()).roll(1, 2, 3, 4, unit="D2").roll(6, 6, 6, 6)
    assert [(line.unit, line.moved) for line in scene.lines("flee")] == [("D2", 10), ("D1", 24)]
    assert (scene["D1"].status, scene["D2"].status) == (("falling_back",), ())
    assert score(scene.view) == {ATTACKER: 0, DEFENDER: 0}


def test_the_flight_keeps_its_shape_and_ignores_difficult_ground():
    scene = pairing(terrain=[piece("woods", 5, 3, 20, 9)])
    assert [model.pose for model in scene["D1"].models] == list(rank(10, RADIUS + 10))


def test_the_flight_stops_touching_impassable_ground():
    scene = pairing(terrain=[piece("rocks", 15.9, 7, 20, 9)])
    (line,) = scene.lines("flee")
    assert (line.moved, line.stopped_by) == (pytest.approx(7 - BASE), "terrain")


@pytest.mark.parametrize(
    ("faces", "moved", "stopped_by"),
    [((4, 4), 8, None), ((5, 4), 10 - BASE, "D1"), ((6, 6), 10 - BASE, "D1")],
)
def test_a_pursuer_goes_its_roll_or_stops_in_contact_and_a_near_miss_is_completed(faces, moved, stopped_by):
    scene = pursuing().roll(*faces)
    (line,) = scene.lines("pursue")
    assert (line.moved, line.stopped_by, line.target) == (pytest.approx(moved), stopped_by, "D1")
    assert scene.ys("A1") == pytest.approx([RADIUS + moved] * 5)
    assert scene["D1"].status == (("engaged",) if stopped_by else ("falling_back",))
    assert scene.ys("D1") == [RADIUS + 10] * 5


def test_the_other_models_close_in_without_passing_the_quarry():
    scene = pairing(attackers=[squad(9)]).do(Place("A1", files(10, 3, 3)), Done()).roll(6, 6)
    gaps = [gap_between([place], scene["D1"].footprints) for place in scene["A1"].footprints]
    assert sum(gap < 1e-4 for gap in gaps) > 3
    assert max(scene.ys("A1")) <= RADIUS + 10 + 1e-4
    assert (
        max(abs(complex(m.pose.x - m.trail[0].x, m.pose.y - m.trail[0].y)) for m in scene["A1"].models)
        <= 12.05
    )


@pytest.mark.parametrize(
    ("kind", "gap", "status"), [(UnitType.VEHICLE, 1, ()), (UnitType.WALKER, 0, ("engaged",))]
)
def test_a_vehicle_stops_an_inch_short_unless_it_is_a_walker(kind, gap, status):
    scene = pursuing(attackers=[vehicle(type=kind)]).roll(6, 6)
    assert gap_between(scene["A1"].footprints, scene["D1"].footprints) == pytest.approx(gap, abs=1e-6)
    assert scene["A1"].status == status


def test_every_fleeing_unit_gets_one_pursuer_before_any_gets_two():
    scene = pairing(attackers=[squad(2)] * 2, defenders=[squad()] * 2, flights=[(3, 3, 3, 3)] * 2)
    scene.place("A1", 10, RADIUS)
    assert "must stand behind" in scene.refusal(Place("A2", rank(14, RADIUS, 2)))
    assert "already has a pursuer" in scene.refusal(Place("A2", rank(14, RADIUS, 2), "D1"))
    assert [scene.place("A2", 28, RADIUS)[id].quarry for id in ("A1", "A2")] == ["D1", "D2"]


def test_with_too_few_pursuers_the_attacker_picks_who_goes_unchased():
    scene = pairing(defenders=[squad()] * 2, flights=[(3, 3, 3, 3)] * 2).place("A1", 30, RADIUS).do(Done())
    assert scene.question.target == "D2"


def test_a_spare_pursuer_starts_anywhere_and_runs_at_the_nearest_bases():
    scene = pairing(attackers=[squad(), squad(1)], flights=[(2, 2, 2, 2)])
    scene.place("A2", 22, RADIUS).place("A1", 10, RADIUS).do(Done()).roll(2, 3, unit="A2")
    assert scene["A2"].footprints[0].point == pytest.approx((19, RADIUS + 4))


def test_a_pursuer_that_cannot_fit_behind_takes_the_nearest_free_place():
    scene = pairing(attackers=[squad(1)], terrain=[piece("rocks", 5, 1.5, 20, 3)])
    assert "within 1″" in scene.refusal(Place("A1", rank(17.2, RADIUS, 1)))
    assert "nearest free place" in scene.refusal(Place("A1", rank(40, RADIUS, 1)))
    assert scene.place("A1", 18, RADIUS)["A1"].quarry == "D1"


def test_a_pursuer_is_engaged_with_an_enemy_that_is_not_its_quarry():
    scene = lining_up(attackers=[squad(10)], defenders=[squad(1), squad(1)])
    scene.place("D1", 10, RADIUS).place("D2", 13, RADIUS).do(Done()).roll(6, 6, 6, 6).roll(2, 2, 1, 1)
    scene.place("A1", 10, RADIUS, quarry="D1").do(Done()).roll(4, 4)
    assert (scene["A1"].foes, scene.lines("pursue")[0].target) == (("D2",), "D1")


def test_a_loaded_transport_is_a_pursuer_and_an_empty_one_is_spare():
    scene = pairing(attackers=[squad(transport=carrier())]).place("A2", 50, 2.25)
    assert scene["A2"].quarry is None
    assert "must be pursued" in scene.do(Board("A1", "A2")).refusal(Done())
    assert scene.place("A2", 12, 2.25)["A2"].quarry == "D1"
    assert scene.do(TakeBack("A1"))["A2"].quarry is None
    assert scene.do(Board("A1", "A2"), Done()).question.units == ("A2",)


def test_only_a_unit_with_no_room_can_be_left_out():
    scene = lining_up(defenders=[squad(), squad()], terrain=[piece("rocks", 8, 0, 72, 3)])
    assert "There is room" in scene.refusal(LeaveOut("D2"))
    assert scene.place("D1", 1, RADIUS).do(LeaveOut("D2"), Done()).question.units == ("D1",)


@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_the_first_turn_can_be_fixed(side):
    view = pursuing(first_turn=side).roll(1, 1).view
    assert (view.first, view.turn, view.question.topic) == (side, 0, Topic.BEGIN)


def test_the_winner_of_the_roll_off_chooses_who_starts():
    scene = pursuing().roll(1, 1).roll(1, 2)
    assert (scene.question.side, scene.view.set_up) == (DEFENDER, False)
    assert scene.choose("attacker").view.first is ATTACKER


def test_units_of_one_name_are_numbered_within_their_army():
    scene = Scene.new("pursuit", [squad(), squad(name="Guard"), squad()], [squad()])
    assert [unit.name for unit in scene.view.units.values()] == ["Squad 1", "Guard", "Squad 2", "Squad"]
