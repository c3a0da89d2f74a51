"""What one hit needs against one target, and what it can be expected to do.

The referee rolls these tests, and the forecast and the advisor take their chances from the same ones.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.armies.stat_changes import Changed
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import is_skimming
from game.rules.attacks.charts import Breach, Save
from game.rules.attacks.hits import Hit, each_strength, with_words
from game.rules.attacks.sight_and_cover import Hull, covers_of
from game.rules.dice.chances import FACES
from game.rules.dice.dice_test import NEVER, DiceTest, PassWords
from game.rules.effects.conditions import Facts, is_about_the_wound
from game.rules.effects.reach import bases_of
from game.rules.effects.rolls import ChangedRoll, changed_roll, rule_test
from game.rules.effects.situation import Situation, majority
from game.rules.model.actions import Damage
from game.rules.model.rules_in_play import Applied, asks_about
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import listed
from game.table.shapes import gap_between

_DAMAGE_WORTH = {Damage.SHAKEN: 0.1, Damage.STUNNED: 0.15, Damage.IMMOBILISED: 0.4, Damage.WEAPON_LOST: 0.4}


class SecondChance(Struct, frozen=True, omit_defaults=True):
    """A rule's way to ignore a wound, or to turn a damage result into another or into nothing."""

    by: Applied
    test: DiceTest | None = None
    to: Damage | None = None

    @property
    def chance(self) -> float:
        """The chance that it works, when it is tried."""
        return float(self.test.chance()) if self.test else 1.0


class Wound(NamedTuple):
    """One kind of unsaved wound."""

    outright: bool
    size: int
    """It takes so many Wounds from one model."""
    limited: tuple[SecondChance, ...] = ()
    """These may yet ignore it, while their uses last."""


def impact(view: View, blow: Hit, target: Unit) -> "Impact":
    """Returns what a hit does to a target, working it out once for each moment."""
    known: Impact | None = view.memo.get((blow, target.id))
    if known is None or known.target is not target:
        known = view.memo[blow, target.id] = Impact(view, blow, target)
    return known


