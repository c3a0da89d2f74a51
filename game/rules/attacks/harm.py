"""What an attack comes to: wounds, damage, or hits for the players to settle.

Saves store those that are waiting, so their tags and fields are part of the save format.
"""

from msgspec import Struct

from game.rules.attacks.hits import Hit
from game.rules.model.actions import Damage
from game.rules.model.rules_in_play import Applied


class Wounds(Struct, frozen=True, tag="Wounds", omit_defaults=True):
    """Wounds that a unit has failed to save, and has yet to take."""

    unit: str
    count: int
    outright: bool = False
    pins: bool = False
    candidates: tuple[int, ...] | None = None
    mishap: bool = False
    size: int = 1
    """Each takes so many Wounds from one model."""
    may_rise: bool = False
    dealer: str = ""
    on_wounding: tuple[tuple[Applied, int], ...] = ()
    """These effects of the `dealer` happen once the wounds are taken."""


class DamageResult(Struct, frozen=True, tag="Damaging"):
    """A result from the damage chart that one vehicle has yet to take."""

    unit: str
    model: int
    result: Damage


class HitsToEnter(Struct, frozen=True, tag="Unsettled"):
    """Hits on a unit that lacks the stats to take them."""

    unit: str
    count: int
    blow: Hit


Harm = Wounds | DamageResult | HitsToEnter
