"""A hull that is too long for the ground that it has stands side-on."""

from random import Random

import pytest

from game.advisor.suggest import suggest
from game.rules.gate import begin
from game.rules.missions.reserves import entrances
from game.rules.model.actions import LeaveOut
from game.rules.model.questions import AskDeploy
from game.rules.model.units import Mark
from tests.rules.players import sensible
from tests.rules.scenes import Scene, battle, matchup, piece, squad, vehicle

CLIFFS = [piece("rocks", 0, 4, 72, 44)]
"""These leave a strip 4″ deep along each long edge, and the tank is 4.5″ long."""


def at_first_deployment(mission):
    agreed = matchup(mission, [vehicle()], [vehicle()], terrain=CLIFFS)
    scene, rng = Scene(begin(agreed).state), Random(1)
    while not isinstance(scene.question, AskDeploy):
        scene.do(sensible(scene.view, rng))
    return scene


@pytest.mark.parametrize("mission", ["pitched-battle", "pursuit"])
def test_a_tank_deploys_side_on_and_may_not_be_left_out(mission):
    scene = at_first_deployment(mission)
    (id,) = scene.question.units
    assert "There is room" in scene.refusal(LeaveOut(id))
    assert scene.do(suggest(scene.view, Random(1)))[id].footprints[0].facing % 180 == 0


def test_a_tank_comes_on_from_reserve_side_on():
    attackers = [(vehicle(), "reserve"), (squad(), (50, 2))]
    scene = battle(attackers, [(squad(), (10, 46))], CLIFFS, prepare=lambda game: game.mark("A1", Mark.DUE))
    assert scene.do(next(entrances(scene.view, scene["A1"])))["A1"].footprints[0].facing % 180 == 0
