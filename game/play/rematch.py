"""Playing a set-up again. Each rematch is a new game, and leaves the original whole.

The window takes one action at a time from `Rematch.step`, and animates it. Whenever that gives None
the players must answer, and afterwards the rematch carries on until it is `finished`.
`Game.until` is the other kind: playing on from any moment.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from game.files.saves.record import RecordedAction
from game.play.game import Game, Seed
from game.rules.model import actions as do
from game.rules.model.actions import Action, StandingOrder
from game.rules.model.matchup import Matchup
from game.rules.model.questions import (
    AskChoice,
    AskDeploy,
    AskMove,
    AskPick,
    AskPlace,
    AskRoll,
    AskSecretPick,
    Topic,
)
from game.rules.model.scenario import RolledMove
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.rules.model.view import View
from game.table.shapes import Pose

Placing = do.Place | do.Board | do.LeaveOut | do.HoldInReserve


def has_secret_pick(matchup: Matchup) -> bool:
    """Says whether a match-up's scenario has a secret pick."""
    return matchup.scenario.secret_pick is not None


def secret_is_unrevealed(view: View) -> bool:
    """Says whether, in an onlooker's view, a pick has been made and none of it revealed."""
    return view.secret_keeper is not None and not view.traitors


def armies_can_swap(matchup: Matchup) -> bool:
    """Says whether each army is as legal in the other role as in its own."""
    return len(_swapped(matchup).faults()) <= len(matchup.faults())


def change_roles(
    original: Game, *, swap_armies: bool | None = None, seed: Seed = None, faces: Iterable[int] = ()
) -> Game:
    """Returns a new game with the same table and armies, in which the players have changed roles.

    Each player takes their army into the other role if `armies_can_swap`. If not, as when one role has
    half the points, the armies keep their roles and the players change seats. `swap_armies` overrules that.
    """
    matchup = original.matchup
    swap = armies_can_swap(matchup) if swap_armies is None else swap_armies
    names = {side.other: name for side, name in reversed(matchup.player_names.items())}
    matchup = replace(matchup, player_names=names)
    seats = {side.other: skill for side, skill in original.seats.items()}
    return Game.new(_swapped(matchup) if swap else matchup, seed=seed, faces=faces, seats=seats)


def _swapped(matchup: Matchup) -> Matchup:
    return replace(matchup, armies={side: matchup.armies[side.other] for side in Side})


class Rematch(ABC):
    """Feeds the set-up of an old game to a new one, which is its `game`."""

    def __init__(
        self, original: Game, *, fresh_pick: bool = True, seed: Seed = None, faces: Iterable[int] = ()
    ) -> None:
        self.game = original.until(0, seed=seed, faces=faces)
        self.fresh_pick = fresh_pick
        self._deeds = original.deeds[: original.set_up_at]
        self._waiting_since: int | None = None

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Says whether there is nothing more to take from the old game."""

    def step(self) -> RecordedAction | None:
        """Plays one action, or gives None when it is for the players to act. It waits after an undo."""
        game = self.game
        # The window may ask every frame, and a choice that did not fit still does not.
        if game.revision == self._waiting_since or game.can_redo or self.finished:
            return None
        deed = self._step()
        if deed is None:
            self._waiting_since = game.revision
        return deed

    def run(self) -> None:
        """Steps until the players are needed, or it is finished."""
        while self.step():
            pass

    def _leaves(self, action: Action) -> bool:
        """Says whether an old action is the secret pick, and the players are to make it afresh."""
        return self.fresh_pick and isinstance(action, do.PickSecretly)

    @abstractmethod
    def _step(self) -> RecordedAction | None: ...


class NextGame(NamedTuple):
    """Describes a new game that is to take the place of the one on show."""

    game: Game
    rematch: Rematch | None = None
    """It plays the new game's set-up, unless that is left to the players."""
    hurried: bool = False
    """Whether the rematch is to be played without animation."""


