"""The overlays that only an animation lays on the table."""

from collections.abc import Sequence
from typing import ClassVar

from game.render.animation.dice import dice_stamps
from game.render.core import markings, theme
from game.render.core.camera import Lens
from game.render.core.stamps import FixedText, StampBatch, StampSheet, move_stamp
from game.render.overlays import Overlay
from game.render.units import sprites
from game.render.units.appearance import Livery, model_looks
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.polygons import Point
from game.table.shapes import Figure


class MovingModels(Overlay, frozen=True):
    """This overlay shows models part of the way through an animation. A whole unit takes its label along."""

    follows_view: ClassVar[bool] = True
    unit: Unit
    livery: Livery
    figures: tuple[Figure, ...]
    opacity: float = 1.0

    def __hash__(self) -> int:
        return hash((self.figures[:1], self.livery, self.opacity))

    def lifts(self) -> Sequence[Figure]:
        return self.figures

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return [sprites.model_sprites(model_looks(self.unit, self.livery, self.figures), lens, self.opacity)]


class Sparks(Overlay, frozen=True):
    """This overlay shows shots landing. `size` is the sparks' radius in inches."""

    points: tuple[Point, ...]
    size: float

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        spark = markings.spark(max(2, round(self.size * lens.scale)))
        return [StampBatch([move_stamp(spark, lens.at(point)) for point in self.points])]


class ThrownDice(Overlay, frozen=True):
    """This overlay shows dice just clear of a point.

    They settle as `tumble` falls from 1 to 0; then those under `needs` dim.
    """

    at: Point
    faces: tuple[int, ...]
    tumble: float = 0.0
    needs: int | None = None
    text: str = ""
    below: bool = False

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        stamps, room = dice_stamps(self.faces, self.tumble, self.needs or 0, lens)
        if self.text:
            words = markings.pill(self.text, theme.TEXT, lens.ui)
            stamps.append((words, words.get_rect(midbottom=room.midtop)))
            room = room.union(stamps[-1][1])
        (x, y), place, gap = lens.at(self.at), room.copy(), lens.px(26)
        place.midtop = x, y + gap if self.below else y - gap - room.height
        if view:
            place.clamp_ip(lens.rect(view.table.area))
        return [FixedText([move_stamp(stamp, (place.x - room.x, place.y - room.y)) for stamp in stamps])]
