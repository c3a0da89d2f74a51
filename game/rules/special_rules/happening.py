"""An effect happening: the owner's choice, the test, any dice for its amounts, and then its verbs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, Literal

from msgspec.structs import replace

from game.armies.army import Entry
from game.armies.describe_rules import describe_effect
from game.armies.profiles import Profile, Weapon
from game.armies.special_rules import Amount, Effect, ExtraHit
from game.armies.stat_changes import rolled_total, with_stat
from game.rules.assault.who_strikes_whom import hull_in_reach
from game.rules.attacks.casualties import is_hurt
from game.rules.attacks.hit_rolls import ToHit
from game.rules.attacks.hits import extra_hit
from game.rules.attacks.wounds_and_vehicle_damage import RollAttack
from game.rules.dice.dice_test import needs_text
from game.rules.effects.conditions import is_about_an_attack, is_about_the_wound
from game.rules.effects.reach import any_within
from game.rules.effects.rolls import ChangedRoll, rule_roll, rule_test
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.engine.unit_operations import lose_unit
from game.rules.model.apply_event import apply_event
from game.rules.model.events import EffectGained, MayRiseSet
from game.rules.model.questions import AskChoice, AskRoll, Choice, Question, Topic
from game.rules.model.rules_in_play import Applied, Lasting, Reminder
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does, listed
from game.rules.special_rules.extra_moves import make_extra_move
from game.rules.special_rules.occasions import (
    Occasion,
    bearer_bases,
    candidates,
    is_chosen,
    is_possible,
    occasions_at,
    restores_itself,
)
from game.rules.special_rules.reminders import remind
from game.rules.special_rules.restore import bring_back, restore

USE, DECLINE = "use", "decline"
_PERILOUS = (2, 12)


def reactions(view: View, moment: Moment) -> list[Task]:
    """Returns the tasks for a moment. Most moments concern no rule in the game, and have none."""
    if moment.units:
        return [Happening(occasion) for occasion in occasions_at(view, moment)]
    # Whose rules act at a part of the turn is settled when it comes.
    edge, _, part = moment.name.partition(" ")
    keys = {key for unit in view.units.values() for key in moments_of(unit.entry)}
    is_wanted = any(key.startswith(edge) and key.endswith(part) for key in keys)
    return [RuleMoment(moment.name)] if is_wanted else []


@lru_cache(maxsize=1024)
def moments_of(entry: Entry) -> frozenset[str]:
    """Gives the `when` of every effect that a unit began the game with."""
    owners: list[Entry | Profile | Weapon] = [
        entry,
        *entry.profiles,
        *(w for p in entry.profiles for w in p.weapons),
    ]
    return frozenset(
        effect.when for owner in owners for rule in owner.special_rules for effect in rule.effects
    )


class RuleMoment(Task, frozen=True, tag="RuleMoment"):
    """Queues every effect whose `when` has come."""

    name: str

    def begin(self, game: Transaction) -> Question | None:
        game.then(*(Happening(occasion) for occasion in occasions_at(game.view, Moment(self.name))))
        return None


def needs_consent(effect: Effect) -> bool:
    """Tells whether using an effect could do its owner harm, or spend what might be wanted later."""
    if effect.is_reminder:
        return False
    is_optional_move = (
        effect.move and not effect.move.forced and (effect.move.leaves_combat or effect.move.towards_enemy)
    )
    return bool(
        (effect.uses and effect.per == "game") or effect.instead_of or is_chosen(effect) or is_optional_move
    )


class Happening(Task, frozen=True, tag="Happening"):
    """Carries one effect through, a `stage` at a time."""

    occasion: Occasion
    stage: Literal["offer", "test", "amounts"] = "offer"

    def begin(self, game: Transaction) -> Question | None:
        view, occasion = game.view, self.occasion
        rule, effect, unit = occasion.applied.rule, occasion.applied.effect, game.unit(occasion.unit)
        about: dict[str, Any] = {
            "side": unit.side,
            "title": f"{capitalised(rule)}: {unit.name}",
            "unit": unit.id,
        }
        if self.stage == "offer":
            if not is_possible(view, occasion):
                return None
            if needs_consent(effect):
                return AskChoice(Topic.USE_RULE, self._choices(view), text=describe_effect(effect), **about)
            start_using(game, occasion)
        elif self.stage == "test" and effect.test and (tries := self._tries(view)):
            test = rule_test(occasion.bearer(view), effect.test)
            text = f"{describe_effect(replace(effect, conditions=()))} It needs {needs_text(test)}."
            about |= {"side": self._tested_unit(view).side, "unit": self._tested_unit(view).id}
            return AskRoll("rule", tries * test.size, follows=True, text=text, **about)
        elif self.stage == "test":
            self._tested(game, True, [] if effect.test else _may_rise(view, occasion))
        elif dice := _dice_of(effect):
            return AskRoll("rule", len(dice), follows=True, text=describe_effect(effect), **about)
        else:
            _carry_out(game, occasion, ())
        return None

    def _choices(self, view: View) -> tuple[Choice, ...]:
        if is_chosen(self.occasion.applied.effect):
            offers = [Choice(unit.id, f"Use it on {unit.name}") for unit in candidates(view, self.occasion)]
        else:
            offers = [Choice(USE, "Use it")]
        return (*offers, Choice(DECLINE, "Not now"))

    def chosen(self, game: Transaction, option: str) -> None:
        if option != DECLINE:
            start_using(game, self.occasion if option == USE else replace(self.occasion, other=option))

    def _tested_unit(self, view: View) -> Unit:
        test, other = self.occasion.applied.effect.test, self.occasion.other
        return view.units[other if other and test and test.kind == "theirs" else self.occasion.unit]

    def _tries(self, view: View) -> int:
        return len(_may_rise(view, self.occasion)) if restores_itself(self.occasion.applied.effect) else 1

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll | None:
        test = self.occasion.applied.effect.test
        return rule_roll(self.occasion.bearer(view), test) if self.stage == "test" and test else None

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        occasion, view = self.occasion, game.view
        rule, effect, unit = occasion.applied.rule, occasion.applied.effect, game.unit(occasion.unit)
        if self.stage == "amounts" or effect.test is None:
            text = f"{capitalised(rule)}: the dice come to {rolled_total(_dice_of(effect), faces)}"
            game.log("rule", text, unit.id, dice=faces)
            _carry_out(game, occasion, faces)
            return
        test = rule_test(occasion.bearer(view), effect.test)
        verdicts = [test.passes(one) for one in test.tries(faces)]
        if restores_itself(effect):
            text = f"{sum(verdicts)} of {len(verdicts)} of {unit.name} can rise"
        else:
            text = does(self._tested_unit(view), "pass the test" if verdicts[0] else "fail the test")
        detail = f"needed {needs_text(test)}"
        game.log(
            "rule",
            f"{capitalised(rule)}: {text}",
            unit.id,
            dice=faces,
            needs=test.needs,
            passed=sum(verdicts),
            detail=detail,
        )
        if effect.test.kind == "psychic" and test.total(faces) in _PERILOUS:
            text = "The psyker takes a hit of Strength D6, with no save of any kind."
            remind(game, Reminder(unit.id, "perils of the warp", text, "wounds"))
        self._tested(game, verdicts[0], list(compress(_may_rise(view, occasion), verdicts)))

    def _tested(self, game: Transaction, is_passed: bool, rising: Sequence[int]) -> None:
        occasion = self.occasion
        effect = occasion.applied.effect
        if restores_itself(effect):
            # Each casualty has one chance, and one that is too far from help has lost it.
            game.emit(MayRiseSet(occasion.unit, occasion.models, False))
            if rising:
                bring_back(game, game.unit(occasion.unit), occasion.applied.rule, rising)
        elif is_passed:
            game.then(replace(self, stage="amounts"))
        elif effect.otherwise:
            game.then(
                Happening(replace(occasion, applied=Applied(occasion.applied.rule, effect.otherwise)), "test")
            )


def _may_rise(view: View, occasion: Occasion) -> list[int]:
    effect, unit = occasion.applied.effect, view.units[occasion.unit]
    now = [condition for condition in effect.conditions if not is_about_the_wound(condition)]
    fallen = (unit.models[number] for number in occasion.models if restores_itself(effect))
    return [m.number for m in fallen if m.may_rise and not m.wounds and Situation(view, unit, m).meets(now)]


def start_using(game: Transaction, occasion: Occasion) -> None:
    """Pays for an effect that is going to be used, and queues its test."""
    game.spend(occasion.applied)
    rule, effect, unit = occasion.applied.rule, occasion.applied.effect, game.unit(occasion.unit)
    companions = sum(len(member.living) for member in game.view.party(unit)) - len(occasion.models)
    if effect.instead_of == "shooting" and companions > 0:
        # The rest of the squad may still fire.
        busy = Effect(gives=("cannot shoot",), lasts="phase")
        game.emit(EffectGained(unit.id, Lasting(rule, busy, unit.side, occasion.models)))
    elif effect.instead_of:
        given_up = {"moving": Mark.COMMITTED, "shooting": Mark.SHOT, "assaulting": Mark.ASSAULTED}
        game.mark_party(unit.id, given_up[effect.instead_of])
    game.then(Happening(occasion, "test"))


def _dice_of(effect: Effect) -> tuple[int, ...]:
    """Dice for a move or a lasting change are rolled once, here. Those for hits are rolled with the hits."""
    amounts = [
        *(change.amount for change in effect.changes),
        *([effect.move.distance] if effect.move else []),
    ]
    return (6,) * effect.reach_dice + tuple(sides for amount in amounts for sides in amount.dice)


def _carry_out(game: Transaction, occasion: Occasion, faces: Sequence[int]) -> None:
    view, rule, effect = game.view, occasion.applied.rule, occasion.applied.effect
    bearer, dice = occasion.bearer(view), iter(faces)
    if effect.reach_dice:
        effect = replace(effect, reach=sum(next(dice) for _ in range(effect.reach_dice)))
        occasion = replace(occasion, applied=replace(occasion.applied, effect=effect))

    def settled(amount: Amount) -> int:
        own = with_stat(amount, lambda name: occasion.margin if name == "margin" else bearer.amount(name))
        return own.number + rolled_total(own.dice, [next(dice) for _ in own.dice])

    changes = tuple(replace(change, amount=Amount(settled(change.amount))) for change in effect.changes)
    units = [
        each for each in candidates(view, occasion) if not is_chosen(effect) or each.id == occasion.other
    ]
    if effect.text:
        remind(game, Reminder(occasion.unit, rule, effect.text, effect.override))
    if effect.alters and units:
        _put_on(game, occasion, replace(effect, changes=changes), units)
    distance = settled(effect.move.distance) if effect.move else 0
    for unit in units:
        if effect.vanishes and not game.unit(unit.id).is_lost:
            lose_unit(game, unit.id, Whereabouts.FLED)
            game.log("fled", f"{capitalised(rule)}: {does(unit, 'leave')} the table", unit.id)
        if effect.restore:
            restore(game, game.unit(unit.id), rule, effect.restore)
        if effect.move:
            make_extra_move(game, game.unit(unit.id), rule, effect.move, distance)
    if effect.hit:
        game.then(
            RollAttack(
                tuple(_hits_on(game.view, occasion, effect.hit, unit) for unit in units if unit.footprints)
            )
        )


def _put_on(game: Transaction, occasion: Occasion, effect: Effect, units: Sequence[Unit]) -> None:
    lasting = _lasting(game.view, occasion, effect)
    game.emit(*(EffectGained(unit.id, lasting) for unit in units))
    text = f"{capitalised(lasting.rule)} takes effect on {listed(unit.name for unit in units)}"
    game.log("rule", text, occasion.unit, detail=describe_effect(lasting.effect))


def _lasting(view: View, occasion: Occasion, effect: Effect) -> Lasting:
    # Two turns from now, whoever is playing this one begins again.
    is_two_turns = effect.lasts == "two turns"
    side = view.active if is_two_turns and view.active else view.units[occasion.unit].side
    standing = Effect(
        effect.changes,
        effect.swaps,
        effect.gives,
        effect.removes,
        effect.dice,
        conditions=tuple(filter(is_about_an_attack, effect.only)),
        lasts="until next turn" if is_two_turns else effect.lasts,
    )
    models = occasion.models if effect.who == "bearer" and not occasion.is_shared else None
    if effect.who == "victims" and occasion.other:
        models = tuple(model.number for model in view.units[occasion.other].living if is_hurt(model))
    return Lasting(occasion.applied.rule, standing, side, models)


def is_foreseeable(effect: Effect) -> bool:
    """Tells whether an effect changes figures in a way that depends on its test alone."""
    return effect.alters and not needs_consent(effect) and not _dice_of(effect)


def supposing(view: View, occasion: Occasion) -> View:
    """Gives the game as it would be once a foreseeable effect had been put on its units."""
    lasting = _lasting(view, occasion, occasion.applied.effect)
    changed = {
        unit.id: apply_event(unit, EffectGained(unit.id, lasting)) for unit in candidates(view, occasion)
    }
    return replace(view, units={**view.units, **changed})


def _hits_on(view: View, occasion: Occasion, extra: ExtraHit, unit: Unit) -> ToHit:
    bearer, effect, bases = occasion.bearer(view), occasion.applied.effect, bearer_bases(view, occasion)
    hit = replace(extra_hit(bearer, occasion.applied.rule, extra), mishap=unit.side is bearer.unit.side)
    count = with_stat(extra.count, lambda name: occasion.margin if name == "margin" else bearer.amount(name))
    is_aura = effect.who in ("friends", "enemies", "a friend", "an enemy")
    figures = [f for f in unit.figures if not is_aura or any_within(bases, [f.footprint], effect.reach, view)]
    times = len(figures) if extra.each_model else 1
    hulls = [hull_in_reach(unit, figure, (bases or unit.footprints)[0]) for figure in figures]
    return ToHit(
        hit, unit.id, count.number * times, extra.needs, tuple(filter(None, hulls)), rolled=count.dice * times
    )
