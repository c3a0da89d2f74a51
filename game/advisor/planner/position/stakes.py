"""What the mission pays for, read from its own terms and counted in army points."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.rules.missions.conditions import in_groups
from game.rules.missions.exits import ways_out
from game.rules.missions.holding import Holding, holdings
from game.rules.missions.scoring import worth_of_ground
from game.rules.model.mission_terms import Ground, MissionCondition, ScoreTerm, UnitChoice, side_meant
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.terms.regions import edges, region
from game.table.regions import Region, grown, region_of, together
from game.table.zones import Edge

_VICTORY = 1.6
"""Winning outright is worth so many times the points limit."""
_ALL_THE_GROUND = 1.6
"""Where nothing scores by its cost, all that can be scored is worth so many times the limit."""
_WELL_INSIDE = 0.8


class Prize(NamedTuple):
    """A place that is worth points to a side which has a unit there."""

    name: str
    side: Side
    where: Region
    worth: float
    kind: Literal["hold", "reach", "leave"]
    """Ground is held at the end by a sound unit. The others pay as soon as one model gets there."""
    units: frozenset[str] | None = None
    """Only these can win it, or else any."""
    each: bool = False
    """It pays for every unit that gets there, and not just for one."""
    by_any_model: bool = True
    denies: float = 0.0
    """Being there costs the enemy this, if the enemy is there too."""


class Stakes:
    """What each unit and place is worth in one game, at one moment."""

    def __init__(self, view: View) -> None:
        self._view, battle = view, view.scenario.battle
        self.losses: dict[str, float] = defaultdict(float)
        """The enemy scores so many times a unit's Victory Points."""
        self.survival: dict[str, float] = defaultdict(float)
        """Its own side scores so many times what is left of it."""
        self.races: dict[str, tuple[float, list[Edge]]] = {}
        """Its own side scores so many times that, for each foot from these edges."""
        self.life: dict[str, float] = defaultdict(float)
        """Its side loses so many points if it is wiped out."""
        self.prizes: list[Prize] = []
        self.rate = _rate(view)
        """One point of the mission's score is worth so many army points."""
        extra = [1.0]
        for needs in battle.extra_turns:
            extra.append(extra[-1] * (7 - needs) / 6)
        played = max(0, min(view.turn - battle.turns, len(extra) - 1))
        self.last_turn = max(view.turn, battle.turns) + math.fsum(extra[played + 1 :]) / (extra[played] or 1)
        """The game is expected to end with this turn."""
        for term in battle.score:
            for side in Side:
                if term.side in (None, side):
                    self._add_term(term, side)
        for victory in battle.victories:
            self._add_condition(victory.condition, victory.side, _VICTORY * view.points)

    def turns_left(self, side: Side) -> float:
        """Gives how many more turns a side will begin."""
        view = self._view
        if view.over:
            return 0.0
        if not view.turn:
            return self.last_turn
        is_to_come = view.phase is Phase.OPENING or (view.active is view.first and side is not view.first)
        return self.last_turn - view.turn + is_to_come

    def _add_term(self, term: ScoreTerm, side: Side) -> None:
        view, worth = self._view, term.worth[0] * term.times * self.rate
        chosen = in_groups(view, term.units, side)
        if term.kind == "holding":
            for piece, each in worth_of_ground(view, term, side):
                self._add_ground(piece, side, each * self.rate, term.unheld)
        elif term.kind == "bonus" and term.condition:
            self._add_condition(term.condition, side, worth)
        elif term.kind == "units":
            self._add_choice(term.units, side, worth, each=True)
        elif term.kind == "enemy losses":
            for unit in (unit for unit in chosen if unit.side is not side):
                self.losses[unit.id] += term.times
                if term.lost_outside:
                    where = region(view, term.lost_outside, unit.side)
                    self._add_place(where, term.lost_outside.name, unit, term.times * unit.entry.points)
        elif term.kind == "survivors":
            for unit in (unit for unit in chosen if unit.side is side):
                if term.feet_from is None:
                    self.survival[unit.id] += term.times
                elif behind := edges(view, term.feet_from, side):
                    self.races[unit.id] = term.times, behind

    def _add_place(self, where: Region, name: str, unit: Unit, worth: float) -> None:
        inside, name = _well_inside(where), f"the {name or 'ground that it must hold'}"
        self.prizes.append(Prize(name, unit.side, inside, worth, "hold", frozenset([unit.id]), True, False))

    def _add_ground(self, piece: Holding, side: Side, worth: float, unheld: Side | None = None) -> None:
        """Holding pays one side, so merely being there pays the other.

        A side that scores whatever the other does not hold is, in effect, the other's loss.
        """
        where, by_any = (piece.ground, True) if piece.marker else (_well_inside(piece.ground), False)
        holder = side.other if unheld is side else side
        for each in Side:
            prize = Prize(piece.name, each, where, 0.0, "hold", by_any_model=by_any)
            if known := next((p for p in self.prizes if p[:3] == prize[:3]), None):
                self.prizes.remove(prize := known)
            gains = each is holder
            self.prizes.append(
                prize._replace(worth=prize.worth + worth * gains, denies=prize.denies + worth * (not gains))
            )

    def _add_condition(self, condition: MissionCondition, side: Side, worth: float) -> None:
        view, worth = self._view, -worth if condition.negated else worth
        for part in condition.parts:
            self._add_condition(part, side, worth / len(condition.parts))
        if condition.kind == "holds":
            whose = side_meant(condition.whose, side)
            pieces = holdings(view, condition.ground or Ground(), whose)
            for piece in pieces:
                self._add_ground(piece, whose, abs(worth) / len(pieces))
        elif condition.kind == "units" and condition.units:
            number = condition.number or max(1, len(in_groups(view, condition.units, side)))
            self._add_choice(condition.units, side, worth / number, each=number > 1)

    def _add_choice(self, choice: UnitChoice, side: Side, worth: float, each: bool) -> None:
        view, units = self._view, in_groups(self._view, choice, side)
        own = [unit for unit in units if (unit.side is side) == (worth > 0)]
        if own and (terms := choice.reaches or choice.inside):
            where, ids = region(view, terms, side), frozenset(unit.id for unit in own)
            name = f"the {terms.name or (terms.tests and terms.tests[0].anchor.name) or 'objective'}"
            if choice.reaches:
                self.prizes.append(Prize(name, own[0].side, where, abs(worth), "reach", ids, each))
            else:
                inside = _well_inside(where)
                self.prizes.append(Prize(name, own[0].side, inside, abs(worth), "hold", ids, each, False))
        elif "left" in choice.states:
            self.prizes += _exits(view, own, abs(worth), each)
        is_for_harm = not {"dead", "destroyed", "fled", "halved", "falling back"}.isdisjoint(choice.states)
        if "left" not in choice.states and not (choice.reaches or choice.inside):
            for unit in units:
                is_wanted_alive = ((unit.side is side) == (worth > 0)) != is_for_harm
                self.life[unit.id] += is_wanted_alive * abs(worth) / (1 if each else len(units))


