"""Stat lines: of a weapon, and of a kind of model."""

from enum import StrEnum

from msgspec import Struct

from game.armies.special_rules import Amount, SpecialRule
from game.pictures import Picture
from game.table.shapes import MM, Base


class Rule(StrEnum):
    """The rules that are built in. Any other is a SpecialRule, or else is kept as a note."""

    # Units and models
    CHARACTER = "character"
    FEARLESS = "fearless"
    KNOW_NO_FEAR = "know no fear"
    FLEET = "fleet"
    HEAVY_ARMOUR = "heavy armour"
    # Vehicles
    FAST = "fast"
    SKIMMER = "skimmer"
    TANK = "tank"
    OPEN_TOPPED = "open-topped"
    SMOKE = "smoke"
    # Close combat: on a unit, a model, or a weapon that it carries
    FRAG_GRENADES = "frag grenades"
    KRAK_GRENADES = "krak grenades"
    MELTA_BOMBS = "melta bombs"
    TWO_HAND_WEAPONS = "two hand weapons"
    POWER_WEAPON = "power weapon"
    POWER_FIST = "power fist"
    WALKER_FIST = "walker fist"
    # Guns
    BLAST = "blast"
    ORDNANCE = "ordnance"
    TEMPLATE = "template"
    BARRAGE = "barrage"
    TWIN_LINKED = "twin-linked"
    GETS_HOT = "gets hot"
    MELTA = "melta"
    SNIPER = "sniper"
    PINNING = "pinning"


class WeaponType(StrEnum):
    RAPID_FIRE = "rapid fire"
    PISTOL = "pistol"
    ASSAULT = "assault"
    HEAVY = "heavy"
    MELEE = "melee"


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A weapon's stat line. A stat is None if it was not given, or is unreadable and kept in `notes`.

    An ordnance weapon is heavy, with the ordnance rule. A template weapon has a range only if its
    template is placed away from the firer.
    """

    name: str
    type: WeaponType | None = None
    shots: int = 1
    range: float | None = None
    least_range: float = 0.0
    S: int | None = None
    AP: int | None = None
    rules: tuple[Rule, ...] = ()
    notes: tuple[str, ...] = ()
    """Rules and stats that the referee does not apply. They are shown on every attack with it."""
    special_rules: tuple[SpecialRule, ...] = ()
    variable_S: Amount | None = None
    """This stands in place of `S` where that is rolled, or taken from the bearer's."""
    variable_shots: Amount | None = None
    mode_of: str = ""
    """The firing modes of one gun all give its name here, and only one of them fires at a time."""


class Profile(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The stat line of `count` models that are alike. Saves are the number needed: 5 for 5+."""

    name: str
    count: int = 1
    base: Base = Base(25 * MM)
    WS: int | None = None
    BS: int | None = None
    S: int | None = None
    T: int | None = None
    W: int | None = None
    I: int | None = None  # noqa: E741
    A: int | None = None
    Ld: int | None = None
    Sv: int | None = None
    invulnerable: int | None = None
    armour: tuple[int, int, int] | None = None
    """A vehicle's front, side and rear armour values."""
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[Rule, ...] = ()
    notes: tuple[str, ...] = ()
    special_rules: tuple[SpecialRule, ...] = ()
    outright_T: int | None = None
    """This lower Toughness counts for outright kills: `4(5)` is T 5, with 4 here."""
    variable_S: Amount | None = None
    variable_A: Amount | None = None
    """These stand in place of `S` and `A` where those are rolled."""
    picture: Picture | None = None
    """This is drawn on the base, in place of the miniature or the unit's picture."""

    @property
    def has_stats(self) -> bool:
        """Whether there is enough to attack it by the rules."""
        return self.T is not None or self.armour is not None

    @property
    def wounds(self) -> int:
        """The wounds that each model starts with. A model with armour values has one."""
        return 1 if self.armour else self.W or 1


GUN_RULES = frozenset(list(Rule)[list(Rule).index(Rule.BLAST) :])
"""These belong to one gun, and not to whoever carries it."""


_MELEE_RULES = frozenset(
    {
        Rule.FRAG_GRENADES,
        Rule.KRAK_GRENADES,
        Rule.MELTA_BOMBS,
        Rule.TWO_HAND_WEAPONS,
        Rule.POWER_WEAPON,
        Rule.POWER_FIST,
        Rule.WALKER_FIST,
    }
)


def is_gun(weapon: Weapon) -> bool:
    """Tells whether a weapon shoots. One of no type does, unless it has a close combat rule and no range."""
    if weapon.type is None:
        return weapon.range is not None or _MELEE_RULES.isdisjoint(weapon.rules)
    return weapon.type is not WeaponType.MELEE


def gun_name(weapon: Weapon) -> str:
    """Names the gun that a weapon is, or is one firing mode of."""
    return weapon.mode_of or weapon.name
