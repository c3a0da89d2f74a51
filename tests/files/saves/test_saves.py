import json
import os
import random
import re

import msgspec
import pytest
from msgspec.structs import replace

from game.files import folders
from game.files.errors import FileError
from game.files.saves import json_format, listing
from game.files.saves.reading import DamagedSave, read_save
from game.files.saves.record import GameSummary
from game.play.autoplay import set_up
from game.play.game import Game
from game.rules.engine.tasks import task_types
from game.rules.model.actions import Remark
from game.rules.model.sides import Side
from tests.play.games import after_set_up, finished, new, rebellion


@pytest.fixture
def path(tmp_path):
    after_set_up().save(tmp_path / "game.json")
    return tmp_path / "game.json"


def resealed(path, document):
    """Writes an altered save with a checksum that matches."""
    parts = [msgspec.json.encode(document[part]) for part in ("record", "summary")]
    path.write_bytes(msgspec.json.encode({**document, "checksum": json_format.checksum(*parts)}))


def events(document, kind):
    return [event for deed in document["record"]["deeds"] for event in deed["events"] if event["is"] == kind]


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_a_whole_game_reads_back_the_same_at_every_moment(mission, tmp_path):
    game = finished(mission)
    game.save(tmp_path / "game.json")
    saved = read_save(tmp_path / "game.json")
    assert saved.record == game.record()
    for state, live in zip(saved.states, game.record().states(), strict=True):
        assert replace(state, log=None) == replace(live, log=None)
    assert saved.states[-1].view() == game.view()


def test_a_save_is_json_that_begins_with_its_format_and_holds_no_seed(tmp_path):
    game = new(seed=918273645)
    set_up(game)
    game.save(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text("utf-8")
    assert text.startswith('{"format": "sixbyfour-save", "version": 2,')
    assert list(json.loads(text)) == ["format", "version", "checksum", "record", "summary"]
    assert not re.search('918273645|"seed"', text)


def test_opening_needs_no_rules_to_run_and_no_other_file(path, monkeypatch):
    opened = []
    read = open
    monkeypatch.setattr("builtins.open", lambda file, *rest: opened.append(file) or read(file, *rest))
    monkeypatch.delattr("game.rules.engine.tasks.Transaction.__init__")
    monkeypatch.delattr("game.play.dice_roller.Dice.roll")
    assert Game.open(path).view().set_up
    assert opened == [path]


def test_every_kind_of_task_can_be_decoded():
    for kind in task_types():
        with pytest.raises(msgspec.ValidationError):
            msgspec.json.decode(b"0", type=kind)


def test_the_pick_is_sealed(tmp_path):
    texts = []
    for pick in ([], [0], [1], [0, 1]):
        game = rebellion(pick)
        set_up(game)
        game.save(tmp_path / "game.json")
        texts.append((tmp_path / "game.json").read_text("utf-8"))
        assert Game.open(tmp_path / "game.json").view(side=Side.DEFENDER).traitors >= game.arranged_pick.units
    assert len(set(texts)) == 4
    assert len({len(text) for text in texts}) == 1
    assert len({re.sub(r'"secret":"[g-v]+"|"checksum": "\w+"', "", text) for text in texts}) == 1


@pytest.mark.parametrize(
    "save_again",
    [
        lambda text: json.dumps(json.loads(text), indent=2).encode(),
        lambda text: json.dumps(json.loads(text)).encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.strip().encode(),
    ],
)
def test_a_save_that_an_editor_has_only_laid_out_afresh_still_opens(path, save_again):
    path.write_bytes(save_again(path.read_text("utf-8")))
    assert read_save(path).record == after_set_up().record()


def test_a_save_cut_anywhere_is_named_as_cut_off(path):
    whole = path.read_bytes()
    for end in [*range(130), *range(130, len(whole) - 2, 997), whole.index(b', "summary"'), len(whole) - 2]:
        path.write_bytes(whole[:end])
        with pytest.raises(DamagedSave, match="cut off"):
            read_save(path)


def test_an_altered_save_is_named_as_such(path):
    path.write_bytes(path.read_bytes().replace(b'"points":500', b'"points":600', 1))
    with pytest.raises(DamagedSave, match="altered"):
        read_save(path)


@pytest.mark.parametrize(
    "text",
    [
        '{"format": "sixbyfour-save", "version": 3, "anything": [',
        '{"version": 3, "format": "sixbyfour-save"}',
    ],
)
def test_a_save_from_a_newer_version_says_so(path, text):
    path.write_text(text)
    with pytest.raises(FileError, match="newer version") as caught:
        read_save(path)
    assert not isinstance(caught.value, DamagedSave)


@pytest.mark.parametrize("text", ["name: An army", "[]", '{"roster": {}}', "\x00" * 9])
def test_other_files_are_not_saves(path, text):
    path.write_text(text)
    with pytest.raises(FileError, match="not a Six by Four save"):
        read_save(path)


def test_an_older_save_goes_through_each_migration(path, monkeypatch):
    def renamed(suffix):
        def migrate(record):
            record["matchup"]["table"]["name"] += suffix
            return record

        return migrate

    name = after_set_up().matchup.table.name
    monkeypatch.setattr(json_format, "VERSION", 4)
    monkeypatch.setattr(json_format, "MIGRATIONS", {2: renamed(" two"), 3: renamed(" three")})
    assert read_save(path).record.matchup.table.name == f"{name} two three"


def test_the_limit_on_size(path):
    os.truncate(path, 200 * 1024 * 1024 + 1)
    with pytest.raises(FileError, match="200 MB"):
        read_save(path)


@pytest.mark.parametrize("depth", [50, 100_000])
def test_the_limit_on_nesting(path, depth):
    path.write_text('{"format": "sixbyfour-save", "version": 1, "record": ' + "[" * depth + "]" * depth + "}")
    with pytest.raises(FileError, match="50 deep"):
        read_save(path)


def test_brackets_quotes_and_line_breaks_in_a_remark_are_only_text(path):
    game = after_set_up()
    game.act(Remark('\\"' + "[{" * 60 + '\\", "summary": }}'))
    game.save(path)
    assert read_save(path).record.deeds[-1] == game.deeds[-1]


def deployed(document):
    """The event that first put a unit on the table."""
    return events(document, "Moved")[0]


def ending(document, kind, **fields):
    """Has one more thing happen to that unit, in the last action."""
    document["record"]["deeds"][-1]["events"].insert(
        -1, {"is": kind, "unit": deployed(document)["unit"], **fields}
    )


def asking(document, kind, **fields):
    question = {"ask": kind, "side": "attacker", "title": "", "unit": deployed(document)["unit"], **fields}
    events(document, "Planned")[-1]["question"] = question


def first_profile(document):
    return document["record"]["matchup"]["armies"]["attacker"]["entries"][0]["profiles"][0]


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda d: first_profile(d).update(count=10**9), "2,000 models"),
        (lambda d: d["record"]["matchup"]["table"].update(width=241), "240″"),
        (lambda d: d["record"]["matchup"]["armies"].pop("defender"), "no defender"),
        (lambda d: events(d, "Moved")[0].update(unit="D99"), "no unit 'D99'"),
        (lambda d: events(d, "Moved")[0]["paths"].update({"99": [[1, 1, 0]]}), "no such model"),
        (lambda d: events(d, "Moved")[0]["paths"].update({"0": [[1e300, 1, 0]]}), "far off the table"),
        (lambda d: events(d, "StepBegan")[0].update(step=99), "no such step"),
        (lambda d: events(d, "Planned")[0].update(added=[{"task": "Nap"}]), "no task 'Nap'"),
        (lambda d: events(d, "Planned")[-1].pop("question"), "nothing is asked"),
        (lambda d: d["record"]["deeds"].pop(3), "action 4"),
        (lambda d: ending(d, "Wounded", wounds=dict.fromkeys(deployed(d)["paths"], 0)), "no model standing"),
        (lambda d: deployed(d)["paths"].popitem(), "has no place"),
        (lambda d: ending(d, "Sent", place="aboard", aboard=deployed(d)["unit"]), "aboard itself"),
        (lambda d: ending(d, "Joined", host=deployed(d)["unit"]), "a unit that is not there"),
        (
            lambda d: (ending(d, "Engaged", foes=["A1"]), ending(d, "Sent", place="reserve")),
            "in combat but is not on the table",
        ),
        (lambda d: asking(d, "AskRoll", purpose="morale", dice=10**30), "so many dice"),
        (lambda d: asking(d, "AskCasualties", wounds=1, candidates=[99]), "no such model"),
        (
            lambda d: (ending(d, "Sent", place="reserve"), asking(d, "AskMove", purpose="run")),
            "must move but is not on the table",
        ),
        (
            lambda d: events(d, "Planned")[-1].update(added=[{"task": "Fight", "units": ["Z9"]}]),
            "no unit 'Z9'",
        ),
    ],
)
def test_a_well_formed_save_that_makes_no_sense_is_refused(path, alter, cause):
    document = json.loads(path.read_bytes())
    alter(document)
    resealed(path, document)
    with pytest.raises(DamagedSave, match=cause):
        read_save(path)


