import math
import random
from itertools import combinations

import pytest
from pygame import Rect

from game.render.core import markings, text
from game.render.core.camera import MARGIN, Lens
from game.render.labels.layout import LabelMode, lay_out_labels
from game.render.labels.wording import label_texts
from game.render.table.ground import Ground, territories_of
from game.render.units.appearance import livery_of
from game.render.units.drawn_unit import DrawnUnit
from game.rules.model import events as happened
from game.rules.model.units import Mark
from game.table.shapes import Pose, gap_to_point
from game.table.zones import Area
from tests.render.views import act, blank, parade, put, shift, skirmish, squad


def laid_out(view, lens, wanted=LabelMode.ALL):
    troops = {
        id: DrawnUnit(unit, livery_of(view, unit), lens) for id, unit in view.units.items() if unit.figures
    }
    trailing = [troop for troop in troops.values() if troop.unit.last_move]
    return lay_out_labels(view, troops, trailing, Ground(view.table, territories_of(view), lens), wanted)


def labels_of(view, lens, wanted=LabelMode.ALL):
    return {key: label.rect for key, label in laid_out(view, lens, wanted).items()}


def bases_of(unit, lens):
    return [lens.rect(Area.round([base])) for base in unit.footprints]


def gap(a, b):
    return math.hypot(max(0, a.left - b.right, b.left - a.right), max(0, a.top - b.bottom, b.top - a.bottom))


def hemmed_in(name="Standard Bearer of the Third Company"):
    """A1 is one model in the middle of a block of others, 7″ across."""
    state = blank([squad(name, 1), squad("Mob", 25)], [squad("Other")])
    ring = put(state, "A2", 30, 20)
    state = act(state, ring)
    middle = state.units["A2"].footprints[12]
    aside = happened.Moved("A2", {12: (Pose(middle.x, 18.5, 90),)})
    return act(state, aside, put(state, "A1", middle.x, middle.y)).view()


def crowd(seed, count):
    dice = random.Random(seed)
    entries = [squad("Squad " * dice.randint(1, 9), dice.randint(1, 10)) for _ in range(count)]
    state = blank(entries, entries)
    state = act(state, *(put(state, id, dice.uniform(1, 64), dice.uniform(1, 40)) for id in state.units))
    return act(state, *(shift(state, id, 0, dice.uniform(0, 5)) for id in state.units)).view()


@pytest.mark.parametrize(("seed", "count", "scale"), [(1, 8, 20), (2, 30, 12), (3, 60, 20), (4, 60, 6)])
def test_labels_cover_no_model_and_no_label_and_stay_within_the_margin(seed, count, scale):
    view, lens = crowd(seed, count), Lens(scale)
    labels = list(labels_of(view, lens).values())
    bases = [lens.rect(Area.round([base])) for unit in view.units.values() for base in unit.footprints]
    assert len(labels) > 5
    assert not any(a.colliderect(b) for a, b in combinations(labels, 2))
    assert all(label.collidelist(bases) < 0 for label in labels)
    assert all(
        Rect(0, -48 * scale, 72 * scale + MARGIN, 48 * scale + MARGIN).contains(label) for label in labels
    )


@pytest.mark.parametrize(("seed", "count", "scale"), [(1, 8, 20), (2, 30, 12), (3, 30, 20)])
def test_a_name_is_nearest_its_own_unit_or_has_a_line_to_it(seed, count, scale):
    view, lens, kinds = crowd(seed, count), Lens(scale), set()
    placed = laid_out(view, lens)
    for (id, what), label in placed.items():
        if what != "name":
            continue
        kinds.add(label.leader is None)
        if leader := label.leader:
            end = leader.end[0] / scale, -leader.end[1] / scale
            assert label.rect.collidepoint(leader.start)
            assert min(gap_to_point(base, end) for base in view.units[id].footprints) < 0.1
            others = (other.rect.inflate(-8, -8) for other in placed.values() if other is not label)
            assert not any(rect.clipline(leader.start, leader.end) for rect in others)
        else:
            gaps = {u.id: min(gap(label.rect, b) for b in bases_of(u, lens)) for u in view.units.values()}
            assert min(gaps, key=gaps.get) == id
    assert kinds == {True, False}


