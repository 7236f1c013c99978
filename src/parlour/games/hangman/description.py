"""Hangman's board as plain data, for a front end that draws it by itself."""

from parlour.core.keymap import TYPE
from parlour.core.screen import BoardData
from parlour.games.hangman import drawing
from parlour.games.hangman.appearance import label
from parlour.games.hangman.keyboards import rows_of_keys
from parlour.games.hangman.rules import HIDDEN, HangmanView

_AWARDS = 4  # how many of the latest awards are shown


class HangmanBoard(BoardData):
    energy: int
    gentle: bool  # the picture is balloons, and no gallows
    solved: bool
    state: str  # a word above the tiles, such as HANGED
    tone: str  # of that word
    spoken: str
    clue: str
    tiles: list[tuple[str, str]]  # text and state
    paused: bool
    letters: list[tuple[str, str, str]]  # letter, label and state
    keyboard: list[int]  # how many of those are in each row
    awards: list[tuple[str, int, int]]  # kind, amount and number
    past: list[tuple[str, str]]  # word and fate


def describe(
    view: HangmanView, *, paused: bool, about: str, gentle: bool, state: str, tone: str
) -> HangmanBoard:
    tiles = [] if paused else [(text, _tile_state(text, style)) for text, style in drawing.cells(view, "you")]
    spoken = ", ".join("blank" if kind == "hidden" else text for text, kind in tiles)
    playable = "" if view.answer or paused else view.alphabet
    rows = rows_of_keys(view.language, view.alphabet)
    played = view.hits + view.misses
    awards = [(kind, amount, number) for number, (kind, amount) in enumerate(view.awards)]
    return {
        "game": "hangman",
        "about": about,
        "gentle": gentle,
        "state": state,
        "tone": tone,
        "energy": view.energy,
        "tiles": [("" if kind == "hidden" else text, kind) for text, kind in tiles],
        "spoken": f"The word: {spoken}",
        "clue": view.clue,
        "paused": paused,
        "letters": [(letter, label(letter, view.letters), _state(view, letter)) for letter in "".join(rows)],
        "keyboard": [len(row) for row in rows],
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
        "status": "Dashed letters are free points" if view.free and playable else "",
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
