"""A match as JSON Lines: a header, a line a move, and the result. docs/records.md has the format.

A record may come from a stranger, so every field is checked and every move goes through the rules.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError, TooNew
from parlour.core.game import Game
from parlour.core.match import Match, Move
from parlour.core.rules import HOUSE, Setup

FORMAT = 1
MOST_BYTES = 64 * 10**6
LAST_SECOND = 32_503_680_000  # Unix time: the year 3000, after which Windows can show no date
_LONGEST_LINE = 10_000
_LONGEST_NAME = 64
_LAST_MOMENT = 2**42  # of the seconds in a header and the milliseconds of a move
_DATE = r"2[0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_HEADER = {
    "game": str,
    "rules": int,
    "seed": str,
    "players": list,
    "options": dict,
    "started": int,
    "unranked": str,
    "daily": str,
}
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Record(NamedTuple):
    game: Game
    match: Match
    has_result: bool = False
    lines: int = 0  # the number of the last line that counts
    torn: bool = False  # another followed it, cut short


def header_line(setup: Setup) -> str:
    return _encode({"parlour": FORMAT, **setup._asdict()}) + "\n"


def move_line(move: Move) -> str:
    # Several times quicker than encoding the list, and a key waits for it.
    return f"[{move.millis},{_encode(move.player)},{_encode(move.text)}]\n"


def dump(match: Match) -> str:
    result = _encode(_result(match)) + "\n" if match.status().ending else ""
    return header_line(match.setup) + "".join(map(move_line, match.moves)) + result


def load(text: str, find_game: Callable[[str], Game]) -> Record:
    """Play a record through the rules. An error names its line. A torn last line is dropped."""
    record, last = None, 0
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        try:
            value = _parse(line)
            if record is None:
                record = _begin(value, find_game)
            elif value is None and number == len(lines) and not record.has_result:
                return record._replace(lines=last, torn=True)
            else:
                record = _extend(record, value)
            last = number
        except ParlourError as error:
            kind = TooNew if isinstance(error, TooNew) else ParlourError
            raise kind(f"line {number}: {error}") from None
    if record is None:
        raise ParlourError("it is empty, not a Parlour record")
    return record._replace(lines=last)


def follow(record: Record, line: str) -> Record:
    """Add one more line to a record that is still being written."""
    return _extend(record, _parse(line))


def _parse(line: str) -> Any:
    try:
        return json.loads(line) if len(line) <= _LONGEST_LINE else None
    except (ValueError, RecursionError):
        return None


def _begin(header: Any, find_game: Callable[[str], Game]) -> Record:
    if not isinstance(header, dict) or type(header.get("parlour")) is not int:
        raise ParlourError("this is not a Parlour record")
    if header["parlour"] != FORMAT:
        raise TooNew(f"record format version {header['parlour']} is unknown; a newer Parlour may read it")
    for field, kind in _HEADER.items():
        if type(header.get(field)) is not kind:
            raise ParlourError(f"the header's {field} is missing or damaged")
    setup = Setup(**{field: header[field] for field in _HEADER})._replace(players=tuple(header["players"]))
    if not all(
        type(name) is str and name != HOUSE and 0 < len(name) <= _LONGEST_NAME for name in setup.players
    ):
        raise ParlourError("the header's players are damaged")
    if not 0 <= setup.started < _LAST_MOMENT:
        raise ParlourError("the header's started is damaged")
    if setup.daily and not re.fullmatch(_DATE, setup.daily):
        raise ParlourError("the header's daily is not a date")
    game = find_game(setup.game)
    if not 1 <= setup.rules <= game.version:
        raise TooNew(f"{game.name} rules version {setup.rules} is unknown; a newer Parlour may read it")
    return Record(game, Match(game.rules, setup))


def _extend(record: Record, value: Any) -> Record:
    match = record.match
    if record.has_result:
        raise ParlourError("the record goes on after its result")
    if type(value) is list and len(value) == 3:
        millis, player, move = value
        if type(millis) is int and 0 <= millis < _LAST_MOMENT and type(player) is type(move) is str:
            try:
                match.play(player, move, millis)
            except ParlourError as error:
                raise ParlourError(f"illegal move {move[:40]!r}: {error}") from None
            return record
    if type(value) is dict and "result" in value:
        if not match.status().ending:
            raise ParlourError("the result differs: by its moves the game is not over")
        if value != _result(match):
            raise ParlourError(f"the result differs: the moves give {_encode(_result(match)['result'])}")
        return record._replace(has_result=True)
    raise ParlourError("this line is damaged: it is neither a move nor a result")


def _result(match: Match) -> dict[str, Any]:
    status = match.status()
    return {"result": {"ending": status.ending, "scores": dict(status.scores), "assisted": status.assisted}}
