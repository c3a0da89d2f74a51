import pytest

from game.rules.assault.death_or_glory import DeathOrGlory
from game.rules.model.actions import Choose
from game.rules.model.sides import Side
from game.rules.model.units import Status
from tests.rules.attacks.skirmish import Skirmish, blade, gun, hulls, men, unit
from tests.rules.scenes import piece


def brawl(ours, theirs, charging=False, terrain=(), type=None):
    """Two ranks in base contact."""
    attackers = unit(ours, at=(20, 20), foes=("D1",), marks=["charging"] * charging, type=type)
    return Skirmish([attackers], [unit(theirs, at=(20, 21), foes=("A1",))], terrain).fight()


def on_a_vehicle(ours, tank=None, attacker_type=None, **state):
    """Against its rear, of armour 10."""
    attackers = unit(ours, at=(20, 17.5), foes=("D1",), type=attacker_type)
    return Skirmish([attackers], [unit(tank or hulls(), at=(20, 20), foes=("A1",), **state)]).fight()


def order_of_striking(game):
    while getattr(game.question, "purpose", "") == "to_hit":
        game.dice("to_hit", *[1] * game.question.dice)
    return [line.text.split(": ")[1] for line in game.lines("initiative")]


@pytest.mark.parametrize(
    ("charging", "rules", "dice"), [(False, [], 2), (True, [], 3), (True, ["two hand weapons"], 4)]
)
def test_attacks_in_contact(charging, rules, dice):
    assert brawl(men(1, A=2, I=4, rules=rules), men(1), charging).question.dice == dice


def test_models_within_two_inches_make_one_plain_attack():
    ours = unit(men(3, blade("power fist"), A=3), at=[(20, 20), (20, 18), (20, 16.9)], foes=("D1",))
    game = Skirmish([ours], [unit(men(1, I=1, Sv=3, W=2), at=(20, 21), foes=("A1",))]).fight()
    game.dice("to_hit", 4).dice("to_wound", 4).dice("save", 3).dice("to_hit", 1).dice("to_hit", 1, 1, 1)
    assert [line.unit for line in game.lines("to_hit")] == ["A1", "D1", "A1"]


def test_the_slain_do_not_strike_back():
    game = brawl(men(2, I=4), men(2)).dice("to_hit", 4, 3).dice("to_wound", 4).remove(0).dice("to_hit", 1)
    assert game.lines("combat_result")[0].side is Side.ATTACKER
    assert (game.question.purpose, game.question.unit) == ("morale", "D1")


def test_ties_strike_together_and_a_draw_is_rolled_off():
    game = (
        brawl(men(2), men(2))
        .dice("to_hit", 4, 1)
        .dice("to_wound", 4)
        .dice("to_hit", 4, 1)
        .dice("to_wound", 4)
    )
    assert "drawn" in game.remove(0).remove(0).lines("combat_result")[0].text


@pytest.mark.parametrize(("ours", "theirs", "needs"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5)])
def test_weapon_skill(ours, theirs, needs):
    assert brawl(men(1, WS=ours, I=9), men(1, WS=theirs)).dice("to_hit", 1).needs("to_hit") == [needs]


@pytest.mark.parametrize(
    ("ours", "theirs", "charging", "order"),
    [
        (men(1, I=5), men(1), True, ["D1", "A1"]),
        (men(1, I=1, rules=["frag grenades"]), men(1), True, ["A1 and D1"]),
        (men(1, I=5), men(1), False, ["A1", "D1"]),
        (men(1, I=1), men(1, blade("power fist"), I=5), True, ["A1", "D1"]),
        (men(1, blade("power fist"), rules=["frag grenades"]), men(1), True, ["D1", "A1"]),
    ],
)
def test_a_unit_charged_in_cover(ours, theirs, charging, order):
    assert order_of_striking(brawl(ours, theirs, charging, [piece("woods", 15, 20.6, 25, 25)])) == order


def test_frag_grenades_do_nothing_in_the_open():
    assert order_of_striking(brawl(men(1, I=2, rules=["frag grenades"]), men(1), True)) == ["D1", "A1"]


def test_there_are_no_cover_saves():
    game = brawl(men(1, I=4), men(1), terrain=[piece("ruins", 15, 15, 25, 25)])
    assert game.dice("to_hit", 6).dice("to_wound", 6)["D1"].is_lost


@pytest.mark.parametrize(
    ("ours", "type"),
    [
        (men(1, blade("power weapon"), I=4), None),
        (men(1, rules=["power weapon"], I=4), None),
        (men(1, I=4), "monster"),
    ],
)
def test_only_an_invulnerable_save_stops_a_power_weapon_or_a_monster(ours, type):
    game = brawl(ours, men(1, Sv=2, invulnerable=5), type=type).dice("to_hit", 6).dice("to_wound", 6)
    assert game.dice("save", 4).needs("save") == [5]


