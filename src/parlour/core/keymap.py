"""Keys are bound to actions, so a key map is data, and a click or a touch button is just an action.

An action is a verb, perhaps with more after a space: `left`, `draw h 0 1`, `type é`.
"""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

Bindings = Mapping[str, tuple[str, ...]]  # for each action its keys, the one for legends first

# Scripts send ^J for Enter, and so does a terminal for keys typed before the game is up.
ENTER = ("Enter", "^J")
TERMINAL_ACTIONS = ("redraw", "save")  # actions that mean nothing in a browser
LEAVE = ("q", "Q", "Esc")
HELP = ("?", "F1")
ARROWS = ("Left", "Down", "Up", "Right")
CURSOR_KEYS = (*ARROWS, "Home", "End", "PgUp", "PgDn")  # which may also come as Shift+Left or Ctrl+Left
NAMED_KEYS = (*CURSOR_KEYS, "Enter", "Esc", "Tab", "Space", "Backspace", "F1")
# The verb for a key that is bound to nothing. Hangman's guesses and robots' counts come this way.
TYPE = "type"
MANUAL, NUMBER_PAD, RING = DIRECTION_SETS = ("manual", "number pad", "ring")


class HelpLine(NamedTuple):
    actions: tuple[str, ...]
    does: str
    label: str = ""  # for keys that are too many to list


class KeyMap:
    def __init__(
        self,
        bindings: Bindings,
        lines: tuple[HelpLine, ...],
        direction_sets: Mapping[str, Bindings] | None = None,
        spells: bool = False,
    ) -> None:
        """A direction set rebinds some actions. In a game that `spells`, letters stay unbound."""
        self.bindings = bindings
        self.lines = lines
        self.spells = spells
        self._direction_sets = direction_sets or {}
        self._actions = {key: action for action, keys in bindings.items() for key in keys}
        self._names: dict[tuple[str, ...], str] = {}

    def action(self, key: str) -> str:
        # Caps Lock may be on, so a capital with no meaning of its own acts as its small letter.
        return self._actions.get(key) or self._actions.get(key.lower()) or f"{TYPE} {key}"

    def name(self, *actions: str) -> str:
        """Return what a legend calls the keys of these actions, such as `q` or `hjkl`."""
        if actions not in self._names:  # a legend is drawn after every key
            self._names[actions] = next(iter(self._sets(actions)), "(no key)")
        return self._names[actions]

    def help(self, without: tuple[str, ...] = ()) -> list[tuple[str, str]]:
        """Return the help as pairs of keys and what they do, less the lines for actions in `without`."""
        rows = []
        for line in self.lines:
            gap = "  " if len(line.actions) > 1 else " "
            if set(line.actions).isdisjoint(without):
                rows.append((line.label or gap.join(self._sets(line.actions)), line.does))
        return rows

    def for_directions(self, direction_set: str) -> "KeyMap":
        return self.rebound(self._direction_sets.get(direction_set, {}))

    def rebound(self, changes: Bindings) -> "KeyMap":
        """Return a key map with new keys for some actions. The other actions lose those keys."""
        if not changes:
            return self
        taken = {key for keys in changes.values() for key in keys}
        bindings = {
            action: changes.get(action, tuple(key for key in keys if key not in taken))
            for action, keys in self.bindings.items()
        }
        return KeyMap(bindings, self.lines, self._direction_sets, self.spells)

    def _sets(self, actions: tuple[str, ...]) -> list[str]:
        """Return the first keys of these actions as one word, then their second keys, and so on."""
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


def is_browser_key(key: str) -> bool:
    """Whether a browser keeps this key for itself: Tab, which moves between buttons, or a control key."""
    return key.startswith(("Tab", "^", "Ctrl"))


def is_key(name: str) -> bool:
    """Whether a front end can ever report a key of this name. ^C and ^Z are the terminal's own."""
    if len(name) == 1:
        return name.isprintable() and name != " "
    modifier, _, plain = name.partition("+")
    if modifier in ("Shift", "Ctrl"):
        return plain in CURSOR_KEYS
    if len(name) == 2 and name[0] == "^":
        return "@" <= name[1] <= "_" and name[1] not in "CZIM["  # ^I, ^M and ^[ are Tab, Enter and Esc
    return name in NAMED_KEYS
