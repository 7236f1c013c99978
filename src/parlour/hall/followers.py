"""Who is waiting for what to change.

A wake-up carries nothing: the follower reads again for itself. So nobody polls, and a lost one costs a delay.
"""

import asyncio

from parlour.hall import presence
from parlour.hall.slot import Slot

# In a full hall someone comes or goes all the time, and each wake-up has every menu drawn again.
_BETWEEN_PRESENCE_CHANGES = 2.0  # seconds
# A request to follow that was sent before a change may be read just after it, from another socket.
_SETTLING = 0.002  # seconds


class Followers:
    def __init__(self) -> None:
        self._topics: dict[Slot, str] = {}
        self._followers: dict[str, set[Slot]] = {}
        self._due: set[str] = set()  # topics whose wake-up is already on its way
        self._presence_told_at = -_BETWEEN_PRESENCE_CHANGES

    def follow(self, slot: Slot, topic: str) -> None:
        """Make this the one topic that a slot follows. An empty topic is none."""
        if before := self._topics.pop(slot, ""):
            self._followers[before].remove(slot)
            if not self._followers[before]:
                del self._followers[before]
        if topic:
            self._topics[slot] = topic
            self._followers.setdefault(topic, set()).add(slot)

    def is_followed(self, topic: str) -> bool:
        return topic in self._followers

    def changed(self, topic: str) -> None:
        if topic in self._due:
            return
        self._due.add(topic)
        loop = asyncio.get_running_loop()
        at = loop.time() + _SETTLING
        if topic == presence.TOPIC:
            at = max(at, self._presence_told_at + _BETWEEN_PRESENCE_CHANGES)
            self._presence_told_at = at
        loop.call_at(at, self._wake, topic)

    def _wake(self, topic: str) -> None:
        self._due.remove(topic)
        for slot in self._followers.get(topic, ()):
            slot.tell("changed")
