"""Exporting a picture, an animation or a page, up to the moment on the timeline."""

from functools import partial
from pathlib import Path

from game.files.backups import backup_notice, write_with_backup
from game.files.saves.listing import free_save_path
from game.files.saves.record import GameSummary
from game.render.core import theme
from game.rules.model.sides import Side
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen
from game.ui.table_screen.dialogs import secret_pick
from game.ui.table_screen.session import Session

_KINDS = {".png": "Picture", ".gif": "Animation", ".html": "Page"}
_ABOUT = {
    ".png": "A PNG of the table as it is shown now, with rulers and a key.",
    ".gif": "A GIF that plays up to the moment on show.",
    ".html": "One HTML page that prints well: a sheet for a real table, both armies, and each turn.",
}
_WIDTHS = {1280: "1,280", 1920: "1,920", 3840: "3,840", 7680: "7,680"}


class ExportDialog(dialogs.Dialog):
    """This dialog asks what to export and as known to whom, and then writes the file."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Export", 560)
        self.session = session
        self.game = session.game  # Kept for programs.
        self.ending, self.pixels, self.setup_only = ".png", 1920, True
        self.side: Side | None = None

    def paint(self, pen: Pen, box: Box) -> None:
        pen.segments(box.cut_top(ROW, 8), _KINDS, self.ending, partial(setattr, self, "ending"))
        pen.paragraph(box.cut_top(40, 6), _ABOUT[self.ending], 14)
        options = box.cut_top(26 + ROW, 12)
        if self.ending == ".png":
            pen.heading(options, "Width in pixels")
            pen.segments(options, _WIDTHS, self.pixels, partial(setattr, self, "pixels"))
        elif self.ending == ".gif":
            pen.heading(options, "How much")
            spans = {True: "The set-up", False: "The whole game"}
            pen.segments(options, spans, self.setup_only, partial(setattr, self, "setup_only"))
        pen.heading(box, "As known to")
        viewers: dict[Side | None, str] = {None: "An onlooker"} | {side: f"The {side}" for side in Side}
        pen.segments(box.cut_top(ROW, 6), viewers, self.side, partial(setattr, self, "side"))
        warning = "The file will hold any secret that this side knows." if self.side else ""
        pen.text(box.cut_top(20), warning, 13, theme.WARNING)
        self.footer(pen, box, [Command("Cancel", self.cancel), self.closing(Command("Export", self._begin))])

    def _begin(self) -> None:
        if self.side:
            secret_pick.hand_to(self.session, self.side, "export what that side knows", self._ask_where)
        else:
            self._ask_where()

    def _ask_where(self) -> None:
        name = free_save_path(GameSummary.of(self.session.view)).stem + self.ending
        file_picker.save_file(self.window, "Export to", self._write, name, (self.ending,))

    def _write(self, path: Path) -> None:
        from game.export.write import export

        views = self.session.views_to_cursor(self.side)
        width = self.pixels if self.ending == ".png" else None
        setup_only = self.setup_only and self.ending == ".gif"

        def write(progress: background_work.Progress) -> None:
            export(
                views,
                path,
                width=width,
                setup_only=setup_only,
                progress=lambda n, of: progress(n / max(1, of)),
            )

        def job(progress: background_work.Progress) -> Path | None:
            return write_with_backup(path, lambda: write(progress))

        def done(backup: Path | None) -> None:
            if self.side:
                secret_pick.hand_back(self.session, self.side)
            self.window.toast(f"Exported to {path}" + (f". {backup_notice(backup)}" if backup else ""))

        background_work.run(self.window, "Exporting", job, done)
