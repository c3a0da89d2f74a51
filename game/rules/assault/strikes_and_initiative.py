"""Who strikes whom in a combat, with what and when. The forecast and the ruling both start here."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.profiles import Rule, WeaponType
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.dice_batches import ToHit
from game.rules.attacks.hits import Hit, can_harm, expected_kills
from game.rules.attacks.sight_and_cover import Hull, covers_of, facing_towards, hull_of
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.situation import Situation
from game.rules.model.units import Mark, Model, Status, Unit, weapons_of
from game.rules.model.view import View
from game.table.shapes import TOUCH, Figure, Footprint, centre_of, nearest_pair

FIRST = 1000
LAST = -1000
"""FIRST and LAST are the steps before and after every Initiative."""


class Strike(Struct, frozen=True, omit_defaults=True):
    """A group of like attacks by some models of one unit. `each` holds one model's attacks."""

    step: int
    each: ToHit
    models: tuple[int, ...]
    supporting: bool = False

    @property
    def unit(self) -> str:
        return self.each.blow.unit


def strikes_of(view: View, units: Sequence[Unit]) -> list[Strike]:
    """Lists a combat's strikes in the order of striking. Who fights is settled before the first blow."""
    merged: dict[Strike, list[int]] = {}
    for unit in units:
        foes = [view.units[id] for id in unit.foes if view.units[id].footprints]
        if not unit.can_fight:
            continue
        arms = WeaponChooser(view, unit, Mark.CHARGING in unit.marks)
        for figure in unit.figures:
            if strike := _strike(view, arms, unit.models[figure.number], figure.footprint, foes):
                merged.setdefault(strike, []).append(figure.number)
    return sorted((replace(s, models=tuple(models)) for s, models in merged.items()), key=lambda s: -s.step)


def _strike(
    view: View, arms: "WeaponChooser", model: Model, base: Footprint, foes: Sequence[Unit]
) -> Strike | None:
    near = []
    for foe in foes:
        distance, _, place = nearest_pair([base], foe.footprints)
        near.append((distance, foe, foe.figures[place]))
    contact = view.rules.movement.contact_slack + TOUCH
    supporting = all(distance > contact for distance, _, _ in near)
    reach = view.rules.assault.support + TOUCH if supporting else contact
    options = (
        arms.best(model, foe, hull_in_reach(foe, figure, base), supporting)
        for distance, foe, figure in near
        if distance <= reach
    )
    return max(options, key=lambda option: option[0], default=(0.0, None))[1]


def hull_in_reach(foe: Unit, figure: Figure, attacker: Footprint) -> Hull | None:
    """Gives the armour that an attacker strikes, or None if the foe has none. A walker shows its front."""
    if not defence_of(foe).armoured:
        return None
    facing = 0 if foe.type is UnitType.WALKER else facing_towards(figure.footprint, attacker.point)
    return hull_of(foe, figure.number, facing)


class WeaponChooser:
    """Chooses the close combat weapon for each model of one unit."""

    def __init__(self, view: View, unit: Unit, charging: bool) -> None:
        self._view, self._unit, self._charging = view, unit, charging
        self._known: dict[object, tuple[float, Strike | None]] = {}

    def best(
        self, model: Model, foe: Unit, hull: Hull | None, supporting: bool
    ) -> tuple[float, Strike | None]:
        """Returns the harm expected from a model's best strike, and the strike, which is None if all are
        harmless.
        """
        key = (model.profile, model.lost_weapons, foe.id, hull, supporting)
        if key not in self._known:
            view, hulls, options = self._view, (hull,) if hull else (), []
            needs = self._needs(model, foe, hull)
            for blow, attacks, slow in self._ways(model, hull is not None, supporting):
                if attacks > 0 and can_harm(view, blow, foe, hulls):
                    hits = attacks * float(DiceTest(needs).chance())
                    step = LAST if slow else self._step(model, foe)
                    strike = Strike(step, ToHit(blow, foe.id, attacks, needs, hulls), (), supporting)
                    options.append((hits * expected_kills(view, blow, foe, hulls), strike))
            self._known[key] = max(options, key=lambda o: (o[0], o[1].step)) if options else (0.0, None)
        return self._known[key]

    def _ways(self, model: Model, armoured: bool, supporting: bool) -> Iterator[tuple[Hit, int, bool]]:
        """Each blow that it could strike, how many times, and whether that puts it last."""
        assault, striker = self._view.rules.assault, Situation(self._view, self._unit, model)
        if supporting:
            yield plain_hit(self._view, self._unit, model), assault.support_attacks, False
            return
        attacks = (striker.stat("A") or 0) + assault.charging * self._charging
        attacks += assault.two_hand_weapons * striker.has(Rule.TWO_HAND_WEAPONS)
        for blow, slow in close_combat_hits(self._view, self._unit, model):
            yield blow, attacks, slow
        if armoured:
            yield from ((blow, 1, False) for blow in grenades(self._view, self._unit, model))

    def _needs(self, model: Model, foe: Unit, hull: Hull | None) -> int | None:
        view, assault = self._view, self._view.rules.assault
        if foe.can_fight:
            return charts.to_strike(
                view.rules,
                Situation(view, self._unit, model).stat("WS") or 0,
                Situation(view, foe).stat("WS") or 0,
            )
        if Status.IMMOBILISED in (foe.models[hull.model].damage if hull else foe.status):
            return None
        if Situation(view, foe).has(Rule.SKIMMER) or foe.speed > assault.slow_vehicle + TOUCH:
            return assault.hit_fast_vehicle
        return assault.hit_slow_vehicle if foe.speed > TOUCH else None

    def _step(self, model: Model, foe: Unit) -> int:
        view, unit = self._view, self._unit
        if self._charging:
            first = Situation(view, unit, model).has(Rule.FRAG_GRENADES) and holds_cover(view, foe, unit)
        else:
            first = Mark.CHARGING in foe.marks and holds_cover(view, unit, foe)
        return FIRST if first else min(Situation(view, unit, model).stat("I") or 0, FIRST - 1)


