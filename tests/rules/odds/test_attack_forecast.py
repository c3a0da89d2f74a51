import pytest

from game.armies.profiles import Profile
from game.rules.model.actions import Shoot
from game.rules.odds.attack_forecast import (
    GunRange,
    forecast_charge,
    forecast_fight,
    forecast_shot,
    gun_ranges,
    target_options,
    weapon_choice,
)
from tests.rules.attacks.skirmish import Skirmish, blade, duel, gun, hulls, men, unit
from tests.rules.scenes import piece

SHOT = Shoot("A1", "D1")
RIFLE, CANNON = gun("rapid fire", S=3, name="rifle"), gun("heavy", 2, 36, S=8, AP=3, name="cannon")


def texts(forecast):
    return [(row.title, row.hit, row.wound, row.save) for row in forecast.rows]


def squad(**state):
    return unit(men(3, RIFLE), men(1, CANNON, BS=4), at=(20, 10), **state)


def test_ranges_follow_from_how_the_unit_has_moved():
    still, moved = (Skirmish([squad(marks=marks)], []) for marks in ([], ["moved"]))
    assert gun_ranges(still.view, still["A1"]) == [GunRange("cannon", 36, 1), GunRange("rifle", 24, 3, 12)]
    assert gun_ranges(moved.view, moved["A1"]) == [
        GunRange("cannon", 36, 1, held="cannot fire after moving"),
        GunRange("rifle", 12, 3),
    ]


def test_what_a_unit_can_see_and_reach():
    enemies = [unit(men(1), at=at) for at in ((20, 20), (5, 10), (70, 10))]
    game = Skirmish([squad()], enemies, [piece("rocks", 10, 5, 11, 15)])
    found = [(p.target, p.distance, "".join(p.faults)) for p in target_options(game.view, game["A1"])[:3]]
    assert [(target, distance) for target, distance, _ in found] == [("D1", 9), ("D2", 14), ("D3", 46)]
    assert not found[0][2] and "sight blocked" in found[1][2] and "out of range" in found[2][2]


def test_a_shot_says_what_each_gun_needs_and_why():
    game = Skirmish(
        [squad()], [unit(men(3, T=4, W=2, Sv=3), at=(20, 20))], [piece("bushes", 21.6, 19, 25, 25)]
    )
    forecast = forecast_shot(game.view, SHOT)
    assert texts(forecast) == [
        ("6 × rifle", "4+ (BS 3)", "5+ (S 3 against T 4)", "3+ armour"),
        (
            "2 × cannon",
            "3+ (BS 4)",
            "2+ (S 8 against T 4, kills outright)",
            "none (AP 3 beats 3+) for 2 hits in 3, then 6 cover for 1 hit in 3",
        ),
    ]
    assert forecast.steady
    assert not forecast_shot(game.view, Shoot("A1", "D1", ready_to_assault=True)).steady


def test_a_shot_says_who_cannot_fire_and_why():
    firers = unit(men(3, RIFLE), men(1, CANNON), at=[(20, 10), (30, 16), (20, 2), (21, 10)], marks=["moved"])
    game = Skirmish([firers], [unit(men(1), at=(20, 20))], [piece("rocks", 25, 12, 26, 25)])
    forecast = forecast_shot(game.view, SHOT)
    assert forecast.silent == (
        "Rifle: line of sight blocked by the rocks",
        "Rifle: out of range (12″ after moving)",
        "Cannon: a heavy weapon cannot fire after moving",
    )
    assert [firer.weapons for firer in forecast.firers] == [("rifle",), (), (), ()]
    assert [bool(firer.line.blocked_by) for firer in forecast.firers[:2]] == [False, True]


def test_a_shot_at_a_vehicle():
    game = Skirmish([squad()], [unit(hulls(), at=(23, 20), facing=270, marks=["in smoke"])])
    forecast = forecast_shot(game.view, SHOT)
    assert forecast.rows[0].wound == "S 8 + D6 against front armour 12 (in smoke: only glances)"
    assert forecast.silent == ("3 × rifle: cannot harm D1",)
    assert "an 11% chance of a wreck" in forecast.summary


def test_the_marker_shown_is_the_marker_used():
    game = duel(men(1, gun(rules=["blast"], notes=("rending",))), men(5))
    forecast = forecast_shot(game.view, SHOT)
    assert forecast.markers == (game.shoot().dice("to_hit", 6).lines("marker")[0].marker,)
    assert forecast.notes == ("gun: rending",)


def test_a_shot_without_stats_says_so():
    forecast = forecast_shot(duel(men(1, RIFLE), Profile("Mob", 3)).view, SHOT)
    assert (forecast.entered, forecast.expected, forecast.notes) == (True, None, ("D1: no T or armour",))


@pytest.mark.parametrize(("speed", "choice"), [(0, None), (3, (["rifle", "cannon"], 1))])
def test_a_vehicles_choice_of_guns(speed, choice):
    game = Skirmish([unit(hulls(1, RIFLE, CANNON), at=(20, 10), speed=speed)], [])
    assert weapon_choice(game.view, game["A1"]) == choice


def test_a_fight_is_listed_in_the_order_of_striking():
    ours = unit(men(1, blade("power fist", name="fist"), A=2), men(1), at=[(20, 20), (20, 19)], foes=("D1",))
    game = Skirmish([ours], [unit(men(1, WS=4, I=4, Sv=4), at=(20, 21), foes=("A1",))])
    forecast = forecast_fight(game.view, ["D1"])
    assert [row.when for row in forecast.rows] == ["Initiative 4", "Initiative 3", "Striking last"]
    assert texts(forecast)[2] == (
        "2 × fist",
        "4+ (WS 3 against 4)",
        "2+ (S 6 against T 3)",
        "none (ignores armour)",
    )
    assert (set(forecast.in_contact), forecast.supporting) == ({("D1", 0), ("A1", 0)}, (("A1", 1),))
    assert forecast.expected["A1"].casualties == pytest.approx(4 / 6 * 3 / 6)


def test_a_charge_is_forecast_from_where_it_would_end():
    near, far = (duel(men(3, I=4), men(3), gap) for gap in (5, 7))
    assert forecast_charge(near.view, near["A1"], near["D1"]).rows[0].title.startswith("6 ×")
    assert forecast_charge(far.view, far["A1"], far["D1"]) is None


@pytest.mark.parametrize("rule", ["rending", "choppa", "lightning claws", "witchblade", "warscythe"])
def test_a_weapons_rule_on_a_whole_unit_does_not_arm_its_supporting_attacks(rule):
    def wounds(places, rules):
        ours = unit(men(len(places), I=5), at=places, foes=("D1",), rules=rules)
        theirs = unit(men(1, W=9, Sv=2, invulnerable=5), at=(20, 21), foes=("A1",))
        return forecast_fight(Skirmish([ours], [theirs]).view, ["A1"]).expected["D1"].wounds

    front, behind = (20, 20), (20, 19)
    assert wounds([front], [rule]) > wounds([front], [])
    # A plain blow hits on 4+, wounds on 4+, and gets past the armour on a 1.
    assert wounds([front, behind], [rule]) - wounds([front], [rule]) == pytest.approx(1 / 2 / 2 / 6)
