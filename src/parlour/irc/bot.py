"""The game's side of a conversation: a line heard, a reply made. One bot serves one server."""

import logging
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from parlour.core.text import printable
from parlour.games.hangman.channel import TRIES, OutOfTurn, View
from parlour.irc.archive import Archive
from parlour.irc.config import CHANNEL, PLUGIN, Config, Server
from parlour.irc.table import DAMAGE, Table
from parlour.irc.templates import FORMATTING, render

# Past these, the table that has been idle longest is forgotten.
MOST_CHANNELS = 5000
MOST_PRIVATE = 1000
_TOP = 10

# Each CASEMAPPING's capitals run from A to this character, 32 below their small letters.
_LAST_CAPITAL = {"ascii": "Z", "strict-rfc1459": "]", "rfc1459": "^"}

_log = logging.getLogger(__name__)


class _Speaker(NamedTuple):
    origin: str  # nick!user@host
    nick: str
    channel: str  # in private, the nick
    place: str  # the same, folded


class Bot:
    def __init__(self, server: Server, config: Config, words: Sequence[str], archive: Archive) -> None:
        self.server = server
        self.casemapping = "rfc1459"
        self._config = config
        self._words = words
        self._archive = archive
        self._command = server.prefix + PLUGIN
        self._channels: dict[str, Table] = {}  # the longest idle first
        self._private: dict[str, Table] = {}
        self._changed: set[str] = set()
        for place, state in archive.load(server.name):
            try:
                self._tables(place)[place] = Table.load(state, self._takes_turns(place))
            except DAMAGE:
                _log.warning("%s: the saved game of %r is damaged; it starts afresh", server.name, place)

    def fold(self, name: str) -> str:
        """One spelling for all the names that the server takes to be the same."""
        return _fold(name, self.casemapping)

    def hear(self, origin: str, target: str, text: str) -> str:
        """The reply, if any, to a line sent to a channel or to the bot's nick."""
        text = unicodedata.normalize("NFC", FORMATTING.sub("", text)).strip()
        argument = text.removeprefix(self._command)
        commanded = argument != text and not argument[:1].strip()
        if not commanded and not (len(text) == 1 and text.isalpha()):
            return ""
        if not self._config.accepts(
            self.server.name, target, origin, "onCommand" if commanded else "onMessage"
        ):
            return ""
        nick = origin.partition("!")[0]
        channel = target if CHANNEL.match(target) else nick
        speaker = _Speaker(origin, nick, channel, self.fold(channel))
        table = self._tables(speaker.place).get(speaker.place)
        if commanded:
            return self._obey(speaker, table, argument.strip())
        return self._guess(speaker, table, "letter", text) if table and table.game else ""

    def rename(self, old: str, new: str) -> None:
        """A player keeps the turn and a private game under a new nick."""
        old, new = self.fold(old), self.fold(new)
        self._changed.update([place for place, table in self._channels.items() if table.rename(old, new)])
        if old in self._private and self._private[old].game:
            self._private[new] = self._private.pop(old)
            self._changed.update((old, new))

    def former_nick(self, origin: str) -> str:
        """For someone with no private game, the nick of one that was played from the same user@host."""
        nick, _, address = origin.partition("!")
        own = self._private.get(self.fold(nick))
        if own and own.game:
            return ""
        for place, table in reversed(self._private.items()):
            if table.game and table.origin.endswith(f"!{address}"):
                return place
        return ""

    def save(self) -> None:
        """Write what has changed. It is a step of its own so that the reply can leave first."""
        while self._changed:
            place = self._changed.pop()
            if table := self._tables(place).get(place):
                self._archive.save(self.server.name, place, table.dump())
            else:
                self._archive.forget(self.server.name, place)

    def _obey(self, speaker: _Speaker, table: Table | None, argument: str) -> str:
        if argument == "--help":
            return self._help(speaker.place)
        if argument == "--top":
            best = ", ".join(f"{nick} {wins}" for nick, wins in table.winners()[:_TOP]) if table else ""
            return printable(f"Most words found: {best}" if best else "Nobody has found a word here yet.")
        if not table or not table.game:
            table = table or Table(self._takes_turns(speaker.place))
            self._touch(speaker, table)
            view = table.deal(self._words)
            return self._reply("start", speaker, view, word=" ".join(view.word))
        if not argument:
            view = table.game.view(None)
            return self._reply("running", speaker, view, word=" ".join(view.word))
        return self._guess(speaker, table, "word", argument) if argument.isalpha() else ""

    def _guess(self, speaker: _Speaker, table: Table, kind: str, guess: str) -> str:
        player = self.fold(speaker.nick)
        try:
            view = table.guess(player, f"{kind} {guess}", self._config.turn_timeout)
        except OutOfTurn:
            assert table.game
            return self._reply("wrong-player", speaker, table.game.view(None), **{kind: guess})
        self._touch(speaker, table)
        if view.outcome == "win":
            table.credit(player, speaker.nick)
        if view.outcome in ("win", "dead"):
            return self._reply(view.outcome, speaker, view, word=view.word)
        if view.outcome == "found":
            return self._reply("found", speaker, view, word=" ".join(view.word))
        return self._reply(view.outcome, speaker, view, **{kind: guess})

    def _reply(self, template: str, speaker: _Speaker, view: View, **keywords: str) -> str:
        keywords.update(
            channel=printable(speaker.channel.lower()),
            command=self._command,
            nickname=printable(speaker.nick),
            origin=printable(speaker.origin),
            plugin=PLUGIN,
            server=self.server.name,
            tries=str(view.tries),
        )
        return render(self._config.templates[template], keywords)

    def _help(self, place: str) -> str:
        turns = ""
        if self._takes_turns(place):
            wait = f" within {self._config.turn_timeout:g} seconds" if self._config.turn_timeout else ""
            turns = f" Nobody guesses twice running{wait}."
        return (
            f"Say {self._command} to start a game or see the word, one letter to try it, "
            f"{self._command} WORD to try a word, {self._command} --top for the winners. There are {TRIES} "
            f"tries: a wrong letter, a repeated letter or a wrong word costs one.{turns}"
        )

    def _touch(self, speaker: _Speaker, table: Table) -> None:
        tables = self._tables(speaker.place)
        tables.pop(speaker.place, None)
        tables[speaker.place] = table
        self._changed.add(speaker.place)
        if tables is self._private:
            table.origin = speaker.origin
        if len(tables) > (MOST_PRIVATE if tables is self._private else MOST_CHANNELS):
            idlest = next(iter(tables))
            del tables[idlest]
            self._changed.add(idlest)

    def _tables(self, place: str) -> dict[str, Table]:
        return self._channels if CHANNEL.match(place) else self._private

    def _takes_turns(self, place: str) -> bool:
        return self._config.collaborative and bool(CHANNEL.match(place))


@lru_cache(maxsize=2048)
def _fold(name: str, casemapping: str) -> str:
    if last := _LAST_CAPITAL.get(casemapping):
        return "".join(chr(ord(c) + 32) if "A" <= c <= last else c for c in name)
    return name.casefold()
