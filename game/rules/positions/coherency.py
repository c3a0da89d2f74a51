"""Unit coherency: whether a unit's models form one chain."""

from collections.abc import Sequence

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.table.formations import is_one_coherent_group
from game.table.shapes import Footprint


def coherency_of(view: View, unit: Unit) -> float:
    movement = view.rules.movement
    return movement.squadron_coherency if unit.is_vehicle else movement.coherency


def is_coherent(view: View, unit: Unit, footprints: Sequence[Footprint] | None = None) -> bool:
    """Of a unit with its characters: where they stand, or where they would."""
    if footprints is None:
        footprints = [figure.footprint for figure in view.party_figures(unit)]
    return is_one_coherent_group(footprints, coherency_of(view, unit))


def coherency_fault(view: View, unit: Unit) -> str:
    return f"{unit.name} must form one chain, with gaps of at most {inches(coherency_of(view, unit))}"