def holds_cover(view: View, unit: Unit, charger: Unit) -> bool:
    """Whether a unit, with its characters, meets a charge from cover."""
    if unit.is_vehicle or Mark.CHARGING in unit.marks or not charger.footprints:
        return False
    origin = centre_of(charger.footprints)
    covers = [cover for member in view.party(unit) for cover in covers_of(view, member, origin)]
    sheltered = sum(cover is not None for cover in covers)
    return sheltered > 0 and sheltered >= view.rules.assault.in_cover * len(covers)


def plain_hit(view: View, unit: Unit, model: Model) -> Hit:
    """Gives the hit that a model strikes with no special weapon."""
    blow = Hit(unit.id, f"attack by {unit.name}", Situation(view, unit, model).stat("S"))
    if unit.type is UnitType.MONSTER:
        return replace(blow, ignores_armour=True, dice=view.rules.assault.monster_dice)
    return blow


def close_combat_hits(view: View, unit: Unit, model: Model) -> Iterator[tuple[Hit, bool]]:
    """Yields each hit that a model in contact can strike, and whether that makes it strike last."""
    assault, plain = view.rules.assault, plain_hit(view, unit, model)
    yield plain, False
    own = (*unit.entry.rules, *model.profile.rules)
    sources: list[tuple[str, Sequence[Rule], int | None, int | None]] = [
        (rule, (rule,), None, None) for rule in own
    ]
    for weapon in weapons_of(model):
        stats = (weapon.S, weapon.AP) if weapon.type is WeaponType.MELEE else (None, None)
        sources.append((weapon.name, weapon.rules, *stats))
    for name, rules, strength, ap in sources:
        fist = Rule.POWER_FIST in rules or Rule.WALKER_FIST in rules
        powered = fist or Rule.POWER_WEAPON in rules
        if strength is None and fist and plain.S is not None:
            strength = min(plain.S * assault.fist, assault.strongest)
        if powered or strength or ap:
            ignores = powered or plain.ignores_armour
            blow = replace(plain, name=str(name), S=strength or plain.S, AP=ap, ignores_armour=ignores)
            yield blow, fist and Rule.WALKER_FIST not in rules


def grenades(view: View, unit: Unit, model: Model) -> Iterator[Hit]:
    """Yields a hit for each kind of anti-tank grenade that a model carries."""
    assault, bearer = view.rules.assault, Situation(view, unit, model)
    for rule, grenade in (
        (Rule.KRAK_GRENADES, assault.krak_grenades),
        (Rule.MELTA_BOMBS, assault.melta_bombs),
    ):
        if bearer.has(rule):
            yield Hit(unit.id, rule.value, grenade.S, dice=grenade.dice)


def batches_of(view: View, strikes: Iterable[Strike]) -> list[ToHit]:
    """Gathers the attacks of the models that are still standing, so that like attacks are rolled together."""
    counts: dict[ToHit, int] = {}
    for strike in strikes:
        standing = {figure.number for figure in view.units[strike.unit].figures}
        target = view.units[strike.each.target]
        wrecked = any(target.models[hull.model].wounds <= 0 for hull in strike.each.hulls)
        if target.on_table and not wrecked and (models := len(standing.intersection(strike.models))):
            kind = replace(strike.each, count=0)
            counts[kind] = counts.get(kind, 0) + models * strike.each.count
    return [replace(kind, count=count) for kind, count in counts.items()]


def step_name(step: int) -> str:
    """Words a step of a combat for the log, as in `Initiative 4`."""
    return {FIRST: "Striking first, at cover", LAST: "Striking last"}.get(step, f"Initiative {step}")
