"""A recorded game, played again for an onlooker. It is driven just as a session is."""

from typing import Any

from parlour.core.game import Game
from parlour.core.keymap import HELP, LEAVE, HelpLine, KeyMap
from parlour.core.match import Match, Move
from parlour.core.pages import AWAY, Help, Play
from parlour.core.screen import Remarks, Screen

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_SHORTEST_WAIT = 0.03  # seconds; anything quicker cannot be seen
_LONGEST_WAIT = 1.0  # nobody wants to watch a long thought
KEYS = KeyMap(
    {
        "pause": ("Space", "p"),
        "back": ("Left", "h"),
        "forward": ("Right", "l"),
        "faster": ("Up", "k", "+"),
        "slower": ("Down", "j", "-"),
        "rewind": ("PgUp", "["),
        "skip": ("PgDn", "]"),
        "start": ("Home", "g"),
        "end": ("End", "G"),
        "help": HELP,
        "redraw": ("^L",),
        "quit": LEAVE,
    },
    (
        HelpLine(("pause",), "pause, or go on"),
        HelpLine(("back",), "one move back"),
        HelpLine(("forward",), "one move on"),
        HelpLine(("faster",), "faster"),
        HelpLine(("slower",), "slower"),
        HelpLine(("rewind",), "a tenth of the game back"),
        HelpLine(("skip",), "a tenth of the game on"),
        HelpLine(("start",), "to the start"),
        HelpLine(("end",), "to the end"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "leave"),
    ),
)


def wait_before(moves: list[Move], index: int) -> float:
    """The seconds before a move: as it was played, within limits."""
    earlier = moves[index - 1].millis if index else 0
    seconds = (moves[index].millis - earlier) / 1000
    return min(max(seconds, _SHORTEST_WAIT), _LONGEST_WAIT)


def onlooker_page(screen: Screen[Any], match: Match, caption: str) -> Play:
    remarks = Remarks(caption=caption, abandoned=match.quitter is not None)
    return Play(screen, match.rules.view(None), KEYS, remarks, onlooker=True)


class Playback:
    def __init__(self, game: Game, whole: Match, now: float) -> None:
        self.over = False  # the onlooker has left
        self._game = game
        self._whole = whole
        self._screen = game.screen(whole.setup.options, game.keys)
        self._shown = Match(game.rules, whole.setup)
        self._place = 0  # the number of moves to show
        self._since = now  # when the move now shown fell due
        self._speed = _SPEEDS.index(1)
        self._paused = False
        self._helping = False

    def advance(self, now: float) -> float | None:
        while not (self._paused or self._helping) and self._place < len(self._whole.moves):
            due = self._since + wait_before(self._whole.moves, self._place) / _SPEEDS[self._speed]
            if now < due:
                return due
            self._since = due
            self._place += 1
        return None

    def act(self, action: str, now: float) -> None:
        if not action:
            return
        if self._helping:
            self._helping = action == AWAY
        elif action in KEYS.bindings:
            self._obey(action)
        elif action != AWAY:
            return
        self._since = now

    def page(self) -> Play | Help:
        if self._helping:
            return Help("Replay", "A recorded game, played again through the rules.", KEYS.help())
        self._catch_up()
        progress = f"{self._place}/{len(self._whole.moves)}"
        caption = f"Replay {progress} {self._state()} · Space pause · ? help · q leave"
        return onlooker_page(self._screen, self._shown, caption)

    def _obey(self, action: str) -> None:
        total = len(self._whole.moves)
        tenth = max(total // 10, 1)
        jumps = {"back": -1, "forward": 1, "rewind": -tenth, "skip": tenth, "start": -total, "end": total}
        if action in jumps:
            self._place = min(max(self._place + jumps[action], 0), total)
        if action in ("back", "forward"):
            self._paused = True
        elif action == "faster":
            self._speed = min(self._speed + 1, len(_SPEEDS) - 1)
        elif action == "slower":
            self._speed = max(self._speed - 1, 0)
        elif action == "pause":
            self._paused = not self._paused
        elif action == "help":
            self._helping = True
        elif action == "quit":
            self.over = True

    def _state(self) -> str:
        if self._place == len(self._whole.moves):
            return "end"
        if self._paused:
            return "paused"
        return f"x{_SPEEDS[self._speed]:g}"

    def _catch_up(self) -> None:
        # The rules cannot undo, so going back means starting again.
        if self._place < len(self._shown.moves):
            self._shown = Match(self._game.rules, self._whole.setup)
        for millis, player, move in self._whole.moves[len(self._shown.moves) : self._place]:
            self._shown.play(player, move, millis)
