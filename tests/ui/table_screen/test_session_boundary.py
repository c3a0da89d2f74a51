"""The table screen reaches its game only through the session."""

import ast
from pathlib import Path

import pytest

from game.ui import table_screen

FOLDER = Path(table_screen.__file__).parent


def named_game(node):
    return getattr(node, "id", None) == "game" or getattr(node, "attr", None) == "game"


def lines_that_touch_the_game(source):
    """A file may hand its game to a new Session, and keep it as `self.game` for programs. Nothing else."""
    nodes = list(ast.walk(ast.parse(source)))
    allowed = set()
    for node in nodes:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "self.game":
            allowed |= {node.targets[0], node.value}
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "Session":
            allowed |= set(node.args)
        elif isinstance(node, ast.arg):
            allowed.add(node.annotation)
    touches = (node for node in nodes if named_game(node) or getattr(node, "id", None) == "Game")
    return sorted({node.lineno for node in touches if node not in allowed})


def test_only_the_session_touches_the_game():
    found = {
        path.relative_to(FOLDER).as_posix(): lines
        for path in FOLDER.rglob("*.py")
        if (lines := lines_that_touch_the_game(path.read_text(encoding="utf-8")))
    }
    # A Session is a LiveGame, so these two files make one object.
    assert sorted(found) == ["live_game.py", "session.py"], found


@pytest.mark.parametrize(
    "source",
    [
        "session.game.view()",
        "played = self.session.game",
        "self.game.undo()",
        "pilot(session.game)",
        "def paint(game: Game): game.view()",
        "Game.open(path)",
    ],
)
def test_each_way_round_the_session_is_seen(source):
    assert lines_that_touch_the_game(source) == [1]
