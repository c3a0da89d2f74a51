"""Special rules and notes, which a unit, a line of models and a weapon all have."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.armies.army import Entry, UnitType
from game.armies.profiles import Profile, Rule, Weapon
from game.files.yaml import parse_values
from game.render.core import theme
from game.ui.editors.army.draft import ArmyDraft, spliced
from game.ui.editors.editor import Editor
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen

_CHIP = 28
_MACHINES = (UnitType.VEHICLE, UnitType.WALKER)
_GROUPS = {Rule.CHARACTER: "Models", Rule.FAST: "Vehicles", Rule.FRAG_GRENADES: "Combat", Rule.BLAST: "Guns"}
"""The first rule of each group."""


class Chip(NamedTuple):
    """A Chip describes a small rounded button in a row that wraps."""

    command: Command
    icon: str = ""
    shown: str = ""
    """The words to show in place of the label. A chip that has them is drawn in outline."""


def paint_chips(pen: Pen, box: Box, caption: str, items: Sequence[Chip]) -> None:
    """Paint chips after a caption, cutting as many rows as they need off the top of the box."""

    def next_row(words: str) -> Box:
        row = box.cut_top(_CHIP, 6)
        if caption:
            pen.text(row.cut_left(62, 6), words, 12, theme.MUTED)
        return row

    row = next_row(caption)
    whole = row.width
    for command, icon, shown in items:
        width = min(whole, pen.width(shown or command.label, SMALL) + 22 + 17 * bool(icon))
        if width > row.width:
            row = next_row("")
        cell = row.cut_left(width, 6)
        control = pen.area(
            cell, command.label, command.run, key=command.key, tip=command.tip, off=command.off
        )
        if control.hovered or not shown:
            pen.fill(cell, theme.LINE if control.hovered else theme.RAISED, _CHIP)
        if shown:
            pen.outline(cell, theme.ACCENT if command.ticked else theme.LINE, _CHIP)
        inside = cell.inset(11, 0)
        if icon:
            pen.icon((inside.cut_left if shown else inside.cut_right)(11, 6), icon, theme.MUTED, 11)
        pen.text(
            inside, shown or command.label, SMALL, theme.MUTED if shown and not command.ticked else theme.TEXT
        )


class RulesAndNotes:
    """This class shows and changes the special rules and notes of one unit, line of models or weapon."""

    def __init__(
        self,
        screen: Editor[ArmyDraft],
        whose: str,
        owner: Entry | Profile | Weapon,
        put: Callable[..., object],
    ):
        """Edit the rules and notes of `owner`, passing each change to `put` as keyword arguments."""
        self.screen, self.whose, self.owner, self.put = screen, whose, owner, put

    def paint(self, pen: Pen, box: Box) -> None:
        """Paint the rules as chips and the notes below them, cutting them off the top of the box."""
        rules = [
            Chip(
                Command(rule.capitalize(), partial(self._toggle, rule), tip="Click to remove this rule"),
                "cross",
            )
            for rule in self.owner.rules
        ]
        add = Chip(self.screen.actions[f"{self.whose} rules…"], "plus", "Rule or note")
        paint_chips(pen, box, "Rules", [*rules, add])
        for number, note in enumerate(self.owner.notes):
            width = box.width - 68 - 44
            row = box.cut_top(pen.height(note, width, SMALL, most=2) + 8, 0)
            pen.text(row.cut_left(62, 6).cut_top(26), "Notes" * (number == 0), 12, theme.MUTED)
            remove = partial(self._put_note, number, "")
            cross = row.cut_right(28, 4).cut_top(26)
            pen.button(
                cross,
                f"Remove note {note}",
                remove,
                "quiet",
                icon="cross",
                shown="",
                tip="Remove this note",
                size=10,
            )
            inside = pen.item(
                row, note, partial(self._ask_note, number), tip="Click to change this note"
            ).inflate(12, 0)
            pen.paragraph(inside, note, SMALL, theme.MUTED, most=2)

    def offer(self) -> None:
        """Open the menu of rules that suit the owner."""
        items = [Command("Write a note…", partial(self._ask_note, len(self.owner.notes)), "n")]
        machine = self.screen.state.army.entries and self.screen.state.unit.type in _MACHINES
        suited = ["Combat", "Guns" if isinstance(self.owner, Weapon) else "Vehicles" if machine else "Models"]
        group = ""
        for rule in Rule:
            group, has = _GROUPS.get(rule, group), rule in self.owner.rules
            if has or group in suited:
                items.append(Command(rule.capitalize(), partial(self._toggle, rule), group=group, ticked=has))
        self.screen.menu(f"{self.whose} rules…", items)

    def _toggle(self, rule: Rule) -> None:
        others = tuple(other for other in self.owner.rules if other is not rule)
        self.put(rules=others if rule in self.owner.rules else (*others, rule))

    def _ask_note(self, number: int) -> None:
        words = (
            "For a rule or wargear that the players apply themselves. It is shown with the stats in a game."
        )
        note = "".join(self.owner.notes[number : number + 1])
        dialogs.ask_text(
            self.screen.window, f"A note on {self.owner.name}", words, partial(self._put_note, number), note
        )

    def _put_note(self, number: int, typed: str) -> None:
        rule = parse_values.rule(typed)
        if rule and rule not in self.owner.rules:
            self.screen.window.toast(f"The referee knows “{rule}”, so it is a rule and not a note.")
            self.put(rules=(*self.owner.rules, rule), notes=spliced(self.owner.notes, number))
        else:
            self.put(notes=spliced(self.owner.notes, number, *filter(None, [typed.strip()])))
