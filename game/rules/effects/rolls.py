"""A roll as the special rules leave it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.armies import effect_words
from game.armies.special_rules import Change, DiceChange, RuleTest, Swap
from game.armies.stat_changes import Changed, apply_changes, with_stat
from game.rules.dice.chances import dice_name
from game.rules.dice.dice_test import NEVER, DiceTest
from game.rules.effects.reach import uses_left
from game.rules.effects.situation import Situation
from game.rules.model.rules_in_play import Applied
from game.rules.model.units import Unit
from game.rules.model.view import View


class ChangedRoll(NamedTuple):
    """A dice test after every rule, with what else those rules say about it."""

    test: DiceTest
    rules: tuple[str, ...] = ()
    """These are the names of the rules that changed it."""
    certain: Literal["", "pass", "fail"] = ""
    """A rule settles it without dice."""
    second_chances: tuple[Applied, ...] = ()
    """Each of these may yet turn a failure into a pass, by a test, a limited use or a price."""
    again: Applied | None = None
    """This is the rule that rolls it again."""
    mishaps: tuple[Applied, ...] = ()
    """Each of these makes a bad roll to hit jam the gun or backfire."""

    @property
    def note(self) -> str:
        """The names of its rules in brackets, ready to follow a few words, or nothing."""
        return f" ({', '.join(self.rules)})" if self.rules else ""


_BEST_FIRST = ("failed", "any", "ones", "one die", "passed")


def changed_roll(roller: Situation, usual: DiceTest, *names: str, rules: tuple[str, ...] = ()) -> ChangedRoll:
    """Applies every rule to a roll, which may go by several names. `rules` have changed it already."""
    effects = list(dict.fromkeys(each for name in names for each in roller.effects(name)))
    roll = ChangedRoll(usual, rules)
    if not effects:
        return roll
    # A kind of save is set before the best save is chosen.
    changes = [(e.rule, c) for e in effects for c in e.effect.changes if c.figure in names]
    roll = _with_figures(
        roll, names[0], [pair for pair in changes if pair[1].figure not in effect_words.SAVES]
    )
    for each in effects:
        for change in (
            change for change in each.effect.dice if change.roll in names and _adds(change, usual)
        ):
            roll = _named(roll, each.rule)._replace(test=_with_more_dice(roll.test, change))
        for swap in (swap for swap in each.effect.swaps if swap.roll in names):
            roll = _with_swap(roll, each, swap)
    # A die is rolled again once at most, so only the best of the re-rolls counts.
    agains = [(each, c.again) for each in effects for c in each.effect.dice if c.roll in names and c.again]
    if agains:
        each, again = min(agains, key=lambda pair: (bool(pair[0].effect.uses), _BEST_FIRST.index(pair[1])))
        limit = uses_left(roller.view, each)
        test = replace(roll.test, again=again, again_limit=1 if again == "one die" else limit)
        roll = _named(roll, each.rule)._replace(test=test, again=each)
    return roll


def _adds(change: DiceChange, usual: DiceTest) -> bool:
    """A plain extra die for terrain helps a slowed unit along, and does nothing for a test against mishap."""
    return bool(change.extra) and not (change.roll == "terrain" and change.keep == "all" and usual.needs)


def _named(roll: ChangedRoll, *rules: str) -> ChangedRoll:
    return roll._replace(rules=tuple(dict.fromkeys((*roll.rules, *rules))))


def _with_figures(roll: ChangedRoll, name: str, changes: Sequence[tuple[str, Change]]) -> ChangedRoll:
    """A roll with a figure to reach has that figure changed, and any other roll has its bonus."""
    test = roll.test
    if name == "terrain" and test.needs is None:
        # A slowed unit rolls a distance, to which only a bonus can apply.
        name, changes = "move", [pair for pair in changes if pair[1].how == "+"]
    if name not in (*effect_words.ROLLS_NEEDED, *effect_words.LEADERSHIP_ROLLS):
        bonus = apply_changes(name, Changed(test.bonus), changes)
        return _named(roll, *bonus.rules)._replace(test=replace(test, bonus=bonus.value or 0))
    is_impossible = not test.at_most and (test.needs or 0) > 6 * test.dice
    needs = apply_changes(name, Changed(None if is_impossible else test.needs), changes)
    if not needs.rules:
        return roll
    if needs.value is None:
        return _named(roll, *needs.rules)._replace(test=replace(test, needs=NEVER))
    # A modifier leaves a 1 failing, and a hit or a wound that was possible still comes on a 6.
    least, most = (2, 6 if name in ("to hit", "to wound") else NEVER) if not test.at_most else (0, 99)
    return _named(roll, *needs.rules)._replace(test=replace(test, needs=max(least, min(most, needs.value))))


def _with_more_dice(test: DiceTest, change: DiceChange) -> DiceTest:
    if change.keep == "all" and change.roll != "terrain":
        return replace(test, dice=test.dice + change.extra)
    is_best = change.keep in ("all", "best", "lowest" if test.at_most else "highest")
    return replace(
        test,
        spare=test.spare + change.extra,
        keep="chosen" if change.keep == "chosen" else "best" if is_best else "worst",
    )


def _with_swap(roll: ChangedRoll, applied: Applied, swap: Swap) -> ChangedRoll:
    effect, test = applied.effect, roll.test
    if swap.is_mishap:
        return roll._replace(mishaps=tuple(dict.fromkeys((*roll.mishaps, applied))))
    if swap.outcome.isdecimal():
        face = int(swap.outcome)
        needs = min(test.needs, 6) if test.needs and face == 6 and swap.roll != "penetration" else test.needs
        return _named(roll, applied.rule)._replace(
            test=replace(test, needs=needs, on_face=(*test.on_face, (face, swap.to)))
        )
    if swap.outcome not in ("fail", "pass"):
        return roll
    if effect.test or effect.uses or effect.hit or effect.move:
        return roll._replace(second_chances=tuple(dict.fromkeys((*roll.second_chances, applied))))
    passes = swap.outcome == "fail" or roll.certain == "pass"
    if not test.at_most:
        roll = roll._replace(test=replace(test, needs=1 if passes else NEVER))
    return _named(roll, applied.rule)._replace(certain="pass" if passes else "fail")


def rule_test(bearer: Situation, test: RuleTest) -> DiceTest:
    """Describes the dice for a rule's `test` clause, where no other rule can have them rolled again."""
    return replace(rule_roll(bearer, test).test, again="")


