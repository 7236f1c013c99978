"""Keeping the rest of the hall away from a class."""

from collections.abc import Iterator
from contextlib import contextmanager

from parlour.app.visit import Visit
from parlour.hall import presence


@contextmanager
def in_class(visit: Visit) -> Iterator[None]:
    """Within this block a visitor is not offered as an opponent, and no challenge covers their screen."""
    visit.is_in_class = True
    visit.show_presence(presence.IN_CLASS)
    try:
        yield
    finally:
        visit.is_in_class = False
        visit.show_presence()
