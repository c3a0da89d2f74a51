"""Who holds a quarter, a region or a marker."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.rules.effects.situation import Situation
from game.rules.model.mission_terms import Ground, MissionCondition, MissionMarker, ScoreTerm, Victory
from game.rules.model.sides import Side
from game.rules.model.units import Status, Unit
from game.rules.model.view import View
from game.rules.terms.regions import is_mostly_in, region
from game.table.polygons import Point
from game.table.quarters import Quarter
from game.table.regions import TOLERANCE, Region, around, blob_of, region_of
from game.table.shapes import centre_of


class Holding(Struct, frozen=True):
    """One piece of ground, and the units that have a claim to it."""

    name: str
    ground: Region
    claims: dict[Side, tuple[str, ...]]
    marker: MissionMarker | None = None
    """The ground lies round this, if it is a marker's."""

    @property
    def holder(self) -> Side | None:
        """The side that has a unit there while the other has none."""
        present = [side for side, units in self.claims.items() if units]
        return present[0] if len(present) == 1 else None

    @property
    def is_contested(self) -> bool:
        return all(self.claims.values())


def is_sound(view: View, unit: Unit) -> bool:
    """Tells whether a unit is fit to hold ground: on the table, steady, mobile and strong enough."""
    if not unit.on_table or unit.falling_back or Situation(view, unit).has("holds nothing"):
        return False
    if unit.is_vehicle:
        return any(Status.IMMOBILISED not in model.damage for model in unit.living)
    return 2 * len(unit.living) >= unit.size + view.scenario.battle.holding.over_half


def quarter_of(view: View, unit: Unit) -> Quarter:
    """Returns the quarter that has most of a unit's models. If two are level, the unit's middle decides."""
    middle_x, middle_y = view.table.area.centre

    def at(point: Point) -> Quarter:
        return Quarter(
            f"{'north' if point[1] > middle_y else 'south'}-{'east' if point[0] > middle_x else 'west'}"
        )

    counts = Counter(at(base.point) for base in unit.footprints)
    return max(counts, key=lambda quarter: (counts[quarter], quarter is at(centre_of(unit.footprints))))


def holdings(view: View, ground: Ground, side: Side) -> list[Holding]:
    """Lists who has a claim to each piece of some ground, whose regions are as `side` has them."""
    sound = [unit for unit in view.units.values() if is_sound(view, unit)]

    def held(name: str, where: Region, units: Sequence[Unit]) -> Holding:
        return Holding(name, where, {each: tuple(u.id for u in units if u.side is each) for each in Side})

    found = []
    homes = {unit.id: quarter_of(view, unit) for unit in sound} if ground.quarters else {}
    for quarter in Quarter if ground.quarters else ():
        there = [unit for unit in sound if homes[unit.id] is quarter]
        found.append(held(f"the {quarter} quarter", region_of(quarter.area(view.table.area)), there))
    for marker in (marker for marker in view.mission.markers if marker.name in ground.markers):
        near = around(((((marker.x, marker.y),), marker.size / 2),), view.scenario.battle.holding.reach)
        there = [
            unit for unit in sound if any(near.gap_to(blob_of(base)) <= TOLERANCE for base in unit.footprints)
        ]
        found.append(replace(held(f"the {marker.name}", near, there), marker=marker))
    for terms in ground.regions:
        where = region(view, terms, side)
        found.append(
            held(
                f"the {terms.name or 'ground'}",
                where,
                [u for u in sound if is_mostly_in(where, u.footprints)],
            )
        )
    return found


def conditions_of(view: View) -> list[tuple[Side | None, MissionCondition]]:
    """Lists every condition of the score and the victories, and every part of one, with whose it is."""

    def parts(condition: MissionCondition | None) -> Iterator[MissionCondition]:
        if condition:
            yield condition
            yield from (each for part in condition.parts for each in parts(part))

    battle = view.scenario.battle
    owners: list[ScoreTerm | Victory] = [*battle.score, *battle.victories]
    return [(owner.side, part) for owner in owners for part in parts(owner.condition)]


def grounds_at_stake(view: View) -> list[Ground]:
    """Lists the ground that the mission's score or its victories depend on, as the scenario gives it."""
    grounds = [term.ground for term in view.scenario.battle.score if term.kind == "holding"]
    grounds += [condition.ground for _, condition in conditions_of(view) if condition.ground]
    return list(dict.fromkeys(grounds))


def ground_at_stake(view: View) -> list[Holding]:
    """Lists every piece of ground that the mission's score or its victories depend on, once each."""
    pieces = (h for ground in grounds_at_stake(view) for side in Side for h in holdings(view, ground, side))
    return list({(piece.name, piece.ground.bounds): piece for piece in pieces}.values())
