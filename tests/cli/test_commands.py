"""The commands where there is no terminal."""

import re
from pathlib import Path

import pytest

from parlour.cli.parser import COMMANDS
from parlour.core import record
from tests.play import finished, new_match

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "command", ["parlour", "hangman", "robots", "dots", "thew", *(f"parlour {c}" for c in COMMANDS)]
)
def test_help_and_version(shell, command):
    done = shell(f"{command} --version && {command} --help")
    assert re.match(rf"Parlour \d\S+\nusage: {command}", done.stdout)


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("parlour chess", 2, "chess"),
        ("robots --fast", 2, "--fast"),
        ("robots --size 3x3", 2, "from 5 to 250"),
        ("robots --size big", 2, "ROWSxCOLS"),
        ("thew --size 11x12", 2, "even"),
        ("hangman easy hard", 2, "not both"),
        ("hangman medium", 2, "medium"),
        ("dots 5 5", 2, "LENGTH WIDTH LEVEL"),
        ("dots 1 5 0", 2, "bad length"),
        ("dots 5 31 0", 2, "bad width"),
        ("dots 5 5 4", 2, "bad level"),
        ("dots 5 5 1 AB", 2, "initial"),
        ("parlour bench robots --games 0", 2, "--games"),
        ("robots", 1, "needs a terminal"),
        ("parlour", 1, "needs a terminal"),
        ("dots 2 no-such-user", 1, "no user called"),
        ("dots 2 root pts/9999", 1, "not logged in on pts/9999"),
        ("dots -r", 1, "dots.save: No such file"),
        ("dots -r robots.jsonl", 1, "not of dots"),
        ("dots -r dots.jsonl", 1, "finished"),
        ("dots -r junk", 1, "line 1: this is not a Parlour record"),
        ("hangman --words nothing", 1, "No such file"),
        ("hangman --words /dev/null", 1, "empty"),
        ("parlour verify /dev/zero", 1, "too large"),
        ("parlour verify .", 1, "directory"),
        ("parlour replay", 1, "no finished game"),
        ("parlour serve --port 0 --host 127.0.0..1", 1, "not an address"),
        ("parlour serve --release ann", 1, "not a hall's folder"),
    ],
)
def test_a_failure_is_one_line_that_names_its_cause(shell, tmp_path, command, status, cause):
    for name in ("robots", "dots"):
        (tmp_path / f"{name}.jsonl").write_text(record.dump(finished(name)))
    (tmp_path / "junk").write_text("hello\n")
    done = shell(command)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr


def test_scores_can_go_into_a_closed_pipe(shell):
    assert shell("parlour scores | true").stderr == ""


@pytest.mark.parametrize("command", ["scores thew >&-", "solve dots <&-", "irc --local <&-", "thew -s 2>&-"])
def test_a_closed_stream_is_no_failure(shell, command):
    assert shell(f"parlour {command}").returncode == 0


def test_verify_prints_game_score_and_assistance(shell):
    done = shell(f"parlour verify {ROOT}/tests/records/worm-switches.jsonl")
    assert done.returncode == 0
    assert re.match(r"game: worm\nscore: 8 \(ann\)\n(.*\n)+assisted: yes", done.stdout)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("5d", "line 5: illegal move"),
        ("$s/:10,/:11,/", "line 50: the result differs"),
        ("9,$d", "line 9: the record stops"),
    ],
)
def test_verify_names_the_line_of_an_edit(shell, edit, cause):
    done = shell(f"sed '{edit}' {ROOT}/tests/records/dots-opening.jsonl > edited; parlour verify edited")
    assert done.returncode == 1
    assert re.search(cause.replace("line 5:", "line [56]:"), done.stderr)


def test_a_stranger_s_text_reaches_no_terminal_raw(shell, tmp_path):
    match = new_match("robots", player="\x1b]0;x\x07", unranked="\x9b2J")
    match.play(match.setup.players[0], "quit")
    (tmp_path / "evil").write_text(record.dump(match))
    done = shell("parlour verify evil && parlour replay evil --cast cast")
    assert done.returncode == 0
    assert done.stdout.replace("\n", "").isprintable()
    assert "\\u001b]" not in (tmp_path / "cast").read_text().partition("\n")[2]
