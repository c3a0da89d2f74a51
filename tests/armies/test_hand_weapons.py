import pytest

from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.hand_weapons import hand_weapon_warnings
from game.armies.profiles import Profile, Rule, Weapon, WeaponType

PISTOL, RIFLE = Weapon("pistol", WeaponType.PISTOL), Weapon("rifle", WeaponType.RAPID_FIRE)
SWORD = Weapon("sword", WeaponType.MELEE)
RULE = (Rule.TWO_HAND_WEAPONS,)


def warnings(*weapons, line_rules=(), **unit):
    line = Profile("Raider", weapons=weapons, rules=line_rules)
    return hand_weapon_warnings(Army("Host", (Entry("Raiders", Slot.TROOPS, 10, (line,), **unit),)))


@pytest.mark.parametrize("weapons", [(PISTOL, SWORD), (SWORD, SWORD), (RIFLE, SWORD, PISTOL)])
def test_a_model_armed_in_both_hands_is_pointed_out(weapons):
    (warning,) = warnings(*weapons)
    assert warning.startswith("Raiders: Raider ") and "`two hand weapons`" in warning


@pytest.mark.parametrize(
    "weapons",
    [
        (SWORD,),
        (PISTOL, PISTOL),
        (RIFLE, SWORD),
        (PISTOL, Weapon("maul", WeaponType.MELEE, notes=("Two-handed",))),
        (PISTOL, Weapon("two handed axe", WeaponType.MELEE)),
    ],
)
def test_other_weapons_give_no_extra_attack(weapons):
    assert not warnings(*weapons)


def test_the_rule_counts_wherever_it_is_given_and_walkers_need_none():
    assert not warnings(PISTOL, SWORD, rules=RULE)
    assert not warnings(PISTOL, SWORD, line_rules=RULE)
    assert not warnings(PISTOL, Weapon("sword", WeaponType.MELEE, rules=RULE))
    assert not warnings(SWORD, SWORD, type=UnitType.WALKER)
