"""Which effects may happen now, and to whom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.armies.special_rules import Effect
from game.rules.attacks.casualties import is_hurt
from game.rules.effects.conditions import Facts, is_about_an_attack
from game.rules.effects.reach import any_within, bases_of, uses_left
from game.rules.effects.situation import Situation, with_bearers_stats
from game.rules.engine.tasks import Moment
from game.rules.model.questions import Phase
from game.rules.model.rules_in_play import Applied, Source
from game.rules.model.sides import Side
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.special_rules.extra_moves import can_make
from game.rules.special_rules.restore import restorable
from game.table.shapes import Footprint

_PHASE_WORDS = {Phase.MOVEMENT: "movement", Phase.SHOOTING: "shooting", Phase.ASSAULT: "assault"}
_DURING = frozenset(
    f"when during {whose} {part}"
    for whose in ("own", "enemy", "either")
    for part in (*_PHASE_WORDS.values(), "turn")
)


class Occasion(Struct, frozen=True, omit_defaults=True):
    """One effect of one unit, at the moment of its happening."""

    unit: str
    applied: Applied
    models: tuple[int, ...]
    """These are the models that have it."""
    other: str | None = None
    """This is the other party of the moment, or the unit that the owner chose."""
    is_shared: bool = False
    margin: int = 0

    def bearer(self, view: View) -> Situation:
        """Gives the unit or model that has the effect, as its conditions and tests see it."""
        unit = view.units[self.unit]
        models = [unit.models[number] for number in self.models]
        model = next((each for each in models if each.wounds), models[0])
        own = Situation(view, unit, None if self.is_shared and unit.living else model)
        if self.other is None:
            return own
        when = self.applied.effect.when
        attack = (
            "shooting"
            if when in ("shooting", "shot at", "after shooting")
            else "close combat"
            if unit.engaged
            else ""
        )
        other, facts = Situation(view, view.units[self.other]), Facts(attack)
        return (
            other.attacking(own, facts).opposite()
            if when in ("shot at", "charged")
            else own.attacking(other, facts)
        )


def turn_moments(view: View, side: Side, edge: str, part: str) -> list[str]:
    """Names the `start`, `end` or `during` of a part of the present turn, as a side's rules know it."""
    lead = "during" if edge == "during" else f"{edge} of"
    return [f"{lead} {whose} {part}" for whose in ("own" if view.active is side else "enemy", "either")]


def occasions_at(view: View, moment: Moment) -> Iterator[Occasion]:
    """Yields every effect whose `when` is this moment.

    `start turn` stands for its own, enemy and either forms.
    """
    for unit in (view.units[id] for id in moment.units) if moment.units else view.units.values():
        edge, _, part = moment.name.partition(" ")
        names = (
            turn_moments(view, unit.side, edge, part) if edge in ("start", "end", "during") else [moment.name]
        )
        if moment.effect:
            yield Occasion(unit.id, moment.effect, moment.models, moment.other)
            continue
        if moment.price:
            yield Occasion(
                unit.id,
                _price_of(moment.price),
                tuple(range(unit.size)),
                is_shared=True,
                margin=moment.margin,
            )
        for source in _sources_at(unit, names, moment.models):
            if source.weapon and moment.guns is not None and source.weapon.name not in moment.guns:
                continue
            models = tuple(n for n in source.models if n in moment.models) if moment.models else source.models
            # Each model has its own uses and its own death, and otherwise they act together.
            is_each = moment.models or (source.effect.uses and not source.is_shared)
            for group in [(n,) for n in models] if is_each else [models]:
                is_shared = source.is_shared and not moment.models
                yield Occasion(
                    unit.id, with_bearers_stats(view, source, group[0]), group, moment.other, is_shared
                )


def _sources_at(unit: Unit, names: Sequence[str], fallen: Sequence[int]) -> list[Source]:
    """A casualty's rules are gone with it, but for those that act as it falls or that bring it back."""
    found = [source for name in names for source in unit.sources.get(f"when {name}", ())]
    if unit.is_lost and not fallen:
        found = []
    if unit.may_rise:
        risen = replace(
            unit, models=tuple(replace(m, wounds=int(m.may_rise and not m.wounds)) for m in unit.models)
        )
        rising = [
            s for name in names for s in risen.sources.get(f"when {name}", ()) if restores_itself(s.effect)
        ]
        return [*(source for source in found if not restores_itself(source.effect)), *rising]
    return [source for source in found if not restores_itself(source.effect)]


