"""The set-up's choices: sections, the secret pick, edges and the first turn."""

import math

from game.armies.force_charts import share_of
from game.rules.engine.tasks import Task, Transaction
from game.rules.missions.groups import join_group
from game.rules.missions.traitors import could_be_picked
from game.rules.model.actions import Action, Pick, PickSecretly, Secret
from game.rules.model.events import EdgeChosen, EdgeSet, FirstPlayerSettled, PickedInSecret
from game.rules.model.mission_terms import Edges, EdgeTest
from game.rules.model.questions import AskChoice, AskPick, AskRoll, AskSecretPick, Choice, Question, Topic
from game.rules.model.scenario import ChooseEdge, FirstTurn, PickInSecret, Split
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, inches, listed
from game.rules.terms.regions import edges as edges_passing
from game.table.zones import Edge


class Splitting(Task, frozen=True, tag="Splitting"):
    """Asks a side to divide its army into two groups, unless the quota takes all of it."""

    step: Split

    def _squads(self, view: View) -> list[Unit]:
        return [unit for unit in view.units_of(self.step.side) if unit.bought_with is None]

    def begin(self, game: Transaction) -> Question | None:
        view, step = game.view, self.step
        quota = step.quota.at(share_of(view.points, view.scenario.forces[step.side].share))
        candidates = tuple(unit.id for unit in self._squads(view))
        if len(candidates) <= quota:
            self.answer(game, Pick(candidates))
            return None
        title = f"Pick {counted(quota, 'unit')} for {view.scenario.group_name(step.chosen)}"
        return AskPick(side=step.side, title=title, text=step.text, candidates=candidates, count=quota)

    def answer(self, game: Transaction, action: Action) -> None:
        assert isinstance(action, Pick)
        squads = self._squads(game.view)
        for squad in squads:
            join_group(
                game, squad, self.step.chosen if squad.id in action.units else self.step.rest, also=True
            )
        how = "chosen" if len(action.units) < len(squads) else "the whole army"
        game.log(
            "split",
            f"{game.view.scenario.group_name(self.step.chosen)} is {how}",
            side=self.step.side,
            detail=listed(squad.name for squad in squads if squad.id in action.units),
        )


class PickingInSecret(Task, frozen=True, tag="PickingInSecret"):
    """Asks a side for its secret pick of enemy units."""

    step: PickInSecret

    def begin(self, game: Transaction) -> Question | None:
        view, step = game.view, self.step
        squads = (unit for unit in view.units.values() if unit.bought_with is None)
        return AskSecretPick(
            side=step.side,
            title=f"Pick your {step.called} in secret",
            text=step.text,
            candidates=tuple(unit.id for unit in squads if could_be_picked(view, step, unit)),
            budget=step.budget(view.points),
        )

    def answer(self, game: Transaction, action: Action) -> None:
        assert isinstance(action, PickSecretly)
        view, side = game.view, self.step.side
        picked = (unit.id for id in action.secret.units for unit in view.with_transport(view.units[id]))
        game.emit(PickedInSecret(side, Secret(picked)))
        game.log("secret_pick", f"The {side} has picked {self.step.called} in secret", side=side)


class ChoosingEdge(Task, frozen=True, tag="ChoosingEdge"):
    """Asks a side for its table edge."""

    step: ChooseEdge
    side: Side

    def begin(self, game: Transaction) -> Question | None:
        table, step = game.view.table, self.step
        length: Edges = () if step.edges == "any" else (EdgeTest(step.edges),)
        edges = edges_passing(game.view, length + step.among, self.side) or edges_passing(
            game.view, length, self.side
        )
        if len(edges) == 1:
            self.chosen(game, edges[0])
            return None
        is_paired = step.other == "opposite" and not step.named
        return AskChoice(
            side=self.side,
            title=f"Choose the {step.named}" if step.named else "Choose your table edge",
            text=step.text or (f"The {self.side.other} gets the opposite one." if is_paired else ""),
            topic=Topic.EDGE,
            choices=tuple(Choice(e.value, e.title(), f"{inches(table.area.length(e))} long") for e in edges),
        )

    def chosen(self, game: Transaction, option: str) -> None:
        if name := self.step.named:
            game.emit(EdgeSet(Edge(option), name=name))
            game.log("edge", f"The {option} edge is the {name}", side=self.side)
            return
        game.emit(
            EdgeChosen(self.side, Edge(option))
            if self.step.other == "opposite"
            else EdgeSet(Edge(option), self.side)
        )
        game.log("edge", f"The {self.side} takes the {option} edge", side=self.side)


