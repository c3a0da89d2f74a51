"""A scenario's edges, regions and conditions in plain words, for the briefing, the card and the result."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from game.armies.effect_words import ARRIVALS
from game.rules.model.mission_terms import (
    WHOSE,
    Anchor,
    Distance,
    Edges,
    Ground,
    GroupFilter,
    MissionCondition,
    RegionTerms,
    RegionTest,
    UnitChoice,
    side_meant,
)
from game.rules.model.scenario import PickGroup, Scenario
from game.rules.model.sides import Side
from game.rules.model.wording import inches, listed
from game.table.stretches import Stretch
from game.table.zones import Edge


def points_word(scenario: Scenario, count: int = 2) -> str:
    """Gives what the mission's score is counted in."""
    if any(term.kind in ("enemy losses", "survivors") for term in scenario.battle.score):
        return "Victory Points"
    return "point" if count == 1 else "points"


def _owner(whose: str, side: Side | None) -> str:
    if side is None and whose in ("own", "enemy"):
        return "its own" if whose == "own" else "the enemy's"
    return f"the {side_meant(whose, side or Side.ATTACKER)}'s"


def describe_edges(scenario: Scenario, tests: Edges, side: Side | None = None) -> str:
    """Words a set of edges, as `the attacker's edge` or `any long edge that touches its own quarter`."""

    def named(name: str) -> str:
        return (
            f"{_owner(name, side)} edge"
            if name in WHOSE
            else f"the {name} edge"
            if name in list(Edge)
            else f"the {name}"
        )

    if len(tests) == 1 and tests[0].kind == "is" and not tests[0].negated:
        return named(tests[0].name)
    kinds = [
        {"long": "short", "short": "long"}[t.kind] if t.negated else t.kind
        for t in tests
        if t.kind in ("long", "short")
    ]
    clauses = []
    for test in (test for test in tests if test.kind not in ("long", "short")):
        what = describe_anchor(scenario, test.anchor, side) if test.anchor else named(test.name)
        relation = {"is": "", "touching": "alongside ", "nearest": "nearest to "}.get(
            test.kind, f"{test.kind} "
        )
        clauses.append(f"is {'not ' * test.negated}{relation}{what}")
    return " ".join(["any", *kinds, "edge", *([f"that {' and '.join(clauses)}"] if clauses else [])])


def describe_group(scenario: Scenario, group: str, side: Side | None = None) -> str:
    """Words a group, which may be a whole side."""
    if group in WHOSE and group not in scenario.groups:
        return f"{_owner(group, side)} army"
    return scenario.groups.get(group) or (f"the {group}" if group[:1].islower() else group)


def describe_filter(scenario: Scenario, kind: GroupFilter) -> str:
    """Words a group that is every unit of a kind, as `the attacker's Troops units that can infiltrate`."""

    def having(word: str, no: bool = False) -> str:
        if word in ARRIVALS:
            return f"{'cannot' if no else 'can'} {word}"
        return f"{'lack' if no else 'have'} the rule “{word}”"

    words = [
        f"the {kind.side}'s" if kind.side else "each side's",
        "dearest" * kind.dearest,
        " or ".join(slot.label for slot in kind.slots),
        " or ".join(kind.types),
        "unit" if kind.dearest else "units",
        "of those" * bool(kind.dearest and (kind.rules or kind.lacks)),
        "that" * bool(kind.rules or kind.lacks),
        listed(filter(None, [" or ".join(map(having, kind.rules)), *(having(w, True) for w in kind.lacks)])),
        "among" * bool(kind.inside),
        " or ".join(describe_group(scenario, group) for group in kind.inside),
        "other than" * bool(kind.outside),
        listed(describe_group(scenario, group) for group in kind.outside),
        "(leaving out transports)" * (not kind.transports),
    ]
    return " ".join(filter(None, words))


def is_one_unit(scenario: Scenario, group: str) -> bool:
    """Tells whether a group can hold only one unit, so that a sentence may speak of it as one."""
    kind = scenario.filters.get(group)
    picks = (step for step in scenario.steps if isinstance(step, PickGroup) and step.chosen == group)
    return bool(kind and kind.dearest) or any(step.at_most == 1 and step.side != "each" for step in picks)


