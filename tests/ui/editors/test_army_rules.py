"""Special rules on the army screen."""

import msgspec
import pytest
from msgspec.structs import replace

from game.armies.describe_built_in_rules import BUILT_IN_DESCRIPTIONS
from game.armies.profiles import Rule, WeaponType
from game.armies.special_rules import Amount, Change, Effect
from game.files.armies.army_files import parse_army
from game.files.special_rules.army_rules import definition_lines
from game.files.special_rules.definitions import parse_definition
from game.files.special_rules.library import library
from game.ui.editors.army.draft import ArmyDraft
from game.ui.editors.army.rule_form import CLAUSES, VERBS, RuleForm
from game.ui.editors.army.rule_search import rule_offers, search_rules
from game.ui.menus.start import StartScreen
from tests.ui.driver import Driver
from tests.ui.editors.armies import TEXT, editing, saved

OWN_RULES = b"""
special rules:
  bog wise: {if: in cover, set: {cover save: +1}}
  bog born: {like: bog wise, about: "Born there, and bred."}
rules: [bog born]
"""
OLDER = b"""
name: Old Hands
weapons:
  zapper: {range: 24, type: heavy 1, notes: ["S: D6", Heavy D3, Smells]}
units:
  - name: Riders
    slot: troops
    points: 60
    notes: ["Hit and Run: they slip away", Fond of tea]
    models: [{name: Rider, count: 3, T: 4, notes: ["T: 4(5)"], weapons: [zapper]}]
"""


@pytest.fixture
def ui():
    ui = editing()
    ui.click("Eel Squad")
    return ui


def rule_names(owner):
    return [rule.name for rule in owner.special_rules]


def test_a_library_rule_is_found_given_and_taken_away(ui):
    ui.press("r")
    ui.type("Hit and")
    assert library().find("hit and run").about in ui.text()
    ui.click("Hit and run")
    assert rule_names(saved(ui).entries[1]) == ["hit and run"]
    assert "Applied" in ui.text()
    ui.click("Remove rule Hit and run")
    assert rule_names(saved(ui).entries[1]) == []


def test_the_search_puts_a_name_before_a_description():
    offers = rule_offers(library(), list(Rule))
    assert set(BUILT_IN_DESCRIPTIONS) == set(Rule)
    assert search_rules(offers, "Extra Armor")[0].name == "extra armour"
    assert search_rules(offers, "fleet of foot")[0].rule is Rule.FLEET
    assert "twin-linked" in [offer.name for offer in search_rules(offers, "misses again")]
    assert search_rules(offers, "qqq") == []


def test_the_whole_army_is_given_a_rule(ui):
    ui.click("Special rules…")
    ui.click("Army rules…")
    ui.type("feel no pain")
    ui.press("enter")
    ui.click("Done")
    assert rule_names(saved(ui)) == ["feel no pain"]


def test_a_rule_is_defined_by_the_form_alone(ui):
    ui.press("r")
    ui.type("Bog fury")
    ui.click("Define a rule…")
    ui.choose("Stat", "A")
    ui.fill("Change", "+2", then=None)
    ui.choose("When", "Charging")
    ui.choose("Who", "Its whole unit")
    ui.click("Keep this rule")
    (rule,) = saved(ui).entries[1].special_rules
    assert (rule.name, rule.effects[0].changes) == ("bog fury", (Change("A", "+", Amount(2)),))
    assert (rule.effects[0].when, rule.effects[0].who) == ("charging", "unit")
    ui.press("ctrl+z")
    assert saved(ui).definitions == ()


@pytest.mark.parametrize("verb", VERBS, ids=lambda verb: verb.label)
def test_each_verb_of_the_form_is_a_sound_rule_that_the_form_reads_back(verb):
    form = RuleForm()
    form.choose_verb(verb)
    rule = parse_definition("mine", form.text)
    assert RuleForm(definition_lines(rule.definition)).verb() == (
        verb,
        [blank.usual for blank in verb.blanks],
    )


def test_each_clause_of_the_form_is_understood():
    for key, values in CLAUSES.items():
        for value in filter(None, values):
            form = RuleForm(["text: Settle it.", "when: shooting"])
            form.put_clause(key, value)
            assert parse_definition("mine", form.text).effects != (Effect(text="Settle it."),)


def test_a_reminder_may_hold_any_punctuation():
    form, words = RuleForm(), 'Roll: on a 1, say "oh" #2 @ {x}'
    form.choose_verb(VERBS[-1])
    form.fill(0, words)
    rule = parse_definition("mine", form.text)
    assert rule.effects[0].text == words
    assert RuleForm(definition_lines(rule.definition)).verb()[1] == [words]


def test_a_faulty_definition_names_its_cause_and_is_not_kept(ui):
    ui.press("r")
    ui.click("Define a rule…")
    ui.type("Fleet")
    assert "is a built-in rule" in ui.text()
    ui.fill("Name", "Mine", then=None)
    ui.fill("Line 2", "when: teatime", then=None)
    assert "Line 2: " in ui.text() and "“teatime”" in ui.text()
    assert ui.find("Keep this rule").off


