"""Lists of units that would otherwise take a pass over every unit, after every event."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import compress
from operator import attrgetter, is_not

from game.rules.model.rules_in_play import Source, asks_about, keys_of
from game.rules.model.sides import Side
from game.rules.model.units import Unit

SCREENING = "tag does not screen"
_BROADCAST = ("unit", "army", "friends", "enemies")
_COUNTED = attrgetter("id", "side", "place", "joined", "aboard", "bought_with", "sources")
"""A Census may read no more of a unit than this."""


class Census:
    """A Census says which units are where, and whose rules are in play.

    Most events change none of that, so one serves many Views.
    """

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self._units = units

    @cached_property
    def sides(self) -> dict[Side, list[str]]:
        """The ids of each side's units."""
        return {side: [id for id, unit in self._units.items() if unit.side is side] for side in Side}

    @cached_property
    def ids_by_side(self) -> dict[Side, frozenset[str]]:
        return {side: frozenset(ids) for side, ids in self.sides.items()}

    @cached_property
    def on_table(self) -> dict[Side, list[str]]:
        """The ids of each side's units on the table."""
        return {side: [id for id in ids if self._units[id].on_table] for side, ids in self.sides.items()}

    @cached_property
    def characters(self) -> dict[str, list[str]]:
        """The ids of joined characters, by their squad's."""
        return self._grouped(attrgetter("joined"))

    @cached_property
    def passengers(self) -> dict[str, list[str]]:
        """The ids of passengers, by their transport's."""
        return self._grouped(attrgetter("aboard"))

    @cached_property
    def transports(self) -> dict[str, list[str]]:
        """The ids of transports, by that of the squad that they were bought with."""
        return self._grouped(attrgetter("bought_with"))

    def _grouped(self, owner_of: Callable[[Unit], str | None]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for id, unit in self._units.items():
            if owner := owner_of(unit):
                found.setdefault(owner, []).append(id)
        return found

    @cached_property
    def sources(self) -> dict[str, list[Source]]:
        """The effects of every unit's special rules, by the keys of `Unit.sources`."""
        found: dict[str, list[Source]] = {}
        for unit in self._units.values():
            if unit.sources and not unit.is_lost:
                for key, sources in unit.sources.items():
                    found.setdefault(key, []).extend(sources)
        return found

    @cached_property
    def broadcasts(self) -> dict[str, list[Source]]:
        """Those of the `sources` that may be at work on units other than their bearers."""
        found = {key: list(filter(is_broadcast, sources)) for key, sources in self.sources.items()}
        return {key: sources for key, sources in found.items() if sources}

    @cached_property
    def asks_range(self) -> bool:
        """Whether any rule in play asks how far off the other party of an attack is."""
        return any(asks_about(source.effect, "range at most") for source in self.sources.get("", ()))

    @cached_property
    def far_sighted(self) -> frozenset[str]:
        """The ids of the units whose stats and tags may turn on any part of the game."""
        standing = (source for source in self.sources.get("", ()) if not source.effect.when)
        sources = [each for each in standing if asks_about(each.effect, "near", "share", "terrain called")]
        is_general = any(is_broadcast(each) or SCREENING in keys_of(each.effect) for each in sources)
        return frozenset(self._units if is_general else (source.unit for source in sources))


def is_broadcast(source: Source) -> bool:
    """Tells whether an effect is for a unit, an army, or the friends or enemies near its bearer."""
    return source.effect.who in _BROADCAST


_latest: tuple[Mapping[str, Unit], Census] = {}, Census({})


def census_of(units: Mapping[str, Unit]) -> Census:
    """Returns a census of some units, which is the latest one if that still holds."""
    global _latest
    known, census = _latest
    if known is not units:
        changes = changed_units(known, units)
        if changes is None or any(_COUNTED(old) != _COUNTED(new) for old, new in changes):
            census = Census(units)
        _latest = units, census
    return census


def changed_units(before: Mapping[str, Unit], after: Mapping[str, Unit]) -> list[tuple[Unit, Unit]] | None:
    """Pairs each unit that has changed with what it has become, or returns None if the ids differ."""
    if len(before) != len(after):
        return None
    old, new = before.values(), after.values()
    changes = list(compress(zip(old, new, strict=True), map(is_not, old, new)))
    return changes if all(a.id == b.id for a, b in changes) else None
