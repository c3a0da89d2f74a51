"""When nothing is being asked: a replay, a pilot at work, or a finished game."""

from collections.abc import Sequence
from functools import cached_property, partial

from game.play.seats import lone_person
from game.render.overlays import BlastOrFlame, Overlay
from game.rules.missions.scoring import outcome
from game.rules.model.sides import Side
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.coach_overlays import turning_point_overlays
from game.ui.table_screen.dialogs import rematch
from game.ui.table_screen.dialogs.chart import chart_command
from game.ui.table_screen.dialogs.score_sheet import ScoreSheet
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool


class ReplayTool(Tool):
    """This tool offers to play the replay or go back to the game, while an earlier moment is on show."""

    tells_result = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.title = "Replay"
        self.text = (
            "You are looking back, and nothing is undone. The game goes on from the end of the timeline."
        )
        self._turning_point: list[Overlay] = []
        if found := session.coach.turning_point_at(session.cursor):
            number, point = found
            self.side, self.title, self.text = point.favours, f"Turning point {number}", point.sentence
            if session.cursor < point.after.at:
                self._turning_point = turning_point_overlays(
                    self.view, session.view_at(point.after.at), point
                )

    def headline(self) -> tuple[str, str]:
        asked = self.view.question
        return asked.title if asked else "", f"{self.view.at:,} of {self.session.last_moment:,}"

    def main(self) -> Command:
        return keys.MAIN.does(self.session.play_or_pause, "Pause" if self.session.replaying else "Play")

    def others(self) -> list[Command]:
        session = self.session
        chart = chart_command(session, "Back to the chart" if session.coach.has_reviewed else "")
        return [
            *([] if chart.off else [chart]),
            Command("Back to the game", partial(session.seek, session.last_moment), "end"),
            rematch.play_on_command(session),
        ]

    @cached_property
    def _markers(self) -> list[Overlay]:
        return [BlastOrFlame(line.marker) for line in self.view.log.since(self.view.at - 1) if line.marker]

    def overlays(self) -> Sequence[Overlay]:
        return [*self._markers, *self._turning_point]


class AutopilotTool(Tool):
    """This tool offers to stop or hurry a pilot that is playing for the players."""

    tells_result = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.side = session.question.side if session.question else None
        self.title = session.pilot_title
        self.text = "Stop at any moment to take over. Undo takes it back."

    def headline(self) -> tuple[str, str] | None:
        return (self.view.question.title, "") if self.view.question else None

    def main(self) -> Command:
        return keys.MAIN.does(self.session.stop, "Stop")

    def others(self) -> list[Command]:
        return [Command("Finish at once", self.session.hurry, "enter")]

    def cancel(self) -> bool:
        self.session.stop()
        return True


class GameOverTool(Tool):
    """This tool shows the result of a finished game, and offers a rematch or a replay."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        result = outcome(self.view)
        assert result
        self.side = result.winner if isinstance(result.winner, Side) else None
        self.title, self.text = "The battle is over", f"{result.why}."
        if self.side and (person := lone_person(session.seats)):
            self.title = "You win" if self.side is person else "The computer wins"

    def _show_result(self) -> None:
        self.window.push(ScoreSheet(self.session))

    def main(self) -> Command:
        return keys.MAIN.does(self._show_result, "See the result")

    def others(self) -> list[Command]:
        replay = Command("Replay", self.session.play_or_pause, "p")
        return [chart_command(self.session), rematch.rematch_command(self.session), replay]

    def update(self, seconds: float) -> bool:
        if self.session.just_acted and not self.session.playback.playing:
            self.session.just_acted = False
            self._show_result()
        return False
