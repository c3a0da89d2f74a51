"""Seeded players finish whole games. Set SOAK to a number of games for a longer run."""

import os
from random import Random

import pytest

from game.files.catalogue import make_matchup
from game.rules.gate import Refusal, act, begin
from game.rules.missions.scoring import score
from game.rules.model.state import State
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


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("meddling", [0.0, 0.04])
@pytest.mark.parametrize("mission", ["pursuit", "rebellion", "pitched-battle"])
def test_random_players_finish_a_sound_game(mission, meddling, seed):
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
    assert score(state.view()) == recount(state.view())
