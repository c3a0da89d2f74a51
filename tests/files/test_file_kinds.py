import pytest

from game.bundled import ASSETS, SCENARIOS
from game.files.armies.army_files import read_army
from game.files.file_kinds import file_kind_of
from tests.files.typed import assert_faults, faults_of, saved

SAVE = '{"format": "sixbyfour-save", "version": 1'


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        (ASSETS / "armies" / "horde-500.yaml", "army"),
        (ASSETS / "tables" / "open.yaml", "table"),
        (ASSETS / "rules.yaml", "rules"),
        (SCENARIOS / "pursuit.yaml", "scenario"),
    ],
)
def test_content_tells_the_kind_whatever_the_name_and_encoding(tmp_path, path, kind):
    assert (
        file_kind_of(saved(tmp_path, path.read_text(encoding="utf-8").encode("utf-16"), "list.ros")) == kind
    )


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (SAVE, "save"),
        ('<?xml version="1.0"?><roster name="x"/>', "roster"),
        ('{"roster": {}}', "roster"),
        ('{"name": "In JSON", "units": []}', "army"),
        ("name: x\nUnts: []", "army"),
        ("terrain: []", "table"),
        ("terrain: {woods: {cover: 4}}", "rules"),
    ],
)
def test_a_damaged_or_partial_file_still_has_a_kind(tmp_path, text, kind):
    assert file_kind_of(saved(tmp_path, text)) == kind


def test_a_file_of_no_kind_is_refused(tmp_path):
    assert_faults(faults_of(file_kind_of, saved(tmp_path, "milk: 2 pints")), (None, "not an army"))


def test_a_file_of_the_wrong_kind_gets_one_fault(tmp_path):
    assert faults_of(read_army, SCENARIOS / "pursuit.yaml") == [(None, "this is a scenario, not an army")]
    assert faults_of(read_army, saved(tmp_path, SAVE)) == [(None, "this is a saved game, not an army")]
