"""Seeded players finish whole games. Set SOAK to a number of games for a longer run."""

import os
from random import Random

import pytest

from game.armies.force_charts import army_faults
from game.files.catalogue import make_matchup
from game.rules.gate import Refusal, act, begin
from game.rules.missions.scoring import outcome, score
from game.rules.model.state import State
from tests.rules.missions.recounts import WINNERS
from tests.rules.players import check_position, meddle, recount, sensible, whim

FAMILIES = ("horde", "elite", "mechanised")
SEEDS = range(int(os.environ.get("SOAK", 6)))


def random_matchup(rng, mission):
    table = rng.choice(("open", "crossroads", "ruined-town", "badlands", "river-crossing", "trench-line"))
    scenario = make_matchup(mission).scenario
    options = {option.name: rng.choice(list(option.values)) for option in scenario.options}
    return make_matchup(
        mission, rng.choice(FAMILIES), rng.choice(FAMILIES), rng.choice((500, 1000, 1500)), table, options
    )


def played_at_random(mission, meddling, seed):
    """Returns the last View of a game whose every position was sound."""
    rng = Random(f"{mission} {meddling} {seed}")
    matchup = random_matchup(rng, mission)
    opening = begin(matchup)
    state, events = opening.state, list(opening.events)
    while state.question:
        view = state.view(state.question.side)
        player = meddle if rng.random() < meddling else whim if rng.random() < 0.7 else sensible
        action = player(view, rng)
        result = act(state, action)
        if isinstance(result, Refusal):
            assert player is not sensible, (action, result)
            assert all(result.reasons)
            continue
        check_position(result.state.view(), view)
        state = result.state
        events += result.events
        assert state.at < 5000, state.question

    assert state.over
    assert State.blank(matchup).after(events) == state
    return state.view()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("meddling", [0.0, 0.04])
@pytest.mark.parametrize("mission", ["pursuit", "rebellion", "pitched-battle"])
def test_random_players_finish_a_sound_game(mission, meddling, seed):
    view = played_at_random(mission, meddling, seed)
    assert score(view) == recount(view)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 3])
@pytest.mark.parametrize("mission", WINNERS)
def test_every_other_mission_ends_with_the_winner_that_a_recount_gives(mission, seed):
    view = played_at_random(mission, 0.04 * (seed % 2), seed)
    assert outcome(view).winner == WINNERS[mission](view)


@pytest.mark.parametrize("mission", WINNERS)
@pytest.mark.parametrize("family", FAMILIES)
def test_bundled_armies_field_a_full_legal_list_in_every_mission(mission, family):
    for points in (500, 1000, 1500, 2000):
        matchup = make_matchup(mission, family, family, points)
        for side, force in matchup.scenario.forces.items():
            assert not army_faults(matchup.armies[side], force, points)
            assert matchup.armies[side].points >= 0.9 * force.share * points
