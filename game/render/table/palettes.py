"""The colours of each mat, and of the terrain that stands on it."""

from typing import NamedTuple

from msgspec import Struct

from game.render.core.theme import Colour
from game.table.mats import Mat
from game.table.terrain import Table


class Mottle(NamedTuple):
    """A Mottle is one layer of random patches on a mat. Each patch is so many inches across and down."""

    across: float
    down: float
    share: float
    has_hard_edges: bool = False


class Palette(Struct, frozen=True, eq=False):
    """A Palette holds every colour that differs from mat to mat. The defaults are those of grass.

    No ground is brighter than about 200, so that the white lines drawn over it still show.
    """

    ground: tuple[Colour, Colour] = (58, 76, 50), (100, 101, 66)
    """The mat's patches range from the first colour to the second."""
    mottles: tuple[Mottle, ...] = (
        Mottle(9, 9, 0.62),
        Mottle(3, 3, 0.3),
        Mottle(1, 1, 0.14),
        Mottle(0.3, 0.3, 0.1),
    )
    grain: float = 0.11
    grid: int = 19
    """A line at each foot is this much brighter than the ground, or darker if this is negative."""
    is_pale: bool = False
    """On a pale mat a zone's hatching is darker, and thin lines have dark edges."""
    stain: Colour = (16, 22, 12)
    """This is laid thinly round a piece, where the ground is damp, trodden or in shade."""
    terrain_opacity: float = 1.0
    """Below 1, the ground shows through the terrain, and each piece is outlined."""

    woods_floor: Colour = (38, 54, 35)
    tree: Colour = (62, 106, 54)
    bushes_floor: Colour = (92, 112, 56)
    bush: Colour = (104, 140, 66)
    odd_leaf: Colour = (112, 128, 52)
    """Each plant has a little of this colour."""
    sunlit_leaf: Colour = (190, 220, 120)
    sunlit_shares: tuple[float, float] = 0.0, 0.17
    """A plant's crown, and then its very top, have so much of `sunlit_leaf`."""
    hill: tuple[Colour, Colour] = (100, 106, 64), (140, 138, 90)
    """These are the colours of its foot and its top."""
    hill_light: Colour = (206, 206, 146)
    rock: Colour = (132, 127, 120)
    rock_top: Colour = (143, 139, 132)
    floor: Colour = (96, 95, 90)
    stone: Colour = (176, 171, 158)
    roof: Colour = (104, 110, 118)
    shallows: Colour = (78, 116, 122)
    deep_water: Colour = (44, 82, 106)
    bank: Colour = (112, 102, 74)
    mire: Colour = (62, 68, 44)
    pool: Colour = (72, 102, 98)
    reed: Colour = (146, 150, 84)
    road: Colour = (138, 122, 94)
    earth: Colour = (112, 94, 70)
    concrete: Colour = (158, 158, 150)
    wire: Colour = (168, 172, 176)
    sandbag: Colour = (170, 154, 114)


