"""`parlour analyse`, and `parlour review` with games from elsewhere."""

import json

from tests.app.dots.test_analysis import LOST


def test_a_download_is_reviewed_as_json_and_a_list_of_moves_is_exported(shell, tmp_path):
    (tmp_path / "cup.txt").write_text(f"{LOST}\n\n{LOST.replace('cy', 'ed')}\n", "utf-8-sig", newline="\r\n")
    first, second = map(json.loads, shell("parlour review cup.txt --json").stdout.splitlines())
    assert json.loads(shell("parlour review cup.txt --game 2 --json").stdout) == second != first
    mistake = first["moves"][4]
    assert (mistake["player"], mistake["before"], len(mistake["line"])) == ("cy", 2, 7)
    assert mistake["move"] in mistake["why"]
    (tmp_path / "moves.txt").write_text("1. h 0 0\n2. v 1 2\n")
    assert "--size 5x5" in shell("parlour review moves.txt --json").stderr
    assert shell("parlour review moves.txt --size 2x2 --export").stdout.endswith("\n\n;b[haa];r[vbc]\n")
    refused = shell("parlour analyse moves.txt --size 2x1")
    assert (refused.returncode, "moves.txt: move 2 (v 1 2) is illegal" in refused.stderr) == (1, True)


def test_a_diagram_is_analysed_in_a_terminal(tmux, tmp_path):
    (tmp_path / "problem").write_text("+-+-+ +\n|A|   |\n+-+ + +\n")
    pane = tmux.open("parlour analyse problem")
    pane.expect("does not say who is to move", "Player B wins by 1", "-1", "+1")
    pane.press("o", "o", "Tab")
    pane.expect("After move 1", " a  ", " b  ")
    pane.press("Q")
    pane.expect("status=0")
