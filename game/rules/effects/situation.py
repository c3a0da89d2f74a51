"""The one way to ask for a stat or a special rule."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.armies.army import Entry
from game.armies.profiles import GUN_RULES, Profile, Rule, Weapon, is_gun
from game.armies.special_rules import Amount, Condition
from game.armies.stat_changes import Changed, apply_changes, with_stat
from game.rules.effects.built_in import built_in_effects
from game.rules.effects.conditions import KNOWN_ON_LANDING, NO_FACTS, Facts, is_true
from game.rules.effects.reach import any_within, bases_of, reaches, uses_left
from game.rules.model.rules_in_play import Applied, Source, keys_of
from game.rules.model.units import Model, Unit, is_for_close_combat, rules_of
from game.rules.model.view import View
from game.table.shapes import Footprint

_BUILT_IN = {str(rule): rule for rule in Rule}
_SAVES = {"Sv": "armour save", "invulnerable": "invulnerable save"}
_DEEPEST = 4
"""Each army's rules are free of loops, but two armies' tags could still ask about each other."""


class Situation(NamedTuple):
    """A unit, or one of its models, at one moment of a game, and perhaps in an attack."""

    view: View
    unit: Unit
    model: Model | None = None
    weapon: Weapon | None = None
    """It is the weapon that is being attacked with."""
    role: Literal["", "attacker", "target"] = ""
    other: "Situation | None" = None
    facts: Facts = NO_FACTS
    carried: tuple[Applied, ...] | None = None
    """A hit that is on its way has these effects, and these `words`, in place of its dealer's."""
    words: tuple[str, ...] = ()
    depth: int = 0

    def attacking(self, target: "Situation", facts: Facts) -> "Situation":
        """Returns this situation as the attacker of another."""
        return self._as("attacker", target._as("target", target.other, target.facts), facts)

    def opposite(self) -> "Situation":
        """Returns the same attack as the other party has it."""
        assert self.other
        return self.other._as(self.other.role, self._as(self.role, None, self.facts), self.facts, self.depth)

    def _as(
        self, role: str, other: "Situation | None", facts: Facts, depth: int | None = None
    ) -> "Situation":
        """This does what `_replace` would, in a third of the time."""
        view, unit, model, weapon, _, _, _, carried, words, own_depth = self
        depth = own_depth if depth is None else depth
        return tuple.__new__(
            Situation, (view, unit, model, weapon, role, other, facts, carried, words, depth)
        )

    # Figures

    def stat(self, name: str) -> int | None:
        """Returns the model's stat, without any dice.

        A unit has its majority's, and a tie goes to the better.
        """
        return self.changed_stat(name).value

    def changed_stat(self, name: str) -> Changed:
        """Returns a stat together with its dice and the rules that changed it."""
        figure = _SAVES.get(name, name)
        if self.model is None:
            if not self._may_matter(figure):
                return Changed(majority(name, (getattr(model.profile, name) for model in self.unit.living)))
            each = [self._replace(model=model).changed_stat(name) for model in self.typical_models()]
            counts = Counter(model.profile for model in self.unit.living).values()
            value = majority(
                name, (one.value for one, count in zip(each, counts, strict=True) for _ in range(count))
            )
            return next((one for one in each if one.value == value), Changed(None))
        profile = self.model.profile
        rolled: Amount | None = getattr(profile, f"variable_{name}", None)
        printed = Changed(rolled.number, rolled.dice) if rolled else Changed(getattr(profile, name))
        return printed if name == "W" else self.figure(figure, printed)

    def typical_models(self) -> list[Model]:
        """Picks one living model of each stat line."""
        return list({model.profile: model for model in self.unit.living}.values())

    def amount(self, name: str) -> int | None:
        """Gives what an amount means by one of the bearer's stats, or by `models`."""
        return len(self.unit.living) if name == "models" else None if name == "margin" else self.stat(name)

    def figure(self, name: str, usual: Changed | int | None, *, but_for: str = "") -> Changed:
        """Applies every `set` to a figure's usual value, except any whose `who` is `but_for`."""
        usual = usual if isinstance(usual, Changed) else Changed(usual)
        if not (found := self.effects(name)):
            return usual
        effects = (each for each in found if each.effect.who != but_for)
        changes = [(each.rule, c) for each in effects for c in each.effect.changes if c.figure == name]
        return apply_changes(name, usual, changes) if changes else usual

    def inches(self, name: str, usual: float) -> float:
        """Applies every `set` to a distance, which keeps any fraction of an inch that it had."""
        changed = self.figure(name, math.floor(usual))
        return max(0.0, (changed.value or 0) + usual % 1) if changed.rules else usual

    # Tags

    def has(self, rule: str) -> bool:
        """Tells whether the model has a built-in rule, tag, special rule or type.

        A unit has what all its models have.
        """
        if self.carried is not None:
            return rule in self.words or Situation(self.view, self.unit, depth=self.depth).has(rule)
        if self.depth < _DEEPEST and (effects := self.effects("tag " + rule)):
            return not any(rule in each.effect.removes for each in effects)
        if built_in := _BUILT_IN.get(rule):
            if built_in in GUN_RULES:
                return self.weapon is not None and built_in in self.weapon.rules
            return built_in in rules_of(self.unit, self.model) if self.model else self.unit.has(built_in)
        return rule == self.unit.type or rule in self._labels()

    def givers(self, tag: str) -> tuple[str, ...]:
        """Names the rules that give it a tag, if it has that tag."""
        effects = self.effects("tag " + tag)
        if not effects or any(tag in each.effect.removes for each in effects):
            return ()
        return tuple(each.rule for each in effects)

    def _labels(self) -> frozenset[str]:
        profiles = [self.model.profile] if self.model else [model.profile for model in self.typical_models()]
        shared = frozenset.intersection(*map(labels_of, profiles)) if profiles else frozenset()
        return shared | labels_of(self.unit.entry) | (labels_of(self.weapon) if self.weapon else frozenset())

    # Effects

    def effects(self, key: str) -> list[Applied]:
        """Lists the effects that are at work on a figure, roll or tag. A rule never stacks with itself."""
        view, other = self.view, self.other
        is_own = key in built_in_effects(view.rules) or key in view.census.broadcasts or self._brings(key)
        is_others = other is not None and other._brings(key)
        if not ((is_own or is_others) and self._may_matter(key)):
            return []
        judge = self._as(self.role, other, self.facts, self.depth + 1) if key.startswith("tag ") else self
        found = [each for each in judge._own(key, "bearer") if judge.meets(each.effect.conditions)]
        if is_others:
            other = judge.opposite()
            found += [each for each in other._own(key, self.role) if other.meets(each.effect.conditions)]
        if not found:
            return found
        unique = {
            (each.rule, each.effect): each for each in reversed(found) if uses_left(self.view, each) != 0
        }
        return list(reversed(unique.values()))

    def _brings(self, key: str) -> bool:
        """Tells whether the unit, or else the hit that is on its way, has any effect under a key."""
        if self.carried is None:
            return key in self.unit.sources
        return bool(self.carried) and any(key in keys_of(each.effect) for each in self.carried)

    def _may_matter(self, key: str) -> bool:
        """Most figures are touched by no rule in the game, and this finds that out cheaply."""
        if key in self.view.sources or key in built_in_effects(self.view.rules):
            return True
        carried = self.carried or (self.other and self.other.carried) or ()
        return any(key in keys_of(each.effect) for each in carried)

    def likeness(self) -> Hashable:
        """Gives something that is equal for two models of the unit if every rule treats them alike."""
        assert self.model
        return (
            self.unit.id,
            self.model.profile,
            self.model.lost_weapons,
            self.model.number if self.unit.tells_models_apart else None,
        )

    def effects_to_carry(self, keys: frozenset[str]) -> tuple[Applied, ...]:
        """Lists the effects that go with a hit: those on its target, and those on the rolls among `keys`.

        What can be judged now is judged now, and only the conditions about the victim go with them.
        """
        carried: dict[Applied, None] = {}
        own = [each for key in sorted(keys) for each in self._own(key, "bearer")]
        for each in (*own, *self._own("", "target")):
            late = tuple(
                c
                for c in each.effect.conditions
                if c.kind in KNOWN_ON_LANDING or c.party in ("other", "target")
            )
            if not each.effect.when and self.meets(c for c in each.effect.conditions if c not in late):
                who = each.effect.who if each.effect.who == "target" else "bearer"
                carried[replace(each, effect=replace(each.effect, conditions=late, who=who))] = None
        return tuple(carried)

    def effects_on_wounding(self) -> tuple[tuple[Applied, int], ...]:
        """Lists what happens if this attack deals an unsaved wound, each with the attacker's number."""
        if self.model is None:
            return ()
        number = self.model.number
        return tuple(
            (replace(each.applied(number), effect=replace(each.effect, conditions=())), number)
            for each in self.unit.sources.get("when wounding", ())
            if number in each.models
            and each.weapon in (None, self.weapon)
            and self.meets(each.effect.conditions)
        )

    def _own(self, key: str, who: str) -> Iterator[Applied]:
        """Yields what it has for itself, with whatever its friends and enemies put on it, or else for the
        other party.
        """
        if self.carried is not None:
            yield from (e for e in self.carried if e.effect.who == who and key in keys_of(e.effect))
            return
        number = self.model.number if self.model else None
        for source in self.unit.sources.get(key, ()):
            if source.effect.who == who and self._bears(source):
                yield with_bearers_stats(self.view, source, number)
        if who != "bearer":
            return
        for source in self.view.census.broadcasts.get(key, ()):
            if reaches(self.view, source, self.unit):
                yield with_bearers_stats(self.view, source, None)
        for rule, applied in built_in_effects(self.view.rules).get(key, ()):
            if self.has(rule):
                yield applied

    def _bears(self, source: Source) -> bool:
        # A weapon that is not being used still parries or adds its own blow, and a gun may have a bayonet.
        idle = source.weapon if source.weapon != self.weapon and not source.effect.hit else None
        if idle and not (is_for_close_combat(source.effect) if is_gun(idle) else self.role == "target"):
            return False
        if self.model:
            return self.model.number in source.models
        # An attack meets the majority, and anything else needs every model.
        least = len(self.unit.living) // 2 + 1 if self.role == "target" else len(self.unit.living)
        return len(source.models) >= least

    # Conditions

    def meets(self, conditions: Iterable[Condition]) -> bool:
        """Tells whether all of an `if` clause holds."""
        return all(self._meets(condition) for condition in conditions)

    def _meets(self, condition: Condition) -> bool:
        return self._holds(condition) or bool(condition.or_else and self._meets(condition.or_else))

    def _holds(self, condition: Condition) -> bool:
        is_own = condition.party in ("self", self.role)
        if not is_own and self.other is None:
            return condition.negated
        party = self if is_own else self.opposite()
        if condition.kind == "has":
            holds = any(map(party.has, condition.words))
        elif condition.kind == "share":
            holds = party._percent_left(condition.words) <= condition.number
        elif condition.kind == "near":
            holds = party._is_near(condition.words, condition.number)
        else:
            holds = is_true(condition, self.view, party.unit, self.facts)
        return holds != condition.negated

    def _percent_left(self, words: Sequence[str]) -> float:
        """Counts the models of its army that began with one of some rules."""
        alive = [
            bool(model.wounds) and not unit.is_lost
            for unit in self.view.units_of(self.unit.side)
            for model in unit.models
            if not (labels_of(unit.entry) | labels_of(model.profile)).isdisjoint(words)
        ]
        return 100 * sum(alive) / len(alive) if alive else 100

    def _is_near(self, words: Sequence[str], inches: int) -> bool:
        """`own kind` stands for a model with the same name as this one."""
        view, name = self.view, (self.model or self.unit.models[-1]).profile.name
        fell = self.model and not self.model.wounds and self.model.pose
        ours = (
            [Footprint.of(self.model.profile.base, fell)]
            if self.model and fell
            else bases_of(view, self.unit)
        )
        for friend in view.on_table(self.unit.side):
            kinds = {
                model.profile
                for model in Situation(view, friend).typical_models()
                if ("own kind" in words and (friend.id == self.unit.id or model.profile.name == name))
                or any(map(Situation(view, friend, model, depth=self.depth).has, words))
            }
            theirs = bases_of(
                view, friend, [model.number for model in friend.living if model.profile in kinds]
            )
            if any_within(ours, theirs, inches, view):
                return True
        return False