def test_changing_a_rule_changes_those_like_it_and_a_needed_one_cannot_be_deleted():
    ui = editing(parse_army(TEXT + OWN_RULES, "own.yaml").army)
    ui.press("a")
    ui.click("Change Bog wise")
    ui.click("Delete this rule")
    assert "needs this one" in ui.text()
    ui.fill("Change", "+2", then=None)
    ui.click("Keep this rule")
    ui.click("Done")
    assert saved(ui).special_rules[0].effects[0].changes[0].amount == Amount(2)
    ui.press("a")
    ui.click("Change Bog born")
    ui.fill("Name", "Fen born", then=None)
    ui.click("Keep this rule")
    assert rule_names(ui.screen.state.army) == ["fen born"]
    ui.click("Change Fen born")
    ui.click("Delete this rule")
    ui.click("Done")
    assert (rule_names(saved(ui)), [rule.name for rule in saved(ui).definitions]) == ([], ["bog wise"])


def test_an_older_armys_notes_are_applied_in_one_click():
    ui = editing(parse_army(OLDER, "old.yaml").army)
    assert "can apply 4 rules" in ui.text()
    ui.click("Apply the notes")
    (unit,) = saved(ui).entries
    rider, zapper = unit.profiles[0], unit.profiles[0].weapons[0]
    assert (rule_names(unit), unit.notes) == (["hit and run"], ("Fond of tea",))
    assert (rider.T, rider.outright_T, rider.notes) == (5, 4, ())
    assert (zapper.variable_S, zapper.variable_shots) == (Amount(dice=(6,)), Amount(dice=(3,)))
    assert zapper.notes == ("Smells",) and ui.screen.state.weapons == (zapper,)
    assert not ui.has("Apply the notes")


@pytest.mark.parametrize(
    ("models", "applied", "left"),
    [
        (1, ["hit and run", "plate", "feel no pain"], ("Special rules: Honours, Tea",)),
        (5, ["hit and run"], ("Special rules: Honours, Tea, Plate", "Wargear: Feel No Pain")),
    ],
)
def test_an_imports_lists_are_applied_only_where_it_is_clear_whose_they_are(models, applied, left):
    text = f"""
    name: Imported
    special rules: {{honours: {{set: {{A: +1}}}}, plate: {{set: {{armour save: 4+}}}}}}
    units:
      - name: Guard
        slot: troops
        points: 9
        models: {models}
        notes: ["Special rules: Honours, Hit and Run, Tea, Plate", "Wargear: Feel No Pain"]
    """
    unit = ArmyDraft.of(parse_army(text.encode(), "old.yaml").army).applying_notes().unit
    assert (rule_names(unit), unit.notes) == (applied, left)


def test_the_new_game_screen_says_that_an_army_holds_rules_as_notes(tmp_path):
    (tmp_path / "old.yaml").write_bytes(OLDER)
    ui = Driver(StartScreen)
    ui.press("n")
    assert "as notes" not in ui.text()
    ui.drop(tmp_path / "old.yaml")
    ui.settle()
    assert "could apply 4 of its notes as rules" in ui.text()


def test_stat_fields_take_and_show_rolled_and_bracketed_figures(ui):
    plain = saved(ui)
    for key, typed in {"T": "4(5)", "A": "D6"}.items():
        ui.fill(key, typed)
        assert ui.find(key).field.value == typed
    line = saved(ui).entries[1].profiles[0]
    assert (line.T, line.outright_T, line.variable_A, line.notes) == (5, 4, Amount(dice=(6,)), ())
    ui.fill("T", "3")
    ui.fill("A", "1")
    assert saved(ui) == plain
    ui.press("w")
    cannon = ui.screen.state.weapon
    ui.fill("S", "User x2")
    ui.fill("Shots", "assault D3")
    assert (ui.find("S").field.value, ui.find("Shots").field.value) == ("User x2", "D3")
    rolled = {"S": None, "variable_S": Amount(stat="S", times=2), "variable_shots": Amount(dice=(3,))}
    assert saved(ui).entries[1].transport.profiles[0].weapons == (
        replace(cannon, type=WeaponType.ASSAULT, **rolled),
    )


def test_a_firing_mode_goes_to_everyone_who_carries_the_gun(ui):
    ui.press("w")
    ui.click("Add a firing mode")
    ui.type("canister")
    ui.press("enter")
    held = saved(ui).entries[1].transport.profiles[0].weapons
    assert [(weapon.name, weapon.mode_of) for weapon in held] == [
        ("cannon", "cannon"),
        ("canister", "cannon"),
    ]
    ui.click("Reeve")
    ui.choose("Give a weapon…", "canister")
    assert saved(ui).entries[0].profiles[0].weapons == held


def test_a_copied_unit_and_a_singled_out_model_keep_their_rules_and_rolled_stats():
    draft = ArmyDraft.of(parse_army(OLDER, "old.yaml").army).applying_notes()
    copy = draft.adding(draft.entry).singling_out()
    assert copy.unit.special_rules == draft.unit.special_rules != ()
    assert copy.line == replace(draft.line, count=1)


def test_a_draft_on_the_disk_keeps_rules_and_definitions():
    draft = ArmyDraft.of(parse_army(OLDER + OWN_RULES, "old.yaml").army).applying_notes()
    assert draft.army.definitions and draft.army.special_rules
    assert msgspec.json.decode(msgspec.json.encode(draft), type=ArmyDraft) == draft
