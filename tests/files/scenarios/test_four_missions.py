"""Four missions that are written only in YAML, each with the score or the winner worked out by hand."""

from game.armies.army import Slot
from game.rules.engine.unit_operations import put_down
from game.rules.missions.scoring import score, standing
from game.rules.model.actions import Done, Pick, PlaceAt, Shift
from game.rules.model.events import SentOffTable
from game.rules.model.units import Whereabouts
from game.rules.terms.retreat import retreat_edge
from game.table.shapes import Pose
from tests.files.scenarios.fixtures import MISSIONS
from tests.files.scenarios.test_terms import script
from tests.files.typed import saved
from tests.rules.scenes import ATTACKER, DEFENDER, Scene, rank, squad


def begin(name, attackers, defenders):
    return Scene.new(str(MISSIONS[name].with_suffix("")), attackers, defenders)


def destroyed(scene, id):
    return scene.state.after_one(SentOffTable(id, Whereabouts.DESTROYED)).view()


def moved(scene, id, x, y):
    return scene.do(Shift(id, dict(enumerate(rank(x, y))))).view


def test_relief_force_loses_a_garrison_that_leaves_its_outpost():
    scene = begin("relief-force", [squad()], [squad(points=90), squad(points=110)])
    scene.do(Pick(("D1",))).choose("west")
    assert (scene.question.zone.west, scene.question.zone.east) == (0, 22)
    scene.place("D1", 2, 5).do(Done()).place("D2", 60, 5).do(Done()).place("A1", 33, 40).do(Done())
    assert [retreat_edge(scene.view, scene[id]) for id in ("D1", "D2", "A1")] == ["west", "east", "north"]
    assert score(moved(scene, "D2", 40, 5)) == {ATTACKER: 0, DEFENDER: 0}
    assert score(moved(scene, "D1", 23, 5)) == {ATTACKER: 90, DEFENDER: 0}


def test_commando_raid_counts_the_battery_twice_or_else_for_its_owner():
    scene = begin("commando-raid", [squad()], [squad(slot=Slot.HEAVY_SUPPORT, points=120)])
    scene.choose("north").place("D1", 10, 40).do(Done())
    assert scene.question.zone.north == 15
    scene.place("A1", 10, 5).do(Done()).roll(5)
    assert score(scene.view) == {ATTACKER: 0, DEFENDER: 120}
    assert score(destroyed(scene, "D1")) == {ATTACKER: 240, DEFENDER: 0}


def test_power_plant_goes_to_an_attacker_that_has_cleared_it():
    scene = begin("power-plant", [squad()], [squad(), squad(slot=Slot.ELITES)]).roll(1, 6).choose("north")
    assert "12″ or more from any short edge" in scene.refusal(PlaceAt(Pose(11, 40)))
    scene.do(PlaceAt(Pose(36, 40))).place("D1", 33, 45).do(Done())
    assert [scene[id].place for id in ("A1", "D2")] == ["reserve", "reserve"]
    scene.by_referee(lambda game: put_down(game, [scene["A1"]], rank(33, 32)))
    assert (standing(scene.view).winner, standing(destroyed(scene, "D1")).winner) == (DEFENDER, ATTACKER)


def test_cleanse_is_won_on_quarters_whatever_the_tournament_points():
    scene = begin("cleanse-2", [squad(), squad()], [squad(slot=Slot.HQ)]).roll(6, 1).choose("south-west")
    scene.place("D1", 60, 44).place("A1", 5, 5).place("A2", 5, 10).roll(6, 1).choose("attacker")
    assert standing(scene.view).winner == "draw"
    view = moved(scene, "A2", 5, 40)
    assert (standing(view).winner, score(view)) == (ATTACKER, {ATTACKER: 0, DEFENDER: 1})


def test_losses_may_score_only_if_a_condition_holds(tmp_path):
    path = saved(
        tmp_path, script(battle="score: [{for: enemy losses, if: {units: own, in: north-west quarter}}]")
    )
    scene = Scene.new(str(path.with_suffix("")), [squad()], [squad()]).place("A1", 5, 5).place("D1", 5, 44)
    assert score(destroyed(scene, "D1")) == {ATTACKER: 0, DEFENDER: 0}
    assert score(destroyed(scene, "A1")) == {ATTACKER: 0, DEFENDER: 100}
