"""Says in plain sentences what a special rule does, from its effects alone."""

from collections.abc import Iterator

from game.armies import effect_words
from game.armies.special_rules import Amount, Change, Condition, Effect, RuleTest, SpecialRule, Swap

_WHOM = {
    "bearer": "it",
    "unit": "its unit",
    "army": "its army",
    "target": "whatever it attacks",
    "attacker": "whatever attacks it",
    "victims": "each model that survives its wound",
}
_MOMENTS = {
    "deployment": "as the battle begins",
    "charging": "when it charges",
    "charged": "when it is charged",
    "fighting": "before each round of combat",
    "after combat": "after each round of combat",
    "shooting": "when it shoots",
    "shot at": "when it is shot at",
    "after shooting": "after it shoots",
    "testing morale": "when it takes a Leadership test",
    "failing morale": "when it fails a Morale test",
    "wounding": "when it deals an unsaved wound",
    "on death": "when it falls",
}
_AGAIN = {
    "failed": "repeats its failed rolls {}",
    "passed": "repeats its passed rolls {}",
    "ones": "repeats its rolls of 1 {}",
    "one die": "rolls one die again {}",
    "any": "repeats its poor rolls {}",
}
_LASTS = {
    "phase": "for the phase",
    "turn": "for the turn",
    "until next turn": "until its next turn",
    "two turns": "for this turn and the next",
    "game": "for the rest of the game",
}
_STATES = {
    "shooting": "the attack is{} shooting",
    "close combat": "the attack is{} in close combat",
    "first round": "it is{} the first round of a combat",
    "own turn": "it is{} its own turn",
    "grenade": "the attack is{} made with a grenade",
    "supporting": "the attack is{} a supporting one, from out of base contact",
    "half range": "the target is{} within half range",
    "allows a save": "the wound does{} allow a save",
    "ignores armour": "the wound does{} ignore armour",
    "kills outright": "the wound does{} kill outright",
}


def describe_rule(rule: SpecialRule) -> str:
    """Gives a rule's own description, or else one made from its effects."""
    return rule.about or " ".join(map(describe_effect, rule.effects))


def describe_effect(effect: Effect) -> str:
    """Words one effect as a sentence or two."""
    does = [*_alterations(effect), *_deeds(effect)]
    if not does and effect.test and effect.otherwise:
        taker = _whom(effect) if effect.test.kind == "theirs" else "it"
        text = ", ".join(filter(None, [_moment(effect.when) if effect.when else "", f"{taker} takes a test"]))
        return f"{text[0].upper()}{text[1:]}.{_otherwise(effect)} {effect.text}".strip()
    if not does:
        return effect.text or f"It can be used {_uses(effect)}."
    clauses = [
        _moment(effect.when) if effect.when else "",
        _uses(effect) if effect.uses else "",
        f"instead of {effect.instead_of}" if effect.instead_of else "",
        f"if {' and '.join(map(_condition, effect.conditions))}" if effect.conditions else "",
        _test(effect.test) if effect.test else "",
        " ".join(filter(None, [_whom(effect), " and ".join(does), _LASTS.get(effect.lasts)])),
        f"only if {' and '.join(map(_condition, effect.only))}" if effect.only else "",
    ]
    text = ", ".join(filter(None, clauses))
    return f"{text[0].upper()}{text[1:]}.{_otherwise(effect)} {effect.text}".strip()


def _otherwise(effect: Effect) -> str:
    text = describe_effect(effect.otherwise) if effect.otherwise else ""
    return f" If the test is failed, {text[0].lower()}{text[1:]}" if text else ""


def _uses(effect: Effect) -> str:
    times = {1: "once", 2: "twice"}.get(effect.uses, f"{effect.uses} times")
    return f"{times} a {effect.per}"


def _whom(effect: Effect) -> str:
    reach = Amount(dice=(6,) * effect.reach_dice) if effect.reach_dice else effect.reach
    where = f"within {reach}″" if reach else "in contact"
    which = {
        "friends": "each friendly",
        "enemies": "each enemy",
        "a friend": "one friendly",
        "an enemy": "one enemy",
    }
    return _WHOM.get(effect.who) or f"{which[effect.who]} unit {where}"


def _moment(when: str) -> str:
    if when in _MOMENTS:
        return _MOMENTS[when]
    *edge, whose, part = when.split()
    lead = "in" if edge == ["during"] else f"at the {edge[0]} of"
    owner = {"own": "its", "enemy": "the enemy's", "either": "each"}[whose]
    return f"{lead} {owner} {'turn' if part == 'turn' else f'{part.title()} phase'}"


def _test(test: RuleTest) -> str:
    if test.needs.stat == "Ld" and test.dice == 2 and test.at_most:
        kind = "psychic" if test.kind == "psychic" else "Leadership"
        return f"on {'the other party’s ' * (test.kind == 'theirs')}passing a {kind} test"
    if test.dice == 1 and not test.at_most:
        return f"on a {test.needs}{'+' * (test.needs.number < 6)}"
    needs = "the number of its models" if test.needs.stat == "models" else test.needs
    return f"if {test.dice}D6 come to at {'most' if test.at_most else 'least'} {needs}"


def _condition(condition: Condition) -> str:
    other = f" or {_condition(condition.or_else)}" if condition.or_else else ""
    return _one_condition(condition) + other


