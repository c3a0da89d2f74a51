"""The battle's hooks in whole sentences. A new kind of hook needs one function here, listed in `_HOOKS`."""

from collections.abc import Iterator

from game.armies.army import UnitType
from game.briefing.content import Passage
from game.briefing.terms import Terms, rolled_inches, sentences
from game.rules.model.scenario import LineUp
from game.rules.model.sides import Side
from game.rules.model.wording import capitalised, inches, listed


def special_rules(terms: Terms) -> tuple[Passage, ...]:
    """Returns the rules that the scenario's hooks bring in, and then those that its author wrote out."""
    written = (Passage(title, text) for title, text in terms.scenario.special_rules.items())
    return (*(passage for hook in _HOOKS for passage in hook(terms)), *written)


def _routed(terms: Terms) -> Iterator[Passage]:
    morale, infantry = terms.rules.morale, terms.rules.types[UnitType.INFANTRY]
    for routed in terms.scenario.battle.routed:
        group = terms.group(routed.group)
        far = (
            rolled_inches(routed.dice)
            if routed.dice
            else f"as far as its type does ({rolled_inches(infantry.dice)} on foot)"
        )
        text = sentences(
            f"Every unit of {group}, except a vehicle, starts the battle falling back.",
            f"At the start of each of the {terms.owner(routed.group)}’s turns, it regroups if it rolls "
            f"its Leadership or less on {morale.dice}D6. If not, it falls back {far}.",
            "The first time, it needs only the roll."
            if routed.regroup == "test-only"
            else "It may roll only if it is coherent, has at least half its models, "
            f"and has no enemy within {inches(morale.regroup_clearance)}.",
        )
        yield Passage(f"On the run: {group}", text)


def _opening_move(terms: Terms) -> Iterator[Passage]:
    if move := terms.scenario.battle.opening_move:
        group, infantry = terms.group(move.group), terms.rules.types[UnitType.INFANTRY]
        chases = any(
            isinstance(step, LineUp) and step.group == move.group and step.behind
            for step in terms.scenario.steps
        )
        target = "the unit that it chases" if chases else "the nearest enemy"
        fate = "turns and fights" if move.caught == "fight" else "must pass a Morale test or be destroyed"
        text = sentences(
            f"Before the first turn, each unit of {group} that is not in combat may advance at {target} "
            f"({rolled_inches(infantry.dice)} on foot), or move {inches(terms.rules.morale.consolidate)}.",
            "Passengers may not, nor may vehicles other than walkers.",
            f"A fleeing unit that is reached {fate}.",
        )
        yield Passage(f"Opening move: {group}", text)


def first_reserve_turn(terms: Terms) -> int | None:
    """Returns the first turn in which a reserve can arrive, or None if the rules never let one."""
    return next((turn for turn, needs in enumerate(terms.rules.movement.reserves, 1) if needs <= 6), None)


def _reserves(terms: Terms) -> Iterator[Passage]:
    chart = terms.rules.movement.reserves
    rolls = listed(
        f"{needs}+ {'from' if turn == len(chart) else 'in'} turn {turn}"
        for turn, needs in enumerate(chart, 1)
        if needs <= 6
    )
    for group in terms.scenario.battle.reserves:
        text = sentences(
            f"The units of {terms.group(group)} start off the table.",
            f"Each comes on from the {terms.owner(group)}’s edge on a D6 roll of {rolls}."
            if rolls
            else "Under these rules they never arrive.",
        )
        yield Passage(f"Reserves: {terms.group(group)}", text)


def _turncoats(terms: Terms) -> Iterator[Passage]:
    turncoats, pick = terms.scenario.battle.turncoats, terms.scenario.secret_pick
    if not (turncoats and pick):
        return
    ours, theirs = pick.side, pick.side.other
    yield Passage(
        f"{capitalised(pick.called)} change sides",
        f"As the {ours}’s first turn begins, all the {pick.called} are revealed. They join the {ours} "
        f"and act in that turn. Until then, the {theirs} commands them like any other unit.",
    )
    if turncoats.interrupt:
        yield Passage(
            "Stopping an attack",
            f"If the {theirs} goes first and orders one of the {pick.called} to shoot or assault, "
            f"the {ours} may reveal it. The attack is stopped, and the unit changes sides at once. "
            "So that a pause gives nothing away, the game asks about every unit that could be one. "
            f"To skip the questions, the {ours} may give a standing order: always reveal, or never.",
        )


def _retreat(terms: Terms) -> Iterator[Passage]:
    edges = {side: terms.scenario.battle.retreat.get(side, side) for side in Side}
    if all(edge is side for side, edge in edges.items()):
        where = "Units fall back towards their own side’s edge."
    else:
        where = sentences(*(f"The {s}’s units fall back towards the {e}’s edge." for s, e in edges.items()))
    yield Passage("Falling back", f"{where} Crossfire destroys one that finds an enemy in its way.")


_HOOKS = (_routed, _opening_move, _reserves, _turncoats, _retreat)
