import logging
import resource
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.irc import conversations
from parlour.irc.archive import Archive
from parlour.irc.bot import Bot, Said
from parlour.irc.config import Config, Rule, Server
from parlour.irc.conversation import MOST_PLAYERS
from parlour.irc.conversations import Conversations
from parlour.irc.templates import DEFAULTS, HELPFUL
from parlour.irc.vocabulary import Vocabularies, Vocabulary

ROOM = 400


def make(words=("sky",), path=None, name="home", template=None, language="", clues=(), **settings):
    if template:
        settings["templates"] = DEFAULTS | {key: template for key, text in DEFAULTS.items() if text}
    archive = Archive(path)
    kept = Conversations(name, archive)
    bot = Bot(Server(name), Config(**settings), Vocabularies(Vocabulary(words, language, dict(clues))), kept)
    bot.save, bot.close = kept.save, archive.close
    return bot


def talk(bot, *lines, target="#games", **speaker):
    """The reply to the last of some lines, each `nick: text`."""
    for line in lines:
        nick, _, text = line.partition(": ")
        reply = "".join(bot.hear(Said(f"{nick}!{nick}@host", target, text, **speaker), ROOM))
        bot.save()
    return reply


def test_a_clue_is_shown_with_the_word_unless_irccd_is_imitated():
    clues = {"sky": "blue #{word}"}
    bot = make(clues=clues, templates=HELPFUL)
    assert talk(bot, "jean: !hangman").endswith("is: _ _ _ (clue: blue #{word})")
    assert talk(bot, "jean: s", "jean: !hangman").endswith("is: s _ _ (clue: blue #{word})")
    assert talk(make(clues=clues), "jean: !hangman").endswith("is: _ _ _")


def test_the_default_replies_are_those_of_irccds_manual():
    bot = make(["candy"])
    for line, reply in [
        ("markand: !hangman", "markand, the game is started, the word to find is: _ _ _ _ _"),
        ("markand: c", "markand, nice! the word is now c _ _ _ _"),
        ("markand: !hangman", "markand, the game is already running and the word is: c _ _ _ _"),
        ("jean: k", "jean, there is no 'k'."),
        ("markand: !hangman couch", "markand, this is not the word."),
        ("jean: !hangman candy", "jean, congratulations, the word is candy."),
        ("markand: c", ""),
    ]:
        assert talk(bot, line) == reply


def test_every_template_has_the_standard_keywords():
    bot = make(template="#{channel} #{command} #{nickname} #{origin} #{plugin} #{server} #{tries}")
    lines = [
        "a: !hangman",
        "a: !hangman",
        "a: s",
        "a: k",
        "b: s",
        "a: x",
        "b: !hangman no",
        "a: !hangman sky",
    ]
    lines += ["a: !hangman", *["a: x", "b: x"] * 5]
    for line, tries in zip(lines, [10, 10, 10, 10, 9, 8, 7, 7, *range(10, -1, -1)], strict=True):
        nick = line[0]
        assert (
            talk(bot, line, target="#Games")
            == f"#games !hangman {nick} {nick}!{nick}@host hangman home {tries}"
        )


def test_a_players_text_is_not_expanded():
    said = Said("a!${HOME}%Y@{red}\r", "#a", "!hangman")
    assert make(template="#{origin}").hear(said, ROOM) == ["a!${HOME}%Y@{red}?"]


def test_only_guesses_take_the_turn_or_cost_a_try():
    bot = make(template="#{tries} #{word}")
    assert talk(bot, "a: !hangman", "a: x", "b: !hangman", "b: 1", "b: !hangman a b", "a: s") == "9 "
    assert talk(bot, "b: s") == "9 s _ _"


def test_games_are_apart():
    bot = make()
    talk(bot, "a: !hangman", "a: s")
    assert talk(bot, "a: k", target="#other") == ""
    assert talk(bot, "a: !hangman", "a: k", target="hangman").endswith("_ k _")
    assert talk(bot, "b: y", target="hangman") == ""


def test_taking_a_nick_back_keeps_the_private_game_left_under_it():
    bot = make()
    talk(bot, "jean: !hangman", "jean: s", "jean_: !hangman", "jean_: !hangman sky", target="hangman")
    bot.rename("jean_", "jean")
    assert talk(bot, "jean: k", target="hangman").endswith("s k _")


def test_rules_tell_commands_from_letters():
    bot = make(rules=[Rule(False, {"events": {"onmessage"}})])
    assert talk(bot, "a: !hangman", "a: s") == ""
    assert "congratulations" in talk(bot, "a: !hangman sky")


