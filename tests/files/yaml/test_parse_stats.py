import pytest

from game.armies.profiles import Rule, WeaponType
from game.files.yaml import parse_stats
from game.files.yaml.parse_stats import ParsedRange, ParsedWeaponType
from game.files.yaml.parse_values import UnreadableValue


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
    assert parse_stats.stat(text) == (value, exact)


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
    assert parse_stats.save(text) == (value, exact)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('12"', ParsedRange(12)),
        ("2 ft", ParsedRange(24)),
        ("12 to 48", ParsedRange(48, 12)),
        ("0-24", ParsedRange(24)),
        ("G48", ParsedRange(48, 0, (Rule.BARRAGE,))),
        ('G12-48"', ParsedRange(48, 12, (Rule.BARRAGE,))),
        ("Template", ParsedRange(rules=(Rule.TEMPLATE,))),
        ("Melee", ParsedRange(melee=True)),
        ("-", ParsedRange()),
    ],
)
def test_ranges(text, value):
    assert parse_stats.weapon_range(text) == (value, True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Rapid_Fire", ParsedWeaponType(WeaponType.RAPID_FIRE)),
        ("Heavy 1/Blast", ParsedWeaponType(WeaponType.HEAVY, 1, (Rule.BLAST,))),
        ("heavy 1 blast", ParsedWeaponType(WeaponType.HEAVY, 1, (Rule.BLAST,))),
        ("assault2, Melta, Lance", ParsedWeaponType(WeaponType.ASSAULT, 2, (Rule.MELTA,), ("Lance",))),
        ("Heavy 12", ParsedWeaponType(WeaponType.HEAVY, 12)),
        ("Ordnance", ParsedWeaponType(WeaponType.HEAVY, 1, (Rule.ORDNANCE,))),
        ("Heavy D3", ParsedWeaponType(WeaponType.HEAVY, 1, (), ("Heavy D3",))),
        ("Heavy 2D6", ParsedWeaponType(WeaponType.HEAVY, 1, (), ("Heavy 2D6",))),
        ("Pistol 3", ParsedWeaponType(WeaponType.PISTOL, 1, (), ("Pistol 3",))),
    ],
)
def test_weapon_types(text, value):
    assert parse_stats.weapon_type(text) == value


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (parse_stats.stat, "4r"),
        (parse_stats.stat, "3.5"),
        (parse_stats.save, "5=+"),
        (parse_stats.save, "55+"),
        (parse_stats.weapon_range, "48-12"),
        (parse_stats.weapon_range, "2x4"),
        (parse_stats.weapon_range, "-12"),
        (parse_stats.armour, "12/10"),
        (parse_stats.armour, "4+"),
    ],
)
def test_a_typo_is_refused(read, text):
    with pytest.raises(UnreadableValue):
        read(text)
