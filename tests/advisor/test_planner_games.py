"""The planner gives a legal answer with a reason in any position. Set SOAK for more games."""

import os
import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import game.advisor
from game.advisor.expected_result import expected_result
from game.advisor.suggest import advise
from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.profiles import Profile
from game.bundled import SCENARIOS
from game.files.catalogue import make_matchup
from game.rules.gate import Refusal, act, begin
from game.rules.missions.scoring import outcome, score
from game.rules.model.questions import AskRoll
from game.rules.model.sides import Side
from game.table.shapes import Base
from tests.rules.players import meddle, roll, whim
from tests.rules.scenes import squad

MISSIONS = sorted(
    [*SCENARIOS.glob("*.yaml"), *(Path(__file__).parents[1] / "files/scenarios/missions").glob("*.yaml")]
)
SEEDS = range(int(os.environ.get("SOAK", 1)))
FAMILIES = ("horde", "elite", "mechanised")
TABLES = ("crossroads", "ruined-town", "badlands", "river-crossing", "trench-line")


def play(matchup, rng):
    """Plays `hard` against `normal`, with careless orders and overrides among theirs."""
    skills, state = dict(zip(Side, rng.sample(["hard", "normal"], 2), strict=True)), begin(matchup).state
    while state.question:
        view = state.view(state.question.side)
        if (luck := rng.random()) < 0.15:
            result = act(state, (meddle if luck < 0.04 else whim)(view, rng))
            state = state if isinstance(result, Refusal) else result.state
            continue
        if isinstance(state.question, AskRoll):
            state = act(state, roll(view, rng)).state
            continue
        advice = advise(
            view, rng, skills[view.viewer], rng.choice([None, None, rng.choice(list(view.units))])
        )
        assert advice.reason[0].isupper() and advice.reason.endswith(".") and ".." not in advice.reason
        if advice.action:
            result = act(state, advice.action)
            assert not isinstance(result, Refusal), (advice, result)
            state = result.state
        assert luck < 0.9 or 0 <= expected_result(view).attacker_chance <= 1
        assert state.at < 4000, state.question
    end = state.view()
    assert expected_result(end).score == score(end)
    assert (
        expected_result(end).attacker_chance
        == {"attacker": 1, "draw": 0.5, "defender": 0}[outcome(end).winner]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mission", MISSIONS, ids=lambda path: path.stem)
def test_every_mission(mission, seed):
    rng = Random(f"{mission.stem} {seed}")
    play(make_matchup(mission, rng.choice(FAMILIES), rng.choice(FAMILIES), 500, rng.choice(TABLES)), rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_armies_with_no_stats_no_points_and_no_guns(seed):
    entries = (
        Entry("Chief", Slot.HQ, 0, (Profile("Chief"),)),
        Entry("Levy", Slot.TROOPS, 80, (Profile("Levy", 12),)),
        Entry("Cart", Slot.HEAVY_SUPPORT, 90, (Profile("Cart", base=Base(4, 2)),), type=UnitType.VEHICLE),
        squad(points=0),
    )
    matchup = make_matchup("pursuit", points=500)
    play(replace(matchup, armies={**matchup.armies, Side.ATTACKER: Army("Rabble", entries)}), Random(seed))


def test_the_advisor_names_no_mission():
    words = {path.stem.replace("-", " ") for path in SCENARIOS.glob("*.yaml")}
    for file in Path(game.advisor.__file__).parent.rglob("*.py"):
        strings = re.findall(r'"([^"\n]*)"', file.read_text(encoding="utf-8").lower().replace("-", " "))
        assert words.isdisjoint(strings), file
