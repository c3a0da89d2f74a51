"""Choosing guns and firing modes, holding a gun back, and shots that the referee would refuse."""

import pytest

from game.rules.model.actions import EnterResult, Loss, SetStatus, Shoot
from game.rules.model.questions import AskResult, Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status
from game.rules.odds.attack_forecast import forecast_shot, weapon_choice
from tests.rules.attacks.skirmish import Skirmish, duel, gun, hulls, men, unit
from tests.rules.scenes import battle, squad

FRAG = gun("heavy", S=3, name="frag", mode_of="launcher")
KRAK = gun("heavy", S=8, name="krak", mode_of="launcher")


def fired(game, **choices):
    return sorted(row.title for row in forecast_shot(game.view, Shoot("A1", "D1", **choices)).rows)


def squad_with(*special):
    return Skirmish(
        [unit(men(2, gun(name="rifle")), men(1, *special), at=(20, 10))], [unit(men(4), at=(20, 21))]
    )


def test_a_squad_fires_the_chosen_mode_beside_its_other_guns():
    game = squad_with(FRAG, KRAK)
    assert fired(game) == ["1 × krak", "2 × rifle"]
    assert fired(game, prefer=("frag",)) == fired(game, hold=("krak",)) == ["1 × frag", "2 × rifle"]
    game.shoot(prefer=("frag",), hold=("rifle",)).dice("to_hit", 4).dice("to_wound", 3)
    assert (game.needs("to_wound"), game.wounds("D1")) == ([4], [1, 1, 1, 1])


def test_holding_a_heavy_weapon_back_leaves_the_squad_free_to_assault():
    game = squad_with(KRAK).shoot(hold=("krak",)).dice("to_hit", 1, 1)
    assert game.settled and Mark.FIRED_STEADY not in game["A1"].marks


def test_a_one_shot_gun_is_spent_only_if_it_is_fired():
    once = gun(S=8, name="rocket", rules=["one shot"])
    assert fired(squad_with(gun(name="pistol"), once), prefer=("rocket",)) == ["1 × rocket", "2 × rifle"]
    assert squad_with(once).shoot()["A1"].spent
    assert not squad_with(once).shoot(hold=("rocket",))["A1"].spent


def test_choices_that_make_no_sense_are_refused():
    game = squad_with(KRAK)
    assert "no axe to fire" in game.refuses(hold=("axe",))
    assert "both fired and held back" in game.refuses(prefer=("krak",), hold=("krak",))
    assert "held back" in game.refuses(hold=("krak", "rifle"))


def test_a_moving_vehicle_counts_guns_and_not_modes():
    game = duel(hulls(1, FRAG, KRAK), men(4), speed=5.0)
    assert weapon_choice(game.view, game["A1"]) is None
    game = duel(hulls(1, FRAG, KRAK, gun(shots=3)), men(4), speed=5.0)
    assert fired(game) == ["3 × gun"]
    assert fired(game, prefer=("frag",)) == ["1 × frag"]
    assert game.shoot(weapons=("frag", "krak")).lines("shoot")[0].detail == "1 × krak"


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (lambda: duel(men(1, gun(range=6)), men(4)), "out of range"),
        (lambda: duel(men(1), men(4)), "no gun"),
        (lambda: duel(hulls(1, gun()), men(4)).do(SetStatus("A1", Status.SHAKEN, True)), "shaken"),
    ],
)
def test_the_players_may_overrule_the_referee(game, why):
    game = game()
    assert why in game.refuses()
    assert "not an enemy" in game.refuses(target="A2", overrule=True)
    game.shoot(overrule=True)
    assert isinstance(game.question, AskResult) and why in game.lines("override")[-1].detail
    assert "Answer the card first" in game.refuses(overrule=True)
    game.do(EnterResult((Loss("D1", 3, 1),)))
    assert game.settled and game.wounds("D1") == [1, 1, 1, 0]


def test_an_entered_shot_still_needs_range():
    assert "out of range" in duel(men(1, gun(range=6)), men(4)).refuses(by_hand=True)


def test_a_shot_from_a_skipped_phase_still_causes_a_morale_test():
    game = battle([(squad(), (10, 2))], [(squad(4), (10, 45))]).skip_to(Phase.MOVEMENT, Side.DEFENDER)
    game.do(Shoot("A1", "D1", overrule=True)).enter(D1=1).roll(1, 2, purpose="morale")
    assert (game.question.phase, game.question.side) == (Phase.MOVEMENT, Side.DEFENDER)
