from datetime import datetime

import pytest

from game.bundled import ASSETS
from game.files import folders
from game.files.saves.json_format import VERSION
from game.play.autosave import Autosave
from game.ui.menus.page import date_text
from game.ui.menus.start import StartScreen
from game.ui.table_screen.screen import TableScreen
from tests.play import games
from tests.ui.driver import Driver


@pytest.fixture
def save():
    path = folders.saves() / "Friday.json"
    games.after_set_up().save(path)
    return path


def autosaved(game):
    autosave = Autosave(game)
    assert autosave.keep() is None
    return autosave.path


def test_there_is_nothing_to_continue_at_first(ui):
    ui.step()
    assert ui.find("Continue").off


def test_closing_the_window_loses_nothing(ui):
    ui.press("n", "enter")
    game = ui.screen.game
    while game.at < 2:
        game.take_suggestion()
    ui.quit()
    assert not ui.window.running
    again = Driver(StartScreen)
    again.settle()
    assert "Pursuit: The Cinder Host v Ninth Iron Dragoons" in again.text()
    again.press("enter")
    assert again.screen.game.view() == game.view()


def test_a_saved_game_is_listed_with_its_picture_and_opens(ui, save):
    ui.click("Open")
    ui.settle()
    for words in ("Pursuit", "The Cinder Host", "Ninth Iron Dragoons", "Today", "500 points · Friday"):
        assert words in ui.text()
    card = ui.find("Friday.json").box
    red, green, blue, _ = ui.window.surface.get_at((card.left + 20, card.top + 100))
    assert green > max(red, blue)
    ui.click("Friday.json")
    assert [type(screen) for screen in ui.window.stack] == [StartScreen, TableScreen]
    assert ui.screen.game.view() == games.after_set_up().view()


def test_replay_starts_at_the_beginning(ui, save):
    ui.click("Replay")
    ui.click("Friday.json")
    assert ui.screen.game.looking_back


def test_a_dropped_save_takes_the_place_of_the_game_in_hand(ui, save):
    ui.press("n", "enter")
    ui.drop(save)
    assert len(ui.window.stack) == 2
    assert ui.screen.game.path == save


def test_a_game_begun_from_a_file_dropped_on_another_takes_its_place(ui):
    ui.press("n", "enter")
    ui.drop(ASSETS / "tables" / "badlands.yaml")
    ui.press("enter")
    assert [type(screen) for screen in ui.window.stack] == [StartScreen, TableScreen]


def test_a_damaged_save_is_named_and_the_last_good_autosave_offered(ui, save):
    autosaved(games.after_set_up("rebellion"))
    save.write_bytes(save.read_bytes()[:5000])
    ui.click("Open")
    assert "cut off" in ui.text()
    ui.click("Friday.json")
    assert "damaged" in ui.text()
    ui.click("Open the last good autosave")
    assert ui.screen.game.view() == games.after_set_up("rebellion").view()


def test_a_newer_save_says_so(ui, save):
    save.write_bytes(save.read_bytes().replace(b'"version": %d' % VERSION, b'"version": 99', 1))
    ui.drop(save)
    assert "newer version" in ui.text()


def test_deleting_asks_first(ui, save):
    ui.click("Open")
    ui.click("Delete")
    ui.press("escape")
    assert save.exists()
    ui.click("Delete")
    before = save.read_bytes()
    ui.click("Delete it")
    assert not save.exists()
    (backup,) = folders.backups().iterdir()
    assert backup.read_bytes() == before and backup.name in ui.text()
    assert "No saved games yet" in ui.text()


def test_the_picture_of_a_game_keeps_its_secret(tmp_path, monkeypatch):
    pictures = []
    for pick in ([0], [1]):
        monkeypatch.setenv("SIXBYFOUR_HOME", str(tmp_path / str(pick)))
        game = games.rebellion(pick)
        games.set_up(game)
        autosaved(game)
        ui = Driver(StartScreen)
        ui.settle()
        table = ui.find("Last game").box
        table.cut_bottom(60)  # The caption has the time in it.
        pictures.append(ui.window.surface.subsurface(table).copy().get_buffer().raw)
    assert pictures[0] == pictures[1]
    assert len(set(pictures[0])) > 100


def test_the_picture_stays_through_a_resize_behind_a_dialog():
    autosaved(games.after_set_up())
    ui = Driver(StartScreen)
    ui.settle()
    ui.click("Settings")
    ui.resize(1600, 900)
    red, green, blue, _ = ui.window.surface.get_at((1400, 400))
    assert green > max(red, blue)


def test_dates_are_told_as_people_tell_them():
    now = datetime(2026, 3, 1, 0, 5)
    told = [date_text(datetime(2026, month, day, 0, 1), now) for month, day in ((3, 1), (2, 28), (2, 7))]
    assert told == ["Today, 00:01", "Yesterday, 00:01", "7 Feb 2026, 00:01"]
