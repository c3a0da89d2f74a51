import math
from types import SimpleNamespace

import pytest

from game.play import simulation
from game.play.autoplay import play_out
from game.play.simulation import GameResult, Simulation, simulate, wilson_interval
from game.rules.missions.scoring import score
from game.rules.model.actions import SetWounds, Shift
from game.rules.model.questions import AskRoll, Phase
from game.rules.model.sides import Side
from game.table.formations import in_ranks
from game.table.polygons import along
from game.table.shapes import centre_of
from tests.play.games import matchup, new


@pytest.mark.parametrize(("successes", "tries"), [(1, 3), (5, 10), (81, 263), (999, 1000)])
def test_the_ends_of_the_interval_are_the_chances_that_a_score_test_only_just_allows(successes, tries):
    low, high = wilson_interval(successes, tries)
    errors = [(successes / tries - p) / math.sqrt(p * (1 - p) / tries) for p in (low, high)]
    assert errors == pytest.approx([1.959964, -1.959964])


def test_no_wins_still_leave_room_for_doubt():
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_number_of_cores_changes_nothing():
    trial, told = Simulation(matchup(), seed=5), []
    alone = simulate(trial, 3, cores=1)
    assert simulate(trial, 3, cores=2, progress=lambda *count: told.append(count)) == alone
    assert told == [(1, 3), (2, 3), (3, 3)]
    assert alone[0] != alone[1]


@pytest.mark.parametrize(("system", "started"), [("win32", 61), ("linux", 64)])
def test_windows_gets_no_more_processes_than_it_can_wait_on(system, started, monkeypatch):
    def pool(cores, *_):
        raise LookupError(cores)

    monkeypatch.setattr(simulation, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(simulation, "sys", SimpleNamespace(platform=system))
    with pytest.raises(LookupError, match=str(started)):
        simulate(Simulation(matchup(), seed=5), 100, cores=64)


def play_with(game, faces, until):
    """By suggestion, but every die rolled for these purposes shows the face given."""
    while not until(game.view()):
        face = faces.get(game.question.purpose) if isinstance(game.question, AskRoll) else None
        assert (game.roll([face] * game.question.dice) if face else game.take_suggestion()).events


def end_at_once(game):
    """Takes the attacker's army off by hand, so that nothing more happens to the defender's."""
    for unit in game.view().units_of(Side.ATTACKER):
        game.act(SetWounds(unit.id, {model.number: 0 for model in unit.models}))
    play_out(game)


def fleeing(view):
    return [unit for unit in view.in_group("1") if unit.falling_back]


@pytest.mark.parametrize(("flight", "chase", "caught"), [(1, 6, 2), (6, 1, 0)])
def test_units_caught_in_the_set_up_are_counted_and_the_others_rally(flight, chase, caught):
    game = new(first_turn="defender")
    play_with(game, {"flee": flight, "pursue": chase}, lambda view: view.set_up)
    while fleeing(game.view()):
        game.roll([1] * game.question.dice) if isinstance(game.question, AskRoll) else game.take_suggestion()
    end_at_once(game)
    result = GameResult.of(game)
    assert (result.caught, result.rallied, result.crossfire) == (caught, 2 - caught, 0)
    assert (result.winner, result.score) == (Side.DEFENDER, score(game.view()))


def test_units_lost_to_crossfire_are_counted():
    game = new(first_turn="defender")
    play_with(game, {"flee": 4, "pursue": 1}, lambda view: view.turn and view.phase is Phase.MOVEMENT)
    view = game.view()
    runner = fleeing(view)[0]
    ambush = min((unit for unit in view.on_table(Side.ATTACKER) if unit.can_fight), key=lambda u: u.size)
    way = view.edges[Side.DEFENDER].outward
    ahead = along(centre_of(runner.footprints), way, 6)
    places = in_ranks([model.profile.base for model in ambush.living], 1, ahead, 90)
    assert game.act(Shift(ambush.id, {n: place.pose for n, place in enumerate(places)})).events
    play_with(game, {game.question.purpose: 6, "fall_back": 5}, lambda view: view.units[runner.id].is_lost)
    end_at_once(game)
    assert GameResult.of(game).crossfire == 1
