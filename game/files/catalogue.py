"""The scenarios, armies and tables that can be chosen by name, and a match-up made of them."""

import math
import os
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.armies.army import Army
from game.armies.force_charts import Force, army_faults, share_of
from game.armies.refitting import refitted
from game.bundled import ASSETS, SCENARIOS
from game.files import folders
from game.files.armies.army_files import IMPORTED_ENDINGS, parse_army, read_army
from game.files.disk import read_bytes
from game.files.errors import Fault, FileError
from game.files.rulebook import read_rulebook
from game.files.scenarios.scenario_files import read_scenario
from game.files.scenarios.zones import room_faults
from game.files.tables import read_table
from game.files.yaml.parse_values import did_you_mean, word_key
from game.rules.model.matchup import Matchup
from game.rules.model.rulebook import Rulebook
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.table.ribbons import NARROWEST
from game.table.terrain import Table, TerrainPiece

T = TypeVar("T")
NameOrPath = str | Path
"""A name from this catalogue, or a file's path."""

DEFAULT_ARMIES = {Side.ATTACKER: "horde", Side.DEFENDER: "mechanised"}
DEFAULT_TABLE = "crossroads"
DEFAULT_POINTS = 1500

_YAML = (".yaml", ".yml")
_NEARLY_FULL = 0.9


class CatalogueEntry(NamedTuple):
    """A scenario, army or table that the player can choose."""

    key: str
    """This module's functions take this: a bundled name, or the path of a player's file."""
    name: str
    about: str
    path: Path
    bundled: bool
    error: FileError | None = None
    """This says why it cannot be used. A broken file is listed, so that the player can be told."""


def scenarios() -> list[CatalogueEntry]:
    """Lists the bundled scenarios, and then the player's, each in the `order` that their files give."""
    bundled = {path.stem: path for path in sorted(_files(SCENARIOS), key=_place_in_list)}
    return _listings(bundled, sorted(_files(folders.scenarios()), key=_place_in_list), read_scenario)


def first_mission() -> str:
    """Returns the bundled mission that heads every list, and is chosen until the players choose another."""
    return min(_files(SCENARIOS), key=_place_in_list).stem


def _place_in_list(scenario: Path) -> float:
    try:
        order = read_scenario(scenario).order
    except FileError:
        order = None
    return math.inf if order is None else order


def armies() -> list[CatalogueEntry]:
    """Lists each bundled family of army lists, and then the player's army files and rosters."""
    smallest = {family: lists[0] for family, lists in _families().items()}
    return _listings(
        smallest, _files(folders.armies(), _YAML + IMPORTED_ENDINGS), lambda path: read_army(path).army
    )


def tables(rules: Rulebook | None = None) -> list[CatalogueEntry]:
    """Lists the bundled tables, the default first, and then the player's."""
    rules = rules or read_rulebook(ASSETS / "rules.yaml")
    return _listings(_bundled_tables(), _files(folders.tables()), lambda path: read_table(path, rules))


def find_scenario(name: NameOrPath, options: Mapping[str, str] = {}) -> Scenario:
    """Reads the scenario of a name or path, with these options chosen. Raises FileError."""
    return read_scenario(_find(name, "scenario", _bundled_scenarios(), _files(folders.scenarios())), options)


def find_table(name: NameOrPath, rules: Rulebook) -> Table:
    """Reads the table of a name or path. Raises FileError."""
    return read_table(_find(name, "table", _bundled_tables(), _files(folders.tables())), rules)


def find_army(name: NameOrPath, force: Force, points: int) -> Army:
    """Reads the army of a name or path. Raises FileError.

    A bundled family's name selects its largest list, refitted if the mission's chart bars it. If none can be
    made legal, it selects the smallest.
    """
    if (family := _family_called(name)) is None:
        families = _families()
        lists = {path.stem: path for lists in families.values() for path in lists}
        known = {key: lists[0] for key, lists in families.items()} | lists
        return read_army(_find(name, "army", known, _files(folders.armies(), _YAML + IMPORTED_ENDINGS))).army
    largest = next(_affordable(family, force, points), None)
    if largest and not army_faults(largest, force, points):
        return largest
    armies = list(_affordable(family, force, points))
    if largest:
        spares = [entry for path in family for entry in _bundled_army(path).entries]
        armies.append(refitted(largest, spares, force, points))
    legal = (army for army in armies if not army_faults(army, force, points))
    return max(legal, key=lambda army: army.points, default=None) or _bundled_army(family[0])


def small_list_warning(name: NameOrPath, force: Force, points: int, can_edit: bool = False) -> str | None:
    """Returns a warning if a bundled family's name selects a smaller list than the limit would allow.

    A player who `can_edit` the list is also warned if the family has none that comes near the limit.
    """
    if (family := _family_called(name)) is None:
        return None
    chosen, largest = find_army(name, force, points), next(_affordable(family, force, points), None)
    limit = share_of(points, force.share)
    if largest and chosen.points < _NEARLY_FULL * largest.points:
        return (
            f"{chosen.name} has only {chosen.points:,g} of {limit:,} points, because its "
            f"larger lists break this mission’s rules ({army_faults(largest, force, points)[0]})"
        )
    if can_edit and (short := points_short(chosen, force, points)):
        return f"It has no list of this size, so it is {short:,g} points short. Press Edit to add units."
    return None


def points_short(army: Army, force: Force, points: int) -> float:
    """Returns how far an army is below a side's limit, or 0 if it comes near enough for a fair game."""
    limit = share_of(points, force.share)
    return limit - army.points if army.points < _NEARLY_FULL * limit else 0


def _family_called(name: NameOrPath) -> list[Path] | None:
    return next((lists for key, lists in _families().items() if _is_called(name, key)), None)