def _part_of_table(share: float) -> str:
    fraction = str(Fraction(share).limit_denominator(100))
    part = {"1/2": "half", "1/3": "a third of", "1/4": "a quarter of"}.get(fraction, f"{fraction} of")
    return f"{part} the table"


def describe_anchor(scenario: Scenario, anchor: Anchor, side: Side | None = None) -> str:
    """Words whatever a distance is measured from."""
    match anchor.kind:
        case "edges":
            return describe_edges(scenario, anchor.edges, side)
        case "point":
            x, y = anchor.point or (0, 0)
            return f"the point {inches(x)} from the west edge and {inches(y)} from the south"
        case "quarter" | "zone":
            noun = "quarter" if anchor.kind == "quarter" else "deployment zone"
            return (
                f"{_owner(anchor.name, side)} {noun}"
                if anchor.name in WHOSE
                else f"the {anchor.name} quarter"
            )
        case "models":
            return (
                "any enemy model"
                if anchor.name == "enemy" and side is None
                else describe_group(scenario, anchor.name, side)
            )
        case "region":
            assert anchor.region
            return (
                f"the {anchor.region.name}"
                if anchor.region.name
                else f"the ground {describe_region(scenario, anchor.region, side)}"
            )
    return "any corner" if anchor.kind == "corners" else f"the {anchor.name or anchor.kind}"


def describe_region(scenario: Scenario, terms: RegionTerms, side: Side | None = None) -> str:
    """Words a region so that it follows a verb, as `within 18″ of any edge and outside the redoubt`."""
    return listed(_region_phrases(scenario, terms, side)) or "anywhere on the table"


def _region_phrases(scenario: Scenario, terms: RegionTerms, side: Side | None) -> list[str]:
    parts = (
        [" or ".join(describe_region(scenario, each, side) for each in terms.any_of)] if terms.any_of else []
    )
    if band := _band(terms.tests):
        near, far_off = (f"{test.distance.inches:g}″" for test in band)
        parts.append(f"{near} to {far_off} from {describe_anchor(scenario, band[0].anchor, side)}")
    for test in (test for test in terms.tests if test not in band):
        what, distance = describe_anchor(scenario, test.anchor, side), test.distance
        lengths = [
            _part_of_table(distance.share) if distance.share else "",
            f"the rolled {distance.rolled}, in inches," if distance.rolled else "",
            inches(distance.inches) if distance.inches else "",
        ]
        far = " and ".join(filter(None, lengths))
        if test.anchor.region and not far and not test.beyond:
            parts += _region_phrases(scenario, test.anchor.region, side)
        elif distance.share and not test.beyond:
            parts.append(f"no more than {far} away from {what}")
        elif far:
            parts.append(f"{far} or more from {what}" if test.beyond else f"within {far} of {what}")
        else:
            parts.append(
                f"{'outside' if test.beyond else 'at' if test.anchor.kind == 'marker' else 'in'} {what}"
            )
    return parts


def _band(tests: Sequence[RegionTest]) -> tuple[RegionTest, ...]:
    """Finds a least and a greatest distance from one anchor, which read better as one phrase."""
    plain = [
        test for test in tests if test.distance.inches and test.distance == Distance(test.distance.inches)
    ]
    return next(
        ((a, b) for a in plain for b in plain if a.beyond and not b.beyond and a.anchor == b.anchor), ()
    )


def describe_ground(ground: Ground) -> str:
    """Words the pieces of ground that can be held."""
    names = [*(["the quarters"] if ground.quarters else []), *(f"the {name}" for name in ground.markers)]
    return listed([*names, *(f"the {region.name or 'ground'}" for region in ground.regions)])


