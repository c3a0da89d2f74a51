"""What every tool offers the card, the list and the pointer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from game.advisor.advice import Advice
from game.play.thinker import Thought
from game.render.core import theme
from game.render.core.theme import Colour
from game.render.overlays import Overlay
from game.rules.model.questions import BaseQuestion
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.table.polygons import Point
from game.table.shapes import Figure
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, Run
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.cards.forecast import Forecast
from game.ui.table_screen.rules_at_hand import RulesAtHand
from game.ui.table_screen.session import Session
from game.ui.table_screen.unit_text import condition_text

Q = TypeVar("Q", bound=BaseQuestion)


@dataclass(frozen=True)
class UnitRow:
    """This row describes one line of the side bar's list."""

    unit: Unit
    note: str
    run: Run
    label: str = ""
    """The row's title, if it is not the unit's name."""
    note_colour: Colour = theme.MUTED
    aside: str = ""
    dice: tuple[int, ...] = ()
    chosen: bool = False
    ticked: bool | None = None
    """Whether its box is ticked, or None if it has no box."""
    done: bool = False
    in_tray: bool = False
    """Whether it can be dragged onto the table."""


@dataclass(frozen=True)
class UnitSection:
    """This section groups rows of the side bar's list under a heading."""

    heading: str
    note: str
    rows: Sequence[UnitRow]
    follows: bool = True
    """Whether the list scrolls to the chosen row."""


class Tool:
    """This tool decides what the card says, what the list shows and what the pointer does.

    By itself, it only selects.
    """

    side: Side | None = None
    title = ""
    text = ""
    tells_result = True
    """Whether its words could give away how dice that are still rolling will land."""
    form: Callable[[Pen, Box], None] | None = None
    """What to paint in place of the list."""

    def __init__(self, session: Session) -> None:
        self.session, self.window, self.view = session, session.window, session.view
        self.special_rules = RulesAtHand(session)

    @property
    def selected(self) -> Unit | None:
        """Return the selected unit, if there is one."""
        return self.view.units.get(self.session.selected or "")

    # The card

    @property
    def waits_for_dice(self) -> bool:
        """Return whether the tool must stay out of sight until the dice have landed."""
        return self.tells_result and self.session.dice_in_the_air

    def show_result_command(self) -> Command:
        """Return what Space does while the dice roll, so that it never presses an unseen button."""
        return keys.MAIN.does(self.session.playback.skip, "Show the result")

    def instructions(self) -> str:
        """Return what the card tells the player to do now, which may depend on what is selected or held."""
        return self.text

    def headline(self) -> tuple[str, str] | None:
        """Return a bold line for above the main button, and a figure for its right."""
        return None

    def main(self) -> Command | None:
        """Return the command of the card's main button, if it has one."""
        return None

    def others(self) -> list[Command]:
        """Return the commands of the card's smaller buttons."""
        return []

    def paint_controls(self, pen: Pen, box: Box) -> None:
        """Paint any controls of the tool's own, cutting them off the top of the box."""

    def commands(self) -> list[Command]:
        """Return every command that the tool gives a key to."""
        main = self.main()
        return [*([main] if main else []), *self.others()]

    def advised_unit(self) -> str | None:
        """Return the unit that Suggest and Hint are to be about, if they are to be about one."""
        return None

    @property
    def may_hint(self) -> bool:
        """Return whether the card has a Suggest button, whose advice anybody at the table may see."""
        return not self.waits_for_dice and any(map(keys.is_suggest, self.others()))

    def hint_command(self) -> Command:
        """Return the command that shows the advice without taking it."""
        off = "" if self.may_hint else "There is nothing to advise on just now."
        return keys.HINT.does(partial(self.session.coach.toggle_hint, self.advised_unit()), off=off)

    # The rest of the side bar

    def section(self) -> UnitSection | None:
        """Return the units that matter now, for the head of the list."""
        return None

    def row(self, unit: Unit) -> UnitRow:
        """Return a unit's line in the list."""
        note = condition_text(self.view, unit, self.window.settings.odds)
        return UnitRow(
            unit, note, partial(self.choose, unit), chosen=unit is self.selected, done=unit.is_lost
        )

    def foot(self) -> float:
        """Return the least share of the room below the card that the selected unit and the log get."""
        return 0.6 if self.selected else 0.33

    def studied(self) -> Unit | None:
        """Return the unit whose stat card is on show."""
        return self.selected

    def forecast(self) -> Forecast | None:
        """Return the forecast to show at the foot of the side bar, if there is one."""
        return None

    def shows(self) -> object:
        """Return whatever the side bar shows of the tool that can change without a click or a key."""
        return None

    # The table

    def overlays(self) -> Sequence[Overlay]:
        """Return what to draw over the table."""
        return ()

    def choose(self, unit: Unit) -> None:
        """Respond to a click on a unit, in the list or on the table."""
        self.session.selected = unit.id

    def click(self, point: Point, figure: Figure | None) -> None:
        """Respond to a click on the table, on a model or on bare ground."""
        if figure:
            self.choose(self.view.units[figure.unit])
        else:
            self.session.selected = None

    def before_drag(self, figure: Figure) -> None:
        """Respond to the start of a drag on a model, which may itself be an answer."""

    def point(self, point: Point, figure: Figure | None) -> None:
        """Respond to the pointer moving over the table."""

    def point_out(self, unit: Unit) -> None:
        """Respond to the pointer coming to a unit, in the list or on the table."""

    def cancel(self) -> bool:
        """Give up whatever is in hand, as Esc does, and return whether there was anything."""
        return False

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether the tool is waiting for more to pass."""
        return False


class QuestionTool(Tool, Generic[Q]):
    """This tool answers the question that the game is asking."""

    def __init__(self, session: Session, question: Q) -> None:
        super().__init__(session)
        self.question = question
        self.side, self.title, self.text = question.side, question.title, question.text
        self.colour = session.colours[question.side]

    def studied(self) -> Unit | None:
        """Return the selected unit or else, where there is room, the one that the question is about."""
        if self.selected or self.form or self.section():
            return self.selected
        return self.view.units.get(self.question.unit or "")

    def suggest(self) -> None:
        """Take the coach's advice, as soon as it has been thought of."""
        self.session.coach.suggest(self.advised_unit(), self.take_advice)

    def take_advice(self, thought: Thought[Advice]) -> None:
        """Play the advice, or fill it in as the answer."""
        self.session.take_advice(thought)

    def suggest_command(self) -> Command:
        """Return the command of the Suggest button."""
        return keys.SUGGEST.does(self.suggest)

    def for_me(self) -> list[Command]:
        """Return the command that has suggestions play the rest of the set-up, or of this phase."""
        if not self.view.set_up:
            return [keys.SET_UP.does(self.session.play_set_up)]
        return [keys.THE_REST.does(self.session.play_phase, "Play the phase")]

    def others(self) -> list[Command]:
        return [self.suggest_command(), *self.for_me()]
