"""Taking casualties, and entering the result of an attack that was settled on the desk."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from game.advisor.advice import Advice
from game.armies.profiles import Profile
from game.play.thinker import Thought
from game.render.core import theme
from game.render.overlays import Highlight, Overlay, UnitOutline
from game.rules.attacks.attack_stats import takes_damage
from game.rules.attacks.casualties import whole_models_first
from game.rules.legality import faults
from game.rules.model.actions import Action, Damage, EnterResult, Loss, RemoveCasualties
from game.rules.model.questions import AskCasualties, AskResult
from game.rules.model.sides import Side
from game.rules.model.units import Model, Unit
from game.rules.model.wording import counted
from game.table.polygons import Point
from game.table.shapes import Figure
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import QuestionTool, UnitRow, UnitSection


def _marked(unit: Unit, wounds: Counter[int], outright: bool = False) -> list[Overlay]:
    """Return crosses on the models that would fall, and rings on those that would only be hurt."""
    hit = [figure for figure in unit.figures if wounds[figure.number]]
    falls = {f.number for f in hit if outright or wounds[f.number] >= unit.models[f.number].wounds}
    return [
        UnitOutline(unit.footprints),
        Highlight(tuple(f.footprint for f in hit if f.number in falls), theme.BAD, crossed=True),
        Highlight(tuple(f.footprint for f in hit if f.number not in falls), theme.WARNING),
    ]


def _distinction(unit: Unit, profile: Profile) -> str:
    """Return what tells a line of models from others of its name: its weapons, or else its number."""
    namesakes = [line for line in dict.fromkeys(unit.entry.profiles) if line.name == profile.name]
    if len(namesakes) < 2:
        return ""
    kits = [Counter(weapon.name for weapon in line.weapons) for line in namesakes]
    place = namesakes.index(profile)
    own = [
        name + f" ×{count}" * (count > 1)
        for name, count in kits[place].items()
        if any(kit[name] != count for kit in kits)
    ]
    if kits.count(kits[place]) > 1:
        own.append(f"line {unit.entry.profiles.index(profile) + 1}")
    return ", ".join(own) or "no extra weapon"


class CasualtyTool(QuestionTool[AskCasualties]):
    """This tool lets a player choose which models fall.

    It begins with the suggestion marked. The first click on a model starts afresh.
    """

    def __init__(self, session: Session, question: AskCasualties) -> None:
        super().__init__(session, question)
        self.unit = self.view.units[question.unit or ""]
        self.text = f"{question.text} Accept the marked models, or click others."
        # A rule of thumb stands in unless the coach has thought before the dice land, as it most often has.
        self._awaited: Thought[Advice] | None = session.coach.ask()
        self._mark_as(session.suggestion())
        self._is_advised = False
        self.update(0)

    def update(self, seconds: float) -> bool:
        if self._awaited and self._awaited.done:
            thought, self._awaited = self._awaited, None
            self._mark_as(thought.result().action)
            self._is_advised = True
        elif not self.session.playback.playing:
            # The marks are on show now, and the player must get what they see.
            self._awaited = None
        return False

    def shows(self) -> object:
        return tuple(self.taken)

    def take_advice(self, thought: Thought[Advice]) -> None:
        """Mark the models that the advisor would remove."""
        self._mark_as(thought.result().action)
        self._is_advised = True
        self.session.coach.said = thought.result()

    def _mark_as(self, suggestion: Action | None) -> None:
        assert isinstance(suggestion, RemoveCasualties)
        self.taken, self._own = list(suggestion.models), False
        # The marked models head the list, whose rows then stay put under the pointer.
        self._listed = sorted(self.question.candidates, key=lambda number: number not in self.taken)

    def headline(self) -> tuple[str, str]:
        return self.unit.name, f"{len(self.taken)} of {self.question.wounds} marked"

    def main(self) -> Command:
        removal = RemoveCasualties(tuple(self.taken))
        falls = any(self.taken.count(number) >= self.unit.models[number].wounds for number in self.taken)
        label = "Remove them" if falls or self.question.outright else "Take the wounds"
        return keys.MAIN.does(
            partial(self.session.act, removal), label, sentences(faults(self.view, removal))
        )

    def others(self) -> list[Command]:
        off = "The marked models are the suggestion." if self._is_advised and not self._own else ""
        return [keys.SUGGEST.does(self.suggest, off=off), *self.for_me()]

    def _mark(self, number: int) -> None:
        taken = self.taken if self._own else []
        most = min(self.question.wounds, 1 if self.question.outright else self.unit.models[number].wounds)
        if taken.count(number) >= most:
            taken = [each for each in taken if each != number]
        else:
            taken = [*taken, number][-self.question.wounds :]
        self.taken, self._own, self._awaited = taken, True, None

    def click(self, point: Point, figure: Figure | None) -> None:
        if figure and figure.unit == self.unit.id and figure.number in self.question.candidates:
            self._mark(figure.number)
        else:
            super().click(point, figure)

    def foot(self) -> float:
        """Leave half of the room to the log, which has the dice that caused the casualties."""
        return 0.5

    def section(self) -> UnitSection:
        rows = [
            UnitRow(
                self.unit,
                ", ".join(weapon.name for weapon in model.profile.weapons),
                partial(self._mark, model.number),
                model.profile.name,
                aside=f"{self.taken.count(model.number)} of {model.wounds} W" if model.wounds > 1 else "",
                ticked=model.number in self.taken,
            )
            for model in (self.unit.models[number] for number in self._listed)
        ]
        marked = Counter(self.unit.models[number].profile.name for number in dict.fromkeys(self.taken))
        return UnitSection(
            "Who falls", ", ".join(f"{count} × {name}" for name, count in marked.items()), rows
        )

    def overlays(self) -> Sequence[Overlay]:
        return _marked(self.unit, Counter(self.taken), self.question.outright)


class EnterResultTool(QuestionTool[AskResult]):
    """This tool lets the players enter the losses from an attack that they settled on the desk."""

    def __init__(self, session: Session, question: AskResult) -> None:
        super().__init__(session, question)
        self.text = f"{question.text} Use the form, or click the models that fall."
        self.form = self._paint_form
        self.units = [self.view.units[id] for id in question.units if self.view.units[id].living]
        self.wounds: dict[str, Counter[int]] = {unit.id: Counter() for unit in self.units}
        self.damage: list[Loss] = []
        self.winner: Side | None = None
        self.pinning = False

    def _result(self) -> EnterResult:
        wounds = [
            Loss(id, n, count) for id, taken in self.wounds.items() for n, count in taken.items() if count
        ]
        return EnterResult((*wounds, *self.damage), self.winner, self.pinning)

    def main(self) -> Command:
        result = self._result()
        label = "Apply the result" if result.losses else "No losses"
        return keys.MAIN.does(partial(self.session.act, result), label)

    def others(self) -> list[Command]:
        return [keys.SUGGEST.does(self.suggest, "Suggest a rough roll")]

    def click(self, point: Point, figure: Figure | None) -> None:
        if figure and figure.unit in self.wounds and not takes_damage(unit := self.view.units[figure.unit]):
            taken = self.wounds[unit.id]
            taken[figure.number] = (taken[figure.number] + 1) % (unit.models[figure.number].wounds + 1)
        else:
            super().click(point, figure)

    def overlays(self) -> Sequence[Overlay]:
        return [overlay for unit in self.units for overlay in _marked(unit, self.wounds[unit.id])]

    def _paint_form(self, pen: Pen, box: Box) -> None:
        for unit in self.units:
            pen.heading(box, unit.name, colour=self.session.colours[unit.side])
            if takes_damage(unit):
                for model in unit.living:
                    self._paint_damage(pen, box, unit, model)
            else:
                for profile in dict.fromkeys(model.profile for model in unit.living):
                    self._paint_wounds(pen, box, unit, [m for m in unit.living if m.profile == profile])
            box.cut_top(6)
        if self.question.combat:
            pen.heading(box, "Who won")
            winners: dict[Side | None, str] = {None: "By wounds"} | {side: side.label for side in Side}
            pen.segments(box.cut_top(30), winners, self.winner, partial(setattr, self, "winner"), size=13)
        else:
            pen.checkbox(
                box.cut_top(26), "A pinning weapon hit", self.pinning, partial(setattr, self, "pinning")
            )

    def _paint_wounds(self, pen: Pen, box: Box, unit: Unit, models: Sequence[Model]) -> None:
        taken, profile = self.wounds[unit.id], models[0].profile
        name, kit = profile.name or unit.name, _distinction(unit, profile)

        def change(count: int) -> None:
            spread = Counter(whole_models_first(models[::-1], count, outright=False))
            for model in models:
                taken[model.number] = spread[model.number]

        most, now = sum(model.wounds for model in models), sum(taken[model.number] for model in models)
        label = f"wounds on {name}" + (f" ({kit})" if kit else "")
        words = box.copy()
        stepper = words.cut_right(104, 8).cut_top(28)
        pen.stepper(stepper, label, now, change, 0, most, tip="Wounds lost")
        pen.paragraph(words, f"{len(models)} × {name}" if unit.size > 1 else name, 13, theme.TEXT, gap=0)
        pen.paragraph(words, " · ".join(filter(None, (counted(most, "wound"), kit))), 12, gap=0)
        box.cut_top(words.top - box.top, 5)

    def _paint_damage(self, pen: Pen, box: Box, unit: Unit, model: Model) -> None:
        if unit.size > 1:
            pen.text(box.cut_top(22), f"{model.profile.name} {model.number + 1}", 14)
        cells = [cell for _ in range(2) for cell in box.cut_top(26, 4).columns(3, 4)]
        for damage, cell in zip(Damage, cells, strict=True):
            loss = Loss(unit.id, model.number, damage=damage)
            on = loss in self.damage
            toggle = partial(self.damage.remove if on else self.damage.append, loss)
            pen.button(cell, damage.capitalize(), toggle, "outline", on=on, size=12)
