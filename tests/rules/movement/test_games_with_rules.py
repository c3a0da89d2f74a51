"""Whole games in which every unit has some of the library's rules about moving."""

from random import Random

import pytest
import yaml
from msgspec.structs import replace

from game.bundled import ASSETS
from game.files.catalogue import make_matchup
from game.files.special_rules.library import library
from game.play.game import Game
from game.rules.gate import Refusal

NAMES = list(
    yaml.safe_load((ASSETS / "special-rules/2-movement.yaml").read_text("utf-8").replace("=", ""))[
        "special rules"
    ]
)


def play(seed, scenario):
    rng, matchup = Random(seed), make_matchup(scenario, "horde", "mechanised", 500, None, {})

    def ruled(entry):
        return replace(entry, special_rules=tuple(map(library().find, rng.sample(NAMES, 4))))

    armies = {side: replace(a, entries=tuple(map(ruled, a.entries))) for side, a in matchup.armies.items()}
    game = Game.new(replace(matchup, armies=armies), seed=seed)
    while game.question and game.at < 3000:
        assert not isinstance(game.take_suggestion(unattended=True), Refusal), game.question
    return game


@pytest.mark.parametrize(("seed", "scenario"), [(1, "pursuit"), (2, "pitched-battle")])
def test_the_suggestions_finish_the_game_and_its_save_opens_the_same(seed, scenario, tmp_path):
    game = play(seed, scenario)
    assert game.view().over
    game.save(tmp_path / "game.json")
    assert Game.open(tmp_path / "game.json").view().units == game.view().units
