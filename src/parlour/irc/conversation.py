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


class GuesserIdentity(NamedTuple):
    nick: str
    folded: str  # the folded nick, by which turns are taken
    who: str  # the name under which figures are kept: the folded nick, or an account


class Player(NamedTuple):
    nick: str  # as it was last spelt
    wins: int = 0
    right: int = 0  # guesses
    wrong: int = 0


class ConversationState(NamedTuple):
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
        self.state = ConversationState(secrets.token_hex(16))
        self.game: Channel | None = None
        self._stopped = 0  # the number of the last game that was stopped

    def restore(self, state: ConversationState) -> None:
        self.state = state
        self.game = None
        if state.word:
            self.game = _dealt(state, state.word)
            for move in state.guesses:
                _replay(self.game, state.guesser, move)

    @property
    def idle_seconds(self) -> float:
        return max(0, time.time() - self.state.guessed_at)

    # The game

    def deal(self, vocabulary: Vocabulary) -> View:
        word = vocabulary.dealer(self.state.seed).word_after(self.state.dealt)
        self.state = self.state._replace(
            dealt=self.state.dealt + 1,
            word=word,
            rules=VERSION,
            language=vocabulary.language,
            guessed_at=time.time(),
        )
        self.game = _dealt(self.state, word)
        return self.game.view(None)

    def guess(self, guesser: GuesserIdentity, move: str, turn_seconds: float) -> View:
        """Play a guess. Raises OutOfTurn if this nick made the last one, less than `turn_seconds` ago."""
        assert self.game
        if self.idle_seconds >= turn_seconds:
            self.game.play(HOUSE, "release")
        self.game.play(guesser.folded, move)
        view = self.game.view(None)
        self.state = self.state._replace(
            guesses=(*self.state.guesses, move),
            guesser=guesser.folded,
            guessed_at=time.time(),
            winners=_credited(self.state.winners, guesser, view.outcome),
        )
        if view.outcome in ("win", "dead"):
            self._end_game()
        return view

    def stop(self) -> None:
        self._stopped = self.state.dealt
        self._end_game()

    def take_back(self, before: ConversationState) -> None:
        """Go back to an earlier state, but not past a stop, or a censored word's game could never end."""
        if before.dealt > self._stopped or (before.dealt == self._stopped and not before.word):
            self.restore(before)

    def _end_game(self) -> None:
        self.restore(self.state._replace(word="", guesses=(), guesser=""))

    def rename(self, old: str, new: str) -> bool:
        """Pass the turn from a player's old nick to the new one. Return False if they did not have it."""
        if not self.game or self.state.guesser != old:
            return False
        self.game.play(HOUSE, f"rename {old} {new}")
        self.state = self.state._replace(guesser=new)
        return True

    def could_be(self, word: str) -> bool:
        """Whether the game so far would have looked the same with this word. That gives nothing away."""
        return bool(self.game) and _course(self.state, word) == _course(self.state, self.state.word)

    # The players

    def inherit(self, heir: str, who: str) -> None:
        """Pass a player's figures to another name, unless that has some of its own."""
        players = self.state.winners
        if who in players and heir not in players:
            renamed = {(heir if name == who else name): player for name, player in players.items()}
            self.state = self.state._replace(winners=renamed)

    def ranking(self) -> list[str]:
        """List the players who have won a game, the one with most wins first."""
        players = self.state.winners
        return sorted((who for who in players if players[who].wins), key=lambda who: -players[who].wins)

    # On disk

    def absorb(self, later: "Conversation") -> None:
        """Take in what was played while this conversation could not be read."""
        players = dict(self.state.winners)
        for who, now in later.state.winners.items():
            then = players.get(who) or Player(now.nick)
            players[who] = Player(
                now.nick, then.wins + now.wins, then.right + now.right, then.wrong + now.wrong
            )
        playing = later if later.game else self
        self.restore(playing.state._replace(winners=players))

    def dump(self) -> str:
        return json.dumps(self.state._asdict())

    @classmethod
    def load(cls, text: str) -> "Conversation":
        """Make a conversation from what `dump` wrote. Raises one of DAMAGE for any other text."""
        saved = json.loads(text)
        players = {
            who: Player(str(nick), *map(int, counts)) for who, (nick, *counts) in saved["winners"].items()
        }
        state = ConversationState(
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
        conversation.restore(state)
        if conversation.game and conversation.game.status().ending:
            raise ValueError("the game is over")
        return conversation


def _credited(before: Mapping[str, Player], guesser: GuesserIdentity, outcome: str) -> dict[str, Player]:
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


def _dealt(state: ConversationState, word: str) -> Channel:
    # The rules always take turns. Where the settings do not, a turn lasts no time at all.
    game = Channel(Setup("channel", state.rules, "", (), {"collaborative": True, "language": state.language}))
    game.play(HOUSE, f"deal {word}")
    return game


def _replay(game: Channel, guesser: str, move: str) -> None:
    """Play a saved guess as `guesser`. Only the last guesser matters to the rules, so all are theirs."""
    game.play(HOUSE, "release")
    game.play(guesser, move)


def _course(state: ConversationState, word: str) -> list[list[bool]]:
    """Return where the blanks would have been with this word, at the start and after each guess."""
    game = _dealt(state, word)
    masks = [game.view(None).word]
    for move in state.guesses:
        if game.status().ending:
            break
        _replay(game, state.guesser, move)
        masks.append(game.view(None).word)
    return [[letter == "_" for letter in mask] for mask in masks]
