"""What the hall runs for a visitor with a browser: the same application, behind the other front end."""

import re
from urllib.parse import urlsplit

from parlour.app import places
from parlour.app.arrival import admit
from parlour.app.visit import Visit
from parlour.core.errors import Interrupted
from parlour.hall import ticket
from parlour.web.front import Elsewhere, WebFront


def in_a_browser(held: ticket.Ticket) -> None:
    """The ticket's words are the first address, and the browser's key."""
    address, key = held.words
    place = urlsplit(address).path
    front = WebFront(descriptor=0)

    def claim(name: str, code: str) -> str:
        name = front.claim(name, code)
        ticket.amend(name, key)
        return name

    visit = Visit(admit(held.name), front, claim)
    front.restyle(visit.profile.settings.theme)
    step = places.arrive
    while True:  # the title menu has no way out, so a visit ends only from outside
        try:
            visit.show_presence()
            step(visit, place if re.fullmatch(f"/{places.PATTERN}", place) else "/")
            place = "/"
        except Elsewhere as elsewhere:
            place = elsewhere.place
        except Interrupted:
            return
        step = places.go


def prepare() -> None:
    """Once, in the usher. What is not loaded here costs each visitor memory of their own."""
    import segno  # noqa: F401