def test_a_lone_player_goes_on_after_the_timeout(monkeypatch):
    bot, now = make(turn_timeout=30), time.time()
    talk(bot, "a: !hangman", "a: s")
    monkeypatch.setattr(time, "time", lambda: now + 29)
    assert "someone else" in talk(bot, "a: k")
    monkeypatch.setattr(time, "time", lambda: now + 40)
    assert talk(bot, "a: k").endswith("s k _")
    assert "someone else" in talk(bot, "a: y")
    assert "within 30 seconds" in talk(bot, "a: !hangman --help")


def test_top_and_help_start_no_game():
    bot = make()
    assert talk(bot, "a: !hangman --top") == "Nobody has found a word here yet."
    assert "10 tries" in talk(bot, "a: !hangman --help")
    assert talk(bot, "a: s") == ""
    for nick in ["jean", "francis", "Francis", *(f"n{n}" for n in range(MOST_PLAYERS + 50))]:
        talk(bot, f"{nick}: !hangman", f"{nick}: !hangman sky")
    top = talk(bot, "a: !hangman --top")
    assert top.startswith("Most words found: Francis 2, ")
    assert top.count(",") == 9
    assert talk(bot, "a: !hangman --top", target="#other").startswith("Nobody")


def test_the_idlest_private_game_makes_room(monkeypatch, tmp_path):
    monkeypatch.setattr(conversations, "MOST_PRIVATE", 2)
    bot = make(path=tmp_path / "db")
    talk(bot, "a: !hangman")
    talk(bot, "a: !hangman", "b: !hangman", "a: s", "c: !hangman", target="hangman")
    for survivor in (bot, make(path=tmp_path / "db")):
        assert [bool(talk(survivor, f"{nick}: x", target="hangman")) for nick in "abc"] == [True, False, True]
        assert "running" in talk(survivor, "a: !hangman")


def test_a_restart_keeps_the_game_the_turn_and_the_order_of_words(tmp_path):
    words = ["sky", "ski", "spa", "sun"]

    def restart(**settings):
        return make(words, tmp_path / "db", template="#{tries} #{word}", **settings)

    bot = restart()
    talk(bot, "a: !hangman", "a: s", "b: x", "a: !hangman no")
    bot.rename("A", "jo")
    bot.save()
    assert talk(restart(), "jo: x") == "8 "
    assert talk(restart(), "jo: !hangman") == "8 s _ _"
    assert talk(restart(name="away"), "b: s") == ""
    answers = [talk(restart(collaborative=False), *["jo: x"] * 8)]
    answers += [talk(restart(collaborative=False), "jo: !hangman", *["jo: x"] * 10) for _ in range(3)]
    assert sorted(answers) == sorted(f"0 {word}" for word in words)


def test_a_damaged_file_is_kept_aside(tmp_path, caplog):
    (tmp_path / "db").write_text("not a database" * 100)
    talk(make(path=tmp_path / "db"), "a: !hangman")
    (aside,) = tmp_path.glob("db.damaged-*")
    assert aside.read_text().startswith("not a database")
    assert aside.name in caplog.text
    assert "running" in talk(make(path=tmp_path / "db"), "a: !hangman")


@pytest.mark.parametrize(
    "state", ["''", "NULL", "'[]'", "replace(state, 'sky', 's')", "replace(state, 'sky', '1')"]
)
def test_a_damaged_game_costs_only_itself(tmp_path, caplog, state):
    bot = make(path=tmp_path / "db")
    talk(bot, "a: !hangman", "a: s")
    talk(bot, "a: !hangman", target="#other")
    with closing(sqlite3.connect(tmp_path / "db")) as database, database:
        database.execute(f"UPDATE tables SET state = {state} WHERE place = '#games'")
    bot = make(path=tmp_path / "db")
    assert "damaged" in caplog.text
    assert "started" in talk(bot, "a: !hangman")
    assert "running" in talk(bot, "a: !hangman", target="#other")


def test_a_newer_file_is_left_alone(tmp_path, caplog):
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        database.execute("PRAGMA user_version = 3")
    before = (tmp_path / "db").read_bytes()
    assert talk(make(path=tmp_path / "db"), "a: !hangman", "a: s").endswith("s _ _")
    assert "newer" in caplog.text
    assert (tmp_path / "db").read_bytes() == before


