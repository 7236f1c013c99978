"""All the conversations on one server, and which of them the archive has yet to hear of.

A target is a channel's name or a nick, folded.
"""

import logging
from collections.abc import Callable, Iterator

from parlour.irc.archive import Archive
from parlour.irc.config import CHANNEL
from parlour.irc.conversation import DAMAGE, Conversation

# Past these, the conversation that has been idle longest is forgotten.
MOST_CHANNELS = 5000
MOST_PRIVATE = 1000

_log = logging.getLogger(__name__)


class Conversations:
    def __init__(self, server: str, archive: Archive, on_change: Callable[[], None] = lambda: None) -> None:
        """`on_change` is called whenever there is something to save."""
        self.channels: dict[str, Conversation] = {}  # the longest idle first
        self.private: dict[str, Conversation] = {}
        self._server = server
        self._archive = archive
        self._on_change = on_change
        self._unsaved: dict[str, None] = {}  # a set that keeps its order
        self._loaded = False
        self._load()

    def get(self, target: str) -> Conversation | None:
        return self._table_for(target).get(target)

    def touch(self, target: str, conversation: Conversation) -> None:
        """Store a target's new or changed conversation as the latest used, and mark it to be saved."""
        conversations = self._table_for(target)
        conversations.pop(target, None)
        conversations[target] = conversation
        self._mark_unsaved(target)
        most = MOST_PRIVATE if conversations is self.private else MOST_CHANNELS
        if len(conversations) > most:
            self.forget(next(iter(conversations)))

    def forget(self, target: str) -> None:
        del self._table_for(target)[target]
        self._mark_unsaved(target)

    def save(self) -> bool:
        """Save what has changed, and return whether that worked. What is not saved stays due."""
        # To write before reading would put today's winners in place of last year's.
        if not self._loaded and not self._load():
            return False
        if self._unsaved and not self._archive.save(self._server, self._unsaved_states()):
            return False
        self._unsaved.clear()
        return True

    def _load(self) -> bool:
        rows = self._archive.load(self._server)
        if rows is None:
            return False
        for target, state in rows:
            try:
                saved = Conversation.load(state)
                if later := self.get(target):
                    saved.absorb(later)
                self._table_for(target)[target] = saved
            except DAMAGE:
                _log.warning("%s: the saved game of %r is damaged; it starts afresh", self._server, target)
        self._loaded = True
        return True

    def _unsaved_states(self) -> Iterator[tuple[str, str | None]]:
        for target in self._unsaved:
            conversation = self.get(target)
            yield target, conversation.dump() if conversation else None

    def _mark_unsaved(self, target: str) -> None:
        self._unsaved[target] = None
        self._on_change()

    def _table_for(self, target: str) -> dict[str, Conversation]:
        return self.channels if CHANNEL.match(target) else self.private
