import math
import re
from itertools import islice
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from game.briefing.build import make_briefing
from game.briefing.content import MapArrow, MapDistance, MapLabel, MapMarker, MapRegion, MapUnit, MapZone
from game.briefing.set_up import describe
from game.files import catalogue, folders
from game.files.scenarios.options import settings_to_check
from game.play.autoplay import play_until
from game.play.game import Game
from game.render.briefing_map import draw_briefing_map
from game.rules.model.rulebook import VictoryRules
from game.rules.model.scenario import Battle, Step
from game.rules.model.sides import Side
from tests.compatibility.kept_files import VERSION_1, unpack_save
from tests.files.scenarios.fixtures import EVERY_KEY, MISSIONS
from tests.files.scenarios.test_any_scenario import accepted_scripts

NO_PROSE = """
forces:
  attacker: {chart: {hq: 1, troops: 2+}, share: 40%}
  defender: {chart: {troops: 0-6}}
zones:
  camp: {side: defender, within: 9}
  road: {side: attacker, clear of: camp, by: 30, within: 40}
steps:
  - {step: split, side: defender, quota: {units: 1, per: 1000}, chosen: X, rest: Y}
  - {step: pick in secret, side: attacker, share: 10%, called: spies}
  - {step: choose edge, side: attacker, edges: short}
  - {step: deploy, side: defender}
  - {step: deploy, side: attacker}
  - {step: first turn, goes to: defender}
battle: {turns: 1, reserves: [Y], turncoats: {interrupt: no}, retreat: {attacker: defender}}
"""


def briefing_of(mission, points=1500, **options):
    return make_briefing(catalogue.make_matchup(mission, points=points, options=options))


def prose(briefing):
    passages = (*briefing.set_up, *briefing.special_rules, *briefing.victory.scores)
    return [
        *(p.text for p in passages),
        *briefing.force_notes,
        briefing.victory.rule,
        *briefing.victory.ways,
        *briefing.victory.notes,
    ]


def words(briefing):
    return " ".join(prose(briefing))


def marks(briefing, kind):
    return [mark for mark in briefing.map.marks if isinstance(mark, kind)]


def own_mission(text, name="mine"):
    folders.scenarios().mkdir(parents=True, exist_ok=True)
    (path := folders.scenarios() / f"{name}.yaml").write_text(text, encoding="utf-8")
    return path


def test_every_kind_of_step_is_described():
    assert set(get_args(Step)) <= describe.registry.keys()


@pytest.mark.parametrize("hook", Battle.__struct_fields__)
def test_every_battle_hook_changes_what_is_said(hook):
    options = {"draw-margin": "10"}
    games = [catalogue.make_matchup(name, options=options) for name in ("pursuit", "rebellion")]
    games += [catalogue.make_matchup(path) for path in (own_mission(NO_PROSE), EVERY_KEY)]

    def without_it(game):
        battle = replace(game.scenario.battle, **{hook: getattr(Battle(), hook)})
        return replace(game, scenario=replace(game.scenario, battle=battle))

    def rules(game):
        briefing = make_briefing(game)
        return briefing.special_rules, briefing.victory

    assert any(rules(game) != rules(without_it(game)) for game in games)


def test_pursuit_has_the_missions_figures():
    briefing = briefing_of("pursuit", 1250)
    sections, _, reinforcements, line_up, fall_back, pursue, _ = (step.text for step in briefing.set_up)
    assert "defender picks 4 units to flee" in sections and "attacker picks 4 units to give chase" in sections
    assert "Section 2 within 12″" in reinforcements and "the attacker’s edge" in line_up
    assert "4D6″" in fall_back and "2D6″" in pursue
    assert "4+ in turn 2, 3+ in turn 3 and 2+ from turn 4" in words(briefing)
    assert [(label.step, label.side) for label in marks(briefing, MapLabel)] == [
        *((step, Side.DEFENDER) for step in (3, 4, 5)),
        (6, Side.ATTACKER),
        (None, Side.ATTACKER),
    ]
    assert all(arrow.end[1] > arrow.start[1] for arrow in marks(briefing, MapArrow))


