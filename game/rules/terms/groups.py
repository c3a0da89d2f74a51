"""Who is in a group: one that was picked, one that is every unit of a kind, or a whole side."""

from msgspec.structs import replace

from game.armies.effect_words import ARRIVALS
from game.armies.special_rules import Arrival
from game.rules.effects.situation import Situation
from game.rules.model.mission_terms import WHOSE, GroupFilter, side_meant
from game.rules.model.rules_in_play import Source
from game.rules.model.scenario import Split
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View


def belongs(view: View, unit: Unit, group: str, side: Side | None = None) -> bool:
    """Tells whether a unit is in a group.

    `own` and `enemy` are as `side` sees them, or else the unit's side.
    """
    if group == unit.group or group in unit.more_groups:
        return True
    if (kind := view.scenario.filters.get(group)) is None:
        # A scenario may have named a group of its own after a side.
        return (
            group in WHOSE and group not in _made(view) and unit.side is side_meant(group, side or unit.side)
        )
    if not _passes(view, unit, kind):
        return False
    rivals = (each for each in view.units_of(unit.side) if _passes(view, each, kind))
    return not kind.dearest or unit.id == max(rivals, key=lambda each: each.entry.points).id


def members(view: View, group: str, side: Side | None = None) -> list[Unit]:
    """Lists the units of a group, in army order."""
    return [unit for unit in view.units.values() if belongs(view, unit, group, side)]


def _made(view: View) -> set[str]:
    splits = (step for step in view.scenario.steps if isinstance(step, Split))
    lots = (lot for force in view.scenario.forces.values() for lot in force.lots)
    return {*lots, *(name for step in splits for name in (step.chosen, step.rest))}


def _passes(view: View, unit: Unit, kind: GroupFilter) -> bool:
    """A transport goes by its squad, except for its type."""
    squad = view.units[unit.bought_with] if unit.bought_with else unit
    return (
        kind.side in (None, unit.side)
        and (kind.transports or unit.bought_with is None)
        and (not kind.slots or squad.entry.slot in kind.slots)
        and (not kind.types or unit.type in kind.types)
        and (not kind.rules or any(_has(view, squad, word) for word in kind.rules))
        and not any(_has(view, squad, word) for word in kind.lacks)
        and (not kind.inside or any(belongs(view, unit, group) for group in kind.inside))
        and not any(belongs(view, unit, group) for group in kind.outside)
    )


def _has(view: View, unit: Unit, word: str) -> bool:
    # What a unit was is what counts, even once it has fallen.
    whole = unit if unit.living else replace(unit, models=tuple(replace(m, wounds=1) for m in unit.models))
    return way_to_arrive(whole, word) is not None if word in ARRIVALS else Situation(view, whole).has(word)


def way_to_arrive(unit: Unit, how: str) -> Arrival | None:
    """Returns the rule by which all of a unit's models may arrive in some way.

    A transport's squad has none.
    """
    sources = [s for s in unit.sources.get("arrive", ()) if s.effect.arrive and s.effect.arrive.how == how]
    sources = [source for source in sources if not is_homer(source)]
    covered = {n for s in sources for n in (s.models if s.effect.who == "bearer" else range(unit.size))}
    if unit.entry.transport or not sources or not covered >= {model.number for model in unit.living}:
        return None
    return max(
        (s.effect.arrive for s in sources if s.effect.arrive), key=lambda way: (way.always, not way.drifts)
    )


def is_homer(source: Source) -> bool:
    """Tells whether an effect only guides the army's units that arrive beside something, and permits none."""
    return source.effect.who == "army" and bool(source.effect.arrive and source.effect.arrive.beside)
