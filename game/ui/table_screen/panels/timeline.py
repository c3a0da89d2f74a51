"""The bar below the table: the timeline, and whether the game is safe."""

from game.render.core import theme
from game.table.polygons import Point
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.commands import GameCommands
from game.ui.table_screen.session import Session
from game.ui.table_screen.table_area import TableArea

_LETTERING = 11


class Timeline:
    """A Timeline paints the replay buttons, and the track that scrubs through the game."""

    def __init__(self, session: Session, actions: GameCommands) -> None:
        self.session, self.actions = session, actions

    def shows(self) -> object:
        """Return a value that changes whenever the timeline must be painted again."""
        return self.session.cursor, self.session.replaying

    def paint(self, pen: Pen, box: Box) -> None:
        pen.fill(box.cut_top(1), theme.LINE)
        row = box.inset(10, 0).centred(height=32)
        back, play, on, speed, *_ = self.actions.timeline()
        for command, icon in ((back, "step back"), (play, play.label.lower()), (on, "step on")):
            pen.command(row.cut_left(30, 1), command, "quiet", icon=icon, shown="")
        pen.command(row.cut_left(40, 4), speed, "quiet", shown=f"{self.session.replay_speed:g}×", size=13)
        pen.command(row.cut_right(38, 4), self.actions.fit_command(), "quiet", shown="Fit", size=13)
        for command in reversed(self.actions.board.foresight.commands()):
            pen.command(row.cut_right(pen.width(command.label, 13) + 16, 2), command, "quiet", size=13)
        row.cut_right(6)
        self._paint_track(pen, Box(row.x, box.y, row.width, box.height))

    def _paint_track(self, pen: Pen, box: Box) -> None:
        session = self.session
        track = Box(box.x + 8, box.y + 29, box.width - 16, 3)
        moments = max(1, session.last_moment)

        def place(at: int) -> int:
            return track.x + track.width * at // moments

        def scrub(point: Point) -> None:
            self.actions.board.scrub(round((point[0] - track.x) / track.width * session.last_moment))

        is_dragged = pen.area(box, "Timeline", drag=scrub).pressed
        pen.fill(track, theme.LINE)
        pen.fill(Box(track.x, track.y, place(session.cursor) - track.x, track.height), theme.ACCENT)
        marks = session.landmarks()
        for mark in marks:
            x = place(mark.at)
            if mark.kind == "phase":
                colour = self.session.colours[mark.side] if mark.side else theme.MUTED
                pen.fill(Box(x, track.bottom + 2, 1, 5), colour)
            else:
                pen.icon(Box(x - 4, track.centery - 4, 8, 8), "disc", theme.TEXT, 7)
            if not is_dragged:
                pen.area(Box(x - 3, track.y - 6, 7, 20), "", tip=mark.label)
        # Turns have first call on the room for labels.
        taken: list[Box] = []
        for mark in sorted((m for m in marks if m.kind != "phase"), key=lambda mark: mark.kind != "turn"):
            label = Box(place(mark.at) - 4, box.y + 6, pen.width(mark.label, _LETTERING), 16).clamp(box)
            if label.inflate(10, 0).collidelist(taken) < 0:
                taken.append(label)
                pen.text(label, mark.label, _LETTERING, theme.MUTED)
        knob = Box(place(session.cursor) - 8, track.centery - 8, 16, 16)
        pen.icon(knob, "disc", theme.ACCENT, 15)
        pen.icon(knob, "disc", theme.TEXT, 9)


class StatusBar:
    """This bar says whether the game is autosaved and where the pointer is.

    It is a panel of its own because it follows the pointer.
    """

    def __init__(self, session: Session, board: TableArea, actions: GameCommands) -> None:
        self.session, self.board, self.actions = session, board, actions

    def shows(self) -> str:
        """Return the text of the status bar, which is empty while the autosave is failing."""
        session, point = self.session, self.board.point
        if session.unsaved:
            return ""
        parts = ["Autosaved"] if session.revision else []
        table = session.view.table
        if point and 0 <= point[0] <= table.width and 0 <= point[1] <= table.depth:
            parts.append(f"x {point[0]:.1f}″  y {point[1]:.1f}″")
        return " · ".join(parts) + " "

    def paint(self, pen: Pen, box: Box) -> None:
        pen.fill(box.cut_top(1), theme.LINE)
        if error := self.session.unsaved:
            button = box.inset(10, 0).centred(height=30)
            pen.button(
                button, "Not autosaved: save as", self.actions.save_as, "danger", tip=str(error), size=13
            )
        else:
            pen.text(box.inset(8, 0), self.shows(), 12, theme.MUTED, align="right")
