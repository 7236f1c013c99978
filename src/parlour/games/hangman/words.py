"""Word lists, bundled or a player's own, and the order in which their words are dealt."""

import heapq
import os
from collections.abc import Sequence
from zlib import crc32

from parlour.core.errors import ParlourError
from parlour.core.rng import Rng
from parlour.core.text import plural, printable
from parlour.games.hangman.letters import fault, spell

LARGEST = 100_000_000  # bytes in a word file; Debian's French dictionary has 4 million
_PRIME = 2**61 - 1


def bundled(mode: str) -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "lists", f"{mode}.txt"), encoding="utf-8") as file:
        return file.read().split()


def read_words(path: str) -> tuple[list[str], str]:
    """A file's playable words, each once, and a line about what was skipped (empty if nothing was)."""
    words: dict[str, None] = {}
    skipped: dict[str, list[int]] = {}
    for number, line in enumerate(spell(_read(path)).splitlines(), 1):
        if word := line.strip():
            if why := fault(word):
                skipped.setdefault(why, []).append(number)
            else:
                words[word] = None
    account = _account(skipped)
    if not words:
        raise ParlourError(f"{printable(path)} has no word to play: {account or 'it is empty'}")
    return list(words), account


def _read(path: str) -> str:
    name = printable(path)
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise ParlourError(f"cannot read {name}: {error.strerror}") from error
    except ValueError as error:  # a path from a record may hold anything
        raise ParlourError(f"cannot read {name}: no file can have that name") from error
    if len(data) > LARGEST:
        raise ParlourError(f"{name} is too large: a word file may have {LARGEST // 10**6} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ParlourError(
            f"{name}, line {line}: not UTF-8 text (UTF-16 or Latin-1, perhaps); save it as UTF-8"
        ) from error


def _account(skipped: dict[str, list[int]]) -> str:
    if not skipped:
        return ""
    reasons = ", ".join(
        f"{len(lines)} {why} ({'first on ' if lines[1:] else ''}line {lines[0]})"
        for why, lines in skipped.items()
    )
    return f"skipped {plural(sum(map(len, skipped.values())), 'line')}: {reasons}"


class Dealer:
    """Deals a list of distinct words in passes, each word once a pass.

    A word's place in a pass is a hash of the seed and the word, so that adding or dropping a word
    leaves the order of the others alone.
    """

    def __init__(self, words: Sequence[str], seed: str) -> None:
        self._words = words
        self._seed = seed
        self._pass = 0
        self._front: list[str] = []  # the first words of that pass; few games need a long list sorted

    def deal(self, dealt: Sequence[str]) -> str:
        """The word that follows those dealt so far."""
        number, place = divmod(len(dealt), len(self._words))
        # A new pass does not open with the word that closed the last.
        used = set(dealt[-max(place, 1) :])
        if number != self._pass or len(self._front) < min(len(used) + 1, len(self._words)):
            self._pass, self._front = number, self._first(number, 4 * place + 32)
        return next((word for word in self._front if word not in used), self._front[0])

    def _first(self, number: int, count: int) -> list[str]:
        rng = Rng(self._seed, f"words {number}")
        factor, offset = rng.below(_PRIME), rng.below(_PRIME)
        # A checksum, scattered by the seed, is several times quicker than a hash from hashlib.
        return heapq.nsmallest(
            count, self._words, key=lambda word: (crc32(word.encode()) * factor + offset) % _PRIME
        )
