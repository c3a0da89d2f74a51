"""Who strikes whom in a combat, with what and when. The forecast and the ruling both start here."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.profiles import Rule, Weapon, WeaponType, is_gun
from game.armies.special_rules import Amount
from game.armies.stat_changes import Changed, apply_changes, with_stat
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.dice_batches import ToHit, mean_count, merged
from game.rules.attacks.hits import Hit, extra_hit, with_rules
from game.rules.attacks.impact import can_harm, expected_kills
from game.rules.attacks.sight_and_cover import Hull, covers_of, facing_towards, hull_of
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.conditions import Facts
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.model.units import Mark, Model, Status, Unit, weapons_of
from game.rules.model.view import View
from game.table.shapes import TOUCH, Figure, Footprint, centre_of, nearest_pair

FIRST = 1000
LAST = -1000
"""FIRST and LAST are the steps before and after every Initiative."""


_POWERED = (Rule.POWER_WEAPON, Rule.POWER_FIST, Rule.WALKER_FIST)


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
    alike: dict[Strike, list[int]] = {}
    for unit in units:
        foes = [view.units[id] for id in unit.foes if view.units[id].footprints]
        if not unit.can_fight:
            continue
        arms = WeaponChooser(view, unit, Mark.CHARGING in unit.marks)
        for figure in unit.figures:
            for strike in _strikes(view, arms, unit.models[figure.number], figure.footprint, foes):
                alike.setdefault(strike, []).append(figure.number)
    return sorted((replace(s, models=tuple(models)) for s, models in alike.items()), key=lambda s: -s.step)


def _strikes(
    view: View, arms: "WeaponChooser", model: Model, base: Footprint, foes: Sequence[Unit]
) -> list[Strike]:
    near = []
    for foe in foes:
        distance, _, place = nearest_pair([base], foe.footprints)
        near.append((distance, foe, foe.figures[place]))
    contact = view.rules.movement.contact_slack + TOUCH
    supporting = all(distance > contact for distance, _, _ in near)
    reach = view.rules.assault.support + TOUCH if supporting else contact
    enemies = [(foe, hull_in_reach(foe, figure, base)) for distance, foe, figure in near if distance <= reach]
    if not enemies:
        return []
    foe, hull = max(enemies, key=lambda enemy: arms.best(model, enemy[0], enemy[1], supporting)[0])
    main = arms.best(model, foe, hull, supporting)[1]
    return [*([main] if main else []), *([] if supporting else arms.extra_blows(model, foe, hull))]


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
        self._foes: dict[str, Unit] = {}
        self._known: dict[object, tuple[float, Strike | None]] = {}

    def best(
        self, model: Model, foe: Unit, hull: Hull | None, supporting: bool
    ) -> tuple[float, Strike | None]:
        """Picks the strike that does most harm, and says roughly how much.

        The strike is None if all are harmless.
        """
        striker = self._striker(model, foe)
        key = (striker.likeness(), foe.id, hull, supporting)
        if key not in self._known:
            strikes = () if _is_idle(striker) else self._ways(striker, foe, hull, supporting)
            options = [(self._harm(strike), strike) for strike in strikes if self._can_harm(strike)]
            self._known[key] = max(options, key=lambda o: (o[0], o[1].step)) if options else (0.0, None)
        return self._known[key]

    def extra_blows(self, model: Model, foe: Unit, hull: Hull | None) -> list[Strike]:
        """Lists the strikes that rules give a model in contact, beside its own Attacks."""
        striker, strikes = self._striker(model, foe), []
        for each in () if _is_idle(striker) else striker.effects("blow"):
            extra = each.effect.hit
            assert extra
            count = with_stat(extra.count, striker.amount)
            batch = ToHit(
                extra_hit(striker, each.rule, extra),
                foe.id,
                count.number,
                None,
                (hull,) if hull else (),
                rolled=count.dice,
            )
            roll = (
                ChangedRoll(DiceTest(extra.needs)) if extra.needs else self._roll_to_hit(striker, foe, hull)
            )
            changes = [(each.rule, extra.initiative)] if extra.initiative else []
            step = apply_changes("I", Changed(striker.stat("I")), changes).value or 0
            step = (
                LAST
                if "strikes last" in extra.words
                else FIRST
                if "strikes first" in extra.words
                else min(step, FIRST - 1)
            )
            strikes.append(Strike(step, batch.with_roll(roll), ()))
        return [strike for strike in strikes if self._can_harm(strike)]

    def _striker(self, model: Model, foe: Unit) -> Situation:
        unit, self._foes[foe.id] = self._unit, foe
        if self._charging and Mark.CHARGING not in unit.marks:
            unit = self._unit = replace(unit, marks=unit.marks | {Mark.CHARGING})
        return Situation(self._view, unit, model).attacking(
            Situation(self._view, foe), Facts("close combat", 0.0)
        )

    def _can_harm(self, strike: Strike) -> bool:
        each, foe = strike.each, self._foes[strike.each.target]
        return mean_count(each) > 0 and any(
            can_harm(self._view, hit, foe, each.hulls) for _, hit in each.hit_chances()
        )

    def _harm(self, strike: Strike) -> float:
        each, foe = strike.each, self._foes[strike.each.target]
        kills = (
            chance * expected_kills(self._view, hit, foe, each.hulls) for chance, hit in each.hit_chances()
        )
        return mean_count(each) * math.fsum(kills)

    def _ways(self, striker: Situation, foe: Unit, hull: Hull | None, supporting: bool) -> Iterator[Strike]:
        """Yields each way in which it could strike."""
        assault = self._view.rules.assault

        def strike(armed: Situation, hit: Hit, attacks: Changed, is_slow: bool) -> Strike:
            step, initiative = self._step(armed, foe, is_slow)
            rules = tuple(dict.fromkeys(attacks.rules + initiative))
            batch = ToHit(
                hit,
                foe.id,
                attacks.value or 0,
                None,
                (hull,) if hull else (),
                rolled=attacks.dice,
                rules=rules,
            )
            roll = self._roll_to_hit(armed, foe, hull)
            return Strike(step, batch.with_roll(roll), (), supporting)

        if supporting and not striker.has("fights from support"):
            yield strike(striker, _plain_hit(striker), Changed(assault.support_attacks), False)
            return
        for armed, hit, is_slow in _armed_hits(striker):
            attacks, bonus = armed.changed_stat("A"), armed.figure("charge bonus", assault.charging)
            if self._charging:
                attacks = Changed(
                    (attacks.value or 0) + (bonus.value or 0), attacks.dice, attacks.rules + bonus.rules
                )
            yield strike(armed, hit, attacks, is_slow)
        for hit in _grenades(striker) if hull else ():
            yield strike(striker, hit, Changed(1), False)

    def _roll_to_hit(self, striker: Situation, foe: Unit, hull: Hull | None) -> ChangedRoll:
        view, assault = self._view, self._view.rules.assault
        if foe.can_fight:
            own, theirs = striker.changed_stat("WS"), striker.opposite().changed_stat("WS")
            needs = charts.to_strike(view.rules, own.value or 0, theirs.value or 0)
            return changed_roll(striker, DiceTest(needs), "to hit", rules=own.rules + theirs.rules)
        is_fast = Situation(view, foe).has(Rule.SKIMMER) or foe.speed > assault.slow_vehicle + TOUCH
        if Status.IMMOBILISED in (foe.models[hull.model].damage if hull else foe.status) or not (
            is_fast or foe.speed > TOUCH
        ):
            return ChangedRoll(DiceTest())
        return changed_roll(
            striker, DiceTest(assault.hit_fast_vehicle if is_fast else assault.hit_slow_vehicle), "to hit"
        )

    def _step(self, striker: Situation, foe: Unit, is_slow: bool) -> tuple[int, tuple[str, ...]]:
        """Gives when it strikes, and the rules that changed that."""
        view, unit = self._view, self._unit
        if is_slow or (last := striker.givers("strikes last")):
            return LAST, () if is_slow else last
        if first := striker.givers("strikes first"):
            return FIRST, first
        if self._charging:
            at_cover = striker.has(Rule.FRAG_GRENADES) and holds_cover(view, foe, unit)
        else:
            at_cover = Mark.CHARGING in foe.marks and holds_cover(view, unit, foe)
        initiative = striker.changed_stat("I")
        return (FIRST, ()) if at_cover else (max(0, min(initiative.value or 0, FIRST - 1)), initiative.rules)


def _is_idle(striker: Situation) -> bool:
    return striker.has("cannot fight") or striker.has("cannot act")


def holds_cover(view: View, unit: Unit, charger: Unit) -> bool:
    """Whether a unit, with its characters, meets a charge from cover."""
    if unit.is_vehicle or Mark.CHARGING in unit.marks or not charger.footprints:
        return False
    origin = centre_of(charger.footprints)
    covers = [cover for member in view.party(unit) for cover in covers_of(view, member, origin)]
    sheltered = sum(cover is not None for cover in covers)
    return sheltered > 0 and sheltered >= view.rules.assault.in_cover * len(covers)


def _plain_hit(striker: Situation, usual: Changed | None = None) -> Hit:
    """A weapon may have a `usual` Strength of its own, in place of its bearer's."""
    unit = striker.unit
    strength = striker.figure("S", usual) if usual else striker.changed_stat("S")
    strength = striker.figure("weapon S", strength, but_for="attacker")
    hit = Hit(
        unit.id,
        f"attack by {unit.name}",
        strength.value,
        attack="close combat",
        rolled_S=strength.dice,
        rules=strength.rules,
    )
    if unit.type is UnitType.MONSTER:
        return replace(hit, ignores_armour=True, dice=striker.view.rules.assault.monster_dice)
    return hit


