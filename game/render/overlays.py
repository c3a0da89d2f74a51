"""What a screen lays on the table, in inches.

Each overlay is a value. List those wanted in every frame: the scene redraws only what came or went.
"""

import math
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import ClassVar, Literal

from msgspec import Struct
from pygame import Rect

from game.render.core import icons, markings, theme
from game.render.core.camera import Lens
from game.render.core.line_art import CLEAR, Drawing, TiledDrawing
from game.render.core.stamps import StampBatch, StampSheet, centred_stamp, move_stamp, premultiplied
from game.render.core.theme import Colour
from game.render.labels.placement import OverlayNote
from game.render.table.palettes import palette_of
from game.render.units import outlines, sprites
from game.render.units.appearance import livery_of, model_looks
from game.render.units.held_block import held_block
from game.render.units.model_art import paint_base
from game.rules.model.view import View
from game.table import polygons
from game.table.polygons import Point, along, heading
from game.table.shapes import Figure, Footprint


class Overlay(Struct, frozen=True, cache_hash=True):
    """An Overlay is something that a screen draws on the table. Each kind overrides the methods it needs."""

    follows_view: ClassVar[bool] = False
    """This is true if the overlay must be drawn afresh for a new View."""
    behind_labels: ClassVar[bool] = False
    """This is true of a line, which would strike through a label if it lay above."""

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        """Returns what the overlay lays on the ground, below the models."""
        return []

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        """Returns what the overlay lays above the models and their labels."""
        return []

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        """Returns the overlay's words, for which the label layer finds room."""
        return []

    def singles_out(self) -> Footprint | None:
        """Returns a base of the unit that is to show its label in full, if there is one."""
        return None

    def lifts(self) -> Sequence[Figure]:
        """Returns the models that the overlay draws itself, which are hidden where the View has them."""
        return ()


def _pill(words: str, at: Point, colour: Colour, lens: Lens) -> list[OverlayNote]:
    if not words:
        return []
    image, rect = centred_stamp(markings.pill(words, colour, lens.ui, 13), lens.at(at))
    return [OverlayNote(image, [rect], rect.center, colour)]


def _line(
    art: Drawing,
    paint: tuple[int, int, int, int],
    start: Point,
    end: Point,
    width: float,
    lens: Lens,
    view: View | None = None,
) -> None:
    """In short lengths, so that a long slanting line touches few tiles. Dark edges show it on a pale mat."""
    count = int(math.dist(start, end) * lens.scale / 60) + 1
    points = [along(start, heading(start, end), math.dist(start, end) * n / count) for n in range(count + 1)]
    has_edges = view is not None and palette_of(view.table).is_pale
    for n in range(count):
        if has_edges:
            art.bar((*theme.INK, 80), points[n], points[n + 1], lens.inches(width + 1.6))
        art.bar(paint, points[n], points[n + 1], lens.inches(width))


