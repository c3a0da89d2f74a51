"""Taking wounds off a unit."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.engine.unit_operations import count_combat_wounds, set_wounds
from game.rules.model.actions import Action, RemoveCasualties
from game.rules.model.events import MayRiseSet
from game.rules.model.questions import AskCasualties, Question
from game.rules.model.units import Model
from game.rules.model.wording import counted, does


class Casualties(Task, frozen=True, tag="Casualties"):
    """A unit takes unsaved wounds, among `candidates` or all its models. Its owner chooses who falls."""

    unit: str
    wounds: int
    outright: bool = False
    candidates: tuple[int, ...] | None = None
    mishap: bool = False
    """No enemy's blow caused them, so they do not count towards winning a combat."""
    may_rise: bool = False
    """Those who fall may yet be brought back by a rule of their own."""

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        models = [m for m in unit.living if self.candidates is None or m.number in self.candidates]
        if unit.is_lost or not models or self.wounds <= 0:
            return None
        outright = self.outright and any(model.wounds > 1 for model in models)
        if forced := self._forced(models, unit.on_table):
            self._take(game, forced)
            return None
        if outright or all(model.wounds == 1 for model in models):
            how = " Each is killed outright, whatever its Wounds." if outright else ""
            text = f"{does(unit, 'lose')} {counted(self.wounds, 'model')}.{how} Choose who falls."
        else:
            text = f"{does(unit, 'take')} {counted(self.wounds, 'wound')}. Remove whole models first."
        numbers = tuple(model.number for model in models)
        title = "Remove casualties"
        return AskCasualties(
            self.wounds, numbers, outright, side=unit.side, title=title, text=text, unit=unit.id
        )

    def _forced(self, models: Sequence[Model], on_table: bool) -> list[int]:
        """The only answer that there is, or nothing if the owner has a real choice."""
        in_order = whole_models_first(models, self.wounds, self.outright)
        capacity = len(models) if self.outright else sum(model.wounds for model in models)
        alike = not on_table and len({(model.profile, model.wounds) for model in models}) == 1
        hurt = [model for model in models if is_hurt(model)]
        only_the_hurt = (
            not self.outright
            and len(hurt) == 1
            and self.wounds <= hurt[0].wounds
            and all(self.wounds < model.wounds for model in models if model is not hurt[0])
        )
        return in_order if self.wounds >= capacity or len(models) == 1 or alike or only_the_hurt else []

    def answer(self, game: Transaction, action: Action) -> None:
        if isinstance(action, RemoveCasualties):
            self._take(game, action.models)

    def _take(self, game: Transaction, numbers: Sequence[int]) -> None:
        models = game.unit(self.unit).models
        taken = {n: models[n].wounds if self.outright else count for n, count in Counter(numbers).items()}
        take_wounds(game, self.unit, taken, self.mishap)
        if self.may_rise and (fallen := tuple(n for n in taken if not game.unit(self.unit).models[n].wounds)):
            game.emit(MayRiseSet(self.unit, fallen, True))


def is_hurt(model: Model) -> bool:
    """Tells whether a model has lost any of its wounds."""
    return model.wounds < model.profile.wounds


def in_order_of_loss(models: Iterable[Model]) -> list[Model]:
    """Puts models in the order in which an owner would lose them: the wounded, and then the frailest."""
    return sorted(models, key=lambda model: (not is_hurt(model), model.wounds))


def wounds_dealt(models: Iterable[Model], hits: int, size: int) -> int:
    """Counts the Wounds that some hits take, when each takes `size` from one model and the rest is wasted."""
    dealt = 0
    for model in in_order_of_loss(models) if size > 0 else ():
        used = min(hits, math.ceil(model.wounds / size))
        hits, dealt = hits - used, dealt + min(model.wounds, used * size)
    return dealt


def whole_models_first(models: Sequence[Model], wounds: int, outright: bool) -> list[int]:
    """Gives a model's number for each wound: the wounded fall first, then the rest in the order given."""
    ordered = sorted(models, key=lambda model: not is_hurt(model))
    return [model.number for model in ordered for _ in range(1 if outright else model.wounds)][:wounds]


def take_wounds(game: Transaction, id: str, taken: Mapping[int, int], mishap: bool = False) -> None:
    """Takes wounds off models, by number. Unless they come from a mishap, they count in a combat."""
    unit = game.unit(id)
    left = {number: unit.models[number].wounds - wounds for number, wounds in taken.items()}
    fallen, wounds = sum(not still for still in left.values()), sum(taken.values())
    text = f"{does(unit, 'lose')} {counted(fallen, 'model') if fallen else counted(wounds, 'wound')}"
    detail = f"{counted(wounds, 'wound')} in all · " if 0 < fallen < wounds else ""
    detail += f"{len(unit.living) - fallen} of {unit.size} left" if unit.size > 1 else ""
    game.log("casualties", text, id, passed=None if mishap else wounds, detail=detail.removesuffix(" · "))
    count_combat_wounds(game, unit.side.other, 0 if mishap else wounds)
    if dead := tuple(number for number, still in left.items() if not still):
        game.then(*game.reactions(Moment("on death", (id,), models=dead)))
    set_wounds(game, id, left)
