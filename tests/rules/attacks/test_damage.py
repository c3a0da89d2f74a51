import pytest

from game.rules.attacks.wounds_and_vehicle_damage import Casualties, VehicleDamage
from game.rules.model.actions import Choose, Damage
from game.rules.model.questions import Topic
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status
from game.table.shapes import gap
from game.table.terrain import TerrainKind
from tests.rules.attacks.skirmish import Skirmish, gun, hulls, men, unit
from tests.rules.scenes import piece

GUNS = (
    gun("heavy", S=5, name="light"),
    gun("heavy", S=4, name="lighter"),
    gun("heavy", S=3, name="lightest"),
)


def at_a_tank(weapon=None, *others, terrain=(), tank=None, facing=270, **state):
    """The tank's front, of armour 12, is 7.5″ away."""
    firer = unit(men(1, weapon or gun(S=8)), at=(20, 10))
    return Skirmish([firer], [unit(tank or hulls(), at=(20, 20), facing=facing, **state), *others], terrain)


@pytest.mark.parametrize(
    ("type", "rules", "speed", "fired"),
    [
        ("vehicle", [], 0, 3),
        ("vehicle", [], 0.1, 1),
        ("vehicle", [], 6, 1),
        ("vehicle", [], 6.1, 0),
        ("vehicle", ["fast"], 6, 3),
        ("vehicle", ["fast"], 12, 1),
        ("vehicle", ["fast"], 12.1, 0),
        ("walker", [], 0, 3),
        ("walker", [], 1, 2),
    ],
)
def test_speed_limits_the_guns(type, rules, speed, fired):
    tank = unit(hulls(1, *GUNS), at=(20, 10), type=type, rules=rules, speed=speed)
    game = Skirmish([tank], [unit(men(1), at=(20, 20))])
    if not fired:
        assert "too far to fire" in game.refuses()
        return
    game.shoot()
    for _ in range(fired):
        game.dice("to_hit", 1)
    assert game.settled
    assert game.lines("to_hit")[0].text.startswith("Light:")
    assert Mark.FIRED_STEADY not in game["A1"].marks


def test_choosing_a_vehicles_guns():
    game = Skirmish([unit(hulls(1, *GUNS), at=(20, 10), speed=3)], [unit(men(1), at=(20, 20))])
    assert "only 1 weapon" in game.refuses(weapons=("light", "lighter"))
    assert game.shoot(weapons=("lightest",)).lines("shoot")[0].detail == "1 × lightest"


@pytest.mark.parametrize(("speed", "fired"), [(0, "1 × big"), (1, "1 × light")])
def test_ordnance_fires_alone_and_standing_still(speed, fired):
    tank = hulls(1, GUNS[0], gun("heavy", S=8, rules=["ordnance"], name="big"))
    game = Skirmish([unit(tank, at=(20, 10), speed=speed, marks=["moved"])], [unit(men(5), at=(20, 20))])
    assert "nothing else" in game.refuses(weapons=("big", "light"))
    assert game.shoot().lines("shoot")[0].detail == fired


@pytest.mark.parametrize(("facing", "least"), [(270, 4), (250, 4), (240, 3), (0, 3), (90, 2)])
def test_the_facing_struck(facing, least):
    for face, text in ((least - 1, "holds"), (least, "glancing"), (least + 1, "penetrating")):
        game = at_a_tank(facing=facing).shoot().dice("to_hit", 6).dice("armour", face)
        assert text in game.lines("armour")[0].text


@pytest.mark.parametrize(("range", "dice"), [(15, 2), (14.9, 1)])
def test_melta_adds_a_die_within_half_range(range, dice):
    assert at_a_tank(gun(S=8, range=range, rules=["melta"])).shoot().dice("to_hit", 6).question.dice == dice


def test_ordnance_takes_the_best_of_two_dice():
    game = at_a_tank(gun("heavy", S=8, rules=["ordnance"])).shoot().dice("drift", 6, 1, 1, 1)
    assert "1 glancing hit" in game.dice("armour", 3, 4).lines("armour")[0].text


@pytest.mark.parametrize(
    ("shelter", "result"),
    [
        ({}, Status.IMMOBILISED),
        ({"marks": ["in smoke"]}, Status.SHAKEN),
        ({"rules": ["skimmer"], "speed": 6.1}, Status.SHAKEN),
        ({"rules": ["skimmer"], "speed": 6}, Status.IMMOBILISED),
        ({"terrain": [piece("wall", 15, 17, 25, 17.5)]}, Status.SHAKEN),
        ({"terrain": [piece("rocks", 15, 16, 20, 17)]}, Status.SHAKEN),
        ({"terrain": [piece("rocks", 15, 16, 19.7, 17)]}, Status.IMMOBILISED),
        ({"rules": ["open-topped"]}, Status.WEAPON_LOST),
    ],
)
def test_what_changes_a_penetrating_hit(shelter, result):
    game = at_a_tank(**shelter).shoot().dice("to_hit", 6).dice("armour", 6).dice("damage", 2)
    assert game["D1"].status == (result,)


