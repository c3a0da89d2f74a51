"""Short missions, written as a player would, and played through the set-up or the battle."""

import pytest
from msgspec.structs import replace

from game.briefing.build import make_briefing
from game.briefing.content import MapRegion
from game.files.catalogue import make_matchup
from game.files.special_rules.library import library
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.missions.scoring import scoring
from game.rules.model.actions import DeepStrike, Done, Move, Path
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.rules.terms.regions import edges, zone
from game.rules.terms.wording import describe_region
from game.table.shapes import Pose
from game.table.zones import Edge
from tests.rules.missions.scripted import fought_by
from tests.rules.scenes import carrier, squad

FORCES = """
forces:
  attacker: {chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}}
  defender: {chart: *chart}
"""
BOTH_DEPLOY = "steps: [{step: deploy, side: attacker, alternate: yes, region: %s}, first turn]\n"


def matchup_of(folder, text, attacker="horde"):
    path = folder / "mission.yaml"
    path.write_text(FORCES + text, encoding="utf-8")
    return make_matchup(path, attacker, "mechanised", 500, "open")


def played(matchup, until, seed=1):
    game = Game.new(matchup, seed=seed)
    play_until(game, until)
    return game.view()


def test_each_side_has_the_zone_that_the_roll_off_gave_it_whoever_wins_later_ones(tmp_path):
    matchup = matchup_of(
        tmp_path,
        """
steps:
  - roll off
  - {step: deploy, side: winner, region: within 10 of own edge}
  - {step: deploy, side: loser, region: within 20 of own edge}
  - first turn
""",
    )
    seen = set()
    for seed in range(8):
        winner = played(matchup, lambda view: view.step > 0, seed).roll_off_winner
        view = played(matchup, lambda view: view.set_up, seed)
        assert [zone(view, side).size for side in (winner, winner.other)] == pytest.approx([720, 1440])
        shaded = [mark.side for mark in make_briefing(view).map.marks if isinstance(mark, MapRegion)]
        assert shaded == [winner, winner.other]
        seen.add((winner, view.roll_off_winner is winner))
    assert {winner for winner, _ in seen} == set(Side) and not all(same for _, same in seen)


@pytest.mark.parametrize(
    ("battle", "is_held"),
    [("{deep strike: yes}", True), ("{turns: 6}", False), ("{deep strike: yes, turns: 2}", False)],
)
def test_suggestions_hold_up_to_half_an_army_back_to_deep_strike_if_it_would_come(tmp_path, battle, is_held):
    matchup = matchup_of(tmp_path, BOTH_DEPLOY % "within 12 of own edge" + f"battle: {battle}")
    army, rule = matchup.armies[Side.ATTACKER], library().find("deep strike")
    army = replace(army, entries=tuple(replace(entry, special_rules=(rule,)) for entry in army.entries))
    view = played(replace(matchup, armies={**matchup.armies, Side.ATTACKER: army}), lambda view: view.set_up)
    held = [unit for unit in view.units.values() if unit.place is Whereabouts.RESERVE]
    assert {unit.side for unit in held} == ({Side.ATTACKER} if is_held else set())
    assert sum(unit.entry.points for unit in held) <= 250


DROP = "arrivals: [{group: attacker, turn: 1, by: deep strike}]"


def test_a_group_that_comes_by_deep_strike_needs_no_rule_and_may_not_walk_on_or_wait():
    scene = fought_by(DROP, [(squad(1), "reserve")], [(squad(), (30, 30))])
    assert "must arrive by deep strike" in scene.refusal(Move("A1", (Path("A1", 0, (Pose(20, 2, 90),)),)))
    assert "must come on" in scene.refusal(Done())
    scene.do(DeepStrike("A1", (20, 15))).roll(4, 3, 4, 2, 4)
    assert scene["A1"].footprints[0].point == pytest.approx((27, 15))


def test_a_squad_that_comes_by_deep_strike_lands_in_its_transport():
    scene = fought_by(DROP, [(squad(transport=carrier()), "reserve", "reserve")], [(squad(), (30, 30))])
    assert "which carries" in scene.refusal(DeepStrike("A1", (20, 15)))
    scene.do(DeepStrike("A2", (20, 15))).roll(5, 1, 1, 1, 1)
    assert scene["A1"].place is Whereabouts.ABOARD


@pytest.mark.parametrize(("attacker", "table"), [("mechanised", "72x48"), ("horde", "36x24")])
def test_suggestions_land_a_whole_army_even_where_no_ground_is_safe(tmp_path, attacker, table):
    steps = "steps: [{step: deploy, side: defender, region: anywhere}, {step: first turn, goes to: attacker}]"
    matchup = matchup_of(tmp_path, f"table: {table}\n{steps}\nbattle: {{{DROP}}}", attacker)
    view = played(matchup, lambda view: view.active is Side.DEFENDER)
    assert all(unit.place is not Whereabouts.RESERVE for unit in view.units.values())
    assert any(line.kind == "deep_strike" for line in view.log)


def test_the_briefing_does_not_send_such_a_group_across_an_edge(tmp_path):
    steps = "steps: [{step: deploy, side: defender, region: anywhere}, first turn]"
    told = repr(make_briefing(matchup_of(tmp_path, f"{steps}\nbattle: {{{DROP}}}")))
    assert "In turn 1 it must drop" in told and "Walking on" not in told and "on in turn 1" not in told


def test_points_say_what_they_are_for():
    terms = """score:
  - {for: units, side: attacker, units: own, in: within 9 of centre, worth: 25}
  - {for: bonus, side: attacker, worth: 50, if: {turn: 1}}"""
    scene = fought_by(terms, [(squad(), (36, 24))], [(squad(), (10, 40))])
    assert [line.why for line in scoring(scene.view)] == [
        f"{scene['A1'].name}: it is within 9″ of the centre",
        "A bonus, because turn 1 has begun",
    ]


def test_a_region_made_from_another_reads_as_one_list(tmp_path):
    named = "regions: {camp: [within 12 of own edge, not within 9 of corners]}\n"
    scenario = matchup_of(tmp_path, named + BOTH_DEPLOY % "[in camp, beyond 18 of centre]").scenario
    assert describe_region(scenario, scenario.steps[0].region) == (
        "within 12″ of its own edge, 9″ or more from any corner and 18″ or more from the centre"
    )


@pytest.mark.parametrize("phrase", ["far", "the far edge", "opposite", "the opposite edge"])
def test_the_far_edge_is_opposite_ones_own(phrase):
    view = fought_by(
        f"exits: [{{group: own, edges: {phrase}}}]", [(squad(), (9, 9))], [(squad(), (40, 40))]
    ).view
    assert edges(view, view.scenario.battle.exits[0].edges, Side.ATTACKER) == [Edge.NORTH]
