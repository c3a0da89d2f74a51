"""Answers that are kept from one View to the next, until something that they depend on changes.

A phase asks about every unit after every order, and an order changes very few of them. A `recalled`
function depends on the unit that it is asked about, and on the recalled functions that it calls. It must
`watch` any other unit that it reads, and `watch_ground` wherever it looks for bystanders. It may read
nothing that is secret, and its caller may not change its answer.
"""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from msgspec.structs import replace

from game.rules.model.census import SCREENING, changed_units, is_broadcast
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.terrain import Table
from game.table.zones import Area

P = ParamSpec("P")
T = TypeVar("T")

EVERYWHERE = Area(-math.inf, -math.inf, math.inf, math.inf)
_SEEN_BY_OTHERS = attrgetter("side", "footprints", "foes", "joined", "status", "sources")
"""This is all that a bystander shows, unless it is in combat or has a rule about screening."""
_LONGEST_HISTORY = 20_000
_STAGES_KEPT = 4


class _Change(NamedTuple):
    """Something that has happened to a unit, or on some ground, or both."""

    unit: str | None
    area: Area | None = None
    side: Side | None = None
    """The side whose models stood or stand in the area. With None, it touches every unit that is there."""


class _Answer:
    """An answer, and what it depends on."""

    __slots__ = "checked", "ground", "on_anything", "units", "value"

    def __init__(self, checked: int) -> None:
        self.checked = checked
        """It is known to hold after so many changes."""
        self.value: Any = None
        self.units: set[str] = set()
        self.ground: dict[Side | None, Area] = {}
        self.on_anything = False

    def add_ground(self, side: Side | None, area: Area) -> None:
        known = self.ground.get(side)
        self.ground[side] = area if known is None or known is area else known.with_area(area)

    def add(self, other: "_Answer") -> None:
        self.units |= other.units
        self.on_anything |= other.on_anything
        for side, area in other.ground.items():
            self.add_ground(side, area)

    def survives(self, changes: list[_Change]) -> bool:
        for unit, area, side in changes[self.checked :]:
            if unit in self.units or self.on_anything:
                return False
            if area and (ground := self.ground.get(side)) and ground.meets(area):
                return False
        self.checked = len(changes)
        return True


class _Memory:
    """The answers of one phase of one game, and the changes in the order that they were noticed."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.answers: dict[Hashable, _Answer] = {}
        self.changes: list[_Change] = []

    def catch_up(self, view: View) -> bool:
        """Notes how a View differs from the last. Returns False if no answer can be trusted in it."""
        known = self.view
        units, wrecks = changed_units(known.units, view.units), _wrecks(known.table, view.table)
        if units is None or wrecks is None or not _has_same_terms(known, view):
            return False
        changes = [_Change(None, area.grown(view.rules.sight.wall_reach + 1)) for area in wrecks]
        for old, new in units:
            if old == new:
                continue
            changes.append(_Change(new.id))
            is_seen = new.foes or SCREENING in view.sources or _SEEN_BY_OTHERS(old) != _SEEN_BY_OTHERS(new)
            changes += _changes_round(known, old, bool(is_seen))
            changes += _changes_round(view, new, bool(is_seen))
        self.view = view
        self.changes += dict.fromkeys(changes)
        return len(self.changes) < _LONGEST_HISTORY


def _has_same_terms(one: View, other: View) -> bool:
    return (
        one.rules is other.rules
        and one.scenario is other.scenario
        and one.mission is other.mission
        and one.edges is other.edges
        and (one.census is other.census or _rules_in_play(one) == _rules_in_play(other))
    )


def _rules_in_play(view: View) -> object:
    return view.sources.keys(), view.census.far_sighted


def _wrecks(before: Table, after: Table) -> list[Area] | None:
    """Lists the ground of the pieces that have been added, or returns None for any other difference."""
    if before is after:
        return []
    had = len(before.terrain)
    if replace(after, terrain=after.terrain[:had]) != before:
        return None
    return [Area.of_points(piece.outline) for piece in after.terrain[had:]]


def _changes_round(view: View, unit: Unit, is_seen: bool) -> Iterator[_Change]:
    """Yields what else a change to a unit touches: its squad, its ground, and whoever its rules reach."""
    if unit.joined:
        yield _Change(unit.joined)
    if is_seen and unit.area:
        yield _Change(None, unit.area, unit.side)
    for bearer in (unit, *view.passengers(unit)):
        for source in filter(is_broadcast, bearer.sources.get("", ())):
            if source.effect.who == "army" or SCREENING in view.census.broadcasts:
                yield _Change(None, EVERYWHERE)
            elif area := area_of(view, bearer):
                yield _Change(None, area.grown(source.effect.reach + 1))


class _Thread(threading.local):
    def __init__(self) -> None:
        self.memories: dict[Hashable, _Memory] = {}
        self.latest: _Memory | None = None
        self.working: list[_Answer] = []
        """These answers are being worked out, each for the one before it."""


_thread = _Thread()


def _memory_for(view: View) -> _Memory:
    memory = _thread.memories.pop(view.stage, None)
    if memory is None or not memory.catch_up(view):
        memory = _Memory(view)
    _thread.latest = _thread.memories[view.stage] = memory
    if len(_thread.memories) > _STAGES_KEPT:
        del _thread.memories[next(iter(_thread.memories))]
    return memory


def recalled(work_out: Callable[Concatenate[View, Unit, P], T]) -> Callable[Concatenate[View, Unit, P], T]:
    """Keeps the answers of a function of a View, a unit, and any further values that can be hashed."""

    @wraps(work_out)
    def recall(view: View, unit: Unit, /, *args: P.args, **options: P.kwargs) -> T:
        if options or view.units.get(unit.id) is not unit:
            watch(view, unit)
            return work_out(view, unit, *args, **options)
        memory, working, key = _thread.latest, _thread.working, (work_out, unit.id, args)
        if memory is None or memory.view is not view:
            memory = _memory_for(view)
        answer = memory.answers.get(key)
        if answer is None or not answer.survives(memory.changes):
            working.append(answer := _Answer(len(memory.changes)))
            try:
                watch(view, unit)
                answer.value = work_out(view, unit, *args, **options)
            finally:
                working.pop()
            memory.answers[key] = answer
        if working:
            working[-1].add(answer)
        value: T = answer.value
        return value

    return recall


def watch(view: View, unit: Unit) -> None:
    """Makes the answer that is being worked out depend on a unit, its party, its transport and its foes."""
    if not _thread.working:
        return
    answer, far_sighted = _thread.working[-1], view.census.far_sighted
    for member in view.party(unit):
        answer.units.update((member.id, member.aboard or member.id, *member.foes))
        answer.on_anything |= member.id in far_sighted
    # A unit off the table is still reached by what is meant for its whole army.
    answer.add_ground(None, area_of(view, unit) or EVERYWHERE)


def watch_ground(area: Area, side: Side | None = None) -> None:
    """Makes the answer that is being worked out depend on the models in an area: one side's, or both's."""
    if _thread.working:
        for each in (None, side) if side else (None, *Side):
            _thread.working[-1].add_ground(each, area)


def area_of(view: View, unit: Unit) -> Area | None:
    """Gives the area that a unit and its characters stand in, or else their transport, or else None."""
    found = None
    for member in view.party(unit):
        if area := (view.units[member.aboard] if member.aboard else member).area:
            found = found.with_area(area) if found else area
    return found
