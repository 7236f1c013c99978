"""What befalls a bot that is left alone, on real servers: history, mutes, locks and signals."""

import re
import signal
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from subprocess import TimeoutExpired

import pytest

from tests.irc.servers import HOST, Inspircd, Person, Znc, unique


@pytest.fixture(params=["ngircd", "inspircd"])
def server(request):
    return request.getfixturevalue(request.param)


def _join_amid_history(scene, port):
    jean = scene.person(port)
    jean.mode(scene.channel, "+H 50:1h")
    for text in ["!hangman", *"abcdefghij"]:
        jean.say(scene.channel, text)
    scene.start(port, "--no-tls").logs("joined")
    # By the second answer in private, the bot has had its PONG too.
    for _ in range(2):
        assert scene.ask(jean, "!hangman help", scene.nick).startswith("Say")
    assert scene.ask(jean, "!hangman").startswith("the game is started")


@pytest.mark.parametrize("modules", ["", '<module name="ircv3_servertime">'], ids=["unmarked", "timed"])
def test_history_outside_a_batch_is_not_played(scene, modules):
    with Inspircd(modules) as server:
        _join_amid_history(scene, server.port)


def test_history_in_a_batch_is_not_played(scene, inspircd):
    _join_amid_history(scene, inspircd.port)


def test_a_bouncers_playback_is_not_played(scene, ngircd):
    jean = scene.person(ngircd.port)
    with Znc(ngircd.port, scene.nick) as bouncer:
        bot = scene.start_from_file(bouncer.port, 'password "bot/test:secret";')
        bot.logs("joined")
        for target in (scene.channel, scene.nick):
            scene.ask(jean, "!hangman", target)
            assert scene.ask(jean, "!hangman sky", target).startswith("congratulations")
        bot.process.terminate()
        assert bot.process.wait(10) == 0
        scene.start_from_file(bouncer.port, 'password "bot/test:secret";').logs("joined")
        for target in (scene.channel, scene.nick):
            assert scene.ask(jean, "!hangman top", target) == f"Most words found: {jean.nick} 1"


def test_a_muted_bot_says_so_and_the_guesses_do_not_count(scene, server):
    jean = scene.person(server.port)
    plugin = 'config { collaborative false; } templates { running "#{tries} #{word}"; }'
    bot = scene.start_from_file(server.port, plugin=plugin)
    bot.logs("joined")
    scene.ask(jean, "!hangman")
    scene.ask(jean, "x")
    jean.mode(scene.channel, "+m")
    for letter in "sabcdefghijk":
        jean.say(scene.channel, letter)
    bot.logs(f"cannot speak to {scene.channel}")
    for _ in range(2):  # by the second answer in private, the server has refused every reply
        scene.ask(jean, "!hangman help", scene.nick)
    jean.mode(scene.channel, "-m")
    assert scene.ask(jean, "!hangman") == "9 _ _ _"
    assert bot.log.count("cannot speak") == 1


def test_a_forward_and_a_rare_refusal_are_logged_and_a_line_for_one_rank_is_ignored(scene, inspircd):
    overflow = unique("#overflow")
    jean = scene.person(inspircd.port)
    jean.join(overflow)
    jean.mode(scene.channel, f"+lL 1 {overflow}")
    bot = scene.start(inspircd.port, "#forbidden", "--no-tls")
    bot.logs(f"cannot join {scene.channel}: forwarded to {overflow}")
    bot.logs("cannot join #forbidden: ")

    bot.logs(f"joined {overflow}")
    jean.mode(overflow, f"+v {scene.nick}")
    jean.say(f"+{overflow}", "!hangman")
    assert scene.ask(jean, "!hangman help", overflow).startswith("Say")
    assert scene.ask(jean, "!hangman", overflow).startswith("the game is started")


def test_it_says_that_it_is_a_bot_and_only_an_operator_stops_a_game(scene, server):
    jean, francis = scene.person(server.port), scene.person(server.port)
    bot = scene.start(server.port, "--no-tls")
    bot.logs("joined")
    francis.send(f"WHOIS {scene.nick}")
    assert "bot" in francis.expect(" 335 ").partition(" :")[2].lower()

    jean.mode(scene.channel, f"+v {francis.nick}")
    scene.ask(francis, "!hangman")
    assert scene.ask(francis, "!hangman stop").startswith("only an operator")
    jean.mode(scene.channel, f"+o {francis.nick}")
    assert scene.ask(francis, "!hangman stop") == "the game is stopped, the word was sky."
    assert "WARNING" not in bot.log


