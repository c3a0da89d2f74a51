"""The step in which a side picks units for a group, by count or by points."""

import math
from itertools import accumulate

from game.rules.engine.tasks import Task, Transaction
from game.rules.missions.groups import join_group
from game.rules.model.actions import Action, Pick
from game.rules.model.questions import AskPick, Question
from game.rules.model.scenario import PickGroup
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, listed
from game.rules.terms.groups import members
from game.rules.terms.wording import describe_group


class PickingGroup(Task, frozen=True, tag="PickingGroup"):
    """Asks a side which units join a group, unless there is only one answer."""

    step: PickGroup
    side: Side

    def _squads(self, view: View) -> list[Unit]:
        """A group that both sides have is picked from by each for itself, unless it is all the enemy's."""
        squads = [unit for unit in members(view, self.step.among, self.side) if unit.bought_with is None]
        own = [unit for unit in squads if unit.side is self.side]
        kind = view.scenario.filters.get(self.step.among)
        is_enemys = self.step.among in ("enemy", self.side.other) or (kind and kind.side is self.side.other)
        return squads if is_enemys or (not own and self.step.side != "each" and kind is None) else own

    def begin(self, game: Transaction) -> Question | None:
        view, step, squads = game.view, self.step, self._squads(game.view)
        budget = (
            None
            if step.share is None
            else math.floor(step.share * math.fsum(u.entry.cost for u in squads) + 1e-9)
        )
        cheapest = sorted(unit.entry.cost for unit in squads)
        affordable = sum(budget is None or total <= budget for total in accumulate(cheapest))
        most = min(affordable, len(squads) if step.at_most is None else step.at_most)
        least = min(step.at_least, most)
        if most == 0 or least == len(squads):
            self.answer(game, Pick(tuple(unit.id for unit in squads[:least])))
            return None
        number = (
            counted(most, "unit")
            if least == most
            else "units"
            if step.at_most is None
            else f"up to {counted(most, 'unit')}"
        )
        joined = "as" if least == most == 1 else "for"
        return AskPick(
            tuple(unit.id for unit in squads),
            most,
            None if least == most else least,
            budget,
            side=self.side,
            title=f"Pick {number} {joined} {describe_group(view.scenario, step.chosen)}",
            text=" ".join(
                filter(None, [step.text, "" if budget is None else f"They may cost up to {budget:,} points."])
            ),
        )

    def answer(self, game: Transaction, action: Action) -> None:
        assert isinstance(action, Pick)
        step, squads = self.step, self._squads(game.view)
        for squad in squads:
            if group := step.chosen if squad.id in action.units else step.rest:
                join_group(game, squad, group, also=True)
        if squads:
            names = listed(squad.name for squad in squads if squad.id in action.units) or "nobody"
            game.log(
                "split",
                f"The {self.side} picks {describe_group(game.view.scenario, step.chosen)}",
                side=self.side,
                detail=names,
            )
