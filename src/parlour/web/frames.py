"""Keeping a game that runs by itself from running on while its player cannot see it."""

# Seconds that a game may run past the last frame that the page has seen.
_MOST_UNSEEN = 0.45


class Frames:
    """The frames that a page has been sent of a running game, and how far it has acknowledged them."""

    def __init__(self) -> None:
        self._number = 0
        self._is_acknowledging = False  # a page of an older release is not, and is never held up
        self._unseen: dict[int, float] = {}  # when each was sent, by its number
        self._seen_at: float | None = None  # when the last one seen was sent; None while nothing runs

    def note_sent(self, now: float) -> int:
        """Returns the frame's number."""
        self._number += 1
        if self._is_acknowledging:
            self._unseen[self._number] = now
        if self._seen_at is None:
            self._seen_at = now
        return self._number

    def note_stopped(self) -> None:
        self._unseen.clear()
        self._seen_at = None

    def note_seen(self, number: int) -> None:
        self._is_acknowledging = True
        if number in self._unseen:
            self._seen_at = self._unseen[number]
            self._unseen = {later: at for later, at in self._unseen.items() if later > number}

    @property
    def deadline(self) -> float | None:
        """When the game must stop, unless more is acknowledged by then."""
        if self._seen_at is None or not self._is_acknowledging:
            return None
        return self._seen_at + _MOST_UNSEEN
