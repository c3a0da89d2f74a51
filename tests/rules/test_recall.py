"""Answers that are kept between Views must be those that would be worked out afresh."""

import os
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from msgspec.structs import replace

from game.advisor.suggest import suggest
from game.files.catalogue import make_matchup
from game.files.special_rules.library import bundled_library
from game.rules.assault.charge import assault_faults, assault_targets
from game.rules.gate import Refusal, act, begin
from game.rules.model.census import Census
from game.rules.model.questions import AskPhase
from game.rules.model.rules_in_play import asks_about
from game.rules.phases.orders import yet_to_act
from game.rules.shooting.legality import can_shoot
from tests.rules.players import meddle, sensible, whim

SEEDS = range(int(os.environ.get("SOAK", 2)))


def reaches_out(rule):
    standing = [effect for effect in rule.effects if not effect.when]
    return any(
        e.who in ("unit", "army", "friends", "enemies") or asks_about(e, "near", "share") for e in standing
    )


def with_far_reaching_rules(matchup, rng):
    rules = [rule for rule in bundled_library().rules() if reaches_out(rule)]

    def given(entry):
        return replace(entry, special_rules=(rng.choice(rules),)) if rng.random() < 0.5 else entry

    armies = {side: replace(a, entries=tuple(map(given, a.entries))) for side, a in matchup.armies.items()}
    return replace(matchup, armies=armies)


def answers(state):
    view, asked = state.view(), state.question
    ours = view.on_table(asked.side)
    return (
        yet_to_act(view, asked.side, asked.phase),
        [can_shoot(view, unit) for unit in ours],
        [assault_faults(view, unit, target) for unit in ours for target in assault_targets(view, unit)],
        suggest(view, Random(1)),
    )


def afresh(state):
    """Each thread has its own memory, and its own index."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(answers, state).result()


@pytest.mark.parametrize("seed", SEEDS)
def test_kept_answers_match_fresh_ones_throughout_a_game(seed):
    rng = Random(seed)
    armies = rng.sample(("horde", "elite", "mechanised"), 2)
    matchup = make_matchup(("pursuit", "rebellion", "pitched-battle")[seed % 3], *armies, 500)
    state, compared = begin(with_far_reaching_rules(matchup, rng) if seed % 2 else matchup).state, 0
    while state.question:
        view = state.view(state.question.side)
        assert (view.sources, view.census.on_table) == (
            Census(view.units).sources,
            Census(view.units).on_table,
        )
        if isinstance(state.question, AskPhase):
            assert answers(state) == afresh(state), state.at
            compared += 1
        player = rng.choices((sensible, whim, meddle), (70, 27, 3 * view.set_up))[0]
        if not isinstance(result := act(state, player(view, rng)), Refusal):
            state = result.state
    assert compared > 10
