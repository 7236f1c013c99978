"""Show how hangman reads a word file: its words and clues, and the lines that it skips."""

import argparse
import json
from typing import Any

from parlour.cli.games.hangman import add_language
from parlour.cli.parser import Parser
from parlour.cli.running import say
from parlour.core.text import clip, plural, printable
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import WordList, by_cause, require_words, survey

_SAMPLE = 10  # words that are listed
_QUOTED = 3  # skipped lines that are quoted for each cause
_COLUMNS = 60  # the widest that a quoted line or a clue is shown


def configure(parser: Parser) -> None:
    parser.add_file("file", help="a word file, as `hangman --words` takes it")
    add_language(parser)
    parser.add_argument("--json", action="store_true", help="print every word and skipped line as JSON")


def run(args: argparse.Namespace) -> None:
    profile = args.profile()
    language = args.language or profile.settings.language
    path = str(profile.locate(args.file))
    found = survey(path, letters_of(language))
    if args.json:
        print(json.dumps(_as_json(found)))
    else:
        say(map(printable, _words(found, language) + _skipped(found)))
    require_words(path, found)


def _as_json(found: WordList) -> dict[str, Any]:
    return {
        "words": [{"word": word, "clue": clue} for word, clue in found.clues.items()],
        "skipped": [{"line": each.line, "text": each.text, "cause": each.cause} for each in found.skipped],
    }


def _words(found: WordList, language: str) -> list[str]:
    words = found.words
    with_clues = sum(1 for clue in found.clues.values() if clue)
    lines = [f"{plural(len(words), 'word')}, {with_clues} with a clue, read as {LANGUAGES[language].name}"]
    for word in words[:_SAMPLE]:
        clue = found.clues[word]
        lines.append(f"  {word}: {_shortened(clue)}" if clue else f"  {word}")
    if len(words) > _SAMPLE:
        lines.append(f"  and {len(words) - _SAMPLE} more")
    return lines


def _skipped(found: WordList) -> list[str]:
    lines = []
    for cause, skipped in by_cause(found.skipped).items():
        lines.append(f"Skipped {plural(len(skipped), 'line')}: {cause}")
        for number, text, *_ in skipped[:_QUOTED]:
            where = f"line {number}: " if number else ""
            lines.append(f'  {where}"{_shortened(text)}"')
        if len(skipped) > _QUOTED:
            lines.append(f"  and {len(skipped) - _QUOTED} more")
    return lines


def _shortened(text: str) -> str:
    text = text.replace("\t", " ")
    start = clip(text, _COLUMNS)
    return text if start == text else f"{start}..."
