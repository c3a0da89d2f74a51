"""The `show` command, which prints a view as text or as JSON."""

from argparse import Namespace
from collections.abc import Iterable

from game.cli.console import columns, print_json, print_lines
from game.cli.load_game import moment_of, saved_game
from game.files.saves.record import GameSummary
from game.play.seats import HUMAN, Seats, player_words
from game.rules.missions.scoring import outcome, score, scoring
from game.rules.model.log import LogLine
from game.rules.model.sides import Side
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, inches
from game.rules.terms.wording import points_word
from game.table.shapes import Footprint, centre_of

_BATCHES = ("to_hit", "to_wound", "save")


def show(call: Namespace) -> None:
    """Prints a saved game's position at one moment, or after every action."""
    game = saved_game(call)
    each = call.at == "all"
    players = {"players": {side: game.seats.get(side, HUMAN) for side in Side}} if game.seats else {}
    for at in range(1, game.at + 1) if each else [moment_of(call, game)]:
        view = game.view(at, call.side)
        log = view.log.since(at - 1) if each and at > 1 else view.log
        if call.json:
            print_json(position_json(view, log) | players)
        else:
            print_lines(*_position_text(view, log, game.seats), *[""] * each)


def position_json(view: View, log: Iterable[LogLine]) -> dict[str, object]:
    """Returns a view and some log lines as the values that `show --json` prints."""
    ending = outcome(view)
    terrain = [
        {
            "kind": piece.kind,
            "impassable": piece.impassable,
            "outline": [[_figure(x), _figure(y)] for x, y in piece.outline],
        }
        for piece in view.table.terrain
    ]
    return {
        "scenario": view.scenario.key,
        "points": view.points,
        "at": view.at,
        "turn": view.turn,
        "over": view.over,
        "score": score(view),
        "winner": ending.winner if ending else None,
        "why": ending.why if ending else None,
        "scoring": [{"side": line.side, "points": line.points, "why": line.why} for line in scoring(view)],
        "markers": [{"name": m.name, "x": _figure(m.x), "y": _figure(m.y)} for m in view.mission.markers],
        "table": {
            "width": _figure(view.table.width),
            "depth": _figure(view.table.depth),
            "edges": {side: view.edges.get(side) for side in Side},
            "terrain": terrain,
        },
        "units": [_unit(view, unit) for unit in view.units.values()],
        "log": [_entry(line) for line in log],
    }


def _figure(value: float) -> float:
    """To a millionth, far finer than base contact is judged; whole numbers as they are."""
    rounded = round(value, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def _unit(view: View, unit: Unit) -> dict[str, object]:
    return {
        "id": unit.id,
        "name": unit.entry.name,
        "side": unit.side,
        "slot": unit.entry.slot,
        "type": unit.type,
        "points": unit.entry.points,
        "size": unit.size,
        "bought_with": unit.bought_with,
        "group": unit.group,
        "place": unit.place,
        "status": unit.status,
        "traitor": unit.id in view.traitors,
        "models": [_model(footprint) for footprint in unit.footprints],
    }


def _model(footprint: Footprint) -> dict[str, object]:
    base = footprint.base
    return {
        "x": _figure(footprint.x),
        "y": _figure(footprint.y),
        "facing": _figure(footprint.facing % 360) % 360,
        "base": [_figure(side) for side in (base.length, base.width) if side is not None],
    }


def _entry(line: LogLine) -> dict[str, object]:
    is_batch = line.kind in _BATCHES or line.needs is not None
    return {
        "at": line.at or 1,
        "kind": line.kind,
        "unit": line.unit,
        "target": line.target,
        "dice": line.dice,
        **({"needs": line.needs, "passed": line.passed} if is_batch else {}),
        "moved": None if line.moved is None else _figure(line.moved),
        "stopped_by": line.stopped_by,
        "text": line.text,
    }


def headline(view: View) -> str:
    """Returns one line that gives a game's mission, points and progress."""
    progress = GameSummary.of(view).progress
    return f"{view.scenario.name} at {view.points:,} points, after {counted(view.at, 'action')}. {progress}"


def _position_text(view: View, log: Iterable[LogLine], seats: Seats) -> list[str]:
    table, totals = view.table, score(view)
    lines = [headline(view)]
    if ending := outcome(view):
        lines.append(ending.why)
    elif view.question:
        lines.append(f"Waiting for the {view.question.side}: {view.question.title}")
    lines.append(f"Table: {table.name}, {inches(table.width)} × {inches(table.depth)}")
    for side in Side:
        edge = f", {view.edges[side]} edge" if side in view.edges else ""
        points = (
            f", {totals[side]:,} {points_word(view.scenario, totals[side])}"
            if view.scenario.battle.score
            else ""
        )
        player = f", played by {player_words(seats[side])}" if side in seats else ""
        lines += ["", f"{side.label}: {view.armies[side].name}{edge}{points}{player}"]
        lines += columns([_row(view, unit) for unit in view.units_of(side)], right=(2,))
    entries = [(line.at, f"{line.text} ({line.detail})" if line.detail else line.text) for line in log]
    if entries:
        lines += ["", "Log", *(f"{at:>6}  {' '.join(text.split())}" for at, text in entries)]
    return lines


def _row(view: View, unit: Unit) -> tuple[str, ...]:
    if unit.footprints:
        where = "at {:.1f}, {:.1f}".format(*centre_of(unit.footprints))
    else:
        where = f"aboard {unit.aboard}" if unit.place is Whereabouts.ABOARD else unit.place
    notes = [
        *(status.label for status in unit.status),
        *[view.scenario.traitors_called(one=True)] * (unit.id in view.traitors),
    ]
    group = view.scenario.group_name(unit.group) if unit.group else ""
    return unit.id, unit.name, f"{len(unit.living)}/{unit.size}", group, where, ", ".join(notes)
