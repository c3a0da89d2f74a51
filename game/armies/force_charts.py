"""Force charts and points limits: whether an army may take the field."""

import math
from collections import Counter

from msgspec import Struct

from game.armies.army import Army, Slot


class Force(Struct, frozen=True, omit_defaults=True):
    """What a mission allows one side to bring."""

    chart: dict[Slot, tuple[int, int]]
    """The fewest and the most of each slot. One that is left out is not allowed."""
    share: float = 1.0
    """The fraction of the agreed points limit that the side may spend."""
    many_charts: bool = False
    lots: dict[str, float] = {}
    """The two lots that the army must divide into, if any, each with its greatest share of the limit."""


def share_of(limit: int, share: float) -> int:
    """Gives a fraction of a points limit, rounded down."""
    return math.floor(limit * share + 1e-9)


def slots_filled(army: Army) -> Counter[Slot]:
    """Counts the slots that an army fills. A platoon fills one: that of its first unit that has one."""
    filled: Counter[Slot] = Counter()
    platoons = set()
    for entry in army.entries:
        if entry.slot is Slot.NONE:
            continue
        if entry.platoon is None or entry.platoon.casefold() not in platoons:
            filled[entry.slot] += 1
        if entry.platoon is not None:
            platoons.add(entry.platoon.casefold())
    return filled


def army_faults(army: Army, force: Force, limit: int) -> list[str]:
    """Lists everything that makes an army illegal at the agreed points limit."""
    allowed = share_of(limit, force.share)
    faults = [f"{army.points:,g} points; the limit is {allowed:,}"] if army.points > allowed else []
    filled = slots_filled(army)
    counts = range(1, max(2, filled.total() + 1)) if force.many_charts else range(1, 2)
    fewest = min((_chart_faults(filled, force, charts) for charts in counts), key=len)
    faults += fewest
    if force.lots:
        faults += _lot_faults(army, force, limit)
    return faults


def _chart_faults(filled: Counter[Slot], force: Force, charts: int) -> list[str]:
    faults = []
    subject, s = ("the chart", "s") if charts == 1 else (f"{charts} charts", "")
    for slot in Slot:
        fewest, most = force.chart.get(slot, (0, 0))
        if filled[slot] > most * charts:
            faults.append(f"{filled[slot]} {slot.label}; {subject} allow{s} {most * charts}")
        elif filled[slot] < fewest * charts:
            faults.append(f"{filled[slot]} {slot.label}; {subject} need{s} {fewest * charts}")
    return faults


def divide_into_lots(army: Army, force: Force, limit: int) -> list[str]:
    """Gives each entry's lot, in a legal division if there is one, or else in the nearest to it."""
    (small, small_share), (large, large_share) = sorted(force.lots.items(), key=lambda lot: lot[1])
    small_most, large_most = share_of(limit, small_share), share_of(limit, large_share)
    points, costs = army.points, [math.ceil(2 * entry.cost) for entry in army.entries]
    # Subset sums in half points: bit s of sums[n] says that some of the first n entries add up to s.
    sums, affordable = [1], (2 << min(2 * small_most, sum(costs))) - 1
    for cost in costs:
        sums.append(sums[-1] | (sums[-1] & affordable) << cost)

    def excess(total: int) -> float:
        return max(0, total / 2 - small_most) + max(0, points - total / 2 - large_most)

    totals = (total for total, bit in enumerate(reversed(bin(sums[-1]))) if bit == "1")
    total, lots = min(totals, key=lambda total: (excess(total), -total)), []
    for cost, before in zip(reversed(costs), reversed(sums[:-1]), strict=True):
        needed = not before >> total & 1
        lots.append(small if needed else large)
        total -= cost * needed
    return lots[::-1]


def _lot_faults(army: Army, force: Force, limit: int) -> list[str]:
    lots = list(zip(army.entries, divide_into_lots(army, force, limit), strict=True))
    most = {name: share_of(limit, share) for name, share in force.lots.items()}
    cost = {name: sum(entry.cost for entry, lot in lots if lot == name) for name in most}
    if all(cost[name] <= most[name] for name in most):
        return []
    small = min(most, key=most.__getitem__)
    members = ", ".join(entry.name for entry, lot in lots if lot == small) or "nothing"
    return [
        f"no split into lots of at most {' and '.join(f'{points:,}' for points in most.values())} points; "
        f"the nearest is {' and '.join(f'{points:,g}' for points in cost.values())}, "
        f"with {members} in the {small} lot"
    ]
