"""One hit, from a gun or a hand, with the effects that go with it."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon
from game.armies.special_rules import Amount, ExtraHit
from game.armies.stat_changes import Changed, with_stat
from game.rules.dice.chances import mixed_totals
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation, labels_of
from game.rules.model.actions import Damage
from game.rules.model.rules_in_play import Applied
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.table.polygons import Point

WRECKING = (Damage.DESTROYED, Damage.EXPLODES)


class Hit(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The Strength, AP and special effects of one hit."""

    unit: str
    """The id of the unit that deals the hit."""
    name: str
    S: int | None = None
    AP: int | None = None
    ignores_armour: bool = False
    origin: Point | None = None
    """Where it comes from, if it allows cover saves."""
    wounds_on: int | None = None
    """The roll on which it wounds whatever the target's Toughness, if it has one."""
    pins: bool = False
    dice: int = 1
    """The number of dice that are added to S against armour."""
    spare_dice: int = 0
    """These dice are rolled as well, and then as many of the lowest are dropped."""
    mishap: bool = False
    """It is nobody's attack: an explosion, a crash, a gun that got hot."""
    attack: str = ""
    """It comes from `shooting` or `close combat`, or from neither."""
    rolled_S: tuple[int, ...] = ()
    """These dice, given by their sides, are rolled for each hit and added to S."""
    wounds_automatically: bool = False
    outright: Literal["", "always", "never"] = ""
    """It kills outright always or never, whatever its Strength."""
    words: tuple[str, ...] = ()
    """These are its weapon's rules, for conditions that ask about the attacker."""
    effects: tuple[Applied, ...] = ()
    rules: tuple[str, ...] = ()
    """These are the names of the rules that made it what it is."""
    ignores_invulnerable: bool = False
    on_wounding: tuple[tuple[Applied, int], ...] = ()
    """These happen if it deals an unsaved wound. Each has the number of the model that dealt it."""


_LATER_ROLLS = frozenset(
    {"to wound", "penetration", "penetration dice", "penetration multiplier", "wounds for each hit"}
)
_TAGS = (
    "ignores armour",
    "ignores invulnerable",
    "ignores cover",
    "kills outright",
    "never kills outright",
    str(Rule.PINNING),
)


def with_rules(attacker: Situation, hit: Hit) -> Hit:
    """Gives a hit the tags and effects of whoever deals it, and of the weapon."""
    weapon = attacker.weapon
    words = (*map(str, weapon.rules), *sorted(labels_of(weapon))) if weapon else ()
    tags = [tag for tag in _TAGS if attacker.has(tag)]
    named = (rule for tag in tags for rule in attacker.givers(tag) if rule not in list(Rule))
    return with_words(
        replace(
            hit,
            attack=attacker.facts.attack,
            words=(*hit.words, *words),
            on_wounding=attacker.effects_on_wounding(),
            effects=attacker.effects_to_carry(_LATER_ROLLS),
            rules=tuple(dict.fromkeys((*hit.rules, *named))),
        ),
        tags,
    )


def with_words(hit: Hit, words: Collection[str]) -> Hit:
    """Gives a hit what some tags, or the outcome of a natural face, say of it."""
    if not words:
        return hit
    outright = (
        "always"
        if "kills outright" in words
        else "never"
        if "never kills outright" in words
        else hit.outright
    )
    return replace(
        hit,
        ignores_armour=hit.ignores_armour or "ignores armour" in words or "no save" in words,
        ignores_invulnerable=hit.ignores_invulnerable or "ignores invulnerable" in words,
        origin=None if "ignores cover" in words else hit.origin,
        pins=hit.pins or Rule.PINNING in words,
        wounds_automatically=hit.wounds_automatically or "wounds" in words,
        outright=outright,
    )


def with_strength(hit: Hit, rolled: int) -> Hit:
    """Gives a hit whose dice for Strength came to so much."""
    return replace(hit, S=max(1, (hit.S or 0) + rolled), rolled_S=())


def each_strength(hit: Hit) -> list[tuple[float, Hit]]:
    """Lists what a hit can be once its Strength is rolled, each with its chance."""
    if not hit.rolled_S:
        return [(1.0, hit)]
    return [(chance, with_strength(hit, total)) for total, chance in mixed_totals(hit.rolled_S)]


def strength_text(hit: Hit) -> str:
    """Words a hit's Strength, as `4` or `D6+2`."""
    return str(Amount(hit.S or 0, hit.rolled_S))


def gun_hit(firer: Situation, origin: Point | None) -> Hit:
    """Gives the hit that a model deals with the gun that it is firing."""
    gun = firer.weapon
    assert gun
    # What the target's rules do to its Strength is settled when it lands.
    strength = firer.figure("weapon S", weapon_strength(firer, gun), but_for="attacker")
    ap = firer.figure("AP", gun.AP)
    hit = Hit(
        firer.unit.id,
        gun.name,
        strength.value,
        _ap(ap),
        origin=origin,
        rolled_S=strength.dice,
        rules=strength.rules + ap.rules,
    )
    return with_rules(firer, hit)


def point_blank(view: View, unit: Unit, model: Model, gun: Weapon) -> Situation:
    """Gives a model firing a gun at no range and at nobody in particular."""
    return Situation(view, unit, model, gun, "attacker", facts=Facts("shooting", 0.0, half_range=True))


def _ap(changed: Changed) -> int | None:
    return changed.value if changed.value is None else max(1, changed.value)


def weapon_strength(bearer: Situation, weapon: Weapon) -> Changed:
    """Gives a weapon's own Strength, which may be rolled or taken from its bearer's."""
    if weapon.variable_S is None:
        return Changed(weapon.S)
    own = Situation(bearer.view, bearer.unit, bearer.model)
    if weapon.variable_S.stat and own.stat("S") is None:
        return Changed(None)
    amount = with_stat(weapon.variable_S, own.stat)
    return Changed(amount.number, amount.dice)


def extra_hit(bearer: Situation, rule: str, extra: ExtraHit) -> Hit:
    """Gives the hit that a rule's verb `hit` deals."""
    strength = with_stat(extra.S, bearer.amount) if extra.S else None
    hit = Hit(
        bearer.unit.id,
        rule,
        strength.number if strength else None,
        extra.AP,
        attack=bearer.facts.attack,
        words=extra.words,
    )
    hit = replace(hit, rolled_S=strength.dice) if strength else replace(hit, wounds_automatically=True)
    return with_words(hit, extra.words)
