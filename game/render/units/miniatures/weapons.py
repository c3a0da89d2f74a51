"""Weapons, each painted from its grip at the origin to its tip at about x = 1."""

from collections.abc import Callable

from game.render.core.theme import INK, WHITE, Colour
from game.render.units.equipment import Arm, Shape
from game.render.units.miniatures.brush import BRASS, FIRE, GLOW, GUNMETAL, LEATHER, RUBBER, STEEL, Brush

_RED: Colour = (226, 62, 52)
_IRON: Colour = (128, 136, 150)
_SOOT: Colour = (28, 25, 26)


def _blade(brush: Brush, _: Colour, metal: Colour = (214, 220, 228)) -> None:
    brush.hull(metal, (1.0, 0), (0.8, 0.085), (0.12, 0.085), bevel=0.06)
    brush.block(GUNMETAL, 0.08, 0.15, 0.16)


def _power_blade(brush: Brush, casing: Colour) -> None:
    _blade(brush, casing, GLOW)
    brush.stroke(WHITE, 0.04, (0.2, 0), (0.42, 0.03), (0.55, -0.03), (0.84, 0))


def _fist(brush: Brush, _: Colour) -> None:
    for y in (-0.24, 0.24, -0.08, 0.08):
        brush.limb(STEEL, 0.14, (0.3, y), (0.62 - abs(y) * 0.35, y))
    brush.hull(brush.light, (0.4, 0.32), (0.05, 0.32), (-0.2, 0.2), bevel=0.08)
    brush.dot(INK, 0.16, 0, 0.12)
    brush.dot(GLOW, 0.16, 0, 0.08)


def _pistol(brush: Brush, _: Colour) -> None:
    brush.block(STEEL, 0.3, 0.56, 0.045)
    brush.block(_IRON, 0.0, 0.42, 0.095)


def _plasma_pistol(brush: Brush, casing: Colour) -> None:
    _pistol(brush, casing)
    brush.block(GLOW, 0.12, 0.38, 0.075)


def _rifle(brush: Brush, _: Colour) -> None:
    brush.block(LEATHER, -0.2, 0.1, 0.065)
    brush.block(STEEL, 0.5, 0.94, 0.04)
    brush.block(GUNMETAL, 0.3, 0.42, 0.06, -0.13)
    brush.block(_IRON, 0.02, 0.66, 0.1)
    brush.stroke(RUBBER, 0.045, (0.14, 0), (0.52, 0))


def _long_rifle(brush: Brush, _: Colour) -> None:
    brush.block(STEEL, 0.4, 1.3, 0.03)
    brush.block(GUNMETAL, 1.16, 1.34, 0.05)
    brush.block(LEATHER, -0.2, 0.62, 0.07)
    brush.limb(RUBBER, 0.09, (0.12, 0), (0.42, 0))
    brush.dot(GLOW, 0.45, 0, 0.04)


def _special(brush: Brush, casing: Colour) -> None:
    brush.block(GUNMETAL, 0.5, 0.98, 0.095)
    brush.block(casing, -0.15, 0.72, 0.125)
    brush.block(casing, 0.14, 0.44, 0.2)
    for y in (-0.09, 0.0, 0.09):
        brush.stroke(INK, 0.025, (0.19, y), (0.39, y))


def _plasma(brush: Brush, casing: Colour) -> None:
    brush.hull(casing, (1.0, 0.08), (0.8, 0.16), (0.05, 0.16), (-0.15, 0.09))
    brush.block(GLOW, 0.22, 0.7, 0.1)
    for x in (0.32, 0.42, 0.52, 0.62):
        brush.stroke((30, 110, 200), 0.035, (x, -0.08), (x, 0.08))


def _melta(brush: Brush, casing: Colour) -> None:
    brush.block(casing, -0.15, 0.56, 0.14)
    brush.limb(_RED, 0.12, (0.1, -0.18), (0.36, -0.18))
    brush.hull((214, 140, 84), (1.0, 0.09), (0.9, 0.14), (0.56, 0.14))
    for x in (0.66, 0.76, 0.86):
        brush.stroke(INK, 0.04, (x, -0.07), (x, 0.07))


def _flamer(brush: Brush, casing: Colour) -> None:
    brush.limb(_RED, 0.2, (0.14, -0.18), (0.4, -0.18))
    brush.block(casing, -0.15, 0.6, 0.12)
    brush.hull(FIRE, (1.16, 0), (0.98, 0.12), (0.84, 0.13), (0.74, 0.05), bevel=0)
    brush.patch((255, 240, 150), (1.02, 0), (0.86, 0.06), (0.76, 0), (0.86, -0.06))
    brush.hull(GUNMETAL, (0.78, 0.14), (0.56, 0.08))


