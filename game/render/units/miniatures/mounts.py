"""Bikes, jetbikes and horses, with their riders."""

from msgspec.structs import replace

from game.render.core.theme import INK, Colour
from game.render.units.appearance import ModelLook
from game.render.units.equipment import Shape
from game.render.units.miniatures.brush import BONE, GLOW, GUNMETAL, RUBBER, STEEL, Brush, MarkPlace
from game.render.units.miniatures.troops import paint_trooper
from game.render.units.miniatures.weapons import paint_weapon

_CHESTNUT: Colour = (158, 106, 64)
_MANE: Colour = (62, 42, 32)


def _fixed_guns(brush: Brush, look: ModelLook, x: float, y: float) -> ModelLook:
    """Paints the gun that is bolted to a machine, and returns its rider, who has the other weapons."""
    arms = list(look.equipment.arms)
    fixed = next((arm for arm in arms if arm.twin or arm.shape is Shape.RIFLE), None)
    if fixed:
        arms.remove(fixed)
        for side in brush.sides()[: 1 + fixed.twin]:
            paint_weapon(side.at(x, y, 0.95), replace(fixed, twin=False), STEEL)
    return replace(look, equipment=replace(look.equipment, arms=tuple(arms)))


def _rider(brush: Brush, look: ModelLook, x: float) -> MarkPlace:
    return paint_trooper(brush.at(x, 0, 1.0), look, seated=True)


def paint_bike(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a motorbike and its rider."""
    for back, front in ((0.42, 0.84), (-0.84, -0.4)):
        brush.limb(RUBBER, 0.42, (back, 0), (front, 0))
        for x in (back, back + 0.1, front - 0.1, front):
            brush.stroke(GUNMETAL, 0.05, (x, -0.14), (x, 0.14))
    for side in brush.sides():
        side.limb(STEEL, 0.14, (-0.2, 0.44), (-0.8, 0.42))
    brush.hull(brush.colour, (0.1, 0.3), (-0.6, 0.32), (-0.72, 0.18), bevel=0.09)
    rider = _fixed_guns(brush, look, 0.36, 0.36)
    brush.hull(brush.colour, (0.64, 0.16), (0.42, 0.44), (0.24, 0.44), (0.1, 0.2), bevel=0.09)
    brush.ball(BONE, 0.6, 0, 0.09)
    brush.limb(STEEL, 0.08, (0.08, 0.56), (0.2, 0), (0.08, -0.56))
    return _rider(brush, rider, -0.12)


def paint_jetbike(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a jetbike and its rider."""
    rider = _fixed_guns(brush, look, 0.3, 0.4)
    for side in brush.sides():
        side.limb(GLOW, 0.18, (-0.6, 0.2), (-0.92, 0.2))
        side.plate(side.colour, (-0.3, 0.3), (-0.72, 0.92), (-0.9, 0.92), (-0.76, 0.2), bevel=0.07)
    brush.hull(brush.dark, (0.3, 0.34), (-0.78, 0.3))
    brush.hull(brush.colour, (1.0, 0.05), (0.72, 0.32), (0.32, 0.5), (0.16, 0.36), (0.22, 0), bevel=0.1)
    brush.stroke(BONE, 0.1, (0.88, 0), (0.4, 0))
    return _rider(brush, rider, -0.22)


def paint_cavalry(brush: Brush, look: ModelLook) -> MarkPlace:
    """Paints a horse and its rider."""
    brush.spike(_MANE, 0.26, (-0.66, 0), (-0.86, 0.14), (-0.97, -0.22))
    for side, stride in zip(brush.sides(), (0.08, -0.08), strict=True):
        for x in (0.34 + stride, -0.66 + stride):
            side.limb(_MANE, 0.15, (x * 0.7, 0.28), (x, 0.42))
    brush.egg(_CHESTNUT, -0.42, 0, 0.62, 0.46)
    brush.egg(_CHESTNUT, 0.06, 0, 0.66, 0.42)
    brush.egg(_CHESTNUT, 0.44, 0, 0.46, 0.21)
    brush.egg(_CHESTNUT, 0.75, 0, 0.38, 0.17)
    brush.stroke(BONE, 0.07, (0.72, 0), (0.88, 0))
    brush.spike(_MANE, 0.14, (0.62, 0), (0.42, 0.06), (0.16, 0))
    for side in brush.sides():
        side.spike(_CHESTNUT, 0.11, (0.66, 0.1), (0.63, 0.2), (0.57, 0.27))
        side.stroke(INK, 0.035, (0.82, 0.16), (0.4, 0.32), (0.1, 0.36))
    brush.block(brush.dark, -0.36, 0.06, 0.54)
    return _rider(brush, look, -0.1)
