import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.files import folders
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
