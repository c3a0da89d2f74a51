"""The sprite of a model at true size: its base, its build, its side's mark, and the state that it is in."""

import math
from collections.abc import Callable

from game.render.core import theme
from game.render.core.line_art import CLEAR, Drawing, Paint
from game.render.core.theme import INK, Colour, darker, lighter
from game.render.units.appearance import ModelBuild, ModelLook
from game.rules.model.sides import Side
from game.rules.model.units import Status
from game.table.polygons import Point, turned
from game.table.shapes import Base, Footprint

_STEEL: Colour = (40, 44, 52)
_HULLS = (ModelBuild.TANK, ModelBuild.TRANSPORT, ModelBuild.BUGGY)


def paint_base(art: Drawing, paint: Paint, footprint: Footprint, by: float = 0.0) -> None:
    """Paints a base and the ground within `by` of it, or less than the base if `by` is negative."""
    base = footprint.base
    if base.width is None:
        art.disc(paint, footprint.point, base.length / 2 + by)
    elif by >= 0:
        art.grown(paint, footprint.corners, by)
    elif min(base.length, base.width) + 2 * by > 0:
        smaller = Base(base.length + 2 * by, base.width + 2 * by)
        art.polygon(paint, Footprint.of(smaller, footprint.pose).corners)


class _Model:
    """Paints in shares of the base: x runs from -1 at the back to 1 at the front, and y across."""

    def __init__(self, look: ModelLook, facing: float) -> None:
        self.art = Drawing(facing)
        self.colour = look.livery.colour
        self.dark, self.light = darker(self.colour, 0.45), lighter(self.colour, 0.3)
        self.x, self.y = look.base.length / 2, look.base.across / 2
        if look.base.is_round and look.build in (
            *_HULLS,
            ModelBuild.BIKE,
            ModelBuild.JETBIKE,
            ModelBuild.CAVALRY,
        ):
            self.x, self.y = self.x * 0.8, self.y * 0.56
        self.size = min(self.x, self.y)

    def shape(self, paint: Paint, *half: Point, edged: bool = True) -> None:
        """An outline that is the same on both sides, given its left half from the front."""
        left = [(x * self.x, y * self.y) for x, y in half]
        outline = [*left, *((x, -y) for x, y in reversed(left))]
        if edged:
            self.art.line(INK, outline, self.size * 0.075, closed=True)
        self.art.polygon(paint, outline)

    def pair(self, paint: Paint, back: float, front: float, inner: float, outer: float) -> None:
        for y in (self.y, -self.y):
            self.art.box(paint, back * self.x, inner * y, front * self.x, outer * y)

    def limbs(self, paint: Paint, width: float, *points: Point) -> None:
        for y in (self.y, -self.y):
            self.art.line(paint, [(a * self.x, b * y) for a, b in points], width * self.size)

    def dome(self, x: float, radius: float, paint: Paint | None = None) -> tuple[Point, float]:
        self.art.disc(INK, (x * self.x, 0), (radius + 0.06) * self.size)
        self.art.disc(paint or self.colour, (x * self.x, 0), radius * self.size)
        return (x * self.x, 0), radius * self.size

    def tracks(self) -> None:
        self.pair(_STEEL, -0.96, 0.96, 0.6, 0.94)
        for link in range(-6, 7):
            self.pair((84, 90, 100), link * 0.14 - 0.018, link * 0.14 + 0.018, 0.64, 0.9)


# Each paints a build, and returns the disc that is left for the side's mark.


def _foot(model: _Model) -> tuple[Point, float]:
    return (0, 0), model.size


def _jump(model: _Model) -> tuple[Point, float]:
    model.shape(theme.WHITE, (-0.1, 0.0), (0.3, 0.9), (-0.3, 0.74), (-0.7, 0.3), (-0.5, 0.0))
    return model.dome(0.06, 0.6)


def _monster(model: _Model) -> tuple[Point, float]:
    for colour, width in ((INK, 0.24), (model.light, 0.14)):
        model.limbs(colour, width, (0.1, 0.3), (0.3, 0.7), (0.68, 0.46))
        model.limbs(colour, width, (-0.2, 0.3), (-0.34, 0.68), (-0.62, 0.56))
    spines = [turned((0.46 if n % 2 else 0.66, 0), 40 + n * 17.5) for n in range(9)]
    model.shape(model.colour, (0.84, 0.0), (0.66, 0.2), (0.44, 0.2), *spines[1:-1], (-0.9, 0.0))
    return (0, 0), model.size * 0.52


def _bike(model: _Model) -> tuple[Point, float]:
    model.limbs(INK, 0.46, (-0.78, 0), (0.78, 0))
    model.limbs(theme.TEXT, 0.14, (0.4, 0.66), (0.5, 0))
    model.shape(model.light, (0.56, 0.2), (0.2, 0.44), (-0.56, 0.4), (-0.64, 0.2))
    return model.dome(-0.12, 0.66)


