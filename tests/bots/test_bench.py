"""`parlour bench` and `dots --bot`, as whole programs."""

import json
import statistics

import pytest

from parlour.app.dots.own_bot import load_opponent
from parlour.cli.parser import Parser, prepare
from parlour.core.errors import ParlourError
from parlour.store.profile import Profile
from tests.tmux import PROMPT, until

BOTS = """
import os
print("loading")

def first(view, rng):
    return "%s %d %d" % view.open_lines()[0]

def wasteful(view, rng):
    print("thinking")
    rng.below(2)
    return first(view, rng)

def any_line(view, rng):
    return "%s %d %d" % rng.choice(view.open_lines())

def fails_second(view, rng):
    if view.seat == 1:
        return 1 / 0
    return first(view, rng)

def any_step(view, rng):
    return rng.choice("hjkl")

def vandal(view, rng):
    view.body.clear()
    view.occupied.clear()
    return any_step(view, rng)

def stuck(view, rng):
    print("thinking")
    while True:
        pass

auto = lambda view, rng: "auto"
quits = lambda view, rng: "quit"
leaves = lambda view, rng: exit()
crashes = lambda view, rng: os._exit(1)
"""


@pytest.fixture(autouse=True)
def bots(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("def play(:\n")


@pytest.fixture
def report(shell):
    def run(options):
        done = shell(f"parlour bench {options} --json")
        assert (done.returncode, done.stdout.count("\n")) == (0, 1), done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ("hangman hard --stop 3", {"mean_victories", "stopped"}),
        ("robots --stop 2", {"mean_level", "stopped"}),
        ("dots 3 2 0", {"won", "drawn", "lost"}),  # so small that the engine never looks at its clock
        ("worm --classic --size 4x6", {"won", "mean_steps"}),
    ],
)
def test_the_seed_decides_the_report_with_any_jobs_and_the_records_verify(shell, report, options, keys):
    first = report(f"{options} --games 2 --seed 7")
    assert set(first) == {"game", "games", "mean_score", "standard_error", *keys}
    assert first["games"] == first.get("won", first.get("stopped")) == 2
    again = report(f"{options} --games 2 --seed 7 --jobs 2 --each --records new/folder")
    score = again.pop("results")[1]["score"]
    assert again == first
    verdict = shell(f"parlour verify new/folder/{first['game']}-1.jsonl")
    assert (verdict.returncode, f"{score} (bot)" in verdict.stdout) == (0, True)


def test_each_game_is_listed_and_can_be_played_by_itself(report):
    options = "dots 2 2 --bot bots:any_line --against bots:any_line --each"
    whole = report(f"{options} --games 30")
    rows = whole["results"]
    scores = [row["score"] for row in rows]
    assert whole["standard_error"] == round(statistics.stdev(scores) / 30**0.5, 2)
    assert whole["drawn"] == scores.count(2) > 0
    for result, its_scores in {"won": {3, 4}, "drawn": {2}, "lost": {0, 1}}.items():
        assert whole[result] == sum(row["result"] == result and row["score"] in its_scores for row in rows)
    alone = report(f"{options} --only 13")
    assert (alone["results"], alone["standard_error"], rows[13]["seed"]) == ([rows[13]], None, "1 13")


@pytest.mark.parametrize("opponent", ["0", "--against bots:any_line"])
def test_printing_and_drawing_chance_change_nothing(report, opponent):
    options = f"dots 4 4 {opponent} --each --bot"
    assert report(f"{options} bots:wasteful") == report(f"{options} bots:first")


def test_a_bot_cannot_change_the_game_and_a_seed_gives_what_the_first_release_gave(report):
    vandal = report("worm --size 6x6 --bot bots:vandal")
    assert vandal == report("worm --size 6x6 --bot bots:any_step")
    assert (vandal["mean_score"], vandal["mean_steps"]) == (9.7, 75.3)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_exception_shows_its_traceback_and_how_to_repeat_it(shell, tmp_path, jobs):
    done = shell(
        f"parlour bench dots 2 2 0 --seed 'a b' --bot bots:fails_second --jobs {jobs} --records kept"
    )
    assert (done.returncode, done.stdout, done.stderr.count("Traceback")) == (1, "", 1)
    assert "in fails_second\n    return 1 / 0" in done.stderr
    assert "own_bot.py" not in done.stderr
    assert (tmp_path / "kept/dots-1.jsonl").exists()
    last_line = done.stderr.splitlines()[-1]
    again = shell(last_line.rpartition("): ")[2])
    assert again.stderr.splitlines()[-1] == last_line


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("parlour bench robots --bot nothing:here", 1, "No module named"),
        ("parlour bench robots --bot nothing", 2, "MODULE:FUNCTION"),
        ("parlour bench robots --bot ./mine/bots.py:play", 2, "as in mine.bots:play"),
        ("parlour bench dots --bot bots:any_step", 1, "it could play 'h 0 0', 'h 0 1'"),
        ("parlour bench robots --bot broken:play", 1, "SyntaxError"),
        ("parlour bench robots --bot operator:truediv", 1, "the bot failed: TypeError"),
        ("parlour bench robots --bot builtins:slice", 1, "a move is a string"),
        ("parlour bench worm --bot bots:auto", 1, "not open to a bot; it could play 'h', 'j', 'k', 'l'."),
        ("parlour bench hangman --bot bots:leaves", 1, "SystemExit"),
        ("parlour bench robots --bot bots:crashes --jobs 2", 1, "one of the jobs died"),
        ("parlour bench dots --bot bots:first --against bots:auto", 1, "the opponent's move 'auto'"),
        ("parlour bench dots --records bots.py", 1, "bots.py"),
        ("parlour bench dots --program false", 1, "the bot crashed: exit status 1. To repeat"),
        ("parlour bench dots --against-program 'yes no'", 1, "the opponent answered 'no'"),
        ("parlour bench dots --bot bots:first --program true", 2, "not both"),
        ("parlour bench dots --seconds 1", 2, "for a --program"),
        ("parlour bench dots --bot bots:any_step --watch", 1, "it could play"),
        ("dots 3 3", 2, "give LENGTH WIDTH LEVEL"),
        ("dots --bot bots:first --program true", 2, "not both"),
        ("dots --bot bots:first -r", 2, "a new game"),
        ("dots --bot bots:first 2 ann", 2, "a new game"),
    ],
)
def test_a_failure_names_its_cause(shell, command, status, cause):
    done = shell(command)
    *earlier, last = done.stderr.splitlines()
    assert (done.returncode, done.stdout, cause in last) == (status, "", True)
    assert "/parlour/" not in "".join(earlier)


