"""Every case, through both servers, with the bot started from an irccd.conf."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.irc.cases import CASES, TEMPLATES
from tests.irc.servers import BotProcess, Person

_SETTINGS = sorted({(case.secret, case.collaborative) for case in CASES})


def _bot_nick(secret, collaborative):
    return f"casebot{_SETTINGS.index((secret, collaborative))}"


@pytest.fixture(scope="module")
def players(ngircd, inspircd, tmp_path_factory):
    """For each server, a jean for each case and one francis. A bot for each setting is on both servers."""
    ports = {"ngircd": ngircd.port, "inspircd": inspircd.port}
    with ExitStack() as stack:
        bots = []
        for setting in _SETTINGS:
            folder = tmp_path_factory.mktemp("cases")
            (folder / "words.txt").write_text(setting[0], encoding="utf-8")
            channels = [f'"#case{n}"' for n, c in enumerate(CASES) if (c.secret, c.collaborative) == setting]
            text = "".join(
                f'server {name} {{ hostname "127.0.0.1"; port {port}; ident {_bot_nick(*setting)} bot bot;'
                f" channels {', '.join(channels)}; }}\n"
                for name, port in ports.items()
            )
            templates = "".join(f'"{name}" "{template}";' for name, template in TEMPLATES.items())
            text += f"""plugin hangman {{
                config {{ "file" "words.txt"; "collaborative" "{setting[1]}"; }} templates {{ {templates} }}
            }}"""
            (folder / "irccd.conf").write_text(text)
            bot = stack.enter_context(BotProcess(folder, "--config", folder / "irccd.conf", "--rate", 1000))
            bots.append((bot, 2 * len(channels)))
        seats = [(name, f"jean_{n}") for name in ports for n in range(len(CASES))]
        seats += [(name, "francis_") for name in ports]
        with ThreadPoolExecutor(8 * 8) as pool:  # InspIRCd lets people in once a second
            people = list(pool.map(lambda seat: Person(ports[seat[0]], seat[1]), seats))
        for bot, channels in bots:
            bot.logs("joined", channels)
        yield {seat: stack.enter_context(person) for seat, person in zip(seats, people, strict=True)}


@pytest.mark.parametrize("server", ["ngircd", "inspircd"])
@pytest.mark.parametrize("number", range(len(CASES)), ids=[ascii(case.lines) for case in CASES])
def test_case(players, server, number):
    case, channel = CASES[number], f"#case{number}"
    jean, francis = players[server, f"jean_{number}"], players[server, "francis_"]
    bot = _bot_nick(case.secret, case.collaborative)
    if not case.private:
        jean.join(channel)
        francis.join(channel)
    target = bot if case.private else channel

    steps = list(case.steps())
    for index, (name, text) in enumerate(steps, 1):
        speaker = francis if name == "francis" else jean
        if text.startswith("NICK"):
            jean.rename(f"jo_{number}")
            continue
        speaker.say(target.upper() if text.startswith("SHOUT") else target, text.removeprefix("SHOUT "))
        if index == len(steps) and not case.template:
            speaker.say(target, "!hangman")  # silence shows as this being the next line answered
        reply = jean.hear(bot)

    assert speaker.nick.startswith(case.nickname)
    template, word = (case.template, case.word) if case.template else ("running", "_ _ _")
    assert reply.split("|") == [
        template,
        word,
        case.letter,
        speaker.nick,
        jean.nick if case.private else channel,
    ]
