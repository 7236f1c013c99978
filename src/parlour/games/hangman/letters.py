"""What counts as a letter and as a word, in any alphabet.

Only letters are ever hidden, and every letter has a key: itself, or the plainer letter that it folds to.
Hyphens, apostrophes and combining signs (Hindi's vowels, Hebrew's points) are shown from the start.
"""

import unicodedata
from functools import cache

from parlour.core.text import normalise

LONGEST = 36  # characters: with a space after each, a word still fits 80 columns

_PUNCTUATION = "-'"
# Typographers' hyphens and apostrophes, and the one capital whose lower case is two characters.
_PLAIN = {"‐": "-", "–": "-", "’": "'", "‘": "'", "ʼ": "'", "ʻ": "'", "İ": "i"}
# Where Unicode's own folding would not match the keyboard. These Cyrillic letters have keys of their own.
_KEYS = {"æ": "a", "œ": "o", "ð": "d", "й": "й", "ї": "ї", "ў": "ў", "ѓ": "ѓ", "ќ": "ќ"}


def spell(text: str) -> str:
    """A word, or a whole file of them, as it is dealt: lower case, with one character a letter."""
    if text.isascii():
        return text.lower()
    text = normalise("NFKC", text)
    changes = {ord(char): spelt for char in set(text) if (spelt := _respell(char)) != char}
    return unicodedata.normalize("NFC", (text.translate(changes) if changes else text).lower())


def _respell(char: str) -> str:
    if unicodedata.category(char) == "Cf":  # soft hyphens, joiners and the like cannot be seen or typed
        return ""
    if unicodedata.name(char, "").startswith("HANGUL"):
        return "".join(map(_hangul_keys, unicodedata.normalize("NFD", char)))
    return _PLAIN.get(char, char)


def _hangul_keys(part: str) -> str:
    """A third of a Korean syllable as it is typed. There are 11,172 syllables: too many to guess."""
    names = unicodedata.name(part).split()[-1].split("-")
    return "".join(_named(f"HANGUL LETTER {name}", "\N{REPLACEMENT CHARACTER}") for name in names)


def _named(name: str, otherwise: str) -> str:
    try:
        return unicodedata.lookup(name)
    except KeyError:
        return otherwise


@cache
def fold(char: str) -> str:
    """The letter that a character counts as (E, é and e are all e), or nothing if it is no letter."""
    if char.isascii():
        return char.lower() if char.isalpha() else ""
    letter = spell(char)[:1]
    if not (char.isalpha() and letter.isalpha()):
        return ""
    if letter not in _KEYS:
        letter = unicodedata.normalize("NFD", letter)[0]
        # A stroke or a hook, as in ø and ł, is an accent only by its name.
        if (name := unicodedata.name(letter, "")).startswith("LATIN"):
            letter = _named(name.partition(" WITH ")[0], letter)
        # The way through upper case unites ß with s, the two sigmas, and i with and without its dot.
        letter = letter.upper()[0].lower()
    return _KEYS.get(letter, letter)


def letters(word: str) -> str:
    """The letters of a word, folded."""
    return "".join(map(fold, word))


def fault(word: str) -> str:
    """Why a word that is spelt as `spell` gives it cannot be played, or nothing if it can."""
    if len(word) > LONGEST:
        return f"over {LONGEST} letters long"
    if word.isalpha():
        # The second letter settles nearly every word, which halves the time to read a dictionary.
        if len(word) > 2 and fold(word[0]) != fold(word[1]) != fold(word[-1]):
            return ""
    elif not all(map(_belongs, word)):
        return "not in UTF-8" if "\0" in word else "not all letters"
    folded = letters(word)
    return "" if folded.strip(folded[:1] + folded[-1:]) else "with nothing to hide"


def _belongs(char: str) -> bool:
    return char.isalpha() or char in _PUNCTUATION or unicodedata.category(char) in ("Mn", "Mc")
