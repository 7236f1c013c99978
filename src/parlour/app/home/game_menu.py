"""The menu of a game that has none of its own making: its modes, its settings and its demo."""

from parlour.app.play import demo, unfinished
from parlour.app.play.request import last_preset, step_preset
from parlour.app.settings import menu as settings
from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu
from parlour.games import CATALOGUE, find_game, load


def choose(visit: Visit, name: str) -> None:
    listing = CATALOGUE[name]
    if listing.menu:
        load(listing.menu)(visit)
        return
    while chosen := visit.choose(lambda: _menu(visit, name)):
        if chosen.action == "start":
            unfinished.ask_then_play(visit, name)
        elif chosen.action == "mode":
            step_preset(visit, name, chosen.change or 1)
        elif chosen.action == demo.ENTRY.action:
            demo.watch(visit, find_game(name))
        else:
            settings.change(visit, chosen)


def _menu(visit: Visit, name: str) -> Menu:
    listing = CATALOGUE[name]
    in_presets = {choice for choices in listing.presets.values() for choice in choices}
    entries = [
        Entry("start", "Start", listing.about, "1"),
        Entry("mode", "Mode", "", "2", last_preset(visit, name), gap=True),
        *settings.entries_for(visit, [each for each in listing.settings if each.name not in in_presets]),
        demo.ENTRY._replace(gap=True),
    ]
    return Menu(name.capitalize(), entries)
