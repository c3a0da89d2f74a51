"""Prints the figures: as JSON, or as the tables of docs/speed.md."""

import argparse
import json
import os
import tempfile
from pathlib import Path

_RATIOS = (
    ("drag", "Median frame while dragging 30 models", 2),
    ("animate", "Median frame of a rolled move", 2),
    ("pan", "95th-percentile frame while panning", 4),
    ("zoom", "95th-percentile frame while zooming", 6),
    ("seek", "95th-percentile jump in a six-turn game", 6),
    ("start", "Process start to the start screen", 4),
    ("drag_growth", "`drag` among 4,000 models", 1.5),
    ("sweep_growth", "A ten-model sweep among 4,000", 2),
    ("plain", "Median frame of a renderer that redraws everything", None),
)
_OTHERS = (
    ("idle_percent", "An idle window, in % of a core", 2),
    ("memory_mb", "Peak memory of a six-turn 2000-point game, in MB", 250),
    ("open_seconds", "Process start to that game's save on the screen, in seconds", 1),
)


def _verdict(value: float | None, most: float | None) -> str:
    return "" if value is None or most is None else f"{most:g}: {'met' if value <= most else '**missed**'}"


def tables(figures: dict, floors: dict[str, str]) -> str:
    ms = figures["ms"]
    rows = [("Key", "Measures", "ms", "Floor, ms", "Ratio", "At most"), ("---",) * 6]
    for key, words, most in _RATIOS:
        times = (f"{ms[name]:.3g}" for name in (key, floors[key]))
        rows.append((f"`{key}`", words, *times, f"{figures[key]:.1f}", _verdict(figures[key], most)))
    rows += [(), ("Key", "Measures", "Figure", "At most"), ("---",) * 4]
    rows += [(f"`{key}`", words, figures[key], _verdict(figures[key], most)) for key, words, most in _OTHERS]
    for key, words in (
        ("key", "Median Suggest or Roll in that game, drawn, in ms of CPU"),
        ("slowest_key", "The slowest of them"),
        ("sharpen", "95th-percentile frame while a zoom is sharpened, in ms"),
    ):
        rows.append((f"`ms.{key}`", words, f"{ms[key]:.0f}", ""))
    return "\n".join(f"| {' | '.join(map(str, row))} |" if row else "" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tests.benchmark", description="Measures the window's speed.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    as_json = parser.parse_args().json
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SIXBYFOUR_HOME=folder, SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
        # The processes that are timed keep their bytecode, as an installed program does.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(Path(folder, "bytecode")))
        from tests.benchmark.measure import AGAINST, measure

        figures = measure(Path(folder))
    print(json.dumps(figures) if as_json else tables(figures, AGAINST))


if __name__ == "__main__":
    main()
