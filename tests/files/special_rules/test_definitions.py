"""Definitions of special rules: what is read, what is refused and where, and what is written back."""

import pytest

from game.armies.describe_rules import describe_effect
from game.files.armies.army_files import parse_army, read_army
from game.files.armies.writer import army_text
from game.files.errors import FileError
from game.files.special_rules.definitions import parse_definition
from game.files.special_rules.library import OWN_LIBRARY, bundled_library

UNIT = "units: [{name: U, slot: troops, points: 10, models: 1, WS: 3, rules: [mine]}]\n"


def army(definitions):
    return parse_army(f"name: A\nspecial rules:\n{definitions}\n{UNIT}".encode(), "a.yaml").army


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ("{set: {armor sav: +1}}", "did you mean “armour save”"),
        ("{set: {WS: 4+}}", "WS is not one"),
        ("{set: {to hit: at most 4+}}", "could mean either"),
        ("{set: {move: +D6}}", "say `when` the dice"),
        ("{set: {A: +D8}}", "cannot be rolled"),
        ("{set: {W: +1}, if: charging}", "fixed when the game begins"),
        ("{set: {S: +1}, test: 4+}", "say `when` it is taken"),
        ("{set: {S: +1}, if: raining}", "is not a condition"),
        ("{set: {S: +1}, who: friends}", "needs a reach"),
        ("{set: {S: +1}, when: teatime}", "is not a moment"),
        ("{set: {S: +1}, uses: 1 a game}", "how long each use `lasts`"),
        ("{swap: {damage: stunned}}", "what it turns `to`"),
        ("{swap: {morale: fail, to: shaken}}", "can become"),
        ("{swap: {advance: fail, to: pass}}", "no outcome to swap"),
        ("{dice: {to hit: add 1}}", "say which to keep"),
        ("{move: 3D6}", "say `when` it happens"),
        ("{when: charging}", "does nothing"),
        ("{when: charging, set: {I: x2}, else: {set: {I: -1}}}", "needs a test"),
        ("{like: [nonesuch at all]}", "there is no rule"),
        ("{like: [mine]}", "loop"),
        ("{tag: keen, if: has keen}", "loop"),
        ("{sett: {S: +1}}", "did you mean “set”"),
        ("it is brave", "needs an effect"),
    ],
)
def test_nonsense_is_refused_with_its_line_and_cause(definition, cause):
    with pytest.raises(FileError) as refusal:
        army(f"  fine: {{set: {{S: +1}}}}\n  mine: {definition}")
    (fault,) = refusal.value.faults
    assert (fault.file, fault.line) == ("a.yaml", 4)
    assert cause in fault.cause


@pytest.mark.parametrize(
    "definitions",
    [
        "  mine: {like: [yours]}\n  yours: {like: [mine]}",
        "  mine: {tag: a, if: has b}\n  yours: {tag: b, if: lacks a}",
    ],
)
def test_a_loop_through_two_rules_is_refused(definitions):
    with pytest.raises(FileError, match=r"a\.yaml:[34]: .*loop"):
        army(definitions)


def test_a_rule_may_build_on_others_in_any_order():
    (mine,) = (
        army("  mine: {like: [later, fearless], set: {A: +1}}\n  later: {like: [Veterans]}")
        .entries[0]
        .special_rules
    )
    assert [describe_effect(effect) for effect in mine.effects] == [
        "It has +1 WS and has +1 BS.",
        "It gains “fearless”.",
        "It has +1 A.",
    ]


def test_an_army_is_written_back_with_its_definitions():
    read = army(
        "  mine:\n    about: 'Odd: text, with # marks'\n    effects:\n"
        "      - "
        "{when: charging, test: 2D6 <= models, set: {I: x2, S: [+1, at most 6]}, else: {hit: {wounds: D3}}}\n"
        "      - {when: start of own turn, text: 'Roll, and weep.'}\n  unused: {tag: fleet}"
    )
    assert parse_army(army_text(read), "again.yaml").army == read


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("tag: fleet, fearless", "{tag: [fleet, fearless]}"),
        ("swap:\n  to hit: 5, 6\n  to: wounds, no save", "{swap: {to hit: [5, 6], to: [wounds, no save]}}"),
        ("tag: fleet\nwho:", "{tag: fleet, who: ~}"),
        ("tag: fleet\nabout: Drill #2, at dawn", '{tag: fleet, about: "Drill #2, at dawn"}'),
        ("<<: {tag: fleet}", "{<<: {tag: fleet}}"),
        ("hit: {hits: 2, each model: no}", "{hit: {hits: 2, each model: no}}"),
    ],
)
def test_a_rule_means_the_same_once_it_is_written_on_one_line(typed, written):
    rule = parse_definition("drill", typed)
    assert rule.definition == written
    assert parse_definition("drill", written) == rule


@pytest.mark.parametrize("typed", ["set: {cover save: }", "dice: {to hit: }"])
def test_a_blank_is_not_taken_for_a_change(typed):
    with pytest.raises(FileError, match="say what becomes of"):
        parse_definition("drill", typed)


def test_a_players_own_library_replaces_a_rule_by_name(home, tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("name: A\n" + UNIT.replace("mine", "veteran"))
    home.mkdir()
    (home / OWN_LIBRARY).write_text("special rules:\n  veteran: {set: {WS: +2}}")
    (rule,) = read_army(path).army.entries[0].special_rules
    assert describe_effect(*rule.effects) == "It has +2 WS."


def test_every_bundled_effect_can_be_put_into_words():
    for rule in bundled_library().rules():
        assert all(describe_effect(effect).endswith(".") for effect in rule.effects), rule.name
