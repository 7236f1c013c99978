"""Walking through a game of dots, while a thread proves more and more of it."""

from collections.abc import Iterator

from parlour.app.dots.analyst import Analyst
from parlour.app.dots.fair_play import Embargo
from parlour.app.dots.own_puzzles import OwnPuzzles, lost_win
from parlour.app.play.request import Request
from parlour.app.visit import Visit
from parlour.core.keymap import ENTER, HELP, LEAVE, HelpLine, KeyMap
from parlour.core.match import Match
from parlour.core.pages import AWAY, Help, Offer, Play
from parlour.core.rules import COMPUTER
from parlour.core.screen import Chart, Remarks
from parlour.core.slideshow import Slideshow, sought
from parlour.games.dots.coach import commentary, facts
from parlour.games.dots.coach.judge import Stopped
from parlour.games.dots.coach.refutation import refutation
from parlour.games.dots.coach.review import Review
from parlour.games.dots.coach.transcript import transcript_of
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import move_for

_WALK = 2.0  # seconds for the walk from the first move to the last
KEYS = KeyMap(
    {
        "back": ("Left", "h"),
        "forward": ("Right", "l"),
        "earlier": ("Up", "k"),
        "later": ("Down", "j"),
        "start": ("Home", "g"),
        "end": ("End", "G"),
        "why": ("w",),
        "analyse": ("a",),
        "play": ENTER,
        "chains": ("m",),
        "coordinates": ("o",),
        "share": ("s",),
        "help": HELP,
        "redraw": ("^L",),
        "quit": LEAVE,
    },
    (
        HelpLine(("back", "forward"), "one move back, or on"),
        HelpLine(("earlier", "later"), "the mistake before, or the next"),
        HelpLine(("start", "end"), "the first position, or the last"),
        HelpLine(("why",), "step through the best play that follows a mistake"),
        HelpLine(("analyse",), "try your own lines on the analysis board"),
        HelpLine(("play",), "play on from here, as practice"),
        HelpLine(("chains",), "show or hide the lengths of chains"),
        HelpLine(("coordinates",), "show coordinates: numbers, letters or none"),
        HelpLine(("share",), "share the game or the position"),
        HelpLine(("quit",), "leave"),
    ),
)
_BUTTONS = (
    Offer("earlier", "Earlier mistake"),
    Offer("back", "Back"),
    Offer("forward", "On"),
    Offer("later", "Next mistake"),
    Offer("why", "Why"),
    Offer("analyse", "Analyse"),
    Offer("play", "Play on"),
    Offer("share", "Share"),
    Offer("help", "Help"),
    Offer("quit", "Leave"),
)
_ABOUT = (
    "The board is shown just before a move. The line that was played is marked with x, and a better one, if "
    "there was one, with +.\n\n"
    "The graph goes up while the first player is winning, and down while the second is. A solid bar is "
    "proved, with best play on both sides. The dotted line is only the engine's estimate. "
    "The proofs go backwards from the end, and go on while you read."
)


