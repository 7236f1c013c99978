"""The keys of robots, and the move that each action makes."""

from parlour.core.keymap import CURSOR_KEYS, NUMBER_PAD, RING, HelpLine, KeyMap
from parlour.games.robots.rules import TELEPORT, ZAP

_STRAIGHT = {"left": "h", "down": "j", "up": "k", "right": "l"}
_DIAGONAL = {"up-left": "y", "up-right": "u", "down-left": "b", "down-right": "n"}
DIRECTIONS = _STRAIGHT | _DIAGONAL
STEPS = DIRECTIONS | {"wait": "."}
ACTIONS = {move: action for action, move in STEPS.items()} | {ZAP: "zap", TELEPORT: "teleport"}
_CURSOR = ("Left", "Down", "Up", "Right", "Home", "PgUp", "End", "PgDn")  # in the order of DIRECTIONS
_COUNTS = HelpLine((), "repeat the next move; a key with no use cancels", "0-9")


def _directions(keys: str) -> dict[str, tuple[str, ...]]:
    """Bind each of DIRECTIONS to one of these keys, and to its cursor key, which works with every set."""
    return dict(zip(DIRECTIONS, zip(keys, _CURSOR, strict=True), strict=True))


KEYS = KeyMap(
    {
        **_directions("hjklyubn"),
        "wait": (".",),
        "go": ("g",),
        "zap": ("z",),
        "teleport": ("t",),
        "sit": ("s",),
        "dots": ("d",),
        "cells": ("v",),
        "safe": ("?", "m"),
        "hint": ("Tab",),
        "help": ("i", "F1"),
        "redraw": ("^R",),
        "quit": ("q",),
    },
    (
        HelpLine(tuple(_STRAIGHT), "left, down, up, right; or click that way"),
        HelpLine(tuple(_DIAGONAL), "up-left, up-right, down-left, down-right"),
        HelpLine(("wait",), "stand still for a turn; or click on yourself"),
        _COUNTS,
        HelpLine((), "go as far as possible, even to your death", "Shift+direction"),
        HelpLine((), "go until next to something", "Ctrl+direction"),
        HelpLine(("go",), "the same, with the direction that follows"),
        HelpLine(("zap",), "zap the robots next to you (one charge)"),
        HelpLine(("teleport",), "teleport: free with a charge, else risky"),
        HelpLine(("sit",), "sit and watch, to the end of the level"),
        HelpLine(("dots",), "show dots around you; again for more, or none"),
        HelpLine(("cells",), "show the key of each safe cell around you"),
        HelpLine(("safe",), "list the safe moves"),
        HelpLine(("hint",), "hint (the game is then unranked)"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game and record the score"),
    ),
    {
        NUMBER_PAD: {**_directions("42867913"), "wait": ("5", ".")},
        # The ring takes the keys of four other actions, which move to keys that are free.
        RING: {
            **_directions("axwdqezc"),
            "wait": ("s", "."),
            "zap": ("Space",),
            "sit": ("p",),
            "dots": ("o",),
            "quit": ("Esc",),
        },
    },
)


def with_shift_and_control(keys: KeyMap) -> KeyMap:
    """Add bindings so that each key for a direction also dashes with Shift, and runs with Ctrl."""
    derived = {}
    for direction in DIRECTIONS:
        letters = [key.upper() for key in keys.bindings[direction] if len(key) == 1 and key.islower()]
        cursor_keys = [key for key in keys.bindings[direction] if key in CURSOR_KEYS]
        derived[f"dash {direction}"] = (*letters, *(f"Shift+{key}" for key in cursor_keys))
        derived[f"run {direction}"] = (
            *(f"^{key}" for key in letters),
            *(f"Ctrl+{key}" for key in cursor_keys),
        )
    digits_are_taken = any(key.isdigit() for bound in keys.bindings.values() for key in bound)
    lines = tuple(line for line in keys.lines if not (line is _COUNTS and digits_are_taken))
    return KeyMap({**derived, **keys.bindings}, lines)
