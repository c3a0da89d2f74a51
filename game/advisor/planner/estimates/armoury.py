"""What each kind of model does to each kind of unit, as the referee's own functions have it.

Each figure is worked out on a scratch game of two fresh units, so it never depends on when it was asked for.
"""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.advisor.stand_ins import with_stand_ins
from game.armies.profiles import Rule, Weapon
from game.armies.stat_changes import Changed
from game.rules.assault.strikes_and_initiative import LAST
from game.rules.assault.weapon_chooser import WeaponChooser
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of, drifts, missing_to_fire
from game.rules.attacks.hit_rolls import ToHit, mean_count
from game.rules.attacks.hits import gun_hit
from game.rules.attacks.impact import expected_kills, impact
from game.rules.attacks.sight_and_cover import FACINGS, hull_of
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation
from game.rules.model.mission_terms import MissionState
from game.rules.model.sides import Side
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.shooting.fire_plan import roll_to_hit
from game.rules.shooting.rate_of_fire import ammunition, as_fired

_DRIFTING_SHARE = 0.55
_SAVED_SHOT = 0.4
"""A gun that can be fired only once or twice in a game counts for this much in any one turn."""


class Gun(NamedTuple):
    """One gun of one model, against one kind of unit."""

    weapon: Weapon
    kills: tuple[float, ...]
    """One shot removes so many models, or so many of a vehicle by each of its facings."""
    close_kills: tuple[float, ...]
    """It removes so many within half its range."""
    unsaved: float
    """This share of its wounds are not saved in the open. It is 0 if cover makes no difference."""
    steady_on_the_move: bool


class Blows(NamedTuple):
    """One model's blows in one round, against one kind of unit."""

    step: int
    kills: float


class Squad:
    """The living models of a unit and its characters. There is one of these for each make-up."""

    def __init__(self, groups: tuple[tuple[Unit, int, tuple[int, ...], int], ...], wounds: int) -> None:
        self.groups = groups
        """Each is a fresh unit, the number of a typical model, the weapons that it has lost, and how many."""
        self.fresh = groups[0][0]
        own = [group for group in groups if group[0] is self.fresh]
        self.models = sum(count for *_, count in own)
        """This counts the unit's own models, and `wounds` what they have left."""
        self.wounds = wounds
        self.everyone = sum(count for *_, count in groups)
        self.typical = _typical_last(self.fresh)[-1].profile
        """Most of its models have this stat line."""
        self.model_wounds = self.typical.wounds
        self.cost_of_a_wound = self.fresh.entry.points / sum(m.profile.wounds for m in self.fresh.models)
        self.memo: dict[Hashable, Any] = {}
        """This keeps whatever has been worked out about it against other Squads."""


class Armoury:
    """The figures for the armies of one game."""

    def __init__(self, view: View) -> None:
        self.rules, self.scenario = view.rules, view.scenario
        self._blank = replace(
            view, units={}, turn=2, active=None, phase=None, question=None, mission=MissionState()
        )
        self._fresh: dict[Hashable, Unit] = {}
        self._squads: dict[Hashable, Squad] = {}
        self._known: dict[Hashable, Any] = {}

    def squad(self, party: Sequence[Unit]) -> Squad:
        """Returns the Squad of a unit and its characters, who must have a living model each."""
        groups = []
        for unit in party:
            fresh, firsts = self._fresh_unit(unit), {m.profile: m.number for m in reversed(unit.models)}
            kinds = Counter((firsts[model.profile], model.lost_weapons) for model in unit.living)
            groups += [(fresh, number, lost, count) for (number, lost), count in kinds.items()]
        wounds = sum(model.wounds for model in party[0].living)
        key = wounds, *((id(fresh), *rest) for fresh, *rest in groups)
        return self._squads.get(key) or self._squads.setdefault(key, Squad(tuple(groups), wounds))

    def alone(self, unit: Unit, number: int) -> Squad:
        """Returns the Squad of one model by itself."""
        model = unit.models[number]
        first = next(other.number for other in unit.models if other.profile is model.profile)
        group = self._fresh_unit(unit), first, model.lost_weapons, 1
        key = model.wounds, (id(group[0]), *group[1:])
        return self._squads.get(key) or self._squads.setdefault(key, Squad((group,), model.wounds))

    def one_by_one(self, party: Sequence[Unit]) -> list[Squad]:
        """Lists a Squad for each living model of a unit and its characters."""
        return [self.alone(unit, model.number) for unit in party for model in unit.living]

    def blows_of(self, squad: Squad, target: Squad) -> float:
        """Gives the models that a unit would remove if all of it charged into base contact."""
        total: float | None = squad.memo.get(key := ("blows", id(target.fresh)))
        if total is None:
            groups = squad.groups if squad.fresh.can_fight else ()
            total = squad.memo[key] = math.fsum(
                count * self.blows(fresh, n, target.fresh, True, False).kills for fresh, n, _, count in groups
            )
        return total

    def together(self, squads: Sequence[Squad]) -> Squad:
        """Returns some units as one, for a combat that they share. The enemy strikes at the first."""
        if (key := tuple(squads)) not in self._squads:
            groups = tuple(group for squad in squads for group in squad.groups)
            self._squads[key] = Squad(groups, sum(squad.wounds for squad in squads))
        return squads[0] if len(squads) == 1 else self._squads[key]

    def _fresh_unit(self, unit: Unit) -> Unit:
        key = unit.entry, unit.given_rules, *(model.profile for model in unit.models)
        if key not in self._fresh:
            models = tuple(Model(m.number, m.profile, m.profile.wounds) for m in unit.models)
            fresh = Unit("striker", Side.ATTACKER, unit.entry, models, given_rules=unit.given_rules)
            view = replace(self._blank, units={fresh.id: fresh})
            self._fresh[key] = with_stand_ins(view, [fresh]).units[fresh.id]
        return self._fresh[key]

    def _duel(self, fresh: Unit, target: Unit) -> tuple[View, Unit]:
        key = "duel", id(fresh), id(target)
        if key not in self._known:
            foe = replace(target, id="target", side=Side.DEFENDER, models=_typical_last(target))
            self._known[key] = replace(self._blank, units={fresh.id: fresh, foe.id: foe}), foe
        duel: tuple[View, Unit] = self._known[key]
        return duel

    def gun(self, fresh: Unit, number: int, weapon: Weapon, target: Unit) -> Gun:
        key = id(fresh), number, weapon, id(target)
        if key not in self._known:
            view, foe = self._duel(fresh, target)
            self._known[key] = _gun(Situation(view, fresh, fresh.models[number], weapon), foe)
        gun: Gun = self._known[key]
        return gun

    def blows(self, fresh: Unit, number: int, target: Unit, charging: bool, supporting: bool) -> Blows:
        key = id(fresh), number, id(target), charging and not supporting, supporting
        if key not in self._known:
            view, foe = self._duel(fresh, target)
            hull = hull_of(foe, 0, 0 if foe.can_fight else 1) if defence_of(foe).armoured else None
            arms = WeaponChooser(view, fresh, charging and not supporting)
            kills, strike = arms.best(fresh.models[number], foe, hull, supporting)
            self._known[key] = Blows(strike.step if strike else LAST, kills)
        blows: Blows = self._known[key]
        return blows


