"""Battles that are played by a few lines of a scenario file."""

import tempfile
from functools import cache
from pathlib import Path
from textwrap import indent

from msgspec.structs import replace

from game.files.scenarios.scenario_files import read_scenario
from tests.rules.scenes import battle

_SCRIPT = """
name: Test
forces: {attacker: {chart: {troops: 0-9}}, defender: {chart: {troops: 0-9}}}
zones: {ours: {side: attacker, within: 12}, theirs: {side: defender, within: 12}}
steps:
  - {step: choose edge, side: attacker}
  - {step: deploy, side: attacker, alternate: yes}
  - {step: roll, as: priority, dice: D4, side: each}
  - {step: first turn}
"""


@cache
def _scenario(terms, rest):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "test.yaml")
        path.write_text(f"{_SCRIPT}{rest}\nbattle:\n{indent(terms, '  ')}\n", encoding="utf-8")
        return read_scenario(path)


def fought_by(terms, attackers, defenders, rest="", events=(), **more):
    """`terms` are the lines under `battle:`, and `rest` any other keys. The attacker has the south edge."""

    def prepare(game):
        game.state = replace(game.state, matchup=replace(game.state.matchup, scenario=_scenario(terms, rest)))
        game.emit(*events)

    return battle(attackers, defenders, prepare=prepare, **more)