def test_an_unusable_folder_does_not_stop_play(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert talk(make(path=tmp_path / "file" / "db"), "a: !hangman", "a: s").endswith("s _ _")
    assert len(caplog.messages) == 1


def test_a_full_disk_does_not_stop_play_and_saving_resumes(tmp_path, caplog):
    bot = make(path=tmp_path / "db")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        reply = talk(bot, "a: !hangman", "a: s")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert reply.endswith("s _ _")
    assert len(caplog.messages) == 1
    assert bot.save()
    assert talk(make(path=tmp_path / "db"), "a: !hangman").endswith("s _ _")


@pytest.mark.parametrize("played_meanwhile", ["", "b: !hangman"])
def test_what_could_not_be_read_at_the_start_is_not_written_over(tmp_path, played_meanwhile):
    path = tmp_path / "db"
    bot = make(path=path)
    talk(bot, "a: !hangman", "a: !hangman sky", "a: !hangman", "a: s")
    bot.close()
    with closing(sqlite3.connect(path)) as lock:
        lock.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        bot = make(path=path)
        talk(bot, "a: !hangman", "a: !hangman sky", played_meanwhile)
        assert not bot.save()
    assert bot.save()
    bot.take_back("#games")  # too late: it must not bring back a state without the saved winners
    for each in (bot, make(path=path)):
        assert talk(each, "a: !hangman --top") == "Most words found: a 2"
        assert talk(each, "a: !hangman").endswith("_ _ _" if played_meanwhile else "s _ _")


def test_the_first_releases_file_opens_whole(tmp_path, caplog):
    path = Path(shutil.copy(Path(__file__).parent / "first-release.sqlite", tmp_path))
    for _ in ("as the release left it", "as we saved it"):
        bot = make(path=path, name="127.0.0.1", language="fr", template="#{tries} #{word} #{misses}")
        assert talk(bot, "a: !hangman --top") == "Most words found: Jean 2, francis 1"
        assert talk(bot, "a: !hangman") == "8 _ _ e e _ _ _ x"
        assert talk(bot, "jean: f") == "8  x"  # it is not his turn
        # These two keep the rules that they began with: é is not e, and a final form is a letter apart.
        assert talk(bot, "a: !hangman", target="#français") == "9 _ _ _ e"
        assert talk(bot, "a: !hangman", target="#hebrew") == "10 מ י _ "
        assert talk(bot, "Jean: !hangman", target="hangman") == "10 _ t _ "
        assert bot.former_nick(Said("jo!~Jean@127.0.0.1", "hangman", "")) == "jean"
        for guesser in ("jean", "francis"):
            bot.rename(guesser, guesser)  # a change of nothing, which has every conversation saved
        assert bot.save()
    talk(bot, "francis: !hangman freebsd")
    assert talk(bot, "a: !hangman --top") == "Most words found: Jean 2, francis 2"
    assert not caplog.messages


@pytest.mark.parametrize(
    "command", ["help", "top", "stats", "stop", "HELP", "—top", "--nonsense", "-h", "--top 5"]
)
def test_a_command_costs_no_try_and_starts_no_game(command):
    bot = make(["ladder"], template="#{tries}")
    assert not talk(bot, f"a: !hangman {command}").isdigit()
    assert talk(bot, "a: x") == ""
    assert not talk(bot, "a: !hangman", f"a: !hangman {command}").isdigit()
    assert talk(bot, "a: x") == "9"


@pytest.mark.parametrize(
    ("word", "guesses", "reply"),
    [
        ("help", "", "congratulations"),
        ("hold", "", "not the word"),
        ("hold", "h;l;x;h", "not the word"),
        ("hold", "e", "Say !hangman"),  # no e
        ("hold", "o", "Say !hangman"),
        ("hell", "l", "Say !hangman"),
        ("ehlp", "h", "Say !hangman"),
        ("hold", "!hangman help", "Say !hangman"),
    ],
)
def test_a_command_is_a_guess_while_it_could_be_the_word(word, guesses, reply):
    bot = make([word], collaborative=False)
    talk(bot, "a: !hangman", *(f"a: {guess}" for guess in guesses.split(";")))
    assert "Say !hangman" in talk(bot, "a: !hangman --help")
    assert reply in talk(bot, "a: !hangman help")


@given(st.sampled_from(["help", "top", "stats", "stop"]), st.text("helpstoax", max_size=4))
def test_a_command_that_is_the_word_always_wins(word, letters):
    bot = make([word], collaborative=False)
    replies = [talk(bot, f"a: {text}") for text in ["!hangman", *letters, f"!hangman {word}"]]
    assert "congratulations" in "".join(replies)


def test_stats_are_a_players_own():
    bot = make(collaborative=False)
    assert talk(bot, "a: !hangman stats") == "a, you have not guessed here yet."
    for nick in "aab":
        talk(bot, f"{nick}: !hangman", f"{nick}: s", "c: x", f"{nick}: !hangman sky")
    assert talk(bot, "b: !hangman stats") == (
        "b, you have found 1 word here (place 2 of 2). Guesses: 2 right, 0 wrong."
    )
    assert talk(bot, "c: !hangman stats") == "c, you have found 0 words here. Guesses: 0 right, 3 wrong."
    assert talk(bot, "c: !hangman top") == "Most words found: a 2, b 1"


def test_wins_follow_the_account_and_not_the_nick():
    bot = make()

    def win(nick, account=""):
        talk(bot, f"{nick}: !hangman", f"{nick}: !hangman sky", account=account)
        return talk(bot, "a: !hangman --top").removeprefix("Most words found: ")

    assert win("jean") == "jean 1"
    assert win("jean", "Jean") == "jean 2"
    assert win("jean_away", "Jean") == "jean_away 3"
    assert win("jean") == "jean_away 3, jean 1"
    assert win("jean", "thief") == "jean_away 3, jean 1, jean 1"


def test_who_may_stop_a_game(monkeypatch):
    bot, stopped = make(), "a, the game is stopped, the word was sky."
    assert talk(bot, "a: !hangman stop") == "a, no game is running."
    assert talk(bot, "a: !hangman", "a: !hangman stop", target="hangman") == stopped
    assert talk(bot, "a: !hangman", "a: !hangman stop", by_operator=True) == stopped
    assert "only an operator" in talk(bot, "a: !hangman", "a: !hangman stop")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 590)
    assert "only an operator" in talk(bot, "a: !hangman", "a: !hangman stop")
    monkeypatch.setattr(time, "time", lambda: now + 601)
    assert talk(bot, "a: !hangman stop") == stopped
    for _ in range(3):
        bot.take_back("#games")
    assert talk(bot, "a: s") == ""


