"""Figures that stand upright: a body for each physique, holding what the model carries."""

from typing import NamedTuple

from game.render.core.theme import INK, WHITE, Colour, darker, mix
from game.render.units.appearance import ModelLook
from game.render.units.equipment import Arm, Physique, Shape
from game.render.units.miniatures.brush import (
    BONE,
    BRASS,
    FIRE,
    GLOW,
    GUNMETAL,
    LEATHER,
    RUBBER,
    STEEL,
    Brush,
    MarkPlace,
)
from game.render.units.miniatures.weapons import paint_weapon

_SKIN: Colour = (222, 172, 132)
_HIDE: Colour = (126, 164, 92)


class _Frame(NamedTuple):
    size: float
    shoulders: float
    """Each shoulder is this far from the spine."""
    pad: float
    arm: float
    head: float


_FRAMES = {
    Physique.TROOPER: _Frame(1.0, 0.4, 0.16, 0.18, 0.25),
    Physique.SMALL: _Frame(0.8, 0.38, 0.14, 0.16, 0.3),
    Physique.LITHE: _Frame(1.0, 0.36, 0.15, 0.15, 0.2),
    Physique.BRUTE: _Frame(1.0, 0.5, 0.21, 0.26, 0.23),
    Physique.CARAPACE: _Frame(1.0, 0.44, 0.2, 0.2, 0.24),
    Physique.PLATE: _Frame(1.0, 0.48, 0.26, 0.22, 0.22),
    Physique.HEAVY_PLATE: _Frame(1.0, 0.56, 0.29, 0.26, 0.18),
    Physique.GIANT: _Frame(0.94, 0.56, 0.27, 0.22, 0.17),
    Physique.MACHINE: _Frame(1.0, 0.44, 0.2, 0.1, 0.19),
}


def paint_trooper(brush: Brush, look: ModelLook, seated: bool = False) -> MarkPlace:
    """Paints a figure that fills a disc of radius 1."""
    physique = look.equipment.physique
    frame = _FRAMES.get(physique, _FRAMES[Physique.BRUTE])
    brush = brush.at(0, 0, frame.size)
    if look.character or physique is Physique.GIANT:
        _cloak(brush)
    if not seated:
        for x, y in ((0.26, 0.22), (-0.36, -0.34)):
            brush.egg(RUBBER if frame.pad < 0.2 else brush.dark, x, y, 0.25, 0.13)
    shouldered = _arms_and_weapons(brush, look, frame)
    _torso(brush, physique, frame)
    for side in brush.sides():
        _shoulder(side, physique, frame, look.leader)
    _head(brush, physique, frame, look.leader)
    if shouldered:
        paint_weapon(brush.at(-0.12, -0.48, 1.05 if physique is Physique.GIANT else 1.4, 4), shouldered)
    return brush.mark_place(-0.47, 0, 0.3)


def paint_jump_pack(brush: Brush) -> None:
    """Paints two jets, to go under a figure."""
    for side in brush.sides():
        jet = side.at(-0.36, 0.36, 1, -22)
        jet.hull(FIRE, (-0.3, 0.15), (-0.5, 0.12), (-0.7, 0), bevel=0)
        jet.patch((255, 240, 150), (-0.3, 0.09), (-0.6, 0), (-0.3, -0.09))
        jet.hull(STEEL, (0.15, 0.2), (-0.24, 0.22), (-0.36, 0.15), bevel=0.09)


def _cloak(brush: Brush) -> None:
    hem = ((0.0, 0.5), (-0.45, 0.74), (-0.62, 0.52), (-0.82, 0.36), (-0.8, 0.12), (-0.9, 0))
    brush.hull(BRASS, *hem, bevel=0)
    brush.at(-0.02, 0, 0.9).hull((150, 34, 52), *hem, bevel=0.08)


def _arms_and_weapons(brush: Brush, look: ModelLook, frame: _Frame) -> Arm | None:
    """Paints what is held in the hands, and returns any heavy weapon, which goes over the shoulder."""
    physique, (left, right) = look.equipment.physique, brush.sides()
    guns = [gun for gun in look.equipment.guns if not gun.lost]
    held = [arm for arm in look.equipment.hand_weapons if not arm.lost]
    sleeve = {Physique.BRUTE: _HIDE, Physique.MACHINE: STEEL}.get(physique, darker(brush.colour, 0.14))
    glove = {Physique.BRUTE: _HIDE, Physique.TROOPER: _SKIN, Physique.SMALL: _SKIN}.get(physique, GUNMETAL)
    gun = guns[0] if guns else None
    needs_both_hands = gun and gun.shape >= Shape.RIFLE and not gun.heavy
    if gun and needs_both_hands and not (held and (held[0].shape > Shape.BLADE or look.leader)):
        left.limb(sleeve, frame.arm, (0, frame.shoulders), (0.38, 0.36), (0.58, 0.06))
        right.limb(sleeve, frame.arm, (0, frame.shoulders), (0.18, frame.shoulders + 0.08), (0.32, 0.3))
        left.ball(glove, 0.6, 0.03, 0.1)
        paint_weapon(brush.at(0.26, -0.32, 1.05 if gun.is_special else 0.88, 30), gun)
        return None
    in_hands = [gun, *held[:1]] if gun else held[1::-1]
    for side, arm in zip((right, left), [*in_hands, None, None], strict=False):
        side.limb(sleeve, frame.arm, (0, frame.shoulders), (0.16, frame.shoulders + 0.1), (0.36, 0.44))
        if arm and not arm.heavy:
            is_blade = arm.shape < Shape.FIST
            size = 1.0 if arm.is_special else 0.68 if arm.shape >= Shape.RIFLE else 0.82
            paint_weapon(side.at(0.34, 0.46, size, -32 if is_blade else -12), arm)
        if not arm or arm.shape is not Shape.FIST:
            side.ball(glove, 0.34, 0.46, 0.1)
    return gun if gun and gun.heavy else None


