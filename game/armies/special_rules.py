"""Special rules as data: a name and a list of effects. docs/special-rules.md explains each word."""

from collections import Counter
from typing import Literal

from msgspec import Struct


class Amount(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A number that may be rolled, or taken from the bearer: `stat` × `times` + `dice` + `number`."""

    number: int = 0
    dice: tuple[int, ...] = ()
    """Each die is given by its sides, 3 or 6."""
    stat: str = ""
    times: int = 1

    def __str__(self) -> str:
        parts = [f"{self.stat}x{self.times}" if self.times != 1 else self.stat] if self.stat else []
        parts += [f"{count if count > 1 else ''}D{sides}" for sides, count in Counter(self.dice).items()]
        return "+".join(parts) + (f"{self.number:+}" if self.number else "") if parts else str(self.number)


class Change(Struct, frozen=True, omit_defaults=True):
    """The verb `set`, for one figure.

    For a roll, `+` helps the roller and the others give the roll needed.
    """

    figure: str
    how: Literal["=", "x", "half", "+", "at most", "at least", "none"]
    amount: Amount = Amount()


class Swap(Struct, frozen=True):
    """The verb `swap`, which turns one outcome of a roll into others."""

    roll: str
    outcome: str
    to: tuple[str, ...]

    @property
    def is_mishap(self) -> bool:
        """Whether it makes a bad roll to hit cost the roller something."""
        return "backfires" in self.to or "jams" in self.to


Again = Literal["", "failed", "passed", "ones", "one die", "any"]


class DiceChange(Struct, frozen=True, omit_defaults=True):
    """The verb `dice`, which rolls again or adds dice."""

    roll: str
    again: Again = ""
    extra: int = 0
    keep: Literal["all", "best", "worst", "highest", "lowest", "chosen"] = "all"


class ExtraHit(Struct, frozen=True, omit_defaults=True):
    """The verb `hit`, which makes hits or wounds."""

    count: Amount = Amount(1)
    S: Amount | None = None
    """Without a Strength, each hit is a wound."""
    AP: int | None = None
    needs: int | None = None
    """Without it, a blow in close combat rolls by WS, and any other hit is automatic."""
    each_model: bool = False
    """Every model within the effect's reach takes `count` hits, where otherwise each unit does."""
    initiative: Change | None = None
    words: tuple[str, ...] = ()
    """These are tags of the hit, such as `ignores armour`."""


class ExtraMove(Struct, frozen=True, omit_defaults=True):
    """The verb `move`, which gives the unit a further move."""

    distance: Amount
    towards_enemy: bool = False
    forced: bool = False
    leaves_combat: bool = False


class Arrival(Struct, frozen=True, omit_defaults=True):
    """The verb `arrive`, which permits a way onto the table."""

    how: str
    always: bool = False
    """It is permitted even where the mission does not use it."""
    beside: str = ""
    drifts: bool = True


class Condition(Struct, frozen=True, omit_defaults=True):
    """One part of an `if` clause."""

    kind: str
    party: Literal["self", "other", "attacker", "target"] = "self"
    negated: bool = False
    number: int = 0
    words: tuple[str, ...] = ()
    """Any one of these will do."""
    or_else: "Condition | None" = None
    """This will do instead."""


class RuleTest(Struct, frozen=True, omit_defaults=True):
    """A `test` clause: so many D6 must total at least `needs`, or with `at_most` no more."""

    needs: Amount
    dice: int = 1
    at_most: bool = False
    kind: Literal["", "psychic", "theirs"] = ""
    """A Leadership test may be a psychic one, or be taken by the other party."""


Who = Literal[
    "bearer", "unit", "army", "friends", "enemies", "a friend", "an enemy", "target", "attacker", "victims"
]
Lasts = Literal["", "phase", "turn", "until next turn", "two turns", "game"]


class Effect(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What a rule does, with the clauses that say when and to whom."""

    changes: tuple[Change, ...] = ()
    swaps: tuple[Swap, ...] = ()
    gives: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    dice: tuple[DiceChange, ...] = ()
    hit: ExtraHit | None = None
    move: ExtraMove | None = None
    restore: str = ""
    arrive: Arrival | None = None
    text: str = ""
    """The players are reminded of this, and settle it themselves."""
    override: str = ""
    """This names the override that they will need for it."""

    when: str = ""
    who: Who = "bearer"
    reach: int = 0
    conditions: tuple[Condition, ...] = ()
    test: RuleTest | None = None
    otherwise: "Effect | None" = None
    uses: int = 0
    per: Literal["game", "turn"] = "game"
    instead_of: Literal["", "moving", "shooting", "assaulting"] = ""
    lasts: Lasts = ""
    reach_dice: int = 0
    """So many D6 are rolled for its reach, and `reach` is then the most that they can give."""
    only: tuple[Condition, ...] = ()
    """These must hold for whoever receives it."""
    vanishes: bool = False
    """It takes its units off the table for good."""

    @property
    def alters(self) -> bool:
        """Whether it changes figures, rolls or tags, which it can go on doing for a time."""
        return bool(self.changes or self.swaps or self.gives or self.removes or self.dice)

    @property
    def is_reminder(self) -> bool:
        """Whether the referee does nothing with it but tell the players."""
        return bool(self.text) and not (
            self.alters or self.hit or self.move or self.restore or self.arrive or self.vanishes
        )


class SpecialRule(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A named rule. Whoever has it holds the whole definition, so a save needs no library."""

    name: str
    """It is in lower case."""
    effects: tuple[Effect, ...] = ()
    about: str = ""
    definition: str = ""
    """This is its YAML, if an army file defined it. A rule from the library has none."""

    @property
    def is_applied(self) -> bool:
        """Whether the referee carries out any of it."""
        return not all(effect.is_reminder for effect in self.effects)

    @property
    def is_left_to_players(self) -> bool:
        """Whether the players must settle any of it."""
        return not self.is_applied or any(effect.is_reminder for effect in self.effects)
