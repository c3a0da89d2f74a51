"""A scenario's battle section, checked against what its set-up steps leave behind."""

import re

from game.armies.special_rules import Effect, SpecialRule
from game.files.scenarios.scoring import check_decidable, read_condition, read_score, read_victories
from game.files.scenarios.steps import StepReader
from game.files.scenarios.terms import TermReader
from game.files.special_rules.definitions import RuleSet
from game.files.special_rules.library import library
from game.files.yaml import parse_values
from game.files.yaml.parse_stats import roll_needed
from game.files.yaml.parse_values import UnreadableValue, quoted, whole_number_between
from game.files.yaml.reader import AllowedKeys, Fields
from game.files.yaml.tree import MappingNode, Node, ScalarNode
from game.rules.model.mission_terms import (
    OWN_EDGE,
    ArrivalTerms,
    EdgeTerms,
    EdgeTest,
    GivenRules,
    HoldingTerms,
)
from game.rules.model.scenario import Battle, OpeningMove, Routed, TraitorRules
from game.rules.model.sides import Side

_BATTLE = AllowedKeys(
    "turns", "draw margin", "routed", "opening move", "reserves", "turncoats", "retreat"
) + AllowedKeys(
    *("extra turns", "night", "arrivals", "deep strike", "returning", "exits", "rules"),
    *("holding", "score", "win", "otherwise"),
)
_ARRIVAL = AllowedKeys("group", "turn", "rolls", "by", "edges", "region", also={"edge": "edges"})
_EXIT = AllowedKeys("group", "edges", "region", also={"edge": "edges"})
_GIVEN = AllowedKeys("group", "rules", "until")
_HOLDING = AllowedKeys("strength", "reach")
_ROUTED = AllowedKeys("group", "regroup", "dice")
_OPENING = AllowedKeys("group", "caught")
_TURNCOATS = AllowedKeys("interrupt")
SIDES = AllowedKeys(*Side)


def read_battle(scenario: Fields, script: StepReader, rules: RuleSet | None = None) -> Battle:
    """Reads a scenario's battle section, and checks that every unit has a way onto the table."""
    fields = scenario.section("battle", _BATTLE)
    reserves = _reserves(fields, script)
    terms, arrivals = script.terms, tuple(_arrival(node, script) for node in fields.items("arrivals"))
    script.overlaps |= bool(arrivals)
    if not script.overlaps:
        _check_all_arrive(scenario, script, reserves)
    routed: dict[str, Routed] = {}
    for node in fields.items("routed"):
        own = script.reader.fields(node, "a routed group", _ROUTED)
        regroup, dice = own.choice("regroup", "normal", "test-only"), own.get("dice", _fall_back_dice, None)
        if group := _on_table(own, script, reserves):
            if group in routed:
                own.fault("group", f"group: {quoted(group)} is already routed")
            routed[group] = Routed(group, regroup, dice)
    retreat, retreats = _retreats(fields, terms)
    holding, victories = fields.section("holding", _HOLDING), read_victories(fields, terms)
    battle = Battle(
        turns=fields.get("turns", _turns, 6),
        draw_margin=fields.get("draw margin", _percent, 0),
        routed=tuple(routed.values()),
        opening_move=_opening_move(fields, script, reserves),
        reserves=reserves,
        turncoats=_turncoats(fields, script),
        retreat=retreat,
        retreats=retreats,
        arrivals=arrivals,
        deep_strike=_groups(fields, "deep strike", terms),
        returning=_groups(fields, "returning", terms),
        exits=tuple(_exit(node, terms) for node in fields.items("exits")),
        extra_turns=_extra_turns(fields, terms),
        night=fields.get("night", _night, None),
        given_rules=tuple(_given(node, terms, rules or library()) for node in fields.items("rules")),
        holding=HoldingTerms(
            holding.choice("strength", "half", "over half") == "over half",
            holding.get("reach", parse_values.inches, 6.0),
        ),
        score=read_score(fields, terms),
        victories=tuple(victory for _, victory in victories),
        otherwise=fields.choice("otherwise", "higher score", *map(str, Side), "draw"),
    )
    if not script.reader.faults:
        check_decidable(fields, battle, victories)
    return battle