def _exits(view: View, units: list[Unit], worth: float, each: bool) -> Iterator[Prize]:
    by_way: dict[Region, list[Unit]] = defaultdict(list)
    for unit in units:
        if not unit.is_lost and (ways := ways_out(view, view.units[unit.aboard] if unit.aboard else unit)):
            by_way[together(tuple(region_of(way.strip(0.1)) for way in ways))].append(unit)
    for where, leavers in by_way.items():
        ids = frozenset(unit.id for unit in leavers)
        yield Prize("the way out", leavers[0].side, where, worth, "leave", ids, each)


def _well_inside(where: Region) -> Region:
    inside = grown(where, -_WELL_INSIDE)
    return where if inside.is_empty else inside


def _rate(view: View) -> float:
    terms = view.scenario.battle.score
    if any(term.kind in ("enemy losses", "survivors") for term in terms):
        return 1.0

    def most(term: ScoreTerm) -> float:
        side = term.side or Side.ATTACKER
        if term.kind == "holding":
            return sum(abs(worth) for _, worth in worth_of_ground(view, term, side))
        units = len(in_groups(view, term.units, side)) if term.kind == "units" else 1
        return abs(term.worth[0] * term.times) * units

    return _ALL_THE_GROUND * view.points / (math.fsum(map(most, terms)) or 1.0)
