"""Which models lie under a blast marker or a flame."""

from typing import NamedTuple

from msgspec import Struct

from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.sight_and_cover import Hull, firing_bases, hull_under_fire, lookout
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.table.markers import FlameTemplate, Marker
from game.table.shapes import Figure, Footprint
from game.table.terrain import TerrainSight
from game.table.zones import Area


class PlacedMarker(Struct, frozen=True, omit_defaults=True):
    """A marker, and where it was fired from."""

    marker: Marker
    firer: Footprint
    from_above: bool = False


class ModelsUnderMarker(NamedTuple):
    """The models of one unit under a marker. Each vehicle is counted by itself."""

    unit: str
    wholly: int
    partly: int
    hulls: tuple[Hull, ...] = ()


def figures_under(view: View, marker: Marker, firer: Unit) -> list[Figure]:
    """Lists the models that a marker touches. A flame spares the firer's unit, and stops at solid terrain."""
    index, (x, y), reach = index_of(view), marker.centre, marker.reach
    near = index.figures_in(Area(x - reach, y - reach, x + reach, y + reach))
    if not isinstance(marker, FlameTemplate):
        return [figure for figure in near if marker.touches(figure.footprint)]
    spared = {firer.aboard, *(member.id for member in view.party(firer))}
    return [
        figure
        for figure in near
        if figure.unit not in spared
        and marker.touches(figure.footprint)
        and not any(
            piece.traits.sight is TerrainSight.BLOCKS and piece.impassable
            for piece in index.pieces_across(marker.tip, figure.footprint.point)
        )
    ]


def units_under(view: View, burst: PlacedMarker, firer: Unit) -> list[ModelsUnderMarker]:
    """Counts the models of each unit that are wholly and partly under a marker."""
    by_unit: dict[str, list[Figure]] = {}
    for figure in figures_under(view, burst.marker, firer):
        by_unit.setdefault(figure.unit, []).append(figure)
    caught = []
    for id, figures in by_unit.items():
        unit = view.units[id]
        wholly = [burst.marker.engulfs(figure.footprint) for figure in figures]
        if not defence_of(unit).armoured:
            caught.append(ModelsUnderMarker(id, sum(wholly), len(figures) - sum(wholly)))
            continue
        eyes = None if burst.from_above or not firing_bases(view, firer) else lookout(view, firer, unit)
        for figure, whole in zip(figures, wholly, strict=True):
            hull = hull_under_fire(view, figure, burst.firer, eyes)
            caught.append(ModelsUnderMarker(id, int(whole), int(not whole), (hull,)))
    return caught
