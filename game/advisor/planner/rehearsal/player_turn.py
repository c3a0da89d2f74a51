"""One side's turn in a rehearsal: each unit moves by its tactic, shoots, and charges if it dares."""

import numpy as np

from game.advisor.planner.rehearsal.objectives import Objectives
from game.advisor.planner.rehearsal.tactics import Manner
from game.advisor.planner.rehearsal.troops import TINY, Troops
from game.table.sight_grid import Floats, SightGrid

_GOOD_SHOT = 0.3
"""A unit stands still for a shot that is this share of its best."""
_PEEKS = 0.3
"""A unit that moves finds this share of the sight that it lacks."""
_MORALE = 1.1
"""Harm counts this much more, times the chance of a failed Morale test."""
_BLOWS = 0.6
"""This share of a unit's blows count in a combat."""
_DARING = 0.6
_TOO_NEAR = 24.0
"""A unit that withdraws begins to when the enemy is this near."""
_ROUT = 0.55
"""A unit that breaks from a combat loses this share of what it has left."""


class PlayerTurn:
    """Plays the turn of `us`. An array about pairs is indexed by our unit, by theirs and then by try."""

    def __init__(
        self, grid: SightGrid, objectives: Objectives | None, us: Troops, them: Troops, engaged: Floats
    ) -> None:
        self._objectives = objectives
        self._grid, self._us, self._them, self._engaged = grid, us, them, engaged
        self._we_are_free = 1 - np.minimum(engaged.sum(1), 1)
        self._they_are_free = 1 - np.minimum(engaged.sum(0), 1)
        self._targets = them.on_table * self._they_are_free * them.stands_out
        self._measure()

    def play(self) -> None:
        """Changes both sides, and how far each pair is engaged."""
        self._us.begin_turn()
        self._shoot(self._move())
        self._fight(self._charge())
        self._us.end_turn()

    def _measure(self) -> None:
        us, them = self._us, self._them
        dx, dy = them.x - us.x[:, None], them.y - us.y[:, None]
        far = np.sqrt(dx * dx + dy * dy) + TINY
        self._gap = np.maximum(far - (us.radius[:, None] + them.radius), 0.5)
        self._dx, self._dy = dx / far, dy / far
        self._sight = self._grid.sight(self._grid.cell(us.x, us.y)[:, None], self._grid.cell(them.x, them.y))

    def _in_sight(self, sight: Floats) -> Floats:
        blind = self._us.matches.needs_no_sight
        return blind + (1 - blind) * sight

    def _move(self) -> Floats:
        """Moves each unit by its tactic, and gives the chance that it goes."""
        us, (dx, dy, gap) = self._us, self._towards_the_enemy()
        goes, speed = self._wish_to_close(), us.speed + us.run * (gap > us.speed + us.reach)
        for squad, transport in us.rides:
            riding = 1 - us.is_out[squad]
            goes[transport] = np.maximum(goes[transport], riding)
            goes[squad] += riding * (goes[transport] - goes[squad])
            speed[squad] += riding * (speed[transport] * us.alive[transport] - speed[squad])
        pounces = us.is_brawler * np.clip((speed + us.reach - gap) / 3 + 0.5, 0, 1)
        shies = us.follows[Manner.WITHDRAW] * (1 - pounces) * np.clip((_TOO_NEAR - gap) / 6, 0, 1)
        goes += (us.follows[Manner.HOLD] + us.follows[Manner.WITHDRAW]) * (pounces - goes)
        goes = np.maximum(goes, us.follows[Manner.RUSH])
        step = goes * np.clip(gap - us.stand_off, 0, speed) - shies * speed
        step /= np.sqrt(dx * dx + dy * dy) + 0.05
        dx, dy, goes = self._to_prizes(step * dx, step * dy, goes + shies, speed)

        may_move = self._we_are_free * (1 - np.maximum(us.is_settled, us.is_held))
        goes *= may_move
        step *= may_move * us.is_present
        us.step(dx * may_move * us.is_present, dy * may_move * us.is_present)
        self._measure()
        us.cover += goes * (self._grid.cover(self._grid.cell(us.x, us.y)) * us.takes_cover - us.cover)
        for squad, transport in us.rides:
            is_near = np.clip((13 - gap[squad] + step[squad]) / 6, 0, 1)
            us.is_out[squad] = np.maximum(us.is_out[squad], np.maximum(is_near, 1 - us.alive[transport]))
        return goes

    def _towards_the_enemy(self) -> tuple[Floats, Floats, Floats]:
        """Gives each unit's direction and gap to the enemies that draw it, mostly the nearest."""
        us, them = self._us, self._them
        nearness = np.square(np.square(1 / (self._gap + 3)))
        pull = nearness * (them.on_table + 0.01) * (1 - 0.9 * us.is_brawler[:, None] * (1 - them.can_fight))
        if (hunts := us.follows[Manner.HUNT]).any():
            pull *= 1 + hunts[:, None] * (self._appetite() - 1)
        pull /= pull.sum(1, keepdims=True)
        return (pull * self._dx).sum(1), (pull * self._dy).sum(1), (pull * self._gap).sum(1)

    def _appetite(self) -> Floats:
        """Says how far a unit that picks its fights would go out of its way for each enemy."""
        us, them = self._us, self._them
        dealt = (us.matches.best_shot + _BLOWS * us.matches.blows) * them.points_a_wound
        at_risk = (us.points_a_wound * us.is_brawler)[:, None]
        liking = dealt * dealt / (dealt + _BLOWS * them.matches.blows.transpose(1, 0, 2) * at_risk + TINY)
        appetite: Floats = np.square(np.square(liking / (liking.max(1, keepdims=True) + TINY))) + 1e-3
        return appetite

    def _wish_to_close(self) -> Floats:
        """Gives the chance that each unit would close, being a brawler or having no good shot."""
        us, them = self._us, self._them
        wounds = us.matches.wounds(self._gap, has_moved=False) * self._in_sight(self._sight)
        shot = (wounds * (np.minimum(3 * self._targets, 1) * them.points_a_wound)).max(1)
        wanted = _GOOD_SHOT * (us.matches.best_shot * them.points_a_wound).max(1) + TINY
        wish: Floats = np.maximum(us.is_brawler, 1 - shot / wanted)
        return wish

    def _to_prizes(
        self, dx: Floats, dy: Floats, goes: Floats, speed: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Changes the step, and the chance of going, of each unit that should now make for a prize."""
        if not self._objectives:
            return dx, dy, goes
        us = self._us
        east, north = self._objectives.way_to(us.prize, us)
        away = np.sqrt(east * east + north * north)
        is_time = np.clip((away + 3) / (speed + TINY) - us.moves_left + 2, 0, 1)
        takes = us.follows[Manner.TAKE] + us.follows[Manner.TAKE_LATE] * is_time
        share = np.minimum(speed, away + 1) / (away + TINY)
        return (
            dx + takes * (share * east - dx),
            dy + takes * (share * north - dy),
            goes + takes * (np.minimum(away, 1) - goes),
        )

    def _shoot(self, went: Floats) -> None:
        us, them = self._us, self._them
        still, moving = (us.matches.wounds(self._gap, has_moved) for has_moved in (False, True))
        wounds = still + np.maximum(went, us.has_moved)[:, None] * (moving - still)
        wounds *= self._in_sight(self._sight + (1 - self._sight) * (_PEEKS * went[:, None]))
        wounds *= (1 - us.matches.stopped_by_cover * them.cover) * np.minimum(2 * self._targets, 1)
        # The square sends most of a unit's fire at its best target, and keeps the result smooth.
        aim = wounds * them.points_a_wound
        aim *= aim
        firing = us.alive * us.is_present * self._we_are_free * (0.3 + 0.7 * us.is_out) * (1 - us.is_silent)
        harm = (wounds * aim * (firing / (aim.sum(1) + TINY))[:, None]).sum(0)
        them.hurt(harm * (1 + _MORALE * them.fails))

    def _blows(self) -> tuple[Floats, Floats]:
        us, them = self._us, self._them
        return us.matches.blows * us.alive[:, None], them.matches.blows.transpose(1, 0, 2) * them.alive

    def _charge(self) -> Floats:
        """Takes units into contact, and gives the chance of each charge."""
        us, them, (ours, theirs) = self._us, self._them, self._blows()
        gain = np.square(ours * them.points_a_wound)
        risk = np.square(theirs * us.points_a_wound[:, None] * (_DARING * (0.3 + 0.7 * self._they_are_free)))
        reaches = np.clip((us.reach[:, None] - self._gap) / 3 + 0.5, 0, 1)
        chances = reaches * (gain / (gain + risk + TINY)) * np.minimum(2 * them.on_table, 1)
        is_ready = self._we_are_free * us.is_present * us.is_out * (1 - us.is_held)
        choice = chances * chances * chances * (gain + TINY)
        charges: Floats = choice * (chances.max(1) * is_ready / (choice.sum(1) + TINY * TINY))[:, None]
        us.x += (charges * self._gap * self._dx).sum(1)
        us.y += (charges * self._gap * self._dy).sum(1)
        self._engaged += charges
        return charges

    def _fight(self, charges: Floats) -> None:
        us, them, engaged, (ours, theirs) = self._us, self._them, self._engaged, self._blows()
        dealt = ours * engaged * (_BLOWS / np.maximum(engaged.sum(1), 1))[:, None]
        taken = theirs * (engaged - 0.4 * charges) * (_BLOWS / np.maximum(engaged.sum(0), 1))
        they_lose, we_lose = dealt.sum(0), taken.sum(1)
        our_score = np.square((dealt.sum(1)[:, None] + they_lose) / 2)
        their_score = np.square((taken.sum(0) + we_lose[:, None]) / 2)
        wins = (our_score + 0.05) / (our_score + their_score + 0.1)
        we_break = _breaks(us, (engaged * (1 - wins) * them.can_fight).sum(1))
        they_break = _breaks(them, (engaged * wins).sum(0))
        engaged *= _fights_on(us, we_lose, we_break)[:, None]
        engaged *= _fights_on(them, they_lose, they_break) * them.can_fight


def _breaks(troops: Troops, loses: Floats) -> Floats:
    chance: Floats = np.minimum(loses, 1) * np.minimum(1.8 * troops.fails, 0.9)
    return chance


def _fights_on(troops: Troops, wounds: Floats, breaks: Floats) -> Floats:
    """Takes off a combat's losses, and gives the chance that each unit is still in it."""
    before = troops.alive + TINY
    troops.hurt(wounds)
    chance: Floats = np.sqrt(troops.alive / before) * (1 - breaks)
    troops.alive *= 1 - _ROUT * breaks
    return chance
