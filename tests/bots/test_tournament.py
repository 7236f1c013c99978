"""Bots that are programs, and `parlour tournament`."""

import json
import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from parlour.api import Rng, new_game
from parlour.bots.entries import read_entries
from parlour.bots.loader import BotFailure
from parlour.bots.program import Program, TimeLimit
from parlour.core import record
from parlour.core.errors import UsageError
from parlour.games import find_game
from tests.tmux import environment, until

PAGE = (Path(__file__).parents[2] / "docs/bots.md").read_text()
CAREFUL, FIRST = re.findall(r"```(?:python|javascript)\n(.*?)```", PAGE, re.DOTALL)
GOOD = """echo '{"move": ["h", 0, 0]}'"""
FUNCTIONS = """
import os
def noisy(view, rng):
    print("thinking")
    os.system("echo from a child")
    assert view.seat == view.turn and len(view.boxes) == sum(view.scores)
    return "%s %d %d" % rng.choice(view.open_lines())

def broken(view, rng):
    return 1 / 0
"""
# It ignores signals, and starts a child in its own group, one in a new group and one in a new session.
STUBBORN = "trap '' INT TERM HUP; sleep 900 & timeout 900 sleep 900 & setsid sleep 900 & touch began; wait"


@pytest.fixture(autouse=True)
def bots(tmp_path):
    for name, text in {"careful.py": CAREFUL, "first.js": FIRST, "functions.py": FUNCTIONS}.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def report(shell):
    def run(options):
        done = shell(f"parlour tournament dots {options} --json")
        assert (done.returncode, done.stdout.count("\n")) == (0, 1), done.stderr
        assert "\r" not in done.stderr and "\x1b" not in done.stderr
        return json.loads(done.stdout)

    return run


