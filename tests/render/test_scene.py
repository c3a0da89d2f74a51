import random

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.render import overlays as laid
from game.render.animation import effects
from game.render.animation.playback import Animation
from game.render.core import theme
from game.render.core.camera import Camera
from game.render.labels.layout import LabelMode
from game.render.picture import paint, thumbnail
from game.render.scene import REST, Scene
from game.render.table import ground
from game.rules.model import events as happened
from game.rules.model.actions import Secret
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.table.shapes import Figure, gap_to_point
from game.table.terrain import Table, TerrainKind
from game.table.zones import Edge
from tests.render.labels.test_layout import labels_of
from tests.render.views import ELL, EVERY_KIND, act, blank, parade, piece, pixels, put, shift, skirmish

SIZE = (760, 520)
VIEWPORT = Rect(30, 20, 700, 480)
UNPAINTED = (255, 0, 255)


class Window:
    """A scene, and a screen that gets only the rectangles that the scene says it painted."""

    def __init__(self):
        self.now = 0.0
        self.scene = Scene(lambda: self.now)
        self.surface, self.screen = canvas(), canvas()

    def frame(self, *shown):
        dirty = self.scene.draw(self.surface, *shown)
        for rect in dirty:
            self.screen.blit(self.surface, rect, rect)
        return dirty

    def settle(self, *shown):
        self.frame(*shown)
        self.now += 2 * REST
        self.frame(*shown)
        assert not self.scene.busy
        return pixels(self.screen)


def canvas():
    surface = Surface(SIZE, depth=32)
    surface.fill(UNPAINTED)
    return surface


def redrawn(*shown):
    surface = canvas()
    paint(surface, *shown)
    return pixels(surface)


def held(unit, dx, dy):
    return tuple(Figure(f.unit, f.number, f.footprint.moved((dx, dy))) for f in unit.figures)


