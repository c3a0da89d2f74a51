"""Reads one effect of a special rule from its YAML, and says where it makes no sense."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.armies import effect_words as words
from game.armies.fielding import is_unconditional
from game.armies.special_rules import Amount, Arrival, Change, Effect, ExtraHit, ExtraMove, Swap
from game.files.special_rules import parse_clauses
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_values import UnreadableValue, is_nothing, one_of, quoted, word_key
from game.files.yaml.reader import AllowedKeys, Fields, is_blank
from game.files.yaml.tree import MappingNode, Node, ScalarNode

EFFECT_KEYS = AllowedKeys(
    *("set", "swap", "tag", "dice", "arrive", "hit", "move", "restore", "vanish", "text", "override"),
    *("when", "who", "if", "only", "test", "else", "uses", "instead of", "lasts"),
    also={"tags": "tag", "hits": "hit"},
)
_HIT = AllowedKeys(
    "hits", "wounds", "S", "AP", "needs", "I", "each model", "tag", also={"initiative": "I", "count": "hits"}
)
_MOVE = AllowedKeys("distance", "towards", "forced", "leaves combat")
_ARRIVE = AllowedKeys("by", "always", "beside", "drift")
_lasts = one_of("a length of time", ("phase", "turn", "until next turn", "two turns", "game"))
_instead_of = one_of("an action", ("moving", "shooting", "assaulting"), {"charging": "assaulting"})
_towards = one_of(
    "a direction", ("anywhere", "nearest enemy"), {"enemy": "nearest enemy", "free": "anywhere"}
)
_arrival = one_of("a way to arrive", words.ARRIVALS, {"infiltrators": "infiltrate"})
_restorable = one_of("something to restore", words.RESTORABLE, {"model": "casualty", "weapon": "weapon lost"})


def read_effect(fields: Fields, is_else: bool = False) -> Effect:
    """Reads an effect, and records a fault for each part of it that makes no sense."""
    reader, faults = fields.reader, len(fields.reader.faults)
    who, reach, reach_dice = fields.get("who", parse_clauses.who, ("bearer", 0, 0))
    uses, per = fields.get("uses", parse_clauses.uses, (0, "game"))
    tags = _each(fields, "tag", parse_clauses.label)
    is_told_by_about = "override" in fields and "about" in fields and "text" not in fields
    clauses: dict[str, Any] = {
        "who": who,
        "per": per,
        "lasts": fields.get("lasts", _lasts, ""),
        "instead_of": fields.get("instead of", _instead_of, ""),
    }
    effect = Effect(
        changes=_by_key(fields, "set", parse_clauses.figure, parse_clauses.change),
        swaps=_swaps(fields),
        gives=tuple(tag for tag in tags if not tag.startswith("not ")),
        removes=tuple(parse_clauses.label(tag[4:]) for tag in tags if tag.startswith("not ")),
        dice=_by_key(fields, "dice", parse_clauses.roll, parse_clauses.dice_change),
        hit=_hit(fields.section("hit", _HIT)) if "hit" in fields else None,
        move=_move(_short_or_long(fields, "move", _MOVE)) if "move" in fields else None,
        restore=fields.get("restore", _restorable, ""),
        arrive=_arrive(_short_or_long(fields, "arrive", _ARRIVE)) if "arrive" in fields else None,
        text=fields.prose("about" if is_told_by_about else "text"),
        override=fields.get("override", one_of("an override", words.OVERRIDES), ""),
        when=fields.get("when", parse_clauses.moment, ""),
        reach=reach,
        reach_dice=reach_dice,
        only=_each(fields, "only", parse_clauses.condition),
        vanishes=fields.get("vanish", parse_values.yes_or_no, False),
        conditions=_each(fields, "if", parse_clauses.condition),
        test=fields.get("test", parse_clauses.rule_test, None),
        otherwise=read_effect(fields.section("else", EFFECT_KEYS), True) if "else" in fields else None,
        uses=uses,
        **clauses,
    )
    if is_else:
        fields.refuse(
            ("when", "uses", "instead of"), "an `else` happens when its test fails, and has none of its own"
        )
    effect = _with_usual_clauses(effect, is_else)
    if len(reader.faults) == faults:
        for key, cause in _nonsense(effect, bool(effect.when) or is_else):
            fields.fault(key, cause)
    return effect


def _with_usual_clauses(effect: Effect, is_else: bool) -> Effect:
    """An effect that must be ordered is used in its owner's turn, and a change lasts for the phase."""
    is_ordered = effect.instead_of or effect.who in ("a friend", "an enemy") or (effect.lasts and effect.uses)
    if is_ordered and not effect.when and not is_else:
        phase = {"moving": "movement", "shooting": "shooting", "assaulting": "assault", "": "turn"}
        effect = replace(effect, when=f"during own {phase[effect.instead_of]}")
    if (effect.when or is_else) and effect.alters and not effect.lasts:
        effect = replace(effect, lasts="turn" if effect.when.endswith("turn") else "phase")
    return effect


