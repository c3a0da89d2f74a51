"""A suggestion with its reason."""

from msgspec import Struct

from game.rules.model.actions import Action


class Advice(Struct, frozen=True):
    action: Action | None
    """It is None only when one unit was asked about, and that unit had best do nothing."""
    reason: str
    """The reason is one sentence, such as "Stay: the cannon can fire, and the ruins halve their reply."."""
    unit: str | None = None
    """The advice is about this unit."""
