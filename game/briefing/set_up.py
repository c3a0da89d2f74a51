"""The set-up in whole sentences. A new kind of step needs one function here, registered with `describe`."""

from functools import singledispatch
from itertools import groupby

from game.armies.army import MOST_MODELS
from game.briefing.content import Passage
from game.briefing.terms import Terms, arrivals, opponent, player, rolled_inches, sentences, share_in_words
from game.rules.model.mission_terms import EdgeTest
from game.rules.model.scenario import (
    BaseStep,
    ChooseEdge,
    ChooseQuarter,
    Deploy,
    FirstTurn,
    FreeMoves,
    LineUp,
    PickGroup,
    PickInSecret,
    PlaceMarker,
    PlaceObstacles,
    RolledMove,
    RollNumber,
    RollOff,
    Scenario,
    Split,
    Tell,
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
    if group in (each.group for each in arrivals(battle) if each.turn is None):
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
    if step.among:
        which = terms.edges((*(() if step.edges == "any" else (EdgeTest(step.edges),)), *step.among))
    if step.named:
        return f"The {step.side} chooses {which.removesuffix(', long or short')} to be the {step.named}."
    if step.other == "none":
        return f"The {step.side} takes {which}."
    return f"The {step.side} takes {which}, and the {opponent(step.side)} the opposite one."


@describe.register
def _choose_quarter(step: ChooseQuarter, terms: Terms) -> str:
    which = (
        "the one diagonally opposite" if step.other == "diagonal" else f"the other one on the {step.other}"
    )
    return sentences(
        f"The {step.side} takes a table quarter, and the {opponent(step.side)} gets {which}.",
        f"A side’s own edge is the {'short' if step.other == 'same long edge' else 'long'} edge of "
        "its quarter.",
    )


@describe.register
def _pick(step: PickGroup, terms: Terms) -> str:
    least, most = step.at_least, step.at_most
    if most is None:
        number = (
            "all the units"
            if least >= MOST_MODELS
            else f"at least {counted(least, 'unit')}"
            if least
            else "any units"
        )
    else:
        number = ("" if least == most else f"{least} to " if least else "up to ") + counted(most, "unit")
    among = "" if step.among == "own" else f" from {terms.group(step.among)}"
    whole = "what its whole army costs" if step.among == "own" else "what all of those cost"
    task = _task_of(step.rest, terms)
    return sentences(
        f"{capitalised(player(step.side))} picks {number}{among} to be {terms.group(step.chosen)}.",
        f"They may cost up to {share_in_words(step.share)} of {whole}." if step.share else "",
        step.rest
        and (
            f"The rest {task} ({terms.group(step.rest)})."
            if task
            else f"The rest form {terms.group(step.rest)}."
        ),
    )


@describe.register
def _roll(step: RollNumber, terms: Terms) -> str:
    dice = f"{step.dice if step.dice > 1 else 'a '}D{step.sides}" + (f"{step.plus:+}" if step.plus else "")
    if step.side is None:
        return f"One roll of {dice} sets the {step.named}."
    return f"{capitalised(player(step.side))} rolls {dice} for its {step.named}."


@describe.register
def _place_marker(step: PlaceMarker, terms: Terms) -> str:
    return f"{capitalised(player(step.side))} places the {step.marker} {terms.where(step.region)}."


@describe.register
def _place_obstacles(step: PlaceObstacles, terms: Terms) -> str:
    pieces = f"{step.count} pieces" if step.count.dice else counted(step.count.number, "piece")
    return (
        f"{capitalised(player(step.side))} may place {pieces} of {step.kind}, {inches(step.length)} long, "
        f"{terms.where(step.region)}."
    )


@describe.register
def _free_moves(step: FreeMoves, terms: Terms) -> str:
    units = "each of its units" if step.group == "own" else terms.each_unit(step.group)
    far = f"up to {step.distance}″" if step.distance else "as far as it usually moves"
    return f"{capitalised(player(step.side))} may move {units} {far}."


@describe.register
def _tell(step: Tell, terms: Terms) -> str:
    return step.text


@describe.register
def _deploy(step: Deploy, terms: Terms) -> str:
    return sentences(
        _who_deploys_where(step, terms),
        f"The units go down in this order: {listed(slot.label for slot in step.order)}."
        if step.order
        else "",
        "Any unit may be held in reserve instead." if step.may_reserve else "",
    )


def _who_deploys_where(step: Deploy, terms: Terms) -> str:
    who, group = player(step.side), terms.group(step.group) if step.group else ""
    if step.alternate or step.side in ("winner", "loser"):
        if step.alternate:
            among = group and f" from {group}"
            first = f"The players take turns to place one unit each{among}, and {who} begins."
            zones = f"Each side deploys {terms.where(step.region)}." if step.region else _both_zones(terms)
            return f"{first} {zones}"
        first = f"{capitalised(who)} deploys {group}".strip()
        return f"{first} {terms.where(step.region)}." if step.region else f"{first}. {_both_zones(terms)}"
    side = Side(step.side)
    what = group or _all_that_is_left(step, side, terms)
    if step.region:
        return f"The {side} deploys {what} {terms.where(step.region)}."
    return sentences(f"The {side} deploys {what} {_where(side, terms)}.", _room_left(side, terms))


def _all_that_is_left(step: Deploy, side: Side, terms: Terms) -> str:
    scenario = terms.scenario
    earlier = scenario.steps[: scenario.steps.index(step)]
    placing = (each for each in earlier if isinstance(each, Deploy | LineUp) and each.side != side.other)
    groups = [*(each.group for each in placing), *(each.group for each in arrivals(scenario.battle))]
    apart = [terms.group(g, side) for g in dict.fromkeys(groups) if g and terms.owner(g) is not side.other]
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
    if face := step.attacker_on:
        faces = f"1 to {face}" if face > 1 else "1"
        return f"On a D6 roll of {faces} the attacker takes the first turn, and otherwise the defender does."
    if step.goes_to != "roll-off" and step.goes_to != "winner-first":
        return f"{capitalised(player(step.goes_to))} takes the first turn."
    prize = "chooses who starts" if step.goes_to == "roll-off" else "goes first"
    return f"The winner of a roll-off {prize}."
