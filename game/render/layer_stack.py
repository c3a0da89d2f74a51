"""Everything on the table at one zoom, as sheets in the order that they are painted."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence

from pygame import Rect, Surface

from game.render.animation.effects import MovingModels
from game.render.core import theme
from game.render.core.camera import Lens, Pixel
from game.render.core.stamps import FixedText, Stamp, StampSheet, blit_stamps
from game.render.labels.layer import LabelLayer
from game.render.labels.layout import LabelMode, lay_out_labels
from game.render.labels.placement import GroundLabel
from game.render.mission_marks import mission_marks
from game.render.overlays import DraggedModels, Overlay
from game.render.shown_overlays import DrawnOverlays, ShownOverlays
from game.render.table.ground import Ground, ground_of, territories_of
from game.render.table.whole_ground import WholeGround
from game.render.units.appearance import Livery, livery_of
from game.render.units.drawn_unit import DrawnUnit, group_showing_trails
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.terrain import Table

Subject = View | Table
"""A picture is of a game's View, or of a bare Table."""
_Lifted = dict[str, set[int]]
_KEPT_TROOPS = 2500
_MANY_CHANGES = 60


def table_of(subject: Subject) -> Table:
    """Returns a View's table, or a bare Table itself."""
    return subject if isinstance(subject, Table) else subject.table


class _Layer:
    def __init__(self) -> None:
        self.sheets: list[StampSheet] = []
        self.bounds: list[Rect] = []

    def become(self, sheets: Sequence[StampSheet]) -> list[Rect]:
        """Takes other sheets, and says where that shows."""
        if sheets == self.sheets:
            return []
        before = self.sheets
        self.sheets = [sheet for sheet in sheets if sheet.bounds]
        if self.sheets == before:
            return []
        self.bounds = [sheet.bounds for sheet in self.sheets]
        kept = set(before).intersection(self.sheets)
        if [sheet for sheet in before if sheet in kept] != [sheet for sheet in self.sheets if sheet in kept]:
            kept = set()
        return [sheet.bounds for sheet in (*before, *self.sheets) if sheet not in kept]


