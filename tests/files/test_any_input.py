"""Damaged files give a value or a refusal, and nothing else. SIXBYFOUR_FUZZ sets the number of rounds."""

import random

import pytest

from game.bundled import ASSETS, SCENARIOS
from game.files.armies.army_files import parse_army
from game.files.errors import FileError
from game.files.file_kinds import file_kind_of
from game.files.rulebook import read_rulebook
from game.files.scenarios.scenario_files import read_scenario
from game.files.special_rules.library import read_library
from game.files.tables import read_table
from tests.files.armies.test_army_files import CARELESS, CLEAN
from tests.fuzzing import ROUNDS, SEED, check_reads_back, damaged


def army_there_and_back(path):
    check_reads_back(parse_army(path.read_bytes(), str(path)).army)


def table(path):
    return read_table(path, read_rulebook())


def bundled(path):
    return path.read_text(encoding="utf-8")


WITH_RULES = """\
name: Marsh Clans
special rules:
  bog wise: {if: in cover, set: {cover save: +1}}
  barbed:
    about: A 6 to hit wounds.
    also: [hooked]
    like: [choppa, bog wise]
    swap: {to hit: 6, to: [wounds, no save]}
  war drum:
    - {who: friends within 12, dice: {morale: again if failed}}
    - {when: charging, who: unit, test: 4+, set: {A: +1}, lasts: phase, else: {text: It falters.}}
rules: [bog wise]
weapons:
  gaff: {type: melee, rules: [hooked]}
units:
  - {name: Cutters, slot: troops, points: 60, models: 10, WS: 3, weapons: [gaff], rules: [war drum]}
"""
SAMPLES = {
    "clean army": (army_there_and_back, CLEAN),
    "careless army": (army_there_and_back, CARELESS),
    "table": (
        table,
        "name: T\nsize: 6x4ft\nterrain:\n  - {kind: wall, at: [9, 9], size: 6x1, turn: 30, cover: 5+}\n"
        "  - kind: rocks\n    sight: clear\n    outline: [[1, 1], {x: 5, y: 1}, [5, 5], [3, 2], [1, 5]]\n",
    ),
    "pursuit": (read_scenario, bundled(SCENARIOS / "pursuit.yaml")),
    "rebellion": (read_scenario, bundled(SCENARIOS / "rebellion.yaml") + "table: {width: 72, depth: 48}\n"),
    "rules": (read_rulebook, bundled(ASSETS / "rules.yaml")),
    "library": (read_library, bundled(ASSETS / "special-rules/8-missions.yaml")),
    "army with rules": (army_there_and_back, WITH_RULES),
    "kind": (file_kind_of, CLEAN),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_is_read_or_refused(tmp_path, sample):
    read, text = SAMPLES[sample]
    rng, path, refused = random.Random(f"{sample} {SEED}"), tmp_path / "damaged.yaml", 0
    for _ in range(ROUNDS):
        path.write_bytes(damaged(text, rng))
        try:
            read(path)
        except FileError as error:
            refused += 1
            assert error.faults
            assert all(fault.file == str(path) and fault.cause.isprintable() for fault in error.faults), error
    assert 0 < refused < ROUNDS
