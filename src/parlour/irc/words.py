"""The bot's word file, and each channel's way through it."""

import logging
from collections.abc import Sequence

from parlour.core.errors import ParlourError
from parlour.core.rng import Rng
from parlour.core.text import normalise, plural, printable
from parlour.games.hangman.words import LARGEST, bundled
from parlour.irc.syntax import garbled
from parlour.store.files import read_text

_LONGEST = 100  # letters
_SHUFFLES = 24

_log = logging.getLogger(__name__)


def load_words(path: str | None) -> list[str]:
    """The words of a file, each once, or else the bundled ones."""
    if path is None:
        return bundled("normal")
    words: dict[str, str] = {}
    skipped: dict[str, list[int]] = {}
    text = normalise("NFC", read_text(path, LARGEST, errors="replace"))
    for number, line in enumerate(text.splitlines(), 1):
        word = line.strip().lstrip("\ufeff")  # files joined end to end have a BOM in the middle
        if word.isalpha() and len(word) <= _LONGEST:
            words.setdefault(word.casefold(), word)
        elif word:
            skipped.setdefault(_fault(word), []).append(number)
    account = ", ".join(
        f"{plural(len(lines), 'line')} {fault} (first at line {lines[0]})" for fault, lines in skipped.items()
    )
    if not words:
        raise ParlourError(f"{printable(path)} has no word to play: {account or 'it is empty'}")
    if skipped:
        _log.warning("%s: skipped %s", printable(path), account)
    return list(words.values())


def _fault(word: str) -> str:
    if garbled(word):
        return "not in UTF-8"
    return f"over {_LONGEST} letters" if word.isalpha() else "not all letters"


def draw(words: Sequence[str], seed: str, count: int) -> str:
    """The word that comes after `count` others. None repeats until the list runs out.

    A swap-or-not shuffle (Hoang, Morris and Rogaway) finds one place in a shuffled list without building
    the list, so a channel has only a seed and a count to remember.
    """
    lap, place = divmod(count, len(words))
    pivots = Rng(seed, f"lap {lap}")
    for shuffle in range(_SHUFFLES):
        partner = (pivots.below(len(words)) - place) % len(words)
        if Rng(seed, f"swap {lap} {shuffle} {max(place, partner)}").below(2):
            place = partner
    return words[place]
