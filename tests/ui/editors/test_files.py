"""Opening, saving and leaving, which both editors do alike."""

import pytest
from msgspec.structs import replace

from game.bundled import ASSETS
from game.files.armies.army_files import read_army, write_army
from game.ui.editors.army.screen import ArmyScreen
from game.ui.editors.naming import safe_file_name
from tests.ui.editors.armies import ARMY, TEXT, editing, saved

ROSTER = """<?xml version="1.0"?>
<roster name="Night Patrol" xmlns="http://www.battlescribe.net/schema/rosterSchema"><forces><force><selections>
<selection name="Lamplighter" type="model" number="1">
<categories><category name="HQ" primary="true"/></categories><costs><cost name="pts" value="65"/></costs>
</selection></selections></force></forces></roster>"""


@pytest.fixture
def own(home):
    path = home / "armies" / "Marsh Wardens.yaml"
    write_army(replace(ARMY, about="The first"), path)
    return path


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../../etc/passwd", "etc passwd.yaml"),
        ("Chieftain’s Guard: 2nd*", "Chieftains Guard 2nd.yaml"),
        ("...", "army.yaml"),
        ("CON", "CON army.yaml"),
        ("-rf", "rf.yaml"),
        ("戦" * 200, "戦" * 33 + ".yaml"),
    ],
)
def test_any_name_makes_a_safe_file(name, file):
    assert safe_file_name(name, "army") == file


def test_the_players_own_file_is_saved_in_place_and_reported(own):
    reported = []
    ui = editing(path=own, on_saved=reported.append)
    ui.fill("Army name", "Renamed")
    assert saved(ui).name == "Renamed"
    assert reported == list(own.parent.iterdir()) == [own]


def test_a_file_from_anywhere_else_is_saved_as_a_copy(home, tmp_path):
    elsewhere, roster = tmp_path / "typed.yaml", home / "armies" / "patrol.yaml"
    roster.parent.mkdir(parents=True)
    elsewhere.write_bytes(TEXT)
    roster.write_text(ROSTER)
    for path in (ASSETS / "armies" / "horde-500.yaml", elsewhere, roster):
        before, army = path.read_bytes(), read_army(path).army
        ui = editing(army, path=path)
        assert saved(ui) == army
        assert ui.screen.path.parent == home / "armies"
        assert ui.screen.path != path and path.read_bytes() == before


@pytest.mark.parametrize(
    ("answer", "abouts"), [("Cancel", ["The first"]), ("Replace it", [""]), ("Keep both", ["", "The first"])]
)
def test_another_file_is_not_replaced_without_asking(own, answer, abouts):
    ui = editing()
    ui.press("ctrl+s")
    assert "You already have Marsh Wardens.yaml" in ui.text()
    ui.click(answer)
    assert sorted(read_army(path).army.about for path in own.parent.iterdir()) == abouts


def test_nor_is_a_file_that_has_changed_since_it_was_opened(own):
    ui = editing(path=own)
    own.write_bytes(TEXT)
    ui.press("ctrl+s")
    assert "has changed on the disk" in ui.text()
    assert own.read_bytes() == TEXT


def test_save_as_leaves_the_first_file(own):
    ui = editing(path=own)
    ui.click("Save as…")
    ui.fill("File name", "second")
    assert read_army(own.with_name("second.yaml")).army == ARMY
    assert read_army(own).army.about == "The first"


def test_a_failed_save_says_why_and_keeps_the_work(home):
    home.mkdir()
    (home / "armies").write_text("in the way")
    ui = editing()
    ui.fill("Points", "55")
    ui.press("escape", "enter")
    assert "part of its path is a file" in ui.text()
    ui.click("OK")
    assert ui.top.unsaved and ui.top.state.army.entries[0].points == 55


@pytest.mark.parametrize(
    ("answer", "stays", "files"), [("Cancel", True, 0), ("Discard", False, 0), ("Save", False, 1)]
)
def test_leaving_with_changes_asks(home, answer, stays, files):
    reported = []
    ui = editing(on_saved=reported.append)
    ui.fill("Points", "55", then=None)
    ui.quit()
    ui.click(answer)
    assert isinstance(ui.screen, ArmyScreen) == stays
    assert len(reported) == files
    assert reported == list(home.glob("armies/*"))


def test_leaving_with_every_change_undone_does_not_ask():
    ui = editing()
    ui.fill("Points", "55")
    ui.press("ctrl+z", "escape")
    assert len(ui.window.stack) == 1


def test_a_dropped_roster_opens_once_the_changes_are_safe(home, tmp_path):
    (roster := tmp_path / "patrol.ros").write_text(ROSTER)
    reported = []
    ui = editing(on_saved=reported.append)
    ui.fill("Points", "55")
    ui.drop(roster)
    ui.click("Save")
    assert read_army(home / "armies" / "Marsh Wardens.yaml").army.entries[0].points == 55
    assert not reported  # The caller would close the screen, and the roster with it.
    assert "WARNINGS" in ui.text()
    assert (saved(ui).name, saved(ui).points) == ("Night Patrol", 65)


def test_a_file_that_is_no_army_changes_nothing():
    ui = editing()
    ui.drop(ASSETS / "tables" / "open.yaml")
    assert "this is a table, not an army" in ui.text()
    assert ui.screen.state.army == ARMY


def test_a_fault_in_the_program_loses_no_changes(own):
    ui = editing(path=own)
    assert ui.screen.rescue() is None
    ui.fill("Points", "55")
    assert read_army(ui.screen.rescue()).army.entries[0].points == 55
    assert read_army(own).army.entries[0].points == 50
