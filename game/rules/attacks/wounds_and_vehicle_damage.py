"""Carrying an attack through: its dice or its entered result, and what becomes of vehicles."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from game.armies.profiles import gun_name
from game.rules.attacks.attack_stats import is_skimming, takes_damage
from game.rules.attacks.base_batch import Stage
from game.rules.attacks.casualties import Casualties, take_wounds, wounds_dealt
from game.rules.attacks.dice_batches import Batch
from game.rules.attacks.harm import DamageResult, Harm, HitsToEnter, Wounds
from game.rules.attacks.hit_rolls import ToDrift, ToHit
from game.rules.attacks.hits import WRECKING, Hit
from game.rules.attacks.impact import saves_against
from game.rules.attacks.landed_hits import Hits
from game.rules.attacks.wound_rolls import ToWound
from game.rules.dice.chances import dice_name
from game.rules.effects.rolls import ChangedRoll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.engine.unit_operations import lose_unit, put_down, set_damage, set_wounds
from game.rules.model.actions import Action, Damage, EnterResult
from game.rules.model.events import Damaged, Wrecked
from game.rules.model.questions import AskChoice, AskResult, AskRoll, Choice, Question, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, does, inches
from game.rules.morale.pinning import PinningTest
from game.rules.positions.placement import index_of, nearest_room
from game.table.formations import in_ranks
from game.table.markers import BlastMarker
from game.table.polygons import Outline, turned
from game.table.shapes import Footprint
from game.table.terrain import TerrainKind, TerrainPiece

__all__ = ["Casualties", "EnterAttack", "RollAttack", "VehicleDamage", "take_result"]

_STATUS = {
    Damage.SHAKEN: Status.SHAKEN,
    Damage.STUNNED: Status.STUNNED,
    Damage.IMMOBILISED: Status.IMMOBILISED,
}
_PACKED = 0.05
"""Passengers bail out shoulder to shoulder, to keep near the hull."""


class RollAttack(Task, frozen=True, tag="RollAttack"):
    """Rolls blows that land at the same moment. Every batch is rolled before anybody falls."""

    batches: tuple[Batch | Hits, ...]
    harms: tuple[Harm, ...] = ()
    landed: dict[str, int] = {}  # noqa: RUF012
    """The hits so far on each unit."""

    def begin(self, game: Transaction) -> Question | None:
        if not self.batches:
            game.then(*_aftermath(game, self.harms))
            return None
        batch = self.batches[0]
        if _is_empty(batch) or game.unit(batch.target).is_lost:
            self._go_on(game, ())
        elif isinstance(batch, Hits):
            earlier = self.landed.get(batch.target, 0)
            # Hits that have yet to roll their Strength will come back.
            landed = earlier + (0 if batch.blow.rolled_S else batch.count)
            counted_in = replace(self, landed={**self.landed, batch.target: landed})
            counted_in._go_on(game, batch.shared_out(game, earlier))
        elif question := batch.ask(game.view):
            return question
        else:
            self.rolled(game, ())
        return None

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        batch = self.batches[0]
        self._go_on(game, () if isinstance(batch, Hits) else batch.settle(game, faces))

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll | None:
        batch = self.batches[0]
        return None if isinstance(batch, Hits) else batch.changed_roll(view)

    def _go_on(self, game: Transaction, outcomes: Iterable[Stage | Harm]) -> None:
        found = [each for each in outcomes if isinstance(each, Batch | Hits | Harm) and not _is_empty(each)]
        batches = tuple(outcome for outcome in found if not isinstance(outcome, Harm))
        harms = tuple(outcome for outcome in found if isinstance(outcome, Harm))
        game.then(replace(self, batches=batches + self.batches[1:], harms=self.harms + harms))


def _is_empty(outcome: Batch | Hits | Harm) -> bool:
    is_rolled = isinstance(outcome, ToHit | ToDrift) and outcome.rolled
    return not (isinstance(outcome, DamageResult) or outcome.count > 0 or is_rolled)


def _aftermath(game: Transaction, harms: Sequence[Harm]) -> Iterator[Task]:
    """Like wounds are taken together, so that the owner is asked as seldom as can be."""
    wounds: Counter[Wounds] = Counter()
    for harm in harms:
        if isinstance(harm, Wounds):
            matters = harm.outright and any(model.wounds > 1 for model in game.unit(harm.unit).living)
            size = (
                harm.size
                if any(model.wounds > 1 for model in game.unit(harm.unit).living)
                else min(1, harm.size)
            )
            kind = replace(harm, count=0, pins=False, outright=matters, size=size, dealer="", on_wounding=())
            wounds[kind] += harm.count
    for kind in sorted(wounds, key=lambda kind: (kind.candidates is None, not kind.outright)):
        count = wounds[kind]
        if kind.size != 1 and not kind.outright:
            count = wounds_dealt(game.unit(kind.unit).living, count, kind.size)
        yield Casualties(kind.unit, count, kind.outright, kind.candidates, kind.mishap, kind.may_rise)
    drew_blood = (
        Moment("wounding", (harm.dealer,), harm.unit, (model,), effect=applied)
        for harm in harms
        if isinstance(harm, Wounds)
        for applied, model in harm.on_wounding
    )
    for moment in dict.fromkeys(drew_blood):
        yield from game.reactions(moment)
    yield from _damage_tasks([harm for harm in harms if isinstance(harm, DamageResult)])
    for harm in harms:
        if isinstance(harm, HitsToEnter):
            yield _settling(game, harm)
    for id in dict.fromkeys(harm.unit for harm in harms if isinstance(harm, Wounds) and harm.pins):
        yield PinningTest(id, len(game.unit(id).living))


def _settling(game: Transaction, harm: HitsToEnter) -> "EnterAttack":
    unit, blow = game.unit(harm.unit), harm.blow
    strength = None if blow.mishap else blow.S or game.view.rules.stand_in.gun_S
    if blow.mishap:
        text = (
            f"{capitalised(blow.name)}: {does(unit, 'take')} {counted(harm.count, 'wound')}. Roll any saves."
        )
    else:
        stats = "".join(f", {stat} {value}" for stat, value in (("S", blow.S), ("AP", blow.AP)) if value)
        text = f"{unit.name}: {counted(harm.count, 'hit')} from {blow.name}{stats}, and no stats to roll on."
    return EnterAttack(unit.side, blow.unit, unit.id, (unit.id,), text, harm.count, strength)


def _damage_tasks(results: Sequence[DamageResult]) -> Iterator["VehicleDamage"]:
    """A vehicle that is wrecked takes only its worst result."""
    by_model: dict[tuple[str, int], list[Damage]] = {}
    for each in results:
        by_model.setdefault((each.unit, each.model), []).append(each.result)
    for (unit, model), own in by_model.items():
        worst = max(own, key=list(Damage).index)
        yield from (VehicleDamage(unit, model, result) for result in ([worst] if worst in WRECKING else own))


class EnterAttack(Task, frozen=True, tag="EnterAttack"):
    """The players settle an attack by `unit` on `target`, with losses among `units`."""

    side: Side
    unit: str
    target: str
    units: tuple[str, ...]
    text: str
    hits: int = 0
    strength: int | None = None

    def begin(self, game: Transaction) -> Question | None:
        units = tuple(id for id in self.units if not game.unit(id).is_lost)
        if self.target not in units:
            return None
        return AskResult(
            units,
            hits=self.hits,
            strength=self.strength,
            side=self.side,
            title="Enter the result",
            text=self.text,
            unit=self.unit,
            target=self.target,
        )

    def answer(self, game: Transaction, action: Action) -> None:
        if isinstance(action, EnterResult):
            if action.pinning:
                game.then(PinningTest(self.target, len(game.unit(self.target).living)))
            take_result(game, action, self.side)


def take_result(game: Transaction, result: EnterResult, side: Side) -> None:
    """Logs an entered result, takes its wounds, and queues its vehicle damage."""
    text = "Result suggested by a rough roll" if result.rough else "Result entered by the players"
    game.log("result", text, side=side, detail="" if result.losses else "no losses")
    taken: dict[str, Counter[int]] = {}
    for loss in result.losses:
        if loss.wounds:
            taken.setdefault(loss.unit, Counter())[loss.model] += loss.wounds
    for id, wounds in taken.items():
        take_wounds(game, id, wounds)
    game.then(*_damage_tasks([DamageResult(s.unit, s.model, s.damage) for s in result.losses if s.damage]))


class VehicleDamage(Task, frozen=True, tag="VehicleDamage"):
    """Applies one result from the damage chart, and everything that follows from it."""

    unit: str
    model: int
    result: Damage

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if unit.is_lost or unit.models[self.model].wounds <= 0:
            return None
        if self.result is Damage.WEAPON_LOST:
            return self._lose_a_weapon(game)
        if self.result is Damage.IMMOBILISED and is_skimming(game.view, unit):
            self._wreck(game, "is immobilised at speed, and crashes")
        elif self.result in WRECKING:
            self._wreck(game, "explodes" if self.result is Damage.EXPLODES else "is wrecked")
        else:
            self._log(game, f"is {self.result}")
            set_damage(game, self.unit, self.model, _STATUS[self.result])
        return None

    def _log(self, game: Transaction, what: str) -> None:
        unit = game.unit(self.unit)
        name = unit.name if unit.size == 1 else f"Vehicle {self.model + 1} of {unit.name}"
        game.log("vehicle_damage", f"{name} {what}", unit.id)

    def _lose_a_weapon(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        model = unit.models[self.model]
        left = [
            (place, w) for place, w in enumerate(model.profile.weapons) if place not in model.lost_weapons
        ]
        places = {w.mode_of or w: place for place, w in left}
        if len(places) > 1:
            return AskChoice(
                Topic.LOSE_WEAPON,
                tuple(
                    Choice(str(place), capitalised(gun_name(model.profile.weapons[place])))
                    for place in places.values()
                ),
                model=self.model,
                side=unit.side.other,
                title="Weapon lost",
                text=f"Choose which weapon {unit.name} loses.",
                unit=unit.id,
            )
        if places:
            self.chosen(game, str(*places.values()))
        else:
            self._log(game, "has no weapon left to lose" if model.profile.weapons else "loses a weapon")
            set_damage(game, self.unit, self.model, Status.WEAPON_LOST)
        return None

    def chosen(self, game: Transaction, option: str) -> None:
        set_damage(game, self.unit, self.model, Status.WEAPON_LOST)
        model = game.unit(self.unit).models[self.model]
        weapons = model.profile.weapons
        # A gun takes all its firing modes with it.
        mode_of, left = (
            weapons[int(option)].mode_of,
            [n for n in range(len(weapons)) if n not in model.lost_weapons],
        )
        lost = {weapons[n]: n for n in left if mode_of and weapons[n].mode_of == mode_of}.values() or [
            int(option)
        ]
        game.emit(Damaged(self.unit, self.model, model.damage, (*model.lost_weapons, *lost)))
        self._log(game, f"loses its {gun_name(weapons[int(option)])}")

    def _wreck(self, game: Transaction, how: str) -> None:
        unit = game.unit(self.unit)
        hull = next((figure.footprint for figure in unit.figures if figure.number == self.model), None)
        passengers = game.view.passengers(unit) if len(unit.living) == 1 else []
        self._log(game, how)
        game.then(*game.reactions(Moment("on death", (self.unit,), models=(self.model,))))
        set_wounds(game, self.unit, {self.model: 0})
        if hull is None:
            for passenger in passengers:
                _lost_with(game, passenger, f"lost with {unit.name}")
            return
        traits = game.view.rules.terrain[TerrainKind.WRECK]
        game.emit(
            Wrecked(TerrainPiece(TerrainKind.WRECK, _wreck_outline(hull), traits, f"Wreck of {unit.name}"))
        )
        for passenger in passengers:
            _bail_out(game, passenger.id, hull)
        game.then(_crash(game, unit, passengers))
        if self.result is Damage.EXPLODES:
            game.then(Explosion(unit.id, hull, tuple(passenger.id for passenger in passengers)))


def _crash(game: Transaction, wreck: Unit, passengers: Sequence[Unit]) -> RollAttack:
    usual, batches = game.view.rules.vehicles.passenger_wounds, list[Batch | Hits]()
    for each in passengers:
        needs, _, rules = Situation(game.view, each).figure("bail out", usual)
        crash = Hit(wreck.id, "the crash", wounds_on=needs, mishap=True, rules=rules)
        batches += _mishap(game, crash, {each.id: len(each.living)}).batches
    return RollAttack(tuple(batches))


def _wreck_outline(hull: Footprint) -> Outline:
    if not hull.base.is_round:
        return hull.corners
    return tuple(turned((hull.x + hull.base.reach, hull.y), 30 * step, hull.point) for step in range(12))


def _bail_out(game: Transaction, id: str, hull: Footprint) -> None:
    unit = game.unit(id)
    if unit.aboard is None:
        return
    party = [member for member in game.view.party(unit) if member.aboard == unit.aboard]
    bases = [model.profile.base for member in party for model in member.living]
    ranks = math.ceil(math.sqrt(len(bases)))
    places = nearest_room(game.view, unit, in_ranks(bases, ranks, hull.point, hull.facing, _PACKED))
    if places is not None:
        put_down(game, party, places)
        game.mark_party(party[0].id, Mark.DISEMBARKED, Mark.MOVED, Mark.COMMITTED)
        game.log("disembark", f"{does(party[0], 'bail')} out", party[0].id)
        return
    for member in party:
        _lost_with(game, member, "destroyed, with no room to bail out")


def _lost_with(game: Transaction, unit: Unit, why: str) -> None:
    game.log("destroyed", f"{unit.name} {why}", unit.id)
    lose_unit(game, unit.id)


def _mishap(game: Transaction, blow: Hit, models: dict[str, int]) -> RollAttack:
    """Wounds so many models of each unit on the blow's own roll. Vehicles are unhurt."""
    batches = []
    for id, count in models.items():
        if blow.wounds_on and not takes_damage(unit := game.unit(id)):
            batches.append(ToWound(blow, id, count, blow.wounds_on, saves_against(game.view, blow, unit)[0]))
    return RollAttack(tuple(batches))


