"""The bot as an operator runs it, on real servers."""

import itertools
import sqlite3
from contextlib import closing

import trustme

from parlour.irc.templates import HELPFUL
from tests.irc.servers import HOST, BotProcess, Inspircd, Ngircd, Person, unique
from tests.tmux import until


def test_a_game_survives_the_server_and_the_bot_being_killed(scene):
    with Ngircd() as server:
        bot = scene.start(server.port, "--no-tls")
        bot.logs("joined")
        jean = scene.person(server.port, "jean")
        assert scene.ask(jean, "!hangman") == "the game is started, the word to find is: _ _ _"
        assert scene.ask(jean, "s") == "nice! the word is now s _ _"

        server.kill()
        bot.logs("trying again in 2 s")
        server.start()
        bot.logs("joined", 2)
        jean, francis = scene.person(server.port, "jean"), scene.person(server.port, "francis")
        assert scene.ask(francis, "k") == "nice! the word is now s k _"
        jean.hear(scene.nick)
        assert scene.ask(jean, "!hangman") == "the game is already running and the word is: s k _"

        with closing(sqlite3.connect(scene.folder / "parlour" / "irc.sqlite")) as saved:
            until(lambda: "letter k" in str(saved.execute("SELECT * FROM tables").fetchall()), "the save")
        bot.process.kill()
        francis.expect("QUIT")
        scene.start(server.port, "--no-tls").logs("joined")
        assert scene.ask(francis, "y") == HELPFUL["wrong-player"].removeprefix("#{nickname}, ")
        jean.hear(scene.nick)
        assert scene.ask(jean, "y") == "congratulations, the word is sky."
        assert scene.ask(jean, "!hangman --top") == "Most words found: jean 1"


def test_it_plays_over_tls_and_on_sigterm_saves_and_quits(scene, ngircd):
    bot = scene.start(ngircd.tls_port, "--ca-file", ngircd.ca_file)
    bot.logs("joined")
    jean = scene.person(ngircd.port)
    assert scene.ask(jean, "!hangman").endswith("_ _ _")
    bot.process.terminate()
    assert "Goodbye" in jean.expect("QUIT")
    assert bot.process.wait(10) == 0
    scene.start(ngircd.port, "--no-tls").logs("joined")
    assert "already running" in scene.ask(jean, "!hangman")


def test_an_untrusted_certificate_is_refused(scene, ngircd):
    bot = scene.start(ngircd.tls_port)
    assert bot.process.wait(20) == 1
    assert "is not trusted" in bot.log
    assert "--ca-file names another" in bot.log
    assert "connected" not in bot.log


def test_a_certificate_for_another_name_is_refused(tmp_path):
    with Ngircd(tls="other.test") as server:
        arguments = f"{HOST}:{server.tls_port}", "#a", "--ca-file", server.ca_file
        with BotProcess(tmp_path, *arguments) as bot:
            assert bot.process.wait(20) == 1
            assert "mismatch" in bot.log
            assert "--ca-file" not in bot.log


def test_the_wrong_authority_is_named(scene, ngircd):
    trustme.CA().cert_pem.write_to_path(scene.folder / "other.pem")
    bot = scene.start(ngircd.tls_port, "--ca-file", scene.folder / "other.pem")
    assert bot.process.wait(20) == 1
    assert "other.pem signed it" in bot.log
    assert "--ca-file" not in bot.log


def test_sasl_and_wins_by_account(scene):
    with Inspircd() as server:
        login = {"PARLOUR_SASL_ACCOUNT": "acct", "PARLOUR_SASL_PASSWORD": "goodpw123"}
        without_services = scene.start(server.port, "--no-tls", **login)
        assert without_services.process.wait(20) == 1
        assert "offers no SASL" in without_services.log

        server.register_account("acct", "goodpw123")
        wrong = scene.start(server.port, "--no-tls", **login | {"PARLOUR_SASL_PASSWORD": "badpw456"})
        assert wrong.process.wait(20) == 1
        assert "the SASL login as acct failed" in wrong.log
        assert "joined" not in wrong.log

        right = scene.start(server.port, "--no-tls", **login)
        right.logs("joined")
        jean = scene.person(server.port)
        jean.send(f"WHOIS {scene.nick}")
        assert " acct " in jean.expect(" 330 ")
        owner = scene.person(server.port)
        owner.say("NickServ", "IDENTIFY acct goodpw123")
        owner.expect(" 900 ")
        for _ in range(2):
            owner.rename(unique("owner"))
            scene.ask(owner, "!hangman")
            scene.ask(owner, "!hangman sky")
        assert scene.ask(owner, "!hangman top") == f"Most words found: {owner.nick} 2"
        assert "goodpw123" not in right.log
        assert "badpw456" not in wrong.log


def test_a_server_password(scene):
    with Ngircd(password=r"open-\sesame") as server:
        wrong = scene.start_from_file(server.port, 'password "open-barley";')
        assert wrong.process.wait(20) == 1
        assert "password is wrong" in wrong.log
        right = scene.start_from_file(server.port, r'password "open-\sesame";')
        right.logs("joined")
        assert "barley" not in wrong.log and "sesame" not in right.log


