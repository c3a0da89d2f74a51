import pygame
import pytest

from game.render.core import text
from game.render.core.text_runs import runs


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("כיתת הסער 3 של המלך", ["המלך", "של", "3", "הסער", "כיתת"]),
        ("فرقة الموت 7 (الأولى)", ["(", "الأولى", ")", "7", "الموت", "فرقة"]),
        ("A1 כיתת 12 fires.", ["A", "1", "1", "2", "כיתת", "fires."]),
        ("(כיתת הסער): hit", ["(", "הסער", "כיתת", "):", "hit"]),
        ("כיתת 1.5 של", ["של", "1", ".", "5", "כיתת"]),
    ],
)
def test_hebrew_and_arabic_read_from_the_right_and_their_numbers_from_the_left(line, from_the_left):
    assert [part for part, _ in runs(line) if part != " "] == from_the_left


@pytest.mark.parametrize(
    "letters", ["★☠⚔Ⅻ→✓♠≒◈", "💀🔥🐉", "หนว", "मतद", "死这のカ한ｱ", "ԱԲ", "ßΩжꞹ", "שלם", "فرق", "ქარ"]
)
@pytest.mark.parametrize("bold", [False, True])
def test_each_letter_has_a_picture_of_its_own_and_none_is_a_box(letters, bold):
    lacking = "\U00013000"  # No font here has hieroglyphs.
    pictures = {pygame.image.tobytes(text.render(each, 16, bold=bold), "RGBA") for each in letters + lacking}
    assert len(pictures) == len(letters) + 1


def test_the_mark_that_asks_for_an_emoji_takes_no_room():
    assert text.width("☠\ufe0f", 16) == text.width("☠", 16)


@pytest.mark.parametrize("word", ["Squad", "Отряд", "כיתה", "რაზმი"])
def test_bold_has_more_ink(word):
    plain, bold = (pygame.image.tobytes(text.render(word, 30, bold=each), "RGBA") for each in (False, True))
    assert sum(bold[3::4]) > 1.2 * sum(plain[3::4])


def test_an_accent_that_its_letters_font_lacks_comes_from_another():
    assert runs("e\u0301") == [("e\u0301", "Latn")]
    assert runs("Ա\u1abf")[0] == ("Ա", "Armn")
