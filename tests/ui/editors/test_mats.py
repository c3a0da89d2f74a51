"""Choosing a mat in the table editor, and marking a photograph's corners."""

import pytest
from msgspec.structs import replace

from game.files import folders
from game.files.catalogue import find_scenario, fit_table
from game.files.drafts import abandoned_drafts, delete_draft, pack_draft
from game.files.tables import read_table
from game.table.mats import Mat
from game.ui.editors.table.screen import TableEditor
from tests.files.test_pictures import noise
from tests.ui.editors.armies import over_a_menu
from tests.ui.editors.test_table import RULES, TABLE


@pytest.fixture
def ui():
    return over_a_menu(lambda window: TableEditor(window, TABLE), (1280, 720))


def drop(ui, path):
    ui.drop(path)
    ui.finish_work()


def test_a_mat_is_chosen_and_undone(ui):
    ui.choose("Mat", "Snow")
    assert ui.screen.state.table.mat is Mat.SNOW
    ui.press("ctrl+z")
    assert ui.screen.state.table == TABLE


def test_a_dropped_photograph_is_marked_and_saved_with_the_table(ui, tmp_path):
    drop(ui, original := noise(tmp_path / "garage.png", (400, 300)))
    ui.drag("North-west corner", (0, 0))
    ui.drag("South-east corner", (1279, 719))
    ui.click("Turn a quarter")
    ui.click("Use as the mat")
    data = original.read_bytes()
    original.unlink()
    ui.press("ctrl+s")
    ui.finish_work()
    photograph = read_table(ui.screen.path, RULES).photograph
    assert photograph.corners == ((0.15, 0.85), (0, 0), (0.85, 0.15), (1, 1))
    assert photograph.picture.data == (folders.tables() / "pictures" / "garage.png").read_bytes() == data


def test_a_ring_cannot_fold_the_table_over_and_cancelling_changes_nothing(ui, tmp_path):
    drop(ui, noise(tmp_path / "garage.png", (400, 300)))
    ui.drag("North-west corner", (1279, 719), steps=20)
    assert 0.3 < sum(ui.top.photograph.corners[0]) < 1
    ui.press("escape")
    assert ui.top.state.table == TABLE


def test_an_unreadable_picture_is_refused_by_name(ui, tmp_path):
    (tmp_path / "phone.heic").write_text("no picture")
    drop(ui, tmp_path / "phone.heic")
    assert "phone.heic" in ui.text() and "not a PNG" in ui.text()
    assert ui.screen.state.table == TABLE


def test_a_photograph_comes_back_from_a_draft_even_one_that_was_moved_alone(ui, tmp_path):
    drop(ui, noise(tmp_path / "garage.png"))
    ui.press("enter")
    table = ui.screen.state.table
    ui.screen.left()
    [(path, draft)] = abandoned_drafts().items()
    pack_draft(path, draft)
    path.rename(path.with_stem("moved back"))
    delete_draft(path)
    editor = TableEditor(ui.window)
    editor.restore(*abandoned_drafts().values())
    assert editor.state.table.photograph == table.photograph is not None
    editor.left()


def test_traced_pieces_stretch_with_their_photograph(ui, tmp_path):
    drop(ui, noise(tmp_path / "garage.png"))
    ui.press("enter")
    assert "No path" not in ui.text()
    scenario = replace(find_scenario("pursuit"), table_size=(144, 48))
    for_the_scenario = fit_table(ui.screen.state.table, scenario)
    ui.fill("Width", "144")
    assert ui.screen.state.table == for_the_scenario
    assert for_the_scenario.terrain[0].outline == ((32, 18), (48, 18), (48, 22), (32, 22))
