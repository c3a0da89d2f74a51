import pytest

from game.armies.profiles import Rule, WeaponType
from game.files import stat_text
from game.files.spelling import Unreadable
from game.files.stat_text import Firing, Range


@pytest.mark.parametrize(
    ("text", "value", "exact"),
    [
        ("4", 4, True),
        ("–", None, True),
        ("4(5)", 4, False),
        ("2+1", 2, False),
        ("14/11", 14, False),
        ("4*", 4, False),
        ("D6", None, False),
        ("2D6+1", None, False),
        ("3+", None, False),
        ("+1", None, False),
        ("User x2", None, False),
    ],
)
def test_stats(text, value, exact):
    assert stat_text.stat(text) == (value, exact)


@pytest.mark.parametrize(
    ("text", "value", "exact"),
    [
        ("5+", (5, None), True),
        ("5", (5, None), True),
        ("-", (None, None), True),
        ("3+/5+", (3, 5), True),
        ("3/5+", (3, 5), True),
        ("-/5+", (None, 5), True),
        ("4++", (None, 4), True),
        ("3+ (4++)", (3, 4), True),
        ("3+ 4++", (3, 4), True),
        ("4+ inv", (None, 4), True),
        ("3+(2+)", (3, None), False),
        ("2+*", (2, None), False),
    ],
)
def test_saves(text, value, exact):
    assert stat_text.save(text) == (value, exact)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('12"', Range(12)),
        ("2 ft", Range(24)),
        ("12 to 48", Range(48, 12)),
        ("0-24", Range(24)),
        ("G48", Range(48, 0, (Rule.BARRAGE,))),
        ('G12-48"', Range(48, 12, (Rule.BARRAGE,))),
        ("Template", Range(rules=(Rule.TEMPLATE,))),
        ("Melee", Range(melee=True)),
        ("-", Range()),
    ],
)
def test_ranges(text, value):
    assert stat_text.weapon_range(text) == (value, True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Rapid_Fire", Firing(WeaponType.RAPID_FIRE)),
        ("Heavy 1/Blast", Firing(WeaponType.HEAVY, 1, (Rule.BLAST,))),
        ("heavy 1 blast", Firing(WeaponType.HEAVY, 1, (Rule.BLAST,))),
        ("assault2, Melta, Lance", Firing(WeaponType.ASSAULT, 2, (Rule.MELTA,), ("Lance",))),
        ("Heavy 12", Firing(WeaponType.HEAVY, 12)),
        ("Ordnance", Firing(WeaponType.HEAVY, 1, (Rule.ORDNANCE,))),
        ("Heavy D3", Firing(WeaponType.HEAVY, 1, (), ("Heavy D3",))),
        ("Heavy 2D6", Firing(WeaponType.HEAVY, 1, (), ("Heavy 2D6",))),
        ("Pistol 3", Firing(WeaponType.PISTOL, 1, (), ("Pistol 3",))),
    ],
)
def test_weapon_types(text, value):
    assert stat_text.weapon_type(text) == value


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (stat_text.stat, "4r"),
        (stat_text.stat, "3.5"),
        (stat_text.save, "5=+"),
        (stat_text.save, "55+"),
        (stat_text.weapon_range, "48-12"),
        (stat_text.weapon_range, "2x4"),
        (stat_text.weapon_range, "-12"),
        (stat_text.armour, "12/10"),
        (stat_text.armour, "4+"),
    ],
)
def test_a_typo_is_refused(read, text):
    with pytest.raises(Unreadable):
        read(text)
