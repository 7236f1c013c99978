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
from parlour.irc.conversation import DAMAGE, Conversation
from parlour.irc.templates import FORMATTING, render

# Past these, the conversation that has been idle longest is forgotten.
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
        self._channels: dict[str, Conversation] = {}  # the longest idle first
        self._private: dict[str, Conversation] = {}
        self._changed: set[str] = set()
        for place, state in archive.load(server.name):
            try:
                self._conversations(place)[place] = Conversation.load(state, self._takes_turns(place))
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
        conversation = self._conversations(speaker.place).get(speaker.place)
        if commanded:
            return self._obey(speaker, conversation, argument.strip())
        return (
            self._guess(speaker, conversation, "letter", text) if conversation and conversation.game else ""
        )

    def rename(self, old: str, new: str) -> None:
        """A player keeps the turn and a private game under a new nick."""
        old, new = self.fold(old), self.fold(new)
        self._changed.update(
            [place for place, conversation in self._channels.items() if conversation.rename(old, new)]
        )
        if old in self._private and self._private[old].game:
            self._private[new] = self._private.pop(old)
            self._changed.update((old, new))

    def former_nick(self, origin: str) -> str:
        """For someone with no private game, the nick of one that was played from the same user@host."""
        nick, _, address = origin.partition("!")
        own = self._private.get(self.fold(nick))
        if own and own.game:
            return ""
        for place, conversation in reversed(self._private.items()):
            if conversation.game and conversation.origin.endswith(f"!{address}"):
                return place
        return ""

    def save(self) -> None:
        """Write what has changed. It is a step of its own so that the reply can leave first."""
        while self._changed:
            place = self._changed.pop()
            if conversation := self._conversations(place).get(place):
                self._archive.save(self.server.name, place, conversation.dump())
            else:
                self._archive.forget(self.server.name, place)

    def _obey(self, speaker: _Speaker, conversation: Conversation | None, argument: str) -> str:
        if argument == "--help":
            return self._help(speaker.place)
        if argument == "--top":
            best = (
                ", ".join(f"{nick} {wins}" for nick, wins in conversation.winners()[:_TOP])
                if conversation
                else ""
            )
            return printable(f"Most words found: {best}" if best else "Nobody has found a word here yet.")
        if not conversation or not conversation.game:
            conversation = conversation or Conversation(self._takes_turns(speaker.place))
            self._touch(speaker, conversation)
            view = conversation.deal(self._words)
            return self._reply("start", speaker, view, word=" ".join(view.word))
        if not argument:
            view = conversation.game.view(None)
            return self._reply("running", speaker, view, word=" ".join(view.word))
        return self._guess(speaker, conversation, "word", argument) if argument.isalpha() else ""

    def _guess(self, speaker: _Speaker, conversation: Conversation, kind: str, guess: str) -> str:
        player = self.fold(speaker.nick)
        try:
            view = conversation.guess(player, f"{kind} {guess}", self._config.turn_timeout)
        except OutOfTurn:
            assert conversation.game
            return self._reply("wrong-player", speaker, conversation.game.view(None), **{kind: guess})
        self._touch(speaker, conversation)
        if view.outcome == "win":
            conversation.credit(player, speaker.nick)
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

    def _touch(self, speaker: _Speaker, conversation: Conversation) -> None:
        conversations = self._conversations(speaker.place)
        conversations.pop(speaker.place, None)
        conversations[speaker.place] = conversation
        self._changed.add(speaker.place)
        if conversations is self._private:
            conversation.origin = speaker.origin
        if len(conversations) > (MOST_PRIVATE if conversations is self._private else MOST_CHANNELS):
            idlest = next(iter(conversations))
            del conversations[idlest]
            self._changed.add(idlest)

    def _conversations(self, place: str) -> dict[str, Conversation]:
        return self._channels if CHANNEL.match(place) else self._private

    def _takes_turns(self, place: str) -> bool:
        return self._config.collaborative and bool(CHANNEL.match(place))


@lru_cache(maxsize=2048)
def _fold(name: str, casemapping: str) -> str:
    if last := _LAST_CAPITAL.get(casemapping):
        return "".join(chr(ord(c) + 32) if "A" <= c <= last else c for c in name)
    return name.casefold()
