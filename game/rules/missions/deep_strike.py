"""Arriving by deep strike: the marker, its drift, and who finds room on it."""

import math
from collections.abc import Iterator, Sequence

from game.rules.attacks.charts import needed
from game.rules.attacks.hit_rolls import drifted
from game.rules.dice.chances import dice_name
from game.rules.effects.keeping_off import approach_faults
from game.rules.effects.reach import reaches
from game.rules.effects.situation import Situation
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import DeepStrike
from game.rules.model.events import SpeedSet
from game.rules.model.questions import AskRoll, Question
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches
from game.rules.movement.allowance import barred_by_rule
from game.rules.movement.apply import take_squad_aboard
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import index_of, normal_clearance
from game.rules.terms.arrivals import may_deep_strike, must_deep_strike
from game.rules.terms.groups import is_homer, way_to_arrive
from game.table.formations import points_around
from game.table.markers import BlastMarker
from game.table.polygons import Point, bearing, heading
from game.table.shapes import Base, Footprint, gap, overlap
from game.table.zones import Area

_FINE_STEP = 0.35
"""A model that has no place in the huddle tries points so many inches apart."""


def can_deep_strike(view: View, unit: Unit) -> bool:
    """Tells whether a unit is due from reserve, and may come by deep strike."""
    return unit.place is Whereabouts.RESERVE and Mark.DUE in unit.marks and may_deep_strike(view, unit)


def deep_strike_marker(view: View, point: Point) -> BlastMarker:
    return BlastMarker(point, view.rules.markers.deep_strike / 2)


def _bearers_of(view: View, side: Side, tag: str) -> list[Footprint]:
    """Lists the bases of a side's models that have a tag or a rule, such as `icon`."""
    return [
        figure.footprint
        for unit in view.on_table(side)
        for figure in unit.figures
        if Situation(view, unit, unit.models[figure.number]).has(tag)
    ]


def must_land_beside(unit: Unit) -> str:
    """Names what a unit's marker must touch, or returns an empty string if it may go anywhere."""
    way = way_to_arrive(unit, "deep strike")
    return way.beside if way else ""


def _touches(view: View, unit: Unit, point: Point, tag: str) -> bool:
    return any(map(deep_strike_marker(view, point).touches, _bearers_of(view, unit.side, tag)))


def _homers_for(view: View, unit: Unit) -> list[str]:
    """Names the tags beside which the rules of a unit's army keep its marker from drifting."""
    ways = (s.effect.arrive for s in view.sources.get("arrive", ()) if is_homer(s) and reaches(view, s, unit))
    return [way.beside for way in ways if way and way.how == "deep strike" and not way.drifts]


def beacons(view: View, unit: Unit) -> list[Footprint]:
    """Lists the bases that a unit must land beside or, if it needs none, that would stop its drift."""
    tags = [tag] if (tag := must_land_beside(unit)) else _homers_for(view, unit)
    return [base for each in tags for base in _bearers_of(view, unit.side, each)]


def may_drift(view: View, unit: Unit, point: Point) -> bool:
    """Tells whether a unit's marker must roll for drift from a point."""
    way = way_to_arrive(unit, "deep strike")
    return (way is None or way.drifts) and not any(
        _touches(view, unit, point, t) for t in _homers_for(view, unit)
    )


def has_somewhere_to_land(view: View, unit: Unit) -> bool:
    """Tells whether a unit is due to deep strike, and whatever it must land beside is on the table."""
    return can_deep_strike(view, unit) and (not must_land_beside(unit) or bool(beacons(view, unit)))


def deep_strike_faults(view: View, action: DeepStrike) -> list[str]:
    """Lists the reasons why a unit may not put its marker here."""
    unit = view.units[action.unit]
    if unit.place is not Whereabouts.RESERVE or Mark.DUE not in unit.marks:
        return [f"{unit.name} is not arriving from reserve"]
    if not may_deep_strike(view, unit):
        if must_deep_strike(view, unit) and (transport := view.transport_of(unit)):
            return [f"Land {transport.name}, which carries {unit.name}"]
        return [f"{unit.name} may not deep strike in this mission"]
    if barred := barred_by_rule(view, unit, "cannot act"):
        return barred
    if not _is_on_table(view, action.point):
        return ["The middle of the marker must be on the table"]
    if (tag := must_land_beside(unit)) and not _touches(view, unit, action.point, tag):
        return [f"The marker must touch one of your models that has “{tag}”"]
    return []


def _is_on_table(view: View, point: Point) -> bool:
    return view.table.area.encloses(Area(*point, *point))


