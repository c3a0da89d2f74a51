"""Lanes, gaps and exact odds, as overlays."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from game.render.core import theme
from game.render.core.theme import Colour
from game.render.overlays import Lane, OddsBands, Overlay, Pill, SightLines, format_percent
from game.rules.model.questions import AskRoll
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.rules.morale.crossfire import excused_from_crossfire
from game.rules.morale.fall_back_path import retreat
from game.rules.morale.leadership import fall_back_dice, regroup_faults
from game.rules.odds.movement_odds import caught_odds, crossfire_odds, flight_odds, pursuit_odds, regroup_odds
from game.rules.positions.distances import footprints_of
from game.rules.setup.flee_and_pursue import flight
from game.rules.terms.retreat import retreat_edge
from game.table.polygons import middle
from game.table.shapes import Footprint, centre_of, direction_towards, nearest_pair, shortest_line
from game.table.zones import Area


def chance_text(odds: Fraction) -> str:
    """Return a chance as a percentage."""
    return format_percent(float(odds))


def flight_lane(
    view: View, unit: Unit, places: Sequence[Footprint], colour: Colour, odds: bool
) -> list[Overlay]:
    """Return overlays that show where a unit would flee from these places, and what would stop it."""
    if not (ends := flight_odds(view, unit, places)):
        return []
    furthest, direction = ends[-1][0], view.home_edge(unit.side).outward
    blocked = f"Blocked at {furthest:.0f}″" if flight(view, unit, furthest, places).by else ""
    if not odds:
        return [Lane(tuple(places), direction, furthest, colour, blocked)]
    at_least = reversed(list(accumulate(share for _, share in reversed(ends))))
    bands = tuple((distance, float(share)) for (distance, _), share in zip(ends, at_least, strict=True))
    caught = caught_odds(view, unit, places)
    words = "" if caught is None else f"{chance_text(caught)} to be caught"
    found: list[Overlay] = [
        OddsBands(tuple(places), direction, bands, colour, " · ".join(filter(None, [blocked, words])))
    ]
    return [*found, Lane(tuple(places), direction, furthest, theme.BAD)] if blocked else found


def pursuit_bands(
    view: View, unit: Unit, colour: Colour, places: Sequence[Footprint] | None = None
) -> list[Overlay]:
    """Return overlays that show how far a pursuer may get, and its chance of catching its quarry."""
    if (odds := pursuit_odds(view, unit, places)) is None:
        return []
    ours, theirs = tuple(places or unit.footprints), view.units[odds.quarry].footprints
    _, i, j = nearest_pair(ours, theirs)
    words = (
        "Cannot catch them" if odds.needs is None else f"{odds.needs}+ to catch · {chance_text(odds.chance)}"
    )
    bands = tuple((distance, float(share)) for distance, share in odds.bands)
    return [OddsBands(ours, direction_towards(ours[i], theirs[j]), bands, colour, words)]


def gap_line(ours: Sequence[Footprint], theirs: Sequence[Footprint]) -> list[Overlay]:
    """Return a line from a pursuer to its quarry, with the gap in inches.

    Of equal gaps, it shows the one nearest the middle.
    """
    if not (ours and theirs):
        return []
    x, y = centre_of(ours)
    ours = sorted(ours, key=lambda place: abs(place.x - x) + abs(place.y - y))
    gap, i, j = nearest_pair(ours, theirs)
    ends = shortest_line(ours[i], theirs[j])
    return [SightLines((ends,), theme.TEXT), Pill(middle(ends), f"{gap:.1f}″ gap", theme.MUTED)]


def fall_back_lane(view: View, unit: Unit, colour: Colour, odds: bool) -> list[Overlay]:
    """Return overlays for a unit's longest fall back, with any crossfire and its chance to regroup."""
    asked, ours = view.question, tuple(footprints_of(view, unit))
    if not ours:
        return []
    running = isinstance(asked, AskRoll) and asked.unit == unit.id and asked.purpose == "fall_back"
    run = retreat(view, unit, 6 * fall_back_dice(view, unit), excused_from_crossfire(view, unit))
    warning = ""
    if run.crossfire:
        warning = f"Crossfire from {view.units[run.crossfire].name}"
        warning += f" · {chance_text(crossfire_odds(view, unit))}" if odds else ""
    elif not run.routes:
        warning = "Trapped: there is no way round"
    found: list[Overlay] = [Lane(ours, retreat_edge(view, unit).outward, run.distance, colour, warning)]
    below = centre_of(ours)[0], Area.round(ours).south
    if run.at_edge and not warning:
        found.append(Pill(run.lane.centre, f"The edge is {inches(run.distance)} away", theme.WARNING))
    if unit.falling_back and not running:
        if bars := regroup_faults(view, unit):
            found.append(Pill(below, f"May not regroup before it moves: {listed(bars)}", theme.BAD, "below"))
        elif odds:
            found.append(
                Pill(below, f"{chance_text(regroup_odds(view, unit))} to regroup", theme.WARNING, "below")
            )
    return found
