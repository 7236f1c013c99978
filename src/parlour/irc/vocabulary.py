"""The words that each channel plays with."""

import logging
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from parlour.core.text import printable
from parlour.games.hangman.channel import ChannelSpeller
from parlour.games.hangman.words.dealer import Dealer
from parlour.games.hangman.words.languages import USUAL
from parlour.games.hangman.words.word_list import WordList, bundled, read_words
from parlour.irc.config import Config

_CACHED_DEALERS = 64

_log = logging.getLogger(__name__)


class Vocabulary:
    def __init__(self, words: Sequence[str], language: str = "") -> None:
        self.words = words
        self.language = language
        # A new dealer goes through the whole list, so the conversations that dealt last keep theirs.
        self.dealer = lru_cache(_CACHED_DEALERS)(partial(Dealer, words))


class Vocabularies(NamedTuple):
    usual: Vocabulary
    own: Mapping[str, Vocabulary] = {}  # by channel, in lower case

    def of(self, channel: str) -> Vocabulary:
        return self.own.get(channel.lower(), self.usual)


def load_vocabularies(config: Config) -> Vocabularies:
    load = cache(_load)  # channels may share a file
    usual = load(config.word_file, config.language)
    own = {}
    for channel in sorted(config.channel_files.keys() | config.channel_languages.keys()):
        language = config.channel_languages.get(channel, config.language)
        if channel in config.channel_files or language != config.language:
            # The usual file is in the usual language, so another language has its bundled words.
            own[channel] = load(config.channel_files.get(channel), language)
    return Vocabularies(usual, own)


def channel_words(path: str | None, language: str = "") -> WordList:
    """Read a file's words, or else the bundled ones. As in irccd, a line not in UTF-8 is only skipped."""
    if path is None:
        return WordList(dict.fromkeys(bundled("normal", language or USUAL), ""), [])
    found = read_words(path, ChannelSpeller(), errors="replace")
    first_spellings: dict[str, str] = {}
    for word in found.clues:
        first_spellings.setdefault(word.casefold(), word)
    return found._replace(clues={word: found.clues[word] for word in first_spellings.values()})


def _load(path: str | None, language: str) -> Vocabulary:
    """Load a word file, or with no path the bundled words, and log any lines that were skipped."""
    found = channel_words(path, language)
    if skipped := found.account():
        _log.warning("%s", printable(f"{path}: {skipped}"))
    return Vocabulary(found.words, language)
