"""The table of routes: every entry of the title menu, with its key, and every address of a browser.

A route's screen is loaded only when someone goes there, so that the menu is up at once.
"""

from collections.abc import Callable
from typing import NamedTuple

from parlour.app.play.request import last_preset
from parlour.app.visit import Visit
from parlour.core.pages import Entry
from parlour.games import CATALOGUE, NAMES, Listing, load
from parlour.store.journal_files import UNFINISHED, journals, unclaimed


def _always(visit: Visit) -> bool:
    return True


class Route(NamedTuple):
    place: str  # a pattern, such as /replay/[0-9]+. Its second part, if any, is passed to the screen.
    screen: str  # MODULE:FUNCTION, which is called with the visit
    entry: Entry | None = None  # for the title menu; the place is then no pattern
    needs_hall: bool = False  # the screen is then passed the hall too
    condition: Callable[[Visit], object] = _always  # for having this route at all
    # Gives the entry as this person sees it, or None to leave it out of their menu.
    fill_in: Callable[[Visit, Entry], Entry | None] = lambda visit, entry: entry
    about: str = ""  # a game's name, which the screen is passed

    def is_open_to(self, visit: Visit) -> bool:
        return bool((visit.hall or not self.needs_hall) and self.condition(visit))

    def follow(self, visit: Visit, place: str) -> None:
        """Show this route's screen, and return when the person leaves it."""
        visit.front.at(place)
        hall = [visit.hall] if self.needs_hall else []
        load(self.screen)(visit, *hall, *([self.about] if self.about else place.split("/")[2:]))


def _game_routes(listing: Listing) -> list[Route]:
    """A terminal has rows for the game and its menu. A browser has them on a card, with its daily."""
    name, number = listing.name, list(NAMES).index(listing.name) + 1
    picture = name if listing.has_picture else ""
    entry = Entry(name, name.capitalize(), listing.about, str(number), gap=number == 1, picture=picture)
    routes = [
        Route(f"/play/{name}", "parlour.app.play.unfinished:play_at_once", entry, condition=_is_in_a_browser)
    ]
    if listing.opens_with_menu:
        routes.append(Route(f"/{name}", listing.menu, entry, condition=_is_at_a_terminal))
    else:
        screen = "parlour.app.play.unfinished:ask_then_play"
        routes.append(Route(f"/play/{name}", screen, entry, condition=_is_at_a_terminal, fill_in=_add_preset))
    if listing.has_picture:
        daily = Entry(f"daily:{name}", "Daily", card=name)
        screen = "parlour.app.daily:play"
        routes.append(
            Route(f"/daily/{name}", screen, daily, condition=_is_in_a_browser, fill_in=_add_daily_state)
        )
    if listing.more:
        key, about = listing.more
        more = Entry(f"more:{name}", "More", about, key, card=name)
        # There the game's own row leads to its menu.
        has_it = _is_in_a_browser if listing.opens_with_menu else _always
        routes.append(
            Route(f"/{name}", "parlour.app.home.game_menu:choose", more, condition=has_it, about=name)
        )
    return routes


def _add_daily_state(visit: Visit, entry: Entry) -> Entry:
    from parlour.app.results.dailies import state_today

    return entry._replace(detail=state_today(visit.profile, entry.card))


def _add_preset(visit: Visit, entry: Entry) -> Entry:
    return entry._replace(setting=last_preset(visit, entry.action))


def _add_unfinished(visit: Visit, entry: Entry) -> Entry | None:
    latest = next(unclaimed(journals(visit.profile.games, UNFINISHED)), None)
    if latest is None:
        return None
    game, _, _ = latest.name.partition("-")
    return entry._replace(detail=f"your unfinished game of {game}")


def _is_in_a_browser(visit: Visit) -> bool:
    return not visit.front.keyboard


def _is_at_a_terminal(visit: Visit) -> bool:
    return visit.front.keyboard


def _add_name(visit: Visit, entry: Entry) -> Entry:
    assert visit.hall
    if visit.hall.ticket.could_lose_name:
        entry = entry._replace(detail="get a recovery code, in case you lose this device")
    return entry


def _add_list_title(visit: Visit, entry: Entry) -> Entry:
    assert visit.hall
    return entry._replace(label=visit.hall.ticket.list_title[:20])


_GAME = f"(?:{'|'.join(NAMES)})"
_NUMBER = "[0-9]{1,15}"
_SOMEONE = Entry("someone", "Play someone", "now or over days; a friend needs only a phone", key="f")

_LISTS = "parlour.app.hangman.lists"

