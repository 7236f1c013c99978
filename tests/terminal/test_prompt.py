"""Completing a file's name at a prompt."""

from types import SimpleNamespace

import pytest

from parlour.core.frame import USUAL_SIZE, Frame
from parlour.core.pages import Question
from parlour.terminal.front import TerminalFront

FILE = Question("File:", names_a_file=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "my lists").mkdir()
    for name in ("week 1.txt", "week 2.txt", "my lists/[é]*.csv", "my lists/.hidden", "my lists/a\nb"):
        (tmp_path / name).touch()


def answer(typed, question=FILE, may_name_files=True):
    keys = [{"\t": "Tab", " ": "Space"}.get(char, char) for char in typed] + ["Enter"]
    terminal = SimpleNamespace(
        size=USUAL_SIZE,
        notice="",
        has_keys=False,
        open=lambda: None,
        frame=lambda: Frame(USUAL_SIZE),
        paint=lambda frame: None,
        key=lambda timeout: keys.pop(0),
    )
    front = TerminalFront(terminal, remote=False, may_name_files=may_name_files)
    front.show(question)
    while not (action := front.wait()):
        pass
    return action.removeprefix("answer ")


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("w\t2\t", "week 2.txt"),
        ("m\t\t", "my lists/[é]*.csv"),
        ("~/m\t[\t", "~/my lists/[é]*.csv"),
        ("m\t.\t", "my lists/.hidden"),
        ("\t", ""),
        ("x\t", "x"),
        ("nowhere/w\t", "nowhere/w"),
        ("week 1.txt/\t", "week 1.txt/"),
    ],
)
def test_tab_types_what_is_certain(typed, completed):
    assert answer(typed) == completed


def test_tab_completes_no_other_answer_and_nothing_for_a_hall_s_visitor():
    assert answer("m\t", Question("Name:")) == "m"
    assert answer("m\t", may_name_files=False) == "m"
