"""Exporting a picture, an animation or a page, up to the moment on the timeline."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.export.kinds import USUAL_SECTIONS, ExportKind, Section
from game.files.backups import backup_notice, write_with_backup
from game.files.saves.listing import free_save_path
from game.files.saves.record import GameSummary
from game.render.core import theme
from game.rules.model.sides import Side
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.latest_result import LatestResult
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import ROW, Pen
from game.ui.table_screen.dialogs import secret_pick
from game.ui.table_screen.dialogs.player_names import player_names_command
from game.ui.table_screen.session import Session

if TYPE_CHECKING:
    from game.export.preview import Preview

_ABOUT = {
    ExportKind.PICTURE: "A PNG of the table as it is shown now, with rulers and a key.",
    ExportKind.HIGHLIGHTS: "A GIF of the game’s key moments and score, in about twenty seconds.",
    ExportKind.ANIMATION: "A GIF that plays every action up to the moment on show.",
    ExportKind.CLUB_SHEET: "One HTML page to print, light on ink, with the briefing and the set-up.",
    ExportKind.REPORT: "An HTML page that tells the game and prints well.",
}
_WIDTHS = {1280: "1,280", 1920: "1,920", 3840: "3,840", 7680: "7,680"}
_NAME_ENDS = {ExportKind.HIGHLIGHTS: " highlights", ExportKind.CLUB_SHEET: " club sheet"}
"""These keep the suggested names apart from those of the animation and the report."""
_BODY_HEIGHT = 450
_CHOICES_WIDTH = 340


class ExportDialog(dialogs.Dialog):
    """This dialog asks what to export and as known to whom, shows a preview, and then writes the file."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Export", 1000)
        self.session = session
        self.game = session.game  # Kept for programs.
        self.kind, self.pixels, self.setup_only = ExportKind.PICTURE, 1920, True
        self.sections = USUAL_SECTIONS
        self.side: Side | None = None
        self.preview: LatestResult[Preview] = LatestResult()
        self._place = 0
        """The preview shows this frame or part."""

    @property
    def ending(self) -> str:
        """Return the ending of the file's name. Setting it chooses the full-length export of that ending."""
        return self.kind.ending

    @ending.setter
    def ending(self, ending: str) -> None:
        self._choose(
            {".gif": ExportKind.ANIMATION, ".html": ExportKind.REPORT}.get(ending, ExportKind.PICTURE)
        )

    def layout(self, box: Box) -> list[Panel]:
        self.width = min(1000, box.width - 24)
        return super().layout(box)

    def update(self, seconds: float) -> bool:
        was_busy = self.preview.busy
        self.preview.update()
        if was_busy and not self.preview.busy:
            self.window.refresh()
        return was_busy

    def paint(self, pen: Pen, box: Box) -> None:
        pen.segments(box.cut_top(ROW, 12), {kind: kind.value for kind in ExportKind}, self.kind, self._choose)
        body = box.cut_top(max(340, min(_BODY_HEIGHT, self.window.box.height - 220)))
        self._paint_choices(pen, body.cut_left(_CHOICES_WIDTH, 20))
        self._paint_preview(pen, body)
        nothing = "Tick at least one section." * (self.kind is ExportKind.REPORT and not self.sections)
        export = self.closing(Command("Export", self._begin, off=nothing))
        self.footer(pen, box, [player_names_command(self.session), Command("Cancel", self.cancel), export])

    def _choose(self, kind: ExportKind) -> None:
        self.kind, self._place = kind, 0

    def _tick(self, section: Section, ticked: bool) -> None:
        self.sections = self.sections | {section} if ticked else self.sections - {section}
        self._place = 0

    def _paint_choices(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box.cut_top(60, 6), _ABOUT[self.kind], 14)
        pen.heading(box, "As known to")
        viewers: dict[Side | None, str] = {None: "An onlooker"} | {side: f"The {side}" for side in Side}
        if self.session.computer_keeps_secret:
            del viewers[self.session.present.secret_keeper]
        pen.segments(box.cut_top(ROW, 6), viewers, self.side, partial(setattr, self, "side"))
        warning = "The file will hold any secret that this side knows. The preview shows none."
        pen.paragraph(box.cut_top(40, 4), warning if self.side else "", 13, theme.WARNING)
        if self.kind is ExportKind.PICTURE:
            pen.heading(box, "Width in pixels")
            pen.segments(box.cut_top(ROW), _WIDTHS, self.pixels, partial(setattr, self, "pixels"))
        elif self.kind is ExportKind.ANIMATION:
            pen.heading(box, "How much")
            spans = {True: "The set-up", False: "The whole game"}
            pen.segments(box.cut_top(ROW), spans, self.setup_only, partial(setattr, self, "setup_only"))
        elif self.kind is ExportKind.REPORT:
            pen.heading(box, "Sections")
            columns = box.columns(2, 8)
            for place, section in enumerate(Section):
                row = columns[2 * place // len(Section)].cut_top(28, 4)
                pen.checkbox(row, section.heading, section in self.sections, partial(self._tick, section))

    def _paint_preview(self, pen: Pen, box: Box) -> None:
        pen.fill(box, theme.BACKGROUND, 10)
        inside = box.inset(8)
        row = inside.cut_bottom(26, 6)
        self._want_preview(pen.px(inside).size)
        shown = self.preview.value
        if shown:
            with pen.clipped(inside):
                pen.image(inside, shown.picture)
        if self.kind not in (ExportKind.PICTURE, ExportKind.CLUB_SHEET):
            for label, way in (("Next", 1), ("Previous", -1)):
                turn = partial(setattr, self, "_place", self._place + way)
                pen.button(row.cut_right(84, 6), label, turn, key="right" if way > 0 else "left", size=13)
        if self.preview.busy or not shown:
            words = "Drawing the preview…"
        else:
            words = "Preview" + f", {shown.place + 1} of {shown.total}" * (shown.total > 1)
        pen.text(row.inset(6, 0), words, 13, theme.MUTED)

    def _want_preview(self, size: tuple[int, int]) -> None:
        """Both players can see the dialog, so the preview is always an onlooker's."""
        kind, sections, place, set_up = self.kind, self.sections, self._place, self._stops_at_set_up
        views = self.session.views_to_cursor(None)

        def job() -> "Preview":
            from game.export.chapters import set_up_of
            from game.export.preview import preview

            return preview(set_up_of(views) if set_up else views, kind, sections, place, size)

        self.preview.want((kind, sections, place, set_up, size, self.session.revision), job)

    @property
    def _stops_at_set_up(self) -> bool:
        return self.setup_only and self.kind is ExportKind.ANIMATION

    @property
    def _hands_over(self) -> bool:
        return not self.session.seats

    def _begin(self) -> None:
        if self._hands_over and self.side:
            secret_pick.hand_to(self.session, self.side, "export what that side knows", self._ask_where)
        else:
            self._ask_where()

    def _ask_where(self) -> None:
        name = (
            free_save_path(GameSummary.of(self.session.view)).stem
            + _NAME_ENDS.get(self.kind, "")
            + self.ending
        )
        file_picker.save_file(self.window, "Export to", self._write, name, (self.ending,))

    def _write(self, path: Path) -> None:
        from game.export.write import export

        views = self.session.views_to_cursor(self.side)
        width = self.pixels if self.ending == ".png" else None

        def write(progress: background_work.Progress) -> None:
            export(
                views,
                path,
                width=width,
                setup_only=self._stops_at_set_up,
                highlights=self.kind is ExportKind.HIGHLIGHTS,
                sheet=self.kind is ExportKind.CLUB_SHEET,
                sections=self.sections if self.kind is ExportKind.REPORT else None,
                progress=lambda n, of: progress(n / max(1, of)),
            )

        def job(progress: background_work.Progress) -> Path | None:
            return write_with_backup(path, lambda: write(progress))

        def done(backup: Path | None) -> None:
            if self._hands_over and self.side:
                secret_pick.hand_back(self.session, self.side)
            self.window.toast(f"Exported to {path}" + (f". {backup_notice(backup)}" if backup else ""))

        background_work.run(self.window, "Exporting", job, done)
