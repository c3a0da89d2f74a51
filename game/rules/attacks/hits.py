"""One hit, from a gun or a hand, and what it needs against a target."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from game.armies.profiles import Rule, Weapon
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of, is_skimming
from game.rules.attacks.charts import Breach, Save
from game.rules.attacks.sight_and_cover import Hull, covers_of, firing_bases, hull_under_fire, lookout
from game.rules.dice.chances import FACES
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.situation import Situation
from game.rules.model.actions import Damage
from game.rules.model.rulebook import Rulebook
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.table.markers import FlameTemplate, Marker
from game.table.polygons import Point
from game.table.shapes import Figure, Footprint
from game.table.terrain import TerrainSight
from game.table.zones import Area

WRECKING = (Damage.DESTROYED, Damage.EXPLODES)


class Hit(Struct, frozen=True, omit_defaults=True):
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


class PlacedMarker(Struct, frozen=True, omit_defaults=True):
    """A marker, and where it was fired from."""

    marker: Marker
    firer: Footprint
    from_above: bool = False


class ModelsUnderMarker(NamedTuple):
    """The models of one unit under a marker. Each vehicle is counted by itself."""

    unit: str
    wholly: int
    partly: int
    hulls: tuple[Hull, ...] = ()


def gun_hit(rules: Rulebook, unit: Unit, gun: Weapon, origin: Point | None, close: bool) -> Hit:
    """Gives the hit that a gun deals. `close` says that the target is near enough for melta to count."""
    has = gun.rules.__contains__
    return Hit(
        unit.id,
        gun.name,
        gun.S,
        gun.AP,
        origin=None if has(Rule.TEMPLATE) else origin,
        wounds_on=rules.shooting.sniper_wounds if has(Rule.SNIPER) else None,
        pins=has(Rule.PINNING) or has(Rule.SNIPER) or has(Rule.BARRAGE),
        dice=1 + rules.shooting.melta_dice * (close and has(Rule.MELTA)),
        spare_dice=(rules.vehicles.ordnance_dice - 1) * has(Rule.ORDNANCE),
    )


def wound_needs(view: View, blow: Hit, target: Unit) -> int | None:
    """Gives the roll on which a hit wounds a unit, or None if it cannot or the stats do not say."""
    toughness = Situation(view, target).stat("T")
    if blow.wounds_on is not None or blow.S is None or toughness is None:
        return blow.wounds_on
    return charts.to_wound(view.rules, blow.S, toughness)


def is_outright(view: View, blow: Hit, target: Unit) -> bool:
    """Tells whether a wound from this hit kills a model, however many Wounds it has."""
    toughness = Situation(view, target).stat("T")
    if blow.wounds_on is not None or blow.S is None or toughness is None:
        return False
    return charts.kills_outright(view.rules, blow.S, toughness)


def saves_against(view: View, blow: Hit, target: Unit) -> list[Save | None]:
    """Lists the saves that successive hits meet, round and round. Models in the open come first."""
    defender = Situation(view, target)
    armour = None if blow.ignores_armour else defender.stat("Sv")
    covers = covers_of(view, target, blow.origin) if blow.origin else []
    counts = Counter(covers or [None])
    saves: list[Save | None] = []
    for cover in sorted(counts, key=lambda cover: -(cover or 7)):
        saves += [charts.best_save(armour, cover, defender.stat("invulnerable"), blow.AP)] * counts[cover]
    return saves


def penetration_test(blow: Hit) -> DiceTest:
    """Describes a hit's roll against armour, whose total is compared with the armour value."""
    return DiceTest(dice=blow.dice, bonus=blow.S or 0, spare=blow.spare_dice)


def armour_total(blow: Hit, faces: Sequence[int]) -> int:
    """Adds a hit's Strength to the dice that count against armour."""
    return penetration_test(blow).total(faces)


def can_harm(view: View, blow: Hit, target: Unit, hulls: Sequence[Hull]) -> bool:
    """Tells whether any roll lets a hit wound the target, or breach the weakest of its `hulls`."""
    if hulls:
        return blow.S is not None and blow.S + 6 * blow.dice >= min(hull.armour for hull in hulls)
    return wound_needs(view, blow, target) is not None


