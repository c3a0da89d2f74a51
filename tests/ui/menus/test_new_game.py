import pygame
import pytest
from msgspec.structs import replace

from game.bundled import ASSETS, SCENARIOS
from game.files import folders
from game.files.settings import LastGame, Settings, write_settings
from game.rules.model.sides import Side
from game.ui.editors.army.screen import ArmyScreen
from game.ui.editors.table.screen import TableEditor
from game.ui.menus.new_game import NewGameScreen
from game.ui.menus.start import StartScreen
from game.ui.table_screen.screen import TableScreen
from tests.files.lists.samples import TYPED
from tests.ui.driver import Driver

ILLEGAL = "name: Rabble\nunits:\n" + "  - {name: Thugs, slot: elites, points: 400, models: 5}\n" * 4


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def sizes(ui):
    return [army.size for army in ui.screen.muster.armies.values()]


def test_two_keys_start_a_legal_game(ui):
    ui.press("enter", "enter")
    assert [type(screen) for screen in ui.window.stack] == [StartScreen, TableScreen]
    assert ui.screen.game.matchup.faults() == []


def test_every_choice_reaches_the_game(ui):
    ui.click("New game")
    ui.click("Rebellion")
    ui.choose("draw-margin", "It must top 10%")
    ui.click("1,000")
    ui.choose("Attacker", "The Lantern Wardens")
    ui.click("Swap sides")
    ui.choose("Table", "Badlands")
    ui.click("Start")
    matchup = ui.screen.game.matchup
    assert (matchup.scenario.name, matchup.points, matchup.table.name) == ("Rebellion", 1000, "Badlands")
    assert matchup.scenario.battle.draw_margin == 10
    assert [army.name for army in matchup.armies.values()] == ["Ninth Iron Dragoons", "The Lantern Wardens"]


def test_an_illegal_army_shows_every_fault_and_can_be_played_anyway(ui):
    put(folders.armies() / "rabble.yaml", ILLEGAL)
    ui.click("New game")
    ui.choose("Defender", "Rabble")
    for fault in ("1,600 points; the limit is 1,500", "0 HQ", "4 Elites; the chart allows 3", "0 Troops"):
        assert fault in ui.text()
    ui.click("Play anyway")
    assert any("4 Elites" in line.detail for line in ui.screen.game.view().log)


def test_the_players_missions_are_offered_and_a_broken_one_shows_its_fault(ui):
    text = (SCENARIOS / "pursuit.yaml").read_text(encoding="utf-8")
    put(folders.scenarios() / "chase.yaml", text.replace("name: Pursuit", "name: Chase"))
    put(folders.scenarios() / "oops.yaml", text.replace("step: roll off", "step: rol of"))
    line = text[: text.index("step: roll off")].count("\n") + 1
    ui.click("New game")
    ui.click("Chase")
    assert f"Line {line}: " in ui.text()
    ui.click("oops")
    assert f"oops.yaml:{line}: " in ui.text()
    ui.click("OK")
    assert ui.screen.muster.matchup.scenario.name == "Chase"


def test_a_table_that_is_too_small_stops_the_start_and_says_why(ui, tmp_path):
    ui.drop(put(tmp_path / "tray.yaml", "name: Tray\nwidth: 12\ndepth: 12\nterrain: []\n"))
    ui.click("Rebellion")
    ui.click("Start")
    assert isinstance(ui.top, NewGameScreen)
    assert "too small for Rebellion" in ui.text()
    ui.choose("Table", "Badlands")
    assert not ui.find("Start").off


def test_broken_rules_are_named(ui, home):
    put(home / "rules.yaml", "movement: [")
    ui.settle()
    ui.click("New game")
    assert "rules.yaml" in ui.find("Start").off


@pytest.mark.parametrize("together", [True, False])
def test_two_rosters_fill_both_sides_and_each_is_reviewed(ui, rosters, together):
    for paths in [rosters] if together else [rosters[:1], rosters[1:]]:
        ui.drop(*paths)
    for _ in rosters:
        assert isinstance(ui.top, ArmyScreen)
        ui.press("ctrl+s")
    assert sizes(ui) == [22, 7]
    assert {pick.path for pick in ui.screen.muster.picks.values()} == set(folders.armies().iterdir())


def test_a_roster_stays_chosen_if_its_review_is_left(ui, rosters):
    ui.drop(rosters[1])
    ui.click("Back")
    assert isinstance(ui.top, NewGameScreen)
    assert sizes(ui)[0] == 7


def test_a_third_army_asks_for_its_side(ui, tmp_path):
    ui.drop(ASSETS / "armies" / "elite-500.yaml", ASSETS / "armies" / "horde-500.yaml")
    ui.drop(put(tmp_path / "rabble.yaml", ILLEGAL))
    ui.click("Attacker")
    assert [ui.screen.muster.armies[side].name for side in Side] == ["Rabble", "The Cinder Host"]


def test_an_army_can_be_browsed_for(ui, tmp_path):
    ui.click("New game")
    ui.choose("Defender", "From a file or roster…")
    ui.fill("File name", str(put(tmp_path / "rabble.yaml", ILLEGAL)))
    assert ui.screen.muster.armies[Side.DEFENDER].name == "Rabble"


def test_an_edited_table_comes_back_chosen_and_the_bundled_one_is_untouched(ui):
    bundled = (ASSETS / "tables" / "crossroads.yaml").read_bytes()
    ui.click("New game")
    ui.click("Edit table")
    assert isinstance(ui.top, TableEditor)
    ui.press("ctrl+s")
    assert [ui.screen.muster.table_key] == [str(path) for path in folders.tables().iterdir()]
    assert (ASSETS / "tables" / "crossroads.yaml").read_bytes() == bundled


