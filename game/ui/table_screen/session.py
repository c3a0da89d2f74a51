"""What goes on by itself as time passes: the computer's play, the pilots and the replay."""

from game.advisor.skills import Skill
from game.play import autopilot
from game.play.autopilot import Pilot, SuggestionPilot
from game.play.errors import Stalled
from game.play.game import Game
from game.play.rematch import SameDiceRematch
from game.play.warm_up import WarmUp
from game.rules.model.questions import AskCasualties, AskRoll
from game.ui.kit.window import Window
from game.ui.table_screen import computer_pace
from game.ui.table_screen.live_game import TO_THE_END, LiveGame, sentences

PILOT_SKILL = Skill.HARD
"""Suggestions play a person's side at this skill."""
_PILOT_PACE = 2.0
_SPEEDS = (1.0, 2.0, 4.0, 8.0, 0.5)
_LATE_PRESS = 0.5
"""For so many seconds after the card changes by itself, a press was meant for the card before."""
_LEAST_BEAT = 0.35
"""Seconds for which a replay shows an action that has no animation."""


class Session(LiveGame):
    """A Session is a LiveGame that plays on by itself, a step in each frame. The table screen has one."""

    def __init__(self, window: Window, game: Game) -> None:
        super().__init__(window, game)
        self.replay_speed = 1.0
        self._warm_up = WarmUp(game)
        self._watched_at = -_LATE_PRESS
        self._beat = 0.0

    # The computer

    @property
    def was_just_watching(self) -> bool:
        """Return whether Space paused the computer or showed a result until a moment ago."""
        return self.window.real_time and self.window.now < self._watched_at + _LATE_PRESS

    def pause_computer(self) -> None:
        """Pause the computer, or let it go on."""
        self.pace.paused, self.pace.hurried = not self.pace.paused, False

    def hurry_computer(self) -> None:
        """Have the computer play without animation until a person's turn, or else slow it down again."""
        self.pace.paused, self.pace.hurried = False, not self.pace.hurried
        self.playback.skip()

    def _play_for_computer(self) -> None:
        speed = self.playback.speed / computer_pace.SPEED
        hurried = self.hurried or self.pace.hurried
        if not self.pace.is_due(self.present, speed, hurried, not self.pilot and self.may_arrange_fight):
            return
        try:
            deed = self.computer.step()
        except Exception as error:
            # Unless it is paused, it meets the same fault in every frame.
            self.pace.paused = True
            self.stop()
            if not isinstance(error, Stalled):
                raise
            words = (
                "The computer has found no legal way to go on. Change the position by hand, or take its seat."
            )
            self.window.toast(f"{words} {sentences([str(error)])}", bad=True)
            return
        if deed:
            self._took(deed, by_computer=True)

    # Pilots

    def start(self, pilot: Pilot, title: str) -> None:
        """Let a pilot play for the players, under this title on the card."""
        self.pilot, self.pilot_title, self._pilot_waits_at = pilot, title, None
        self.selected, self.arranging, self.pace.paused = None, None, False

    def play_set_up(self) -> None:
        """Have suggestions play the rest of the set-up for both sides."""
        self.start(autopilot.whole_set_up(self.game), "Setting up")

    def play_deployment(self) -> None:
        """Have suggestions place the units that are left in this step."""
        self.start(autopilot.rest_of_deployment(self.game), "Deploying")

    def play_arrivals(self) -> None:
        """Have suggestions bring on the units that have yet to arrive in this phase."""
        self.start(autopilot.rest_of_arrivals(self.game), "Bringing them on")

    def play_rolls(self) -> None:
        """Make the rest of the rolls in this step or phase."""
        self.start(autopilot.rest_of_rolls(self.game), "Rolling")

    def play_phase(self) -> None:
        """Have suggestions play the rest of this phase for the side that must answer now."""
        if self.pilot:
            # The other side has already handed its part over.
            rest = autopilot.for_both_sides(self.game, to_the_end=False)
        else:
            rest = autopilot.rest_of_phase(self.game)
        self.start(rest, "Playing the phase")

    def play_to_the_end(self) -> None:
        """Have suggestions play both sides until the game is over."""
        self.start(autopilot.for_both_sides(self.game, to_the_end=True), TO_THE_END)

    def _players_roll(self) -> bool:
        rolls_afresh = isinstance(self.game.question, AskRoll) and not isinstance(self.pilot, SameDiceRematch)
        return rolls_afresh and self._players_roll_real_dice()

    def hurry(self) -> None:
        """Have the pilot finish without animation."""
        self.hurried = True
        self.playback.skip()

    # The replay

    def step_on(self) -> None:
        """Replay the action after the timeline's cursor."""
        self.seek(self.game.cursor)
        self._replay_one()

    def play_or_pause(self) -> None:
        """Play the replay or pause it. From the present, it plays from the start."""
        playing = self.replaying
        self.seek(self.game.cursor if self.game.looking_back else 0)
        self.replaying, self._beat = not playing and self.game.looking_back, 0.0

    def change_speed(self) -> None:
        """Go on to the next speed for replays and for the computer's play."""
        self.replay_speed = _SPEEDS[(_SPEEDS.index(self.replay_speed) + 1) % len(_SPEEDS)]

    def _replay_one(self) -> None:
        self.game.seek(self.game.cursor + 1)
        self._show()
        self._beat = 0.0
        self.replaying = self.replaying and self.game.looking_back

    # Time

    def update(self, seconds: float) -> bool:
        """Let time pass for the animation, replay, pilot and computer, and return whether any is at work."""
        self.playback.speed = (self.window.settings.animation_speed or 1.0) * self._speed()
        if self.computer_playing or self.dice_in_the_air:
            self._watched_at = self.window.now
        had_banner = self.playback.banner is not None
        self.playback.advance(seconds)
        self._beat += seconds * self.playback.speed
        self.pace.still = 0.0 if self.playback.playing else self.pace.still + seconds
        for at in list(self._passed_over):
            if (at <= self.told.at or not self.playback.playing) and (words := self._passed_over.pop(at)):
                self.window.toast(words)
        # The frame that takes in the last thought must show it.
        was_thinking = self.thinker.busy
        self.thinker.update()
        self.coach.update()
        if not self.playback.playing:
            self._go_on()
        self._think_ahead()
        is_at_work = self.replaying or self.piloted or self.computer_playing or self.thinker.busy
        if self.window.real_time and not self.window.input.busy:
            is_at_work |= self._warm_up.work()
        return self.playback.playing or is_at_work or was_thinking or had_banner

    def _speed(self) -> float:
        if self.pilot:
            return _PILOT_PACE
        if self.looking_back:
            return self.replay_speed
        return computer_pace.SPEED * self.replay_speed if self.pace.acted_last else 1.0

    def _go_on(self) -> None:
        if self.replaying and self._beat >= _LEAST_BEAT:
            self._replay_one()
        elif self.looking_back:
            return
        elif self.pilot and self.pilot.finished:
            self.stop()
        elif self.computer_playing and not (self.piloted and not isinstance(self.pilot, SuggestionPilot)):
            # A rematch repeats the computer's old choices too, but no suggestion is made in its name.
            self._play_for_computer()
        elif self.pilot and self._players_roll():
            self._pilot_waits_at = self.game.revision
        elif self.pilot and self.piloted:
            self._step_pilot(self.pilot)

    def _step_pilot(self, pilot: Pilot) -> None:
        if not (isinstance(pilot, SuggestionPilot) and pilot.answers):
            self._advised(pilot.step)
        elif not self.computer.to_play and (thought := self.thinker.suggestion(PILOT_SKILL)).done:
            self._advised(lambda: pilot.step(thought.result()))

    def _think_ahead(self) -> None:
        """The next action is thought of while the last is being shown."""
        if self.question and (self.seats or self.last_moment):
            self.thinker.start()
        pilot = self.pilot if self.piloted else None
        if isinstance(pilot, SuggestionPilot) and not self.computer.to_play:
            if pilot.answers and not pilot.finished:
                self.thinker.suggestion(PILOT_SKILL)
        elif self.computer_playing and (pilot is None or isinstance(pilot, SuggestionPilot)):
            self.computer.think()
        elif isinstance(self.question, AskCasualties) and not (self.computer.to_play or self.looking_back):
            self.coach.ask()

    def close(self) -> None:
        """Stop thinking, as the screen is left."""
        self.thinker.close()