def damage_chances(view: View, blow: Hit, target: Unit, hull: Hull) -> dict[Damage, float]:
    """Gives the chance of each damage result from one hit on a vehicle."""
    chances = dict.fromkeys(Damage, 0.0)
    open_topped, crashes = Situation(view, target).has(Rule.OPEN_TOPPED), is_skimming(view, target)
    for kind, chance in _breach_chances(penetration_test(blow), hull.armour, bool(hull.shelter)):
        for face in FACES:
            result = charts.damage(view.rules, kind, face, open_topped)
            chances[Damage.DESTROYED if crashes and result is Damage.IMMOBILISED else result] += chance / 6
    return chances


@lru_cache(maxsize=1024)
def _breach_chances(test: DiceTest, armour: int, only_glances: bool) -> list[tuple[Breach, float]]:
    chances = dict.fromkeys(Breach, Fraction(0))
    for faces, chance in test.rolls().items():
        if kind := charts.breach(test.total(faces), armour, only_glances):
            chances[kind] += chance
    return [(kind, float(chance)) for kind, chance in chances.items() if chance]


def wound_chance(view: View, blow: Hit, target: Unit, save: Save | None) -> float:
    """Gives the chance that one hit wounds and is not saved."""
    return charts.chance(wound_needs(view, blow, target)) * (1 - charts.chance(save.needs if save else None))


_DAMAGE_WORTH = {Damage.SHAKEN: 0.1, Damage.STUNNED: 0.15, Damage.IMMOBILISED: 0.4, Damage.WEAPON_LOST: 0.4}


def expected_kills(view: View, blow: Hit, target: Unit, hulls: Sequence[Hull]) -> float:
    """Estimates the models that one hit removes. This settles which weapon a model uses."""
    if hulls:
        chances = damage_chances(view, blow, target, hulls[0])
        return math.fsum(chance * _DAMAGE_WORTH.get(result, 1.0) for result, chance in chances.items())
    wounds = 1 if is_outright(view, blow, target) else target.living[-1].profile.wounds
    return wound_chance(view, blow, target, saves_against(view, blow, target)[0]) / wounds


def figures_under(view: View, marker: Marker, firer: Unit) -> list[Figure]:
    """Lists the models that a marker touches. A flame spares the firer's unit, and stops at solid terrain."""
    index, (x, y), reach = index_of(view), marker.centre, marker.reach
    near = index.figures_in(Area(x - reach, y - reach, x + reach, y + reach))
    if not isinstance(marker, FlameTemplate):
        return [figure for figure in near if marker.touches(figure.footprint)]
    spared = {firer.aboard, *(member.id for member in view.party(firer))}
    return [
        figure
        for figure in near
        if figure.unit not in spared
        and marker.touches(figure.footprint)
        and not any(
            piece.traits.sight is TerrainSight.BLOCKS and piece.impassable
            for piece in index.pieces_across(marker.tip, figure.footprint.point)
        )
    ]


def units_under(view: View, burst: PlacedMarker, firer: Unit) -> list[ModelsUnderMarker]:
    """Counts the models of each unit that are wholly and partly under a marker."""
    by_unit: dict[str, list[Figure]] = {}
    for figure in figures_under(view, burst.marker, firer):
        by_unit.setdefault(figure.unit, []).append(figure)
    caught = []
    for id, figures in by_unit.items():
        unit = view.units[id]
        wholly = [burst.marker.engulfs(figure.footprint) for figure in figures]
        if not defence_of(unit).armoured:
            caught.append(ModelsUnderMarker(id, sum(wholly), len(figures) - sum(wholly)))
            continue
        eyes = None if burst.from_above or not firing_bases(view, firer) else lookout(view, firer, unit)
        for figure, whole in zip(figures, wholly, strict=True):
            hull = hull_under_fire(view, figure, burst.firer, eyes)
            caught.append(ModelsUnderMarker(id, int(whole), int(not whole), (hull,)))
    return caught
