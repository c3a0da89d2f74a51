"""What a mission shows on the table in every picture: markers, where to deploy, and who holds what."""

from collections.abc import Iterator
from itertools import product

from game.render.core import theme
from game.render.core.theme import Colour
from game.render.labels.placement import GroundLabel
from game.render.mission_overlays import GOLD, MarkerToken, ShadedRegion
from game.render.overlays import Overlay, SightLines
from game.rules.missions.holding import Holding, conditions_of, ground_at_stake
from game.rules.missions.scoring import worth_of_ground
from game.rules.model.mission_terms import Distance, MissionMarker, RegionTest
from game.rules.model.questions import AskDeploy, AskPlace
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.rules.terms.regions import edges, line_of, region
from game.table import polygons
from game.table.polygons import along
from game.table.quarters import Quarter
from game.table.regions import region_of
from game.table.zones import Area

_FOOT = 12


MissionMark = Overlay | GroundLabel


def mission_marks(view: View) -> list[MissionMark]:
    """Lists the mission's overlays, lowest first, and their labels."""
    if "mission marks" not in view.memo:
        stakes = ground_at_stake(view)
        at_markers = {piece.marker: piece for piece in stakes}
        view.memo["mission marks"] = [
            *_set_up(view),
            *_scoring_regions(view),
            *_feet(view),
            *(mark for piece in stakes if not piece.marker for mark in _held_ground(view, piece)),
            *(
                mark
                for marker in view.mission.markers
                for mark in _marker(view, marker, at_markers.get(marker))
            ),
        ]
    return list(view.memo["mission marks"])


def _set_up(view: View) -> Iterator[MissionMark]:
    """Yields the sides' quarters until the battle begins, and the ground where something is to be put."""
    colours, asked = theme.side_colours(view.armies), view.question
    for side, quarter in () if view.turn else view.mission.quarters.items():
        area = quarter.area(view.table.area)
        yield ShadedRegion(region_of(area), colours[side], 0.07, dashed=True)
        yield GroundLabel(f"{side.label}’s quarter", colours[side], area, area.centre)
    if isinstance(asked, AskDeploy | AskPlace) and asked.region:
        yield ShadedRegion(region(view, asked.region, asked.side), colours[asked.side], 0.2)


def _scoring_regions(view: View) -> Iterator[MissionMark]:
    """Yields the regions that units must be in, or reach, to score or to win."""
    battle = view.scenario.battle
    choices = [(term.side, term.units) for term in battle.score]
    choices += [(side, condition.units) for side, condition in conditions_of(view) if condition.units]
    wanted = [(side, terms) for side, choice in choices for terms in (choice.inside, choice.reaches)]
    wanted += [(term.side and term.side.other, term.lost_outside) for term in battle.score]
    found = {
        region(view, terms, side): terms.name
        for whose, terms in wanted
        # A marker is drawn already, and the ground round some models would follow them about.
        if view.set_up and terms and not any(_is_drawn(test) for test in terms.tests)
        for side in ([whose] if whose else Side)
    }
    for ground, name in found.items():
        if not ground.is_empty:
            yield ShadedRegion(ground, GOLD, 0.04, dashed=True)
            yield GroundLabel(capitalised(name or "scoring ground"), GOLD, ground.bounds, ground.middle)


def _is_drawn(test: RegionTest) -> bool:
    return test.anchor.kind == "models" or (test.anchor.kind == "marker" and test.distance == Distance())


def _feet(view: View) -> Iterator[GroundLabel]:
    """Yields what each foot of the table multiplies a unit's worth by, if both sides count from one edge."""
    table = view.table.area
    starts = {
        edge
        for term, side in product(view.scenario.battle.score, Side)
        if view.edges and term.feet_from is not None and term.side in (None, side)
        for edge in edges(view, term.feet_from, side)
    }
    for edge in starts if len(starts) == 1 else ():
        for feet in range(int(table.across(edge) // _FOOT)):
            band = table.strip(edge, (feet + 1) * _FOOT).strip(edge.opposite, _FOOT)
            end = along(band.centre, edge.lengthwise, table.length(edge) / 2)
            yield GroundLabel(f"Scores ×{feet}", GOLD, band, end)


def _colour_of(view: View, piece: Holding | None) -> Colour:
    return theme.side_colours(view.armies)[piece.holder] if view.set_up and piece and piece.holder else GOLD


def _held_ground(view: View, piece: Holding) -> Iterator[MissionMark]:
    if piece.ground.is_empty:
        return
    colour, area, table = _colour_of(view, piece), piece.ground.bounds, view.table.area
    is_held = view.set_up and piece.holder is not None
    quarter = next((each for each in Quarter if each.area(table) == area), None)
    name, near = capitalised(piece.name.removeprefix("the ")), piece.ground.middle
    if quarter:
        # Its words keep to the table's corner, out of the way of the fighting.
        near = next(corner for corner in area.outline if corner in table.outline)
        is_numbered = any(term.starting_at for term in view.scenario.battle.score)
        name = f"Quarter {quarter.number}" if is_numbered else "" if view.set_up else "Quarter"
        # Each draws one arm of the cross between the four.
        arm = line_of(table, quarter.edges[quarter.number % 2])
        yield SightLines(((table.centre, polygons.middle(arm)),), GOLD, blocked=True)
    if is_held or not quarter:
        yield ShadedRegion(piece.ground, colour, 0.08 * is_held, dashed=not is_held)
    yield GroundLabel(_words(view, name, piece), colour, area, near)


def _marker(view: View, marker: MissionMarker, piece: Holding | None) -> Iterator[MissionMark]:
    colour, name, (x, y), reach = (
        _colour_of(view, piece),
        capitalised(marker.name),
        (marker.x, marker.y),
        max(1.0, marker.size / 2),
    )
    if piece:
        yield ShadedRegion(piece.ground, colour, 0.12, dashed=True)
    # It stays gold, so that nobody takes it for one of the holder's models.
    yield MarkerToken((x, y), marker.size)
    area = Area(x - reach, y - reach, x + reach, y + reach)
    yield GroundLabel(_words(view, name, piece) if piece else name, colour, area, (x, y - reach), beside=True)


def _words(view: View, name: str, piece: Holding) -> str:
    """Words a piece of ground: its name, who holds it once the armies are down, and what it is worth."""
    worth, fallback = dict.fromkeys(Side, 0), None
    for term, side in product(view.scenario.battle.score, Side):
        is_rolled = not term.starting_at or view.mission.number(term.starting_at, side)
        if term.kind == "holding" and term.side in (None, side) and is_rolled:
            for each, points in worth_of_ground(view, term, side):
                if each.ground.bounds == piece.ground.bounds:
                    worth[side] += points
                    fallback = fallback or term.unheld
    state = "contested" if piece.is_contested else "unheld"
    if piece.holder:
        state = f"{piece.holder} holds"
    elif fallback:
        state += f", so the {fallback}’s"
    if len(set(worth.values())) == 1:
        value = f"worth {worth[Side.ATTACKER]:,}" if any(worth.values()) else ""
    else:
        value = ", ".join(f"{points:,} to {side}" for side, points in worth.items() if points)
    return capitalised(" · ".join(filter(None, [name, state if view.set_up else "", value])))
