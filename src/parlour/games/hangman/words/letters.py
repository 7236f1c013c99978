"""What counts as a letter and as a word, in any alphabet.

Only letters are ever hidden, and every letter has a key: itself, or the plainer letter that it folds to.
The vowel signs of India and South-East Asia have keys, so they are letters here. Spaces, punctuation
and the signs that few people type (Hebrew's points) are shown from the start.
"""

import unicodedata
from functools import cache

from parlour.core.text import normalise
from parlour.games.hangman.words.languages import LANGUAGES

LONGEST = 36  # characters: with a space after each, a word still fits 80 columns
FINAL_FORMS = {"ך": "כ", "ם": "מ", "ן": "נ", "ף": "פ", "ץ": "צ"}  # Unicode itself unites the two sigmas

# Typographers' hyphens and apostrophes, and the one capital whose lower case is two characters.
_PLAIN = {"‐": "-", "–": "-", "’": "'", "‘": "'", "ʼ": "'", "ʻ": "'", "İ": "i"}
# Where Unicode's own folding would not match the keyboard. These Cyrillic letters have keys of their own.
_KEYS = {"æ": "a", "œ": "o", "ð": "d", "й": "й", "ї": "ї", "ў": "ў", "ѓ": "ѓ", "ќ": "ќ"}
# The vowel "am" of Thai and of Lao is one key, which normalising splits in two.
_SPLIT_VOWELS = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}
# Of any language, since a list is often played without naming its own.
_ARTICLES = """the a an le la les un une des du der die das ein eine el los las una unos unas il lo gli uno
    o os as um uma de het een en ett et ο η το"""
_ARTICLE_SET = frozenset(_ARTICLES.split())
_DEVANAGARI_TO_MYANMAR = range(0x0900, 0x10A0)
_KHMER = range(0x1780, 0x1800)


class Letters:
    """The letters of one language."""

    _punctuation = "-' ,.?!¿¡؟،。、"

    def __init__(self, language: str) -> None:
        self.alphabet = LANGUAGES[language].alphabet
        self._turkish = language == "tr"  # Turkish has an i with a dot and one without, in either case
        self.fold = cache(self._fold)

    def spell(self, text: str) -> str:
        """Spell a word, or many lines of words, as dealt: lower case, with one character a letter."""
        if self._turkish:
            text = normalise("NFC", text).replace("I", "ı")
        text = _spell(text)
        for halves, vowel in _SPLIT_VOWELS.items():
            text = text.replace(halves, vowel)
        return text

    def _fold(self, char: str) -> str:
        """Return the letter that a character counts as (E, é and e are all e), or "" if it is no letter."""
        if is_typed_sign(char) or char in _SPLIT_VOWELS.values():
            return char
        small = self.spell(char)
        if char.isalpha() and len(small) == 1 and small in self.alphabet:
            return small
        letter = _plain_letter(char)
        return FINAL_FORMS.get(letter, letter)

    def of(self, word: str) -> str:
        """Return the letters of a word, folded, without its other characters."""
        return "".join(map(self.fold, word))

    def capital(self, letter: str) -> str:
        if self._turkish and letter == "i":
            return "İ"
        capital = letter.upper()
        return capital if len(capital) == 1 else letter  # ß would become two

    def capitals(self, word: str) -> str:
        return "".join(map(self.capital, word))

    def fault(self, word: str) -> str:
        """Say why a word, spelt as `spell` gives it, cannot be played. Return "" if it can."""
        if len(word) > LONGEST:
            return f"over {LONGEST} letters long"
        if word.isalpha() and self.fold(word[0]):  # as nearly all are
            return ""
        if not all(char.isalpha() or char in self._punctuation or is_sign(char) for char in word):
            return "not all letters"
        return "" if self.of(word[self.shown_article(word) :]) else "with nothing to hide"

    def shown_article(self, word: str) -> int:
        """Count the characters at a word's start that are shown, since they are only its article."""
        return article_length(word)

    def free(self, word: str) -> str:
        """Return the letters that are shown from the start: the first and the last, if that hides any."""
        folded = self.of(word[self.shown_article(word) :])
        ends = "".join(dict.fromkeys(folded[0] + folded[-1]))
        return ends if folded.strip(ends) else ends[:-1]