def test_a_bad_file_is_named_and_the_good_ones_are_taken(ui, tmp_path):
    ui.drop(put(tmp_path / "list.txt", "milk, eggs"), SCENARIOS / "rebellion.yaml", tmp_path / "gone.ros")
    assert "list.txt" in ui.text()
    assert "gone.ros" in ui.text()
    ui.click("OK")
    assert ui.screen.muster.scenario.name == "Rebellion"
    assert ui.labels().count("Rebellion") == 1


def test_the_shelves_open_their_editors(ui, rosters):
    ui.click("Armies")
    ui.drop(rosters[0])
    assert isinstance(ui.top, ArmyScreen)
    ui.press("ctrl+s")
    ui.click("Back")
    ui.settle()
    assert "Yours" in ui.text()
    ui.press("escape", "t")
    ui.settle()
    ui.click("Badlands")
    assert isinstance(ui.top, TableEditor)


def next_time():
    ui = Driver(StartScreen)
    ui.click("New game")
    return ui


def test_the_last_game_is_offered_next_time(ui, rosters):
    ui.click("New game")
    ui.drop(rosters[0])
    ui.window.pop()
    ui.step()
    ui.click("Rebellion")
    ui.click("1,000")
    ui.choose("Defender", "The Lantern Wardens")
    ui.choose("Table", "Badlands")
    ui.click("Play anyway")
    assert next_time().screen.muster.matchup == ui.screen.game.matchup


def test_back_keeps_every_choice_and_reads_the_files_again(ui, monkeypatch, tmp_path):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: TYPED)
    ui.click("Play the computer")
    ui.click("Rebellion")
    ui.choose("draw-margin", "It must top 10%")
    ui.click("1,000")
    ui.drop(moor := put(tmp_path / "moor.yaml", "name: Moor\nsize: 6x4ft\n"))
    ui.press("ctrl+v")
    ui.window.pop()
    ui.step()
    ui.click("Swap sides")
    before = ui.screen.muster.matchup
    ui.click("Back")
    put(moor, "name: Fen\nsize: 6x4ft\n")
    ui.click("New game")
    muster = ui.screen.muster
    assert muster.matchup == replace(before, table=replace(before.table, name="Fen"))
    assert (muster.armies[Side.DEFENDER].points, list(muster.seats)) == (340, [Side.ATTACKER])


def test_new_game_is_for_two_people_after_a_look_at_play_the_computer_or_a_game_against_it(ui):
    ui.press("p", "escape", "n")
    assert ui.screen.muster.seats == {}
    ui.press("escape", "p")
    ui.click("Swap sides")
    ui.press("enter")
    ui.window.pop(ui.screen)
    ui.press("n")
    assert ui.screen.muster.seats == {}


def test_a_misspelt_rule_in_a_missions_group_gets_a_warning(ui, tmp_path):
    text = (SCENARIOS / "point-defence.yaml").read_text(encoding="utf-8")
    ui.drop(put(tmp_path / "raid.yaml", text.replace("rule: infiltrate", "rule: infiltrat")))
    assert "did you mean “infiltrate”?" in ui.text()
    ui.click("Pursuit")
    assert "Warning" not in ui.text()


def test_a_remembered_file_that_has_gone_gives_way_to_the_default_without_a_word(tmp_path):
    usual = next_time().screen.muster
    gone, broken = str(tmp_path / "gone.yaml"), str(put(tmp_path / "broken.yaml", "units: ["))
    write_settings(Settings(last_game=LastGame(gone, gone, broken, 750, broken)))
    ui = next_time()
    muster = ui.top.muster
    assert (muster.mission, muster.picks, muster.table) == (usual.mission, usual.picks, usual.table)
    assert (muster.points, muster.errors, ui.window.notices.toasts) == (750, [], [])


def test_a_remembered_table_from_elsewhere_is_listed(tmp_path):
    path = put(tmp_path / "moor.yaml", "name: Moor\nsize: 6x4ft\n")
    write_settings(Settings(last_game=LastGame(table=str(path))))
    assert next_time().screen.offer.tables[-1].name == "Moor"


def test_a_bundled_army_that_the_chart_keeps_small_gets_a_warning(ui):
    text = (SCENARIOS / "pitched-battle.yaml").read_text(encoding="utf-8")
    text = text.replace("name: Pitched Battle", "name: Patrol").replace("0-3", "0-0").replace("2-6", "2-3")
    put(folders.scenarios() / "patrol.yaml", text)
    ui.click("New game")
    ui.click("Last Stand")
    assert "well under the limit" not in ui.text()
    ui.click("Patrol")
    assert "well under the limit" in ui.text() and "points, because" in ui.text()


def test_an_own_army_far_under_the_limit_says_how_short_it_is(ui):
    units = "".join(
        f"  - {{name: Unit, slot: {slot}, points: 160, models: 5}}\n" for slot in ("hq", "troops", "troops")
    )
    put(folders.armies() / "patrol.yaml", f"name: Small Patrol\nunits:\n{units}")
    ui.click("New game")
    ui.choose("Attacker", "Small Patrol")
    assert "It is 1,020 points short" in ui.text() and "well under the limit" in ui.text()
    ui.click("500")
    assert "points short" not in ui.text() and "Both armies are legal" in ui.text()


def test_a_bundled_army_with_no_list_near_the_limit_says_how_short_it_is(ui):
    ui.click("New game")
    ui.click("Rebellion")
    assert "points short" not in ui.text()
    ui.screen.muster.choose_points(1250)
    ui.window.refresh()
    ui.step()
    short = 625 - ui.screen.muster.armies[Side.DEFENDER].points
    assert short > 100 and f"it is {short:g} points short" in ui.text()
