"""One run of everything."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from game.play.autoplay import play_out
from game.play.game import Game
from tests.benchmark import gestures, processes
from tests.benchmark.crowds import crowd
from tests.benchmark.sweeps import sweeps

AGAINST = {
    "drag": "blit",
    "animate": "blit",
    "pan": "blit",
    "zoom": "blit",
    "seek": "blit",
    "start": "bare_start",
    "drag_growth": "drag_among_400",
    "sweep_growth": "sweep_among_400",
    "plain": "blit",
}
"""Each ratio, and its floor."""


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def measure(folder: Path) -> dict:
    usual, crowded = folder / "usual.json", folder / "crowded.json"
    # Nothing is timed by the clock until both games have been played.
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        playing = other.submit(processes.whole_game, usual)
        game = crowd(600)
        battle = game.until(game.at, seed=1)
        play_out(battle)
        assert battle.view().turn == 6
        battle.save(crowded)
        del battle
        megabytes, keys = playing.result()
    seconds = _frames(game, crowded) | _growth()
    ours, bare = processes.start()
    seconds |= {
        "start": median(ours),
        "bare_start": median(bare),
        "key": median(keys),
        "slowest_key": max(keys),
    }
    return {
        **{key: round(seconds[key] / seconds[floor], 2) for key, floor in AGAINST.items()},
        "idle_percent": round(100 * gestures.idle(game), 2),
        "memory_mb": megabytes and round(megabytes),
        "open_seconds": round(median(processes.opening(usual)), 2),
        "ms": {key: round(1000 * value, 3) for key, value in seconds.items()},
    }


def _frames(game: Game, crowded: Path) -> dict[str, float]:
    seconds, floor = {}, []

    def note(key: str, value: float) -> None:
        seconds[key] = value
        floor.extend(gestures.blits())

    # First, so that it finds nothing drawn by the others.
    note("seek", _p95(gestures.seek(Game.open(crowded))))
    note("drag", median(gestures.drag(game)[0]))
    note("animate", median(gestures.animate(game)))
    note("pan", _p95(gestures.pan(game)))
    zooming, sharpening = gestures.zoom(game)
    note("zoom", _p95(zooming))
    note("sharpen", _p95(sharpening))
    note("plain", median(gestures.plain(game)))
    return seconds | {"blit": median(floor)}


def _growth() -> dict[str, float]:
    small, large = crowd(400), crowd(400, across=2, up=5)
    frames, scale = gestures.drag(small)
    return {
        "drag_among_400": median(frames),
        "drag_growth": median(gestures.drag(large, scale)[0]),
        "sweep_among_400": median(sweeps(small.view())),
        "sweep_growth": median(sweeps(large.view())),
    }
