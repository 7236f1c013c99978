"""The title menu. What lies behind each entry is loaded only when it is chosen."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from parlour.app import unfinished
from parlour.app.request import Request
from parlour.app.visit import Choice, Visit
from parlour.core.errors import Interrupted, ParlourError
from parlour.core.game import Choices
from parlour.core.pages import Entry, Menu
from parlour.games import CATALOGUE, NAMES, find_game

_OTHERS = [
    Entry("daily", "Daily", "today's challenge, the same for everyone", key="d", gap=True),
    Entry("friend", "Play a friend", "who needs only a phone", key="f"),
    Entry("learn", "Learn", "to win at dots: lessons, puzzles, practice", key="t"),
    Entry("words", "Words", "hangman in your language, or your own", key="e"),
    Entry("tables", "Scores", "tables, charts and replays", key="s"),
    Entry("history", "Past games", "yours, to replay or review", key="p"),
    Entry("demos", "Demos", "watch the machine players", key="m"),
    Entry("settings", "Settings", "colours, sound and your own keys", key="o"),
]
_PRESETS = {listing.name: listing.presets for listing in CATALOGUE}
_REFRESH = 2.0  # seconds between looks at who is playing in a hall


def title(visit: Visit) -> None:
    if visit.profile.hall:
        from parlour.app import lobby

        with back_to_the_menu(visit):
            lobby.greet(visit)
    menu(visit)


def menu(visit: Visit) -> None:
    while True:
        visit.front.at("/")
        chosen = visit.choose(lambda: _menu(visit), _REFRESH if visit.profile.hall else None)
        if chosen is None:
            return
        with back_to_the_menu(visit):
            if chosen.change:
                _step_preset(visit, chosen)
            else:
                enter(visit, chosen.action)


@contextmanager
def back_to_the_menu(visit: Visit) -> Iterator[None]:
    try:
        yield
    except ParlourError as error:
        visit.apologise(error)
    except Interrupted as interruption:
        # A visitor has no shell to come back from, so their ^C leaves the game and not the hall.
        if not visit.profile.hall or interruption.signal_number != signal.SIGINT:
            raise
        visit.show_presence()


def open_game(visit: Visit, name: str, choices: Choices) -> None:
    """What a game's entry does, and its command with no arguments."""
    if name == "dots":  # its manual gives it a menu of its own
        from parlour.app.dots_menu import dots_menu

        dots_menu(visit)
    else:
        unfinished.continue_or_play(visit, Request(find_game(name), choices))


def _menu(visit: Visit) -> Menu:
    entries = []
    if kept := next(unfinished.waiting(visit), None):
        game = kept.name.partition("-")[0]
        entries.append(Entry("continue", "Continue", f"your unfinished game of {game}", key="c"))
    for number, (name, _, about, _) in enumerate(CATALOGUE, 1):
        preset = _preset(visit, name)
        entries.append(Entry(name, name.capitalize(), about, str(number), preset, gap=number == 1))
    usual = Menu("Classic terminal games", entries + _OTHERS, logo="PARLOUR", leave="quit")
    profile = visit.profile
    if not profile.hall:
        return usual
    from parlour.app import lobby

    return lobby.furnish(usual, visit, profile.hall)


def _preset(visit: Visit, name: str) -> str:
    """The one last chosen for a game, or else its first, if it has any."""
    remembered = visit.remembered(name).items()
    chosen = [preset for preset, choices in _PRESETS[name].items() if choices.items() <= remembered]
    return next(iter(chosen or _PRESETS[name]), "")


def preset_choices(visit: Visit, name: str) -> Choices:
    return _PRESETS[name].get(_preset(visit, name), {})


def _step_preset(visit: Visit, chosen: Choice) -> None:
    name, step = chosen
    presets = list(_PRESETS[name])
    preset = presets[(presets.index(_preset(visit, name)) + step) % len(presets)]
    visit.remember(name, _PRESETS[name][preset])


def enter(visit: Visit, action: str) -> None:
    """What choosing an entry does."""
    hall = visit.profile.hall
    plays_at_once = action in NAMES and action != "dots"
    visit.front.at(f"/play/{action}" if plays_at_once else f"/{action}")
    if action in NAMES:
        open_game(visit, action, preset_choices(visit, action))
    elif action == "continue":
        unfinished.continue_latest(visit)
    elif action == "daily":
        from parlour.app import daily

        daily.choose(visit)
    elif action == "words":
        from parlour.app.hangman_menu import hangman_menu

        hangman_menu(visit)
    elif action == "tables":
        from parlour.app import scores

        scores.browse(visit)
    elif action == "friend":
        from parlour.app.friend import play_a_friend

        play_a_friend(visit)
    elif action == "learn":
        from parlour.app.learn import learn

        learn(visit)
    elif action == "history":
        from parlour.app.history import past_games

        past_games(visit)
    elif action == "demos":
        from parlour.app import demo

        demo.choose(visit)
    elif action == "settings":
        from parlour.app.settings import settings_menu

        settings_menu(visit)
    elif hall:
        from parlour.app import lobby

        lobby.obey(visit, hall, action)
