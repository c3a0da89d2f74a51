"""Suggested sections, traitors and edges."""

import math
from random import Random

from game.advisor.combat_role import combat_role_of
from game.armies.profiles import Rule
from game.rules.effects.situation import Situation
from game.rules.model.actions import Choose, Pick, PickSecretly, Secret
from game.rules.model.questions import AskChoice, AskPick, AskSecretPick
from game.rules.model.scenario import Split
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.morale.leadership import leadership
from game.table.polygons import middle, signed_area
from game.table.shapes import Base, Footprint
from game.table.zones import Edge

_SHUFFLES = 12


def section(view: View, question: AskPick, rng: Random) -> Pick:
    """Picks steady troops for a group that flees, and fast fighters for any other group."""
    step = view.scenario.steps[view.step]
    flees = isinstance(step, Split) and any(r.group == step.chosen for r in view.scenario.battle.routed)

    def merit(unit: Unit) -> float:
        temper = combat_role_of(unit)
        if flees:
            steady = any(map(Situation(view, unit).has, (Rule.FEARLESS, Rule.KNOW_NO_FEAR)))
            return (11 if steady else leadership(view, unit)) - temper.range / 8 - 3 * unit.is_vehicle
        return (
            4 * temper.brawler
            + view.rules.types[unit.type].dice
            - temper.range / 12
            + unit.entry.points / 150
        )

    merits = {id: merit(view.units[id]) + 2 * rng.random() for id in question.candidates}
    best = _affordable(view, question, sorted(merits, key=merits.__getitem__)[::-1])
    return Pick(tuple(id for id in question.candidates if id in best))


def _affordable(view: View, question: AskPick, best_first: list[str]) -> list[str]:
    """Takes as many as are allowed.

    If the best leave too little for the fewest allowed, it takes the cheapest.
    """
    least = question.count if question.at_least is None else question.at_least
    for order in (best_first, sorted(best_first, key=lambda id: view.cost_of(view.units[id]))):
        spent, picked = 0.0, list[str]()
        for id in order:
            cost = view.cost_of(view.units[id])
            if len(picked) < question.count and (question.budget is None or spent + cost <= question.budget):
                spent += cost
                picked.append(id)
        if len(picked) >= least:
            break
    return picked


def traitors(view: View, question: AskSecretPick, rng: Random) -> PickSecretly:
    """Picks the dearest of a few random handfuls, so that the attacker cannot work the pick out."""
    handfuls = (_filled(view, question, rng) for _ in range(_SHUFFLES))
    return PickSecretly(Secret(max(handfuls)[1]))


def handful(view: View, question: AskSecretPick, rng: Random) -> tuple[str, ...]:
    """Picks units at random until no other fits the budget."""
    return tuple(sorted(_filled(view, question, rng)[1]))


def _filled(view: View, question: AskSecretPick, rng: Random) -> tuple[float, list[str]]:
    spent, picked = 0.0, []
    for id in rng.sample(question.candidates, len(question.candidates)):
        if spent + (cost := view.cost_of(view.units[id])) <= question.budget:
            spent += cost
            picked.append(id)
    return spent, picked


def edge(view: View, question: AskChoice, rng: Random) -> Choose:
    """Chooses the edge with the most cover near it, for its length."""

    def merit(edge: Edge) -> float:
        ground = view.table.area.strip(edge, 15.0)
        near = (p for p in view.table.terrain if ground.holds(Footprint(Base(0.1), *middle(p.outline))))
        cover = math.fsum(abs(signed_area(piece.outline)) for piece in near if piece.traits.cover)
        return (cover + 60 * rng.random()) / view.table.area.length(edge)

    return Choose(max((Edge(choice.key) for choice in question.choices), key=merit).value)
