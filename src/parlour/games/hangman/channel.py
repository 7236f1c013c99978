"""Hangman as a chat channel plays it: one word, ten tries, and anyone may join in.

Players move `letter X` or `word WORD`. The house moves `deal WORD` first; later `rename OLD NEW` when a
player takes another name, and `release` to let the last guesser go again.
Case never matters. Accents do, unless the option `language` says which letters are their own.
Text comes with its accents composed (NFC).
"""

from sys import intern
from typing import NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup, Status
from parlour.core.text import normalise
from parlour.games.hangman.words.languages import A_TO_Z, LANGUAGES
from parlour.games.hangman.words.letters import FINAL_FORMS, article_length, is_typed_sign, letters_of

VERSION = 2  # version 1 kept Hebrew's final forms apart
TRIES = 10
_LONGEST = 100  # letters


def is_word(text: str) -> bool:
    """Whether text is letters alone, and so can be a guess. The vowel signs of Hindi and Thai count."""
    return text.isalpha() or (bool(text) and all(char.isalpha() or is_typed_sign(char) for char in text))


class ChannelSpeller:
    """The channel game's `Speller`: how its words are spelt, and which of them it can play."""

    def spell(self, text: str) -> str:
        """Keep a word's capitals. A channel plays one word, so `der Hund` and `¡Hola!` lose the rest."""
        words = normalise("NFC", text).split("\n")
        return "\n".join(word[article_length(word) :].strip("¿¡?! ") for word in words)

    def fault(self, word: str) -> str:
        if is_word(word):
            return f"over {_LONGEST} letters long" if len(word) > _LONGEST else ""
        return "a phrase, which IRC does not play" if " " in word else "not all letters"


class OutOfTurn(IllegalMove):
    """A player guessed twice running, which a collaborative game forbids."""


class View(NamedTuple):
    word: str  # with `_` for each hidden letter, until the game is over
    tries: int
    outcome: str  # of the last guess: found, asked, wrong-letter, wrong-word, win or dead
    guesser: str  # who has had the turn
    misses: tuple[str, ...] = ()  # the wrong letters, each once, in order


class Channel:
    def __init__(self, setup: Setup) -> None:
        self._collaborative = setup.options.get("collaborative")
        if not isinstance(self._collaborative, bool):
            raise ParlourError("collaborative must be true or false")
        self._language = setup.options.get("language", "")
        if self._language not in ("", *LANGUAGES):
            raise ParlourError(f"language must be one of {', '.join(LANGUAGES)}")
        self._final_forms = FINAL_FORMS if setup.rules > 1 else {}
        self._word = ""
        self._keys: list[str] = []  # `_key` of each letter of the word
        self._hidden: set[str] = set()
        self._misses: tuple[str, ...] = ()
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
        if not (is_word(guess) and (kind == "word" or (kind == "letter" and len(guess) == 1))):
            raise IllegalMove("a guess is one letter or one word")
        if self._waits(player):
            raise OutOfTurn("someone else must guess first")
        self._guesser = player
        self._outcome = self._try_word(guess) if kind == "word" else self._try_letter(guess)

    def moves(self, player: str) -> list[str]:
        """List a guess for each of the language's letters. Any other letter, or any word, is legal too."""
        if not self._word or self._over or self._waits(player):
            return []
        alphabet = LANGUAGES[self._language].alphabet if self._language else A_TO_Z
        return [f"letter {letter}" for letter in alphabet]

    def view(self, player: str | None) -> View:
        hidden = () if self._over else self._hidden
        letters = zip(self._word, self._keys, strict=True)
        word = "".join(["_" if key in hidden else letter for letter, key in letters])
        return View(word, self._tries, self._outcome, self._guesser, self._misses)

    def status(self) -> Status:
        scores = {self._guesser: 1} if self._outcome == "win" else {}
        ending = self._outcome if self._over else ""
        timer = None if self._word else 0  # the house deals at once
        return Status(ending, scores, timer)

    @property
    def _over(self) -> bool:
        return self._outcome in ("win", "dead")

    def _waits(self, player: str) -> bool:
        return bool(self._collaborative) and player == self._guesser

    def _key(self, letter: str) -> str:
        """Return the form by which a letter is compared, which all forms of that letter share."""
        if self._language:
            letters = letters_of(self._language)
            # A Korean syllable is spelt as several letters, but a channel guesses it whole.
            if len(letters.spell(letter)) == 1 and (key := letters.fold(letter)):
                return key
        return self._final_forms.get(letter) or letter.casefold()

    def _play_house(self, move: str) -> None:
        match move.split(" "):
            case ["deal", word] if not self._word and is_word(word):
                self._word = word
                self._keys = [intern(self._key(letter)) for letter in word]  # thousands of games share them
                self._hidden = set(self._keys)
            case ["rename", old, new] if self._word:
                if self._guesser == old:
                    self._guesser = new
            case ["release"] if self._word:
                self._guesser = ""
            case _:
                raise IllegalMove("the house deals one word of letters, then renames or releases")

    def _try_letter(self, letter: str) -> str:
        letter = self._key(letter)
        if letter in self._hidden:
            self._hidden.remove(letter)
            return "found" if self._hidden else "win"
        if letter in self._keys:
            return self._miss("asked")
        if letter not in self._misses:
            self._misses += (letter,)
        return self._miss("wrong-letter")

    def _try_word(self, word: str) -> str:
        same_letters = list(map(self._key, word)) == self._keys
        if same_letters or word.casefold() == self._word.casefold():  # STRASSE is Straße
            return "win"
        return self._miss("wrong-word")

    def _miss(self, outcome: str) -> str:
        self._tries -= 1
        return outcome if self._tries else "dead"