@settings(max_examples=50)
@given(
    *[st.lists(st.sampled_from(["!hangman", "!hangman sky", "!hangman --help", *"skyx"]), max_size=12)] * 2
)
def test_lines_whose_replies_are_refused_leave_no_trace(answered, refused):
    muted, unbothered = (make(collaborative=False, template="#{tries} #{word}") for _ in range(2))
    for bot in (muted, unbothered):
        talk(bot, "a: hello", *(f"a: {text}" for text in answered))
    lines = [line for text in refused for line in muted.hear(Said("a!a@host", "#games", text), 30)]
    for _ in lines:
        muted.take_back("#games")
    for question in ("a: !hangman --stats", "a: !hangman"):
        assert talk(muted, question) == talk(unbothered, question)


@pytest.mark.parametrize("helpful", [False, True])
def test_warnings_come_at_three_tries_and_at_one(helpful):
    bot = make(collaborative=False, templates=HELPFUL if helpful else DEFAULTS)
    replies = [talk(bot, f"a: {text}") for text in ["!hangman", *"xxxxxxxsxx"]]
    warnings = {number: reply.partition(". ")[2] for number, reply in enumerate(replies) if "left" in reply}
    assert warnings == ({7: "Three tries left.", 10: "One try left!"} if helpful else {})


def test_the_wrong_letters_are_a_keyword():
    bot = make(collaborative=False, template="#{misses}")
    assert talk(bot, "a: !hangman", "a: x", "a: s", "a: B", "a: x", "a: s", "a: !hangman no") == "x b"


@pytest.mark.parametrize(
    ("word", "language"), [("किताब", ""), ("น้ำ", "th"), ("किताब", "hi"), ("cañón", "es")]
)
def test_a_word_is_won_letter_by_letter_and_whole(word, language):
    bot = make([word], language=language, collaborative=False)
    assert "congratulations" in talk(bot, "a: !hangman", *(f"a: {letter}" for letter in word))
    assert "congratulations" in talk(bot, "a: !hangman", f"a: !hangman {word}")


def test_the_log_has_starts_and_endings_but_no_word_in_play(caplog):
    bot = make(collaborative=False)
    with caplog.at_level(logging.INFO):
        talk(bot, "a: !hangman", "b: !hangman sky")
        talk(bot, "a: !hangman", *["a: x"] * 10, target="hangman")
    assert caplog.messages == [
        "home: #games: a started a game",
        "home: #games: b won; the word was sky",
        "home: in private: a started a game",
        "home: in private: a lost; the word was sky",
    ]
