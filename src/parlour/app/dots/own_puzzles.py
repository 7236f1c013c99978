"""Puzzles from a player's own lost games. Each comes back until it is solved."""

from collections.abc import Collection
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.games.dots.coach.formats import link
from parlour.games.dots.coach.review import Review
from parlour.games.dots.rules import DotsView
from parlour.store.memory import Memory

_TOPIC = "own puzzles"
# A player's whole memory is one small file.
_MOST_WAITING, _MOST_SOLVED, _LONGEST_CODE = 50, 200, 70


def lost_win(game: Review, seats: Collection[int]) -> int | None:
    """Return the ply at which a game's loser last threw a win away, if the loser had one of these seats."""
    for ply in reversed(game.costly_plies()):
        seat = game.positions[ply].turn
        has_lost = (game.margin(len(game.lines), seat) or 0) < 0
        if seat in seats and has_lost and game.move(ply).throws_a_win_away:
            return ply
    return None


class OwnPuzzles:
    """They are kept as the codes of links."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def waiting(self) -> list[DotsView]:
        positions = []
        for code in self._codes("waiting"):
            with suppress(ParlourError):
                positions.append(link.position_of(code))
        return positions

    def add(self, view: DotsView) -> bool:
        """Put a position at the front, and say whether it now waits. One that was solved does not."""
        code, waiting = link.code_of(view), self._codes("waiting")
        if len(code) > _LONGEST_CODE or code in self._codes("solved"):
            return False
        if code not in waiting:
            self._memory.note(_TOPIC, {"waiting": [code, *waiting][:_MOST_WAITING]})
        return True

    def note_attempt(self, view: DotsView, solved: bool) -> None:
        """One that is not solved goes to the back."""
        code = link.code_of(view)
        others = [other for other in self._codes("waiting") if other != code]
        if solved:
            self._memory.note(
                _TOPIC, {"waiting": others, "solved": [code, *self._codes("solved")][:_MOST_SOLVED]}
            )
        else:
            self._memory.note(_TOPIC, {"waiting": [*others, code]})

    def last_searched(self) -> int:
        """Return when the latest past game ended that has been searched for a puzzle, as Unix time."""
        finished = self._memory.recall(_TOPIC).get("searched")
        return finished if type(finished) is int else 0

    def note_searched(self, finished: int) -> None:
        self._memory.note(_TOPIC, {"searched": finished})

    def _codes(self, name: str) -> list[str]:
        codes = self._memory.recall(_TOPIC).get(name)
        return [code for code in codes if isinstance(code, str)] if isinstance(codes, list) else []
