"""Rebellion, from the secret pick to the declaration. The defender has the north edge."""

import pytest
from msgspec.structs import replace

from game.armies.army import Slot
from game.armies.profiles import Rule
from game.rules.missions.scoring import score
from game.rules.model.actions import (
    Assault,
    Board,
    Done,
    PickSecretly,
    Place,
    Secret,
    SetStatus,
    SetWounds,
    Shift,
    Shoot,
)
from game.rules.model.questions import AskResult, Topic
from game.rules.model.units import Status
from game.table.shapes import gap_between
from tests.rules.scenes import ATTACKER, DEFENDER, RADIUS, Scene, carrier, rank, squad, vehicle

ATTACKERS = [
    squad(1, name="Lord", slot=Slot.HQ, rules=(Rule.CHARACTER,)),
    squad(name="Cheap"),
    squad(name="Riders", transport=carrier()),
    squad(name="Dear", points=251),
    vehicle(rules=(Rule.TANK,)),
]


def picking(**options):
    return Scene.new("rebellion", ATTACKERS, [squad(10)], **options)


def deployed(*traitors, **options):
    scene = (
        picking(**options).do(PickSecretly(Secret(traitors))).choose("north").place("D1", 10, 37).do(Done())
    )
    scene.place("A1", 3, 17).place("A2", 10, 17).place("A4", 30, 15).do(Board("A3", "A4"))
    return scene.place("A5", 19, 17).place("A6", 50, 15).do(Done())


def begun(*traitors, first="attacker"):
    return deployed(*traitors).roll(6, 1).choose(first).choose("begin")


def shift(id, x, y, models=5):
    return Shift(id, dict(enumerate(rank(x, y, models))))


def test_the_lots_are_found_and_the_budget_is_a_quarter_of_the_limit():
    scene = picking()
    assert (scene.question.side, scene.question.budget, scene.question.candidates) == (
        DEFENDER,
        250,
        ("A2", "A3", "A6"),
    )
    assert sum(unit.entry.points for unit in scene.view.in_group("small")) == 250
    assert scene["A3"].group == scene["A4"].group


@pytest.mark.parametrize(
    ("picked", "why"),
    [
        (["A1"], "is HQ"),
        (["A5"], "costs 251"),
        (["A4"], "goes with its squad"),
        (["D1"], "defender's army"),
        (["A2", "A3", "A6"], "They cost 350"),
    ],
)
def test_illegal_picks(picked, why):
    assert why in picking().refusal(PickSecretly(Secret(picked)))


def test_only_the_defender_knows_the_pick_which_includes_transports():
    state = deployed("A3").state
    assert [state.view(side).traitors for side in (DEFENDER, ATTACKER, None)] == [{"A3", "A4"}, set(), set()]


@pytest.mark.parametrize(("edge", "depth"), [("north", 18), ("south", 18), ("west", 42), ("east", 42)])
def test_the_zones_on_any_edge(edge, depth):
    view = picking().do(PickSecretly(Secret())).choose(edge).view
    assert view.zone_of(DEFENDER).across(view.edges[DEFENDER]) == 12
    assert view.zone_of(ATTACKER) == view.table.area.strip(view.edges[DEFENDER].opposite, depth)


def test_the_attacker_keeps_eighteen_inches_from_the_zone_not_the_models():
    scene = picking().do(PickSecretly(Secret())).choose("north").place("D1", 10, 47).do(Done())
    assert "wholly inside" in scene.refusal(Place("A2", rank(10, 18 - RADIUS + 0.01)))


def test_the_winner_first_option():
    assert deployed(first_turn="winner-first").roll(2, 3).view.first is DEFENDER


def test_going_first_the_defender_declares_every_traitor_and_they_act_at_once():
    scene = begun("A2", "A3", first="defender").choose("declare")
    assert [line.unit for line in scene.lines("reveal")] == ["A2", "A3", "A4"]
    assert set(scene.question.units) == {"D1", "A2", "A4"}
    assert scene["A3"].aboard == "A4"
    assert score(scene.view) == {ATTACKER: 0, DEFENDER: 0}


def test_a_reveal_stops_the_attack_shows_one_unit_and_lets_loyal_troops_turn_on_it():
    scene = begun("A2", "A6")
    scene.do(scene.step("A2", (0, 2)), Done(), Shoot("A2", "D1", by_hand=True))
    assert (scene.question.side, scene.question.topic, scene.view.active) == (
        DEFENDER,
        Topic.REVEAL,
        ATTACKER,
    )
    scene.choose("reveal")
    assert (scene.view.traitors, scene["A2"].side, scene.ys("A2")[0]) == ({"A2"}, DEFENDER, 19)
    scene.do(Shoot("A5", "A2", by_hand=True)).enter(A2=1).skip_to("movement", DEFENDER)
    assert scene.view.traitors == {"A2", "A6"}
    assert scene.do(scene.step("A2", (0, 6))).ys("A2")[0] == 25


