"""The man pages and the docs say what the programs do."""

import re
import subprocess
from pathlib import Path

import pytest

from parlour.cli.parser import COMMANDS, Parser, prepare, whole_parser
from parlour.core import playback
from parlour.games import PROGRAMS, find_game

ROOT = Path(__file__).parents[1]
PAGES = ["parlour", *PROGRAMS]


def flags(parser, skip=()):
    found = {flag for argument in parser.arguments for flag in argument.option_strings}
    return found.union(*(flags(inner) for name, inner in parser.commands.items() if name not in skip))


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


def test_the_main_page_gives_the_defaults_that_the_help_gives():
    page = (ROOT / "man/parlour.6").read_text()
    for name in ("serve", "tournament", "connect"):
        section = re.search(rf"(?ms)^\.It Cm {name}\b.*?^\.El", page)[0]
        helps = " ".join(whole_parser().commands[name].format_help().split())
        assert set(re.findall(r"\((\d+)\)", helps)) <= set(re.findall(r"\d+", section))


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_every_key_and_no_other(page):
    source = (ROOT / f"man/{page}.6").read_text().replace("\\&", "").replace("\\e", "\\")
    keys = playback.KEYS if page == "parlour" else find_game(PROGRAMS[page]).keys
    assert re.findall(r"(?m)^\.It Ic (.*)", source) == [" ".join(label.split()) for label, _ in keys.help()]


def test_the_main_page_has_every_command():
    items = " ".join(re.findall(r"(?m)^\.It Cm (.*)", (ROOT / "man/parlour.6").read_text()))
    assert set(COMMANDS) <= set(items.split())


def anchors(page):
    """The page's headings, as GitHub spells them in a link."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_links_of_the_docs_lead_somewhere_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages]:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, path, anchor)
    assert all(f"(docs/{page.name})" in (ROOT / "README.md").read_text() for page in pages)
