"""The engine against brute force: the positions of exact.jsonl, and small ones solved here."""

import json
import shutil
import subprocess
import sys
from functools import cache
from multiprocessing import active_children, get_context
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parlour
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.dots.engine import analysis
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import LONG, Board, Stopped
from parlour.games.dots.engine.chains import after
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.engine.control import Control
from parlour.games.dots.engine.mcts import TreeSearch
from parlour.games.dots.engine.network import Network, load_weights
from parlour.games.dots.engine.nimstring import Nimstring
from parlour.games.dots.engine.search import EXACT, Search
from parlour.games.dots.engine.transpositions import TranspositionTable
from parlour.games.dots.rules import Dots, all_lines, beside, sides
from tests.tmux import until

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
    return Search(TranspositionTable(16), Network(load_weights()))


def new_tree(megabytes=8):
    return TreeSearch(new_search(), Network(load_weights()), megabytes)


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


def test_forks_that_share_a_small_table_stay_exact_and_leave_their_proofs_to_each_other(monkeypatch):
    monkeypatch.setattr(analysis, "_common_table", None)  # so that it is put back afterwards
    analysis.share_one_table(1)
    last = Board(3, 3, set())

    def solve(positions):
        engine = Engine(1)
        for position in positions:
            assert engine.analyse(board_of(position), 0, Rng("1"), NO_HURRY, NO_HURRY)[1] == position["value"]
        engine.margin(last, never)

    positions = read("exact.jsonl")
    forks = [get_context("fork").Process(target=solve, args=(positions[::step],)) for step in (1, -1)]
    for fork in forks:
        fork.start()
    for fork in forks:
        fork.join()
    assert [fork.exitcode for fork in forks] == [0, 0]
    assert Engine(1).margin(last, lambda: True) == -3  # with no search of its own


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


@given(endings(), st.permutations(range(-12, 13)))
def test_the_bounds_left_by_one_question_spoil_no_other(ending, targets):
    rows, cols, open_lines = ending
    while offered := {line for line in open_lines if closes(line, open_lines, rows, cols)}:
        open_lines -= {min(offered)}
    chains = Board(rows, cols, set(all_lines(rows, cols)) - open_lines).chains()
    value = max(margins(rows, cols, open_lines).values(), default=0)
    search = Search(TranspositionTable(1), Network(load_weights()))
    assert [search.reaches(chains, target, never) for target in targets] == [
        value >= each for each in targets
    ]


def test_looking_ahead_changes_no_answer():
    """Only large positions are looked ahead from. Each move here was judged by a search that does not."""
    search = new_search()
    for position in read("hard.jsonl")[20:26]:
        chains = board_of(position).chains()
        for move in (chain for chain in chains if not chain.boxes):
            wins = not search.reaches(after(chains, move)[1], 0, never)
            assert wins == (list(move.line) in position["winning"]), position


def test_a_team_proves_what_one_process_does():
    alone, team = Engine(16), Engine(16, cores=3)
    boards = [Board(4, 4, opening(4, 4, 9, seed)) for seed in range(4)]
    before = set(active_children())
    margins = [alone.margin(board, never) for board in boards]
    assert set(active_children()) <= before
    assert [team.margin(board, never) for board in boards] == margins
    workers = set(active_children()) - before
    assert len(workers) == 2
    del team
    until(lambda: not any(worker.is_alive() for worker in workers))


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
    assert Nimstring(TranspositionTable(1)).is_lost(chains, lambda: False, 12) != wins(open_lines)


def test_a_mirror_image_is_answered_from_the_table():
    search = new_search()
    for seed in range(5):
        drawn = opening(4, 4, 12, seed)
        mirrored = {("h" if kind == "v" else "v", col, row) for kind, row, col in drawn}
        answer = search.reaches(Board(4, 4, drawn).chains(), 2, never)
        before = search.nodes
        assert search.reaches(Board(4, 4, mirrored).chains(), 2, never) == answer
        assert search.nodes - before < before / 20


