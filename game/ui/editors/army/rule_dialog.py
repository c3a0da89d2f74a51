"""The dialog in which a player defines a special rule, or changes or deletes one of the army's own."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.armies.describe_rules import describe_rule
from game.armies.special_rules import SpecialRule
from game.files.errors import FileError
from game.files.special_rules.army_rules import definition_lines, own_definitions, read_own_rules
from game.files.special_rules.definitions import RuleSet, rule_key
from game.files.yaml import parse_values
from game.render.core import theme
from game.rules.model.wording import capitalised
from game.ui.editors.army.draft import ArmyDraft
from game.ui.editors.army.rule_form import CLAUSES, VERBS, RuleForm
from game.ui.editors.editor import CAPTIONED_HEIGHT, Editor, captioned
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen

_CAPTIONS = {"when": "When", "who": "Who", "if": "Only if", "test": "Test"}
_FORM_HEIGHT = 5 * (CAPTIONED_HEIGHT + 6)
_MORE = (
    "Add lines for anything else, such as “uses: 1 a game”, “instead of: shooting”, “lasts: turn”, "
    "“if: target has vehicle” or “like: choppa”."
)

Give = Callable[[ArmyDraft, SpecialRule], ArmyDraft]


class RuleDialog(dialogs.Dialog):
    """This dialog has a form and the YAML side by side, above a sentence that says what the rule does."""

    def __init__(
        self,
        editor: Editor[ArmyDraft],
        old: SpecialRule | None = None,
        name: str = "",
        give: Give | None = None,
    ) -> None:
        """Change the `old` rule, or define a new one and `give` it to somebody."""
        super().__init__(editor.window, "Change your rule" if old else "Define a rule", 900)
        self.editor, self.old, self.give = editor, old, give
        self.name = old.name if old else name
        self.form = RuleForm(definition_lines(old.definition) if old else ())

    def open(self) -> None:
        """Show the dialog, with the caret in the name if there is none yet."""
        self.window.push(self)
        if not self.name:
            self.window.focus("Name")

    def _others(self) -> dict[str, str]:
        definitions = own_definitions(self.editor.state.army)
        return {name: text for name, text in definitions.items() if not self.old or name != self.old.name}

    def _name_fault(self) -> str:
        if not self.name.strip():
            return "Give the rule a name."
        if rule_key(self.name) in map(rule_key, self._others()):
            return f"The army already has a rule called “{self.name}”."
        if parse_values.rule(self.name) and not (self.old and self.old.name == self.name):
            return f"“{self.name}” is a built-in rule. Choose another name."
        return ""

    def _read(self) -> tuple[RuleSet | None, str]:
        """Return the army's rules with this one last, or else why they cannot be read."""
        name = "this rule" if self._name_fault() else self.name.strip()
        try:
            return read_own_rules(self._others() | {name: self.form.text}), ""
        except FileError as error:
            fault = error.faults[0]
            return None, f"Line {fault.line}: " * bool(fault.line) + fault.cause

    def paint(self, pen: Pen, box: Box) -> None:
        form, yaml = box.cut_top(_FORM_HEIGHT, 4).columns(2, 24)
        self._paint_form(pen, form)
        self._paint_yaml(pen, yaml)
        rules, fault = self._read()
        well = box.cut_top(92)
        pen.fill(well, theme.BACKGROUND, 10)
        inside = well.inset(14, 8)
        heading = "What it does" if rules else "This cannot be used yet"
        pen.text(inside.cut_top(18), heading, 12, theme.GOOD if rules else theme.BAD, bold=True)
        words = describe_rule(replace(rules.own[-1], about="")) if rules else fault
        pen.paragraph(inside, words, 14, theme.TEXT, most=3)
        pen.text(Box(box.x, box.y + 12, 440, 38), self._name_fault(), SMALL, theme.WARNING)
        keep = Command("Keep this rule", self._keep, off=fault or self._name_fault())
        delete = [Command("Delete this rule", self._delete, tip="From everyone who has it")] * bool(self.old)
        self.footer(pen, box, [*delete, Command("Cancel", self.cancel), keep])

    def _paint_form(self, pen: Pen, box: Box) -> None:
        form, now = self.form, self.form.verb()
        off = "This rule has several effects. Change them in the YAML." * form.has_several_effects
        rows = [box.cut_top(CAPTIONED_HEIGHT, 6) for _ in range(5)]
        pen.field(
            captioned(pen, rows[0], "Name"), "Name", self.name, partial(setattr, self, "name"), live=True
        )
        verbs, shown = {verb: verb.label for verb in VERBS}, now[0].label if now else "As the YAML says"
        cell = captioned(pen, rows[1], "What changes")
        pen.dropdown(
            cell,
            "What changes",
            verbs,
            now[0] if now else VERBS[0],
            form.choose_verb,
            shown=shown,
            off=off,
            size=14,
        )
        if now and not off:
            verb, values = now
            for number, cell in enumerate(rows[2].columns(len(values), 8)):
                blank, value, fill = verb.blanks[number], values[number], partial(form.fill, number)
                cell = captioned(pen, cell, blank.caption)
                if blank.choices:
                    pen.dropdown(cell, blank.caption, blank.choices, value, fill, shown=value, size=14)
                else:
                    pen.field(cell, blank.caption, value, fill, live=True, tip=blank.tip, size=14)
        cells = [*rows[3].columns(2, 8), *rows[4].columns(2, 8)]
        for (key, choices), cell in zip(CLAUSES.items(), cells, strict=True):
            value, caption = form.clause(key), _CAPTIONS[key]
            shown = "–" if off else choices.get(value, capitalised(value))
            put = partial(form.put_clause, key)
            pen.dropdown(
                captioned(pen, cell, caption), caption, choices, value, put, shown=shown, off=off, size=14
            )

    def _paint_yaml(self, pen: Pen, box: Box) -> None:
        pen.text(box.cut_top(18, 2), "The same rule in YAML, as the army file holds it", 12, theme.MUTED)
        pen.paragraph(box.cut_bottom(56, 4), _MORE, 12, most=3)
        with pen.scroll(box, "lines") as column:
            for number, line in enumerate([*self.form.lines, ""]):
                row, put = column.cut_top(30, 3), partial(self.form.put_line, number)
                pen.text(row.cut_left(20, 2), str(number + 1), 12, theme.FAINT)
                pen.field(row, f"Line {number + 1}", line, put, live=True, hint="Another line", size=SMALL)

    def _keep(self) -> None:
        rules, _ = self._read()
        if rules is None or self._name_fault():
            return
        rule = rules.own[-1]
        draft = self.editor.state.with_own_rules(rules, {self.old.name: rule.name} if self.old else {})
        self.close()
        self.editor.change(self.give(draft, rule) if self.give else draft)

    def _delete(self) -> None:
        assert self.old
        try:
            rules = read_own_rules(self._others())
        except FileError as error:
            self.window.toast(
                f"Another of the army’s rules needs this one. {error.faults[0].cause}", bad=True
            )
            return
        self.close()
        self.editor.change(self.editor.state.with_own_rules(rules, {self.old.name: None}))
        self.window.toast(f"Deleted “{self.old.name}”. Undo takes this back.")
