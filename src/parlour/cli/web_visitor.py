"""What the hall runs for a visitor with a browser: the same application, behind the other front end."""

from collections.abc import Callable
from urllib.parse import urlsplit

from parlour.app import notices
from parlour.app.hall import naming
from parlour.app.hall.arrival import admit, show_notice
from parlour.app.home import menu
from parlour.app.matches import turns
from parlour.app.visit import Visit
from parlour.core.errors import Interrupted
from parlour.hall.workers.client import HallClient
from parlour.store.hall.names import is_guest
from parlour.web.front import Elsewhere, WebFront
from parlour.web.lines import NARROW


def in_a_browser(hall: HallClient) -> None:
    """Run a browser's visit. The ticket's words are its first address, and perhaps NARROW."""
    place = urlsplit(hall.ticket.words[0]).path
    front = WebFront(
        0, NARROW in hall.ticket.words, lambda: "" if is_guest(hall.ticket.name) else hall.ticket.name
    )
    visit = Visit(admit(hall), front, hall)
    visit.after_first_page = lambda: notices.listen(visit)
    visit.take_a_name = lambda: naming.take_a_name(visit, hall)
    turns.follow(visit, hall)
    front.restyle(visit.profile.settings.theme)
    step: Callable[[Visit, str], None] = _arrive
    while True:  # the title menu has no way out, so a visit ends only from outside
        try:
            visit.show_presence()
            step(visit, place)
            place = "/"
        except Elsewhere as elsewhere:
            place = elsewhere.place
        except Interrupted:
            return
        step = menu.go


def _arrive(visit: Visit, place: str) -> None:
    assert visit.hall
    visit.front.at(place)
    show_notice(visit, visit.hall)
    menu.arrive(visit, place)


def prepare() -> None:
    """Load libraries in the fork server. What is not loaded here costs each visitor memory of their own."""
    import segno  # noqa: F401