def _groups(battle: Fields, key: str, terms: TermReader) -> tuple[str, ...]:
    """`yes` stands for both armies."""
    words = {"yes": "own", "both": "own", "no": ""}
    groups = (
        terms.each(
            battle,
            key,
            lambda text: words[t] if (t := parse_values.tidy(text)) in words else terms.group(text),
        )
        if battle.has_some(key)
        else ()
    )
    return tuple(filter(None, groups))


def _arrival(node: Node, script: StepReader) -> ArrivalTerms:
    terms, fields = script.terms, script.reader.fields(node, "an arrival", _ARRIVAL)
    fields.refuse(["rolls"] if "turn" in fields else [], "a group that walks on in a set “turn” makes none")
    drops = fields.choice("by", "edge", "deep strike") == "deep strike"
    fields.refuse(["edges", "region"] if drops else [], "a group that comes by deep strike crosses no edge")
    return ArrivalTerms(
        fields.need("group", terms.group, ""),
        fields.get("turn", whole_number_between(1, 50), None),
        terms.each(fields, "rolls", _roll) or None,
        terms.edges(fields, "edges", OWN_EDGE),
        terms.region(fields, "region"),
        drops,
    )


def _exit(node: Node, terms: TermReader) -> EdgeTerms:
    fields = terms.reader.fields(node, "an exit", _EXIT)
    return EdgeTerms(
        fields.need("group", terms.group, ""),
        terms.edges(fields, "edges", ()),
        terms.region(fields, "region"),
    )


def _retreats(battle: Fields, terms: TermReader) -> tuple[dict[Side, Side], tuple[EdgeTerms, ...]]:
    """A side that falls back to a side's edge is kept apart, as version 1 of the format has it."""
    by_side, others = {}, []
    for key, node in battle.pairs("retreat"):
        group = terms.reader.value(key, "retreat", terms.group, "")
        edges = terms.edges(Fields(terms.reader, node, "retreat", {key.text: node}), key.text, OWN_EDGE)
        if group in list(Side) and edges in [(EdgeTest("is", side),) for side in Side]:
            by_side[Side(group)] = Side(edges[0].name)
        else:
            others.append(EdgeTerms(group, edges))
    return by_side, tuple(others)


def _given(node: Node, terms: TermReader, known: RuleSet) -> GivenRules:
    def rule(text: str) -> SpecialRule:
        built_in = None if known.defines(text) else parse_values.rule(text)
        if (
            found := SpecialRule(str(built_in), (Effect(gives=(str(built_in),)),))
            if built_in
            else known.find(text)
        ):
            return found
        advice = parse_values.did_you_mean(text, (each.name for each in known.rules()))
        raise UnreadableValue(f"there is no special rule {quoted(text)}{advice if 'mean' in advice else ''}")

    fields = terms.reader.fields(node, "rules for a group", _GIVEN)
    until = read_condition(fields.at("until"), terms) if "until" in fields else None
    return GivenRules(
        fields.need("group", terms.group, ""),
        terms.each(fields, "rules", rule) if fields.require("rules") else (),
        until,
    )


def _turns(text: str) -> int:
    if "random" in parse_values.tidy(text):
        raise UnreadableValue("give the number of turns that are certain, and add “extra turns: random”")
    return whole_number_between(1, 50)(text)


def _roll(text: str) -> int:
    """A dash is a roll that cannot succeed."""
    return roll_needed(text) or 7


def _extra_turns(battle: Fields, terms: TermReader) -> tuple[int, ...]:
    """`random` stands for the usual rolls, and `fixed` for none, so that an option can choose."""

    def rolls(text: str) -> tuple[int, ...]:
        words = {"random": (2, 3, 4, 5, 6), "fixed": ()}
        return words[word] if (word := parse_values.tidy(text)) in words else (_roll(text),)

    given = terms.each(battle, "extra turns", rolls) if battle.has_some("extra turns") else ()
    return tuple(roll for each in given for roll in each)


