"""The words that each channel plays with."""

import logging
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from parlour.core.text import printable
from parlour.games.hangman.channel import ChannelSpeller
from parlour.games.hangman.words.dealer import Dealer
from parlour.games.hangman.words.languages import USUAL
from parlour.games.hangman.words.word_list import Reading, WordList, bundled, read_words
from parlour.irc.config import Config

_CACHED_DEALERS = 64

_log = logging.getLogger(__name__)


class Vocabulary:
    def __init__(self, words: Sequence[str], language: str = "", clues: Mapping[str, str] = {}) -> None:
        self.words = words
        self.clues = clues  # by word, for those that have one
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
    usual = load(config.word_file, Reading(config.language, config.word_column, config.clue_column))
    own = {}
    for channel in sorted(config.channel_files.keys() | config.channel_languages.keys()):
        language = config.channel_languages.get(channel, config.language)
        if channel in config.channel_files or language != config.language:
            # The usual file is in the usual language, so another language has its bundled words.
            own[channel] = load(config.channel_files.get(channel), Reading(language))
    return Vocabularies(usual, own)


def channel_words(path: str, reading: Reading) -> WordList:
    """Read a file's words. As in irccd, a line not in UTF-8 is only skipped."""
    reading = reading._replace(usual_language="")  # with none, every accent matters
    found = read_words(path, reading, lambda language: ChannelSpeller(), errors="replace")
    first_spellings: dict[str, str] = {}
    for word in found.clues:
        first_spellings.setdefault(word.casefold(), word)
    return found._replace(clues={word: found.clues[word] for word in first_spellings.values()})


def _load(path: str | None, reading: Reading) -> Vocabulary:
    """Load a word file, or with no path the bundled words, and log what was skipped or is a guess."""
    if path is None:
        return Vocabulary(bundled("normal", reading.language or USUAL), reading.language)
    found = channel_words(path, reading)
    for warning in filter(None, (found.account(), *found.notes)):
        _log.warning("%s", printable(f"{path}: {warning}"))
    return Vocabulary(found.words, found.language, {word: clue for word, clue in found.clues.items() if clue})