def _jetbike(model: _Model) -> tuple[Point, float]:
    model.shape(model.light, (0.92, 0.04), (0.2, 0.46), (-0.4, 0.44), (-0.86, 0.8), (-0.7, 0.1))
    return model.dome(-0.14, 0.64)


def _cavalry(model: _Model) -> tuple[Point, float]:
    model.limbs(INK, 0.18, (-0.6, 0), (-0.9, 0.0))
    for paint, more in ((INK, model.size * 0.14), (theme.mix(model.light, (226, 206, 170), 0.6), 0.0)):
        model.art.oval(paint, (-0.14 * model.x, 0), 1.26 * model.x + more, 1.2 * model.y + more)
        model.art.oval(paint, (0.6 * model.x, 0), 0.6 * model.x + more, 0.54 * model.y + more)
    return model.dome(-0.08, 0.62)


def _walker(model: _Model) -> tuple[Point, float]:
    model.pair(INK, -0.72, 0.1, 0.14, 0.46)
    model.pair(INK, -0.3, 0.36, 0.5, 0.84)
    model.pair(model.light, -0.25, 0.31, 0.55, 0.79)
    model.limbs(INK, 0.14, (0.3, 0.64), (0.64, 0.6))
    model.shape(model.colour, (0.56, 0.24), (0.3, 0.5), (-0.44, 0.5))
    return (0, 0), model.size * 0.56


def _tank(model: _Model) -> tuple[Point, float]:
    model.tracks()
    model.shape(model.colour, (0.92, 0.44), (0.78, 0.6), (-0.92, 0.6))
    model.shape(model.light, (0.89, 0.42), (0.77, 0.55), (0.62, 0.55), edged=False)
    for slat in (-0.84, -0.76, -0.68):
        model.pair(model.dark, slat, slat + 0.035, 0.0, 0.42)
    model.art.disc(darker(model.colour, 0.25), (-0.1 * model.x, 0), model.size * 0.6)
    model.art.bar(INK, (0, 0), (0.84 * model.x, 0), model.size * 0.17)
    model.art.bar(INK, (0.74 * model.x, 0), (0.88 * model.x, 0), model.size * 0.25)
    return model.dome(-0.1, 0.46, model.light)


def _transport(model: _Model) -> tuple[Point, float]:
    model.tracks()
    model.shape(model.colour, (0.94, 0.46), (0.72, 0.7), (-0.94, 0.7))
    model.shape(model.light, (0.91, 0.44), (0.71, 0.65), (0.64, 0.65), edged=False)
    model.pair(INK, 0.68, 0.76, 0.1, 0.44)
    model.pair(INK, -0.86, -0.12, 0.0, 0.52)
    model.pair(model.light, -0.83, -0.15, 0.025, 0.475)
    model.pair(model.dark, -0.56, -0.42, 0.1, 0.16)
    return (0.25 * model.x, 0), model.size * 0.6


def _skimmer(model: _Model) -> tuple[Point, float]:
    model.pair((170, 236, 255), -0.9, -0.6, 0.14, 0.36)
    model.shape(model.colour, (0.3, 0.3), (-0.3, 0.88), (-0.62, 0.74), (-0.5, 0.3))
    model.shape(model.light, (0.93, 0.06), (0.5, 0.34), (-0.3, 0.46), (-0.76, 0.38))
    model.shape(INK, (0.66, 0.05), (0.46, 0.17), (0.28, 0.17), edged=False)
    return (-0.2 * model.x, 0), model.size * 0.52


def _buggy(model: _Model) -> tuple[Point, float]:
    model.pair(INK, 0.36, 0.84, 0.52, 0.92)
    model.pair(INK, -0.86, -0.3, 0.52, 0.92)
    model.shape(model.colour, (0.92, 0.28), (0.3, 0.56), (-0.9, 0.56))
    model.pair(INK, 0.3, 0.42, 0.0, 0.42)
    return (-0.28 * model.x, 0), model.size * 0.62


_PAINTERS: dict[ModelBuild, Callable[[_Model], tuple[Point, float]]] = {
    ModelBuild.FOOT: _foot,
    ModelBuild.JUMP: _jump,
    ModelBuild.MONSTER: _monster,
    ModelBuild.BIKE: _bike,
    ModelBuild.JETBIKE: _jetbike,
    ModelBuild.CAVALRY: _cavalry,
    ModelBuild.WALKER: _walker,
    ModelBuild.TANK: _tank,
    ModelBuild.TRANSPORT: _transport,
    ModelBuild.SKIMMER: _skimmer,
    ModelBuild.BUGGY: _buggy,
}