class LayerStack:
    """A LayerStack holds everything on the table at one zoom, and paints any part of it.

    It keeps the sheets of whatever stays the same: units go by identity, and overlays by value.
    """

    def __init__(self, subject: Subject, lens: Lens, labels: LabelMode = LabelMode.ALL) -> None:
        self.lens = lens
        self.ground = self._ground_of(subject)
        self.is_sketch = False
        """Whether it was last shown a View in haste, and has left some of the picture for later."""
        self._wanted = labels
        self._ground_wanted = self.ground
        self._whole_ground: WholeGround | None = None
        self._subject: Subject | None = None
        self._lifted: _Lifted = {}
        self._troops: dict[str, DrawnUnit] = {}
        self._known: OrderedDict[int, DrawnUnit] = OrderedDict()
        self._trailing: list[DrawnUnit] = []
        self._models: list[Rect] = []
        """Where those that are not lifted stand."""
        self._lettering = LabelLayer(lens)
        self._overlays = ShownOverlays()
        self._marks: dict[Overlay, list[StampSheet]] = {}
        self._mission, *layers = self._layers = [_Layer() for _ in range(8)]
        self._trails, self._under, self._standing, self._lines, self._legible, self._over, self._notes = (
            layers
        )

    def show(self, subject: Subject, overlays: Sequence[Overlay], hasty: bool = False) -> list[Rect]:
        """Takes what is now to be shown, on a table of the same size. Returns where the picture changes.

        If `hasty`, a new View is only sketched, until the next call that is not.
        """
        is_new = subject is not self._subject or (self.is_sketch and not hasty)
        if not is_new and list(overlays) == self._overlays.listed:
            return []
        view = subject if isinstance(subject, View) else None
        lifted: _Lifted = {}
        for overlay in overlays:
            for figure in overlay.lifts():
                lifted.setdefault(figure.unit, set()).add(figure.number)
        changed = []
        if is_new:
            self.is_sketch = hasty and view is not None
            changed += self._lay(self._ground_of(subject))
            if view and self.is_sketch:
                self._sketch(view)
            else:
                changed += self._mark(view)
                self._muster(view)
            self._overlays.drop_those_of_the_view()
        if is_new or lifted != self._lifted:
            self._subject, self._lifted = subject, lifted
            changed += self._stand()
        drawn = self._overlays.become(overlays, lambda overlay: self._draw(overlay, view))
        changed += self._under.become(drawn.under) + self._over.become(drawn.over)
        changed += self._write(drawn)
        # So many changes lie all over the table, and sorting them out would be time lost.
        return [changed[0].unionall(changed)] if self.is_sketch and len(changed) > _MANY_CHANGES else changed

    def draw_units(self, view: View) -> Iterator[DrawnUnit]:
        """Yields each unit on the table as it is drawn, which leaves less for `show` to do in one go."""
        colours = theme.side_colours(view.armies)
        standing = (unit for unit in view.units.values() if unit.figures)
        return (self._troop(unit, livery_of(view, unit, colours)) for unit in standing)

    def stamps(self, rect: Rect) -> list[Stamp]:
        """Returns the stamps above the ground that show in a rectangle, lowest first."""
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
        bounds = self.ground.bounds
        if self.is_sketch and 2 * rect.width * rect.height > bounds.width * bounds.height:
            self._whole_ground = self._whole_ground or WholeGround(self.ground)
            self._whole_ground.paint(self.ground, surface, window, origin)
        else:
            self.ground.paint(surface, window, origin)
        blit_stamps(surface, self.stamps(window), origin)
        surface.set_clip(clip)

    def _ground_of(self, subject: Subject) -> Ground:
        return ground_of(
            table_of(subject), territories_of(subject) if isinstance(subject, View) else (), self.lens
        )

    def _lay(self, ground: Ground) -> list[Rect]:
        """A sketch leaves ground that has never been drawn, such as a new wreck, for the next frame."""
        is_due, self._ground_wanted = ground is self._ground_wanted, ground
        if ground is self.ground or (self.is_sketch and not (ground.has_been_drawn or is_due)):
            return []
        before, self.ground = self.ground, ground
        return ground.differences(before)

    def _mark(self, view: View | None) -> list[Rect]:
        marks = [mark for mark in mission_marks(view) if isinstance(mark, Overlay)] if view else []
        self._marks = {mark: self._marks.get(mark) or mark.under(self.lens, view) for mark in marks}
        return self._mission.become([sheet for sheets in self._marks.values() for sheet in sheets])

    def _muster(self, view: View | None) -> None:
        self._troops, self._trailing = {}, []
        labels = {}
        if view:
            self._troops, group = self._troops_of(view), group_showing_trails(view)
            if self._wanted is not LabelMode.NAMES:
                moved = (troop for troop in self._troops.values() if troop.unit.last_move)
                self._trailing = [troop for troop in moved if group in (None, troop.unit.group)]
            words = [mark for mark in mission_marks(view) if isinstance(mark, GroundLabel)]
            labels = lay_out_labels(view, self._troops, self._trailing, self.ground, self._wanted, words)
        self._lettering.muster(view, self._troops, labels)

    def _sketch(self, view: View) -> None:
        """Puts every model in its place. Only unchanged units keep their labels and trails."""
        # One late sprite a frame lets a long drag along the timeline catch up with itself.
        if late := next((troop for troop in self._troops.values() if troop.owed), None):
            late.owed[0]()
        before, self._troops = self._troops, self._troops_of(view)
        changed = {id for id, troop in before.items() if self._troops.get(id) is not troop}
        self._trailing = [troop for troop in self._trailing if troop.unit.id not in changed]
        self._lettering.muster(view, self._troops, self._lettering.without(changed))

    def _troops_of(self, view: View) -> dict[str, DrawnUnit]:
        return {troop.unit.id: troop for troop in self.draw_units(view)}

    def _draw(self, overlay: Overlay, view: View | None) -> DrawnOverlays:
        lens = self.lens
        over = overlay.over(lens, view)
        if isinstance(overlay, MovingModels) and overlay.opacity == 1:
            over += self._lettering.carried(overlay.figures)
        base = None if self._wanted is LabelMode.NONE else overlay.singles_out()
        return DrawnOverlays(
            under=overlay.under(lens, view),
            lines=over if overlay.behind_labels else [],
            over=[] if overlay.behind_labels else over,
            notes=overlay.notes(lens, view),
            singled_out=[base] if base else [],
            held=[over[0].bounds] if isinstance(overlay, DraggedModels) and over else [],
        )

    def _troop(self, unit: Unit, livery: Livery) -> DrawnUnit:
        """Returns a DrawnUnit, kept for seeking. Each holds on to its unit, so that no id is reused."""
        troop = self._known.pop(id(unit), None)
        if troop is None or troop.owed or troop.livery != livery:
            troop = DrawnUnit(unit, livery, self.lens, self.is_sketch)
        self._known[id(unit)] = troop
        if len(self._known) > _KEPT_TROOPS:
            self._known.popitem(last=False)
        return troop

    def _stand(self) -> list[Rect]:
        """A unit with any model lifted loses its label, trail and sparks for the while."""
        lifted, troops = self._lifted, self._troops
        bodies, sparks, self._models = [], [], []
        for id, troop in troops.items():
            if id in lifted:
                bodies.append(troop.without(lifted[id]))
                self._models += bodies[-1].rects
                continue
            bodies.append(troop.bodies)
            self._models += troop.obstacles
            if troop.unit.foes:
                foes = [
                    troops[foe].unit
                    for foe in troop.unit.foes
                    if foe > id and foe in troops and foe not in lifted
                ]
                if not self.is_sketch or troop.has_sparks(foes):
                    sparks.append(troop.sparks(foes))
        self._lettering.stand(lifted)
        trails = [sheet for t in self._trailing if t.unit.id not in lifted for sheet in (t.ghosts, t.arrow)]
        return self._trails.become(trails) + self._standing.become(bodies + sparks)

    def _write(self, drawn: DrawnOverlays) -> list[Rect]:
        fixed = [sheet.bounds for sheet in self._over.sheets if isinstance(sheet, FixedText)]
        self._lettering.single_out(drawn.singled_out, self._lifted)
        leaders, words = self._lettering.on_top(drawn.notes, drawn.held + fixed, self._models)
        changed = self._lines.become(drawn.lines + leaders) + self._notes.become(words)
        legible = self._lettering.legible(fixed)
        return changed if legible is None else changed + self._legible.become(legible)