def running_in(folder):
    """The processes whose current folder is this one."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == folder:
                found.append((process / "cmdline").read_text())
    return found


def test_the_examples_of_the_docs_play(shell):
    for command in re.findall(r"parlour bench .*", PAGE):
        assert json.loads(shell(f"{command} --only 2").stdout)["won"] == 1
    done = shell(re.search(r"parlour tournament dots 3 3 .*", PAGE)[0])
    assert all(f"    {line}\n" in PAGE for line in done.stdout.splitlines()), done.stdout
    assert len(done.stdout.splitlines()) == 5


def test_each_opening_is_played_in_both_seats_and_jobs_change_nothing(report, tmp_path):
    options = "2 3 a='python -S careful.py' b='python -S careful.py' c=py:functions:noisy --games 3"
    whole = report(f"{options} --records kept")
    assert report(f"{options} --jobs 2") == whole
    assert [
        (each["won"] + each["drawn"] + each["lost"], each["forfeits"]) for each in whole["standings"]
    ] == [(6, 0)] * 3
    assert whole["standings"][-1]["name"] == "c" and whole["standings"][-1]["rating"] < 1500
    openings = {}
    for game, file in zip(whole["results"], sorted((tmp_path / "kept").iterdir()), strict=True):
        match = record.load(file.read_text(), find_game).match
        assert match.status().scores == dict(zip(game["players"], game["scores"], strict=True))
        lines = find_game("dots").rules(match.setup).view(None).drawn
        openings.setdefault(lines, []).append("".join(game["players"]))
    once, twice = sorted(openings.values(), key=len)
    assert (len(once), sorted(twice)) == (3, ["ab", "ac", "ba", "bc", "ca", "cb"])


def test_a_bot_that_fails_loses_and_the_others_play_on(report, tmp_path):
    whole = report(
        "2 2 solver='parlour solve dots' bad=py:functions:broken typo=nonesuch --games 2 --records kept"
    )
    assert [whole["standings"][0][key] for key in ("name", "won", "lost", "forfeits")] == ["solver", 4, 0, 0]
    assert [(each["lost"], each["forfeits"]) for each in whole["standings"][1:]] == [(3, 3), (3, 3)]
    forfeits = {game["forfeit"]["name"]: game["forfeit"] for game in whole["results"]}
    assert "return 1 / 0" in forfeits["bad"]["stderr"] and "not found" in forfeits["typo"]["stderr"]
    assert "exit status 127" in next((tmp_path / "kept").glob("*-solver-typo.txt")).read_text()
    lost = record.load(next((tmp_path / "kept").glob("*-solver-bad.jsonl")).read_text(), find_game)
    assert lost.match.quitter == "bad"


def test_the_table_tells_of_a_forfeit_without_its_control_characters(shell):
    done = shell(r"""parlour tournament dots 2 2 a=level:0 b="printf '\033[2Joops' >&2; exit 3" --games 2""")
    assert done.stdout.count("b crashed: exit status 3\n    ?[2Joops\n") == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("kill -SEGV $$", "killed by signal 11"),
        (f"read line; {GOOD}", "must go on reading"),
        (f"read line; {GOOD}; sleep 900 & exit 4", "exit status 4"),
        ("exec >&-; sleep 900", "closed its output"),
        (f"read line; {GOOD}; sleep 900", "no answer in 0.4 s"),
        (f"read line; {GOOD}; yes >&2", "ran out of time"),
        ("cat /dev/zero", "flooded"),
        (f"while true; do {GOOD}; done", r'\["h", 0, 0\] is not an open line'),
        ("""echo '{"move": "quit"}'""", "illegal"),
        ("""echo '{"move": ["h", [0], null]}'""", "illegal"),
        ("echo thinking", "belongs on standard error"),
        (r"printf '\377\n'", "answered"),
        ("echo '[1]'", "answered"),
        ("python3 -c 'print(\"[\" * 50000)'", "answered"),
    ],
)
def test_each_way_of_failing_is_named(command, cause):
    game = new_game("dots")
    limit = TimeLimit(0.15, startup=20)
    with Program(command, limit, on_stderr=len) as bot, pytest.raises(BotFailure, match=cause):
        for _ in range(2):
            game.play(bot(game.view(), Rng("1")))


def test_a_program_that_never_reads_cannot_hold_up_the_referee():
    game = new_game("dots", rows=20, cols=30)
    for move in game.moves()[:-20]:
        game.play(move)
    answers = "".join(f"""echo '{json.dumps({"move": move.split()})}'; """ for move in game.moves())
    with Program(f"{answers} sleep 900", TimeLimit(0.2, 20)) as bot, pytest.raises(BotFailure, match="time"):
        while not game.over:
            game.play(bot(game.view(), Rng("1")))


def test_a_program_is_told_the_position_and_may_finish_when_its_input_ends(tmp_path):
    game = new_game("dots", rows=2, cols=2)
    for move in ("h 1 0", "h 2 0", "v 1 0", "v 1 1", "v 0 2"):
        game.play(move)
    with Program(f"head -1 > {tmp_path}/seen; {GOOD}; cat; echo > {tmp_path}/saved", TimeLimit(20)) as bot:
        assert bot(game.view(), Rng("1")) == "h 0 0"
    drawn = [["h", 1, 0], ["h", 2, 0], ["v", 0, 2], ["v", 1, 0], ["v", 1, 1]]
    seen = json.loads((tmp_path / "seen").read_text())
    assert seen == {"rows": 2, "cols": 2, "drawn": drawn, "lead": -1, "seconds": 20}
    assert (tmp_path / "saved").exists()


def test_no_process_is_left_after_a_bot_has_hung(report, tmp_path):
    whole = report(f'2 2 a="{STUBBORN}" b="{STUBBORN}" --games 1 --seconds 0.1 --startup 0.3')
    assert "flush" in whole["results"][0]["forfeit"]["cause"]
    assert running_in(tmp_path) == []


@pytest.mark.parametrize(
    ("words", "number"),
    [
        (["tournament", "dots", f"a={STUBBORN}", f"b={STUBBORN}"], signal.SIGINT),
        (["tournament", "dots", f"a={STUBBORN}", f"b={STUBBORN}"], signal.SIGTERM),
        (["bench", "dots", "--program", STUBBORN], signal.SIGINT),
    ],
    ids=["tournament", "tournament-term", "bench"],
)
def test_no_process_is_left_after_an_interrupt(tmp_path, words, number):
    command = ["parlour", *words, "--seconds", "900", "--jobs", "2"]
    # As at a terminal, where ^C is not ignored and goes to the whole group.
    referee = subprocess.Popen(
        command,
        cwd=tmp_path,
        env=environment(tmp_path),
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    until((tmp_path / "began").exists)
    os.killpg(referee.pid, number)
    assert (referee.communicate()[1], referee.returncode) == (b"", 128 + number)
    assert running_in(tmp_path) == []


def test_a_folder_is_ranked_as_students_hand_it_in(shell, tmp_path):
    folder = tmp_path / "week 3"
    (folder / "bo's").mkdir(parents=True)
    (folder / "empty").mkdir()
    (folder / "__pycache__").mkdir()
    (folder / "Ann Le\u0301e.py").write_bytes(b"\xef\xbb\xbf" + CAREFUL.replace("\n", "\r\n").encode())
    (folder / "bo's/bot.js").write_text(FIRST)
    (folder / "bo's/run.sh").write_text("node bot.js\n")
    for stray in ("notes.txt", ".DS_Store"):
        (folder / stray).touch(0o755)
    done = shell("parlour tournament dots 3 3 'week 3' --games 2 --json")
    standings = [
        (each["name"], each["won"], each["forfeits"]) for each in json.loads(done.stdout)["standings"]
    ]
    assert standings == [("Ann_Lée", 2, 0), ("bo_s", 0, 0)]
    assert re.findall("Leaving out week 3/(.*?):", done.stderr) == ["empty", "notes.txt"]


def test_an_entry_called_random_is_not_what_its_neighbours_import(report, tmp_path):
    (tmp_path / "entries").mkdir()
    (tmp_path / "entries/random.py").write_text("raise SystemExit(1)")
    (tmp_path / "entries/ann.py").write_text(f"import random\n{CAREFUL}")
    standings = report("2 2 entries --games 2")["standings"]
    assert [(each["name"], each["forfeits"]) for each in standings] == [("ann", 0), ("random", 2)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a=true"], "at least two"),
        (["a=true", "A=false"], "two entries are called A"),
        (["a=python", "bot.py"], "in quotes"),
        (["a=true", "b="], "NAME=COMMAND"),
        (["a=true", "../b=true"], "a name has"),
        (["a=true", "b=level:4"], "bad level"),
        (["a=true", "b=py:bot.py:play"], "as in bot:play"),
    ],
)
def test_a_bad_entry_is_refused_before_any_game(words, cause):
    with pytest.raises(UsageError, match=cause):
        read_entries(words, print)
