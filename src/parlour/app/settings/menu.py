"""The Settings screen. Each change is written to the settings file at once."""

from collections.abc import Iterable

from parlour.app.settings import key_bindings
from parlour.app.visit import Choice, Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Question, stepped
from parlour.core.text import first_initial, next_initial, read_initial
from parlour.games import CATALOGUE, NAMES, Setting, find_game
from parlour.store.settings import WORDS

_GENERAL = (
    Setting("theme", "Colours", "auto reads on dark and on light"),
    Setting("directions", "Direction keys", "in the games that you steer"),
)


def settings_menu(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _menu(visit)):
        try:
            if chosen.action in NAMES:
                key_bindings.keys_menu(visit, find_game(chosen.action))
            else:
                change(visit, chosen)
        except ParlourError as error:
            visit.apologise(error)


def entries_for(visit: Visit, settings: Iterable[Setting]) -> list[Entry]:
    return [
        Entry(name, label, about, setting=_shown(visit, name), needs_keys=name == "directions")
        for name, label, about, terminal_only in settings
        if visit.front.keyboard or not terminal_only
    ]


def change(visit: Visit, chosen: Choice) -> None:
    visit.change_setting(chosen.action, _changed(visit, chosen))


def _menu(visit: Visit) -> Menu:
    of_games = dict.fromkeys(setting for listing in CATALOGUE.values() for setting in listing.settings)
    first, *others = entries_for(visit, of_games)
    entries = [*entries_for(visit, _GENERAL), first._replace(gap=True), *others]
    for number, name in enumerate(NAMES, 1):
        entries.append(
            Entry(
                name, f"Keys of {name}", "choose your own", key=str(number), gap=number == 1, needs_keys=True
            )
        )
    footer = "A guest's settings last for this visit" if visit.profile.keeps_nothing else ""
    return Menu("Settings", entries, footer=footer)


def _shown(visit: Visit, name: str) -> str:
    settings = visit.profile.settings
    if name == "initial":
        return settings.initial or first_initial(visit.profile.player)
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _changed(visit: Visit, chosen: Choice) -> object:
    name, step = chosen
    value = getattr(visit.profile.settings, name)
    if name in WORDS:
        words = WORDS[name]
        return stepped(words, value, step or 1)
    if name != "initial":
        return not value
    initial = _shown(visit, name)
    if step:
        return next_initial(initial, step)
    typed = visit.ask(Question("Initial:", initial, limit=8, explanation="One character, to mark your boxes"))
    return read_initial(typed or initial)
