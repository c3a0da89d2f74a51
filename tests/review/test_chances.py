"""The review of a game, against constructed games whose judge only counts models."""

from itertools import pairwise

import pytest

from game import api
from game.rules.model.actions import Assault, Done, SetWounds, Shoot
from game.rules.model.questions import AskPhase, Phase
from game.rules.model.sides import Side
from tests.ui.table_screen.player import new_game, played_until, skirmish, with_dice


def by_models(view):
    """Each model that the defender has lost is worth five in a hundred, and so is each of the attacker's."""
    lost = {side: sum(unit.size - len(unit.living) for unit in view.units_of(side)) for side in Side}
    return 0.5 + 0.05 * (lost[Side.DEFENDER] - lost[Side.ATTACKER])


def named(game, name):
    return next(unit for unit in game.view().units.values() if unit.name == name)


def take(game, action):
    assert not isinstance(game.act(action), api.Refusal)
    while not isinstance(game.question, AskPhase):
        game.take_suggestion()


def remove(game, name, count):
    unit = named(game, name)
    take(game, SetWounds(unit.id, {model.number: 0 for model in unit.living[:count]}))


def test_a_shot_with_all_its_dice_is_one_turning_point(tmp_path):
    # Ten shots: three hit, and all three wound.
    game = with_dice(skirmish(tmp_path), 6, 6, 6, *[1] * 7, 6, 6, 6)
    take(game, Done())
    start, rifles, guards = game.at, named(game, "Rifles").id, named(game, "Guards").id
    take(game, Shoot(rifles, guards))
    assert game.at > start + 2
    (point,) = api.review(game.views(), by_models).turning_points
    assert (point.before.at, point.after.at, point.unit, point.by) == (start, game.at, guards, rifles)
    assert point.sentence == (
        "Turn 1: Guards lose 3 models under fire from Rifles; the attacker’s chance rises from 50% to 65%."
    )


def test_a_miss_that_costs_the_firer_is_told_as_a_miss(tmp_path):
    game = with_dice(skirmish(tmp_path), *[1] * 10)
    take(game, Done())
    start = game.at
    take(game, Shoot(named(game, "Rifles").id, named(game, "Guards").id))
    (point,) = api.review(game.views(), lambda view: 0.6 if view.at <= start else 0.4).turning_points
    assert (point.what, point.favours) == ("Rifles fire at Guards to no effect", Side.DEFENDER)


def test_a_combat_names_the_enemy(tmp_path):
    game = skirmish(tmp_path)
    rifles = named(game, "Rifles")
    take(game, api.Shift(rifles.id, {f.number: api.Pose(f.footprint.x, 17, 90) for f in rifles.figures}))
    while game.view().phase is not Phase.ASSAULT:
        take(game, Done())
    game = with_dice(game, *[6] * 20, *[1] * 6, *[6] * 40)
    take(game, Assault(rifles.id, named(game, "Guards").id))
    while game.view().active is Side.ATTACKER:
        game.take_suggestion()
    (point,) = api.review(game.views(), by_models).turning_points
    assert point.what == "Guards are wiped out in combat with Rifles"


def test_the_five_biggest_swings_come_in_the_order_of_play(tmp_path):
    game = skirmish(tmp_path)
    for name, count in (("Guards", 2), ("Mob", 1), ("Rifles", 4), ("Guards", 4), ("Riders", 3), ("Mob", 2)):
        remove(game, name, count)
    points = api.review(game.views(), by_models).turning_points
    assert [point.what for point in points] == [
        "Guards lose 2 models",
        "Rifles lose 4 models",
        "Guards are wiped out",
        "Riders lose 3 models",
        "Mob lose 2 models",
    ]
    assert [point.swing for point in points] == pytest.approx([0.1, -0.2, 0.2, -0.15, 0.1])
    assert points[1].sentence.endswith("the defender’s chance rises from 35% to 55%.")


def test_a_quiet_game_has_no_turning_point_and_a_set_up_no_reading(tmp_path):
    game = skirmish(tmp_path)
    reviewed = api.review(game.views(), by_models)
    assert reviewed.readings and not reviewed.turning_points
    assert not api.review(new_game().views()).readings


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_a_whole_game_runs_from_its_set_up_to_its_result(mission):
    game = played_until(new_game(mission), lambda view: view.over)
    readings = api.review(game.views()).readings
    assert (readings[0].at, readings[0].place, readings[-1].at) == (game.set_up_at, 0, game.at)
    assert all(a.at < b.at and a.place < b.place for a, b in pairwise(readings))
    winner = api.outcome(game.view()).winner
    assert readings[-1].attacker_chance == {Side.ATTACKER: 1, Side.DEFENDER: 0}.get(winner, 0.5)
    turns_begin = [mark.at for mark in game.landmarks() if mark.kind == "turn"][1:]
    assert [each.at for each in readings[1:-1] if each.place.is_integer()] == turns_begin


def test_traitors_count_from_the_start_but_only_once_the_last_view_knows_them():
    game = played_until(new_game("rebellion"), lambda view: view.turn == 2)
    traitors, known = game.view().traitors, []

    def judge(view):
        known.append(view.traitors)
        return 0.2 if view.secret_keeper else 0.8

    reviewed = api.review(game.views(), judge)
    assert traitors and set(known) == {traitors}
    assert not reviewed.turning_points, "a reveal is no turning point"
    known.clear()
    api.review(game.views(until=game.set_up_at), judge)
    assert known == [frozenset()]
