"""Everything on the table at one zoom, as sheets in the order that they are painted."""

from collections import OrderedDict
from collections.abc import Sequence

from pygame import Rect, Surface

from game.render import theme
from game.render.camera import Lens, Pixel
from game.render.ground import Ground, claims_of, ground_of
from game.render.labels import Labels, lay_out
from game.render.looks import Livery, livery_of
from game.render.overlays import Overlay
from game.render.stamps import Batch, Sheet, Stamp, Words, press
from game.render.troops import Troop, trailing_group
from game.rules.units import Unit
from game.rules.view import View
from game.table.terrain import Table

Subject = View | Table
_Lifted = dict[str, set[int]]
_KEPT_TROOPS = 2500


def table_of(subject: Subject) -> Table:
    return subject if isinstance(subject, Table) else subject.table


class _Layer:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.bounds: list[Rect] = []

    def become(self, sheets: Sequence[Sheet]) -> list[Rect]:
        """Takes other sheets, and says where that shows."""
        before = self.sheets
        self.sheets = [sheet for sheet in sheets if sheet.bounds]
        if self.sheets == before:
            return []
        self.bounds = [sheet.bounds for sheet in self.sheets]
        kept = set(before).intersection(self.sheets)
        if [sheet for sheet in before if sheet in kept] != [sheet for sheet in self.sheets if sheet in kept]:
            kept = set()
        return [sheet.bounds for sheet in (*before, *self.sheets) if sheet not in kept]


class Stage:
    """Keeps the sheets of whatever stays the same: units go by identity, and overlays by value."""

    def __init__(self, subject: Subject, lens: Lens, labels: Labels = Labels.ALL) -> None:
        self.lens = lens
        self.ground = self._ground_of(subject)
        self._wanted = labels
        self._subject: Subject | None = None
        self._lifted: _Lifted = {}
        self._troops: dict[str, Troop] = {}
        self._known: OrderedDict[int, Troop] = OrderedDict()
        self._trailing: list[Troop] = []
        self._labels: dict[tuple[str, str], Batch] = {}
        self._overlays: dict[Overlay, tuple[list[Sheet], list[Sheet]]] = {}
        self._labelled = _Layer()
        """The labels of the units that stand still, before any give way."""
        self._covered: set[int] | None = None
        self._layers = [_Layer() for _ in range(5)]
        self._trails, self._under, self._standing, self._legible, self._over = self._layers

    def show(self, subject: Subject, overlays: Sequence[Overlay]) -> list[Rect]:
        """Takes what is now to be shown, on a table of the same size. Returns where the picture changes."""
        view = subject if isinstance(subject, View) else None
        lifted: _Lifted = {}
        for overlay in overlays:
            for figure in overlay.lifts():
                lifted.setdefault(figure.unit, set()).add(figure.number)
        changed = []
        is_new = subject is not self._subject
        if is_new:
            before, self.ground = self.ground, self._ground_of(subject)
            if self.ground is not before:
                changed += self.ground.differences(before)
            self._muster(view)
            self._overlays = {o: sheets for o, sheets in self._overlays.items() if not o.follows_view}
        if is_new or lifted != self._lifted:
            self._subject, self._lifted = subject, lifted
            changed += self._stand()
        self._overlays = {
            overlay: self._overlays.get(overlay)
            or (overlay.under(self.lens, view), overlay.over(self.lens, view))
            for overlay in overlays
        }
        changed += self._under.become([sheet for under, _ in self._overlays.values() for sheet in under])
        changed += self._over.become([sheet for _, over in self._overlays.values() for sheet in over])
        return changed + self._give_way()

    def stamps(self, rect: Rect) -> list[Stamp]:
        found = []
        for layer in self._layers:
            for place in rect.collidelistall(layer.bounds):
                found += layer.sheets[place].within(rect)
        return found

    def paint(self, surface: Surface, rect: Rect, origin: Pixel) -> None:
        """Paints a rectangle of a surface on which the table's south-west corner is at `origin`."""
        clip = surface.get_clip()
        surface.set_clip(rect.clip(clip))
        window = rect.move(-origin[0], -origin[1])
        self.ground.paint(surface, window, origin)
        press(surface, self.stamps(window), origin)
        surface.set_clip(clip)

    def _ground_of(self, subject: Subject) -> Ground:
        return ground_of(
            table_of(subject), claims_of(subject) if isinstance(subject, View) else (), self.lens
        )

    def _muster(self, view: View | None) -> None:
        self._troops, self._trailing = {}, []
        labels = {}
        if view:
            colours, group = theme.side_colours(view.armies), trailing_group(view)
            for id, unit in view.units.items():
                if unit.figures:
                    troop = self._troops[id] = self._troop(unit, livery_of(view, unit, colours))
                    if unit.last_move and group in (None, unit.group) and self._wanted is not Labels.NAMES:
                        self._trailing.append(troop)
            labels = lay_out(view, self._troops, self._trailing, self.ground, self._wanted)
        before = self._labels
        self._labels = {
            key: before[key] if key in before and before[key].stamps == [stamp] else Batch([stamp])
            for key, stamp in labels.items()
        }

    def _troop(self, unit: Unit, livery: Livery) -> Troop:
        """Those of other moments are kept for seeking. A troop holds its unit, so no id is reused."""
        troop = self._known.pop(id(unit), None)
        if troop is None or troop.livery != livery:
            troop = Troop(unit, livery, self.lens)
        self._known[id(unit)] = troop
        if len(self._known) > _KEPT_TROOPS:
            self._known.popitem(last=False)
        return troop

    def _stand(self) -> list[Rect]:
        """A unit with any model lifted loses its label, trail and sparks for the while."""
        lifted, troops = self._lifted, self._troops
        bodies, sparks = [], []
        for id, troop in troops.items():
            if id in lifted:
                bodies.append(troop.without(lifted[id]))
                continue
            bodies.append(troop.bodies)
            if troop.unit.foes:
                foes = [
                    troops[foe].unit
                    for foe in troop.unit.foes
                    if foe > id and foe in troops and foe not in lifted
                ]
                sparks.append(troop.sparks(foes))
        self._labelled.become([batch for (id, _), batch in self._labels.items() if id not in lifted])
        self._covered = None
        trails = [sheet for t in self._trailing if t.unit.id not in lifted for sheet in (t.ghosts, t.arrow)]
        return self._trails.become(trails) + self._standing.become(bodies + sparks)

    def _give_way(self) -> list[Rect]:
        labels = self._labelled
        words = (sheet.bounds for sheet in self._over.sheets if isinstance(sheet, Words))
        covered = {place for rect in words for place in rect.collidelistall(labels.bounds)}
        if covered == self._covered:
            return []
        self._covered = covered
        return self._legible.become([label for n, label in enumerate(labels.sheets) if n not in covered])
