"""The tournament is a benchmark, so this checks only that its command runs."""

import json
import subprocess
import sys
from pathlib import Path


def test_the_command_plays_a_pair_of_games_in_other_processes():
    command = [sys.executable, "-m", "tests.tournament", "easy", "--games=2", "--points=250", "--cores=1"]
    done = subprocess.run(
        [*command, "--json"], cwd=Path(__file__).parents[2], capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    assert [game["fixture"]["role"] for game in json.loads(done.stdout)["easy"]] == ["attacker", "defender"]
