"""Starting by a double click, or by dropping files on the program."""

import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import desktop
from game.ui import launch
from game.ui.main_window import MainWindow
from game.ui.table_screen.screen import TableScreen


@pytest.fixture
def boxes(monkeypatch):
    """What is shown in error boxes, when nobody reads standard error and the window cannot open."""

    def no_display(*_):
        raise launch.NoDisplay("There is no display")

    shown = []
    monkeypatch.setattr(launch, "open_window", no_display)
    monkeypatch.setattr(desktop, "_errors_are_read", lambda: False)
    monkeypatch.setattr(desktop, "_close_console", lambda: None)
    monkeypatch.setattr(desktop, "_show_box", shown.append)
    return shown


def test_after_a_double_click_an_error_is_shown_in_a_box_and_still_written(boxes, capsys):
    assert desktop.main([]) == 1
    assert boxes == ["There is no display"]
    assert capsys.readouterr().err == "There is no display\n"


@pytest.mark.parametrize(("line", "status"), [("show gone.json", 1), ("play pursuit", 1), ("gone.json", 2)])
def test_a_command_never_waits_on_a_box(boxes, line, status):
    assert (desktop.main(line.split()), boxes) == (status, [])


def test_errors_sent_down_a_pipe_count_as_read():
    script = "from game.cli import desktop; print(desktop._errors_are_read())"
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.stdout.strip() == b"True"


def test_a_save_given_alone_opens_on_the_table(run, monkeypatch):
    screens = []

    def run_until_read(window):
        window.step()
        while window.top.modal:
            window.step()
        screens.append(window.screen)

    assert run("setup pursuit --points 500 --seed 1 --out game.json").status == 0
    monkeypatch.setattr(MainWindow, "run", run_until_read)
    assert run("game.json").status == 0
    assert isinstance(screens[0], TableScreen)


def test_a_file_with_the_name_of_a_command_does_not_hide_it(run):
    Path("show").touch()
    assert run("show").status == 2