def test_a_hemmed_in_unit_keeps_its_whole_name_further_off():
    view = hemmed_in()
    label = laid_out(view, Lens(20))["A1", "name"]
    assert label.leader
    assert label.rect.width > text.width(view.units["A1"].name, markings.PILL_LETTERING, True)


@pytest.mark.parametrize("scale", [11, 14])
def test_two_lines_locked_in_combat_are_all_named(scale):
    entries = [squad(f"Tactical Squad {n}", 10) for n in range(1, 7)]
    state = blank(entries, entries)
    lines = (
        put(state, f"{side}{n + 1}", 4 + 11 * n, y) for side, y in (("A", 9), ("D", 12)) for n in range(6)
    )
    state = act(state, *lines, *(happened.Marked(id, (Mark.FALLING_BACK,)) for id in state.units))
    assert {id for id, what in labels_of(state.view(), Lens(scale)) if what == "name"} == set(state.units)


def test_the_margin_takes_a_label_that_the_table_has_no_room_for():
    state = blank([squad("Rearguard", 1), squad("Mob", 240)], [squad("Other")])
    view = act(state, put(state, "A1", 30, 0.5), put(state, "A2", 8, 2, files=30)).view()
    assert labels_of(view, Lens(20))["A1", "name"].top > 0


@pytest.mark.parametrize(
    ("names", "endings"),
    [
        (["Tactical Support Squad 1", "Tactical Support Squad 12"], ["… 1", "… 12"]),
        (["Legion Terminator Cabal", "Legion Terminator Squad"], ["… Cabal", "… Squad"]),
        (["Legion Veteran Squad 2", "Legion Heavy Squad 2"], [" Veteran 2", " Heavy 2"]),
    ],
)
def test_a_shortened_name_keeps_what_tells_it_apart(names, endings):
    view = blank([squad(name) for name in names], [squad("Other")]).view()
    for id, name, ending in zip(("A1", "A2"), names, endings, strict=True):
        *_, shortest = label_texts(view, view.units[id], [], Lens(20))
        assert shortest.startswith(name[:3]) and shortest.endswith(ending)
        assert len(shortest) < len(name)


def test_with_room_every_unit_is_named_and_every_move_measured():
    view = skirmish().view()
    placed = labels_of(view, Lens(20))
    assert {id for id, what in placed if what == "name"} == set(view.units) - {"A2"}
    assert {id for id, what in placed if what == "distance"} == {"A1", "A3", "A5", "D1"}
    assert ("defender", "zone") in placed


def test_references_mark_every_piece():
    placed = labels_of(parade().view(), Lens(20), LabelMode.REFERENCES)
    assert [mark for mark, what in placed if what == "terrain"] == [
        f"T{n + 1}" for n in range(len(parade().table.terrain))
    ]


def test_a_label_tells_what_matters_and_shortens_by_steps():
    view = act(skirmish(), happened.Joined("D2", "D3")).view()

    def words(id, *company):
        return list(label_texts(view, view.units[id], [view.units[other] for other in company], Lens(20)))

    assert words("D3", "D2")[:4] == [
        "Jumpers + Captain · falling back",
        "Jumpers + leader · falling back",
        "Jumpers + leader",
        "Jumpers",
    ]
    assert words("D3") == ["Jumpers · falling back", "Jumpers"]
    assert words("A10", "A2")[0] == "Carrier · Captain aboard"
    assert words("A9")[0] == "Tank · shaken · immobilised"
    assert words("A7")[0] == "Riders · traitors"


@pytest.mark.parametrize("name", ["", "\0", "\u200b", "two\nlines", "W" * 5000, "\ud800", "部隊"])
def test_any_name_makes_a_label_of_one_line(name):
    state = blank([squad(name)], [squad("Other")])
    label = labels_of(act(state, put(state, "A1", 30, 10)).view(), Lens(20))["A1", "name"]
    assert 15 < label.width < 260
    assert label.height < 26
