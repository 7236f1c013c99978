"""Keys are bound to actions, so a key map is data, and a click or a touch button is just an action.

An action is a verb, perhaps with more after a space: `left`, `draw h 0 1`, `type é`.
"""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

Bindings = Mapping[str, tuple[str, ...]]  # for each action its keys, the one for legends first

# Scripts send ^J for Enter, and so does a terminal for keys typed before the game is up.
ENTER = ("Enter", "^J")
LEAVE = ("q", "Q", "Esc")
HELP = ("?", "F1")
ARROWS = ("Left", "Down", "Up", "Right")
# The verb for a key that is bound to nothing. Hangman's guesses and robots' counts come this way.
TYPE = "type"


class HelpLine(NamedTuple):
    actions: tuple[str, ...]
    does: str
    label: str = ""  # for keys that are too many to list


class KeyMap:
    def __init__(self, bindings: Bindings, lines: tuple[HelpLine, ...]) -> None:
        self.bindings = bindings
        self.lines = lines
        self._actions = {key: action for action, keys in bindings.items() for key in keys}
        self._names: dict[tuple[str, ...], str] = {}

    def action(self, key: str) -> str:
        return self._actions.get(key) or f"{TYPE} {key}"

    def name(self, *actions: str) -> str:
        """What a legend calls the keys of these actions: `q`, or `hjkl`."""
        if actions not in self._names:  # a legend is drawn after every key
            self._names[actions] = self._sets(actions)[0]
        return self._names[actions]

    def help(self) -> list[tuple[str, str]]:
        """For each line of the help, its keys and what they do."""
        rows = []
        for line in self.lines:
            gap = "  " if len(line.actions) > 1 else " "
            rows.append((line.label or gap.join(self._sets(line.actions)), line.does))
        return rows

    def _sets(self, actions: tuple[str, ...]) -> list[str]:
        """The first keys of these actions as one word, then their second keys, and so on."""
        sets = []
        for column in zip_longest(*(self.bindings[action] for action in actions)):
            keys = tuple(key for key in column if key)
            if keys == ARROWS:
                sets.append("arrows")
            elif all(len(key) == 1 for key in keys):
                sets.append("".join(keys))
            elif keys != ("^J",):  # it is only Enter in disguise
                sets.append(" ".join(keys))
        return sets
