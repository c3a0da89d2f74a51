"""The set-up in whole sentences. A new kind of step needs one function here, registered with `describe`."""

from functools import singledispatch
from itertools import groupby

from game.briefing.content import Passage
from game.briefing.terms import Terms, player, rolled_inches, sentences
from game.rules.model.scenario import (
    BaseStep,
    ChooseEdge,
    Deploy,
    FirstTurn,
    LineUp,
    PickInSecret,
    RolledMove,
    RollOff,
    Scenario,
    Split,
)
from game.rules.model.sides import Side
from game.rules.model.wording import capitalised, counted, inches, listed


def numbered_steps(scenario: Scenario) -> list[tuple[int, list[BaseStep]]]:
    """Returns the steps as the players count them: neighbours with one title share a number."""
    runs = groupby(scenario.steps, key=lambda step: step.title)
    return [(number, list(steps)) for number, (_, steps) in enumerate(runs, 1)]


def set_up(terms: Terms) -> tuple[Passage, ...]:
    """Returns a passage for each numbered step."""
    return tuple(
        Passage(steps[0].title, sentences(*(describe(step, terms) for step in steps)))
        for _, steps in numbered_steps(terms.scenario)
    )


@singledispatch
def describe(step: BaseStep, terms: Terms) -> str:
    """Returns what happens in one step."""
    raise NotImplementedError(f"no function describes the step {type(step).__name__}")


@describe.register
def _split(step: Split, terms: Terms) -> str:
    quota = counted(step.quota.at(terms.limit(step.side)), "unit")
    chosen, rest = terms.group(step.chosen), terms.group(step.rest)
    first, second = _task_of(step.chosen, terms), _task_of(step.rest, terms)
    return sentences(
        f"The {step.side} picks {quota} " + (f"to {first} ({chosen})." if first else f"to form {chosen}."),
        f"The rest {second} ({rest})." if second else f"The rest form {rest}.",
    )


def _task_of(group: str, terms: Terms) -> str:
    """Returns what a group is for, so that its name means something when it is first met."""
    battle = terms.scenario.battle
    if group in battle.reserves:
        return "wait in reserve"
    if any(routed.group == group for routed in battle.routed):
        return "flee"
    lined_up = (step for step in terms.scenario.steps if isinstance(step, LineUp) and step.group == group)
    return "give chase" if any(step.behind for step in lined_up) else ""


@describe.register
def _pick_in_secret(step: PickInSecret, terms: Terms) -> str:
    enemy, immune = step.side.other, listed(slot.label for slot in step.immune)
    return sentences(
        f"While the {enemy} looks away, the {step.side} picks up to {step.budget(terms.points):,} points "
        f"of the {enemy}’s units to be {step.called}.",
        f"They deploy with the {enemy}’s army, and nothing marks them out.",
        f"{immune} units cannot be picked." if immune else "",
    )


@describe.register
def _roll_off(step: RollOff, terms: Terms) -> str:
    return "The players roll off, with a D6 each."


@describe.register
def _choose_edge(step: ChooseEdge, terms: Terms) -> str:
    which = "any table edge, long or short" if step.edges == "any" else f"a {step.edges} edge"
    other = {"winner": "loser", "loser": "winner"}.get(step.side) or Side(step.side).other
    return f"The {step.side} takes {which}, and the {other} the opposite one."


@describe.register
def _deploy(step: Deploy, terms: Terms) -> str:
    who = player(step.side)
    if step.alternate:
        return f"The players take turns to place one unit each, and {who} begins. {_both_zones(terms)}"
    if step.side in ("winner", "loser"):
        return f"{capitalised(who)} deploys. {_both_zones(terms)}"
    side = Side(step.side)
    what = terms.group(step.group) if step.group else _all_that_is_left(step, side, terms)
    return sentences(f"The {side} deploys {what} {_where(side, terms)}.", _room_left(side, terms))


def _all_that_is_left(step: Deploy, side: Side, terms: Terms) -> str:
    scenario = terms.scenario
    earlier = scenario.steps[: scenario.steps.index(step)]
    placed = [each.group for each in earlier if isinstance(each, Deploy | LineUp) and each.group]
    apart = [terms.group(g) for g in (*placed, *scenario.battle.reserves) if terms.owner(g) is side]
    return f"everything but {listed(apart)}" if apart else "the whole army"


def _both_zones(terms: Terms) -> str:
    attacker, defender = (_where(side, terms) for side in Side)
    if attacker == defender:
        return f"Each side deploys {attacker}."
    return f"The attacker deploys {attacker}, and the defender {defender}."


def _where(side: Side, terms: Terms) -> str:
    zone = next(zone for zone in terms.scenario.zones.values() if zone.side is side)
    limits = [] if zone.within is None else [f"within {inches(zone.within)} of its own edge"]
    if zone.clear_of:
        limits.append(f"at least {inches(zone.by)} from the {side.other}’s zone")
    return listed(limits)


def _room_left(side: Side, terms: Terms) -> str:
    """Says how deep a zone comes out, where that depends on the table."""
    scenario, name = terms.scenario, terms.scenario.zone_name(side)
    if name is None or not scenario.zones[name].clear_of:
        return ""
    size = terms.table.width, terms.table.depth
    long, short = (inches(scenario.zone_depth(name, across)) for across in sorted(size))
    if terms.edges_allowed == "any" and long != short:
        return f"That leaves a strip {long} deep on a long edge, or {short} deep on a short one."
    return f"That leaves a strip {short if terms.edges_allowed == 'short' else long} deep."


@describe.register
def _line_up(step: LineUp, terms: Terms) -> str:
    edge = "its own edge" if step.edge is step.side else f"the {step.edge}’s edge"
    how = f"one unit behind each unit of {terms.group(step.behind)}, " if step.behind else ""
    deep = counted(step.ranks, "rank")
    return f"The {step.side} lines up {terms.group(step.group)} on {edge}, {how}up to {deep} deep."


@describe.register
def _rolled_move(step: RolledMove, terms: Terms) -> str:
    runs = f"Each unit of {terms.group(step.group)} runs {rolled_inches(step.dice)}"
    if step.towards == "own edge":
        return f"{runs} straight towards the {step.side}’s edge."
    return f"{runs} at the unit that it chases. If it gets there, it charges in the first Assault phase."


@describe.register
def _first_turn(step: FirstTurn, terms: Terms) -> str:
    if step.goes_to in ("attacker", "defender"):
        return f"The {step.goes_to} takes the first turn."
    prize = "chooses who starts" if step.goes_to == "roll-off" else "goes first"
    return f"The winner of a roll-off {prize}."
