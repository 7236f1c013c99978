"""A game of dots as a position and the lines drawn from it, wherever it was played."""

from collections.abc import Iterable
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.core.rules import COMPUTER, Setup
from parlour.games.dots.coach import facts
from parlour.games.dots.rules import SMALLEST, VERSION, Dots, DotsView, Line, move_for


class WrittenMove(NamedTuple):
    text: str  # as it was written, for a refusal to quote
    line: Line
    seat: int | None = None  # who is said to have drawn it


class Transcript(NamedTuple):
    start: DotsView
    lines: tuple[Line, ...] = ()
    about: str = ""  # where and when it was played
    doubt: str = ""  # what had to be assumed in reading it

    def positions(self) -> list[DotsView]:
        return facts.positions(self.start, self.lines)

    def from_the_empty_board(self) -> tuple[Line, ...] | None:
        """Return all the lines as turns from an empty board, or None if the start cannot be reached so."""
        start = self.start
        if start.boxes or len(start.drawn) % 2 != start.turn:
            return None
        return (*sorted(start.drawn), *self.lines)


def transcript_of(match: Match) -> Transcript:
    """The lines of a match in the order drawn, less those that were taken back."""
    drawn = match.rules.view(None).drawn
    moves = [move.text for move in match.moves if move.text.startswith(("h ", "v "))]
    # A line that was taken back and drawn again counts where it was drawn last.
    latest_first = dict.fromkeys(facts.line_of(move) for move in reversed(moves))
    lines = tuple(line for line in reversed(latest_first) if line in drawn)
    return Transcript(Dots(match.setup).view(None), lines)


def match_of(transcript: Transcript) -> Match | None:
    """The game as one between two people. None if it could not have been played here."""
    start = transcript.start
    if start.drawn or start.turn or min(start.rows, start.cols) < SMALLEST:
        return None
    # The computer's own name would stand for a machine with a level.
    players = tuple("The computer" if player == COMPUTER else player for player in start.players)
    options = {"rows": start.rows, "cols": start.cols, "initials": "".join(start.initials)}
    match = Match(Dots, Setup("dots", VERSION, "", players, options))
    for position, line in zip(transcript.positions(), transcript.lines, strict=False):
        match.play(players[position.turn], move_for(line))
    return match


def checked(start: DotsView, moves: Iterable[WrittenMove]) -> Transcript:
    """Play written moves through the rules. An illegal one is refused with its number."""
    rules = Dots.from_view(start)
    lines: list[Line] = []
    for number, (text, line, seat) in enumerate(moves, 1):
        mover = start.players[rules.turn]
        fault = ""
        if line in lines:
            fault = f"that line was already drawn in move {lines.index(line) + 1}"
        elif line in start.drawn:
            fault = "that line is already drawn"
        elif move_for(line) not in rules.open:
            fault = f"a board of {start.rows}x{start.cols} boxes has no such line"
        elif seat not in (None, rules.turn):
            fault = f"it is {mover} who is to move"
        if fault:
            raise ParlourError(f"move {number} ({text}) is illegal: {fault}")
        rules.play(mover, move_for(line))
        lines.append(line)
    return Transcript(start, tuple(lines))
