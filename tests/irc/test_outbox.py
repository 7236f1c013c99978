import asyncio
import time

from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.irc.outbox import BURST, LONGEST_LANE, MOST_LANES, Outbox, split


def test_a_burst_then_the_rate_and_the_quiet_lane_first():
    async def main():
        sent, began = asyncio.Queue(), time.monotonic()
        outbox = Outbox(sent.put_nowait, rate=20)
        for lane in "aaaaaabbbc":
            outbox.put(lane, lane)
        assert sent.qsize() == BURST
        assert "".join([await sent.get() for _ in range(10)]) == "aaaabcabab"
        assert time.monotonic() - began >= 6 / 20

    asyncio.run(main())


def test_the_queue_is_bounded():
    async def main():
        outbox = Outbox(lambda line: None, rate=1e-6)
        taken = [outbox.put("flood", b"") for _ in range(1000) if outbox.has_room("flood")]
        assert len(taken) == BURST + LONGEST_LANE
        others = [outbox.put(str(lane), b"") for lane in range(1000) if outbox.has_room(str(lane))]
        assert len(others) == MOST_LANES - 1

    asyncio.run(main())


def test_a_line_is_cut_at_a_space():
    assert list(split("one two three", 9)) == ["one two ", "three"]


@settings(derandomize=True, deadline=None)
@given(st.text("a é語🂡"), st.integers(4, 20))
def test_splitting_loses_nothing_and_fits(text, room):
    pieces = list(split(text, room))
    assert "".join(pieces) == text
    assert all(0 < len(piece.encode()) <= room for piece in pieces)
