"""Walking through a game of dots, while a thread proves more and more of it."""

from threading import Event, Thread
from typing import Any

from parlour.app.play.bot_thread import thinking_priority
from parlour.app.play.request import Request
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.core.keymap import ENTER, HELP, LEAVE, HelpLine, KeyMap
from parlour.core.match import Match
from parlour.core.pages import AWAY, SEEK, Help, Play
from parlour.core.screen import Chart, Remarks, Screen
from parlour.games.dots.coach.reasons import YOU, Mover
from parlour.games.dots.coach.review import MoveReview, Review
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import move_for

_THINKING = 10  # times the seconds of a machine's move, for the whole review
_WALK = 2.0  # seconds for the walk from the first move to the last
KEYS = KeyMap(
    {
        "back": ("Left", "h"),
        "forward": ("Right", "l"),
        "earlier": ("Up", "k"),
        "later": ("Down", "j"),
        "start": ("Home", "g"),
        "end": ("End", "G"),
        "play": ENTER,
        "help": HELP,
        "redraw": ("^L",),
        "quit": LEAVE,
    },
    (
        HelpLine(("back", "forward"), "one move back, or on"),
        HelpLine(("earlier", "later"), "the mistake before, or the next"),
        HelpLine(("start", "end"), "the first move, or the last"),
        HelpLine(("play",), "play on from here, as practice"),
        HelpLine(("help",), "this help"),
        HelpLine(("quit",), "leave"),
    ),
)
_ABOUT = (
    "The board is shown just before a move. The line that was played is marked with x, and a better one, if "
    "there was one, with +.\n\n"
    "The bar at the top has a mark for each move, and tells who would have won from there with best play: "
    "the first player's colour and █, the second's and ▒, = for a draw, and a dot where nothing is proved. "
    "The proofs go backwards from the end, and go on while you read."
)


def check_reviewable(match: Match) -> None:
    if match.setup.game != GAME.name:
        raise ParlourError(f"only dots can be reviewed, and this is a game of {match.setup.game}")


def as_json(match: Match, seconds: float) -> dict[str, Any]:
    check_reviewable(match)
    game = Review(match, Effort().megabytes)
    list(game.deepen(Clock(seconds).is_up))
    return {"moves": [reviewed._asdict() for reviewed in game.moves()]}


def review(visit: Visit, match: Match, seconds: float | None = None) -> Request | None:
    """Go through a game with the person. Returns the game to play, if they want to play on from it."""
    check_reviewable(match)
    effort, front = visit.profile.effort, visit.front
    game = Review(match, effort.megabytes)
    if not game.lines:
        visit.tell("No line was drawn in that game, so there is nothing to review.")
        return None
    walk = _Walk(game, visit.screen(GAME, match.setup.options), visit.profile.player, front.now())
    left = Event()
    clock = Clock(seconds or _THINKING * effort.seconds)

    @thinking_priority(effort)
    def think() -> None:
        try:
            for _ in game.deepen(lambda: left.is_set() or clock.is_up()):
                front.wake()
        finally:
            walk.thinking = False
            front.wake()

    Thread(target=think, daemon=True).start()
    try:
        visit.run(walk)
    finally:
        left.set()
    return _playing_on(match, game, walk.ply) if walk.plays_on else None


def _playing_on(match: Match, game: Review, ply: int) -> Request:
    """A practice game from a reviewed position, in which the person is whoever was to move."""
    options = match.setup.options
    board = {name: options[name] for name in ("rows", "cols", "opening") if name in options}
    choices = {**board, "practice": True, "second": game.positions[ply].turn == 1}
    # The seed decides the lines of an opening, and nothing else that matters here.
    seed = match.setup.seed if "opening" in board else None
    return Request(GAME, choices, seed, first_moves=tuple(map(move_for, game.lines[:ply])))


