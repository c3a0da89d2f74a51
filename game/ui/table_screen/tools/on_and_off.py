"""What the Movement phase shows and says of the ways onto the table and off it."""

from collections.abc import Iterable, Sequence

from game.render.core import theme
from game.render.core.theme import Colour
from game.render.overlays import BlastOrFlame, Overlay, Pill, RangeArea, Region
from game.rules.missions.deep_strike import (
    beacons,
    can_deep_strike,
    deep_strike_marker,
    landing_places,
    may_drift,
    must_land_beside,
)
from game.rules.missions.exits import exit_reached, exit_stretches
from game.rules.missions.reserves import entry_words
from game.rules.model.actions import DeepStrike
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, listed
from game.rules.movement.allowance import allowance
from game.rules.terms.arrivals import entry_stretches, must_deep_strike
from game.table.shapes import Footprint
from game.table.stretches import Stretch, nearest_first
from game.ui.table_screen.tools.drag_tool import DropPreview
from game.ui.table_screen.tools.held_models import HeldModels

_BAND = 0.8
"""An edge that units may cross is marked by a band so many inches deep."""
_OVERHANG = 0.25
"""A unit must be dragged so far over an edge to leave, so that it can still stop beside it."""


def edge_bands(stretches: Iterable[Stretch], colour: Colour) -> list[Overlay]:
    """Return a band along each of some stretches of edge."""
    return [Region(each.strip(_BAND).outline, colour, 0.4) for each in dict.fromkeys(stretches)]


def exit_guides(view: View, units: Iterable[Unit]) -> list[Overlay]:
    """Return a band and a label for each edge by which any of some units may leave."""
    ways = list(dict.fromkeys(each for unit in units for each in exit_stretches(view, unit)))
    labels = (Pill(each.strip(3 * _BAND).centre, "Way out", theme.GOOD) for each in ways)
    return [*edge_bands(ways, theme.GOOD), *labels]


def beacon_guides(view: View, unit: Unit, colour: Colour) -> list[Overlay]:
    """Return the ground beside the models that guide a unit's deep strike, if there are any."""
    if not can_deep_strike(view, unit):
        return []
    bases = tuple(beacons(view, unit))
    words = "Deep strike here" if must_land_beside(unit) else "No drift"
    return [RangeArea(bases, view.rules.markers.deep_strike / 2, colour, words)] if bases else []


def arrival_text(view: View, arriving: Sequence[Unit]) -> str:
    """Return what the card says while some units wait to come on."""
    drops = [unit.name for unit in arriving if must_deep_strike(view, unit) and can_deep_strike(view, unit)]
    arriving = [unit for unit in arriving if not must_deep_strike(view, unit)]
    if not arriving:
        return "Drag each arriving unit from the list below to where it will deep strike."
    ways, own = {entry_words(view, unit) for unit in arriving}, view.home_edge(arriving[0].side)
    if ways == {f"the {own} edge"}:
        by = f"your own ({own}) edge"
    else:
        by = ways.pop() if len(ways) == 1 else "an edge that is shaded when you pick it up"
    text = f"Drag each arriving unit from the list below onto the table, by {by}."
    if strikers := [unit.name for unit in arriving if can_deep_strike(view, unit)]:
        text += f" Drop {listed(strikers)} further in to deep strike."
    return f"{text} {listed(drops)} must deep strike." if drops else text


def is_deep_strike(view: View, hand: HeldModels) -> bool:
    """Return whether a drop means a deep strike: the unit must make one, or is too far in to walk on."""
    if hand.unit.place is Whereabouts.RESERVE and must_deep_strike(view, hand.unit):
        return True
    if not can_deep_strike(view, hand.unit):
        return False
    way = nearest_first(entry_stretches(view, hand.unit), hand.point)[0]
    return way.distance_to(hand.point) > allowance(view, hand.unit)


def deep_strike_preview(view: View, hand: HeldModels) -> DropPreview:
    """Return a drop of the marker at the pointer, with the models as they would stand if it held."""
    unit, point = hand.unit, hand.point
    places = list(landing_places(view, unit, point).values())
    words = f"Deep strike · {'it may drift' if may_drift(view, unit, point) else 'no drift'}"
    if lost := len(unit.living) - len(places):
        words += f" · no room for {counted(lost, 'model')}"
    marker = BlastOrFlame(deep_strike_marker(view, point).outline)
    return DropPreview(hand.wanted if lost else places, DeepStrike(unit.id, point), words, [marker])


def is_dragged_off(view: View, hand: HeldModels, places: Sequence[Footprint]) -> bool:
    """Return whether a whole unit has stopped at a way out, with the pointer pulling it over the edge."""
    way = exit_reached(view, hand.unit, places) if hand.whole and not hand.in_place else None
    return way is not None and any(
        view.table.area.gap_to(way.edge, base) < -_OVERHANG for base in hand.wanted
    )
