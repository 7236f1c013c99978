import json

import pytest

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
