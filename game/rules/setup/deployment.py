"""Putting units on the table: in a zone, in turns, or along an edge."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.armies.army import Slot
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Action, Board, Done, HoldInReserve, LeaveOut, Place, TakeBack
from game.rules.model.events import Paired, SentOffTable
from game.rules.model.mission_terms import WHOSE
from game.rules.model.questions import AskDeploy, LineUpTerms, Question
from game.rules.model.scenario import Deploy, LineUp
from game.rules.model.sides import Side
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.positions.distances import nearest_of
from game.rules.setup.deployment_legality import places_of
from game.rules.setup.line_up import is_chaser, lane_of, quarry_for, shared, unchased
from game.rules.terms.arrivals import arrival_terms, may_deep_strike
from game.rules.terms.groups import belongs, members
from game.rules.terms.regions import region
from game.rules.terms.wording import describe_group, describe_region
from game.table.shapes import TOUCH


def waiting(view: View, side: Side, group: str | None) -> tuple[str, ...]:
    """Returns the ids of a side's undeployed units, in one group or in all."""
    units = (unit for unit in view.units_of(side) if unit.place is Whereabouts.UNDEPLOYED)
    if group is None or group in WHOSE:
        units = (unit for unit in units if arrival_terms(view, unit) is None)
    return tuple(unit.id for unit in units if belongs(view, view.with_transport(unit)[0], group or "own"))


def _still_there(view: View, units: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        id for id in units if not view.units[id].is_lost and view.units[id].place is not Whereabouts.RESERVE
    )


def _without(units: tuple[str, ...], action: Action) -> tuple[str, ...]:
    return tuple(id for id in units if not (isinstance(action, LeaveOut) and id == action.unit))


def _in_zone(view: View, step: Deploy, side: Side, units: tuple[str, ...]) -> AskDeploy:
    what = (
        describe_group(view.scenario, step.group) if step.group and step.group not in WHOSE else "your army"
    )
    if step.order:
        units = _next_in_order(view, step.order, units)
    where = f", {describe_region(view.scenario, step.region, side)}" if step.region else ""
    which = "a" if step.alternate and step.region else "each"
    usual = f"Drag {which} unit from the list into your shaded zone{where}."
    return AskDeploy(
        side=side,
        title="Deploy one unit" if step.alternate else f"Deploy {what}",
        text=f"{usual} {step.text}".strip() if step.region else step.text or usual,
        units=units,
        zone=region(view, step.region, side).bounds if step.region else view.zone_of(side) or view.table.area,
        one_at_a_time=step.alternate,
        region=step.region,
        may_reserve=tuple(id for id in units if step.may_reserve or may_deep_strike(view, view.units[id])),
    )


def _next_in_order(view: View, order: Sequence[Slot], units: tuple[str, ...]) -> tuple[str, ...]:
    """Leaves out the units whose slot's turn has not come. A transport goes by its squad."""

    def place(id: str) -> int:
        slot = view.with_transport(view.units[id])[0].entry.slot
        return order.index(slot) if slot in order else len(order)

    now = min(
        (place(id) for id in units if view.units[id].place is Whereabouts.UNDEPLOYED), default=len(order)
    )
    return tuple(id for id in units if place(id) <= now)


class Deploying(Task, frozen=True, tag="Deploying"):
    """Takes a side's deployment into its zone until the player is done."""

    step: Deploy
    side: Side
    units: tuple[str, ...]

    def begin(self, game: Transaction) -> Question | None:
        units = _still_there(game.view, self.units)
        return _in_zone(game.view, self.step, self.side, units) if units else None

    def answer(self, game: Transaction, action: Action) -> None:
        if not isinstance(action, Done):
            _deploy(game, action)
            game.then(replace(self, units=_without(self.units, action)))


class DeployingInTurns(Task, frozen=True, tag="DeployingInTurns"):
    """Has the sides deploy one unit each in turn, starting with `side`."""

    step: Deploy
    side: Side
    left_out: tuple[str, ...] = ()

    def _waiting(self, view: View, side: Side) -> tuple[str, ...]:
        return tuple(id for id in waiting(view, side, self.step.group) if id not in self.left_out)

    def begin(self, game: Transaction) -> Question | None:
        for side in (self.side, self.side.other):
            if units := self._waiting(game.view, side):
                return _in_zone(game.view, self.step, side, units)
        return None

    def answer(self, game: Transaction, action: Action) -> None:
        assert isinstance(action, Place | Board | LeaveOut | HoldInReserve)
        side = game.unit(action.unit).side
        _deploy(game, action)
        left_out = (*self.left_out, action.unit) if isinstance(action, LeaveOut) else self.left_out
        game.then(DeployingInTurns(self.step, side.other if isinstance(action, Place) else side, left_out))


