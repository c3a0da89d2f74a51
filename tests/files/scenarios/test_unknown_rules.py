"""A misspelt rule in a group is warned of, and the mission can still be played."""

import json

import pytest

from game.bundled import SCENARIOS
from game.cli import main
from game.files.armies.army_files import parse_army
from game.files.scenarios.scenario_files import read_scenario
from game.files.scenarios.unknown_rules import unknown_rule_warnings

ARMY = b"""
special rules:
  bog wise: {tag: wader}
units:
  - {name: Cutters, slot: troops, points: 60, models: 10, rules: [bog wise], notes: [Sworn]}
"""
WARNING = (
    "the group “odd” names the rule “feerless”, which is unknown, so no unit has it; did you mean “fearless”?"
)


def mission(folder, group):
    text = (SCENARIOS / "point-defence.yaml").read_text(encoding="utf-8")
    path = folder / "raid.yaml"
    path.write_text(text.replace("\ngroups:\n", f"\ngroups:\n  odd: {group}\n"), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "word", ["Fearless", "Infiltrators", "deep strike", "choppa", "walker", "strikes first"]
)
def test_a_known_word_gets_no_warning(tmp_path, word):
    assert unknown_rule_warnings(read_scenario(mission(tmp_path, f"{{rule: {word}}}"))) == []


@pytest.mark.parametrize("word", ["Bog Wise", "wader", "sworn"])
def test_an_armys_own_rule_tag_or_note_is_known_once_that_army_plays(tmp_path, word):
    scenario = read_scenario(mission(tmp_path, f"{{lacks: {word}}}"))
    assert len(unknown_rule_warnings(scenario)) == 1
    assert unknown_rule_warnings(scenario, [parse_army(ARMY, "clans.yaml").army]) == []


def test_the_commands_warn_and_go_on(tmp_path, capsys):
    path = str(mission(tmp_path, "{rule: feerless}"))
    assert main(["check", path]) == 0
    assert f"Warning: {WARNING}" in capsys.readouterr().out
    assert main(["check", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["warnings"] == [WARNING]
    assert main(["setup", path, "--points", "500", "--seed", "1", "--out", str(tmp_path / "game.json")]) == 0
    assert f"Warning for the mission: {WARNING}" in capsys.readouterr().err