@pytest.mark.parametrize("traitors", [(), ("A6",)])
@pytest.mark.parametrize("answer", ["allow", "reveal"])
def test_a_loyal_unit_pauses_too_and_then_attacks(traitors, answer):
    scene = begun(*traitors).do(Done(), Shoot("A2", "D1", by_hand=True))
    assert isinstance(scene.choose(answer).question, AskResult)


@pytest.mark.parametrize("unit", ["A1", "A5"])
def test_units_that_could_not_have_been_picked_do_not_pause(unit):
    assert isinstance(begun("A2").do(Done(), Shoot(unit, "D1", by_hand=True)).question, AskResult)


def test_an_assault_and_a_tank_shock_can_be_stopped_before_they_move():
    scene = begun("A2", "A6").do(shift("A2", 10, 33), shift("A6", 20, 30, 1))
    scene.do(scene.step("A6", (0, 12), tank_shock=True)).choose("reveal")
    scene.skip_to("assault").do(Assault("A2", "D1")).choose("reveal")
    assert (scene.ys("A6"), scene.ys("A2")[0], scene["D1"].status) == ([30], 33, ())


def test_a_traitor_in_combat_with_its_new_friends_is_moved_an_inch_clear():
    scene = begun("A2").do(shift("A2", 10, 33)).skip_to("assault").do(Assault("A2", "D1")).choose("allow")
    scene.enter(winner=ATTACKER).roll(1, 1).choose("declare")
    assert (scene["A2"].side, scene["A2"].status, scene["D1"].status) == (DEFENDER, (), ())
    assert 1 - 1e-3 <= gap_between(scene["A2"].footprints, scene["D1"].footprints) < 1.5


def test_a_loyal_character_parts_from_traitors_and_no_combat_starts():
    scene = begun("A2").do(shift("A1", 8.5, 17, 1), Done())
    assert scene["A1"].joined == "A2"
    scene.skip_to("movement", DEFENDER)
    assert (scene["A1"].joined, scene["A1"].side, scene["A1"].status, scene.ys("A1")) == (
        None,
        ATTACKER,
        (),
        [17],
    )


def test_a_loyal_passenger_gets_out_unhurt():
    scene = begun("A3").do(shift("A1", 33, 15, 1), Board("A1", "A4")).skip_to("movement", DEFENDER)
    assert (scene["A1"].place, len(scene["A1"].living), scene["A3"].aboard) == ("table", 1, "A4")


def test_a_traitors_losses_change_sides_with_it_and_the_game_waits_for_the_declaration():
    scene = begun("A2").do(SetWounds("A2", {0: 0, 1: 0, 2: 0}), SetWounds("D1", dict.fromkeys(range(10), 0)))
    assert (scene.view.over, score(scene.state.view(DEFENDER))) == (False, {ATTACKER: 100, DEFENDER: 50})
    assert score(scene.skip_to("movement", DEFENDER).view) == {ATTACKER: 150, DEFENDER: 0}


def test_a_hidden_traitor_falls_back_as_an_attacker_and_a_declared_one_as_a_defender():
    scene = begun("A2").do(SetStatus("A2", Status.FALLING_BACK, True))
    assert scene.view.line_of_retreat(scene["A2"]) == "south"
    assert scene.skip().choose("declare").roll(2, 2, purpose="fall_back").ys("A2")[0] == 21


def test_the_attacker_sees_the_same_game_whoever_the_traitors_are():
    scenes = [begun(), begun("A2"), begun("A3", "A6")]
    for act in (
        lambda scene: scene.do(scene.step("A2", (0, 3)), Done()),
        lambda scene: scene.do(Shoot("A2", "D1", by_hand=True)),
        lambda scene: scene.choose("allow").enter(D1=1),
    ):
        first, *others = (act(scene).state.view(ATTACKER) for scene in scenes)
        assert all(other == first for other in others)
    assert replace(scenes[1].state.view(DEFENDER), viewer=ATTACKER) != first


def test_a_transport_may_be_named_beside_its_squad():
    assert picking().do(PickSecretly(Secret(["A3", "A4"]))).state.hidden == {"A3", "A4"}


@pytest.mark.parametrize("traitors", [(), ("A2",)])
def test_the_declaration_waits_for_the_defender_whatever_was_picked(traitors):
    scene = begun(*traitors).skip()
    assert (scene.question.side, scene.question.topic, scene.view.traitors) == (
        DEFENDER,
        Topic.DECLARE,
        set(),
    )
    assert scene.choose("declare").view.traitors == set(traitors)
