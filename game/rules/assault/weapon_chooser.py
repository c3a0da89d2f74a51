"""The ways in which a model could strike, and which of them it uses."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from game.armies.profiles import Rule
from game.armies.stat_changes import Changed, apply_changes, with_stat
from game.rules.assault.close_combat_weapons import (
    armed_hits,
    grenade_hits,
    unarmed_hit,
    unarmed_name,
)
from game.rules.assault.strikes_and_initiative import FIRST, LAST, Strike
from game.rules.attacks import charts
from game.rules.attacks.hit_rolls import ToHit, mean_count
from game.rules.attacks.hits import Hit, extra_hit
from game.rules.attacks.impact import can_harm, expected_kills
from game.rules.attacks.sight_and_cover import Hull, covers_of
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.conditions import Facts
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.model.units import Mark, Model, Status, Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH, centre_of

NO_SPECIAL_WEAPON = "no special weapon"


def weapon_name(unit: Unit, strike: Strike) -> str:
    """Names the weapon of one of a unit's strikes, as `AimBlows` does."""
    name = strike.each.blow.name
    return NO_SPECIAL_WEAPON if name == unarmed_name(unit) else name


class WeaponChooser:
    """Chooses the close combat weapon for each model of one unit."""

    def __init__(self, view: View, unit: Unit, charging: bool) -> None:
        self._view, self._unit, self._charging = view, unit, charging
        self._foes: dict[str, Unit] = {}
        self._known: dict[object, list[tuple[float, Strike]]] = {}

    def best(
        self, model: Model, foe: Unit, hull: Hull | None, supporting: bool
    ) -> tuple[float, Strike | None]:
        """Picks the strike that the owner chose, or else that does most harm, and says roughly how much.

        The strike is None if all are harmless.
        """
        options = self.options(model, foe, hull, supporting)
        chosen = [option for option in options if weapon_name(self._unit, option[1]) == model.strikes_with]
        return max(chosen or options, key=_preference) if options else (0.0, None)

    def options(
        self, model: Model, foe: Unit, hull: Hull | None, supporting: bool
    ) -> list[tuple[float, Strike]]:
        """Lists the strikes with which a model could harm a foe, each after roughly how much."""
        striker = self._striker(model, foe)
        key = (striker.likeness(), foe.id, hull, supporting)
        if key not in self._known:
            strikes = () if _is_idle(striker) else self._ways(striker, foe, hull, supporting)
            self._known[key] = [(self._harm(strike), strike) for strike in strikes if self._can_harm(strike)]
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
            # These are shown beside the roll to hit, which they did not change, so each says what it did.
            rules = (
                *(f"Attacks by {rule}" for rule in dict.fromkeys(attacks.rules)),
                *(f"Initiative by {rule}" for rule in dict.fromkeys(initiative)),
            )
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
            striker = striker._replace(facts=striker.facts._replace(supporting=True))
            yield strike(striker, unarmed_hit(striker), Changed(assault.support_attacks), False)
            return
        for armed, hit, is_slow in armed_hits(striker):
            attacks, bonus = armed.changed_stat("A"), armed.figure("charge bonus", assault.charging)
            if self._charging:
                attacks = Changed(
                    (attacks.value or 0) + (bonus.value or 0), attacks.dice, attacks.rules + bonus.rules
                )
            yield strike(armed, hit, attacks, is_slow)
        for hit in grenade_hits(striker) if hull else ():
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
        charger = striker if self._charging else Situation(view, foe)
        if charger.has("strikes through cover"):
            at_cover = False
        elif self._charging:
            at_cover = striker.has(Rule.FRAG_GRENADES) and holds_cover(view, foe, unit)
        else:
            at_cover = Mark.CHARGING in foe.marks and holds_cover(view, unit, foe)
        initiative = striker.changed_stat("I")
        return (FIRST, ()) if at_cover else (max(0, min(initiative.value or 0, FIRST - 1)), initiative.rules)


def _preference(option: tuple[float, Strike]) -> tuple[float, int, bool]:
    """Of equal weapons, the quicker is better, and then one that does more once it has wounded."""
    harm, strike = option
    return harm, strike.step, bool(strike.each.blow.on_wounding)


def _is_idle(striker: Situation) -> bool:
    return striker.has("cannot fight") or striker.has("cannot act")


def holds_cover(view: View, unit: Unit, charger: Unit) -> bool:
    """Whether a unit, with its characters, meets a charge from cover."""
    if unit.is_vehicle or Mark.CHARGING in unit.marks or not charger.footprints:
        return False
    if Situation(view, unit).has("counts as in cover"):
        return True
    origin = centre_of(charger.footprints)
    covers = [cover for member in view.party(unit) for cover in covers_of(view, member, origin)]
    sheltered = sum(cover is not None for cover in covers)
    return sheltered > 0 and sheltered >= view.rules.assault.in_cover * len(covers)
