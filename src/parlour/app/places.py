"""The places to which an address can lead. When a person is done there, they come to the title menu."""

from parlour.app import daily, friend, invite, series, title, unfinished
from parlour.app.dots_menu import last_chosen
from parlour.app.replay import kept_game, replay
from parlour.app.request import Request
from parlour.app.visit import Visit
from parlour.games import NAMES, find_game

_GAME = "|".join(NAMES)
_ENTRIES = "daily|friend|learn|words|tables|history|demos|settings|watch|challenge|devices|name|continue|dots"
# Of all the addresses, without their first slash.
PATTERN = rf"(?:{_ENTRIES}|(?:play|daily)/(?:{_GAME})|replay/[0-9]{{1,15}}|join/[0-9a-f]{{12}}|)"


def arrive(visit: Visit, place: str) -> None:
    """A visit's first place."""
    if place == "/":
        title.title(visit)
        return
    visit.front.at(place)
    if invite.go_back_to_game(visit):
        place = "/"
    go(visit, place)


def go(visit: Visit, place: str) -> None:
    """The place matches PATTERN."""
    visit.front.at(place)
    with title.back_to_the_menu(visit):
        _enter(visit, *place.split("/")[1:])
    title.menu(visit)


def _enter(visit: Visit, kind: str, detail: str = "") -> None:
    if kind == "play":
        _play(visit, detail)
    elif kind == "daily" and detail:
        daily.play(visit, find_game(detail))
    elif kind == "replay":
        found = kept_game(visit.profile, int(detail))
        replay(visit, found.game, found.match)
    elif kind == "join" and visit.profile.hall:
        friend.join(visit, visit.profile.hall, detail)
    elif kind:
        title.enter(visit, kind)


def _play(visit: Visit, name: str) -> None:
    """Straight in: to the unfinished game if there is one, and else to a new one like the last."""
    game = find_game(name)
    if journal := unfinished.claim_latest(visit, f"{name}-game"):
        series.resume(visit, game, journal)
    else:
        choices = last_chosen(visit) if name == "dots" else title.preset_choices(visit, name)
        series.play(visit, Request(game, choices))
