import random
from itertools import combinations

import pytest
from pygame import Rect

from game.render.camera import Lens
from game.render.ground import Ground, claims_of
from game.render.labels import Labels, lay_out, wordings
from game.render.looks import livery_of
from game.render.troops import Troop
from game.rules import events as happened
from game.table.zones import Area
from tests.render.staging import act, blank, parade, put, shift, skirmish, squad


def labels_of(view, lens, wanted=Labels.ALL):
    troops = {id: Troop(unit, livery_of(view, unit), lens) for id, unit in view.units.items() if unit.figures}
    trailing = [troop for troop in troops.values() if troop.unit.last_move]
    placed = lay_out(view, troops, trailing, Ground(view.table, claims_of(view), lens), wanted)
    return {key: rect for key, (_, rect) in placed.items()}


def crowd(seed, count):
    dice = random.Random(seed)
    entries = [squad("Squad " * dice.randint(1, 9), dice.randint(1, 10)) for _ in range(count)]
    state = blank(entries, entries)
    state = act(state, *(put(state, id, dice.uniform(1, 64), dice.uniform(1, 40)) for id in state.units))
    return act(state, *(shift(state, id, 0, dice.uniform(0, 5)) for id in state.units)).view()


@pytest.mark.parametrize(("seed", "count", "scale"), [(1, 8, 20), (2, 30, 12), (3, 60, 20), (4, 60, 6)])
def test_labels_cover_no_model_and_no_label_and_stay_on_the_table(seed, count, scale):
    view, lens = crowd(seed, count), Lens(scale)
    labels = list(labels_of(view, lens).values())
    bases = [lens.rect(Area.round([base])) for unit in view.units.values() for base in unit.footprints]
    assert len(labels) > 5
    assert not any(a.colliderect(b) for a, b in combinations(labels, 2))
    assert all(label.collidelist(bases) < 0 for label in labels)
    assert all(Rect(0, -48 * scale, 72 * scale, 48 * scale).contains(label) for label in labels)


def test_with_room_every_unit_is_named_and_every_move_measured():
    view = skirmish().view()
    placed = labels_of(view, Lens(20))
    assert {id for id, what in placed if what == "name"} == set(view.units) - {"A2"}
    assert {id for id, what in placed if what == "distance"} == {"A1", "A3", "A5", "D1"}
    assert ("defender", "zone") in placed


def test_references_mark_every_piece():
    placed = labels_of(parade().view(), Lens(20), Labels.REFERENCES)
    assert [mark for mark, what in placed if what == "terrain"] == [f"T{n}" for n in range(1, 9)]


def test_a_label_tells_what_matters_and_shortens_by_steps():
    view = act(skirmish(), happened.Joined("D2", "D3")).view()

    def words(id, *company):
        return list(wordings(view, view.units[id], [view.units[other] for other in company], Lens(20)))

    assert words("D3", "D2")[:3] == [
        "Jumpers + Captain · falling back",
        "Jumpers +1 · falling back",
        "Jumpers +1",
    ]
    assert words("D3")[-1] == "D3"
    assert words("A10", "A2")[0] == "Carrier · Captain aboard"
    assert words("A9")[0] == "Tank · shaken · immobilised"
    assert words("A7")[0] == "Riders · traitors"


@pytest.mark.parametrize("name", ["", "\0", "\u200b", "two\nlines", "W" * 5000, "\ud800", "部隊"])
def test_any_name_makes_a_label_of_one_line(name):
    state = blank([squad(name)], [squad("Other")])
    label = labels_of(act(state, put(state, "A1", 30, 10)).view(), Lens(20))["A1", "name"]
    assert 15 < label.width < 200
    assert label.height < 26