class Explosion(Task, frozen=True, tag="Explosion"):
    """Rolls a vehicle's explosion. The units `spared` were its passengers, who take their own chances."""

    unit: str
    hull: Footprint
    spared: tuple[str, ...] = ()

    def begin(self, game: Transaction) -> Question | None:
        unit, rules = game.unit(self.unit), game.view.rules.vehicles
        text = f"Models within {dice_name(rules.explosion_dice)}″ of {unit.name} may be wounded."
        title = "Roll for the explosion"
        return AskRoll(
            "explosion",
            rules.explosion_dice,
            follows=True,
            side=unit.side,
            title=title,
            text=text,
            unit=unit.id,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        reach = sum(faces)
        near = index_of(game.view).figures_near(self.hull, reach)
        models = Counter(figure.unit for figure in near if figure.unit not in self.spared)
        text = f"The explosion reaches {inches(reach)}"
        game.log("explosion", text, self.unit, dice=faces, marker=_widened(self.hull, reach))
        needs = game.view.rules.vehicles.explosion_wounds
        game.then(_mishap(game, Hit(self.unit, "the explosion", wounds_on=needs, mishap=True), models))


def _widened(hull: Footprint, reach: float) -> Outline:
    if hull.base.is_round:
        return BlastMarker(hull.point, hull.base.reach + reach).outline
    return tuple(
        turned((x + reach, y), hull.facing + 90 * quarter + 15 * step, (x, y))
        for quarter, (x, y) in enumerate(hull.corners)
        for step in range(7)
    )
