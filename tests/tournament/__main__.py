"""Plays the tournament, and prints its table ready to paste into docs/opponent.md."""

import argparse
import json
import multiprocessing
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import msgspec

from game.play.garbage import collect_garbage_rarely
from game.play.simulation import wilson_interval
from tests.tournament.games import FAMILIES, fixtures, result_of

MAIN = ("pursuit", "rebellion", "pitched-battle")
OTHERS = (
    "last-stand",
    "onslaught",
    "salvation",
    "point-defence",
    "running-battle",
    "escalation",
    "prioritise-and-cleanse",
    "warped-saga",
)
ROWS = {
    "main": (("hard", "easy"), MAIN, 300, 0.85),
    "others": (("hard", "easy"), OTHERS, 288, 0.75),
    "still": (("hard", "still"), MAIN, 102, 0.85),
    "charger": (("hard", "charger"), MAIN, 102, 0.85),
    "normal": (("hard", "normal"), MAIN, 288, 0.65),
    "easy": (("normal", "easy"), MAIN, 102, 0.65),
}
"""Each row has its players, its missions, its number of games and the share that the first must win."""
EACH_MAIN_MISSION = 0.75
MOST_THINKING = 20


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tournament", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default, all")
    parser.add_argument(
        "--army", action="append", default=[], help="an army file or roster to add to the three bundled"
    )
    parser.add_argument("--points", type=int, nargs="+", default=[1500], help="each pair of games draws one")
    parser.add_argument("--games", type=int, help="so many a row, in place of the usual")
    parser.add_argument("--seed", default="tournament")
    parser.add_argument("--cores", type=int)
    parser.add_argument("--lost", type=Path, help="a folder for the saves of the games that were not won")
    parser.add_argument("--json", action="store_true", help="print every game, in place of the table")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row called {', '.join(sorted(unknown))}")
    results = {}
    with ProcessPoolExecutor(
        args.cores, multiprocessing.get_context("spawn"), collect_garbage_rarely
    ) as pool:
        for row in args.rows or ROWS:
            players, missions, games, _ = ROWS[row]
            todo = fixtures(
                players, missions, (*FAMILIES, *args.army), args.points, args.games or games, args.seed
            )
            results[row] = list(pool.map(partial(result_of, lost=args.lost), todo))
            print(f"{row}: {fmean(each.result for each in results[row]):.1%} of {len(todo)}", file=sys.stderr)
    print(json.dumps(msgspec.to_builtins(results)) if args.json else table(results))


def table(results):
    lines = [
        "| Player | Against | Missions | Games | Wins (95% interval) | At least |",
        "|---|---|---|---|---|---|",
    ]
    for row, games in results.items():
        (first, second), missions, _, target = ROWS[row]
        lines.append(
            _line(
                f"`{first}` | `{second}`",
                "The first three" if missions == MAIN else "The other eight",
                games,
                target,
            )
        )
        by_mission = defaultdict(list)
        for game in games if second == "easy" and first == "hard" else ():
            by_mission[game.fixture.mission].append(game)
        for mission, own in by_mission.items():
            lines.append(_line(" | ", f"`{mission}`", own, EACH_MAIN_MISSION if missions == MAIN else None))
    duels = [game for games in results.values() for game in games if game.fixture.players == ("hard", "easy")]
    if duels:
        hard, easy = (fmean(game.thinking[skill] for game in duels) for skill in ("hard", "easy"))
        lines.append(
            f"\nIn their games together, `hard` thought for {hard:.2f} s of CPU a game and `easy`"
            f" for {easy:.2f} s: {hard / easy:.1f} times as long, against a limit of {MOST_THINKING}."
        )
    return "\n".join(lines)


def _line(players, missions, games, target):
    won = sum(game.result for game in games)
    low, high = wilson_interval(won, len(games))
    verdict = (
        "" if target is None else f"{target:.0%}: {'met' if won >= target * len(games) else '**missed**'}"
    )
    wins = f"{won / len(games):.1%} ({low * 100:.0f}–{high:.0%})"
    return f"| {players} | {missions} | {len(games)} | {wins} | {verdict} |"


if __name__ == "__main__":
    main()