def test_random_damage_is_always_noticed(path):
    whole, record, chance = path.read_bytes(), after_set_up().record(), random.Random(1)
    refused = 0
    for _ in range(300):
        at = chance.randrange(len(whole) if chance.random() < 0.7 else 120)
        path.write_bytes(
            whole[:at] + chance.randbytes(chance.randrange(3)) + whole[at + chance.randrange(4) :]
        )
        try:
            assert read_save(path).record == record
        except FileError:
            refused += 1
    assert refused > 200


def test_games_are_listed_newest_first_without_being_opened(monkeypatch):
    games = [new(), after_set_up(), finished()]
    for age, game in enumerate(games):
        game.save(listing.free_save_path(GameSummary.of(game.view())))
        os.utime(game.path, (1e9 - age,) * 2)
    for other in ("notes.txt", "._kept by a Mac.json"):
        (folders.saves() / other).write_text("Not a save")
    monkeypatch.delattr(listing, "read_save")
    listed = listing.saved_games()
    assert [entry.path for entry in listed] == [game.path for game in games]
    assert [entry.summary.progress for entry in listed] == ["Set-up: Sections", "Set-up complete", "Finished"]
    first, armies = listed[0].summary, games[0].matchup.armies
    assert (first.mission, first.attacker, first.defender) == (
        "Pursuit",
        *(armies[side].name for side in Side),
    )
    assert listed[0].written.timestamp() == 1e9


def test_a_damaged_save_is_listed_as_damaged_and_not_as_missing():
    path = folders.saves() / "game.json"
    new().save(path)
    path.write_bytes(path.read_bytes()[:-40])
    [listed] = listing.saved_games()
    assert (listed.summary, "cut off" in listed.fault) == (None, True)


def test_any_army_name_makes_a_file_name_in_the_players_folder():
    path = listing.free_save_path(GameSummary("../..", "a/b\\c:\x00?", "語" * 300, 500, 0, "", over=False))
    new().save(path)
    assert [listed.path for listed in listing.saved_games()] == [path]