class Impact:
    """A hit meeting a target. A Strength that is rolled must have been rolled already."""

    def __init__(self, view: View, hit: Hit, target: Unit) -> None:
        self.view, self.hit, self.target = view, hit, target
        dealer, distance = view.units.get(hit.unit, target), None
        matters = view.census.asks_range or any(asks_about(e.effect, "range at most") for e in hit.effects)
        if matters and (bases := bases_of(view, dealer)) and target.footprints:
            distance = gap_between(bases, target.footprints)
        self._dealer = Situation(view, dealer, carried=hit.effects, words=hit.words)
        self._facts = Facts(hit.attack, distance, S=hit.S, AP=hit.AP, ignores_armour=hit.ignores_armour)
        self._wounds: dict[int, dict[Wound, float]] = {}
        self._faces: dict[Hull, tuple[Changed, str]] = {}
        self._breaches: dict[Hull, dict[Breach, float]] = {}
        self._damage_effects: dict[int, list[Applied]] = {}
        self._damage: dict[Hull, dict[Damage, float]] = {}

    def _attacker(self, hull: Hull | None = None, **facts: Any) -> Situation:
        victim = Situation(self.view, self.target, self.target.models[hull.model] if hull else None)
        if hull:
            facts["facing"] = hull.facing
        return self._dealer.attacking(victim, self._facts._replace(**facts) if facts else self._facts)

    def _after(self, outcome: PassWords) -> "Impact":
        """A hit that has wounded already has no use for `wounds`."""
        return impact(
            self.view, with_words(self.hit, [word for word in outcome if word != "wounds"]), self.target
        )

    @cached_property
    def victim(self) -> Situation:
        """The target as a whole, under this hit."""
        return self._attacker().opposite()

    def hits_taken(self, hull: Hull | None) -> Changed:
        """Gives how many hits this one counts as."""
        return self._attacker(hull).opposite().figure("hits taken", 1)

    # Wounds

    @cached_property
    def strength(self) -> Changed:
        """The hit's Strength, after whatever the target's rules do to it."""
        return self._attacker().figure("weapon S", Changed(self.hit.S, rules=self.hit.rules))

    @cached_property
    def toughness(self) -> Changed:
        """The Toughness that the hit is rolled against."""
        return self.victim.changed_stat("T")

    @cached_property
    def wound_roll(self) -> ChangedRoll | None:
        """The roll to wound, which needs nothing if it wounds automatically.

        None means that it cannot wound.
        """
        hit, strength, toughness = self.hit, self.strength, self.toughness
        if hit.wounds_automatically:
            return ChangedRoll(DiceTest(), hit.rules)
        needs = hit.wounds_on
        if needs is None and strength.value is not None and toughness.value is not None:
            needs = charts.to_wound(self.view.rules, strength.value, toughness.value)
        rules = tuple(dict.fromkeys(strength.rules + toughness.rules))
        roll = changed_roll(self._attacker(), DiceTest(needs or NEVER), "to wound", rules=rules)
        return roll if roll.test.chance() else None

    @cached_property
    def is_outright(self) -> bool:
        """Whether a wound from it kills, whatever the victim's Wounds."""
        hit, strength, toughness = self.hit, self.strength.value, self.toughness.value
        if hit.outright == "never" or self.victim.has("cannot be killed outright"):
            return False
        if hit.outright or hit.wounds_on is not None or strength is None or toughness is None:
            return hit.outright == "always"
        profiles = [model.profile for model in self.target.living if model.profile.T is not None]
        lower = majority("T", ((p.outright_T or p.T or 0) - (p.T or 0) for p in profiles)) or 0
        toughness = self.victim.figure("outright T", toughness + lower).value or toughness
        return charts.kills_outright(self.view.rules, strength, toughness)

    @cached_property
    def armour_save(self) -> Changed:
        """The target's armour save against this hit, before AP."""
        return Changed(None) if self.hit.ignores_armour else self.victim.changed_stat("Sv")

    @cached_property
    def _saves(self) -> tuple[list[Save | None], tuple[str, ...]]:
        armour = self.armour_save
        invulnerable = (
            Changed(None) if self.hit.ignores_invulnerable else self.victim.changed_stat("invulnerable")
        )
        counts = Counter(
            (covers_of(self.view, self.target, self.hit.origin) if self.hit.origin else []) or [None]
        )
        saves: list[Save | None] = []
        rules = list(armour.rules)
        for usual in sorted(counts, key=lambda cover: -(cover or NEVER)):
            cover = self.victim.figure("cover save", usual) if self.hit.origin else Changed(None)
            needs = (
                each.value if each.value is None else max(2, each.value)
                for each in (armour, cover, invulnerable)
            )
            save = charts.best_save(next(needs), next(needs), next(needs), self.hit.AP)
            saves += [save] * counts[usual]
            for kind, changed in (("cover", cover), ("invulnerable", invulnerable)):
                rules += changed.rules if changed.value is None or (save and save.kind == kind) else ()
        return saves, tuple(dict.fromkeys(rules))

    @property
    def saves(self) -> list[Save | None]:
        """The saves that successive hits meet, round and round. Models in the open come first."""
        return self._saves[0]

    def save_roll(self, save: Save | None) -> ChangedRoll:
        """Describes the roll for a save, or one that cannot be passed if there is none."""
        if save is None:
            return ChangedRoll(DiceTest(NEVER), self._saves[1])
        return changed_roll(
            self.victim, DiceTest(save.needs), "save", f"{save.kind} save", rules=self._saves[1]
        )

    def _unsaved(self, save: Save | None) -> Situation:
        # Armour that the model never had is not armour that the hit denied it.
        allowed = not self.hit.ignores_armour and (save is not None or self.victim.stat("Sv") is None)
        return self._attacker(allows_save=allowed, outright=self.is_outright).opposite()

    def ways_to_ignore(self, save: Save | None) -> tuple[SecondChance, ...]:
        """Lists the rules that may ignore a wound which got past this save, with the unlimited ones first."""
        if "wound" not in self.view.sources:
            return ()
        victim = self._unsaved(save)
        ways = (
            SecondChance(e, rule_test(victim, e.effect.test) if e.effect.test else None)
            for e in victim.effects("wound")
        )
        return tuple(sorted(ways, key=lambda way: bool(way.by.effect.uses)))

    def lets_rise(self, save: Save | None) -> bool:
        """Tells whether a model that this hit fells could be brought back by a rule of its own."""
        restoring = (s.effect for s in self.target.sources.get("", ()) if s.effect.restore == "casualty")
        about_the_wound = ([c for c in effect.conditions if is_about_the_wound(c)] for effect in restoring)
        return any(self._unsaved(save).meets(conditions) for conditions in about_the_wound)

    @cached_property
    def wound_size(self) -> Changed:
        """The Wounds that each unsaved wound takes from one model."""
        return self._attacker().figure("wounds for each hit", 1)

    def wound_chances(self, place: int = 0) -> Mapping[Wound, float]:
        """Gives the chance of each kind of unsaved wound, for the hit that meets the save at this `place`."""
        place %= len(self.saves)
        if place not in self._wounds:
            chances = self._wounds[place] = {}
            for outcome, wounding in self.wound_roll.test.outcomes().items() if self.wound_roll else ():
                after = self._after(outcome)
                save = after.saves[place % len(after.saves)]
                ways = after.ways_to_ignore(save)
                chance = float(wounding) * (1 - float(after.save_roll(save).test.chance()))
                chance *= math.prod(1 - way.chance for way in ways if not way.by.effect.uses)
                wound = Wound(
                    after.is_outright,
                    max(0, after.wound_size.value or 0),
                    tuple(w for w in ways if w.by.effect.uses),
                )
                chances[wound] = chances.get(wound, 0.0) + chance * bool(wound.size)
        return self._wounds[place]

    # Armour

    def armour(self, hull: Hull) -> Changed:
        """Gives the armour value that the hit is rolled against."""
        return self._face(hull)[0]

    def only_glances(self, hull: Hull) -> str:
        """Says why the hit can only glance, if that is so."""
        return self._face(hull)[1]

    def _face(self, hull: Hull) -> tuple[Changed, str]:
        if hull not in self._faces:
            vehicle = self._attacker(hull).opposite()
            glances = hull.shelter or listed(vehicle.givers("only glanced"))
            self._faces[hull] = vehicle.figure("armour", hull.armour), glances
        return self._faces[hull]

    def penetration_roll(self, hull: Hull) -> ChangedRoll | None:
        """Describes the roll against armour. Returns None for a hit with no Strength to add."""
        hit, attacker, armour = self.hit, self._attacker(hull), self.armour(hull)
        strength = attacker.figure("weapon S", Changed(hit.S, rules=hit.rules))
        if strength.value is None and not any(
            each.effect.changes for each in attacker.effects("penetration")
        ):
            return None
        usual = DiceTest(armour.value, hit.dice, bonus=strength.value or 0, spare=hit.spare_dice)
        roll = changed_roll(attacker, usual, "penetration", rules=strength.rules + armour.rules)
        dice = attacker.figure("penetration dice", roll.test.dice)
        times = attacker.figure("penetration multiplier", 1)
        test = replace(
            roll.test, dice=max(1, min(_MOST_DICE, dice.value or 1)), times=max(1, times.value or 1)
        )
        return roll._replace(test=test, rules=tuple(dict.fromkeys(roll.rules + dice.rules + times.rules)))

    def breach(self, hull: Hull, total: int, outcome: PassWords | None = ()) -> Breach | None:
        """Judges a total against armour, with what its natural faces bring."""
        changed, only_glances = self._face(hull)
        armour, words = changed.value or 0, outcome or ()
        least = armour + 1 if "penetrates" in words else armour if "glances" in words else total
        return charts.breach(max(total, least), armour, bool(only_glances))

    def damage_roll(self, model: int) -> ChangedRoll:
        """Describes the roll on a damage chart. It is the vehicle's own, so its best is the lowest."""
        return changed_roll(self._vehicle(model), DiceTest(at_most=True), "damage")

    def damage_rules(self, model: int) -> list[str]:
        """Names every rule that may change the roll for damage, or its result."""
        return [each.rule for each in self._effects_on_damage(model)]

    def _effects_on_damage(self, model: int) -> list[Applied]:
        if model not in self._damage_effects:
            self._damage_effects[model] = self._vehicle(model).effects("damage")
        return self._damage_effects[model]

    def _vehicle(self, model: int) -> Situation:
        return self.victim._replace(model=self.target.models[model])

    def damage(self, model: int, kind: Breach, total: int) -> tuple[Damage | None, tuple[str, ...]]:
        """Reads a damage chart, and gives the result after the swaps that always work, with their rules."""
        result: Damage | None = charts.damage(self.view.rules, kind, max(1, total), False)
        rules: tuple[str, ...] = ()
        if not self._effects_on_damage(model):
            return result, rules
        while result and (
            way := next(
                (w for w in self._swaps(model, result) if _is_sure(w) and w.by.rule not in rules), None
            )
        ):
            result, rules = way.to, (*rules, way.by.rule)
        return result, rules

    def ways_to_lessen(self, model: int, result: Damage) -> tuple[SecondChance, ...]:
        """Lists the rules that may change a damage result by a test or a limited use."""
        if not self._effects_on_damage(model):
            return ()
        return tuple(way for way in self._swaps(model, result) if not _is_sure(way))

    def _swaps(self, model: int, result: Damage) -> Iterator[SecondChance]:
        for each in self._effects_on_damage(model):
            for swap in (
                swap for swap in each.effect.swaps if (swap.roll, swap.outcome) == ("damage", result)
            ):
                test = rule_test(self._vehicle(model), each.effect.test) if each.effect.test else None
                yield SecondChance(each, test, None if swap.to[0] == "nothing" else Damage(swap.to[0]))

    def breach_chances(self, hull: Hull) -> dict[Breach, float]:
        """Gives the chance of a glancing hit and of a penetrating one."""
        if hull not in self._breaches:
            roll, chances = self.penetration_roll(hull), dict.fromkeys(Breach, 0.0)
            for (total, outcome), chance in _penetration_totals(roll.test).items() if roll else ():
                if kind := self.breach(hull, total, outcome):
                    chances[kind] += chance
            self._breaches[hull] = chances
        return dict(self._breaches[hull])

    def damage_chances(self, hull: Hull) -> Mapping[Damage, float]:
        """Gives the chance of each damage result."""
        if hull not in self._damage:
            chances = self._damage[hull] = dict.fromkeys(Damage, 0.0)
            crashes, totals = is_skimming(self.view, self.target), self.damage_roll(hull.model).test.totals()
            for (kind, breached), (total, rolled) in product(self.breach_chances(hull).items(), totals):
                result, chance = (
                    self.damage(hull.model, kind, total)[0] if breached else None,
                    breached * float(rolled),
                )
                ends = []
                for way in self.ways_to_lessen(hull.model, result) if result else ():
                    ends.append((way.to, chance * way.chance))
                    chance *= 1 - way.chance
                for end, share in (*ends, (result, chance)):
                    if end:
                        chances[Damage.DESTROYED if crashes and end is Damage.IMMOBILISED else end] += share
        return self._damage[hull]


