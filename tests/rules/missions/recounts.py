"""Who won each bundled mission, counted straight from its rules, with none of the referee's scoring."""

import math
from collections import Counter

from game.rules.model.sides import Side
from tests.rules.players import recount

ATTACKER, DEFENDER = Side
CLOCKWISE = ("north-west", "north-east", "south-east", "south-west")


def _by_hand(view, totals):
    return {side: totals[side] + view.adjustments.get(side, 0) for side in Side}


def _higher(totals):
    return "draw" if totals[ATTACKER] == totals[DEFENDER] else max(totals, key=totals.get)


def _sound(view):
    for unit in view.units.values():
        alive = [model for model in unit.models if model.wounds]
        if unit.place == "table" and "falling_back" not in unit.status and not _holds_nothing(unit):
            if unit.type in ("vehicle", "walker"):
                yield from [unit] * any("immobilised" not in model.damage for model in alive)
            elif 2 * len(alive) >= len(unit.models):
                yield unit


def _holds_nothing(unit):
    return any(
        "holds nothing" in effect.gives for rule in unit.entry.special_rules for effect in rule.effects
    )


def _quarter(view, x, y):
    return (
        f"{'north' if y > view.table.depth / 2 else 'south'}-{'east' if x > view.table.width / 2 else 'west'}"
    )


def _quarter_holders(view):
    present = {quarter: set() for quarter in CLOCKWISE}
    for unit in _sound(view):
        points = [base.point for base in unit.footprints]
        counts = Counter(_quarter(view, *point) for point in points)
        level = [quarter for quarter in counts if counts[quarter] == max(counts.values())]
        middle = _quarter(view, *(math.fsum(axis) / len(points) for axis in zip(*points, strict=True)))
        present[middle if middle in level else level[0]].add(unit.side)
    return {quarter: sides.pop() for quarter, sides in present.items() if len(sides) == 1}


def _gap(base, x, y):
    """A hull is a rectangle, turned to its facing."""
    dx, dy, turn = x - base.x, y - base.y, math.radians(base.facing)
    if base.base.width is None:
        return math.hypot(dx, dy) - base.base.length / 2
    ahead, aside = dx * math.cos(turn) + dy * math.sin(turn), dy * math.cos(turn) - dx * math.sin(turn)
    return math.hypot(max(0, abs(ahead) - base.base.length / 2), max(0, abs(aside) - base.base.width / 2))


def _to_marker(view, unit):
    (marker,) = view.mission.markers
    return (
        min((_gap(base, marker.x, marker.y) for base in unit.footprints), default=math.inf) - marker.size / 2
    )


def _last_stand(view):
    got_away = any(unit.place in ("left", "fled") for unit in view.units_of(DEFENDER))
    return DEFENDER if got_away or recount(view)[DEFENDER] >= view.armies[DEFENDER].points else ATTACKER


def _onslaught(view):
    held = list(_quarter_holders(view).values()).count(ATTACKER)
    return _higher(_by_hand(view, {ATTACKER: held, DEFENDER: 4 - held}))


def _salvation(view):
    stranded = [unit for unit in view.units.values() if "stranded" in (unit.group, *unit.more_groups)]
    return ATTACKER if any(unit.place in ("destroyed", "fled") for unit in stranded) else DEFENDER


def _point_defence(view):
    totals, near = recount(view), {unit.side for unit in _sound(view) if _to_marker(view, unit) <= 6.001}
    return _higher({side: totals[side] + 200 * (near == {side}) for side in Side})


def _survivor_value(unit):
    alive = [model for model in unit.models if model.wounds]
    if unit.type in ("vehicle", "walker"):
        worth = (0 if "immobilised" in m.damage else 0.5 if "weapon_lost" in m.damage else 1 for m in alive)
        return int(unit.entry.points * math.fsum(worth) / len(unit.models) + 1e-9)
    left = (
        alive[0].wounds / alive[0].profile.wounds if len(unit.models) == 1 else len(alive) / len(unit.models)
    )
    return (
        0
        if "falling_back" in unit.status or left < 0.25
        else int(unit.entry.points * (1 if left >= 0.75 else 0.5))
    )


def _running_battle(view):
    totals = dict.fromkeys(Side, 0)
    line = 0 if "west" in view.mission.quarters[ATTACKER] else view.table.width
    for unit in view.units.values():
        if bases := (view.units[unit.aboard] if unit.aboard else unit).footprints:
            gap = min(abs(base.x - line) - _half_breadth(base) for base in bases)
            totals[unit.side] += _survivor_value(unit) * int((gap + 1e-3) // 12)
    return _higher(_by_hand(view, totals))


def _half_breadth(base):
    turn, size = math.radians(base.facing), base.base
    if size.width is None:
        return size.length / 2
    return (abs(math.cos(turn)) * size.length + abs(math.sin(turn)) * size.width) / 2


def _prioritise_and_cleanse(view):
    totals = dict.fromkeys(Side, 0)
    for quarter, side in _quarter_holders(view).items():
        totals[side] += (CLOCKWISE.index(quarter) - view.mission.numbers["priority", side] + 1) % 4 + 1
    return _higher(_by_hand(view, totals))


def _warped_saga(view):
    return ATTACKER if any(_to_marker(view, unit) <= 0.051 for unit in view.units_of(ATTACKER)) else DEFENDER


WINNERS = {
    "last-stand": _last_stand,
    "onslaught": _onslaught,
    "salvation": _salvation,
    "point-defence": _point_defence,
    "running-battle": _running_battle,
    "escalation": lambda view: _higher(recount(view)),
    "prioritise-and-cleanse": _prioritise_and_cleanse,
    "warped-saga": _warped_saga,
}
