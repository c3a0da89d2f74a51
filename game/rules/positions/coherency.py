"""Unit coherency: whether a unit's models form one chain."""

from collections.abc import Sequence

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.table.formations import is_one_coherent_group
from game.table.shapes import Footprint


def coherency_of(view: View, unit: Unit) -> float:
    """Gives the widest gap that a unit may leave between neighbouring models."""
    movement = view.rules.movement
    return movement.squadron_coherency if unit.is_vehicle else movement.coherency


def is_coherent(view: View, unit: Unit, footprints: Sequence[Footprint] | None = None) -> bool:
    """Tells whether a unit and its characters form one chain, where they stand or at `footprints`."""
    if footprints is None:
        footprints = [figure.footprint for figure in view.party_figures(unit)]
    return is_one_coherent_group(footprints, coherency_of(view, unit))


def coherency_fault(view: View, unit: Unit) -> str:
    """Words the refusal for a unit that is out of coherency."""
    return f"{unit.name} must form one chain, with gaps of at most {inches(coherency_of(view, unit))}"
