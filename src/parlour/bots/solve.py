"""The best move in positions of dots, given as lines of JSON."""

import json
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.core.rng import Rng
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.rules import MOST_COLS, MOST_ROWS, all_lines

_LONGEST_LINE = 100_000  # bytes; the largest board, full, takes under 20,000
# A search of minutes would spend most of them on finding again what the usual table has had to forget.
_MEGABYTES_A_SECOND = 4
_MOST_MEGABYTES = 2048


def solve(positions: BinaryIO, seconds: float) -> Iterator[str]:
    """Yield a line of JSON with the best move and its value for each position that is read."""
    megabytes = min(int(_MEGABYTES_A_SECOND * seconds), _MOST_MEGABYTES)
    engine = Engine(max(megabytes, Effort().megabytes))
    for number in count(1):
        line = positions.readline(_LONGEST_LINE + 1)
        if not line:
            return
        try:
            position = _position(line)
        except ValueError as error:
            raise ParlourError(f"line {number}: {error}") from None
        if position:
            move, value = engine.analyse(*position, Rng("solve"), seconds, polish=seconds)
            yield json.dumps({"move": move, "value": value})


def _position(line: bytes) -> tuple[Board, int] | None:
    """Parse a line into the board and the mover's lead. Return None for a blank line."""
    if len(line) > _LONGEST_LINE:
        raise ValueError(f"it is longer than {_LONGEST_LINE} bytes")
    try:
        text = line.decode("utf-8-sig").strip()
        if not text:
            return None
        fields = json.loads(text)
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text") from None
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON; give each position on one line") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("drawn"), list):
        raise ValueError('a position is an object with "rows", "cols" and the list "drawn"')
    rows, cols = _number(fields, "rows", 1, MOST_ROWS), _number(fields, "cols", 1, MOST_COLS)
    fields.setdefault("lead", 0)
    lead = _number(fields, "lead", -rows * cols, rows * cols)
    # Lines are compared as JSON, which gives any stray value a form to be named in.
    lines = {json.dumps(each): each for each in all_lines(rows, cols)}
    drawn = {json.dumps(each) for each in fields["drawn"]}
    if strays := drawn - lines.keys():
        raise ValueError(f'{min(strays)[:40]} is not a line of a {rows}x{cols} board, as ["h", 0, 0] is')
    if len(drawn) == len(lines):
        raise ValueError("every line is drawn, so there is no move")
    return Board(rows, cols, {lines[each] for each in drawn}), lead


def _number(fields: dict[str, object], name: str, least: int, most: int) -> int:
    value = fields.get(name)
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f'"{name}" must be a whole number from {least} to {most}')
    return value
