"""What the top bar, its menus and their keys do, whatever is being asked."""

from functools import partial
from pathlib import Path

from game.files import folders
from game.files.backups import backup_notice
from game.files.errors import FileError
from game.files.saves.json_format import SAVE
from game.files.saves.listing import free_save_path
from game.files.saves.record import GameSummary
from game.play.seats import lone_person
from game.ui.kit import dialogs, file_picker
from game.ui.kit.commands import Command, Run
from game.ui.table_screen.dialogs import overrides, rematch, secret_pick
from game.ui.table_screen.dialogs.chart import chart_command
from game.ui.table_screen.dialogs.export import ExportDialog
from game.ui.table_screen.dialogs.lots import lots_commands
from game.ui.table_screen.dialogs.player_names import player_names_command
from game.ui.table_screen.dialogs.score_sheet import ScoreSheet
from game.ui.table_screen.dialogs.seats import seats_command
from game.ui.table_screen.dialogs.standing_order import standing_order_commands
from game.ui.table_screen.dialogs.unit_card import unit_card_command
from game.ui.table_screen.session import Session
from game.ui.table_screen.table_area import ZOOM_STEP, TableArea

_SPEED_TIP = "The speed of a replay, and of the computer’s play"
_PAN_STEP = 80


class GameCommands:
    """This class builds the commands that are there whatever the game is asking."""

    def __init__(self, session: Session, board: TableArea) -> None:
        self.session, self.board, self.window = session, board, session.window
        self.game = session.game  # Kept for programs.

    def every(self) -> list[Command]:
        """Return all of these commands, one for each key."""
        listed = [
            *self.bar(),
            *self.game_menu(),
            *overrides.commands(self.session),
            unit_card_command(self.session, self.session.selected),
            *self.timeline(),
            *self.looking(),
            self.board.tool.hint_command(),
        ]
        return list({command.key: command for command in listed}.values())

    def bar(self) -> list[Command]:
        """Return the commands of the top bar's buttons."""
        session, board = self.session, self.board
        back = "Go back to the game first." if session.looking_back else ""
        no_undo = back or ("" if session.next_undo() else "There is nothing to undo.")
        no_redo = back or ("" if session.can_redo else "There is nothing to redo.")
        overriding = "Move, wound or mark any unit, roll loose dice, or adjust the score"
        return [
            Command(
                "Ruler", board.toggle_tape, "t", "Measure edge to edge", group="Game", ticked=board.measuring
            ),
            Command("Undo", self._undo, "ctrl+z", off=no_undo, group="Game"),
            Command("Redo", self.session.redo, "ctrl+y ctrl+shift+z", off=no_redo, group="Game"),
            Command("By hand", partial(overrides.open_menu, self.session), "h", overriding, group="By hand"),
            Command("Save", self._save, "ctrl+s", group="Game"),
            Command(
                "Export",
                self._export,
                "ctrl+e",
                "A picture, highlights, an animation, a club sheet or a report",
                group="Game",
            ),
            Command("Help", self.window.show_help, "f1 ?", group="Anywhere"),
            Command("Menu", self._open_menu, "f10", "Rematch, odds, real dice, settings", group="Game"),
        ]

    def _open_menu(self) -> None:
        button = next((each.box for each in self.window.screen.controls() if each.label == "Menu"), None)
        dialogs.menu(self.window, self.game_menu(), button)

    def game_menu(self) -> list[Command]:
        """Return the commands of the top bar's menu."""
        window, settings, session = self.window, self.window.settings, self.session
        odds = partial(window.change_settings, odds=not settings.odds)
        dice = partial(window.change_settings, real_dice=not settings.real_dice)
        return [
            Command("Victory Points", self.show_score, "ctrl+p", group="Game"),
            chart_command(session),
            seats_command(session),
            player_names_command(session),
            secret_pick.peek_command(session),
            *standing_order_commands(session),
            *lots_commands(session),
            rematch.rematch_command(session),
            rematch.play_on_command(session),
            self._finish_command(),
            Command("Save as", self.save_as, "ctrl+shift+s", group="Game"),
            Command("Show odds", odds, "o", group="Looking", ticked=settings.odds),
            Command("We roll real dice", dice, "ctrl+d", group="Looking", ticked=settings.real_dice),
            Command("Settings", window.show_settings, "ctrl+,", group="Anywhere"),
            Command("Back to the start screen", window.back, "ctrl+w", group="Anywhere"),
        ]

    def _finish_command(self) -> Command:
        session, tip = self.session, "Suggestions play both sides, until you stop them"
        if session.playing_to_the_end:
            return Command("Stop playing to the end", session.stop, "shift+r", group="Game")
        off = (
            "The game is over."
            if session.question is None
            else "Go back to the game first." * session.looking_back
        )
        return Command("Play to the end", session.play_to_the_end, "shift+r", tip, off, "Game")

    def fit_command(self) -> Command:
        """Return the command that shows the whole table."""
        return Command("Show the whole table", self.board.show_all, "0", group="Looking")

    def timeline(self) -> list[Command]:
        """Return the commands that move along the timeline."""
        session, group = self.session, "Timeline"
        first = "" if session.cursor else "This is the start."
        last = "" if session.looking_back else "This is the present."
        play = "Pause" if session.replaying else "Play"
        empty = "" if session.last_moment else "Nothing has happened yet."
        back = partial(session.seek, session.cursor - 1)
        return [
            Command("Step back", back, "left", off=first, group=group, repeats=True),
            Command(play, session.play_or_pause, "p", "Play or pause the replay", empty, group),
            Command("Step on", session.step_on, "right", off=last, group=group, repeats=True),
            Command("Replay speed", self.session.change_speed, "shift+p", _SPEED_TIP, group=group),
            Command("Previous step or phase", partial(self._leap, -1), "pageup", off=first, group=group),
            Command("Next step or phase", partial(self._leap, 1), "pagedown", off=last, group=group),
            Command("Go to the start", partial(session.seek, 0), "home", group=group),
            Command("Back to the game", partial(session.seek, session.last_moment), "end", group=group),
        ]

    def _leap(self, way: int) -> None:
        session = self.session
        moments = [0, *(mark.at for mark in session.landmarks()), session.last_moment][::way]
        self.session.seek(next((at for at in moments if (at - session.cursor) * way > 0), session.cursor))

    def looking(self) -> list[Command]:
        """Return the commands that zoom, pan, skip an animation and deselect."""
        board, group = self.board, "Looking"
        pans = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
        return [
            Command("Zoom in", partial(board.zoom, ZOOM_STEP), "+ =", group=group, repeats=True),
            Command("Zoom out", partial(board.zoom, 1 / ZOOM_STEP), "-", group=group, repeats=True),
            self.fit_command(),
            *board.foresight.commands(),
            *(
                Command(
                    f"Look {way}",
                    partial(board.pan, x * _PAN_STEP, y * _PAN_STEP),
                    f"shift+{way}",
                    group=group,
                    repeats=True,
                )
                for way, (x, y) in pans.items()
            ),
            Command("Skip the animation", self.session.playback.skip, "enter", group=group),
            Command("Put down, or deselect", self._escape, "escape", group=group),
        ]

    def _escape(self) -> None:
        session, board = self.session, self.board
        session.playback.skip()
        if board.tool.cancel() or session.coach.hide_hint():
            return
        if board.measuring:
            board.toggle_tape()
        elif session.shifting:
            session.shifting = False
        elif session.arranging:
            session.arranging = None
        elif session.pilot and not session.selected:
            self.window.toast(f"{session.pilot_title} is cancelled.")
            session.stop()
        else:
            session.selected = None

    def _undo(self) -> None:
        session = self.session
        undo = session.next_undo()
        assert undo

        def go_back() -> None:
            earlier = session.pick_undone_by(undo)
            session.undo()
            if earlier is not None:
                secret_pick.begin_pick(session, earlier)

        if undo.asks_first:
            words = f"This takes back {undo.crosses}, and leaves a line in the log that says so."
            if lone_person(session.seats):
                words = f"The game goes back to your last decision. {words}"
            dialogs.confirm(self.window, f"Undo {undo.crosses}?", words, "Undo", go_back)
        else:
            go_back()

    def show_score(self) -> None:
        self.window.push(ScoreSheet(self.session))

    def _export(self) -> None:
        self.window.push(ExportDialog(self.session))

    def _save(self) -> None:
        if (path := self.session.save_path) is None:
            self.save_as()
        elif self.session.save_has_changed:
            title = f"{path.name} has changed on the disk"
            file_picker.replace_or_keep_both(self.window, title, path, self._save_to)
        else:
            self._save_to(path)

    def save_as(self, then: Run | None = None) -> None:
        """Ask where to save the game, and run `then` once it is saved."""
        path = self.session.save_path or free_save_path(GameSummary.of(self.session.present))
        folder = path.parent if self.session.save_path else folders.saves()
        file_picker.save_file(
            self.window, "Save the game", partial(self._save_to, then=then), path.name, (SAVE,), folder
        )

    def _save_to(self, path: Path, then: Run | None = None) -> None:
        routine = path == self.session.save_path and not self.session.save_has_changed
        try:
            backup = self.session.save(path)
        except FileError as error:
            elsewhere = Command("Save somewhere else", partial(self.save_as, then))
            words = "Any earlier file of that name is still whole."
            dialogs.choose(
                self.window, "The game could not be saved", words, [elsewhere], str(error).splitlines()
            )
            return
        self.window.toast(
            f"Saved as {path.name}" + (f". {backup_notice(backup)}" if backup and not routine else "")
        )
        if then:
            then()
