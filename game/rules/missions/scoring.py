"""The score, as a sum of the mission's terms, and who wins by it."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.rules.effects.reach import bases_of
from game.rules.missions.conditions import Scores, is_met, units_chosen
from game.rules.missions.holding import Holding, holdings
from game.rules.missions.victory_points import survivor_value, unit_scores
from game.rules.model.mission_terms import ScoreTerm, Victory
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.terms.regions import edges, is_mostly_in, region
from game.rules.terms.wording import describe_condition, describe_state, points_word
from game.table.shapes import TOUCH

_FOOT = 12.0


class ScoreLine(Struct, frozen=True):
    """Some points, and the reason for them. `unit` is the one that they are scored for, if any is."""

    side: Side
    points: int
    why: str
    unit: str | None = None
    term: int | None = None
    """This is the place of its term in the mission's score. An adjustment by hand has none."""


class Outcome(Struct, frozen=True):
    """The result of a finished game, with a sentence that explains it."""

    winner: Side | Literal["draw"]
    why: str


def scoring(view: View) -> list[ScoreLine]:
    """Lists every reason for which a side has points. They add up to the score."""
    if "scoring" not in view.memo:
        lines = [ScoreLine(side, points, "Adjusted by hand") for side, points in view.adjustments.items()]
        # A bonus may ask about the score, and then means all the terms before it.
        for place, term in enumerate(view.scenario.battle.score):
            so_far = partial(_totals, tuple(lines))
            lines += [
                replace(line, term=place)
                for side in Side
                if term.side in (None, side)
                for line in _lines(view, term, side, so_far)
            ]
        view.memo["scoring"] = [line for line in lines if line.points]
    return list(view.memo["scoring"])


def score(view: View) -> dict[Side, int]:
    """Totals each side's points, with the players' adjustments."""
    return _totals(scoring(view))


def _totals(lines: Sequence[ScoreLine]) -> dict[Side, int]:
    return {side: sum(line.points for line in lines if line.side is side) for side in Side}


def _lines(view: View, term: ScoreTerm, side: Side, scores: Scores) -> Iterator[ScoreLine]:
    if term.condition and not is_met(view, term.condition, side, scores):
        return
    if term.kind == "enemy losses":
        yield from _losses(view, term, side)
    elif not view.set_up:
        return
    elif term.kind == "holding":
        yield from _held(view, term, side)
    elif term.kind == "bonus":
        yield ScoreLine(side, term.worth[0], term.why or f"A bonus{_because(view, term, side)}")
    else:
        for unit in units_chosen(view, term.units, side):
            if term.kind == "units":
                why = term.why or f"it {describe_state(view.scenario, term.units, side)}"
                yield _for_unit(view, term, side, unit, term.worth[0], why)
            elif unit.side is side:
                yield _for_unit(view, term, side, unit, *survivor_value(view, unit))


def _because(view: View, term: ScoreTerm, side: Side) -> str:
    return f", because {describe_condition(view.scenario, term.condition, side)}" if term.condition else ""


def _losses(view: View, term: ScoreTerm, side: Side) -> Iterator[ScoreLine]:
    chosen, zone = {unit.id for unit in units_chosen(view, term.units, side)}, term.lost_outside
    for each in (each for each in unit_scores(view) if each.side is side and each.unit in chosen):
        unit, points, why = view.units[each.unit], each.points, each.why
        bases = bases_of(view, unit)
        if zone and bases and not is_mostly_in(region(view, zone, unit.side), bases):
            points = math.floor(unit.entry.points * view.rules.victory.lost * (1 + unit.deaths))
            why = f"outside the {zone.name or 'ground that it must hold'}"
        yield _for_unit(view, term, side, unit, points, why)


