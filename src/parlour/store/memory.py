"""What Parlour notes about a player unasked: what they last chose in a menu, and how far they have got.

It is a small file of JSON, which may hold anything, so whoever reads a value checks it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.store.json_file import read_object, write_object

_COUNTS = ("puzzles",)  # topics whose notes add up when two memories become one
_ABSORBED = "absorbed"  # a topic: the memories that have been added to this one


class Memory:
    def __init__(self, folder: Path, before_writing: Callable[[], None] = lambda: None) -> None:
        self._before_writing = before_writing
        self._path = folder / "memory.json"
        self._topics: dict[str, Any] | None = None

    def recall(self, topic: str) -> dict[str, Any]:
        if self._topics is None:
            self._topics = read_object(self._path)
        notes = self._topics.get(topic)
        return notes if isinstance(notes, dict) else {}

    def note(self, topic: str, changes: Mapping[str, Any]) -> None:
        self._before_writing()
        notes = {**self.recall(topic), **changes}
        # Another copy of Parlour may have noted other topics meanwhile.
        self._topics = {**(self._topics or {}), **read_object(self._path), topic: notes}
        with suppress(ParlourError):  # it then lasts as long as this visit
            write_object(self._path, self._topics)

    def absorb(self, other: "Memory", label: str) -> bool:
        """Add another's notes, once for each label, and say whether it had any. In a conflict ours stand."""
        theirs = [topic for topic in read_object(other._path) if other.recall(topic)]
        if not theirs or label in self.recall(_ABSORBED):
            return bool(theirs)
        topics = {**read_object(self._path), _ABSORBED: {**self.recall(_ABSORBED), label: True}}
        for topic in theirs:
            topics[topic] = {**other.recall(topic), **self.recall(topic)}
            for name, count in other.recall(topic).items():
                if topic in _COUNTS and type(count) is type(self.recall(topic).get(name)) is int:
                    topics[topic][name] += count
        write_object(self._path, topics)
        self._topics = topics
        return True