def test_rebellion_has_the_missions_figures():
    briefing = briefing_of("rebellion", 2000)
    assert [force.points for force in briefing.forces] == [2000, 1000]
    assert list(briefing.forces[1].chart.values()) == ["1", "0–2", "2–6", "0–2", "0–2"]
    for fact in ("up to 500 points", "at most 1,500 and 500", "18″ deep on a long edge, or 42″", "HQ units"):
        assert fact in words(briefing)
    assert [distance.text for distance in marks(briefing, MapDistance)] == ["12″", "18″", "18″"]


@pytest.mark.parametrize("mission", [listing.key for listing in catalogue.scenarios() if listing.bundled])
def test_each_option_is_told_in_whole_sentences(mission):
    usual = briefing_of(mission)
    for setting in settings_to_check(list(catalogue.find_scenario(mission).options)):
        briefing = briefing_of(mission, **setting)
        assert all(re.fullmatch(r"“?[A-Z].*\.", text) for text in prose(briefing))
        # At 1,500 points the two quotas agree.
        assert (words(briefing) != words(usual)) == bool(setting.keys() - {"quota"})


def test_the_shares_and_the_draw_come_from_the_rules_in_use():
    game = catalogue.make_matchup("pursuit", points=1250, options={"draw-margin": "10"})
    briefing = make_briefing(replace(game, rules=replace(game.rules, victory=VictoryRules(0.75, 0.25))))
    assert [score.title for score in briefing.victory.scores] == ["75%", "25%"]
    assert "A lead of 125 or less is a draw." in briefing.victory.notes


def test_a_mission_without_prose_gets_a_whole_briefing():
    briefing = briefing_of(own_mission(NO_PROSE))
    assert [step.text for step in briefing.set_up] == [
        "The defender picks 1 unit to form group X. The rest wait in reserve (group Y).",
        "While the defender looks away, the attacker picks up to 150 points of the defender’s units to be "
        "spies. They deploy with the defender’s army, and nothing marks them out.",
        "The attacker takes a short edge, and the defender the opposite one.",
        "The defender deploys everything but group Y within 9″ of its own edge. The attacker deploys the "
        "whole army within 40″ of its own edge and at least 30″ from the defender’s zone. "
        "That leaves a strip 33″ deep.",
        "The defender takes the first turn.",
    ]
    assert [rule.title for rule in briefing.special_rules] == [
        "Reserves: group Y",
        "Spies change sides",
        "Falling back",
    ]
    assert "traitor" not in words(briefing)
    assert (briefing.forces[0].points, briefing.forces[0].chart["Troops"]) == (600, "2+")
    assert [distance.text for distance in marks(briefing, MapDistance)] == ["9″", "33″", "30″"]


def test_prose_adds_to_the_briefing():
    extra = "story: Dawn.\naims: {defender: Hold.}\nspecial rules: {Fog: Nothing fires over 24″.}\n"
    briefing = briefing_of(own_mission(NO_PROSE + extra))
    assert (briefing.story, briefing.victory.aims) == ("Dawn.", {Side.DEFENDER: "Hold."})
    assert msgspec.structs.astuple(briefing.special_rules[-1]) == ("Fog", "Nothing fires over 24″.")


@pytest.mark.parametrize("path", sorted(VERSION_1.glob("files/scenario-*.yaml")), ids=lambda path: path.stem)
def test_a_released_scenario_gets_a_briefing(path):
    game = catalogue.make_matchup(path)
    briefing = make_briefing(game)
    assert briefing.story == game.scenario.about
    assert all(step.text for step in briefing.set_up) and marks(briefing, MapZone)


def test_a_released_save_gets_a_briefing(tmp_path):
    view = Game.open(unpack_save("pitched-battle-1.json", tmp_path)).view()
    briefing = make_briefing(view)
    assert briefing.story == view.scenario.about and dict(briefing.map.edges) == view.edges


@pytest.mark.parametrize("seed", range(3))
def test_the_map_of_a_game_shows_the_referees_zones(seed):
    game = Game.new(catalogue.make_matchup("rebellion", points=500), seed=seed)
    play_until(game, lambda view: bool(view.edges))
    view = game.view()
    briefing = make_briefing(view)
    assert {z.side: z.outline for z in marks(briefing, MapZone)} == {s: view.zone_of(s).outline for s in Side}
    assert briefing == make_briefing(game.view(side=Side.DEFENDER))


