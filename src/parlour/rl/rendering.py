"""What `render()` gives: a game as text, or as a picture for a video.

Every picture of one environment has the same size, and its sides are even, as video encoders require.
"""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from parlour.api import DotsView, Game, HangmanView, RobotsView, WormView
from parlour.core import font
from parlour.games.hangman.rules import FULL
from parlour.games.hangman.words.letters import LONGEST

MODES = ["ansi", "rgb_array"]
FRAMES_A_SECOND = 8

Picture = NDArray[np.uint8]  # rows, columns, and red, green and blue

_BACKGROUND = (24, 26, 33)
_GREY = (70, 76, 92)
_WHITE = (235, 235, 230)
_BLUE = (86, 166, 255)
_RED = (255, 112, 96)
_GREEN = (96, 200, 120)
_YELLOW = (245, 200, 80)

_CELL = 12  # pixels, in robots and the worm
_LINE, _BOX = 8, 48  # pixels, in dots
_FONT_DOT = 4  # pixels, in hangman
_HANGMAN_SIZE = (24, 4 + 6 * LONGEST)  # in dots of the font, whose letters take up to six


def checked_mode(mode: str | None, modes: list[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode is None or one of {', '.join(modes)}, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> Any:
    if mode is None:
        gymnasium.logger.warn("render() gives nothing, since the environment was made with no render_mode")
        return None
    if mode == "human":
        print(game, end="\n\n")
        return None
    if mode == "ansi":
        return str(game)
    view = game.view()
    return _PAINTERS[type(view)](view)


def _robots(view: RobotsView) -> Picture:
    cells = _blank(view.rows, view.cols)
    _colour(cells, view.heaps, _YELLOW)
    _colour(cells, view.robots, _RED)
    cells[view.player] = _WHITE if view.eaten else _BLUE
    return _enlarged(cells, _CELL)


def _worm(view: WormView) -> Picture:
    cells = _blank(view.rows, view.cols)
    _colour(cells, view.body, _GREEN)
    _colour(cells, [view.food] if view.food else [], _YELLOW)
    cells[view.body[0]] = _WHITE
    return _enlarged(cells, _CELL)


def _dots(view: DotsView) -> Picture:
    """Dots lie where both coordinates are even, boxes where both are odd, and lines between them."""
    cells = _blank(2 * view.rows + 1, 2 * view.cols + 1)
    cells[::2, ::2] = _GREY
    for kind, row, col in view.drawn:
        if kind == "h":
            cells[2 * row, 2 * col : 2 * col + 3] = _WHITE
        else:
            cells[2 * row : 2 * row + 3, 2 * col] = _WHITE
    for (row, col), seat in view.boxes.items():
        cells[2 * row + 1, 2 * col + 1] = (_BLUE, _RED)[seat]
    heights = [_LINE, _BOX] * view.rows + [_LINE]
    widths = [_LINE, _BOX] * view.cols + [_LINE]
    return cells.repeat(heights, axis=0).repeat(widths, axis=1)


def _hangman(view: HangmanView) -> Picture:
    """The word, the misses under it, and a bar for the energy."""
    cells = _blank(*_HANGMAN_SIZE)
    _write(cells, 2, view.answer or view.mask, _WHITE)
    _write(cells, 10, view.misses, _RED)
    for unit in range(FULL):
        cells[19:22, 2 + 6 * unit : 7 + 6 * unit] = _GREEN if unit < view.energy else _GREY
    return _enlarged(cells, _FONT_DOT)


def _write(cells: Picture, top: int, text: str, colour: tuple[int, int, int]) -> None:
    capitals = "".join(char if char == "ß" else char.upper() for char in text)  # its capital is two letters
    for row, dots in enumerate(font.banner(capitals, "#"), top):
        _colour(cells, [(row, col) for col, dot in enumerate(dots, 2) if dot == "#"], colour)


def _blank(rows: int, cols: int) -> Picture:
    return np.full((rows, cols, 3), _BACKGROUND, np.uint8)


def _colour(cells: Picture, which: Iterable[tuple[int, int]], colour: tuple[int, int, int]) -> None:
    for cell in which:
        cells[cell] = colour


def _enlarged(cells: Picture, times: int) -> Picture:
    return cells.repeat(times, axis=0).repeat(times, axis=1)


_PAINTERS: dict[type, Any] = {RobotsView: _robots, WormView: _worm, DotsView: _dots, HangmanView: _hangman}
