"""The engine against brute force: the positions of exact.jsonl, and small ones solved here."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parlour
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import LONG, Board, Stopped
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.engine.control import Control
from parlour.games.dots.engine.estimate import after
from parlour.games.dots.engine.intuition import Intuition, learnt_weights
from parlour.games.dots.engine.nimstring import Nimstring
from parlour.games.dots.engine.playouts import Playouts
from parlour.games.dots.engine.search import EXACT, Search
from parlour.games.dots.engine.transpositions import Transpositions
from parlour.games.dots.rules import Dots, all_lines, beside, sides

HERE = Path(__file__).parent
NO_HURRY = 100  # seconds


def read(name):
    return [json.loads(line) for line in (HERE / name).read_text().splitlines()]


def board_of(position):
    return Board(position["rows"], position["cols"], set(map(tuple, position["drawn"])))


def opening(rows, cols, lines, seed):
    """So many random safe lines."""
    options = {"rows": rows, "cols": cols, "opening": lines}
    return Dots(Setup("dots", 1, str(seed), ("ann", "bob"), options)).view(None).drawn


def new_search():
    return Search(Transpositions(16), Intuition(learnt_weights()))


def never():
    return False


@st.composite
def endings(draw):
    """A board of any shape, and up to twelve open lines that lie near each other."""
    rows, cols = draw(st.integers(1, 9)), draw(st.integers(1, 12))
    top, left = draw(st.integers(0, rows - 1)), draw(st.integers(0, cols - 1))
    near = [line for line in all_lines(rows, cols) if -2 <= line[1] - top <= 1 and -2 <= line[2] - left <= 1]
    return rows, cols, frozenset(draw(st.permutations(near))[: draw(st.integers(1, 12))])


def closes(line, left, rows, cols):
    return sum(left.intersection(sides(box)) == {line} for box in beside(line, rows, cols))


def margins(rows, cols, open_lines):
    @cache
    def by_move(left):
        values = {}
        for line in left:
            boxes, rest = closes(line, left, rows, cols), max(by_move(left - {line}).values(), default=0)
            values[line] = boxes + rest if boxes else -rest
        return values

    return by_move(open_lines)


@pytest.mark.parametrize("megabytes", [1, 64])
def test_every_solved_position(megabytes):
    engine = Engine(megabytes)
    for position in read("exact.jsonl"):
        line, value = engine.analyse(board_of(position), 0, Rng("1"), NO_HURRY, NO_HURRY)
        assert value == position["value"] and list(line) in position["best"], position


def test_the_margin_alone_is_exact_or_none():
    engine = Engine(8)
    for position in read("exact.jsonl"):
        assert engine.margin(board_of(position), lambda: False) == position["value"], position
    assert engine.margin(Board(2, 2, set(all_lines(2, 2))), lambda: False) == 0
    assert engine.margin(Board(5, 5, set()), lambda: True) is None
    assert engine.margin(Board(20, 30, set()), lambda: False) is None


@pytest.mark.parametrize(
    ("rows", "cols", "value"), [(2, 2, 2), (2, 3, -2), (2, 4, 2), (2, 5, -2), (3, 3, -3)]
)
def test_the_known_values_of_empty_boards(rows, cols, value):
    assert Engine(32).analyse(Board(rows, cols, set()), 0, Rng("1"), NO_HURRY, NO_HURRY).value == value


@given(endings(), st.integers(-9, 9))
def test_any_ending_is_played_for_its_best_margin_whatever_the_lead(ending, lead):
    rows, cols, open_lines = ending
    board = Board(rows, cols, set(all_lines(rows, cols)) - open_lines)
    line, value = Engine(1).analyse(board, lead, Rng("1"), NO_HURRY, NO_HURRY)
    truth = margins(rows, cols, open_lines)
    assert value == truth[line] == max(truth.values())


def test_the_win_is_kept_with_36_lines_left():
    for position in read("hard.jsonl"):
        if len(position["drawn"]) == 24:
            line, _ = Engine(32).analyse(board_of(position), 0, Rng("1"), NO_HURRY, polish=0)
            assert list(line) in position["winning"], position


@given(endings())
def test_the_nimber_tells_who_wins_the_fight_for_control(ending):
    rows, cols, open_lines = ending

    @cache
    def wins(left):
        """Whoever cannot finish a turn, and so takes the last box, loses."""
        return any(wins(left - {line}) == bool(closes(line, left, rows, cols)) for line in left)

    while offered := {line for line in open_lines if closes(line, open_lines, rows, cols)}:
        open_lines -= {min(offered)}
    chains = Board(rows, cols, set(all_lines(rows, cols)) - open_lines).chains()
    assert Nimstring(Transpositions(1)).is_lost(chains, lambda: False, 12) != wins(open_lines)


def test_a_mirror_image_is_answered_from_the_table():
    search = new_search()
    for seed in range(5):
        drawn = opening(4, 4, 12, seed)
        mirrored = {("h" if kind == "v" else "v", col, row) for kind, row, col in drawn}
        answer = search.reaches(Board(4, 4, drawn).chains(), 2, never)
        before = search.nodes
        assert search.reaches(Board(4, 4, mirrored).chains(), 2, never) == answer
        assert search.nodes - before < before / 20


def test_guesses_are_mostly_right_and_much_cheaper_and_spoil_no_proof():
    guesser, prover = new_search(), new_search()
    questions = [(Board(5, 5, opening(5, 5, 24, seed)).chains(), 1 + seed % 2 * 2) for seed in range(40)]
    guesses = [guesser.reaches(chains, target, never, doubt=3) for chains, target in questions]
    proofs = [prover.reaches(chains, target, never) for chains, target in questions]
    assert 10 < sum(proofs) < 35
    assert sum(guess == proof for guess, proof in zip(guesses, proofs, strict=True)) >= 34
    assert guesser.nodes < prover.nodes / 4
    for chains, target in questions:
        guesser.reaches(chains, target, never, doubt=0.5)
    assert [guesser.reaches(chains, target, never, EXACT) for chains, target in questions] == proofs


def test_playouts_prefer_the_line_that_makes_one_long_chain():
    # A row of six boxes, open at the tops of the middle two. The line between those cuts the row in half.
    walls = {line for line in all_lines(1, 6) if line[0] == "h"} - {("h", 0, 2), ("h", 0, 3)}
    chains = Board(1, 6, walls).chains()
    prospects = Playouts().prospects(chains, 1, 200, never)
    by_line = {chain.line: prospect for chain, prospect in zip(chains, prospects, strict=True)}
    assert by_line["h", 0, 2].worth > by_line["v", 0, 3].worth


@pytest.mark.parametrize(("gaps", "chance"), [([0], 1), ([0, 6], 0)])
def test_playouts_give_control_to_whoever_draws_the_last_safe_line(gaps, chance):
    # A row of seven boxes. A gap in the top of an end box leaves one safe line to be drawn there.
    walls = {line for line in all_lines(1, 7) if line[0] == "h"} - {("h", 0, col) for col in gaps}
    prospects = Playouts().prospects(Board(1, 7, walls).chains(), 1, 50, never)
    assert {prospect.chance for prospect in prospects} == {chance}


def test_nimstrings_short_cuts_change_no_answer():
    """The regions are large enough for every short cut. The judge knows only how a chain is opened."""

    @cache
    def is_lost(chains):
        moves = [chain for chain in chains if chain.boxes < LONG]
        return not any(is_lost(tuple(sorted(unnamed(after(list(chains), move)[1])))) for move in moves)

    def unnamed(chains):
        return [chain._replace(line=("h", 0, 0)) for chain in chains]

    nimstring = Nimstring(Transpositions(4))
    for seed in range(6):
        chains = Board(3, 4, opening(3, 4, 9, seed)).chains()
        assert nimstring.is_lost(chains, never, 50) == is_lost(tuple(unnamed(chains))), seed


def test_a_won_fight_for_control_is_kept():
    won = 0
    for seed in range(12):
        chains = Board(5, 9, opening(5, 9, 42, seed)).chains()
        moves = Control(Transpositions(4)).rank(chains, chains, Rng("1"), Clock(NO_HURRY))
        judge = Nimstring(Transpositions(4))
        if not judge.is_lost(chains, never, 50):
            won += 1
            assert judge.is_lost(after(chains, moves[0])[1], never, 50)
    assert won >= 6


def test_a_region_too_large_for_nimbers_is_given_up():
    with pytest.raises(Stopped):
        Nimstring(Transpositions(1)).is_lost(Board(20, 30, set()).chains(), lambda: False, 10_000)


def test_the_engine_gives_the_same_answers_uncompiled(tmp_path):
    source = Path(parlour.__file__).parent
    shutil.copytree(source, tmp_path / "parlour", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    program = (
        "from parlour.games.dots.engine import search; assert search.__file__.endswith('.py');"
        "from parlour.cli.main import parlour; parlour()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "solve", "dots", "--seconds", str(NO_HURRY)],
        input=(HERE / "exact.jsonl").read_text(),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert not done.stderr
    for position, answer in zip(read("exact.jsonl"), map(json.loads, done.stdout.splitlines()), strict=True):
        assert answer["value"] == position["value"] and answer["move"] in position["best"], position
