"""A program can do all that docs/api.md says with `game.api` alone."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from game import api
from game.bundled import SCENARIOS
from game.cli import main

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_example_plays_a_whole_game(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(EXAMPLE, names)
    _, refusal, forecast, result = capsys.readouterr().out.splitlines()
    assert "Not now" in refusal
    assert forecast.startswith("Expect")
    assert "Victory Points" in result or "draw" in result
    assert names["game"].view().over
    assert api.Game.open("game.json").deeds[-1].action == names["best"]


def test_the_example_runs_without_pygame_or_the_window(tmp_path):
    # A module that is None cannot be imported.
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); sys.modules['pygame'] = None\n"
    ran = subprocess.run([sys.executable, "-c", start + EXAMPLE], cwd=tmp_path, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_every_name_is_on_the_page():
    described = set(re.findall(r"`(\w+)[`(]", PAGE.replace(EXAMPLE, "")))
    assert [name for name in api.__all__ if name not in described] == []


def test_every_action_and_question_is_exported():
    kinds = [*get_args(api.Action), *get_args(api.Question)]
    assert [kind for kind in kinds if kind.__name__ not in api.__all__] == []


def test_a_new_game_is_the_one_that_the_command_line_starts(tmp_path):
    options = "--attacker mechanised --defender horde --points 500 --table open --seed 7 --dice 6,1"
    assert main(["setup", "pitched-battle", *options.split(), "--out", str(tmp_path / "typed.json")]) == 0
    game = api.new_game(
        "pitched-battle",
        attacker="mechanised",
        defender="horde",
        points=500,
        table="open",
        seed=7,
        faces=[6, 1],
    )
    api.set_up(game)
    game.save(tmp_path / "called.json")
    assert (tmp_path / "called.json").read_bytes() == (tmp_path / "typed.json").read_bytes()


def test_a_game_starts_from_files_with_options(tmp_path):
    table = tmp_path / "mine.yaml"
    table.write_text("name: Mine\nsize: 8x4ft\nterrain: []\n")
    game = api.new_game(
        SCENARIOS / "pursuit.yaml", table=str(table), options={"first-turn": "attacker"}, points=500
    )
    view = game.view()
    assert (view.table.name, view.table.width) == ("Mine", 96)
    assert {option.name: option.chosen for option in view.scenario.options}["first-turn"] == "attacker"


def test_illegal_armies_are_refused_unless_allowed():
    with pytest.raises(api.IllegalArmies, match="Attacker"):
        api.new_game("pitched-battle", points=10)
    assert api.new_game("pitched-battle", points=10, allow_illegal=True).matchup.faults()


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({"attacker": "hoard"}, api.FileError, "horde"),
        ({"points": 0}, ValueError, "at least 1"),
        ({"faces": [3, 7]}, ValueError, "7 is not a face"),
    ],
)
def test_bad_arguments_are_named(given, error, cause):
    with pytest.raises(error, match=cause):
        api.new_game("pursuit", **given)


def test_why_refused_foretells_what_acting_gives():
    game = api.new_game("rebellion", points=1000, seed=3)
    wrong = [api.Roll((7,)), api.Choose("nothing"), api.Shoot("A1", "A1"), api.Run("Z9")]
    while game.view().turn < 2:
        at = game.at
        for action in wrong:
            assert api.why_refused(game, action) == list(game.act(action).reasons) != []
        if suggested := game.suggestion():
            assert api.why_refused(game, suggested) == []
        assert game.at == at
        assert isinstance(game.take_suggestion(), api.RecordedAction)


def test_a_side_may_be_named_in_plain_text():
    game = api.new_game("rebellion", seed=3)
    api.set_up(game)
    (pick,) = (deed.action.secret for deed in game.deeds if isinstance(deed.action, api.PickSecretly))
    assert pick.units
    assert game.view(side="defender").traitors >= pick.units
    assert game.view(side="defender").viewer is api.Side.DEFENDER
    assert not game.view(side="attacker").traitors
    with pytest.raises(ValueError, match="defence"):
        game.view(side="defence")
