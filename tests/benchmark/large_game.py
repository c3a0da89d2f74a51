"""What a game of ten times the size costs to set up and autoplay, by the commands themselves."""

import subprocess
import sys
from pathlib import Path

from msgspec.structs import replace

from game.files.armies.army_files import write_army
from game.files.catalogue import make_matchup
from game.files.tables import write_table
from game.play.game import Game
from game.table.random_terrain import generate_terrain
from game.table.terrain import Table
from tests.benchmark.processes import ROOT

COPIES = 10
_TIMED = """
import sys, time
from game.cli import main
status = main(sys.argv[1:])
print(time.process_time())
sys.exit(status)
"""


def game_growth(folder: Path) -> dict[str, float]:
    """Gives the seconds of CPU for one copy of the armies on Crossroads, and for ten on a larger table."""
    usual = make_matchup("pursuit", "horde", "mechanised", 1500)
    table, large = Table("Ten tables", 240.0, 144.0), ["--allow-illegal", "--table", folder / "table.yaml"]
    write_table(
        replace(table, terrain=generate_terrain(table, usual.rules.terrain, 1)), large[-1], usual.rules
    )
    for side, army in usual.armies.items():
        large += [f"--{side}", folder / f"{side}.yaml"]
        write_army(replace(army, entries=army.entries * COPIES), large[-1])
    small = ["--attacker", "horde", "--defender", "mechanised", "--table", "crossroads"]
    # The small game is played before and after, because the machine's speed drifts.
    (before, units), (ten, more), (after, _) = (_played(folder, words) for words in (small, large, small))
    assert more == COPIES * units
    return {"game_of_one_copy": (before + after) / 2, "game_growth": ten}


def _played(folder: Path, words: list) -> tuple[float, int]:
    """Gives the seconds of CPU that a whole game took, and how many units it had."""
    start, end = folder / "growth-start.json", folder / "growth-end.json"
    seconds = _run("setup", "pursuit", *words, "--out", start) + _run("autoplay", start, "--out", end)
    view = Game.open(end).view()
    assert view.over
    start.unlink()
    end.unlink()
    return seconds, len(view.units)


def _run(*words) -> float:
    command = [sys.executable, "-c", _TIMED, *map(str, words), "--seed", "1"]
    return float(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.split()[-1])
