"""A match as JSON Lines: a header, a line a move, and the result. docs/records.md has the format.

A record may come from a stranger, so every field is checked and every move goes through the rules.
"""

import json
import re
from collections.abc import Callable, Iterable
from io import StringIO
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError, TooNew
from parlour.core.game import GameSpec
from parlour.core.match import Match, Move, PackedMoves
from parlour.core.rules import HOUSE, Setup

FORMAT = 1
MOST_BYTES = 64 * 10**6
LAST_SECOND = 32_503_680_000  # Unix time: the year 3000, after which Windows can show no date
_LONGEST_LINE = 120_000  # characters; 10,000 of any script, each written as an escape
_LONGEST_NAME = 64
_LAST_MOMENT = 2**42  # of the seconds in a header and the milliseconds of a move
_DATE = r"2[0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_PLAIN_MOVE = re.compile(r'\[([1-9][0-9]{0,12}),"([\w *-]{1,64})","([\w .]{1,64})"\]\n', re.ASCII)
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
    game: GameSpec
    match: Match
    has_result: bool = False
    lines: int = 0  # the number of the last line that counts
    torn: bool = False  # a further line followed that one, but was cut short


def header_line(setup: Setup) -> str:
    return _encode({"parlour": FORMAT, **setup._asdict()}) + "\n"


def move_line(move: Move) -> str:
    millis = min(move.millis, _LAST_MOMENT - 1)  # a save may have set the clock to its very end
    # Several times quicker than encoding the list, and a key waits for it.
    return f"[{millis},{_encode(move.player)},{_encode(move.text)}]\n"


def result_line(match: Match) -> str:
    """Return the last line of a match's record, or "" while the game goes on."""
    return _encode(_result(match)) + "\n" if match.status().ending else ""


def dump(match: Match) -> str:
    return header_line(match.setup) + "".join(map(move_line, match.moves)) + result_line(match)


def load(text: str, find_game: Callable[[str], GameSpec]) -> Record:
    return read(StringIO(text, newline="\n"), find_game)


def read(lines: Iterable[str], find_game: Callable[[str], GameSpec]) -> Record:
    """Play a record through the rules. An error names its line. A last line that is cut short is dropped."""
    record, last = None, 0
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        try:
            value = _parse(line)
            if record is None:
                record = _begin(value, find_game)
            elif value is None and not line.endswith("\n") and not record.has_result:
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


def renamed(game: GameSpec, match: Match, name: str) -> Match:
    """A guest's game, as if it had been played under this name. One between two people stays as it is."""
    if len(match.setup.people) != 1:
        return match
    [guest] = match.setup.people
    players = tuple(name if player == guest else player for player in match.setup.players)
    theirs = Match(game.rules, match.setup._replace(players=players))
    for millis, player, move in match.moves:
        theirs.play(name if player == guest else player, move, millis)
    return theirs


def _parse(line: str) -> Any:
    if plain := _PLAIN_MOVE.fullmatch(line):  # nearly every line, and three times quicker than JSON
        millis, player, move = plain.groups()
        return [int(millis), player, move]
    try:
        return json.loads(line) if len(line) <= _LONGEST_LINE else None
    except (ValueError, RecursionError):
        return None


def _begin(header: Any, find_game: Callable[[str], GameSpec]) -> Record:
    if not isinstance(header, dict) or type(header.get("parlour")) is not int:
        raise ParlourError("this is not a Parlour record")
    if header["parlour"] != FORMAT:
        raise TooNew(f"record format version {header['parlour']} is unknown; a newer Parlour may read it")
    for field, kind in _HEADER.items():
        if type(header.get(field)) is not kind:
            raise ParlourError(f"the header's {field} is missing or damaged")
    setup = Setup(**{field: header[field] for field in _HEADER})._replace(players=tuple(header["players"]))
    if not all(map(_is_name, setup.players)):
        raise ParlourError("the header's players are damaged")
    if not 0 <= setup.started < _LAST_MOMENT:
        raise ParlourError("the header's started is damaged")
    if setup.daily and not re.fullmatch(_DATE, setup.daily):
        raise ParlourError("the header's daily is not a date")
    if not _can_be_written(setup):
        raise ParlourError(f"the header is too large: the limit is {_LONGEST_LINE:,} characters")
    game = find_game(setup.game)
    if not 1 <= setup.rules <= game.version:
        raise TooNew(f"{game.name} rules version {setup.rules} is unknown; a newer Parlour may read it")
    match = Match(game.rules, setup)
    match.moves = PackedMoves()
    return Record(game, match)


def _is_name(name: object) -> bool:
    return type(name) is str and name != HOUSE and 0 < len(name) <= _LONGEST_NAME


def _can_be_written(setup: Setup) -> bool:
    """Whether the header is readable once written: a record that is read may be played on and stored."""
    try:
        return len(header_line(setup)) <= _LONGEST_LINE
    except RecursionError:
        return False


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
