"""The title menu. What lies behind each entry is loaded only when it is chosen."""

import signal

from parlour.app import unfinished
from parlour.app.request import Request
from parlour.app.visit import Choice, Visit
from parlour.core.errors import Interrupted, ParlourError
from parlour.core.game import Choices
from parlour.core.pages import Entry, Menu
from parlour.games import CATALOGUE, NAMES, find_game

_OTHERS = [
    Entry("daily", "Daily", "today's challenge, the same for everyone", key="d", gap=True),
    Entry("learn", "Learn", "to win at dots: lessons, puzzles, practice", key="t"),
    Entry("words", "Words", "hangman in your language, or for a friend", key="f"),
    Entry("scores", "Scores", "tables, charts and replays", key="s"),
    Entry("history", "Past games", "yours, to replay or review", key="p"),
    Entry("demos", "Demos", "watch the machine players", key="m"),
    Entry("settings", "Settings", "colours, sound and your own keys", key="o"),
]
_IN_A_HALL = [
    Entry("watch", "Watch", "someone who is playing now", key="w"),
    Entry("challenge", "Challenge", "a visitor to dots", key="v"),
]
_PRESETS = {listing.name: listing.presets for listing in CATALOGUE}
_REFRESH = 2.0  # seconds between looks at who is playing in a hall


def title(visit: Visit) -> None:
    hall = visit.profile.hall
    while chosen := visit.choose(lambda: _menu(visit), _REFRESH if hall else None):
        try:
            _obey(visit, chosen)
        except ParlourError as error:
            visit.apologise(error)
        except Interrupted as interruption:
            # A visitor has no shell to come back from, so their ^C leaves the game and not the hall.
            if not hall or interruption.signal_number != signal.SIGINT:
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
    menu = Menu("Classic terminal games", entries + _OTHERS, logo="PARLOUR", leave="quit")
    profile = visit.profile
    if not profile.hall:
        return menu
    from parlour.app.watch import who_is_playing

    welcome = f"Welcome, {profile.player}"
    if profile.guest:
        welcome += ". Come with an SSH key to keep scores"
    return menu._replace(
        title=welcome, entries=[*menu.entries, *_IN_A_HALL], footer=who_is_playing(profile.hall)
    )


def _preset(visit: Visit, name: str) -> str:
    """The one last chosen for a game, or else its first, if it has any."""
    remembered = visit.remembered(name).items()
    chosen = [preset for preset, choices in _PRESETS[name].items() if choices.items() <= remembered]
    return next(iter(chosen or _PRESETS[name]), "")


def _obey(visit: Visit, chosen: Choice) -> None:
    action, hall = chosen.action, visit.profile.hall
    if chosen.change:
        names = list(_PRESETS[action])
        preset = names[(names.index(_preset(visit, action)) + chosen.change) % len(names)]
        visit.remember(action, _PRESETS[action][preset])
    elif action in NAMES:
        open_game(visit, action, _PRESETS[action].get(_preset(visit, action), {}))
    elif action == "continue":
        unfinished.continue_latest(visit)
    elif action == "daily":
        from parlour.app import daily

        daily.choose(visit)
    elif action == "words":
        from parlour.app.hangman_menu import hangman_menu

        hangman_menu(visit)
    elif action == "scores":
        from parlour.app import scores

        scores.browse(visit)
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
    elif action == "watch" and hall:
        from parlour.app import watch

        watch.choose(visit, hall)
    elif action == "challenge" and hall:
        from parlour.app import invite

        invite.choose(visit, hall, {})