_MOST_DICE = 6


def _is_sure(way: SecondChance) -> bool:
    return way.test is None and not way.by.effect.uses


@lru_cache(maxsize=1024)
def _penetration_totals(test: DiceTest) -> dict[tuple[int, PassWords], float]:
    chances: dict[tuple[int, PassWords], Fraction] = {}
    for faces, chance in test.rolls().items():
        outcome = test.outcome(faces) or ()
        extras = FACES if "extra die" in outcome else (0,)
        for key in ((test.total(faces) + extra, outcome) for extra in extras):
            chances[key] = chances.get(key, Fraction(0)) + chance / len(extras)
    return {key: float(chance) for key, chance in chances.items()}


def wound_needs(view: View, blow: Hit, target: Unit) -> int | None:
    """Gives the roll that a hit needs to wound, or None if it cannot or a stat is missing."""
    roll = impact(view, blow, target).wound_roll
    return roll.test.needs or 1 if roll else None


def is_outright(view: View, blow: Hit, target: Unit) -> bool:
    """Tells whether a wound from a hit kills, whatever the victim's Wounds."""
    return impact(view, blow, target).is_outright


def saves_against(view: View, blow: Hit, target: Unit) -> list[Save | None]:
    """Lists the saves that successive hits meet, round and round. Models in the open come first."""
    return list(impact(view, blow, target).saves)


