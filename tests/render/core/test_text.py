import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.render.core import text

ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=60)


@pytest.mark.parametrize(
    "words", ["", "\0", "\u200b", "\u0301", "\ud800", "a\nb", "軍 한 ש م", "W" * 1_000_000], ids=len
)
def test_awkward_text_is_one_line(words):
    line = text.render(words, 16)
    assert line.height < 2 * text.height(16)
    assert line.width < 16 * text.LONGEST_LINE


def test_what_has_no_shape_is_left_out():
    assert text.clean("a\0b\u200b\tc\u202e\n") == "ab c "


@given(ANY_TEXT, st.integers(0, 300))
def test_fitted_text_is_drawn_within_its_room(words, room):
    assert text.render(text.fit(words, 15, room), 15).width <= room


@given(st.text("abW \n", max_size=200), st.integers(30, 300))
def test_wrapping_keeps_every_letter_within_the_room(words, room):
    lines = text.wrap(words, 15, room)
    assert "".join("".join(lines).split()) == "".join(words.split())
    assert all(text.render(line, 15).width <= room for line in lines)


def test_wrapping_breaks_between_words_and_ends_in_an_ellipsis():
    assert text.wrap("one two one two one", 15, text.width("one two o", 15), most=2) == (
        "one two",
        "one two…",
    )