@pytest.mark.parametrize(("strength", "toughness", "needs"), [(3, 6, 4), (4, 7, 3), (6, 10, 4)])
def test_a_power_fist_strikes_last_at_double_strength_up_to_ten(strength, toughness, needs):
    game = brawl(men(1, blade("power fist"), S=strength, I=9), men(1, T=toughness, Sv=2, I=1))
    game.dice("to_hit", 1).dice("to_hit", 6).dice("to_wound", 6)
    assert game.needs("to_wound") == [needs]
    assert game["D1"].is_lost


@pytest.mark.parametrize(
    ("state", "needs"),
    [({"speed": 6}, 4), ({"speed": 6.1}, 6), ({"rules": ["skimmer"]}, 6)],
)
def test_hitting_a_moving_vehicle(state, needs):
    game = on_a_vehicle(men(1, S=5), **state).dice("to_hit", 1)
    assert game.needs("to_hit") == [needs]
    assert not game["A1"].engaged
    assert not game.lines("combat_result")


@pytest.mark.parametrize(
    ("ours", "type", "glance"),
    [
        (men(1, S=4), None, (6,)),
        (men(1, A=3, rules=["krak grenades"]), None, (4,)),
        (men(1, A=3, rules=["krak grenades", "melta bombs"]), None, (1, 1)),
        (men(1, S=5), "monster", (2, 3)),
        (men(1, blade("power fist"), S=4), None, (2,)),
    ],
)
def test_a_still_vehicle_is_hit_automatically_on_the_facing_attacked(ours, type, glance):
    game = on_a_vehicle(ours, attacker_type=type).dice("armour", *glance).dice("damage", 1)
    assert game["D1"].status == (Status.SHAKEN,)


def test_a_walker_fights_by_weapon_skill_on_its_front_with_its_fist_at_initiative():
    walker = hulls(1, blade("walker fist"), WS=4, S=3, I=4, A=1)
    game = on_a_vehicle(men(1, W=3, T=6, Sv=2, rules=["krak grenades"]), walker, type="walker")
    game.dice("to_hit", 3).dice("to_wound", 4).dice("to_hit", 4).dice("armour", 6).dice("damage", 1)
    assert game.wounds("A1") == [2]
    assert "front armour 12" in game.lines("armour")[0].detail
    assert game.lines("combat_result")[0].detail == "1 wound each"


def test_a_combat_of_several_units_has_one_result():
    ours = [
        unit(men(1, I=5), at=(19, 20), foes=("D1",)),
        unit(men(1, I=4, S=6), at=(22, 20), foes=("D1", "D2")),
    ]
    theirs = [
        unit(men(2), at=[(20, 20), (19, 21)], foes=("A1", "A2")),
        unit(men(1, W=3), at=(23, 20), foes=("A2",)),
    ]
    game = Skirmish(ours, theirs).fight().dice("to_hit", 1).dice("to_hit", 6).dice("to_wound", 6)
    game.dice("to_hit", 6, 6).dice("to_wound", 6, 1)
    assert [(line.unit, line.target) for line in game.lines("to_hit")] == [
        ("A1", "D1"),
        ("A2", "D2"),
        ("D1", "A1"),
    ]
    result = game.lines("combat_result")[0]
    assert (result.side, result.detail) == (Side.ATTACKER, "3 wounds to 1")


def test_a_walkers_explosion_wins_it_nothing():
    walker = hulls(1, WS=4, S=6, I=1, A=1)
    ours = unit(men(3, rules=["melta bombs"]), at=[(20, 17.5), (20, 14.5), (20, 13)], foes=("D1", "D2"))
    theirs = [unit(walker, at=(20, 20), foes=("A1",), type="walker"), unit(men(1), at=(40, 40), foes=("A1",))]
    game = Skirmish([ours], theirs).fight().dice("to_hit", 6).dice("armour", 6, 6).dice("damage", 6)
    game.dice("explosion", 3).dice("to_wound", 6, 6).remove(0, 1)
    assert game.lines("combat_result")[0].side is Side.ATTACKER


def facing_a_tank():
    squad = unit(men(2, gun()), men(1, gun(S=8, rules=["melta"]), name="Gunner"), at=(20, 15))
    return Skirmish([unit(hulls(), at=(20, 10))], [squad], first=DeathOrGlory("D1", "A1"))


@pytest.mark.parametrize(("damage", "lives"), [(1, False), (3, True), (4, True), (5, False), (6, True)])
def test_death_or_glory(damage, lives):
    game = facing_a_tank()
    assert [choice.key for choice in game.question.choices] == ["stand aside", "0", "2"]
    game.do(Choose("2")).dice("armour", 2, 2).dice("damage", damage)
    assert game.wounds("D1") == [1, 1, int(lives)]


def test_a_hopeless_stand_is_fatal_and_standing_aside_is_not():
    assert "cannot succeed" in facing_a_tank().question.choices[1].hint
    assert facing_a_tank().do(Choose("0")).wounds("D1") == [0, 1, 1]
    assert facing_a_tank().do(Choose("stand aside")).wounds("D1") == [1, 1, 1]
