import pytest

from game.render.core.camera import Lens
from game.render.labels.layout import LabelMode
from game.table.polygons import contains
from tests.export.games import set_up_views
from tests.render.labels.test_layout import labels_of


def labels_on_terrain(mode):
    view, lens = set_up_views()[-1], Lens(24, 1.5)
    labels = labels_of(view, lens, mode)
    assert {(id, "name") for id, unit in view.units.items() if unit.figures and not unit.joined} <= set(
        labels
    )
    return [
        key
        for key, label in labels.items()
        if any(
            contains(piece.outline, (x / 24, -y / 24))
            for piece in view.table.terrain
            for x in range(label.left, label.right, 8)
            for y in range(label.top, label.bottom, 8)
        )
    ]


@pytest.mark.parametrize("mode", [LabelMode.NAMES, LabelMode.REFERENCES])
def test_the_reports_labels_keep_off_terrain_that_the_windows_would_cover(mode):
    assert labels_on_terrain(LabelMode.ALL)
    assert labels_on_terrain(mode) == []
