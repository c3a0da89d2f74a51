"""Vehicles and walkers. Every weapon has a mount of its own, so that its loss shows."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.render.core.theme import INK, Colour, darker, lighter, mix
from game.render.units.appearance import ModelLook
from game.render.units.equipment import Arm, Shape
from game.render.units.miniatures.brush import BONE, FIRE, GLOW, GUNMETAL, RUBBER, STEEL, Brush, MarkPlace
from game.render.units.miniatures.weapons import paint_weapon
from game.table.polygons import Point

_GLASS: Colour = (58, 120, 160)
_DECK: Colour = (56, 58, 64)
_GUN_CASING: Colour = (118, 126, 140)
_SWEPT_WING = ((0.94, 0.3), (0.66, 0.62), (0.1, 0.88), (-0.46, 0.93), (-0.7, 0.72), (-0.5, 0.2), (0.4, 0.2))
_STUBBY_WING = ((0.92, 0), (0.86, 0.3), (0.2, 0.5), (-0.24, 0.92), (-0.6, 0.92), (-0.5, 0))


def _gun(brush: Brush, gun: Arm) -> None:
    paint_weapon(brush, gun, _GUN_CASING)


def _small_mount(brush: Brush, gun: Arm, at: Point, size: float) -> None:
    mount = brush.at(*at, size)
    mount.ball(brush.dark, 0, 0, 0.27)
    _gun(mount, gun)


def _lesser_guns(brush: Brush, guns: Sequence[Arm], flank: Point, places: Sequence[Point]) -> None:
    """Mounts a matching pair on the flanks, and the rest in `places`. Any beyond those line the sides."""
    singles, kinds = list(guns), [replace(gun, lost=False) for gun in guns]
    pair = next((n for n in range(len(guns) - 1) if kinds[n] == kinds[n + 1]), None)
    if pair is not None:
        for side in brush.sides():
            _small_mount(side, singles.pop(pair), flank, 0.72)
    spare = [(x, y) for x in (-0.42, -0.78) for y in (0.72, -0.72)]
    for gun, place in zip(singles, [*places, *spare], strict=False):
        _small_mount(brush, gun, place, 0.56)


def _split(look: ModelLook, turreted: bool = True) -> tuple[Arm | None, list[Arm]]:
    """The main gun, and the others. A gun that is one of a pair belongs on a flank."""
    guns = look.equipment.guns
    kinds = [replace(gun, lost=False) for gun in guns]
    main = next((n for n, kind in enumerate(kinds) if kinds.count(kind) % 2), None)
    if main is None or not (turreted or guns[main].shape >= Shape.SPECIAL):
        return None, guns
    return guns.pop(main), guns


def _turret(brush: Brush, gun: Arm | None, reach: float) -> None:
    """Paints a turret whose barrel is `reach` long."""
    brush.ball(brush.dark, 0, 0, 0.5)
    if gun and gun.shape is Shape.MORTAR:
        gun = replace(gun, shape=Shape.CANNON, twin=False)
        reach *= 0.85
    if gun and not gun.lost:
        _gun(brush.at(0.3, 0, reach), gun)
    outline = ((0.48, 0.24), (0.24, 0.46), (-0.3, 0.46), (-0.56, 0.28))
    brush.hull(lighter(brush.colour, 0.18), *outline, bevel=0.1)
    for side in brush.sides():
        side.block(GUNMETAL, -0.2, 0.1, 0.045, 0.5)
        side.dot(brush.dark, -0.38, 0.22, 0.025)
        side.dot(brush.dark, 0.3, 0.2, 0.025)
    if gun and gun.lost:
        _gun(brush.at(0.38, 0, 1.1), gun)


def _tracks(brush: Brush) -> None:
    for side in brush.sides():
        side.block(RUBBER, -0.96, 0.96, 0.17, 0.77)
        for link in range(-11, 12):
            side.stroke(mix(GUNMETAL, STEEL, 0.2), 0.04, (link * 0.082, 0.65), (link * 0.082, 0.89))
        guard = ((0.6, 0.58), (0.54, 0.92), (-0.62, 0.92), (-0.68, 0.58))
        side.plate(darker(side.colour, 0.16), *guard)
        for rivet in range(-4, 4):
            side.dot(side.dark, rivet * 0.14 + 0.04, 0.83, 0.018)


def _crew(brush: Brush, *seats: Point) -> None:
    for x, y in seats:
        brush.egg(brush.colour, x - 0.02, y, 0.1, 0.19)
        brush.ball(brush.light, x, y, 0.095)


def _glacis(brush: Brush) -> None:
    brush.hull(brush.colour, (0.92, 0.46), (0.8, 0.62), (-0.92, 0.62), bevel=0.08)
    for x in (0.44, -0.04, -0.5):
        brush.stroke(darker(brush.colour, 0.22), 0.018, (x, -0.53), (x, 0.53))
    brush.hull(darker(brush.colour, 0.14), (0.88, 0.42), (0.68, 0.54), bevel=0.03)
    for side in brush.sides():
        side.ball(BONE, 0.82, 0.36, 0.045)


def paint_tank(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a tracked hull with a turret, or with an open gun deck."""
    _tracks(brush)
    _glacis(brush)
    main, others = _split(look)
    if look.equipment.open_topped:
        brush.block(_DECK, -0.86, -0.1, 0.5)
        _crew(brush, (-0.68, 0.28), (-0.58, -0.28))
    else:
        brush.block(RUBBER, -0.84, -0.58, 0.36)
        for slat in (-0.79, -0.735, -0.68, -0.625):
            brush.stroke(GUNMETAL, 0.04, (slat, -0.3), (slat, 0.3))
        for side in brush.sides():
            side.limb(GUNMETAL, 0.1, (-0.66, 0.49), (-0.92, 0.49))
    _lesser_guns(brush, others, (0.08, 0.74), ((0.56, 0.38), (0.56, -0.38)))
    _turret(brush.at(-0.12, 0), main, 1.2)
    return brush.mark_place(-0.14, 0, 0.46)


