"""A reminder shows when there is something to settle, and a forecast tells it from what the referee does."""

import pytest

from game.armies.army import UnitType
from game.rules.model.actions import SetStatus, Shoot
from game.rules.model.units import Status
from game.rules.morale.morale_tests import MoraleTest
from game.rules.odds.attack_forecast import forecast_charge, forecast_shot
from game.rules.special_rules.happening import RuleMoment
from game.rules.special_rules.reminders import reminders_now
from game.table.terrain import TerrainKind, TerrainPiece, TerrainTraits
from tests.rules.attacks.skirmish import Skirmish, duel, gun, hulls, men, unit


def shown(skirmish):
    return [each.rule for each in reminders_now(skirmish.view)]


@pytest.mark.parametrize(("faces", "rules"), [((1, 1), []), ((6, 6), ["gretchin mob"])])
def test_a_rule_for_a_failed_test_shows_once_the_test_is_failed(faces, rules):
    mob = unit(men(5, rules=["gretchin mob"]), at=(20, 30))
    skirmish = Skirmish([mob], [], first=MoraleTest("A1", "It is afraid."))
    assert shown(skirmish) == []
    assert shown(skirmish.dice("morale", *faces)) == rules


@pytest.mark.parametrize(("gap", "count"), [(11, 1), (13, 0)])
def test_a_rule_with_a_reach_shows_only_with_an_enemy_in_it(gap, count):
    assert len(shown(duel(men(1, rules=["gauss flux arc projectors"]), men(1), gap))) == count


def test_a_stunned_vehicle_is_not_reminded_to_fire():
    skirmish = duel(hulls(rules=["gauss flux arc projectors"]), men(1), 8)
    assert shown(skirmish) and not shown(skirmish.do(SetStatus("A1", Status.STUNNED, True)))


@pytest.mark.parametrize(("name", "rules"), [("Old Minefield", ["mine sweeper"]), ("Orchard", [])])
def test_a_rule_about_terrain_shows_only_on_a_table_that_has_it(name, rules):
    piece = TerrainPiece(TerrainKind.WALL, ((50, 50), (55, 50), (55, 55)), TerrainTraits(), name)
    sweepers = unit(men(1, rules=["mine sweeper"]), at=(20, 30))
    assert shown(Skirmish([sweepers], [], [piece], first=RuleMoment("deployment"))) == rules


@pytest.mark.parametrize(("reach", "rules"), [(24, ["odd"]), (6, [])])
def test_a_guns_rule_shows_only_if_that_gun_is_fired(reach, rules):
    odd = gun(range=reach, name="odd gun", rules=["odd: {when: shooting, text: It may misfire.}"])
    skirmish = Skirmish([unit(men(1, gun()), men(1, odd), at=(20, 10))], [unit(men(1), at=(20, 20))])
    assert len(forecast_shot(skirmish.view, Shoot("A1", "D1")).notes) == len(rules)
    assert shown(skirmish.shoot()) == rules


def test_a_morale_test_names_the_rule_that_gives_it_a_second_chance():
    mob = unit(men(5, rules=["mob rule"]), at=(20, 30))
    skirmish = Skirmish([mob], [], first=MoraleTest("A1", "It is afraid."))
    assert skirmish.question.text.endswith("If it fails, mob rule may save it.")


def test_a_rule_that_the_referee_rolls_for_is_not_left_to_the_players():
    skirmish = duel(men(1, rules=["roar: {when: charging, test: 4+, set: {A: +1}}"]), men(1), 3)
    forecast = forecast_charge(skirmish.view, skirmish["A1"], skirmish["D1"])
    assert forecast.notes == () and forecast.first[0].startswith("A1, roar (50%):")


@pytest.mark.parametrize(("strength", "is_warned"), [(5, True), (6, False)])
def test_the_forecast_says_when_no_blow_can_harm_a_walker(strength, is_warned):
    # A 6 on top of Strength 6 just glances armour 12.
    walker = hulls(WS=4, S=6, I=4, A=2)
    skirmish = Skirmish(
        [unit(men(3, S=strength), at=(20, 10))], [unit(walker, at=(20, 15), type=UnitType.WALKER)]
    )
    summary = forecast_charge(skirmish.view, skirmish["A1"], skirmish["D1"]).summary
    assert ("No blow can harm D1" in summary) is is_warned


@pytest.mark.parametrize(("second", "shots"), [((3, 4), 2), ((4, 4), 1)])
def test_the_referee_takes_each_psychic_test_that_a_gun_needs(second, shots):
    skirmish = duel(men(2, gun(rules=["psychic shot"]), Ld=7), men(1)).shoot()
    skirmish.dice("rule", 1, 2).dice("rule", *second)
    assert (skirmish.question.purpose, skirmish.question.dice, shown(skirmish)) == ("to_hit", shots, [])


def test_a_lone_psyker_that_fails_its_test_fires_nothing():
    skirmish = duel(men(1, gun(rules=["psychic shot"]), Ld=7), men(1)).shoot().dice("rule", 4, 4)
    assert skirmish.lines("shoot") == [] and "A1" not in skirmish.question.units