def test_pruned_searches_are_mostly_right_and_much_cheaper_and_spoil_no_proof():
    guesser, prover = new_search(), new_search()
    questions = [(Board(5, 5, opening(5, 5, 24, seed)).chains(), 1 + seed % 2 * 2) for seed in range(40)]
    guesses = [guesser.reaches(chains, target, never, min_rating=-3) for chains, target in questions]
    proofs = [prover.reaches(chains, target, never) for chains, target in questions]
    assert 10 < sum(proofs) < 35
    assert sum(guess == proof for guess, proof in zip(guesses, proofs, strict=True)) >= 34
    assert guesser.nodes < prover.nodes / 4
    for chains, target in questions:
        guesser.reaches(chains, target, never, min_rating=-0.5)
    assert [guesser.reaches(chains, target, never, EXACT) for chains, target in questions] == proofs


def test_the_tree_search_mostly_keeps_the_win_with_38_lines_left():
    kept = 0
    for position in read("hard.jsonl")[20:40]:
        chains = board_of(position).chains()
        _, stats = new_tree().run(chains, 1, 5000, never)
        best = max(range(len(chains)), key=lambda index: stats[index].rank())
        kept += list(chains[best].line) in position["winning"]
    assert kept >= 14


def test_a_full_tree_ends_the_search_and_is_cleared_for_the_next():
    tree, chains = new_tree(megabytes=1), Board(5, 5, set()).chains()
    for _ in range(2):
        chance, stats = tree.run(chains, 1, 10**9, never)
        assert 0 < chance < 1
        assert sum(move.visits for move in stats) > 100


def test_the_chance_of_winning_turns_at_the_exact_margin():
    engine = Engine(8)
    positions = [each for each in read("exact.jsonl") if len(board_of(each).take_all()[2].chains()) <= 11]
    assert len(positions) > 50
    for position in positions:
        board, value = board_of(position), position["value"]
        assert engine.win_chance(board, 1 - value, NO_HURRY) == 1, position
        assert engine.win_chance(board, -value, NO_HURRY) == 0, position  # a draw is no win


def test_the_chance_of_winning_with_no_time_or_no_move_or_too_many():
    engine, board = Engine(1), Board(5, 5, opening(5, 5, 10, 1))
    assert 0 < engine.win_chance(board, -8, 0) < 0.2
    assert 0.8 < engine.win_chance(board, 8, 0) < 1
    full = Board(2, 2, set(all_lines(2, 2)))
    assert [engine.win_chance(full, lead, 0) for lead in (-2, 0, 2)] == [0, 0, 1]
    assert engine.win_chance(Board(20, 30, set()), 0, NO_HURRY) is None


def test_nimstrings_short_cuts_change_no_answer():
    """The regions are large enough for every short cut. The judge knows only how a chain is opened."""

    @cache
    def is_lost(chains):
        moves = [chain for chain in chains if chain.boxes < LONG]
        return not any(is_lost(tuple(sorted(unnamed(after(list(chains), move)[1])))) for move in moves)

    def unnamed(chains):
        return [chain._replace(line=("h", 0, 0)) for chain in chains]

    nimstring = Nimstring(TranspositionTable(4))
    for seed in range(6):
        chains = Board(3, 4, opening(3, 4, 9, seed)).chains()
        assert nimstring.is_lost(chains, never, 50) == is_lost(tuple(unnamed(chains))), seed


def test_a_won_fight_for_control_is_kept():
    won = 0
    for seed in range(12):
        chains = Board(5, 9, opening(5, 9, 42, seed)).chains()
        moves = Control(TranspositionTable(4)).rank(chains, chains, Clock(NO_HURRY))
        judge = Nimstring(TranspositionTable(4))
        if not judge.is_lost(chains, never, 50):
            won += 1
            assert judge.is_lost(after(chains, moves[0])[1], never, 50)
    assert won >= 6


def test_a_region_too_large_for_nimbers_is_given_up():
    with pytest.raises(Stopped):
        Nimstring(TranspositionTable(1)).is_lost(Board(20, 30, set()).chains(), lambda: False, 10_000)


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
