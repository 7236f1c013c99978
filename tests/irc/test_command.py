"""`parlour irc` up to the point of connecting: its arguments, --check and --local."""

import io
import ssl
import sys

import pytest
import trustme

from parlour.cli import irc
from parlour.cli.parser import Parser
from parlour.core.errors import ParlourError, UsageError
from parlour.irc.config import Server
from parlour.irc.settings import Options, read_settings

# As in irccd's manual, but for the path.
EXAMPLE = """\
plugin "hangman" {
  config {
    "file" "words.txt";
  }

  templates {
    "win"          "nice job, the word was #{word}!";
    "wrong-letter" "please try again, there is no #{letter}";
  }
}
"""
SERVERS = """
server home { hostname "127.0.0.1"; ident bot b c; channels "#games"; }
server far-away { hostname "127.0.0.1"; ident other b c; prefix "?"; ssl; }
rule drop { channels "#serious"; }
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("sky\n")

    def run(arguments, config=EXAMPLE, typed=""):
        (tmp_path / "irccd.conf").write_text(config)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        parser = Parser()
        irc.configure(parser)
        irc.run(parser.parse_args(arguments.split()))
        return capsys.readouterr().out.splitlines()

    return run


def test_the_manuals_example_at_the_prompt(run):
    assert run("--local --config irccd.conf", typed="jean: !hangman\nx\nfrancis: !hangman sky\n") == [
        "hangman: jean, the game is started, the word to find is: _ _ _",
        "hangman: please try again, there is no x",
        "hangman: nice job, the word was sky!",
    ]


def test_the_prompt_has_channels_queries_nicks_and_servers(run):
    typed = "!hangman;s;/nick jo;k;/join #serious;!hangman;/query;!hangman;/server far-away;?hangman;/quit;s"
    assert run("--local --config irccd.conf", EXAMPLE + SERVERS, typed.replace(";", "\n")) == [
        "bot: you, the game is started, the word to find is: _ _ _",
        "bot: you, nice! the word is now s _ _",
        "bot: jo, let someone else guess first.",
        "bot: jo, the game is started, the word to find is: _ _ _",
        "other: jo, the game is started, the word to find is: _ _ _",
    ]


@pytest.mark.parametrize(
    ("terminal", "shown"), [(False, "go?"), (True, "\x1b[91;44m\x1b[1mgo\x1b[0m?\x1b[0m")]
)
def test_the_prompt_shows_colours_only_on_a_terminal(run, monkeypatch, terminal, shown):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    config = 'plugin hangman { templates { start "@{red,blue,bold}go@{}\x1b"; } }'
    assert run("--local --config irccd.conf", config, "!hangman") == [f"hangman: {shown}"]


def test_check(run):
    assert run("--check --config irccd.conf", EXAMPLE + SERVERS) == [
        "OK: 2 servers, 1 channel, 1 rule, 1 word from words.txt"
    ]
    assert "add a server block or give a HOST" in run("--check --config irccd.conf")[0]
    assert run("[::1]:6697 #a key@#b --check --config irccd.conf", EXAMPLE + SERVERS)[0].startswith(
        "OK: 1 server, 2 channels"
    )
    assert run("127.0.0.1 #a --check")[0].endswith("words from the bundled list")


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ("", UsageError, "give a HOST"),
        ("127.0.0.1", UsageError, "in quotes"),
        ("127.0.0.1 games --check", UsageError, "a channel is written #name"),
        ("127.0.0.1:x #a --check", UsageError, "the port must be"),
        ("#a #b --check", UsageError, "the host must be"),
        ("127.0.0.1 #a --nick 1st --check", UsageError, "a nick has"),
        ("--local --language xx", UsageError, "the language 'xx' is none of"),
        ("--check --language sv", ParlourError, "no Swedish words of its own"),
        ("--local --rate 0", UsageError, "--rate must be"),
        ("--config irccd.conf --no-tls", UsageError, "go with HOST"),
        ("--config nowhere.conf", ParlourError, "cannot read nowhere.conf"),
        ("--check --words /dev/null", ParlourError, "/dev/null has no word to play"),
        ("127.0.0.1 #a --check --ca-file words.txt", ParlourError, "words.txt: it holds no PEM"),
    ],
)
def test_mistakes(run, arguments, kind, message):
    with pytest.raises(ParlourError, match=message) as error:
        run(arguments)
    assert isinstance(error.value, UsageError) == (kind is UsageError)


def test_a_sasl_password_goes_to_one_server_only(run, monkeypatch, caplog):
    monkeypatch.setenv("PARLOUR_SASL_PASSWORD_FAR_AWAY", "secret")
    run("--check --config irccd.conf", EXAMPLE + SERVERS)
    assert "in the clear" not in caplog.text
    monkeypatch.setenv("PARLOUR_SASL_PASSWORD_HOME", "secret")
    run("--check --config irccd.conf", EXAMPLE + SERVERS)
    assert "home: without TLS, the SASL password is sent in the clear" in caplog.text
    monkeypatch.setenv("PARLOUR_SASL_PASSWORD", "secret")
    with pytest.raises(ParlourError, match="as in PARLOUR_SASL_PASSWORD_HOME"):
        run("--check --config irccd.conf", EXAMPLE + SERVERS)


def test_a_file_with_no_server_cannot_connect(shell, tmp_path):
    (tmp_path / "irccd.conf").write_text("plugin hangman")
    result = shell("parlour irc --config irccd.conf")
    assert result.returncode == 1
    assert "irccd.conf has no server block" in result.stderr


@pytest.mark.parametrize(("arguments", "helpful"), [("", True), ("--config irccd.conf", False)])
def test_only_without_a_file_does_the_turn_lapse(run, arguments, helpful):
    (rules,) = run(f"127.0.0.1 #a --local {arguments}", typed="!hangman help")
    assert ("within 60 seconds" in rules) == helpful


def test_a_channel_has_its_own_words_and_language(run, tmp_path):
    (tmp_path / "es.txt").write_text("cañón", encoding="utf-8")
    config = """plugin hangman { config {
        file "words.txt"; "file #ES" "es.txt"; "language #es" Spanish;
        "file #raw" "es.txt"; "language #en" en;
    } }"""
    typed = "".join(f"/join {channel}\n!hangman\no\n" for channel in ("#Es", "#raw", "#other"))
    replies = run("--local --config irccd.conf", config, typed)
    assert replies[1].endswith("_ _ _ ó _")
    assert replies[3].endswith("there is no 'o'.")
    assert replies[4].endswith(": _ _ _")
    (report,) = run("--check --config irccd.conf", config)
    assert "words for #en, 1 word for #es, 1 word for #raw" in report


def test_a_word_file_as_people_save_it(run, tmp_path, caplog):
    text = "\ufeffsky\r\n\r\n  FreeBSD\t\r\ne\u0301te\u0301\rSKY\n\ufeffdoor\xa0\nice cream\n"
    (tmp_path / "words.txt").write_bytes(text.encode() + b"\xe9t\xe9\n")
    replies = run("--local --config irccd.conf", typed="!hangman\n!hangman --stop\n" * 4)
    assert {reply.split()[-1] for reply in replies[1::2]} == {"sky.", "FreeBSD.", "été.", "door."}
    (skipped,) = caplog.messages
    assert "a phrase, which IRC does not play" in skipped
    assert "not in UTF-8" in skipped


def test_an_authority_that_the_operator_names_is_judged_alike_on_every_python(tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "ca.pem")
    options = Options(Server("home", tls=True), ca_file=str(tmp_path / "ca.pem"))
    context = read_settings(options).connection_settings["home"].tls
    assert not context.verify_flags & ssl.VERIFY_X509_STRICT
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)
