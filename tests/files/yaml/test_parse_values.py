import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.armies.army import Slot, UnitType
from game.armies.profiles import Rule
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue
from game.table.shapes import Base

MEANINGS = {
    parse_values.points: {
        "90": 90, "90 pts": 90, "90PTS.": 90, "1,500": 1500, "1 500 points": 1500, "1\u202f500": 1500,
        "12.5": 12.5, "12,5": 12.5, "12½": 12.5, "010": 10, "90.0": 90, "+15": 15, "free": 0,
    },
    parse_values.inches: {
        "12": 12, '12"': 12, "12″": 12, "12”": 12, "12''": 12, "12 in": 12, "12 Inches": 12, "6ft": 72,
        "6'": 72, "25.4mm": 1, "2,54 cm": 1, "4 3/4": 4.75, "1.125": 1.125, ".5": 0.5,
    },
    parse_values.share: {"1/4": 0.25, "25%": 0.25, "0.25": 0.25, "¾": 0.75, "a quarter": 0.25},
    parse_values.dice: {"4D6": 4, "d6": 1, '2 d 6"': 2},
    parse_values.slot: {
        "Fast_Attack": Slot.FAST_ATTACK, "Elite": Slot.ELITES, "TROOP": Slot.TROOPS, "H.Q.": Slot.HQ,
        "Troops:": Slot.TROOPS, "heavy-support": Slot.HEAVY_SUPPORT, "None": Slot.NONE,
    },
    parse_values.unit_type: {"Bikes": UnitType.BIKE, "Jump Infantry": UnitType.JUMP},
    parse_values.rule: {"Gets Hot!": Rule.GETS_HOT, "Twin Linked": Rule.TWIN_LINKED, "stubborn": None},
    parse_values.colour: {"Steel Blue": "#4682b4", "#F00": "#ff0000", "4682B4": "#4682b4"},
    parse_values.yes_or_no: {"Yes": True, "off": False},
}  # fmt: skip


@pytest.mark.parametrize(
    ("read", "text", "meaning"), [(read, *pair) for read, pairs in MEANINGS.items() for pair in pairs.items()]
)
def test_text_is_read_as_meant(read, text, meaning):
    assert read(text) == (
        pytest.approx(meaning) if isinstance(meaning, float) or read is parse_values.inches else meaning
    )


@pytest.mark.parametrize(
    ("text", "length", "width"),
    [
        ("25 MM", 0.98425, None),
        ("25", 0.98425, None),
        ("25mm round", 0.98425, None),
        ("20mm square", 0.78740, 0.78740),
        ("4.75x3.5in", 4.75, 3.5),
        ('4,75" × 3,5"', 4.75, 3.5),
        ("50 by 25 mm", 1.96850, 0.98425),
        ("5x3", 5, 3),
    ],
)
def test_bases(text, length, width):
    base = parse_values.base(text)
    assert (base.length, base.width) == pytest.approx((length, width), abs=1e-5)


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (parse_values.points, "1.500", "1500 or 1.5"),
        (parse_values.points, "1.500 pts", "1500 or 1.5"),
        (parse_values.points, "1:30", "not a number"),
        (parse_values.points, "75/90", "not a number"),
        (parse_values.points, "8O", "not a number"),
        (parse_values.points, "-5", "from 0"),
        (parse_values.points, "nan", "not a number"),
        (parse_values.points, "1e99", "from 0"),
        (parse_values.inches, "1,125", "1.125 or 1125"),
        (parse_values.inches, "12 yards", "not a distance"),
        (parse_values.whole_number, "2.5", "whole"),
        (parse_values.base, "15", "millimetres or inches"),
        (parse_values.base, "0mm", "not a base"),
        (parse_values.base, "1x2x3in", "not a base"),
        (parse_values.dice, "2D8", "not a dice expression"),
        (parse_values.dice, "2D6+1", "not a dice expression"),
        (parse_values.dice, "0D6", "from 1"),
        (parse_values.slot, "Toops", "did you mean “troops”"),
        (parse_values.slot, "qh", "did you mean “hq”"),
        (parse_values.slot, "artillery", "use one of: hq, elites"),
        (parse_values.colour, "steal blue", "steelblue"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(read, text, words):
    with pytest.raises(UnreadableValue, match=words):
        read(text)


@given(st.floats(0.1, 240), st.none() | st.floats(0.1, 240))
def test_a_base_is_spelt_exactly(length, width):
    assert parse_values.base(parse_values.base_text(Base(length, width))) == Base(length, width)


@pytest.mark.parametrize("text", ["25mm", "32mm", "50x25mm", "4.75x3.5in", "2in"])
def test_a_base_is_spelt_as_players_would(text):
    assert parse_values.base_text(parse_values.base(text)) == text