def test_any_script_that_is_accepted_can_be_told_and_drawn(tmp_path):
    for text, game in islice(accepted_scripts(tmp_path), 25):
        briefing = make_briefing(game)
        assert all(re.fullmatch(r"[A-Z].*\.", said) for said in prose(briefing)), text
        models = (model for unit in marks(briefing, MapUnit) for model in unit.models)
        assert all(0 <= x <= 72 and 0 <= y <= 48 for x, y in models), text
        assert draw_briefing_map(briefing.map, (300, 240)).size == (300, 240)


def test_the_picture_has_each_zone_at_its_own_end():
    picture = draw_briefing_map(briefing_of("rebellion").map, (480, 380))
    north, south = (picture.get_at((440, y)) for y in (50, 330))
    assert north.b > north.r and south.r > south.b


def test_missions_are_listed_in_the_order_that_their_files_give():
    for name, order in (("a", ""), ("b", "order: 7"), ("c", "order: 0"), ("broken", "order: soon")):
        own_mission(NO_PROSE + order, name)
    listed = catalogue.scenarios()
    assert [each.name for each in listed if each.bundled][:3] == ["Pursuit", "Rebellion", "Pitched Battle"]
    assert [each.name for each in listed if not each.bundled] == ["c", "b", "a", "broken"]
    assert catalogue.first_mission() == listed[0].key


def test_rebellion_tells_of_rearranging_the_lots_and_of_standing_orders():
    for phrase in ("rearranged before deployment", "standing order"):
        assert phrase in words(briefing_of("rebellion"))
        assert phrase not in words(briefing_of("pursuit"))


def test_a_mission_of_regions_is_told_with_its_figures():
    briefing = briefing_of(EVERY_KEY)
    assert all(re.fullmatch(r"“?[A-Z].*\.", text) for text in prose(briefing))
    for fact in (
        "The defender picks 1 to 2 units to be the messengers. They may cost up to half",
        "may place D3+1 pieces of wire, 4″ long, in its own quarter",
        "18″ or more from any enemy model",
        "On a D6 roll of 1 to 4 the attacker takes the first turn",
        "“The ford” means the ground within 4″ of the centre line and within 12″ of the landing.",
        "on a D6 roll of 6 in turn 1 and 4+ from turn 2",
        "turn 5 on 2+ and turn 6 on 4+",
        "The defender wins as soon as at least 2 units of the messengers have left the table.",
        "Each side loses 100 Victory Points if it does not hold any of the quarters.",
    ):
        assert fact in words(briefing)


def test_victory_points_are_not_explained_where_they_do_not_count():
    briefing = briefing_of("salvation")
    assert briefing.victory.scores == () and "Victory Points" not in words(briefing)


def test_the_map_of_a_mission_with_no_edges_has_its_rings_and_its_ways_off():
    briefing = briefing_of("last-stand", escape="any")
    (ring,) = next(mark for mark in marks(briefing, MapRegion) if mark.side is Side.DEFENDER).outlines
    assert briefing.map.edges == () and [mark.at for mark in marks(briefing, MapMarker)] == [(36, 24)]
    assert all(math.dist(point, (36, 24)) == pytest.approx(18, abs=0.01) for point in ring)
    ends = [arrow.end for arrow in marks(briefing, MapArrow)]
    assert {(x < 0, x > 72, y < 0, y > 48).index(True) for x, y in ends} == {0, 1, 2, 3}


def test_the_example_edges_are_ones_that_the_mission_allows():
    ours, theirs = (edge for _, edge in briefing_of("salvation").map.edges)
    assert theirs not in (ours, ours.opposite)


@pytest.mark.parametrize("path", [EVERY_KEY, *MISSIONS.values()], ids=lambda path: path.stem)
def test_the_map_follows_a_set_up_and_can_be_drawn_at_every_step(path):
    game = Game.new(catalogue.make_matchup(path, points=500, table="open"), seed=3)
    play_until(game, lambda view: view.set_up)
    for view in {view.step: view for view in game.views()}.values():
        briefing = make_briefing(view)
        assert view.edges.items() <= set(briefing.map.edges)
        assert {(m.x, m.y) for m in view.mission.markers} <= {mark.at for mark in marks(briefing, MapMarker)}
        assert draw_briefing_map(briefing.map, (300, 240)).size == (300, 240)
