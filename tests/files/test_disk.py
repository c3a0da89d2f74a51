import errno
import os
import re
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest

from game.files import disk, folders
from game.files.backups import move_to_backups, write_with_backup
from game.files.disk import read_bytes, write_atomically
from game.files.errors import Fault, FileError


def test_faults_are_shown_with_file_and_line():
    assert str(FileError([Fault("a.yaml", 3, "bad"), Fault("b", None, "worse")])) == "a.yaml:3: bad\nb: worse"


def test_the_players_folders_follow_the_setting(home):
    assert folders.armies() == home / "armies"


def test_the_limit_is_exact_and_named(tmp_path):
    path = tmp_path / "big"
    with path.open("wb") as file:
        file.truncate(20 * 1024 * 1024)
    assert len(read_bytes(path)) == 20 * 1024 * 1024
    with path.open("ab") as file:
        file.write(b"!")
    with pytest.raises(FileError, match="limit of 20 MB"):
        read_bytes(path)


@pytest.mark.parametrize(("name", "cause"), [("gone", "no such file"), (".", "folder"), ("a\0", "file name")])
def test_what_cannot_be_read_is_explained(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_bytes(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FileError, match="pipe"):
        read_bytes(tmp_path / "pipe")


def test_a_full_disk_leaves_the_old_file_whole_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "army.yaml"
    write_atomically(path, b"old")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="the disk is full"):
        write_atomically(path, b"new")
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == {"army.yaml": b"old"}


def test_a_killed_writers_file_is_cleared_away_but_not_a_running_ones(tmp_path):
    script = """
import os, sys
from game.files.disk import write_atomically
os.fsync = lambda _: (print(flush=True), input())
write_atomically(sys.argv[1], b"half")
"""
    command = [sys.executable, "-c", script, tmp_path / "slow.json"]
    (others := tmp_path / ".notes.tmp").touch()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
    ) as writer:
        writer.stdout.readline()
        (temporary,) = tmp_path.glob(".slow*")
        for path in (temporary, others):
            os.utime(path, (0, 0))
        write_atomically(tmp_path / "other.json", b"")
        assert temporary.exists()
        writer.kill()
        writer.wait()
    write_atomically(tmp_path / "other.json", b"")
    assert not temporary.exists() and others.exists()


def test_a_small_file_is_read_without_room_being_made_for_the_largest(tmp_path):
    (path := tmp_path / "small").write_bytes(b"tiny")
    tracemalloc.start()
    try:
        assert read_bytes(path) == b"tiny"
        assert tracemalloc.get_traced_memory()[1] < disk.MB
    finally:
        tracemalloc.stop()


def test_a_file_that_grows_as_it_is_opened_is_read_whole(tmp_path, monkeypatch):
    (path := tmp_path / "growing").write_bytes(b"one")
    before = os.stat(path)
    path.write_bytes(b"one two three")
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda _: before)
        assert (read_bytes(path), disk.read_start(path, 7)) == (b"one two three", b"one two")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder that holds `game.json`, and is treated as on Windows, but with no waiting."""
    monkeypatch.setattr(disk, "_WINDOWS", True)
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)
    write_atomically(tmp_path / "saves" / "game.json", b"old")
    return tmp_path / "saves"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def hold_for(monkeypatch, tries):
    replace, refusals = os.replace, iter(range(tries))

    def held(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)


def test_a_file_that_is_held_for_a_moment_is_waited_for(folder, monkeypatch):
    hold_for(monkeypatch, 3)
    write_atomically(folder / "game.json", b"new")
    assert contents(folder) == {"game.json": b"new"}
    hold_for(monkeypatch, 3)
    assert move_to_backups(folder / "game.json").read_bytes() == b"new"
    assert contents(folder) == {}


def test_a_file_that_stays_held_is_left_whole(folder, monkeypatch):
    hold_for(monkeypatch, 1000)
    with pytest.raises(FileError, match="another program has it open"):
        write_atomically(folder / "game.json", b"new")
    assert contents(folder) == {"game.json": b"old"}


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    """On Windows, the open file really does refuse the rename."""
    (path := tmp_path / "game.json").write_bytes(b"old")
    with path.open("rb") as reader:
        letting_go = threading.Timer(0.05, reader.close)
        letting_go.start()
        write_atomically(path, b"new")
        letting_go.join()
    assert path.read_bytes() == b"new"


def test_a_read_only_file_on_windows_is_named_and_leaves_no_litter(folder):
    (path := folder / "game.json").chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        write_with_backup(path, lambda: write_atomically(path, b"new"))
    assert (contents(folder), contents(folders.backups())) == ({"game.json": b"old"}, {})


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Who won?.json", "the sign ?"),
        ('72" table.json', 'the sign "'),
        ("Game 2: revenge.json", "the sign :"),
        ("con.json", "keeps the name con"),
        ("NUL .tar.json", "keeps the name NUL"),
        ("com1", "keeps the name com1"),
        ("game.", "full stop"),
        ("a\tb.json", "control character"),
        ("é" * 128, "too long"),
    ],
    ids=range(9),
)
def test_a_name_that_windows_refuses_is_explained(folder, name, cause):
    with pytest.raises(FileError, match=re.escape(cause)):
        write_atomically(folder / name, b"new")
    assert contents(folder) == {"game.json": b"old"}


@pytest.mark.parametrize("name", ["conquest.json", "com10.json", "72″ table’s end.json", "Орки 2.json"])
def test_names_that_only_look_wrong_are_written(folder, name):
    write_atomically(folder / name, b"new")
    assert contents(folder)[name] == b"new"


def test_a_file_on_another_disk_is_moved_to_the_backups(folder, monkeypatch):
    def another_disk(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    (folder / "game.json").chmod(0o444)
    monkeypatch.setattr(os, "replace", another_disk)
    assert (move_to_backups(folder / "game.json").read_bytes(), contents(folder)) == (b"old", {})


def test_the_desktop_is_found_where_the_system_keeps_it(tmp_path, monkeypatch):
    (desktop := tmp_path / "OneDrive" / "Bureau").mkdir(parents=True)
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: desktop)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "gone")
    places = folders.usual_places()
    assert (places["Desktop"], "Documents" in places) == (desktop, False)
    assert "Computer" in places or Path(tmp_path.anchor) in places.values()
