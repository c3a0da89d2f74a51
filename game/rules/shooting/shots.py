"""One gun that fires, or holds its fire."""

from typing import NamedTuple

from game.armies.profiles import Weapon
from game.rules.attacks.hit_rolls import ToDrift, ToHit
from game.rules.model.rules_in_play import Applied
from game.table.line_of_sight import Sightline

Volley = ToHit | ToDrift


class Shot(NamedTuple):
    """One gun that one model fires. `steady` rules out an assault, and `worth` ranks it among others."""

    unit: str
    model: int
    gun: Weapon
    volley: Volley
    steady: bool
    line: Sightline | None
    worth: float
    spends: Applied | None = None
    """This rule limits how often the gun is fired."""


class HeldFire(NamedTuple):
    """A model, or one of a vehicle's guns, that does not fire."""

    unit: str
    model: int
    reason: str
    line: Sightline | None = None
    gun: str = ""

    @property
    def why(self) -> str:
        return f"{self.gun}: {self.reason}" if self.gun else self.reason
