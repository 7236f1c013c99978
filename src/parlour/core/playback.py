"""A recorded game, played again for an onlooker. It is driven just as a session is."""

from typing import Any

from parlour.core.game import GameSpec
from parlour.core.keymap import HELP, LEAVE, HelpLine, KeyMap
from parlour.core.match import Match
from parlour.core.pace import Pace
from parlour.core.pages import AWAY, SEEK, Help, Play
from parlour.core.screen import Remarks, Screen

_SHORTEST_WAIT = 0.03  # seconds; anything quicker cannot be seen
_LONGEST_WAIT = 1.0  # nobody wants to watch a long thought
# The rules cannot undo, so going back means playing on from a bookmark: a copy of an earlier position.
_MOST_BOOKMARKS = 256
_CLOSEST_BOOKMARKS = 50  # moves apart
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


def wait_between(earlier_millis: int, millis: int) -> float:
    """Return the seconds to wait between two moves: as long as in the real game, within limits."""
    seconds = (millis - earlier_millis) / 1000
    return min(max(seconds, _SHORTEST_WAIT), _LONGEST_WAIT)


def onlooker_page(screen: Screen[Any], match: Match, caption: str) -> Play:
    """Make the page of a game for an onlooker who can only leave, as when it is watched live."""
    remarks = Remarks(caption=caption, caption_keys="q leave", abandoned=match.quitter is not None)
    others = tuple(action for action in KEYS.bindings if action != "quit")
    return Play(screen, match.rules.view(None), KEYS, remarks, onlooker=True, without=others)


class Playback:
    def __init__(self, game: GameSpec, whole: Match, screen: Screen[Any], now: float) -> None:
        self.over = False  # the onlooker has left
        self._whole = whole
        self._screen = screen
        self._shown = Match(game.rules, whole.setup)
        self._made = 0  # the number of moves that `_shown` has had
        self._spacing = max(len(whole.moves) // _MOST_BOOKMARKS, _CLOSEST_BOOKMARKS)
        self._bookmarks = [self._shown.position()]
        self._ply = 0  # the number of moves to show
        self._since = now  # when the move now shown fell due
        self._pace = Pace()
        self._helping = False

    def advance(self, now: float) -> float | None:
        while not (self._pace.paused or self._helping) and self._ply < len(self._whole.moves):
            due = self._since + self._next_wait()
            if now < due:
                return due
            self._since = due
            self._ply += 1
        return None

    def act(self, action: str, now: float) -> None:
        if not action:
            return
        if self._helping:
            self._helping = action == AWAY
        elif action.startswith(SEEK):
            self._ply = int(action.split()[1])
            self._pace.paused = True
        elif action in KEYS.bindings:
            self._dispatch(action)
        elif action != AWAY:
            return
        self._since = now

    def page(self) -> Play | Help:
        if self._helping:
            return Help("Replay", "A recorded game, played again through the rules.", KEYS.help())
        self._catch_up()
        total = len(self._whole.moves)
        page = onlooker_page(self._screen, self._shown, f"Replay {self._ply}/{total} {self._state()}")
        remarks = page.remarks._replace(caption_keys="Space pause · ? help · q leave")
        return page._replace(remarks=remarks, without=(), progress=(self._ply, total))

    def _dispatch(self, action: str) -> None:
        total = len(self._whole.moves)
        tenth = max(total // 10, 1)
        jumps = {"back": -1, "forward": 1, "rewind": -tenth, "skip": tenth, "start": -total, "end": total}
        if action in jumps:
            self._ply = min(max(self._ply + jumps[action], 0), total)
        if action in ("back", "forward"):
            self._pace.paused = True
        elif action == "help":
            self._helping = True
        elif action == "quit":
            self.over = True
        else:
            self._pace.act(action)

    def _state(self) -> str:
        if self._ply == len(self._whole.moves):
            return "end"
        return str(self._pace)

    def _next_wait(self) -> float:
        moves = self._whole.moves
        earlier = moves[self._ply - 1].millis if self._ply else 0
        return self._pace.scale(wait_between(earlier, moves[self._ply].millis))

    def _catch_up(self) -> None:
        nearest = min(self._ply // self._spacing, len(self._bookmarks) - 1)
        if not nearest * self._spacing <= self._made <= self._ply:
            self._shown = self._bookmarks[nearest].position()
            self._made = nearest * self._spacing
        while self._made < self._ply:
            _, player, move = self._whole.moves[self._made]
            self._shown.make(player, move)
            self._made += 1
            if self._made == len(self._bookmarks) * self._spacing:
                self._bookmarks.append(self._shown.position())
