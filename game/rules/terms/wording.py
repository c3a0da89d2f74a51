"""A scenario's edges, regions and conditions in plain words, for the briefing, the card and the result."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from game.rules.model.mission_terms import (
    WHOSE,
    Anchor,
    Edges,
    Ground,
    MissionCondition,
    RegionTerms,
    UnitChoice,
    side_meant,
)
from game.rules.model.scenario import Scenario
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
    parts = (
        [" or ".join(describe_region(scenario, each, side) for each in terms.any_of)] if terms.any_of else []
    )
    for test in terms.tests:
        what, distance = describe_anchor(scenario, test.anchor, side), test.distance
        lengths = [
            f"{Fraction(distance.share).limit_denominator(100)} of the table" if distance.share else "",
            f"the rolled {distance.rolled}" if distance.rolled else "",
            inches(distance.inches) if distance.inches else "",
        ]
        far = " and ".join(filter(None, lengths))
        if test.anchor.region and not far and not test.beyond:
            parts.append(describe_region(scenario, test.anchor.region, side))
        elif far:
            parts.append(f"{far} or more from {what}" if test.beyond else f"within {far} of {what}")
        else:
            parts.append(
                f"{'outside' if test.beyond else 'at' if test.anchor.kind == 'marker' else 'in'} {what}"
            )
    return listed(parts) or "anywhere on the table"


def describe_ground(ground: Ground) -> str:
    """Words the pieces of ground that can be held."""
    names = [*(["the quarters"] if ground.quarters else []), *(f"the {name}" for name in ground.markers)]
    return listed([*names, *(f"the {region.name or 'ground'}" for region in ground.regions)])


def describe_units(scenario: Scenario, choice: UnitChoice, side: Side | None = None) -> str:
    """Words the groups of a choice of units."""
    return (
        " in ".join(describe_group(scenario, group, side) for group in reversed(choice.groups))
        or "either army"
    )


_STATES = {
    "left": "has left the table",
    "fled": "has fled the table",
    "dead": "has been wiped out",
    "halved": "is under half strength",
    "sound": "is fit to hold ground",
    "moved": "has moved",
    "fired": "has fired",
}


def describe_state(scenario: Scenario, choice: UnitChoice, side: Side | None = None) -> str:
    """Words what a choice asks of one unit, as `is alive or has left the table`."""
    parts = (
        [" or ".join(_STATES.get(state, f"is {state}") for state in choice.states)] if choice.states else []
    )
    if choice.inside:
        parts.append(f"is {describe_region(scenario, choice.inside, side)}")
    if choice.reaches:
        parts.append(f"has a model {describe_region(scenario, choice.reaches, side)}")
    return " and ".join(parts) or "is in the game"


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
            some = {1: ("a", "no"), None: ("every", "not every")}.get(
                number, (f"of at least {number} units, each", f"of fewer than {number} units, each")
            )
            group, state = describe_units(scenario, choice, side), describe_state(scenario, choice, side)
            return f"{some[no]} unit of {group} {state}"
        case "holds":
            ground = condition.ground or Ground()
            is_one = not ground.quarters and len(ground.markers + ground.regions) == 1
            some_of = (
                ""
                if is_one
                else {1: "any of " if no else "one of ", None: "all of "}.get(number, f"{number} of ")
            )
            return f"{who} {'does not hold' if no else 'holds'} {some_of}{describe_ground(ground)}"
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
    names = list(dict.fromkeys(str(each.edge) for each in stretches))
    which = "any edge" if len(names) == len(Edge) else f"the {' or '.join(names)} edge"
    return which if all(each.is_whole for each in stretches) else f"the shaded part of {which}"