def restores_itself(effect: Effect) -> bool:
    """Tells whether an effect brings back the very casualties that have it."""
    return effect.restore == "casualty" and effect.who == "bearer"


def _price_of(applied: Applied) -> Applied:
    effect = applied.effect
    return Applied(
        applied.rule, Effect(hit=effect.hit, move=effect.move, text=effect.text, override=effect.override)
    )


def is_possible(view: View, occasion: Occasion) -> bool:
    """Tells whether an effect's conditions hold, it has a use left, and it has somebody to act on."""
    effect, unit = occasion.applied.effect, view.units[occasion.unit]
    if uses_left(view, occasion.applied) == 0:
        return False
    if restores_itself(effect):
        return (
            any(unit.models[number].may_rise for number in occasion.models)
            and unit.place is not Whereabouts.FLED
        )
    is_dying = effect.when == "on death"
    if not is_dying and not (bases_of(view, unit) and any(unit.models[n].wounds for n in occasion.models)):
        return False
    return occasion.bearer(view).meets(effect.conditions) and bool(candidates(view, occasion))


def bearer_bases(view: View, occasion: Occasion) -> Sequence[Footprint]:
    """Gives the bases that an effect's reach is measured from, which for a casualty is where it fell."""
    unit = view.units[occasion.unit]
    fallen = (model for model in unit.models if model.number in occasion.models and model.pose)
    return bases_of(view, unit, occasion.models) or [
        Footprint.of(m.profile.base, m.pose) for m in fallen if m.pose
    ]


def candidates(view: View, occasion: Occasion) -> list[Unit]:
    """Lists the units that an effect acts on, or among which its owner chooses one."""
    effect, unit = occasion.applied.effect, view.units[occasion.unit]
    match effect.who:
        case "bearer":
            found = [unit]
        case "unit":
            found = view.party(unit)
        case "army":
            found = [each for each in view.units_of(unit.side) if not each.is_lost]
        case "victims":
            wounded = [view.units[occasion.other]] if occasion.other else []
            found = [each for each in wounded if any(map(is_hurt, each.living))]
        case "target" | "attacker":
            found = [view.units[id] for id in ([occasion.other] if occasion.other else unit.foes)]
        case _:
            side, ours = unit.side.other if "enem" in effect.who else unit.side, bearer_bases(view, occasion)
            found = [
                each for each in view.on_table(side) if any_within(ours, each.footprints, effect.reach, view)
            ]
    only = [condition for condition in effect.only if not is_about_an_attack(condition)]
    return [each for each in found if _can_act_on(view, effect, each) and Situation(view, each).meets(only)]


def _can_act_on(view: View, effect: Effect, unit: Unit) -> bool:
    if effect.move and not (effect.hit or effect.text):
        # A joined character makes no move of its own, but shares whatever else befalls its squad.
        mover = view.party(unit)[0] if effect.alters and effect.who == "unit" else unit
        return can_make(view, mover, effect.move)
    if effect.text or effect.alters or effect.otherwise or effect.vanishes:
        return True
    return bool(restorable(unit, effect.restore)) if effect.restore else bool(unit.footprints)


def is_chosen(effect: Effect) -> bool:
    """Tells whether the owner picks one unit for an effect to act on."""
    return effect.who in ("a friend", "an enemy")


def ordered_occasions(view: View, unit: Unit) -> list[Occasion]:
    """Lists the effects of a unit whose `when` is the course of the present phase or turn."""
    if view.phase not in _PHASE_WORDS or not unit.sources:
        return []
    if _DURING.isdisjoint(unit.sources) and not unit.may_rise:
        return []
    moments = (Moment(f"during {part}", (unit.id,)) for part in (_PHASE_WORDS[view.phase], "turn"))
    return [occasion for moment in moments for occasion in occasions_at(view, moment)]