def _typical_last(unit: Unit) -> tuple[Model, ...]:
    """The referee's estimates of kills go by a unit's last model, which a list may have made its leader."""
    counts = Counter(model.profile.wounds for model in unit.models)
    models = sorted(unit.models, key=lambda model: counts[model.profile.wounds])
    return tuple(replace(model, number=number) for number, model in enumerate(models))


def _gun(holder: Situation, foe: Unit) -> Gun:
    view, model, weapon = holder.view, holder.model, holder.weapon
    assert model and weapon
    target = Situation(view, foe)
    far = holder.attacking(target, Facts("shooting", min(weapon.range or 8.0, 18.0)))
    if missing_to_fire(model.profile, weapon):
        return Gun(weapon, (0.0,), (0.0,), 0.0, False)
    fired, kills = as_fired(far), _kills(far, foe)
    is_better_close = Rule.MELTA in fired.rules and defence_of(foe).armoured
    close = _kills(holder.attacking(target, Facts("shooting", 3.0, True)), foe) if is_better_close else kills
    hit, unsaved = gun_hit(far, (0.0, 0.0)), 0.0
    if hit.origin and Rule.TEMPLATE not in fired.rules and not defence_of(foe).armoured:
        save = impact(view, replace(hit, origin=None), foe).saves[0]
        unsaved = 1 - charts.chance(save.needs) if save else 1.0
    return Gun(fired, kills, close, unsaved, far.has("counts as still"))


def _kills(firer: Situation, foe: Unit) -> tuple[float, ...]:
    view, model, gun = firer.view, firer.model, firer.weapon
    assert model and gun
    rolled = gun.variable_shots
    shots = firer.figure("shots", Changed(rolled.number, rolled.dice) if rolled else Changed(gun.shots))
    volley = ToHit(gun_hit(firer, None), foe.id, shots.value or 0, rolled=shots.dice)
    if Rule.TEMPLATE in gun.rules:
        hits = volley.hit_chances()
    elif drifts(gun):
        hits = [(_DRIFTING_SHARE, volley.blow)]
    else:
        hits = volley.with_roll(roll_to_hit(firer)).hit_chances()
    each = mean_count(volley) / max(1, gun.shots)
    each *= 1.0 if ammunition(firer.unit, model, gun)[0] is None else _SAVED_SHOT
    faces = [[hull_of(foe, 0, n)] for n in range(len(FACINGS))] if defence_of(foe).armoured else [[]]
    return tuple(
        each * math.fsum(chance * expected_kills(view, hit, foe, hulls) for chance, hit in hits)
        for hulls in faces
    )


_latest: list[Armoury] = []


def armoury_of(view: View) -> Armoury:
    """Returns the Armoury of this game. Only the latest game's is kept."""
    for armoury in _latest:
        if armoury.rules is view.rules and armoury.scenario is view.scenario:
            return armoury
    _latest[:] = [armoury := Armoury(view)]
    return armoury
