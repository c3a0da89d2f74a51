"""A walker that cannot move is not carried along by the rest of its squadron."""

import pytest
from msgspec.structs import replace

from game.armies.army import UnitType
from game.rules.model.actions import Assault, SetStatus
from game.rules.model.questions import Phase
from game.rules.model.units import Status
from game.table.shapes import Pose
from tests.rules.scenes import battle, squad, vehicle


def walkers_near_a_squad(*friends):
    entry = vehicle(name="Striders", count=2, type=UnitType.WALKER)
    entry = replace(entry, profiles=(replace(entry.profiles[0], WS=4, S=5, I=3, A=2),))
    return battle([(entry, [Pose(30, 10, 90), Pose(35, 10, 90)]), *friends], [(squad(), (30, 16))])


@pytest.mark.parametrize("status", [Status.IMMOBILISED, Status.STUNNED])
def test_the_squadron_cannot_charge(status):
    # The friends can charge, so the phase is not passed over.
    scene = walkers_near_a_squad((squad(), (30, 20))).do(SetStatus("A1", status, True, 0))
    scene.skip_to(Phase.ASSAULT)
    assert "must stay by it" in scene.refusal(Assault("A1", "D1"))


def test_a_squadron_that_wins_a_combat_cannot_advance():
    scene = walkers_near_a_squad().skip_to(Phase.ASSAULT).do(Assault("A1", "D1"))
    scene.do(SetStatus("A1", Status.IMMOBILISED, True, 0))
    scene.enter(D1=5)
    assert [choice.key for choice in scene.question.choices] == ["consolidate", "stay"]
