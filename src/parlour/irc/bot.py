"""The game's side of a conversation: a line heard, a reply made. One bot serves one server."""

import logging
import math
import unicodedata
from collections import deque
from functools import lru_cache

from parlour.core.text import plural, printable
from parlour.games.hangman.channel import TRIES, OutOfTurn, View, is_word
from parlour.games.hangman.rules import short_clue
from parlour.irc.config import CHANNEL, PLUGIN, Config, Server
from parlour.irc.conversation import Conversation, ConversationState, GuesserIdentity
from parlour.irc.conversations import Conversations
from parlour.irc.outbox import split
from parlour.irc.templates import FORMATTING, render
from parlour.irc.vocabulary import Vocabularies

_COMMANDS = ("help", "top", "stats", "stop")
_WARNINGS = {3: "three-tries", 1: "last-try"}  # by the tries that a miss leaves
_IDLE_MINUTES = 10  # after which anyone may stop a game
_TOP = 10
_MOST_IN_FLIGHT = 256  # lines of reply that can still be taken back: sixteen lanes of the outbox, all full

# Each CASEMAPPING's capitals run from A to this character.
_LAST_CAPITAL = {"ascii": "Z", "strict-rfc1459": "]", "rfc1459-strict": "]", "rfc1459": "^"}
_TO_SMALL = ord("a") - ord("A")

_log = logging.getLogger(__name__)


class Said:
    """A line that was sent to a channel or to the bot's nick."""

    def __init__(
        self, origin: str, target: str, text: str, account: str = "", by_operator: bool = False
    ) -> None:
        self.origin = origin  # nick!user@host
        self.nick, _, self.address = origin.partition("!")
        self.target = target
        self.text = text
        self.account = account
        self.by_operator = by_operator  # of the channel
        self.in_channel = bool(CHANNEL.fullmatch(target))
        self.reply_target = target if self.in_channel else self.nick  # where the reply goes


