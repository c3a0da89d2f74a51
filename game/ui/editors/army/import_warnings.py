"""An import's warnings, as a list to tick off. Each leads to the units and weapons that it names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from game.render.core import theme
from game.ui.editors.army.draft import ArmyDraft, UnitPosition
from game.ui.editors.army.rules_and_notes import Chip, paint_chips
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen

_MOST_LEADS = 20
_MOST_SEARCHED = 100
"""Of the warnings, how many are also looked for in the units' notes."""


@dataclass
class RosterWarning:
    """A RosterWarning holds one warning from an import, with the units and weapons that it names."""

    words: str
    units: list[UnitPosition]
    """Where they stood when the army was opened."""
    weapons: list[str]
    done: bool = False


class _Index:
    """The index finds the names in an army that a warning mentions."""

    def __init__(self, draft: ArmyDraft) -> None:
        self.units: dict[str, list[UnitPosition]] = defaultdict(list)
        self.models: dict[str, list[UnitPosition]] = defaultdict(list)
        self.notes: dict[UnitPosition, str] = {}
        for place, unit in draft.units():
            for name in {unit.name, unit.platoon or unit.name}:
                self.units[name].append(place)
            for line in unit.profiles:
                self.models[line.name].append(place)
            below = (note for line in unit.profiles for note in line.notes)
            self.notes[place] = "\n".join([*unit.notes, *below]).casefold()
        self.weapons = {weapon.name for weapon in draft.weapons}
        # The longest first, so that "Squad 12" is not taken for "Squad".
        names = sorted(filter(None, {*self.units, *self.models, *self.weapons}), key=len, reverse=True)
        self.named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")

    def doubt(self, warning: str, thorough: bool) -> RosterWarning:
        words = warning[:1].upper() + warning[1:]
        # What it is about follows the colon. A word before that may only happen to be a unit's name.
        subjects = words.partition(": ")[2]
        places = [place for subject in subjects.split("; ") for place in self._places(subject, thorough)]
        weapons = [name for name in self.named.findall(subjects) if name in self.weapons]
        return RosterWarning(words, list(dict.fromkeys(places)), weapons)

    def _places(self, subject: str, thorough: bool) -> list[UnitPosition]:
        """Return the units that a subject names, or else those with a model or a note that it names."""
        names = self.named.findall(subject)
        if names or not thorough:
            units = [place for name in names for place in self.units.get(name, ())]
            return units or [place for name in names for place in self.models.get(name, ())]
        quote = re.search("“(.+?)…?”", subject)
        sought = (quote[1] if quote else re.sub(r" \d\+$", "", subject)).casefold()
        return [place for place, notes in self.notes.items() if len(sought) > 2 and sought in notes]


def _shown(draft: ArmyDraft) -> int | UnitPosition:
    return draft.weapon_at if draft.in_armoury else draft.place


class _ArmyEditor(Protocol):
    """This protocol lists what the warnings ask of the ArmyController that owns them."""

    @property
    def state(self) -> ArmyDraft: ...
    def look(self, state: ArmyDraft) -> None: ...
    def card(
        self, pen: Pen, column: Box, name: str, chosen: bool, pad: int
    ) -> AbstractContextManager[Box]: ...


class WarningList:
    """This list lists an import's warnings for the player to visit and tick off."""

    def __init__(self, screen: _ArmyEditor, warnings: Sequence[str]) -> None:
        self.screen = screen
        index = _Index(screen.state)
        self.doubts = [index.doubt(words, n < _MOST_SEARCHED) for n, words in enumerate(warnings)]
        self.at = 0

    def _places(self, origins: Sequence[UnitPosition], draft: ArmyDraft) -> list[UnitPosition]:
        """Return where these units stand now, leaving out any that have been deleted."""
        now = {origin: number for number, origin in enumerate(draft.origins)}
        places = [UnitPosition(now[entry], transport) for entry, transport in origins if entry in now]
        return [place for place in places if not place.transport or draft.army.entries[place.entry].transport]

    def about(self, place: UnitPosition) -> int | None:
        """Return the number of the first unticked warning that names this unit, if there is one."""
        origin = self.screen.state.origins[place.entry], place.transport
        return next(
            (n for n, doubt in enumerate(self.doubts) if not doubt.done and origin in doubt.units), None
        )

    def _leads(self, doubt: RosterWarning) -> list[tuple[str, ArmyDraft]]:
        draft = self.screen.state
        units = [(draft.unit_at(p).name, draft.at(p)) for p in self._places(doubt.units, draft)[:_MOST_LEADS]]
        weapons = [weapon for weapon in draft.weapons if weapon.name in doubt.weapons][:_MOST_LEADS]
        return units + [(weapon.name, draft.at_weapon(weapon)) for weapon in weapons]

    def go(self, number: int) -> None:
        """Open the warning of this number, and choose the first unit or weapon that it names."""
        self.at = number % len(self.doubts)
        if leads := self._leads(self.doubts[self.at]):
            self.screen.look(leads[0][1])

    def _tick(self, number: int, done: bool) -> None:
        self.doubts[number].done = done
        left = [n for n, doubt in enumerate(self.doubts) if not doubt.done]
        if done and left and number == self.at:
            self.go(next((n for n in left if n > number), left[0]))

    def commands(self) -> list[Command]:
        command = partial(Command, group="Warnings", off="" if self.doubts else "There are no warnings")
        return [
            command("Next warning", partial(self.go, self.at + 1), "j"),
            command("Previous warning", partial(self.go, self.at - 1), "k"),
            command("Tick off the warning", lambda: self._tick(self.at, not self.doubts[self.at].done), "x"),
        ]

    def paint(self, pen: Pen, box: Box) -> None:
        if not self.doubts:
            return
        pen.rule(box, 8)
        done = sum(doubt.done for doubt in self.doubts)
        colour = theme.GOOD if done == len(self.doubts) else theme.WARNING
        pen.heading(box, "Warnings", f"{done:,} of {len(self.doubts):,} checked", colour)
        with pen.scroll(box, "warnings") as column:
            for number, doubt in enumerate(self.doubts):
                if number == self.at:
                    with self.screen.card(pen, column, "warning", chosen=True, pad=10) as inside:
                        self._paint_open(pen, inside, doubt)
                elif (row := column.cut_top(48, 4)).colliderect(box):
                    inside = pen.item(row, doubt.words, partial(self.go, number)).inflate(4, -4)
                    self._paint_tick(pen, inside, number)
                    pen.paragraph(
                        inside, doubt.words, SMALL, theme.FAINT if doubt.done else theme.MUTED, most=2
                    )

    def _paint_open(self, pen: Pen, box: Box, doubt: RosterWarning) -> None:
        beside = box.copy()
        self._paint_tick(pen, beside, self.at)
        box.cut_top(max(20, pen.paragraph(beside, doubt.words, SMALL, theme.TEXT, most=12).height), 6)
        here = _shown(self.screen.state)
        leads = [
            Chip(
                Command(
                    f"Go to {name}",
                    partial(self.screen.look, there),
                    tip=f"Go to {name}",
                    ticked=_shown(there) == here,
                ),
                "right",
                name,
            )
            for name, there in self._leads(doubt)
        ]
        if leads:
            paint_chips(pen, box, "", leads)

    def _paint_tick(self, pen: Pen, box: Box, number: int) -> None:
        pen.checkbox(
            box.cut_left(20, 9).cut_top(20),
            f"Checked {number + 1}",
            self.doubts[number].done,
            partial(self._tick, number),
            key="x" * (number == self.at),
            tip="Tick it off",
            shown="",
        )
