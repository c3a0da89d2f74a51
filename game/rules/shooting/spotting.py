"""The roll for how far a unit sees in the dark, and the searchlight that may follow it."""

from game.rules.effects.rolls import ChangedRoll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.events import SpottingRolled
from game.rules.model.questions import AskChoice, AskRoll, Choice, Question, Topic
from game.rules.model.units import Mark
from game.rules.model.view import View
from game.rules.model.wording import does, inches
from game.rules.shooting.darkness import is_in_the_dark, spotting_roll, why_unseen


class Spotting(Task, frozen=True, tag="Spotting"):
    """Rolls for how far a unit sees, before its first shot of a phase at a target in the dark."""

    unit: str
    target: str

    def changed_roll(self, view: View, unit: str | None = None) -> ChangedRoll:
        return spotting_roll(view, view.units[self.unit], view.units[self.target])

    def begin(self, game: Transaction) -> Question | None:
        view, unit, target = game.view, game.unit(self.unit), game.unit(self.target)
        if unit.is_lost or not target.footprints:
            return None
        roll = self.changed_roll(view)
        text = (
            f"{does(unit, 'see')} {inches(view.rules.night.inches_each)} for each pip, "
            f"and needs {roll.test.needs} to see {target.name}{roll.note}."
        )
        title = "Roll to see in the dark"
        return AskRoll(
            "spotting",
            roll.test.size,
            follows=True,
            side=unit.side,
            title=title,
            text=text,
            unit=unit.id,
            target=target.id,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.unit)
        sees = self.changed_roll(view).test.total(faces) * view.rules.night.inches_each
        game.emit(SpottingRolled(view.party(unit)[0].id, sees))
        game.log(
            "spotting", does(unit, f"see {inches(sees)} in the dark"), unit.id, target=self.target, dice=faces
        )
        if view.scenario.battle.is_night(view.turn) and Situation(view, unit).has("lights its target"):
            game.then(Searchlight(self.unit, self.target))


class Searchlight(Task, frozen=True, tag="Searchlight"):
    """Offers to light a target that a unit has just spotted."""

    unit: str
    target: str

    def begin(self, game: Transaction) -> Question | None:
        view, unit, target = game.view, game.unit(self.unit), game.unit(self.target)
        if (
            unit.is_lost
            or not target.footprints
            or why_unseen(view, unit, target)
            or not is_in_the_dark(view, target)
        ):
            return None
        choices = (
            Choice("use", "Light it up", "Your units will need no roll to see it"),
            Choice("decline", "Stay dark"),
        )
        text = f"All your units will see {target.name}, but the enemy will see {unit.name} in its next turn."
        return AskChoice(
            Topic.SEARCHLIGHT,
            choices,
            side=unit.side,
            title="Use the searchlight?",
            text=text,
            unit=unit.id,
            target=target.id,
        )

    def chosen(self, game: Transaction, option: str) -> None:
        if option == "use":
            game.mark_party(self.target, Mark.LIT)
            game.mark(self.unit, Mark.LIT)
            text = does(game.unit(self.unit), f"light up {game.unit(self.target).name}")
            game.log("rule", text, self.unit, target=self.target)
