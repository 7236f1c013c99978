"""Choosing one's own keys for a game."""

from parlour.app.visit import Visit
from parlour.core.game import GameSpec
from parlour.core.keymap import ENTER, TERMINAL_ACTIONS, TYPE, Bindings, KeyMap, is_browser_key, is_key
from parlour.core.pages import BACK, Entry, KeyRequest, Menu, Offer, Text

_RESET = "reset"


def keys_menu(visit: Visit, game: GameSpec) -> None:
    while chosen := visit.choose(
        lambda: _menu(game, visit.profile.settings.keys_for(game), visit.front.keyboard)
    ):
        if chosen.action == _RESET:
            visit.change_keys(game, {})
        else:
            _rebind(visit, game, chosen.action.removeprefix("key-"))


def _menu(game: GameSpec, keys: KeyMap, in_a_terminal: bool) -> Menu:
    about = {line.actions[0]: line.does for line in keys.lines if len(line.actions) == 1}
    entries = []
    for action, bound in keys.bindings.items():
        if action in TERMINAL_ACTIONS and not in_a_terminal:
            continue
        names = " ".join(key for key in bound if key != "^J" and (in_a_terminal or not is_browser_key(key)))
        entries.append(Entry(f"key-{action}", action.capitalize(), f"{names:12} {about.get(action, '')}"))
    entries.append(Entry(_RESET, "Reset", "all back to the usual keys", gap=True))
    return Menu(f"The keys of {game.name}: choose one to change it", entries)


def _rebind(visit: Visit, game: GameSpec, action: str) -> None:
    """Ask for a key to replace an action's first. If it had a meaning, the two keys change places."""
    keys = visit.profile.settings.keys_for(game)
    old = next(iter(keys.bindings[action]), "")
    verb, _, new = visit.decide(
        KeyRequest(f"Press the new key for “{action}”.\nEsc leaves it as it is.")
    ).partition(" ")
    if verb != TYPE or not is_key(new) or new == old:
        return
    if keys.spells and len(new) == 1 and new.isalpha():
        visit.tell(f"In {game.name} every letter is a guess. Please choose another key.")
        return
    if not _clash_is_resolved(visit, game, action, old, new):
        return
    swaps = {old: new, new: old}
    bindings = {each: [swaps.get(key, key) for key in bound] for each, bound in keys.bindings.items()}
    bindings[action] = bindings[action] or [new]
    visit.change_keys(game, _differences(visit, game, bindings))


def _clash_is_resolved(visit: Visit, game: GameSpec, action: str, old: str, new: str) -> bool:
    # The screen's own map also has the keys that it derives, such as Shift with a direction.
    meanings = visit.screen(game, {}).keys.bindings
    rival = next((each for each, bound in meanings.items() if new in bound), action)
    if rival == action:
        return True
    fate = f"gets {old} in exchange" if old and rival in game.keys.bindings else "loses it"
    offers = Offer("take", "do that", ENTER), Offer(BACK, "cancel")
    return (
        visit.decide(Text(f"{new} now means “{rival}”.\nIf “{action}” takes it, “{rival}” {fate}.", offers))
        != BACK
    )


def _differences(visit: Visit, game: GameSpec, bindings: dict[str, list[str]]) -> Bindings:
    usual = game.keys.for_directions(visit.profile.settings.directions).bindings
    wanted = {action: tuple(filter(None, keys)) for action, keys in bindings.items()}
    return {action: keys for action, keys in wanted.items() if keys != usual[action]}
