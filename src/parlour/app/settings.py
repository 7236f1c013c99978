"""The Settings screen. Each change is written to the settings file at once."""

from parlour.app import rebinding
from parlour.app.visit import Choice, Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Question
from parlour.games import NAMES, find_game
from parlour.games.dots.choices import initial_of, next_initial, read_choice
from parlour.store.settings import WORDS

# For each setting: its label, what it is, and whether it begins a group.
_SETTINGS = {
    "theme": ("Colours", "auto reads on dark and on light", False),
    "sound": ("Sound", "in hangman", False),
    "directions": ("Direction keys", "in robots and the worm", False),
    "language": ("Language", "of hangman's words", True),
    "picture": ("Picture", "what hangman's mistakes draw", False),
    "guard": ("Guard", "robots refuses a fatal step", False),
    "safe_cells": ("Safe cells", "robots marks them around you", False),
    "initial": ("Initial", "marks your boxes in dots", False),
    "lines": ("Lines", "of dots; the manual's are *---*", False),
}
_FOR_DRAWING_IN_TEXT = ("lines", "safe_cells")


def settings_menu(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _menu(visit)):
        try:
            if chosen.action in NAMES:
                rebinding.keys_menu(visit, find_game(chosen.action))
            else:
                visit.change_setting(chosen.action, _changed(visit, chosen))
        except ParlourError as error:
            visit.apologise(error)


def _menu(visit: Visit) -> Menu:
    entries = [
        Entry(name, label, about, setting=_shown(visit, name), gap=gap, needs_keys=name == "directions")
        for name, (label, about, gap) in _SETTINGS.items()
        if visit.front.keyboard or name not in _FOR_DRAWING_IN_TEXT
    ]
    for number, name in enumerate(NAMES, 1):
        entries.append(
            Entry(
                name, f"Keys of {name}", "choose your own", key=str(number), gap=number == 1, needs_keys=True
            )
        )
    footer = "A guest's settings last for this visit" if visit.profile.guest else ""
    return Menu("Settings", entries, footer=footer)


def _shown(visit: Visit, name: str) -> str:
    settings = visit.profile.settings
    if name == "initial":
        return initial_of(settings.choices(), visit.profile.player)
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _changed(visit: Visit, chosen: Choice) -> object:
    name, step = chosen
    value = getattr(visit.profile.settings, name)
    if name in WORDS:
        words = WORDS[name]
        return words[(words.index(value) + (step or 1)) % len(words)]
    if name != "initial":
        return not value
    initial = _shown(visit, name)
    if step:
        return next_initial(initial, step)
    typed = visit.ask(Question("Initial:", initial, limit=8, explanation="One character, to mark your boxes"))
    return read_choice(name, typed or initial)
