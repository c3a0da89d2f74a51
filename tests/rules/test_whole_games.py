"""Seeded players finish whole games. Set SOAK to a number of games for a longer run."""

import os
from random import Random

import pytest

from game.advisor.skills import Skill
from game.armies.force_charts import army_faults
from game.bundled import SCENARIOS
from game.files.catalogue import make_matchup
from game.files.special_rules.library import library
from game.rules.missions.scoring import outcome, score
from game.rules.model.sides import Side
from game.rules.model.state import State
from tests.rules.missions.recounts import WINNERS
from tests.rules.players import recount
from tests.rules.random_games import play_at_random, with_rules_dealt

FAMILIES = ("horde", "elite", "mechanised")
BY_VICTORY_POINTS = ("pursuit", "rebellion", "pitched-battle")
SEEDS = range(int(os.environ.get("SOAK", 6)))


def random_matchup(rng, mission, limits=(500, 1000, 1500)):
    table = rng.choice(("open", "crossroads", "ruined-town", "badlands", "river-crossing", "trench-line"))
    scenario = make_matchup(mission).scenario
    options = {option.name: rng.choice(list(option.values)) for option in scenario.options}
    return make_matchup(
        mission, rng.choice(FAMILIES), rng.choice(FAMILIES), rng.choice(limits), table, options
    )


def played_at_random(mission, meddling, seed, skill=None):
    """Returns the last View of a game whose every position was sound. Half have rules from the library."""
    rng = Random(f"{mission} {meddling} {seed}")
    matchup = random_matchup(rng, mission, (500,)) if skill else random_matchup(rng, mission)
    if seed % 4 in (1, 2):
        matchup = with_rules_dealt(matchup, library().rules(), rng)
    state, events = play_at_random(matchup, rng, meddling, seats=skill and {rng.choice(list(Side)): skill})
    assert state.over
    assert State.blank(matchup).after(events) == state
    return state.view()


def test_every_bundled_mission_is_played():
    assert {*BY_VICTORY_POINTS, *WINNERS} == {path.stem for path in SCENARIOS.glob("*.yaml")}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("meddling", [0.0, 0.04])
@pytest.mark.parametrize("mission", BY_VICTORY_POINTS)
def test_random_players_finish_a_sound_game(mission, meddling, seed):
    view = played_at_random(mission, meddling, seed)
    assert score(view) == recount(view)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 3])
@pytest.mark.parametrize("mission", WINNERS)
def test_every_other_mission_ends_with_the_winner_that_a_recount_gives(mission, seed):
    view = played_at_random(mission, 0.04 * (seed % 2), seed)
    assert outcome(view).winner == WINNERS[mission](view)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 3])
@pytest.mark.parametrize("skill", Skill)
def test_the_computer_finishes_a_game_against_a_random_player(skill, seed):
    """The skills take the missions in turn, so that 11 seeds give each skill every mission."""
    missions = [*BY_VICTORY_POINTS, *WINNERS]
    mission = missions[(seed + 4 * list(Skill).index(skill)) % len(missions)]
    view = played_at_random(mission, 0.02 * (seed % 2), seed, skill)
    if mission in WINNERS:
        assert outcome(view).winner == WINNERS[mission](view)
    else:
        assert score(view) == recount(view)


@pytest.mark.parametrize("mission", WINNERS)
@pytest.mark.parametrize("family", FAMILIES)
def test_bundled_armies_field_a_full_legal_list_in_every_mission(mission, family):
    for points in (500, 1000, 1500, 2000):
        matchup = make_matchup(mission, family, family, points)
        for side, force in matchup.scenario.forces.items():
            assert not army_faults(matchup.armies[side], force, points)
            assert matchup.armies[side].points >= 0.9 * force.share * points