class _SecondLetters(Letters):
    """The letters of rules version 2: little punctuation, articles hidden, both ends of a word shown."""

    _punctuation = "-' "

    def fault(self, word: str) -> str:
        folded = self.of(word)
        return super().fault(word) or ("" if folded.strip(folded[0] + folded[-1]) else "with nothing to hide")

    def shown_article(self, word: str) -> int:
        return 0


class _FirstLetters(_SecondLetters):
    """The letters of rules version 1: no languages or phrases, all signs shown, final forms kept apart."""

    _punctuation = "-'"

    def spell(self, text: str) -> str:
        return _spell(text)

    def _fold(self, char: str) -> str:
        return _plain_letter(char)


@cache
def letters_of(language: str, version: int = 0) -> Letters:
    """Return the letters of a version of the rules, or with none those of the latest."""
    return {1: _FirstLetters, 2: _SecondLetters}.get(version, Letters)(language)


def article_length(word: str) -> int:
    """Count the characters of the article that a word begins with, as in `der Hund` and `l'eau`."""
    first, space, _ = word.partition(" ")
    if space and first.lower() in _ARTICLE_SET:
        return len(first + space)
    return len("l'") if word[:2].lower() in ("l'", "l’") else 0


def is_sign(char: str) -> bool:
    """Whether a character is a mark that is written on or beside the letter before it."""
    return unicodedata.category(char) in ("Mn", "Mc")


def is_typed_sign(char: str) -> bool:
    return is_sign(char) and (ord(char) in _DEVANAGARI_TO_MYANMAR or ord(char) in _KHMER)


def script(letter: str) -> str:
    """Return a letter's script, such as Latin or Cyrillic: the first word of its Unicode name."""
    return unicodedata.name(letter, "").partition(" ")[0].capitalize()


def _spell(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = normalise("NFKC", text)
    changes = {ord(char): spelt for char in set(text) if (spelt := _respell(char)) != char}
    if changes:
        text = text.translate(changes)
    return unicodedata.normalize("NFC", text.lower())


def _respell(char: str) -> str:
    if unicodedata.category(char) == "Cf":  # soft hyphens, joiners and the like cannot be seen or typed
        return ""
    if script(char) == "Hangul":
        return "".join(map(_hangul_keys, unicodedata.normalize("NFD", char)))
    return _PLAIN.get(char, char)


def _hangul_keys(part: str) -> str:
    """Return the keys that type a third of a Korean syllable. The 11,172 syllables are too many to guess."""
    names = unicodedata.name(part).split()[-1].split("-")
    return "".join(_named(f"HANGUL LETTER {name}", "\N{REPLACEMENT CHARACTER}") for name in names)


def _named(name: str, otherwise: str) -> str:
    try:
        return unicodedata.lookup(name)
    except KeyError:
        return otherwise


def _plain_letter(char: str) -> str:
    """Return a letter in lower case and without its accent, or "" for any other character."""
    letter = _spell(char)[:1]
    if not (char.isalpha() and letter.isalpha()):
        return ""
    if letter.isascii():
        return letter
    if letter not in _KEYS:
        letter = unicodedata.normalize("NFD", letter)[0]
        # A stroke or a hook, as in ø and ł, is an accent only by its name.
        if script(letter) == "Latin":
            letter = _named(unicodedata.name(letter).partition(" WITH ")[0], letter)
        # The way through upper case unites ß with s, the two sigmas, and i with and without its dot.
        letter = letter.upper()[0].lower()
    return _KEYS.get(letter, letter)