class SameDiceRematch(Rematch):
    """A rematch that repeats every action and roll. It ends early if the players do something else."""

    _refused = False

    @classmethod
    def up_to(cls, original: Game, at: int, *, seed: Seed = None) -> "SameDiceRematch":
        """Returns a rematch that repeats a game up to a moment, but with a fresh secret pick.

        It raises ValueError unless `secret_is_unrevealed` at that moment.
        """
        if not secret_is_unrevealed(original.view(at)):
            raise ValueError(f"there is no whole secret to pick afresh at moment {at}")
        rematch = cls(original, seed=seed)
        # An attempt to reveal came to nothing then, and must not succeed now.
        stop, allow = (do.GiveStandingOrder(order) for order in (StandingOrder.STOP, StandingOrder.ALLOW))
        rematch._deeds = deeds = list(original.deeds[:at])
        for place, deed in enumerate(deeds):
            if deed.action in (do.Choose("reveal"), stop):
                deeds[place] = replace(deed, action=allow if deed.action == stop else do.Choose("allow"))
        if original.view(at).standing_order is StandingOrder.STOP:
            deeds.append(RecordedAction(stop, ()))
        return rematch

    @property
    def finished(self) -> bool:
        followed = all(
            new.action == old.action or (_is_pick(old) and _is_pick(new))
            for new, old in zip(self.game.deeds, self._deeds, strict=False)
        )
        return self._refused or not followed or self.game.at >= len(self._deeds)

    def _step(self) -> RecordedAction | None:
        self._match_pauses()
        if self.finished or self._leaves((old := self._deeds[self.game.at]).action):
            return None
        outcome = self.game.act(old.action, joins=old.joins)
        self._refused = not isinstance(outcome, RecordedAction)
        return outcome if isinstance(outcome, RecordedAction) else None

    def _match_pauses(self) -> None:
        """Adds or drops an `allow` where only one of the two games pauses for a reveal.

        A fresh pick forgets who was shown to be loyal, and an older save may pause twice for one unit.
        """
        at, asked, allow = self.game.at, self.game.question, do.Choose("allow")
        pauses = isinstance(asked, AskChoice) and asked.topic is Topic.REVEAL
        before, (old, *after) = self._deeds[:at], self._deeds[at:]
        if pauses and old.action != allow and not isinstance(old.action, do.Override):
            self._deeds = [*before, RecordedAction(allow, (), joins=True), old, *after]
        elif not pauses and old.action == allow:
            self._deeds = [*before, *after]


def _is_pick(deed: RecordedAction) -> bool:
    return isinstance(deed.action, do.PickSecretly)