def describe_units(scenario: Scenario, choice: UnitChoice, side: Side | None = None) -> str:
    """Words the groups of a choice of units."""
    sides = [group for group in choice.groups if group in WHOSE]
    names = [describe_group(scenario, g, side) for g in choice.groups if g not in sides]
    if len(sides) == 1 and names and names[0].startswith("each side's "):
        return " among ".join([names[0].replace("each side's", _owner(sides[0], side), 1), *names[1:]])
    return " in ".join([*names, *(describe_group(scenario, g, side) for g in sides)]) or "either army"


_STATES = {
    "left": "has left the table",
    "fled": "has fled the table",
    "dead": "has been wiped out",
    "halved": "is under half strength",
    "sound": "is fit to hold ground",
    "moved": "has moved",
    "fired": "has fired",
}


def describe_state(
    scenario: Scenario, choice: UnitChoice, side: Side | None = None, many: bool = False
) -> str:
    """Words what a choice asks of one unit, as `is alive or has left the table`, or of `many`."""

    def agreeing(phrase: str) -> str:
        verb, rest = phrase.split(" ", 1)
        return f"{'are' if verb == 'is' else 'have'} {rest}" if many else phrase

    parts = [" or ".join(agreeing(_STATES.get(state, f"is {state}")) for state in choice.states)]
    if choice.inside:
        parts.append(agreeing(f"is {describe_region(scenario, choice.inside, side)}"))
    if choice.reaches:
        parts.append(agreeing(f"has a model {describe_region(scenario, choice.reaches, side)}"))
    return " and ".join(filter(None, parts)) or agreeing("is in the game")


def describe_condition(scenario: Scenario, condition: MissionCondition, side: Side | None = None) -> str:
    """Words a condition as a clause, which may follow `if` or `because`."""
    number, no = condition.number, condition.negated
    who = (
        f"the {side_meant(condition.whose, side or Side.ATTACKER)}"
        if side or condition.whose in list(Side)
        else "it"
        if condition.whose == "own"
        else "the enemy"
    )
    match condition.kind:
        case "all" | "any":
            parts = (replace(part, negated=part.negated != no) for part in condition.parts)
            return f", {'and' if (condition.kind == 'all') != no else 'or'} ".join(
                describe_condition(scenario, p, side) for p in parts
            )
        case "units":
            choice = condition.units or UnitChoice()
            group, is_many = describe_units(scenario, choice, side), (number or 1) > 1
            state = describe_state(scenario, choice, side, is_many)
            if is_many:
                return f"{'fewer than' if no else 'at least'} {number} units of {group} {state}"
            is_one = any(is_one_unit(scenario, each) for each in choice.groups)
            if is_one and not no:
                return f"{group} {state}"
            if is_one and len(choice.states) == 1 and not (choice.inside or choice.reaches):
                return f"{group} {state.replace(' ', ' not ', 1)}"
            some = ("any", "no") if number else ("every", "not every")
            return f"{some[no]} unit of {group} {state}"
        case "holds":
            ground, holds = condition.ground or Ground(), f"{who} {'does not hold' if no else 'holds'}"
            if condition.most:
                return f"{holds} more of {describe_ground(ground)} than its enemy"
            is_one = not ground.quarters and len(ground.markers + ground.regions) == 1
            some_of = (
                ""
                if is_one
                else {1: "any of " if no else "one of ", None: "all of "}.get(number, f"{number} of ")
            )
            return f"{holds} {some_of}{describe_ground(ground)}"
        case "score":
            much = (
                f"as many {points_word(scenario)} as its own army cost"
                if number is None
                else f"{number:,} {points_word(scenario, number)}"
            )
            return f"{who} has {'not ' * no}scored {much}"
        case "leads":
            return f"{who} {'does not have' if no else 'has'} the higher score"
        case "turn":
            return f"turn {number} has {'not ' * no}begun"


def stretch_words(stretches: Sequence[Stretch]) -> str:
    """Words some stretches as they are in a game, such as `the shaded part of the north or west edge`."""
    *others, last = dict.fromkeys(str(each.edge) for each in stretches)
    names = f"{', '.join(others)} or {last}" if others else last
    which = "any edge" if len(others) + 1 == len(Edge) else f"the {names} edge"
    return which if all(each.is_whole for each in stretches) else f"the shaded part of {which}"
