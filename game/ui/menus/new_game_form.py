"""What the players have chosen so far for a new game, and what that comes to."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.armies.army import Army
from game.armies.force_charts import army_faults
from game.files import catalogue
from game.files.catalogue import CatalogueEntry
from game.files.errors import FileError
from game.files.rulebook import read_rulebook
from game.files.scenarios.unknown_rules import unknown_rule_warnings
from game.files.settings import LastGame
from game.play.seats import Seats
from game.rules.model.matchup import Matchup
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.table.terrain import Table
from game.ui.menus.open_game import LoadedArmy


@dataclass(frozen=True)
class NewGameListings:
    """This class lists the missions, armies and tables that there are to choose from."""

    missions: list[CatalogueEntry]
    armies: list[CatalogueEntry]
    tables: list[CatalogueEntry]

    @classmethod
    def read(cls) -> "NewGameListings":
        """Return the listings of the bundled files and the player's own."""
        return cls(catalogue.scenarios(), catalogue.armies(), list_tables())


def list_tables() -> list[CatalogueEntry]:
    """Return the bundled tables and the player's own, even if the player's rules file is broken."""
    try:
        return catalogue.tables(read_rulebook())
    except FileError:  # The player's rules are broken, which is reported where they are needed.
        return catalogue.tables()


@dataclass(frozen=True)
class PlayerArmy:
    """A PlayerArmy holds an army that the player brought, as opposed to a bundled one."""

    army: Army
    path: Path | None
    """Its army file. A roster has none until it has been saved."""
    warnings: tuple[str, ...] = ()
    source: Path | None = None
    """The file that it was read from, where that is not `path`."""

    @classmethod
    def of(cls, brought: LoadedArmy) -> "PlayerArmy":
        return cls(brought.file.army, brought.own_path, tuple(brought.file.warnings), brought.path)


def _key_of(pick: str | PlayerArmy) -> str:
    if isinstance(pick, str):
        return pick
    file = pick.path or pick.source
    return str(file.absolute()) if file else ""


class NewGameForm:
    """This form holds the choices for a new game, and the match-up that they make.

    Each `choose_` that reads a file raises FileError if it is broken, and then changes nothing.
    """

    def __init__(self, mission: str) -> None:
        self.mission = mission
        self.scenario: Scenario = catalogue.find_scenario(mission)
        self.options: dict[str, str] = {}
        self.points = catalogue.DEFAULT_POINTS
        self.picks: dict[Side, str | PlayerArmy] = dict(catalogue.DEFAULT_ARMIES)
        """A bundled family's name, or the player's own army."""
        self.seats: Seats = {}
        self.table_key = catalogue.DEFAULT_TABLE
        self.table: Table | None = None
        """The table as its file has it: the mission may ask for another size."""
        self.settle()

    @classmethod
    def recalled(cls, last: LastGame, offer: NewGameListings) -> "NewGameForm":
        """Return the last game's choices, with the default in place of any file that is gone or broken."""
        muster = cls(catalogue.first_mission())
        if last.points and last.points != muster.points:
            muster.choose_points(last.points)
        with suppress(FileError):
            if last.mission not in ("", muster.mission):
                muster.choose_mission(last.mission)
        with suppress(FileError):
            if last.table not in ("", muster.table_key):
                muster.choose_table(last.table)
        families = [listing.key for listing in offer.armies if listing.bundled]
        for side, key in ((Side.ATTACKER, last.attacker), (Side.DEFENDER, last.defender)):
            with suppress(FileError):
                if key not in ("", muster.picks[side]):
                    muster.choose_army(
                        side, key if key in families else PlayerArmy.of(LoadedArmy.of(Path(key)))
                    )
        return muster

    def reread(self, offer: NewGameListings) -> "NewGameForm":
        """Return the same choices with their files read again, since an editor may have changed them."""
        muster = self.recalled(self.to_remember(), offer)
        muster.seats = self.seats
        if muster.mission == self.mission:
            for name, value in self.options.items():
                with suppress(FileError):
                    muster.choose_option(name, value)
        for side, pick in self.picks.items():
            if isinstance(pick, PlayerArmy) and pick.path is None:
                muster.choose_army(side, pick)
        return muster

    def to_remember(self) -> LastGame:
        """Return the choices in the form that the settings store."""
        attacker, defender = (_key_of(self.picks[side]) for side in (Side.ATTACKER, Side.DEFENDER))
        return LastGame(self.mission, attacker, defender, self.points, self.table_key)

    def _shortfall(self, side: Side) -> str | None:
        pick, force = self.picks[side], self.scenario.forces[side]
        if isinstance(pick, str):
            return catalogue.small_list_warning(pick, force, self.points, can_edit=True)
        short = catalogue.points_short(pick.army, force, self.points)
        return f"It is {short:,g} points short. Lower the limit for an even game." if short else None

    def settle(self) -> None:
        """Work out the match-up, or the `errors` that keep it from being made."""
        self.armies = {side: self._army(side) for side in Side}
        self.faults = {
            side: army_faults(self.armies[side], self.scenario.forces[side], self.points) for side in Side
        }
        self.warnings = {side: warning for side in Side if (warning := self._shortfall(side))}
        self.mission_warnings = unknown_rule_warnings(self.scenario, self.armies.values())
        self.matchup: Matchup | None = None
        self.errors: list[str] = []
        attacker, defender = self.armies[Side.ATTACKER], self.armies[Side.DEFENDER]
        try:
            self.table = self.table or catalogue.find_table(self.table_key, read_rulebook())
            self.matchup = catalogue.make_matchup(
                self.mission, attacker, defender, self.points, self.table, self.options
            )
        except FileError as error:
            self.errors = [str(fault) for fault in error.faults]

    def _army(self, side: Side) -> Army:
        pick = self.picks[side]
        if isinstance(pick, PlayerArmy):
            return pick.army
        return catalogue.find_army(pick, self.scenario.forces[side], self.points)

    def choose_mission(self, key: str) -> None:
        options = self.options if key == self.mission else {}
        self.scenario = catalogue.find_scenario(key, options)
        self.mission, self.options = key, options
        self.settle()

    def choose_option(self, name: str, value: str) -> None:
        options = self.options | {name: value}
        self.scenario = catalogue.find_scenario(self.mission, options)
        self.options = options
        self.settle()

    def choose_points(self, points: int) -> None:
        self.points = points
        self.settle()

    def choose_army(self, side: Side, pick: str | PlayerArmy) -> None:
        self.picks[side] = pick
        self.settle()

    def choose_table(self, key: str) -> None:
        self.table = catalogue.find_table(key, read_rulebook())
        self.table_key = key
        self.settle()

    def swap(self) -> None:
        """Give each side the other's army, and its player with it."""
        self.seats = {side.other: skill for side, skill in self.seats.items()}
        self.picks = {side: self.picks[side.other] for side in Side}
        self.settle()

    def free_sides(self) -> list[Side]:
        """Return the sides that still have a bundled army."""
        return [side for side in Side if not isinstance(self.picks[side], PlayerArmy)]