class NewDiceRematch(Rematch):
    """A rematch that repeats the players' choices, with the dice rolled afresh.

    A choice is kept where the same side is asked for it and the rules still allow it. Units go straight
    to where they last stood, turned about the table's middle if the sides have changed ends.
    """

    def __init__(
        self, original: Game, *, fresh_pick: bool = True, seed: Seed = None, faces: Iterable[int] = ()
    ) -> None:
        super().__init__(original, fresh_pick=fresh_pick, seed=seed, faces=faces)
        self._last = original.view(len(self._deeds))
        self._answers: dict[tuple[int, Side], list[Action]] = {}
        self._pieces: dict[tuple[int, Side], list[Action]] = {}
        """These are the places of each step's markers or obstacles."""
        self._free_moves: dict[tuple[int, str | None], list[Action]] = {}
        self._overrides: dict[int, list[Action]] = {}
        self._placings: dict[str, Placing] = {}
        self._own: list[RecordedAction] = []
        for at, deed in enumerate(self._deeds):
            self._keep(deed.action, original.view(at))

    def _keep(self, action: Action, view: View) -> None:
        if isinstance(view.question, AskMove) and isinstance(action, do.Move | do.TakeBack | do.Done):
            moves = self._free_moves.setdefault((view.step, view.question.unit), [])
            moves[:] = [] if isinstance(action, do.TakeBack) else [*moves, action]
        elif isinstance(action, Placing | do.TakeBack):
            self._placings.pop(action.unit, None)
            if isinstance(action, Placing):
                self._placings[action.unit] = action
        elif isinstance(action, do.PlaceAt) and view.question:
            self._pieces.setdefault((view.step, view.question.side), []).append(action)
        elif isinstance(action, do.Choose | do.Pick | do.PickSecretly | do.Done) and view.question:
            self._answers.setdefault((view.step, view.question.side), []).append(action)
        elif isinstance(action, do.Override) and not _goes_with_the_dice(action, view):
            self._overrides.setdefault(view.step, []).append(action)

    @property
    def finished(self) -> bool:
        view = self.game.view()
        return view.set_up or view.over or view.step > self._last.step

    def _step(self) -> RecordedAction | None:
        for action in self._kept(self.game.view()):
            if not self._leaves(action) and isinstance(outcome := self.game.act(action), RecordedAction):
                self._own.append(outcome)
                return outcome
        if isinstance(self.game.question, AskRoll) and isinstance(
            outcome := self.game.roll(), RecordedAction
        ):
            return outcome
        return None

    def _kept(self, view: View) -> Iterator[Action]:
        """The old choices that may answer the question, in the order to try them."""
        question = view.question
        if question is None:
            return
        so_far = self._this_step(view)
        if isinstance(question, AskDeploy):
            handled = {d.action.unit for d in so_far if isinstance(d.action, Placing | do.TakeBack)}
            waiting = {
                id for id in question.units if view.units[id].place is Whereabouts.UNDEPLOYED
            } - handled
            yield from (self._turned(kept, view) for id, kept in self._placings.items() if id in waiting)
            if waiting:
                return
        overrides = [self._turned(kept, view) for kept in self._overrides.get(view.step, ())]
        for deed in so_far:
            if deed.action in overrides:
                overrides.remove(deed.action)
        yield from overrides
        put = [deed.action for deed in so_far]
        if isinstance(question, AskMove):
            # If the new roll is too short for the old move, the player makes another.
            moves = (
                self._turned(kept, view) for kept in self._free_moves.get((view.step, question.unit), ())
            )
            yield from islice((move for move in moves if move == do.Done() or move not in put), 1)
        if isinstance(question, AskPlace):
            pieces = (self._turned(kept, view) for kept in self._pieces.get((view.step, question.side), ()))
            yield from (piece for piece in pieces if piece not in put)
            # A player who gave up some obstacles does so again, but one who now has more is asked.
            yield from self._answers.get((view.step, question.side), ())
        # Players who have had to place a unit themselves also say when they are done.
        by_hand = isinstance(question, AskDeploy) and any(deed not in self._own for deed in so_far)
        if isinstance(question, AskChoice | AskPick | AskSecretPick | AskDeploy) and not by_hand:
            yield from self._answers.get((view.step, question.side), ())

    def _this_step(self, view: View) -> list[RecordedAction]:
        began = view.at
        while began and self.game.view(began - 1).step == view.step:
            began -= 1
        return list(self.game.deeds[began:])

    def _turned(self, action: Action, view: View) -> Action:
        was, now = self._last.edges.get(Side.ATTACKER), view.edges.get(Side.ATTACKER)
        if was is None or now is not was.opposite:
            return action

        def opposite(pose: Pose) -> Pose:
            return Pose(view.table.width - pose.x, view.table.depth - pose.y, (pose.facing + 180) % 360)

        if isinstance(action, do.Place):
            return replace(action, poses=tuple(map(opposite, action.poses)))
        if isinstance(action, do.Move):
            paths = (replace(path, poses=tuple(map(opposite, path.poses))) for path in action.paths)
            return replace(action, paths=tuple(paths))
        if isinstance(action, do.PlaceAt):
            return replace(action, pose=opposite(action.pose))
        if isinstance(action, do.Shift):
            return replace(action, poses={number: opposite(pose) for number, pose in action.poses.items()})
        return action


def _goes_with_the_dice(action: Action, view: View) -> bool:
    """Whether an override means nothing once the dice have fallen differently."""
    steps = view.scenario.steps[: view.step + 1]
    after_a_move = isinstance(action, do.Shift) and any(isinstance(step, RolledMove) for step in steps)
    return after_a_move or isinstance(action, do.Remark | do.RollLoose | do.Rearrange | do.AimBlows)
