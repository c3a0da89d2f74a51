import pytest

from game.bundled import ASSETS, SCENARIOS
from game.files.armies.army_files import parse_pasted_army, read_army, write_army
from game.files.errors import FileError
from game.files.file_kinds import file_kind_of
from game.files.lists import is_list
from tests.files.lists.samples import BATTLESCRIBE, NEW_RECRUIT, SHEET, TYPED
from tests.files.typed import saved

REEVE, WARDENS = ("Marsh Reeve", "hq", 70, 1), ("Wardens", "troops", 140, 10)
PUNT = ("Punt", "none", 35, 1)


def read(text):
    return parse_pasted_army(text, "list.txt")


def units(text):
    return [(unit.name, unit.slot, unit.points, unit.size) for unit, _ in read(text).army.in_order()]


def warned(text, *words):
    return any(all(word in warning for word in words) for warning in read(text).warnings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TYPED, [REEVE, WARDENS, ("Wardens", "troops", 130, 10)]),
        (SHEET, [REEVE, WARDENS]),
        (BATTLESCRIBE, [REEVE, WARDENS, ("Cutters", "troops", 130, 10)]),
        (NEW_RECRUIT, [REEVE, WARDENS]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_form_is_read_from_a_file_and_survives_import(tmp_path, text, expected, encoding):
    path = saved(tmp_path, text.replace("\n", "\r\n").encode(encoding), "list.txt")
    army, warnings = read_army(path)
    assert file_kind_of(path) == "roster"
    assert [(unit.name, unit.slot, unit.points, unit.size) for unit in army.entries] == expected
    assert not [warning for warning in warnings if "understood" in warning or "says" in warning]
    write_army(army, tmp_path / "army.yaml")
    assert read_army(tmp_path / "army.yaml").army == army


@pytest.mark.parametrize(
    "line",
    [
        "10 Wardens (140)",
        "10x Wardens - 140 pts",
        "Wardens x10 140pts",
        "Wardens x 10: 140",
        "Wardens (10) – 140",
        "Wardens (10) [140 points]",
        "Wardens (10 models) = 140",
        "Wardens (x10) ....... 140",
        "- 10 Wardens w/ muskets, 2 flamers (140)",
        "1. 10 Wardens, 140 points",
        "[b]10 Wardens[/b] - 140",
        "**10 Wardens** (140 pts): muskets",
        "140 pts - 10 Wardens",
        "10 Wardens - 140 with muskets",
        "(140) 10 Wardens",
        "10 Wardens @ 14 each",
        "10\tWardens\t140",
        "10 Wardens (muskets, flamer) 140",
        "Troops 1: 10 Wardens - 140",
        "Wardens - 140\n  Sergeant with billhook\n  9 Wardens",
        "Wardens (140)\nSergeant\n9x Warden",
        "Wardens\n  Sergeant - 32\n  9 Wardens - 108",
        "10 Wardens - 140\n  - Sergeant, power fist\n  - 2x flamer",
        "Wardens (140 points)\n  • 1x Reedsman\n    ◦ 1x Musket\n  • 9x Eeler\n    ◦ 9x Musket",
        "Wardens [7 PL, 140pts]\n. Categories: Infantry\n. 10x Warden",
        "Wardens [140pts]\n    Selections: 10x Warden, Musket",
        "Wardens - 140\n10 models",
        "Wardens\n  Models: 10\n  Points: 140",
        "10 Wardens 140 3 3 3 3 1 3 1 7 5+",
    ],
)
def test_a_unit_may_be_typed_in_many_ways(line):
    assert units(f"HQ:\nMarsh Reeve 70\n\n== TROOPS ==\n{line}\n") == [REEVE, WARDENS]


@pytest.mark.parametrize(
    "text",
    [
        "Fen Folk;;;\n\nPts;Qty;Name;Role\n70,0;1;Marsh Reeve;HQ\n140;10;Wardens;Troop\n210;11;Total;\n",
        "unit\tmodels\tcost\nHQ\nMarsh Reeve\t1\t70\nTroops\nWardens\t10\t140\n\t\t210\n",
        "| Unit | Type | No. | Points each |\n|---|---|---|---|\n"
        "|Marsh Reeve|HQ|1|70|\n|Wardens|Troops|10|14|",
        "Slot,Unit,Model,Count,Points\nHQ,Marsh Reeve,Reeve,1,70\nTroops,Wardens,Sergeant,1,32\n"
        ",,Warden,9,108",
        "Slot,Unit,Model,Points\nHQ,Marsh Reeve,Reeve,70\n" + "Troops,Wardens,Warden,14\n" * 10,
        "Fen Folk 210pts\n\nHQ: Marsh Reeve (70)\nTroops: 10 Wardens (140)",
        "Marsh Reeve - 70\n10 Wardens - 140",
        "Marsh Reeve (45), power fist (25) = 70\n10 Wardens - 140",
        "Marsh Reeve,HQ,1,70\nWardens,Troops,10,140",
        ",Points,Models,Slot\nMarsh Reeve,70,1,HQ\nWardens,140,10,Troops",
        "1 Marsh Reeve - 70\n   10 Wardens - 140",
        "+++++\n+ NUMBER OF UNITS: 2\n+++++\n\nChar1: 1x Marsh Reeve (70 pts)\n10x Wardens (140 pts)",
    ],
)
def test_sheets_and_lists_of_many_shapes_give_the_same_army(text):
    assert units(text) == [REEVE, WARDENS]
    assert not warned(text, "understood") and not warned(text, "says")


@pytest.mark.parametrize(
    "text",
    [
        "Troops\n10 Wardens - 140\n  Transport: Punt - 35",
        "Troops\n10 Wardens - 140\nTransport: Punt (35)",
        "Troops\n10 Wardens - 175\n  in a Punt (35)\n\nTotal: 175",
        "Troops\n10 Wardens - 130\n  flamer +10\n  Transport: Punt - 35\n\nTotal: 175",
        "++ Fen ++\n+ Troops +\nWardens [175pts]\n. 10x Warden\n. Punt [35pts]: Mortar, Smoke Launchers",
        "Unit,Slot,Models,Points,Transport\nWardens,Troops,10,140,Punt (35)",
    ],
)
def test_a_transport_has_its_own_points(text):
    assert units(text) == [WARDENS, PUNT]


def test_a_repeated_squad_is_several_units():
    assert units("Troops\n2x 10 Wardens - 140 each") == units("Troops\n2x 10 Wardens - 280") == [WARDENS] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Troops\n10 Wardens, muskets, fearless - 140\n  WS3 BS4 S3 T3 W1 I3 A1 Ld7 Sv5+\n\n"
        'Musket 18" S3 AP6 Rapid Fire',
        "Troops\n10 Wardens (140)\nWS BS S T W I A Ld Sv\nWarden 3 4 3 3 1 3 1 7 5+\nRules: Fearless\n"
        '  Musket: 18" 3 6 rapid fire',
        "Unit,Models,Pts,WS,BS,S,T,W,I,A,Ld,Save,Weapons,Rules\nWardens,10,140,3,4,3,3,1,3,1,7,5+,Musket,Fearless\n"
        "\nWeapon,Range,S,AP,Type\nMusket,18,3,6,Rapid Fire",
    ],
)
def test_stats_weapons_and_rules_are_applied(text):
    (unit,) = read(text).army.entries
    (model,) = unit.profiles
    assert (model.count, model.WS, model.BS, model.Ld, model.Sv, unit.rules) == (
        10,
        3,
        4,
        7,
        5,
        ("fearless",),
    )
    assert [(gun.range, gun.S, gun.AP, gun.type) for gun in model.weapons] == [(18, 3, 6, "rapid fire")]


