"""The chart of each side's chance through a game, for the window and for the report."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from game.export.framing import army_and_player
from game.render.core import icons, text, theme
from game.render.core.theme import Colour
from game.review.chances import Reading, Review
from game.rules.model.sides import Side
from game.rules.model.view import View

_FINE = 2
"""The curve is drawn this many times too large, then shrunk."""
_SCALE = ((1.0, "100%"), (0.75, "75%"), (0.5, "Even"), (0.25, "75%"), (0.0, "100%"))
_BADGE = 11
_Point = tuple[float, float]


@dataclass(frozen=True)
class ChanceChart:
    """The attacker's lead rises above the middle, filled solid. The defender's sinks below it, hatched."""

    review: Review
    view: View
    """The sides have their names and colours from this View."""
    size: tuple[int, int]
    ui: float = 1.0
    """So many pixels make a point."""

    def _px(self, points: float) -> int:
        return max(1, round(points * self.ui))

    @property
    def plot(self) -> Rect:
        """Returns the pixels inside the axes."""
        left, top, right, bottom = map(self._px, (50, 34, 20, 58))
        return Rect(left, top, max(1, self.size[0] - left - right), max(1, self.size[1] - top - bottom))

    def _x(self, place: float) -> float:
        return self.plot.left + self.plot.width * place / max(1, self.review.turns)

    def _y(self, chance: float) -> float:
        return self.plot.bottom - self.plot.height * chance

    def spot(self, reading: Reading) -> _Point:
        """Returns the pixel of a reading."""
        return self._x(reading.place), self._y(reading.attacker_chance)

    def reading_at(self, x: float) -> Reading:
        """Returns the reading that is nearest to a column of pixels."""
        return self.review.nearest((x - self.plot.left) / self.plot.width * self.review.turns)

    def badges(self) -> list[Rect]:
        """Returns where each turning point's number stands: beside its swing, and clear of the others."""
        size, found = 2 * self._px(_BADGE), list[Rect]()
        for point in self.review.turning_points:
            (x, y), way = self.spot(point.after), -1 if point.swing > 0 else 1
            tries = [(dx, way * dy) for dy in (0.9, 2, -0.9) for dx in (0, -1.1, 1.1, -2.2, 2.2)]
            places = [Rect(0, 0, size, size).move_to(center=(x + a * size, y + b * size)) for a, b in tries]
            free = (each for each in places if self.plot.contains(each) and each.collidelist(found) < 0)
            found.append(next(free, places[0].clamp(self.plot)))
        return found

    def paint(self) -> Surface:
        """Returns the whole chart."""
        surface, colours = Surface(self.size, depth=32), theme.side_colours(self.view.armies)
        surface.fill(theme.BACKGROUND)
        fine = Surface((self.size[0] * _FINE, self.size[1] * _FINE), depth=32)
        self._draw_curve(fine, colours)
        pygame.transform.smoothscale(fine, self.size, surface)
        self._draw_labels(surface, colours)
        for number, (point, rect) in enumerate(
            zip(self.review.turning_points, self.badges(), strict=True), 1
        ):
            surface.blit(number_badge(number, rect.width, colours[point.favours]), rect)
        return surface

    def _draw_curve(self, fine: Surface, colours: dict[Side, Colour]) -> None:
        def big(point: _Point) -> _Point:
            return point[0] * _FINE, point[1] * _FINE

        def stroke(colour: Colour, points: Sequence[_Point], width: float) -> None:
            icons.draw_stroke(fine, colour, [pygame.Vector2(big(p)) for p in points], width * self.ui)

        plot, even = Rect(big(self.plot.topleft), big(self.plot.size)), self._y(0.5)
        fine.fill(theme.BACKGROUND)
        for turn in range(0, self.review.turns, 2):
            left, right = (round(self._x(each) * _FINE) for each in (turn, turn + 1))
            fine.fill(theme.PANEL, (left, plot.top, right - left, plot.height))
        curve = [self.spot(reading) for reading in self.review.readings]
        area = [big(point) for point in (*curve, (curve[-1][0], even), (curve[0][0], even))]
        for side, top in ((Side.ATTACKER, plot.top), (Side.DEFENDER, plot.centery)):
            half = Rect(plot.left, top, plot.width, plot.height // 2)
            fine.blit(self._filling(side, colours[side], half, area), half)
        for chance, _ in _SCALE:
            ends = [(self.plot.left, self._y(chance)), (self.plot.right, self._y(chance))]
            stroke(theme.MUTED if chance == 0.5 else theme.LINE, ends, 1 if chance == 0.5 else 0.6)
        stroke(theme.TEXT, curve, 1.8)
        for point, badge in zip(self.review.turning_points, self.badges(), strict=True):
            colour = theme.lighter(colours[point.favours])
            stroke(colour, [self.spot(point.after), badge.center], 1)
            stroke(colour, [self.spot(point.before), self.spot(point.after)], 4.5)

    def _filling(self, side: Side, colour: Colour, half: Rect, area: list[_Point]) -> Surface:
        """The part of one half of the plot that lies between the curve and the middle."""
        paint, shape = (Surface(half.size, pygame.SRCALPHA) for _ in range(2))
        paint.fill((*colour, 110 if side is Side.ATTACKER else 45))
        if side is Side.DEFENDER:
            for x in range(-half.height, half.width, self._px(8) * _FINE):
                ends = (x, half.height), (x + half.height, 0)
                pygame.draw.line(paint, (*colour, 170), *ends, self._px(2) * _FINE)
        pygame.draw.polygon(shape, theme.WHITE, [(x - half.left, y - half.top) for x, y in area])
        paint.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        return paint

    def _draw_labels(self, surface: Surface, colours: dict[Side, Colour]) -> None:
        plot, px, turns = self.plot, self._px, self.review.turns
        for chance, words in _SCALE:
            text.draw(
                surface, words, (plot.left - px(8), self._y(chance)), px(12), theme.MUTED, anchor="midright"
            )
        each = plot.width / turns
        for turn in range(1, turns + 1, math.ceil(px(24) / each)):
            words = f"Turn {turn}" if each > px(56) else str(turn)
            at = self._x(turn - 0.5), plot.bottom + px(14)
            text.draw(surface, words, at, px(13), theme.MUTED, anchor="center")
        for side, y in ((Side.ATTACKER, plot.top - px(17)), (Side.DEFENDER, plot.bottom + px(40))):
            badge = icons.side_badge(side, px(18), colours[side])
            x = surface.blit(badge, badge.get_rect(midleft=(plot.left, y))).right + px(7)
            name = army_and_player(self.view, side)
            x = text.draw(
                surface, name, (x, y), px(14), colours[side], True, "midleft", plot.width // 2
            ).right
            words = f"The {side} leads {'above' if side is Side.ATTACKER else 'below'} the middle"
            text.draw(surface, words, (x + px(10), y), px(13), theme.MUTED, anchor="midleft")


def number_badge(number: int, size: int, colour: Colour) -> Surface:
    """Returns a turning point's number on a disc."""
    badge = icons.icon("disc", size, colour).copy()
    text.draw(badge, str(number), (size / 2, size / 2), round(size * 0.6), theme.INK, True, "center")
    return badge
