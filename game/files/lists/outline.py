"""What a list says, line by line, before anything that it leaves out has been guessed."""

from dataclasses import dataclass, field

from game.armies.army import MOST_MODELS, Points, Slot, UnitType
from game.files.yaml.parse_values import quoted
from game.files.yaml.reader import Reader
from game.files.yaml.tree import ScalarNode


@dataclass
class ListedModel:
    """One kind of model. Its stats are as they were typed, under the keys of an army file."""

    line: int
    name: str
    count: int = 1
    stats: dict[str, str] = field(default_factory=dict)
    wargear: list[str] = field(default_factory=list)


@dataclass
class ListedUnit:
    """One unit. Its own stats and wargear serve for all its models."""

    line: int
    name: str
    points: Points | None = None
    count: int | None = None
    slot: Slot | None = None
    type: UnitType | None = None
    stats: dict[str, str] = field(default_factory=dict)
    wargear: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    models: list[ListedModel] = field(default_factory=list)
    option_points: Points = 0
    """These are the prices of its models and wargear, which `points` may or may not include."""
    transport: "ListedUnit | None" = None
    transport_is_apart: bool = False
    """Its transport was listed as a unit, so `points` cannot include it."""
    capacity: int = 0
    platoon: str = ""


@dataclass
class ListedWeapon:
    """A weapon whose figures the list gives, under the keys of an army file."""

    line: int
    name: str
    stats: dict[str, str]


@dataclass
class Outline:
    """A whole list, with the reader that collects its warnings."""

    reader: Reader
    name: str = ""
    units: list[ListedUnit] = field(default_factory=list)
    weapons: list[ListedWeapon] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """These lines were not understood, and belong to no unit."""
    total: tuple[int, Points] | None = None
    """This is the line that declares the army's points, and its figure."""
    subtotals: dict[Slot, tuple[int, Points]] = field(default_factory=dict)
    prices_include_options: bool = False

    def warn(self, line: int, text: str) -> None:
        """Records a warning about a line."""
        self.reader.warn(ScalarNode(line, ""), text)

    def add(self, unit: ListedUnit) -> None:
        """Adds a unit. Raises FileError once there are more than an army could have."""
        self.units.append(unit)
        self.check_size(unit.line, len(self.units))

    def check_size(self, line: int, models: int) -> None:
        """Raises FileError if this many models are more than an army could have."""
        if models > MOST_MODELS:
            cause = f"this takes the army past the limit of {MOST_MODELS:,} models"
            self.reader.fault(ScalarNode(line, ""), cause)
            self.reader.finish()

    def not_understood(self, line: int, text: str, unit: ListedUnit | None = None) -> None:
        """Warns of text that could not be read, and keeps it with a unit or else with the army."""
        (unit.notes if unit else self.unread).append(text.strip())
        where = f"as a note on {unit.name}" if unit else "in the army’s description"
        self.warn(line, f"{quoted(text.strip())} was not understood, and is kept {where}")
