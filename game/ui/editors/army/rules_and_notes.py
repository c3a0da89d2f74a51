"""Special rules and notes, which the army, a unit, a line of models and a weapon all have."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.armies.army import UnitType
from game.armies.describe_built_in_rules import BUILT_IN_DESCRIPTIONS
from game.armies.describe_rules import describe_rule
from game.armies.profiles import Rule
from game.armies.rule_owners import RuleOwner
from game.armies.special_rules import SpecialRule
from game.files.special_rules.army_rules import rules_known_to
from game.files.yaml import parse_values
from game.render.core import theme
from game.rules.model.wording import capitalised
from game.ui.editors.army.draft import ArmyDraft, spliced
from game.ui.editors.army.rule_dialog import RuleDialog
from game.ui.editors.army.rule_search import RuleSearchDialog, how_far_applied, rule_offers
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
    """This class shows and changes the rules and notes of the army, or of one unit, line or weapon."""

    def __init__(
        self,
        screen: Editor[ArmyDraft],
        whose: str,
        owner: RuleOwner,
        put: Callable[..., object],
    ):
        """Edit the rules and notes of `owner`, passing each change to `put` as keyword arguments."""
        self.screen, self.whose, self.owner, self.put = screen, whose, owner, put

    def paint(self, pen: Pen, box: Box) -> None:
        """Paint the rules as chips and the notes below them, cutting them off the top of the box."""
        rules = [
            Chip(
                Command(
                    rule.capitalize(),
                    partial(self._toggle, rule),
                    tip=f"{BUILT_IN_DESCRIPTIONS[rule]} Click to remove it",
                ),
                "cross",
            )
            for rule in self.owner.rules
        ]
        add = Chip(self.screen.actions[f"{self.whose} rules…"], "plus", "Rule or note")
        paint_chips(pen, box, "Rules", [*rules, add])
        for special in self.owner.special_rules:
            self._paint_special_rule(pen, box, special)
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

    def _paint_special_rule(self, pen: Pen, box: Box, rule: SpecialRule) -> None:
        name, (status, colour) = capitalised(rule.name), how_far_applied(rule)
        words = f"{name}: {describe_rule(rule)}"
        row = box.cut_top(pen.height(words, box.width - 68 - 44, SMALL, most=2) + 8, 0)
        pen.text(row.cut_left(62, 6).cut_top(26), status, 12, colour)
        cross, remove = row.cut_right(28, 4).cut_top(26), partial(self._toggle, rule)
        pen.button(cross, f"Remove rule {name}", remove, "quiet", icon="cross", shown="", size=10)
        change = (lambda: RuleDialog(self.screen, rule).open()) if rule.definition else None
        inside = pen.item(row, name, change, tip="Click to change your rule" * bool(change)).inflate(12, 0)
        pen.paragraph(inside, words, SMALL, theme.TEXT, most=2)

    def offer(self) -> None:
        """Open the search for a rule, with the built-in rules that suit the owner."""
        draft, owner = self.screen.state, self.owner
        machine = draft.army.entries and draft.unit.type in _MACHINES
        kinds = {"Weapon": ["Guns"], "Army": ["Models", "Vehicles"]}
        suited = ["Combat", *kinds.get(self.whose, ["Vehicles" if machine else "Models"])]
        group, built_in = "", []
        for rule in Rule:
            group = _GROUPS.get(rule, group)
            if rule in owner.rules or group in suited:
                built_in.append(rule)
        RuleSearchDialog(
            self.screen.window,
            f"A rule for {owner.name}",
            rule_offers(rules_known_to(draft.army), built_in),
            [*owner.rules, *(rule.name for rule in owner.special_rules)],
            self._toggle,
            self.define,
            partial(self._ask_note, len(owner.notes)),
        ).open()

    def define(self, name: str = "") -> None:
        """Open the dialog that defines a new rule, and give that rule to the owner."""
        RuleDialog(self.screen, name=name, give=self._given).open()

    def _given(self, draft: ArmyDraft, rule: SpecialRule) -> ArmyDraft:
        owner, change = draft.rule_owner(self.whose)
        return change(special_rules=tuple(dict.fromkeys([*owner.special_rules, rule])))

    def _toggle(self, rule: Rule | SpecialRule) -> None:
        if isinstance(rule, Rule):
            others = tuple(other for other in self.owner.rules if other is not rule)
            self.put(rules=others if rule in self.owner.rules else (*others, rule))
        else:
            held = self.owner.special_rules
            rest = tuple(other for other in held if other.name != rule.name)
            self.put(special_rules=(*held, rule) if rest == held else rest)

    def _ask_note(self, number: int, typed: str = "") -> None:
        words = (
            "For a rule or wargear that the players apply themselves. It is shown with the stats in a game."
        )
        note = "".join(self.owner.notes[number : number + 1]) or typed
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
