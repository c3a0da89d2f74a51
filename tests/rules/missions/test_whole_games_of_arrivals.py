"""Seeded players finish a game that has every way onto the table and off it. SOAK plays more."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from game.files.catalogue import make_matchup
from game.files.special_rules.library import library
from game.play.game import Game
from game.rules.gate import Refusal
from tests.rules.players import check_position, meddle, sensible, whim

SCENARIO = """
name: Comings and goings
forces:
  attacker: {chart: &chart {hq: 1-2, elites: 0-3, troops: 2-6, fast attack: 0-3, heavy support: 0-3}}
  defender: {chart: *chart}
groups:
  waves: {slot: troops}
  drops: {side: attacker, slot: [hq, heavy support]}
steps:
  - {step: deploy, side: defender, region: within 9 of any edge, may reserve: yes}
  - {step: first turn, goes to: attacker}
battle:
  turns: 4
  arrivals:
    - {group: drops, by: deep strike}
    - {group: attacker, turn: 1, edges: short, region: beyond 12 of corners}
  deep strike: [attacker]
  returning: [waves]
  exits: [{group: defender, edges: any}]
"""


def with_deep_strikers(army):
    rule = library().find("deep strike")
    entries = (replace(entry, special_rules=(*entry.special_rules, rule)) for entry in army.entries[::2])
    return replace(army, entries=(*entries, *army.entries[1::2]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOAK", 3))))
def test_random_players_finish_a_game_that_opens_again_from_its_save(tmp_path, seed):
    rng, path = Random(seed), tmp_path / "comings.yaml"
    path.write_text(SCENARIO)
    family = ("horde", "mechanised", "elite")[seed % 3]
    matchup = make_matchup(path, family, "horde", 500, rng.choice(("open", "ruined-town", "badlands")))
    armies = {side: with_deep_strikers(army) for side, army in matchup.armies.items()}
    game = Game.new(replace(matchup, armies=armies), seed=seed)
    while game.question:
        view = game.view(side=game.question.side)
        player = meddle if rng.random() < 0.03 else whim if rng.random() < 0.7 else sensible
        if isinstance(result := game.act(player(view, rng)), Refusal):
            assert player is not sensible, result
        else:
            check_position(game.view(), view)
        assert game.at < 5000, game.question
    assert any(line.kind == "deep_strike" for line in game.view().log)
    game.save(tmp_path / "game.sixbyfour")
    assert Game.open(tmp_path / "game.sixbyfour").view().units == game.view().units
