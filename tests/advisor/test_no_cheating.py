"""The computer decides by its own side's View, and by nothing else."""

import os
import subprocess
import sys
from random import Random

import pytest

from game.advisor.planner.estimates import armoury
from game.advisor.planner.position import pieces
from game.advisor.skills import Skill
from game.advisor.suggest import suggest
from game.files.catalogue import make_matchup
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.model.actions import Choose, Secret
from game.rules.model.questions import AskChoice, AskRoll, Topic
from game.rules.model.sides import Side

ATTACKER, DEFENDER = Side


def attackers_decisions(skill, traitors):
    """Plays Rebellion with the attacker first, until the traitors are declared. Every attack goes ahead."""
    matchup = make_matchup("rebellion", "mechanised", "horde", 750, options={"first-turn": "winner-first"})
    game = Game.new(matchup, seed=3, faces=(6, 1), seats={ATTACKER: skill})
    game.arranged_pick, decisions = Secret(traitors), []
    while not (isinstance(question := game.question, AskChoice) and question.topic is Topic.DECLARE):
        if question.side is DEFENDER and isinstance(question, AskChoice) and question.topic is Topic.REVEAL:
            game.act(Choose("allow"))
        elif question.side is ATTACKER and not isinstance(question, AskRoll):
            decisions.append(game.take_suggestion().action)
        else:
            game.take_suggestion()
    assert game.view().first is ATTACKER
    assert game.view(side=DEFENDER).traitors >= set(traitors)
    return decisions


@pytest.mark.parametrize("skill", list(Skill))
def test_games_that_differ_only_in_hidden_traitors_get_the_same_decisions(skill):
    loyal = attackers_decisions(skill, [])
    assert {type(action).__name__ for action in loyal} >= {"Place", "Move", "Shoot"}
    assert attackers_decisions(skill, ["A2"]) == loyal


@pytest.fixture(scope="module")
def battle():
    game = Game.new(make_matchup("pursuit", points=500), seed=5, seats=dict.fromkeys(Side, "hard"))
    play_until(game, lambda view: view.turn == 3)
    return game


def decision_points(game):
    return [at for at in range(game.at) if not isinstance(game.view(at).question, AskRoll)]


def test_games_that_differ_only_in_dice_yet_to_be_rolled_get_the_same_decisions(battle):
    for at in decision_points(battle)[::6]:
        lucky, unlucky = (battle.until(at, seed=5, faces=[face] * 500) for face in (6, 1))
        assert lucky.suggestion() == unlucky.suggestion() == battle.deeds[at].action


def test_a_decision_does_not_depend_on_what_was_thought_about_before(battle):
    """So a game that is saved and opened, or handed to another process, goes on in the same way."""
    for at in decision_points(battle)[::-5]:
        armoury._latest.clear()
        pieces._known.clear()
        fresh = Game(battle.until(at).record(), seed=5)
        assert fresh.suggestion() == battle.deeds[at].action


def test_thinking_rolls_none_of_the_games_dice(battle):
    thoughtful, hasty = (battle.until(battle.set_up_at, seed=8) for _ in range(2))
    while isinstance(thoughtful.question, AskRoll):
        thoughtful.roll(), hasty.roll()
    suggest(thoughtful.view(side=thoughtful.waiting), Random(1), "hard")
    assert thoughtful.roll_loose(20).action == hasty.roll_loose(20).action


def test_one_seed_gives_one_game_whatever_the_order_of_sets():
    program = (
        "from game import api; from game.play.autoplay import play_until\n"
        "seats = {'attacker': 'hard', 'defender': 'normal'}\n"
        "game = api.Game.new(api.make_matchup('onslaught', points=500), seed=2, seats=seats)\n"
        "play_until(game, lambda view: view.turn == 3); print([deed.action for deed in game.deeds])"
    )
    games = {
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": order},
            capture_output=True,
            check=True,
        ).stdout
        for order in "12"
    }
    assert len(games) == 1
    assert b"Shoot" in games.pop()
