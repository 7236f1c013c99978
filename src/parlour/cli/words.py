"""Show how hangman reads a word file: its words and clues, and the lines that it skips."""

import argparse
import json
from typing import Any

from parlour.cli.games.hangman import add_columns, add_language, reading_of
from parlour.cli.parser import Parser
from parlour.cli.running import say
from parlour.core.text import clip, plural, printable
from parlour.files import read_bytes
from parlour.games.hangman.words.word_list import LARGEST, WordList, by_cause, require_words, survey

_SAMPLE = 10  # words that are listed
_QUOTED = 3  # skipped lines that are quoted for each cause
_COLUMNS = 60  # the widest that a quoted line or a clue is shown


def configure(parser: Parser) -> None:
    parser.add_file("file", help="a word file, as `hangman --words` takes it")
    add_language(parser)
    add_columns(parser)
    parser.add_argument("--json", action="store_true", help="print every word and skipped line as JSON")


def run(args: argparse.Namespace) -> None:
    profile = args.profile()
    path = str(profile.locate(args.file))
    found = survey(
        read_bytes(path, LARGEST),
        path,
        reading_of(args, path)._replace(usual_language=profile.settings.language),
    )
    if args.json:
        print(json.dumps(_as_json(found)))
    else:
        say(describe(found))
    require_words(path, found)


def describe(found: WordList) -> list[str]:
    """Say how a list was read, in lines for a terminal."""
    return list(map(printable, [*_words(found), *found.explanation(), *_skipped(found)]))


def _as_json(found: WordList) -> dict[str, Any]:
    return {
        "words": [{"word": word, "clue": clue} for word, clue in found.clues.items()],
        "skipped": [{"line": each.line, "text": each.text, "cause": each.cause} for each in found.skipped],
        "language": found.language,
        "word_column": found.columns.word + 1,
        "clue_column": 0 if found.columns.clue is None else found.columns.clue + 1,
        "notes": found.notes,
    }


def _words(found: WordList) -> list[str]:
    words = found.words
    lines = [found.summary()]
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
