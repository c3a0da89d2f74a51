"""How much each consideration weighs, and how many plans are weighed."""

from msgspec import Struct


class Style(Struct, frozen=True):
    """Weights are relative to harm dealt this turn. Effort is counted in plans, never in seconds."""

    power: float = 1.0
    """A unit's use in a whole game is worth this share of its cost, besides what it scores."""
    potency: float = 0.4
    """This share of that goes by what it can do to this enemy, and the rest by its cost."""
    urgency: float = 0.6
    """This share of it goes by what the unit can get at from where it stands, in the turns that are left."""
    suppression: float = 1.0
    """This weighs the turn's shooting that a shaken or stunned vehicle loses."""
    teamwork: float = 0.5
    """A friend that could still move up and join a charge is expected to by this chance."""
    reply: float = 1.1
    """This weighs the harm that the enemy would do next turn."""
    exposure: float = 0.25
    """This share of that harm counts even if the enemy has as good a target elsewhere."""
    caution: float = 0.6
    """A side that is sure to win fears the reply this much more, and seeks fewer fights. A loser dares."""
    boldness: float = 1.05
    """This weighs a charge."""
    fear_of_charges: float = 1.1
    """This weighs the enemy's."""
    future: float = 0.3
    """This weighs what the unit could do in each of its next two turns."""
    patience: float = 0.7
    """What it could do a turn later still is worth this much of that."""
    drive: float = 0.3
    """This share of it falls off evenly over the turns that are left, which keeps a far unit coming."""
    edge: float = 0.45
    """A unit at its own edge loses this share of its worth more by a failed Morale test, for it runs off."""
    early: float = 0.06
    """This weighs a unit's long guns in choosing whether it starts on the table or in reserve."""
    approach: float = 0.7
    """An enemy that fights from close by is expected to come this share of its move nearer in a turn."""
    stirs: float = 0.8
    """Any other enemy is expected to use this share of its move to get at the unit."""
    foresight: float = 1.6
    """This weighs what the whole side gains by a move, when the next few turns are rehearsed."""
    horizon: int = 6
    """A rehearsal lasts for so many player turns, or else to the end if the mission has prizes."""
    objectives: float = 0.2
    """This weighs the prizes that are won in a rehearsal."""
    means: float = 0.3
    """This weighs a rehearsal's losses in a mission that pays nothing for them."""
    obedience: float = 0.8
    """This is how far a unit's tactic overrules its own wish to close with the enemy."""
    rashness: float = 0.7
    """A unit that could win a prize just by reaching it forgets this share of its fear."""
    cover: float = 0.035
    """A unit is worth this much more with a 4+ cover save, whatever threatens it now."""
    detour: float = 6.0
    """A friend or an obstacle in a unit's way makes that way so many inches longer."""
    support: float = 0.06
    """A unit is worth this much more among friends than alone among enemies."""
    crowding: float = 0.05
    """A unit that stands against a friend loses this share of its worth, for they block each other."""
    courtesy: float = 0.7
    """This weighs the shots of friends that a vehicle would block."""

    plans_picks: bool = True
    """Without this, it picks sections, edges and traitors, and reveals traitors, by rules of thumb."""
    elbow_room: float = 4.5
    """Units deploy this far apart if they can, so as not to block each other or share a blast."""
    flank: float = 0.8
    """A unit loses this share of its worth for each yard that it deploys from its army's end of the table."""
    guard: float = 0.04
    """A unit loses this share of its worth for each inch that it deploys too far from a place to guard."""
    front: float = 0.1
    """A unit with no long guns is worth this much more for each foot that it deploys from its own edge."""

    dresses_ranks: bool = True
    """It gives each model a spot of its own: in cover, in range, and apart if the enemy has markers."""
    arranges_charges: bool = True
    """It chooses where each model ends a charge or a pile-in."""

    directions: int = 12
    refinements: int = 2
    """So many of the best plans are nudged about, to find a better place near by."""
    tries: int = 4
    """So many of the best plans are tried as real moves."""
    targets: int = 3
    """So many of the likeliest targets have their shots planned in full."""


HARD = Style()
NORMAL = Style(
    reply=0.6,
    caution=0.0,
    boldness=0.9,
    fear_of_charges=0.0,
    stirs=0.0,
    foresight=0.0,
    plans_picks=False,
    flank=0.0,
    guard=0.0,
    rashness=0.0,
    dresses_ranks=False,
    arranges_charges=False,
    directions=8,
    refinements=0,
    tries=3,
    targets=2,
)
