"""Who is waiting for what to change.

A wake-up carries nothing: the follower reads again for itself. So nobody polls, and a lost one costs a delay.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from parlour.hall import presence
from parlour.hall.slot import Slot
from parlour.store.hall.match_rows import ALL_MATCHES, TURNS_OF

# In a full hall these change all the time, and each wake-up has every follower's menu drawn again.
_SECONDS_BETWEEN = {presence.TOPIC: 2.0, ALL_MATCHES: 0.5}
# A request to follow that was sent before a change may be read just after it, from another socket.
_SETTLING = 0.002  # seconds


class Followers:
    def __init__(self, slots_of: Callable[[str], list[Slot]], on_matches_change: Callable[[], None]) -> None:
        self._slots_of = slots_of
        self._on_matches_change = on_matches_change
        self._topics: dict[Slot, str] = {}
        self._followers: dict[str, set[Slot]] = {}
        self._players: set[Slot] = set()  # those who follow a match of their own
        self._events: dict[str, asyncio.Event] = {}  # for bots, which have no slot
        self._due: set[str] = set()  # those of the busy topics whose wake-up is already on its way
        self._told_at = {topic: -seconds for topic, seconds in _SECONDS_BETWEEN.items()}

    def follow(self, slot: Slot, topic: str, as_player: bool = False) -> None:
        """Make this the one topic that a slot follows. An empty topic is none."""
        self._players.discard(slot)
        if before := self._topics.pop(slot, ""):
            self._followers[before].remove(slot)
            self._tell_audience(before)
            if not self._followers[before]:
                del self._followers[before]
        if topic and as_player:
            self._players.add(slot)
        if topic:
            self._topics[slot] = topic
            self._followers.setdefault(topic, set()).add(slot)
            self._tell_audience(topic)

    def leave(self, slot: Slot) -> None:
        """Forget a slot. A player's process may have died between storing a move and saying so."""
        if slot in self._players:
            self.changed(self._topics[slot])
        self.follow(slot, "")

    def next_change(self, topic: str) -> asyncio.Event:
        """An event that is set when the topic next changes."""
        return self._events.setdefault(topic, asyncio.Event())

    def is_followed(self, topic: str) -> bool:
        return topic in self._followers

    def note_connection(self, slot: Slot) -> None:
        """Call this when a slot's browser is lost, and when it is back."""
        if slot in self._topics:
            self._tell_audience(self._topics[slot])

    def changed(self, *topics: str, known_to: Slot | None = None) -> None:
        """Wake the followers of these topics, each once; but not a slot that has made the change itself."""
        loop = asyncio.get_running_loop()
        if ALL_MATCHES in topics:
            self._on_matches_change()
        if prompt := [topic for topic in topics if topic not in _SECONDS_BETWEEN]:
            loop.call_later(_SETTLING, self._wake, prompt, known_to)
        for topic in (_SECONDS_BETWEEN.keys() & topics) - self._due:
            self._due.add(topic)
            self._told_at[topic] = max(
                loop.time() + _SETTLING, self._told_at[topic] + _SECONDS_BETWEEN[topic]
            )
            loop.call_at(self._told_at[topic], self._wake, [topic])

    def all_changed(self, topics: Iterable[str]) -> None:
        self.changed(*topics)

    def _wake(self, topics: Sequence[str], but: Slot | None = None) -> None:
        self._due.difference_update(topics)
        words = {slot: "changed" for topic in topics for slot in self._followers.get(topic, ())}
        for topic in topics:
            if topic in self._events:
                self._events.pop(topic).set()
            if topic.startswith(TURNS_OF):  # everyone follows their own, whatever else they do
                words |= dict.fromkeys(self._slots_of(topic.removeprefix(TURNS_OF)), "turns")
        for slot, word in words.items():
            if slot is not but:
                slot.tell(word)

    def _tell_audience(self, topic: str) -> None:
        """Tell the players of a match which of them are there, and how many others watch."""
        if players := self._followers[topic] & self._players:
            there = [slot for slot in self._followers[topic] if slot.lost_at is None]
            names = [slot.caller.name for slot in there if slot in players]
            for slot in players:
                slot.tell("audience", [names, len(there) - len(names)])
