"""Saves that players already have must open for ever, and play on."""

import hashlib
import json
from functools import cache

import pytest

from game.files.saves.json_format import MIGRATIONS, VERSION, Codec
from game.play.autoplay import play_out, play_until
from game.play.game import Game
from game.rules.gate import act
from game.rules.missions.scoring import outcome, score
from game.rules.model.events import AgendaChanged, Logged
from tests.compatibility.kept_files import SAVES, holds, save_bytes, unpack_save
from tests.compatibility.stored_types import snapshot

DEFINITIONS = snapshot("save")["definitions"]
TAGS = {key for key, definition in DEFINITIONS.items() if "tag" in definition}
"""Each is a tag's field and its value, as `do=Roll`."""

NEVER_SAVED = {
    # It is the first task of a game, and is done before the first question.
    "task=OpenGame": {"task": "OpenGame"},
    # It is only ever queued at the front, and it asks nothing.
    "task=Shooting": {"task": "Shooting", "order": {"do": "Shoot", "unit": "A1", "target": "D1"}},
    # It is only ever an attack's next batch, and it needs no dice.
    "type=Hits": {
        "task": "RollAttack",
        "batches": [
            {"type": "Hits", "blow": {"unit": "A1", "name": "rifle", "S": 3}, "target": "D1", "count": 2}
        ],
    },
}
"""The tags that are never waiting when an action ends, each in a task as version 1 encodes it."""


@cache
def stored(name):
    """Returns a save's version and its record as plain JSON, with an autosave's changes made."""
    first, *amendments = map(json.loads, save_bytes(name).splitlines())
    for amendment in amendments:
        first["record"]["deeds"][amendment["change"]["keep"] :] = amendment["change"]["deeds"]
    return first["version"], first["record"]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saves")
    return cache(lambda name: Game.open(unpack_save(name, folder)))


def tags_in(plain):
    if isinstance(plain, dict):
        yield from TAGS.intersection(f"{key}={value}" for key, value in plain.items() if type(value) is str)
        plain = list(plain.values())
    for value in plain:
        if isinstance(value, dict | list):
            yield from tags_in(value)


def without_step_defaults(record):
    """Drops each set-up step's fields that are at their defaults, which a save may or may not write."""

    def trimmed(plain):
        fields = DEFINITIONS.get(f"step={plain.get('step')}", {}).get("fields", {})
        defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
        return {name: value for name, value in plain.items() if (name, value) not in defaults.items()}

    return json.loads(json.dumps(record), object_hook=trimmed)


def positions_digest(view):
    def place(pose):
        return pose and [float(pose.x), float(pose.y), float(pose.facing)]

    units = [
        [id, unit.place.value, [[model.wounds, place(model.pose)] for model in unit.models]]
        for id, unit in sorted(view.units.items())
    ]
    return hashlib.sha256(json.dumps(units).encode()).hexdigest()[:16]


@cache
def last_waits():
    """Returns, for each kind of task, a save and the moment just before one of that kind was taken up."""
    waits = {}
    for name in SAVES:
        _, record = stored(name)
        agenda = []
        for at, events in enumerate([record["opening"], *(deed["events"] for deed in record["deeds"])]):
            (planned,) = (event for event in events if event["is"] == "Planned")
            for _ in range(planned.get("done", 0)):
                waits.setdefault(f"task={agenda.pop()['task']}", (name, at - 1))
            agenda += planned.get("added", [])
    return waits


def test_each_version_of_the_format_has_a_kept_save():
    assert {stored(name)[0] for name in SAVES} == set(range(1, VERSION + 1))


def test_every_tag_of_version_1_is_in_a_kept_save():
    found = {tag for version, record in map(stored, SAVES) if version == 1 for tag in tags_in(record)}
    assert found == TAGS - set(NEVER_SAVED)


@pytest.mark.parametrize("tag", NEVER_SAVED)
def test_a_tag_that_is_never_saved_can_still_be_read(tag, games):
    codec, event = Codec(games("version-1.json").matchup), {"is": "Planned", "added": [NEVER_SAVED[tag]]}
    assert tag in tags_in(event)
    assert holds(json.loads(codec.encode(codec.decode(json.dumps(event).encode(), AgendaChanged))), event)


@pytest.mark.parametrize("name", SAVES)
def test_a_kept_save_opens_as_the_release_saw_it(name, games):
    facts = json.loads((SAVES[name].parent.parent / "save-facts.json").read_bytes())
    game = games(name)
    view = game.view()
    assert facts[name] == {
        "actions": game.at,
        "score": score(view),
        "log lines": len(view.log),
        "positions": positions_digest(view),
    }


@pytest.mark.parametrize("name", SAVES)
def test_nothing_in_a_kept_save_is_passed_over(name, games, tmp_path):
    """A field that had been renamed would be ignored without a word."""
    version, record = stored(name)
    record = without_step_defaults(record)
    for older in range(version, VERSION):
        record = MIGRATIONS[older](record)
    again = tmp_path / "again.json"
    games(name).save(again)
    assert holds(json.loads(again.read_bytes())["record"], record)
    assert Game.open(again).record() == games(name).record()


@pytest.mark.parametrize("tag", sorted(tag for tag in TAGS - set(NEVER_SAVED) if tag.startswith("task=")))
def test_a_game_plays_on_from_each_kind_of_waiting_task(tag, games):
    name, at = last_waits()[tag]
    resumed = games(name).until(at, seed=1)
    play_until(resumed, lambda view: view.at >= at + 4)
    assert resumed.at == at + 4 or resumed.view().over


def test_a_version_1_combat_saved_between_two_blows_keeps_the_wounds_so_far(games):
    """Its last dice must lead to the result that the release logged."""
    compared = 0
    for game in (games(name) for name in SAVES if stored(name)[0] == 1):
        for before, deed in zip(game.record().states(), game.deeds, strict=False):
            logged = [e.line for e in deed.events if isinstance(e, Logged) and e.line.kind == "combat_result"]
            if logged and any((before.combat_wounds or {}).values()):
                again = act(before, deed.action).state.log.since(before.at)
                assert next(line for line in again if line.kind == "combat_result") == logged[0]
                compared += 1
    assert compared >= 3


@pytest.mark.parametrize("name", ["version-1.json", "version-1-pursuit.json"])
def test_a_kept_save_plays_on_to_the_end(name, games):
    game = games(name)
    for at in (game.set_up_at // 2, game.at - 10):
        resumed = game.until(at, seed=1)
        play_out(resumed)
        assert outcome(resumed.view()) is not None
