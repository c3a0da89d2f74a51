import pytest

from game.files import catalogue
from game.play.game import Game
from game.ui.briefing.dialog import BriefingDialog
from game.ui.menus.open_game import show_game
from game.ui.menus.start import StartScreen
from game.ui.table_screen.screen import TableScreen
from tests.briefing.test_briefing import NO_PROSE, own_mission
from tests.ui.driver import Driver


def opened(mission, briefing):
    ui = Driver(StartScreen)
    show_game(ui.window, Game.new(catalogue.make_matchup(mission, points=500), seed=1), briefing=briefing)
    ui.settle()
    return ui


def test_the_new_game_screen_briefs_on_what_is_chosen():
    ui = Driver(StartScreen)
    ui.click("New game")
    ui.settle()
    for label in ("Rebellion", "2,000", "Briefing"):
        ui.click(label)
    assert isinstance(ui.top, BriefingDialog) and "up to 500 points" in ui.text()
    ui.press("enter")
    assert ui.has("Start")


@pytest.mark.parametrize("way", [["Briefing"], ["Help", "Mission briefing"]])
def test_a_game_has_its_briefing_a_click_away(way):
    ui = opened("pursuit", briefing=False)
    assert "HOW TO WIN" not in ui.text()
    for label in way:
        ui.click(label)
    assert "HOW TO WIN" in ui.text() and "picks 2 units to flee" in ui.text()
    ui.press("escape")
    assert isinstance(ui.top, TableScreen)


@pytest.mark.parametrize("mission", ["pursuit", "pitched-battle"])
def test_the_opening_briefing_costs_no_input(mission):
    plain, briefed = ends = [], []
    for briefing, end in enumerate(ends):
        ui = opened(mission, bool(briefing))
        assert ("HOW TO WIN" in ui.text()) == bool(briefing)
        ui.press("a")
        ui.settle()
        end += [ui.screen.game.view().set_up, ui.pixels()]
    assert briefed[0] and briefed == plain


def test_the_opening_briefing_can_be_put_away():
    plain = opened("rebellion", briefing=False).pixels()
    ui = opened("rebellion", briefing=True)
    ui.click("Show the table")
    ui.move((2, 2))
    assert ui.pixels() == plain


@pytest.mark.parametrize("table", ["", "table: 48x120", "table: 240x48"])
def test_long_prose_and_odd_tables_stay_inside_the_window(table):
    ui = opened(own_mission(f"{NO_PROSE}{table}\nstory: {'Long ago. ' * 150}"), briefing=False)
    ui.press("f2")
    assert all(ui.window.box.contains(scroll.box) for scroll in ui.top.scrolls.values())
    assert ui.top.scrolls["story"].most and ui.top.scrolls["briefing 0"].box.height > 400