# An address leads to the first open route that matches it. The menu has its entries in this order.
ROUTES = (
    Route(
        "/list",
        f"{_LISTS}.joining:open_hall_list",
        Entry("list", "", "this hall's word list", key="0"),
        needs_hall=True,
        condition=lambda visit: visit.hall and visit.hall.ticket.list_code,
        fill_in=_add_list_title,
    ),
    Route(f"/play/{_GAME}", "parlour.app.play.unfinished:play_at_once"),
    Route(f"/daily/{_GAME}", "parlour.app.daily:play"),
    Route(f"/replay/{_NUMBER}", "parlour.app.results.replay:replay_by_number"),
    Route("/analyse", "parlour.app.dots.importing:analysis_menu"),
    Route("/analyse/[0-9]{1,2}x[0-9]{1,2}-[A-Za-z0-9_-]{1,196}", "parlour.app.dots.importing:open_link"),
    Route(f"/match/{_NUMBER}", "parlour.app.matches.visiting:open_match", needs_hall=True),
    Route("/join/[0-9a-f]{12}", "parlour.app.matches.visiting:open_link", needs_hall=True),
    Route(f"/seat/{_NUMBER}-[0-9a-f]{{16}}", "parlour.app.matches.visiting:open_seat_link", needs_hall=True),
    Route("/matches", "parlour.app.matches.play_someone:your_games", needs_hall=True),
    Route("/ladder", "parlour.app.matches.ladder:choose", needs_hall=True),
    Route("/member/[a-z0-9_-]{1,16}", "parlour.app.matches.ladder:show_member", needs_hall=True),
    Route("/tournaments", "parlour.app.matches.tournaments:choose", needs_hall=True),
    Route(f"/tournament/{_NUMBER}", "parlour.app.matches.tournaments:show", needs_hall=True),
    # Addresses of release 1.1.0.
    Route("/friend", "parlour.app.matches.play_someone:choose", needs_hall=True),
    Route("/challenge", "parlour.app.matches.play_someone:choose", needs_hall=True),
    Route(
        "/continue",
        "parlour.app.play.unfinished:continue_latest",
        Entry("continue", "Continue", key="c"),
        fill_in=_add_unfinished,
    ),
    *(route for listing in CATALOGUE.values() for route in _game_routes(listing)),
    Route(
        "/daily",
        "parlour.app.daily:choose",
        Entry(
            "daily",
            "Daily",
            "today's challenge, the same for everyone",
            key="d",
            gap=True,
            in_navigation=True,
        ),
    ),
    Route("/someone", "parlour.app.matches.play_someone:choose", _SOMEONE, needs_hall=True),
    Route(
        "/someone",
        "parlour.app.matches.play_someone:explain_hosting",
        _SOMEONE,
        condition=lambda visit: not visit.hall,
    ),
    Route(
        "/code",
        f"{_LISTS}.joining:ask_for_a_code",
        Entry("code", "Class code", "play your teacher's words", key="i"),
        needs_hall=True,
        condition=_is_in_a_browser,  # a terminal has no row to spare, and finds it in hangman's menu
    ),
    Route("/words", "parlour.app.hangman.menu:hangman_menu"),
    Route("/learn", "parlour.app.dots.lessons:learn"),
    Route("/history", "parlour.app.play.past_games:past_games"),
    Route("/demos", "parlour.app.play.demo:choose"),
    Route(
        "/tables",
        "parlour.app.play.past_games:scores_and_past_games",
        Entry("tables", "Scores", "the tables, and your past games", key="s", in_navigation=True),
    ),
    Route(
        "/settings",
        "parlour.app.settings.menu:settings_menu",
        Entry("settings", "Settings", "colours, sound and your own keys", key="o", in_navigation=True),
    ),
    Route(
        "/watch",
        "parlour.app.hall.watch:choose",
        Entry("watch", "Watch", "someone who is playing now", key="w", in_navigation=True),
        needs_hall=True,
    ),
    Route("/list/[A-Za-z]{1,20}", f"{_LISTS}.joining:open_link", needs_hall=True),
    Route("/lists/[a-z-]{1,20}", f"{_LISTS}.owning:my_lists", needs_hall=True),
    Route("/lists", f"{_LISTS}.owning:my_lists", needs_hall=True),
    Route(
        "/devices",
        "parlour.app.hall.devices:manage",
        Entry("devices", "Your name", "its devices and its recovery code", key="a", in_navigation=True),
        fill_in=_add_name,
        needs_hall=True,
        condition=lambda visit: not visit.profile.guest,
    ),
    Route(
        "/recovery",
        "parlour.app.hall.devices:show_recovery_code",
        Entry("recovery", "Recovery code", "without one, losing this device loses your name", key="r"),
        needs_hall=True,
        condition=lambda visit: visit.hall and visit.hall.ticket.could_lose_name and _is_in_a_browser(visit),
    ),
    Route(
        "/name",
        "parlour.app.hall.naming:choose",
        Entry("name", "Your name", "take one, to stand on the tables", key="n", in_navigation=True),
        needs_hall=True,
        condition=lambda visit: visit.profile.guest and visit.take_a_name,
    ),
)
PLACES = ("/", *(route.place for route in ROUTES))
