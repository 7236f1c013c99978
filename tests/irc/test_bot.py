import resource
import sqlite3
import time
from contextlib import closing

import pytest

from parlour.irc import bot as bot_module
from parlour.irc.archive import Archive
from parlour.irc.bot import Bot
from parlour.irc.config import Config, Rule, Server
from parlour.irc.templates import DEFAULTS


def make(words=("sky",), path=None, name="home", template=None, **settings):
    if template:
        settings["templates"] = dict.fromkeys(DEFAULTS, template)
    return Bot(Server(name), Config(**settings), words, Archive(path))


def talk(bot, *lines, target="#games"):
    """The reply to the last of some lines, each `nick: text`."""
    for line in lines:
        nick, _, text = line.partition(": ")
        reply = bot.hear(f"{nick}!{nick}@host", target, text)
        bot.save()
    return reply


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
    assert make(template="#{origin}").hear("a!${HOME}%Y@{red}\r", "#a", "!hangman") == "a!${HOME}%Y@{red}?"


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
    for nick in ["jean", "francis", "Francis", *(f"n{n}" for n in range(300))]:
        talk(bot, f"{nick}: !hangman", f"{nick}: !hangman sky")
    top = talk(bot, "a: !hangman --top")
    assert top.startswith("Most words found: Francis 2, ")
    assert top.count(",") == 9
    assert talk(bot, "a: !hangman --top", target="#other").startswith("Nobody")


def test_the_idlest_private_game_makes_room(monkeypatch, tmp_path):
    monkeypatch.setattr(bot_module, "MOST_PRIVATE", 2)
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
        database.execute("PRAGMA user_version = 2")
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
    talk(bot, "b: k")
    assert talk(make(path=tmp_path / "db"), "a: !hangman").endswith("s k _")
