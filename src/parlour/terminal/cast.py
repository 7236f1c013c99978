"""A recorded game as an asciicast, version 2. Each event holds only the cells that a move has changed."""

import json
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, compress, count, repeat
from operator import ne

from parlour.core.frame import USUAL_SIZE, Frame, Size, Span
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.playback import wait_between
from parlour.core.screen import Remarks
from parlour.core.text import width
from parlour.terminal.look import THEMES

_CODES = {"bold": "1", "underline": "4", "reverse": "7"}
_CODES |= {tone: f"38;5;{colour}" for tone, colour in THEMES["auto"].items()}
_LAST_LOOK = 2  # seconds for which the last picture stays
_BAR_AFTER = 1  # seconds; a short game needs no progress bar

Cell = tuple[str, str]  # text, style. The second column of a wide character has no text.
_BLANK = " ", ""
_width = lru_cache(maxsize=1024)(width)


def asciicast(game: GameSpec, whole: Match) -> Iterator[str]:
    """Yield the lines of a game's asciicast file, with their line ends."""
    from tqdm import tqdm  # slow to load, and a replay on the screen needs none

    match, screen = Match(game.rules, whole.setup), game.screen(whole.setup.options, game.keys)
    remarks = Remarks(caption=f"{game.title}, played by {' and '.join(whole.setup.players)}")
    needs = screen.needs(match.rules.view(None))
    size = Size(max(needs.rows, USUAL_SIZE.rows), max(needs.cols, USUAL_SIZE.cols))
    viewer = _Viewer(size)

    def changes() -> str:
        frame = Frame(size)
        screen.draw(match.rules.view(None), remarks, frame)
        return viewer.update(frame)

    header = {"version": 2, "width": size.cols, "height": size.rows, "title": f"Parlour: {game.title}"}
    yield json.dumps(header) + "\n"
    yield _event(0, "\x1b[2J\x1b[?25l" + changes())
    seconds, earlier = 0.0, 0
    moves = tqdm(whole.moves, unit=" moves", delay=_BAR_AFTER, leave=False, disable=not sys.stderr.isatty())
    for millis, player, move in moves:
        seconds += wait_between(earlier, millis)
        earlier = millis
        match.make(player, move)
        if output := changes():
            yield _event(seconds, output)
    yield _event(seconds + _LAST_LOOK, f"\x1b[m\x1b[{size.rows};1H\x1b[?25h")


def _event(seconds: float, output: str) -> str:
    return f'[{seconds:.3f}, "o", {json.dumps(output)}]\n'


class _Viewer:
    """A model of what is on the terminal of someone who plays the cast."""

    def __init__(self, size: Size) -> None:
        self._lines = Frame(size).lines
        self._cells = [[_BLANK] * size.cols for _ in range(size.rows)]
        self._style = ""

    def update(self, frame: Frame) -> str:
        """Return the output that changes the viewer's terminal to show this frame."""
        output = []
        for y, line in enumerate(frame.lines):
            if line != self._lines[y]:
                output += self._update_row(y, _cells(line, frame.size.cols))
        self._lines = frame.lines
        return "".join(output)

    def _update_row(self, y: int, cells: list[Cell]) -> list[str]:
        before, self._cells[y] = self._cells[y], cells
        output = []
        cursor = None
        for x in compress(count(), map(ne, cells, before)):  # the columns that differ
            text, style = cells[x]
            if not text:
                continue
            if x != cursor:
                output.append(f"\x1b[{y + 1};{x + 1}H")
            if style != self._style:
                output.append(_switch_to(style))
                self._style = style
            output.append(text)
            cursor = x + _width(text)
        return output


def _cells(line: list[Span], cols: int) -> list[Cell]:
    cells = [_BLANK] * cols
    for x, text, style in line:
        covered = _spread(text, style)
        cells[x : x + len(covered)] = covered
    return cells[:cols]


@lru_cache(maxsize=128)
def _spread(text: str, style: str) -> list[Cell]:
    """Split text into one cell for each column."""
    letters = text if all(map(_width, set(text))) else _with_their_accents(text)
    return list(chain.from_iterable(map(_columns, letters, repeat(style))))


def _with_their_accents(text: str) -> list[str]:
    letters: list[str] = []
    for char in text:
        if _width(char):
            letters.append(char)
        elif letters:
            letters[-1] += char
    return letters


@lru_cache(maxsize=1024)
def _columns(letter: str, style: str) -> list[Cell]:
    if letter == " " and "reverse" not in style and "underline" not in style:
        return [_BLANK]  # it looks the same in any colour
    if width(letter) == 2:
        return [(letter, style), ("", style)]
    return [(letter, style)]


@cache
def _switch_to(style: str) -> str:
    codes = ["0", *(_CODES[word] for word in style.split())]
    return f"\x1b[{';'.join(codes)}m"
