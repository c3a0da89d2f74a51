"""No typed name silently changes a file, and real YAML means what it says."""

import pytest
import yaml

from game.files.armies.army_files import parse_army
from game.files.errors import FileError
from game.files.rulebook import read_rulebook
from game.files.tables import parse_table
from tests.files.yaml.test_tree import read

NAMES = [
    *("'Ard Lads", "'Ere We Go's Lads", "'Ard 'n' Fast", "'Mad' Jack", '"Mad" Jack', '"Levy'),
    *("Levy # 2", "&Co Levy", "& Sons", "&Co. Levy", "&Co", "*Stars*", "* Levy", "*Star Levy"),
    *(
        "!Kung",
        "! Levy",
        "!!! Levy",
        "@Home",
        "%Levy",
        "`Levy`",
        "[WIP] Levy",
        "{X} Levy",
        ">Levy<",
        "|Levy|",
    ),
]
BLOCK = """name: Mob
units:
  - name: %s
    slot: elites
    points: 160
    models: 20
  - name: %s
    slot: troops
    points: 90
    models: 9
"""
BRACED = """units:
  - {name: %s, slot: elites, points: 160, models: 20}
  - {name: %s, slot: troops, points: 90, models: 9}
"""


def army(text, encoding="utf-8"):
    return parse_army(text.encode(encoding), "f.yaml")


@pytest.mark.parametrize("layout", [BLOCK, BRACED], ids=["block", "braced"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_kept_as_typed(layout, name):
    for second in ("Tar Lads'", 'Guns 5"', name):
        entries = army(layout % (name, second)).army.entries
        assert [(entry.name, entry.points) for entry in entries] == [(name, 160), (second, 90)]


@pytest.mark.parametrize("name", [*NAMES, "#Levy"])
def test_so_is_a_tables(name):
    text = f"name: {name}\nwidth: 72\nabout: The Lads'\ndepth: 48\nterrain: []"
    assert parse_table(text.encode(), "f", read_rulebook()).name == name


def test_apostrophes_in_keys_and_lists():
    assert read("'eavy gun: 1\nheld: ['eavy gun, axe]\nnotes:\n- 'Ard\n- Lads'\n") == {
        "'eavy gun": "1",
        "held": ["'eavy gun", "axe"],
        "notes": ["'Ard", "Lads'"],
    }


REAL = """
a: &first 'It''s quoted'  # a comment's 'quote
name: *first
b: "over
  two: lines"
c: 'prose
Note: not indented
- nor is this'
d: |
  name: 'Ard
  'more

  name: @here
e: [&x one, *x, 'two, three', {name: "four"}]
title: !!str five
"""


def test_real_yaml_means_what_it_says_even_beside_a_mended_name():
    meant = yaml.safe_load(REAL)
    meant["d"] = meant["d"].strip()
    assert read(REAL) == meant
    assert read(REAL + "called: @Home") == meant | {"called": "@Home"}


@pytest.mark.parametrize(
    ("typed", "warns"),
    [("Levy # 2 of these", False), ("Levy # 160", True), ("Levy #todo", True), ("&levy Levy", True)],
)
def test_a_likely_comment_or_anchor_stays_one(typed, warns):
    read_army, warnings = army(BLOCK % (typed, "Other"))
    assert read_army.entries[0].name == "Levy"
    assert any(typed in warning for warning in warnings) == warns


def test_an_anchor_that_is_used_is_no_part_of_a_name():
    assert [entry.name for entry in army(BLOCK % ("&Co Levy", "*Co")).army.entries] == ["Levy", "Levy"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1251") for name in ("Ополчение", "Орк", "Первая рота", "ГВАРДИЯ")),
        *((name, "cp1252") for name in ("Légion d’Été", "Þýðing", "Jäääär", "¿Qué? «Größe» ———")),
    ],
)
def test_western_and_cyrillic_code_pages_are_told_apart(name, encoding):
    assert army(BLOCK % (name, "Other"), encoding).army.entries[0].name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Φρουρά", "cp1253"),
        ("כיתת הסער", "cp1255"),
        ("第三小队", "gbk"),
        ("죽음의 부대", "euc-kr"),
        ("Oddziały", "cp1250"),
    ],
)
def test_another_code_page_is_refused_rather_than_garbled(name, encoding):
    with pytest.raises(FileError, match=r"f.yaml:3: .*UTF-8"):
        army(BLOCK % (name, "Other"), encoding)
