"""Rolling for reserves, and finding them room to come on."""

from collections.abc import Iterator
from itertools import chain

from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Action, Move, Path, Roll
from game.rules.model.questions import AskRoll, Question
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.movement.legality import allowance, move_faults
from game.table.formations import in_ranks, shallow_blocks, shifted, slid_inside, slid_to_edge, usual_ranks
from game.table.polygons import dot
from game.table.shapes import centre_of, span_of


def reserve_needs(view: View, turn: int) -> int:
    """Gives the roll on which a unit in reserve arrives in this turn."""
    chart = view.rules.movement.reserves
    return chart[min(max(turn, 1), len(chart)) - 1]


def reserve_roll(view: View, unit: Unit, turn: int) -> ChangedRoll:
    """Describes a unit's roll to arrive in this turn."""
    return changed_roll(Situation(view, unit), DiceTest(reserve_needs(view, turn)), "reserves")


def reserves_to_roll(view: View, side: Side) -> tuple[str, ...]:
    """Returns the ids of a side's reserves that must be rolled for. A transport shares its squad's roll."""
    held = [u for u in view.units_of(side) if u.place is Whereabouts.RESERVE and Mark.DUE not in u.marks]
    return tuple(unit.id for unit in held if not any(unit.bought_with == other.id for other in held))


def reserves_due(view: View, side: Side) -> list[Unit]:
    """Lists a side's reserves that have passed their roll and have yet to come on."""
    return [u for u in view.units_of(side) if u.place is Whereabouts.RESERVE and Mark.DUE in u.marks]


class ReserveRolls(Task, frozen=True, tag="ReserveRolls"):
    """Rolls for each of a side's reserves, one unit at a time."""

    side: Side
    units: tuple[str, ...]

    def begin(self, game: Transaction) -> Question | None:
        view = game.view
        waiting = (view.units[id] for id in self.units if view.units[id].place is Whereabouts.RESERVE)
        each = {unit.id: reserve_roll(view, unit, view.turn) for unit in waiting}
        rolls = {id: roll for id, roll in each.items() if roll.test.chance()}
        if not rolls:
            return None
        # One question covers the units that need the same, and the others are asked about after them.
        first = next(iter(rolls.values()))
        units = tuple(id for id, roll in rolls.items() if roll.test == first.test)
        text = (
            f"Each unit arrives on a {first.test.needs}+{first.note}, and must then come on from your edge."
        )
        return AskRoll(
            side=self.side,
            title="Roll for reserves",
            text=text,
            unit=units[0],
            purpose="reserve_roll",
            dice=first.test.size,
            units=units,
        )

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll:
        assert isinstance(view.question, AskRoll)
        return reserve_roll(view, view.units[unit or view.question.units[0]], view.turn)

    def answer(self, game: Transaction, action: Action) -> None:
        view = game.view
        assert isinstance(action, Roll) and isinstance(view.question, AskRoll)
        unit = game.unit(action.unit or view.question.units[0])
        roll = reserve_roll(view, unit, view.turn)
        arrives, needs = roll.test.passes(action.faces), roll.test.needs
        for member in view.with_transport(unit):
            if arrives and member.place is Whereabouts.RESERVE:
                game.mark(member.id, Mark.DUE)
        text = does(unit, "arrive" if arrives else "stay in reserve")
        game.log(
            "reserve_roll",
            text,
            unit.id,
            dice=action.faces,
            needs=needs,
            passed=int(arrives),
            detail=f"needed {needs}+{roll.note}",
        )
        game.then(ReserveRolls(self.side, tuple(id for id in self.units if id != unit.id)))


def entrances(view: View, unit: Unit, near: float = 0.0) -> Iterator[Move]:
    """Yields legal moves onto the table, nearest to `near` along the edge first, each as far in as it can."""
    area, edge, most = view.table.area, view.edges[unit.side], allowance(view, unit)
    bases = [model.profile.base for model in unit.living]
    along_edge = sorted(range(0, int(area.length(edge)) + 1, 2), key=lambda at: abs(at - near))
    shapes = [
        (usual_ranks(len(bases)), 0.5),
        (max(1, int(most / max(b.length for b in bases))), 0.0),
    ]
    blocks = (in_ranks(bases, ranks, facing=edge.facing, spacing=spacing) for ranks, spacing in shapes)
    for shape in chain(blocks, shallow_blocks(bases, edge.facing)):
        block = slid_to_edge(shape, area, edge)
        spare = most - (span_of(block, edge.inward)[1] - area.line(edge))
        if spare < -1e-9:
            continue
        for at in along_edge:
            spot = slid_inside(
                shifted(block, edge.lengthwise, at - dot(centre_of(block), edge.lengthwise)), area
            )
            for depth in (spare, 0.0):
                places = zip(unit.living, shifted(spot, edge.inward, depth), strict=True)
                move = Move(
                    unit.id, tuple(Path(unit.id, model.number, (place.pose,)) for model, place in places)
                )
                if not move_faults(view, move):
                    yield move
                    break