GRASS: Palette = Palette()
PALETTES = {
    Mat.GRASS: GRASS,
    Mat.DESERT: Palette(
        ground=((132, 108, 74), (178, 154, 110)),
        mottles=(Mottle(12, 8, 0.6), Mottle(5, 1.6, 0.26), Mottle(1.8, 0.35, 0.13)),
        grain=0.09,
        grid=-20,
        is_pale=True,
        stain=(58, 38, 20),
        woods_floor=(92, 80, 48),
        tree=(92, 112, 58),
        bushes_floor=(126, 106, 64),
        bush=(132, 132, 78),
        odd_leaf=(146, 128, 62),
        sunlit_leaf=(220, 220, 140),
        hill=((156, 120, 78), (196, 166, 116)),
        hill_light=(236, 214, 168),
        rock=(152, 106, 78),
        rock_top=(176, 130, 96),
        floor=(124, 106, 84),
        stone=(210, 190, 154),
        roof=(146, 112, 88),
        shallows=(88, 134, 128),
        deep_water=(48, 102, 114),
        bank=(112, 96, 62),
        mire=(96, 86, 54),
        pool=(86, 124, 112),
        reed=(164, 164, 90),
        road=(120, 100, 78),
        earth=(136, 106, 72),
        concrete=(184, 174, 152),
        wire=(58, 50, 46),
        sandbag=(200, 180, 134),
    ),
    Mat.SNOW: Palette(
        ground=((136, 149, 167), (190, 197, 206)),
        mottles=(Mottle(10, 7, 0.6), Mottle(4, 2, 0.28), Mottle(1.4, 0.7, 0.1)),
        grain=0.05,
        grid=-20,
        is_pale=True,
        stain=(40, 54, 78),
        woods_floor=(92, 108, 122),
        tree=(48, 86, 76),
        bushes_floor=(132, 140, 150),
        bush=(108, 112, 98),
        odd_leaf=(74, 104, 104),
        sunlit_leaf=(226, 234, 242),
        sunlit_shares=(0.42, 0.8),
        hill=((150, 163, 182), (198, 205, 215)),
        hill_light=(244, 248, 252),
        rock=(108, 113, 124),
        rock_top=(206, 214, 224),
        floor=(116, 123, 134),
        stone=(206, 211, 218),
        roof=(100, 112, 130),
        shallows=(104, 140, 164),
        deep_water=(46, 80, 112),
        bank=(202, 211, 221),
        mire=(108, 116, 116),
        pool=(130, 164, 182),
        reed=(186, 170, 124),
        road=(126, 123, 122),
        earth=(122, 114, 110),
        concrete=(146, 151, 156),
        wire=(48, 52, 60),
        sandbag=(186, 184, 174),
    ),
    Mat.CITY: Palette(
        ground=((72, 74, 77), (118, 117, 113)),
        mottles=(Mottle(9, 9, 0.45), Mottle(2, 2, 0.26, has_hard_edges=True), Mottle(0.6, 0.6, 0.08)),
        stain=(16, 16, 18),
        woods_floor=(48, 60, 44),
        tree=(70, 106, 62),
        bushes_floor=(72, 88, 58),
        bush=(98, 128, 72),
        hill=((108, 103, 94), (146, 139, 126)),
        hill_light=(206, 200, 186),
        floor=(112, 92, 80),
        stone=(190, 176, 158),
        roof=(88, 102, 120),
        shallows=(70, 102, 108),
        deep_water=(40, 70, 88),
        bank=(134, 132, 126),
        mire=(62, 62, 52),
        pool=(70, 92, 92),
        reed=(132, 134, 88),
        road=(56, 57, 61),
        earth=(106, 96, 86),
        wire=(190, 194, 198),
    ),
    Mat.ASH: Palette(
        ground=((36, 33, 35), (90, 82, 80)),
        mottles=(Mottle(8, 8, 0.62), Mottle(3.5, 2, 0.32), Mottle(0.9, 0.9, 0.16), Mottle(0.3, 0.3, 0.12)),
        grain=0.13,
        stain=(10, 8, 8),
        woods_floor=(34, 28, 26),
        tree=(92, 76, 62),
        bushes_floor=(70, 60, 50),
        bush=(116, 108, 84),
        odd_leaf=(120, 72, 48),
        sunlit_leaf=(214, 180, 140),
        hill=((76, 69, 68), (118, 109, 104)),
        hill_light=(178, 168, 160),
        rock=(98, 94, 102),
        rock_top=(124, 120, 126),
        floor=(84, 79, 77),
        stone=(160, 152, 144),
        roof=(104, 88, 82),
        shallows=(66, 96, 92),
        deep_water=(34, 62, 66),
        bank=(92, 84, 76),
        mire=(48, 48, 34),
        pool=(88, 106, 62),
        reed=(134, 122, 84),
        road=(108, 98, 90),
        earth=(98, 80, 70),
        concrete=(142, 139, 136),
        sandbag=(150, 136, 110),
    ),
}
OVER_A_PHOTOGRAPH = Palette(terrain_opacity=0.4)
"""The player's real terrain is in the photograph, so the pieces that are traced over it must not hide it."""


def palette_of(table: Table) -> Palette:
    """Returns the colours that a table is painted in."""
    return OVER_A_PHOTOGRAPH if table.photograph else PALETTES[table.mat]
