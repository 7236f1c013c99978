"""What all games share, in a real terminal."""

import os
import re
import signal
from pathlib import Path

import pytest

from tests.tmux import until

STARTS = {
    "parlour": "Classic terminal games",
    "robots --seed 1": "Level 1",
    "thew --seed 1": "Ss:0",
    "hangman quiet --seed 1": "Energy 10",
    "dots 5 9 0 F": "Your turn",
}
everything = pytest.mark.parametrize(("command", "sign"), STARTS.items())


def assert_restored(pane):
    pane.expect("status=")
    assert [pane.show(flag) for flag in ("alternate_on", "cursor_flag", "mouse_any_flag")] == ["0", "1", "0"]
    pane.run("stty -a | tr ' ' '\\n' | grep -xE '(icanon|echo|isig|icrnl)' | xargs")
    pane.expect("icrnl isig icanon echo")


def state_of(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]


@everything
def test_help_resizing_and_suspending_bring_the_same_screen_back(tmux, command, sign):
    pane = tmux.open(command)
    first = pane.expect(sign, "help", "quit")
    pane.press("F1")
    pane.expect("Any key", "^Z")
    pane.press("x")
    pane.wait(first.__eq__)
    pane.resize(5, 30)
    pane.expect("Paused")
    pane.resize(1, 1)
    pane.resize(60, 200)
    assert pane.find(sign)[0] > 10 or command.startswith(("thew", "dots"))  # those two fill the terminal
    pane.resize(24, 80)
    pane.wait(first.__eq__)
    pane.press("C-z")
    assert_restored(pane)
    pane.run("fg")
    pane.wait(first.__eq__)
    pane.press("C-c")
    pane.expect("status=130")
    assert_restored(pane)


@pytest.mark.parametrize(
    "number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGKILL]
)
def test_a_game_survives_a_signal_and_continues_at_its_last_move(tmux, number):
    pane = tmux.open("robots --seed 1")
    pane.expect("Level 1")
    pane.press("t")
    before = pane.expect("<0>")
    os.kill(pane.program(), number)
    if number == signal.SIGKILL:
        pane.expect("status=137")
    else:
        assert_restored(pane)
    pane = tmux.open("robots")
    pane.expect("Unfinished robots", "Continue")
    pane.press("Enter")
    pane.wait(before.__eq__)


def test_closing_the_terminal_keeps_the_worm_which_the_menu_continues_paused(tmux):
    pane = tmux.open("thew")
    pane.expect("Ss:0")
    pane.type("lj")
    pane.expect("WM:1")
    pid = pane.program()
    other = tmux.open("true")
    tmux("kill-session", "-t", pane.name)
    until(lambda: not os.path.exists(f"/proc/{pid}") or state_of(pid) == "Z")
    other.run("parlour")
    other.expect("unfinished game of worm")
    other.press("c")
    other.expect("PAUSED", "WM:1")


def test_a_start_with_arguments_neither_asks_nor_discards_and_two_copies_share_nothing(tmux):
    first = tmux.open("robots")
    first.expect("Level 1")
    first.press("t")
    first.expect("<0>")
    second = tmux.open("robots")
    second.expect("<1>")
    for pane in (first, second):
        pane.press("C-c")
        pane.expect("status=130")
    first.run("robots --guard")
    first.expect("<1>")
    first.type("qq")
    first.expect("status=0")
    first.run("robots")
    first.expect("Continue")
    first.press("e")
    first.expect("<1>")
    first.press("C-c")
    first.expect("status=130")
    first.run("parlour scores robots")
    first.wait(lambda text: re.search(r"Played.*\n\S+ +2 ", text))


def test_a_crash_restores_the_terminal(tmux):
    script = "import parlour.games.robots.screen as s, parlour.cli.main as m"
    script += "; s.RobotsScreen.act = None; m.robots()"
    pane = tmux.open(f"python -c '{script}'")
    pane.expect("Level 1")
    pane.press("h")
    pane.expect("TypeError")
    assert_restored(pane)


@everything
@pytest.mark.parametrize("setting", ["LANG=C", "TERM=vt100"])
def test_the_ascii_look(tmux, command, sign, setting):
    assert tmux.open(f"{setting} {command}").expect(sign, "quit").isascii()


@pytest.mark.parametrize(
    ("setting", "coloured"),
    [("A=1", True), ("TERM=xterm-unheard-of", True), ("NO_COLOR=1", False), ("TERM=vt100", False)],
)
def test_colour(tmux, setting, coloured):
    pane = tmux.open(f"{setting} robots")
    pane.expect("Level 1")
    assert bool(re.search(r"\x1b\[(\d+;)*3[0-8][;m]", pane.text("-e"))) == coloured


def test_a_terminal_that_cannot_be_played_on_is_named(tmux):
    tmux.open("TERM=dumb robots").expect("TERM=dumb", "status=1")
    tmux.open("dots 20 30 1").expect("terminal is too small", "status=1")


def test_arrows_in_both_encodings_move_and_unknown_keys_do_nothing(tmux):
    pane = tmux.open("thew --seed 1")
    pane.expect("9*19")
    pane.type("t\x1b[A\x1bOA\x1b[1;5B\x1b[15~\x1b[<35;9;9M\x1bOD")
    pane.expect("7*18", "UT:1")


def test_a_paste_is_ignored_but_at_a_prompt(tmux):
    pane = tmux.open("dots 3 3 0")
    pane.expect("Your turn")
    tmux("set-buffer", "my game\n")
    tmux("paste-buffer", "-p", "-t", pane.name)
    pane.type("S")
    tmux("paste-buffer", "-p", "-t", pane.name)
    assert "━" not in pane.expect("Save as: my game")


def test_the_cursor_rests_on_the_menu_s_bar(tmux):
    pane = tmux.open("parlour")
    pane.press("Down", "Down")
    pane.expect("▸ 2")
    assert tuple(int(pane.show(f"cursor_{axis}")) for axis in "yx") == pane.find("Robots")


def test_a_key_is_rebound_and_the_legend_follows(tmux):
    pane = tmux.open("parlour")
    pane.type("o2" + "j" * 10 + "\rxqq2")
    pane.expect("x zap")
    tmux.open("robots").expect("x zap")


def test_redraw_mends_the_screen(tmux):
    pane = tmux.open("robots --seed 1")
    first = pane.expect("Level 1")
    Path(pane.show("pane_tty")).write_text("some noise")
    pane.expect("noise")
    pane.press("C-r")
    pane.wait(first.__eq__)


def test_the_menu_takes_the_mouse(tmux):
    pane = tmux.open("parlour")
    row, col = pane.find("normal ›")
    pane.click(row, col + 7)
    pane.expect("hard ›")
    pane.click(*pane.find("Hangman"))
    pane.expect("HANGMAN  hard")
