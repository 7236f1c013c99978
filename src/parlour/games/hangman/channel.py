"""Hangman as a chat channel plays it: one word, ten tries, and anyone may join in.

Players move `letter X` or `word WORD`. The house moves `deal WORD` first; later `rename OLD NEW` when a
player takes another name, and `release` to let the last guesser go again.
Case never matters and accents always do. Text comes with its accents composed (NFC).
"""

from string import ascii_lowercase
from typing import NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup, Status

TRIES = 10


class OutOfTurn(IllegalMove):
    """In a collaborative game nobody guesses twice running."""


class View(NamedTuple):
    word: str  # with `_` for each hidden letter, until the game is over
    tries: int
    outcome: str  # of the last guess: found, asked, wrong-letter, wrong-word, win or dead
    guesser: str  # who has had the turn


class Channel:
    def __init__(self, setup: Setup) -> None:
        self._collaborative = setup.options.get("collaborative")
        if not isinstance(self._collaborative, bool):
            raise ParlourError("collaborative must be true or false")
        self._word = ""
        self._hidden: set[str] = set()
        self._tries = TRIES
        self._outcome = ""
        self._guesser = ""

    def play(self, player: str, move: str) -> None:
        if self._over:
            raise IllegalMove("the game is over")
        if player == HOUSE:
            self._play_house(move)
            return
        kind, _, guess = move.partition(" ")
        if not self._word:
            raise IllegalMove("no word has been dealt")
        if not (guess.isalpha() and (kind == "word" or (kind == "letter" and len(guess) == 1))):
            raise IllegalMove("a guess is one letter or one word")
        if self._waits(player):
            raise OutOfTurn("someone else must guess first")
        self._guesser = player
        self._outcome = self._try_word(guess) if kind == "word" else self._try_letter(guess)

    def moves(self, player: str) -> list[str]:
        """The plain letters. Any other letter, and any word, is as legal."""
        if not self._word or self._over or self._waits(player):
            return []
        return [f"letter {letter}" for letter in ascii_lowercase]

    def view(self, player: str | None) -> View:
        hidden = () if self._over else self._hidden
        word = "".join(["_" if letter.casefold() in hidden else letter for letter in self._word])
        return View(word, self._tries, self._outcome, self._guesser)

    def status(self) -> Status:
        scores = {self._guesser: 1} if self._outcome == "win" else {}
        return Status(self._outcome if self._over else "", scores, None if self._word else 0)

    @property
    def _over(self) -> bool:
        return self._outcome in ("win", "dead")

    def _waits(self, player: str) -> bool:
        return bool(self._collaborative) and player == self._guesser

    def _play_house(self, move: str) -> None:
        match move.split(" "):
            case ["deal", word] if not self._word and word.isalpha():
                self._word = word
                self._hidden = {letter.casefold() for letter in word}
            case ["rename", old, new] if self._word:
                if self._guesser == old:
                    self._guesser = new
            case ["release"] if self._word:
                self._guesser = ""
            case _:
                raise IllegalMove("the house deals one word of letters, then renames or releases")

    def _try_letter(self, letter: str) -> str:
        letter = letter.casefold()
        if letter in self._hidden:
            self._hidden.remove(letter)
            return "found" if self._hidden else "win"
        return self._miss("asked" if letter in map(str.casefold, self._word) else "wrong-letter")

    def _try_word(self, word: str) -> str:
        return "win" if word.casefold() == self._word.casefold() else self._miss("wrong-word")

    def _miss(self, outcome: str) -> str:
        self._tries -= 1
        return outcome if self._tries else "dead"