def review(visit: Visit, match: Match, seconds: float | None = None) -> Request | None:
    """Go through a game with the person. Returns the game to play, if they want to play on from it."""
    if not transcript_of(match).lines:
        visit.tell("No line was drawn in that game, so there is nothing to review.")
        return None
    with Analyst(visit, seconds, thinks_long=True) as analyst:
        walk = _Walk(visit, match, analyst)
        visit.run(walk)
    return _playing_on(match, walk.game, walk.ply) if walk.plays_on else None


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

    def __init__(self, visit: Visit, match: Match, analyst: Analyst) -> None:
        self.over = False
        self.plays_on = False
        self.ply = 0  # the number of moves before the position shown
        self._visit = visit
        self._analyst = analyst
        self._transcript = transcript_of(match)
        self.game = Review(self._transcript, analyst.judge)
        self._embargo = Embargo(visit)
        self._screen = visit.screen(GAME, {**match.setup.options, "exercise": True})
        self._last = len(self.game.lines)
        self._steered = False
        self._walking = True
        self._began = visit.front.now()
        self._puzzle: int | None = None  # the ply that has been kept as one
        analyst.start(self._work)

    def advance(self, now: float) -> float | None:
        self._keep_a_puzzle()
        if self._steered:
            return None
        step = _WALK / self._last
        reached = int((now - self._began) / step)
        self._walking = reached < self._goal()
        self.ply = min(reached, self._goal())  # a deeper proof may move the goal back
        return now + step if self._walking else None

    def act(self, action: str, now: float) -> None:
        if action in ("", AWAY) or action in self._without():
            return
        if action == "help":
            self._visit.decide(Help("Review", _ABOUT, KEYS.help()))
        elif action in ("chains", "coordinates"):
            self._screen.act(self.game.positions[self.ply], action, "")
        elif action == "quit":
            self.over = True
        elif action == "play":
            self._play_on()
        elif action in ("why", "analyse", "share"):
            self._steered, self._walking = True, False
            self._look_closer(action)
        elif (ply := self._destination(action)) is not None:
            self._steered, self._walking = True, False
            self.ply = ply

    def page(self) -> Play:
        game, ply = self.game, self.ply
        without = self._without()
        marks = {move_for(line): "played" for line in game.lines[ply : ply + 1]}
        if "why" not in without:
            marks[move_for(game.mistakes[ply].better.line)] = "better"
        margins = [game.margin(each, 0) for each in range(self._last + 1)]
        estimates = {
            each: round(chance, 2) for each, chance in game.estimates.copy().items() if margins[each] is None
        }
        is_busy = self._analyst.is_busy()
        talk = [] if self._walking else commentary.comments(game, ply, self._visit.profile.player, is_busy)
        if talk and ply == self._puzzle:
            talk[1] += " It will come back as a puzzle."
        why = "" if "why" in without else "w why · "
        remarks = Remarks(
            caption="Review",
            caption_keys=f"arrows step · {why}a analyse · Enter play on · ? help · q leave",
            talk=tuple(filter(None, talk)),
            marks=marks,
            chart=Chart(margins, ply, estimates),
        )
        return Play(
            self._screen,
            game.positions[ply],
            KEYS,
            remarks,
            onlooker=True,
            buttons=_BUTTONS,
            without=without,
            progress=(ply, self._last),
        )

    def _work(self, stopped: Stopped) -> Iterator[int]:
        self.game.withheld = self._embargo.refusals(self.game.positions)
        yield from self.game.work(self._analyst.seconds, stopped)

    def _without(self) -> tuple[str, ...]:
        lacks = {
            "why": self.ply not in self.game.costly_plies(),
            "play": facts.is_over(self.game.positions[self.ply]),
        }
        return tuple(action for action, is_lacking in lacks.items() if is_lacking)

    def _goal(self) -> int:
        """The deciding move, proved or likely. With none, the worst one, or else the first that is proved."""
        game = self.game
        plies = game.turning_point(), game.likely_turning_point(), game.worst_mistake(), game.first_proved()
        return next((ply for ply in plies if ply is not None), self._last)

    def _destination(self, action: str) -> int | None:
        likely = self.game.likely_turning_point()
        mistakes = [*self.game.costly_plies(), *([] if likely is None else [likely])]
        if action == "earlier":
            return max((ply for ply in mistakes if ply < self.ply), default=self.ply)
        if action == "later":
            return min((ply for ply in mistakes if ply > self.ply), default=self.ply)
        return sought(action, self.ply, self._last)

    def _play_on(self) -> None:
        # Practice has hints, which would be analysis.
        if refusal := self._embargo.refusal(self.game.positions[: self.ply + 1]):
            self._visit.tell(refusal)
        else:
            self.over = self.plays_on = True

    def _look_closer(self, action: str) -> None:
        from parlour.app.dots import analysis, sharing  # the review is on the screen sooner without them

        visit, position = self._visit, self.game.positions[self.ply]
        if action == "why":
            names = commentary.names_at(position, visit.profile.player)
            slides = refutation(self.game.mistakes[self.ply], names, shows_the_best=True)
            visit.run(Slideshow(self._screen, slides))
        elif action == "share":
            sharing.share(visit, self._transcript, position)
        else:
            was_busy = self._analyst.is_busy()
            analysis.analyse(visit, self._transcript, self.ply, self._analyst)
            if was_busy:
                self._analyst.start(self._work)

    def _keep_a_puzzle(self) -> None:
        """As soon as it is proved, since the reader may leave at any moment."""
        players, reader = self._transcript.start.players, self._visit.profile.player
        seats = [seat for seat, player in enumerate(players) if player.casefold() == reader.casefold()]
        if not seats and COMPUTER not in players:  # it was pasted, or played at one keyboard
            seats = [0, 1]
        ply = lost_win(self.game, seats) if self._puzzle is None else None
        if ply is not None and OwnPuzzles(self._visit.memory).add(self.game.positions[ply]):
            self._puzzle = ply
