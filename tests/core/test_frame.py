from hypothesis import given
from hypothesis import strategies as st

from parlour.core.frame import Frame, Size
from parlour.core.text import width
from tests.play import text_of


@given(st.integers(-5, 12), st.integers(-5, 25), st.text(max_size=40))
def test_whatever_is_put_is_printable_and_inside(y, x, text):
    frame = Frame(Size(8, 20))
    frame.put(y, x, text)
    assert all(
        shown.isprintable() and col + width(shown) <= 20 for line in frame.lines for col, shown, _ in line
    )


def test_a_page_is_centred():
    frame = Frame(Size(3, 9))
    frame.focus(Size(1, 3))
    frame.put(0, 0, "abc")
    assert text_of(frame) == "\n   abc\n"


def test_wide_letters_and_accents_are_measured():
    assert [width(text) for text in ("abc", "été", "e\u0301", "日本")] == [3, 3, 1, 4]


def test_a_part_of_a_large_frame_follows_the_action():
    whole, part = Frame(Size(50, 100)), Frame(Size(3, 5))
    whole.put(40, 70, "0123456789")
    whole.look_at(40, 75)
    part.show_part(whole)
    assert text_of(part) == "\n34567\n"
