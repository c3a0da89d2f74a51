"""The table as a line drawing on white, which costs little ink and survives a black-and-white printer."""

import math
from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect, Surface

from game.briefing.content import DeploymentMap, MapRegion, MapZone
from game.render.core import text, theme
from game.render.core.camera import Lens, Pixel
from game.render.core.line_art import Drawing
from game.render.core.stamps import blit_stamps
from game.render.labels.candidates import rects_around
from game.render.labels.layout import terrain_reference
from game.render.labels.terrain_cover import rects_covering
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.table.polygons import Point, along, contains, middle, sides, turned
from game.table.shapes import Footprint
from game.table.terrain import TerrainMovement, TerrainPiece
from game.table.zones import Area, Edge

_GREY = (105, 105, 105)
_PALE = (205, 205, 205)
_MARGIN = 20
_PLAIN_WIDTH = 520
"""At this width, a size of lettering or line is in pixels."""
_GAPS = (2, 7, 14, 24, 38, 56)
"""A label is tried so far from what it names."""


def line_map_key(view: View, plan: DeploymentMap) -> str:
    """Returns sentences that explain the map."""
    has_objectives = any(isinstance(mark, MapRegion) and not mark.side for mark in plan.marks)
    return (
        "North is at the top, and the grid is in feet. Only the attacker’s models have a triangle. "
        "Dashes mark deployment zones, and a heavy outline marks impassable terrain."
        + " Dots mark ground to fight over." * has_objectives
        + " A cross is a marker." * bool(view.mission.markers)
    )


def paint_line_map(view: View, plan: DeploymentMap, size: tuple[int, int]) -> Surface:
    """Returns a picture of `size` pixels with the terrain, the plan's zones, the markers and the models."""
    return _LineMap(view, size).paint(plan)