def _night(text: str) -> tuple[int, int] | None:
    """`day` and `night` stand for no and yes, so that an option can choose."""
    text = {"day": "no", "night": "yes"}.get(parse_values.tidy(text), text)
    if found := re.fullmatch(
        r"(?:turns? )?(\d{1,2})(?: ?(?:-|to) ?(\d{1,2})|(\+))?", parse_values.tidy(text)
    ):
        first, last = int(found[1]), 99 if found[3] else int(found[2] or found[1])
        if first > last:
            raise UnreadableValue(f"{quoted(text)} must give the first turn first")
        return first, last
    return (1, 99) if not parse_values.is_nothing(text) and parse_values.yes_or_no(text) else None


def _reserves(battle: Fields, script: StepReader) -> tuple[str, ...]:
    groups: dict[str, None] = {}
    for node in battle.words("reserves") if battle.has_some("reserves") else []:
        group = script.group(node, "reserves")
        if group is None:
            script.in_doubt = True
        elif group in script.placed:
            line = script.placed[group].line
            script.reader.fault(node, f"reserves: {quoted(group)} is placed by the step on line {line}")
        else:
            groups[group] = None
    return tuple(groups)


def _check_all_arrive(scenario: Fields, script: StepReader, reserves: tuple[str, ...]) -> None:
    where: Node = (scenario.items("steps") or [scenario.node])[-1]
    if "choose edge" not in script.done and not script.terms.used:
        script.out_of_order(where, "the sides never get their edges: add a “choose edge” step")
    for side in Side:
        groups = [group for group, owner in script.owner.items() if owner is side]
        if side in script.deployed:
            continue
        if not groups:
            script.lack(where, f"the {side} is never deployed: add a “deploy” step for it")
        for group in groups:
            if group not in script.placed and group not in reserves:
                cause = (
                    f"the {side}'s group {quoted(group)} is never deployed, lined up or listed in “reserves”"
                )
                script.lack(where, cause)


def _on_table(terms: Fields, script: StepReader, reserves: tuple[str, ...]) -> str | None:
    group = script.group(terms.at("group"), "group") if terms.require("group") else None
    if group in reserves:
        terms.fault(
            "group", f"group: {quoted(group)} is in reserve, so not on the table as the battle begins"
        )
    return group


def _opening_move(battle: Fields, script: StepReader, reserves: tuple[str, ...]) -> OpeningMove | None:
    if not battle.has_some("opening move"):
        return None
    terms = battle.section("opening move", _OPENING)
    group, caught = _on_table(terms, script, reserves), terms.choice("caught", "fight", "test")
    return None if group is None else OpeningMove(group, caught)


def _turncoats(battle: Fields, script: StepReader) -> TraitorRules | None:
    node = battle.at("turncoats")
    wanted = battle.has_some("turncoats")
    if wanted and isinstance(node, ScalarNode):
        wanted = battle.get("turncoats", parse_values.yes_or_no, True)
    if not wanted:
        for pick in script.picks:
            pick.fault("step", "nothing comes of this pick: add “turncoats” under “battle”")
        return None
    if not script.picks:
        script.out_of_order(node, "turncoats: nobody is picked to change sides; add a “pick in secret” step")
    if not isinstance(node, MappingNode):
        return TraitorRules(battle.get("turncoats", parse_values.yes_or_no, True))
    return TraitorRules(
        battle.section("turncoats", _TURNCOATS).get("interrupt", parse_values.yes_or_no, True)
    )


def _fall_back_dice(text: str) -> int | None:
    return None if parse_values.word_key(text) == "bytype" else parse_values.dice(text)


def _percent(text: str) -> int:
    return (
        0
        if parse_values.is_nothing(text)
        else parse_values.whole_number(text.strip().removesuffix("%"), 0, 100)
    )