class SettlingFirstTurn(Task, frozen=True, tag="SettlingFirstTurn"):
    """Settles who goes first, by the scenario's rule or by the choice of the roll-off's winner."""

    step: FirstTurn

    def begin(self, game: Transaction) -> Question | None:
        winner = game.view.roll_off_winner or Side.ATTACKER
        if face := self.step.attacker_on:
            text = f"The attacker goes first on {face} or less, and otherwise the defender does."
            return AskRoll("first_turn", 1, side=Side.ATTACKER, title="Roll for the first turn", text=text)
        if self.step.goes_to != "roll-off":
            by_roll = {"winner-first": winner, "winner": winner, "loser": winner.other}
            self.chosen(game, by_roll.get(self.step.goes_to, self.step.goes_to))
            return None
        return AskChoice(
            side=winner,
            title="Choose who goes first",
            text=self.step.text or "You won the roll-off.",
            topic=Topic.FIRST_TURN,
            choices=(Choice(winner.value, "Go first"), Choice(winner.other.value, "Go second")),
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        side = Side.ATTACKER if faces[0] <= (self.step.attacker_on or 0) else Side.DEFENDER
        game.emit(FirstPlayerSettled(side))
        game.log("first_turn", f"The {side} goes first", side=side, dice=faces)

    def chosen(self, game: Transaction, option: str) -> None:
        game.emit(FirstPlayerSettled(Side(option)))
        game.log("first_turn", f"The {option} goes first", side=Side(option))


def pick_faults(view: View, question: AskPick | AskSecretPick, picked: tuple[str, ...]) -> list[str]:
    """Lists the reasons why a pick of units, open or secret, is illegal."""
    # Naming a transport beside its squad adds nothing.
    picked = tuple(id for id in picked if id not in view.units or view.units[id].bought_with not in picked)
    faults = [_why_not(view, question, id) for id in sorted(set(picked) - set(question.candidates))]
    if len(set(picked)) < len(picked):
        faults.append("A unit is picked twice")
    if isinstance(question, AskPick):
        if question.at_least is None and len(picked) != question.count:
            faults.append(f"Pick exactly {counted(question.count, 'unit')}, not {len(picked)}")
        elif not (question.at_least or 0) <= len(picked) <= question.count:
            faults.append(
                f"Pick from {question.at_least} to {counted(question.count, 'unit')}, not {len(picked)}"
            )
    cost = math.fsum(view.cost_of(view.units[id]) for id in picked if id in question.candidates)
    if question.budget is not None and cost > question.budget:
        faults.append(f"They cost {cost:,g} points; the budget is {question.budget:,}")
    return faults


def _why_not(view: View, question: AskPick | AskSecretPick, id: str) -> str:
    unit = view.units.get(id)
    if unit is None:
        return f"There is no unit {id}"
    name = f"{unit.name} ({id})"
    sides = {view.units[each].side for each in question.candidates} or {question.side.other}
    if unit.side not in sides:
        return f"{name} is in the {unit.side}'s army"
    if unit.bought_with:
        return f"{name} goes with its squad: pick {unit.bought_with}"
    if isinstance(question, AskSecretPick) and unit.entry.cost > question.budget:
        return f"{name} costs {unit.entry.cost:,g} points; the budget is {question.budget:,}"
    if isinstance(question, AskPick):
        return f"{name} is not among those that can be picked"
    return f"{name} is {unit.entry.slot.label}, and cannot be picked"
