"""The only screens that show a secret, which two people reach through a hand-over screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from pygame import Surface

from game.advisor.advice import Advice
from game.play.thinker import Thought
from game.render import picture
from game.render.core import theme
from game.render.core.camera import Camera
from game.render.overlays import Overlay, UnitOutline
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.legality import faults
from game.rules.model.actions import Action, Choose, PickSecretly, Secret
from game.rules.model.questions import AskChoice, AskSecretPick, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.wording import does
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command, Run
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import ButtonStyle, Pen
from game.ui.table_screen import keys
from game.ui.table_screen.cards.stat_card import paint_stats
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.unit_text import squad_summary


class _Covering(Screen):
    mouse_help = ()

    def dropped(self, paths: Sequence[Path]) -> None:
        """Refuse the files, because closing what they opened would uncover this with no hand-over."""
        self.window.toast("Go back to the table first.")


class HandOverScreen(_Covering):
    """This screen covers the window while the computer passes from one player to the other."""

    def __init__(
        self, session: Session, side: Side, title: str, words: str, go_on: Command, back: bool
    ) -> None:
        super().__init__(session.window)
        self.colour, self.title, self.words, self.go_on, self.back = (
            session.colours[side],
            title,
            words,
            go_on,
            back,
        )
        # A toast from behind the hand-over could tell what was picked.
        self.window.notices.toasts.clear()

    def paint(self, pen: Pen, box: Box) -> None:
        column = pen.card(box.centred(520, 330), pad=32)
        pen.icon(column.cut_top(48, 12), "lock", self.colour, 44)
        pen.paragraph(column, self.title, 24, theme.TEXT, bold=True, align="centre")
        pen.paragraph(column, self.words, align="centre")
        if self.back:
            pen.button(column.cut_bottom(30, 8), "Not now", self.window.back, "quiet", key="escape", size=14)
        shown = f"{self.go_on.label}   (Space)"
        pen.command(column.cut_bottom(42), self.go_on, "main", shown=shown, colour=self.colour)


def hand_to(session: Session, side: Side, why: str, then: Run) -> None:
    """Ask for the computer to be handed to one side, and run `then` once only that side is looking.

    `then` runs with the hand-over screen still up, and must end by putting the secret out of sight.
    """
    words = f"Hand the computer to the {side}, who is about to {why}."
    go_on = keys.MAIN.does(then, f"Only the {side} is looking")
    session.window.push(
        HandOverScreen(session, side, f"{side.other.label}, look away", words, go_on, back=True)
    )


def _show_privately(session: Session, side: Side, why: str, screen: Callable[[], Screen]) -> None:
    """Open a screen for one side's eyes. Only two people need a hand-over first."""
    if session.seats:
        session.window.push(screen())
    else:
        hand_to(session, side, why, lambda: session.window.replace(screen()))


def hand_back(session: Session, side: Side, answer: Action | None = None) -> None:
    """Replace a private screen with one that calls the other player back.

    Any `answer` is played only then, so that both players see what comes of it.
    """
    window = session.window

    def go_on() -> None:
        window.back()
        if answer:
            session.act(answer)

    if session.seats:
        go_on()
        return
    words = (
        f"The secret is out of sight again. Call the {side.other} back{' to see your answer' * bool(answer)}."
    )
    both = keys.MAIN.does(go_on, "Both are looking")
    window.replace(HandOverScreen(session, side, "Hand the computer back", words, both, back=False))


def begin_pick(session: Session, earlier: Iterable[str] = ()) -> None:
    """Hand the computer over for the secret pick, with any `earlier` units already picked."""
    asked = session.question
    assert isinstance(asked, AskSecretPick)
    screen = partial(SecretPickScreen, session, asked, earlier)
    _show_privately(session, asked.side, "pick in secret", screen)


def peek_command(session: Session) -> Command:
    """Return the command that shows the secret pick to the side that made it."""
    side = session.present.secret_keeper
    if side is None:
        return keys.PEEK.does(lambda: None, off="Nothing is secret now.")
    if session.computer_keeps_secret:
        return keys.PEEK.does(lambda: None, off="The computer keeps its secret.")
    screen = partial(PeekScreen, session, side)
    return keys.PEEK.does(partial(_show_privately, session, side, "see the secret pick", screen))


