"""What the table editor does, apart from how it is laid out."""

import random
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace

from game.bundled import ASSETS
from game.files import catalogue, folders
from game.files.errors import FileError
from game.files.file_kinds import FileKind
from game.files.picture_files import PICTURE_ENDINGS, read_picture
from game.files.rulebook import read_rulebook
from game.files.tables import read_table, write_table
from game.render.core.camera import Camera
from game.render.scene import Scene
from game.table.mats import Mat, Photograph
from game.table.polygons import Point
from game.table.random_terrain import (
    TerrainCrossing,
    TerrainDensity,
    generate_terrain,
    typical_piece,
)
from game.table.terrain import Mover, Table, TerrainKind, TerrainMovement, TerrainPiece
from game.ui.editors.editor import YAML, Editor, counted
from game.ui.editors.table.bridging import placed
from game.ui.editors.table.corner_dialog import FIRST_CORNERS, CornerDialog
from game.ui.editors.table.draft import TableDraft
from game.ui.editors.table.path_drawing import PathDrawing, path_point
from game.ui.editors.table.pointer import STEP, TerrainPointer
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.commands import Command
from game.ui.kit.window import Window

_EMPTY = Table("My table")
_OTHER_PICTURE_ENDINGS = (".heic", ".heif", ".avif", ".tif", ".tiff")
"""These are not read, but are better refused as pictures than as tables."""


