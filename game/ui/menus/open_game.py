"""Opening games and files, from wherever they were chosen or dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from game.bundled import ASSETS
from game.files import folders
from game.files.armies.army_files import IMPORTED_ENDINGS, ArmyFile, read_army
from game.files.errors import FileError
from game.files.file_kinds import FileKind, file_kind_of
from game.files.saves.json_format import AUTOSAVE, EARLIER, SAVE
from game.files.saves.reading import DamagedSave
from game.play import autosave
from game.play.game import Game
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.window import Window
from game.ui.menus.page import MenuPage

ARMY_ENDINGS = (*IMPORTED_ENDINGS, ".yaml", ".yml")
YAML_ENDINGS = (".yaml", ".yml")


def show_game(window: Window, game: Game, replaying: bool = False, briefing: bool = False) -> None:
    """Put a game on the table screen, closing the menus that led to it and any game in hand.

    With `briefing`, the mission's briefing lies on the table until the first action.
    """
    from game.ui.table_screen.screen import TableScreen

    old = next((screen for screen in window.stack if isinstance(screen, TableScreen)), None)

    def show() -> None:
        gone = [screen for screen in window.stack if isinstance(screen, MenuPage) or screen is old]
        window.push(table := TableScreen(window, game, replaying=replaying))
        table.opening_briefing.show(briefing)
        for screen in gone:
            window.pop(screen)

    if old:
        old.leaving(show)
    else:
        show()


def open_save(window: Window, path: Path, replaying: bool = False) -> None:
    """Open a saved game, or offer the last good autosave if the file is damaged."""

    def failed(error: FileError) -> None:
        if isinstance(error, DamagedSave):
            _recover(window, path, replaying)
        else:
            dialogs.show_error(window, f"{path.name} cannot be opened", error)

    shown = partial(show_game, window, replaying=replaying)
    background_work.run(window, "Opening the game", lambda _: Game.open(path), shown, failed)


def browse_saves(window: Window, replaying: bool = False) -> None:
    """Ask for a saved game, and open it."""
    chosen = partial(open_save, window, replaying=replaying)
    file_picker.open_file(window, "Open a saved game", chosen, (SAVE, AUTOSAVE), folders.saves())


def continue_game(window: Window) -> None:
    """Open the last unfinished game from its autosave."""
    _recover(window, None, replaying=False)


def _recover(window: Window, damaged: Path | None, replaying: bool) -> None:
    def found(recovered: autosave.RecoveredGame) -> None:
        game, faults = recovered.game, [str(fault) for fault in recovered.faults]
        title = "This saved game is damaged" if damaged else "The last autosave cannot be opened"
        if game is None and not faults:
            window.toast("There is no unfinished game to continue.")
        elif game is None:
            dialogs.show_message(window, title, "There is no good autosave to open in its place.", faults)
        elif faults:
            attacker, defender = (army.name for army in game.matchup.armies.values())
            words = (
                f"The last good autosave is {game.matchup.scenario.name}, {attacker} v {defender}, "
                f"after {game.at:,} action{'s' * (game.at != 1)}."
            )
            show = partial(show_game, window, game, replaying)
            dialogs.confirm(window, title, words, "Open the last good autosave", show, faults)
        else:
            show_game(window, game, replaying)

    background_work.run(window, "Opening the game", lambda _: autosave.recover(damaged), found)


@dataclass(frozen=True)
class LoadedArmy:
    """A LoadedArmy holds an army that was read from an army file or a roster."""

    path: Path
    file: ArmyFile
    is_roster: bool

    @classmethod
    def of(cls, path: Path) -> "LoadedArmy":
        """Read the army file or roster at a path. Raises FileError."""
        return cls(path, read_army(path), file_kind_of(path) is FileKind.ROSTER)

    @property
    def own_path(self) -> Path | None:
        """Return where the army screen may save it again, or None for a roster or a bundled army."""
        return None if self.is_roster else editable_path(self.path)


def editable_path(path: Path) -> Path | None:
    """Return the path if an editor may save over it, or None if the file is bundled."""
    return None if path.is_relative_to(ASSETS) else path


@dataclass
class SortedFiles:
    """This class holds files that came together, sorted by kind."""

    armies: list[LoadedArmy] = field(default_factory=list)
    others: dict[FileKind, Path] = field(default_factory=dict)
    """The first of each other kind."""
    faults: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, paths: Sequence[Path], progress: background_work.Progress) -> "SortedFiles":
        """Sort files by kind, reading the armies and noting the faults of any file that cannot be used."""
        files = cls()
        for number, path in enumerate(paths):
            if number:
                progress(number / len(paths))
            try:
                files._add(path)
            except FileError as error:
                files.faults += map(str, error.faults)
        return files

    def _add(self, path: Path) -> None:
        kind = FileKind.SAVE if path.suffix in (AUTOSAVE, EARLIER) else file_kind_of(path)
        if kind in (FileKind.ARMY, FileKind.ROSTER):
            self.armies.append(LoadedArmy(path, read_army(path), kind is FileKind.ROSTER))
        elif kind is FileKind.RULES:
            place = folders.home() / "rules.yaml"
            raise FileError.of(path, f"this is a rules file: new games use it once it is copied to {place}")
        elif self.others.setdefault(kind, path) != path:
            raise FileError.of(path, f"left out, because {self.others[kind].name} is {kind.phrase} too")