class _Walk:
    """The review on screen, which walks to the move that decided the game until the reader takes over."""

    def __init__(self, game: Review, screen: Screen[Any], reader: str, now: float) -> None:
        self.over = False
        self.plays_on = False
        self.thinking = True
        self.ply = 0  # the number of moves before the one shown
        self._game = game
        self._screen = screen
        self._reader = reader
        self._last = len(game.lines) - 1
        self._steered = False
        self._helping = False
        self._walking = True
        self._began = now

    def advance(self, now: float) -> float | None:
        if self._steered:
            return None
        step = _WALK / len(self._game.lines)
        reached = int((now - self._began) / step)
        self._walking = reached < self._goal()
        self.ply = min(reached, self._goal())  # a deeper proof may move the goal back
        return now + step if self._walking else None

    def act(self, action: str, now: float) -> None:
        if action in ("", AWAY):
            return
        if self._helping or action == "help":
            self._helping = not self._helping
        elif action in ("play", "quit"):
            self.over = True
            self.plays_on = action == "play"
        elif action in KEYS.bindings or action.startswith(SEEK):
            self._steered, self._walking = True, False
            self.ply = self._destination(action)

    def page(self) -> Play | Help:
        if self._helping:
            return Help("Review", _ABOUT, KEYS.help())
        reviewed = self._game.move(self.ply)
        marks = {reviewed.move: "played"}
        if reviewed.costs and reviewed.best:
            marks[reviewed.best] = "better"
        margins = [self._game.margin(ply, 0) for ply in range(self._last + 2)]
        remarks = Remarks(
            caption="Review",
            caption_keys="← → step · ↑ ↓ mistakes · Enter play on from here · ? help · q leave",
            talk=("",) if self._walking else self._comments(reviewed),
            marks=marks,
            chart=Chart(margins, self.ply),
        )
        view = self._game.positions[self.ply]
        return Play(self._screen, view, KEYS, remarks, onlooker=True, progress=(self.ply, self._last))

    def _goal(self) -> int:
        """The deciding move. With none in sight, the worst one, or else the first that is proved."""
        for ply in (self._game.turning_point(), self._game.worst_mistake(), self._game.first_proved()):
            if ply is not None:
                return min(ply, self._last)
        return self._last

    def _destination(self, action: str) -> int:
        if action.startswith(SEEK):
            return int(action.split()[1])
        mistakes = [reviewed.number - 1 for reviewed in self._game.moves() if reviewed.costs]
        plies = {
            "back": self.ply - 1,
            "forward": self.ply + 1,
            "earlier": max((ply for ply in mistakes if ply < self.ply), default=self.ply),
            "later": min((ply for ply in mistakes if ply > self.ply), default=self.ply),
            "start": 0,
            "end": self._last,
        }
        return min(max(plies.get(action, self.ply), 0), self._last)

    def _comments(self, reviewed: MoveReview) -> tuple[str, ...]:
        name = reviewed.player
        mover = YOU if name == self._reader else Mover(name[0].upper() + name[1:], name)
        move = f"Move {reviewed.number}, by {mover.name}"
        if reviewed.before is None or reviewed.after is None:
            return (f"{move}. Nothing is proved this early in the game{self._yet()}.",)
        if not reviewed.costs:
            lines = [f"{move}. It is a best move, and {_fate(reviewed.after)}."]
            if self.ply == self._game.first_proved() and self.ply > 0:
                lines.append(f"The game was already decided, and no earlier move is proved{self._yet()}.")
            return tuple(lines)
        compared = f"{move}: this line (x) {_fate(reviewed.after)}; the best (+) {_fate(reviewed.before)}."
        return f"{compared} {self._weight()}", self._game.reason(self.ply, mover)

    def _weight(self) -> str:
        """What the mistake on show meant for the game."""
        turning_point, first = self._game.turning_point(), self._game.first_proved()
        if turning_point is not None:
            return "This decided the game." if self.ply == turning_point else ""
        if not first:
            return "It changed the margin, but not who wins."
        return f"The game was decided before move {first + 1}, where nothing is proved{self._yet()}."

    def _yet(self) -> str:
        return " yet" if self.thinking else ""


def _fate(margin: int) -> str:
    if margin == 0:
        return "draws"
    return f"wins by {margin}" if margin > 0 else f"loses by {-margin}"