def test_one_server_refusing_does_not_stop_another(scene, ngircd):
    other = f'server other {{ hostname "{HOST}"; port {ngircd.tls_port}; ssl; ident a b c; }}'
    bot = scene.start_from_file(ngircd.port, rest=other)
    bot.logs("giving up on that server")
    bot.logs("joined")
    assert scene.ask(scene.person(ngircd.port), "!hangman").endswith("_ _ _")


def test_a_taken_nick_is_taken_back(scene, ngircd):
    scene.nick = scene.nick.ljust(20, "x")  # no room for an underscore
    squatter = scene.person(ngircd.port, scene.nick)
    bot = scene.start(ngircd.port, "--no-tls")
    bot.logs("joined")
    squatter.rename(unique("gone"))
    bot.logs(f"now known as {scene.nick}")
    assert scene.ask(squatter, "!hangman", scene.nick).endswith("_ _ _")


def test_keys_kicks_invitations_rules_and_ctcp(scene, ngircd):
    locked, party = unique("#locked"), unique("#party")
    jean = scene.person(ngircd.port)
    jean.join(locked)
    jean.join(party)
    jean.send(f"MODE {locked} +k sesame")
    jean.expect("+k")
    bot = scene.start_from_file(
        ngircd.port,
        f'channels "sesame@{locked}"; prefix "?"; options AUTO-REJOIN, JOIN-INVITE; ctcp {{ version "1"; }}',
        rest=f'rule drop {{ channels "{scene.channel}"; }}',
    )
    bot.logs("joined", 2)
    jean.say(scene.channel, "?hangman --help")
    jean.say(locked, "!hangman --help")
    assert scene.ask(jean, "?hangman", locked).startswith("the game is started")

    jean.send(f"KICK {locked} {scene.nick}")
    bot.logs(f"joined {locked}", 2)
    assert scene.ask(jean, "s", locked).endswith("s _ _")
    jean.send(f"INVITE {scene.nick} {party}")
    bot.logs(f"joined {party}")
    assert scene.ask(jean, "?hangman", party).endswith("_ _ _")

    jean.say(scene.nick, "\x01VERSION\x01")
    assert jean.expect("NOTICE").endswith(":\x01VERSION 1\x01")
    assert "sesame" not in bot.log


def test_without_the_options_it_neither_rejoins_nor_follows_an_invitation(scene, ngircd):
    jean = scene.person(ngircd.port)
    jean.join("#elsewhere")
    bot = scene.start_from_file(ngircd.port)
    bot.logs("joined")
    jean.send(f"KICK {scene.channel} {scene.nick}\r\nINVITE {scene.nick} #elsewhere")
    for _ in range(2):  # by the second answer, the bot would have seen a JOIN come back
        assert scene.ask(jean, "!hangman", scene.nick).endswith("_ _ _")
    assert bot.log.count("joined") == 1


def test_a_long_reply_is_split_by_bytes_and_stays_text(scene, ngircd):
    template = "é" * 400 + "%n" + "QUIT #{word}"
    scene.start_from_file(ngircd.port, plugin=f'templates {{ start "{template}"; }}').logs("joined")
    jean = scene.person(ngircd.port)
    heard = scene.ask(jean, "!hangman")
    while not heard.endswith("_"):
        heard += jean.hear(scene.nick)
    assert heard == "é" * 400 + " QUIT _ _ _"


def test_notices_and_invalid_utf8_are_not_answered(scene, ngircd):
    scene.start(ngircd.port, "--no-tls").logs("joined")
    jean = scene.person(ngircd.port)
    jean.send(f"NOTICE {scene.channel} :!hangman")
    jean.say(scene.channel, "\udcff\udcfe\udc80")
    assert scene.ask(jean, "!hangman").startswith("the game is started")


def test_a_private_game_is_not_handed_to_a_neighbour_on_the_same_address(scene, ngircd):
    scene.start(ngircd.port, "--no-tls").logs("joined")
    jean, francis = scene.person(ngircd.port, user="web"), scene.person(ngircd.port, user="web")
    scene.ask(jean, "!hangman", scene.nick)
    assert scene.ask(francis, "!hangman", scene.nick).startswith("the game is started")
    assert scene.ask(jean, "s", scene.nick).endswith("s _ _")


def test_a_flood_under_default_limits_costs_only_its_own_channel(scene, inspircd):
    calm = unique("#calm")
    bot = scene.start(inspircd.strict_port, calm, "--no-tls", rate=1)
    flooder = scene.person(inspircd.port)
    bot.logs("joined", 2)
    with Person(inspircd.port, None, calm) as jean:
        for text in itertools.islice(itertools.cycle(["!hangman", *"abcdefghij"]), 1000):
            flooder.say(scene.channel, text)
        flooder.hear(scene.nick)
        flooder.join(calm)  # to see the order of the replies, which come a second apart
        jean.say(calm, "!hangman")
        assert calm in [flooder.expect(f":{scene.nick}!").split()[2] for _ in range(5)]
    assert "trying again" not in bot.log


def test_it_waits_for_a_server_that_is_not_up_yet(scene):
    server = Ngircd()
    bot = scene.start(server.port, "--no-tls")
    bot.logs("(Connection refused)")
    with server:
        bot.logs("joined")
        assert scene.ask(scene.person(server.port), "!hangman").endswith("_ _ _")
