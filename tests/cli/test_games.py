"""Each game from its command to its score table."""

import json
import re

import pytest

from parlour.core import record
from parlour.games.hangman.words.word_list import bundled
from tests.games.dots.boards import play_to_the_end
from tests.play import keep, new_match, under_way
from tests.users import FIRST, ME, SECOND, as_user


def quit_robots(tmux, user=ME):
    """End a ranked game that has some points."""
    prefix = as_user(user, tmux.home)
    keep(tmux.home / f"home-{user}", under_way("robots", user))
    pane = tmux.open(f"{prefix} robots")
    pane.type("cq\r")
    pane.expect("play again")
    return pane


def test_robots_prints_both_tables_at_the_end_and_with_s(tmux, shell):
    pane = quit_robots(tmux)
    pane.expect("This week: place 1")
    pane.press("Enter")
    pane.wait(lambda text: "play again" not in text)
    pane.type("qq")
    pane.expect("Robots: This week", "Robots: All time", "status=0")
    assert len(re.findall(rf"1 +[1-9]0 +{ME} +1 +quit", shell("robots -s").stdout)) == 2


def test_sitting_is_drawn_turn_by_turn_until_the_end(tmux):
    pane = tmux.open("robots --seed 1")
    pane.expect("Level 1")
    pane.press("s")
    seen = set()
    pane.wait(lambda text: seen.add(text) or "Eaten" in text)
    assert len(seen) > 2
    pane.expect("Not ranked: started with --seed")


def test_robots_on_a_small_terminal_is_unranked(tmux):
    pane = tmux.open("robots", rows=18, cols=60)
    pane.expect("Level 1")
    pane.press("q")
    pane.expect("Not ranked: the terminal is smaller")


def test_the_worm_runs_by_itself_into_a_classic_wall(tmux, shell):
    keep(tmux.home, under_way("worm", ME, rows=18, cols=38, classic=True))
    pane = tmux.open("thew")
    pane.type("cp")
    pane.expect("Hit the wall", "Classic: place 1")
    assert re.search(
        rf"Open edges\nNo scores yet\n\nWorm: Classic\n.*Tricks.*\n.*{ME} +1 +0 +18x38",
        shell("thew -s").stdout,
    )


def test_the_worm_in_auto_mode_begins_again_after_each_ending(tmux):
    pane = tmux.open("thew -a --size 4x4 --seed 2")
    pane.expect("theW +")
    pane.expect("Filled the field", seconds=60)
    pane.wait(lambda text: "Filled" not in text)
    pane.press("q")
    pane.expect("status=0")


@pytest.mark.parametrize("command", ["robots", "hangman q", "dots 3 3 1"])
def test_a_hint_is_shown_and_makes_the_game_unranked(tmux, command):
    pane = tmux.open(command)
    pane.expect("help")
    pane.press("Tab")
    pane.expect("is not ranked")
    pane.press("Enter")
    pane.expect("Hint: ")
    pane.press({"r": "q", "h": "Escape", "d": "Q"}[command[0]])
    pane.expect("End the game?")
    pane.press("Enter")
    pane.expect("Not ranked: helped")


def test_hangman_with_a_splash_and_one_s_own_words(tmux, tmp_path):
    (tmp_path / "words").write_text("\ufeffPLANÈT\r\n\r\nr2d2\r\n")
    pane = tmux.open("hangman h spl --words words")
    pane.expect("Any key")
    pane.press("x")
    pane.expect("P _ _ _ _ T", "Max 2560", "1 line")
    pane.type("ptlane")
    pane.expect("All solved: 2560 points, 1 victory", "Not ranked: played with a word file")


def test_hangman_deals_from_the_bundled_list_and_ranks_by_mode(tmux, shell):
    pane = tmux.open("hangman easy")
    mask = re.search(r"[A-Z]( [A-Z_])+", pane.expect("Energy 10", "_"))[0].replace(" ", "").lower()
    assert any(re.fullmatch(mask.replace("_", "."), word) for word in bundled("easy"))
    pane.press("C-c")
    pane.expect("status=130")
    keep(tmux.home, under_way("hangman", ME, mode="easy"))
    pane.run("hangman")
    pane.type("c\x1b")
    pane.expect("End the game?")
    pane.press("Enter")
    pane.expect("Easy: place 1")
    assert [ME in board for board in shell("hangman rank").stdout.split("\n\n")] == [True, False, False]
    assert shell("hangman r h").stdout == "Hangman: Hard\nNo scores yet\n"


