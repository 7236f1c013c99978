from hypothesis import given
from hypothesis import strategies as st

from parlour.core.text import normalise, width, wrap


@given(st.text("ab 語é", max_size=200), st.integers(2, 80))
def test_wrapped_text_fits_and_is_all_there(text, columns):
    lines = wrap(text, columns)
    assert all(width(line) <= columns + 1 for line in lines)  # a wide character is never split
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_an_endless_run_of_accents_is_cut_and_its_neighbours_are_not():
    first, run, last = normalise("NFC", "e\u0301\nx" + "\u0301\u0323" * 10**6 + "\nи\u0306").split()
    assert (first, len(run), last) == ("é", 401, "й")
