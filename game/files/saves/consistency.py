"""Whether a well-formed record makes sense, so that nothing trips over it later. Faults are ValueErrors."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from game.armies.army import MOST_MODELS
from game.files.saves.record import GameRecord
from game.pictures import Album
from game.rules.model import events as happened
from game.rules.model.events import Event
from game.rules.model.matchup import Matchup
from game.rules.model.questions import AskCasualties, AskMove, AskRoll
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.units import Unit, Whereabouts

_FURTHEST = 10_000
"""Inches from the table's corner. Beyond it lies nothing that a game could have put there."""
_GREATEST = 10**12
_MOST_DICE = 10**7
"""More than the largest army could roll at once."""
_NAMING_A_UNIT = ("unit", "target", "aboard", "host", "quarry")


def check_matchup(matchup: Matchup) -> None:
    """Raises ValueError if a saved match-up is one that no game could have had."""
    for side in Side:
        _require(side in matchup.armies and side in matchup.scenario.forces, f"there is no {side}")
        army = matchup.armies[side]
        for entry, _ in army.in_order():
            sound = bool(entry.profiles) and all(p.count > 0 and p.wounds > 0 for p in entry.profiles)
            _require(sound, f"{entry.name} has no models")
        _require(army.size <= MOST_MODELS, f"an army is past the limit of {MOST_MODELS:,} models")
        colour = army.colour or "#000000"
        is_colour = (
            len(colour) == 7 and colour[0] == "#" and set(colour[1:].lower()) <= set("0123456789abcdef")
        )
        _require(is_colour, "an army's colour is not #rrggbb")
    zones = matchup.scenario.zones
    _require(all(zone.clear_of in (None, *zones) for zone in zones.values()), "a zone is missing")
    plain = msgspec.to_builtins(matchup, enc_hook=Album().refer)
    _require(all(abs(n) <= _GREATEST for n in _numbers(plain)), "a number is too large")


def checked_states(record: GameRecord) -> list[State]:
    """Returns the state at each moment of a record. Raises ValueError at the first that is unsound."""
    states = []
    state = State.blank(record.matchup)
    for at, events in enumerate([record.opening, *(deed.events for deed in record.deeds)]):
        try:
            state = _after(state, events)
            _require(state.at == at, "it does not end with one question")
        except ValueError as error:
            raise ValueError(f"action {at:,}: {error}") from None
        states.append(state)
    return states


def _after(state: State, events: Sequence[Event]) -> State:
    before = state.units
    for event in events:
        _check_event(state, event)
        state = state.after_one(event)
    _require(state.over == (state.question is None), "nothing is asked, yet the game goes on")
    _require(state.over or bool(state.agenda), "nothing is waiting for the answer")
    if state.units is not before:
        for id, unit in state.units.items():
            if unit is not before[id]:
                _check_unit(unit)
        _check_ties(state)
    _check_question(state)
    return state


def _check_event(state: State, event: Event) -> None:
    _check_names(state, event)
    match event:
        case happened.Logged(line):
            _check_names(state, line)
            _require(line.at == state.at + 1, "a log line is out of order")
            _require(all(1 <= face <= 6 for face in line.dice), "a die shows no face of a D6")
            _require(
                line.stopped_by in (None, "terrain", "edge") or line.stopped_by in state.units, "no such unit"
            )
            _check_lengths([line.moved or 0, *(value for corner in line.marker or () for value in corner)])
        case happened.AgendaChanged(done, added, question):
            _require(0 <= done <= len(state.agenda), "it ends tasks that were not waiting")
            for named in (question, *added):
                _check_names(state, named)
        case happened.Moved(id, paths):
            _check_models(state.units[id], paths)
            _require(all(paths.values()), "a model moves to nowhere")
            _check_lengths([value for path in paths.values() for p in path for value in (p.x, p.y)])
        case happened.Wounded(id, wounds):
            _check_models(state.units[id], wounds)
            _require(all(abs(left) <= _GREATEST for left in wounds.values()), "a number is too large")
        case happened.Damaged(id, model):
            _check_models(state.units[id], [model])
        case happened.MayRiseSet(id, numbers) | happened.ProfileChanged(id, numbers):
            _check_models(state.units[id], numbers)
        case happened.RemindersSet(reminders):
            for reminder in reminders:
                _check_names(state, reminder)
        case happened.StepBegan(step):
            _require(0 <= step <= len(state.matchup.scenario.steps), "the mission has no such step")
        case happened.ScoreAdjusted(_, points):
            _require(abs(points) <= _GREATEST, "a number is too large")


def _check_names(state: State, value: object) -> None:
    """Events, tasks, questions and log lines all call their fields for units by the same few names."""
    for field in _NAMING_A_UNIT:
        id = getattr(value, field, None)
        if isinstance(id, str) and id not in state.units:
            raise ValueError(f"there is no unit {id!r}")
    for field in ("units", "foes", "candidates"):
        for id in getattr(value, field, None) or ():
            if isinstance(id, str) and id not in state.units:
                raise ValueError(f"there is no unit {id!r}")


def _check_models(unit: Unit, numbers: Iterable[int]) -> None:
    _require(all(0 <= number < unit.size for number in numbers), "a unit has no such model")


def _check_lengths(lengths: Sequence[float]) -> None:
    _require(max(map(abs, lengths), default=0) <= _FURTHEST, "something lies far off the table")


def _check_unit(unit: Unit) -> None:
    _require((unit.place is Whereabouts.ABOARD) <= (unit.aboard is not None), "a unit is aboard nothing")
    _require(unit.is_lost or bool(unit.living), "a unit is still in the game but has no model standing")
    if unit.on_table:
        placed = all(model.pose for model in unit.models if model.wounds > 0)
        _require(placed, "a model is on the table but has no place")


def _check_ties(state: State) -> None:
    for unit in state.units.values():
        for foe in (state.units[id] for id in unit.foes):
            _require(unit.on_table and foe.on_table, "a unit is in combat but is not on the table")
        if unit.joined:
            together = not (unit.is_lost or state.units[unit.joined].is_lost)
            _require(together and unit.joined != unit.id, "a character is with a unit that is not there")
        _require(unit.aboard != unit.id, "a unit is aboard itself")


def _check_question(state: State) -> None:
    match state.question:
        case AskCasualties(unit=id, candidates=candidates):
            _require(id is not None, "casualties are asked of no unit")
            _check_models(state.units[id or ""], candidates)
        case AskRoll(dice=dice):
            _require(0 <= dice <= _MOST_DICE, "no roll has so many dice")
        case AskMove(unit=id):
            _require(id is not None and state.units[id].on_table, "a unit must move but is not on the table")


def _numbers(plain: object) -> Iterator[float]:
    if isinstance(plain, dict | list | tuple):
        for value in plain.values() if isinstance(plain, dict) else plain:
            yield from _numbers(value)
    elif isinstance(plain, int | float):
        yield plain


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
