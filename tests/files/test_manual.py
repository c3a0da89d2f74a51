"""The manual's pages on files say what the readers do."""

import re
from pathlib import Path
from typing import get_args

import pytest

from game.armies import effect_words
from game.armies.army import Slot, UnitType
from game.armies.profiles import Rule
from game.bundled import SCENARIOS
from game.files.armies.army_files import read_army
from game.files.rulebook import read_rulebook
from game.files.tables import read_table
from game.files.yaml import parse_values
from game.rules.model import scenario
from game.table.mats import Mat
from game.table.terrain import CoverFrom, Mover, TerrainKind, TerrainLayer, TerrainMovement, TerrainSight
from tests.files.typed import saved


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def example(name):
    return re.search(r"```yaml\n(.*?)```", page(name), re.S)[1]


def test_the_example_army_reads_without_a_warning(tmp_path):
    army, warnings = read_army(saved(tmp_path, example("armies")))
    assert (army.points, army.size, warnings) == (220, 31, [])


def test_the_example_rules_read_without_a_warning(tmp_path):
    army, warnings = read_army(saved(tmp_path, example("special-rules")))
    assert ([rule.name for rule in army.definitions], warnings) == (["bog wise", "barbed", "war drum"], [])


def test_the_example_table_reads(tmp_path):
    table = read_table(saved(tmp_path, example("tables")), read_rulebook())
    assert [piece.impassable for piece in table.terrain] == [False, False, False, True, True, False]


def test_the_worked_example_is_the_bundled_scenario():
    assert example("scenarios") == (SCENARIOS / "pitched-battle.yaml").read_text(encoding="utf-8")


def test_the_likely_bases_are_as_listed():
    rows = re.findall(r"^\| ([a-z, ]+) \| ([\d.x]+(?:mm|in)) \|$", page("armies"), re.M)
    listed = {kind: parse_values.base(base) for kinds, base in rows for kind in kinds.split(", ")}
    assert listed == {kind: parse_values.default_base(kind) for kind in UnitType}


STEPS = get_args(scenario.Step)
PARTS = (
    scenario.Battle,
    scenario.Routed,
    scenario.OpeningMove,
    scenario.TraitorRules,
    scenario.Zone,
    scenario.Quota,
)
VOCABULARY = {
    "special-rules": [
        *effect_words.FIGURES,
        *effect_words.TAGS,
        *effect_words.EVENTS,
        *effect_words.PLAIN_CONDITIONS,
    ],
    "armies": [*Slot, *UnitType, *Rule],
    "tables": [*Mat, *TerrainKind, *TerrainMovement, *TerrainSight, *Mover, *CoverFrom, *TerrainLayer],
    "scenarios": [step.__struct_config__.tag for step in STEPS]
    + [field.replace("_", " ") for part in STEPS + PARTS for field in part.__struct_fields__],
}


@pytest.mark.parametrize("name", VOCABULARY)
def test_every_word_is_documented(name):
    assert [word for word in VOCABULARY[name] if f"`{word}`" not in page(name)] == []
