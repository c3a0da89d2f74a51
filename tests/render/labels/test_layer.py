from itertools import combinations

import pytest
from pygame import Rect, Surface

from game.render import overlays as laid
from game.render.animation import effects
from game.render.core import markings, theme
from game.render.core.camera import Camera, Lens
from game.render.layer_stack import LayerStack
from game.render.picture import paint
from game.render.units.appearance import livery_of
from game.table.shapes import Figure, centre_of
from tests.render.labels.test_layout import bases_of, crowd, gap, hemmed_in, laid_out
from tests.render.views import act, blank, parade, pixels, put, skirmish

LENS = Lens(20)


def stamps_of(view, overlays, lens=LENS):
    stage = LayerStack(view, lens)
    stage.show(view, overlays)
    return stage.stamps(lens.rect(view.table.area).inflate(200, 200))


def places(image, stamps):
    return [rect for shown, rect in stamps if shown.size == image.size and pixels(shown) == pixels(image)]


def note(words, colour=theme.TEXT):
    return markings.pill(words, colour, 1.0, 13)


def all_bases(view):
    return [rect for unit in view.units.values() for rect in bases_of(unit, LENS)]


def test_a_pill_on_free_ground_stays_where_it_is_put():
    [rect] = places(note("Here"), stamps_of(parade().view(), [laid.Pill((30, 15), "Here")]))
    assert rect.center == (600, -300)


@pytest.mark.parametrize("id", ["A1", "A9", "D1", "D12"])
def test_pills_move_off_models_and_off_each_other_but_not_far(id):
    view = skirmish().view()
    bases = view.units[id].footprints
    x, y = centre_of(bases)
    overlays = [
        laid.Pill((x, y), "83% to regroup"),
        laid.Pill((x, y), "The edge is 0″ away"),
        laid.Lane(bases, (0, -1), 0, warning="Crossfire"),
        laid.Arrow((x - 1, y), (x + 1, y), theme.TEXT, "Chases"),
    ]
    images = note("83% to regroup"), note("The edge is 0″ away"), note("Crossfire", theme.BAD), note("Chases")
    stamps = stamps_of(view, overlays)
    rects = [rect for image in images for rect in places(image, stamps)]
    assert len(rects) == 4
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
    assert all(rect.collidelist(all_bases(view)) < 0 for rect in rects)
    assert all(min(gap(rect, base) for base in bases_of(view.units[id], LENS)) < 100 for rect in rects)


def test_a_pill_steps_aside_for_a_label_and_for_models_in_the_hand():
    view = parade().view()
    label = laid_out(view, LENS)["A1", "name"]
    stamps = stamps_of(view, [laid.Pill((label.rect.centerx / 20, -label.rect.centery / 20), "9″")])
    assert label.rect in places(label.image, stamps)
    assert not label.rect.colliderect(*places(note("9″"), stamps))
    tank = view.units["A9"].footprints[0].moved((0, 1), 10)
    stamps = stamps_of(view, [laid.Pill(tank.point, "9″"), laid.DraggedModels((Figure("A9", 0, tank),))])
    assert not bases_of(view.units["A9"], LENS)[0].move(0, -200).colliderect(*places(note("9″"), stamps))


def test_a_pill_that_must_go_far_has_a_line_back():
    view = hemmed_in()
    at = view.units["A1"].footprints[0].point
    stamps = stamps_of(view, [laid.Pill(at, "Expect 2 casualties", theme.BAD)])
    [rect], [dot] = (
        places(i, stamps) for i in (note("Expect 2 casualties", theme.BAD), markings.dot(theme.BAD, 1.6)[0])
    )
    assert dot.collidepoint(LENS.at(at))
    assert rect.collidelist(all_bases(view)) < 0


def test_a_band_s_odds_cross_the_lane_to_keep_off_models():
    state = blank()
    state = act(state, put(state, "A1", 30, 10))
    bands = laid.OddsBands(state.units["A1"].footprints, (0, 1), ((8, 0.58),))
    odds = markings.caption("58% get this far", theme.lighter(bands.colour, 0.65), 11)
    [free] = places(odds, stamps_of(state.view(), [bands]))
    [moved] = places(odds, stamps_of(act(state, put(state, "D9", 39, 20)).view(), [bands]))
    assert moved.right < 30 * 20 < 36 * 20 < free.left
    assert moved.centery == free.centery


@pytest.mark.parametrize("faint", [False, True])
@pytest.mark.parametrize("scale", [3, 8, 20])
def test_the_unit_selected_or_pointed_at_shows_its_whole_label(faint, scale):
    for view in (hemmed_in("Bearer of the Standard " * 4 + "2"), crowd(4, 60)):
        unit = max(view.units.values(), key=lambda unit: len(unit.name))
        whole = markings.pill(unit.name.strip(), theme.TEXT, 1.0, tint=livery_of(view, unit).colour)
        assert not places(
            whole, stamps_of(view, [laid.UnitOutline(unit.footprints, theme.GOOD)], Lens(scale))
        )
        stamps = stamps_of(view, [laid.UnitOutline(unit.footprints, faint=faint)], Lens(scale))
        assert places(whole, stamps[-1:])


def test_a_whole_label_does_not_move_when_its_unit_is_pointed_at():
    view = parade().view()
    label = laid_out(view, LENS)["A1", "name"]
    before, after = (
        stamps_of(view, shown) for shown in ([], [laid.UnitOutline(view.units["A1"].footprints)])
    )
    assert places(label.image, before) == places(label.image, after) == [label.rect]


@pytest.mark.parametrize("line", [laid.Arrow, lambda start, end: laid.TapeMeasure(start, end, "")])
def test_a_line_passes_behind_a_label(line):
    view = parade().view()
    camera = Camera.fit(Rect(0, 0, 1200, 800), view.table)
    label = laid_out(view, camera.lens)["A1", "name"].rect.move(camera.origin)
    x, y = camera.to_table(label.center)
    bare, crossed = Surface((1200, 800), depth=32), Surface((1200, 800), depth=32)
    paint(bare, camera, view)
    paint(crossed, camera, view, [line((x, y + 8), (x, y - 3))])
    inside, above = label.inflate(-20, -2), label.move(0, -label.height)
    assert pixels(bare.subsurface(inside)) == pixels(crossed.subsurface(inside))
    assert pixels(bare.subsurface(above)) != pixels(crossed.subsurface(above))


def test_a_gliding_unit_takes_its_label_along():
    view = parade().view()
    unit, label = view.units["A1"], laid_out(view, LENS)["A1", "name"]
    figures = tuple(Figure("A1", f.number, f.footprint.moved((0, 1), 7)) for f in unit.figures)
    shown = places(label.image, stamps_of(view, [effects.MovingModels(unit, livery_of(view, unit), figures)]))
    assert shown == [label.rect.move(0, -140)]
