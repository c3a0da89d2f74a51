"""How a game stands, in a few words: who is winning, why, and what each term of the score is for."""

from collections import Counter
from typing import NamedTuple

from game.rules.missions.scoring import decided_by_conditions, scoring, standing
from game.rules.model.mission_terms import WHOSE, ScoreTerm
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.rules.terms.wording import describe_condition, describe_ground, describe_state, describe_units


class Verdict(NamedTuple):
    """The side that would win if the game ended now, or None for a draw, with a headline and the reason."""

    leader: Side | None
    headline: str
    reason: str


def verdict(view: View) -> Verdict:
    """Says who is winning, and why."""
    result = standing(view)
    if not isinstance(result.winner, Side):
        reason = capitalised(result.why.partition(": ")[2])
        return Verdict(None, "A draw" if view.over else "A draw so far", reason)
    leader = result.winner
    headline = f"{leader.label} {'wins' if view.over else 'is winning'}"
    if decided := decided_by_conditions(view):
        return Verdict(leader, headline, capitalised(decided[1]))
    leads = Counter[int | None]()
    for line in scoring(view):
        leads[line.term] += line.points if line.side is leader else -line.points
    ((place, _),) = leads.most_common(1)
    terms = view.scenario.battle.score
    what = "an adjustment by hand" if place is None else scored_for(view.scenario, terms[place], leader)
    return Verdict(leader, headline, f"{'Mostly for' if len(leads) > 1 else 'For'} {what}")


def scored_for(scenario: Scenario, term: ScoreTerm, side: Side) -> str:
    """Words what a side scores one term for, so that it follows `for`."""
    units = describe_units(scenario, term.units, side)
    is_whole_army = all(group in WHOSE for group in term.units.groups)
    match term.kind:
        case "enemy losses":
            return f"the {side.other}'s losses" if is_whole_army else f"losses among {units}"
        case "survivors":
            whose = "its survivors" if is_whole_army else f"survivors of {units}"
            return whose if term.feet_from is None else f"how far {whose} have come"
        case "holding":
            return (
                describe_ground(term.ground)
                if term.unheld is side
                else f"holding {describe_ground(term.ground)}"
            )
        case "units":
            return f"each unit of {units} that {describe_state(scenario, term.units, side)}"
    return f"a bonus if {describe_condition(scenario, term.condition, side)}" if term.condition else "a bonus"
