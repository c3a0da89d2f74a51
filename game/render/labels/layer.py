"""All the words on the table: units' labels and overlays' notes, kept out of one another's way."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pygame import Rect

from game.render.core.camera import Lens
from game.render.core.stamps import StampBatch, StampSheet, move_stamp
from game.render.labels.layout import full_label
from game.render.labels.placement import Label, OverlayNote, label_bounds, note_ground, place_note
from game.render.units.drawn_unit import DrawnUnit
from game.rules.model.view import View
from game.table.shapes import Figure, Footprint

_Key = tuple[str, str]
_ANYWHERE = Rect(-(2**28), -(2**28), 2**29, 2**29)


class LabelLayer:
    """A LabelLayer chooses which labels and notes show in each frame.

    A label that stays the same keeps its sheet, so that it is not painted again.
    """

    def __init__(self, lens: Lens) -> None:
        self._lens, self._page = lens, _ANYWHERE
        self._view: View | None = None
        self._troops: Mapping[str, DrawnUnit] = {}
        self._labels: dict[_Key, tuple[Label, StampBatch]] = {}
        self._standing: dict[_Key, tuple[Label, StampBatch]] = {}
        """The labels of the units that are not lifted."""
        self._rects: list[Rect] = []
        self._singled_out: list[Footprint] | None = None
        self._full: dict[_Key, Label] = {}
        self._on_top: list[tuple[Label, StampBatch, StampBatch]] = []
        self._hidden: set[int] | None = None

    def muster(
        self, view: View | None, troops: Mapping[str, DrawnUnit], labels: Mapping[_Key, Label]
    ) -> None:
        """Takes the units and the laid-out labels of a new View."""
        self._view, self._troops, before = view, troops, self._labels
        self._page = label_bounds(view.table, self._lens) if view else _ANYWHERE
        self._labels = {
            key: before[key]
            if key in before and before[key][0] == label
            else (label, label.sheet(self._lens))
            for key, label in labels.items()
        }

    def without(self, units: Collection[str]) -> dict[_Key, Label]:
        """Returns the labels that were laid out last, less those of some units."""
        return {key: label for key, (label, _) in self._labels.items() if key[0] not in units}

    def stand(self, lifted: Collection[str]) -> None:
        """Hides the labels of the `lifted` units, and shows all the others."""
        self._standing = {key: pair for key, pair in self._labels.items() if key[0] not in lifted}
        self._rects = [label.rect for label, _ in self._standing.values()]
        self._singled_out = self._hidden = None

    def single_out(self, bases: list[Footprint], lifted: Collection[str]) -> None:
        """Gives their full labels to the units that stand on these bases."""
        if bases == self._singled_out:
            return
        self._singled_out, self._full, self._hidden = bases, {}, None
        found = (t.unit for base in bases for t in self._troops.values() if base == t.unit.footprints[0])
        for id in dict.fromkeys(u.joined if u.joined in self._troops else u.id for u in found):
            if self._view and id and id not in lifted:
                usual = self._labels[id, "name"][0] if (id, "name") in self._labels else None
                kept = [label.rect for label in self._full.values()]
                self._full[id, "name"] = full_label(self._view, self._troops, id, usual, self._rects, kept)

    def on_top(
        self, notes: Iterable[OverlayNote], taken: list[Rect], models: Sequence[Rect] = ()
    ) -> tuple[list[StampSheet], list[StampSheet]]:
        """Places the notes clear of `taken` and `models`, and returns the leader lines and the words.

        The full labels of the units that are singled out come back among them.
        """
        labels = list(self._full.values())
        taken = taken + [label.rect for label in labels]
        for note in notes:
            near = [models[n] for n in note_ground(note, self._page, self._lens).collidelistall(models)]
            if label := place_note(note, taken, self._rects, self._page, self._lens, near):
                labels.append(label)
                taken.append(label.rect.inflate(2, 2))
        before = self._on_top
        self._on_top = [
            next((kept for kept in before if kept[0] == label), None)
            or (label, StampBatch(label.line(self._lens)), StampBatch([(label.image, label.rect)]))
            for label in reversed(labels)
        ]
        return [line for _, line, _ in self._on_top], [words for _, _, words in self._on_top]

    def legible(self, covering: Iterable[Rect]) -> list[StampSheet] | None:
        """Returns the labels that nothing is written over, or None if they are the same as last time."""
        rects = (*covering, *(label.rect for label, _, _ in self._on_top))
        hidden = {place for rect in rects for place in rect.collidelistall(self._rects)}
        if hidden == self._hidden:
            return None
        self._hidden = hidden
        standing = enumerate(self._standing.items())
        return [sheet for n, (key, (_, sheet)) in standing if n not in hidden and key not in self._full]

    def carried(self, figures: Sequence[Figure]) -> list[StampSheet]:
        """Returns the name of a unit whose models are all moving, placed to keep pace with the first."""
        if not figures or (key := (figures[0].unit, "name")) not in self._labels:
            return []
        stood = self._troops[key[0]].unit.figures
        if len(stood) != len(figures):
            return []
        (x, y), (to_x, to_y) = (self._lens.at(them[0].footprint.point) for them in (stood, figures))
        label, sheet = self._labels[key]
        spot = label.rect.move(to_x - x, to_y - y).clamp(self._page)
        return [
            StampBatch(
                [move_stamp(stamp, (spot.x - label.rect.x, spot.y - label.rect.y)) for stamp in sheet.stamps]
            )
        ]