def landing_places(view: View, unit: Unit, point: Point) -> dict[int, Footprint]:
    """Gives a place on the marker to each model that has room, by number. They face the nearest enemy."""
    marker, index, way = deep_strike_marker(view, point), index_of(view), normal_clearance(view, unit)
    enemies = [base.point for enemy in view.on_table(unit.side.other) for base in enemy.footprints]
    ahead = min(enemies, key=lambda at: math.dist(at, point), default=view.table.area.centre)
    facing, coherency = bearing(heading(point, ahead)), coherency_of(view, unit)
    placed: dict[int, Footprint] = {}

    def has_room(spot: Footprint) -> bool:
        return (
            marker.touches(spot)
            and 0 <= min((gap(spot, other) for other in placed.values()), default=0) <= coherency
            and not any(overlap(spot, other) for other in placed.values())
            and index.is_free(spot, way)
            and not approach_faults(view, unit, [spot])
        )

    # A place that was no good stays so, and models on like bases can share one search.
    searches: dict[Base, Iterator[Point]] = {}
    for model in unit.living:
        base = model.profile.base
        points = searches.setdefault(base, _points_on(marker, base))
        if spot := next(filter(has_room, (Footprint(base, *at, facing) for at in points)), None):
            placed[model.number] = spot
    return placed


def _points_on(marker: BlastMarker, base: Base) -> Iterator[Point]:
    """Yields the points of a tight huddle from the middle outwards, and then points all over the marker."""
    furthest, pitch = marker.radius + base.reach, 2 * base.reach + 0.01
    span = range(-int(2 * furthest / pitch), int(2 * furthest / pitch) + 1)
    offsets = sorted(
        ((pitch * (i + j / 2), pitch * j * math.sqrt(0.75)) for i in span for j in span), key=_length
    )
    yield from (
        (marker.centre[0] + x, marker.centre[1] + y) for x, y in offsets if _length((x, y)) < furthest
    )
    yield from points_around(marker.centre, _FINE_STEP, furthest)


def _length(offset: Point) -> float:
    return round(math.hypot(*offset), 6)


class DeepStriking(Task, frozen=True, tag="DeepStriking"):
    """Rolls for the drift of a unit's marker, if it must, and stands the unit on it."""

    unit: str
    point: Point

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not can_deep_strike(view, unit):
            return None
        if not may_drift(view, unit, self.point):
            _land(game, unit, self.point, "without drift")
            return None
        rules = view.rules.markers
        return AskRoll(
            side=unit.side,
            title=f"Deep strike: {unit.name}",
            text=f"The marker holds if the first die is {needed(rules.holds)}. If not, it drifts by the next "
            f"{dice_name(rules.deep_strike_dice)} in inches, and the last two dice are which way.",
            unit=unit.id,
            purpose="drift",
            dice=rules.deep_strike_dice + 3,
            follows=True,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, (first, *far, sixth, step) = game.view, faces
        shown = f"It rolled {first}, and holds on {needed(view.rules.markers.holds)}"
        point, how = self.point, "on target"
        if first < view.rules.markers.holds:
            point = drifted(deep_strike_marker(view, point), sum(far), sixth, step).centre
            how = f"{inches(sum(far))} off target"
            shown += f"; {' + '.join(map(str, far))} is how far, and {sixth} and {step} are which way"
        _land(game, game.unit(self.unit), point, how, faces, shown)


def _land(
    game: Transaction, unit: Unit, point: Point, how: str, dice: Sequence[int] = (), shown: str = ""
) -> None:
    view = game.view
    on_table = _is_on_table(view, point)
    places = landing_places(view, unit, point) if on_table else {}
    text = f"{does(unit, 'land')} by deep strike, {how}"
    if lost := [model.number for model in unit.living if model.number not in places]:
        text += (
            f", with no room for {counted(len(lost), 'model')}" if on_table else ", beyond the table's edge"
        )
    said = {"dice_text": shown} if dice else {}
    game.log("deep_strike", text, unit.id, dice=dice, marker=deep_strike_marker(view, point).outline, **said)
    take_squad_aboard(game, unit)
    riders = game.view.passengers(unit)
    for each in (unit, *riders):
        game.unmark(each.id, Mark.DUE)
    if lost:
        unit_operations.set_wounds(game, unit.id, dict.fromkeys(lost, 0))
    if not places:
        for rider in riders:
            unit_operations.wipe_out(game, rider, "destroyed", f"lost with {unit.name}")
        return
    unit_operations.put_down(game, [game.unit(unit.id)], places.values())
    game.mark(unit.id, Mark.COMMITTED)
    game.emit(SpeedSet(unit.id, view.rules.movement.careful_speed))
    for each in (unit, *riders):
        game.mark(each.id, Mark.MOVED, Mark.DEEP_STRUCK)