def _base(art: Drawing, look: ModelLook, footprint: Footprint, pixel: float) -> None:
    colour, size = look.livery.colour, min(look.base.length, look.base.across) / 2
    drop = 0.26 if look.build in (ModelBuild.SKIMMER, ModelBuild.JETBIKE) else min(0.16, size * 0.17)
    for by, shade in ((0.03, 40), (-0.02, 105)):
        paint_base(art, (4, 8, 4, shade), footprint.moved((drop, -drop * 1.15)), by)
    rim = min(max(pixel, 0.045), size * 0.22)
    paint_base(art, INK, footprint)
    if look.livery.trace:
        paint_base(art, look.livery.trace, footprint, -rim * 0.5)
        rim += min(0.16, size * 0.16)
    if look.build not in (ModelBuild.FOOT, ModelBuild.JUMP):
        paint_base(art, darker(colour, 0.12), footprint, -rim)
        paint_base(art, darker(colour, 0.52), footprint, -rim - max(pixel, 0.05))
        return
    paint_base(art, darker(colour, 0.2), footprint, -rim)
    paint_base(art, lighter(colour, 0.3), footprint.moved((-1, 1), size * 0.035), -rim - size * 0.05)
    paint_base(art, colour, footprint, -rim - size * 0.09)


def _mark(art: Drawing, look: ModelLook, centre: Point, radius: float) -> None:
    ink = theme.WHITE if look.leader else INK
    if look.character:
        points = [turned((0, radius * (0.5 if n % 2 else 0.84)), n * 22.5) for n in range(16)]
        art.polygon(darker(look.livery.colour, 0.6), [(centre[0] + x, centre[1] + y) for x, y in points])
        radius *= 0.85
    art.coat()
    if look.livery.side is Side.ATTACKER:
        corners = [turned((0, radius * 0.6), turn) for turn in (0, 120, 240)]
        art.polygon(ink, [(centre[0] + x, centre[1] + y) for x, y in corners])
    else:
        art.disc(ink, centre, radius * 0.5)
        art.disc(CLEAR, centre, radius * 0.28)


def _wounds(art: Drawing, look: ModelLook, left: int, full: int) -> None:
    """A ring in as many parts as the model had wounds: red for those lost."""
    radius = min(look.base.length, look.base.across) / 2
    width, parts = max(0.08, radius * 0.11), min(full, 12)
    for part in range(parts):
        arc = [
            turned((0, radius - width * 0.7), -(part + 0.1 + 0.8 * n / 10) * 360 / parts) for n in range(11)
        ]
        art.line(INK, arc, width * 1.5)
        art.line(theme.WHITE if part < math.ceil(left * parts / full) else (238, 52, 48), arc, width * 0.85)


_DAMAGE_SIGNS: dict[Status, tuple[Colour, list[list[Point]]]] = {
    Status.SHAKEN: (theme.WARNING, [[(-0.55, -0.2), (-0.2, 0.25), (0.2, -0.25), (0.55, 0.2)]]),
    Status.STUNNED: (theme.WARNING, [[(x, -0.42), (x, 0.42)] for x in (-0.25, 0.25)]),
    Status.IMMOBILISED: (theme.BAD, [[(-0.52, 0), (0.52, 0)]]),
    Status.WEAPON_LOST: (theme.BAD, [[(-0.38, y), (0.38, -y)] for y in (-0.38, 0.38)]),
}


def _damage(art: Drawing, look: ModelLook) -> None:
    signs = [sign for status, sign in _DAMAGE_SIGNS.items() if status in look.damage]
    room = min(look.base.length, look.base.across)
    radius = min(0.46, room / 2 / max(2, len(signs)))
    for place, (colour, lines) in enumerate(signs):
        x, y = (2 * place + 1 - len(signs)) * radius, radius - room * 0.45
        art.disc(INK, (x, y), radius)
        art.disc(colour, (x, y), radius * 0.86)
        for line in lines:
            art.line(INK, [(x + a * radius, y + b * radius) for a, b in line], radius * 0.22)


def _smoke(art: Drawing, base: Base, facing: float) -> None:
    for shade, size, lift in (((190, 194, 198, 120), 0.26, 0.0), ((240, 242, 244, 130), 0.17, 0.06)):
        art.coat()
        for n in range(11):
            x, y = turned((0.42, 0), n * 360 / 11)
            puff = turned((x * base.length, y * base.across), facing)
            radius = min(base.length, base.across) * size * (0.75 + 0.12 * (n * 7 % 4))
            art.disc(shade, (puff[0] - lift, puff[1] + lift), radius)


def model_drawing(look: ModelLook, facing: int, scale: float) -> Drawing:
    """Returns the line art of one model, centred on the origin."""
    model = _Model(look, facing)
    art = model.art
    art.face(0)
    _base(art, look, Footprint(look.base, 0, 0, facing), 1 / scale)
    art.face(facing)
    centre, radius = _PAINTERS[look.build](model)
    art.face(0)
    _mark(art, look, turned(centre, facing), radius)
    if look.smoke:
        _smoke(art, look.base, facing)
    if look.wounds:
        _wounds(art, look, *look.wounds)
    _damage(art, look)
    return art
