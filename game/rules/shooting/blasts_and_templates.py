"""Where a marker goes."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon
from game.rules.attacks.under_markers import figures_under
from game.rules.model.rulebook import Rulebook
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.rules.shooting.rate_of_fire import reach_of
from game.table.line_of_sight import SightChecker
from game.table.markers import BlastMarker, FlameTemplate, Marker
from game.table.polygons import Point, along
from game.table.shapes import TOUCH, Footprint, gap, gap_to_point

_MARKER_RULES = frozenset({Rule.BLAST, Rule.ORDNANCE, Rule.BARRAGE, Rule.TEMPLATE})


def uses_marker(gun: Weapon) -> bool:
    """Tells whether a gun hits with a blast marker or a flame template."""
    return not _MARKER_RULES.isdisjoint(gun.rules)


def has_large_marker(gun: Weapon) -> bool:
    """Tells whether a gun's blast is of the ordnance size, whether or not it drifts."""
    tags = (tag for rule in gun.special_rules for effect in rule.effects for tag in effect.gives)
    return Rule.ORDNANCE in gun.rules or "large marker" in tags


def marker_at(rules: Rulebook, gun: Weapon, firer: Footprint, point: Point) -> Marker:
    """Gives the marker that a gun lays when it is aimed at a point."""
    sizes = rules.markers
    if Rule.TEMPLATE in gun.rules:
        flame = FlameTemplate.aimed(firer, point, sizes.template_length, sizes.template_width)
        # One with a range is moved out until its round end is on the point, or it reaches that range.
        end = min(math.dist(flame.tip, point) + flame.width / 2, reach_of(rules, gun, moving=False))
        return replace(flame, tip=along(flame.tip, flame.direction, max(0.0, end - flame.length)))
    return BlastMarker(point, (sizes.ordnance if has_large_marker(gun) else sizes.blast) / 2)


def coverage(view: View, marker: Marker, bases: Iterable[Footprint]) -> float:
    """Gives the hits that a marker can be expected to score on some bases."""
    partly = (7 - view.rules.markers.partly_under) / 6
    return math.fsum(1.0 if marker.engulfs(base) else partly for base in bases if marker.touches(base))


class Aiming:
    """Places one unit's markers on another: at `aim`, or else on the model where they cover most."""

    def __init__(self, view: View, unit: Unit, target: Unit, aim: Point | None) -> None:
        self._view, self._unit, self._target, self._aim = view, unit, target, aim
        self._coverage: dict[Marker, float] = {}

    def place(self, gun: Weapon, firer: Footprint, eyes: SightChecker | None) -> tuple[Marker, float] | str:
        """Returns a gun's marker and its range, or the reason why it has none. A barrage has no `eyes`."""
        rules, bases = self._view.rules, self._target.footprints
        reach = reach_of(rules, gun, moving=False)
        if self._aim is None:
            spots = [(gap(firer, base), base.point, [base]) for base in bases]
        else:
            marker = marker_at(rules, gun, firer, self._aim)
            touched = [base for base in bases if marker.touches(base)]
            if not touched:
                return f"the marker would not touch {self._target.name}"
            distance = gap_to_point(firer, self._aim)
            nearer = [
                gap(firer, b) for b in touched if isinstance(marker, FlameTemplate) or b.covers(self._aim)
            ]
            spots = [(min([distance, *nearer]), self._aim, touched)]
        spots = [spot for spot in spots if spot[0] <= reach + TOUCH]
        if not spots:
            return f"the marker would be beyond its range of {inches(reach)}"
        placed = [(marker_at(rules, gun, firer, at), far, on) for far, at, on in spots]
        placed.sort(key=lambda spot: (-self._covered(spot[0]), spot[1]))
        why = f"the target is inside its minimum range of {inches(gun.least_range)}"
        for marker, distance, on in placed:
            if distance < gun.least_range - TOUCH:
                continue
            if eyes and not any(eyes.sees(firer, base) for base in on):
                why = "it cannot see any model under the marker"
            elif not self._covered(marker):
                why = f"the marker would not touch {self._target.name}"
            elif spared := self._spared(marker):
                why = f"the marker would touch {spared}"
            else:
                return marker, distance
        return why

    def _covered(self, marker: Marker) -> float:
        if marker not in self._coverage:
            self._coverage[marker] = coverage(self._view, marker, self._target.footprints)
        return self._coverage[marker]

    def _spared(self, marker: Marker) -> str | None:
        """A unit under it that may not be fired on."""
        for figure in figures_under(self._view, marker, self._unit):
            other = self._view.units[figure.unit]
            if other.side is self._unit.side:
                return other.name
            if is_locked_in_combat(self._view, other):
                return f"{other.name}, in close combat"
        return None


def is_locked_in_combat(view: View, unit: Unit) -> bool:
    """Tells whether a combat keeps a unit from being shot. One that has only advanced into contact may be."""
    return unit.engaged and not any(Mark.ADVANCED in member.marks for member in view.party(unit))
