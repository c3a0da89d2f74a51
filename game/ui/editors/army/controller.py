"""What the army screen does, apart from how it is laid out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.armies.army import Army
from game.armies.force_charts import Force
from game.armies.profiles import Profile, Weapon
from game.files import folders
from game.files.armies.army_files import IMPORTED_ENDINGS, ArmyFile, read_army, write_army
from game.files.drafts import Draft
from game.files.file_kinds import FileKind
from game.files.special_rules.notes_to_rules import applicable_notes
from game.render.core import theme
from game.ui.editors.army.draft import ArmyDraft, UnitPosition
from game.ui.editors.army.force_chart import ForceChartCheck, Role
from game.ui.editors.army.import_warnings import WarningList
from game.ui.editors.army.rules_and_notes import RulesAndNotes
from game.ui.editors.army.stat_fields import Changes
from game.ui.editors.editor import YAML, Editor, counted
from game.ui.kit import background_work, file_picker
from game.ui.kit.box import Box
from game.ui.kit.brush import TALL
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_EMPTY = Army("My army", ())
_SCROLLS = {"line": "sheet", "weapon": "armoury", "warning": "warnings"}
"""The list that each chosen card is in."""


class ArmyController(Editor[ArmyDraft]):
    """This controller opens, changes and saves an army. Its commands and columns act through it."""

    kind = FileKind.ARMY

    def __init__(
        self,
        window: Window,
        army: Army | None = None,
        warnings: Sequence[str] = (),
        path: Path | None = None,
        force: Force | None = None,
        limit: int | None = None,
        on_saved: Callable[[Path], object] | None = None,
        role: Role | None = None,
    ) -> None:
        """Edit an army, or an empty one, and pass the path to `on_saved` once it is saved.

        For a game, give its `limit` and the army's `role` or bare `force`.
        """
        super().__init__(window, ArmyDraft.of(army or _EMPTY), path, on_saved)
        self.check = ForceChartCheck(self.missions, self.state.army, force, limit, role)
        self.review = WarningList(self, warnings)
        self.dragging: object = None
        """Stands for the drag in the list of units, while there is one."""
        self._heights: dict[str, int] = {}
        self._revealed: dict[str, object] = {}

    # Files

    @property
    def name(self) -> str:
        return self.state.army.name

    @property
    def folder(self) -> Path:
        return folders.armies()

    def content(self, state: ArmyDraft) -> Army:
        return state.army

    def write(self, path: Path) -> None:
        write_army(self.state.army, path)

    def why_unsavable(self) -> str:
        return "" if self.state.army.entries else "An army needs at least one unit before it can be saved"

    def browse(self) -> None:
        """Ask for an army file or a roster, and open it."""
        file_picker.open_file(self.window, "Open an army or a roster", self.open, (*IMPORTED_ENDINGS, *YAML))

    def open(self, path: Path) -> None:
        def read(file: ArmyFile) -> None:
            self.unless_unsaved(partial(self._take, file, path))

        background_work.run(self.window, "Reading the army", lambda _: read_army(path), read)

    def restore(self, draft: Draft) -> bool:
        kept = super().restore(draft)
        self.check.suit(self.state.army)
        return kept

    def new_army(self) -> None:
        self.unless_unsaved(partial(self._take, ArmyFile(_EMPTY, []), None))

    def _take(self, file: ArmyFile, path: Path | None) -> None:
        self.begin(ArmyDraft.of(file.army), path)
        self.review = WarningList(self, file.warnings)
        self.check.suit(file.army)
        self.scrolls.clear()

    # Choosing and changing

    def choose(self, place: UnitPosition, line: int = 0) -> None:
        """Choose a unit, and one of its lines of models."""
        self.look(self.state.at(place, line))

    def show_armoury(self, shown: bool) -> None:
        """Show the page of weapons, or go back to the chosen unit."""
        self.look(replace(self.state, in_armoury=shown))

    def step(self, way: int) -> None:
        """Choose the next unit or weapon, or the previous one if `way` is -1."""
        draft = self.state
        if draft.in_armoury and draft.weapons:
            self.look(replace(draft, weapon_at=max(0, min(len(draft.weapons) - 1, draft.weapon_at + way))))
        elif places := [place for place, _ in draft.units()]:
            self.choose(places[max(0, min(len(places) - 1, places.index(draft.place) + way))])

    def step_line(self, way: int) -> None:
        """Choose the next line of models, or the previous one if `way` is -1."""
        self.choose(self.state.place, (self.state.line_at + way) % len(self.state.unit.profiles))

    def put_army(self, **changes: Any) -> None:
        """Change fields of the army, as one step to undo."""
        self.change(self.state.with_army(**changes))

    def put_unit(self, **changes: Any) -> None:
        """Change fields of the chosen unit, as one step to undo."""
        self.change(self.state.with_unit(**changes))

    def put_line(self, **changes: Any) -> None:
        """Change fields of the chosen line of models, as one step to undo."""
        self.change(self.state.with_line(**changes))

    def put_weapon(self, **changes: Any) -> None:
        """Change fields of the chosen weapon, as one step to undo."""
        self.change(self.state.with_weapon(**changes))

    def remarks(self, whose: str) -> RulesAndNotes:
        """Return the rules and notes of the `Army`, or of the chosen `Unit`, `Model` or `Weapon`."""

        def put(**changes: Any) -> None:
            self.change(self.state.rule_owner(whose)[1](**changes))

        return RulesAndNotes(self, whose, self.state.rule_owner(whose)[0], put)

    def apply_notes(self) -> None:
        """Turn every note that is understood into a rule or a stat, as one step to undo."""
        count = len(applicable_notes(self.state.army))
        self.change(self.state.applying_notes())
        self.window.toast(f"{counted(count, 'note')} turned into rules or stats. Undo takes this back.")

    def telling_of_notes(self, owner: Profile | Weapon, changes: Changes) -> Changes:
        """Tell the player of each new note among the changes, and return the changes as they are."""
        for note in changes.get("notes", ()):
            if note not in owner.notes:
                self.window.toast(f"The referee cannot apply “{note}” in full, so it is kept as a note.")
        return changes

    def end_drag(self) -> None:
        self.dragging = None

    def update(self, seconds: float) -> bool:
        if not self.window.input.busy:
            self.end_drag()
        return False

    # Cards

    @contextmanager
    def card(self, pen: Pen, column: Box, name: str, chosen: bool = False, pad: int = 14) -> Iterator[Box]:
        """Cut a card as tall as its content off a column. A newly `chosen` one is scrolled into sight."""
        # The ground goes under the content, so it takes its height from the painting before.
        ground = Box(column.topleft, (column.width, self._heights.get(name, 0)))
        pen.fill(ground, theme.CARD, 12)
        if chosen:
            pen.outline(ground, theme.LINE, 12)
        inside = Box(column.x + pad, column.y + pad - 4 * (pad > 10), column.width - 2 * pad, TALL)
        yield inside
        self._heights[name] = column.cut_top(inside.top - column.top + pad - 6, 8).height
        if ground.height != self._heights[name]:
            pen.panel.refresh()
        elif chosen:
            self._reveal(pen, name, ground)

    def _reveal(self, pen: Pen, name: str, card: Box) -> None:
        draft, scroll = self.state, self.scrolls[_SCROLLS[name]]
        now = {"line": (draft.place, draft.line_at), "weapon": draft.weapon_at, "warning": self.review.at}[
            name
        ]
        if now != self._revealed.get(name):
            self._revealed[name] = now
            # The list may have grown in this painting. It is measured, and cut back, at the end of it.
            scroll.most += TALL
            if name == "line" and draft.line_at == 0:
                scroll.move_to(0)
            else:
                scroll.reveal(card)
            pen.panel.refresh()
