"""Lines on their way to a server that throws out whoever talks too fast."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator

from parlour.core.token_bucket import TokenBucket

BURST = 4  # lines that may go at once; servers allow five or more
LONGEST_LANE = 16
MOST_LANES = 500
_MOST_REMEMBERED = 2 * MOST_LANES  # a lane that is forgotten counts as never served
_WIDEST_CHARACTER = 4  # bytes


class Outbox:
    """Each conversation queues in its own lane. The lane that was served longest ago goes next,
    so a flood delays only the flooder."""

    def __init__(self, write: Callable[[bytes], None], rate: float) -> None:
        self._write = write
        self._bucket = TokenBucket(rate, BURST, time.monotonic())
        self._lanes: dict[str, deque[bytes]] = {}
        self._served: dict[str, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def has_room(self, lane: str) -> bool:
        """Whether a lane can take a line. Ask first: better an unheard guess than an unanswered one."""
        if lane in self._lanes:
            return len(self._lanes[lane]) < LONGEST_LANE
        return len(self._lanes) < MOST_LANES

    def put(self, lane: str, line: bytes) -> None:
        if not self._lanes and self._spend():
            self._serve(lane, line)
            return
        self._lanes.setdefault(lane, deque()).append(line)
        if not self._timer:
            self._flush()

    def discard(self, lane: str) -> int:
        """Drop the lines that wait in a lane, and return how many there were."""
        return len(self._lanes.pop(lane, ()))

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _flush(self) -> None:
        self._timer = None
        while self._lanes and self._spend():
            lane = min(self._lanes, key=lambda lane: self._served.get(lane, 0))
            self._serve(lane, self._lanes[lane].popleft())
            if not self._lanes[lane]:
                del self._lanes[lane]
        if self._lanes:
            wait = self._bucket.wait_for(1)
            self._timer = asyncio.get_running_loop().call_later(wait, self._flush)

    def _spend(self) -> bool:
        return self._bucket.spend(1, time.monotonic())

    def _serve(self, lane: str, line: bytes) -> None:
        self._write(line)
        self._served.pop(lane, None)
        self._served[lane] = time.monotonic()
        if len(self._served) > _MOST_REMEMBERED:
            del self._served[next(iter(self._served))]


def split(text: str, room: int) -> Iterator[str]:
    """Cut text into pieces of at most `room` bytes, at a space if possible and never inside a character."""
    room = max(room, _WIDEST_CHARACTER)
    while len(data := text.encode(errors="replace")) > room:
        piece = data[:room].decode(errors="ignore")
        piece = piece[: piece.rfind(" ") + 1] or piece
        yield piece
        text = text[len(piece) :]
    if text:
        yield text
