"""From a word and a clue as a teacher writes them to those that are played."""

import html
import re

from parlour.core.errors import ParlourError
from parlour.core.text import normalise
from parlour.games.hangman.words.letters import Letters, article_length
from parlour.games.hangman.words.typed_lines import BRACKETED, bare

GAP = "..."  # in a clue, where its word was
_LONGEST_CELL = 1000  # characters; more is never shown, and would only cost time
_SURELY_MARKUP = re.compile(r"</\w+>|<br|<img src=|&#?\w+;|\[sound:")
_BREAK = re.compile(r"</?(br|div|p|li)\b[^<>]*>|\[sound:[^\[\]]*\]", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")
_ALTERNATIVE_ARTICLES = re.compile(r"^(\w{1,4})( ?/ ?(\w{1,4}|l['’]))+(?= \w)")  # le/la, il/elle
_SHORT = 3  # letters. A word so short is often part of others by chance, as `cat` is of `category`.


def typed_card(typed: str, clue: str, letters: Letters) -> tuple[str, str]:
    """Return one word and its clue as they are played. The refusal of a word does not show it."""
    form = first_form(plain_word(typed))
    word = " ".join(letters.spell(form).split())
    if fault := letters.fault(word):
        raise ParlourError(f"that word cannot be played ({fault})")
    return word, _without_the_word(clue, form)


def plain_word(cell: str) -> str:
    return bare(_without_markup(cell)).rstrip(". …")


def first_form(word: str) -> str:
    """Leave out what is in brackets, and all forms but the first: `le/la prof(esseur), -s` is `le prof`."""
    is_sentence = word.endswith(("?", "!"))
    word = " ".join(BRACKETED.sub("", word).split())
    word = _ALTERNATIVE_ARTICLES.sub(r"\1", word)
    return re.split("[/;]" if is_sentence else "[/;,]", word)[0].rstrip(". …")


def plain_clue(cell: str, word: str, may_be_number: bool) -> str:
    """Return a cell's clue, or "" if it has none. The word itself is no clue."""
    clue = _without_the_word(_CONTROL.sub("?", _without_markup(cell)), word)
    return clue if any(map(str.isalnum if may_be_number else str.isalpha, clue)) else ""


def _without_the_word(clue: str, word: str) -> str:
    clue = normalise("NFC", clue)
    secret = normalise("NFC", word[article_length(word) :]).strip("¿¡?! ")
    if secret and secret.upper().casefold() in clue.upper().casefold():
        pattern = re.sub("['’]", "['’]", re.escape(secret))
        is_part_of_others = len(secret) <= _SHORT and secret.isascii()
        clue = re.sub(
            rf"\b{pattern}(?=s?\b)" if is_part_of_others else pattern, GAP, clue, flags=re.IGNORECASE
        )
    return clue


def _without_markup(cell: str) -> str:
    """Drop the HTML and the sounds of Anki's cards. A clue such as `the tag <b>` is no HTML."""
    text = cell[:_LONGEST_CELL]
    if _SURELY_MARKUP.search(text):
        text = html.unescape(_TAG.sub("", _BREAK.sub(" ", text)))
    return " ".join(text.split())