def _machine_gun(brush: Brush, casing: Colour) -> None:
    brush.block(BRASS, 0.06, 0.26, 0.1, -0.18)
    for y in (-0.065, 0.065, 0):
        brush.block(STEEL, 0.4, 1.0, 0.028, y)
    brush.block(GUNMETAL, 0.82, 0.9, 0.11)
    brush.block(casing, -0.2, 0.5, 0.135)
    brush.stroke(INK, 0.04, (0.0, 0), (0.34, 0))


def _launcher(brush: Brush, casing: Colour) -> None:
    brush.hull(_RED, (1.04, 0), (0.92, 0.09), (0.8, 0.09))
    brush.block(casing, -0.25, 0.8, 0.115)
    for x in (-0.3, 0.68):
        brush.block(GUNMETAL, x, x + 0.14, 0.145)
    brush.block(GUNMETAL, 0.3, 0.48, 0.04, 0.15)


def _beam(brush: Brush, casing: Colour) -> None:
    brush.block(STEEL, 0.4, 1.04, 0.05)
    brush.plate(casing, (0.84, 0.08), (1.1, 0.08), (1.0, -0.08), (0.84, -0.08), bevel=0.03)
    brush.hull(casing, (0.6, 0.08), (0.48, 0.13), (-0.2, 0.13))
    for x in (0.0, 0.12, 0.24):
        brush.stroke(_RED, 0.055, (x, -0.06), (x, 0.06))


def _mortar(brush: Brush, casing: Colour) -> None:
    for side in brush.sides():
        side.limb(GUNMETAL, 0.05, (0.5, 0), (0.76, 0.26))
    brush.ball(GUNMETAL, 0.05, 0, 0.22)
    brush.hull(casing, (0.74, 0.16), (0.0, 0.11), bevel=0.07)
    brush.egg(casing, 0.74, 0, 0.13, 0.17)
    brush.dot(INK, 0.75, 0, 0.1)


def _cannon(brush: Brush, casing: Colour) -> None:
    brush.block(STEEL, 0.3, 0.95, 0.08)
    brush.block(casing, 0.86, 1.04, 0.1)
    brush.hull(casing, (0.52, 0.11), (0.2, 0.12), (0.14, 0.19), (-0.15, 0.19))


_PAINTERS: dict[Shape, Callable[[Brush, Colour], None]] = {
    Shape.BLADE: _blade,
    Shape.POWER_BLADE: _power_blade,
    Shape.FIST: _fist,
    Shape.PISTOL: _pistol,
    Shape.PLASMA_PISTOL: _plasma_pistol,
    Shape.RIFLE: _rifle,
    Shape.LONG_RIFLE: _long_rifle,
    Shape.SPECIAL: _special,
    Shape.PLASMA: _plasma,
    Shape.MELTA: _melta,
    Shape.FLAMER: _flamer,
    Shape.MACHINE_GUN: _machine_gun,
    Shape.LAUNCHER: _launcher,
    Shape.BEAM: _beam,
    Shape.MORTAR: _mortar,
    Shape.CANNON: _cannon,
}


def casing_of(arm: Arm) -> Colour:
    """Returns the colour that picks a weapon out in a squad: pale for heavy, and yellow for special."""
    return (226, 231, 238) if arm.heavy else BRASS


def paint_weapon(brush: Brush, arm: Arm, casing: Colour | None = None) -> None:
    """Paints a weapon, a pair if it is twin-linked, or a burnt stump if it has been lost."""
    if arm.lost:
        _stump(brush)
        return
    for part in [brush.at(0, y, 0.92) for y in (-0.125, 0.125)] if arm.twin else [brush]:
        _PAINTERS[arm.shape](part, casing or casing_of(arm))


def _stump(brush: Brush) -> None:
    for turn in range(0, 360, 51):
        brush.at(0.1, 0, 1 + turn % 4 / 10, turn).patch(_SOOT, (0, 0.15), (0.3, 0), (0, -0.15))
    brush.plate(GUNMETAL, (0, 0.07), (0.3, 0.07), (0.2, 0.01), (0.25, -0.07), (0, -0.07), bevel=0.02)
    brush.dot(FIRE, 0.06, 0, 0.08)
    brush.dot(BRASS, 0.06, 0, 0.035)
