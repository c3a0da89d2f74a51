"""A unit and its characters as the planner has them: a patch of ground, a speed and a nerve."""

import math
import operator
from collections.abc import Sequence

from game.advisor.combat_role import combat_role_of
from game.advisor.planner.estimates.armoury import Armoury, Squad
from game.advisor.planner.estimates.formation import cover_of, crowd_of
from game.advisor.planner.estimates.ground import NO_COVER, Ground
from game.advisor.planner.estimates.nerve import Nerve, nerve_of
from game.advisor.planner.estimates.patch import Patch, patch_of
from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.assault.charge import assault_reach
from game.rules.effects.keeping_off import sheltered_by_rule
from game.rules.effects.situation import Situation
from game.rules.effects.tags import party_rules
from game.rules.model.sides import Side
from game.rules.model.units import Status, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import flies, slowest_inches
from game.rules.positions.placement import mover_of


class Piece:
    """What holds of a unit for as long as neither it nor any friend that affects it changes."""

    def __init__(self, view: View, armoury: Armoury, ground: Ground, party: Sequence[Unit]) -> None:
        unit = self.unit = party[0]
        self.id, self.party = unit.id, party
        self.squad: Squad = armoury.squad(party)
        self.nerve: Nerve = nerve_of(view, unit)
        self.bases = tuple(base for member in party for base in member.footprints)
        self.patch: Patch = patch_of(self.bases) if self.bases else huddle(self.squad.everyone, unit)
        self.cover = NO_COVER if unit.is_vehicle else cover_of(ground, self.bases)
        self.crowd = crowd_of(self.bases)
        self.mover, self.flies = mover_of(unit), flies(view, unit)
        is_stuck = all(Status.IMMOBILISED in model.damage for model in unit.living)
        self.speed = 0.0 if is_stuck else min(_speed(view, member) for member in party)
        # A stun wears off, so it is left to those who know which turn they are judging.
        is_lame = Status.IMMOBILISED in unit.status
        can_charge = unit.can_fight and not is_lame and not party_rules(view, unit, "cannot assault")
        self.charge = assault_reach(view, unit) if can_charge else 0.0
        self.is_fleet = can_charge and all(Situation(view, member).has(Rule.FLEET) for member in party)
        self.must_close = combat_role_of(unit).brawler or bool(unit.aboard or unit.entry.capacity)
        """It can do little until it is near the enemy."""
        self.is_big = unit.is_vehicle or unit.type is UnitType.MONSTER
        self.is_lone_character = unit.is_lone_character
        self.strength = math.fsum(
            member.entry.points
            * sum(model.wounds for model in member.living)
            / sum(model.profile.wounds for model in member.models)
            for member in party
        )
        """This is its cost, less the share of its wounds that it has lost."""
        self.is_sheltered = bool(sheltered_by_rule(view, unit))


def _speed(view: View, unit: Unit) -> float:
    is_fast = unit.type is UnitType.VEHICLE and Situation(view, unit).has(Rule.FAST)
    usual = view.rules.movement.fast_vehicle if is_fast else view.rules.types[unit.type].move
    return slowest_inches(view, unit, "move", usual)


def huddle(models: int, unit: Unit) -> Patch:
    """Returns roughly the patch that a unit would stand on, at the origin."""
    base = unit.living[-1].profile.base
    if models == 1:
        return Patch(0.0, 0.0, base.length / 2, base.across / 2)
    radius = math.sqrt(models) * (base.length + 0.5) / 2
    return Patch(0.0, 0.0, 1.2 * radius, 0.8 * radius)


_known: dict[str, tuple[tuple[object, ...], Piece]] = {}


def pieces_of(view: View, armoury: Armoury, ground: Ground) -> list[Piece]:
    """Lists the units that are still in the game, making a Piece afresh only for one that has changed."""
    far_reaching = (s.unit for s in view.sources.get("", ()) if s.effect.reach or s.effect.who == "army")
    shared = armoury, ground, view.turn, *(view.units[id] for id in dict.fromkeys(far_reaching))
    pieces = []
    for unit in view.units.values():
        if unit.living and not unit.is_lost and not unit.joined:
            party = [member for member in view.party(unit) if member.living]
            facts, known = (*shared, *party), _known.get(unit.id)
            if not known or len(known[0]) != len(facts) or not all(map(operator.is_, known[0], facts)):
                known = _known[unit.id] = facts, Piece(view, armoury, ground, party)
            pieces.append(known[1])
    return pieces


def true_side(view: View, unit: Unit) -> Side:
    """Gives the side that a unit will fight for, as far as the viewer knows."""
    return view.secret_keeper if view.secret_keeper and unit.id in view.traitors else unit.side
