"""The computer's wait before a combat, and the hint for a combat that can be rearranged."""

from random import Random

import pytest
from msgspec.structs import replace

from game.advisor.suggest import advise
from game.render.overlays import Ghosts
from game.rules.model.actions import Assault, Done
from game.rules.model.questions import AskPhase, Phase
from game.ui.table_screen.coach_overlays import advice_overlays
from game.ui.table_screen.computer_pace import ComputerPace
from tests.rules.scenes import TROOPER, battle, squad

BRUTE = replace(TROOPER, WS=5, S=5, T=4, I=5, A=3, Sv=4, Ld=10, weapons=())


@pytest.fixture
def combat():
    """Three fighters have charged ten, and had best stand otherwise."""
    scene = battle([(squad(3, profile=BRUTE), (30, 21))], [(squad(10, profile=BRUTE), (30, 23))])
    scene.skip_to(Phase.ASSAULT).do(Assault("A1", "D1"))
    while isinstance(scene.question, AskPhase):
        scene.do(Done())
    return scene


def is_due(scene, seconds, acted_last):
    pace = ComputerPace()
    pace.still, pace.acted_last = seconds, acted_last
    return pace.is_due(scene.view, speed=1.0, hurried=False, may_arrange=True)


def test_it_waits_before_a_combat_but_not_again_after_its_own_rearrangement(combat):
    assert not is_due(combat, 1.0, acted_last=True) and is_due(combat, 3.0, acted_last=True)
    combat.do(advise(combat.view, Random(1)).action)
    assert is_due(combat, 1.0, acted_last=True)
    assert not is_due(combat, 1.0, acted_last=False)


def test_a_hint_to_rearrange_shows_ghosts_where_the_models_will_stand(combat):
    before, advice = combat["A1"].footprints, advise(combat.view, Random(1))
    [ghosts] = (each for each in advice_overlays(combat.view, advice) if isinstance(each, Ghosts))
    combat.do(advice.action)
    moved = {base.point for base in combat["A1"].footprints} - {base.point for base in before}
    assert moved and moved <= {base.point for base in ghosts.footprints}
