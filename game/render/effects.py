"""The overlays that only an animation lays on the table."""

from collections.abc import Sequence
from typing import ClassVar

from game.render import marks, sprites, theme
from game.render.camera import Lens
from game.render.dice import thrown
from game.render.looks import Livery, dressed
from game.render.overlays import Overlay
from game.render.stamps import Batch, Sheet, Words, moved
from game.rules.units import Unit
from game.rules.view import View
from game.table.polygons import Point
from game.table.shapes import Figure


class Moving(Overlay, frozen=True):
    """Models part of the way through an animation. A whole unit takes its label along."""

    follows_view: ClassVar[bool] = True
    unit: Unit
    livery: Livery
    figures: tuple[Figure, ...]
    opacity: float = 1.0

    def __hash__(self) -> int:
        return hash((self.figures[:1], self.livery, self.opacity))

    def lifts(self) -> Sequence[Figure]:
        return self.figures

    def over(self, lens: Lens, view: View | None) -> list[Sheet]:
        return [sprites.models(dressed(self.unit, self.livery, self.figures), lens, self.opacity)]


class Sparks(Overlay, frozen=True):
    """Shots landing. `size` is their radius in inches."""

    points: tuple[Point, ...]
    size: float

    def over(self, lens: Lens, view: View | None) -> list[Sheet]:
        spark = marks.spark(max(2, round(self.size * lens.scale)))
        return [Batch([moved(spark, lens.at(point)) for point in self.points])]


class Throw(Overlay, frozen=True):
    """Dice, clear of a point. They settle as `tumble` falls from 1 to 0; then those under `needs` dim."""

    at: Point
    faces: tuple[int, ...]
    tumble: float = 0.0
    needs: int | None = None
    text: str = ""
    below: bool = False

    def over(self, lens: Lens, view: View | None) -> list[Sheet]:
        stamps, room = thrown(self.faces, self.tumble, self.needs or 0, lens)
        if self.text:
            words = marks.pill(self.text, theme.TEXT, lens.ui)
            stamps.append((words, words.get_rect(midbottom=room.midtop)))
            room = room.union(stamps[-1][1])
        (x, y), place, gap = lens.at(self.at), room.copy(), lens.px(26)
        place.midtop = x, y + gap if self.below else y - gap - room.height
        if view:
            place.clamp_ip(lens.rect(view.table.area))
        return [Words([moved(stamp, (place.x - room.x, place.y - room.y)) for stamp in stamps])]
