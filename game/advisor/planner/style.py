"""How much each consideration weighs, and how many plans are weighed."""

from msgspec import Struct


class Style(Struct, frozen=True):
    """Weights are relative to harm dealt this turn. Effort is counted in plans, never in seconds."""

    power: float = 0.9
    """A unit's use in a whole game is worth this share of its cost, besides what it scores."""
    potency: float = 0.5
    """This share of that goes by what it can do to this enemy, and the rest by its cost."""
    reply: float = 1.15
    """This weighs the harm that the enemy would do next turn."""
    exposure: float = 0.5
    """This share of that harm counts even if the enemy has as good a target elsewhere."""
    future: float = 0.45
    """This weighs what the unit could do in each of its next two turns."""
    patience: float = 0.6
    """What it could do a turn later still is worth this much of that."""
    caution: float = 0.9
    """A side that is sure to win fears the reply this much more, and one that is sure to lose, less."""
    support: float = 0.1
    """A unit is worth this much more among friends than alone among enemies."""
    approach: float = 0.5
    """The enemy is expected to come this share of its move nearer in each turn."""
    boldness: float = 1.0
    """This weighs a charge."""
    fear_of_charges: float = 1.25
    """This weighs the enemy's."""
    courtesy: float = 0.7
    """This weighs the shots of friends that a vehicle would block."""
    elbow_room: float = 4.0
    """Units deploy this far apart if they can, so as not to block each other or share a blast."""
    flank: float = 0.3
    deploys: bool = True
    unsure: float = 0.65
    directions: int = 12
    refinements: int = 2
    """So many of the best plans are nudged about, to find a better place near by."""
    tries: int = 4
    """So many of the best plans are tried as real moves."""
    targets: int = 3
    """So many of the likeliest targets have their shots planned in full."""
    plans_set_up: bool = True


HARD = Style()
NORMAL = Style(
    reply=0.0, support=0.0, caution=0.0, directions=4, refinements=0, tries=2, targets=1, plans_set_up=False
)
