import logging
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.irc.config import Server, load_config, parse_channel
from parlour.irc.templates import DEFAULTS

SAMPLE = (Path(__file__).parent / "irccd.conf").read_text(encoding="utf-8")
SERVER = 'plugin hangman\nserver a {\n hostname "h";\n ident a b c;\n %s\n}'
PLUGIN = "plugin hangman {\n %s\n}"


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "irccd.conf"

    def load(text):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(str(path))

    load.folder = path.parent
    return load


def test_a_whole_file(load, caplog):
    with caplog.at_level(logging.INFO):
        config = load(SAMPLE)
    home, away = config.servers
    assert home == Server(
        *("home", "127.0.0.1", 6667, True, "hangbot", "hangbot", "Hangman bot", "secret", "!"),
        channels={"#games": "", "#private": "key"},
        options={"AUTO-REJOIN", "JOIN-INVITE", "AUTO-RECONNECT"},
        ctcp={"VERSION": "1", "SOURCE": "none"},
    )
    assert (away.address, away.prefix, away.tls) == (("localhost", 6667), "!", False)
    assert config.templates == DEFAULTS | {"win": 'bien joué, #{nickname}: "#{word}"'}
    assert (config.word_file, config.collaborative) == (str(load.folder / "words.txt"), False)
    (skipped,) = caplog.messages
    assert all(what in skipped for what in ("logs", "transport", "logger", "ask", "hook", "location"))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("    ", "\t").replace("\n", " \n\n").rstrip(),
        SAMPLE.replace("    ", "\xa0"),
        SAMPLE.replace("}\n", "};\n"),
        "# réglages\n".encode("latin-1") + SAMPLE.encode(),
    ],
    ids=["bom", "crlf", "cr", "blanks", "no-break spaces", "semicolons", "latin-1 comment"],
)
def test_the_way_it_is_saved_makes_no_difference(load, saved):
    assert load(saved) == load(SAMPLE)


def test_a_bare_plugin_has_the_defaults(load):
    config = load("plugin hangman")
    assert (config.word_file, config.collaborative, config.turn_timeout) == (None, True, 0)


def test_where_the_words_are_looked_for(load, tmp_path, monkeypatch):
    assert load(PLUGIN % 'paths { config "/etc/x"; }').word_file == "/etc/x/words.conf"
    assert load(PLUGIN % 'paths { config "/etc/x"; } config { file "/w"; }').word_file == "/w"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here.txt").touch()
    assert load(PLUGIN % 'config { file "here.txt"; }').word_file == "here.txt"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# old\n[server]\nname = a", "line 2: this is an irccd 3"),
        ("plugin hangman\nlogs quiet\nsever a { }", "line 3: expected one of server"),
        ("plugin hangman\nserver a { ident a b c; }", "line 2: server a has no hostname"),
        ("plugin hangman\nserver a { hostname h; }", "line 2: server a has no ident"),
        ("plugin hangman\nserver a {\nhostname h;", "line 2: this { is never closed"),
        ("server a {\nhostname h;\nplugin hangman", "line 3: a } is missing"),
        (SERVER % "" + "\nserver a { }", "line 7: there is already a server named a"),
        (SERVER % "port 70000;", "line 5: the port must be"),
        (SERVER % "port 6667\n ssl;", "line 5: expected ;"),
        (SERVER % "ssl false;", "line 5: ssl takes no value"),
        (SERVER % 'hostname "irc://h/";', "line 5: the host must be"),
        (SERVER % 'ident "a b" c d;', "line 5: a nick has"),
        (SERVER % "ident a;", "line 5: ident takes"),
        (SERVER % "channels #games;", "line 5: .*# starts a comment"),
        (SERVER % 'channels "#a" "#b";', "line 5: .*comma"),
        (SERVER % 'channels "#a, #b";', "line 5: a channel is written"),
        (SERVER % "options AUTO-JOIN;", "line 5: the options are"),
        (SERVER % "hostnme h;", "line 5: unknown entry; a server takes hostname"),
        (SERVER % 'password "hunter2;', 'line 5: a " is not closed'),
        (SERVER % 'password "hunter2;\n prefix "?";', 'line 5: a " is not closed'),
        (SERVER % 'password "hunter2;\n channels "#a";\n prefix "?";', 'line 5: a " is not closed'),
        (SERVER % 'password "hunter2\nx";', "line 5: password must be on one line"),
        ('server a {\n hostname "h"\n port 6667\n}\nplugin hangman', "line 2: .*irccd 5's syntax"),
        (PLUGIN % 'config "file" "words.txt"', "line 2: .*irccd 5's syntax"),
        (PLUGIN % "config { language klingon; }", "line 2: the language 'klingon' is none of"),
        (PLUGIN % 'config { "file games" x; }', "line 2: a setting for one channel"),
        (SERVER % "password hunter2 hunter2;", "line 5: .*needs quotes"),
        (SERVER % "password x; hunter2;", "line 5: unknown entry"),
        (SERVER % "password “hunter2”;", "line 5: a string takes plain double quotes"),
        (SERVER % f"password {'x' * 401};", "line 5: password is longer than 400"),
        (PLUGIN % "config { collaborative maybe; }", "line 2: collaborative must be true or false"),
        (PLUGIN % "config { turn-timeout nan; }", "line 2: turn-timeout must be a number"),
        (PLUGIN % 'templates { win "#{word"; }', "line 2: template win: #{ is not closed"),
        (PLUGIN % f"templates {{ win {'x' * 2001}; }}", "line 2: template win: it is longer"),
        (PLUGIN % ("a { " * 5000), "line 2: blocks are nested too deep"),
        ("plugin hangman\nrule deny", "line 2: a rule is accept or drop"),
        ("plugin logger", "does not load hangman"),
        (SAMPLE.encode("utf-16"), "line 1: this is not UTF-8"),
        (SAMPLE.encode("latin-1"), "line 26: this is not UTF-8"),
        ("#" * 1_000_001, "too large: the limit is 1 MB"),
    ],
    ids=lambda value: ascii(value[-30:]),
)
def test_a_mistake_names_file_line_and_cause(load, text, message):
    with pytest.raises(ParlourError, match=f"irccd.conf.*{message}") as error:
        load(text)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "parts"), [("#a@b", ("#a@b", "")), ("k@y@#a", ("#a", "k@y")), ("#k@&a", ("&a", "#k"))]
)
def test_a_key_comes_before_the_channel(text, parts):
    assert parse_channel(text) == parts