def test_dots_needs_no_level_and_a_pipe_gets_no_progress_bar(shell):
    done = shell("parlour bench dots 3 3 --bot bots:first --games 1 --records kept && cat kept/*")
    assert ('"level":1' in done.stdout, done.stderr) == (True, "loading\n")


def test_the_game_in_which_a_bot_failed_can_be_watched(tmux):
    pane = tmux.open("parlour bench dots 2 2 0 --bot bots:fails_second --watch", cols=200)
    pane.expect("Replay", "the computer")
    pane.press("q")
    pane.expect("return 1 / 0", "--only 1", "status=1")


def test_a_person_plays_a_program(tmux):
    pane = tmux.open("dots 2 2 --second --program 'echo warming up >&2; parlour solve dots'")
    assert "warming up" not in pane.expect("your bot", "Your turn").replace("echo warming up", "")
    pane.press("Q", "Enter")
    pane.wait(lambda screen: "Your turn" not in screen)
    pane.press("q")
    pane.expect("\nwarming up", "status=0")


def test_an_interrupt_ends_every_job_quietly(tmux):
    pane = tmux.open("parlour bench dots 2 2 0 --bot bots:wasteful --games 1000000 --jobs 2 2>errors")
    errors = tmux.home / "errors"
    until(lambda: errors.exists() and "thinking" in errors.read_text())
    pane.press("C-c")
    pane.wait(lambda screen: screen.count(PROMPT) == 2)
    assert "Traceback" not in errors.read_text()


def test_an_interrupt_shows_where_a_bot_is_stuck(tmux):
    pane = tmux.open("parlour bench robots --bot bots:stuck")
    pane.expect("thinking")
    pane.press("C-c")
    pane.expect("in stuck", "KeyboardInterrupt")


def test_games_can_be_watched_or_skipped(tmux):
    pane = tmux.open("parlour bench dots 2 2 0 --bot bots:wasteful --games 3 --watch")
    pane.expect("Game 0: ")
    pane.press("Tab")
    pane.expect("Game 1: ")
    pane.press("Enter")
    pane.expect("Replay", "/12", "the computer")
    pane.press("q")
    pane.expect("Game 2: ")
    pane.press("q")
    pane.expect("standard_error", "status=0")


def test_a_person_plays_their_own_bot_and_nothing_is_left_to_load_it_again(tmux, shell, tmp_path):
    pane = tmux.open("dots 2 2 --bot bots:wasteful --second --record game")
    assert "thinking" not in pane.expect("your bot", "Your turn")
    pane.press("Q", "Enter")
    pane.wait(lambda screen: "Your turn" not in screen)
    pane.press("q")
    pane.expect("thinking", "status=0")
    assert "unranked: played against your own bot" in shell("parlour verify game").stdout
    assert "bots:" not in (tmp_path / "game").read_text()
    assert list(tmp_path.glob(".local/share/parlour/games/dots-*")) == []


@pytest.mark.parametrize(("bot", "cause"), [("fails_second", "return 1 / 0"), ("quits", "'quit' is illegal")])
def test_a_failure_of_their_bot_is_shown_on_the_restored_terminal(tmux, bot, cause):
    pane = tmux.open(f"dots 2 2 --bot bots:{bot} --seed 5", cols=160)
    pane.expect("Your turn")
    pane.press("Space")
    pane.expect(cause, "--seed 5", "status=1")


def test_a_visitor_can_name_no_module(tmp_path):
    visitor = Profile("ann", tmp_path, tmp_path, may_name_files=False)
    with pytest.raises(ParlourError, match="the hall runs none"):
        load_opponent(visitor, "operator:truediv")
    with pytest.raises(ParlourError, match="the hall runs none"):
        load_opponent(visitor, None, "true")
    assert "--program" not in prepare(Parser(hide_files=True), "dots").format_help()
    assert "--bot" not in prepare(Parser(hide_files=True), "dots").format_help()
    assert "--bot" in prepare(Parser(), "dots").format_help()