def _nonsense(effect: Effect, happens: bool) -> Iterator[tuple[str, str]]:
    """Yields each key whose value does not go with the rest, and why."""
    does = effect.alters or effect.hit or effect.move or effect.restore or effect.arrive or effect.text
    if not (does or effect.vanishes or effect.otherwise or (effect.uses and not happens)):
        yield (
            "when",
            "this effect does nothing: give it set, swap, tag, dice, hit, move, restore, arrive or text",
        )
    if effect.otherwise and not effect.test:
        yield "else", "else: it needs a test to fail"
    if effect.who == "victims" and effect.when != "wounding":
        yield "who", "who: there are victims only `when: wounding`"
    has_other = effect.who in ("target", "attacker", "a friend", "an enemy", "victims")
    if effect.test and effect.test.kind == "theirs" and not (has_other and effect.when):
        yield (
            "test",
            "test: say `when` it is taken and `who` takes it, such as `target` or `an enemy within 12`",
        )
    if happens and any(swap.is_mishap for swap in effect.swaps):
        yield "swap", "swap: a gun that jams or backfires always does, so this cannot have a `when`"
    if happens:
        if any(change.figure in ("W", "type") for change in effect.changes):
            yield "set", "set: W and type are fixed when the game begins, so they cannot have a `when`"
        return
    yield from _nonsense_in_standing(effect)


def _nonsense_in_standing(effect: Effect) -> Iterator[tuple[str, str]]:
    can_fail = {"wound", "damage", *words.LEADERSHIP_ROLLS}
    is_second_chance = bool(effect.swaps) and all(
        swap.roll in can_fail and swap.outcome != "pass" for swap in effect.swaps
    )
    is_price = bool(effect.swaps) and all(
        swap.roll in words.LEADERSHIP_ROLLS or swap.is_mishap for swap in effect.swaps
    )
    is_blow = effect.hit and effect.who == "bearer" and not effect.test
    for key, present in (
        ("move", effect.move),
        ("hit", effect.hit and not is_blow),
        ("restore", effect.restore),
    ):
        if present and not is_price:
            yield key, f"{key}: say `when` it happens"
    for key, given in (("vanish", effect.vanishes), ("only", effect.only), ("who", effect.reach_dice)):
        if given:
            yield key, f"{key}: say `when` it happens"
    if effect.lasts:
        yield "lasts", "lasts: say `when` it begins, or how many `uses` it has"
    if effect.otherwise:
        yield "else", "else: say `when` the test is taken"
    if effect.test and not (is_second_chance and not (effect.changes or effect.dice or effect.gives)):
        yield (
            "test",
            "test: say `when` it is taken; only a swap of a wound, damage or a Leadership test needs none",
        )
    if effect.uses and (
        effect.changes
        or effect.gives
        or any(each.extra for each in effect.dice)
        or (effect.swaps and not is_second_chance)
    ):
        yield "uses", "uses: say how long each use `lasts`"
    for change in effect.changes:
        if change.amount.dice and change.figure not in words.MAY_BE_ROLLED:
            yield "set", f"set: say `when` the dice for {change.figure} are rolled"
        if change.figure in ("W", "type") and not is_unconditional(effect):
            yield "set", f"set: {change.figure} is fixed when the game begins, so it cannot have clauses"


def _each(fields: Fields, key: str, read: Callable[[str], Any]) -> tuple[Any, ...]:
    values = (fields.reader.value(node, key, read, None) for node in fields.words(key))
    return tuple(value for value in values if value is not None)


def _by_key(
    fields: Fields, key: str, name_of: Callable[[str], str], read: Callable[[str, str], Any]
) -> tuple[Any, ...]:
    """Reads `{name: phrase}` pairs.

    A list of phrases, as in `S: [x2, at most 10]`, gives one value for each.
    """
    reader, found = fields.reader, []
    for name_node, node in fields.pairs(key):
        name = reader.value(name_node, key, name_of, None)
        if name and is_blank(node):
            reader.fault(name_node, f"{key}: say what becomes of {name}")
        elif name:
            found += [
                reader.value(item, name, partial(read, name), None) for item in reader.items(node) or [node]
            ]
    return tuple(value for value in found if value is not None)