@pytest.mark.parametrize("ending", ["killed later", "stopped meanwhile"])
def test_a_win_during_a_lock_is_saved_after_it(scene, ngircd, ending):
    bot = scene.start(ngircd.port, "--no-tls")
    bot.logs("joined")
    jean = scene.person(ngircd.port)
    with closing(sqlite3.connect(scene.folder / "parlour" / "irc.sqlite")) as lock:
        lock.execute("BEGIN IMMEDIATE")
        scene.ask(jean, "!hangman")
        scene.ask(jean, "!hangman sky")
        bot.logs("database is locked")
        if ending == "stopped meanwhile":
            bot.process.terminate()
            jean.expect("QUIT")
    bot.logs("games are kept")
    bot.process.kill()
    if ending == "killed later":
        jean.expect("QUIT")
    scene.start(ngircd.port, "--no-tls").logs("joined")
    assert scene.ask(jean, "!hangman top") == f"Most words found: {jean.nick} 1"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_no_number_of_signals_spoils_the_goodbye(scene, ngircd, number):
    jean = scene.person(ngircd.port)
    bot = scene.start(ngircd.port, "--no-tls")
    bot.logs("joined")
    while bot.process.poll() is None:
        bot.process.send_signal(number)
        bot.process.send_signal(signal.SIGHUP)
        with suppress(TimeoutExpired):
            bot.process.wait(0.002)
    assert bot.process.returncode == 0
    assert "Goodbye" in jean.expect("QUIT")


def test_a_reload_changes_the_settings_and_keeps_the_game(scene, ngircd):
    old, new = unique("#old"), unique("#new")
    jean = scene.person(ngircd.port)
    jean.join(old)
    jean.join(new)
    options = "options AUTO-REJOIN;"
    bot = scene.start_from_file(ngircd.port, f'channels "{old}"; {options}')
    bot.logs("joined", 2)
    scene.ask(jean, "!hangman")
    scene.ask(jean, "s")

    (scene.folder / "words.txt").write_text("ladder\n")
    plugin = 'config { collaborative false; } templates { found "yes: #{word}"; }'
    rule = f"rule drop {{ channels {scene.nick}; }}"
    scene.write_file(ngircd.port, f'channels "{new}"; {options}', plugin, rule)
    bot.process.send_signal(signal.SIGHUP)
    assert old in jean.expect(" PART ")
    bot.logs(f"joined {new}")
    jean.say(scene.nick, "!hangman help")
    assert scene.ask(jean, "k") == "yes: s k _"
    assert scene.ask(jean, "!hangman", new).endswith(": _ _ _ _ _ _")

    (scene.folder / "words.txt").write_text("")
    bot.process.send_signal(signal.SIGHUP)
    bot.logs("the old settings stay")
    assert "words.txt has no word to play" in bot.log
    scene.write_file(ngircd.port, "port none;")
    bot.process.send_signal(signal.SIGHUP)
    bot.logs("line 3: the port must be")
    assert scene.ask(jean, "d", new) == "yes: _ _ d d _ _"
    assert (bot.log.count("connected"), bot.log.count("joined")) == (1, 3)


def test_a_reload_adds_and_removes_a_server(scene, ngircd):
    nick, channel = unique("twin"), unique("#twin")
    other = (
        f'server other {{ hostname "{HOST}"; port {ngircd.port}; ident {nick} b c; channels "{channel}"; }}'
    )
    bot = scene.start_from_file(ngircd.port)
    bot.logs("joined")
    with Person(ngircd.port, None, channel, scene.channel) as jean:
        for rest, event in [(other, " JOIN "), ("", " QUIT ")]:
            scene.write_file(ngircd.port, rest=rest)
            bot.process.send_signal(signal.SIGHUP)
            assert jean.expect(event).startswith(f":{nick}!")
        assert scene.ask(jean, "!hangman").endswith("_ _ _")


def test_the_documented_units_share_no_folder():
    docs = Path(__file__).parents[2] / "docs"
    texts = [(docs / name).read_text(encoding="utf-8") for name in ("irc.md", "hosting.md")]
    bots, halls = (re.search(r"^ +StateDirectory=(\S+)", text, re.MULTILINE)[1] for text in texts)
    assert bots != halls
    assert f"XDG_DATA_HOME=%S/{bots}\n" in texts[0]