def rule_roll(bearer: Situation, test: RuleTest) -> ChangedRoll:
    """Describes the roll for a rule's `test` clause, as this unit or model would take it."""

    if test.kind == "theirs" and bearer.other:
        bearer = Situation(bearer.view, bearer.other.unit)

    def stat(name: str) -> int | None:
        return leadership_of(bearer.view, bearer.unit).value if name == "Ld" else bearer.amount(name)

    usual = DiceTest(with_stat(test.needs, stat).number, test.dice, test.at_most)
    names = {"Ld": ["rule test", *["psychic test"] * (test.kind == "psychic")], "models": ["size test"]}
    return changed_roll(bearer, usual, *names.get(test.needs.stat, ()))


def leadership_of(view: View, unit: Unit) -> Changed:
    """Gives the best Leadership among a unit and its characters, with the rules that changed it."""
    found = []
    for member in view.party(unit):
        whole = Situation(view, member)
        own = [Situation(view, member, model).changed_stat("Ld") for model in whole.typical_models()]
        found += (
            [whole.figure("Ld", member.leadership)]
            if member.leadership
            else [ld for ld in own if ld.value is not None]
        )
    if not found:
        return Situation(view, unit).figure("Ld", view.rules.morale.leadership)
    return max(found, key=lambda ld: (ld.value, not ld.rules))


def distance_text(roll: ChangedRoll) -> str:
    """Words a rolled distance, as `2D6″` or `2 of 3D6″ (purity seals)`."""
    test = roll.test
    kept = f"{test.dice} of " if test.spare else ""
    return f"{kept}{dice_name(test.size)}{f'{test.bonus:+}' if test.bonus else ''}″{roll.note}"
