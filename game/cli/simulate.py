"""The `simulate` command."""

import secrets
from argparse import Namespace
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from game.advisor.skills import Skill
from game.cli.console import ProgressBar, columns, print_json, print_lines
from game.cli.load_game import matchup_of, seats_of, secret_pick_of
from game.play import simulation
from game.play.seats import tidy_seats
from game.play.simulation import CONFIDENCE, GameResult, Simulation, wilson_interval
from game.rules.model.sides import Side
from game.rules.model.wording import counted

NOTE = (
    "Both sides were played by the suggestions, so these figures describe the advisor's play, not people's."
)
_COUNTS = {
    "caught": "Caught in set-up",
    "rallied": "Rallied",
    "crossfire": "Lost to crossfire",
    "left_out": "Left out, with no room",
}


def simulate(call: Namespace) -> None:
    """Plays many games by suggestion, and prints how often each side won."""
    matchup = matchup_of(call)
    seed = secrets.randbelow(1_000_000) if call.seed is None else call.seed
    trial = Simulation(matchup, seed, call.dice, secret_pick_of(call, matchup), tidy_seats(seats_of(call)))
    with ProgressBar("Playing") as progress:
        progress(0, call.games)
        results = simulation.simulate(trial, call.games, call.cores, progress)
    figures = _figures(trial, results)
    if call.json:
        print_json(figures)
    else:
        print_lines(*_results_text(matchup.scenario.name, figures))


def _figures(trial: Simulation, results: Sequence[GameResult]) -> dict[str, Any]:
    matchup = trial.matchup
    wins = {winner: sum(result.winner == winner for result in results) for winner in (*Side, "draw")}
    return {
        "scenario": matchup.scenario.key,
        "points": matchup.points,
        "armies": {side: matchup.armies[side].name for side in Side},
        "players": {side: trial.seats.get(side, Skill.EASY) for side in Side},
        "table": matchup.table.name,
        "options": {option.name: option.chosen for option in matchup.scenario.options},
        "seed": trial.seed,
        "games": len(results),
        "wins": wins,
        "confidence": CONFIDENCE,
        "intervals": {
            winner: [round(end, 4) for end in wilson_interval(count, len(results))]
            for winner, count in wins.items()
        },
        "mean_score": {side: round(fmean(result.score[side] for result in results), 4) for side in Side},
        "mean_units": {
            name: round(fmean(getattr(result, name) for result in results), 4) for name in _COUNTS
        },
        "note": NOTE,
    }


def _results_text(mission: str, figures: dict[str, Any]) -> list[str]:
    games = figures["games"]
    rows = [("", "Games", "Share", f"{CONFIDENCE:.0%} confidence interval", "Mean score")]
    for winner, count in figures["wins"].items():
        low, high = figures["intervals"][winner]
        label = f"{winner.label} wins" if isinstance(winner, Side) else "Draws"
        mean = f"{figures['mean_score'][winner]:,.0f}" if isinstance(winner, Side) else ""
        rows.append((label, f"{count:,}", f"{count / games:.1%}", f"{low:.1%} to {high:.1%}", mean))
    options = [f"{name}={value}" for name, value in figures["options"].items()]
    return [
        f"{mission} at {figures['points']:,} points: {counted(games, 'game')}, seed {figures['seed']}",
        " against ".join(f"{name} ({side})" for side, name in figures["armies"].items()),
        "Skill: " + ", ".join(f"{side} {skill}" for side, skill in figures["players"].items()),
        ", ".join([f"Table: {figures['table']}", *options]),
        "",
        *columns(rows, right=(1, 2, 3, 4)),
        "",
        "Units in a game, on average",
        *columns(
            [(label, f"{figures['mean_units'][name]:.2f}") for name, label in _COUNTS.items()], right=(1,)
        ),
        "",
        NOTE,
    ]
