import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core import record
from parlour.core.errors import ParlourError, TooNew
from parlour.games import NAMES, find_game
from tests.play import finished

TEXT = record.dump(finished("dots"))
LINES = TEXT.splitlines()


def load(lines):
    return record.load("\n".join(lines) + "\n", find_game)


def with_header(**changes):
    return [json.dumps({**json.loads(LINES[0]), **changes}), *LINES[1:]]


def test_a_torn_last_line_is_dropped():
    found = record.load("\n".join(LINES[:4]) + "\n" + LINES[4][:5], find_game)
    assert (len(found.match.moves), found.has_result, found.lines, found.torn) == (3, False, 4, True)


def test_nothing_may_follow_the_result_even_torn():
    with pytest.raises(ParlourError, match="goes on after"):
        record.load(TEXT + "more", find_game)


def test_crlf_blank_lines_and_spaces_change_nothing():
    untidy = "\r\n" + "".join(f"  {line} \r\n\r\n" for line in LINES)
    assert record.dump(record.load(untidy, find_game).match) == TEXT


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "empty"),
        (["hello"], "line 1: this is not a Parlour record"),
        ([*LINES[:3], "garbage", *LINES[3:]], "line 4: this line is damaged"),
        ([*LINES[:2], *LINES[1:]], "line 3: illegal move"),
        ([*LINES[:5], LINES[-1]], "line 6: the result differs"),
        ([*LINES[:-1], LINES[-1].replace('"ann":', '"ann":1')], f"line {len(LINES)}: the result differs"),
        ([*LINES[:-1], LINES[-1].replace("false", "true")], "the result differs"),
        ([*LINES, LINES[1]], "goes on after its result"),
        ([LINES[0], "[" * 9000], "line 2: this line is damaged"),
        (with_header(options={"rows": 10**9, "cols": 10**9}), "line 1: rows must be"),
        (with_header(players=["ann", 3]), "players are damaged"),
        (with_header(daily="25/12/2026"), "not a date"),
        (with_header(daily="../x"), "not a date"),
        ([LINES[0], '[-1,"ann","quit"]'], "line 2: this line is damaged"),
        ([LINES[0], f'[{2**42},"ann","quit"]'], "line 2: this line is damaged"),
        ([LINES[0], '["0","ann","quit"]'], "line 2: this line is damaged"),
        ([LINES[0], '[0,"ann",7]'], "line 2: this line is damaged"),
        ([LINES[0], '[0,"ann","quit"' + " " * 120_000 + "]"], "line 2: this line is damaged"),
        ([LINES[0].replace('"seed":"', '"seed":"' + "é" * 30_000)], "line 1: the header is too large"),
        (with_header(players=["", "the computer"]), "players are damaged"),
        (with_header(started=2**42), "started is damaged"),
        (with_header(seed=None), "seed is missing"),
    ],
)
def test_a_fault_is_named_with_its_line(lines, message):
    with pytest.raises(ParlourError, match=message):
        load(lines)


@pytest.mark.parametrize("change", [{"parlour": 2}, {"rules": 99}, {"game": "os"}])
def test_what_a_later_version_wrote_is_not_called_damaged(change):
    with pytest.raises(TooNew, match="line 1"):
        load(with_header(**change))


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_a_cut_or_edited_record_loads_or_is_refused_in_words(name, data):
    text = record.dump(finished(name))
    start = data.draw(st.integers(0, len(text)))
    edited = (
        text[:start]
        + data.draw(st.text('0-9e{}[]",x\n', max_size=3))
        + text[start + data.draw(st.integers(0, 30)) :]
    )
    try:
        assert record.load(edited, find_game).game.name == name
    except ParlourError as error:
        assert str(error).startswith("line ")


def test_a_record_gives_its_game_its_last_line_and_its_moves_as_a_list_would():
    found, moves = load([*LINES, ""]), finished("dots").moves
    assert (found.game.name, found.lines) == ("dots", len(LINES))
    assert found.match.moves == moves != moves[1:]
    assert (found.match.moves[-1], found.match.moves[2:9:3]) == (moves[-1], moves[2:9:3])


def test_a_move_that_is_made_again_is_kept_once():
    moves = record.load(record.dump(finished("worm")), find_game).match.moves
    texts = [move.text for move in moves]
    assert len({id(text) for text in texts}) <= len({move[1:] for move in moves}) < len(texts)