@pytest.mark.parametrize(("word", "rings"), [("", "1"), ("quiet", "0")])
def test_a_remote_player_hears_the_bell_unless_quiet(tmux, tmp_path, word, rings):
    (tmp_path / "words").write_text("planet")
    pane = tmux.open(f"SSH_CONNECTION=far hangman {word} --words words")
    pane.expect("Energy 10")
    pane.type("x")
    pane.expect("Energy 9")
    pane.type("l")
    pane.expect("Chain 1")
    assert pane.show("window_bell_flag") == rings


def test_dots_is_played_to_the_end_with_the_mouse(tmux):
    pane = tmux.open("LANG=C dots 2 3 0 F --second")
    text = play_to_the_end(pane)
    assert len(re.findall(r"(?<=[|#]) [FC] (?=[|#])", text)) == 6
    assert "against level 0" in text


def test_dots_is_saved_in_the_middle_of_a_turn_and_restored(tmux, tmp_path):
    header = {
        "parlour": 1, "game": "dots", "rules": 1, "seed": "", "players": [ME, "the computer"],
        "options": {"rows": 2, "cols": 2, "level": 1, "initials": "FC"},
        "started": 0, "unranked": "", "daily": "",
    }  # fmt: skip
    moves = [
        [0, header["players"][n % 2], move] for n, move in enumerate(("v 0 0", "v 0 1", "h 1 0", "h 2 1"))
    ]
    (tmp_path / "old game").write_text("".join(json.dumps(line) + "\n" for line in (header, *moves)))
    pane = tmux.open("dots -r 'old game'")
    pane.expect("Your turn")
    pane.press("Space")
    before = pane.expect("    F    ", "again")
    pane.press("S")
    pane.expect("~/dots.save")
    pane.type("/nowhere/x\r")
    pane.expect("Not saved: cannot write /nowhere/x")
    pane.type("S\r")
    pane.expect("Saved as")
    tmux.open("dots -r").wait(before.__eq__)
    assert (tmp_path / "dots.save").exists()


def test_a_save_never_replaces_another_kind_of_file_or_a_read_only_one(tmux, tmp_path, shell):
    user = as_user(FIRST, tmp_path)
    shell(f"{user} sh -c 'cd; echo precious > notes; touch dots.save; chmod 400 dots.save'")
    pane = tmux.open(f"{user} dots 3 3 0")
    pane.expect("Your turn")
    pane.type("S~/notes\r")
    pane.expect("is not a saved game")
    pane.type("S\r")
    pane.expect("Not saved: cannot write")
    assert shell(f"cat home-{FIRST}/notes home-{FIRST}/dots.save").stdout == "precious\n"


def test_a_save_that_is_cut_short_says_so_and_is_never_a_daily(tmux, tmp_path):
    match = new_match("dots", daily="2026-03-01", unranked="it is the daily challenge")
    (tmp_path / "dots.save").write_text(record.dump(match) + '[0,"an')
    pane = tmux.open("dots -r")
    pane.expect("The save is damaged")
    pane.type("Q")
    pane.expect("Not ranked", "play again")


def test_the_game_after_a_continued_one_is_not_unranked_for_the_old_reason(tmux):
    pane = tmux.open("robots", rows=18, cols=60)
    pane.expect("Level 1")
    pane.press("t", "C-c")
    pane.expect("is kept")
    pane = tmux.open("robots")
    pane.type("cq\r")
    pane.expect("the terminal is smaller")
    pane.type("\rq")
    assert "Not ranked" not in pane.expect("Game over: 0 points", "<1>")


def test_a_hint_with_no_choice_costs_no_rank(tmux, tmp_path, shell):
    (tmp_path / "words").write_text("planet\nplant")
    pane = tmux.open("hangman q --words words --record game")
    pane.expect("Energy")
    pane.type("elan\t")
    pane.expect("Hint: go on")
    pane.press("Escape")
    pane.expect("End the game?")
    pane.press("Enter")
    pane.expect("Game over")
    assert "assisted: no" in shell("parlour verify game").stdout


def test_the_dots_menu(tmux):
    pane = tmux.open("dots")
    pane.expect("7  Play another user")
    pane.type("23\r399\r")
    pane.expect("bad width")
    pane.type(" 34\r5Z\r4")
    pane.press("Escape")
    pane.expect("‹ Z ›")
    pane.press("Right", "1")
    pane.expect("3x4  level 2", " Z ")


def test_hot_seat(tmux, shell):
    assert re.search(r"Player . wins|A draw", play_to_the_end(tmux.open("dots 2 2 --hotseat")))
    assert "Player" not in shell("parlour scores dots").stdout


