from io import BytesIO
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image
from pygame import Rect, Surface

from game.pictures import Picture
from game.render.core import theme
from game.render.core.camera import Lens
from game.render.core.stamps import blit_stamps
from game.render.units import sprites
from game.render.units.appearance import Livery, ModelBuild, ModelLook, livery_of, model_looks
from game.render.units.drawn_unit import DrawnUnit
from game.render.units.equipment import Arm, Equipment, Physique, Shape
from game.rules.model import events as happened
from game.rules.model.actions import Secret
from game.rules.model.sides import Side
from game.rules.model.units import DAMAGE
from game.table.shapes import Base, Footprint, gap_to_point
from tests.render.views import act, parade, pixels, shift, skirmish

RED = Livery(Side.ATTACKER, theme.ATTACKER)


def drawn(look, facing=90, scale=30, size=120):
    surface = Surface((size, size), pygame.SRCALPHA)
    batch = sprites.model_sprites([(look, Footprint(look.base, 0, 0, facing))], Lens(scale))
    blit_stamps(surface, batch.within(Rect(-size // 2, -size // 2, size, size)), (size // 2, size // 2))
    return surface


@pytest.mark.parametrize("build", ModelBuild)
@pytest.mark.parametrize(("base", "facing"), [(Base(2.4), 0), (Base(3, 1.5), 33), (Base(1.5, 2.5), 270)])
def test_what_is_solid_is_the_base_at_its_true_size(build, base, facing):
    unarmed = ModelLook(RED, build, base, equipment=Equipment(arms=()))
    surface, footprint = drawn(unarmed, facing), Footprint(base, 0, 0, facing)
    for x in range(0, 120, 2):
        for y in range(0, 120, 2):
            outside = gap_to_point(footprint, ((x + 0.5 - 60) / 30, (60 - y - 0.5) / 30)) * 30
            is_jet = build is ModelBuild.JUMP and 0 < outside < 9
            if abs(outside) > 1.5 and not is_jet:
                assert (surface.get_at((x, y)).a > 240) == (outside < 0), (x, y)


def test_a_vast_base_is_its_true_size_at_the_closest_zoom():
    base, window = Base(200, 100), Rect(50 * 140 - 20, -10, 40, 20)
    surface = Surface(window.size, pygame.SRCALPHA)
    batch = sprites.model_sprites([(ModelLook(RED, ModelBuild.TANK, base), Footprint(base, 0, 0))], Lens(140))
    blit_stamps(surface, batch.within(window), (-window.x, -window.y))
    assert [surface.get_at((x, 10)).a > 240 for x in (18, 22)] == [True, False]


def test_every_build_and_state_looks_different_even_in_one_colour():
    plain = ModelLook(RED, ModelBuild.FOOT, Base(2))
    looks = [
        *(replace(plain, build=build) for build in ModelBuild),
        *(replace(plain, damage=(status,)) for status in DAMAGE),
        *(replace(plain, wounds=(left, 3)) for left in (1, 2)),
        replace(plain, leader=True),
        replace(plain, leader=True, character=True),
        replace(plain, smoke=True),
        replace(plain, livery=replace(RED, side=Side.DEFENDER)),
        replace(plain, livery=replace(RED, trace=theme.DEFENDER)),
    ]
    assert len({pixels(drawn(look)) for look in looks}) == len(looks)


def test_every_physique_and_weapon_looks_different():
    kits = [
        *(Equipment(physique) for physique in Physique),
        *(Equipment(arms=(Arm(s), Arm(s))) for s in Shape),
    ]
    looks = [ModelLook(RED, ModelBuild.FOOT, Base(1), equipment=kit) for kit in kits]
    assert len({pixels(drawn(look, scale=60)) for look in looks}) == len(looks) - 1  # A rifleman comes twice.


@pytest.mark.parametrize("scale", [11, 19])
def test_roles_and_sides_differ_in_grey_with_the_whole_table_in_view(scale):
    plain = ModelLook(RED, ModelBuild.FOOT, Base(1))
    looks = [
        plain,
        replace(plain, leader=True),
        replace(plain, equipment=Equipment(arms=(Arm(Shape.FLAMER),))),
        replace(plain, equipment=Equipment(arms=(Arm(Shape.BEAM, heavy=True),))),
        replace(plain, livery=replace(RED, side=Side.DEFENDER)),
    ]
    greys = [pixels(pygame.transform.grayscale(drawn(look, scale=scale, size=40)))[::3] for look in looks]
    for one, other in combinations(greys, 2):
        assert sum(abs(a - b) > 50 for a, b in zip(one, other, strict=True)) >= 8


@pytest.mark.parametrize("build", list(ModelBuild)[ModelBuild.WALKER.value - 1 :])
def test_the_loss_of_each_of_a_vehicles_guns_shows(build):
    guns = (Arm(Shape.CANNON, True), *[Arm(Shape.MACHINE_GUN, True)] * 2, Arm(Shape.RIFLE))
    states = [tuple(replace(gun, lost=n == lost) for n, gun in enumerate(guns)) for lost in range(5)]
    looks = [ModelLook(RED, build, Base(3.5, 2.5), equipment=Equipment(arms=arms)) for arms in states]
    assert len({pixels(drawn(look)) for look in looks}) == 5


@pytest.mark.parametrize(
    ("build", "base", "facing", "red_at", "green_at"),
    [
        (ModelBuild.FOOT, Base(3), 200, (45, 45), (75, 45)),
        (ModelBuild.TANK, Base(3.5, 2.5), 90, (45, 35), (75, 35)),
        (ModelBuild.TANK, Base(3.5, 2.5), 0, (85, 45), (85, 75)),
        (ModelBuild.TANK, Base(9, 6), 180, (20, 100), (20, 20)),
    ],
)
def test_a_picture_is_upright_on_troops_and_turns_with_a_vehicle(build, base, facing, red_at, green_at):
    image = Image.new("RGB", (80, 80), "blue")
    image.paste((255, 0, 0), (0, 0, 40, 40))
    image.paste((0, 255, 0), (40, 0, 80, 40))
    image.save(file := BytesIO(), "PNG")
    surface = drawn(ModelLook(RED, build, base, picture=Picture("own.png", file.getvalue())), facing)
    assert tuple(surface.get_at(red_at)) == pytest.approx((255, 0, 0, 255), abs=4)
    assert tuple(surface.get_at(green_at)) == pytest.approx((0, 255, 0, 255), abs=4)


def looks_in(view, id):
    unit = view.units[id]
    return [look for look, _ in model_looks(unit, livery_of(view, unit), unit.figures)]


def test_looks_follow_the_units():
    view = skirmish().view()
    assert [looks_in(view, f"D{n}")[0].build.name.lower() for n in range(3, 13)] == [
        *("jump", "monster", "bike", "jetbike", "cavalry", "walker", "tank", "transport", "skimmer", "buggy")
    ]
    assert [look.leader for look in looks_in(view, "A1")] == [True] + [False] * 9
    assert (looks_in(view, "D2")[0].character, looks_in(view, "D2")[0].wounds) == (True, (1, 3))
    assert looks_in(view, "A7")[0].livery == Livery(Side.DEFENDER, theme.DEFENDER, theme.ATTACKER)


def test_a_hidden_traitor_is_marked_for_its_keeper_alone():
    state = act(parade(), happened.PickedInSecret(Side.DEFENDER, Secret(frozenset({"A1"}))))
    traces = [looks_in(state.view(viewer), "A1")[0].livery.trace for viewer in (None, *Side)]
    assert traces == [None, None, theme.DEFENDER]


def test_sparks_lie_where_enemies_touch():
    units = skirmish().units
    sparks = DrawnUnit(units["A1"], RED, Lens(20)).sparks([units["D1"]])
    touching = [(base.x * 20, -(base.y - base.base.reach) * 20) for base in units["D1"].footprints[:5]]
    assert [rect.center for rect in sparks.rects] == [pytest.approx(point, abs=1.5) for point in touching]


@pytest.mark.parametrize(
    ("length", "rolled", "words"),
    [(8, 8, "8″"), (9.98, 10, "10″"), (6.24, 9, "6.2″ of 9″"), (4.5, None, "4.5″")],
)
def test_a_move_leaves_ghosts_an_arrow_and_its_distance(length, rolled, words):
    state = parade()
    troop = DrawnUnit(act(state, shift(state, "A3", 0, length, rolled)).units["A3"], RED, Lens(20))
    assert troop.distance == words
    starts = [pytest.approx((base.x * 20, -80), abs=1.5) for base in state.units["A3"].footprints]
    assert [rect.center for rect in troop.ghosts.rects] == starts
    assert [y for _, y in troop.path] == pytest.approx([4.6, 4 + length - 0.7], abs=0.25)