class _LineMap:
    def __init__(self, view: View, size: tuple[int, int]) -> None:
        self.view, self.surface = view, Surface(size, depth=32)
        table, ui = view.table, size[0] / _PLAIN_WIDTH
        room = self.surface.get_rect().inflate(-2 * _MARGIN * ui, -2 * _MARGIN * ui)
        self.lens = Lens(max(0.01, min(room.width / table.width, room.height / table.depth)), ui)
        self.table = self.lens.rect(table.area)
        self.table.center = room.center
        self.taken: list[Rect] = []
        self.terrain = [
            rect.move(self.table.bottomleft)
            for piece in table.terrain
            for rect in rects_covering(piece.outline, self.lens)
        ]

    def paint(self, plan: DeploymentMap) -> Surface:
        self.surface.fill(theme.WHITE)
        art, view = Drawing(), self.view
        self._ground(art, plan)
        units = [unit for unit in view.units.values() if unit.figures]
        for unit in units:
            for base in unit.footprints:
                self._model(art, base, unit.side)
        for marker in view.mission.markers:
            point, reach = (marker.x, marker.y), self.lens.inches(5)
            for way in ((0.7, 0.7), (0.7, -0.7)):
                art.bar(theme.INK, along(point, way, -reach), along(point, way, reach), self.lens.inches(1.6))
            self.taken.append(Rect(self._pixel(point), (0, 0)).inflate(self.lens.px(10), self.lens.px(10)))
        blit_stamps(self.surface, [art.stamp(self.lens.scale)], self.table.bottomleft)
        self._margins()
        for unit in units:
            self._label(
                unit.id, [base.point for base in unit.footprints], self._rect(Area.round(unit.footprints))
            )
        for marker in view.mission.markers:
            point = marker.x, marker.y
            self._label(
                marker.name,
                [point],
                Rect(self._pixel(point), (0, 0)).inflate(self.lens.px(10), self.lens.px(10)),
            )
        for place, piece in enumerate(view.table.terrain):
            self._name_piece(f"{terrain_reference(place)} {piece.kind}", piece)
        return self.surface

    def _pixel(self, point: Point) -> Pixel:
        x, y = self.lens.at(point)
        return self.table.left + x, self.table.bottom + y

    def _rect(self, area: Area) -> Rect:
        return self.lens.rect(area).move(self.table.bottomleft)

    def _ground(self, art: Drawing, plan: DeploymentMap) -> None:
        table, thin = self.view.table, self.lens.inches
        for x in range(12, math.ceil(table.width), 12):
            art.bar(_PALE, (x, 0), (x, table.depth), thin(0.6))
        for y in range(12, math.ceil(table.depth), 12):
            art.bar(_PALE, (0, y), (table.width, y), thin(0.6))
        art.coat(table.area.outline)
        for piece in table.terrain:
            is_impassable = piece.traits.movement is TerrainMovement.IMPASSABLE
            art.polygon(theme.WHITE, piece.outline)
            art.line(_GREY, piece.outline, thin(2.2 if is_impassable else 0.9), closed=True)
        for mark in plan.marks:
            if isinstance(mark, MapZone | MapRegion):
                dash = thin(6 if mark.side else 1.5)
                for outline in mark.outlines if isinstance(mark, MapRegion) else [mark.outline]:
                    art.dashes(_GREY, [*outline, outline[0]], thin(0.9), dash, thin(3))
        art.coat()
        art.line(theme.INK, table.area.outline, thin(1.2), closed=True)

    def _model(self, art: Drawing, base: Footprint, side: Side) -> None:
        line, radius = self.lens.inches(0.9), base.base.across / 2
        if base.base.is_round:
            art.disc(theme.INK, base.point, radius)
            art.disc(theme.WHITE, base.point, radius - line)
        else:
            art.polygon(theme.WHITE, base.corners)
            art.line(theme.INK, base.corners, line, closed=True)
            nose = along(base.point, turned((1, 0), base.facing), base.base.length / 2)
            art.bar(theme.INK, base.point, nose, line)
        if side is Side.ATTACKER:
            tip = along(base.point, turned((1, 0), base.facing), min(0.6, 0.7 * radius))
            art.polygon(theme.INK, [turned(tip, degrees, base.point) for degrees in (0, 120, 240)])
        self.taken.append(self._rect(Area.round([base])))

    def _margins(self) -> None:
        table, size, gap = self.view.table, self.lens.px(9), self.lens.px(3)
        names = []
        for side, edge in self.view.edges.items():
            name = text.render(f"{side.upper()}’S EDGE", size, theme.INK, True)
            if edge in (Edge.WEST, Edge.EAST):
                name = pygame.transform.rotate(name, 90)
            corner = {
                Edge.NORTH: {"bottomleft": self.table.topleft},
                Edge.SOUTH: {"topleft": self.table.bottomleft},
                Edge.WEST: {"bottomright": self.table.bottomleft},
                Edge.EAST: {"bottomleft": self.table.bottomright},
            }[edge]
            names.append(self.surface.blit(name, name.get_rect(**corner)))
        for inch in range(12, math.ceil(max(table.width, table.depth)), 12):
            number, (x, y) = text.render(f"{inch}″", size, _GREY), self._pixel((inch, inch))
            for spot, length in (
                (number.get_rect(midtop=(x, self.table.bottom)), table.width),
                (number.get_rect(midright=(self.table.left - gap, y)), table.depth),
            ):
                if inch < length and spot.collidelist(names) < 0:
                    self.surface.blit(number, spot)

    def _free(self, spots: Iterable[Rect], others: list[Rect]) -> Rect | None:
        inside = (spot for spot in spots if self.table.contains(spot))
        return next((spot for spot in inside if spot.collidelist(others) < 0), None)

    def _write(self, image: Surface, spot: Rect) -> None:
        self.surface.fill(theme.WHITE, spot.inflate(0, -spot.height // 4))
        self.taken.append(self.surface.blit(image, spot))

    def _label(self, words: str, points: Sequence[Point], box: Rect, bold: bool = True) -> None:
        """Writes beside a box, off the terrain if it can, with a line to the nearest of its points."""
        size = self.lens.px(9.5)
        image = text.render(
            text.fit(words, size, self.lens.px(140), bold), size, theme.INK if bold else _GREY, bold
        )
        spots = [spot for gap in _GAPS for spot in rects_around(image.size, box, self.lens.px(gap))]
        spot = self._free(spots, self.taken + self.terrain) or self._free(spots, self.taken)
        spot = spot or spots[0].clamp(self.surface.get_rect())
        nearest = min(map(self._pixel, points), key=lambda pixel: math.dist(pixel, spot.center))
        start = Rect(nearest, (0, 0)).clamp(spot).topleft
        pygame.draw.line(self.surface, _GREY, start, nearest, self.lens.px(0.6))
        self._write(image, spot)

    def _name_piece(self, words: str, piece: TerrainPiece) -> None:
        """A piece is an empty outline here, so its name hides nothing by standing inside it."""
        image, outline = text.render(words, self.lens.px(9.5), _GREY), piece.outline
        # Paths often cross in their middles, so one is named near its start.
        heart = middle(piece.path[:2] or outline)
        spot = image.get_rect(center=self._pixel(heart))
        pixels = [self._pixel(point) for point in outline]
        crosses = any(spot.clipline(side) for side in sides(pixels))
        if contains(outline, heart) and not crosses and self._free([spot], self.taken):
            self._write(image, spot)
            return
        rim = [middle(side) for side in sides(outline)]
        nearest = min(rim, key=lambda point: math.dist(point, heart))
        self._label(words, [nearest], Rect(self._pixel(nearest), (0, 0)), bold=False)