def _swaps(effect: Fields) -> tuple[Swap, ...]:
    reader, pairs = effect.reader, effect.pairs("swap")
    results = [item for key, node in pairs if word_key(key.text) == "to" for item in reader.words(node)]
    rolls = [(key, node) for key, node in pairs if word_key(key.text) != "to"]
    if "swap" in effect and not (results and rolls) and isinstance(effect.at("swap"), MappingNode):
        effect.fault(
            "swap", "swap: name a roll's outcome and what it turns `to`, as in {morale: fail, to: pass}"
        )
    swaps = []
    for key, node in rolls:
        roll = (
            "wound" if word_key(key.text) == "wound" else reader.value(key, "swap", parse_clauses.roll, None)
        )
        for item in reader.words(node) if roll else ():
            if roll and (outcome := reader.value(item, roll, partial(_outcome, roll), None)):
                read = one_of(
                    f"what {roll}: {outcome} can become", _results(roll, outcome), {"none": "nothing"}
                )
                swaps.append(Swap(roll, outcome, tuple(reader.value(to, "to", read, "") for to in results)))
    return tuple(swaps)


def _outcome(roll: str, text: str) -> str:
    faces = tuple("123456") if roll in words.FACE_OUTCOMES else ()
    verdicts = ("fail", "pass") if roll in (*words.ROLLS_NEEDED, *words.LEADERSHIP_ROLLS) else ()
    faces += ("miss", "all ones") if roll == "to hit" else ()
    outcomes = {"wound": ("lost",), "damage": words.DAMAGE_RESULTS}.get(roll, (*verdicts, *faces))
    if not outcomes:
        raise UnreadableValue("it has no outcome to swap; use set or dice")
    also = {"failed": "fail", "passed": "pass"} if verdicts else {}
    return one_of("an outcome of this roll", outcomes, also)(text)


def _results(roll: str, outcome: str) -> tuple[str, ...]:
    mishaps = words.MISHAPS.get(outcome, ()) if roll == "to hit" else ()
    if outcome.isdecimal():
        return (*words.FACE_OUTCOMES[roll], *mishaps)
    if mishaps:
        return mishaps
    if roll == "damage":
        return (*(result for result in words.DAMAGE_RESULTS if result != outcome), "nothing")
    return ({"lost": "ignored", "fail": "pass", "pass": "fail"}[outcome],)


def _short_or_long(effect: Fields, key: str, keys: AllowedKeys) -> Fields:
    """`move: 3D6` is short for `move: {distance: 3D6}`."""
    node: Node = effect.at(key)
    if isinstance(node, ScalarNode):
        return Fields(effect.reader, node, key, {keys.names[0]: node})
    return effect.section(key, keys)


def _hit(fields: Fields) -> ExtraHit:
    if "wounds" in fields:
        fields.refuse(("hits", "S"), "wounds have wounded already, so they have none")
    count = fields.get("wounds" if "wounds" in fields else "hits", parse_clauses.amount, Amount(1))
    return ExtraHit(
        count,
        None if "wounds" in fields else fields.get("S", parse_clauses.amount, Amount(stat="S")),
        fields.get(
            "AP", lambda text: None if is_nothing(text) else parse_values.whole_number(text, 1, 6), None
        ),
        fields.get("needs", parse_stats.roll_needed, None),
        fields.get("each model", parse_values.yes_or_no, False),
        fields.get("I", _initiative, None),
        _each(fields, "tag", parse_clauses.label),
    )


def _initiative(text: str) -> Change:
    change = parse_clauses.change("I", text)
    if change.amount.dice:
        raise UnreadableValue(f"{quoted(text)} cannot be rolled")
    return change


def _move(fields: Fields) -> ExtraMove:
    return ExtraMove(
        fields.need("distance", parse_clauses.amount, Amount()),
        fields.get("towards", _towards, "") == "nearest enemy",
        fields.get("forced", parse_values.yes_or_no, False),
        fields.get("leaves combat", parse_values.yes_or_no, False),
    )


def _arrive(fields: Fields) -> Arrival:
    return Arrival(
        fields.need("by", _arrival, ""),
        fields.get("always", parse_values.yes_or_no, False),
        fields.get("beside", parse_clauses.label, ""),
        fields.get("drift", parse_values.yes_or_no, True),
    )
