"""The sprite of a model at true size: its base, its build, its side's mark, and the state that it is in."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from game.pictures import Picture
from game.render.core import theme
from game.render.core.line_art import CLEAR, Drawing, Paint
from game.render.core.theme import INK, Colour, darker, lighter
from game.render.units.appearance import ModelBuild, ModelLook
from game.render.units.equipment import Arm, Physique, Shape
from game.render.units.miniatures import creatures, mounts, troops, vehicles
from game.render.units.miniatures.brush import BONE, BRASS, FIRE, GLOW, GUNMETAL, STEEL, Brush, MarkPlace
from game.render.units.miniatures.weapons import casing_of, paint_weapon
from game.render.units.own_pictures import paint_picture
from game.rules.model.sides import Side
from game.rules.model.units import Status
from game.table.polygons import Point, turned
from game.table.shapes import Base, Footprint

_ON_FOOT = (ModelBuild.FOOT, ModelBuild.JUMP)
_VEHICLES: dict[ModelBuild, Callable[[Brush, ModelLook], MarkPlace]] = {
    ModelBuild.TANK: vehicles.paint_tank,
    ModelBuild.TRANSPORT: vehicles.paint_transport,
    ModelBuild.SKIMMER: vehicles.paint_skimmer,
    ModelBuild.BUGGY: vehicles.paint_buggy,
    ModelBuild.WALKER: vehicles.paint_walker,
}
_MOUNTS: dict[ModelBuild, Callable[[Brush, ModelLook], MarkPlace]] = {
    ModelBuild.BIKE: mounts.paint_bike,
    ModelBuild.JETBIKE: mounts.paint_jetbike,
    ModelBuild.CAVALRY: mounts.paint_cavalry,
}
_LEAST_FIGURE = 22
"""On a base that is fewer pixels across than this, a figure would be a blur, so a bold token stands in."""
_LEAST_MARK = 5.2
"""The disc that holds a side's mark has a radius of at least this many pixels, if the base has room."""
_EARTH: Colour = (48, 47, 45)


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


def _brush(art: Drawing, look: ModelLook, facing: int, scale: float) -> Brush:
    """Makes a brush on which the model's base runs from -1 to 1 each way."""
    along, across = look.base.length / 2, look.base.across / 2
    if look.build in _MOUNTS and look.equipment.physique is not Physique.SWARM and across > along * 0.6:
        along, across = along * 0.94, along * 0.58
    elif look.base.is_round and look.build in _VEHICLES and look.build is not ModelBuild.WALKER:
        along, across = along * 0.8, across * 0.56
    unit = min(along, across)
    return Brush(art, look.livery.colour, facing, unit, scale, (along / unit, across / unit))


def _miniature(brush: Brush, look: ModelLook) -> MarkPlace:
    physique, flies = look.equipment.physique, look.build is ModelBuild.JUMP
    if look.build in _VEHICLES:
        return _VEHICLES[look.build](brush, look)
    if physique is Physique.SWARM:
        return creatures.paint_swarm(brush)
    if look.build in _MOUNTS:
        return (creatures.paint_hound if physique is Physique.CREATURE else _MOUNTS[look.build])(brush, look)
    brush, monstrous = brush.at(0, 0), look.build is ModelBuild.MONSTER
    if physique is Physique.CREATURE:
        if flies:
            creatures.paint_wings(brush)
        return creatures.paint_creature(brush, look, monstrous)
    if monstrous:
        look = replace(look, equipment=replace(look.equipment, physique=Physique.GIANT))
    if flies:
        troops.paint_jump_pack(brush)
    return troops.paint_trooper(brush, look)


def _bold_gun(brush: Brush, gun: Arm) -> None:
    """Paints a special or heavy weapon as a bar that shows from afar."""
    if gun.heavy:
        brush.block(INK, -0.75, 1.55, 0.3, -0.5)
        brush.block(casing_of(gun), -0.62, 1.42, 0.2, -0.5)
    else:
        brush.block(casing_of(gun), -0.3, 1.25, 0.22, -0.5)
        if tip := {Shape.FLAMER: FIRE, Shape.PLASMA: GLOW}.get(gun.shape):
            brush.dot(tip, 1.12, -0.5, 0.26)


