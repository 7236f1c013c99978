"""Hangman's board as plain data, for a front end that draws it by itself."""

from typing import Any

from parlour.core.keymap import TYPE
from parlour.games.hangman import drawing
from parlour.games.hangman.appearance import label
from parlour.games.hangman.rules import HIDDEN, HangmanView

_AWARDS = 4  # the latest ones, which are shown


def describe(view: HangmanView, paused: bool) -> dict[str, Any]:
    tiles = [] if paused else [(text, _tile_state(text, style)) for text, style in drawing.cells(view, "you")]
    spoken = ", ".join("blank" if state == "hidden" else text for text, state in tiles)
    playable = "" if view.answer or paused else view.alphabet
    played = view.hits + view.misses
    awards = [(kind, amount, number) for number, (kind, amount) in enumerate(view.awards)]
    return {
        "game": "hangman",
        "energy": view.energy,
        "tiles": [("" if state == "hidden" else text, state) for text, state in tiles],
        "spoken": f"The word: {spoken}",
        "clue": view.clue,
        "letters": [(letter, label(letter, view.letters), _state(view, letter)) for letter in view.alphabet],
        "awards": awards[::-1][:_AWARDS],
        "past": [(each.word, drawing.verdict(each)[0]) for each in view.past if len(view.past) > 1],
        "solved": view.solved and not view.done,
        "facts": [
            ("Score", view.score),
            ("Max", view.maximum),
            ("Chain", view.chain),
            ("Streak", view.streak),
            ("Victories", view.victories),
        ],
        "status": "Dashed letters are free: play them to build a chain" if view.free and playable else "",
        "news": f"{_last_guess(view)}{spoken}. Energy {view.energy}, score {view.score}.",
        "actions": [f"{TYPE} {letter}" for letter in playable if letter not in played],
    }


def _tile_state(text: str, style: str) -> str:
    if text.startswith(HIDDEN):
        return "hidden"
    return "missed" if style == "foe" else "found"


def _state(view: HangmanView, letter: str) -> str:
    kinds = {"right": view.hits, "wrong": view.misses, "free": view.free}
    return next((kind for kind, letters in kinds.items() if letter in letters), "")


def _last_guess(view: HangmanView) -> str:
    if not view.last:
        return ""
    letter = view.hits[-1] if view.last == "right" else view.misses[-1]
    return f"{label(letter, view.letters)} is {view.last}. "
