"""The hall's own word list, which `parlour serve --words` puts on the front page."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from parlour.hall.hall import Hall
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.word_lists import Deck, WordLists

_log = logging.getLogger("parlour.hall")


@asynccontextmanager
async def offered(title: str, deck: Deck | None, hall: Hall) -> AsyncIterator[None]:
    """Offer this list, or none, in place of any earlier one. Enter it as a door, before the others."""
    with closing(HallDatabase(hall.folder)) as db, db.transaction():
        WordLists(db).close_the_hall_s()
        if deck:
            row = WordLists(db).open_the_hall_s(title, deck)
            hall.membership.list_code, hall.membership.list_title = row.code, row.title
            _log.info("%s is on the front page; for its results: parlour hall report %s", title, row.code)
    yield
