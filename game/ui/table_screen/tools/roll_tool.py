"""Rolling: one unit, the rest, or real dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from game.render.core import theme
from game.render.overlays import Overlay, UnitOutline
from game.rules.dice.chances import dice_name
from game.rules.engine.roll_again import ROLL_AGAIN
from game.rules.model.log import LogLine
from game.rules.model.questions import AskRoll
from game.rules.model.units import Unit
from game.rules.model.wording import does, inches
from game.rules.movement.pursuit import quarry_of
from game.rules.odds.movement_odds import regroup_odds, reserve_odds
from game.rules.positions.distances import footprints_of, gap_to
from game.ui.kit.commands import Command
from game.ui.table_screen import keys, odds_overlays
from game.ui.table_screen.dialogs.real_dice import RealDiceDialog
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import QuestionTool, UnitRow, UnitSection
from game.ui.table_screen.unit_text import strength_text


class RollTool(QuestionTool[AskRoll]):
    """This tool makes the pending roll, with the game's dice or real ones, and shows what hangs on it."""

    def __init__(self, session: Session, question: AskRoll) -> None:
        super().__init__(session, question)
        if question.purpose == "roll_off":
            self.side = None
        # Once a round of rolls has begun, the next unit's button tells nothing.
        self.tells_result = not (question.units and self._rolled)
        last = self.view.log[-1] if self.view.log else None
        if last and last.kind == "reroll" and question.follows and question.title == ROLL_AGAIN:
            first, needs = " ".join(map(str, last.dice)), question.text.partition(". ")[2]
            self.text = f"The first roll was {first}. {last.text}. {needs}"
        self._previews: dict[str, list[Overlay]] = {}

    @property
    def next(self) -> Unit | None:
        """Return the unit that a click would roll for."""
        pointed = self.session.pointed
        return self.view.units.get((pointed if pointed in self.question.units else self.question.unit) or "")

    def shows(self) -> object:
        return self.next and self.next.id

    def headline(self) -> tuple[str, str] | None:
        view, unit, purpose, odds = self.view, self.next, self.question.purpose, self.window.settings.odds
        if unit is None:
            return None
        if purpose == "pursue" and (quarry := quarry_of(view, unit)):
            return f"{does(unit, 'chase')} {quarry.name}", f"{gap_to(view, unit, quarry):.1f}″ away"
        if purpose == "reserve_roll" and odds:
            return unit.name, f"{odds_overlays.chance_text(reserve_odds(view, unit))} to arrive"
        if purpose == "regroup" and odds:
            return unit.name, f"{odds_overlays.chance_text(regroup_odds(view, unit))} to regroup"
        return (unit.name, "") if self.question.units else None

    def _roll(self, unit: Unit | None) -> None:
        if self.window.settings.real_dice:
            self._type(unit)
        else:
            self.session.roll(unit=unit.id if unit else None)

    def _type(self, unit: Unit | None) -> None:
        asked = self.question
        title = f"{asked.title}: {unit.name}" if unit and asked.units else asked.title
        done = partial(self.session.roll, unit=unit.id if unit else None)
        RealDiceDialog(self.window, title, self.text, asked.dice, done).open()

    def main(self) -> Command:
        verb = "Enter" if self.window.settings.real_dice else "Roll"
        # "4D6" would suggest a total, and these dice are seldom added up.
        count = self.question.dice
        dice = (
            f"{count} dice"
            if self.question.purpose == "drift"
            or (self.question.purpose in ("how_many", "strength") and count > 1)
            else dice_name(count)
        )
        return keys.MAIN.does(partial(self._roll, self.next), f"{verb} {dice}")

    def others(self) -> list[Command]:
        session, asked = self.session, self.question
        if self.window.settings.real_dice:
            roll = partial(session.roll, unit=self.next.id if self.next else None)
            return [Command("Roll it for me", roll, keys.SUGGEST.key)]
        found = [keys.REAL_DICE.does(partial(self._type, self.next))]
        if asked.units or self.view.set_up:
            found.insert(0, keys.THE_REST.does(session.play_rolls, "Roll the rest"))
        return found if self.view.set_up else [*found, *self.for_me()]

    def update(self, seconds: float) -> bool:
        session = self.session
        if self.question.follows and session.just_acted and not session.playback.playing:
            session.just_acted = False
            self._type(self.next)
        return False

    def choose(self, unit: Unit) -> None:
        if unit.id in self.question.units or (unit.id == self.question.unit and not self.question.follows):
            self._roll(unit)
        else:
            super().choose(unit)

    @cached_property
    def _rolled(self) -> dict[str, LogLine]:
        """Return the log's line for each unit that has had this roll."""
        at = self.view.at
        while at and isinstance(asked := self.session.view_at(at - 1).question, AskRoll):
            if asked.purpose != self.question.purpose:
                break
            at -= 1
        lines = self.view.log.since(at)
        return {line.unit: line for line in lines if line.unit and line.kind == self.question.purpose}

    def section(self) -> UnitSection | None:
        if not self.question.units:
            return None
        units = [
            unit for id, unit in self.view.units.items() if id in self._rolled or id in self.question.units
        ]
        heading = self.view.scenario.group_name(units[0].group or "Units")
        return UnitSection(
            heading, f"{len(self._rolled)} of {len(units)} rolled", [self._row(u) for u in units]
        )

    def _row(self, unit: Unit) -> UnitRow:
        row, line = self.row(unit), self._rolled.get(unit.id)
        if line is None or line.at > self.session.told.at:
            note = f"{strength_text(unit)} · {'rolling' if line else 'to roll'}"
            return replace(row, note=note, chosen=unit is self.next)
        good = unit.engaged or bool(line.passed)
        note = f"{strength_text(unit)} · {self._result(unit, line)}"
        return replace(row, note=note, dice=line.dice, note_colour=theme.WARNING if good else theme.MUTED)

    def _result(self, unit: Unit, line: LogLine) -> str:
        if line.moved is None:
            return "arriving" if line.passed else "not yet"
        if unit.engaged:
            return "in base contact"
        if line.kind == "pursue" and (quarry := quarry_of(self.view, unit)):
            return f"{gap_to(self.view, unit, quarry):.1f}″ short"
        return inches(line.moved)

    @cached_property
    def _gaps(self) -> list[Overlay]:
        units = self.view.units
        pursuers = [units[id] for id in self._rolled if self.question.purpose == "pursue"]
        pairs = [(unit, units[unit.quarry]) for unit in pursuers if unit.quarry and not unit.engaged]
        return [
            line
            for unit, quarry in pairs
            for line in odds_overlays.gap_line(unit.footprints, quarry.footprints)
        ]

    def _preview(self, unit: Unit) -> list[Overlay]:
        view, purpose, odds = self.view, self.question.purpose, self.window.settings.odds
        found: list[Overlay] = [UnitOutline(tuple(footprints_of(view, unit)))]
        if purpose == "flee":
            found += odds_overlays.flight_lane(view, unit, unit.footprints, self.colour, odds)
        elif purpose == "pursue" and odds:
            found += odds_overlays.pursuit_bands(view, unit, self.colour)
        elif purpose == "pursue" and (quarry := quarry_of(view, unit)):
            found += odds_overlays.gap_line(unit.footprints, quarry.footprints)
        elif purpose in ("fall_back", "regroup", "morale"):
            found += odds_overlays.fall_back_lane(view, unit, self.colour, odds)
        return found

    def overlays(self) -> Sequence[Overlay]:
        if (unit := self.next) is None:
            return ()
        if unit.id not in self._previews:
            self._previews[unit.id] = [*self._gaps, *self._preview(unit)]
        return self._previews[unit.id]
