"""Saves that players already have must open for ever. Never write these files again; add new ones."""

import json
from pathlib import Path

import pytest

from game.files.saves.json_format import MIGRATIONS, VERSION
from game.play.autoplay import play_out
from game.play.game import Game
from game.rules.missions.victory_points import outcome

FIXTURES = sorted(Path(__file__).parent.glob("version_*/saves/*.json"))


def test_each_version_of_the_format_has_a_fixture():
    assert {json.loads(path.read_bytes())["version"] for path in FIXTURES} == set(range(1, VERSION + 1))


def holds(whole, part):
    """Whether some JSON has all that is in another. Fields may have been added."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_nothing_in_a_kept_save_is_passed_over(path, tmp_path):
    """A field that had been renamed would be ignored without a word."""
    kept = json.loads(path.read_bytes())
    record = kept["record"]
    for version in range(kept["version"], VERSION):
        record = MIGRATIONS[version](record)
    Game.open(path).save(tmp_path / "again.json")
    assert holds(json.loads((tmp_path / "again.json").read_bytes())["record"], record)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_a_kept_save_opens_whole_and_plays_on(path):
    game, stated = Game.open(path), json.loads(path.read_bytes())["summary"]
    view = game.view()
    assert (view.scenario.name, view.at, view.over) == (stated["mission"], stated["at"], stated["over"])
    for at in (game.set_up_at // 2, game.at - 10):
        resumed = game.until(at, seed=1)
        play_out(resumed)
        assert outcome(resumed.view()) is not None
