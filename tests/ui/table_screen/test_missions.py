"""Setting up a mission of regions, markers and picks by hand, and reading how it stands."""

import math

import pytest

from game.files.catalogue import make_matchup
from game.play.game import Game
from game.render.animation.playback import Animation
from game.render.labels.placement import GroundLabel
from game.render.mission_marks import mission_marks
from game.render.mission_overlays import Ripple, ShadedRegion
from game.rules.missions.who_is_winning import verdict
from game.rules.model.actions import Choose, Done, HoldInReserve, Pick, Place, PlaceAt
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.table.formations import in_ranks
from game.table.polygons import contains
from game.table.quarters import Quarter
from game.table.shapes import Pose
from tests.ui.monkey import EVERY_STEP
from tests.ui.table_screen.player import Player, new_game, played_until


def at_step(title, path=EVERY_STEP):
    """The attacker has the south-west quarter, and the beacon is at the centre."""
    game = new_game(path)
    for action in (Choose("south-west"), PlaceAt(Pose(36, 24, 0)), Choose("go on")):
        if game.view().scenario.steps[game.view().step].title != title:
            game.act(action)
    return played_until(game, lambda view: view.scenario.steps[view.step].title == title)


def put(game, id, x, y):
    bases = [model.profile.base for model in game.view().units[id].living]
    assert game.act(Place(id, tuple(place.pose for place in in_ranks(bases, 1, (x, y))))).events


def in_battle(path=EVERY_STEP):
    """One attacker is in its quarter and one defender at the beacon. Their priorities are 1 and 2."""
    game = at_step("Attacker", path)
    first, *others = game.question.units
    put(game, first, 5, 5)
    for id in others:
        game.act(HoldInReserve(id))
    game.act(Done())
    game.act(Done())
    leader = game.question.candidates[0]
    game.act(Pick((leader,)))
    put(game, leader, 39, 27)
    game.act(Done())
    game.roll((1,))
    game.act(Done())
    game.roll((1,))
    game.roll((2,))
    game.act(Choose("begin"))
    return game


def words_on_the_ground(view):
    return [mark.words for mark in mission_marks(view) if isinstance(mark, GroundLabel)]


def test_a_quarter_is_chosen_by_clicking_it():
    player = Player(at_step("Quarters"))
    player.move(player.at(60, 10))
    assert player.said_on_table().count("Take the") == 1
    player.click(player.at(60, 10))
    assert player.view.mission.quarters == {
        Side.ATTACKER: Quarter.SOUTH_EAST,
        Side.DEFENDER: Quarter.NORTH_WEST,
    }


def test_a_marker_is_drawn_into_its_region_from_nearby_only():
    player = Player(at_step("Beacon"))
    player.move(player.at(5, 24))
    assert "within 6″ of the centre" in player.said_on_table()
    player.click(player.at(5, 24))
    assert not player.view.mission.markers
    player.click(player.at(45, 24))
    (marker,) = player.view.mission.markers
    assert (marker.x, marker.y) == pytest.approx((42, 24), abs=0.1)
    assert "The light is failing." in player.text()


def test_a_marker_lands_with_a_ripple():
    game = at_step("Dusk")
    frame = Animation(game.view(game.at - 1), game.view()).at(0.1)
    assert [each.at for each in frame.overlays if isinstance(each, Ripple)] == [(36, 24)]


def test_a_dragged_unit_snaps_to_a_curved_boundary():
    player = Player(at_step("Attacker"))
    unit = player.unit(player.view.question.units[0])
    player.from_tray(unit.name, 28, 18)
    (base,) = player.unit(unit.id).footprints
    assert math.dist(base.point, (36, 24)) == pytest.approx(1 + 12 + base.base.reach, abs=0.01)


def test_a_unit_is_held_in_reserve_from_the_card():
    player = Player(at_step("Attacker"))
    unit = player.unit(player.view.question.units[0])
    player.click(unit.name)
    player.click("Hold in reserve")
    assert player.unit(unit.id).place is Whereabouts.RESERVE


