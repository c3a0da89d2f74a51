"""Many games of one match-up, with both sides played by the suggestions."""

import math
import multiprocessing
import os
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from statistics import NormalDist
from typing import Literal

from msgspec import Struct

from game.play.autoplay import play_out, units_left_out
from game.play.errors import Stalled
from game.play.game import Game
from game.play.seats import Seats
from game.play.workers import serve_parent
from game.rules.missions.scoring import outcome, score
from game.rules.model.actions import Secret
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side

CONFIDENCE = 0.95
_BATCH = 5000
"""Games queued at once, so that asking for millions costs no memory until they are played."""


class GameResult(Struct, frozen=True):
    """How one game went. `caught`, `rallied`, `crossfire` and `left_out` count units."""

    winner: Side | Literal["draw"]
    score: dict[Side, int]
    caught: int
    rallied: int
    crossfire: int
    left_out: int = 0

    @classmethod
    def of(cls, game: Game) -> "GameResult":
        """Returns the result of a finished game. Raises ValueError if it is not over."""
        end = game.view()
        ending = outcome(end)
        if ending is None:
            raise ValueError("the game is not over")
        start = game.view(game.set_up_at)
        pursuers = {line.unit for line in start.log if line.kind == "pursue"}
        caught = sum(unit.engaged and unit.id not in pursuers for unit in start.units.values())
        rallied, crossfire = (
            {line.unit for line in end.log if line.kind == k} for k in ("rally", "crossfire")
        )
        return cls(ending.winner, score(end), caught, len(rallied), len(crossfire), len(units_left_out(end)))


class Simulation(Struct, frozen=True):
    """The match-up, seed, first dice, secret pick and skills that all the games of a simulation share."""

    matchup: Matchup
    seed: int
    faces: tuple[int, ...] = ()
    pick: Secret | None = None
    seats: Seats = {}
    """A side that is left out plays at `easy`."""

    def play(self, number: int) -> GameResult:
        """Plays one game by suggestion. It depends on the seed and its number alone, not on the core."""
        game = Game.new(self.matchup, seed=f"{self.seed} game {number}", faces=self.faces, seats=self.seats)
        game.arranged_pick = self.pick
        try:
            play_out(game, leave_out=True)
        except Stalled as error:
            raise Stalled(f"Game {number}: {error}") from None
        return GameResult.of(game)


def simulate(
    trial: Simulation,
    games: int,
    cores: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[GameResult]:
    """Plays many games, on all cores unless told how many, and returns their results in order.

    `progress` is told the games done, and of how many.
    """
    results: list[GameResult] = []
    with closing(_played(trial, range(1, games + 1), min(games, cores or _all_cores()))) as played:
        for result in played:
            results.append(result)
            if progress:
                progress(len(results), games)
    return results


def wilson_interval(successes: int, tries: int) -> tuple[float, float]:
    """Returns the range in which the true chance of success lies, at CONFIDENCE.

    It stays honest for few games, and for none won.
    """
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (successes + z * z / 2) / (tries + z * z)
    half = z * math.sqrt(successes * (tries - successes) / tries + z * z / 4) / (tries + z * z)
    return max(0.0, middle - half), min(1.0, middle + half)


def _all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _played(trial: Simulation, numbers: Sequence[int], cores: int) -> Generator[GameResult, None, None]:
    if cores == 1:
        yield from map(trial.play, numbers)
        return
    if sys.platform == "win32":
        cores = min(cores, 61)  # Windows can wait on no more processes than this.
    # Spawned, not forked, so that every system runs the same code.
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), serve_parent) as pool:
        try:
            for start in range(0, len(numbers), _BATCH):
                yield from pool.map(trial.play, numbers[start : start + _BATCH])
        finally:
            pool.shutdown(cancel_futures=True)