@lru_cache(maxsize=4096)
def labels_of(owner: Entry | Profile | Weapon) -> frozenset[str]:
    """Gives the names that `has` can find on something: those of its special rules, and its notes."""
    return frozenset(
        (*(rule.name for rule in owner.special_rules), *(note.casefold() for note in owner.notes))
    )


def with_bearers_stats(view: View, source: Source, model: int | None) -> Applied:
    """Gives an effect with its bearer's printed stats put in, wherever a `set` takes its amount from one."""
    applied = source.applied(model)
    if not any(change.amount.stat and change.figure != "type" for change in source.effect.changes):
        return applied
    unit = view.units[source.unit]
    profiles = [
        unit.models[n].profile
        for n in ([model] if model is not None and model in source.models else source.models)
    ]

    def stat(name: str) -> int:
        return len(unit.living) if name == "models" else max(getattr(p, name, 0) or 0 for p in profiles)

    changes = tuple(
        replace(change, amount=with_stat(change.amount, stat)) for change in source.effect.changes
    )
    return replace(applied, effect=replace(source.effect, changes=changes))


def majority(stat: str, values: Iterable[int | None]) -> int | None:
    """Returns the commonest value of a stat. Having no save counts, but an unknown stat does not."""
    is_save = stat in ("Sv", "invulnerable")
    counts = Counter(value for value in values if is_save or value is not None)
    return max(
        counts, key=lambda v: (counts[v], v is not None, (v or 0) * (-1 if is_save else 1)), default=None
    )
