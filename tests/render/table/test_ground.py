import math

import pygame
import pytest
from pygame import Rect, Surface

from game.render.core import theme
from game.render.core.camera import Camera, Lens
from game.render.picture import paint
from game.render.table.ground import ground_of
from game.render.table.whole_ground import WholeGround
from game.rules.model import events as happened
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.table.polygons import contains, nearest_on_outline, turned
from game.table.terrain import Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainTraits
from game.table.zones import Edge
from tests.render.views import ELL, act, blank, piece, pixels


def drawn(subject, size=(360, 240)):
    surface = Surface(size, depth=32)
    camera = Camera.fit(surface.get_rect(), getattr(subject, "table", subject), rulers=False)
    paint(surface, camera, subject)
    return surface, camera


def small(*pieces):
    return Table("Small", 18, 12, pieces)


@pytest.mark.parametrize("kind", TerrainKind)
def test_terrain_covers_its_outline_and_leaves_the_hollow_of_a_concave_one(kind):
    ell = piece(kind, [(x * 1.3, y * 1.3) for x, y in ELL], (9, 6), 25)
    (bare, camera), (dressed, _) = drawn(small()), drawn(small(ell))
    changed = {True: [], False: []}
    for x in range(0, 360, 6):
        for y in range(0, 240, 6):
            point = camera.to_table((x, y))
            inside = contains(ell.outline, point)
            if math.dist(point, nearest_on_outline(point, ell.outline)) > (0.1 if inside else 0.9):
                changed[inside].append(bare.get_at((x, y)) != dressed.get_at((x, y)))
    assert all(changed[True])
    assert not any(changed[False])


def test_every_kind_looks_different_and_so_does_impassable_ground():
    pieces = [
        TerrainPiece(k, piece(k, ELL, (9, 6)).outline, TerrainTraits(going))
        for k in TerrainKind
        for going in (TerrainMovement.CLEAR, TerrainMovement.IMPASSABLE)
    ]
    assert len({pixels(drawn(small(one), (120, 80))[0]) for one in pieces}) == 2 * len(TerrainKind)


@pytest.mark.parametrize("kind", TerrainKind)
@pytest.mark.parametrize(
    "outline",
    [
        ((0, 0), (0.05, 0), (0, 0.05)),
        ((-8, 0), (8, 0.5), (8, 0.52)),
        ((-200, -200), (-200, 200), (200, 200), (200, -200)),
        tuple(turned((3 + n % 2, 0), n * 1.8) for n in range(200)),
    ],
    ids=["speck", "sliver", "vast", "jagged"],
)
def test_any_outline_shows(kind, outline):
    assert pixels(drawn(small(piece(kind, outline, (9, 6))))[0]) != pixels(drawn(small())[0])


def test_a_piece_keeps_its_look_when_it_is_moved():
    here, there = (drawn(small(piece(TerrainKind.RUINS, ELL, at)))[0] for at in ((5, 6), (12, 5)))
    assert pixels(here.subsurface(45, 125, 110, 50)) == pixels(there.subsurface(185, 145, 110, 50))


def test_zones_are_tinted_while_deploying_and_edges_stay_coloured():
    state = blank(table=Table("Open"), scenario="rebellion")
    state = act(state, happened.EdgeChosen(Side.DEFENDER, Edge.WEST))
    battle = act(state, happened.PhaseBegan(1, Side.ATTACKER, Phase.MOVEMENT))
    (bare, camera), (zoned, _), (fought, _) = (
        drawn(s, (720, 480)) for s in (state.table, state.view(), battle.view())
    )

    def differs(picture, x):
        return picture.get_at(camera.to_screen((x, 20))) != bare.get_at(camera.to_screen((x, 20)))

    assert [differs(zoned, x) for x in (6, 11.7, 12.3, 29.7, 30.3, 60)] == [
        True,
        True,
        False,
        False,
        True,
        True,
    ]
    assert not any(differs(fought, x) for x in (6, 60))
    assert fought.get_at((0, 200))[:3] == theme.DEFENDER
    assert fought.get_at((719, 200))[:3] == theme.ATTACKER


@pytest.mark.parametrize("zoom", [1, 3.7])
def test_the_rulers_long_ticks_line_up_with_the_table(zoom):
    surface, table = Surface((900, 600), depth=32), Table("Open")
    camera = Camera.fit(surface.get_rect(), table).zoomed(zoom).centred_on((36, 24))
    paint(surface, camera, table)
    x, y = (round(part) for part in camera.to_screen((36, 24)))
    top, left = max(30, camera.table_rect.top - 6), max(44, camera.table_rect.left - 6)
    for tick in (Rect(x - 3, top - 7, 7, 7), Rect(left - 7, y - 3, 7, 7)):
        ink = pygame.mask.from_threshold(surface.subsurface(tick), theme.MUTED, (1, 1, 1))
        assert (ink.count(), ink.centroid()) == (7, (3, 3))


def test_the_ground_as_one_picture_is_that_of_its_tiles_as_wrecks_come_and_go():
    woods, wreck = piece(TerrainKind.WOODS, ELL, (5, 5)), piece(TerrainKind.WRECK, ELL, (9, 7))
    grounds = [ground_of(small(*pieces), (), Lens(15)) for pieces in ([woods], [woods, wreck], [woods])]
    whole, origin = WholeGround(grounds[0]), (30, 210)
    for ground in grounds:
        quick, tiled = Surface((360, 240), depth=32), Surface((360, 240), depth=32)
        window = quick.get_rect().move(-origin[0], -origin[1])
        whole.paint(ground, quick, window, origin)
        ground.paint(tiled, window, origin)
        assert pixels(quick) == pixels(tiled)
