"""Whatever is typed into the dialogs that find and define rules, the army can still be saved and read."""

from game.files.armies.army_files import parse_army
from game.ui.editors.army.rule_dialog import RuleDialog
from game.ui.editors.army.rule_form import CLAUSES, VERBS
from tests.files.special_rules.test_any_rule import any_effect
from tests.fuzzing import ODD, ROUNDS, check_reads_back, fuzz
from tests.ui.editors.armies import TEXT, editing

OWN_RULES = b"""
special rules:
  bog wise: {if: in cover, set: {cover save: +1}, also: [wader]}
  bog born: {like: bog wise, about: "Born there, and bred."}
rules: [bog born, choppa]
"""
NAMES = [
    "eel",
    "Eel Skin",
    "bog wise",
    "Bog Borns",
    "wader",
    "choppa",
    "fearless",
    "<<",
    "a, b",
    "a: b",
    "x" * 250,
]
LINES = [
    *("tag: fleet, fearless", "like: choppa, bog wise", "if:"),
    *("like: bog born", "like: choppa", "like: eel", "also: [choppa]", "also: fleet", "also: bog born"),
    *("about: a # b", "about: &a b", "about: |", "  text", "<<: {tag: fleet}", "---", "uses: 1", "text: 'a"),
]


def fill_in(dialog, rng):
    form, word = dialog.form, rng.choice(ODD)
    how = rng.randrange(5)
    if how == 0:
        form.choose_verb(rng.choice(VERBS))
    elif how == 1:
        key = rng.choice(list(CLAUSES))
        form.put_clause(key, rng.choice(list(CLAUSES[key])))
    elif how == 2 and (now := form.verb()):
        form.fill(rng.randrange(len(now[1])), word)
    elif how == 3:
        form.put_line(len(form.lines), rng.choice(LINES))
    else:
        form.put_line(0, rng.choice((word, any_effect(rng), any_effect(rng))))


def change_the_rules(rng, ui, first):
    screen = ui.screen
    screen.change(first)
    for _ in range(3):
        before, typed = screen.state.army, rng.choice(rng.choice((NAMES, NAMES, ODD)))
        rules = screen.remarks(rng.choice(("Army", "Unit")))
        if before.definitions and rng.random() < 0.4:
            RuleDialog(screen, rng.choice(before.definitions)).open()
            ui.top.name = rng.choice((ui.top.name, typed))
        else:
            rules.offer()
            ui.step()
            ui.type(typed)
            ui.click(rng.choice(("Define a rule…", "Define a rule…", "Write a note…")))
        for _ in range(rng.randrange(3) * isinstance(ui.top, RuleDialog)):
            fill_in(ui.top, rng)
        # This is shown if the round fails.
        print(typed, isinstance(ui.top, RuleDialog) and (ui.top.old, ui.top.name, ui.top.form.lines))
        ui.window.refresh()
        ui.step()
        if ui.has("Delete this rule") and rng.random() < 0.3:
            ui.click("Delete this rule")
        elif ui.has("Keep this rule"):
            ui.click("Keep this rule")
        else:
            ui.press("enter")
        while ui.top.modal:
            ui.press("escape")
        check_reads_back(screen.state.army)
    return screen.state.army != first.army


def test_any_rule_that_the_dialogs_keep_reads_back_from_the_armys_file():
    ui = editing(parse_army(TEXT + OWN_RULES, "wardens.yaml").army)
    assert fuzz(change_the_rules, ROUNDS // 10, ui, ui.screen.state)
