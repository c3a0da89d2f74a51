import json
import zipfile

import pytest

from game.armies.army import Slot
from game.bundled import ASSETS, SCENARIOS
from game.files.armies.army_files import read_army, write_army
from game.files.errors import FileError
from game.files.rosters import is_roster, read_roster
from tests.files.rosters.builder import (
    VERSIONS,
    as_xml,
    document,
    imported,
    levy,
    model,
    pick,
    saved,
    troopers,
    unit,
    zipped,
)

XML = saved(*levy())


def refusal(data):
    with pytest.raises(FileError) as caught:
        read_roster(data, "levy.ros")
    return str(caught.value)


@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_of_the_schema_gives_the_same_army(version):
    assert is_roster(saved(*levy(), version=version))
    army, warnings = imported(*levy(), version=version, declared=343.5)
    assert [(unit.name, unit.slot, unit.points, unit.size) for unit, _ in army.in_order()] == [
        ("Reeve", Slot.HQ, 50, 1),
        ("Pike Squad", Slot.TROOPS, 72.5, 10),
        ("Wagon", Slot.NONE, 45, 1),
        ("Bow Squad", Slot.ELITES, 63, 9),
        ("Bombard", Slot.HEAVY_SUPPORT, 113, 1),
    ]
    assert army == imported(*levy())[0]
    assert "declares" not in warnings


@pytest.mark.parametrize(
    "data",
    [
        zipped({"levy.ros": XML}),
        zipped({"levy.ros": XML}, zipfile.ZIP_STORED),
        zipped(
            {"__MACOSX/._levy.ros": b"\0\5", "lists/": b"", "lists/levy.ros": XML, "read me.txt": b"Hello"}
        ),
        zipped({"levy": saved(*levy(), version="json")}),
        b"\xef\xbb\xbf\r\n" + XML,
        XML.decode().encode("utf-16"),
        XML.decode().encode("utf-16-be"),
        saved(*levy(), version="json").decode().encode("utf-16"),
    ],
    ids=range(8),
)
def test_the_format_is_told_from_the_first_bytes(data):
    assert is_roster(data)
    assert read_roster(data, "levy.yaml")[0] == imported(*levy())[0]


def test_windows_text_keeps_its_accents():
    data = saved(unit("Élan’s Guard", troopers())).decode().encode("cp1252")
    assert read_roster(data, "levy.ros")[0].entries[0].name == "Élan’s Guard"


def test_our_own_files_are_not_rosters():
    ours = [path.read_bytes() for path in (*ASSETS.rglob("*.yaml"), *SCENARIOS.glob("*.yaml"))]
    ours += [
        b"# Created with BattleScribe\n# ++ Levy ++\nunits:\n- name: A (90 pts)\n- name: B (80 pts)\n",
        b'{"name": "roster", "units": []}',
        b"",
    ]
    assert not any(map(is_roster, ours))


@pytest.mark.parametrize(
    "text, cause",
    [
        ("++ Main Force (Levy) [343pts] ++\n\n+ HQ +\n\nReeve [50pts]: Sword\n", "text export"),
        ("**++ Main Force ++**\n", "text export"),
        ("Levy (345 points)\n\nReeve (50 points)\n  • 1x Sword\n", "text export"),
        ("+++++++++++\n+ FACTION: Levy\n", "text export"),
        ("<!DOCTYPE html>\n<html><body><h1>Levy<br></body></html>", "HTML export"),
        ("\n<html><head></head></html>", "HTML export"),
        ('<catalogue name="Levy"/>', "data file"),
        ("<svg/>", "not a roster"),
    ],
)
def test_other_exports_are_told_which_to_use(text, cause):
    assert is_roster(text.encode())
    message = refusal(text.encode())
    assert cause in message
    assert ".rosz" in message


@pytest.mark.parametrize(
    "data, cause",
    [
        (XML[:900], "levy.ros:2: the roster is cut off"),
        (b'{"roster": {\n"name": ', "levy.ros:2: the roster is cut off"),
        (zipped({"levy.ros": XML})[:300], "zip is cut off"),
        (zipped({}), "holds no roster"),
        (zipped({"a.ros": XML, "b.ros": XML}), "holds 2 rosters"),
        (zipped({"levy.ros": XML}, zipfile.ZIP_BZIP2), "unzip it"),
        (saved(), "no units"),
        (saved(pick("Doctrine", slot="Configuration")), "no units"),
        (saved(unit("Pikes", points="lots")), "levy.ros:2: the cost of “Pikes”"),
        (saved(unit("Pikes", points="NaN")), "the cost of “Pikes”"),
        (saved(unit("Pikes", points="1e99")), "over 1,000,000"),
        (saved(model("Pikes", number=-2)), "the number of “Pikes”"),
        (saved(model("Pikes", points=-2)), "less than nothing"),
    ],
    ids=range(13),
)
def test_a_broken_roster_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


def test_entities_are_refused():
    declared = b'<!DOCTYPE roster [<!ENTITY a "Pike"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
    assert "entities" in refusal(declared)


def test_the_limit_on_size_holds_unpacked_too():
    large = XML + b" " * 20 * 1024 * 1024
    assert "limit of 20 MB" in refusal(large)
    assert "limit of 20 MB" in refusal(zipped({"levy.ros": large}))


def test_a_zip_that_lies_about_its_size_is_not_unpacked_past_it():
    packed = bytearray(zipped({"levy.ros": XML + b" " * 100_000}))
    size = packed.rindex(b"PK\1\2") + 24
    packed[size : size + 4] = len(XML).to_bytes(4, "little")
    assert "damaged" in refusal(bytes(packed))


@pytest.mark.parametrize("depth", [51, 5000])
def test_the_limit_on_nesting(depth):
    assert "limit of 50" in refusal(b"<roster>" + b"<a>" * (depth - 1) + b"</a>" * (depth - 1) + b"</roster>")
    assert "limit of 50" in refusal(b'{"roster": {"a": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}}")


@pytest.mark.parametrize(
    "choices",
    [
        [unit("Horde", troopers(2001))],
        [unit("Horde", troopers(999_999, points=1))],
        [unit("Horde", troopers(1000)), unit("Host", troopers(1001))],
    ],
)
def test_the_limit_on_models(choices):
    assert "limit of 2,000 models" in refusal(saved(*choices))


def test_an_army_may_reach_the_limit_on_models():
    assert imported(unit("Horde", troopers(2000)))[0].size == 2000


def test_forces_nest():
    roster = document(unit("Pikes", troopers()))
    roster["forces"][0]["forces"] = document(unit("Allies", troopers(5)))["forces"]
    for data in (as_xml(roster), json.dumps({"roster": roster}).encode()):
        assert [entry.size for entry in read_roster(data, "levy.ros")[0].entries] == [9, 5]


def test_an_import_reads_back_the_same_as_an_army_file(tmp_path):
    (tmp_path / "levy.rosz").write_bytes(zipped({"levy.ros": XML}))
    army = read_army(tmp_path / "levy.rosz").army
    write_army(army, tmp_path / "levy.yaml")
    assert read_army(tmp_path / "levy.yaml") == (army, [])
