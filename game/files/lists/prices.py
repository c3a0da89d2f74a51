"""Settles whether a unit's price includes what is listed under it, and checks the declared totals."""

from game.armies.army import Points
from game.files.lists.outline import ListedUnit, Outline


def settle_prices(outline: Outline) -> None:
    """Leaves each unit with its own points, without its transport's. The declared total decides if it can."""
    usual = (False, not outline.prices_include_options)
    readings = [usual, (False, not usual[1]), (True, True), (True, False)]
    declared = outline.total[1] if outline.total else None
    fitting = [way for way in readings if _agree(sum(_cost(unit, *way) for unit in outline.units), declared)]
    adds_options, adds_transport = fitting[0] if fitting else usual
    for unit in outline.units:
        carried = _transport_points(unit)
        if unit.points is None and not unit.option_points:
            outline.warn(unit.line, f"no points are given, so it costs nothing: {unit.name}")
        elif unit.points is not None and not fitting and not outline.prices_include_options:
            if unit.option_points:
                outline.warn(unit.line, f"the price is taken to include that of its options: {unit.name}")
            if carried and not unit.transport_is_apart:
                outline.warn(unit.line, f"the transport’s price is added to the squad’s: {unit.name}")
        unit.points = _cost(unit, adds_options, adds_transport) - carried
    _check(outline, outline.total, "the list says", outline.units)
    for slot, subtotal in outline.subtotals.items():
        units = [unit for unit in outline.units if unit.slot is slot]
        _check(outline, subtotal, f"the list’s {slot.label} section says", units)


def _transport_points(unit: ListedUnit) -> Points:
    return (unit.transport.points or 0) if unit.transport else 0


def _cost(unit: ListedUnit, adds_options: bool, adds_transport: bool) -> Points:
    carried = _transport_points(unit)
    if unit.points is None:
        return unit.option_points + carried
    is_added = adds_transport or unit.transport_is_apart or carried > unit.points
    return unit.points + unit.option_points * adds_options + carried * is_added


def _agree(cost: Points, declared: Points | None) -> bool:
    return declared is not None and abs(cost - declared) < 0.05


def _check(outline: Outline, declared: tuple[int, Points] | None, says: str, units: list[ListedUnit]) -> None:
    cost = sum((unit.points or 0) + _transport_points(unit) for unit in units)
    if declared and not _agree(cost, declared[1]):
        outline.warn(declared[0], f"{says} {declared[1]:,g} points, and its units cost {cost:,g}")
