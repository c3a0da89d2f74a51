"""The referee's foresight as overlays and words. Slow ones are generators, to be worked at between frames."""

from collections.abc import Iterator, Sequence

from game.render.core import theme
from game.render.foresight_overlays import HiddenGround, TargetTag, ThreatArea
from game.render.overlays import Overlay, Pill, RangeArea, UnitOutline
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.foresight.guns import ALL_GUNS, Firepower, GunLimit, firepower, gun_limits
from game.rules.foresight.prospect import Cover, Sighting, cover_from, sightings
from game.rules.foresight.seen_ground import seen_ground
from game.rules.foresight.supposing import next_turn_of
from game.rules.foresight.threat import Reaches, Threat, threat_of
from game.rules.model.questions import Phase
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, inches
from game.rules.movement.allowance import is_arriving, moving_models
from game.rules.movement.paths import origin_of
from game.rules.positions.distances import footprints_of, nearest_of
from game.table.shapes import Footprint
from game.table.zones import Area

Work = Iterator[Sequence[Overlay] | None]
"""It yields what to show so far, or None where it has nothing new and may be paused."""


def _beside(view: View, bases: Sequence[Footprint], words: str, colour: theme.Colour) -> Pill:
    bounds = Area.round(bases)
    if bounds.south < 3:
        return Pill((bounds.centre[0], bounds.north), words, colour, "above")
    return Pill((bounds.centre[0], bounds.south), words, colour, "below")


# A unit that is held


def prospect(view: View, unit: Unit) -> Work:
    """Work out the rings on the enemies that a unit sees or could shoot, and the words that sum it up."""
    is_shooting = view.phase is Phase.SHOOTING and view.active is unit.side
    # A unit that deploys or consolidates next shoots in a later turn.
    then = view if is_shooting else next_turn_of(view, unit.side)
    found: list[Sighting] = []
    overlays: list[Overlay] = []
    for sighting in sightings(then, then.units[unit.id]):
        found.append(sighting)
        overlays += _target_marks(view, sighting)
        yield None
    seen = [each.enemy for each in found if each.seen]
    nearest = nearest_of(view, unit, seen or [each.enemy for each in found if not unit.is_vehicle])
    power = firepower(view, unit) if unit.is_vehicle and is_shooting else None
    parts = [_cover_text(view, unit, cover_from(view, unit, nearest)), _sight_text(found)]
    parts += [f"May fire {_firepower_text(power)}"] if power and any(power) else []
    if words := " · ".join(filter(None, parts)):
        overlays.append(_beside(view, footprints_of(view, unit), words, theme.TEXT))
    yield overlays


def _target_marks(view: View, sighting: Sighting) -> list[Overlay]:
    bases, marks = firing_bases(view, sighting.enemy), list[Overlay]()
    if sighting.may_shoot:
        marks.append(UnitOutline(bases, theme.GOOD))
    elif sighting.seen:
        marks.append(UnitOutline(bases, theme.TEXT, faint=True))
    guns = counted(sighting.guns, "gun") if sighting.guns else "in range"
    guns += " if spotted" * sighting.in_the_dark
    words = " · ".join([guns] * sighting.may_shoot + ["assault"] * sighting.in_assault_reach)
    return [*marks, TargetTag(bases, words)] if words else marks


def _sight_text(found: Sequence[Sighting]) -> str:
    seen, targets = sum(each.seen for each in found), sum(each.may_shoot for each in found)
    if not (seen or targets):
        return "Sees no enemy" if found else ""
    return f"Sees {counted(seen, 'unit')}, can shoot {targets or 'none'}"


def _cover_text(view: View, unit: Unit, cover: Cover) -> str:
    size = len(view.party_figures(unit))
    if not cover.models:
        return "" if unit.is_vehicle and not cover.against else "No cover"
    if unit.is_vehicle:
        words = "hull down" if cover.shelter == "hull down" else "only glanced"
    else:
        words = f"in {cover.save}+ cover"
    return words.capitalize() if cover.models == size else f"{cover.models} of {size} {words}"


def _firepower_text(power: Firepower) -> str:
    guns = "all guns" if power.guns == ALL_GUNS else counted(power.guns, "gun")
    return " or ".join(["ordnance"] * power.ordnance + [guns] * bool(power.guns)) or "no guns"


def gun_rings(view: View, unit: Unit) -> list[Overlay]:
    """Return a labelled ring at each distance past which a moving vehicle loses guns."""
    if view.phase is not Phase.MOVEMENT or not unit.is_vehicle or is_arriving(unit):
        return []
    origins = ((model.profile.base, origin_of(model)) for _, model in moving_models(view, unit))
    starts = tuple(Footprint.of(base, pose) for base, pose in origins if pose)
    limits = gun_limits(view, unit)
    # What any move costs needs no ring, because the next ring's words tell it.
    shown = [limit for limit in limits if limit.distance] or limits
    return [RangeArea(starts, each.distance, theme.WARNING, _limit_text(each), tint=0) for each in shown]


def _limit_text(limit: GunLimit) -> str:
    before, after = _firepower_text(limit.before), _firepower_text(limit.after)
    if not limit.distance:
        return f"If it moves: {after}"
    return f"{before.capitalize()} up to {inches(limit.distance)}, then {after}"


# On a key


def sight_map(view: View, unit: Unit) -> Work:
    """Work out the shadow on the ground where a unit would not see a trooper, ever more finely."""
    for seen in seen_ground(view, unit):
        yield [HiddenGround(seen)] if seen else None


def threat_map(view: View, unit: Unit) -> Work:
    """Work out the ground that a unit could shoot at or assault in its next turn, with words for each."""
    threat, bases = threat_of(view, unit), firing_bases(view, unit)
    kinds = (
        (threat.shooting, theme.WARNING, 0.1),
        (threat.run_and_assault, theme.BAD, 0.08),
        (threat.assault, theme.BAD, 0.2),
    )
    areas = [ThreatArea(tuple(reaches.items()), colour, tint) for reaches, colour, tint in kinds if reaches]
    words = _beside(view, bases, _threat_text(view, unit, threat), theme.WARNING)
    yield [*areas, UnitOutline(bases, theme.BAD), words]


def _threat_text(view: View, unit: Unit, threat: Threat) -> str:
    parts = [f"guns {_furthest_text(view, threat.shooting)}"] if threat.shooting else []
    parts += ["guns of unknown reach"] * threat.has_unknown_guns
    if threat.assault:
        run = (
            f" ({_furthest_text(view, threat.run_and_assault)} with a run)" if threat.run_and_assault else ""
        )
        parts.append(f"assault {_furthest_text(view, threat.assault)}{run}")
    reach = ", ".join(parts)
    if not threat.hindrances:
        return f"{unit.name} next turn: {reach or 'no threat'}"
    return f"{threat.hindrances[-1]}. Next turn: {reach or 'no threat while that lasts'}"


def _furthest_text(view: View, reaches: Reaches) -> str:
    furthest = max(reaches.values())
    return "across the table" if furthest > max(view.table.width, view.table.depth) else inches(furthest)