def _torso(brush: Brush, physique: Physique, frame: _Frame) -> None:
    """Paints the chest, and the pack that bears the side's mark."""
    if physique is Physique.HEAVY_PLATE:
        brush.hull(brush.colour, (0.28, 0.26), (0.1, 0.5), (-0.5, 0.48), (-0.74, 0.26), bevel=0.1)
        brush.dot(INK, 0.12, 0, 0.26)
        return
    brush.egg(brush.colour, -0.1, 0, 0.4 if physique is Physique.BRUTE else 0.3, frame.shoulders + 0.06)
    if physique is Physique.PLATE:
        for side in brush.sides():
            side.ball(STEEL, -0.56, 0.34, 0.12)
    elif physique is Physique.TROOPER:
        brush.limb(mix(LEATHER, BONE, 0.4), 0.14, (-0.7, -0.22), (-0.7, 0.22))
    elif physique is Physique.LITHE:
        for side in brush.sides():
            side.spike(BONE, 0.13, (-0.35, 0.18), (-0.55, 0.42), (-0.8, 0.38))
    if physique in (Physique.BRUTE, Physique.LITHE, Physique.MACHINE, Physique.GIANT):
        brush.ball(brush.light, -0.46, 0, 0.24)
    else:
        brush.hull(brush.light, (-0.24, 0.26), (-0.6, 0.26), (-0.68, 0.18))


def _shoulder(side: Brush, physique: Physique, frame: _Frame, leader: bool) -> None:
    y, pad = frame.shoulders, frame.pad
    if physique in (Physique.PLATE, Physique.HEAVY_PLATE):
        side.egg(WHITE if leader else side.dark, -0.04, y, pad * 1.22, pad)
        side.egg(side.colour, -0.04, y + 0.02, pad * 0.96, pad * 0.78)
    elif physique is Physique.GIANT:
        for out, metal in ((0.1, BRASS), (-0.06, side.colour)):
            edge = y + out
            corners = ((0.22, edge - 0.16), (0.16, edge + 0.16), (-0.1, edge + pad), (-0.32, edge - 0.16))
            side.plate(metal, *corners, bevel=0.06)
    elif physique in (Physique.CARAPACE, Physique.MACHINE, Physique.BRUTE):
        if physique is Physique.BRUTE:
            side.spike(BONE, 0.14, (-0.1, y), (-0.12, y + 0.25), (-0.28, y + 0.38))
        corners = ((0.16, y - 0.14), (0.12, y + pad * 0.8), (-0.2, y + pad), (-0.28, y - 0.14))
        side.plate(side.colour, *corners, bevel=0.07)
    else:
        side.egg(side.colour, -0.05, y, pad * 1.2, pad)


def _head(brush: Brush, physique: Physique, frame: _Frame, leader: bool) -> None:
    size, helmet = frame.head, WHITE if leader else brush.light
    if physique is Physique.BRUTE:
        for side in brush.sides():
            side.spike(BONE, 0.09, (0.3, 0.1), (0.44, 0.19), (0.54, 0.1))
        brush.egg(_HIDE, 0.24, 0, size * 0.85, size * 0.85)
        brush.ball(WHITE if leader else GUNMETAL, 0.08, 0, size * 0.92)
    elif physique is Physique.GIANT:
        for side in brush.sides():
            side.spike(BONE, 0.12, (0.08, 0.1), (0.2, 0.38), (0.5, 0.22))
        brush.egg(FIRE, 0.2, 0, size, size * 0.75)
        brush.egg(helmet, 0.06, 0, size * 1.4, size)
    elif physique is Physique.LITHE:
        brush.egg(RUBBER, 0.14, 0, size * 0.95, size * 0.8)
        brush.egg(WHITE if leader else BONE, 0.0, 0, size * 1.35, size * 0.9)
        brush.spike(brush.dark, 0.1, (0.12, 0), (0, 0), (-0.3, 0))
    elif physique in (Physique.PLATE, Physique.HEAVY_PLATE, Physique.MACHINE):
        is_machine = physique is Physique.MACHINE
        brush.hull(GUNMETAL, (0.38, 0.06), (0.2, 0.15))
        brush.egg(STEEL if is_machine and not leader else helmet, 0.08, 0, size * 1.1, size)
        for side in brush.sides():
            side.stroke(INK, 0.075, (0.25, 0.06), (0.19, 0.13))
            side.stroke(GLOW if is_machine else FIRE, 0.04, (0.25, 0.06), (0.19, 0.13))
    else:
        brush.egg(GLOW if physique is Physique.CARAPACE else _SKIN, 0.18, 0, size * 0.66, size * 0.72)
        brush.ball(helmet, 0.02, 0, size)
    if leader:
        brush.limb((214, 48, 48), 0.07, (0.14, 0), (-0.12, 0))