@pytest.mark.parametrize(
    ("rules", "accepted"),
    [
        ("", True),
        ("rule drop", False),
        ("rule drop {} rule accept { servers HOME; }", True),
        ("rule accept { servers home; } rule drop { plugins hangman; }", False),
        ("rule drop { plugins logger; }", True),
        ('rule drop { channels "#other", "#GAMES"; }', False),
        ('rule drop { channels "#games"; servers away; }', True),
        ("rule drop { origins jean; }", False),
        ('rule drop { origins "jean!u@h"; }', False),
        ("rule drop { origins francis; }", True),
        ("rule drop { events onCommand; }", False),
        ("rule drop { events onMessage, onJoin; }", True),
    ],
)
def test_the_last_matching_rule_decides(load, rules, accepted):
    assert load(f"plugin hangman {rules}").accepts("home", "#Games", "Jean!u@h", "onCommand") == accepted


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\\\r\n\0\ufffd"), max_size=50))
def test_any_text_can_be_quoted(load, text):
    quoted = text.replace('"', '\\"')
    assert load(SERVER % f'password "{quoted}"; # "').servers[0].password == text


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text('{};,"\\# \na1\x1b\0', max_size=3))
def test_any_slip_of_the_hand_loads_or_is_explained(load, start, length, typed):
    try:
        assert load(SAMPLE[:start] + typed + SAMPLE[start + length :]).templates.keys() == DEFAULTS.keys()
    except ParlourError as error:
        assert "irccd.conf" in str(error)
        assert str(error).isprintable()


@pytest.mark.parametrize(
    ("written", "read"),
    [(r"\o/", r"\o/"), (r"a\\b", r"a\\b"), (r"end\\", r"end\\"), (r"\"a\"", '"a"'), ("a\r\n b", "a\n b")],
)
@pytest.mark.parametrize("block", ["templates", "template"])
def test_a_string_keeps_its_backslashes_and_may_span_lines(load, block, written, read):
    assert load(PLUGIN % f'{block} {{ win "{written}"; }}').templates["win"] == read


def test_lines_are_counted_through_a_long_string(load):
    with pytest.raises(ParlourError, match="line 5: collaborative"):
        load(PLUGIN % 'templates { win "a\nb\nc"; }\nconfig { collaborative maybe; }')
