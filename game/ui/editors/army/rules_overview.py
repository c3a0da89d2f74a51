"""The army's rules as a whole: those of every unit, its own definitions, and what is left to the players."""

from game.armies.describe_rules import describe_rule
from game.armies.rule_owners import owners_in
from game.armies.special_rules import SpecialRule
from game.files.special_rules.notes_to_rules import applicable_notes
from game.render.core import theme
from game.rules.model.wording import capitalised, counted
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.rule_dialog import RuleDialog
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen


def paint_notes_offer(screen: ArmyController, pen: Pen, box: Box) -> None:
    """Offer to apply the rules that the army holds as notes, if there are any."""
    if names := applicable_notes(screen.state.army):
        strip = box.cut_top(56, 10)
        pen.fill(strip, theme.mix(theme.CARD, theme.WARNING, 0.12), 10)
        inside = strip.inset(12, 9)
        button = inside.cut_right(120, 12).centred(height=ROW)
        pen.command(button, screen.actions["Apply the notes"], "main", shown="Apply them", size=14)
        words = f"The referee can apply {counted(len(names), 'rule')} that this army holds as notes: "
        pen.paragraph(inside, f"{words}{', '.join(names)}.", SMALL, theme.TEXT, most=2)


class RulesOverview(dialogs.Dialog):
    """This dialog shows and changes the rules of the whole army."""

    def __init__(self, editor: ArmyController) -> None:
        super().__init__(editor.window, "The army’s special rules", 760)
        self.editor = editor

    def paint(self, pen: Pen, box: Box) -> None:
        room = box.cut_top(min(440, max(100, self.window.box.height - 200)))
        with pen.scroll(room, "rules") as column:
            pen.heading(column, "For every unit")
            self.editor.remarks("Army").paint(pen, column)
            self._paint_definitions(pen, column)
            self._paint_tally(pen, column)
        tip = "Then give it to any unit, model or weapon"
        define = Command("Define a rule…", lambda: RuleDialog(self.editor).open(), tip=tip)
        self.footer(pen, box, [define, Command("Done", self.close)])

    def _paint_definitions(self, pen: Pen, box: Box) -> None:
        rules = self.editor.state.army.definitions
        if rules:
            box.cut_top(10)
            pen.heading(box, "Your own rules", "Click one to change or delete it")
        for rule in rules:
            name, row = capitalised(rule.name), box.cut_top(30, 3)

            def change(rule: SpecialRule = rule) -> None:
                RuleDialog(self.editor, rule).open()

            inside = pen.item(row, f"Change {name}", change, ground=theme.CARD)
            inside.cut_left(pen.text(inside, name, 14, bold=True), 10)
            pen.text(inside, describe_rule(rule), SMALL, theme.MUTED)

    def _paint_tally(self, pen: Pen, box: Box) -> None:
        owners = list(owners_in(self.editor.state.army))
        special = {rule for owner in owners for rule in owner.special_rules}
        built_in = {str(rule) for owner in owners for rule in owner.rules}
        lists = {
            "Applied by the referee": built_in | {rule.name for rule in special if rule.is_applied},
            "Left to you, with a reminder": {rule.name for rule in special if rule.is_left_to_players},
            "Left to you, as notes": {
                note.partition(": ")[0] if len(note) > 40 else note
                for owner in owners
                for note in owner.notes
            },
        }
        for heading, names in lists.items():
            box.cut_top(10)
            pen.heading(box, heading, f"{len(names):,}")
            pen.paragraph(box, capitalised(", ".join(sorted(names)) or "none"), SMALL, theme.TEXT, gap=2)
