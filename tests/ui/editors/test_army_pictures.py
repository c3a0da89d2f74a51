import pygame
import pytest
from PIL import Image

from game.files.armies.army_files import parse_army
from game.files.errors import FileError
from game.play.game import Game
from game.render import picture
from tests.ui.editors.armies import editing, saved
from tests.ui.table_screen.player import new_game

MAGENTA = (255, 0, 255)


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (40, 30), MAGENTA).save(path := tmp_path / "reeve.png")
    return path


def test_a_picture_is_chosen_saved_and_removed(photo):
    ui = editing()
    ui.click("Picture…")
    ui.click("Choose a picture for the whole unit…")
    ui.fill("File name", str(photo))
    ui.finish_work()
    assert saved(ui).entries[0].picture.data == photo.read_bytes()
    assert "picture: pictures/reeve.png" in ui.screen.path.read_text()
    ui.press("i")
    ui.click("Remove the picture of the whole unit")
    assert saved(ui).entries[0].picture is None


def test_a_dropped_picture_may_be_for_one_line(photo):
    ui = editing()
    ui.click("Add a line of models")
    ui.press("enter")
    ui.drop(photo)
    ui.click("Use it for this model")
    ui.finish_work()
    unit = saved(ui).entries[0]
    assert [bool(owner.picture) for owner in (unit, *unit.profiles)] == [False, False, True]


def test_a_picture_dropped_on_an_army_with_no_units_asks_for_one(photo):
    ui = editing(None)
    ui.drop(photo)
    assert "Choose a unit first" in str(ui.window.notices.toasts)


def test_a_damaged_picture_is_refused_by_name_and_changes_nothing(photo):
    photo.write_bytes(photo.read_bytes()[:30])
    ui = editing()
    before = ui.screen.state.army
    ui.drop(photo)
    ui.finish_work()
    assert "reeve.png" in ui.text()
    assert ui.screen.state.army == before


def test_a_missing_picture_is_a_fault_at_its_line(tmp_path):
    text = b"name: A\nunits:\n  - {name: U, slot: hq, points: 1, models: 1, picture: gone.png}"
    with pytest.raises(FileError, match=r"a\.yaml:3: picture: “gone\.png”"):
        parse_army(text, str(tmp_path / "a.yaml"))


def test_a_saved_game_draws_the_picture_after_its_file_has_gone(photo, tmp_path):
    (army := tmp_path / "a.yaml").write_text(
        "name: A\nunits:\n  - {name: R, slot: hq, points: 50, models: 1, base: 60mm, picture: reeve.png}\n"
        + "  - {name: Levy, slot: troops, points: 50, models: 5}\n" * 2
    )
    game = new_game("pitched-battle", attacker=army)
    while not game.view().set_up:
        game.take_suggestion()
    game.save(tmp_path / "game.json")
    photo.unlink()
    surface = picture.thumbnail(Game.open(tmp_path / "game.json").view(), (1440, 960))
    assert pygame.mask.from_threshold(surface, MAGENTA, (8, 8, 8)).count() > 500
