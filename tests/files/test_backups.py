import os
from pathlib import Path

import pytest

from game.files import backups, folders
from game.files.backups import move_to_backups, write_with_backup
from game.files.errors import FileError


def replaced(path, text):
    return write_with_backup(path, lambda: path.write_text(text))


def kept():
    return sorted(path.read_text() for path in folders.backups().glob("*"))


def test_only_what_would_be_lost_is_kept(tmp_path):
    path = tmp_path / "army.yaml"
    assert replaced(path, "one") is None
    assert replaced(path, "one") is None
    assert replaced(path, "two").name.endswith(" army.yaml")
    replaced(path, "six")
    assert (path.read_text(), kept()) == ("six", ["one", "two"])


def test_a_write_that_fails_leaves_no_backup(tmp_path):
    (path := tmp_path / "army.yaml").write_text("one")
    with pytest.raises(ZeroDivisionError):
        write_with_backup(path, lambda: 1 / 0)
    assert kept() == []


@pytest.mark.parametrize(("limit", "value"), [("MOST_BACKUPS", 2), ("MOST_BYTES", 13)])
def test_the_oldest_go_and_games_never_push_an_army_out(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(backups, limit, value)
    (army := tmp_path / "army.yaml").write_text("army")
    move_to_backups(army)
    (folders.backups() / "mine.json").write_text("put here by hand")
    for number in range(6):
        if backup := replaced(tmp_path / "game.json", f"game {number}"):
            os.utime(backup, (number, number))
    assert kept() == ["army", "game 3", "game 4", "put here by hand"]


def test_without_the_players_folder_it_is_kept_beside_the_file_or_else_not_replaced(tmp_path, home):
    home.write_text("in the way")
    (path := tmp_path / "army.yaml").write_text("one")
    (spare := Path(tmp_path, "sixbyfour-backups")).write_text("in the way")
    with pytest.raises(FileError, match="no backup can be kept"):
        replaced(path, "two")
    spare.unlink()
    backup = replaced(path, "two")
    assert (backup.parent, backup.read_text()) == (spare, "one")