def can_harm(view: View, blow: Hit, target: Unit, hulls: Sequence[Hull]) -> bool:
    """Tells whether a hit could wound a target, or breach one of its `hulls`, with the best of dice."""
    best = impact(view, each_strength(blow)[-1][1], target)
    return any(any(best.breach_chances(hull).values()) for hull in hulls) if hulls else bool(best.wound_roll)


def damage_chances(view: View, blow: Hit, target: Unit, hull: Hull) -> dict[Damage, float]:
    """Gives the chance of each damage result from one hit."""
    each = [(share, impact(view, hit, target).damage_chances(hull)) for share, hit in each_strength(blow)]
    return {result: math.fsum(share * chances[result] for share, chances in each) for result in Damage}


def wound_chances(view: View, blow: Hit, target: Unit, place: int) -> dict[Wound, float]:
    """Gives the chance of each kind of unsaved wound from the hit at some `place` in an attack."""
    chances: dict[Wound, float] = {}
    for share, hit in each_strength(blow):
        for wound, chance in impact(view, hit, target).wound_chances(place).items():
            chances[wound] = chances.get(wound, 0.0) + share * chance
    return chances


def hits_taken(view: View, blow: Hit, target: Unit, hulls: Sequence[Hull]) -> int:
    """Gives how many hits one counts as, which is two for a blast on an open-topped vehicle."""
    return max(0, impact(view, blow, target).hits_taken(hulls[0] if hulls else None).value or 0)


def expected_kills(view: View, blow: Hit, target: Unit, hulls: Sequence[Hull]) -> float:
    """Estimates the models that one hit removes. It settles which weapon a model uses."""
    if hulls:
        chances = damage_chances(view, blow, target, hulls[0])
        each = math.fsum(chance * _DAMAGE_WORTH.get(result, 1.0) for result, chance in chances.items())
    else:
        wounds, kinds = target.living[-1].profile.wounds, wound_chances(view, blow, target, 0).items()
        each = math.fsum(
            chance * (1 if wound.outright else min(1, wound.size / wounds)) for wound, chance in kinds
        )
    return each * hits_taken(view, blow, target, hulls)
