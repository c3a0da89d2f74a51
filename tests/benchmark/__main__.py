"""Prints the figures: as JSON, or as the tables of docs/speed.md."""

import argparse
import json
import os
import tempfile
from pathlib import Path

from tests.benchmark.keys import ASIDES, KEYS


def _verdict(value: float | None, most: float | None) -> str:
    return "" if value is None or most is None else f"{most:g}: {'met' if value <= most else '**missed**'}"


def tables(figures: dict) -> str:
    ms = figures["ms"]
    ratios = [("Key", "Measures", "ms", "Floor, ms", "Ratio", "Range", "At most"), ("---",) * 7]
    others = [("Key", "Measures", "Figure", "Range", "At most"), ("---",) * 5]
    for name, key in KEYS.items():
        if (value := figures.get(name)) is None:
            continue
        each = [run[name] for run in figures["runs"]]
        verdict = f"{min(each):.3g}–{max(each):.3g}", _verdict(value, key.most)
        if key.floor:
            times = (f"{ms[time]:.3g}" for time in (name, key.floor))
            ratios.append((f"`{name}`", key.words, *times, f"{value:.1f}", *verdict))
        else:
            others.append((f"`{name}`", key.words, f"{value:.3g}", *verdict))
    others += [
        (f"`ms.{name}`", words, f"{ms[name]:.0f}", "", "") for name, words in ASIDES.items() if name in ms
    ]
    written = ("\n".join(f"| {' | '.join(row)} |" for row in rows) for rows in (ratios, others) if rows[2:])
    return "\n\n".join(written)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tests.benchmark", description="Measures the window's speed.")
    parser.add_argument("keys", nargs="*", metavar="KEY", help=f"measure only these, of {', '.join(KEYS)}")
    parser.add_argument("--runs", type=int, default=1, metavar="N", help="give the median of N runs")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    call = parser.parse_args()
    if unknown := [key for key in call.keys if key not in KEYS]:
        parser.error(f"there is no key {unknown[0]!r}: choose from {', '.join(KEYS)}")
    if call.runs < 1:
        parser.error("--runs must be at least 1")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SIXBYFOUR_HOME=folder, SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
        # The processes that are timed keep their bytecode, as an installed program does.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(Path(folder, "bytecode")))
        from tests.benchmark.measure import measure

        figures = measure(Path(folder), set(call.keys or KEYS), call.runs)
    print(json.dumps(figures) if call.json else tables(figures))


if __name__ == "__main__":
    main()
