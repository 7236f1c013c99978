import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.irc.words import draw, load_words


def load(folder, data):
    (folder / "words.txt").write_bytes(data)
    return load_words(str(folder / "words.txt"))


def test_a_file_as_people_save_it(tmp_path, caplog):
    text = "\ufeffsky\r\n\r\n  FreeBSD\t\r\ne\u0301te\u0301\rSKY\n\ufeffdoor\xa0"
    assert load(tmp_path, text.encode()) == ["sky", "FreeBSD", "été", "door"]
    assert not caplog.messages


def test_other_lines_are_skipped_and_counted(tmp_path, caplog):
    assert load(tmp_path, b"sky\ntwo words\n\xe9t\xe9\nr2d2\n" + b"x" * 101) == ["sky"]
    assert caplog.messages[0].endswith(
        "words.txt: skipped 2 lines not all letters (first at line 2), "
        "1 line not in UTF-8 (first at line 3), 1 line over 100 letters (first at line 5)"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\n", "it is empty"), (b"1\n2", "not all letters"), ("sky\ncat\n".encode("utf-16"), "not in UTF-8")],
)
def test_a_file_with_no_word_is_an_error(tmp_path, data, cause):
    with pytest.raises(ParlourError, match=f"words.txt has no word to play: .*{cause}"):
        load(tmp_path, data)


def test_a_missing_or_oversized_file_is_an_error(tmp_path):
    path = tmp_path / "words.txt"
    with pytest.raises(ParlourError, match=r"cannot read .*words\.txt: No such file"):
        load_words(str(path))
    with path.open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(ParlourError, match="too large"):
        load_words(str(path))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(1, 40), st.text(max_size=3))
def test_no_word_repeats_until_the_list_runs_out(size, seed):
    drawn = [draw(range(size), seed, count) for count in range(2 * size)]
    assert sorted(drawn[:size]) == sorted(drawn[size:]) == list(range(size))


def test_each_seed_has_its_own_order():
    words = load_words(None)
    assert len({draw(words, str(seed), 0) for seed in range(50)}) > 45
