"""Looking on: at a recorded game, or at one that is being played."""

import time
from collections.abc import Callable
from typing import Any

from parlour.core.frame import Frame, Size
from parlour.core.game import Game
from parlour.core.match import Match, Move
from parlour.core.screen import Binding, Screen
from parlour.terminal.dialogs import draw_help
from parlour.terminal.driver import Terminal

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_SHORTEST_WAIT, _LONGEST_WAIT = 0.03, 1.0
_LOOK_EVERY = 0.04  # seconds, at a live game
BINDINGS = (
    Binding("pause", ("Space", "p"), "pause, or go on"),
    Binding("back", ("Left", "h"), "one move back"),
    Binding("forward", ("Right", "l"), "one move on"),
    Binding("faster", ("Up", "k", "+"), "faster"),
    Binding("slower", ("Down", "j", "-"), "slower"),
    Binding("rewind", ("PgUp", "["), "a tenth of the game back"),
    Binding("skip", ("PgDn", "]"), "a tenth of the game on"),
    Binding("start", ("Home", "g"), "to the start"),
    Binding("end", ("End", "G"), "to the end"),
    Binding("help", ("?", "F1"), "this help"),
    Binding("redraw", ("^L",), "redraw the screen"),
    Binding("quit", ("q", "Q", "Esc"), "leave"),
)
_ACTIONS = {key: binding.action for binding in BINDINGS for key in binding.keys}


def wait_before(moves: list[Move], index: int) -> float:
    """The seconds before a move: as it was played, but with no long thought and nothing too quick to see."""
    millis = moves[index].millis - (moves[index - 1].millis if index else 0)
    return min(max(millis / 1000, _SHORTEST_WAIT), _LONGEST_WAIT)


def draw_for_onlooker(frame: Frame, screen: Screen[Any], match: Match) -> None:
    """A game that is too large for the onlooker's terminal is seen through a window that follows the play."""
    view, screen.abandoned = match.rules.view(None), match.quitter is not None
    needs = screen.needs(view)
    if frame.size.holds(needs):
        screen.draw(view, frame)
    else:
        whole = Frame(
            Size(max(needs.rows, frame.size.rows), max(needs.cols, frame.size.cols)), frame.ascii_only
        )
        screen.draw(view, whole)
        frame.show_part(whole)
        frame.centre(frame.size.rows - 1, (f" {screen.caption} ", "accent reverse"))
    frame.cursor = None


class Replay:
    def __init__(self, terminal: Terminal, game: Game, whole: Match) -> None:
        self._terminal, self._game, self._whole = terminal, game, whole
        self._screen = game.screen(whole.setup.options)
        self._shown = Match(game.rules, whole.setup)
        self._place = 0  # the number of moves to show
        self._speed = _SPEEDS.index(1)
        self._paused = self._helping = False

    def run(self) -> None:
        moves = self._whole.moves
        since = time.monotonic()  # when the move now shown fell due
        while True:
            if not self._terminal.has_keys:
                self._paint()
            running = not (self._paused or self._helping) and self._place < len(moves)
            key = self._terminal.key(max(since + self._wait() - time.monotonic(), 0) if running else None)
            if not running:
                since = time.monotonic()
            since = max(since, time.monotonic() - _LONGEST_WAIT / _SPEEDS[0] - 1)
            while running and self._place < len(moves) and time.monotonic() >= since + self._wait():
                since += self._wait()
                self._place += 1
            if key and self._helping:
                self._helping = False
            elif _ACTIONS.get(key) == "quit":
                return
            elif key in _ACTIONS:
                self._act(_ACTIONS[key])
                since = time.monotonic()

    def _wait(self) -> float:
        return wait_before(self._whole.moves, self._place) / _SPEEDS[self._speed]

    def _act(self, action: str) -> None:
        total = len(self._whole.moves)
        tenth = max(total // 10, 1)
        jumps = {"back": -1, "forward": 1, "rewind": -tenth, "skip": tenth, "start": -total, "end": total}
        if action in jumps:
            self._paused |= action in ("back", "forward")
            self._place = min(max(self._place + jumps[action], 0), total)
        elif action in ("faster", "slower"):
            self._speed = min(max(self._speed + (1 if action == "faster" else -1), 0), len(_SPEEDS) - 1)
        elif action == "pause":
            self._paused = not self._paused
        elif action == "help":
            self._helping = True
        else:
            self._terminal.redraw()

    def _paint(self) -> None:
        frame = self._terminal.frame()
        if self._helping:
            draw_help(frame, "Replay", "A recorded game, played again through the rules.", BINDINGS)
        else:
            self._catch_up()
            total = len(self._whole.moves)
            state = (
                "end" if self._place == total else "paused" if self._paused else f"x{_SPEEDS[self._speed]:g}"
            )
            self._screen.caption = f"Replay {self._place}/{total} {state} · Space pause · ? help · q leave"
            draw_for_onlooker(frame, self._screen, self._shown)
        self._terminal.paint(frame)

    def _catch_up(self) -> None:
        # The rules cannot undo, so going back means starting again.
        if self._place < len(self._shown.moves):
            self._shown = Match(self._game.rules, self._whole.setup)
        for millis, player, move in self._whole.moves[len(self._shown.moves) : self._place]:
            self._shown.play(player, move, millis)


def watch(terminal: Terminal, game: Game, match: Match, catch_up: Callable[[], bool]) -> None:
    """Show a live game. `catch_up` plays the latest moves, and says whether the player is still there."""
    screen = game.screen(match.setup.options)
    names = " and ".join(match.setup.people)
    drawn = None
    while True:
        there = catch_up()
        ending = match.status().ending
        state = f"Watching {names}" if there else f"{names} left"
        if ending:
            state = f"Game over for {match.setup.people[0]}: {game.summary(match)}"
        screen.caption = f"{state} · q leave"
        if drawn != (now := (len(match.moves), state, terminal.size, terminal.notice)):
            drawn = now
            frame = terminal.frame()
            draw_for_onlooker(frame, screen, match)
            terminal.paint(frame)
        action = _ACTIONS.get(terminal.key(_LOOK_EVERY if there and not ending else None))
        if action == "quit":
            return
        if action == "redraw":
            terminal.redraw()
            drawn = None
