"""Beasts, swarms and monsters."""

from game.render.core.theme import WHITE, Colour, mix
from game.render.units.appearance import ModelLook
from game.render.units.equipment import Shape
from game.render.units.miniatures.brush import BONE, FIRE, Brush, MarkPlace
from game.render.units.miniatures.weapons import casing_of, paint_weapon


def _flesh(brush: Brush) -> Colour:
    return mix(brush.colour, (226, 196, 184), 0.68)


def paint_creature(brush: Brush, look: ModelLook, monstrous: bool = False) -> MarkPlace:
    """Paints a clawed thing with a plated back. A monstrous one is broader, and has spines."""
    flesh, bulk = _flesh(brush), 1.3 if monstrous else 1.1 if look.base.across > 1.2 else 1.0
    guns = [gun for gun in look.equipment.guns if not gun.lost][:2]
    brush.spike(flesh, 0.22 * bulk, (-0.4, 0), (-1.08, -0.02), (-0.66, -0.6))
    for number, side in enumerate(reversed(brush.sides())):
        side.limb(flesh, 0.13 * bulk, (-0.3, 0.15), (-0.14, 0.5), (-0.46, 0.56))
        side.spike(BONE, 0.12, (-0.46, 0.56), (-0.4, 0.72), (-0.22, 0.8))
        side.limb(flesh, 0.12 * bulk, (0.1, 0.15), (0.1, 0.56), (0.32, 0.58))
        if number < len(guns):
            gun = guns[number]
            stands_out = gun.shape >= Shape.SPECIAL
            _living_gun(side.at(0.2, 0.52, 0.95 if stands_out and not monstrous else 0.68, -14), flesh,
                        casing_of(gun) if stands_out else side.dark)  # fmt: skip
        else:
            side.spike(BONE, 0.17 * bulk, (0.28, 0.6), (0.76, 0.62), (0.9, 0.18))
        if monstrous:
            side.spike(BONE, 0.11, (0.3, 0.2), (0.62, 0.42), (0.78, 0.16))
            for x in (-0.34, -0.12, 0.1):
                side.spike(BONE, 0.12, (x, 0.25), (x - 0.04, 0.42), (x - 0.2, 0.54))
    brush.egg(flesh, 0.52, 0, 0.23, 0.15)
    for side in brush.sides():
        side.dot(FIRE, 0.63, 0.085, 0.035)
    brush.hull(WHITE if look.leader else brush.colour, (0.68, 0), (0.5, 0.11), (0.26, 0.2), bevel=0.05)
    for x, along, across in (
        (-0.52, 0.16, 0.14),
        (-0.36, 0.19, 0.21),
        (0.18, 0.19, 0.24),
        (-0.08, 0.27, 0.29),
    ):
        brush.egg(brush.colour, x, 0, along, across * bulk)
    return brush.mark_place(-0.08, 0, 0.3)


def _living_gun(brush: Brush, flesh: Colour, shell: Colour) -> None:
    brush.hull(flesh, (1.0, 0.09), (0.9, 0.06), (0.3, 0.1))
    for x, size in ((0.66, 0.11), (0.46, 0.15), (0.18, 0.19)):
        brush.egg(shell, x, 0, size * 1.3, size)


def paint_wings(brush: Brush) -> None:
    """Paints a pair of leathery wings, to go under a creature."""
    for side in brush.sides():
        tips = ((-0.2, 0.98), (-0.6, 0.76), (-0.76, 0.4))
        edge = (tips[0], (-0.26, 0.7), tips[1], (-0.5, 0.48), tips[2])
        side.plate(side.light, (0.15, 0.15), (0.32, 0.72), *edge, (-0.4, 0.1), bevel=0)
        for tip in tips:
            side.stroke(side.dark, 0.045, (0.28, 0.68), tip)


def paint_swarm(brush: Brush) -> MarkPlace:
    """Paints a base that is alive with little things."""
    for x, y, turn in (
        (0.58, 0, 5),
        (0.26, 0.5, 25),
        (0.24, -0.5, -30),
        (-0.3, 0.52, -10),
        (-0.32, -0.52, 15),
        (-0.54, 0, 50),
    ):
        mite = brush.at(x, y, 0.3, turn)
        for side in mite.sides():
            side.spike(BONE, 0.26, (0.3, 0.25), (0.8, 0.6), (1.05, 0.12))
        mite.spike(_flesh(brush), 0.5, (-0.2, 0), (-0.8, 0.2), (-1.1, -0.3))
        mite.egg(brush.colour, 0, 0, 0.6, 0.44)
    brush.ball(brush.colour, 0, 0, 0.24)
    return brush.mark_place(0, 0, 0.3)


def paint_hound(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a four-legged beast along an oblong base."""
    flesh = _flesh(brush)
    brush.spike(flesh, 0.2, (-0.55, 0), (-0.95, 0.1), (-0.88, -0.55))
    for side, stride in zip(brush.sides(), (0.08, -0.08), strict=True):
        for x in (0.22 + stride, -0.5 - stride):
            side.limb(flesh, 0.24, (x, 0.2), (x - 0.05, 0.58), (x + 0.14, 0.62))
            side.spike(BONE, 0.14, (x + 0.16, 0.62), (x + 0.26, 0.66), (x + 0.34, 0.55))
        side.spike(BONE, 0.14, (0.66, 0.16), (0.84, 0.36), (0.95, 0.1))
    brush.egg(WHITE if look.leader else flesh, 0.62, 0, 0.42, 0.27)
    for side in brush.sides():
        side.dot(FIRE, 0.71, 0.13, 0.05)
    for x, across in ((-0.48, 0.38), (-0.28, 0.36), (0.32, 0.4), (0.04, 0.5)):
        brush.egg(brush.colour, x, 0, 0.42, across)
    for gun in look.equipment.guns[:1]:
        paint_weapon(brush.at(0.1, -0.5, 1.1), gun)
    return brush.mark_place(0.04, 0, 0.6)