def every_overlay(view, dice):
    unit = dice.choice([unit for unit in view.units.values() if unit.figures])
    bases = unit.footprints
    a, b, c = ((dice.uniform(-2, 74), dice.uniform(-2, 50)) for _ in range(3))
    return [
        laid.Pill(a, "Too close", side="above"),
        laid.DraggedModels(held(unit, 2, 3)[:3], dice.random() < 0.5),
        laid.Ghosts(bases),
        laid.Highlight(bases, crossed=True),
        laid.UnitOutline(bases),
        laid.Pill(bases[0].point, "In the way"),
        laid.TapeMeasure(a, b),
        laid.Route((a, b, c), text="9″"),
        laid.Arrow(b, c, text="Target"),
        laid.SightLines(((a, b), (a, c)), blocked=dice.random() < 0.5),
        laid.Region((a, b, c), dashed=True),
        laid.BlastOrFlame((a, c, b)),
        laid.Lane(bases, (0.6, 0.8), 9, warning="Crossfire"),
        laid.OddsBands(bases, (0, 1), ((2, 1.0), (7, 0.58), (12, 0.03)), text="7+"),
        laid.RangeArea(bases, 12, text="12″"),
        laid.Handles((a, b)),
        effects.Sparks((c,), 0.4),
        effects.ThrownDice(a, (1, 6, 4), dice.choice((0, 0.4)), 4, "to hit 4+"),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_pixels_at_rest_do_not_depend_on_history(seed):
    dice, window, state = random.Random(seed), Window(), skirmish()
    wrecked = act(state, happened.Wrecked(piece(TerrainKind.WRECK, ELL, (30, 33))))
    fighting = act(wrecked, happened.PhaseBegan(1, Side.ATTACKER, Phase.MOVEMENT))
    views = [
        s.view() for s in (parade(), state, wrecked, fighting, act(fighting, shift(fighting, "D4", 1, -9)))
    ]
    camera, view, overlays = Camera.fit(VIEWPORT, state.table), views[0], []
    for _ in range(18):
        for _ in range(3):
            match dice.randrange(7):
                case 0:
                    camera = camera.zoomed(
                        dice.choice((0.6, 1.7)), (dice.randrange(700), dice.randrange(480))
                    )
                case 1 | 2:
                    camera = camera.panned(dice.randint(-90, 90), dice.randint(-90, 90))
                case 3:
                    view = dice.choice(views)
                case 4 | 5:
                    overlays = [*overlays[-3:], *dice.sample(every_overlay(view, dice), 3)]
                case 6:
                    dice.shuffle(overlays)
            window.frame(camera, view, overlays, dice.random() < 0.4)
        assert window.settle(camera, view, overlays) == redrawn(camera, view, overlays)


def test_every_frame_of_an_animation_is_that_of_a_full_redraw():
    before, after, window = parade().view(), skirmish().view(), Window()
    camera, animation = Camera.fit(VIEWPORT, before.table), Animation(before, after)
    for step in range(7):
        moment = animation.at(animation.duration * step / 6)
        window.frame(camera, moment.view, moment.overlays)
        assert pixels(window.screen) == redrawn(camera, moment.view, moment.overlays)


def test_every_overlay_shows_and_leaves_nothing_behind():
    view, window = skirmish().view(), Window()
    camera = Camera.fit(VIEWPORT, view.table)
    bare = window.settle(camera, view)
    for overlay in every_overlay(view, random.Random(1)):
        assert window.settle(camera, view, [overlay]) != bare, overlay
        assert window.settle(camera, view) == bare, overlay


@pytest.mark.parametrize(
    "overlay",
    [
        laid.DraggedModels(()),
        laid.UnitOutline(()),
        laid.Route(()),
        laid.Route(((3, 3), (3, 3))),
        laid.Region(()),
        laid.SightLines(()),
        laid.RangeArea((), 6, text="6″"),
        laid.Lane((), (0, 1), 6, warning="Crossfire"),
        laid.OddsBands((), (0, 1), ((2, 1.0),), text="2+"),
        effects.ThrownDice((3, 3), ()),
        laid.Pill((3, 3), ""),
    ],
    ids=lambda overlay: type(overlay).__name__,
)
def test_an_overlay_of_nothing_draws_nothing(overlay):
    view = blank().view()
    camera = Camera.fit(VIEWPORT, view.table)
    assert redrawn(camera, view, [overlay]) == redrawn(camera, view)


def test_an_idle_frame_paints_nothing():
    state, window = skirmish(), Window()
    camera = Camera.fit(VIEWPORT, state.table)
    assert window.frame(camera, state.view(), [laid.TapeMeasure((1, 1), (9, 9))]) == [VIEWPORT]
    assert window.frame(camera, state.view(), [laid.TapeMeasure((1, 1), (9, 9))]) == []


def test_a_drag_paints_only_round_the_unit():
    view, window = parade().view(), Window()
    camera = Camera.fit(VIEWPORT, view.table)
    window.frame(camera, view, [laid.DraggedModels(held(view.units["A1"], 10, 10))])
    dirty = window.frame(camera, view, [laid.DraggedModels(held(view.units["A1"], 10.5, 10))])
    assert 0 < sum(rect.w * rect.h for rect in dirty) < 9 * 4 * camera.scale**2


def test_moving_one_piece_paints_only_round_it():
    window, camera = Window(), Camera.fit(VIEWPORT, EVERY_KIND)
    here, there = (
        replace(EVERY_KIND, terrain=(*EVERY_KIND.terrain, piece(TerrainKind.WOODS, ELL, (x, 8))))
        for x in (8, 9)
    )
    window.frame(camera, here)
    dirty = window.frame(camera, there)
    assert 0 < sum(rect.w * rect.h for rect in dirty) < VIEWPORT.w * VIEWPORT.h / 4
    assert pixels(window.screen) == redrawn(camera, there)


def test_a_zoom_is_stretched_at_once_and_sharpened_at_rest():
    view, window = parade().view(), Window()
    camera = Camera.fit(VIEWPORT, view.table)
    window.frame(camera, view)
    tank = view.units["A9"].footprints[0].moved((0, 1), 2).moved((1, 0), 0.7).point
    closer = camera.zoomed(3, camera.to_screen(tank))
    assert window.frame(closer, view) == [VIEWPORT]
    assert window.scene.busy
    assert window.screen.get_at(closer.to_screen(tank))[0] > 200
    assert window.settle(closer, view) == redrawn(closer, view)


def test_every_frame_of_a_pan_is_that_of_a_full_redraw():
    view, window, dice = skirmish().view(), Window(), random.Random(1)
    for zoom in (1, 2.5):
        camera = Camera.fit(VIEWPORT, view.table).zoomed(zoom)
        window.settle(camera, view)
        for reach in (3, 40, 40, 200, 900, 200, 40, 3):
            tooltip = Rect(dice.randrange(30, 600), dice.randrange(20, 400), 90, 40)
            window.surface.fill("white", tooltip)
            window.scene.expose(tooltip)
            camera = camera.panned(dice.randint(-reach, reach), dice.randint(-reach, reach))
            overlays = dice.sample(every_overlay(view, dice), 1)
            window.frame(camera, view, overlays)
            assert pixels(window.screen) == redrawn(camera, view, overlays)


def test_a_sketch_has_the_models_in_their_places_and_the_next_frame_is_whole():
    state, window = parade(), Window()
    before, after = state.view(), act(state, shift(state, "A1", 6, 14)).view()
    camera, unlabelled = Camera.fit(VIEWPORT, state.table), canvas()
    paint(unlabelled, camera, after, labels=LabelMode.NONE)
    first = window.settle(camera, before)
    window.frame(camera, after, (), True)
    for base in after.units["A1"].footprints:
        pixel = camera.to_screen(base.point)
        assert window.screen.get_at(pixel) == unlabelled.get_at(pixel)
    assert window.scene.busy and first != pixels(window.screen) != redrawn(camera, after)
    window.frame(camera, after)
    assert not window.scene.busy and pixels(window.screen) == redrawn(camera, after)


def test_a_long_run_of_sketches_catches_up_with_wrecks_and_new_sprites():
    state, window = parade(), Window()
    camera = Camera.fit(VIEWPORT.inflate(-14, -14), state.table)  # No other test has drawn at this zoom.
    window.settle(camera, state.view())
    state = act(
        state, put(state, "A9", 40, 22, facing=37), happened.Wrecked(piece(TerrainKind.WRECK, ELL, (60, 24)))
    )
    spots = [Rect(camera.to_screen(point), (9, 9)) for point in ((39.5, 22.5), (58, 23))]
    seen = []
    for step in range(2):
        window.frame(camera, act(state, shift(state, "A1", 0, step)).view(), (), True)
        seen.append([pixels(window.screen.subsurface(spot)) for spot in spots])
    window.settle(camera, state.view())
    for spot, rough, later in zip(spots, *seen, strict=True):
        assert rough != later == pixels(window.screen.subsurface(spot))


def test_zooming_out_shows_the_table_beyond_the_last_picture():
    view, window = parade().view(), Window()
    whole = Camera.fit(VIEWPORT, view.table)
    window.frame(whole.zoomed(5), view)
    window.frame(whole, view)
    red, green, blue, _ = window.screen.get_at(whole.to_screen((5, 14)))
    assert green > red > blue
    assert window.screen.get_at((VIEWPORT.right - 2, VIEWPORT.bottom - 2))[:3] == theme.BACKGROUND


def test_what_was_painted_over_is_put_back():
    view, window = parade().view(), Window()
    camera, tooltip = Camera.fit(VIEWPORT, view.table), Rect(35, 25, 200, 90)
    window.frame(camera, view)
    window.surface.fill("white", tooltip)
    window.scene.expose(tooltip)
    assert window.frame(camera, view) == [tooltip]
    assert pixels(window.surface) == redrawn(camera, view)


def test_a_new_viewport_or_table_size_is_drawn_afresh():
    window = Window()
    for box, table in (
        (VIEWPORT, EVERY_KIND),
        (VIEWPORT, Table("Small", 30, 40)),
        (Rect((0, 0), SIZE), EVERY_KIND),
    ):
        window.frame(Camera.fit(box, table), table)
        assert pixels(window.screen) == redrawn(Camera.fit(box, table), table)


@pytest.mark.parametrize("size", [(1, 1), (40, 3), (90, 70)])
@pytest.mark.parametrize("sides", [(72, 48), (240, 0.5), (0.1, 0.1)])
def test_a_cramped_window_or_odd_table_stays_inside_its_viewport(size, sides):
    view, window, viewport = parade(blank(table=Table("Odd", *sides))).view(), Window(), Rect((9, 9), size)
    camera = Camera.fit(viewport, view.table)
    for shown in (camera, camera.zoomed(9), camera.zoomed(9).panned(50, 50), camera):
        window.settle(shown, view)
    untouched = pygame.mask.from_threshold(window.surface, UNPAINTED, (1, 1, 1))
    assert untouched.count() == SIZE[0] * SIZE[1] - size[0] * size[1]


def test_a_thumbnail_has_the_size_asked_for_and_shows_the_armies():
    empty, full = thumbnail(blank().view(), (240, 200)), thumbnail(parade().view(), (240, 200))
    assert full.size == (240, 200)
    assert thumbnail(EVERY_KIND, (240, 200), trimmed=True).size == (240, 160)
    counts = [
        pygame.mask.from_threshold(s.subsurface(0, 150, 240, 25), theme.ATTACKER, (30, 30, 30)).count()
        for s in (empty, full)
    ]
    assert counts[0] == 0 < counts[1]


def test_a_secret_does_not_linger_while_a_zoom_is_stretched():
    state, window = act(parade(), happened.PickedInSecret(Side.DEFENDER, Secret(frozenset({"A1"})))), Window()
    camera = Camera.fit(VIEWPORT, state.table)
    window.frame(camera, state.view(Side.DEFENDER))
    window.frame(camera.zoomed(1.2), state.view())
    assert pixels(window.screen) == redrawn(camera.zoomed(1.2), state.view())


def test_a_label_gives_way_to_dice_and_comes_back():
    view, window = parade().view(), Window()
    camera = Camera.fit(VIEWPORT, view.table)
    bare, unlabelled = window.settle(camera, view), canvas()
    paint(unlabelled, camera, view, labels=LabelMode.NONE)
    label = labels_of(view, camera.lens)["A1", "name"].move(camera.origin)
    far_end = Rect(label.right - 6, label.top, 6, label.height)
    assert pixels(window.screen.subsurface(far_end)) != pixels(unlabelled.subsurface(far_end))
    window.settle(camera, view, [effects.ThrownDice(camera.to_table((label.left, label.centery + 40)), (1,))])
    assert pixels(window.screen.subsurface(far_end)) == pixels(unlabelled.subsurface(far_end))
    assert window.settle(camera, view) == bare


def test_a_range_is_tinted_evenly_up_to_its_line_and_not_beyond():
    view = parade().view()
    camera, bases = Camera.fit(VIEWPORT, view.table).zoomed(2), view.units["A1"].footprints
    bare, ringed, dice, seen = canvas(), canvas(), random.Random(1), set()
    paint(bare, camera, view.table)
    paint(ringed, camera, view.table, [laid.RangeArea(bases, 30, tint=0.5)])
    for _ in range(2000):
        pixel = dice.randrange(100, 700), dice.randrange(80, 480)
        beyond = min(gap_to_point(base, camera.to_table(pixel)) for base in bases) - 30
        if abs(beyond) > 0.3:
            was = bare.get_at(pixel).g
            assert ringed.get_at(pixel).g == pytest.approx(was if beyond > 0 else (was + 255) / 2, abs=3)
            seen.add(beyond > 0)
    assert seen == {True, False}


@pytest.mark.parametrize("seed", range(3))
def test_a_stretched_frame_leaves_no_pixel_of_the_one_before(seed):
    view, window, dice = parade().view(), Window(), random.Random(seed)
    camera = Camera.fit(VIEWPORT, view.table).zoomed(1 + seed)
    window.frame(camera, view)
    for _ in range(25):
        about = dice.randrange(700), dice.randrange(480)
        before, camera = camera, camera.zoomed(dice.choice((0.7, 1.3)), about)
        if camera.lens != before.lens:
            window.surface.fill(UNPAINTED)
            window.frame(camera, view)
            untouched = pygame.mask.from_threshold(window.surface, UNPAINTED, (1, 1, 1))
            assert untouched.count() == SIZE[0] * SIZE[1] - VIEWPORT.w * VIEWPORT.h


def test_overlays_that_change_only_at_the_end_of_their_list_are_all_shown():
    view, window, dice = skirmish().view(), Window(), random.Random(1)
    camera, (first, second, *others) = Camera.fit(VIEWPORT, view.table), every_overlay(view, dice)
    for overlays in (
        [first, second, others[0]],
        [first, second, others[1]],
        [first, second, others[2], others[1]],
        [first, second],
        [first, others[3], second],
        [second],
    ):
        window.frame(camera, view, overlays)
        assert pixels(window.screen) == redrawn(camera, view, overlays)


def test_the_battles_ground_is_drawn_ahead_during_the_set_up():
    state, window = act(blank(), happened.EdgeChosen(Side.ATTACKER, Edge.SOUTH)), Window()
    camera = Camera.fit(VIEWPORT.inflate(-22, -22), state.table)  # No other test has drawn at this zoom.
    assert any(claim.zone for claim in ground.territories_of(state.view()))
    window.frame(camera, state.view())
    while window.scene.draw_ahead():
        pass
    drawn = ground._tile.cache_info().misses
    battle = act(state, happened.PhaseBegan(1, Side.ATTACKER, Phase.MOVEMENT)).view()
    assert window.frame(camera, battle)
    assert ground._tile.cache_info().misses == drawn and not window.scene.draw_ahead()


@pytest.mark.parametrize("zoom", [1, 1.3, 4])
def test_a_pan_with_pauses_and_changing_overlays_is_that_of_a_full_redraw(zoom):
    dice, view, window = random.Random(zoom), skirmish().view(), Window()
    camera = Camera.fit(VIEWPORT, view.table).zoomed(zoom, VIEWPORT.center)
    window.settle(camera, view)
    for step in range(30):
        if step % 5:
            camera = camera.panned(dice.randint(-70, 70), dice.randint(-70, 70))
        elif step % 2:
            window.now += 2 * REST
        overlays = dice.sample(every_overlay(view, dice), step % 3)
        window.frame(camera, view, overlays)
        assert pixels(window.screen) == redrawn(camera, view, overlays), step


def test_a_zoom_straight_after_a_pan_stretches_the_picture_that_was_panned_to():
    view, hurried, rested = skirmish().view(), Window(), Window()
    start = Camera.fit(VIEWPORT, view.table).zoomed(3, VIEWPORT.center)
    panned = start.panned(150, -90)
    hurried.settle(start, view)
    hurried.frame(panned, view)
    rested.settle(panned, view)
    for window in (hurried, rested):
        window.frame(panned.zoomed(1.2, VIEWPORT.center), view)
    assert pixels(hurried.screen) == pixels(rested.screen)
