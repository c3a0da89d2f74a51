"""What a game keeps of special rules: who has which effect, what has been used, and what still lasts."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from game.armies.profiles import Weapon
from game.armies.special_rules import Condition, Effect
from game.rules.model.sides import Side


class Use(Struct, frozen=True, omit_defaults=True):
    """Names one store of uses: a rule's, on a unit, on one of its models, or on a weapon of that model."""

    rule: str
    unit: str
    model: int | None = None
    weapon: str = ""
    per: Literal["game", "turn"] = "game"


class Applied(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """An effect that is at work, with the name of its rule."""

    rule: str
    effect: Effect
    use: Use | None = None
    """Its uses are counted here, if they are limited."""


class Source(NamedTuple):
    """An effect that a unit has, and which of its living models have it."""

    rule: str
    effect: Effect
    unit: str
    models: tuple[int, ...]
    is_shared: bool
    """The unit has it as a whole, so that its models share its uses."""
    weapon: Weapon | None = None

    def applied(self, model: int | None = None) -> Applied:
        """Gives the effect as it works for one of those models, or for the first of them."""
        if not (self.effect.uses or any(change.again == "one die" for change in self.effect.dice)):
            return Applied(self.rule, self.effect)
        bearer = (
            None if self.is_shared and self.effect.uses else model if model in self.models else self.models[0]
        )
        weapon = self.weapon.name if self.weapon else ""
        return Applied(self.rule, self.effect, Use(self.rule, self.unit, bearer, weapon, self.effect.per))


class Lasting(Struct, frozen=True, omit_defaults=True):
    """An effect that has been put on a unit, or on some of its models, until its `lasts` runs out."""

    rule: str
    effect: Effect
    side: Side
    """`until next turn` means this side's."""
    models: tuple[int, ...] | None = None


class Reminder(Struct, frozen=True, omit_defaults=True):
    """A rule that the players must settle themselves, now."""

    unit: str
    rule: str
    text: str
    override: str = ""
    """This is the override that they are likely to need: `wounds`, `move`, `status`, `stat`, `dice` or
    `score`.
    """


@lru_cache(maxsize=4096)
def asks_about(effect: Effect, *kinds: str) -> bool:
    """Tells whether any of an effect's conditions is of one of these kinds."""

    def asks(condition: Condition | None) -> bool:
        return condition is not None and (condition.kind in kinds or asks(condition.or_else))

    return any(map(asks, effect.conditions))


@lru_cache(maxsize=4096)
def keys_of(effect: Effect) -> frozenset[str]:
    """Gives what an effect is looked up by: its moment, or else each figure, roll and tag that it acts on."""
    if effect.when:
        return frozenset({f"when {effect.when}"})
    keys = (
        {change.figure for change in effect.changes}
        | {swap.roll for swap in effect.swaps}
        | {change.roll for change in effect.dice}
    )
    keys |= {f"tag {word}" for word in (*effect.gives, *effect.removes)}
    others = {"blow": effect.hit and not effect.swaps, "arrive": effect.arrive, "text": effect.text}
    keys |= {key for key, holds in others.items() if holds}
    return frozenset(keys or {"fires"})
