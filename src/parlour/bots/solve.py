"""The best move in positions of dots, given as lines of JSON."""

import json
import math
from collections.abc import Iterator
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.core.rng import Rng
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.rules import MOST_COLS, MOST_ROWS, Line, all_lines

_LONGEST_LINE = 100_000  # bytes; the largest board, full, takes under 20,000
# A search of minutes would spend most of them on finding again what the usual table has had to forget.
_MEGABYTES_A_SECOND = 10
_MOST_MEGABYTES = 2048
_MOST_SECONDS = 86400
# Of the time that is left, what one line may take in each pass. So one hard line cannot starve the easy ones.
_SHARES = (0.25, 1.0)


class _Position(NamedTuple):
    rows: int
    cols: int
    drawn: set[Line]
    lead: int  # of the mover
    seconds: float | None

    def board(self, *more: Line) -> Board:
        return Board(self.rows, self.cols, self.drawn.union(more))


def solve(
    positions: BinaryIO, most_seconds: float | None, every_line: bool = False, cores: int = 1
) -> Iterator[str]:
    """Yield a line of JSON with the best move and its value for each position that is read."""
    engine, megabytes = Engine(0), 0
    for number in count(1):
        line = positions.readline(_LONGEST_LINE + 1)
        if not line:
            return
        try:
            position = _position(line)
        except ValueError as error:
            raise ParlourError(f"line {number}: {error}") from None
        if position:
            seconds = min(filter(None, (position.seconds, most_seconds)), default=Effort().seconds)
            if _megabytes_for(seconds) > megabytes:
                megabytes = _megabytes_for(seconds)
                engine = Engine(megabytes, cores)
            yield json.dumps(_answer(engine, position, seconds, every_line))


def _megabytes_for(seconds: float) -> int:
    usual = Effort()
    if seconds < usual.seconds:  # the first touches of a large table would make a quick answer late
        return math.ceil(usual.megabytes * seconds / usual.seconds)
    return max(min(int(_MEGABYTES_A_SECOND * seconds), _MOST_MEGABYTES), usual.megabytes)


def _answer(engine: Engine, position: _Position, seconds: float, every_line: bool) -> dict[str, Any]:
    clock = Clock(seconds)
    move, value = engine.analyse(position.board(), position.lead, Rng("solve"), seconds, polish=seconds)
    if not every_line:
        return {"move": move, "value": value}
    open_lines = [line for line in all_lines(position.rows, position.cols) if line not in position.drawn]
    values: dict[Line, int | None] = {**dict.fromkeys(open_lines), move: value}
    for share in _SHARES:
        for line in open_lines:
            if values[line] is None and not clock.is_up():
                values[line] = _value_of(engine, position, line, clock.share(share))
    return {
        "move": move,
        "value": value,
        "values": [{"move": line, "value": values[line]} for line in values],
    }


def _value_of(engine: Engine, position: _Position, line: Line, clock: Clock) -> int | None:
    """Return the mover's margin over the open boxes if they draw this line, or None if time runs out."""
    after = position.board(line)
    closed = position.board().open_boxes() - after.open_boxes()
    margin = engine.margin(after, clock.is_up)
    if margin is None:
        return None
    return closed + margin if closed else -margin


def _position(line: bytes) -> _Position | None:
    """Parse a line. Return None if it is blank."""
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
    seconds = fields.get("seconds")
    if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds <= _MOST_SECONDS):
        raise ValueError(f'"seconds" must be a number above 0, up to {_MOST_SECONDS}')
    # Lines are compared as JSON, which gives any stray value a form to be named in.
    lines = {json.dumps(each): each for each in all_lines(rows, cols)}
    drawn = {json.dumps(each) for each in fields["drawn"]}
    if strays := drawn - lines.keys():
        raise ValueError(f'{min(strays)[:40]} is not a line of a {rows}x{cols} board, as ["h", 0, 0] is')
    if len(drawn) == len(lines):
        raise ValueError("every line is drawn, so there is no move")
    return _Position(rows, cols, {lines[each] for each in drawn}, lead, seconds)


def _number(fields: dict[str, object], name: str, least: int, most: int) -> int:
    value = fields.get(name)
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f'"{name}" must be a whole number from {least} to {most}')
    return value
