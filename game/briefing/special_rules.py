"""The battle's hooks in whole sentences. A new kind of hook needs one function here, listed in `_HOOKS`."""

from collections.abc import Iterator, Sequence

from game.armies.army import UnitType
from game.armies.describe_rules import describe_rule
from game.briefing.content import Passage
from game.briefing.terms import Terms, arrivals, curled, roll_needed, rolled_inches, sentences
from game.rules.model.mission_terms import WHOSE, ArrivalTerms, EdgeTerms, Ground, RegionTest, parts_of
from game.rules.model.scenario import Deploy, LineUp
from game.rules.model.sides import Side
from game.rules.model.wording import capitalised, inches, listed
from game.rules.terms.wording import describe_anchor, describe_filter

_AFTER_A_DROP = "A unit may drift from the point chosen, and cannot move or assault in that turn."


def special_rules(terms: Terms) -> tuple[Passage, ...]:
    """Returns the rules that the scenario's hooks bring in, and then those that its author wrote out."""
    written = (Passage(title, text) for title, text in terms.scenario.special_rules.items())
    return (*(passage for hook in _HOOKS for passage in hook(terms)), *written)


def _routed(terms: Terms) -> Iterator[Passage]:
    morale, infantry = terms.rules.morale, terms.rules.types[UnitType.INFANTRY]
    for routed in terms.scenario.battle.routed:
        group, side = terms.whom(routed.group), terms.owner(routed.group)
        far = (
            rolled_inches(routed.dice)
            if routed.dice
            else f"as far as its type does ({rolled_inches(infantry.dice)} on foot)"
        )
        text = sentences(
            f"Every unit of {group}, except a vehicle, starts the battle falling back.",
            f"At the start of each of {f'the {side}' if side else 'its side'}’s turns, it regroups if "
            "it rolls "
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


def first_turn_of(arrival: ArrivalTerms, terms: Terms) -> int | None:
    """Returns the first turn in which a group can arrive, or None if its rolls never let it."""
    chart = arrival.rolls or terms.rules.movement.reserves
    return arrival.turn or next((turn for turn, needs in enumerate(chart, 1) if needs <= 6), None)


def _names(terms: Terms) -> Iterator[Passage]:
    scenario = terms.scenario
    meanings = [
        f"“{capitalised(terms.group(name))}” means {curled(describe_filter(scenario, kind))}."
        for name, kind in scenario.filters.items()
    ]
    # A region that is only ever used whole is spelled out where it is used.
    parts = list(parts_of((scenario.steps, scenario.battle)))
    regions = [
        each.anchor.region
        for each in parts
        if isinstance(each, RegionTest) and each != RegionTest(each.anchor)
    ]
    regions += [region for each in parts if isinstance(each, Ground) for region in each.regions]
    meanings += [
        f"“The {r.name}” means the ground {terms.where(r)}." for r in dict.fromkeys(regions) if r and r.name
    ]
    if meanings:
        yield Passage("Names in this mission", sentences(*meanings))


def _markers(terms: Terms) -> Iterator[Passage]:
    for marker in terms.scenario.markers:
        text = sentences(
            f"It stands at {curled(describe_anchor(terms.scenario, marker.at))}." if marker.at else "",
            f"It is {inches(marker.size)} across." if marker.size else "",
            f"If there is no terrain there, a piece is added: {marker.terrain}." if marker.terrain else "",
        )
        if marker.at or marker.size or marker.terrain:
            yield Passage(f"The {marker.name}", text)


def _rolls(chart: Sequence[int]) -> str:
    return listed(
        f"{roll_needed(needs)} {'from' if turn == len(chart) else 'in'} turn {turn}"
        for turn, needs in enumerate(chart, 1)
        if needs <= 6
    )


def _crossing(way: ArrivalTerms | EdgeTerms, terms: Terms) -> str:
    side = terms.owner(way.group)
    return terms.edges(way.edges, side) + (
        f", crossing it {terms.where(way.region, side)}" if way.region else ""
    )


def _arrivals(terms: Terms) -> Iterator[Passage]:
    earlier: list[str] = []
    for arrival in arrivals(terms.scenario.battle):
        group, edge = terms.whom(arrival.group), _crossing(arrival, terms)
        # A unit comes on by the first entry that it is in, which matters when a later one is a whole side.
        side = terms.owner(arrival.group)
        apart = [terms.whom(g) for g in earlier if side is None or terms.owner(g) is not side.other]
        but = f", apart from {listed(apart)}," if apart and arrival.group in WHOSE else ""
        starts = f"{capitalised(terms.each_unit(arrival.group))}{but} starts off the table."
        earlier.append(arrival.group)
        rolls = _rolls(arrival.rolls or terms.rules.movement.reserves)
        if arrival.by_deep_strike and (arrival.turn or rolls):
            when = f"In turn {arrival.turn}" if arrival.turn else f"On a D6 roll of {rolls},"
            how = f"{when} it must drop anywhere on the table, and needs no rule for that. {_AFTER_A_DROP}"
            yield Passage(f"Deep strike: {group}", f"{starts} {how}")
        elif arrival.turn:
            yield Passage(f"Walking on: {group}", f"{starts} In turn {arrival.turn} it comes on from {edge}.")
        elif rolls:
            how = f"It comes on from {edge}{',' * bool(arrival.region)} on a D6 roll of {rolls}."
            yield Passage(f"Reserves: {group}", f"{starts} {how}")
        else:
            yield Passage(f"Reserves: {group}", f"{starts} Under these rules it never arrives.")
    may_wait = any(isinstance(step, Deploy) and step.may_reserve for step in terms.scenario.steps)
    if may_wait and (rolls := _rolls(terms.rules.movement.reserves)):
        text = f"A unit that is held back comes on from its own side’s edge on a D6 roll of {rolls}."
        yield Passage("Held in reserve", text)


def _deep_strike(terms: Terms) -> Iterator[Passage]:
    if groups := terms.scenario.battle.deep_strike:
        yield Passage(
            "Deep strike",
            f"Units of {listed(map(terms.whom, groups))} that have a rule for it may wait in reserve, "
            f"and then drop anywhere on the table. {_AFTER_A_DROP}",
        )


def _returning(terms: Terms) -> Iterator[Passage]:
    for group in terms.scenario.battle.returning:
        yield Passage(
            "Sustained attack",
            f"{capitalised(terms.each_unit(group))} comes back whole in its side’s next turn, "
            "whenever it is wiped out.",
        )


def _exits(terms: Terms) -> Iterator[Passage]:
    if exits := terms.scenario.battle.exits:
        ways = (
            f"{capitalised(terms.each_unit(e.group))} may move off by {_crossing(e, terms)}." for e in exits
        )
        yield Passage(
            "Leaving the table", sentences(*ways, "It does not come back, and does not count as lost.")
        )


def _night(terms: Terms) -> Iterator[Passage]:
    battle = terms.scenario.battle
    if battle.night:
        (first, last), night = battle.night, terms.rules.night
        if last >= battle.turns + len(battle.extra_turns):
            when = f"from turn {first}" if first > 1 else "for the whole battle"
        else:
            when = f"in turn {first}" if first == last else f"from turn {first} to turn {last}"
        yield Passage(
            "Night fighting",
            f"It is dark {when}. Before a unit shoots it rolls {night.dice}D6, and can see only "
            f"{inches(night.inches_each)} for each pip.",
        )


def _given_rules(terms: Terms) -> Iterator[Passage]:
    for given in terms.scenario.battle.given_rules:
        until = (
            f"It lasts until {terms.condition(given.until, terms.owner(given.group))}." if given.until else ""
        )
        for rule in given.rules:
            has = f"{capitalised(terms.each_unit(given.group))} has this rule."
            yield Passage(capitalised(rule.name), sentences(has, describe_rule(rule), until))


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
    battle = terms.scenario.battle
    lines = []
    for each in battle.retreats:
        edges = terms.edges(each.edges, terms.owner(each.group))
        nearest = edges.replace("any", "the nearest", 1) if edges.startswith("any") else edges
        lines.append(f"{capitalised(terms.each_unit(each.group))} falls back towards {nearest}.")
    covered = {each.group for each in battle.retreats}
    others = {} if "own" in covered else {s: battle.retreat.get(s, s) for s in Side if s not in covered}
    if any(edge is not side for side, edge in others.items()):
        lines += [
            f"The {s}’s {'other ' * bool(covered)}units fall back towards the {e}’s edge."
            for s, e in others.items()
        ]
    elif others:
        lines.append(f"{'Other units' if covered else 'Units'} fall back towards their own side’s edge.")
    yield Passage("Falling back", sentences(*lines, "Crossfire destroys one that finds an enemy in its way."))


_HOOKS = (
    _names,
    _markers,
    _given_rules,
    _night,
    _routed,
    _opening_move,
    _arrivals,
    _deep_strike,
    _returning,
    _exits,
    _turncoats,
    _retreat,
)
