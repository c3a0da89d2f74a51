"""The rules write the log, and never read it."""

import ast
from pathlib import Path

RULES = Path(__file__).parents[2] / "game" / "rules"


def reads_of_the_log(source):
    tree = ast.parse(source)
    written = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    uses = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr == "log")
    return [node.lineno for node in uses if id(node) not in written]


def test_no_rule_reads_the_log():
    assert reads_of_the_log("game.log('a', 'b')\nview.log[3:]") == [2]
    rules = [path for path in RULES.rglob("*.py") if path.name != "state.py"]
    assert [path.name for path in rules if reads_of_the_log(path.read_text(encoding="utf-8"))] == []
