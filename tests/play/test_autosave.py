import errno
import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from game.advisor.suggest import NoRoom
from game.files.errors import FileError
from game.files.saves.listing import autosaves
from game.play.autosave import Autosave, autosave_to_continue, delete_save, recover
from game.play.crash_report import write_crash_report
from game.play.game import Game
from game.rules.model.actions import Remark
from tests.play.games import after_set_up, finished, new
from tests.rules.players import meddle, sensible, whim


def kept(actions=5, seed=1):
    autosave = Autosave(new(seed=seed))
    assert autosave.keep() is None
    for _ in range(actions):
        autosave.game.take_suggestion()
        assert autosave.keep() is None
    return autosave


def aged(path, seconds):
    os.utime(path, (1e9 - seconds,) * 2)


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def test_there_is_nothing_to_continue_at_first():
    assert (autosave_to_continue(), recover().game, recover().faults) == (None, None, ())


def test_the_autosave_follows_actions_undos_and_redos():
    autosave = kept(0)
    game = autosave.game
    changes = [game.take_suggestion] * 7 + [game.undo] * 5 + [game.redo] * 2 + [game.take_suggestion]
    for change in changes:
        change()
        autosave.keep()
        assert Game.open(autosave.path).record() == game.record()
        assert autosave_to_continue().summary.at == game.at
    game.undo()
    game.act(Remark("Instead"))
    autosave.keep()
    assert recover().game.record() == game.record()


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOAK_GAMES", 4))))
def test_whatever_careless_players_do_can_be_opened_again(seed):
    game, chance = new(("pursuit", "rebellion")[seed % 2], seed), random.Random(seed)
    autosave = Autosave(game)
    for _ in range(600):
        if game.view().over:
            break
        if chance.random() < 0.05:
            for change in chance.choices([game.undo, game.redo], k=4):
                change()
        else:
            player = chance.choices([sensible, whim, meddle], [12, 6, 1])[0]
            with suppress(NoRoom):
                game.act(player(game.view(), chance), joins=chance.random() < 0.3)
        assert autosave.keep() is None
    opened = Game.open(autosave.path)
    assert (opened.record(), opened.view()) == (game.record(), game.view())


def test_a_remark_that_cannot_be_written_is_reported():
    autosave = kept(1)
    autosave.game.act(Remark("\ud800"))
    assert "not valid Unicode" in str(autosave.keep())


def test_an_action_adds_the_same_few_bytes_however_long_the_game():
    added = []
    for game in (after_set_up(), finished().until(finished().at - 1)):
        autosave = Autosave(game)
        autosave.keep()
        before = autosave.path.read_bytes()
        game.act(Remark("Tea"))
        autosave.keep()
        autosave.keep()
        after = autosave.path.read_bytes()
        assert after.startswith(before)
        added.append(len(after) - len(before))
    assert 0 < min(added) <= max(added) < 1500


def test_looking_at_a_save_makes_no_autosave(tmp_path):
    after_set_up().save(tmp_path / "game.json")
    autosave = Autosave(Game.open(tmp_path / "game.json"))
    autosave.game.seek(2)
    autosave.keep()
    assert autosaves() == []
    autosave.game.take_suggestion()
    autosave.keep()
    assert len(autosaves()) == 1
    assert (tmp_path / "game.json").exists()


def test_a_game_continued_many_times_is_listed_once():
    folder = kept().path.parent
    for at in range(6, 9):
        autosave = Autosave(recover().game)
        assert autosave.game.path is None
        autosave.game.take_suggestion()
        autosave.keep()
        assert [listed.summary.at for listed in autosaves()] == [at]
    assert sorted(path.suffix for path in folder.iterdir()) == [".autosave", ".earlier"]
    delete_save(autosave.path)
    assert list(folder.iterdir()) == []


def test_unfinished_games_are_never_thrown_away_and_finished_ones_are_not_offered():
    for seed in range(25):
        aged(kept(1, seed).path, 100)
    latest = kept(3)
    aged(latest.path, 50)
    Autosave(finished()).keep()
    assert len(autosaves()) == 27
    assert autosave_to_continue().path == latest.path


def test_two_running_copies_keep_their_own_autosaves():
    first = kept()
    second = Autosave(recover().game)
    for n in range(3):
        for name, autosave in (("second", second), ("first", first)):
            autosave.game.act(Remark(f"{name} {n}"))
            assert autosave.keep() is None
    assert len(autosaves()) == 2
    for autosave in (first, second):
        assert Game.open(autosave.path).record() == autosave.game.record()


def test_an_autosave_that_another_copy_has_added_to_is_left_where_it_is():
    first = kept()
    second = Autosave(recover().game)
    for autosave in (first, second):
        autosave.game.take_suggestion()
        autosave.keep()
    assert {listed.path for listed in autosaves()} == {first.path, second.path}


def test_a_full_disk_is_reported_and_leaves_the_autosave_whole(monkeypatch):
    autosave = kept()
    before = autosave.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        for _ in range(2):
            autosave.game.take_suggestion()
            assert "the disk is full" in str(autosave.keep())
            assert autosave.path.read_bytes() == before
    assert autosave.keep() is None
    assert recover().game.record() == autosave.game.record()


