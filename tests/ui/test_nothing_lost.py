"""Mishaps as the player meets them, in the window. tests/play/test_autosave.py has them from below."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.files import folders
from game.files.catalogue import make_matchup
from game.files.saves.json_format import VERSION
from game.files.saves.listing import autosaves
from game.play.game import Game
from game.ui.crash_guard import CrashGuard
from game.ui.menus.start import StartScreen
from tests.compatibility.kept_files import unpack_save
from tests.play import games
from tests.play.test_autosave import failing
from tests.ui.driver import Driver
from tests.ui.table_screen.player import Player

ROOT = Path(__file__).parents[2]
DISK_FAULTS = pytest.mark.parametrize(
    ("code", "cause"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EROFS, "read-only"),
        (errno.EACCES, "permission is denied"),
    ],
)


def started():
    ui = Driver(StartScreen)
    ui.settle()
    return ui


def continued():
    ui = started()
    ui.click("Continue")
    return ui


def note(ui, words):
    ui.press("ctrl+n")
    ui.type(words)
    ui.press("enter")


PLAYER = """
import os, sys, time
from tests.play import games
from tests.ui.table_screen.player import Player
from tests.ui.test_nothing_lost import note

def stall(*_):
    print("stalled", flush=True)
    time.sleep(60)

game = games.new()
game.save(sys.argv[1])
player = Player(game)
for words in ("One", "Two", "Three"):
    note(player, words)
os.replace = stall
player.press("ctrl+s")
"""


def test_after_a_kill_in_the_middle_of_a_save_the_next_start_offers_to_continue(tmp_path):
    save = tmp_path / "game.json"
    command = [sys.executable, "-c", PLAYER, str(save)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        said = child.stdout.readline()
        child.kill()
    assert said == "stalled\n"
    assert [deed.action.text for deed in continued().screen.game.deeds] == ["One", "Two", "Three"]
    assert Game.open(save).at == 0


@DISK_FAULTS
def test_a_save_that_fails_says_why_and_can_be_made_later(code, cause, monkeypatch):
    game, save = games.new(), folders.saves() / "game.json"
    game.save(save)
    before, player = save.read_bytes(), Player(game)
    note(player, "One")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(code))
        player.press("ctrl+s")
    assert "The game could not be saved" in player.text()
    assert cause in player.text()
    assert (save.read_bytes(), list(save.parent.glob("*.*"))) == (before, [save])
    player.click("Save somewhere else")
    player.fill("File name", "other")
    assert Game.open(save.with_name("other.json")).record() == game.record()


@DISK_FAULTS
def test_an_autosave_that_fails_says_why_and_catches_up(code, cause, monkeypatch):
    player = Player(games.new())
    path = player.table.session.autosave.path
    before = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(code))
        note(player, "One")
    assert cause in player.text()
    assert player.has("Not autosaved: save as")
    assert path.read_bytes() == before
    note(player, "Two")
    assert not player.has("Not autosaved: save as")
    assert continued().screen.game.at == 2


def test_an_export_to_a_full_disk_says_so_and_leaves_the_earlier_one(tmp_path, monkeypatch):
    picture, player = tmp_path / "table.png", Player(games.new())
    picture.write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    player.press("ctrl+e", "enter")
    player.fill("File name", str(picture))
    player.click("Replace")
    assert "the disk is full" in player.text()
    assert picture.read_bytes() == b"earlier"


def test_two_windows_that_continue_one_game_each_keep_their_own():
    Player(games.new()).quit()
    copies = {"Left": continued(), "Right": continued()}
    for _ in range(2):
        for words, ui in copies.items():
            note(ui, words)
    kept = [[deed.action.text for deed in Game.open(listed.path).deeds] for listed in autosaves()]
    assert sorted(kept) == [["Left", "Left"], ["Right", "Right"]]


def test_continue_names_a_damaged_autosave_and_offers_what_is_good_of_it():
    player = Player(games.new())
    for words in ("One", "Two", "Three"):
        note(player, words)
    path = player.table.session.autosave.path
    path.write_bytes(path.read_bytes().replace(b'"Two"', b'"Too"'))
    ui = continued()
    assert "damaged" in ui.text()
    assert path.name in ui.text()
    ui.click("Open the last good autosave")
    assert [deed.action.text for deed in ui.screen.game.deeds] == ["One"]


def test_continue_says_that_an_autosave_is_from_a_newer_version_and_leaves_it():
    path = Player(games.new()).table.session.autosave.path
    newer = path.read_bytes().replace(b'"version": %d' % VERSION, b'"version": 99', 1)
    path.write_bytes(newer)
    ui = continued()
    assert "newer version" in ui.text()
    assert "damaged" not in ui.text()
    assert path.read_bytes() == newer


def test_an_exception_between_an_action_and_its_autosave_loses_nothing(home, monkeypatch):
    player = Player(games.new())
    player.window.on_fault = CrashGuard(player.window)
    monkeypatch.setattr(player.table.session, "_show", lambda *_: 1 / 0)
    note(player, "One")
    (report,), (kept,) = (home / "reports").iterdir(), autosaves()
    assert "ZeroDivisionError" in report.read_text("utf-8")
    assert f"report in {report}" in player.text()
    assert f"safe in {kept.path}" in player.text()
    assert continued().screen.game.at == 1


def test_an_exception_on_a_thread_is_reported_too(home, tmp_path, monkeypatch):
    player = Player(games.new())
    player.window.on_fault = CrashGuard(player.window)
    monkeypatch.setattr("game.ui.menus.open_game.file_kind_of", lambda _: 1 / 0)
    player.drop(tmp_path / "army.yaml")
    player.step()
    (report,) = (home / "reports").iterdir()
    assert f"report in {report}" in player.text()
    player.click("Carry on")
    assert player.top is player.table


@pytest.mark.parametrize("name", ["version-1.json", "version-1-pursuit.json"])
def test_a_save_of_each_version_opens_in_the_window(name, tmp_path):
    path = unpack_save(name, tmp_path)
    ui = started()
    ui.drop(path)
    assert ui.screen.game.record() == Game.open(path).record()
    ui.press("home")
    assert ui.screen.session.view.at == 0


@pytest.mark.parametrize(
    ("answer", "newer_is_in"), [("Cancel", "saves"), ("Keep both", "saves"), ("Replace it", "backups")]
)
def test_saving_over_a_game_that_has_changed_on_the_disk_asks(home, answer, newer_is_in):
    path, other = folders.saves() / "ours.json", Game.new(make_matchup("pursuit", points=250), seed=1)
    other.save(path)
    player = Player(Game.open(path))
    player.press("ctrl+s")
    assert "Saved as ours.json" in player.text()
    other.take_suggestion()
    other.save(path)
    newer = path.read_bytes()
    player.press("ctrl+s")
    assert "ours.json has changed on the disk" in player.text()
    player.click(answer)
    assert [each.parent.name for each in home.glob("*/*.json") if each.read_bytes() == newer] == [newer_is_in]
    assert path.with_stem("ours 2").exists() == (answer == "Keep both")
