"""The player's armies and tables beside the bundled ones, and the ways into their editors."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.files import catalogue
from game.files.catalogue import CatalogueEntry
from game.files.rulebook import read_rulebook
from game.files.tables import read_table
from game.render.core import theme
from game.table.terrain import Table
from game.ui.kit import background_work, file_picker
from game.ui.kit.box import Box
from game.ui.kit.brush import LARGE, SMALL
from game.ui.kit.commands import Command, Run
from game.ui.kit.widgets import Pen
from game.ui.menus.gallery import Gallery
from game.ui.menus.new_game_form import list_tables
from game.ui.menus.open_game import ARMY_ENDINGS, YAML_ENDINGS, LoadedArmy, editable_path
from game.ui.menus.page import card_grid
from game.ui.menus.pasted_list import paste_command


def _paint_listing(pen: Pen, box: Box, listing: CatalogueEntry, most: int) -> None:
    title = box.cut_top(26, 4)
    title.cut_right(
        pen.text(title, "Bundled" if listing.bundled else "Yours", SMALL, theme.FAINT, align="right"), 8
    )
    pen.text(title, listing.name, LARGE, bold=True)
    if listing.error:
        pen.paragraph(box, listing.error.faults[0].cause, 14, theme.BAD, most=most)
    else:
        pen.paragraph(box, listing.about or listing.path.name, 14, most=most)


def _invite(pen: Pen, card: Box, title: str, words: str, run: Run) -> None:
    inside = pen.item(card, title, run).inset(16, 0).centred(height=100)
    pen.outline(card)
    pen.icon(inside.cut_top(28, 4), "plus", theme.ACCENT, 24)
    pen.text(inside.cut_top(26, 2), title, LARGE, bold=True, align="centre")
    pen.paragraph(inside, words, 14, align="centre")


def _lists_of(family: CatalogueEntry) -> dict[int, Path]:
    """Return the files of a bundled army's lists, by their points."""
    paths = family.path.parent.glob(f"{family.key}-*.yaml")
    return dict(
        sorted((int(size), path) for path in paths if (size := path.stem.rpartition("-")[2]).isdigit())
    )


def _read_table(path: Path) -> Table:
    return read_table(path, read_rulebook())


class ArmyGallery(Gallery[CatalogueEntry]):
    """This gallery lists the bundled armies and the player's own."""

    def look(self) -> Sequence[CatalogueEntry]:
        return catalogue.armies()

    def paint(self, pen: Pen, box: Box) -> None:
        commands = [
            Command("New army", partial(self.review, None), "n"),
            paste_command(self.window, self.review),
            Command("Import…", self._browse, "ctrl+o", "A roster, a typed list, a CSV or an army file"),
        ]
        self.title_bar(pen, box, "Armies", "Click one to see or change it, or drop a roster here", commands)
        for listing, card in card_grid(pen, box, [*(self.things or ()), None], 380, 150):
            if listing is None:
                words = "Drop a roster, a typed list or a CSV on the window, or click to find one."
                _invite(pen, card, "Bring your own army", words, self._browse)
                continue
            lists = _lists_of(listing) if listing.bundled else {}
            usual = lists.get(catalogue.DEFAULT_POINTS, listing.path)
            pen.item(card, listing.name, partial(self._open, usual), ground=theme.PANEL)
            inside = card.inset(16)
            sizes = inside.cut_bottom(28)
            _paint_listing(pen, inside, listing, 2 if lists else 4)
            for points, path in lists.items():
                tip = f"Its list for {points:,} points"
                pen.pill(sizes, str(points), partial(self._open, path), tip=tip, size=SMALL, gap=5)

    def _browse(self) -> None:
        file_picker.open_file(self.window, "Import an army", self._open, ARMY_ENDINGS)

    def _open(self, path: Path) -> None:
        self.window.open_files([path])

    def review(self, brought: LoadedArmy | None) -> None:
        """Open the army screen on an army that was read, or on a new one."""
        from game.ui.editors.army.screen import ArmyScreen

        if brought is None:
            self.window.push(ArmyScreen(self.window))
        else:
            self.window.push(
                ArmyScreen(self.window, brought.file.army, brought.file.warnings, brought.own_path)
            )


class TableGallery(Gallery[CatalogueEntry]):
    """This gallery lists the bundled tables and the player's own."""

    def look(self) -> Sequence[CatalogueEntry]:
        return list_tables()

    def resumed(self) -> None:
        super().resumed()
        self.pictures.forget()

    def paint(self, pen: Pen, box: Box) -> None:
        commands = [
            Command("New table", partial(self._show, None, None), "n"),
            Command("Browse…", self._browse, "ctrl+o", "A table file in another folder"),
        ]
        self.title_bar(pen, box, "Tables", "Click one to change it, or to start your own from it", commands)
        for listing, card in card_grid(pen, box, [*(self.things or ()), None], 290, 110, picture=2 / 3):
            if listing is None:
                words = "Place terrain to match your own, or scatter a fair layout."
                _invite(pen, card, "Make your own table", words, partial(self._show, None, None))
                continue
            pen.item(card, listing.name, partial(self.edit, listing.path), ground=theme.PANEL)
            inside = card.inset(12)
            picture = inside.cut_top(inside.width * 2 // 3, 8)
            self.pictures.paint(pen, picture, listing.path, partial(_read_table, listing.path))
            _paint_listing(pen, inside, listing, 3)

    def _browse(self) -> None:
        file_picker.open_file(self.window, "Open a table", self.edit, YAML_ENDINGS)

    def edit(self, path: Path) -> None:
        """Read a table file, and open the table editor on it."""
        background_work.run(
            self.window,
            "Reading the table",
            lambda _: _read_table(path),
            partial(self._show, editable_path(path)),
        )

    def _show(self, path: Path | None, table: Table | None) -> None:
        from game.ui.editors.table.screen import TableEditor

        self.window.push(TableEditor(self.window, table, path))
