"""What Parlour notes about a player unasked: what they last chose in a menu, and how far they have got.

It is a small file of JSON. Losing it costs little, so one that cannot be read is taken for empty, and whoever
reads a value checks it.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.files import read_text, write_text

_MOST_BYTES = 64_000


class Memory:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "memory.json"
        self._topics: dict[str, Any] | None = None

    def recall(self, topic: str) -> dict[str, Any]:
        if self._topics is None:
            self._topics = self._read()
        notes = self._topics.get(topic)
        return notes if isinstance(notes, dict) else {}

    def note(self, topic: str, changes: Mapping[str, Any]) -> None:
        import json

        notes = {**self.recall(topic), **changes}
        # Another copy of Parlour may have noted other topics meanwhile.
        self._topics = {**(self._topics or {}), **self._read(), topic: notes}
        with suppress(OSError, ParlourError):  # it then lasts as long as this visit
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_text(self._path, json.dumps(self._topics))

    def _read(self) -> dict[str, Any]:
        if not os.path.exists(self._path):
            return {}
        import json

        with suppress(ParlourError, ValueError, TypeError, RecursionError):
            return dict(json.loads(read_text(self._path, _MOST_BYTES)))
        return {}
