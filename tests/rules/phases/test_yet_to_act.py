"""The Shooting phase's list of units is remembered between orders, and must not go stale."""

import pytest

from game.files.catalogue import make_matchup
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.model.actions import Shoot
from game.rules.model.questions import Phase
from game.rules.phases.orders import run_faults, smoke_faults
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import shoot_faults
from tests.rules.attacks.skirmish import Skirmish, gun, men, unit


@pytest.mark.parametrize("armies", [("horde", "mechanised"), ("mechanised", "elite")])
def test_it_lists_the_units_that_have_a_legal_order(armies):
    game = Game.new(make_matchup("pitched-battle", *armies, points=750), seed=3)
    play_until(game, lambda view: view.turn > 3)
    asked = [view for view in game.views() if getattr(view.question, "phase", None) is Phase.SHOOTING]
    assert len(asked) > 10
    for view in asked:
        enemies = view.on_table(view.active.other)
        assert view.question.units == tuple(
            u.id
            for u in view.units_of(view.active)
            if not run_faults(view, u)
            or not smoke_faults(u)
            or (not u.joined and any(not shoot_faults(view, Shoot(u.id, e.id)) for e in enemies))
        )


def test_an_order_does_not_plan_the_other_units_shots_again(monkeypatch):
    firers = [unit(men(1, gun()), at=(20 * n, 10)) for n in (1, 2, 3)]
    skirmish = Skirmish(firers, [unit(men(5), at=(20 * n, 20)) for n in (1, 2, 3)])
    planned, first_shot = [], FirePlan.first_shot
    monkeypatch.setattr(
        FirePlan, "first_shot", lambda plan: planned.append(plan._unit.id) or first_shot(plan)
    )
    skirmish.shoot().dice("to_hit", 1)
    assert skirmish.question.units[:2] == ("A2", "A3")
    assert set(planned) == {"A1"}
