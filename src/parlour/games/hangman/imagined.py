"""Hangman for a bot to try moves in: a view, and behind it any word that fits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from parlour.core.errors import ParlourError
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.hangman.rules import HIDDEN, Hangman, HangmanView, masked
from parlour.games.hangman.words.word_list import Reading, bundled, read_words

_Outline = tuple[int, str, str]  # a word's length and its two ends


class ImaginedHangman(Hangman):
    """A game of hangman that goes on from a view. The setup's seed picks a hidden word that fits."""

    def __init__(self, view: HangmanView, setup: Setup) -> None:
        super().__init__(setup)
        self._now = view
        self._dealing = False
        self._best = view.score  # the view does not say what its best word brought, but it was no more
        self.dealt = [past.word for past in view.past]
        if not view.answer:
            self._draw_word(setup)
        elif not view.past:
            self.dealt.append(view.answer)

    def _draw_word(self, setup: Setup) -> None:
        view, rng = self._now, Rng(setup.seed, "imagined word")
        by_outline = _by_outline(view.mode, view.language, setup.options.get("words"))
        alike: Iterable[str] = by_outline.get(_outline(view.mask), ())
        if HIDDEN in _outline(view.mask):  # a word with nothing else to hide
            alike = chain.from_iterable(by_outline.values())
        untried = [word for word in alike if self._fits(word)]
        while untried:
            self.dealt.append(untried.pop(rng.below(len(untried))))
            # The maximum on the screen tells of the word too. It is slow to work out, so it comes last.
            if self._maximum(view) == view.maximum:
                return
            self.dealt.pop()
        raise ParlourError(
            f"no word of the list fits {view.mask}; if the game has a word file, give words=PATH"
        )

    def _fits(self, word: str) -> bool:
        view = self._now
        if len(word) != len(view.mask) or word in self.dealt:
            return False
        has_a_miss = any(letter in view.misses for letter in view.letters.of(word))
        return not has_a_miss and masked(word, view.letters, view.hits) == view.mask


def _outline(word: str) -> _Outline:
    return len(word), word[0], word[-1]


@lru_cache(maxsize=2)
def _by_outline(mode: str, language: str, path: str | None) -> Mapping[_Outline, Sequence[str]]:
    """Group a list's words by outline. This is cached, since a search imagines thousands of games."""
    words = read_words(path, Reading(language)).words if path else bundled(mode, language)
    by_outline = defaultdict(list)
    for word in words:
        by_outline[_outline(word)].append(word)
    return by_outline