def test_a_fast_skimmer_crashes_if_immobilised():
    game = at_a_tank(rules=["skimmer"], speed=7).shoot().dice("to_hit", 6).dice("armour", 6).dice("damage", 4)
    assert game["D1"].is_lost


@pytest.mark.parametrize("result", [Damage.SHAKEN, Damage.STUNNED])
def test_a_rattled_vehicle_cannot_shoot(result):
    tank, task = unit(hulls(1, gun()), at=(20, 10)), VehicleDamage("A1", 0, result)
    assert f"is {result}" in Skirmish([tank], [unit(men(1), at=(20, 20))], first=task).refuses()


def test_the_attacker_chooses_the_weapon_lost_and_it_fires_no_more():
    tank, task = unit(hulls(1, *GUNS[:2]), at=(20, 10)), VehicleDamage("A1", 0, Damage.WEAPON_LOST)
    game = Skirmish([tank], [unit(men(1), at=(20, 20))], first=task)
    assert (game.question.topic, game.question.side) == (Topic.LOSE_WEAPON, Side.DEFENDER)
    assert game.do(Choose("0")).shoot().lines("shoot")[0].detail == "1 × lighter"
    assert game["A1"].status == (Status.WEAPON_LOST,)


def test_hits_on_a_squadron_are_dealt_round_nearest_first():
    squadron = unit(hulls(2, armour=(10, 10, 10)), at=[(25, 20), (20, 20)])
    game = Skirmish([unit(men(1, gun(shots=3, S=8)), at=(20, 10))], [squadron]).shoot()
    game.dice("to_hit", 6, 6, 6).dice("armour", 6, 6, 6).dice("damage", 3, 1, 4)
    assert game.wounds("D1") == [1, 0]
    assert game["D1"].status == (Status.STUNNED,)


def test_a_wreck_stays_and_its_passengers_bail_out_wounded_on_four():
    game = at_a_tank(None, unit(men(10, Sv=4), at=(0, 0), aboard="D1"))
    hull = game["D1"].footprints[0]
    game.shoot().dice("to_hit", 6).dice("armour", 6).dice("damage", 4)
    game.dice("to_wound", 4, 4, 3, 1, 1, 1, 1, 1, 1, 1).dice("save", 4, 3).remove(0)
    (wreck,) = game.view.table.terrain
    assert (wreck.kind, wreck.outline) == (TerrainKind.WRECK, hull.corners)
    assert len(game["D2"].footprints) == 9
    assert all(gap(base, hull) <= 2 for base in game["D2"].footprints)


def test_an_explosion_wounds_models_within_its_reach():
    near = unit(men(3), at=[(24.5, 20), (24.4, 21.1), (25.6, 20)])
    game = at_a_tank(None, near, unit(hulls(), at=(17, 20)), unit(men(1), at=(0, 0), aboard="D1"))
    game.shoot().dice("to_hit", 6).dice("armour", 6).dice("damage", 6).dice("explosion", 3)
    game.dice("to_wound", 4, 3).remove(1).dice("to_wound", 3)
    assert game.settled
    assert (game.wounds("D2"), game["D3"].status, game["D4"].on_table) == ([1, 0, 1], (), True)
    xs = [x for x, _ in game.lines("explosion")[0].marker]
    assert (min(xs), max(xs)) == pytest.approx((16, 24))


@pytest.mark.parametrize(
    ("task", "left"),
    [
        (Casualties("D1", 9), [0, 0]),
        (Casualties("D1", 2, outright=True), [0, 0]),
        (Casualties("D1", 1, candidates=(1,)), [3, 2]),
        (Casualties("D1", 0), [3, 3]),
    ],
)
def test_the_owner_is_not_asked_without_a_real_choice(task, left):
    game = Skirmish([], [unit(men(2, W=3), at=(20, 20))], first=task)
    assert game.settled
    assert game.wounds("D1") == left


def test_a_wounded_model_is_finished_before_another_is_hurt():
    firers = [unit(men(1, gun()), at=(x, 10)) for x in (18, 22)]
    game = Skirmish(firers, [unit(men(2, W=3), at=(20, 20))])
    game.shoot().dice("to_hit", 6).dice("to_wound", 6).remove(1)
    assert game.shoot("A2").dice("to_hit", 6).dice("to_wound", 6).wounds("D1") == [3, 1]
