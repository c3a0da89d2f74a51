"""A game in progress."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from game.advisor.skills import Skill
from game.files.disk import FileStamp, file_stamp
from game.files.saves.json_format import AUTOSAVE, EARLIER
from game.files.saves.reading import read_save
from game.files.saves.record import GameRecord, RecordedAction, SkillName
from game.files.saves.writing import write_save
from game.play.dice_roller import Dice
from game.play.seats import ChosenSeats, Seats, is_computers, lone_person, tidy_seats
from game.play.timeline import TimelineMark, timeline_marks
from game.play.undo import Undo, renumbered
from game.rules import gate
from game.rules.gate import Refusal
from game.rules.model.actions import Action, PickSecretly, Remark, Roll, RollLoose, Secret
from game.rules.model.events import PhaseBegan
from game.rules.model.matchup import Matchup
from game.rules.model.player_names import tidy_names
from game.rules.model.questions import AskRoll, AskSecretPick, Phase, Question
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.view import View

Seed = int | str | None


class Game:
    """The record of a game, with the state at each moment: moment N is after N actions.

    Each way of acting returns the RecordedAction, or a Refusal that changed nothing. It begins a new gesture,
    which is one undo, unless `joins` is set or it happens inside `with game.gesture()`.
    """

    def __init__(
        self,
        record: GameRecord,
        states: Sequence[State] | None = None,
        *,
        seed: Seed = None,
        faces: Iterable[int] = (),
    ) -> None:
        """Takes up a record where it ends. `states` are its own, if the caller has them already."""
        self.matchup = record.matchup
        self.seats: Seats = tidy_seats(record.seats)
        """The computer plays these sides, at these skills. `seat_players` changes them."""
        self.path: Path | None = None
        """The save that it was opened from or last saved to. Never an autosave."""
        self.stamp: FileStamp | None = None
        """That save had this stamp at the time."""
        self.source: Path | None = None
        """The save or autosave that it was opened from."""
        self.revision = 0
        """Goes up whenever the record changes."""
        self.arranged_pick: Secret | None = None
        """If set, it is the suggestion for the secret pick."""
        self._opening = record.opening
        self._deeds = list(record.deeds)
        self._states = record.states() if states is None else list(states)
        self._views: list[dict[Side | None, View]] = [{} for _ in self._states]
        self._undone: list[list[RecordedAction]] = []
        self._cursor: int | None = None
        self._gesture_began: int | None = None
        self._landmarks: list[TimelineMark] | None = None
        # A game resumed with the seed that it began with must not roll its first dice over again.
        self._dice = Dice(f"{seed} from {self.at}" if seed is not None and self.at else seed, faces)
        self._advisor_seed = random.SystemRandom().getrandbits(64) if seed is None else seed

    @classmethod
    def new(
        cls,
        matchup: Matchup,
        *,
        seed: Seed = None,
        faces: Iterable[int] = (),
        seats: ChosenSeats | None = None,
    ) -> "Game":
        """Starts a game of a match-up, with the computer in any `seats`.

        The dice show `faces` first, and then follow the seed, or else the system's randomness.
        """
        begun = gate.begin(matchup)
        game = cls(GameRecord(matchup, begun.events, ()), [begun.state], seed=seed, faces=faces)
        game.seats = tidy_seats(seats or {})
        return game

    @classmethod
    def open(cls, path: Path | str, *, seed: Seed = None, faces: Iterable[int] = ()) -> "Game":
        """Opens a save or an autosave, with dice as for `new`. Raises FileError."""
        saved = read_save(Path(path))
        game = cls(saved.record, saved.states, seed=seed, faces=faces)
        game.opened_from(Path(path))
        return game

    def opened_from(self, path: Path) -> None:
        """Notes the file that the game came from. Unless it is an autosave, it becomes `path` too."""
        self.source = path
        self.path = None if path.suffix in (AUTOSAVE, EARLIER) else path
        self.stamp = file_stamp(self.path)

    def save(self, path: Path | str) -> None:
        """Writes the game to a file. If it raises FileError, any file that was there is still whole."""
        write_save(self.record(), self.view(), Path(path))
        self.path, self.stamp = Path(path), file_stamp(Path(path))

    def until(self, at: int, *, seed: Seed = None, faces: Iterable[int] = ()) -> "Game":
        """Returns a new game that goes on from a moment of this one, which stays as it is."""
        self._require_moment(at)
        record = replace(self.record(), deeds=tuple(self._deeds[:at]))
        return Game(record, self._states[: at + 1], seed=seed, faces=faces)

    def name_players(self, names: Mapping[Side, str]) -> None:
        """Gives the players these names at every moment. It is not an action, so undo leaves them alone.

        A side that is left out or blank has no name. Raises ValueError for a name that is too long.
        """
        if (names := tidy_names(names)) == self.matchup.player_names:
            return
        self.matchup = replace(self.matchup, player_names=names)
        self._states = [replace(state, matchup=self.matchup) for state in self._states]
        self._views = [{} for _ in self._states]
        self.revision += 1

    def seat_players(self, seats: ChosenSeats) -> None:
        """Has the computer play these sides at these skills, and people any others.

        It is not an action, so undo leaves the seats alone. Raises ValueError for an unknown skill.
        """
        if (tidied := tidy_seats(seats)) != self.seats:
            self.seats = tidied
            self.revision += 1

    # Looking

    @property
    def at(self) -> int:
        """Returns the present moment, which is the number of actions so far."""
        return len(self._deeds)

    @property
    def deeds(self) -> Sequence[RecordedAction]:
        """Returns the actions so far, with their events: `deeds[n]` leads from moment n to the next.

        They hold the secret pick, so they are not for showing.
        """
        return self._deeds

    def record(self) -> GameRecord:
        """Returns all that a save would hold of the game as it stands."""
        seats: dict[Side, SkillName] = {side: skill.value for side, skill in self.seats.items()}
        return GameRecord(self.matchup, self._opening, tuple(self._deeds), seats)

    def view(self, at: int | None = None, side: Side | None = None) -> View:
        """Returns what a side may know at a moment: by default, an onlooker at the present."""
        at = self.at if at is None else at
        self._require_moment(at)
        views = self._views[at]
        if side not in views:
            # Plain text such as "defender" is the same key as its Side, so it must give the same view.
            views[side] = self._states[at].view(None if side is None else Side(side))
        return views[side]

    def as_if_in(self, phase: Phase) -> View:
        """Returns an onlooker's view of the present, as if the active side were now beginning a phase."""
        state = self._states[-1]
        assert state.active
        return state.after([PhaseBegan(state.turn, state.active, phase)]).view()

    def views(self, side: Side | None = None, until: int | None = None) -> list[View]:
        """Returns a side's or an onlooker's view of each moment, from 0 to `until` or the present."""
        return [self.view(at, side) for at in range((self.at if until is None else until) + 1)]

    @property
    def question(self) -> Question | None:
        """Returns what the game is waiting for, or None once it is over."""
        return self._states[-1].question

    @property
    def waiting(self) -> Side | None:
        """Returns the side that must answer now, or None once the game is over."""
        return self.question.side if self.question else None

    @property
    def set_up_at(self) -> int | None:
        """Returns the moment at which the first player was settled, or None if that is still to come."""
        return next((state.at for state in self._states if state.first is not None), None)

    def _require_moment(self, at: int) -> None:
        if not 0 <= at <= self.at:
            raise IndexError(f"there is no moment {at}: this game's run from 0 to {self.at}")

    # Acting

    def act(self, action: Action, *, joins: bool = False) -> RecordedAction | Refusal:
        """Takes an action and returns it with its events, or returns a Refusal and changes nothing."""
        outcome = gate.act(self._states[-1], action)
        if isinstance(outcome, Refusal):
            return outcome
        in_gesture = self._gesture_began is not None and self.at > self._gesture_began
        can_join = bool(self._deeds) and not self._deeds[-1].lasting and not self._undone
        deed = RecordedAction(action, outcome.events, joins=can_join and (joins or in_gesture))
        self._undone.clear()
        self._append(deed, outcome.state)
        return deed

    def roll(
        self, faces: Iterable[int] | None = None, *, unit: str | None = None, joins: bool = False
    ) -> RecordedAction | Refusal:
        """Makes the pending roll with the game's dice, or with `faces` typed from real ones.

        `unit` takes another of the question's `units` first. A roll of the game's dice that `follows`
        from an order joins that order's gesture.
        """
        question = self.question
        if not isinstance(question, AskRoll):
            return Refusal(("There is nothing to roll for now",))
        if unit not in (None, question.unit, *question.units):
            return Refusal(("That unit has nothing to roll for now",))
        if faces is None:
            faces, joins = self._dice.roll(question.dice), joins or question.follows
        return self.act(Roll(tuple(faces), None if unit == question.unit else unit), joins=joins)

    def roll_loose(self, count: int) -> RecordedAction | Refusal:
        """Rolls dice for a rule of the players' own, into the log."""
        return self.act(RollLoose(self._dice.roll(count)))

    def suggestion(self, *, unattended: bool = False, skill: Skill | str | None = None) -> Action | None:
        """Returns the advisor's answer, the same each time, or None for a roll or a finished game.

        Unless a `skill` is given, it is that of the side's seat, or `easy` for a person.
        It knows what `advised_side` knows. Raises NoRoom.
        """
        from game.advisor.suggest import suggest

        question = self.question
        if question is None or isinstance(question, AskRoll):
            return None
        if isinstance(question, AskSecretPick) and self.arranged_pick is not None:
            return PickSecretly(self.arranged_pick)
        view, chance = self.view(side=self.advised_side(unattended)), self.advisor_chance()
        skill = skill or self.seats.get(question.side)
        return suggest(view, chance, skill) if skill else suggest(view, chance)

    def advised_side(self, unattended: bool = False) -> Side | None:
        """Returns the side whose View the advisor is given now, or None for an onlooker's.

        That is the side that must answer, unless two people share the screen, where advice could give
        its secret away. Nobody is watching a side that is `unattended`, or making its secret pick.
        """
        private = unattended or self.seats or isinstance(self.question, AskSecretPick)
        return self.waiting if private else None

    def advisor_chance(self) -> random.Random:
        """Returns the advisor's generator for this moment, which knows nothing of the dice."""
        # There is one for each moment, so that the chance spent on the secret pick shifts nothing later.
        return random.Random(f"advisor {self._advisor_seed} at {self.at}")

    def take_suggestion(
        self, *, unattended: bool = False, joins: bool = False, skill: Skill | str | None = None
    ) -> RecordedAction | Refusal:
        """Plays the suggestion, or makes the pending roll. Raises NoRoom."""
        action = self.suggestion(unattended=unattended, skill=skill)
        return self.roll(joins=joins) if action is None else self.act(action, joins=joins)

    @contextmanager
    def gesture(self) -> Iterator[None]:
        """Makes one undo of all that is done inside."""
        outer = self._gesture_began
        self._gesture_began = self.at if outer is None else outer
        try:
            yield
        finally:
            self._gesture_began = outer

    def _append(self, deed: RecordedAction, state: State) -> None:
        self._deeds.append(deed)
        self._states.append(state)
        self._views.append({})
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self._cursor = self._landmarks = None

    # Undo

    def next_undo(self) -> Undo | None:
        """Returns what `undo` would do, or None if there is nothing to undo."""
        start, end = self._last_gesture()
        return Undo.of(self._deeds[start:end], start, self._states[start].question) if end else None

    def undo(self) -> Undo | None:
        """Takes back the last gesture. The remarks that undos have left stay in the log.

        Against the computer, that is the person's last gesture, with all that the computer has done since.
        """
        undo = self.next_undo()
        if undo is None:
            return None
        taken = self._deeds[undo.to :]
        remarks = [deed.action for deed in taken if deed.lasting]
        if undo.remark:
            remarks.append(Remark(undo.remark))
        self._undone.append([deed for deed in taken if not deed.lasting])
        del self._deeds[undo.to :], self._states[undo.to + 1 :], self._views[undo.to + 1 :]
        self._changed()
        for remark in remarks:
            outcome = gate.act(self._states[-1], remark)
            if not isinstance(outcome, Refusal):
                self._append(RecordedAction(remark, outcome.events, lasting=True), outcome.state)
        return undo

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> bool:
        """Puts back the gesture last undone, with the dice that it had, and says whether there was one."""
        if not self._undone:
            return False
        for undone in self._undone.pop():
            deed = renumbered(undone, self.at + 1)
            self._append(deed, self._states[-1].after(deed.events))
        return True

    def _last_gesture(self) -> tuple[int, int]:
        """The moments between which it lies. Only lasting remarks come after it."""
        start, end = self._gesture_before(self.at)
        while end and lone_person(self.seats) and self._is_computers(start):
            start, earlier_end = self._gesture_before(start)
            if not earlier_end:
                return 0, 0
        return start, end

    def _is_computers(self, at: int) -> bool:
        return is_computers(self.seats, self.view(at), self._deeds[at].action)

    def _gesture_before(self, end: int) -> tuple[int, int]:
        while end and self._deeds[end - 1].lasting:
            end -= 1
        start = max(0, end - 1)
        while start and self._deeds[start].joins:
            start -= 1
        return start, end

    # The timeline

    @property
    def cursor(self) -> int:
        """Returns the moment that the timeline shows. Any change brings it back to the present."""
        return self.at if self._cursor is None else self._cursor

    @property
    def looking_back(self) -> bool:
        """Says whether the timeline shows a moment before the present."""
        return self.cursor < self.at

    def seek(self, at: int) -> View:
        """Moves the cursor as near to a moment as there is one, and returns its view. Nothing is undone."""
        self._cursor = max(0, min(at, self.at))
        return self.shown()

    def shown(self, side: Side | None = None) -> View:
        """Returns a side's or an onlooker's view at the cursor."""
        return self.view(self.cursor, side)

    def landmarks(self) -> Sequence[TimelineMark]:
        """Returns the marks on the timeline where each step, turn and phase begins."""
        if self._landmarks is None:
            self._landmarks = timeline_marks(self._states)
        return self._landmarks
