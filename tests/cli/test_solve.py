import io
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from parlour.bots.solve import solve as answers
from parlour.core.rng import Rng
from parlour.games.dots.rules import all_lines
from tests.tmux import until

EMPTY = b'{"rows": 2, "cols": 2, "drawn": []}'


def solve(shell, tmp_path, data, options=""):
    (tmp_path / "positions").write_bytes(data)
    return shell(f"parlour solve dots {options} < positions")


def test_each_position_gets_a_line_however_the_file_was_saved(shell, tmp_path):
    last = b' {"rows": 1, "cols": 1, "lead": -1, "drawn": [["h",0,0], ["h",1,0], ["v",0,0]], "note": "x"} '
    done = solve(shell, tmp_path, b"\xef\xbb\xbf" + EMPTY + b"\r\n\r\n" + last)
    first, second = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["value"], second) == (0, 2, {"move": ["v", 0, 1], "value": 1})


def test_what_is_not_proved_has_no_value(shell, tmp_path):
    done = solve(shell, tmp_path, b'{"rows": 20, "cols": 30, "drawn": []}', "--seconds 0.1")
    assert json.loads(done.stdout)["value"] is None


@pytest.mark.parametrize(("own", "options"), [(0.05, ""), (0.05, "--seconds 9999"), (9999, "--seconds 0.05")])
def test_the_shorter_of_the_two_times_holds_for_all_the_lines(shell, tmp_path, own, options):
    position = json.dumps({"rows": 5, "cols": 5, "drawn": [], "seconds": own}).encode()
    answer = json.loads(solve(shell, tmp_path, position, f"--all {options}").stdout)
    assert [each["value"] for each in answer["values"]] == [None] * 60


@pytest.mark.parametrize("seed", range(25))
def test_the_value_of_every_line_is_what_trying_all_games_gives(seed):
    rng, lines = Rng(str(seed)), all_lines(2, 3)
    drawn = frozenset(rng.choice(lines) for _ in range(9 + rng.below(12)))
    boxes = [{("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)} for r in range(2) for c in range(3)]

    @cache
    def worth(before, line):
        after = before | {line}
        closed = sum(line in box and box <= after for box in boxes)
        rest = max((worth(after, each) for each in lines if each not in after), default=0)
        return closed + rest if closed else -rest

    position = json.dumps({"rows": 2, "cols": 3, "drawn": sorted(drawn), "lead": rng.below(5) - 2})
    [answer] = map(json.loads, answers(io.BytesIO(position.encode()), 60, every_line=True))
    assert answer["values"] == [
        {"move": list(line), "value": worth(drawn, line)} for line in lines if line not in drawn
    ]


@contextmanager
def solver_at_work(rows, cols):
    """`parlour solve` on an empty board, and the process ids of its two workers."""
    command = [Path(sys.executable).with_name("parlour"), "solve", "dots", "--seconds", "600", "--jobs", "3"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, text=True, process_group=0) as solver:
        try:
            print(
                json.dumps({"rows": rows, "cols": cols, "drawn": [], "seconds": 60}),
                file=solver.stdin,
                flush=True,
            )
            children = Path(f"/proc/{solver.pid}/task/{solver.pid}/children")
            until(lambda: len(children.read_text().split()) == 2)
            yield solver, list(map(int, children.read_text().split()))
        finally:
            solver.kill()


def test_a_worker_that_is_killed_spoils_no_proof():
    with solver_at_work(3, 4) as (solver, workers):
        os.kill(workers[0], signal.SIGKILL)
        output, errors = solver.communicate()
    assert (json.loads(output)["value"], errors) == (0, "")


@pytest.mark.parametrize(
    ("send", "number", "cols", "is_idle"),
    [
        (os.killpg, signal.SIGINT, 4, False),
        (os.kill, signal.SIGKILL, 4, True),
        (os.kill, signal.SIGKILL, 5, False),
    ],
)
def test_no_worker_outlives_the_solver(send, number, cols, is_idle):
    with solver_at_work(3, cols) as (solver, _):
        if is_idle:
            solver.stdout.readline()
        send(solver.pid, number)
        _, errors = solver.communicate(timeout=5)  # the pipes stay open for as long as any worker lives
    assert errors == ""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"rows=2", "not JSON"),
        (b"[" * 50_000, "not JSON"),
        (b" " * 200_000, "longer than"),
        (EMPTY.decode().encode("utf-16"), "not UTF-8"),
        (b"[]", "an object"),
        (b'{"rows": 2, "cols": 2}', '"drawn"'),
        (b'{"rows": true, "cols": 2, "drawn": []}', '"rows"'),
        (b'{"rows": 2, "cols": 1000000, "drawn": []}', '"cols"'),
        (b'{"rows": 2, "cols": 2, "drawn": [], "lead": "1"}', '"lead"'),
        (b'{"rows": 2, "cols": 2, "drawn": [], "seconds": 0}', '"seconds"'),
        (b'{"rows": 2, "cols": 2, "drawn": [], "seconds": NaN}', '"seconds"'),
        (b'{"rows": 2, "cols": 2, "drawn": [["h", 0, 2]]}', '["h", 0, 2] is not a line'),
        (b'{"rows": 1, "cols": 1, "drawn": [["h",0,0], ["h",1,0], ["v",0,0], ["v",0,1]]}', "no move"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(shell, tmp_path, line, cause):
    done = solve(shell, tmp_path, EMPTY + b"\n" + line + b"\n")
    assert (done.returncode, done.stdout.count("\n"), done.stderr.count("\n")) == (1, 1, 1)
    assert "line 2: " in done.stderr and cause in done.stderr


@pytest.mark.parametrize("seconds", ["0", "nan", "inf", "soon"])
def test_a_bad_time_is_a_usage_error(shell, tmp_path, seconds):
    done = solve(shell, tmp_path, EMPTY, f"--seconds {seconds}")
    assert done.returncode == 2 and "seconds" in done.stderr
