"""What the new-game screen does, apart from how it is laid out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from game.files.armies.army_files import read_army
from game.files.catalogue import CatalogueEntry
from game.files.errors import FileError
from game.files.file_kinds import FileKind
from game.play.game import Game
from game.play.seats import Seats, tidy_seats
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.commands import Command, Run
from game.ui.kit.screen import Screen
from game.ui.kit.window import Window
from game.ui.menus.new_game_form import NewGameForm, NewGameListings, PlayerArmy
from game.ui.menus.open_game import (
    ARMY_ENDINGS,
    YAML_ENDINGS,
    LoadedArmy,
    SortedFiles,
    editable_path,
    show_game,
)
from game.ui.menus.page import MenuPage
from game.ui.seat_choice import USUAL_SKILL

unstarted_forms: WeakKeyDictionary[Window, NewGameForm] = WeakKeyDictionary()
"""Each window keeps the choices that were left without starting a game, until it closes."""


def _key(listings: list[CatalogueEntry], chosen: str | Path) -> str:
    """Return the key under which a file is already listed, or else its path."""
    return next((listing.key for listing in listings if listing.path == chosen), str(chosen))


class NewGameController(MenuPage):
    """This controller fills in the new game's form from lists, files and editors, and starts the game."""

    def __init__(self, window: Window, offer: NewGameListings, muster: NewGameForm) -> None:
        super().__init__(window)
        self.offer, self.muster = offer, muster
        self._offered_seats: Seats = {}
        unstarted_forms[window] = muster
        self._list_chosen()

    def left(self) -> None:
        # A seat that only came with Play the computer must not turn up under New game.
        if self.muster.seats == self._offered_seats:
            self.muster.seats = {}

    def attempt(self, choose: Run) -> None:
        """Make a choice, or show the faults of the file that it could not read."""
        try:
            choose()
        except FileError as error:
            dialogs.show_error(self.window, f"{Path(error.faults[0].file).name} cannot be used", error)

    def mission(self) -> Matchup | None:
        """Return what has been chosen so far, for the briefing in Help."""
        return self.muster.matchup

    def start(self) -> None:
        """Remember the choices and begin the game, if they make a match-up."""
        if self.muster.matchup is not None:
            if (chosen := self.muster.to_remember()) != self.window.settings.last_game:
                self.window.change_settings(last_game=chosen)
            if seats := self.muster.seats:
                self.window.change_settings(last_seats=dict(seats))
            unstarted_forms.pop(self.window, None)
            show_game(self.window, Game.new(self.muster.matchup, seats=seats))

    def seat_computer(self) -> None:
        """Give the computer the seats that it last had, or else the defender's, unless it has some."""
        if self.muster.seats:
            return
        last = {Side(side): skill for side, skill in self.window.settings.last_seats.items()}
        self.muster.seats = tidy_seats(last or {Side.DEFENDER: USUAL_SKILL})
        self._offered_seats = dict(self.muster.seats)

    # Missions and tables

    def choose_mission(self, key: str | Path) -> None:
        self.attempt(partial(self.muster.choose_mission, _key(self.offer.missions, key)))
        self._list_chosen()

    def choose_table(self, key: str | Path) -> None:
        self.attempt(partial(self.muster.choose_table, _key(self.offer.tables, key)))
        self._list_chosen()

    def _list_chosen(self) -> None:
        muster = self.muster
        self._list(self.offer.missions, muster.mission, muster.scenario.name, muster.scenario.about)
        if table := muster.table:
            self._list(self.offer.tables, muster.table_key, table.name, table.about)

    @staticmethod
    def _list(listings: list[CatalogueEntry], key: str, name: str, about: str) -> None:
        """List a file from outside the player's folder, or bring one that has changed up to date."""
        place = next((n for n, listing in enumerate(listings) if listing.key == key), len(listings))
        if place == len(listings) or not listings[place].bundled:
            listings[place : place + 1] = [CatalogueEntry(key, name, about, Path(key), bundled=False)]

    def browse_missions(self) -> None:
        """Ask for a mission file, and choose it."""
        file_picker.open_file(self.window, "Choose a mission", self.choose_mission, YAML_ENDINGS)

    def browse_tables(self) -> None:
        """Ask for a table file, and choose it."""
        file_picker.open_file(self.window, "Choose a table", self.choose_table, YAML_ENDINGS)

    def edit_table(self, new: bool = False) -> None:
        """Open the table editor on the chosen table, or on a `new` one."""
        from game.ui.editors.table.screen import TableEditor

        table = None if new else self.muster.table
        paths = {listing.key: editable_path(listing.path) for listing in self.offer.tables}
        path = paths.get(self.muster.table_key) if table else None
        self._edit(partial(TableEditor, self.window, table, path), self.choose_table)

    def _edit(self, editor: Callable[..., Screen], choose: Callable[[Path], object]) -> Screen:
        """Open an editor, and choose whatever it saves."""

        def saved(path: Path) -> None:
            self.window.pop(screen)
            choose(path)

        screen = editor(on_saved=saved)
        self.window.push(screen)
        return screen

    # Armies

    def choose_army(self, side: Side, key: str) -> None:
        if any(listing.key == key and listing.bundled for listing in self.offer.armies):
            self.muster.choose_army(side, key)
        else:
            self._read_army(side, Path(key))

    def browse_armies(self, side: Side) -> None:
        """Ask for an army file or a roster, and choose it for a side."""
        file_picker.open_file(
            self.window, f"Choose the {side}’s army", partial(self._read_army, side), ARMY_ENDINGS
        )

    def _read_army(self, side: Side, path: Path) -> None:
        background_work.run(
            self.window,
            "Reading the army",
            lambda _: LoadedArmy.of(path),
            lambda one: self._field({side: one}),
        )

    def edit_army(self, side: Side, new: bool = False) -> None:
        """Open the army screen on a side's army, or on a `new` one."""
        from game.ui.editors.army.screen import ArmyScreen

        pick = self.muster.picks[side]
        mine = pick if isinstance(pick, PlayerArmy) else PlayerArmy(self.muster.armies[side], None)
        army, warnings, path = (None, (), None) if new else (mine.army, mine.warnings, mine.path)
        role, limit = (self.muster.scenario, side), self.muster.points
        editor = partial(ArmyScreen, self.window, army, warnings, path, role=role, limit=limit)
        screen = self._edit(editor, lambda path: self.attempt(partial(self._army_saved, side, path)))
        # A roster dropped while this one is under review is for the other side, not in its place.
        screen.files_go_to = self

    def _army_saved(self, side: Side, path: Path) -> None:
        army = read_army(path).army
        self._list(self.offer.armies, str(path), army.name, army.about)
        for each, pick in list(self.muster.picks.items()):
            if each is side or (isinstance(pick, PlayerArmy) and pick.path == path):
                self.muster.choose_army(each, PlayerArmy(army, path))

    def _field(self, armies: dict[Side, LoadedArmy]) -> None:
        """Choose each army at once, so that it stays if its review is left without saving."""
        for side, brought in armies.items():
            self.muster.choose_army(side, PlayerArmy.of(brought))
        for side, brought in reversed(armies.items()):
            if brought.is_roster:
                self.edit_army(side)

    def take(self, files: SortedFiles) -> None:
        """Choose the mission, table and armies among some dropped files."""
        if mission := files.others.get(FileKind.SCENARIO):
            self.choose_mission(mission)
        if table := files.others.get(FileKind.TABLE):
            self.choose_table(table)
        sides = list(Side) if len(files.armies) > 1 else self.muster.free_sides()
        if len(files.armies) > len(Side):
            self.window.toast(
                f"A game has two armies, so only the first two of {len(files.armies)} were taken."
            )
        if files.armies and not sides:
            brought = files.armies[0]
            choices = [Command(side.label, partial(self._field, {side: brought})) for side in Side]
            words = "It will take the place of the army chosen for that side."
            dialogs.choose(self.window, f"Which side is {brought.file.army.name}?", words, choices)
        else:
            self._field(dict(zip(sides, files.armies, strict=False)))