def test_one_power_fist_does_not_arm_a_whole_squad():
    (unit,) = read("10 Wardens, power fist, eel banner - 140").army.entries
    assert [(model.count, model.rules) for model in unit.profiles] == [(9, ()), (1, ("power fist",))]
    assert (unit.rules, unit.notes) == ((), ("eel banner",))


def test_doubts_are_said_aloud_with_their_lines():
    text = "Marsh Reeve - 70\n10 Wardens - 140\nany thoughts on this?\n\nTotal 250"
    assert warned(text, "line 1:", "taken for HQ")
    assert warned(text, "line 3:", "any thoughts on this?", "not understood")
    assert warned(text, "line 5:", "250", "210")
    assert read(text).army.entries[1].notes == ("any thoughts on this?",)


@pytest.mark.parametrize(
    "text",
    [
        "name: Levy\nunits:\n  - {name: 10 Wardens (140 pts), slot: troops\n  - name: B - 90 pts\n",
        "name: Levy\nUnits\n  - name: Wardens\n    points: 140 pts\n",
        "name: Levy\nunits:\n  - 10 Wardens - 140 pts\n",
    ],
)
def test_a_broken_army_file_is_not_taken_for_a_list(text):
    assert not is_list(text.encode())
    with pytest.raises(FileError):
        read(text)


def test_a_damaged_export_is_told_its_damage():
    with pytest.raises(FileError, match=r"list\.txt:9: .*control character U\+001B$"):
        read(BATTLESCRIBE.replace("Marsh", "\x1bMarsh"))


def test_no_bundled_file_is_taken_for_a_list():
    assert not [
        path for path in (*ASSETS.rglob("*.yaml"), *SCENARIOS.glob("*.yaml")) if is_list(path.read_bytes())
    ]


@pytest.mark.parametrize(
    "text",
    [
        "2001 Wardens - 140",
        "999x 10 Wardens - 14 each",
        "9 Wardens - 9\n" + "\nx" * 10_000,
        TYPED + "x" * 2001,
    ],
    ids=range(4),
)
def test_limits_are_named(text):
    with pytest.raises(FileError, match="limit"):
        read(text)


@pytest.mark.parametrize(("kind", "text"), [("csv", SHEET), ("text", TYPED)])
def test_a_code_fence_is_not_part_of_a_list(kind, text):
    assert read(f"```{kind}\n{text}```\n").army == read(text).army


@pytest.mark.parametrize(
    ("row", "name", "size"),
    [("89 Reeves,HQ,2", "89 Reeves", 2), ("2 Reeves,HQ,2", "Reeves", 2), ("3 Reeves,HQ,", "Reeves", 3)],
)
def test_a_number_that_is_not_the_count_stays_in_the_name(row, name, size):
    assert units(f"Unit,Slot,Models,Points\n{row},70\n") == [(name, "hq", 70, size)]
