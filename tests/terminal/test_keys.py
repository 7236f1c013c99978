import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.terminal.keys import LONGEST_PASTE, PASTE_BEGINS, PASTE_ENDS, Click, Paste, decode, is_alt_key

KNOWN = {
    b"\x1b[A": "Up",
    b"\x1bOA": "Up",
    b"\x1b[1~": "Home",
    b"\x1bOF": "End",
    b"\x1b[6~": "PgDn",
    b"\x1bOP": "F1",
    b"\x1b[[A": "F1",
    b"\x1b[1;5C": "Ctrl+Right",
    b"\x1bOd": "Ctrl+Left",
    b"\x1b[d": "Shift+Left",
    b"\x1b[7$": "Shift+Home",
    b"\x1b[6^": "Ctrl+PgDn",
    b"\x1b[5;2~": "Shift+PgUp",
    b"\x1bOw": "7",
    b"\x1b[E": "5",
    b"\r": "Enter",
    b"\n": "^J",
    b"\x1c": "^\\",
    b"\t": "Tab",
    b" ": "Space",
    b"h": "h",
    "é".encode(): "é",
    "日".encode(): "日",
    b"\x1b[<0;5;3M": Click(2, 4),
    b"\x1b[M %#": Click(2, 4),
    b"\x1b[200~q\x03\x1b[A\r\x1b[201~": Paste("q\x03\x1b[A\r"),
}
UNKNOWN = [
    b"\x1b[1;3C",
    b"\x1b\x1b[D",
    b"\x1b\x1bOD",
    b"\x1b[15~",
    b"\x1bOQ",
    b"\x1b[Z",
    b"\x1b[<0;5;3m",
    b"\x1b[<64;5;3M",
    b"\x1b[M#hh",
    b"\xff",
]


@pytest.mark.parametrize("sequence", UNKNOWN)
def test_an_unknown_sequence_is_swallowed_whole(sequence):
    assert decode(sequence + b"x") == (["x"], b"")


@given(st.lists(st.sampled_from([*KNOWN, *UNKNOWN]), max_size=8), st.integers(0, 40))
def test_keys_are_the_same_wherever_a_read_cuts_them(sequences, cut):
    data = b"".join(sequences)
    first, rest = decode(data[:cut])
    second, _ = decode(rest + data[cut:], final=True)
    assert first + second == [KNOWN[sequence] for sequence in sequences if sequence in KNOWN]


def test_esc_is_a_key_only_once_nothing_follows():
    assert decode(b"\x1b") == ([], b"\x1b")
    assert decode(b"\x1b", final=True) == (["Esc"], b"")


def test_alt_with_a_letter_is_told_from_typing():
    assert [is_alt_key(data) for data in (b"\x1bx", b"\x1b", b"\x1b[", b"\x1bhello")] == [
        True,
        False,
        False,
        False,
    ]


@given(st.binary(max_size=30))
def test_no_bytes_give_a_key_that_is_not_printable(data):
    assert all(isinstance(key, Click | Paste) or key.isprintable() for key in decode(data, final=True)[0])


def test_esc_pressed_twice_or_just_before_a_paste_is_still_esc():
    assert decode(b"\x1b\x1b", final=True) == (["Esc", "Esc"], b"")
    assert decode(b"\x1b\x1b[200~q\x1b[201~") == (["Esc", Paste("q")], b"")


@pytest.mark.parametrize("step", [7, 4096])
def test_a_long_paste_is_one_short_value_and_is_never_held_whole(step):
    data = PASTE_BEGINS + b"q" * 20_000 + PASTE_ENDS + b"h"
    keys, rest = [], b""
    for start in range(0, len(data), step):
        found, rest = decode(rest + data[start : start + step])
        keys += found
        assert len(rest) < LONGEST_PASTE + 20
    assert keys == [Paste("q" * LONGEST_PASTE), "h"]