def paint_transport(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a tracked carrier with roof doors."""
    _tracks(brush)
    _glacis(brush)
    if look.equipment.open_topped:
        brush.block(_DECK, -0.86, -0.1, 0.5)
    else:
        for side in brush.sides():
            side.block(side.light, -0.84, -0.14, 0.23, 0.24)
            for x in (-0.72, -0.32):
                side.block(GUNMETAL, x, x + 0.07, 0.05, 0.47)
            side.block(_GLASS, 0.68, 0.74, 0.11, 0.16)
    brush.ball(brush.light, -0.49, 0, 0.33)
    main, others = _split(look, turreted=False)
    if not main:
        brush.ball(brush.colour, 0.3, 0.28, 0.17)
    _lesser_guns(
        brush, others, (0.08, 0.74), ((0.5, -0.4), (0.5, 0.4)) if main else ((0.3, -0.26), (0.3, 0.28))
    )
    if main:
        _turret(brush.at(0.2, 0, 0.7), main, 1.15)
    return brush.mark_place(-0.49, 0, 0.44)


def paint_skimmer(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a hovering hull: a tank has swept wings, and a lighter craft has stubby ones."""
    wing = _SWEPT_WING if look.equipment.armoured else _STUBBY_WING
    for side in brush.sides():
        side.limb(GLOW, 0.18, (-0.7, 0.3), (-0.9, 0.3))
        side.plate(side.colour, *wing, bevel=0.09)
        side.stroke(side.dark, 0.03, (0.06, 0.36), (-0.2, 0.7), (-0.46, 0.74))
        side.block(GUNMETAL, -0.8, -0.36, 0.14, 0.3)
    brush.hull(brush.light, (0.72, 0.08), (0.5, 0.26), (-0.3, 0.42), (-0.74, 0.2), bevel=0.09)
    if look.equipment.open_topped:
        brush.egg(_DECK, 0.42, 0, 0.28, 0.2)
        _crew(brush, (0.42, 0))
    else:
        brush.egg(_GLASS, 0.46, 0, 0.26, 0.15)
    main, others = _split(look)
    _lesser_guns(brush, others, (0.1, 0.62), ((0.3, -0.52), (0.3, 0.52)))
    _turret(brush.at(-0.24, 0, 0.8), main, 1.1)
    return brush.mark_place(-0.26, 0, 0.42)


def paint_buggy(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a light vehicle on four wheels."""
    for side in brush.sides():
        for back, front in ((0.36, 0.84), (-0.88, -0.3)):
            side.limb(GUNMETAL, 0.1, ((back + front) / 2, 0), ((back + front) / 2, 0.6))
            side.block(RUBBER, back, front, 0.18, 0.74)
            for n in range(1, 6):
                x = back + (front - back) * n / 6
                side.stroke(GUNMETAL, 0.04, (x, 0.62), (x + 0.03, 0.74), (x, 0.86))
    brush.limb(STEEL, 0.09, (0.84, 0.42), (0.92, 0.2), (0.92, -0.2), (0.84, -0.42))
    brush.hull(brush.colour, (0.86, 0.3), (0.26, 0.52), (-0.9, 0.52), bevel=0.08)
    brush.block(_DECK, -0.8, 0.2, 0.4)
    brush.block(_GLASS, 0.2, 0.28, 0.38)
    _crew(brush, (0.04, 0.2))
    main, others = _split(look)
    _lesser_guns(brush, others, (-0.06, 0.68), ((0.04, -0.28), (-0.06, 0.68)))
    if main:
        _crew(brush, (-0.68, -0.08))
        _small_mount(brush, main, (-0.4, -0.08), 0.9)
    return brush.mark_place(0.54, 0, 0.42)


def paint_walker(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a walking machine with a weapon for each arm. An open-topped one is a cab on long legs."""
    is_light = look.equipment.open_topped
    guns, fists = look.equipment.guns, look.equipment.hand_weapons
    arms = [*guns[: max(1, 2 - len(fists))], *fists][:2]
    others = list(look.equipment.arms)
    for side, stride in zip(brush.sides(), (0.2, -0.42), strict=True):
        for toe in (-35, 35, 0):
            side.at(stride, 0.34, 1, toe).block(GUNMETAL, 0, 0.36, 0.06)
        side.limb(STEEL, 0.13, (-0.1, 0.2), (-0.56, 0.44), (stride, 0.34))
        if not is_light:
            side.ball(GUNMETAL, -0.58, 0.2, 0.13)
            side.dot(INK, -0.58, 0.2, 0.07)
    reach = 0.44 if is_light else 0.58
    for side, arm in zip(reversed(brush.sides()), [*arms, None, None], strict=False):
        if arm:
            others.remove(arm)
            _gun(side.at(0.22 if arm.lost or not arm.is_gun else 0.1, reach, 0.68, -6), arm)
        if not is_light:
            side.block(side.colour, -0.32, 0.14, 0.17, reach)
    if is_light:
        brush.hull(brush.colour, (0.56, 0.14), (0.36, 0.32), (-0.42, 0.32), (-0.52, 0.2), bevel=0.07)
        brush.block(_DECK, 0.04, 0.38, 0.2)
        _crew(brush.at(0.2, 0, 0.9), (0, 0))
    else:
        brush.hull(brush.colour, (0.42, 0.24), (0.26, 0.44), (-0.4, 0.44), (-0.5, 0.32), bevel=0.08)
        brush.hull(brush.light, (0.52, 0.12), (0.42, 0.19), (0.16, 0.19))
        brush.stroke(FIRE, 0.045, (0.41, -0.09), (0.41, 0.09))
    for arm, (x, y) in zip(others, ((0.1, 0.33), (0.1, -0.33), (-0.34, 0.36), (-0.34, -0.36)), strict=False):
        _gun(brush.at(x, y, 0.5), arm)
    return brush.mark_place(-0.16, 0, 0.34)