class LiningUp(Task, frozen=True, tag="LiningUp"):
    """Takes a group's line-up along an edge, and pairs any pursuers with their quarries."""

    step: LineUp
    units: tuple[str, ...]

    def begin(self, game: Transaction) -> Question | None:
        view, step = game.view, self.step
        if not (units := _still_there(view, self.units)):
            return None
        edge, ahead = view.home_edge(step.edge), members(view, step.behind) if step.behind else []
        quarries = tuple(unit.id for unit in ahead if unit.on_table and unit.bought_with is None)
        where = "behind the unit that it will chase" if quarries else "in a lane of its own"
        return AskDeploy(
            side=step.side,
            title=f"Line up {view.scenario.group_name(step.group)}",
            text=f"Drag each unit to the {edge} edge, {where}. {step.text}".strip(),
            units=units,
            zone=view.table.area,
            line=LineUpTerms(edge, step.ranks, step.rank_gap, quarries),
        )

    def answer(self, game: Transaction, action: Action) -> None:
        question = game.view.question
        assert isinstance(question, AskDeploy)
        if isinstance(action, Done):
            self._send_spares(game, question)
            return
        if isinstance(action, Place):
            unit = game.unit(action.unit)
            quarry = quarry_for(game.view, question, unit, places_of(unit, action))
            _pair(game, unit.id, action.quarry or (quarry.id if quarry else None))
        _deploy(game, action)
        _mend_pairs(game, question)
        game.then(replace(self, units=_without(self.units, action)))

    def _send_spares(self, game: Transaction, question: AskDeploy) -> None:
        view = game.view
        for unit in (view.units[id] for id in question.units):
            if self.step.behind and unit.on_table and not unit.quarry:
                nearest = nearest_of(view, unit, members(view, self.step.behind))
                _pair(game, unit.id, nearest.id if nearest else None)


def _pair(game: Transaction, id: str, quarry: str | None) -> None:
    if game.unit(id).quarry != quarry:
        game.emit(Paired(id, quarry))


def _mend_pairs(game: Transaction, question: AskDeploy) -> None:
    """Boarding and taking back change who counts as a pursuer, and which quarries are free."""
    line = question.line
    assert line
    for id in question.units:
        if not (game.unit(id).on_table and is_chaser(game.view, game.unit(id))):
            _pair(game, id, None)
    for id in question.units:
        unit = game.unit(id)
        if unit.on_table and not unit.quarry and is_chaser(game.view, unit):
            lane = lane_of(line, unit.footprints)
            free = unchased(game.view, question)
            _pair(
                game,
                id,
                next((q.id for q in free if shared(lane, lane_of(line, q.footprints)) > TOUCH), None),
            )


def _deploy(game: Transaction, action: Action) -> None:
    assert isinstance(action, Place | Board | TakeBack | LeaveOut | HoldInReserve)
    unit = game.unit(action.unit)
    match action:
        case Place():
            unit_operations.put_down(game, [unit], action.poses)
            quarry = game.unit(unit.id).quarry
            if not unit.on_table or quarry:
                behind = f" behind {game.unit(quarry).name}" if quarry else ""
                game.log("deploy", does(unit, f"deploy{behind}"), unit.id, target=quarry)
        case Board():
            game.emit(SentOffTable(unit.id, Whereabouts.ABOARD, action.transport))
            text = f"{does(unit, 'start')} aboard {game.unit(action.transport).name}"
            game.log("board", text, unit.id, target=action.transport)
        case HoldInReserve():
            _hold_back(game, unit, "be held in reserve")
        case LeaveOut() if _has_region(game.view):
            _hold_back(game, unit, "be held in reserve, for want of room")
        case _:
            for leaving in (unit, *game.view.passengers(unit)):
                game.emit(SentOffTable(leaving.id, Whereabouts.UNDEPLOYED))
            text = "left out of the battle" if isinstance(action, LeaveOut) else "taken back"
            game.log("withdraw", f"{unit.name} {text}", unit.id)


def _has_region(view: View) -> bool:
    return isinstance(view.question, AskDeploy) and view.question.region is not None


def _hold_back(game: Transaction, unit: Unit, words: str) -> None:
    """A squad and its transport go together, unless the other is on the table."""
    partners = (each for each in game.view.with_transport(unit) if each.place is Whereabouts.UNDEPLOYED)
    for each in {each.id: each for each in (unit, *partners, *game.view.passengers(unit))}.values():
        game.emit(SentOffTable(each.id, Whereabouts.RESERVE))
    game.log("withdraw", does(unit, words), unit.id)
