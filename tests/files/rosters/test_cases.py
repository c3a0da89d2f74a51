"""Small invented rosters, each with one shape that is easy to misread."""

from pathlib import Path

import pytest

from game.armies.profiles import Rule
from game.armies.stat_lines import model_figures, weapon_figures
from game.files.armies.army_files import parse_army
from game.files.armies.writer import army_text
from game.files.rosters import read_roster

CASES = Path(__file__).parent / "cases"


def army_of(case):
    return read_roster((CASES / f"{case}.ros").read_bytes(), case)[0]


def units(case):
    return [entry for entry, _ in army_of(case).in_order()]


def stats(case, *names):
    return [
        tuple(model_figures(entry, profile)[name] for name in names)
        for entry in units(case)
        for profile in entry.profiles
    ]


def guns(case):
    return [weapon for entry in units(case) for weapon in entry.profiles[0].weapons]


@pytest.mark.parametrize(
    "case, expected",
    [
        ("type-in-rule-name", [("jump", 4), ("jetbike", 4), ("cavalry", 4)]),
        ("gear-with-a-gun-is-dropped", [("bike", 1), ("infantry", 1)]),
        ("drones-on-a-transport", [("infantry", 4), ("vehicle", 1)]),
        ("bracket-toughness-is-not-a-bike", [("infantry", 4)]),
        ("vehicle-without-a-stat-line", [("vehicle", 1)]),
        ("two-stat-lines-on-a-squad", [("jetbike", 3)]),
        ("stat-line-on-a-model-s-wargear", [("infantry", 4)]),
        ("misspelt-words", [("vehicle", 1), ("monster", 1)]),
        ("promoted-leader", [("infantry", 5)]),
        ("later-edition-truck", [("vehicle", 1)]),
    ],
)
def test_types_and_sizes(case, expected):
    assert [(entry.type, entry.size) for entry in units(case)] == expected


def test_stats_that_rules_and_wargear_give():
    assert stats("save-in-rule-text", "Sv", "invulnerable") == [(3, 4), (5, 5)]
    assert stats("gear-with-a-gun-is-dropped", "T", "Sv") == [(4, 5), (3, 2)]
    assert stats("stat-line-on-a-model-s-wargear", "A") == [(1,), (2,)]


def test_a_guns_strength_comes_from_its_bearer():
    armed = [(entry, entry.profiles[0]) for entry in units("gun-strength-from-bearer")]
    assert [weapon_figures(entry, model, model.weapons[0])["S"] for entry, model in armed] == [4, 5]


def test_rules_of_units():
    assert units("grenades-as-a-profile")[0].rules == (Rule.FRAG_GRENADES,)
    (barge,) = units("vehicle-without-a-stat-line")
    assert set(barge.rules) == {Rule.FAST, Rule.SKIMMER}
    assert barge.profiles[0].base.width and not barge.profiles[0].has_stats


def test_guns():
    told = [(Rule.SNIPER,), (Rule.GETS_HOT,), (Rule.PINNING,)]
    assert [gun.rules for gun in guns("weapon-rules-in-a-sentence")] == told
    assert [gun.name for gun in guns("pair-of-side-guns")] == ["Harpoon Gun"] * 2
    assert Rule.ORDNANCE in guns("misspelt-words")[0].rules
    assert [(gun.range, gun.rules) for gun in guns("ranged-template")] == [(21, (Rule.TEMPLATE,))]


@pytest.mark.parametrize("case", sorted(path.stem for path in CASES.glob("*.ros")))
def test_an_import_reads_back_as_the_same_army(case):
    army = army_of(case)
    assert parse_army(army_text(army), "army.yaml").army == army
