"""Advice and turning points, as marks on the table."""

import math
from collections.abc import Sequence

from game.advisor.advice import Advice
from game.render.core import theme
from game.render.core.theme import Colour
from game.render.overlays import Arrow, Ghosts, Handles, Highlight, Overlay, Pill, Route, UnitOutline
from game.review.chances import TurningPoint
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.model import actions
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.shapes import Footprint, Pose, centre_of

ADVICE = theme.GOOD


def advice_overlays(view: View, advice: Advice) -> list[Overlay]:
    """Return a ring round the unit that is advised, and ghosts where it would go or a line to its target."""
    unit = view.units.get(advice.unit or "")
    bases = firing_bases(view, unit) if unit else ()
    found: list[Overlay] = [UnitOutline(bases, ADVICE)]
    verb = advice.reason.partition(":")[0] if ":" in advice.reason else ""
    match action := advice.action:
        case actions.Move(paths=paths):
            ends = [_base(view.units[path.unit], path.model, path.poses[-1]) for path in paths]
            found += _going(bases, ends, [pose.point for pose in paths[0].poses[:-1]])
        case actions.Place(unit=id, poses=poses) | actions.Disembark(unit=id, poses=poses):
            models = [(each, model.number) for each in view.party(view.units[id]) for model in each.living]
            ends = [_base(*model, pose) for model, pose in zip(models, poses, strict=False)]
            found += _going(bases, ends)
        case actions.Rearrange(places=places):
            found += _going((), [_base(view.units[each.unit], each.model, each.pose) for each in places])
        case actions.Shoot(target=other) | actions.Assault(target=other) | actions.Board(transport=other):
            found += _pointing(bases, firing_bases(view, view.units[other]), ADVICE)
        case actions.UseRule(target=str(other)):
            found += _pointing(bases, firing_bases(view, view.units[other]), ADVICE)
        case actions.DeepStrike() | actions.PlaceAt():
            point = action.point if isinstance(action, actions.DeepStrike) else action.pose.point
            found += [Handles((point,), ADVICE, 7), Pill(point, verb, ADVICE, "above")]
        case actions.RemoveCasualties(models=numbers) if unit:
            found.append(Highlight(tuple(f.footprint for f in unit.figures if f.number in numbers), ADVICE))
        case actions.Pick(units=ids):
            found += (UnitOutline(view.units[id].footprints, ADVICE) for id in ids)
        case _ if bases:
            top = max(base.span((0.0, 1.0))[1] for base in bases)
            found.append(Pill((centre_of(bases)[0], top), verb, ADVICE, "above"))
    return found


def _base(unit: Unit, number: int, pose: Pose) -> Footprint:
    return Footprint(unit.models[number].profile.base, pose.x, pose.y, pose.facing)


def _going(
    start: Sequence[Footprint], end: Sequence[Footprint], waypoints: Sequence[tuple[float, float]] = ()
) -> list[Overlay]:
    found: list[Overlay] = [Ghosts(tuple(end), ADVICE), Highlight(tuple(end), ADVICE)]
    if start and end and math.dist(centre_of(start), centre_of(end)) > 1:
        found.append(Route((centre_of(start), *waypoints, centre_of(end)), ADVICE))
    return found


def _pointing(start: Sequence[Footprint], target: Sequence[Footprint], colour: Colour) -> list[Overlay]:
    found: list[Overlay] = [UnitOutline(tuple(target), colour)]
    if start and target and math.dist(centre_of(start), centre_of(target)) > 1:
        found.append(Arrow(centre_of(start), centre_of(target), colour))
    return found


def turning_point_overlays(view: View, after: View, point: TurningPoint) -> list[Overlay]:
    """Return a line from the attacker to the unit, and a cross on each model that is about to fall."""
    if point.unit is None:
        return []
    unit, standing = view.units[point.unit], {model.number for model in after.units[point.unit].living}
    by = firing_bases(view, view.units[point.by]) if point.by else ()
    fallen = tuple(figure.footprint for figure in unit.figures if figure.number not in standing)
    marks = _pointing(by, firing_bases(view, unit), theme.WARNING)
    return [*marks, UnitOutline(by, theme.WARNING, faint=True), Highlight(fallen, theme.BAD, crossed=True)]