class Bot:
    def __init__(
        self, server: Server, config: Config, words: Vocabularies, conversations: Conversations
    ) -> None:
        self.casemapping = "rfc1459"
        self._conversations = conversations
        # For each line of reply, which the server may yet refuse: how things stood before it.
        self._in_flight: deque[tuple[Conversation, ConversationState]] = deque(maxlen=_MOST_IN_FLIGHT)
        self.configure(server, config, words)

    def configure(self, server: Server, config: Config, words: Vocabularies) -> None:
        """Take new settings. Games in progress keep their word and their language."""
        self.server = server
        self._config = config
        self._words = words
        self._command = server.prefix + PLUGIN

    def fold(self, name: str) -> str:
        """Return one spelling for all the names that the server takes to be the same."""
        return _fold(name, self.casemapping)

    def hear(self, said: Said, room: int) -> list[str]:
        """Act on a line, and return the lines of the reply, each of at most `room` bytes."""
        event, text = self._read(said)
        if not event:
            return []
        target = self.fold(said.reply_target)
        conversation = self._conversations.get(target) or Conversation()
        before = conversation.state
        if event == "onMessage":
            reply = self._guess(said, conversation, "letter", text) if conversation.game else ""
        elif command := _command(text, conversation):
            reply = self._run_command(said, conversation, command)
        else:
            reply = self._play(said, conversation, text)
        if conversation.state is not before:
            if not said.in_channel:
                conversation.state = conversation.state._replace(origin=said.origin)
            self._conversations.touch(target, conversation)
        lines = list(split(reply, room))
        for _ in lines:
            self._in_flight.append((conversation, before))
        return lines

    def needs_operator_check(self, said: Said) -> bool:
        """Whether the reply to a line depends on whether a channel operator said it."""
        if "stop" not in said.text.lower():  # nearly every line ends here
            return False
        event, text = self._read(said)
        conversation = self._conversations.get(self.fold(said.reply_target))
        if event != "onCommand" or not conversation or not conversation.game:
            return False
        return _command(text, conversation) == "stop" and not _may_stop(said, conversation)

    def take_back(self, target: str) -> None:
        """Undo what led to a reply that the server refused: what the players were not told did not happen.

        A refusal does not say which line it means. But a muted bot has all its later lines refused too,
        so going back one line for each ends at the last that got through.
        """
        conversation = self._conversations.get(target)
        for index in reversed(range(len(self._in_flight))):
            addressed, before = self._in_flight[index]
            if addressed is conversation:
                del self._in_flight[index]
                addressed.take_back(before)
                self._conversations.touch(target, addressed)
                return

    def rename(self, old: str, new: str) -> None:
        """Follow a change of nick, so that the player keeps the turn and any private game."""
        old, new = self.fold(old), self.fold(new)
        had_the_turn = [
            target for target, each in self._conversations.channels.items() if each.rename(old, new)
        ]
        for target in had_the_turn:
            self._conversations.touch(target, self._conversations.channels[target])
        private = self._conversations.private.get(old)
        if private and private.game:
            self._conversations.forget(old)
            self._conversations.touch(new, private)

    def former_nick(self, said: Said) -> str:
        """Return the nick of a private game from the speaker's user@host, or "" if they have their own."""
        own = self._conversations.private.get(self.fold(said.nick))
        if own and own.game:
            return ""
        ending = f"!{said.address}"
        for target, conversation in reversed(self._conversations.private.items()):
            if conversation.game and conversation.state.origin.endswith(ending):
                return target
        return ""

    def _read(self, said: Said) -> tuple[str, str]:
        """Return irccd's name for a line's event, and the letter or argument. Both are "" if not for us."""
        text = unicodedata.normalize("NFC", FORMATTING.sub("", said.text)).strip()
        argument = text.removeprefix(self._command)
        if argument != text and not argument[:1].strip():
            event, text = "onCommand", argument.strip()
        elif len(text) == 1 and is_word(text):
            event = "onMessage"
        else:
            return "", ""
        if not self._config.accepts(self.server.name, said.target, said.origin, event):
            return "", ""
        return event, text

    # Playing

    def _play(self, said: Said, conversation: Conversation, argument: str) -> str:
        if not conversation.game:
            view = conversation.deal(self._words.of(said.reply_target))
            self._log(said, "started a game")
            return self._show_word("start", said, conversation, view)
        if not argument:
            return self._show_word("running", said, conversation, conversation.game.view(None))
        return self._guess(said, conversation, "word", argument) if is_word(argument) else ""

    def _show_word(self, template: str, said: Said, conversation: Conversation, view: View) -> str:
        clue = short_clue(self._words.of(said.reply_target).clues.get(conversation.state.word, ""))
        templates = (template, "clue") if clue else (template,)
        parts = [self._reply(each, said, view, word=" ".join(view.word), clue=clue) for each in templates]
        return " ".join(filter(None, parts))

    def _guess(self, said: Said, conversation: Conversation, kind: str, guess: str) -> str:
        """Play a guess and return the reply. `kind`, `letter` or `word`, names the move and its keyword."""
        assert conversation.game
        guesser = GuesserIdentity(said.nick, self.fold(said.nick), self._identify(said, conversation))
        try:
            view = conversation.guess(guesser, f"{kind} {guess}", self._turn_seconds(said))
        except OutOfTurn:
            return self._reply("wrong-player", said, conversation.game.view(None), **{kind: guess})
        if view.outcome == "found":
            return self._reply("found", said, view, word=" ".join(view.word))
        if not conversation.game:
            verb = "won" if view.outcome == "win" else "lost"
            self._log(said, f"{verb}; the word was {view.word}")
            return self._reply(view.outcome, said, view, word=view.word)
        reply = self._reply(view.outcome, said, view, **{kind: guess})
        if view.tries in _WARNINGS:
            warning = self._reply(_WARNINGS[view.tries], said, view, **{kind: guess})
            return " ".join(part for part in (reply, warning) if part)
        return reply

    def _turn_seconds(self, said: Said) -> float:
        """Return the seconds for which the last guesser must wait for someone else to guess."""
        if not (self._config.collaborative and said.in_channel):
            return 0
        return self._config.turn_timeout or math.inf

    def _identify(self, said: Said, conversation: Conversation) -> str:
        """Return the name under which the speaker's figures are kept: their account, or else their nick."""
        if not said.account:
            return self.fold(said.nick)
        name = self.fold(said.account)
        account = f"account {name}"  # no nick has a space
        conversation.inherit(account, name)  # what its owner won before logging in
        return account

    def _reply(self, template: str, said: Said, view: View, **keywords: str) -> str:
        keywords.update(
            channel=printable(said.reply_target.lower()),
            command=self._command,
            misses=" ".join(view.misses),
            nickname=printable(said.nick),
            origin=printable(said.origin),
            plugin=PLUGIN,
            server=self.server.name,
            tries=str(view.tries),
        )
        return render(self._config.templates[template], keywords)

    def _log(self, said: Said, deed: str) -> None:
        where = said.target if said.in_channel else "in private"
        _log.info("%s", printable(f"{self.server.name}: {where}: {said.nick} {deed}"))

    # Commands

    def _run_command(self, said: Said, conversation: Conversation, command: str) -> str:
        if command == "top":
            return printable(_top(conversation))
        if command == "stats":
            return printable(f"{said.nick}, {_stats(conversation, self._identify(said, conversation))}")
        if command == "stop":
            return self._stop(said, conversation)
        return self._help(said)

    def _stop(self, said: Said, conversation: Conversation) -> str:
        nick = printable(said.nick)
        if not conversation.game:
            return f"{nick}, no game is running."
        if not _may_stop(said, conversation):
            return f"{nick}, only an operator can stop a game before it is idle for {_IDLE_MINUTES} minutes."
        word, view = conversation.state.word, conversation.game.view(None)
        conversation.stop()
        self._log(said, f"stopped the game; the word was {word}")
        return self._reply("stopped", said, view, word=word)

    def _help(self, said: Said) -> str:
        seconds = self._turn_seconds(said)
        turns = ""
        if seconds == math.inf:
            turns = " Nobody guesses twice running."
        elif seconds:
            turns = f" Nobody guesses twice running within {seconds:g} seconds."
        return (
            f"Say {self._command} to start a game or see the word, one letter to try it, "
            f"{self._command} WORD to try a word. There are {TRIES} tries: a wrong letter, a repeated letter "
            f"or a wrong word costs one.{turns} Also: {self._command} --top, --stats and --stop."
        )