def _armed_hits(striker: Situation) -> Iterator[tuple[Situation, Hit, bool]]:
    """Yields the model as it is armed for each hit, the hit, and whether that puts it last."""
    assault, model = striker.view.rules.assault, striker.model
    assert model
    yield striker, with_rules(striker, _plain_hit(striker)), False
    printed = model.profile.variable_S or Amount(model.profile.S or 0)
    own = [
        Weapon(str(rule), WeaponType.MELEE, rules=(rule,)) for rule in _POWERED if _has_itself(striker, rule)
    ]
    for weapon in (*own, *weapons_of(model)):
        is_melee = weapon.type is WeaponType.MELEE
        # Only a blade brings its stats and special rules to a fight, but a gun may count as a power weapon.
        armed = striker._replace(weapon=weapon) if not is_gun(weapon) else striker
        is_fist = Rule.POWER_FIST in weapon.rules or Rule.WALKER_FIST in weapon.rules
        is_powered, usual = is_fist or Rule.POWER_WEAPON in weapon.rules, None
        if is_melee and weapon.variable_S:
            amount = with_stat(weapon.variable_S, lambda _: printed.number)
            usual = Changed(min(amount.number, assault.strongest), amount.dice)
        elif is_melee and weapon.S:
            usual = Changed(weapon.S)
        elif is_fist and (model.profile.S is not None or model.profile.variable_S):
            usual = Changed(
                min(printed.number * assault.fist, assault.strongest), printed.dice * assault.fist
            )
        ap = armed.figure("AP", weapon.AP if is_melee else None)
        if is_powered or usual or ap.value or (armed.weapon and weapon.special_rules):
            hit = _plain_hit(armed, usual)
            hit = replace(hit, name=weapon.name, AP=ap.value, ignores_armour=is_powered or hit.ignores_armour)
            yield armed, with_rules(armed, hit), is_fist and Rule.WALKER_FIST not in weapon.rules