class _Private(_Covering):
    """A private screen shows one side a list of units, with the stats of the one last pointed at."""

    def __init__(self, session: Session, side: Side) -> None:
        super().__init__(session.window)
        self.session, self.side, self.view = session, side, session.private_view(side)
        self.colour = session.colours[side]
        self.shown: Unit | None = None

    def leave(self) -> None:
        """Hide the secret, and call the other player back."""
        hand_back(self.session, self.side)

    def _point(self, unit: Unit, comes: bool) -> None:
        if comes:
            self.shown = unit
            self.window.refresh()

    def paint_page(self, pen: Pen, box: Box, title: str, words: str) -> tuple[Box, Box]:
        """Paint the heading and the stat card, and return the room for the list and for the buttons."""
        page = box.centred(1040, min(box.height - 56, 800))
        self.paint_heading(pen, page, title, words)
        foot = page.cut_bottom(40, 14)
        self.paint_card(pen, page.cut_right(340, 16))
        return page, foot

    def paint_heading(self, pen: Pen, page: Box, title: str, words: str) -> None:
        row = page.cut_top(20, 4)
        pen.icon(row.cut_left(14, 8), "lock", self.colour, 14)
        pen.text(row, f"FOR THE {self.side.upper()} ONLY", 13, self.colour, bold=True)
        pen.paragraph(page, title, 24, theme.TEXT, bold=True, gap=2, most=1)
        pen.paragraph(page, words, gap=14, most=2)

    def paint_card(self, pen: Pen, box: Box) -> None:
        side = pen.card(box, theme.PANEL)
        if self.shown:
            pen.text(side.cut_top(24, 4), self.shown.name, 16, bold=True)
            with pen.scroll(side, f"stats {self.shown.id}") as inside:
                paint_stats(pen, inside, self.view, self.shown)
        else:
            pen.text(side, "Point at a unit to see its stats.", 14, theme.FAINT, align="centre")

    def paint_unit(
        self, pen: Pen, box: Box, unit: Unit, run: Run | None, picked: bool, off: str = ""
    ) -> None:
        hover = partial(self._point, unit)
        inside = pen.item(
            box, unit.name, run, picked, off=off, hover=hover, ground=theme.PANEL, colour=self.colour
        )
        ink = theme.FAINT if off else theme.TEXT
        pen.icon(inside.cut_left(18, 10), "tick" if picked else "plus", self.colour if picked else ink, 15)
        top = inside.cut_top(inside.height // 2 + 2)
        top.cut_right(pen.text(top, f"{self.view.cost_of(unit):,g}", 14, ink, align="right"), 6)
        pen.text(top, unit.name, 15, ink, bold=True)
        pen.text(inside, squad_summary(self.view, unit), 12, theme.MUTED)


class SecretPickScreen(_Private):
    """This screen lets one side pick enemy units in secret, up to its budget."""

    def __init__(self, session: Session, question: AskSecretPick, earlier: Iterable[str]) -> None:
        super().__init__(session, question.side)
        self.question, self.picked = question, set(earlier)
        self._awaited: Thought[Advice] | None = None
        self._advice: Advice | None = None

    def _action(self, units: Iterable[str]) -> PickSecretly:
        return PickSecretly(Secret(units))

    def _suggest(self) -> None:
        self._awaited = self.session.coach.ask()
        self.update(0)

    def update(self, seconds: float) -> bool:
        """Mark the coach's pick once it is ready. Its reason is kept here, and off the shared card."""
        is_thinking = self.session.thinker.update()
        if self._awaited and self._awaited.done:
            thought, self._awaited = self._awaited, None
            if isinstance(action := thought.result().action, PickSecretly):
                self.picked, self._advice = set(action.secret.units), thought.result()
            self.window.refresh()
        return is_thinking

    def _reason(self) -> str:
        if self._awaited:
            return "Thinking…"
        return (
            self._advice.reason if self._advice and self._advice.action == self._action(self.picked) else ""
        )

    def _commit(self) -> None:
        if self.session.act(self._action(self.picked)):
            self.leave()

    def _confirm(self) -> None:
        if self.picked or not self.question.candidates:
            self._commit()
        else:
            words = "That is allowed, and the other player will not know. Unspent points are lost."
            dialogs.confirm(self.window, "Pick nobody?", words, "Pick nobody", self._commit)

    def paint(self, pen: Pen, box: Box) -> None:
        view, asked = self.view, self.question
        body, foot = self.paint_page(pen, box, asked.title, f"Click the units that you want. {asked.text}")
        spent = sum(view.cost_of(view.units[id]) for id in self.picked)
        pen.heading(body, view.armies[self.side.other].name, f"{spent:,g} of {asked.budget:,} points spent")
        pen.progress(body.cut_top(6, 12), spent / max(1, asked.budget), self.colour)
        squads = [unit for unit in view.units_of(self.side.other) if unit.bought_with is None]
        squads.sort(key=lambda unit: unit.id not in asked.candidates)
        for first, row in pen.rows(body, "units", range(0, len(squads), 2), 50, 6):
            for unit, cell in zip(squads[first : first + 2], row.columns(2, 6), strict=False):
                picked = unit.id in self.picked
                off = "" if picked else sentences(faults(view, self._action({*self.picked, unit.id})))
                toggle = partial(self.picked.symmetric_difference_update, {unit.id})
                self.paint_unit(pen, cell, unit, toggle, picked, off)
        not_now = Command("Not now", self.leave, "escape")
        confirm = Command("Confirm", self._confirm, f"{keys.MAIN.key} enter")
        pen.buttons(foot, [not_now, keys.SUGGEST.does(self._suggest), confirm], True)
        pen.paragraph(foot, self._reason(), 13, theme.GOOD, most=2)


class PeekScreen(_Private):
    """This screen shows a side the table as it knows it, with its hidden traitors marked.

    While an attack waits for that side's answer, the answer can be given here.
    """

    def __init__(self, session: Session, side: Side) -> None:
        super().__init__(session, side)
        self.hidden = [unit for unit in self.view.units_of(side.other) if unit.id in self.view.traitors]
        asked = None if session.looking_back else self.view.question
        waits = isinstance(asked, AskChoice) and asked.topic is Topic.REVEAL
        self.attacking = self.shown = self.view.units[asked.unit] if waits and asked and asked.unit else None

    def leave(self) -> None:
        """Go straight back to the table, which shows nothing secret."""
        self.window.back()
        if not self.session.seats:
            self.window.toast(f"The secret is out of sight. The {self.side.other} may look again.")

    def _paint_answers(self, pen: Pen, box: Box, unit: Unit) -> None:
        """Say whether the attacking unit is a traitor, and cut a button for each answer off the box."""
        traitor = next((member for member in (unit, *self.view.party(unit)) if member in self.hidden), None)
        verdict = does(traitor, "be yours") if traitor else does(unit, "be loyal")
        pen.paragraph(box, verdict, 20, self.colour if traitor else theme.TEXT, bold=True, most=2)
        answers = {
            "allow": "Let it attack",
            "reveal": "Reveal it, and stop the attack" if traitor else "Show that it is loyal",
        }
        for key, (option, label) in enumerate(answers.items(), 1):
            command = Command(label, partial(hand_back, self.session, self.side, Choose(option)), str(key))
            kind: ButtonStyle = "main" if (option == "reveal") == bool(traitor) else "plain"
            pen.command(box.cut_top(36, 8), command, kind, shown=f"{label}   ({key})", colour=self.colour)
        box.cut_top(8)

    def overlays(self) -> list[Overlay]:
        """Return a line round each hidden traitor, and round the unit last pointed at."""
        found: list[Overlay] = [
            UnitOutline(firing_bases(self.view, unit), self.colour) for unit in self.hidden
        ]
        return [*found, UnitOutline(firing_bases(self.view, self.shown))] if self.shown else found

    def paint(self, pen: Pen, box: Box) -> None:
        page, listed = box.inset(24, 20), [unit for unit in self.hidden if unit.bought_with is None]
        side = page.cut_right(340, 16)
        words = "These are yours, and have yet to be revealed. Those on the table have a line round them."
        title = f"Your {self.view.scenario.traitors_called()}"
        self.paint_heading(pen, page, title, words if self.hidden else "None is left to reveal.")
        self._paint_table(pen, page)
        pen.buttons(
            side.cut_bottom(40, 14),
            [Command("Hide it again", self.leave, "space escape")],
            main=not self.attacking,
        )
        if self.attacking:
            self._paint_answers(pen, side, self.attacking)
        if listed:
            rows = side.cut_top(min(56 * len(listed), side.height // 2), 8)
            for unit, row in pen.rows(rows, "units", listed, 50, 6):
                self.paint_unit(pen, row, unit, None, picked=True)
            self.paint_card(pen, side)

    def _paint_table(self, pen: Pen, box: Box) -> None:
        table = Surface(pen.px(box).size, depth=32)
        camera = Camera.fit(table.get_rect(), self.view.table, self.window.scale)
        picture.paint(table, camera, self.view, self.overlays())
        pen.image(box, table)
