"""Unsaved work outlives the program, and the next start offers it."""

import subprocess
import sys
from pathlib import Path

import pytest

from game.files import folders
from game.files.armies.army_files import read_army
from game.files.drafts import abandoned_drafts
from game.ui.editors.table.screen import TableEditor
from game.ui.menus.start import StartScreen
from tests.ui.driver import Driver
from tests.ui.editors.armies import TEXT, editing, over_a_menu


def started():
    ui = Driver(StartScreen)
    for _ in range(4):
        ui.step()
    return ui


@pytest.fixture
def own():
    (path := folders.armies() / "wardens.yaml").parent.mkdir(parents=True)
    path.write_bytes(TEXT)
    return path


def abandon(ui):
    ui.window.pop(ui.screen)


def test_a_killed_editors_draft_is_offered_but_not_a_running_ones(own):
    script = """
import pathlib, sys
from tests.ui.editors.armies import editing
ui = editing(path=pathlib.Path(sys.argv[1]))
ui.fill("Points", "55")
print(flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script, own], cwd=Path(__file__).parents[3], **pipes
    ) as other:
        other.stdout.readline()
        assert "Go on with Marsh" not in started().text()
        other.kill()
        other.wait()
    ui = started()
    assert "Go on with Marsh Wardens?" in ui.text()
    ui.click("Open the draft")
    assert "Unsaved changes" in ui.text()
    ui.press("ctrl+s")
    assert read_army(own).army.entries[0].points == 55
    assert not list(folders.drafts().iterdir())
    assert [path.read_bytes() for path in folders.backups().iterdir()] == [TEXT]


def test_a_draft_does_not_replace_a_file_that_has_changed_since(own):
    ui = editing(path=own)
    ui.fill("Points", "55")
    abandon(ui)
    own.write_bytes(TEXT + b"# later")
    ui = started()
    ui.click("Open the draft")
    ui.press("ctrl+s")
    assert "has changed on the disk" in ui.text()


def test_a_tables_draft_waits_until_it_is_wanted():
    ui = over_a_menu(TableEditor)
    ui.press("1", "2", "r")
    state = ui.screen.state
    abandon(ui)
    started().click("Not now")
    ui = started()
    ui.click("Open the draft")
    assert ui.screen.state == state and len(state.table.terrain) == 2


def test_a_discarded_draft_goes_to_the_backups():
    ui = editing()
    ui.fill("Points", "55")
    abandon(ui)
    started().click("Discard")
    assert not abandoned_drafts() and len(list(folders.backups().iterdir())) == 1


@pytest.mark.parametrize(
    "finish", [lambda ui: ui.press("ctrl+z"), lambda ui: (ui.press("escape"), ui.click("Discard"))]
)
def test_changes_that_are_undone_or_discarded_leave_no_draft(finish):
    ui = editing()
    ui.fill("Points", "55")
    assert list(folders.drafts().iterdir())
    finish(ui)
    assert not list(folders.drafts().iterdir())
