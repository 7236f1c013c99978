"""The keys that a real terminal delivers."""

import sys
import time

import pytest

ECHO = """
from parlour.terminal.driver import Terminal
terminal, seen = Terminal(), []
terminal.open()
while True:
    frame = terminal.frame()
    frame.put(0, 0, f"seen {seen}")
    terminal.paint(frame)
    if key := terminal.key():
        seen.append(key)
"""


@pytest.fixture
def echo(tmux, tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)

    def start(environment=""):
        pane = tmux.open(f"{environment} {sys.executable} echo.py")
        pane.expect("seen []")
        return pane

    return start


def test_a_paste_is_one_value_even_after_a_suspension(tmux, echo):
    pane = echo()
    pane.press("C-z")
    pane.expect("Stopped")
    pane.run("fg")
    pane.expect("Resumed")
    tmux("set-buffer", "quit \x03 now")
    tmux("paste-buffer", "-p", "-t", pane.name)
    pane.expect("'Resumed', Paste(text='quit \\x03 now')]")


def test_the_late_tail_of_an_arrow_is_no_letter_and_the_next_is_waited_for(echo):
    pane = echo()
    pane.type("\x1b")
    pane.expect("['Esc']")
    pane.type("[D")
    pane.expect("['Esc', 'Left']")
    pane.type("\x1b")
    time.sleep(0.05)  # the slow link
    pane.type("[C")
    pane.expect("['Esc', 'Left', 'Right']")
