"""Runs of the measurements, and their medians. No two things are timed at once."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from game.play.autoplay import play_out
from game.play.game import Game
from game.play.garbage import collect_garbage_rarely
from tests.benchmark import gestures, processes, whole_games
from tests.benchmark.crowds import crowd
from tests.benchmark.keys import KEYS
from tests.benchmark.large_game import game_growth
from tests.benchmark.sweeps import sweeps

_AT_THE_TABLE = {"seek", "drag", "animate", "pan", "zoom", "plain", "idle_percent"}


def measure(folder: Path, keys: set[str], runs: int) -> dict:
    """Gives the median of each key's figure, those of the times behind them in `ms`, and the `runs`."""
    keys = keys | ({"plain"} if "slowest_frame" in keys else set())
    if "seek" in keys:
        _apart(_play_crowded_game, folder / "crowded.json")
    return medians([_run(folder, keys, number) for number in range(runs)])


def medians(runs: list[dict]) -> dict:
    def of(each: list[dict]) -> dict:
        keys = (key for key in each[0] if key != "ms")
        return {key: each[0][key] and round(median(run[key] for run in each), 3) for key in keys}

    return {**of(runs), "ms": of([run["ms"] for run in runs]), "runs": runs}


def _apart(work, *arguments):
    """Works in a new process, which has drawn nothing yet and collects garbage as the program does."""
    with ProcessPoolExecutor(1, get_context("spawn"), collect_garbage_rarely) as other:
        return other.submit(work, *arguments).result()


def _run(folder: Path, keys: set[str], number: int) -> dict:
    # The start screen must not find the autosaves of earlier runs.
    os.environ["SIXBYFOUR_HOME"] = str(folder / f"run {number}")
    found = {}
    if keys & {"memory_mb", "advisor_mb", "open_seconds"}:
        found["memory_mb"], found["advisor_mb"], presses = _apart(whole_games.usual, folder / "usual.json")
        found |= {"key": median(presses), "slowest_key": max(presses)}
    if keys & _AT_THE_TABLE:
        found |= _apart(_at_the_table, keys, folder / "crowded.json")
    if keys & {"drag_growth", "sweep_growth"}:
        found |= _apart(_growth)
    if "game_growth" in keys:
        found |= game_growth(folder)
    if "slowest_frame" in keys:
        found["slowest_frame"], found["slowest_by_clock"] = _apart(whole_games.crowded)
    if "start" in keys:
        found["start"], found["bare_start"] = map(median, processes.start())
    if "open_seconds" in keys:
        found["open_seconds"] = median(processes.opening(folder / "usual.json"))
    figures = {}
    for name, key in KEYS.items():
        if name in found:
            figure = found[name] / found[key.floor] if key.floor else found.pop(name)
            figures[name] = figure and round(figure, 2)
    return {**figures, "ms": {name: round(1000 * seconds, 3) for name, seconds in found.items()}}


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _play_crowded_game(save: Path) -> None:
    game = crowd(600)
    battle = game.until(game.at, seed=1)
    play_out(battle)
    assert battle.view().turn == 6
    battle.save(save)


def _at_the_table(keys: set[str], crowded: Path) -> dict[str, float]:
    game, found, floor = crowd(600), {}, []

    def note(**figures: float) -> None:
        found.update(figures)
        floor.extend(gestures.blits())

    # First, so that it finds nothing drawn by the others.
    if "seek" in keys:
        jumps, after = gestures.seek(Game.open(crowded))
        note(seek=_p95(jumps), after_seek=_p95(after))
    if "drag" in keys:
        note(drag=median(gestures.drag(game)[0]))
    if "animate" in keys:
        note(animate=median(gestures.animate(game)))
    if "pan" in keys:
        note(pan=_p95(gestures.pan(game)))
    if "zoom" in keys:
        zooming, sharpening = gestures.zoom(game)
        note(zoom=_p95(zooming), sharpen=_p95(sharpening))
    if "plain" in keys:
        note(plain=median(gestures.plain(game)))
    if "idle_percent" in keys:
        note(idle_percent=100 * gestures.idle(game))
    return found | {"blit": median(floor)}


def _growth() -> dict[str, float]:
    small, large = crowd(400), crowd(400, across=2, up=5)
    frames, scale = gestures.drag(small)
    return {
        "drag_among_400": median(frames),
        "drag_growth": median(gestures.drag(large, scale)[0]),
        "sweep_among_400": median(sweeps(small.view())),
        "sweep_growth": median(sweeps(large.view())),
    }
