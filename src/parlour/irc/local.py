"""The bot at a prompt, for trying a configuration without a server."""

import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from parlour.core.text import printable
from parlour.irc.bot import Bot, Said
from parlour.irc.config import CHANNEL, NICK, PLUGIN
from parlour.irc.templates import FORMATTING

_HELP = """\
Type what players would say, as  NICK: TEXT  (without NICK, the last speaker goes on). For example:
  jean: {prefix}hangman
  francis: e
/join #CHANNEL, /query (talk in private), /nick NEW, /server NAME, /help, /quit. Nothing is saved."""

# IRC's sixteen colours among a terminal's, and its attributes.
_COLOURS = (97, 30, 34, 32, 91, 31, 35, 33, 93, 92, 36, 96, 94, 95, 90, 37)
_PLAIN_INK = 39
_INK_TO_PAPER = 10  # a terminal's background colours are so far above its foreground ones
_ROOM = 100_000  # bytes: a terminal wraps a long reply by itself
_STYLES = {"\x02": 1, "\x1d": 3, "\x1f": 4, "\x16": 7, "\x1e": 9}


def converse(bots: Sequence[Bot]) -> None:
    prompt = _Prompt(bots)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    typed = sys.stdin.isatty()
    if typed:
        with suppress(ImportError):  # Windows has none
            import readline  # noqa: F401 - gives input() its editing and history
        prompt.help()
    while True:
        try:
            line = input(f"{printable(prompt.target)}> " if typed else "").strip()
        except (EOFError, KeyboardInterrupt):
            if typed:
                print()
            return
        if line == "/quit":
            return
        if line.startswith("/"):
            prompt.run_command(line.split())
        elif line and not prompt.say(line) and typed:
            print("(no reply)")


class _Prompt:
    def __init__(self, bots: Sequence[Bot]) -> None:
        self._bots = {bot.server.name: bot for bot in bots}
        self._nick = "you"
        self._switch_to(bots[0])

    def _switch_to(self, bot: Bot) -> None:
        self._bot = bot
        self.target = next(iter(bot.server.channels), f"#{PLUGIN}")

    def help(self) -> None:
        print(_HELP.format(prefix=printable(self._bot.server.prefix)))

    def say(self, line: str) -> bool:
        nick, colon, text = line.partition(":")
        if colon and NICK.fullmatch(nick.strip()):
            self._nick, line = nick.strip(), text
        # Whoever tries the bot here is the operator of every channel.
        said = Said(f"{self._nick}!{self._nick}@localhost", self.target, line, by_operator=True)
        replies = self._bot.hear(said, _ROOM)
        for reply in replies:
            print(f"{self._bot.server.nick}: {_for_terminal(reply)}", flush=True)
        return bool(replies)

    def run_command(self, words: list[str]) -> None:
        match words:
            case ["/join", channel] if CHANNEL.fullmatch(channel):
                self.target = channel
            case ["/query"]:
                self.target = self._bot.server.nick
            case ["/nick", nick] if NICK.fullmatch(nick):
                self._bot.rename(self._nick, nick)
                self._nick = nick
            case ["/server", name] if name in self._bots:
                self._switch_to(self._bots[name])
            case ["/server", *_]:
                print(printable(f"The servers are: {', '.join(self._bots)}"))
            case ["/me", *_]:  # an action is never a guess
                pass
            case _:
                self.help()


def _for_terminal(reply: str) -> str:
    """Turn IRC's colours into a terminal's, or drop them. No other control character gets through."""
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and FORMATTING.search(reply)
    if not coloured:
        return printable(FORMATTING.sub("", reply))
    shown, position = "", 0
    for code in FORMATTING.finditer(reply):
        shown += f"{printable(reply[position : code.start()])}\x1b[{_style(code)}m"
        position = code.end()
    return f"{shown}{printable(reply[position:])}\x1b[0m"


def _style(code: re.Match[str]) -> str:
    if not code["ink"]:
        return str(_STYLES.get(code[0], 0))
    ink = _colour(int(code["ink"]))
    if not code["paper"]:
        return str(ink)
    return f"{ink};{_colour(int(code['paper'])) + _INK_TO_PAPER}"


def _colour(number: int) -> int:
    return _COLOURS[number] if number < len(_COLOURS) else _PLAIN_INK
