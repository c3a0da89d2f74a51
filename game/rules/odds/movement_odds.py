"""Exact chances, counted over every roll with the geometry that the referee uses. No dice are rolled."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from game.rules.dice.chances import chance_of_at_least, totals
from game.rules.missions.reserves import reserve_roll
from game.rules.model.apply_event import apply_event
from game.rules.model.events import Moved
from game.rules.model.questions import AskDeploy, AskRoll, Phase
from game.rules.model.scenario import RolledMove
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.morale.crossfire import excused_from_crossfire
from game.rules.morale.fall_back_path import retreat
from game.rules.morale.leadership import (
    chance_to_pass,
    fall_back_roll,
    leadership_roll,
    morale_needed,
    rallies_untested,
    regroup_faults,
)
from game.rules.movement.pursuit import quarry_of
from game.rules.positions.distances import gap_to, nearest_of
from game.rules.setup.flee_and_pursue import flight, pursuit
from game.rules.setup.line_up import quarry_for
from game.rules.terms.arrivals import walks_on_in
from game.table.shapes import MM, TOUCH, Footprint

_USUAL_PURSUER = 25 * MM


class PursuitOdds(Struct, frozen=True):
    """A pursuer's chance of catching its quarry, and how far it may get."""

    quarry: str
    gap: float
    needs: int | None
    """The least total that reaches the quarry; None if none does."""
    chance: Fraction
    bands: tuple[tuple[float, Fraction], ...]
    """Each distance at which the run may end, with the chance of getting at least that far."""


def _rolled_moves(view: View, towards: str) -> list[RolledMove]:
    steps = view.scenario.steps[view.step :]
    return [step for step in steps if isinstance(step, RolledMove) and step.towards == towards]


def _dice_for(view: View, unit: Unit, towards: str) -> int | None:
    return next((step.dice for step in _rolled_moves(view, towards) if step.group == unit.group), None)


def _supposing(view: View, unit: Unit, places: Sequence[Footprint] | None) -> tuple[View, Unit]:
    if places is None:
        return view, unit
    paths = {model.number: (place.pose,) for model, place in zip(unit.living, places, strict=True)}
    unit = apply_event(unit, Moved(unit.id, dict(paths)))
    return replace(view, units={**view.units, unit.id: unit}), unit


def flight_odds(
    view: View, unit: Unit, places: Sequence[Footprint] | None = None
) -> list[tuple[float, Fraction]]:
    """Lists each distance at which a unit's flight may end, with its chance, if it has one to make."""
    if (dice := _dice_for(view, unit, "own edge")) is None or not (places or unit.on_table):
        return []
    furthest = flight(view, unit, 6 * dice, places).distance
    ends: dict[float, Fraction] = {}
    for total, chance in totals(dice):
        distance = min(float(total), furthest)
        ends[distance] = ends.get(distance, Fraction(0)) + chance
    return list(ends.items())


def caught_odds(view: View, unit: Unit, places: Sequence[Footprint] | None = None) -> Fraction | None:
    """Gives the chance that a unit yet to flee is caught by one rank of 25 mm bases directly behind it."""
    chases, ends = _rolled_moves(view, "quarry"), flight_odds(view, unit, places)
    if not chases or not ends:
        return None
    head_start = _USUAL_PURSUER + view.rules.movement.contact_slack + TOUCH
    return sum(
        (p * chance_of_at_least(distance - head_start, chases[0].dice) for distance, p in ends), Fraction(0)
    )


def pursuit_odds(view: View, unit: Unit, places: Sequence[Footprint] | None = None) -> PursuitOdds | None:
    """Gives a pursuer's odds on the ground as it is, or None if it has no pursuit to make."""
    if (dice := _dice_for(view, unit, "quarry")) is None or not (places or unit.on_table):
        return None
    question = view.question
    paired = quarry_for(view, question, unit, places) if places and isinstance(question, AskDeploy) else None
    view, unit = _supposing(view, unit, places)
    if (
        isinstance(question, AskDeploy)
        and question.line
        and question.line.quarries
        and (places or not unit.quarry)
    ):
        fleeing = view.units[question.line.quarries[0]].group
        paired = paired or nearest_of(view, unit, view.in_group(fleeing) if fleeing else [])
    if (quarry := paired or quarry_of(view, unit)) is None:
        return None
    runs = [(total, chance, pursuit(view, unit, quarry, total)) for total, chance in totals(dice)]
    catching = [(total, chance) for total, chance, run in runs if quarry.id in run.touching]
    bands: dict[float, Fraction] = {}
    for total, _, run in runs:
        bands.setdefault(round(run.distance, 6), chance_of_at_least(total, dice))
    return PursuitOdds(
        quarry.id,
        gap_to(view, unit, quarry),
        catching[0][0] if catching else None,
        sum((chance for _, chance in catching), Fraction(0)),
        tuple(bands.items()),
    )


def regroup_odds(view: View, unit: Unit) -> Fraction:
    """Gives the chance that a unit that is falling back would regroup if it tested where it stands."""
    if regroup_faults(view, unit):
        return Fraction(0)
    if rallies_untested(view, unit):
        return Fraction(1)
    return chance_to_pass(view, unit, leadership_roll(view, unit, morale_needed(view, unit)[0], "regroup"))


def crossfire_odds(view: View, unit: Unit) -> Fraction:
    """Gives the chance that a unit would be caught in crossfire if it fell back from where it stands."""
    excused = excused_from_crossfire(view, unit)
    rolls = fall_back_roll(view, unit).test.totals()
    return sum((p for total, p in rolls if retreat(view, unit, total, excused).crossfire), Fraction(0))


def reserve_odds(view: View, unit: Unit) -> Fraction:
    """Gives the chance that a reserve arrives on the pending roll, or else as its side's next turn begins."""
    if Mark.DUE in unit.marks:
        return Fraction(1)
    question = view.question
    if (
        isinstance(question, AskRoll)
        and question.purpose == "reserve_roll"
        and _is_yet_to_roll(view, question, unit)
    ):
        turn = view.turn
    elif view.phase in (None, Phase.OPENING):
        turn = 1
    else:
        turn = view.turn + (unit.side in (view.active, view.first))
    if turn > view.scenario.battle.turns + len(view.scenario.battle.extra_turns):
        return Fraction(0)
    if (walks_on := walks_on_in(view, unit)) is not None:
        return Fraction(walks_on <= turn)
    return reserve_roll(view, view.with_transport(unit)[0], turn).test.chance()


def _is_yet_to_roll(view: View, question: AskRoll, unit: Unit) -> bool:
    """A unit that a rule makes roll differently is asked about after those in the question."""
    squad, asked = view.with_transport(unit)[0], view.units[question.units[0]]
    order = list(view.units)
    if squad.side is not asked.side:
        return False
    return squad.id in question.units or (
        order.index(squad.id) > order.index(asked.id)
        and reserve_roll(view, squad, view.turn).test != reserve_roll(view, asked, view.turn).test
    )
