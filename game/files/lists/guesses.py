"""Guesses aloud what a list leaves out: a unit's size, type and slot, and a transport's capacity."""

import re

from game.armies.army import Slot, UnitType
from game.files.lists import words
from game.files.lists.outline import ListedModel, ListedUnit, Outline

_USUAL_CAPACITY = 10
_SLOTS_BY_TYPE = {
    **dict.fromkeys((UnitType.BIKE, UnitType.JETBIKE, UnitType.JUMP, UnitType.CAVALRY), Slot.FAST_ATTACK),
    **dict.fromkeys((UnitType.VEHICLE, UnitType.WALKER, UnitType.MONSTER), Slot.HEAVY_SUPPORT),
}


def fill_gaps(outline: Outline) -> None:
    """Gives every unit its models, type and slot, with a warning for each guess."""
    for unit in outline.units:
        _guess_type(outline, unit)
        _fill_models(outline, unit)
        if unit.slot is None:
            alone = sum(model.count for model in unit.models) == 1 and not words.is_group(unit.name)
            unit.slot = _SLOTS_BY_TYPE.get(unit.type or UnitType.INFANTRY, Slot.HQ if alone else Slot.TROOPS)
            outline.warn(unit.line, f"no slot is given, so it is taken for {unit.slot.label}: {unit.name}")
        if unit.transport:
            unit.transport.type = UnitType.VEHICLE
            _fill_models(outline, unit.transport)
            _guess_capacity(outline, unit.transport, sum(model.count for model in unit.models))
        elif words.is_transport(unit.name):
            _guess_capacity(outline, unit, 0)
    if not any(unit.stats or model.stats for unit in outline.units for model in unit.models):
        outline.warn(
            outline.units[0].line, "the list has no stat lines, so the players enter the results of attacks"
        )


def _guess_type(outline: Outline, unit: ListedUnit) -> None:
    for item in unit.wargear:
        if not unit.type and (kind := words.type_named(item)):
            unit.type = kind
            unit.wargear = [other for other in unit.wargear if other != item]
    stat_lines = [unit.stats, *(model.stats for model in unit.models)]
    has_armour = any(stats.get("armour", "-") != "-" for stats in stat_lines)
    if unit.type or (has_armour and unit.slot):
        return
    mounts = (words.type_hinted(item) for item in unit.wargear)
    hinted = words.type_hinted(unit.name) or next(
        (kind for kind in mounts if _SLOTS_BY_TYPE.get(kind or UnitType.INFANTRY) is Slot.FAST_ATTACK), None
    )
    if has_armour:
        hinted = UnitType.WALKER if unit.stats.get("WS", "-") != "-" else UnitType.VEHICLE
    if hinted:
        unit.type = hinted
        outline.warn(unit.line, f"no type is given, so it is taken for {hinted}: {unit.name}")


def _fill_models(outline: Outline, unit: ListedUnit) -> None:
    unit.models = [model for model in unit.models if model.count]
    listed = sum(model.count for model in unit.models)
    if unit.count is None:
        unit.models = unit.models or [ListedModel(unit.line, unit.name)]
        is_plural = words.is_group(unit.name) or re.search(r"(?i)([^sui]s|z|men)$", unit.name)
        if listed <= 1 and (is_plural or unit.slot is Slot.TROOPS) and unit.type is not UnitType.VEHICLE:
            outline.warn(unit.line, f"no number of models is given, so it has one: {unit.name}")
    elif listed < unit.count or not listed:
        if listed:
            outline.warn(unit.line, f"the models named in it are counted among its {unit.count}: {unit.name}")
        unit.models.append(ListedModel(unit.line, unit.name, unit.count - listed))
    elif listed > unit.count > 1:
        outline.warn(unit.line, f"it says {unit.count} models, and the {listed} listed are used: {unit.name}")


def _guess_capacity(outline: Outline, transport: ListedUnit, squad_size: int) -> None:
    if not transport.capacity:
        transport.capacity = max(_USUAL_CAPACITY, squad_size)
        outline.warn(transport.line, f"it is taken to carry {transport.capacity} models: {transport.name}")
