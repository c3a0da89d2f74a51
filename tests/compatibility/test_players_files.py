"""Armies, tables, scenarios, rules and settings that players already have must open whole."""

import json
import shutil

import msgspec
import pytest

from game.files.armies.army_files import read_army
from game.files.rulebook import read_rulebook
from game.files.scenarios.scenario_files import read_scenario
from game.files.settings import read_settings
from game.files.tables import read_table
from tests.compatibility.kept_files import VERSION_1, holds

FILES = VERSION_1 / "files"
AS_THE_RELEASE_READ_THEM = json.loads((VERSION_1 / "files-as-read.json").read_bytes())


def read_army_without_guessing(path):
    army, warnings = read_army(path)
    assert warnings == []
    return army


READERS = {
    "army": read_army_without_guessing,
    "table": lambda path: read_table(path, read_rulebook(FILES / "rules.yaml")),
    "scenario": read_scenario,
    "rules": read_rulebook,
}


def plain(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize("path", sorted(FILES.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_kept_file_opens_whole(path):
    read = READERS[path.stem.partition("-")[0]]
    assert holds(plain(read(path)), AS_THE_RELEASE_READ_THEM[path.name])


def test_kept_settings_open_whole(home):
    home.mkdir()
    stored = json.loads(shutil.copyfile(FILES / "settings.json", home / "settings.json").read_bytes())
    del stored["version"]
    assert holds(plain(read_settings()), stored)