def _one_condition(condition: Condition) -> str:
    no, kind, words = " not" * condition.negated, condition.kind, " or ".join(condition.words)
    who = {"self": "it", "other": "the other party"}.get(condition.party, f"the {condition.party}")
    if kind == "share":
        return (
            f"{'over' if no else 'at most'} {condition.number}% of its army’s models with “{words}” are left"
        )
    if kind in _STATES:
        return _STATES[kind].format(no)
    if kind.endswith(" at most"):
        what = {
            "moved": f"{who} moved",
            "models": "its models number",
            "range": "the range is",
            "turn": "the turn is",
        }
        name, unit = kind.removesuffix(" at most"), "″" * kind.startswith(("moved", "range"))
        return (
            f"{what.get(name, f'the hit’s {name} is')} {'over' if no else 'at most'} {condition.number}{unit}"
        )
    phrases = {
        "has": f"{'lacks' if no else 'has'} “{words}”",
        "near": f"is{no} within {condition.number}″ of “{words}”",
        "terrain called": f"is{no} on a table with terrain called “{words}”",
        "facing": f"is{no} hit in the {words}",
        "moved": f"has{no} moved",
        "disembarked": f"has{no} just got out of a transport",
    }
    return f"{who} {phrases.get(kind, f'is{no} {kind}')}"


def _change(change: Change) -> str:
    figure, amount = change.figure, change.amount
    if figure in effect_words.ROLLS_NEEDED and change.how in ("=", "at most", "at least"):
        limit = {"=": "", "at most": " at worst", "at least": " at best"}[change.how]
        return f"needs {amount}+{limit} {figure if figure.startswith('to ') else f'for its {figure}'}"
    phrases = {
        "none": f"has no {figure}",
        "+": f"has {'+' * (amount.number >= 0 or bool(amount.dice))}{amount} {figure}",
        "half": f"halves its {figure}",
        "x": f"doubles its {figure}" if str(amount) == "2" else f"has {amount} times its {figure}",
        "=": f"counts as {amount}" if figure == "type" else f"has {figure} {amount}",
    }
    return phrases.get(change.how, f"has {figure} of {change.how} {amount}")


def _swap(swap: Swap) -> str:
    if swap.is_mishap:
        result = "loses the gun" if swap.to == ("jams",) else "is hit itself"
        return f"{result} when it rolls {'' if swap.outcome == 'all ones' else 'a '}{swap.outcome} to hit"
    if swap.outcome.isdecimal():
        return f"turns a natural {swap.outcome} {_for(swap.roll)} into “{', '.join(swap.to)}”"
    if swap.roll == "damage":
        return f"treats “{swap.outcome}” as “{swap.to[0]}”"
    return (
        "ignores a wound"
        if swap.roll == "wound"
        else f"{swap.to[0]}{'es' if swap.to[0] == 'pass' else 's'} its {swap.roll} rolls"
    )


def _for(roll: str) -> str:
    return roll if roll.startswith("to ") else f"for {roll}"


def _alterations(effect: Effect) -> Iterator[str]:
    yield from map(_change, effect.changes)
    yield from map(_swap, effect.swaps)
    yield from (f"gains “{tag}”" for tag in effect.gives)
    yield from (f"loses “{tag}”" for tag in effect.removes)
    for each in effect.dice:
        roll = _for(each.roll)
        keep = {"all": "", "chosen": ", keeping those that it chooses"}.get(
            each.keep, f", keeping the {each.keep}"
        )
        more = "one more die" if each.extra == 1 else f"{each.extra} more dice"
        yield _AGAIN[each.again].format(roll) if each.again else f"rolls {more} {roll}{keep}"


def _deeds(effect: Effect) -> Iterator[str]:
    if hit := effect.hit:
        noun = ("hit" if hit.S else "wound") + "s" * (hit.count != Amount(1))
        stats = [
            f"S {hit.S}" if hit.S else "",
            f"AP {hit.AP}" if hit.AP else "",
            f"on {hit.needs}+" if hit.needs else "",
            *hit.words,
        ]
        verb = "takes" if effect.when or effect.swaps or effect.who != "bearer" else "strikes for a further"
        detail = f" ({', '.join(filter(None, stats))})" if any(stats) else ""
        yield f"{verb} {hit.count} {noun}{' a model' * hit.each_model}{detail}"
    if move := effect.move:
        verb = "leave its combat and move" if move.leaves_combat else "move"
        where = " at the nearest enemy" * move.towards_enemy
        yield f"{'must' if move.forced else 'may'} {verb} {move.distance}″{where}"
    if effect.restore:
        yield (
            f"gets back a {effect.restore}"
            if effect.restore in ("casualty", "wound")
            else f"recovers from “{effect.restore}”"
        )
    if effect.vanishes:
        yield "leaves the table for good"
    if way := effect.arrive:
        how = f"“{way.how}”{f' beside “{way.beside}”' * bool(way.beside)}"
        if way.beside and effect.who == "army":
            yield f"{'may drift' if way.drifts else 'does not drift'} when it arrives by {how}"
        else:
            how += "" if way.drifts else " without drift"
            yield f"may arrive by {how}{'' if way.always else ' if the mission allows'}"