def _affordable(family: list[Path], force: Force, points: int) -> Iterator[Army]:
    """Yields a family's lists that are within a side's limit, the largest first."""
    limit = share_of(points, force.share)
    # A list costs a little under its nominal size, so those of twice the limit need not be opened.
    armies = (_bundled_army(path) for path in reversed(family) if _nominal_points(path) < 2 * limit)
    return (army for army in armies if army.points <= limit)


def make_matchup(
    scenario: NameOrPath,
    attacker: NameOrPath | Army | None = None,
    defender: NameOrPath | Army | None = None,
    points: int = DEFAULT_POINTS,
    table: NameOrPath | Table | None = None,
    options: Mapping[str, str] = {},
) -> Matchup:
    """Returns the match-up of a scenario, two armies and a table, each given by name or path.

    It raises FileError with the faults of every file. `Matchup.faults` says whether the armies are legal.
    """
    faults: list[Fault] = []

    def attempt(read: Callable[[], T]) -> T | None:
        try:
            return read()
        except FileError as error:
            faults.extend(error.faults)
            return None

    def army(side: Side, name: NameOrPath | Army | None) -> Army | None:
        if isinstance(name, Army):
            return name
        force = mission.forces[side] if mission else Force({})
        return attempt(lambda: find_army(name or DEFAULT_ARMIES[side], force, points))

    rules = read_rulebook()
    mission = attempt(lambda: find_scenario(scenario, options))
    attackers, defenders = army(Side.ATTACKER, attacker), army(Side.DEFENDER, defender)
    ground = table if isinstance(table, Table) else attempt(lambda: find_table(table or DEFAULT_TABLE, rules))
    if mission is None or attackers is None or defenders is None or ground is None:
        raise FileError(dict.fromkeys(faults))
    ground = fit_table(ground, mission)
    if causes := room_faults(mission, (ground.width, ground.depth)):
        file = ground.name if isinstance(table, Table | None) else str(table)
        raise FileError(
            Fault(file, None, f"too small for {mission.name}: {cause}") for cause in causes.values()
        )
    return Matchup(mission, {Side.ATTACKER: attackers, Side.DEFENDER: defenders}, points, ground, rules)


def fit_table(table: Table, scenario: Scenario) -> Table:
    """Returns the table at the scenario's own size, if it has one.

    Each piece keeps its place in proportion, and its shape. It shrinks with a smaller table, and never grows.
    A path stretches with the table, so that a river still reaches both edges. So does every piece that is
    traced over a photograph.
    """
    if scenario.table_size is None or scenario.table_size == (table.width, table.depth):
        return table
    width, depth = scenario.table_size
    if table.photograph:
        return table.stretched(width, depth)
    across, up = width / table.width, depth / table.depth
    scale = min(1.0, across, up)

    def moved(piece: TerrainPiece) -> TerrainPiece | None:
        cx, cy = ((min(along) + max(along)) / 2 for along in zip(*piece.outline, strict=True))
        try:
            if piece.path:
                return piece.mapped(lambda p: (p[0] * across, p[1] * up), max(scale, NARROWEST / piece.width))
            return piece.mapped(lambda p: (cx * across + (p[0] - cx) * scale, cy * up + (p[1] - cy) * scale))
        except ValueError:  # It has shrunk to a speck.
            return None

    return replace(table, width=width, depth=depth, terrain=tuple(filter(None, map(moved, table.terrain))))


def _files(folder: Path, endings: tuple[str, ...] = _YAML) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in endings]
    except OSError:
        return []
    return sorted((path for path in paths if not path.name.startswith(".")), key=lambda p: p.name.casefold())


def _bundled_scenarios() -> dict[str, Path]:

    return {path.stem: path for path in _files(SCENARIOS)}


def _bundled_tables() -> dict[str, Path]:
    paths = sorted(_files(ASSETS / "tables"), key=lambda path: path.stem != DEFAULT_TABLE)
    return {path.stem: path for path in paths}


@cache
def _bundled_army(path: Path) -> Army:
    return parse_army(read_bytes(path), str(path)).army


def _nominal_points(path: Path) -> int:
    return int(re.split(r"-(\d+)", path.stem)[1])


def _families() -> dict[str, list[Path]]:
    """Each family's lists, smallest first."""
    families: dict[str, list[Path]] = {}
    for path in sorted(_files(ASSETS / "armies"), key=_nominal_points):
        families.setdefault(re.split(r"-\d", path.stem)[0], []).append(path)
    return families


def _listings(
    bundled: dict[str, Path], own: list[Path], read: Callable[[Path], Army | Scenario | Table]
) -> list[CatalogueEntry]:
    def listing(key: str, path: Path) -> CatalogueEntry:
        try:
            value = read(path)
        except FileError as error:
            return CatalogueEntry(key, path.stem, "", path, key in bundled, error)
        return CatalogueEntry(key, value.name, value.about, path, key in bundled)

    return [listing(key, path) for key, path in (bundled | {str(path): path for path in own}).items()]


def _is_called(name: NameOrPath, key: str) -> bool:
    return isinstance(name, str) and word_key(name) == word_key(key)


def _find(name: NameOrPath, what: str, bundled: dict[str, Path], own: list[Path]) -> NameOrPath:
    """A bundled name wins, then a file that exists, then the name of one in the player's folder."""
    for key, path in bundled.items():
        if _is_called(name, key):
            return path
    if os.path.isfile(name):
        return name
    for path in own:
        if _is_called(name, path.stem) or name == path.name:
            return path
    if isinstance(name, Path) or Path(name).suffix or Path(name).name != name:
        return name
    known = [*bundled, *(path.stem for path in own)]
    raise FileError.of(name, f"there is no {what} or file of this name{did_you_mean(name, known)}")
