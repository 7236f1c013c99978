"""Little Golem's notation: tags such as [Size "5"], and then turns such as ;b[hab];r[vcc];b[haavba].

A line is h or v, its row and its column, with a for 0. A download may hold many games.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats.size import BoardSize, SizeUnknown, read_size
from parlour.games.dots.coach.transcript import Transcript, WrittenMove, checked
from parlour.games.dots.rules import Line

_COLOURS = "b", "r"  # of a turn, by seat
_NAME_TAGS = "Yellow", "Red"
_LONGEST_NAME = 40
_MOST_GAMES = 5000
# An editor may have curled the quotes, and a mail may have broken the long line anywhere.
_TAG = r"\[\s*(?P<tag>\w{1,40})\s*[\"“”](?P<value>[^\"“”\n]{0,200}+)[\"“”]\s*\]"
_TURN = r"\b(?P<colour>[brBR])\s{0,9}\[(?P<lines>[^\[\]\"“”]{0,4000})\]"


class _Game(NamedTuple):
    tags: dict[str, str]
    turns: list[tuple[str, str]]  # the colour, and the letters of the lines


def is_in(text: str) -> bool:
    return bool(re.search(f"{_TAG}|{_TURN}", text))


def read(text: str, size: BoardSize | None) -> list[Transcript]:
    games, transcripts = _games(text), []
    for number, game in enumerate(games, 1):
        try:
            transcripts.append(_transcript(game, size))
        except SizeUnknown:
            raise
        except ParlourError as error:
            raise ParlourError(f"game {number}: {error}" if len(games) > 1 else str(error)) from None
    return transcripts


def write(transcript: Transcript) -> str | None:
    """None if the notation cannot hold the game: it began from a set-up position, or the letters run out."""
    start, lines = transcript.start, transcript.from_the_empty_board()
    if lines is None or start.cols >= len(ascii_lowercase):
        return None
    size = start.rows if start.rows == start.cols else f"{start.rows}x{start.cols}"
    tags = "".join(f'[{tag} "{name}"]\n' for tag, name in zip(_NAME_TAGS, start.players, strict=True))
    empty = facts.position(start.rows, start.cols, frozenset(), start.players)
    moves = zip(facts.positions(empty, lines), lines, strict=False)
    turns = [
        f";{_COLOURS[seat]}[{''.join(_letters(line) for _, line in turn)}]"
        for seat, turn in groupby(moves, key=lambda move: move[0].turn)
    ]
    return f'[Size "{size}"]\n{tags}\n{"".join(turns)}'


def _games(text: str) -> list[_Game]:
    games = [_Game({}, [])]
    for found in re.finditer(f"{_TAG}|{_TURN}", text):
        if found["colour"]:
            games[-1].turns.append((found["colour"].lower(), "".join(found["lines"].lower().split())))
            continue
        tag = found["tag"].capitalize()
        if games[-1].turns or tag in games[-1].tags:
            games.append(_Game({}, []))
        if len(games) > _MOST_GAMES:
            raise ParlourError(f"it has too many games: the limit is {_MOST_GAMES}")
        games[-1].tags[tag] = printable(found["value"].strip())
    return games


def _transcript(game: _Game, size: BoardSize | None) -> Transcript:
    if "Size" in game.tags:
        size = read_size(game.tags["Size"])
    if size is None:
        raise SizeUnknown
    first, second = (game.tags.get(tag, "")[:_LONGEST_NAME] or tag for tag in _NAME_TAGS)
    players = _NAME_TAGS if first == second else (first, second)
    transcript = checked(facts.position(*size, frozenset(), players), _moves(game.turns))
    about = ", ".join(game.tags[tag] for tag in ("Event", "Date") if game.tags.get(tag))
    return transcript._replace(about=about)


def _moves(turns: list[tuple[str, str]]) -> Iterator[WrittenMove]:
    made = 0
    for number, (colour, letters) in enumerate(turns, 1):
        if not re.fullmatch("([hv][a-z][a-z])+", letters):
            if number == len(turns):  # a resignation, or the like
                return
            raise ParlourError(f"move {made + 1} ({printable(letters[:20])}) is not a line of dots")
        for kind, row, col in re.findall("(.)(.)(.)", letters):
            made += 1
            line = kind, ascii_lowercase.index(row), ascii_lowercase.index(col)
            yield WrittenMove(kind + row + col, line, _COLOURS.index(colour))


def _letters(line: Line) -> str:
    kind, row, col = line
    return kind + ascii_lowercase[row] + ascii_lowercase[col]
