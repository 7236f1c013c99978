"""How a word list is shown. A game's options settle it once, so that nothing changes in mid-word."""

from collections.abc import Sequence

from parlour.core import font
from parlour.core.text import width
from parlour.games.hangman.rules import LONGEST_ALPHABET
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.letters import Letters, is_sign, script

# The looks: big letters that any terminal can show, big letters with accents, and ordinary text.
PLAIN, ACCENTED, SMALL = "plain", "accented", "small"
ROW = 78  # columns for a row of the alphabet, which may have two
_FEW_WORDS = 10  # the letters of a shorter list would give its words away


def appearance(words: Sequence[str], letters: Letters) -> dict[str, str]:
    """Work out a list's options `look`, `alphabet` and `scripts` (those that its words are written in)."""
    characters = "".join(set("".join(words)))
    used = set(letters.of(characters))
    return {
        "look": _look(characters, letters),
        "alphabet": _alphabet(used, letters, secret=len(words) < _FEW_WORDS),
        "scripts": " ".join(sorted(set(map(script, used)))),
    }


def label(letter: str, letters: Letters) -> str:
    """Return a letter as it is shown alone: as a capital, or on a dotted circle if it is a vowel sign."""
    return f"◌{letter}" if is_sign(letter) else letters.capital(letter)


def columns(alphabet: str, letters: Letters) -> int:
    """Count the columns that these letters take, with a space after each."""
    return sum(width(label(letter, letters)) + 1 for letter in alphabet)


def _look(characters: str, letters: Letters) -> str:
    if (characters + letters.alphabet).isascii():
        return PLAIN
    return ACCENTED if font.can_spell(letters.capitals(characters)) else SMALL


def _alphabet(used: set[str], letters: Letters, secret: bool) -> str:
    """Choose the letters to offer: the language's alphabet, or another's, or the list's own, or none."""
    for alphabet in (letters.alphabet, *(language.alphabet for language in LANGUAGES.values())):
        # Another language's own letters, such as ñ, may be no letters in this one.
        if used <= set(alphabet) and letters.of(alphabet) == alphabet:
            return alphabet
    others = "".join(sorted(used - set(letters.alphabet)))
    if not used.isdisjoint(letters.alphabet):
        alphabet = letters.alphabet + others
    else:
        alphabet = "" if secret else others
    fits = len(alphabet) <= LONGEST_ALPHABET and columns(alphabet, letters) < 2 * ROW
    return alphabet if fits else ""
