"""Mats, and photographs that stand in for them."""

from io import BytesIO

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw
from pygame import Surface

from game.pictures import Picture
from game.render.core.camera import Camera
from game.render.scene import Scene
from game.table.mats import Mat, Photograph
from game.table.terrain import Table, TerrainKind
from tests.render.table.test_ground import drawn, small
from tests.render.views import ELL, piece, pixels

RED, BLUE = (255, 0, 0), (0, 0, 255)


def seen_at(x, y):
    """Where a pinhole camera, south of an 18″ by 12″ table and to one side, sees a point of it."""
    distance = 14 + y + 0.2 * x
    return 0.45 + 0.65 * (x - 9) / distance, 22 / distance - 0.65


def photograph_of_a_chessboard():
    """Its squares are 3″, and the south-west one is red."""
    image = Image.new("RGB", (800, 600), "white")
    for x in range(6):
        for y in range(4):
            square = [seen_at(3 * (x + dx), 3 * (y + dy)) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))]
            ImageDraw.Draw(image).polygon([(a * 800, b * 600) for a, b in square], (RED, BLUE)[(x + y) % 2])
    image.save(data := BytesIO(), "PNG")
    corners = seen_at(0, 12), seen_at(18, 12), seen_at(18, 0), seen_at(0, 0)
    return Photograph(Picture("board.png", data.getvalue()), corners)


def test_a_photograph_taken_from_an_angle_lies_square_on_the_table():
    surface, camera = drawn(replace(small(), photograph=photograph_of_a_chessboard()))
    near_the_lines = [3 * n + aside for n in range(6) for aside in (0.3, 2.7)]
    for x in near_the_lines:
        for y in near_the_lines[:8]:
            red, _, blue, _ = surface.get_at(camera.to_screen((x, y)))
            assert (red - blue) * (-1) ** (x // 3 + y // 3) > 150, (x, y)


def test_a_photograph_shows_through_the_terrain_that_is_traced_over_it():
    bare = replace(small(), photograph=photograph_of_a_chessboard())
    house = piece(TerrainKind.BUILDING, ((0, 0), (9, 0), (9, 9), (0, 9)), (3, 3))
    (plain, camera), (traced, _) = drawn(bare), drawn(replace(bare, terrain=(house,)))
    colour = traced.get_at(spot := camera.to_screen((7.5, 7.5)))
    assert colour != plain.get_at(spot)
    assert colour.r - colour.b > 100


@pytest.mark.parametrize("kind", [TerrainKind.WOODS, TerrainKind.HILL, TerrainKind.RIVER, TerrainKind.ROAD])
def test_each_mat_recolours_the_terrain_as_well_as_the_ground(kind):
    table = small(piece(kind, ((0, 0), (8, 0), (8, 8), (0, 8)), (2, 2)))
    pictures = [drawn(replace(table, mat=mat))[0] for mat in Mat]
    for part in ((100, 100, 40, 40), (280, 100, 40, 40)):
        assert len({pygame.transform.average_color(each, part) for each in pictures}) == len(Mat)


def test_a_scene_repaints_everything_when_only_the_mat_changes():
    table = Table("Small", 18, 12, (piece(TerrainKind.WOODS, ELL, (9, 6)),))
    surface, scene = Surface((360, 240), depth=32), Scene()
    camera = Camera.fit(surface.get_rect(), table, rulers=False)
    for each in (
        table,
        replace(table, mat=Mat.SNOW),
        replace(table, photograph=photograph_of_a_chessboard()),
    ):
        scene.draw(surface, camera, each)
        assert pixels(surface) == pixels(drawn(each)[0])
