from contextlib import ExitStack

import pytest

from tests.irc.servers import HOST, BotProcess, Inspircd, Ngircd, Person, unique


@pytest.fixture(scope="session")
def ngircd():
    with Ngircd(tls=HOST) as server:
        yield server


@pytest.fixture(scope="session")
def inspircd():
    with Inspircd() as server:
        yield server


class Scene:
    """A nick and a channel that no other test uses, with `sky` for the only word."""

    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.nick, self.channel = unique("bot"), unique("#room")
        (folder / "words.txt").write_text("sky\n")

    def start(self, port, *arguments, rate=1000, **environment):
        common = ["--nick", self.nick, "--words", self.folder / "words.txt", "--rate", rate]
        bot = BotProcess(self.folder, f"{HOST}:{port}", self.channel, *arguments, *common, **environment)
        return self.stack.enter_context(bot)

    def write_file(self, port, server="", plugin="", rest=""):
        (self.folder / "irccd.conf").write_text(
            f"""server home {{
                hostname "{HOST}"; port {port}; ident {self.nick} bot "Hangman bot";
                channels "{self.channel}"; {server}
            }}
            plugin hangman {{ config {{ file "words.txt"; }} {plugin} }} {rest}""",
            encoding="utf-8",
        )

    def start_from_file(self, *parts, **named_parts):
        self.write_file(*parts, **named_parts)
        bot = BotProcess(self.folder, "--config", self.folder / "irccd.conf", "--rate", 1000)
        return self.stack.enter_context(bot)

    def person(self, port, nick=None, **options):
        return self.stack.enter_context(Person(port, nick, self.channel, **options))

    def ask(self, person, text, target=None):
        person.say(target or self.channel, text)
        return person.hear(self.nick).removeprefix(f"{person.nick}, ")


@pytest.fixture
def scene(tmp_path):
    with ExitStack() as stack:
        yield Scene(tmp_path, stack)
