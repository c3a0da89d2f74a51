"""A program written against the released names keeps working."""

import ast
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest

from game.old_names.table import MOVES
from tests.compatibility.signatures import describe

ROOT = Path(__file__).parents[2]
RELEASED = json.loads((Path(__file__).parent / "released_names.json").read_text(encoding="utf-8"))


def split(parameters):
    """Divides parameters into those that a caller may give by position, and the rest."""
    stars = next((at for at, each in enumerate(parameters) if each.startswith("*")), len(parameters))
    return parameters[:stars], [each for each in parameters[stars:] if each != "*"]


def accepts(new, old):
    """A parameter may gain a default, but may not lose or change one."""
    return new == old or ("=" not in old and new.startswith(f"{old}="))


def breaks(old, new):
    """Lists the ways in which a call that fitted the old description would not fit the new."""
    if isinstance(old, dict):
        new = new if isinstance(new, dict) else {}
        gone = [f"{name} is gone" for name in old if name not in new]
        return gone + [
            f"{name}: {how}" for name in old if name in new for how in breaks(old[name], new[name])
        ]
    if not isinstance(old, list):
        return [] if old is None or old == new else [f"{old} is now {new}"]
    if not isinstance(new, list):
        return ["it is no longer a function"]
    (old_placed, old_named), (new_placed, new_named) = split(old), split(new)
    faults = [
        f"{each} has moved or changed"
        for at, each in enumerate(old_placed)
        if at >= len(new_placed) or not accepts(new_placed[at], each)
    ]
    faults += [f"{each} is gone" for each in old_named if not any(accepts(now, each) for now in new)]
    added = [*new_placed[len(old_placed) :], *new_named]
    return faults + [
        f"{each} is new and required" for each in added if each.isidentifier() and each not in old
    ]


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_imports_and_takes_the_same_calls(module):
    imported = import_module(module)
    now = {name: describe(getattr(imported, name)) for name in RELEASED[module] if hasattr(imported, name)}
    assert breaks(RELEASED[module], now) == []


@pytest.mark.parametrize(
    ("new", "is_break"),
    [
        (["a", "b=1", "*", "c=None"], False),
        (["a=0", "b=1", "c=None", "d=2"], False),
        (["a", "*", "b=1", "c=None"], True),
        (["a", "b=2", "*", "c=None"], True),
        (["x", "b=1", "*", "c=None"], True),
        (["a", "b=1"], True),
        (["a", "b=1", "*", "c=None", "d"], True),
        (None, True),
    ],
)
def test_the_comparison_tells_growth_from_a_break(new, is_break):
    assert bool(breaks(["a", "b=1", "*", "c=None"], new)) is is_break


def test_the_table_holds_only_released_names():
    for old in MOVES:
        module, _, name = old.partition(":")
        assert module in RELEASED and (not name or name in RELEASED[module]), old


def test_an_old_program_runs_in_a_fresh_interpreter():
    program = """
import game.rules.battle.going
from game.rules import actions, dice, tasks
from game.rules.combat.charts import *
from game.files.catalogue import make_matchup
from game.play.game import Game
from game.rules.gate import Refusal
played = Game.new(make_matchup("pursuit", points=500), seed=1)
assert isinstance(played.act(actions.Done()), Refusal) and dice.Dice(1, [4]).roll(1) == (4,)
print(game.rules.battle.going.brinks.__name__, tasks.Draft.__name__, needed(4))
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.split() == ["terrain_entry_distances", "Transaction", "4+"], ran.stderr


def test_patching_an_old_name_patches_the_new_one_and_is_undone():
    from game.rules.movement import difficult_terrain

    real = difficult_terrain.terrain_entry_distances
    with mock.patch("game.rules.battle.going.brinks") as stand_in:
        assert difficult_terrain.terrain_entry_distances is stand_in
    assert difficult_terrain.terrain_entry_distances is real


def has_source(module):
    path = ROOT.joinpath(*module.split("."))
    return path.with_suffix(".py").exists() or (path / "__init__.py").exists()


def old_names_imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name in MOVES and not has_source(each.name))
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                submodule = f"{node.module}.{each.name}"
                moved = node.module in MOVES or submodule in MOVES
                if f"{node.module}:{each.name}" in MOVES or (moved and not has_source(submodule)):
                    yield submodule


def test_the_project_uses_only_the_new_names():
    assert list(old_names_imported("from game.rules.tasks import Draft")) == ["game.rules.tasks.Draft"]
    paths = [*ROOT.glob("game/**/*.py"), *ROOT.glob("tests/**/*.py")]
    used = {str(path): list(old_names_imported(path.read_text(encoding="utf-8"))) for path in paths}
    assert {path: names for path, names in used.items() if names} == {}
