import pytest

from game.files.rulebook import read_rulebook
from game.rules.attacks import charts
from game.rules.attacks.charts import Breach

RULES = read_rulebook()

# A row for each Strength from 1, a column for each Toughness from 1.
TO_WOUND = """
    4 5 6 6 - - - - - -
    3 4 5 6 6 - - - - -
    2 3 4 5 6 6 - - - -
    2 2 3 4 5 6 6 - - -
    2 2 2 3 4 5 6 6 - -
    2 2 2 2 3 4 5 6 6 -
    2 2 2 2 2 3 4 5 6 6
    2 2 2 2 2 2 3 4 5 6
    2 2 2 2 2 2 2 3 4 5
    2 2 2 2 2 2 2 2 3 4
"""

# A row for each attacker's Weapon Skill from 1, a column for each target's.
TO_STRIKE = """
    4 4 5 5 5 5 5 5 5 5
    3 4 4 4 5 5 5 5 5 5
    3 3 4 4 4 4 5 5 5 5
    3 3 3 4 4 4 4 4 5 5
    3 3 3 3 4 4 4 4 4 4
    3 3 3 3 3 4 4 4 4 4
    3 3 3 3 3 3 4 4 4 4
    3 3 3 3 3 3 3 4 4 4
    3 3 3 3 3 3 3 3 4 4
    3 3 3 3 3 3 3 3 3 4
"""

# A row for each AP from 1 and then for none, a column for each armour save from 2+.
ARMOUR_SAVES = """
    - - - - -
    - - - - -
    2 - - - -
    2 3 - - -
    2 3 4 - -
    2 3 4 5 -
    2 3 4 5 6
"""


def cells(chart):
    return [
        [None if cell == "-" else int(cell) for cell in row.split()] for row in chart.strip().splitlines()
    ]


def test_to_hit():
    assert [charts.to_hit(RULES, skill) for skill in range(11)] == [
        None,
        6,
        5,
        4,
        3,
        2,
        2,
        2,
        2,
        2,
        2,
    ]


def test_to_wound():
    assert [[charts.to_wound(RULES, s, t) for t in range(1, 11)] for s in range(1, 11)] == cells(TO_WOUND)


def test_to_hit_in_close_combat():
    assert [[charts.to_strike(RULES, a, b) for b in range(1, 11)] for a in range(1, 11)] == cells(TO_STRIKE)


def test_armour_saves():
    saves = [[charts.best_save(sv, None, None, ap) for sv in range(2, 7)] for ap in (1, 2, 3, 4, 5, 6, None)]
    assert [[save and save.needs for save in row] for row in saves] == cells(ARMOUR_SAVES)


@pytest.mark.parametrize(
    ("armour", "cover", "invulnerable", "ap", "best"),
    [
        (3, 4, 5, None, (3, "armour")),
        (3, 4, 5, 3, (4, "cover")),
        (3, None, 5, 1, (5, "invulnerable")),
        (6, 5, None, None, (5, "cover")),
        (7, None, None, None, None),
    ],
)
def test_one_save_the_best(armour, cover, invulnerable, ap, best):
    assert charts.best_save(armour, cover, invulnerable, ap) == best


def test_the_least_strength_that_kills_outright():
    least = [next((s for s in range(1, 11) if charts.kills_outright(RULES, s, t)), None) for t in range(1, 8)]
    assert least == [2, 4, 6, 8, 10, None, None]


def test_against_armour():
    assert [charts.breach(total, 12, False) for total in (11, 12, 13)] == [
        None,
        "glancing",
        "penetrating",
    ]
    assert [charts.breach(total, 12, True) for total in (11, 12, 13)] == [
        None,
        "glancing",
        "glancing",
    ]


@pytest.mark.parametrize(
    ("kind", "open_topped", "row"),
    [
        (Breach.GLANCING, False, "shaken, shaken, stunned, immobilised, weapon lost, destroyed"),
        (Breach.GLANCING, True, "shaken, stunned, immobilised, weapon lost, destroyed, destroyed"),
        (Breach.PENETRATING, False, "stunned, immobilised, weapon lost, destroyed, destroyed, explodes"),
        (Breach.PENETRATING, True, "immobilised, weapon lost, destroyed, destroyed, explodes, explodes"),
    ],
)
def test_damage(kind, open_topped, row):
    assert [charts.damage(RULES, kind, face, open_topped) for face in range(1, 7)] == row.split(", ")
