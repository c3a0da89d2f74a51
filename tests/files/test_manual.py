"""The manual's pages on files say what the readers do."""

import math
import re
from pathlib import Path
from textwrap import indent
from typing import get_args

import pytest

from game.armies import effect_words
from game.armies.army import Slot, UnitType
from game.armies.profiles import Rule
from game.files.armies.army_files import read_army
from game.files.catalogue import make_matchup
from game.files.rulebook import read_rulebook
from game.files.scenarios import battle, scenario_files, scoring, steps, terms, zones
from game.files.scenarios.scenario_files import read_scenario
from game.files.tables import read_table
from game.files.yaml import parse_values
from game.files.yaml.reader import AllowedKeys
from game.play.autoplay import set_up
from game.play.game import Game
from game.rules.model import scenario
from game.rules.model.mission_terms import UnitState
from game.rules.model.sides import Side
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


def test_the_worked_example_is_set_up_as_its_page_says(tmp_path):
    matchup = make_matchup(saved(tmp_path, example("scenarios")), points=500, table="open")
    set_up(game := Game.new(matchup, seed=1))
    view = game.view()
    squads = [unit for unit in view.units_of(Side.DEFENDER) if unit.on_table and not unit.bought_with]
    assert {unit.entry.slot for unit in squads} == {Slot.TROOPS} and not matchup.faults()
    assert all(math.dist(base.point, (36, 24)) < 11 for unit in squads for base in unit.footprints)
    assert any(unit.place == "reserve" for unit in view.units_of(Side.DEFENDER))


def test_the_examples_of_terms_make_a_scenario_together(tmp_path):
    *names, score, win = re.findall(r"```yaml\n(.*?)```", page("scenario-terms"), re.S)
    rest = """
forces: {attacker: {chart: {troops: 1-6}}, defender: {chart: {troops: 1-6}}}
steps:
  - {step: pick, side: defender, chosen: runners}
  - {step: place marker, side: defender, marker: shrine}
  - {step: deploy, side: attacker, alternate: yes, region: own half}
  - first turn
battle:
  exits: [{group: runners}]
"""
    read = read_scenario(saved(tmp_path, "".join(names) + rest + indent(score + win, "  "))).battle
    assert (len(read.score), len(read.victories), read.otherwise) == (5, 2, "draw")


def test_the_likely_bases_are_as_listed():
    rows = re.findall(r"^\| ([a-z, ]+) \| ([\d.x]+(?:mm|in)) \|$", page("armies"), re.M)
    listed = {kind: parse_values.base(base) for kinds, base in rows for kind in kinds.split(", ")}
    assert listed == {kind: parse_values.default_base(kind) for kind in UnitType}


def keys_of(*modules):
    """Every key that some readers allow."""
    values = [value for module in modules for value in vars(module).values()]
    values += [each for value in values if isinstance(value, dict) for each in value.values()]
    return [name for value in values if isinstance(value, AllowedKeys) for name in value.names]


ELSEWHERE = ("width", "depth", "size", "strength", "reach")
VOCABULARY = {
    "special-rules": [
        *effect_words.FIGURES,
        *effect_words.TAGS,
        *effect_words.EVENTS,
        *effect_words.PLAIN_CONDITIONS,
    ],
    "armies": [*Slot, *UnitType, *Rule],
    "tables": [*Mat, *TerrainKind, *TerrainMovement, *TerrainSight, *Mover, *CoverFrom, *TerrainLayer],
    "scenarios": [
        *(step.__struct_config__.tag for step in get_args(scenario.Step)),
        *(key for key in keys_of(scenario_files, steps, zones, battle) if key not in ELSEWHERE),
    ],
    "scenario-terms": [*get_args(UnitState), *keys_of(terms, scoring)],
}


@pytest.mark.parametrize("name", VOCABULARY)
def test_every_word_is_documented(name):
    assert [
        word
        for word in VOCABULARY[name]
        if not re.search(rf"`{re.escape(word)}`|`{{{re.escape(word)}:", page(name))
    ] == []
