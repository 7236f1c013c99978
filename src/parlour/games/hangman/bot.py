"""A machine player for hangman, which knows the word list but not the word.

Most points come from streaks, so it plays for a flawless word. A mistake also breaks the chain, so it
takes its risks first and keeps the free and the certain letters for the end.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from parlour.core.rng import Rng
from parlour.games.hangman.rules import HIDDEN, NEXT, HangmanView
from parlour.games.hangman.words.letters import Letters

_SEARCHED = 60  # with more words than this still fitting, a search is slow: it takes the commonest letter
_SAMPLE = 5000  # words from which to learn which letters go together
_NEARBY = 64  # code points on either side of a letter, within which Unicode keeps its alphabet


class Guesser:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in words:
            self._by_length[len(word)].append(word)
        self._by_outline: dict[tuple[int, str, str], list[str]] = {}

    def __call__(self, view: HangmanView, rng: Rng) -> str:
        if view.solved:
            return NEXT
        mask = _folded(view.mask, view.letters)
        # An article is shown whole, which tells nothing of where else its letters are.
        after_article = mask[view.letters.shown_article(view.mask) :]
        known = {*after_article, *view.hits, *view.misses, *"' "} - {HIDDEN}
        unknown = f"[^{re.escape(''.join(known))}]"
        pattern = re.compile("".join(unknown if char == HIDDEN else re.escape(char) for char in mask))
        fitting = tuple(filter(pattern.fullmatch, self._outlined(mask, view.letters)))
        if fitting:
            letter = _choose(fitting, known)
            may_end = any(set(word) - known == {letter} for word in fitting)
        else:
            letter = self._improvise(view, mask, known)
            may_end = mask.count(HIDDEN) <= 2  # one letter may well fill two gaps
        return view.free[0] if view.free and may_end else letter

    def _outlined(self, mask: str, letters: Letters) -> list[str]:
        """Return the words, folded, that have the mask's length and its ends, where those are shown."""
        length, first, last = outline = len(mask), mask[0], mask[-1]
        if outline not in self._by_outline:
            words = [word for word in self._by_length[length] if first in (_folded(word[0], letters), HIDDEN)]
            words = [word for word in words if last in (_folded(word[-1], letters), HIDDEN)]
            self._by_outline[outline] = sorted({_folded(word, letters) for word in words})
        return self._by_outline[outline]

    def _improvise(self, view: HangmanView, mask: str, known: set[str]) -> str:
        """Guess at a word that is not in the list, with the letter that best suits the gaps' neighbours."""
        fold = view.letters.fold
        stride = len(self._words) // _SAMPLE + 1
        sample = _folded(" ".join(self._words[::stride]), view.letters)
        singles, pairs = Counter(sample), Counter(pairwise(sample))
        first = next(filter(fold, mask + view.alphabet + view.letters.alphabet))
        chances = {char: 0.0 for char in _candidates(view, first) if fold(char) == char and char not in known}
        seen = [char for char in singles if fold(char) and char not in known]

        def weight(before: str, letter: str, after: str) -> float:
            left = singles[letter] if before == HIDDEN else pairs[before, letter]
            return left if after == HIDDEN else left * pairs[letter, after] / singles[letter]

        for before, gap, after in zip(mask, mask[1:], mask[2:], strict=False):
            if gap == HIDDEN and first in singles:
                weights = {letter: weight(before, letter, after) for letter in seen}
                total = sum(weights.values()) or 1
                for letter in seen:
                    chances[letter] = chances.get(letter, 0) + weights[letter] / total
        return max(chances, key=chances.__getitem__)


def _candidates(view: HangmanView, first: str) -> str:
    """List letters to try when the word list is no help, for a word whose first letter is `first`."""
    codes = range(max(ord(first) - _NEARBY, 0), ord(first) + _NEARBY)
    nearby = "".join(map(chr, sorted(codes, key=lambda code: abs(code - ord(first)))))
    return view.alphabet + nearby if first in view.alphabet else nearby + view.alphabet


def _folded(word: str, letters: Letters) -> str:
    return word if word.isascii() else "".join(letters.fold(char) or char for char in word)


def _choose(words: tuple[str, ...], known: set[str]) -> str:
    if len(words) == 1:
        return next(char for char in words[0] if char not in known)
    if len(words) <= _SEARCHED:
        return _plan(words)[1]
    return _telling(words)[0][0]


def _telling(words: tuple[str, ...]) -> list[tuple[str, int]]:
    """List the letters that tell these words apart, each with how many words have it, commonest first."""
    letters = {char for column in zip(*words, strict=True) if len(set(column)) > 1 for char in column}
    counts = [(letter, sum(letter in word for word in words)) for letter in sorted(letters)]
    return sorted(counts, key=lambda count: -count[1])


@lru_cache(maxsize=10_000)
def _plan(words: tuple[str, ...]) -> tuple[int, str]:
    """Return how many of these words the best play solves with no mistake, and its first letter."""
    if len(words) == 1:
        return 1, ""
    best = 0, ""
    for letter, count in _telling(words):
        if count <= best[0]:
            break
        groups = defaultdict(list)
        for word in words:
            if letter in word:
                groups[tuple(char == letter for char in word)].append(word)
        flawless = sum(_plan(tuple(group))[0] for group in groups.values())
        if flawless > best[0]:
            best = flawless, letter
        if count == len(words):  # a letter that cannot miss is never a worse start than another
            break
    return best