class Pill(Overlay, frozen=True):
    """This overlay shows words, centred on a point or just clear of it on one `side`."""

    at: Point
    text: str
    colour: Colour = theme.TEXT
    side: Literal["on", "above", "below", "left", "right"] = "on"

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        dx, dy = {"on": (0, 0), "above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0)}[
            self.side
        ]
        notes = _pill(self.text, self.at, self.colour, lens)
        for rect in (note.spots[0] for note in notes):
            rect.move_ip(dx * (rect.width // 2 + lens.px(8)), dy * (rect.height // 2 + lens.px(8)))
        return notes


class DraggedModels(Overlay, frozen=True):
    """This overlay shows the models that are being dragged. They vanish from where the View has them."""

    follows_view: ClassVar[bool] = True
    figures: tuple[Figure, ...]
    legal: bool = True

    def __hash__(self) -> int:
        return hash(self.figures[:1])

    def lifts(self) -> Sequence[Figure]:
        return self.figures

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        if view is None or not self.figures:
            return []
        held = []
        for id, figures in groupby(self.figures, key=attrgetter("unit")):
            held += model_looks(view.units[id], livery_of(view, view.units[id]), figures)
        line, fill = ((*theme.WHITE, 220), CLEAR) if self.legal else ((255, 70, 60, 255), (255, 50, 40, 120))
        return [held_block(held, lens, line, fill)]


class Ghosts(Overlay, frozen=True):
    """This overlay shows empty bases where models were, or would be."""

    footprints: tuple[Footprint, ...]
    colour: Colour = theme.WHITE

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return [sprites.ghost_bases(self.footprints, lens, self.colour)]


class Highlight(Overlay, frozen=True):
    """This overlay rings each of some models: firers, targets, casualties. `crossed` ones are also dimmed."""

    footprints: tuple[Footprint, ...]
    colour: Colour = theme.WARNING
    crossed: bool = False

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        fill = (*theme.INK, 150) if self.crossed else CLEAR
        sheets: list[StampSheet] = [sprites.base_rings(self.footprints, lens, self.colour, fill, 0.5)]
        if self.crossed:
            cross = premultiplied(icons.icon("cross", max(8, round(lens.scale * 0.9)), self.colour))
            sheets.append(
                StampBatch([centred_stamp(cross, lens.at(footprint.point)) for footprint in self.footprints])
            )
        return sheets


class UnitOutline(Overlay, frozen=True):
    """This overlay draws one line round a whole unit. `faint` is for the unit under the pointer.

    A white line marks the unit in question, which also shows its label in full.
    """

    behind_labels: ClassVar[bool] = True
    footprints: tuple[Footprint, ...]
    colour: Colour = theme.WHITE
    faint: bool = False

    def singles_out(self) -> Footprint | None:
        return self.footprints[0] if self.footprints and self.colour == theme.WHITE else None

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        if not self.footprints:
            return []
        band, radius = outlines.outline_round_bases(self.footprints)
        art, gap = Drawing(), radius + lens.inches(3)
        for paint, by in (
            ((*self.colour, 140 if self.faint else 255), gap + lens.inches(1.2 if self.faint else 1.8)),
            (CLEAR, gap),
        ):
            art.line(paint, band, 2 * by, closed=True)
            if len(band) > 2:
                art.polygon(paint, band)
        return [TiledDrawing(art, lens.scale)]


class TapeMeasure(Overlay, frozen=True):
    """This overlay measures between two points. Unless it is given other `text`, it says its own length."""

    behind_labels: ClassVar[bool] = True
    start: Point
    end: Point
    text: str | None = None
    colour: Colour = theme.WARNING

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, (dx, dy) = Drawing(), heading(self.start, self.end)
        _line(art, (*self.colour, 235), self.start, self.end, 1.2, lens, view)
        for end in (self.start, self.end):
            stop = along(end, (-dy, dx), lens.inches(4)), along(end, (dy, -dx), lens.inches(4))
            art.bar(self.colour, *stop, lens.inches(1.2))
        return [TiledDrawing(art, lens.scale)]

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        length, (dx, dy) = math.dist(self.start, self.end), heading(self.start, self.end)
        words = f"{length:.1f}″" if self.text is None else self.text
        at = polygons.middle([self.start, self.end])
        if length < lens.inches(44):
            at = along(at, (-dy, dx) if dx >= 0 else (dy, -dx), lens.inches(22 + 20 * abs(dy)))
        return _pill(words, at, self.colour, lens)


class Route(Overlay, frozen=True):
    """This overlay is a dashed arrow through waypoints, with `text` half way along."""

    points: tuple[Point, ...]
    colour: Colour = theme.WHITE
    text: str = ""

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        waypoints = [
            move_stamp(markings.dot(self.colour, 3 * lens.ui), lens.at(p)) for p in self.points[1:-1]
        ]
        stamps = markings.dashed_arrow(self.points, self.colour, lens)
        # In short runs, so that a long slanting route does not make all the ground under it dirty.
        return [*(StampBatch(stamps[n : n + 8]) for n in range(0, len(stamps), 8)), StampBatch(waypoints)]

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        return (
            _pill(self.text, markings.point_along_path(self.points, 0.5), self.colour, lens)
            if self.points
            else []
        )


class Arrow(Overlay, frozen=True):
    """This overlay is a solid arrow that shows who chases, shoots or charges whom."""

    behind_labels: ClassVar[bool] = True
    start: Point
    end: Point
    colour: Colour = theme.WHITE
    text: str = ""

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, shaft = Drawing(), max(0.0, math.dist(self.start, self.end) - lens.inches(8))
        _line(
            art,
            (*self.colour, 255),
            self.start,
            along(self.start, heading(self.start, self.end), shaft),
            2,
            lens,
            view,
        )
        return [
            TiledDrawing(art, lens.scale),
            StampBatch([markings.arrowhead(self.start, self.end, self.colour, lens)]),
        ]

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        return _pill(self.text, polygons.middle([self.start, self.end]), self.colour, lens)


class SightLines(Overlay, frozen=True):
    """This overlay draws thin lines of sight or of fire. `blocked` ones are dashed."""

    lines: tuple[tuple[Point, Point], ...]
    colour: Colour = theme.GOOD
    blocked: bool = False
    bold: bool = False

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art = Drawing()
        for start, end in self.lines:
            if self.blocked:
                art.dashes(
                    (*self.colour, 170), (start, end), lens.inches(0.8), lens.inches(5), lens.inches(5)
                )
            else:
                _line(
                    art,
                    (*self.colour, 255 if self.bold else 170),
                    start,
                    end,
                    2 if self.bold else 0.8,
                    lens,
                    view,
                )
        return [TiledDrawing(art, lens.scale)]


class StrikeMarks(Overlay, frozen=True):
    """This overlay puts an arrowhead on each striker's base, pointing at the base that it strikes."""

    pairs: tuple[tuple[Footprint, Footprint], ...]
    colour: Colour = theme.WHITE

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art = Drawing()
        for striker, victim in self.pairs:
            ahead = heading(striker.point, victim.point)
            size, across = min(striker.base.across / 2.6, 0.5), (-ahead[1], ahead[0])
            tip = along(
                striker.point, ahead, striker.span(ahead)[1] - polygons.dot(striker.point, ahead) - size / 4
            )
            for paint, share in ((theme.INK, 1.0), (self.colour, 0.7)):
                point = along(tip, ahead, (share - 1) * size / 2)
                back = along(point, ahead, -size * share)
                wing = 0.7 * size * share
                art.polygon(paint, [point, along(back, across, wing), along(back, across, -wing)])
        return [TiledDrawing(art, lens.scale)] if self.pairs else []


class Region(Overlay, frozen=True):
    """This overlay tints and outlines some ground: a legal area, a lane or a piece of terrain."""

    outline: tuple[Point, ...]
    colour: Colour = theme.GOOD
    tint: float = 0.12
    dashed: bool = False

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return [self._sheet(lens)]

    def _sheet(self, lens: Lens) -> StampSheet:
        art, line = Drawing(), (*self.colour, 220)
        if self.tint and len(self.outline) > 2:
            art.polygon((*self.colour, round(255 * self.tint)), self.outline)
        if self.dashed:
            art.dashes(
                line, self.outline + self.outline[:1], lens.inches(1.2), lens.inches(7), lens.inches(5)
            )
        elif self.outline:
            for start, end in polygons.sides(self.outline):
                _line(art, line, start, end, 1.2, lens)
        return TiledDrawing(art, lens.scale)


class BlastOrFlame(Region, frozen=True):
    """This overlay holds a blast marker or a flame template over the models."""

    colour: Colour = theme.WARNING
    tint: float = 0.28

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return []

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return [self._sheet(lens)]


class Lane(Overlay, frozen=True):
    """This overlay shows the ground that a unit would cross in going `length` along a unit vector.

    It is red if there is a `warning`.
    """

    footprints: tuple[Footprint, ...]
    direction: Point
    length: float
    colour: Colour = theme.WHITE
    warning: str = ""

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        if not self.footprints:
            return []
        outline = outlines.lane_outline(self.footprints, self.direction, 0, self.length)
        return Region(outline, theme.BAD if self.warning else self.colour, 0.16, True).under(lens, view)

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        if not (self.footprints and self.warning):
            return []
        centre = polygons.middle(outlines.lane_outline(self.footprints, self.direction, 0, self.length))
        return _pill(self.warning, centre, theme.BAD, lens)


class OddsBands(Overlay, frozen=True):
    """This overlay shows in bands how likely a unit is to get so far.

    `chances` pairs each distance with the chance of going at least that far.
    """

    footprints: tuple[Footprint, ...]
    direction: Point
    chances: tuple[tuple[float, float], ...]
    colour: Colour = theme.ATTACKER
    text: str = ""

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art, near = Drawing(), 0.0
        for far, chance in sorted(self.chances if self.footprints else ()):
            band = outlines.lane_outline(
                self.footprints, self.direction, near, max(near, far - 1.5 / lens.scale)
            )
            art.polygon((*self.colour, round(22 + 88 * chance)), band)
            near = far
        return [TiledDrawing(art, lens.scale)]

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        if not (self.footprints and self.chances):
            return []
        ground = outlines.lane_outline(self.footprints, self.direction, 0, max(self.chances)[0] * 0.75)
        notes, taken = _pill(self.text, polygons.middle(ground), theme.WARNING, lens), list[Rect]()
        (dx, dy), front = self.direction, outlines.lane_outline(self.footprints, self.direction, 0, 0)
        for far, chance in sorted(self.chances):
            words = f"{format_percent(chance)} get this far"
            image = markings.caption(words, theme.lighter(self.colour, 0.65), lens.px(11))
            aside = (abs(dy) * image.width + abs(dx) * image.height) / 2 / lens.scale + lens.inches(5)
            # Level with the end of its band: to the right of the lane, to the left, or just inside it.
            spots = [
                image.get_rect(center=lens.at(along(along(corner, (dx, dy), far), (dy, -dx), side * aside)))
                for corner, side in ((front[2], 1), (front[0], -1), (front[2], -1), (front[0], 1))
            ]
            if chance < 0.995 and spots[0].collidelist(taken) < 0:
                notes.append(OverlayNote(image, spots))
                taken.append(spots[0].inflate(lens.px(16), lens.px(26)))
        return notes


def format_percent(chance: float) -> str:
    """Returns a chance written as a whole percent, but never rounded to a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


class RangeArea(Overlay, frozen=True):
    """This overlay shows all the ground within a distance of some bases: a range, a move, room to get out."""

    footprints: tuple[Footprint, ...]
    distance: float
    colour: Colour = theme.WHITE
    text: str = ""
    tint: float = 0.07

    def under(self, lens: Lens, view: View | None) -> list[StampSheet]:
        art = Drawing()
        for alpha, by in ((190, self.distance), (round(255 * self.tint), self.distance - lens.inches(1.4))):
            for footprint in self.footprints:
                paint_base(art, (*self.colour, alpha), footprint, by)
        ring = TiledDrawing(art, lens.scale)
        if view:
            ring.bounds = ring.bounds.clip(lens.rect(view.table.area))
        return [ring]

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        if not (self.text and self.footprints):
            return []
        way = heading(self.footprints[0].point, view.table.area.centre) if view else (0.0, 1.0)
        front = max(self.footprints, key=lambda footprint: footprint.span(way)[1])
        edge = (
            max(front.corners, key=lambda p: polygons.dot(p, way))
            if front.base.width
            else along(front.point, way, front.base.reach)
        )
        spot = along(edge, way, self.distance)
        if view and not polygons.contains(view.table.area.outline, spot):
            return []  # The ring is not drawn there, so its label would belong to nothing.
        return _pill(self.text, spot, self.colour, lens)


class Handles(Overlay, frozen=True):
    """This overlay shows dots to take hold of: corners, waypoints, a turning knob.

    `size` is their radius in pixels.
    """

    points: tuple[Point, ...]
    colour: Colour = theme.WHITE
    size: float = 4.5

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return [
            StampBatch(
                [move_stamp(markings.dot(self.colour, self.size * lens.ui), lens.at(p)) for p in self.points]
            )
        ]
