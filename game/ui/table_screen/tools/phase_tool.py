"""What the three phases have in common: who has yet to act, and ending the phase."""

from dataclasses import replace
from functools import cached_property, partial

from game.advisor.advice import Advice
from game.play.thinker import Thought
from game.render.core import theme
from game.render.overlays import Overlay, UnitOutline
from game.rules.assault.rearrange import why_fixed
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.legality import faults
from game.rules.model.actions import Done
from game.rules.model.questions import AskPhase
from game.rules.model.units import Unit
from game.rules.model.wording import listed
from game.rules.odds.attack_forecast import combat_of
from game.rules.phases.duties import duties
from game.rules.positions.placement import unit_ids
from game.table.shapes import Figure
from game.ui.kit import dialogs
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.tools.tool import QuestionTool, UnitSection


class PhaseTool(QuestionTool[AskPhase]):
    """This tool lists the units that have yet to act in a phase, and ends the phase."""

    verb = ""

    @property
    def idle(self) -> list[Unit]:
        """Return the units that have yet to act."""
        return [self.view.units[id] for id in self.question.units]

    @cached_property
    def able(self) -> list[Unit]:
        """Return the units that have yet to act and can do what the phase is named for."""
        return self.idle

    @cached_property
    def rings(self) -> dict[str, Overlay]:
        """Return a ring round each able unit, by its id."""
        colour = theme.lighter(self.colour, 0.35)
        return {unit.id: UnitOutline(firing_bases(self.view, unit), colour) for unit in self.able}

    def forgotten(self) -> list[Unit]:
        """Return the units to ask about before the phase ends, in case the player passed them over."""
        return []

    @cached_property
    def _unfinished(self) -> str:
        return sentences(faults(self.view, Done()))

    @cached_property
    def duty(self) -> str:
        """Return what a special rule still forces some unit to do in this phase, if anything."""
        owed = next(duties(self.view, self.question.side, self.question.phase), None)
        return sentences([owed.reason]) if owed else ""

    def instructions(self) -> str:
        return self.duty or super().instructions()

    def end_command(self) -> Command:
        """Return the command that ends the phase."""
        return keys.MAIN.does(self._end, f"End {self.question.phase}", self._unfinished)

    def main(self) -> Command:
        return self.end_command()

    def _end(self) -> None:
        if self.session.was_just_watching:
            return
        end = partial(self.session.act, Done())
        if units := self.forgotten():
            title = f"End the {self.question.phase.title()} phase?"
            words = f"{listed(unit.name for unit in units)} could still {self.verb}."
            dialogs.choose(self.window, title, words, [Command("End the phase", end, keys.MAIN.key)])
        else:
            end()

    def _select_next(self) -> None:
        ids, now = self.question.units, self.session.selected
        self.choose(self.idle[(ids.index(now) + 1) % len(ids) if now in ids else 0])

    def advised_unit(self) -> str | None:
        return self.session.selected

    def take_advice(self, thought: Thought[Advice]) -> None:
        """Play the advice. If that is to do nothing, select the next unit that has not been told so."""
        advice, coach = thought.result(), self.session.coach
        if advice.action:
            super().take_advice(thought)
            return
        coach.said = advice
        coach.passed.add(advice.unit or "")
        waiting = (unit.id for unit in self.able if (unit.joined or unit.id) not in coach.passed)
        self.session.selected = next(waiting, None)

    def _arrange(self, unit: Unit) -> None:
        self.session.arranging, self.session.selected = unit.id, None

    def before_drag(self, figure: Figure) -> None:
        unit = self.view.units[figure.unit]
        if unit.side not in self.session.seats and not why_fixed(self.view, unit, figure.number):
            self._arrange(unit)

    @cached_property
    def _arrangeable(self) -> list[Unit]:
        """Return one unit of each combat in which some model's move in can still be rearranged."""
        view, seats, found = self.view, self.session.seats, list[Unit]()
        for unit in (unit for unit in view.units.values() if unit.closing_move and unit.side not in seats):
            is_open = any(not why_fixed(view, unit, figure.number) for figure in unit.figures)
            if is_open and not unit_ids(combat_of(view, [unit.id])) & unit_ids(found):
                found.append(unit)
        return found

    def _choose_combat(self) -> None:
        rows = [Command(unit.name, partial(self._arrange, unit)) for unit in self._arrangeable]
        if len(rows) == 1:
            rows[0].run()
        else:
            dialogs.menu(self.window, rows)

    def others(self) -> list[Command]:
        return [*super().others(), *([keys.ARRANGE.does(self._choose_combat)] if self._arrangeable else [])]

    def commands(self) -> list[Command]:
        off = "" if self.question.units else "Every unit has acted."
        return [*super().commands(), keys.NEXT_UNIT.does(self._select_next, off=off)]

    def section(self) -> UnitSection:
        own = self.view.units_of(self.question.side)
        rest = [unit for unit in own if unit.id not in self.question.units and (unit.on_table or unit.aboard)]
        rows = [*map(self.row, self.idle), *(replace(self.row(unit), done=unit.on_table) for unit in rest)]
        to_act = self.session.selected in self.question.units
        return UnitSection("Your units", f"{len(self.able)} yet to {self.verb}", rows, follows=to_act)