def test_keys_work_while_the_computer_thinks(tmux):
    script = "import parlour.games.dots.bot as b, parlour.cli.main as m, time"
    script += "; b.computer = lambda *_: lambda *_: time.sleep(99); m.dots()"
    pane = tmux.open(f"python -c '{script}' 5 5 3 --second")
    pane.expect("the computer to move")
    pane.press("Space")
    pane.expect("Wait for")
    pane.type("QQ")
    pane.expect("status=0")


@pytest.mark.parametrize(("key", "sign"), [("e", "Chain 2"), ("b", "@"), ("3", "═"), ("u", "WM:1")])
def test_each_game_has_a_demo(tmux, shell, key, sign):
    pane = tmux.open("parlour")
    pane.expect("the demo")
    pane.type(f"{key}m")
    pane.expect("Demo", sign)
    pane.type("qqq")
    pane.expect("status=0")
    assert "Players" not in shell("parlour scores").stdout


def test_settings_reach_the_games(tmux, tmp_path):
    (tmp_path / ".config/parlour").mkdir(parents=True)
    (tmp_path / ".config/parlour/settings.toml").write_text('theme = "mono"\ninitial = "Ж"\nguard = true\n')
    pane = tmux.open("dots 3 3 0")
    pane.expect(" Ж ")
    assert "[38;5" not in pane.text("-e")
    pane = tmux.open("robots --seed 1")
    pane.expect("Level 1")
    pane.type("99..")
    pane.expect("fatal")


def test_two_users_share_the_machine_s_tables_and_replays(tmux, tmp_path, shell):
    shell("chmod 777 scores")
    for user in (FIRST, SECOND):
        pane = quit_robots(tmux, user)
    rows = json.loads(shell("parlour scores --json").stdout)["robots"]["tables"]["all-time"]
    assert {row["player"] for row in rows} == {FIRST, SECOND}
    pane.press("Tab", "Enter")
    pane.expect("Replay ")


def test_a_score_waits_while_the_store_is_read_only(tmux, tmp_path, shell):
    user = as_user(FIRST, tmp_path)
    shell("chmod 555 scores")
    quit_robots(tmux, FIRST).expect("not entered", "denied")
    shell("chmod 777 scores")
    assert FIRST in shell(f"{user} robots -s").stdout


def test_play_goes_on_when_nothing_can_be_written(tmux):
    pane = tmux.open("HOME=/proc/none PARLOUR_SCORES= robots")
    pane.expect("cannot be kept")
    pane.type("tq\r")
    pane.expect("not entered", "try again")
    pane.press("q")
    pane.expect("is lost", "play again")


def test_a_damaged_store_is_set_aside_and_the_score_is_kept(tmux, tmp_path, shell):
    shell("yes | head -999 > scores/scores.db")
    quit_robots(tmux).expect("was damaged", "place 1")
    shell("dd if=/dev/zero of=scores/scores.db bs=4096 count=1 conv=notrunc")
    assert "rebuilt with the 1 game" in shell("robots -s").stderr
    assert len(list((tmp_path / "scores").glob("scores.damaged-*"))) == 2


def test_the_games_start_without_posix_modules(tmux):
    script = 'import sys; sys.modules.update(dict.fromkeys(["fcntl", "pwd", "grp", "termios", "resource"]))'
    pane = tmux.open(f"""python -c '{script}; sys.platform = "other"; import parlour.__main__'""")
    for keys, sign in (("1", "Energy"), ("\x1bq2", "Level"), ("qq31", "Your turn"), ("Qqq4", "Ss:0")):
        pane.type(keys)
        pane.expect(sign)


def test_a_game_s_name_alone_plays_the_mode_last_chosen_in_the_menu(tmux):
    pane = tmux.open("parlour")
    pane.expect("quit")
    pane.press("Right", "q")
    for command, sign in {"hangman": "HANGMAN  hard", "hangman n": "HANGMAN  normal"}.items():
        pane.expect("status=")
        pane.run(command)
        pane.expect(sign)
        pane.press("C-c")


def test_a_word_file_is_named_with_tab_and_leaving_prints_no_empty_table(tmux):
    for name in ("week1.txt", "week2.txt"):
        (tmux.home / name).write_text("apple\n")
    pane = tmux.open("parlour")
    pane.expect("quit")
    pane.type("e5w\t")
    pane.expect("File: week  week1.txt  week2.txt", "Tab complete")
    pane.type("2\t\r")
    pane.expect("A _ _ _ E")
    pane.press("C-c")
    pane.expect("status=")
    pane.run("robots")
    pane.expect("Level 1")
    pane.type("qq")
    assert "All time" not in pane.expect("Game over: 0 points", "status=0")
