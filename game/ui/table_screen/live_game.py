"""A game as the window has it: every change passes here, to be animated and autosaved."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from game.advisor.advice import Advice
from game.advisor.suggest import NoRoom
from game.files.backups import write_with_backup
from game.files.disk import file_stamp
from game.files.errors import FileError
from game.files.saves.record import RecordedAction
from game.play.autopilot import Pilot
from game.play.autosave import Autosave
from game.play.computer import Computer
from game.play.game import Game
from game.play.rematch import NewDiceRematch, NextGame, SameDiceRematch, change_roles, secret_is_unrevealed
from game.play.seats import Seats, is_computers, knows_attack_is_loyal, may_arrange_fight, open_keeper
from game.play.thinker import Thinker, Thought
from game.play.timeline import TimelineMark
from game.play.undo import Undo
from game.render.animation.playback import Playback
from game.render.core import theme
from game.rules.gate import Refusal
from game.rules.model.actions import Action, Choose, LeaveOut, Override, PickSecretly, RemoveCasualties
from game.rules.model.matchup import Matchup
from game.rules.model.questions import AskDeploy, AskPhase, AskRoll, Question
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.special_rules.ordered_rules import UsableRule
from game.ui.kit import dialogs
from game.ui.kit.window import Window
from game.ui.table_screen.coach import Coach
from game.ui.table_screen.computer_pace import ComputerPace
from game.ui.table_screen.empty_phases import is_declaring, passed_over

TO_THE_END = "Playing to the end"


def sentences(reasons: Iterable[str]) -> str:
    """Return reasons as one string, each ending in a full stop."""
    return " ".join(reason.rstrip(".") + "." for reason in reasons)


class LiveGame:
    """It stands between the table screen and its game, which no other part of the screen may touch.

    So every change is animated and autosaved, and there is one place that decides which View is given out.
    """

    def __init__(self, window: Window, game: Game) -> None:
        self.window, self.game = window, game
        self.colours = theme.side_colours(game.matchup.armies)
        self.playback = Playback(self.view)
        self.thinker = Thinker(game, lambda: window.real_time)
        """It runs the advisor in the background. A dialog that waits for it must call its `update`."""
        self.computer = Computer(game, self.thinker)
        self.coach = Coach(self.thinker, self._advised_moment)
        self.pace = ComputerPace()
        self.autosave = Autosave(game)
        self.unsaved: FileError | None = None
        """Why the last autosave failed."""
        self.selected: str | None = None
        self.pointed: str | None = None
        """The unit under the pointer, on the table or in the list."""
        self.shifting = False
        """Whether the players are moving models by hand."""
        self.aimed_rule: tuple[str, UsableRule] | None = None
        """The unit and the special rule whose target is being picked."""
        self.arranging: str | None = None
        """A unit whose combat the players are arranging, amid a phase's orders or ahead of the computer."""
        self.obstacle_facing = 0.0
        """Each obstacle is held at the angle at which the last one was put down."""
        self.replaying = False
        self.just_acted = False
        """Whether this moment was reached by playing, and not by undoing, opening or seeking."""
        self.pilot: Pilot | None = None
        self.pilot_title = ""
        self.hurried = False
        """Whether the pilot is to finish without animation."""
        self._pilot_waits_at: int | None = None
        self._may_arrange = -1, False
        self._passed_over: dict[int, str] = {}
        """What to say of the phases that had nothing in them, once the animation reaches each moment."""
        self.keep()

    # What may be seen

    @property
    def view(self) -> View:
        """Return the view at the timeline's cursor: an onlooker's, unless a person keeps a secret alone."""
        return self.game.shown(open_keeper(self.seats, self.matchup.scenario))

    @property
    def told(self) -> View:
        """Return the view as far as the animation has got, so that words give no result before its dice."""
        return self.playback.shown

    @property
    def present(self) -> View:
        """Return an onlooker's view of the latest moment, wherever the timeline's cursor is."""
        return self.game.view()

    def view_at(self, at: int) -> View:
        """Return an onlooker's view of any moment."""
        return self.game.view(at)

    def private_view(self, side: Side) -> View:
        """Return the latest moment as one side knows it, for showing only behind a hand-over screen."""
        return self.game.view(side=side)

    def views_to_cursor(self, side: Side | None) -> list[View]:
        """Return every moment up to the timeline's cursor, as a side or an onlooker knows it."""
        return self.game.views(side, self.game.cursor)

    @property
    def matchup(self) -> Matchup:
        """Return the mission, armies and table that the game began with."""
        return self.game.matchup

    @property
    def question(self) -> Question | None:
        """Return what the game is waiting for at the latest moment, or None once it is over."""
        return self.game.question

    @property
    def revision(self) -> int:
        """Return a number that starts at 0 and goes up whenever the game changes."""
        return self.game.revision

    @property
    def dice_in_the_air(self) -> bool:
        """Return whether the animation has yet to show how a roll fell."""
        return self.playback.playing and any(line.dice for line in self.view.log.since(self.told.at))

    @property
    def piloted(self) -> bool:
        """Return whether a pilot is playing, and not waiting for the players."""
        return self.pilot is not None and self._pilot_waits_at != self.game.revision

    @property
    def playing_to_the_end(self) -> bool:
        """Return whether Play to the end is under way, or is waiting to go on."""
        return self.pilot is not None and self.pilot_title == TO_THE_END

    # Seats

    @property
    def seats(self) -> Seats:
        """Return the sides that the computer plays, with their skills."""
        return self.game.seats

    @property
    def computer_keeps_secret(self) -> bool:
        """Return whether there is a secret that nobody at the table may see."""
        return self.present.secret_keeper in self.seats and not self.present.over

    @property
    def computer_playing(self) -> bool:
        """Return whether the computer is to play, and nothing holds it up."""
        is_busy = (self.shifting and not self.piloted) or self.arranging is not None
        is_held = self.pace.paused or self.looking_back or is_busy
        return self.computer.to_play and not is_held

    @property
    def computer_rolling(self) -> bool:
        """Return whether the dice of the computer's last action have yet to land, in its own turn."""
        if not self.pace.acted_last or self.looking_back:
            return False
        return self.dice_in_the_air and self.told.active in (None, *self.seats)

    @property
    def may_arrange_fight(self) -> bool:
        """Return whether a person has a model to place or aim in the combat that is about to be fought."""
        if self._may_arrange[0] != self.revision:
            self._may_arrange = self.revision, may_arrange_fight(self.seats, self.present)
        return self._may_arrange[1]

    def seat_players(self, seats: Seats) -> None:
        """Give these sides to the computer and the others to people, and autosave that."""
        self.stop()
        self.game.seat_players(seats)
        self.pace = ComputerPace()
        self.arranging = None
        self.playback.jump(self.view)
        self._changed(acted=False)

    # Acting

    def act(self, action: Action, animate: bool = True) -> bool:
        """Play an action and return whether it was accepted. If it was not, a toast says why."""
        if is_computers(self.seats, self.present, action):
            self.window.toast(f"The computer plays the {' and the '.join(self.seats)}.")
            return False
        self._take_over()
        if not isinstance(action, RemoveCasualties):
            self.coach.said = None
        if not self.unsaved:
            # An earlier toast would read as though it were about this action.
            self.window.notices.toasts.clear()
        return self._took(self.game.act(action), animate)

    def roll(self, faces: Iterable[int] | None = None, unit: str | None = None) -> bool:
        """Make the pending roll, with real `faces` if given, and return whether it was accepted."""
        return self._took(self.game.roll(faces, unit=unit))

    def roll_loose(self, count: int) -> bool:
        """Roll dice for the players' own use into the log, and return whether that was accepted."""
        self._take_over()
        return self._took(self.game.roll_loose(count))

    def suggestion(self) -> Action | None:
        """Return the advisor's answer without playing it, or None for a roll or a finished game."""
        return self.game.suggestion()

    def take_suggestion(self) -> None:
        """Play the advisor's answer, or make the pending roll."""
        self._advised(self.game.take_suggestion)

    def take_advice(self, thought: Thought[Advice]) -> None:
        """Play what the coach has thought of, if that is an action, and keep its reason for the card."""

        def step() -> RecordedAction | Refusal | None:
            action = thought.result().action
            return self.game.act(action) if action else None

        revision = self.revision
        self._advised(step)
        if self.revision != revision:
            self.coach.said = thought.result()

    def _advised_moment(self) -> object:
        return self.revision, self.cursor, self.piloted, self.shifting, self.arranging

    def _advised(self, step: Callable[[], RecordedAction | Refusal | None]) -> None:
        try:
            outcome = step()
        except NoRoom as error:
            self.stop()
            is_reserved = isinstance(self.question, AskDeploy) and self.question.region is not None
            fate = "hold this one in reserve" if is_reserved else "leave this one out of the battle"
            words = f"{error}. Make room by moving or reshaping other units, or {fate}."
            leave_out = partial(self.act, LeaveOut(error.unit))
            dialogs.confirm(
                self.window, "No room", words, "Hold in reserve" if is_reserved else "Leave it out", leave_out
            )
            return
        except Exception:
            self.stop()  # Or the pilot would meet the same fault in every frame.
            raise
        if outcome is None:
            self._pilot_waits_at = self.game.revision
        elif not self._took(outcome):
            self.stop()

    def _took(
        self, outcome: RecordedAction | Refusal, animate: bool = True, by_computer: bool = False
    ) -> bool:
        if isinstance(outcome, Refusal):
            self.window.toast(sentences(outcome.reasons), bad=True)
            return False
        before = self.playback.view
        self.pace.still, self.pace.acted_last = 0.0, by_computer
        self._show(animate)
        while self._take_what_follows():
            self._show()
        now = self.view
        if not isinstance(outcome.action, Override):
            self.pace.paused = False
        if not self.computer.to_play and now.active not in self.seats:
            self.pace.hurried = False
        moved_on = (before.step, before.active, before.phase) != (now.step, now.active, now.phase)
        if moved_on or is_declaring(now):
            self.coach.said, self.coach.passed = None, set()
            self.selected = self.arranging = None
            if not (self.playing_to_the_end or isinstance(self.pilot, SameDiceRematch)):
                self._passed_over[now.at] = " ".join(passed_over(self.view_at, before.at, now))
        self._changed(acted=True)
        return True

    def _take_what_follows(self) -> bool:
        """Take an action that needs nobody's decision, and return whether there was one."""
        asked = self.game.question
        if isinstance(asked, AskRoll) and asked.follows and not self._players_roll_real_dice():
            return not isinstance(self.game.roll(), Refusal)
        if knows_attack_is_loyal(self.view) and not isinstance(self.pilot, SameDiceRematch):
            return not isinstance(self.game.act(Choose("allow"), joins=True), Refusal)
        return False

    def _players_roll_real_dice(self) -> bool:
        return self.window.settings.real_dice and not self.computer.to_play

    def _show(self, animate: bool = True) -> None:
        if not animate or self.hurried:
            self.playback.jump(self.view)
        elif self.window.settings.animation_speed and not (self.pace.hurried and self.pace.acted_last):
            self.playback.play(self.view)
        else:
            self.playback.cut(self.view)

    def _changed(self, acted: bool) -> None:
        self.just_acted, self.replaying, self.aimed_rule = acted, False, None
        if self.piloted or not acted:
            self.coach.said = None
        view = self.view
        is_open = isinstance(view.question, AskPhase) or (self.computer.to_play and self.may_arrange_fight)
        if self.arranging and not (is_open and view.units[self.arranging].engaged):
            self.arranging = None
        self.keep()
        self.window.refresh()

    def name_players(self, names: Mapping[Side, str]) -> None:
        """Give the players these names, and autosave them."""
        self.game.name_players(names)
        self.playback.jump(self.view)
        self.keep()
        self.window.refresh()

    # Saving

    @property
    def save_path(self) -> Path | None:
        """Return the save that the game was opened from or last saved to, which is never an autosave."""
        return self.game.path

    @property
    def save_has_changed(self) -> bool:
        """Return whether something else has written the save since this game opened or wrote it."""
        return file_stamp(self.game.path) not in (None, self.game.stamp)

    def save(self, path: Path) -> Path | None:
        """Save the game to a file, and return the backup of any that it replaced.

        Raises FileError, and then any file that was there is still whole.
        """
        return write_with_backup(path, lambda: self.game.save(path))

    def rescue(self) -> Path | None:
        """Return a file that holds the game as it stands, autosaving if need be, or None if that fails."""
        if self.game.source and not self.game.revision:
            return self.game.source
        self.keep()
        return None if self.unsaved else self.autosave.path

    def keep(self) -> None:
        """Autosave the game, and tell the player when that begins to fail."""
        was, self.unsaved = self.unsaved, self.autosave.keep()
        if self.unsaved and not was:
            self.window.toast(f"The game could not be autosaved. {self.unsaved}", bad=True)

    # Undo

    def next_undo(self) -> Undo | None:
        """Return what `undo` would take back, or None if there is nothing to undo."""
        return self.game.next_undo()

    def pick_undone_by(self, undo: Undo) -> Iterable[str] | None:
        """Return the units of the secret pick that an undo goes back into, or None for any other undo."""
        if (asked := self.view_at(undo.to).question) and asked.side in self.seats:
            return None
        action = self.game.deeds[undo.to].action
        return action.secret.units if undo.into_secret_pick and isinstance(action, PickSecretly) else None

    @property
    def can_redo(self) -> bool:
        return self.game.can_redo

    def undo(self) -> None:
        self._rewrite(self.game.undo)

    def redo(self) -> None:
        self._rewrite(self.game.redo)

    def _rewrite(self, change: Callable[[], object]) -> None:
        self.stop()
        self._passed_over.clear()
        change()
        # Or it would at once do again what was undone, and nothing could be redone.
        self.pace = ComputerPace()
        self.pace.paused = self.can_redo
        self._show(animate=False)
        self._changed(acted=False)

    # Pilots

    def stop(self) -> None:
        """Stop the pilot, and give the game back to the players."""
        self.pilot, self.hurried = None, False
        self.window.refresh()

    def _take_over(self) -> None:
        if self.piloted:
            self.stop()

    # Playing again, as a new game that leaves this one whole

    def rematch(self, same_dice: bool, fresh_pick: bool) -> None:
        """Go on to a new game that plays this one's set-up again."""
        rematch = (SameDiceRematch if same_dice else NewDiceRematch)(self.game, fresh_pick=fresh_pick)
        self._go_on_to(NextGame(rematch.game, rematch))

    def change_roles(self) -> None:
        """Go on to a new game in which the players have changed roles."""
        self._go_on_to(NextGame(change_roles(self.game)))

    def play_on(self, fresh_pick: bool) -> None:
        """Go on to a new game from the timeline's cursor, with a fresh pick if none has been revealed."""
        if fresh_pick and secret_is_unrevealed(self.view_at(self.cursor)):
            rematch = SameDiceRematch.up_to(self.game, self.cursor)
            self._go_on_to(NextGame(rematch.game, rematch, hurried=True))
        else:
            self._go_on_to(NextGame(self.game.until(self.cursor)))

    def _go_on_to(self, following: NextGame) -> None:
        self.window.screen.leaving(partial(self.window.show_next_game, following))

    # The timeline

    @property
    def cursor(self) -> int:
        """Return the moment that the timeline shows."""
        return self.game.cursor

    @property
    def last_moment(self) -> int:
        """Return the moment at the end of the timeline, from which the game goes on."""
        return self.game.at

    @property
    def looking_back(self) -> bool:
        """Return whether the timeline shows a moment before the last."""
        return self.game.looking_back

    def landmarks(self) -> Sequence[TimelineMark]:
        """Return the moments at which each step, turn and phase began."""
        return self.game.landmarks()

    def seek(self, at: int) -> None:
        """Move the timeline's cursor to a moment. Nothing is undone."""
        self._take_over()
        self.replaying = self.just_acted = self.pace.acted_last = False
        self.pointed = self.aimed_rule = None
        self.playback.jump(self.game.seek(at))
