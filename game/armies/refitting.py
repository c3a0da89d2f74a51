"""Makes a list that suits a mission's chart, from one that does not and some spare units."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.armies.army import Army, Entry, Slot
from game.armies.force_charts import Force, share_of, slots_filled

Entries = tuple[Entry, ...]


def refitted(army: Army, spares: Sequence[Entry], force: Force, limit: int) -> Army:
    """Keeps what it can of an army, and spends the rest of the points on `spares`.

    The result is within the limit and overfills no slot, but it may still lack a unit that the chart demands.
    """
    most_points = share_of(limit, force.share)
    spares = sorted(
        dict.fromkeys(each for each in spares if each.slot is not Slot.NONE), key=lambda e: e.cost
    )

    def fits(entries: Entries) -> bool:
        tried = replace(army, entries=entries)
        room = (count <= force.chart.get(slot, (0, 0))[1] for slot, count in slots_filled(tried).items())
        return tried.points <= most_points and all(room)

    # The cheapest of what the chart demands comes first, so that the points cannot run out before it.
    cheapest = {each.slot: each for each in reversed(spares)}
    demanded = [
        cheapest[slot] for slot, (least, _) in force.chart.items() if slot in cheapest for _ in range(least)
    ]
    stand_ins = demanded
    kept: Entries = ()
    for entry in army.entries:
        rest = list(stand_ins)
        if stand_in := next((each for each in rest if each.slot is entry.slot), None):
            rest.remove(stand_in)
        if fits((*kept, entry, *rest)):
            kept, stand_ins = (*kept, entry), rest
    entries: Entries = (*kept, *stand_ins)
    while better := next(filter(fits, _dearer(entries, spares)), None):
        entries = better
    return replace(army, entries=tuple(sorted(entries, key=lambda entry: list(Slot).index(entry.slot))))


def _dearer(entries: Entries, spares: Sequence[Entry]) -> Iterator[Entries]:
    """Yields the lists with one more unit, the rarest first, and then those with one exchanged."""
    names = [entry.name for entry in entries]
    for spare in sorted(spares, key=lambda each: (names.count(each.name), -each.cost)):
        if spare.cost:
            yield (*entries, spare)
    exchanges = (
        (new.cost - old.cost, place, new)
        for place, old in enumerate(entries)
        for new in spares
        if new.slot is old.slot
    )
    for gain, place, new in sorted(exchanges, key=lambda each: -each[0]):
        if gain > 0:
            yield (*entries[:place], new, *entries[place + 1 :])
