import json

import pytest

LIST = "Word,Clue\nKAPI,a door\nr2d2\n,no word\nelma\n"


def test_it_shows_the_words_and_quotes_each_kind_of_skipped_line(shell, tmp_path):
    (tmp_path / "list").write_text(LIST)
    assert shell("parlour words list --language tr").stdout.splitlines() == [
        "2 words, 1 with a clue, read as Turkish",
        "  kapı: a door",
        "  elma",
        "The words are in column 1 (Word), and the clues are in column 2 (Clue).",
        "Skipped 1 line: a title or heading",
        '  line 1: "Word,Clue"',
        "Skipped 1 line: not all letters",
        '  line 3: "r2d2"',
        "Skipped 1 line: with no word",
        '  line 4: ",no word"',
    ]
    report = json.loads(shell("parlour words list --json").stdout)
    assert report["words"] == [{"word": "kapi", "clue": "a door"}, {"word": "elma", "clue": ""}]
    assert report["skipped"][1] == {"line": 3, "text": "r2d2", "cause": "not all letters"}


def test_a_header_sets_the_language_and_flags_choose_the_columns(shell, tmux, tmp_path):
    (tmp_path / "list").write_text("Spanish;Unit;German\nel niño;1;das Kind\n")
    assert "read as Spanish" in shell("parlour words list").stdout
    assert "read as French" in shell("parlour words list --language fr").stdout
    report = json.loads(shell("parlour words list --json --word-column german --clue-column 0").stdout)
    assert (report["words"], report["language"]) == ([{"word": "das kind", "clue": ""}], "de")
    assert (
        "its columns are 1 Spanish, 2 Unit, 3 German" in shell("hangman --words list --word-column 9").stderr
    )
    tmux.open("hangman q --words list --word-column 3").expect("German", "D A S   K _ _ D", "el niño")


def test_a_file_with_no_word_is_explained_and_fails(shell, tmp_path):
    (tmp_path / "list").write_text("r2d2\x1b[2J\n")
    done = shell("parlour words list")
    assert done.returncode == 1 and '"r2d2?[2J"' in done.stdout and "no word to play" in done.stderr


@pytest.mark.parametrize(("code", "cause"), [("sv", "no Swedish words"), ("xx", "none of ar, cs")])
def test_a_language_without_words_is_refused(shell, code, cause):
    done = shell(f"hangman --language {code}")
    assert done.returncode == 2 and cause in done.stderr


def test_the_bot_plays_spanish(shell):
    done = shell("parlour bench hangman --language es --games 2 --stop 20 --json")
    assert json.loads(done.stdout)["mean_victories"] == 20


def test_a_friend_s_word_is_typed_unseen_and_found_by_a_click(tmux):
    pane = tmux.open("parlour")
    pane.expect("other words")
    pane.type("e4cat")
    pane.expect("Word: ***")
    pane.type("\r\r")
    pane.click(*pane.find("A B C"))
    pane.expect("All solved")
