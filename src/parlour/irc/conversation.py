"""What the bot remembers of one channel or private conversation."""

import json
import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.rules import HOUSE, Setup
from parlour.games.hangman.channel import VERSION, Channel, View
from parlour.irc.vocabulary import Vocabulary

DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError, ParlourError)
MOST_PLAYERS = 500


class Guesser(NamedTuple):
    nick: str
    folded: str  # the folded nick, by which turns are taken
    who: str  # the name under which figures are kept: the folded nick, or an account


class Player(NamedTuple):
    nick: str  # as it was last spelt
    wins: int = 0
    right: int = 0  # guesses
    wrong: int = 0


class Memory(NamedTuple):
    """A conversation's state, saved as JSON. It is immutable, so keeping one is enough to go back to it."""

    seed: str  # with `dealt`, it gives the position in the word list
    dealt: int = 0
    word: str = ""  # nothing between games
    rules: int = VERSION
    language: str = ""
    guesses: tuple[str, ...] = ()
    guesser: str = ""  # who has had the turn
    guessed_at: float = 0  # Unix time of the last guess, or else of the deal
    winners: Mapping[str, Player] = {}  # all who have guessed; of equals, the first to get there is first
    origin: str = ""  # nick!user@host of the player in a private conversation


class Conversation:
    def __init__(self) -> None:
        self.memory = Memory(secrets.token_hex(16))
        self.game: Channel | None = None
        self._stopped = 0  # the number of the last game that was stopped

    def recall(self, memory: Memory) -> None:
        self.memory = memory
        self.game = None
        if memory.word:
            self.game = _dealt(memory, memory.word)
            for move in memory.guesses:
                _replay(self.game, memory.guesser, move)

    @property
    def idle_seconds(self) -> float:
        return max(0, time.time() - self.memory.guessed_at)

    # The game

    def deal(self, vocabulary: Vocabulary) -> View:
        word = vocabulary.dealer(self.memory.seed).word_after(self.memory.dealt)
        self.memory = self.memory._replace(
            dealt=self.memory.dealt + 1,
            word=word,
            rules=VERSION,
            language=vocabulary.language,
            guessed_at=time.time(),
        )
        self.game = _dealt(self.memory, word)
        return self.game.view(None)

    def guess(self, guesser: Guesser, move: str, turn_seconds: float) -> View:
        """Play a guess. Raises OutOfTurn if this nick made the last one, less than `turn_seconds` ago."""
        assert self.game
        if self.idle_seconds >= turn_seconds:
            self.game.play(HOUSE, "release")
        self.game.play(guesser.folded, move)
        view = self.game.view(None)
        self.memory = self.memory._replace(
            guesses=(*self.memory.guesses, move),
            guesser=guesser.folded,
            guessed_at=time.time(),
            winners=_credited(self.memory.winners, guesser, view.outcome),
        )
        if view.outcome in ("win", "dead"):
            self._end_game()
        return view

    def stop(self) -> None:
        self._stopped = self.memory.dealt
        self._end_game()

    def take_back(self, before: Memory) -> None:
        """Go back to an earlier state, but not past a stop, or a censored word's game could never end."""
        if before.dealt > self._stopped or (before.dealt == self._stopped and not before.word):
            self.recall(before)

    def _end_game(self) -> None:
        self.recall(self.memory._replace(word="", guesses=(), guesser=""))

    def rename(self, old: str, new: str) -> bool:
        """Pass the turn from a player's old nick to the new one. Return False if they did not have it."""
        if not self.game or self.memory.guesser != old:
            return False
        self.game.play(HOUSE, f"rename {old} {new}")
        self.memory = self.memory._replace(guesser=new)
        return True

    def could_be(self, word: str) -> bool:
        """Whether the game so far would have looked the same with this word. That gives nothing away."""
        return bool(self.game) and _course(self.memory, word) == _course(self.memory, self.memory.word)

    # The players

    def inherit(self, heir: str, who: str) -> None:
        """Pass a player's figures to another name, unless that has some of its own."""
        players = self.memory.winners
        if who in players and heir not in players:
            renamed = {(heir if name == who else name): player for name, player in players.items()}
            self.memory = self.memory._replace(winners=renamed)

    def ranking(self) -> list[str]:
        """List the players who have won a game, the one with most wins first."""
        players = self.memory.winners
        return sorted((who for who in players if players[who].wins), key=lambda who: -players[who].wins)

    # On disk

    def absorb(self, later: "Conversation") -> None:
        """Take in what was played while this conversation could not be read."""
        players = dict(self.memory.winners)
        for who, now in later.memory.winners.items():
            then = players.get(who) or Player(now.nick)
            players[who] = Player(
                now.nick, then.wins + now.wins, then.right + now.right, then.wrong + now.wrong
            )
        playing = later if later.game else self
        self.recall(playing.memory._replace(winners=players))

    def dump(self) -> str:
        return json.dumps(self.memory._asdict())

    @classmethod
    def load(cls, text: str) -> "Conversation":
        """Make a conversation from what `dump` wrote. Raises one of DAMAGE for any other text."""
        saved = json.loads(text)
        players = {
            who: Player(str(nick), *map(int, counts)) for who, (nick, *counts) in saved["winners"].items()
        }
        memory = Memory(
            seed=str(saved["seed"]),
            dealt=int(saved["dealt"]),
            word=saved["word"],
            rules=int(saved.get("rules", 1)),  # version 1 of the archive has neither of these
            language=saved.get("language", ""),
            guesses=tuple(saved["guesses"]),
            guesser=str(saved["guesser"]),
            guessed_at=float(saved["guessed_at"]),
            winners=players,
            origin=str(saved["origin"]),
        )
        conversation = cls()
        conversation.recall(memory)
        if conversation.game and conversation.game.status().ending:
            raise ValueError("the game is over")
        return conversation


def _credited(before: Mapping[str, Player], guesser: Guesser, outcome: str) -> dict[str, Player]:
    """Return the players' figures with one more guess counted."""
    players = dict(before)
    _, wins, right, wrong = players.get(guesser.who) or Player(guesser.nick)
    if outcome in ("found", "win"):
        right += 1
    else:
        wrong += 1
    if outcome == "win":
        wins += 1
        players.pop(guesser.who, None)  # to come after those who had as many wins before
    if guesser.who not in players and len(players) >= MOST_PLAYERS:
        del players[min(players, key=lambda other: players[other].wins)]
    players[guesser.who] = Player(guesser.nick, wins, right, wrong)
    return players


def _dealt(memory: Memory, word: str) -> Channel:
    # The rules always take turns. Where the settings do not, a turn lasts no time at all.
    game = Channel(
        Setup("channel", memory.rules, "", (), {"collaborative": True, "language": memory.language})
    )
    game.play(HOUSE, f"deal {word}")
    return game


def _replay(game: Channel, guesser: str, move: str) -> None:
    """Play a saved guess as `guesser`. Only the last guesser matters to the rules, so all are theirs."""
    game.play(HOUSE, "release")
    game.play(guesser, move)


def _course(memory: Memory, word: str) -> list[list[bool]]:
    """Return where the blanks would have been with this word, at the start and after each guess."""
    game = _dealt(memory, word)
    masks = [game.view(None).word]
    for move in memory.guesses:
        if game.status().ending:
            break
        _replay(game, memory.guesser, move)
        masks.append(game.view(None).word)
    return [[letter == "_" for letter in mask] for mask in masks]
