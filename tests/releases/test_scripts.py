"""Scripts and programs that were written against a release keep working.

A release's folder holds what it offered, taken from that release itself. Never make these again.

    flags.json    the flags in each command's help
    keys.json     commands with the JSON that they printed, whose values may change, as when a bot gets better
    values.json   the same, for programs that must go on printing these very values
"""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest

from parlour.cli import parser
from parlour.core.errors import UsageError

HERE = Path(__file__).parent
whole_parser = cache(parser.whole_parser)


def cases(file_name):
    return [
        pytest.param(path.parent, command, printed, id=f"{path.parent.name} {command}")
        for path in sorted(HERE.glob(f"*/{file_name}"))
        for command, printed in json.loads(path.read_text()).items()
    ]


def keys_of(value, path=""):
    """Every key in some JSON with the type of its value, such as `.moves[].number: int`."""
    if isinstance(value, dict):
        return set().union(*(keys_of(inner, f"{path}.{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return {f"{path}: list"}.union(*(keys_of(inner, f"{path}[]") for inner in value))
    return {f"{path}: {type(value).__name__}"}


def abbreviations(flags):
    """The beginnings of these flags that fit only one of them."""
    beginnings = {flag[:length] for flag in flags for length in range(len("--a"), len(flag))}
    return [start for start in beginnings if sum(flag.startswith(start) for flag in flags) == 1]


def refusal(words):
    """What the parser has against a command line, if anything."""
    name, *arguments = words
    try:
        parser.parse(parser.parser_of(name, name, False), arguments)
    except UsageError as error:
        return str(error)
    except SystemExit:  # after the help or the version
        pass
    return ""


@pytest.fixture
def printed_now(shell, tmp_path):
    def run(release, command):
        shutil.copytree(release, tmp_path, dirs_exist_ok=True, symlinks=True)
        done = shell(command)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize(("release", "command", "printed"), cases("keys.json"))
def test_json_keeps_its_keys_and_their_types(printed_now, release, command, printed):
    assert keys_of(printed) <= keys_of(printed_now(release, command))


@pytest.mark.parametrize(("release", "command", "printed"), cases("values.json"))
def test_a_program_prints_what_it_did(printed_now, release, command, printed):
    assert printed_now(release, command) == printed


@pytest.mark.parametrize(("release", "command", "flags"), cases("flags.json"))
def test_every_flag_and_abbreviation_means_what_it_did(release, command, flags):
    its_parser = whole_parser()
    for name in command.split():
        its_parser = its_parser.commands[name]
    offered = {flag for argument in its_parser.arguments for flag in argument.option_strings}
    assert set(flags) <= offered
    for start in abbreviations(flags) if command else ():
        assert start not in offered
        assert "ambiguous" not in refusal([*command.split(), start])


@pytest.mark.parametrize(
    ("command", "words", "meaning"),
    [
        ("hangman", "--word mine.txt", {"words": "mine.txt"}),
        ("review", "--s=3", {"seconds": 3}),
        ("bench", "dots --sec --ag a:b --j", {"second": True, "against": "a:b", "json": True}),
    ],
)
def test_an_abbreviation_that_fits_a_newer_flag_too_takes_its_value(command, words, meaning):
    args = parser.parse(parser.parser_of(command, command, False), words.split())
    assert meaning.items() <= vars(args).items()