def test_a_read_only_folder_is_reported_and_leaves_the_earlier_autosave_whole(monkeypatch):
    earlier = kept()
    autosave = Autosave(recover().game)
    autosave.game.take_suggestion()
    with monkeypatch.context() as patch:
        patch.setattr("game.files.disk.open", failing(errno.EROFS), raising=False)
        assert "read-only" in str(autosave.keep())
    assert recover().game.record() == earlier.game.record()


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_leaves_the_previous_file_whole(code, tmp_path, monkeypatch):
    path = tmp_path / "saves" / "game.json"
    new().save(path)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", failing(code))
    with pytest.raises(FileError, match="cannot be written"):
        after_set_up().save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_an_autosave_cut_at_any_byte_of_its_last_line_loses_only_that_action():
    autosave = kept(3)
    whole = autosave.path.read_bytes()
    last_line = whole.rindex(b"\n", 0, -1) + 1
    for end in range(last_line + 1, len(whole) - 1, 23):
        autosave.path.write_bytes(whole[:end])
        recovered = recover()
        assert recovered.game.deeds == autosave.game.deeds[:2]
        assert [fault.cause for fault in recovered.faults] == ["this save is cut off after action 2"]
    assert autosave_to_continue().fault == "this save is cut off after action 2"
    with pytest.raises(FileError, match="cut off"):
        Game.open(autosave.path)


@pytest.mark.parametrize("harm", [lambda line: line.replace(b'"keep":3', b'"keep":2'), lambda line: b""])
def test_a_damaged_autosave_opens_as_far_as_it_is_good(harm):
    autosave = kept(6)
    lines = autosave.path.read_bytes().splitlines(keepends=True)
    lines[4] = harm(lines[4])
    autosave.path.write_bytes(b"".join(lines))
    recovered = recover()
    assert recovered.game.deeds == autosave.game.deeds[:3]
    assert [fault.cause for fault in recovered.faults] == ["this save is damaged after action 3"]


def test_a_ruined_autosave_is_named_and_the_one_that_it_continued_is_offered():
    earlier = kept()
    autosave = Autosave(recover().game)
    autosave.game.take_suggestion()
    autosave.keep()
    autosave.path.write_bytes(bytes(500))
    recovered = recover()
    assert recovered.game.record() == earlier.game.record()
    assert [(fault.file, "damaged" in fault.cause) for fault in recovered.faults] == [
        (str(autosave.path), True)
    ]


def test_a_damaged_save_is_named_and_the_last_good_autosave_is_offered(tmp_path):
    autosave = kept()
    path = tmp_path / "game.json"
    autosave.game.save(path)
    path.write_bytes(path.read_bytes()[:2000])
    recovered = recover(path)
    assert recovered.game.record() == autosave.game.record()
    assert [(fault.file, "cut off" in fault.cause) for fault in recovered.faults] == [(str(path), True)]


PLAYER = """
import os, sys, time
from game.files.saves.writing import AppendableSave
from game.play.autosave import Autosave, recover
from game.rules.model.actions import Remark

def stall(*_):
    print("stalled", flush=True)
    time.sleep(60)

def torn(journal, *change):
    size = journal.path.stat().st_size
    amend(journal, *change)
    os.truncate(journal.path, size + 70)
    stall()

when, save = sys.argv[1:]
game, amend = recover().game, AppendableSave.amend
autosave = Autosave(game)
for n in range(100_000):
    if when == "beginning an autosave":
        os.fsync = stall
    if n == 3 and when == "adding to an autosave":
        AppendableSave.amend = torn
    if n == 3 and when == "saving":
        os.replace = stall
        game.save(save)
    game.act(Remark(f"Remark {n}"))
    assert autosave.keep() is None
    print(game.at, flush=True)
"""


@pytest.mark.parametrize("when", ["playing", "beginning an autosave", "adding to an autosave", "saving"])
def test_a_killed_process_loses_at_most_the_action_in_hand(when, tmp_path):
    game = kept().game
    save = tmp_path / "game.json"
    game.save(save)
    command = [sys.executable, "-c", PLAYER, when, str(save)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as child:
        said = [str(game.at)]
        while said[-1] not in ("stalled", "40", ""):
            said.append(child.stdout.readline().strip())
        child.kill()
        assert said[-1] == ("40" if when == "playing" else "stalled")
        said += child.stdout.read().split()
    done = max(int(word) for word in said if word.isdigit())
    assert autosave_to_continue() is not None
    recovered = recover().game
    assert recovered.at in (done, done + 1)
    assert recovered.deeds[: game.at] == game.deeds
    assert Game.open(save).record() == game.record()


def test_a_report_names_the_exception_and_where_it_arose(home):
    with pytest.raises(KeyError) as caught:
        {}["missing"]
    report = write_crash_report(caught.value)
    assert report.is_relative_to(home)
    assert "KeyError: 'missing'" in report.read_text("utf-8")
    assert "test_autosave.py" in report.read_text("utf-8")