def test_obstacles_keep_the_angle_that_they_were_turned_to():
    player = Player(at_step("Wire"))
    player.press(*"qqqqqq")
    for x in (50, 60):
        player.click(player.at(x, 36))
    assert len(player.view.table.terrain) == 2
    for piece in player.view.table.terrain:
        xs, ys = zip(*piece.outline, strict=True)
        assert (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx((0.75, 6), abs=0.01)


def test_a_pick_by_points_keeps_a_total_and_stays_within_its_budget():
    player = Player(at_step("Vanguard"), size=(1920, 1080))
    asked, spent = player.view.question, 0
    assert player.has("Pick nobody")
    for unit in map(player.unit, asked.candidates):
        player.click(unit.name)
        spent += unit.entry.cost * (spent + unit.entry.cost <= asked.budget)
        assert f"{spent:g} of {asked.budget} points picked" in player.text()
    player.press("space")
    assert sum(unit.entry.points for unit in player.view.in_group("vanguard")) == spent


def test_the_shading_has_a_hole_round_each_enemy():
    game = in_battle()
    view = next(view for view in game.views() if view.question.title == "Deploy the vanguard")
    shaded = [
        mark.ground for mark in mission_marks(view) if isinstance(mark, ShadedRegion) and not mark.dashed
    ]
    assert [(ground.covers((22, 5)), ground.covers((25, 5))) for ground in shaded] == [(False, True)]


def test_the_table_says_who_holds_what_and_its_worth():
    assert words_on_the_ground(in_battle().view()) == [
        "Quarter 1 · unheld · 1 to attacker, 4 to defender",
        "Quarter 2 · defender holds · 2 to attacker, 1 to defender",
        "Quarter 3 · unheld · 3 to attacker, 2 to defender",
        "Quarter 4 · attacker holds · 4 to attacker, 3 to defender",
        "Beacon · defender holds · worth 10",
    ]


def test_the_bar_and_the_sheet_say_who_is_winning_and_why():
    player = Player(in_battle(), size=(1920, 1080))
    assert "Defender is winning" in player.text()
    assert "Mostly for holding the beacon" in player.text()
    player.click("Who is winning")
    for words in (
        "For holding the quarters",
        "The defender holds the beacon",
        "The attacker wins at once if",
    ):
        assert words in player.text()


def test_a_win_by_default_names_what_the_loser_has_not_done(tmp_path):
    path, words = tmp_path / "no points.yaml", EVERY_STEP.read_text()
    ending = "  score: none\n  win: [{side: attacker, if: {holds: beacon}}]\n  otherwise: defender\n"
    path.write_text(words[: words.index("  score:")] + ending)
    player = Player(in_battle(path), size=(1920, 1080))
    assert "The attacker does not hold the beacon" in player.text()
    assert not player.has("Victory Points")


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_a_mission_that_is_won_on_losses_has_no_marks_or_verdict(mission):
    player = Player(played_until(new_game(mission), lambda view: view.turn))
    assert not mission_marks(player.view)
    assert not player.has("Who is winning")


def test_a_road_does_not_keep_a_markers_terrain_away():
    view = Game.new(make_matchup("last-stand", points=500)).view()
    under = [piece.kind for piece in view.table.terrain if contains(piece.outline, view.table.area.centre)]
    assert {"road", "ruins"} <= set(under)


def test_one_unit_that_is_still_there_is_spoken_of_as_one():
    view = played_until(new_game("salvation"), lambda view: view.turn).view()
    assert verdict(view).reason == "The stranded unit has not been wiped out"


def test_a_win_names_the_unit_that_earned_it(tmp_path):
    path, words = tmp_path / "a touch.yaml", EVERY_STEP.read_text()
    ending = "  win: [{side: attacker, if: {units: attacker, are: [left, sound]}}]\n"
    path.write_text(words[: words.index("  win:")] + ending)
    view = in_battle(path).view()
    (unit,) = view.on_table(Side.ATTACKER)
    assert verdict(view).reason == f"The unit {unit.name} is fit to hold ground"