class TableController(Editor[TableDraft]):
    """This controller opens, changes, draws and saves a table. Its commands and panels act through it."""

    kind = FileKind.TABLE

    def __init__(
        self,
        window: Window,
        table: Table | None = None,
        path: Path | None = None,
        on_saved: Callable[[Path], object] | None = None,
    ) -> None:
        """Edit a table, or an empty one. `on_saved` gets the file's path."""
        super().__init__(window, TableDraft.of(table or _EMPTY), path, on_saved)
        try:
            self.rules = read_rulebook()
        except FileError as error:
            self.rules = read_rulebook(ASSETS / "rules.yaml")
            window.toast(
                f"Your rules file is broken, so the bundled one is used here. {error.faults[0]}", bad=True
            )
        self.hand = TerrainPointer(self)
        self.density = TerrainDensity.USUAL
        self.crossing = TerrainCrossing.NONE
        self.dice = random.Random()
        self._scattered: tuple[int, tuple[TerrainPiece, ...]] | None = None
        self._scene = Scene()
        self._view = window.box
        self._camera = Camera.fit(window.px(self._view), self.state.table, window.scale)
        self._carried: TerrainPiece | None = None

    # Files

    @property
    def name(self) -> str:
        return self.state.table.name

    @property
    def folder(self) -> Path:
        return folders.tables()

    def content(self, state: TableDraft) -> Table:
        return state.table

    def write(self, path: Path) -> None:
        write_table(self.state.table, path, self.rules)

    def open(self, path: Path) -> None:
        def read(table: Table) -> None:
            self.unless_unsaved(partial(self.begin, TableDraft.of(table), path))

        background_work.run(self.window, "Reading the table", lambda _: read_table(path, self.rules), read)

    def offer_tables(self) -> None:
        """Open a menu of the bundled tables and the player's own."""

        def offer(listings: list[catalogue.CatalogueEntry]) -> None:
            items = [
                Command(each.name, partial(self.open, each.path), tip=each.about, group=str(each.bundled))
                for each in listings
            ]
            browse = partial(file_picker.open_file, self.window, "Open a table", self.open, YAML)
            self.menu("Open…", [*items, Command("Another file…", browse, group="File")])

        background_work.run(self.window, "Reading the tables", lambda _: catalogue.tables(self.rules), offer)

    def new_table(self) -> None:
        self.unless_unsaved(partial(self.begin, TableDraft.of(_EMPTY), None))

    def dropped(self, paths: Sequence[Path]) -> None:
        if paths[0].suffix.lower() in (*PICTURE_ENDINGS, *_OTHER_PICTURE_ENDINGS):
            self.open_photograph(paths[0])
        else:
            super().dropped(paths)

    # The mat

    def put_mat(self, mat: Mat) -> None:
        """Cover the table with a plain mat, in place of any photograph."""
        self.change(self.state.with_table(mat=mat, photograph=None))

    def choose_photograph(self) -> None:
        """Ask for a photograph of the player's table."""
        file_picker.open_file(
            self.window, "Choose a photograph of your table", self.open_photograph, PICTURE_ENDINGS
        )

    def open_photograph(self, path: Path) -> None:
        """Read a picture, and ask where the table's corners are in it."""
        background_work.run(
            self.window,
            "Reading the picture",
            lambda _: read_picture(path),
            lambda picture: self.mark_corners(Photograph(picture, FIRST_CORNERS)),
        )

    def mark_corners(self, photograph: Photograph) -> None:
        """Let the player move a photograph's corners, and then make it the mat."""

        def use(marked: Photograph) -> None:
            self.change(self.state.with_table(mat=Mat.GRASS, photograph=marked))
            if not self.state.table.terrain:
                self.window.toast(
                    "Now trace your terrain: drag a piece from the left over each one in the photograph."
                )

        self.window.push(CornerDialog(self.window, photograph, self.state.table, use))

    # Changes

    def choose(self, number: int | None) -> None:
        """Choose the piece of this number, or none."""
        if number != self.state.chosen:
            self.hand.reshaping, self.hand.drawing = False, None
            self.scrolls.pop("settings", None)
            self.look(self.state.at(number))
            self.window.refresh()

    def attempt(self, edit: Callable[[TableDraft], TableDraft], run: object = None) -> None:
        """Make an edit, or tell the player why it cannot be made."""
        try:
            self.change(edit(self.state), run)
        except ValueError as error:
            self.window.toast(f"That cannot be done: {error}.", bad=True)

    def _new_piece(self, kind: TerrainKind) -> TerrainPiece:
        return typical_piece(kind, self.rules.terrain[kind], self.dice)

    def add(self, kind: TerrainKind, at: Point | None = None) -> None:
        """Add a piece of this kind at a point, or else on free ground near the middle of the view."""
        piece, anywhere = self._new_piece(kind), at is None
        middle = self.camera.to_table(self.camera.viewport.center)
        near = round(middle[0]), round(middle[1])
        if at is None:
            # Zoomed in, free ground may well be out of sight.
            at = (
                near
                if self.camera.zoom > 1.5
                else self.state.free_spot(near, max(x for x, _ in piece.outline) + 1)
            )
        self.choose(None)
        self.hand.drawing = None
        self.change(placed(self.state, piece, at, anywhere))

    def begin_path(self, kind: TerrainKind, at: Point | None = None) -> None:
        """Let the player draw a piece of this kind as a path, from a first point if one is given."""
        self.choose(None)
        self.hand.drawing = PathDrawing(kind, self.rules.terrain[kind])
        self.hand.drawing.first = at and path_point(self.state.table, at, STEP)
        self.window.refresh()

    def finish_path(self) -> None:
        """Stop drawing. With no point drawn yet, as from the keyboard alone, add a short length."""
        drawing, self.hand.drawing = self.hand.drawing, None
        if drawing and not drawing.is_begun(self.state):
            self.add(drawing.kind, drawing.first)
        self.window.refresh()

    def carry(self, kind: TerrainKind, point: Point) -> None:
        """Drag a new piece of this kind from the palette to the pointer, which is given in points."""
        self._carried = self._carried or self._new_piece(kind)
        self.hand.carry(self._carried, (point[0] * self.window.scale, point[1] * self.window.scale))

    def put_kind(self, kind: TerrainKind) -> None:
        """Change the chosen piece's kind, and give it that kind's usual traits."""
        self.change(self.state.with_piece(kind=kind, traits=self.rules.terrain[kind]))

    def put_traits(self, **changes: Any) -> None:
        """Change the chosen piece's effect on movement, cover or sight."""
        self.change(self.state.with_piece(traits=replace(self.state.piece.traits, **changes)))

    def put_movement_for(self, mover: Mover, going: TerrainMovement) -> None:
        """Change how the chosen piece hinders one type of unit."""
        traits = self.state.piece.traits
        lists = {key: tuple(m for m in movers if m is not mover) for key, movers in traits.exceptions.items()}
        if going is not traits.movement:
            lists[going] += (mover,)
        self.put_traits(**{f"{key}_for": movers for key, movers in lists.items()})

    def resize(self, width: float, depth: float) -> None:
        """Change the table's size, asking what to do with any pieces that would be left off it."""
        plan = self.state
        if plan.table.photograph:
            # The pieces were traced over the photograph, so they stretch with it.
            self.change(TableDraft.of(plan.table.stretched(width, depth)))
            return
        if not (strays := plan.strays(width, depth)):
            self.change(plan.with_table(width=width, depth=depth))
            return
        choices = [
            Command(
                f"Remove {counted(len(strays), 'piece')}", partial(self.change, plan.cut_to(width, depth))
            ),
            Command("Fit everything in", partial(self.attempt, lambda plan: plan.fitted_to(width, depth))),
        ]
        title = f"{counted(len(strays), 'piece')} would be off a table of {width:g}″ × {depth:g}″"
        dialogs.choose(
            self.window, title, "The whole layout can be drawn in to fit, so that nothing is lost.", choices
        )

    @property
    def seed(self) -> int | None:
        """Return the seed of a scattered layout, or None once the layout has been changed."""
        seed, terrain = self._scattered or (None, None)
        return seed if terrain == self.state.table.terrain else None

    def set_density(self, density: TerrainDensity) -> None:
        """Set how thickly terrain is scattered, and scatter an unchanged layout again."""
        self.density = density
        if self.seed is not None:
            self.scatter(self.seed)

    def set_crossing(self, crossing: TerrainCrossing) -> None:
        """Set what runs across a scattered table, and scatter an unchanged layout again."""
        self.crossing = crossing
        self.set_density(self.density)

    def scatter(self, seed: int | None = None) -> None:
        """Replace the terrain with a fair random layout, from this seed or a new one."""
        table, was_own = self.state.table, self.seed is None
        number = self.dice.randrange(1, 10_000) if seed is None else seed

        def scattered(terrain: tuple[TerrainPiece, ...]) -> None:
            if not terrain:
                self.window.toast("This table is too small to scatter terrain on.", bad=True)
                return
            self._scattered = number, terrain
            self.change(TableDraft.of(replace(table, terrain=terrain)))
            if table.terrain and was_own:
                self.window.toast(
                    f"This replaces {counted(len(table.terrain), 'piece')}. Undo takes it back."
                )

        background_work.run(
            self.window,
            "Scattering terrain",
            lambda _: generate_terrain(table, self.rules.terrain, number, self.density, self.crossing),
            scattered,
        )

    @abstractmethod
    def offer(self, point: Point) -> None:
        """Open the right-click menu for a point on the table."""

    def back(self) -> None:
        if self.hand.busy:
            self.interrupted()
        elif self.hand.drawing:
            self.hand.drawing = None
            self.window.refresh()
        elif self.state.chosen is not None and not self.slip:
            self.choose(None)
        else:
            super().back()

    # The table in the window

    @property
    def camera(self) -> Camera:
        self._camera = self._camera.resized(self.window.px(self._view), self.state.table, self.window.scale)
        return self._camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._camera = camera

    def handle(self, event: pygame.Event) -> None:
        self.hand.handle(event)

    def interrupted(self) -> None:
        self.hand.let_go()
        if self._carried:
            self._carried = None
            self.window.input.let_go()

    def update(self, seconds: float) -> bool:
        if self._carried and not self.window.input.busy:
            self._carried = None
            self.hand.drop()
        return self._scene.busy

    def draw(self, surface: pygame.Surface, everything: bool) -> Sequence[pygame.Rect]:
        if everything:
            self._scene.expose()
        return self._scene.draw(surface, self.camera, self.hand.table(), self.hand.overlays())
