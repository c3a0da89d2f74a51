"""A whole army, from a roster: its units in their slots, and points that add up."""

from collections import Counter
from pathlib import PurePath

from msgspec.structs import replace

from game.armies.army import Army, Entry, Slot
from game.files.rosters.classify import slot_of
from game.files.rosters.entries import entry_of
from game.files.rosters.find_units import check_size, is_unit, units_of
from game.files.rosters.formats import RosterError
from game.files.rosters.guesses import Guesses
from game.files.rosters.named_guns import with_named_guns
from game.files.rosters.names import clean_name
from game.files.rosters.own_rules import with_definitions
from game.files.rosters.selections import Roster, Selection, round_points
from game.files.rosters.stat_lines import StatLineKind


def army_of(roster: Roster, file: str) -> tuple[Army, list[str]]:
    """Returns the army that a roster buys, and a warning for each kind of guess. Raises RosterError."""
    guesses = Guesses()
    units = [selection for selection in roster.selections if is_unit(selection)]
    if not units:
        raise RosterError("the roster has no units")
    total = round_points(sum(unit.total for unit in units))
    if total < 0:
        raise RosterError(f"the roster's points add up to less than nothing: {total:,}")
    _warn_of_total(roster, total, guesses)
    use_stats = _shares_our_stats(units)
    if not use_stats:
        guesses.add(
            "This list is for a later edition or another game, so its stats are not used: "
            "players enter the results of attacks. Wargear is counted in the points, and named in the notes"
        )
    entries: list[Entry] = []
    platoons, models = Counter[str](), 0
    for unit in with_named_guns(units, guesses) if use_stats else units:
        if unit.total < 0 and not any(below.bodies or below.type == "model" for below in unit.walk()):
            guesses.add(_DISCOUNT, f"{unit.title} ({round_points(unit.total):,})")
            continue
        bought = _entries_of(unit, use_stats, platoons, guesses)
        models += Army("", tuple(bought)).size
        check_size(models)
        entries += bought
    if not entries:
        raise RosterError("the roster has no units")
    guesses.add("Rosters give no base sizes, so each is guessed from the model's type")
    name = roster.name or clean_name(PurePath(file).stem) or "Imported army"
    about = f"Imported from a roster for {roster.system}." if roster.system else ""
    army = with_definitions(Army(name, _balanced(entries, total, guesses), about=about))
    return army, guesses.warnings()


_DISCOUNT = "Nothing can cost less than 0 points, so these discounts come off the dearest unit"


def _warn_of_total(roster: Roster, total: float, guesses: Guesses) -> None:
    if roster.declared is not None and roster.declared != total:
        guesses.add(f"The roster declares {roster.declared:,} points, but holds {total:,}")
    if roster.rolled_up:
        guesses.add("Each cost is taken to include the options under it, as that gives the declared total")
    if not total:
        guesses.add("The roster has no costs in points, so every unit costs 0")


def _shares_our_stats(units: list[Selection]) -> bool:
    lines = [line for unit in units for below in unit.walk() for line in below.lines]
    votes = Counter(line.is_foreign for line in lines if line.kind is not StatLineKind.OTHER)
    return votes[True] <= votes[False]


def _entries_of(unit: Selection, use_stats: bool, platoons: Counter[str], guesses: Guesses) -> list[Entry]:
    slot, is_certain = slot_of(unit.categories)
    if not is_certain:
        subject = f"{unit.title} ({unit.categories[0].strip('()')})" if unit.categories else unit.title
        place = "fills no slot" if slot is Slot.NONE else f"is taken as {slot.label}"
        guesses.add(f"Not in one of the five slots, so {place}", subject)
    parties = units_of(unit, guesses)
    platoon = None
    if sum(party.takes_slot for party in parties) > 1:
        # Platoons are told apart by name.
        platoon = unit.title
        while platoons[platoon.casefold()]:
            platoons[unit.title.casefold()] += 1
            platoon = f"{unit.title} {platoons[unit.title.casefold()]}"
        platoons[platoon.casefold()] += 1
        guesses.add("Taken as a platoon, whose units fill one slot between them", platoon)
    entries = []
    for party in parties:
        entry = entry_of(party.part, slot if party.takes_slot else Slot.NONE, use_stats, guesses)
        transport = party.transport and entry_of(party.transport, Slot.NONE, use_stats, guesses, entry.size)
        entries.append(replace(entry, platoon=platoon if party.takes_slot else None, transport=transport))
    return entries


def _balanced(entries: list[Entry], total: float, guesses: Guesses) -> tuple[Entry, ...]:
    """With no cost below nothing, and adding up to `total`."""
    units = [entry for entry, _ in Army("", tuple(entries)).in_order()]
    for unit in units:
        if unit.points < 0:
            guesses.add(_DISCOUNT, f"{unit.name} ({unit.points:,})")
    costs = [max(0, unit.points) for unit in units]
    owed = round_points(sum(costs) - total)
    for place in sorted(range(len(costs)), key=lambda place: -costs[place]):
        taken = min(owed, costs[place])
        costs[place], owed = round_points(costs[place] - taken), round_points(owed - taken)
    in_order = iter(costs)
    return tuple(
        replace(
            entry,
            points=next(in_order),
            transport=entry.transport and replace(entry.transport, points=next(in_order)),
        )
        for entry in entries
    )