def _command(argument: str, conversation: Conversation) -> str:
    """Return the bot's own command that an argument names, or "". Without dashes it may be a guess."""
    name = argument.lower().lstrip("-–—")  # a telephone joins two hyphens into a dash
    if name != argument.lower():
        return name if name in _COMMANDS else "help"
    return name if name in _COMMANDS and not conversation.could_be(name) else ""


def _may_stop(said: Said, conversation: Conversation) -> bool:
    return said.by_operator or not said.in_channel or conversation.idle_seconds >= _IDLE_MINUTES * 60


def _top(conversation: Conversation) -> str:
    best = [conversation.state.winners[who] for who in conversation.ranking()[:_TOP]]
    if not best:
        return "Nobody has found a word here yet."
    return "Most words found: " + ", ".join(f"{player.nick} {player.wins}" for player in best)


def _stats(conversation: Conversation, who: str) -> str:
    player = conversation.state.winners.get(who)
    if not player:
        return "you have not guessed here yet."
    found = f"you have found {plural(player.wins, 'word')} here"
    if player.wins:
        ranking = conversation.ranking()
        found += f" (place {ranking.index(who) + 1} of {len(ranking)})"
    return f"{found}. Guesses: {player.right} right, {player.wrong} wrong."


@lru_cache(maxsize=2048)
def _fold(name: str, casemapping: str) -> str:
    if last := _LAST_CAPITAL.get(casemapping):
        return "".join(chr(ord(char) + _TO_SMALL) if "A" <= char <= last else char for char in name)
    return name.casefold()
