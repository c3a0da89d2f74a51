"""Each struct in a save has its tag written out, so that renaming a class cannot change the format."""

import ast
import sys
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from msgspec import Struct

from game.files.saves.json_format import Codec
from game.rules.engine.tasks import TASKS_BY_TAG, Task
from game.rules.model.events import AgendaChanged
from tests.compatibility.stored_types import save_format
from tests.play.games import matchup


def descendants(root):
    return {kind for child in root.__subclasses__() for kind in (child, *descendants(child))}


@cache
def stated_tags(module):
    """Returns the literal after `tag=` in each class line of a module that has one, by class name."""
    tree = ast.parse(Path(sys.modules[module].__file__).read_bytes())
    return {
        node.name: keyword.value.value
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        for keyword in node.keywords
        if keyword.arg == "tag" and isinstance(keyword.value, ast.Constant)
    }


def test_every_tagged_struct_states_its_tag():
    saved = {(entry.get("tag_field"), entry.get("tag")) for entry in save_format()["definitions"].values()}
    checked = set()
    for kind in descendants(Struct):
        config = kind.__struct_config__
        if config.tag is None or not kind.__module__.startswith("game."):
            continue
        is_only_a_base = kind.__subclasses__() and (config.tag_field, config.tag) not in saved
        expected = None if is_only_a_base else config.tag
        assert stated_tags(kind.__module__).get(kind.__name__) == expected, kind
        checked.add((config.tag_field, config.tag))
    assert checked >= saved - {(None, None)}


@pytest.fixture
def own_tasks():
    """Forgets the tasks that a test defines."""
    with patch.dict(TASKS_BY_TAG):
        yield


def test_a_task_cannot_take_the_tag_of_another(own_tasks):
    first = TASKS_BY_TAG["Caught"]
    with pytest.raises(TypeError, match=r"Second needs a tag of its own: 'Caught' is how saves name game\."):

        class Second(Task, frozen=True, tag="Caught"):
            pass

    assert TASKS_BY_TAG["Caught"] is first


@pytest.mark.parametrize("parent", [Task, TASKS_BY_TAG["OpenGame"]], ids=["a new task", "a changed task"])
def test_another_programs_task_with_no_tag_is_saved_by_its_class_name(parent, own_tasks):
    class Ambush(parent, frozen=True):
        turn: int = 0

    codec = Codec(matchup())
    event = AgendaChanged(added=(Ambush(turn=2),))
    assert codec.encode(event) == b'{"is":"Planned","added":[{"task":"Ambush","turn":2}]}'
    assert codec.decode(codec.encode(event), AgendaChanged) == event
