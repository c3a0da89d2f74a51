import pytest

from game.render.animation.effects import MovingModels, ThrownDice
from game.render.animation.playback import Animation, AnimationFrame, Playback
from game.render.core import theme
from game.render.overlays import BlastOrFlame, SightLines, format_percent
from game.rules.model import events as happened
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Whereabouts
from game.table.shapes import Pose
from tests.render.views import act, blank, logged, parade, put, shift


def animated(state, *events):
    return Animation(state.view(), act(state, *events).view())


def seen(animation, kind, steps=60):
    """Each overlay of a kind, with its time."""
    times = (animation.duration * step / steps for step in range(steps))
    return [(time, one) for time in times for one in animation.at(time).overlays if isinstance(one, kind)]


def test_dice_tumble_and_settle_before_the_unit_glides():
    state = parade()
    animation = animated(state, logged(state, "flee", "", unit="A1", dice=(3, 6)), shift(state, "A1", 0, 9))
    throws, moves = seen(animation, ThrownDice), seen(animation, MovingModels)
    assert throws[0][1].tumble == 1
    assert all((throw.faces, throw.tumble) == ((3, 6), 0) for time, throw in throws if time >= moves[0][0])
    heights = [moving.figures[0].footprint.y for _, moving in moves]
    assert heights == sorted(heights)
    assert (heights[0], heights[-1]) == pytest.approx((4, 13), abs=0.1)
    assert animation.at(animation.duration - 0.01).view is animation.before
    assert animation.at(animation.duration) == AnimationFrame(animation.after)


def test_a_model_follows_its_waypoints_and_turns_the_short_way():
    state = parade()
    path = (state.units["A9"].models[0].pose, Pose(51.5, 14, 10), Pose(61.5, 14, 350))
    bases = [
        moving.figures[0].footprint
        for _, moving in seen(animated(state, happened.Moved("A9", {0: path})), MovingModels)
    ]
    assert all(base.x == 51.5 or base.y == 14 for base in bases)
    assert all(-10 <= base.facing <= 90 for base in bases)
    assert bases[-1].x > 61


def test_a_deployed_unit_slides_in_from_its_own_edge():
    state = blank()
    moves = [moving for _, moving in seen(animated(state, put(state, "D1", 10, 40)), MovingModels)]
    assert moves[0].figures[0].footprint.y > 44
    assert (moves[0].opacity, moves[-1].opacity) == (0, 1)


def test_only_the_casualties_fade():
    moves = [
        moving for _, moving in seen(animated(parade(), happened.Wounded("A1", {2: 0, 7: 0})), MovingModels)
    ]
    assert {figure.number for moving in moves for figure in moving.figures} == {2, 7}
    assert moves[0].opacity == 1 > 0.1 > moves[-1].opacity


def test_passengers_go_to_their_transport():
    _, last = seen(animated(parade(), happened.SentOffTable("A2", Whereabouts.ABOARD, "A10")), MovingModels)[
        -1
    ]
    assert last.figures[0].footprint.point == pytest.approx((57, 4), abs=0.1)


def test_traitors_change_colour_by_degrees():
    moves = seen(animated(parade(), happened.ChangedSides("A1", Side.DEFENDER)), MovingModels)
    colours = list(dict.fromkeys(moving.livery.colour for _, moving in moves))
    assert (colours[0], colours[-1]) == (theme.ATTACKER, theme.DEFENDER)
    assert len(colours) > 4


def test_shots_fly_from_the_firers_and_a_marker_is_laid():
    state, blast = parade(), ((1, 40), (4, 40), (3, 44))
    animation = animated(state, logged(state, "shoot", "", unit="A3", target="D1", marker=blast))
    tracers = [lines.lines for _, lines in seen(animation, SightLines)]
    assert [start for start, _ in tracers[0]] == [base.point for base in state.units["A3"].footprints]
    assert all(end[1] > 40 for _, end in tracers[-1])
    assert {marker.outline for _, marker in seen(animation, BlastOrFlame)} == {blast}


def test_a_change_with_nothing_to_see_takes_no_time():
    assert animated(parade(), happened.Marked("A1", (Mark.MOVED,))).duration == 0


def marches(count):
    states = [parade()]
    for _ in range(count):
        states.append(act(states[-1], shift(states[-1], "A1", 0, 0.5)))
    return [state.view() for state in states]


def play(views, speed=1.0):
    playback, shown = Playback(views[0], speed), []
    for view in views[1:]:
        playback.play(view)
    while playback.playing:
        shown.append(playback.moment.view.at)
        playback.advance(0.01)
    assert playback.moment == AnimationFrame(views[-1])
    return shown


def test_playback_goes_through_every_view_in_order_at_its_speed():
    views = marches(3)
    assert list(dict.fromkeys(play(views))) == [view.at for view in views[:-1]]
    assert len(play(views, 2)) == pytest.approx(len(play(views)) / 2, abs=1)


def test_playback_hurries_when_far_behind():
    assert len(play(marches(60))) <= 401


def test_playback_can_be_skipped_or_sent_elsewhere():
    first, second, third = marches(2)
    playback = Playback(first)
    playback.play(second)
    playback.skip()
    assert (playback.playing, playback.moment) == (False, AnimationFrame(second))
    playback.play(third)
    playback.jump(first)
    assert (playback.playing, playback.moment) == (False, AnimationFrame(first))


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [format_percent(chance) for chance in (0, 1 / 1296, 10 / 36, 1295 / 1296, 1)] == [
        "0%",
        "<1%",
        "28%",
        ">99%",
        "100%",
    ]