def _token(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints what can be told from afar: wings or a jump pack, and the kind of weapon."""
    arms = [arm for arm in look.equipment.arms if not arm.lost]
    is_creature = look.equipment.physique is Physique.CREATURE
    if look.build is ModelBuild.JUMP and is_creature:
        for side in brush.sides():
            side.plate(side.light, (0.1, 0.6), (-0.2, 1.15), (-0.9, 0.85), (-0.6, 0.4), bevel=0)
    elif look.build is ModelBuild.JUMP:
        for side in brush.sides():
            side.plate(GUNMETAL, (-0.25, 0.6), (-0.7, 1.0), (-1.1, 0.7), (-0.65, 0.25), bevel=0)
            side.dot(FIRE, -0.98, 0.9, 0.17)
    if gun := look.equipment.support_weapon:
        _bold_gun(brush, gun)
        return brush.mark_place(-0.06, 0.26, 0.72)
    if arms and arms[0].is_gun:
        tip_x = {Shape.RIFLE: 1.0, Shape.LONG_RIFLE: 1.35}.get(arms[0].shape, 0.8)
        brush.block(STEEL, 0.1, tip_x, 0.08, -0.55)
    if not arms or not arms[-1].is_gun:
        for side in brush.sides()[: 1 if arms and arms[0].is_gun else 2]:
            side.spike(BONE if is_creature else STEEL, 0.24, (0.25, 0.62), (0.7, 0.62), (1.0, 0.3))
    return brush.mark_place(-0.1, 0.06, 0.8)


def _base(art: Drawing, look: ModelLook, footprint: Footprint, pixel: float, bright: bool) -> float:
    """Paints the base, and returns the width of its rim, which is white for a leader.

    Inside the rim it is `bright` with the side's colour, or else is earth.
    """
    colour, size = look.livery.colour, min(look.base.length, look.base.across) / 2
    drop = 0.26 if look.build in (ModelBuild.SKIMMER, ModelBuild.JETBIKE) else min(0.16, size * 0.17)
    for by, shade in ((0.03, 40), (-0.02, 105)):
        paint_base(art, (4, 8, 4, shade), footprint.moved((drop, -drop * 1.15)), by)
    inset = min(max(pixel * 0.7, 0.02), size * 0.16)
    if look.character and look.base.is_round:
        for paint, by in ((INK, max(pixel, 0.03)), (BRASS, 0.0)):
            tip = size + max(2.4 * pixel, 0.1)
            art.polygon(
                paint, [turned((0, (size * 0.9 if n % 2 else tip) + by), n * 22.5) for n in range(16)]
            )
    paint_base(art, INK, footprint)
    if look.livery.trace:
        paint_base(art, look.livery.trace, footprint, -inset * 0.5)
        inset += min(0.16, size * 0.2)
    paint_base(art, theme.WHITE if look.leader else colour, footprint, -inset)
    inset += min(max(pixel * (1.6 if look.leader else 1.1), 0.055), size * 0.3)
    if bright:
        paint_base(art, colour, footprint, -inset)
        return inset
    earth = theme.mix(_EARTH, colour, 0.14)
    paint_base(art, darker(earth, 0.35), footprint, -inset)
    paint_base(art, earth, footprint, -inset - size * 0.05)
    if pixel < 0.03:
        for n in range(26):
            grit = turned(((size - inset) * (0.5 + n * 7 % 10 * 0.04), 0), n * 137.5)
            art.disc(lighter(earth, 0.16) if n % 3 else darker(earth), grit, 0.009 + n % 4 * 0.004)
    return inset


def _mark(art: Drawing, side: Side, ink: Colour, centre: Point, radius: float) -> None:
    """Paints the side's mark, which is upright whichever way the model faces."""
    art.coat()
    if side is Side.ATTACKER:
        corners = [turned((0, radius * 0.62), turn) for turn in (0, 120, 240)]
        art.polygon(ink, [(centre[0] + x, centre[1] + y) for x, y in corners])
    else:
        art.disc(ink, centre, radius * 0.52)
        art.disc(CLEAR, centre, radius * 0.29)


def _badge(art: Drawing, look: ModelLook, centre: Point, radius: float) -> None:
    """Paints the side's mark on a disc of its own."""
    art.disc(INK, centre, radius * 0.8)
    art.disc(lighter(look.livery.colour, 0.3), centre, radius * 0.72)
    _mark(art, look.livery.side, INK, centre, radius)


def _drawn_model(art: Drawing, look: ModelLook, facing: int, scale: float) -> None:
    across = min(look.base.length, look.base.across)
    brush, gun = _brush(art, look, facing, scale), look.equipment.support_weapon
    is_far = across * scale < _LEAST_FIGURE and look.build not in _VEHICLES
    is_token = is_far and look.build in _ON_FOOT
    _base(art, look, Footprint(look.base, 0, 0, facing), 1 / scale, bright=is_token and not gun)
    if is_token:
        _mark(art, look.livery.side, lighter(look.livery.colour) if gun else INK, *_token(brush, look))
        return
    centre, radius = _miniature(brush, look)
    if is_far and gun:
        _bold_gun(brush.at(0.1, 0), gun)
    if radius < (least := min(_LEAST_MARK / scale, across * 0.4)):
        _badge(art, look, centre, least)
    else:
        _mark(art, look.livery.side, INK, centre, radius)


def _pictured_model(art: Drawing, look: ModelLook, picture: Picture, facing: int, scale: float) -> None:
    """Paints the player's picture inside the rim. It is upright unless the facing matters."""
    base, across = look.base, min(look.base.length, look.base.across)
    rim = _base(art, look, Footprint(base, 0, 0, facing), 1 / scale, bright=False)
    inner = Base(base.length - 2 * rim, base.width and base.width - 2 * rim)
    top = facing if look.build in _VEHICLES or not base.is_round else 90
    if min(inner.length, inner.across) > 0:
        paint_picture(art, picture, inner, top, scale)
    if (gun := look.equipment.support_weapon) and look.build not in _VEHICLES:
        brush = _brush(art, look, facing, scale)
        if across * scale < _LEAST_FIGURE:
            _bold_gun(brush.at(0, -0.2), gun)
        else:
            paint_weapon(brush.at(0, -0.82, 0.9), gun)
    radius = min(max(_LEAST_MARK / scale, across * 0.12), across * 0.3)
    _badge(art, look, turned((radius * 0.8 - base.length / 2, 0), top), radius)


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
    art = Drawing()
    if look.picture:
        _pictured_model(art, look, look.picture, facing, scale)
    else:
        _drawn_model(art, look, facing, scale)
    if look.smoke:
        _smoke(art, look.base, facing)
    if look.wounds:
        _wounds(art, look, *look.wounds)
    _damage(art, look)
    return art
