import ctypes
import os
import stat
import sys
import threading

import pytest

from game.files.errors import FileError
from game.ui.kit import background_work, dialogs, file_picker


def test_a_dialog_keeps_input_from_the_screen(ui):
    bench, roll = ui.top, ui.spot("Roll")
    dialogs.confirm(ui.window, "Sure?", "", "Yes", bench.note("yes"))
    ui.click(roll)
    ui.press("r", "escape")
    assert (ui.top, bench.done) == (bench, [])
    dialogs.confirm(ui.window, "Sure?", "", "Yes", bench.note("yes"))
    ui.press("enter")
    assert bench.done == ["yes"]


@pytest.mark.parametrize("key", ["enter", "ctrl+s", "tab"])
def test_the_key_that_leaves_a_field_does_not_answer_what_the_field_asks(ui, key):
    bench = ui.top
    bench.setter = lambda _: lambda typed: dialogs.confirm(ui.window, "Sure?", "", "Yes", bench.note("yes"))
    ui.fill("Name", "Hunters", then=key)
    assert bench.done == []
    ui.press("enter")
    assert bench.done == ["yes"]


def test_the_largest_message_fits_the_smallest_window(ui):
    dialogs.show_message(ui.window, "title " * 500, "words " * 5000, [f"fault {n}" for n in range(5000)])
    ui.step()
    assert ui.window.box.contains(ui.top.panels[0].box)
    assert "And 4,500 more." in ui.text()


def test_a_question_stays_until_it_has_a_good_answer(ui):
    answers = []
    dialogs.ask_number(ui.window, "Dice", "How many?", answers.append, 1, 60)
    ui.step()
    ui.press("9", "9", "enter")
    assert "from 1 to 60" in ui.text()
    ui.press("7", "enter")
    assert answers == [7]
    assert not ui.top.modal


def test_the_key_that_opens_a_question_is_not_typed_into_it(ui):
    answers = []
    ui.top.note = lambda _: lambda: dialogs.ask_text(ui.window, "Name", "", answers.append, "Old")
    ui.press("r", "enter")
    assert answers == ["Old"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lists" / "inner").mkdir(parents=True)
    for name in ("a.yaml", "B.YAML", "notes.txt", "inner/c.yaml"):
        (tmp_path / "lists" / name).write_text("old")
    return tmp_path / "lists"


def test_the_picker_lists_folders_then_files_of_the_kind(ui, folder):
    chosen = []
    file_picker.open_file(ui.window, "Open", chosen.append, [".yaml"], folder)
    ui.step()
    assert [label for label in ui.labels() if label in os.listdir(folder)] == ["inner", "a.yaml", "B.YAML"]
    ui.click("Show every file")
    assert ui.has("notes.txt")
    ui.click("inner", double=True)
    ui.press("down", "enter")
    assert chosen == [folder / "inner" / "c.yaml"]


def test_the_picker_takes_a_typed_path_and_remembers_its_folder(ui, folder):
    chosen = []
    file_picker.open_file(ui.window, "Open", chosen.append)
    ui.step()
    ui.fill("File name", str(folder / "missing.yaml"))
    assert "There is no file called missing.yaml" in ui.text()
    ui.fill("File name", f'"{folder / "a.yaml"}"')
    file_picker.open_file(ui.window, "Open", chosen.append)
    ui.step()
    ui.click("notes.txt", double=True)
    assert chosen == [folder / "a.yaml", folder / "notes.txt"]


def test_saving_adds_the_ending_and_asks_before_replacing(ui, folder):
    chosen = []
    file_picker.save_file(ui.window, "Save", chosen.append, "a", [".yaml"], folder)
    ui.press("enter")
    assert "Replace a.yaml?" in ui.text()
    ui.click("Cancel")
    assert chosen == []
    ui.click("Save")
    ui.click("Replace")
    assert chosen == [folder / "a.yaml"]
    assert not ui.top.modal


@pytest.mark.parametrize(
    ("name", "cause"), [("Who won?", "the sign ?"), ('72" table', 'the sign "'), ("con", "the name con")]
)
def test_saving_refuses_a_name_that_windows_would(ui, folder, name, cause):
    chosen = []
    file_picker.save_file(ui.window, "Save", chosen.append, name, [".json"], folder)
    ui.press("enter")
    assert cause in ui.text()
    ui.fill("File name", "Who won")
    assert chosen == [folder / "Who won.json"]


def test_the_picker_leaves_out_what_the_system_hides(ui, folder):
    if sys.platform == "win32":
        (hidden := folder / "desktop.ini").touch()
        ctypes.windll.kernel32.SetFileAttributesW(str(hidden), stat.FILE_ATTRIBUTE_HIDDEN)
    else:
        (hidden := folder / ".DS_Store").touch()
    file_picker.open_file(ui.window, "Open", print, (), folder)
    ui.step()
    assert (ui.has("notes.txt"), ui.has(hidden.name)) == (True, False)


def slow(release, reached):
    def job(progress):
        progress(0.25)
        release.wait(10)
        progress(0.5)
        reached.append("end")
        return "result"

    return job


def test_long_work_shows_its_progress_and_hands_back_its_result(ui):
    release, log = threading.Event(), []
    background_work.run(ui.window, "Exporting", slow(release, log), log.append)
    ui.step()
    assert "25%" in ui.text()
    release.set()
    ui.settle()
    assert log == ["end", "result"]


def test_cancelling_stops_the_work(ui):
    release, log = threading.Event(), []
    background_work.run(ui.window, "Exporting", slow(release, log), log.append)
    thread = ui.top.thread
    ui.step()
    ui.click("Cancel")
    release.set()
    thread.join()
    ui.settle()
    assert log == []


def test_work_that_meets_a_bad_file_says_why(ui):
    def job(progress):
        raise FileError.of("army.yaml", "no units", 3)

    background_work.run(ui.window, "Importing", job, print)
    ui.settle()
    assert "army.yaml:3: no units" in ui.text()
