"""A scenario's battle section, checked against what its set-up steps leave behind."""

from game.files.scenarios.steps import StepReader, read_side
from game.files.yaml import parse_values
from game.files.yaml.parse_values import quoted, whole_number_between
from game.files.yaml.reader import AllowedKeys, Fields
from game.files.yaml.tree import MappingNode, Node, ScalarNode
from game.rules.model.scenario import Battle, OpeningMove, Routed, TraitorRules
from game.rules.model.sides import Side

_BATTLE = AllowedKeys("turns", "draw margin", "routed", "opening move", "reserves", "turncoats", "retreat")
_ROUTED = AllowedKeys("group", "regroup", "dice")
_OPENING = AllowedKeys("group", "caught")
_TURNCOATS = AllowedKeys("interrupt")
SIDES = AllowedKeys(*Side)


def read_battle(scenario: Fields, script: StepReader) -> Battle:
    """Reads a scenario's battle section, and checks that every unit has a way onto the table."""
    fields = scenario.section("battle", _BATTLE)
    reserves = _reserves(fields, script)
    _check_all_arrive(scenario, script, reserves)
    routed: dict[str, Routed] = {}
    for node in fields.items("routed"):
        terms = script.reader.fields(node, "a routed group", _ROUTED)
        regroup, dice = (
            terms.choice("regroup", "normal", "test-only"),
            terms.get("dice", _fall_back_dice, None),
        )
        if group := _on_table(terms, script, reserves):
            if group in routed:
                terms.fault("group", f"group: {quoted(group)} is already routed")
            routed[group] = Routed(group, regroup, dice)
    retreat = fields.section("retreat", SIDES)
    return Battle(
        turns=fields.get("turns", whole_number_between(1, 50), 6),
        draw_margin=fields.get("draw margin", _percent, 0),
        routed=tuple(routed.values()),
        opening_move=_opening_move(fields, script, reserves),
        reserves=reserves,
        turncoats=_turncoats(fields, script),
        retreat={side: retreat.get(side, read_side, side) for side in Side if side in retreat},
    )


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
    if "choose edge" not in script.done:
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
