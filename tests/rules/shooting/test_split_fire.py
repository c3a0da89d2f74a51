"""A unit that splits its fire between two targets."""

import pytest

from tests.rules.attacks.skirmish import Skirmish, gun, hulls, men, unit

RIFLE, CANNON, PISTOL = gun(name="rifle"), gun(name="cannon", S=8), gun(name="pistol", S=3)


def facing_two(firers):
    return Skirmish([firers], [unit(men(3), at=(20, 20)), unit(men(3), at=(30, 20))])


@pytest.mark.parametrize("rule", ["target lock", "fire control"])
def test_the_rest_fire_at_a_second_target_and_no_model_fires_twice(rule):
    scene = facing_two(unit(men(1, CANNON, PISTOL, rules=[rule]), men(2, RIFLE, PISTOL), at=(20, 10)))
    scene.shoot(weapons=("cannon",)).dice("to_hit", 1)
    assert "A1" in scene.question.units
    scene.shoot(target="D2").dice("to_hit", 1, 1)
    assert [line.detail for line in scene.lines("shoot")] == ["1 × cannon", "2 × rifle"]
    assert "already shot" in scene.refuses()


def test_without_the_rule_there_is_no_second_target():
    scene = facing_two(unit(men(1, CANNON), men(2, RIFLE), at=(20, 10)))
    assert "already shot" in scene.shoot(weapons=("cannon",)).dice("to_hit", 1).refuses(target="D2")


def test_a_vehicle_fires_no_more_guns_in_all_than_its_speed_allows():
    def after_the_cannon(speed):
        tank = unit(hulls(1, CANNON, RIFLE), at=(20, 10), rules=["target lock"], speed=speed)
        return facing_two(tank).shoot(weapons=("cannon",)).dice("to_hit", 1)

    assert after_the_cannon(0).shoot(target="D2").lines("shoot")[1].detail == "1 × rifle"
    assert "already fired" in after_the_cannon(5).refuses(target="D2")
