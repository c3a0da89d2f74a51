"""Putting markers and obstacles on the table."""

from msgspec.structs import replace

from game.armies.stat_changes import rolled_total
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Action, Done, PlaceAt, Roll
from game.rules.model.events import MarkerPlaced, Wrecked
from game.rules.model.mission_terms import MarkerTerms, MissionMarker
from game.rules.model.questions import AskPlace, AskRoll, Question
from game.rules.model.scenario import PlaceMarker, PlaceObstacles
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches
from game.rules.positions.placement import index_of
from game.rules.terms.regions import anchor_point, region
from game.rules.terms.wording import describe_region
from game.table.polygons import Outline, Point, turned
from game.table.shapes import Base, Footprint, Pose
from game.table.terrain import TerrainKind, TerrainPiece

_USUAL_PIECE = 6.0
"""A marker's terrain is so many inches across, if the marker has no size."""


def footprint_of(question: AskPlace, pose: Pose) -> Footprint:
    """Gives the ground that a marker or an obstacle would cover."""
    return Footprint.of(Base(max(question.length, 0.01), question.width), pose)


def place_faults(view: View, question: AskPlace, action: Action) -> list[str] | None:
    """Lists the reasons why an answer is illegal. Returns None if the action is no answer."""
    if isinstance(action, Done):
        return [] if question.left is not None else [f"The {question.name} must be placed first"]
    if not isinstance(action, PlaceAt):
        return None
    footprint, where, faults = (
        footprint_of(question, action.pose),
        region(view, question.region, question.side),
        [],
    )
    # A marker is measured from its centre, and one whose region has no room goes anywhere.
    if question.width is None and not (where.is_empty or where.covers(footprint.point)):
        faults.append(f"Its centre must be {describe_region(view.scenario, question.region)}")
    elif question.width is not None and not where.holds(footprint):
        faults.append(f"All of it must be {describe_region(view.scenario, question.region)}")
    if not view.table.area.holds(footprint):
        return faults or ["It would be off the table"]
    index = index_of(view)
    if question.length and (under := next(iter(index.figures_near(footprint, 0.0)), None)):
        faults.append(f"It would be on top of {view.units[under.unit].name}")
    if any(piece.impassable for piece in index.pieces_under(footprint)) and not _is_all_blocked(
        view, question
    ):
        faults.append("It would be in impassable terrain")
    return faults


def _is_all_blocked(view: View, question: AskPlace) -> bool:
    """A marker must go somewhere, even if its whole region is under a building."""
    index, points = index_of(view), region(view, question.region, question.side).grid(1.0)
    spots = (footprint_of(question, Pose(*point, 0.0)) for point in points)
    return question.left is None and all(
        any(p.impassable for p in index.pieces_under(spot)) for spot in spots
    )


def put_marker(game: Transaction, terms: MarkerTerms, point: Point, side: Side | None = None) -> None:
    """Stands a marker on the table, with its terrain if there is none there already."""
    game.emit(MarkerPlaced(MissionMarker(terms.name, *point, terms.size)))
    spot = Footprint(Base(terms.size or _USUAL_PIECE), *point)
    under = index_of(game.view).pieces_under(Footprint(Base(1.0), *point))
    # A road or a hill is only ground, and can be built on.
    if terms.terrain and not any(piece.traits.cover or piece.impassable for piece in under):
        outline = tuple(
            turned((spot.x + spot.base.reach, spot.y), 45 * step + 22.5, point) for step in range(8)
        )
        _put_piece(game, terms.terrain, outline, capitalised(terms.name))
    game.log(
        "marker_placed",
        f"The {terms.name} is placed",
        side=side,
        detail=f"{inches(point[0])} east and {inches(point[1])} north",
    )


def put_fixed_markers(game: Transaction) -> None:
    """Stands each marker whose place the scenario fixes, once whatever it is measured from is there."""
    for terms in game.view.scenario.markers:
        is_waiting = terms.at and terms.name not in (marker.name for marker in game.view.mission.markers)
        if is_waiting and terms.at and (point := anchor_point(game.view, terms.at, Side.ATTACKER)):
            put_marker(game, terms, point)


def _put_piece(game: Transaction, kind: str, outline: Outline, name: str = "") -> None:
    game.emit(
        Wrecked(TerrainPiece(TerrainKind(kind), outline, game.view.rules.terrain[TerrainKind(kind)], name))
    )


class PlacingMarker(Task, frozen=True, tag="PlacingMarker"):
    """Asks a side where a marker goes."""

    step: PlaceMarker
    side: Side

    def _terms(self, view: View) -> MarkerTerms:
        return next(
            (each for each in view.scenario.markers if each.name == self.step.marker),
            MarkerTerms(self.step.marker),
        )

    def begin(self, game: Transaction) -> Question | None:
        step = self.step
        text = step.text or f"It goes {describe_region(game.view.scenario, step.region, self.side)}."
        return AskPlace(
            step.region,
            step.marker,
            self._terms(game.view).size,
            side=self.side,
            title=f"Place the {step.marker}",
            text=f"Click in the shaded area. {text}",
        )

    def answer(self, game: Transaction, action: Action) -> None:
        assert isinstance(action, PlaceAt)
        put_marker(game, self._terms(game.view), action.pose.point, self.side)


class PlacingObstacles(Task, frozen=True, tag="PlacingObstacles"):
    """Rolls for the number of obstacles if need be, and then takes them until none are `left`."""

    step: PlaceObstacles
    side: Side
    left: int | None = None

    def begin(self, game: Transaction) -> Question | None:
        step = self.step
        if self.left is None and step.count.dice:
            text = f"The {self.side} may place {step.count} pieces of {step.kind}."
            return AskRoll(
                "number", len(step.count.dice), side=self.side, title=f"Roll for the {step.kind}", text=text
            )
        left = step.count.number if self.left is None else self.left
        where = describe_region(game.view.scenario, step.region)
        text = f"Click where each piece goes, {where}. {step.text}".strip()
        title = f"Place {step.kind}: {counted(left, 'piece')} left"
        return (
            AskPlace(
                step.region, step.kind, step.length, step.width, left, side=self.side, title=title, text=text
            )
            if left > 0
            else None
        )

    def answer(self, game: Transaction, action: Action) -> None:
        question = game.view.question
        if isinstance(action, Roll):
            count = self.step.count.number + rolled_total(self.step.count.dice, action.faces)
            game.log(
                "number",
                f"The {self.side} has {counted(count, 'piece')} of {self.step.kind}",
                side=self.side,
                dice=action.faces,
            )
            game.then(replace(self, left=count))
        elif isinstance(action, PlaceAt) and isinstance(question, AskPlace):
            _put_piece(game, self.step.kind, footprint_of(question, action.pose).corners)
            game.log("obstacle", f"The {self.side} places {self.step.kind}", side=self.side)
            game.then(replace(self, left=(question.left or 1) - 1))
