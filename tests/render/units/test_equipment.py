import pytest

from game.files.armies.army_files import parse_army
from game.render.units.equipment import Physique, Shape, equipment_of, leader_of

WEAPONS = """
weapons:
  musket: {range: 20, S: 3, type: rapid fire}
  lobber: {range: 20, S: 5, type: assault 1}
  torch: {range: template, S: 4, type: assault 1}
  shell: {range: 40, S: 7, type: heavy 1, mode of: tube}
  shot: {range: 40, S: 3, type: heavy 1, rules: [blast], mode of: tube}
  needle: {range: 40, S: 3, type: heavy 1, rules: [sniper]}
  spit: {range: 10, S: User, type: assault 1}
  flintlock: {range: 9, S: 3, type: pistol}
  maul: {type: melee, rules: [power fist]}
"""


def unit(*models, more=""):
    lines = ", ".join(f"{{{model}}}" for model in models)
    text = f"name: A\n{WEAPONS}units: [{{name: U, slot: troops, points: 1, models: [{lines}], {more}}}]"
    return parse_army(text.encode(), "a.yaml").army.entries[0]


@pytest.mark.parametrize(
    ("weapons", "shapes", "role"),
    [
        ("musket", [Shape.RIFLE], None),
        ("musket, lobber", [Shape.SPECIAL, Shape.RIFLE], "special"),
        ("torch", [Shape.FLAMER], "special"),
        ("musket, shell, shot", [Shape.LAUNCHER, Shape.RIFLE], "heavy"),
        ("needle", [Shape.LONG_RIFLE], None),
        ("maul, flintlock", [Shape.PISTOL, Shape.FIST], None),
    ],
)
def test_weapons_are_told_by_their_figures(weapons, shapes, role):
    squad = unit(f"weapons: [{weapons}]", "count: 5, weapons: [musket]")
    equipment = equipment_of(squad, squad.profiles[0])
    gun = equipment.support_weapon
    assert [arm.shape for arm in equipment.arms] == shapes
    assert (gun and ("heavy" if gun.heavy else "special")) == role


def test_two_guns_with_two_modes_each_are_lost_one_at_a_time():
    tank = unit("armour: 12, weapons: [shell, shot, shell, shot]", more="type: vehicle")
    assert [arm.lost for arm in equipment_of(tank, tank.profiles[0], (2, 3)).arms] == [False, True]


@pytest.mark.parametrize(
    ("line", "physique"),
    [
        ("count: 3", Physique.TROOPER),
        ("BS: 3, T: 3, Sv: 5+", Physique.TROOPER),
        ("BS: 3, S: 4, T: 4, Sv: 3+, weapons: [musket]", Physique.PLATE),
        ("BS: 2, T: 5, I: 2, weapons: [musket]", Physique.BRUTE),
        ("BS: 3, S: 3, T: 3, weapons: [spit]", Physique.CREATURE),
        ("BS: 0, S: 2, T: 2, W: 4", Physique.SWARM),
    ],
)
def test_a_physique_is_told_by_the_stat_line(line, physique):
    squad = unit(line)
    assert equipment_of(squad, squad.profiles[0]).physique is physique


@pytest.mark.parametrize(
    ("last", "leader"),
    [
        ("name: Warden Sergeant, Ld: 7", "Warden Sergeant"),
        ("name: Warden Prime, Ld: 8", "Warden Prime"),
        ("name: Reeve, Ld: 7", "Reeve"),
        ("name: Gunner, Ld: 7, weapons: [shell]", None),
    ],
)
def test_the_leader_is_not_merely_the_first_single_model(last, leader):
    squad = unit("name: Warden, Ld: 7, weapons: [torch]", "name: Warden, count: 7, Ld: 7", last)
    assert getattr(leader_of(squad), "name", None) == leader