def _for_unit(view: View, term: ScoreTerm, side: Side, unit: Unit, points: int, why: str) -> ScoreLine:
    times, bases = term.times, bases_of(view, unit)
    why += f", counted {times:g} times" if times != 1 else ""
    if term.feet_from is not None:
        gaps = (
            view.table.area.gap_to(edge, base) for edge in edges(view, term.feet_from, side) for base in bases
        )
        feet = math.floor((min(gaps, default=0.0) + TOUCH) / _FOOT)
        times, why = times * feet, f"{why}, {feet} {'foot' if feet == 1 else 'feet'} along"
    why = f"{term.why}: {why}" if term.why and term.why != why.split(",")[0] else why
    return ScoreLine(side, math.floor(points * times + 1e-9), f"{unit.name}: {why}", unit.id)


def worth_of_ground(view: View, term: ScoreTerm, side: Side) -> list[tuple[Holding, int]]:
    """Lists each piece of a term's ground, with what it is worth to a side."""
    pieces = holdings(view, term.ground, side)
    first = max(1, view.mission.number(term.starting_at, side)) - 1
    places = ((place - first) % len(pieces) for place in range(len(pieces)))
    return [
        (piece, term.worth[min(place, len(term.worth) - 1)])
        for piece, place in zip(pieces, places, strict=True)
    ]


def _held(view: View, term: ScoreTerm, side: Side) -> Iterator[ScoreLine]:
    for piece, worth in worth_of_ground(view, term, side):
        if piece.holder is side:
            yield ScoreLine(side, worth, f"The {side} holds {piece.name}")
        elif piece.holder is None and term.unheld is side:
            yield ScoreLine(side, worth, f"The {side.other} does not hold {piece.name}")


def victory_met(view: View, at_once: bool = False) -> Victory | None:
    """Returns the first victory that holds now, among all or among those that end the game `at_once`."""
    victories = (each for each in view.scenario.battle.victories if each.at_once or not at_once)
    return next(
        (each for each in victories if is_met(view, each.condition, each.side, partial(score, view))), None
    )


def decided_by_conditions(view: View) -> tuple[Side, str] | None:
    """Returns who would win now and a clause that says why, or None if it is a draw or up to the score."""
    scenario, battle = view.scenario, view.scenario.battle
    if victory := victory_met(view, at_once=True) or victory_met(view):
        return victory.side, victory.why or _how_it_was_met(view, victory)
    if battle.otherwise in ("draw", "higher score"):
        return None
    winner = Side(battle.otherwise)
    unmet = (each.condition for each in battle.victories if each.side is winner.other)
    clauses = (describe_condition(scenario, replace(c, negated=not c.negated), winner.other) for c in unmet)
    return winner, ", and ".join(clauses) or f"the {winner.other} has no way to win"


def _how_it_was_met(view: View, victory: Victory) -> str:
    """Names the unit that did it, if any one would have done."""
    condition, side = victory.condition, victory.side
    if condition.units and condition.number == 1 and not condition.negated:
        unit = units_chosen(view, condition.units, side)[0]
        choice = condition.units
        states = (s for s in choice.states if unit in units_chosen(view, replace(choice, states=(s,)), side))
        state = describe_state(view.scenario, replace(choice, states=tuple(states)[:1]), side)
        return f"the unit {unit.name} {state}"
    return describe_condition(view.scenario, condition, side)


def standing(view: View) -> Outcome:
    """Gives the result that the game would have if it ended now."""
    battle, totals = view.scenario.battle, score(view)
    if decided := decided_by_conditions(view):
        return Outcome(decided[0], f"The {decided[0]} wins, because {decided[1]}")
    if battle.otherwise == "draw":
        return Outcome("draw", "A draw: neither side did what it needed to win")
    leader = max(Side, key=totals.__getitem__)
    lead, margin = totals[leader] - totals[leader.other], view.points * battle.draw_margin // 100
    if lead > margin:
        return Outcome(leader, f"The {leader} wins by {lead:,} {points_word(view.scenario, lead)}")
    return Outcome(
        "draw", f"A draw: a lead of {lead:,} is within {margin:,}" if lead else "A draw: the scores are level"
    )


def outcome(view: View) -> Outcome | None:
    """Returns the game's result, or None until the game is over."""
    return standing(view) if view.over else None