def _has_itself(striker: Situation, rule: Rule) -> bool:
    """A rule that only one of its weapons has belongs to that weapon."""
    assert striker.model
    return bool(striker.givers(rule)) or rule in (*striker.unit.entry.rules, *striker.model.profile.rules)


def _grenades(striker: Situation) -> Iterator[Hit]:
    assault = striker.view.rules.assault
    for rule, grenade in (
        (Rule.KRAK_GRENADES, assault.krak_grenades),
        (Rule.MELTA_BOMBS, assault.melta_bombs),
    ):
        if striker.has(rule):
            thrower = striker._replace(weapon=Weapon(rule.value, WeaponType.MELEE, rules=(rule,)))
            yield with_rules(thrower, Hit(striker.unit.id, rule.value, grenade.S, dice=grenade.dice))


def _alone(view: View, unit: Unit, model: Model) -> Situation:
    return Situation(view, unit, model, role="attacker", facts=Facts("close combat", 0.0))


def plain_hit(view: View, unit: Unit, model: Model) -> Hit:
    """Gives the hit that a model deals with no special weapon."""
    return _plain_hit(_alone(view, unit, model))


def close_combat_hits(view: View, unit: Unit, model: Model) -> Iterator[tuple[Hit, bool]]:
    """Yields each hit that a model in contact can deal, and whether that makes it strike last."""
    yield from ((hit, is_slow) for _, hit, is_slow in _armed_hits(_alone(view, unit, model)))


def grenades(view: View, unit: Unit, model: Model) -> Iterator[Hit]:
    """Yields the hit of each kind of grenade that a model has for use against armour."""
    yield from _grenades(_alone(view, unit, model))


def batches_of(view: View, strikes: Iterable[Strike]) -> list[ToHit]:
    """Gathers the attacks of the models that are still standing, so that like attacks are rolled together."""
    batches = []
    for strike in strikes:
        standing = {figure.number for figure in view.units[strike.unit].figures}
        target = view.units[strike.each.target]
        wrecked = any(target.models[hull.model].wounds <= 0 for hull in strike.each.hulls)
        if target.on_table and not wrecked and (models := len(standing.intersection(strike.models))):
            batches.append(
                replace(strike.each, count=models * strike.each.count, rolled=models * strike.each.rolled)
            )
    return merged(batches)


def step_name(step: int) -> str:
    """Words a step of a combat for the log, as in `Initiative 4`."""
    return {FIRST: "Striking first", LAST: "Striking last"}.get(step, f"Initiative {step}")
