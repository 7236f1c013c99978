"""What the bot remembers of one channel or private conversation."""

import json
import secrets
import time
from collections.abc import Sequence

from parlour.core.errors import IllegalMove
from parlour.core.rules import HOUSE, Setup
from parlour.games.hangman.channel import Channel, View
from parlour.irc.words import draw

DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError, IllegalMove)
_MOST_WINNERS = 200


class Conversation:
    def __init__(self, collaborative: bool) -> None:
        self._setup = Setup("channel", 1, "", (), {"collaborative": collaborative})
        self._seed = secrets.token_hex(16)
        self._dealt = 0
        self._word = ""
        self._guesses: list[str] = []
        self._guessed_at = 0.0
        self._winners: dict[str, tuple[str, int]] = {}  # nick as spelt and wins, the latest winner last
        self.game: Channel | None = None
        self.origin = ""  # nick!user@host of the player in a private conversation

    def deal(self, words: Sequence[str]) -> View:
        game = self._begin(draw(words, self._seed, self._dealt))
        self._dealt += 1
        return game.view(None)

    def guess(self, player: str, move: str, turn_timeout: float) -> View:
        """Raises OutOfTurn."""
        assert self.game
        if turn_timeout and time.time() - self._guessed_at >= turn_timeout:
            self.game.play(HOUSE, "release")
        self.game.play(player, move)
        self._guesses.append(move)
        self._guessed_at = time.time()
        view = self.game.view(None)
        if view.outcome in ("win", "dead"):
            self.game, self._word, self._guesses = None, "", []
        return view

    def rename(self, old: str, new: str) -> bool:
        """Did this player have the turn?"""
        if not self.game or self.game.view(None).guesser != old:
            return False
        self.game.play(HOUSE, f"rename {old} {new}")
        return True

    def credit(self, player: str, nick: str) -> None:
        _, wins = self._winners.pop(player, (nick, 0))
        if len(self._winners) >= _MOST_WINNERS:
            del self._winners[min(self._winners, key=lambda other: self._winners[other][1])]
        self._winners[player] = nick, wins + 1

    def winners(self) -> list[tuple[str, int]]:
        """Most wins first; of equals, whoever got there first."""
        return sorted(self._winners.values(), key=lambda winner: -winner[1])

    def dump(self) -> str:
        return json.dumps(
            {
                "seed": self._seed,
                "dealt": self._dealt,
                "word": self._word,
                "guesses": self._guesses,
                "guesser": self.game.view(None).guesser if self.game else "",
                "guessed_at": self._guessed_at,
                "winners": self._winners,
                "origin": self.origin,
            }
        )

    @classmethod
    def load(cls, text: str, collaborative: bool) -> "Conversation":
        """Raises one of DAMAGE for text that `dump` did not write."""
        saved, conversation = json.loads(text), cls(collaborative)
        conversation._seed, conversation._dealt = str(saved["seed"]), int(saved["dealt"])
        conversation._guessed_at, conversation.origin = float(saved["guessed_at"]), str(saved["origin"])
        conversation._winners = {
            player: (str(nick), int(n)) for player, (nick, n) in saved["winners"].items()
        }
        if saved["word"]:
            # Only the last guesser matters to the rules, so the others are not kept.
            game = conversation._begin(saved["word"])
            for move in saved["guesses"]:
                game.play(HOUSE, "release")
                game.play(saved["guesser"], move)
                conversation._guesses.append(move)
            if game.status().ending:
                raise ValueError("the game is over")
        return conversation

    def _begin(self, word: str) -> Channel:
        self.game, self._word = Channel(self._setup), word
        self.game.play(HOUSE, f"deal {word}")
        return self.game
