"""Which attacks pause, standing orders, what the log tells, and the attacker's own lots."""

import pytest
from msgspec.structs import replace

from game.rules.gate import begin
from game.rules.model.actions import (
    ArrangeLots,
    Assault,
    Done,
    GiveStandingOrder,
    PickSecretly,
    Secret,
    Shoot,
    StandingOrder,
)
from game.rules.model.questions import AskChoice, AskResult, Topic
from game.rules.model.units import Mark, Whereabouts
from tests.rules.missions.test_rebellion import begun, picking, shift
from tests.rules.scenes import ATTACKER, DEFENDER, Scene

ASK, STOP, ALLOW = map(GiveStandingOrder, (StandingOrder.ASK, StandingOrder.STOP, StandingOrder.ALLOW))


def shooting(*traitors):
    """A2 (100 points) is in reach of a charge, and A4 (150 with its squad) and A6 (100) of a shot."""
    return begun(*traitors).do(shift("A2", 10, 33), Done())


def shot(unit):
    return Shoot(unit, "D1", by_hand=True)


def pauses(scene):
    return isinstance(scene.question, AskChoice) and scene.question.topic is Topic.REVEAL


def told(scene):
    return [(line.kind, line.text) for line in scene.state.log.since(scene.state.at - 1)]


def test_the_log_names_the_attack_that_was_stopped():
    scene = shooting("A2", "A6")
    assert told(scene.do(shot("A6")).choose("reveal")) == [
        ("reveal", "Tank is revealed as one of the traitors"),
        ("attack_stopped", "The shooting at Squad by Tank is stopped"),
    ]
    assert told(scene.skip_to("assault").do(Assault("A2", "D1")).choose("reveal")) == [
        ("reveal", "Cheap are revealed as traitors"),
        ("attack_stopped", "The assault on Squad by Cheap is stopped"),
    ]
    assert told(scene.skip().choose("declare"))[0] == ("secret_ended", "There are no more traitors")


def test_a_loyal_unit_is_said_to_be_so_and_that_is_no_reveal():
    scene = shooting("A6").do(shot("A2")).choose("reveal")
    assert told(scene)[:2] == [
        ("loyal", "Cheap are loyal"),
        ("attack_allowed", "The attack by Cheap goes ahead"),
    ]
    assert not scene.lines("reveal")


@pytest.mark.parametrize(("traitors", "answer"), [((), "allow"), (("A2",), "allow"), ((), "reveal")])
def test_one_unit_pauses_once(traitors, answer):
    scene = shooting(*traitors).do(replace(shot("A2"), ready_to_assault=True)).choose(answer).enter()
    assert not pauses(scene.skip_to("assault").do(Assault("A2", "D1")))
    assert scene["A2"].engaged


def test_a_loyal_transport_vouches_for_its_squad():
    scene = shooting().do(shot("A4")).choose("reveal")
    assert [id for id, unit in scene.view.units.items() if Mark.LOYAL in unit.marks] == ["A3", "A4"]


def test_no_pause_for_a_unit_that_costs_more_than_the_revealed_traitors_leave():
    scene = shooting("A2", "A6").do(shot("A2")).choose("reveal")
    assert pauses(Scene(scene.state).do(shot("A4"))), "150 points are left, which is just enough"
    assert not pauses(scene.do(shot("A6")).choose("reveal").do(shot("A4")))


def test_a_revealed_transport_is_counted_once():
    assert pauses(shooting("A3").do(shot("A4")).choose("reveal").do(shot("A6")))


def test_an_order_to_stop_answers_the_waiting_attack_and_those_after_it():
    scene = shooting("A2", "A6").do(shot("A2"), STOP)
    assert scene.view.traitors == {"A2"}
    assert isinstance(scene.do(shot("A4")).question, AskResult)
    assert scene.enter().do(shot("A6")).view.traitors == {"A2", "A6"}


def test_an_order_to_stop_catches_a_traitor_that_was_let_through():
    scene = shooting("A2").do(replace(shot("A2"), ready_to_assault=True)).choose("allow").enter()
    assert scene.do(STOP).skip_to("assault").do(Assault("A2", "D1"))["A2"].side is DEFENDER


def test_an_order_to_let_all_go_can_be_taken_back():
    scene = shooting("A2", "A6").do(ALLOW, shot("A2"))
    assert isinstance(scene.question, AskResult)
    assert pauses(scene.enter().do(ASK, shot("A6")))


def test_a_standing_order_needs_a_secret():
    assert "Nothing is secret" in picking().refusal(STOP)
    assert "Nothing is secret" in begun("A2").skip().choose("declare").refusal(STOP)
    assert "are ask, stop and allow" in begun().refusal(GiveStandingOrder("sometimes"))


@pytest.mark.parametrize(
    ("order", "picks"), [(ALLOW, [(), ("A2",), ("A3", "A6")]), (STOP, [(), ("A6",)])], ids=["allow", "stop"]
)
def test_standing_orders_tell_the_attacker_nothing_until_a_traitor_is_revealed(order, picks):
    def watch(traitors):
        scene, seen = shooting(*traitors), []
        for act in (
            lambda: scene.do(order),
            lambda: scene.do(shot("A2")),
            lambda: scene.enter().do(shot("A4")),
            lambda: scene.enter().do(ASK, shot("A6")),
        ):
            seen.append(act().state.view(ATTACKER))
        return seen

    first, *others = map(watch, picks)
    assert all(other == first for other in others)


def lots(scene):
    return {unit.id for unit in scene.view.in_group("small")}


def test_the_attacker_rearranges_the_lots_and_the_same_question_waits():
    scene = picking()
    asked = scene.question
    assert lots(scene.do(ArrangeLots(ATTACKER, "small", ("A3",)))) == {"A3", "A4"}
    assert scene.lines("lots")[0].detail == "Small lot: Riders"
    assert lots(scene.do(ArrangeLots(ATTACKER, "large", ("A1", "A3", "A4", "A5")))) == {"A2", "A6"}
    assert scene.question == asked


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (ArrangeLots(ATTACKER, "small", ("A5",)), "Small lot costs 251 points; the limit is 250"),
        (ArrangeLots(ATTACKER, "small", ("A4",)), "Carrier (A4) goes with its squad"),
        (ArrangeLots(ATTACKER, "small", ("D1", "Z9")), "has no unit D1 | The attacker has no unit Z9"),
        (ArrangeLots(ATTACKER, "middle", ()), "The lots are large and small"),
        (ArrangeLots(DEFENDER, "small", ()), "has no lots"),
    ],
)
def test_illegal_lots(action, why):
    assert why in picking().refusal(action)


def test_the_large_lot_has_a_limit_too():
    assert "Large lot costs 701 points; the limit is 600" in picking(points=800).refusal(
        ArrangeLots(ATTACKER, "small", ())
    )


def test_the_lots_are_fixed_once_deployment_begins():
    scene = picking().do(PickSecretly(Secret())).choose("north")
    assert "fixed once deployment" in scene.refusal(ArrangeLots(ATTACKER, "small", ("A3",)))


def test_a_lot_that_waits_in_reserve_follows_its_new_members():
    agreed = picking().state.matchup
    battle = replace(agreed.scenario.battle, reserves=("small",))
    scene = Scene(begin(replace(agreed, scenario=replace(agreed.scenario, battle=battle))).state)
    scene.do(ArrangeLots(ATTACKER, "small", ("A2",)))
    assert [id for id, unit in scene.view.units.items() if unit.place is Whereabouts.RESERVE] == ["A2"]
