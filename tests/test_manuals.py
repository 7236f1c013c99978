"""The man pages and the docs say what the programs do."""

import argparse
import re
import subprocess
from pathlib import Path

import pytest

from parlour.cli.parser import COMMANDS, PROGRAMS, Parser, prepare, whole_parser
from parlour.games import find_game
from parlour.terminal import replay

ROOT = Path(__file__).parents[1]
PAGES = ["parlour", *PROGRAMS]


def flags(parser, skip=()):
    found = set()
    for action in parser._actions:
        found.update(action.option_strings)
        if isinstance(action, argparse._SubParsersAction):
            found.update(*(flags(inner) for name, inner in action.choices.items() if name not in skip))
    return found


@pytest.mark.parametrize("page", PAGES)
def test_a_page_is_clean(page):
    # In their folder, where mandoc finds the pages that they refer to.
    done = subprocess.run(
        ["mandoc", "-T", "lint", f"{page}.6"], cwd=ROOT / "man", capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_every_option_and_no_other(page):
    source = (ROOT / f"man/{page}.6").read_text()
    parser = whole_parser() if page == "parlour" else prepare(Parser(), PROGRAMS[page])
    assert {f"-{flag}" for flag in re.findall(r"\bFl (\S+)", source)} == flags(parser, PROGRAMS.values())


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_every_key_and_no_other(page):
    source = (ROOT / f"man/{page}.6").read_text().replace("\\&", "").replace("\\e", "\\")
    bindings = replay.BINDINGS if page == "parlour" else find_game(PROGRAMS[page]).screen({}).bindings
    assert re.findall(r"(?m)^\.It Ic (.*)", source) == [" ".join(str(each).split()) for each in bindings]


def test_the_main_page_has_every_command():
    items = " ".join(re.findall(r"(?m)^\.It Cm (.*)", (ROOT / "man/parlour.6").read_text()))
    assert set(COMMANDS) <= set(items.split())


def test_the_links_of_the_docs_lead_somewhere_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)
    assert all(f"(docs/{page.name})" in (ROOT / "README.md").read_text() for page in pages)
