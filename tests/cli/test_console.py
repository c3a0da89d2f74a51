import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import main
from game.cli.console import columns
from tests.play.games import after_set_up, finished

MAIN = str(Path(__file__).parents[2] / "main.py")


def process(*words, **environment):
    return subprocess.run(
        [sys.executable, *words], capture_output=True, env=os.environ | environment, timeout=60
    )


@pytest.mark.parametrize(
    "line",
    [
        "dance",
        "show",
        "setup pursuit",
        "setup pursuit --out x --points 0",
        "setup pursuit --out x --points many",
        "setup pursuit --out x --dice 1,7",
        "setup pursuit --out x --seed x",
        "setup pursuit --out x --option quota",
        "setup pursuit --out x --traitors A3",
        "setup rebellion --out x --traitors Reavers",
        "show x --as referee",
        "show x --at -1",
        "export x --out picture.jpg",
        "export x --out picture.png --at all",
        "simulate pursuit",
        "simulate pursuit --games 0",
    ],
)
def test_a_wrong_call_exits_with_2(run, line):
    ran = run(line)
    assert (ran.status, ran.out, bool(ran.err), Path("x").exists()) == (2, "", True, False)


def test_help_and_version(run):
    listed = run("--help").out.split()
    for command in ("play", "replay", "setup", "autoplay", "show", "check", "import", "export", "simulate"):
        assert command in listed
        assert run(f"{command} --help").status == 0
    assert run("--version").out.startswith("Six by Four 1.")


def test_a_console_with_no_inch_mark_gets_a_plain_one(tmp_path, monkeypatch):
    after_set_up().save(tmp_path / "game.json")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["show", str(tmp_path / "game.json")]) == 0
    assert b'72" x 48"' in sys.stdout.buffer.getvalue()


def test_output_that_cannot_be_written_is_reported(run, monkeypatch):
    class Full(io.StringIO):
        def flush(self):
            raise OSError(errno.ENOSPC, "No space left on device")

    after_set_up().save("game.json")
    monkeypatch.setattr(sys, "stdout", Full())
    ran = run("show game.json")
    assert (ran.status, "No space left" in ran.err) == (1, True)


def test_a_reader_that_leaves_early_is_no_error(tmp_path):
    finished().save(tmp_path / "game.json")
    command = [sys.executable, MAIN, "show", str(tmp_path / "game.json"), "--json", "--at", "all"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.read(12) == b'{"scenario":'
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_an_unexpected_exception_leaves_a_report_and_says_where(run, home, monkeypatch):
    monkeypatch.setattr("game.cli.show.saved_game", lambda call: 1 / 0)
    ran = run("show game.json")
    [report] = (home / "reports").iterdir()
    assert (ran.status, str(report) in ran.err) == (1, True)
    assert "ZeroDivisionError" in report.read_text("utf-8")


def test_with_no_display_the_window_commands_say_so(run, monkeypatch):
    from game.ui import launch

    def no_display(*_):
        raise launch.NoDisplay("There is no display")

    monkeypatch.setattr(launch, "open_window", no_display)
    assert run("") == run("play pursuit") == (1, "", "There is no display\n")


def test_importing_the_commands_loads_nothing_slow():
    ran = process(
        "-c",
        f"import sys; sys.path.insert(0, {str(Path(MAIN).parent)!r}); import game.cli; print(*sys.modules)",
    )
    loaded = set(ran.stdout.decode().split())
    assert "game.cli" in loaded
    assert not loaded & {"argparse", "msgspec", "pygame", "pymunk", "yaml"}


def test_a_seed_gives_the_same_game_in_another_process(tmp_path):
    """Python orders sets differently in each."""
    saves = []
    for hashing in "12":
        path = str(tmp_path / f"{hashing}.json")
        script = "import sys; from game.cli import main; main(sys.argv[1:9]); main(sys.argv[9:])"
        setup = ["setup", "rebellion", "--points", "500", "--seed", "1", "--out", path]
        autoplay = ["autoplay", path, "--seed", "1", "--out", path]
        ran = process(
            "-c", script, *setup, *autoplay, PYTHONHASHSEED=hashing, PYTHONPATH=str(Path(MAIN).parent)
        )
        assert b"ended in turn" in ran.stdout
        saves.append(Path(path).read_bytes())
    assert saves[0] == saves[1]


def test_wide_letters_line_up_and_one_long_name_pads_no_other_row():
    rows = [("死の部隊", 1), ("💀 Boyz", 2), ("e\u0301", 3), ("W" * 200, 4)]
    assert columns(rows) == ["  死の部隊  1", "  💀 Boyz   2", "  e\u0301         3", f"  {'W' * 200}  4"]
